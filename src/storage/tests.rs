use std::time::Duration;

use super::*;
use crate::game::{Action, Entry, Event, Preference};
use crate::layout::Square;
use crate::puzzle::Loader;
use crate::symbols::Symbol;

const GIVENS: &str = "12..3......3..21";
const SOLUTION: &str = "1234341221434321";

struct Home {
    folders: Folders,
    root: tempfile::TempDir,
}

impl Home {
    fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        Self { folders: Folders { config: root.path().join("config"), data: root.path().join("data") }, root }
    }

    fn session(&self) -> Session {
        Session::new(Loader::new(), Some(self.folders.clone()), false)
    }

    fn playing(&self, givens: &str) -> Session {
        let mut session = self.session();
        open(&mut session, givens);
        session
    }

    fn saves(&self) -> Vec<PathBuf> {
        games::list(&self.folders.games())
    }
}

fn write(path: &Path, content: impl AsRef<[u8]>) {
    make_folder_for(path).unwrap();
    fs::write(path, content).unwrap();
}

fn open(session: &mut Session, givens: &str) -> String {
    let mut events = session.apply(Action::Open(Loader::new().variant("4x4").unwrap().with_givens(givens).unwrap()));
    while session.game().jobs().next().is_some() {
        events.extend(session.wait(Duration::from_secs(1)));
    }
    said(events)
}

fn said(events: Vec<Event>) -> String {
    events
        .into_iter()
        .filter_map(|event| if let Event::Said(message) = event { Some(message.text + "\n") } else { None })
        .collect()
}

/// Enters the solution's value at each of these squares that is empty.
fn enter(session: &mut Session, squares: impl IntoIterator<Item = usize>) -> String {
    let mut events = Vec::new();
    for index in squares {
        let value = Some(Symbol::new(usize::from(SOLUTION.as_bytes()[index] - b'1')));
        if session.game().values()[index].is_none() {
            events.extend(session.apply(Action::Write(vec![Square::new(index)], Entry::Value(value))));
        }
    }
    said(events)
}

fn line(session: &Session) -> String {
    session.game().layout().line(session.game().values())
}

#[test]
fn two_games_at_once_keep_a_file_each_and_neither_is_offered_while_it_is_played() {
    let home = Home::new();
    let (mut one, mut other) = (home.playing(GIVENS), home.playing(GIVENS));
    enter(&mut one, [2]);
    enter(&mut other, [3, 5]);
    assert!(home.session().unfinished().is_empty());
    drop((one, other));

    let (mut third, mut fourth) = (home.session(), home.session());
    let mut offered = third.unfinished();
    offered.sort_by_key(|game| game.filled);
    third.resume(&offered[0]);
    assert!(said(fourth.resume(&offered[0])).contains("in play elsewhere"));
    fourth.resume(&offered[1]);
    assert_eq!([line(&third), line(&fourth)], ["123.3......3..21", "12.434.....3..21"]);
}

#[test]
fn a_replaced_game_is_kept_if_it_was_played_and_a_finished_one_is_not() {
    let home = Home::new();
    let mut session = home.playing("1...............");
    open(&mut session, GIVENS);
    assert_eq!(home.saves().len(), 1);
    enter(&mut session, [2]);
    open(&mut session, ".2..............");
    enter(&mut session, [2]);
    open(&mut session, GIVENS);
    assert_eq!(home.saves().len(), 3);
    assert!(enter(&mut session, 0..16).contains("Solved"));
    assert_eq!(session.unfinished().iter().map(|game| game.filled).collect::<Vec<_>>(), [2]);
    session.apply(Action::Undo);
    drop(session);
    assert!(home.session().unfinished().iter().any(|game| game.filled == 15));
}

#[test]
fn a_game_whose_only_move_is_mark_is_kept_with_its_clock() {
    let home = Home::new();
    let mut session = home.playing(GIVENS);
    session.apply(Action::Elapse(Duration::from_secs(90)));
    session.apply(Action::Mark);
    open(&mut session, "1...............");
    drop(session);
    assert!(home.session().unfinished().iter().any(|game| game.filled == 6 && game.elapsed.as_secs() >= 90));
}

#[test]
fn a_draft_is_kept_like_a_game() {
    let home = Home::new();
    let mut session = home.playing(GIVENS);
    session.apply(Action::Edit);
    enter(&mut session, [2]);
    drop(session);
    let mut session = home.session();
    let offered = session.unfinished();
    session.resume(&offered[0]);
    assert!(session.game().is_editing());
    session.apply(Action::Edit);
    assert_eq!(session.game().puzzle().givens().iter().flatten().count(), 7);
    drop(session);
    assert_eq!(home.session().unfinished().iter().map(|game| game.filled).collect::<Vec<_>>(), [7]);
}

#[test]
fn play_goes_on_over_a_torn_line() {
    let home = Home::new();
    enter(&mut home.playing(GIVENS), [2]);
    let path = &home.saves()[0];
    write(
        path,
        fs::read_to_string(path).unwrap() + "[99,{\"move\":[[3,4,0,0],[5,4,0,0],[6,1,0,0],[7,2,0,0],[8,2,0,0],[9",
    );
    let mut session = home.session();
    let offered = session.unfinished();
    session.resume(&offered[0]);
    enter(&mut session, [5]);
    drop(session);
    assert_eq!(home.session().unfinished()[0].filled, 8);
    assert!(fs::read_to_string(path).unwrap().ends_with('\n'));
}

#[test]
fn a_damaged_save_is_set_aside_and_a_newer_one_is_left() {
    let home = Home::new();
    enter(&mut home.playing(GIVENS), [2, 3]);
    let (path, newer) = (home.saves().remove(0), home.folders.games().join("newer.anydoku"));
    let damaged = fs::read_to_string(&path).unwrap().replacen("move", "m0ve", 1);
    write(&path, &damaged);
    write(&newer, "anydoku save 3\n");
    let mut session = home.session();
    assert!(session.unfinished().is_empty() && session.unfinished().is_empty());
    let warnings = said(session.poll());
    assert!(warnings.contains(".anydoku:4: this line") && warnings.contains("format 3"), "{warnings}");
    assert_eq!(warnings.lines().count(), 2);
    assert_eq!(fs::read_to_string(path.with_extension("anydoku.damaged")).unwrap(), damaged);
    assert_eq!(home.saves(), [newer]);
}

#[test]
fn saving_to_a_file_overwrites_only_a_sound_save() {
    let (home, mut texts) = (Home::new(), Vec::new());
    let (mut session, path) = (home.playing(GIVENS), home.root.path().join("file"));
    for content in ["size = 4", "anydoku save 3\n", "anydoku save 1\nbroken\n"] {
        write(&path, content);
        session.save(&path);
        texts.push(fs::read_to_string(&path).unwrap());
    }
    assert_eq!(texts[..2], ["size = 4", "anydoku save 3\n"]);
    assert_eq!(fs::read_to_string(path.with_extension("damaged")).unwrap(), "anydoku save 1\nbroken\n");
    enter(&mut session, [2]);
    session.save(&path);
    enter(&mut session, [3]);
    session.load(&path);
    assert_eq!((line(&session), home.saves().len()), ("123.3......3..21".into(), 1));
    assert!(said(session.load(home.root.path())).contains("not a regular file"));
}

#[test]
fn a_disk_that_cannot_be_written_is_reported_once_and_saving_resumes_when_it_can() {
    let home = Home::new();
    write(&home.folders.data, "a file where the folder should be");
    write(&home.folders.config, "and another");
    let mut session = home.session();
    let told = open(&mut session, GIVENS) + &enter(&mut session, [2, 3]) + &said(session.apply(Action::Mute));
    assert_eq!(told.matches("Cannot write").count(), 1, "{told}");
    fs::remove_file(&home.folders.data).unwrap();
    enter(&mut session, [5]);
    drop(session);
    assert_eq!(home.session().unfinished()[0].filled, 9);
}

#[test]
fn options_are_kept_with_the_comments_and_with_another_games_changes() {
    let home = Home::new();
    write(&home.folders.options(), "# mine\n[tools] # these\nclock = false # no hurry\n");
    let (mut one, mut other) = (home.session(), home.session());
    assert!(!one.game().options().is_on(Preference::Clock));
    one.apply(Action::Set(Preference::Clock, 1));
    other.apply(Action::Set(Preference::Score, 0));
    one.apply(Action::Set(Preference::Depth, 2));
    let text = fs::read_to_string(home.folders.options()).unwrap();
    assert!(text.starts_with("# mine\n[tools] # these\n") && text.contains("clock = true # no hurry"), "{text}");
    let options = home.session().game().options().clone();
    assert_eq!([Preference::Score, Preference::Depth].map(|preference| options.text(preference)), ["off", "3"]);
}

#[test]
fn a_change_to_the_options_keeps_the_layout_of_the_file() {
    let changes = [
        ("[tools]\r\n  score=true  # mine\r\n", "[tools]\r\n  score=false  # mine\r\n"),
        ("tools = {clock = false} # mine\n", "tools = {clock = false, score = false } # mine\n"),
        ("tools.clock = false # mine\n", "tools.clock = false # mine\n# Show the score.\ntools.score = false\n"),
        ("# mine\n", "# mine\n\n[tools]\n# Show the score.\nscore = false\n"),
    ];
    for (before, after) in changes {
        let home = Home::new();
        write(&home.folders.options(), before);
        home.session().apply(Action::Set(Preference::Score, 0));
        assert_eq!(fs::read_to_string(home.folders.options()).unwrap(), after);
    }
}

#[test]
fn a_damaged_or_newer_options_file_is_reported_with_its_line_and_left_as_it_is() {
    let files: [(&[u8], &str); 6] = [
        (b"[tools]\nclock = \n", "options.toml:2: "),
        (b"[tools]\n\nclok = true\n", "options.toml:3: there is no option `tools.clok` (did you mean `tools.clock`?)"),
        (b"[errors]\ndepth = 4\n", "options.toml:2: `errors.depth` cannot be `4` (it can be 1, 2 or 3)"),
        (b"\n[tool]\n", "options.toml:2: `tool` is not a table of options"),
        (b"# later\nformat = 3\n[future]\n", "options.toml:2: the file is in format 3"),
        (b"\n\n\xff\n", "options.toml:3: "),
    ];
    for (content, expected) in files {
        let home = Home::new();
        write(&home.folders.options(), content);
        let mut session = home.session();
        let told = said(session.apply(Action::Mute)) + &said(session.apply(Action::Beginner));
        assert_eq!(told.matches(expected).count(), 1, "{told}");
        assert!(session.game().options().is_on(Preference::Sounds));
        assert_eq!(fs::read(home.folders.options()).unwrap(), content);
    }
}

#[test]
fn options_open_in_the_encodings_that_puzzles_do() {
    let text = "# café\r\n[tools]\r\nclock = false\r\n";
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [utf16, text.chars().map(|character| character as u8).collect()] {
        let home = Home::new();
        write(&home.folders.options(), bytes);
        home.session().apply(Action::Set(Preference::Clock, 1));
        assert_eq!(fs::read_to_string(home.folders.options()).unwrap(), text.replace("false", "true"));
    }
}

#[test]
fn keeping_can_be_switched_off() {
    let home = Home::new();
    let mut session = home.playing(GIVENS);
    for preference in [Preference::KeepGame, Preference::KeepOptions, Preference::Clock] {
        session.apply(Action::Set(preference, 0));
    }
    enter(&mut session, [2]);
    assert!(home.saves().is_empty());
    let options = home.session().game().options().clone();
    assert!(options.is_on(Preference::Clock) && !options.is_on(Preference::KeepOptions));
}

#[test]
fn files_of_the_first_formats_still_load_and_a_win_adds_its_time() {
    let home = Home::new();
    write(&home.folders.wins(), include_str!("../../tests/fixtures/best-times-1.jsonl").to_owned() + "{\"torn");
    write(&home.folders.recipe(), include_str!("../../tests/fixtures/last-recipe-1.json"));
    let mut session = home.playing(GIVENS);
    enter(&mut session, 0..16);
    let times: Vec<_> = session.statistics().1.into_iter().map(|tally| tally.best).collect();
    let kinds: Vec<_> =
        times.iter().map(|best| (best.variant.as_str(), best.level.map(|level| level.number()))).collect();
    assert_eq!(kinds, [("4×4", None), ("4×4", Some(2)), ("Classic", Some(3))]);
    assert_eq!(times[2].time, Duration::from_secs(300));
    let recipe = session.recipe();
    assert_eq!(
        (recipe.variants.join(" "), recipe.symmetry.unwrap().to_string()),
        ("6x6 diagonal".into(), "rotate-180".into())
    );
}

#[test]
fn wins_of_both_formats_are_tallied_together() {
    let home = Home::new();
    let files = [
        include_str!("../../tests/fixtures/best-times-1.jsonl"),
        include_str!("../../tests/fixtures/best-times-2.jsonl"),
    ];
    write(&home.folders.wins(), files.concat());
    let classic = home.session().statistics().1.pop().unwrap();
    assert_eq!((classic.solved, classic.best.time.as_secs(), classic.longest_streak), (5, 200, 2));
}

#[test]
fn options_of_every_format_keep_their_values() {
    for text in
        [include_str!("../../tests/fixtures/options-1.toml"), include_str!("../../tests/fixtures/options-2.toml")]
    {
        let options = OptionsFile::parse("", text).unwrap().options;
        for (page, table) in text.parse::<toml::Table>().unwrap().iter().filter(|(page, _)| *page != "format") {
            for (key, value) in table.as_table().unwrap() {
                let stored = value.to_string().replace('"', "").replace("true", "on").replace("false", "off");
                assert_eq!(options.text(Preference::named(&format!("{page}.{key}")).unwrap()), stored);
            }
        }
    }
}

#[test]
fn the_first_formats_switch_for_legal_marks_still_governs_mark() {
    for legal in [false, true] {
        let home = Home::new();
        write(&home.folders.options(), format!("format = 1\n[pencil]\nlegal = {legal}\n"));
        // The second run reads the file as the first rewrote it.
        for _ in 0..2 {
            let mut session = home.session();
            let options = session.game().options();
            assert_eq!([Preference::PencilLegal, Preference::MarkLegal].map(|help| options.is_on(help)), [legal; 2]);
            assert!(!session.take_first_run());
            session.apply(Action::Mute);
        }
    }
}
