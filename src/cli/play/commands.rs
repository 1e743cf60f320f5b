//! The line game's commands: one table gives their names, their help and their work.

use super::console::{Console, Reply, check_not_paused, needed};
use super::layers::{self, draw_borders, region};
use super::notes::{add_marks, colour, delete, mark, remove_marks, tint};
use super::reports;
use super::squares::{erase, find, go_to_empty, inspect, is_unknown, parts, place, read, sum};
use super::starting::{daily, new, open, paste, practise, resume, with_file};
use crate::error::Error;
use crate::game::{Action, Entry, Page, Preference, Preset};
use crate::layout::{JOINED, PARTED};
use crate::storage::Session;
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
        Command("mark [SQUARES SYMBOLS]", "add centre marks; on its own, fill them all in", Run(mark)),
        Command("unmark SQUARES [SYMBOLS]", "remove centre marks",
            Run(|console, text| remove_marks(console, text, Entry::Unmark))),
        Command("corner SQUARES SYMBOLS", "add corner marks",
            Run(|console, text| add_marks(console, text, Entry::MarkCorner))),
        Command("uncorner SQUARES [SYMBOLS]", "remove corner marks",
            Run(|console, text| remove_marks(console, text, Entry::UnmarkCorner))),
        Command("clear", "remove all pencil marks", Act(|| Action::Clear)),
        Command("colour SQUARES COLOURS", "colour squares; `none` clears them", Run(colour)),
        Command("tint SQUARES SYMBOLS COLOUR", "colour single marks", Run(tint)),
        Command("delete SQUARES", "clear the value; again, the marks; again, the colours", Run(delete)),
    ]),
    ("Layers and regions", &[
        Command("layers", "this puzzle's layers, and how to fill each", Show(|console| layers::guide(console.game()))),
        Command("border SQUARES", "draw a border between each two that touch",
            Run(|console, text| draw_borders(console, text, PARTED))),
        Command("join SQUARES", "mark them as in one region", Run(|console, text| draw_borders(console, text, JOINED))),
        Command("region SQUARES", "join them, and draw a border round them", Run(region)),
    ]),
    ("Looking", &[
        Command("show", "the board", Show(|console| reports::board(console.game(), console.drawing()))),
        Command("candidates", "the board with all candidates",
            Show(|console| reports::sets(console.game(), console.drawing(), false))),
        Command("marks", "the board with your pencil marks",
            Show(|console| reports::sets(console.game(), console.drawing(), true))),
        Command("line", "the values on one line", Show(|console| console.game().layout().line(console.game().values()))),
        Command("inspect SQUARES", "a square's value, candidates and clues", Run(inspect)),
        Command("next", "go to the next empty square, which `here` then names",
            Run(|console, text| go_to_empty(console, text, Action::NextEmpty))),
        Command("previous", "go to the empty square before",
            Run(|console, text| go_to_empty(console, text, Action::PreviousEmpty))),
        Command("read UNIT|CLUE|SQUARE", "in words: `read box 5`, `read cage r1c1`, `read line`", Run(read)),
        Command("sum SQUARES", "add up their values and cages", Run(sum)),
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
        Command("snapshot [NAME]", "save the board under a name, or list the names", Run(snapshot)),
        Command("restore NAME", "bring back a snapshot",
            Run(|console, name| console.act(Action::Restore(needed(name, "a name")?.into())))),
        Command("restart", "clear all but the givens", Act(|| Action::Restart)),
    ]),
    ("Helps", &[
        Command("hint", "a hint; again, its next stage", Act(|| Action::Hint)),
        Command("why", "why the hint's other values or places will not do", Act(|| Action::Why)),
        Command("diagram", "the board with the hint's step on it",
            Show(|console| reports::diagram(console.game(), console.drawing()))),
        Command("apply", "do what the hint shows, and no more", Act(|| Action::ApplyHint)),
        Command("step", "show the step after the hint's", Act(|| Action::NextStep)),
        Command("take", "fill the hint's square, or the next that can be worked out", Act(|| Action::TakeHint)),
        Command("check", "look for mistakes against the solution", Act(|| Action::Check)),
        Command("rewind", "go back to before the first mistake", Act(|| Action::Rewind)),
        Command("lasts", "easy moves; see `options lasts`", Show(lasts)),
        Command("errors", "conflicts and dead ends; see `options errors`", Show(errors)),
    ]),
    ("Games", &[
        Command("new [VARIANT] [LEVEL]", "a new puzzle; add a symmetry or `seed N` if you like", Run(new)),
        Command("daily [VARIANT] [LEVEL]", "today's puzzle", Run(daily)),
        Command("tutorial", "learn how to play, on a small puzzle", Act(|| Action::Tutorial)),
        Command("practise [TECHNIQUE]", "practise a technique, or list the techniques", Run(practise)),
        Command("variants", "the variants' names",
            Run(|console, _| console.say(console.session.loader().variant_names().join(", ")))),
        Command("open INPUT", "play a file, a line of givens or a link", Run(open)),
        Command("edit", "type in a puzzle; again, play it", Act(|| Action::Edit)),
        Command("paste [TEXT]", "paste a puzzle, here or on lines up to `end`", Run(paste)),
        Command("cancel", "drop the hint, or else leave edit mode unchanged", Act(|| Action::Cancel)),
        Command("save FILE", "write the game to a file", Run(|console, file| with_file(console, file, Session::save))),
        Command("load FILE", "go on with a saved game", Run(|console, file| with_file(console, file, Session::load))),
        Command("continue [NUMBER]", "continue an unfinished game, or list them", Run(resume)),
        Command("times", "your best times", Run(times)),
        Command("statistics", "puzzles solved, times and streaks", Run(statistics)),
        Command("pause", "stop the clock and hide the board; again, go on", Act(|| Action::Pause)),
        Command("quit", "leave; the game is kept", Run(quit)),
    ]),
    ("Options", &[
        Command("options [PAGE]", "list the options", Run(options)),
        Command("set OPTION [CHOICE]", "change one, as in `set strict off`", Run(set)),
        Command("beginner", "turn the helps on and the clock off", Act(|| Action::Beginner)),
        Command("classic", "show only what you write, and the rules it breaks",
            Act(|| Action::Preset(Preset::Classic))),
        Command("purist", "flag nothing and erase nothing, as on paper", Act(|| Action::Preset(Preset::Purist))),
        Command("defaults", "set every option as it first was", Act(|| Action::Defaults)),
        Command("mute", "turn the sounds off or on", Act(|| Action::Mute)),
        Command("about", "the release, and where things are kept", Run(about)),
        Command("help [COMMAND]", "this list", Run(help)),
    ]),
];

const ALIASES: [(&str, &str); 11] = [
    ("?", "help"),
    ("q", "quit"),
    ("exit", "quit"),
    ("u", "undo"),
    ("h", "hint"),
    ("s", "show"),
    ("c", "candidates"),
    ("n", "next"),
    ("practice", "practise"),
    ("stats", "statistics"),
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

/// The text, with the cursor's square in place of the word `here`.
fn with_cursor(console: &Console, text: &str) -> String {
    let here = console.game().layout().name(console.game().cursor()).to_string();
    words::join(text.split_whitespace().map(|word| if word.eq_ignore_ascii_case("here") { &here } else { word }), " ")
}

pub fn execute(console: &mut Console, line: &str) -> Reply {
    let line = line.trim();
    let (word, rest) = line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()));
    if line.is_empty() || line.starts_with('#') {
        return Ok(());
    }
    console.report(Vec::new())?;
    let is_command = Command::all().any(|command| word.eq_ignore_ascii_case(command.name()));
    if !is_command && is_unknown(console.game(), &with_cursor(console, word)) {
        let line = &with_cursor(console, line);
        let is_question = parts(line).all(|word| is_unknown(console.game(), word));
        return if is_question { inspect(console, line) } else { place(console, line) };
    } else if !is_command && let Some(done) = layers::fill(console, word, &with_cursor(console, rest)) {
        return done;
    }
    let command = Command::named(word)?;
    match command.2 {
        Run(run) if command.0.contains("SQUARE") => run(console, &with_cursor(console, rest)),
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

fn times(console: &mut Console, _: &str) -> Reply {
    let lines = words::join(console.session.statistics().1.iter().map(|tally| reports::best_time(&tally.best)), "\n");
    console.say(if lines.is_empty() { "There are no times yet." } else { &lines })
}

fn statistics(console: &mut Console, _: &str) -> Reply {
    let (Some(all), kinds) = console.session.statistics() else {
        return console.say("You have finished no puzzle yet.");
    };
    console.say(format!("In all: {} solved; {}.", all.solved, reports::streaks(&all)))?;
    console.say(words::join(kinds.iter().map(reports::tally), "\n"))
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
    let line = |Command(usage, about, _): &Command| format!("  {usage:<27}  {about}");
    if !text.is_empty() {
        return console.say(line(Command::named(text)?));
    }
    for (heading, commands) in COMMANDS {
        console.say(format!("{heading}\n{}", words::join(commands.iter().map(line), "\n")))?;
    }
    console.say("SQUARES are names such as r1c4 (row 1, column 4), rectangles such as r1c1-r3c3, or `here`.")
}
