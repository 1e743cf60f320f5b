//! The line game's commands: one table gives their names, their help and their work.

use std::path::Path;

use super::console::{Console, Reply, check_not_paused, needed};
use super::reports;
use super::squares::{colour, erase, find, inspect, is_square, mark, parts, place, read, unmark};
use crate::cli::input::Inputs;
use crate::error::Error;
use crate::game::{Action, Event, Page, Preference, Recipe};
use crate::puzzle::MAX_FILE_BYTES;
use crate::storage::{Session, typed_path};
use crate::words::{self, counted};

enum Effect {
    /// It takes nothing after its name.
    Act(fn() -> Action),
    /// It takes nothing, and shows the board, so a pause refuses it.
    Show(fn(&Console) -> String),
    Run(fn(&mut Console, &str) -> Reply),
}

use Effect::{Act, Run, Show};

/// A command's usage, which starts with its name, and what it does.
struct Command(&'static str, &'static str, Effect);

#[rustfmt::skip]
const COMMANDS: &[(&str, &[Command])] = &[
    ("Moves", &[
        Command("place SQUARES SYMBOL", "place a symbol; `r1c4 4` is enough", Run(place)),
        Command("erase SQUARES", "erase values; in edit mode, `erase all`", Run(erase)),
        Command("mark [SQUARES SYMBOLS]", "add pencil marks; alone, fill them all in", Run(mark)),
        Command("unmark SQUARES [SYMBOLS]", "remove pencil marks", Run(unmark)),
        Command("clear", "remove all pencil marks", Act(|| Action::Clear)),
        Command("colour SQUARES COLOUR", "colour squares; `none` clears them", Run(colour)),
    ]),
    ("Looking", &[
        Command("show", "the board", Show(|console| reports::board(console.game(), &console.text_options()))),
        Command("candidates", "the board with all candidates",
            Show(|console| reports::sets(console.game(), &console.text_options(), false))),
        Command("marks", "the board with your pencil marks",
            Show(|console| reports::sets(console.game(), &console.text_options(), true))),
        Command("line", "the values on one line", Show(|console| console.game().layout().line(console.game().values()))),
        Command("inspect SQUARES", "a square's value, candidates and clues", Run(inspect)),
        Command("read UNIT", "a unit in words: `read box 5`; or those of a square", Run(read)),
        Command("find SYMBOL", "select a symbol; where it is and could go", Run(find)),
        Command("rules", "the puzzle's rules in words", Show(|console| console.game().rules().join("\n"))),
        Command("clues", "every cage, line and dot in words", Show(|console| reports::clues(console.game()))),
        Command("status", "level, squares to go, time and score",
            Run(|console, _| console.say(reports::status(console.game())))),
    ]),
    ("Going back", &[
        Command("undo", "take back a move", Act(|| Action::Undo)),
        Command("redo", "make it again", Act(|| Action::Redo)),
        Command("bookmark", "remember this point", Act(|| Action::Bookmark)),
        Command("revert", "go back to the latest bookmark", Act(|| Action::Revert)),
        Command("snapshot [NAME]", "keep the board under a name; alone, list the names", Run(snapshot)),
        Command("restore NAME", "bring back a snapshot",
            Run(|console, name| console.act(Action::Restore(needed(name, "a name")?.into())))),
        Command("restart", "clear all but the givens", Act(|| Action::Restart)),
    ]),
    ("Helps", &[
        Command("hint", "a hint; again, its next stage", Act(|| Action::Hint)),
        Command("why", "why the hint's other values or places will not do", Act(|| Action::Why)),
        Command("take", "make the hint's move", Act(|| Action::TakeHint)),
        Command("check", "look for mistakes against the solution", Act(|| Action::Check)),
        Command("rewind", "go back to before the first mistake", Act(|| Action::Rewind)),
        Command("lasts", "squares that need no thought; see `options lasts`", Show(lasts)),
        Command("errors", "conflicts and dead ends; see `options errors`", Show(errors)),
    ]),
    ("Games", &[
        Command("new [VARIANT] [LEVEL]", "a new puzzle; add a symmetry or `seed N` if you like", Run(new)),
        Command("variants", "the variants' names",
            Run(|console, _| console.say(console.session.loader().variant_names().join(", ")))),
        Command("open INPUT", "play a file, a line of givens or a link", Run(open)),
        Command("edit", "type in a puzzle; again, play it", Act(|| Action::Edit)),
        Command("paste [TEXT]", "paste a puzzle; alone, the lines up to `end`", Run(paste)),
        Command("cancel", "drop the hint, or else leave edit mode unchanged", Act(|| Action::Cancel)),
        Command("save FILE", "write the game to a file", Run(|console, file| with_file(console, file, Session::save))),
        Command("load FILE", "go on with a saved game", Run(|console, file| with_file(console, file, Session::load))),
        Command("continue [NUMBER]", "go on with an unfinished game; alone, list them", Run(resume)),
        Command("times", "your best times", Run(times)),
        Command("pause", "stop the clock and hide the board; again, go on", Act(|| Action::Pause)),
        Command("quit", "leave; the game is kept", Run(quit)),
    ]),
    ("Options", &[
        Command("options [PAGE]", "list the options", Run(options)),
        Command("set OPTION [CHOICE]", "change one, as in `set strict off`", Run(set)),
        Command("beginner", "turn the helps on and the clock off", Act(|| Action::Beginner)),
        Command("defaults", "set every option as it first was", Act(|| Action::Defaults)),
        Command("mute", "turn the sounds off or on", Act(|| Action::Mute)),
        Command("about", "the release, and where things are kept", Run(about)),
        Command("help [COMMAND]", "this list", Run(help)),
    ]),
];

const ALIASES: [(&str, &str); 8] = [
    ("?", "help"),
    ("q", "quit"),
    ("exit", "quit"),
    ("u", "undo"),
    ("h", "hint"),
    ("s", "show"),
    ("c", "candidates"),
    ("color", "colour"),
];

impl Command {
    fn all() -> impl Iterator<Item = &'static Self> + Clone {
        COMMANDS.iter().flat_map(|(_, commands)| *commands)
    }

    fn name(&self) -> &'static str {
        self.0.split(' ').next().unwrap_or_default()
    }

    fn named(word: &str) -> Result<&'static Self, Error> {
        let word = word.to_lowercase();
        let name = ALIASES.iter().find(|(alias, _)| *alias == word).map_or(word.as_str(), |(_, name)| name);
        Self::all().find(|command| command.name() == name).ok_or_else(|| {
            let is_move = word.contains(|character: char| character.is_ascii_digit());
            let help = if is_move { "a move is a square and a symbol, as in `r1c4 4`" } else { "`help` lists them" };
            let error = Error::new(format!("there is no command `{word}`")).with_help(help);
            error.suggesting(name, Self::all().map(Self::name))
        })
    }
}

pub fn execute(console: &mut Console, line: &str) -> Reply {
    let line = line.trim();
    let (word, rest) = line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()));
    if line.is_empty() || line.starts_with('#') {
        return Ok(());
    }
    console.report(Vec::new())?;
    if is_square(word) {
        let is_alone = parts(line).all(is_square);
        return if is_alone { inspect(console, line) } else { place(console, line) };
    }
    let command = Command::named(word)?;
    match command.2 {
        Run(run) => run(console, rest),
        _ if !rest.is_empty() => Err(Error::new(format!("`{}` takes nothing after it", command.name())).into()),
        Act(action) => console.act(action()),
        Show(show) => check_not_paused(console.game()).and_then(|()| console.say(show(console))),
    }
}

fn lasts(console: &Console) -> String {
    let lines = reports::lasts(console.game()).join("\n");
    if lines.is_empty() {
        "There are none of the kinds that are on. `options lasts` lists the kinds.".into()
    } else {
        lines
    }
}

fn errors(console: &Console) -> String {
    let lines = console.game().problems().join("\n");
    if lines.is_empty() {
        "None shows, which does not mean that your entries are right. `check` tells that.".into()
    } else {
        lines
    }
}

fn snapshot(console: &mut Console, name: &str) -> Reply {
    if !name.is_empty() {
        return console.act(Action::Snapshot(name.to_owned()));
    }
    let (names, bookmarks) = (console.game().snapshots(), counted(console.game().bookmark_count(), "bookmark"));
    let listed = if names.is_empty() { String::new() } else { format!(": {}", names.join(", ")) };
    console.say(format!("You have {bookmarks} and {}{listed}.", counted(names.len(), "snapshot")))
}

/// What is not asked for is as in the puzzle in play, unless that is of another variant.
fn new(console: &mut Console, text: &str) -> Reply {
    let mut recipe = Recipe { seed: console.session.recipe().seed, ..Recipe::default() };
    let mut words = text.split_whitespace().filter(|word| !["level", "symmetry", "variant"].contains(word));
    while let Some(word) = words.next() {
        match (word.parse(), word.parse()) {
            _ if word == "seed" => {
                recipe.seed =
                    words.next().and_then(|seed| seed.parse().ok()).ok_or(Error::new("`seed` needs a whole number"))?;
            }
            // `diagonal` is both: it means the symmetry after a variant and a level, and else the variant.
            (_, Ok(symmetry))
                if !recipe.variants.is_empty() && recipe.level.is_some()
                    || !console.session.loader().variant_names().iter().any(|name| name == word) =>
            {
                recipe.symmetry = Some(symmetry);
            }
            (Ok(level), _) => recipe.level = Some(level),
            _ if word.parse::<i64>().is_ok() => {
                return Err(Error::new(format!("the levels run from 1 to 7, and {word} is not one")).into());
            }
            _ => recipe.variants.push(word.to_owned()),
        }
    }
    if recipe.variants.is_empty() {
        let Recipe { variants, level, .. } = console.game().playthrough().recipe();
        (recipe.variants, recipe.level) = (variants, recipe.level.or(level));
    }
    recipe.check(console.session.loader())?;
    console.act(Action::New(recipe))
}

fn open(console: &mut Console, text: &str) -> Reply {
    if needed(text, "a file or a puzzle")? == "-" {
        return paste(console, "");
    }
    open_input(&mut console.session, &typed_path(unquoted(text)).to_string_lossy(), Inputs::default())?;
    console.report(Vec::new())
}

/// Puts a saved game, or the first puzzle of an INPUT, in play.
pub fn open_input(session: &mut Session, input: &str, reading: Inputs) -> Result<(), Error> {
    if Session::is_save(Path::new(input)) {
        return session.try_load(Path::new(input));
    }
    let inputs = Inputs { inputs: vec![input.to_owned()], ..reading };
    let found = inputs.found().next().unwrap_or_else(|| Err(Error::new(format!("{input} holds no puzzle"))))?;
    session.open(found);
    Ok(())
}

fn paste(console: &mut Console, text: &str) -> Reply {
    let mut pasted = text.to_owned();
    if text.is_empty() {
        console.say("Paste the puzzle, then type `end` on a line of its own.")?;
        while let Some(line) = console.read_line("")?.filter(|line| line.trim() != "end") {
            if pasted.len() <= MAX_FILE_BYTES {
                pasted += &line;
            }
        }
    }
    console.act(Action::Paste(pasted))
}

fn unquoted(text: &str) -> &str {
    ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(text)
}

fn with_file(console: &mut Console, text: &str, work: fn(&mut Session, &Path) -> Vec<Event>) -> Reply {
    let name = needed(unquoted(text), "the name of a file")?;
    let events = work(&mut console.session, &typed_path(name));
    console.report(events)
}

fn resume(console: &mut Console, text: &str) -> Reply {
    let games = console.session.unfinished();
    console.report(Vec::new())?;
    if games.is_empty() {
        return console.say("There is no other unfinished game.");
    }
    if text.is_empty() {
        return console
            .say(words::join((1..).zip(&games).map(|(number, game)| reports::unfinished(number, game)), "\n"));
    }
    let chosen = text.parse::<usize>().ok().and_then(|number| games.get(number.checked_sub(1)?));
    let events = console.session.resume(chosen.ok_or(Error::new(format!("the games run from 1 to {}", games.len())))?);
    console.report(events)
}

fn times(console: &mut Console, _: &str) -> Reply {
    let lines = words::join(console.session.best_times().iter().map(reports::best_time), "\n");
    console.say(if lines.is_empty() { "There are no times yet." } else { &lines })
}

fn quit(console: &mut Console, _: &str) -> Reply {
    console.is_over = true;
    Ok(())
}

fn options(console: &mut Console, text: &str) -> Reply {
    let pages = Page::ALL.iter().copied().filter(|page| text.is_empty() || text.eq_ignore_ascii_case(page.key()));
    let lines = words::join(pages.map(|page| reports::page(console.game(), page)), "\n");
    if lines.is_empty() {
        return Err(Error::new(format!(
            "the pages are {}",
            words::list(Page::ALL.iter().map(|page| page.key()), "and")
        ))
        .into());
    }
    console.say(lines)
}

fn set(console: &mut Console, text: &str) -> Reply {
    let (name, choice) =
        needed(text, "an option, as in `set strict off`")?.split_once([' ', '\t', '=']).unwrap_or((text, ""));
    let (preference, choice) = (Preference::named(&name.to_lowercase())?, choice.trim_start_matches([' ', '\t', '=']));
    if !choice.is_empty() {
        console.act(Action::Set(preference, preference.choice_named(choice)?))?;
    }
    console.say(reports::preference(console.game(), preference))
}

fn about(console: &mut Console, _: &str) -> Reply {
    let folders = console.session.folders().into_iter().map(|(what, path)| format!("\n{what}: {}", path.display()));
    console.say(format!(
        "anydoku {}, {}{}",
        env!("CARGO_PKG_VERSION"),
        env!("CARGO_PKG_LICENSE"),
        folders.collect::<String>()
    ))
}

fn help(console: &mut Console, text: &str) -> Reply {
    let line = |Command(usage, about, _): &Command| format!("  {usage:<24}  {about}");
    if !text.is_empty() {
        return console.say(line(Command::named(text)?));
    }
    for (heading, commands) in COMMANDS {
        console.say(format!("{heading}\n{}", words::join(commands.iter().map(line), "\n")))?;
    }
    console.say("SQUARES are names such as r1c4 (row 1, column 4), or rectangles such as r1c1-r3c3.")
}
