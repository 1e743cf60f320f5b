//! Text to read: the rules, and the statistics.

use ratatui::crossterm::event::KeyCode;

use super::dialog::{Dialog, key};
use crate::game::{Game, Message, Tally, clock_text};
use crate::render::text::{self, Drawing, Filling};
use crate::storage::Session;
use crate::tui::commands::Command;
use crate::tui::layout::sizes;
use crate::tui::painter::{Painter, width, wrap};
use crate::tui::theme::{self, Paint, Theme};
use crate::words::{counted, printable_line};

const WIDEST: u16 = 74;

pub struct Reader {
    title: String,
    paragraphs: Vec<(String, Paint)>,
    first: usize,
}

/// What a key does to the first line in view of a text. Any key that does not scroll closes it.
pub fn scroll(first: &mut usize, key: KeyCode) -> Option<Command> {
    let lines = match key {
        KeyCode::Up | KeyCode::Char('k') => -1,
        KeyCode::Down | KeyCode::Char('j') => 1,
        KeyCode::PageUp => -8,
        KeyCode::PageDown | KeyCode::Char(' ') => 8,
        KeyCode::Null => 0,
        _ => return Some(Command::Close),
    };
    *first = first.saturating_add_signed(lines);
    None
}

pub fn rules(game: &Game, theme: Theme) -> Reader {
    let (puzzle, variant) = (game.puzzle(), game.puzzle().variant());
    let mut paragraphs: Vec<_> = game.rules().into_iter().map(|rule| (rule, theme::TEXT)).collect();
    paragraphs.extend((!game.layout().layers().is_empty()).then(|| (game.winning_text().to_owned(), theme::TEXT)));
    let mut notes = text::key(
        variant,
        text::layer_legend(
            variant,
            Filling { values: game.values(), givens: puzzle.givens(), is_in_play: true },
            theme.ascii,
        ),
        &Drawing::new(variant, sizes(puzzle)[0], text::Style::default(), Default::default()).unclear,
    );
    notes.iter_mut().for_each(|note| *note = theme.with_dots(note));
    notes.extend(
        puzzle.author().into_iter().map(|author| format!("By {author}")).chain(puzzle.source().map(str::to_owned)),
    );
    paragraphs.extend((!notes.is_empty()).then(|| (format!("\n{}", notes.join("\n")), theme::SOFT)));
    Reader { title: format!("Rules: {}", game.playthrough().title()), paragraphs, first: 0 }
}

pub fn statistics(session: &Session) -> Reader {
    let reader = |paragraphs| Reader { title: "Best times and statistics".to_owned(), paragraphs, first: 0 };
    let (Some(all), kinds) = session.statistics() else {
        return reader(vec![("None yet. Finish a puzzle to set one.".to_owned(), theme::SOFT)]);
    };
    let widest = kinds.iter().map(|tally| width(&tally.best.variant).min(22)).max().unwrap_or(0);
    let line = |variant: &str, [level, solved, best, average, streak, longest]: [&str; 6]| {
        let padding = " ".repeat(widest.saturating_sub(width(variant)).into());
        format!("{variant}{padding}  {level:7} {solved:>6} {best:>8} {average:>8} {streak:>7} {longest:>8}")
    };
    let row = |Tally { best, solved, average, streak, longest_streak, .. }: &Tally| {
        let level = best.level.map(|level| format!("level {level}")).unwrap_or_default();
        let time = clock_text(best.time) + if best.hints > 0 { "*" } else { " " };
        let figures =
            [level, solved.to_string(), time, clock_text(*average), streak.to_string(), longest_streak.to_string()];
        (line(&printable_line(&best.variant), figures.each_ref().map(String::as_str)), theme::TEXT)
    };
    let (solved, streak) = (counted(all.solved, "puzzle"), counted(all.streak, "day"));
    let mut paragraphs = vec![
        (format!("{solved} solved. Your streak is {streak}, and your longest {}.\n", all.longest_streak), theme::GOOD),
        (line("", ["", "solved", "best ", "average", "streak", "longest"]), theme::SOFT),
    ];
    paragraphs.extend(kinds.iter().map(row));
    paragraphs.push(("\nA streak is days running with a win. * With hints.".to_owned(), theme::FAINT));
    reader(paragraphs)
}

impl Dialog for Reader {
    fn draw(&mut self, painter: &mut Painter, _: &Session, _: &[Message]) {
        let (theme, limit) = (painter.theme, WIDEST.min(painter.buffer.area.width - 4));
        let lines: Vec<_> =
            self.paragraphs.iter().flat_map(|(text, paint)| wrap(text, limit, theme.text(*paint))).collect();
        let widest = lines.iter().map(|line| line.width() as u16).fold(width(&self.title).min(limit) + 2, u16::max);
        let size = (widest, lines.len().min(1000) as u16);
        let area = painter.window(&self.title, size, &[key("Esc", "close", KeyCode::Esc)]);
        painter.lines(area, &lines, &mut self.first, "▼ more");
    }

    fn press(&mut self, key: KeyCode, _: &Session) -> Option<Command> {
        scroll(&mut self.first, key)
    }
}
