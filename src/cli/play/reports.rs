//! What the line game shows, as text.

use crate::game::{
    Colour, Entry, Game, HintRole, LastKind, LessonView, Page, Preference, SquareView, Tally, WinRecord, clock_text,
};
use crate::layout::{Extent, Layer, PARTED, Square};
use crate::render::text::{self, TextOptions};
use crate::storage::Unfinished;
use crate::symbols::{Symbol, SymbolSet};
use crate::words::{self, capitalised, counted};

/// The squares that pass a test, after a heading, if there are any.
fn listed(game: &Game, heading: &str, test: impl Fn(SquareView) -> bool) -> Option<String> {
    let squares: Vec<Square> = game.layout().answer().filter(|&square| test(game.view(square))).collect();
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
pub fn board(game: &Game, drawing: Option<TextOptions>) -> String {
    let fog = drawing.as_ref().map_or("fog", |options| if options.ascii { "%" } else { "▒" });
    let grid = grid(game, drawing, |square| match game.view(square) {
        SquareView { value: None, fogged: true, .. } => fog.to_owned(),
        view => game.layout().symbols_of(square).entry(view.value).to_owned(),
    });
    let colours = Colour::ALL
        .iter()
        .copied()
        .filter_map(|colour| listed(game, &capitalised(colour.name()), |view| view.colours.contains(colour)));
    let notes = colours.chain(lasts(game)).chain(game.problems()).chain(listed(game, "Mistakes", |view| view.mistake));
    grid + &words::join(notes.chain([status(game)]), "\n")
}

/// The candidates, or the pencil marks, with the values in brackets and corner marks after a `^`.
pub fn sets(game: &Game, drawing: Option<TextOptions>, wants_marks: bool) -> String {
    let corner_sign = if drawing.is_some() { "^" } else { " corner " };
    grid(game, drawing, |square| match (game.view(square), game.layout().symbols_of(square)) {
        (view, symbols) if game.layout().layer_of(square).is_some() => {
            let is_open = view.value.is_none() && !wants_marks && symbols.count() > 2;
            if is_open { symbols.text(game.candidates()[square.index()]) } else { symbols.entry(view.value).to_owned() }
        }
        (SquareView { value: Some(symbol), .. }, symbols) => format!("[{}]", symbols.name(symbol)),
        (view, symbols) if wants_marks && !view.corner.is_empty() => {
            format!("{}{corner_sign}{}", symbols.text(view.pencil), symbols.text(view.corner)).trim().to_owned()
        }
        (view, symbols) => symbols.text(if wants_marks { view.pencil } else { game.candidates()[square.index()] }),
    })
}

/// The board with the candidates that the hint's step speaks of.
pub fn diagram(game: &Game, drawing: Option<TextOptions>) -> String {
    let Some(hint) = game.hint().filter(|hint| hint.step.is_some()) else {
        return "Ask for hints until one shows its step.".to_owned();
    };
    let signs = match drawing {
        Some(_) => [("*", ""), ("-", ""), ("<", ">")],
        None => [(" rests on ", ""), (" not ", ""), ("gets ", "")],
    };
    let has_key = drawing.is_some();
    let board = grid(game, drawing, |square| {
        let (view, marks, symbols) = (game.view(square), game.hint_marks(square), game.layout().symbols_of(square));
        let placed: SymbolSet =
            hint.placement.iter().filter(|each| each.square == square).map(|each| each.symbol).collect();
        let parts =
            [marks.pattern - placed, marks.removed, placed].into_iter().zip(signs).filter(|(set, _)| !set.is_empty());
        let text = words::join(parts.map(|(set, (before, after))| format!("{before}{}{after}", symbols.text(set))), "");
        match view.value {
            Some(symbol) if view.hint == Some(HintRole::Pattern) && has_key => format!("[{}]*", symbols.name(symbol)),
            Some(symbol) if game.layout().layer_of(square).is_none() => format!("[{}]", symbols.name(symbol)),
            Some(symbol) => symbols.name(symbol).to_owned(),
            None => text.trim().to_owned(),
        }
    });
    board
        + if has_key {
            "[ ] is a value, * what the step rests on, - what it rules out, and < > what it places."
        } else {
            ""
        }
}

fn grid(game: &Game, drawing: Option<TextOptions>, content: impl Fn(Square) -> String) -> String {
    let layout = game.layout();
    if let Some(options) = &drawing {
        return text::draw(
            game.puzzle().variant(),
            &layout.answer().map(content).collect::<Vec<_>>(),
            game.values(),
            options,
        );
    }
    let name = |row: &[Square]| format!("row {}", layout.position(row[0]).row + 1);
    let rows = layout.squares_by_row().map(|row| game.spoken(&name(&row), &row, &content));
    rows.chain(layout.layers().iter().flat_map(|layer| spoken_layer(game, layer))).map(|line| line + "\n").collect()
}

/// A group's values in order, or else a line for each value that a layer has somewhere, with its places.
fn spoken_layer(game: &Game, layer: &Layer) -> Vec<String> {
    if layer.is_group() {
        let entry = |square| game.view(square).value.map_or("blank", |symbol| layer.symbols().name(symbol));
        return vec![format!("{}: {}.", capitalised(layer.name()), words::join(layer.squares().map(entry), ", "))];
    }
    let line = |symbol| {
        let holders = layer.squares().filter(|&square| game.view(square).value == Some(symbol));
        let places = Vec::from_iter(holders.map(|square| game.layout().base(square).unwrap_or(square)));
        let heading = match layer.extent {
            Extent::Borders(_) => if symbol == PARTED { "Borders" } else { "Joined" }.to_owned(),
            _ => capitalised(&layer.state(symbol)),
        };
        (!places.is_empty()).then(|| format!("{heading}: {}.", game.layout().names(&places)))
    };
    layer.symbols().iter().filter_map(line).collect()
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
    match game.hint().map(|hint| (hint.placement.is_some(), hint.step.is_some(), hint.more)) {
        Some((true, _, true)) => "(`take` makes this move; `why` says why nothing else will do.)",
        Some((true, _, false)) => "(`take` makes this move.)",
        Some((false, true, _)) => "(`apply` takes these out of your marks; `step` goes on; `take` skips to a square.)",
        Some((false, false, true)) => "(`hint` again says more.)",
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

/// What a lesson asks for, and the command that does it.
pub fn lesson(game: &Game, lesson: &LessonView) -> String {
    let (layout, symbols) = (game.layout(), game.layout().symbols());
    let squares = words::join(lesson.squares.iter().map(|&square| layout.position(square)), " ");
    let command = match lesson.entry {
        Some(Entry::Value(value)) => format!("{squares} {}", symbols.entry(value)),
        Some(Entry::Mark(marks)) => format!("mark {squares} {}", symbols.text(marks)),
        Some(Entry::MarkCorner(marks)) => format!("corner {squares} {}", symbols.text(marks)),
        _ if game.layout().squares().any(|square| !game.view(square).pencil.is_empty()) => {
            return format!("{} `marks` shows the marks.", lesson.text);
        }
        _ => return lesson.text.clone(),
    };
    format!("{} Type `{command}`.", lesson.text)
}

pub fn streaks(tally: &Tally) -> String {
    format!("streak {}, longest {}", counted(tally.streak, "day"), tally.longest_streak)
}

pub fn tally(tally: &Tally) -> String {
    let (best, average) = (best_time(&tally.best), clock_text(tally.average));
    format!("{best} at best, {average} on average; {} solved; {}.", tally.solved, streaks(tally))
}

pub fn best_time(best: &WinRecord) -> String {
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
