//! The line game's commands that name squares and symbols.

use super::console::{Console, Reply, check_not_paused, needed};
use super::reports;
use crate::error::Error;
use crate::game::{Action, Colour, Entry, Event, Game, Tone};
use crate::layout::Square;
use crate::symbols::{Symbol, SymbolSet};
use crate::words;

pub fn is_square(word: &str) -> bool {
    matches!(word.as_bytes(), [b'r' | b'R', b'0'..=b'9', rest @ ..] if rest.iter().any(|byte| b"cC".contains(byte)))
}

/// The words of a move. After a square, `=` and `,` part them as a space does.
pub fn parts(text: &str) -> impl Iterator<Item = &str> {
    let words =
        text.split_whitespace().flat_map(|word| word.split(move |mark| is_square(word) && matches!(mark, '=' | ',')));
    words.filter(|word| !word.is_empty())
}

/// The squares that a command starts with, and its other words.
fn squares<'a>(game: &Game, text: &'a str) -> Result<(Vec<Square>, Vec<&'a str>), Error> {
    let (layout, words) = (game.layout(), parts(text).collect::<Vec<_>>());
    let count = words.iter().take_while(|word| is_square(word)).count().max(1);
    let mut set = layout.set_of([]);
    needed(text, "a square, such as r1c4")?;
    for name in &words[..count] {
        set.extend(layout.squares_named(name)?.into_iter().map(Square::index));
    }
    let rest = words[count..].iter().copied().filter(|&word| word != "=" || layout.symbols().named(word).is_some());
    Ok((set.ones().map(Square::new).collect(), rest.collect()))
}

fn only_squares(game: &Game, text: &str) -> Result<Vec<Square>, Error> {
    let (squares, rest) = squares(game, text)?;
    rest.first().map_or(Ok(squares), |extra| Err(Error::new(format!("`{extra}` is not the name of a square"))))
}

fn symbol(game: &Game, name: &str) -> Result<Symbol, Error> {
    let symbols = game.layout().symbols();
    symbols.named(needed(name, "a symbol")?).ok_or_else(|| {
        Error::new(format!("`{name}` is not a symbol"))
            .with_help(format!("the symbols are {}", symbols.text(symbols.all())))
    })
}

fn symbol_set(game: &Game, words: &[&str]) -> Result<SymbolSet, Error> {
    let symbols = game.layout().symbols();
    let names = words.iter().flat_map(|word| word.split(|mark| mark == ',' && symbols.named(",").is_none()));
    names.flat_map(|name| symbols.entries(name)).map(|name| symbol(game, name)).collect()
}

/// Makes an entry, and says what the squares then hold, which the board alone would not tell a listener.
fn write(console: &mut Console, squares: Vec<Square>, entry: Entry) -> Reply {
    let is_complete = |game: &Game| matches!(entry, Entry::Value(Some(symbol)) if game.symbol_view(symbol).complete);
    let was_complete = is_complete(console.game());
    let mut events = console.session.apply(Action::Write(squares.clone(), entry));
    let (game, symbols) = (console.game(), console.game().layout().symbols());
    let state = |&square: &Square| {
        let (view, name) = (game.view(square), game.layout().position(square));
        match (entry, view.value) {
            (Entry::Colour(_), _) => format!("{name} is {}", view.colour.map_or("not coloured", Colour::name)),
            (_, Some(symbol)) => format!("{name} = {}", symbols.name(symbol)),
            (Entry::Value(_), None) => format!("{name} is empty"),
            _ if view.pencil.is_empty() => format!("{name} has no marks"),
            _ => format!("{name} is marked {}", symbols.text(view.pencil)),
        }
    };
    let mut text = words::join(squares.iter().map(state), "; ") + ".";
    if is_complete(game) && !was_complete && !game.is_solved() {
        text += " That symbol is completely placed.";
    }
    if !events.iter().any(|event| matches!(event, Event::Said(message) if message.tone == Tone::Refusal)) {
        events.insert(0, Event::said(Tone::Plain, text));
    }
    console.report(events)
}

pub fn place(console: &mut Console, text: &str) -> Reply {
    let (squares, rest) = squares(console.game(), text)?;
    let value = if rest == ["."] { None } else { Some(symbol(console.game(), &rest.join(" "))?) };
    write(console, squares, Entry::Value(value))
}

pub fn erase(console: &mut Console, text: &str) -> Reply {
    if text == "all" {
        return console.act(Action::EraseAll);
    }
    write(console, only_squares(console.game(), text)?, Entry::Value(None))
}

pub fn mark(console: &mut Console, text: &str) -> Reply {
    if text.is_empty() {
        return console.act(Action::Mark);
    }
    let (squares, rest) = squares(console.game(), text)?;
    needed(&rest.concat(), "the symbols to mark, as in `mark r1c4 259`")?;
    write(console, squares, Entry::Mark(symbol_set(console.game(), &rest)?))
}

pub fn unmark(console: &mut Console, text: &str) -> Reply {
    let (game, (squares, rest)) = (console.game(), squares(console.game(), text)?);
    let marks = if rest.is_empty() { game.layout().symbols().all() } else { symbol_set(game, &rest)? };
    write(console, squares, Entry::Unmark(marks))
}

pub fn colour(console: &mut Console, text: &str) -> Reply {
    let (squares, rest) = squares(console.game(), text)?;
    let colour = Colour::ALL.iter().copied().find(|colour| rest.concat().eq_ignore_ascii_case(colour.name()));
    if colour.is_none() && rest != ["none"] {
        let names = words::join(Colour::ALL.iter().map(|colour| colour.name()), ", ");
        return Err(Error::new(format!("the colours are {names}, or `none`")).into());
    }
    write(console, squares, Entry::Colour(colour))
}

pub fn inspect(console: &mut Console, text: &str) -> Reply {
    let game = console.game();
    check_not_paused(game)?;
    let lines = only_squares(game, text)?
        .into_iter()
        .flat_map(|square| [game.inspect(square)].into_iter().chain(game.clues_at(square)));
    console.say(words::join(lines, "\n"))
}

pub fn read(console: &mut Console, text: &str) -> Reply {
    let (game, graph) = (console.game(), console.game().puzzle().graph());
    check_not_paused(game)?;
    let wanted =
        words::join(needed(text, "a unit, such as `row 3`, or a square")?.to_lowercase().split_whitespace(), " ");
    let square = is_square(&wanted).then(|| game.layout().square_named(&wanted)).transpose()?;
    let is_named = |name: &str| format!(" {} ", name.to_lowercase()).contains(&format!(" {wanted} "));
    let units = graph.units().map(|unit| (unit.name(), Vec::from_iter(unit.squares())));
    let units =
        units.filter(|(name, squares)| square.map_or_else(|| is_named(name), |square| squares.contains(&square)));
    let lines = words::join(units.map(|(name, squares)| reports::unit(game, name, &squares)), "\n");
    if lines.is_empty() {
        return Err(Error::new(format!("there is no unit `{text}`"))
            .with_help("`read r1c1` reads those of a square")
            .into());
    }
    console.say(lines)
}

pub fn find(console: &mut Console, text: &str) -> Reply {
    check_not_paused(console.game())?;
    let symbol = symbol(console.game(), text)?;
    console.act(Action::Choose(symbol))?;
    console.say(reports::places(console.game(), symbol))
}
