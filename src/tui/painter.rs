//! Writes text into a frame, and notes what a click on each part of it would mean.

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Widget};

use super::commands::Command;
use super::theme::{self, Theme};
use crate::render::text::{self, plain_text};
use crate::words::printable;

/// What a click means.
#[derive(Clone)]
pub enum Target {
    Command(Command),
    /// The same as this key.
    Key(KeyCode),
    /// One of a dialog's own items.
    Item(usize),
}

pub struct Painter<'a> {
    pub buffer: &'a mut Buffer,
    pub theme: Theme,
    /// Later ones lie on top.
    pub targets: Vec<(Rect, Target)>,
}

pub fn width(text: &str) -> u16 {
    text::width(text).try_into().unwrap_or(u16::MAX)
}

/// One line of an area, which is empty if the area has no such line.
pub fn row(area: Rect, index: u16) -> Rect {
    Rect { y: area.y.saturating_add(index), height: u16::from(index < area.height), ..area }
}

/// An area without its first lines.
pub fn below(area: Rect, lines: u16) -> Rect {
    Rect { y: area.y + lines.min(area.height), height: area.height.saturating_sub(lines), ..area }
}

/// An area without its first columns.
pub fn after(area: Rect, columns: u16) -> Rect {
    Rect { x: area.x + columns.min(area.width), width: area.width.saturating_sub(columns), ..area }
}

pub fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// Breaks text into lines of at most this width, at spaces where it can.
pub fn wrap(text: &str, limit: u16, style: Style) -> Vec<Line<'static>> {
    let options = textwrap::Options::new(limit.into()).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(&printable(text), options).into_iter().map(|line| Line::styled(line.into_owned(), style)).collect()
}

impl Painter<'_> {
    pub fn clear(&mut self, area: Rect) {
        Clear.render(area, self.buffer);
        self.buffer.set_style(area, self.theme.text(theme::TEXT).patch(self.theme.behind(theme::PAPER)));
    }

    /// Writes at the start of an area, cut short if need be, and gives the part that it took.
    pub fn text(&mut self, area: Rect, text: &str, style: Style) -> Rect {
        self.line(area, &Line::styled(printable(text), style))
    }

    pub fn line(&mut self, area: Rect, line: &Line) -> Rect {
        let area = area.intersection(self.buffer.area);
        if area.is_empty() {
            return Rect { width: 0, height: 0, ..area };
        }
        let (end, _) = self.buffer.set_line(area.x, area.y, line, area.width);
        if line.width() > area.width.into() {
            self.buffer[(area.right() - 1, area.y)].set_symbol("…");
        }
        Rect { width: end - area.x, height: 1, ..area }
    }

    pub fn centred_text(&mut self, area: Rect, text: &str, style: Style) -> Rect {
        self.text(centred(area, width(text), 1), text, style)
    }

    /// Writes lines from the `first`, which it keeps in range. The last row says so if there are more.
    pub fn lines(&mut self, area: Rect, lines: &[Line], first: &mut usize, more: &str) {
        *first = (*first).min(lines.len().saturating_sub(area.height.into()));
        let has_more = *first + usize::from(area.height) < lines.len() && area.height > 1;
        let shown = area.height - u16::from(has_more);
        for (index, line) in (0..shown).zip(&lines[*first..]) {
            self.line(row(area, index), line);
        }
        if has_more {
            let place = self.text(row(area, shown), more, self.theme.text(theme::ACCENT));
            self.target(place, Target::Key(KeyCode::PageDown));
        }
    }

    pub fn target(&mut self, area: Rect, target: Target) {
        self.targets.push((area, target));
    }

    /// A line of keys and what they do. Those that do not fit are left out.
    pub fn keys(&mut self, mut area: Rect, keys: &[(&str, &str, Option<Target>)]) {
        for (key, meaning, target) in keys {
            let line = Line::from(vec![
                Span::styled(*key, self.theme.strong(theme::ACCENT)),
                Span::styled(format!(" {meaning}"), self.theme.text(theme::SOFT)),
            ]);
            if line.width() <= area.width.into() {
                let place = self.line(area, &line);
                self.targets.extend(target.clone().map(|target| (place, target)));
                area = after(area, place.width + 2);
            }
        }
    }

    /// A framed box in the middle of the screen with keys at its foot. Gives the room inside, of about this size.
    pub fn window(&mut self, title: &str, size: (u16, u16), keys: &[(&str, &str, Option<Target>)]) -> Rect {
        let screen = self.buffer.area;
        let area = centred(screen, size.0.saturating_add(4), size.1.saturating_add(4));
        self.targets = vec![(screen, Target::Key(KeyCode::Esc)), (area, Target::Key(KeyCode::Null))];
        // A narrow strip of the board at either side would only distract.
        let margin = if screen.width - area.width < 10 { 5 } else { 1 };
        self.clear(area.outer(Margin::new(margin, 0)).intersection(screen));
        let frame = Block::bordered().border_type(BorderType::Rounded).border_style(self.theme.text(theme::ACCENT));
        frame.render(area, self.buffer);
        let inside = area.inner(Margin::new(2, 1));
        self.text(row(area.inner(Margin::new(2, 0)), 0), &format!(" {title} "), self.theme.strong(theme::TEXT));
        self.keys(row(inside, inside.height.saturating_sub(1)), keys);
        Rect { height: inside.height.saturating_sub(2), ..inside }
    }

    /// Turns the frame to ASCII if the theme asks, and gives the targets.
    pub fn finish(self) -> Vec<(Rect, Target)> {
        for cell in self.buffer.content.iter_mut().filter(|cell| self.theme.ascii && !cell.symbol().is_ascii()) {
            cell.set_symbol(&plain_text(cell.symbol()));
        }
        self.targets
    }
}

pub fn target_at(targets: &[(Rect, Target)], position: Position) -> Option<Target> {
    targets.iter().rev().find(|(area, _)| area.contains(position)).map(|(_, target)| target.clone())
}
