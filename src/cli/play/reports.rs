//! What the line game shows, as text.

use crate::game::{Game, LastKind, Page, Preference, SquareView, clock_text};
use crate::layout::Square;
use crate::render::text::{self, TextOptions};
use crate::storage::{BestTime, Unfinished};
use crate::symbols::Symbol;
use crate::words::{self, capitalised, counted};

/// The squares that pass a test, after a heading, if there are any.
fn listed(game: &Game, heading: &str, test: impl Fn(SquareView) -> bool) -> Option<String> {
    let squares: Vec<Square> = game.layout().squares().filter(|&square| test(game.view(square))).collect();
    (!squares.is_empty()).then(|| format!("{heading}: {}.", game.layout().names(&squares)))
}

/// The title, the progress, and whichever of the clock and the score are on.
pub fn status(game: &Game) -> String {
    let title = words::join([game.playthrough().title().to_owned()].into_iter().chain(game.level_text()), ", ");
    let complete = game.layout().symbols().iter().filter(|&symbol| game.symbol_view(symbol).complete);
    let complete = game.layout().symbols().list(complete.collect(), "and");
    let parts = [
        Some(title),
        Some(game.status()),
        game.clock().filter(|_| !game.is_editing()).map(|time| format!("Time {}", clock_text(time))),
        game.score().filter(|_| !game.is_editing()).map(|score| format!("Score {score}")),
        (!complete.is_empty() && !game.is_solved()).then(|| format!("Completely placed: {complete}")),
    ];
    words::join(parts.into_iter().flatten(), ". ") + "."
}

/// The values, and under them all that the full screen would tell by colour.
pub fn board(game: &Game, options: &TextOptions) -> String {
    let symbols = game.layout().symbols();
    let grid = grid(game, options, |square| symbols.entry(game.view(square).value).to_owned());
    let colours = crate::game::Colour::ALL
        .iter()
        .copied()
        .filter_map(|colour| listed(game, &capitalised(colour.name()), |view| view.colour == Some(colour)));
    let notes = colours.chain(lasts(game)).chain(game.problems()).chain(listed(game, "Mistakes", |view| view.mistake));
    grid + &words::join(notes.chain([status(game)]), "\n")
}

/// The candidates, or the pencil marks, with the values in brackets.
pub fn sets(game: &Game, options: &TextOptions, wants_marks: bool) -> String {
    let symbols = game.layout().symbols();
    grid(game, options, |square| match game.view(square) {
        SquareView { value: Some(symbol), .. } => format!("[{}]", symbols.name(symbol)),
        view => symbols.text(if wants_marks { view.pencil } else { game.candidates()[square.index()] }),
    })
}

fn grid(game: &Game, options: &TextOptions, content: impl Fn(Square) -> String) -> String {
    let layout = game.layout();
    if !game.options().is_on(Preference::Spoken) {
        return text::draw(game.puzzle().variant(), &layout.squares().map(content).collect::<Vec<_>>(), options);
    }
    let name = |row: &[Square]| format!("row {}", layout.position(row[0]).row + 1);
    layout.squares_by_row().map(|row| spoken(game, &name(&row), &row, &content) + "\n").collect()
}

/// Squares as a sentence. One is named unless it plainly follows the last along a row or a column.
fn spoken(game: &Game, name: &str, squares: &[Square], content: impl Fn(Square) -> String) -> String {
    let layout = game.layout();
    let is_run = |rows, columns| squares.windows(2).all(|pair| layout.step(pair[0], rows, columns) == Some(pair[1]));
    let first = layout.position(squares[0]);
    let is_line = (first.column == 0 && is_run(0, 1)) || (first.row == 0 && is_run(1, 0));
    let is_plain = is_line && squares.len() >= layout.symbols().count();
    let entry = |&square: &Square| {
        let content = Some(content(square)).filter(|content| !matches!(content.as_str(), "" | "."));
        let content = content.unwrap_or("blank".into());
        if is_plain { content } else { format!("{} {content}", layout.position(square)) }
    };
    format!("{}: {}.", capitalised(name), words::join(squares.iter().map(entry), ", "))
}

/// A unit read aloud, with what it lacks.
pub fn unit(game: &Game, name: &str, squares: &[Square]) -> String {
    let (symbols, value) = (game.layout().symbols(), |square: Square| game.values()[square.index()]);
    let missing = symbols.all() - squares.iter().filter_map(|&square| value(square)).collect();
    let text = spoken(game, name, squares, |square| symbols.entry(value(square)).to_owned());
    if squares.len() < symbols.count() || missing.is_empty() {
        text
    } else {
        format!("{text} Missing: {}.", symbols.list(missing, "and"))
    }
}

/// Every clue that names its squares.
pub fn clues(game: &Game) -> String {
    let lines = game.clues().join("\n");
    if lines.is_empty() { "This puzzle has no clues but its givens. `rules` gives its rules.".into() } else { lines }
}

pub fn places(game: &Game, symbol: Symbol) -> String {
    let (layout, name) = (game.layout(), game.layout().symbols().name(symbol));
    let squares = layout.squares().filter(|square| game.candidates()[square.index()].contains(symbol));
    let (holders, places): (Vec<_>, Vec<_>) = squares.partition(|square| game.values()[square.index()].is_some());
    let at = |squares: &[Square]| {
        if squares.is_empty() { "nowhere".to_owned() } else { format!("at {}", layout.names(squares)) }
    };
    format!("{name} stands {}.\nIt could go {}.", at(&holders), at(&places))
}

/// A line for each kind of last that is on the board.
pub fn lasts(game: &Game) -> Vec<String> {
    let (layout, kinds) =
        (game.layout(), [LastKind::Square, LastKind::Symbol, LastKind::OnlyPlace, LastKind::OnlySymbol]);
    let line = |kind: LastKind| {
        let entry = |square| {
            let last = game.view(square).last.filter(|last| last.kind == kind)?;
            let value = last.symbol.map(|symbol| format!(" = {}", layout.symbols().name(symbol))).unwrap_or_default();
            Some(format!("{}{value}{}", layout.position(square), if last.stressed { " (selected)" } else { "" }))
        };
        let entries = words::list(layout.squares().filter_map(entry), "and");
        let heading = if game.options().is_on(Preference::LastsAlike) { "Lasts" } else { kind.preference().label() };
        (!entries.is_empty()).then(|| format!("{heading}: {entries}."))
    };
    kinds.into_iter().filter_map(line).collect()
}

pub fn after_hint(game: &Game) -> &'static str {
    match game.hint().map(|hint| (hint.placement.is_some(), hint.more)) {
        Some((true, true)) => "(`take` makes this move; `why` says why nothing else will do.)",
        Some((true, false)) => "(`take` makes this move.)",
        Some((false, true)) => "(`hint` again says more.)",
        _ => "(That is the whole hint.)",
    }
}

pub fn preference(game: &Game, preference: Preference) -> String {
    let choices = match preference.choices() {
        ["off", "on"] => String::new(),
        choices => format!(" ({})", words::list(choices, "or")),
    };
    format!("{} = {}{choices}: {}", preference.key(), game.options().text(preference), preference.about())
}

pub fn page(game: &Game, page: Page) -> String {
    let lines = page.preferences().map(|each| format!("  {}", preference(game, each)));
    format!("{}\n{}", page.title(), words::join(lines, "\n"))
}

pub fn best_time(best: &BestTime) -> String {
    let level = best.level.map_or("unrated".into(), |level| format!("level {level}"));
    let hints = if best.hints == 0 { String::new() } else { format!(", with {}", counted(best.hints, "hint")) };
    format!("{}, {level}: {}{hints}", best.variant, clock_text(best.time))
}

pub fn unfinished(number: usize, game: &Unfinished) -> String {
    let level = game.level.map(|level| format!(", level {level}")).unwrap_or_default();
    format!(
        "{number}. {}{level}: {} of {} squares filled in {}",
        game.title,
        game.filled,
        game.squares,
        clock_text(game.elapsed)
    )
}
