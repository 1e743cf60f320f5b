//! The playing screen: the title, the board, the panel, the last message, the menu and the keys.

use ratatui::crossterm::event::{KeyCode, KeyModifiers, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};

use super::commands::{Command, MENU, PREFIX, bound_to, key_text};
use super::layout::{self, ScreenLayout};
use super::painter::{Painter, Target, after, below, centred, row, width};
use super::pointer::Pointer;
use super::viewport::Viewport;
use super::{panel, square, theme, tools};
use crate::game::{Action, Game, Message, Tool, clock_text};
use crate::layout::Square;
use crate::render::text::Filling;

/// The most messages that wait to be read at once.
const MAX_MESSAGES: usize = 8;
const WHEEL_STEP: i32 = 2;

#[derive(Default)]
pub struct PlayScreen {
    /// Whether the prefix key was the last one typed.
    pub is_prefixed: bool,
    /// How many lines the hint has gained since the last frame.
    pub unread_hint_lines: usize,
    pub board: Option<Viewport>,
    pub fit: ScreenLayout,
    /// The size of square that the player chose, if any.
    zoom: Option<usize>,
    messages: Vec<Message>,
    /// The first line of the panel's text that is in view.
    panel_line: usize,
    pointer: Pointer,
    /// The square of the hint that was last brought into view.
    hinted: Option<Square>,
}

impl PlayScreen {
    pub fn start(&mut self) {
        (self.board, self.zoom, self.pointer) = Default::default();
    }

    pub fn say(&mut self, message: Message) {
        if self.messages.len() == MAX_MESSAGES {
            self.messages.remove(0);
        }
        self.messages.push(message);
    }

    pub fn messages(&self) -> &[Message] {
        &self.messages
    }

    pub fn forget_message(&mut self) {
        self.messages.clear();
        self.panel_line = 0;
    }

    pub fn zoom(&mut self, steps: isize) {
        self.fit.zoom = self.fit.zoom.saturating_add_signed(steps);
        self.zoom = Some(self.fit.zoom);
    }

    pub fn scroll_panel(&mut self, pages: isize) {
        self.panel_line = self.panel_line.saturating_add_signed(pages * (self.fit.panel.height / 3).max(1) as isize);
    }

    /// What the mouse does on the board.
    pub fn point(&mut self, mouse: MouseEvent, game: &Game) -> Vec<Action> {
        let position = Position::new(mouse.column, mouse.row);
        let Some(board) = self.board.as_mut().filter(|_| !game.is_paused()) else { return Vec::new() };
        let is_held = mouse.modifiers.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT | KeyModifiers::SHIFT);
        let wheel = match mouse.kind {
            MouseEventKind::ScrollUp => Some((is_held, -1)),
            MouseEventKind::ScrollDown => Some((is_held, 1)),
            MouseEventKind::ScrollLeft => Some((true, -1)),
            MouseEventKind::ScrollRight => Some((true, 1)),
            _ => None,
        };
        match wheel {
            Some((_, step)) if self.fit.panel.contains(position) => {
                self.panel_line = self.panel_line.saturating_add_signed(step as isize);
            }
            Some((true, step)) => board.scroll(2 * WHEEL_STEP * step, 0),
            Some((false, step)) => board.scroll(0, WHEEL_STEP * step),
            None => return self.pointer.actions(mouse, is_held, board, game),
        }
        Vec::new()
    }

    pub fn draw(&mut self, painter: &mut Painter, game: &Game) {
        let (puzzle, theme, screen) = (game.puzzle(), painter.theme, painter.buffer.area);
        if let Some(work) = game.busy().filter(|_| game.is_blank()) {
            painter.centred_text(screen, &format!("{work}…"), theme.strong(theme::ACCENT));
            let keys = centred(below(screen, 4), 10, 1);
            return painter.keys(keys, &[("Esc", "cancel", Some(Target::Key(KeyCode::Esc)))]);
        }
        let menu_width = MENU.iter().map(|(label, _)| width(label) + 1).sum::<u16>() - 1;
        self.fit = ScreenLayout::new(screen, puzzle, self.zoom, menu_width);
        let (fit, size) = (self.fit, layout::sizes(puzzle)[self.fit.zoom]);
        let board = self.board.take().filter(|board| board.is_for(puzzle, size, theme));
        let board = self.board.insert(board.unwrap_or_else(|| Viewport::new(puzzle, size, theme)));

        draw_title(painter, fit.title, game);
        if game.is_paused() {
            let area = fit.board.union(fit.panel);
            painter.target(area, Target::Command(Command::Act(Action::Pause)));
            painter.centred_text(area, "Paused", theme.strong(theme::ACCENT));
            painter.centred_text(below(area, 4), "Press Space, or click, to go on.", theme.text(theme::SOFT));
        } else {
            let hinted = game.hint().and_then(|hint| hint.focus);
            if let Some(square) = hinted.filter(|_| self.hinted != hinted) {
                board.reveal(square);
            }
            self.hinted = hinted;
            board.follow(Filling {
                values: game.values(),
                givens: game.puzzle().givens(),
                is_in_play: !game.is_solved(),
            });
            board.draw(painter, &fit, game.cursor());
            square::draw_visible(painter, board, game);
        }

        // One short message has the line under the board. Anything more goes in the panel.
        let mut messages = &self.messages[..];
        let fits = |text: &str| !fit.message.is_empty() && width(text) <= fit.message.width && !text.contains('\n');
        let mut status = Some(game.busy().map_or_else(|| game.status(), |work| format!("{work}… Esc cancels.")));
        if let [message] = messages
            && fits(&message.text)
        {
            painter.text(fit.message, &message.text, theme.message(message.tone));
            (messages, status) = (&[], status.filter(|_| game.busy().is_some()));
        } else if let Some(text) = status.take_if(|text| fits(text)) {
            painter.text(
                fit.message,
                &text,
                theme.text(if game.busy().is_some() { theme::WARM } else { theme::FAINT }),
            );
        }
        if !game.is_paused() {
            let unread_hint_lines = std::mem::take(&mut self.unread_hint_lines);
            let notes = panel::Notes {
                messages,
                status,
                unread_hint_lines,
                rules: &board.rules,
                unclear: board.drawing.unclear.len(),
            };
            panel::draw(painter, fit.panel, game, &notes, &mut self.panel_line);
        }
        draw_menu(painter, fit.menu, game, menu_width);
        self.draw_keys(painter, fit.keys, game);
    }

    fn draw_keys(&self, painter: &mut Painter, area: Rect, game: &Game) {
        if self.is_prefixed {
            return painter
                .keys(area, &[(&PREFIX.to_string(), "now a command's key", None), ("Esc", "never mind", None)]);
        }
        let name = |tool| tools::tool_name(game, tool).to_lowercase();
        let (held, next_tool) = (name(game.tool()), name(tools::next_tool(game, 1, |_| true)));
        let next_layer = if game.layout().layers().is_empty() { held.clone() } else { name(tools::next_layer(game)) };
        let bound = |key, meaning| (key_text(game, key), meaning, bound_to(key).map(Target::Command));
        let special = |key: &str, meaning, code| (key.to_owned(), meaning, Some(Target::Key(code)));
        let symbols = game.pad_symbols();
        let ends = [symbols.iter().next(), symbols.iter().next_back()].map(|symbol| symbols.entry(symbol));
        let range = if ends[0].starts_with(char::is_numeric) { ends.join("-") } else { "symbols".to_owned() };
        let typing = (range, if game.is_pencil() { "mark" } else { "write" }, None);
        let moving = (if painter.theme.ascii { "arrows" } else { "←↓↑→" }.to_owned(), "move", None);
        let mut keys = vec![bound('?', "help"), bound('q', "quit")];
        if MENU.iter().any(|&(_, key)| game.is_symbol_key(key)) {
            keys.push(special(&PREFIX.to_string(), "then a menu key", KeyCode::Char(PREFIX)));
        }
        if game.is_editing() {
            keys.extend([bound('e', "play it"), typing, special(".", "blank", KeyCode::Char('.'))]);
            keys.extend([bound('E', "erase all"), special("Esc", "cancel", KeyCode::Esc)]);
        } else if let Some(hint) = game.hint() {
            let is_removal = hint.step.is_some() && hint.placement.is_none();
            keys.extend((hint.more && hint.step.is_none()).then(|| bound('i', "more")));
            keys.extend(hint.can_apply.then(|| bound('y', if is_removal { "rule them out" } else { "take the hint" })));
            keys.extend(
                hint.step.is_some().then(|| [bound('I', "next step"), bound('w', "why")]).into_iter().flatten(),
            );
            keys.extend([special("Esc", "close", KeyCode::Esc), moving, typing]);
        } else {
            keys.push(moving);
            let space = tools::space_meaning(game).filter(|_| !game.is_drawing_borders() || game.selection().len() > 1);
            keys.extend(game.is_drawing_borders().then(|| ("Shift-arrow".to_owned(), "border", None)));
            keys.extend(space.map(|meaning| special("Space", meaning, KeyCode::Char(' '))));
            keys.extend((next_layer != next_tool && next_layer != held).then(|| bound('D', next_layer.as_str())));
            keys.extend([typing, special("Del", "erase", KeyCode::Delete)]);
            keys.extend((next_tool != held).then(|| special("Tab", next_tool.as_str(), KeyCode::Tab)));
            keys.push(bound('g', "rules"));
        }

        keys.extend((!game.is_editing()).then(|| bound('x', "check")));
        keys.extend([bound('f', "colour"), bound('+', "larger"), bound('-', "smaller")]);
        let keys: Vec<_> = keys.iter().map(|(key, meaning, target)| (key.as_str(), *meaning, target.clone())).collect();
        painter.keys(area, &keys);
    }
}

fn draw_title(painter: &mut Painter, area: Rect, game: &Game) {
    let theme = painter.theme;
    painter.buffer.set_style(area, theme.behind(theme::RAISED));
    let mut figures = Vec::new();
    if let Some(score) = game.score().filter(|_| !game.is_editing()) {
        figures.extend([
            Span::styled("  Score ", theme.text(theme::SOFT)),
            Span::styled(score.to_string(), theme.strong(theme::TEXT)),
        ]);
    }
    if let Some(time) = game.clock().filter(|_| !game.is_editing()) {
        figures.push(Span::styled(format!("   {}", clock_text(time)), theme.strong(theme::TEXT)));
    }
    figures.push(" ".into());
    let figures = Line::from(figures);
    let room = area.width.saturating_sub(figures.width() as u16);
    painter.line(after(area, room), &figures);

    let detail = if game.is_editing() { Some("Edit mode".to_owned()) } else { game.level_text() };
    let mut title = vec![Span::styled(format!(" {}", game.playthrough().title()), theme.strong(theme::ACCENT))];
    title.extend(detail.map(|detail| Span::styled(format!("  {detail}"), theme.text(theme::SOFT))));
    if game.is_pencil() {
        let tool = if game.tool() == Tool::Corner { "  corner marks" } else { "  centre marks" };
        title.insert(1, Span::styled(tool, theme.strong(theme::WARM)));
    } else if game.tool() != game.tools()[0] {
        let tool = format!("  {}", tools::tool_name(game, game.tool()).to_lowercase());
        title.insert(1, Span::styled(tool, theme.strong(theme::WARM)));
    }
    painter.line(Rect { width: room, ..area }, &Line::from(title));
}

/// Each label has its key underlined.
fn draw_menu(painter: &mut Painter, area: Rect, game: &Game, least_width: u16) {
    let theme = painter.theme;
    let space = 1 + (area.width.saturating_sub(least_width) / (MENU.len() as u16 - 1)).min(2);
    let (mut line, mut rest) = (0, row(area, 0));
    for (label, key) in MENU {
        let command = bound_to(key);
        let is_offered = !matches!(&command, Some(Command::Act(action)) if !game.offers(action));
        let style = theme.text(if is_offered { theme::TEXT } else { theme::FAINT });
        let key_style = if is_offered { theme.strong(theme::ACCENT) } else { style };
        let at = label.to_lowercase().find(key).unwrap_or(0);
        let spans = [(&label[..at], style), (&label[at..=at], key_style.underlined()), (&label[at + 1..], style)];
        if width(label) > rest.width {
            line += 1;
            rest = row(area, line);
        }
        let place = painter.line(rest, &spans.into_iter().map(|(text, style)| Span::styled(text, style)).collect());
        painter.targets.extend(command.map(|command| (place, Target::Command(command))));
        rest = after(rest, place.width + space);
    }
}
