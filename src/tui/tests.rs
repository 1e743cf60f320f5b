mod layers;
mod looks;
mod spoilers;

use std::collections::HashSet;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Rect;
use ratatui::style::Modifier;

use super::commands::bindings;
use super::*;
use crate::game::{Action, Sound};
use crate::puzzle::{Loader, Puzzle};
use crate::render::text::width;

/// A game on a screen. No job's result arrives unless it is waited for, so every frame is certain.
struct Harness {
    app: App,
    area: Rect,
}

impl Harness {
    fn new(puzzle: Option<Puzzle>, columns: u16, rows: u16, colours: Colours, ascii: bool) -> Self {
        let (mut session, first_screen) = (Session::new(Loader::new(), None, false), puzzle.is_none());
        for action in [Action::Set(Preference::Clock, 0)].into_iter().chain(puzzle.map(Action::Open)) {
            session.apply(action);
        }
        Self { app: App::new(session, first_screen, ascii, colours, || ()), area: Rect::new(0, 0, columns, rows) }
    }

    fn of(name: &str) -> Self {
        Self::new(Some(example(name)), 80, 24, Colours::None, false)
    }

    fn frame(&mut self) -> Buffer {
        let mut buffer = Buffer::empty(self.area);
        self.app.draw(&mut buffer);
        buffer
    }

    /// The screen's text, as far as a column.
    fn text_to(&mut self, columns: u16) -> String {
        let frame = self.frame();
        let line = |y| (0..columns.min(self.area.width)).map(|x| frame[(x, y)].symbol()).collect::<String>();
        (0..self.area.height).map(|y| line(y).trim_end().to_owned() + "\n").collect()
    }

    fn text(&mut self) -> String {
        self.text_to(u16::MAX)
    }

    /// The screen without its panel, which is mostly the rules' own words.
    fn board(&mut self) -> String {
        let panel = self.find("● Pen").0 - 1;
        self.text_to(panel)
    }

    fn press(&mut self, code: KeyCode) {
        self.frame();
        self.app.handle(Event::Key(code.into()));
    }

    fn keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.press(match key {
                '\n' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                _ => KeyCode::Char(key),
            });
        }
        self
    }

    fn finish_jobs(&mut self) -> &mut Self {
        while self.app.session.game().busy().is_some() {
            self.app.session.wait(std::time::Duration::from_secs(1));
        }
        self
    }

    fn mouse(&mut self, kind: MouseEventKind, (column, row): (u16, u16)) {
        self.frame();
        self.app.handle(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }));
    }

    fn find(&mut self, text: &str) -> (u16, u16) {
        let screen = self.text();
        let place = |(y, line): (u16, &str)| Some((width(&line[..line.find(text)?]) as u16, y));
        (0..).zip(screen.lines()).find_map(place).unwrap_or_else(|| panic!("no {text}:\n{screen}"))
    }

    fn filled(&self) -> String {
        self.app.session.game().layout().line(self.app.session.game().values())
    }
}

fn example(name: &str) -> Puzzle {
    let mut puzzles = include_str!("../../tests/fixtures/screens.toml").split("# ---");
    let text = puzzles.find(|text| text.trim_start().lines().next() == Some(&format!("# {name}")));
    Loader::new().parse(text.unwrap_or_else(|| panic!("add a puzzle of {name} to the fixture"))).unwrap()
}

fn empty(toml: &str) -> Harness {
    Harness::new(Some(Loader::new().parse(toml).unwrap()), 80, 24, Colours::None, false)
}

#[test]
fn the_screen_of_every_built_in_variant() {
    for name in Loader::new().variant_names() {
        let mut harness = Harness::of(&name);
        let board = harness.board();
        insta::assert_snapshot!(name.as_str(), board);
        if harness.app.session.game().layout().square_count() == 81 {
            let is_shown = |row| board.lines().any(|line| line.trim_start().starts_with(&format!("r{row} ")));
            assert!((1..=9).all(is_shown) && board.contains(['┛', '╲']), "a 9×9 must not scroll:\n{board}");
        }
        let ascii = Harness::new(Some(example(&name)), 100, 41, Colours::Sixteen, true).keys("m").text();
        assert!(ascii.is_ascii(), "{ascii}");
    }
}

#[test]
fn the_dialogs() {
    let mut screens = vec![Harness::new(None, 80, 24, Colours::None, false).text()];
    for keys in ["", "?", "o", "g", "f", "s", "Bname"] {
        let mut harness = Harness::of("thermo");
        // Opening a dialog takes in the rating if it has come, so it must have.
        while harness.app.session.game().jobs().next().is_some() {
            harness.app.session.wait(std::time::Duration::from_secs(1));
        }
        screens.push(harness.keys(keys).text());
    }
    insta::assert_snapshot!(screens.concat());
}

#[test]
fn a_large_screen_has_a_block_of_marks_and_shows_a_hints_pattern() {
    let mut harness = Harness::new(Some(example("killer")), 160, 50, Colours::True, false);
    harness.app.session.apply(Action::Set(Preference::PencilBlock, 1));
    insta::assert_snapshot!(harness.keys("m").board());
    let board = harness.keys("i").finish_jobs().keys("ii").board();
    assert!(board.lines().any(|line| line.contains('?') && line.contains('┃')), "{board}");
    harness.area = Rect::new(0, 0, 80, 24);
    for _ in 0..40 {
        harness.press(KeyCode::PageDown);
    }
    assert!(harness.text().contains("PgUp") && !harness.text().contains("PgDn"), "{}", harness.text());
}

#[test]
fn the_cursor_stays_in_view_on_a_board_that_scrolls() {
    for name in ["samurai", "25x25"] {
        let mut harness = Harness::of(name);
        for code in [KeyCode::Left, KeyCode::Up, KeyCode::Right, KeyCode::Down].into_iter().flat_map(|code| [code; 11])
        {
            harness.press(code);
            let frame = harness.frame();
            let mut board = Rect::new(0, 1, 57, 20).positions();
            assert!(board.any(|place| frame[place].modifier.contains(Modifier::REVERSED)), "{}", harness.text());
        }
    }
}

#[test]
fn a_letter_that_is_a_symbol_needs_the_prefix_to_be_a_command() {
    let mut harness = empty("extends = '4x4'\nsymbols = 'UPQH'");
    assert_eq!(&harness.keys("ulq").filled()[..3], "UQ.");
    assert_eq!(&harness.keys(";u").filled()[..3], "U..");
    assert!(harness.text().contains(";q quit") && !harness.app.has_quit);
    assert!(harness.keys(";q").app.has_quit);
}

#[test]
fn a_drag_selects_and_writes_nothing_but_a_click_writes() {
    let mut harness = empty("extends = 'classic'");
    let [first, second] = ["c1 ", "c2 "].map(|name| (harness.find(name).0, harness.find("r2 ").1));
    harness.mouse(MouseEventKind::Down(MouseButton::Left), first);
    harness.mouse(MouseEventKind::Drag(MouseButton::Left), second);
    harness.mouse(MouseEventKind::Up(MouseButton::Left), second);
    assert_eq!(harness.filled(), ".".repeat(81));
    assert_eq!(&harness.keys("7").filled()[9..12], "77.");
    harness.mouse(MouseEventKind::Down(MouseButton::Left), first);
    harness.mouse(MouseEventKind::Up(MouseButton::Left), first);
    assert_eq!(&harness.filled()[9..12], ".7.");
}

#[test]
fn a_files_name_is_completed_and_the_file_opened() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("puzzles")).unwrap();
    for name in ["Monday", "Month"] {
        let text = format!("extends = '4x4'\nname = 'For a {name}'");
        std::fs::write(folder.path().join(format!("puzzles/{name}.toml")), text).unwrap();
    }
    let mut harness = Harness::of("4x4");
    let text = harness.keys(&format!("O{}/p\tm\t", folder.path().display())).text();
    assert!(["puzzles/Mon_", "Monday.toml", "Month.toml"].iter().all(|part| text.contains(part)), "{text}");
    assert!(harness.keys("t\t\n").text().contains("For a Month"));
}

#[test]
fn notes_are_written_by_keys() {
    let mut harness = empty("extends = '4x4'");
    harness.keys("\t12\t23frfgF3b");
    let game = harness.app.session.game();
    assert_eq!(
        game.describe(game.cursor()),
        ["r1c1: empty; marks 12; corner marks 23; 3 is blue; coloured red and green"]
    );
    assert!(harness.keys("\t4").filled().starts_with('4'));
}

#[test]
fn the_picker_shows_the_rules_and_starts_the_combination_chosen() {
    let mut harness = Harness::new(None, 160, 50, Colours::None, false);
    let anti_king = harness.keys("n").find("anti-king");
    harness.mouse(MouseEventKind::Down(MouseButton::Left), anti_king);
    assert!(harness.text().contains("king's move"), "{}", harness.text());
    harness.keys(" ").press(KeyCode::End);
    let six = harness.find("6x6");
    harness.mouse(MouseEventKind::Down(MouseButton::Left), six);
    let game = harness.keys("1\n").finish_jobs().app.session.game();
    assert_eq!((game.layout().square_count(), game.level().unwrap().number()), (36, 1));
    assert!(game.rules().concat().contains("king's move"));
}

#[test]
fn a_puzzle_is_typed_in_as_it_is_read() {
    let mut harness = Harness::of("4x4");
    harness.keys("ejlE1.0441").press(KeyCode::Backspace);
    harness.keys("3e");
    let game = harness.app.session.game();
    assert_eq!(game.layout().line(game.puzzle().givens()), "1..443..........");
}

#[test]
fn a_pause_hides_the_board_and_its_clues() {
    let text = Harness::of("killer").keys("s").text();
    assert!(text.contains("Paused") && !text.contains('┃') && !text.contains("r1"), "{text}");
}

#[test]
fn zero_erases_unless_it_is_a_symbol() {
    assert!(empty("extends = '4x4'").keys("30").filled().starts_with('.'));
    assert!(empty("extends = '4x4'\nsymbols = '0123'").keys("30").filled().starts_with('0'));
}

#[test]
fn a_capital_letter_finds_the_next_variant_that_starts_with_it() {
    let mut harness = empty("extends = '4x4'");
    assert!(harness.keys("nKK").text().contains("New game  killer"));
    assert!(harness.keys("Z").text().contains("New game  killer"));
}

#[test]
fn a_variants_empty_board_says_how_to_get_a_puzzle() {
    let mut harness = empty("extends = '4x4'");
    while harness.app.session.game().jobs().next().is_some() {
        harness.app.poll();
        std::thread::yield_now();
    }
    assert!(harness.text().contains("New makes a puzzle"));
}

#[test]
fn each_menu_key_is_in_its_label_and_does_what_the_item_does() {
    let all: Vec<_> = bindings().into_iter().flat_map(|(_, group)| group).collect();
    assert_eq!(all.iter().map(|binding| binding.key).collect::<HashSet<_>>().len(), all.len());
    for (label, key) in commands::MENU {
        assert!(label.to_lowercase().contains(key));
        let named = match commands::bound_to(key).unwrap() {
            commands::Command::Act(action) => format!("{action:?}"),
            commands::Command::Show(view) => format!("{view:?}").replace("Picker", "New"),
            _ => String::new(),
        };
        assert_eq!(named, label);
    }
}

#[test]
fn every_sound_is_a_wave_file_of_its_own() {
    use Sound::*;
    let sounds = [Generating, Win, Error, Tick, Value, Mark, Menu, Symbol, Unit, HintFound, HintNone];
    let waves: HashSet<Vec<u8>> = sounds.into_iter().map(speaker::wave).collect();
    assert_eq!(waves.len(), sounds.len());
    for wave in waves {
        let number = |at: usize| u32::from_le_bytes(wave[at..at + 4].try_into().unwrap()) as usize;
        assert_eq!((&wave[8..16], &wave[36..40]), (&b"WAVEfmt "[..], &b"data"[..]));
        assert_eq!((number(4), number(40)), (wave.len() - 8, wave.len() - 44));
    }
}

/// Every frame holds something, and none panics, whatever is pressed at whatever size.
#[test]
fn random_keys_clicks_and_sizes() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let odd =
        ["size = 1", "size = [1, 40]\nsymbols = 64", "extends = '4x4'\nsymbols = ['一', '🍎', 'abcdefgh', 'e\u{301}']"];
    let puzzles = ["killer", "little-killer", "twodoku"].map(example).into_iter();
    let keys: Vec<char> = "0123456789abcdefghijklmnoprstuvwxyz;+-?[]ABEFGHLNOPV ".chars().collect();
    let codes =
        [KeyCode::Esc, KeyCode::Esc, KeyCode::Enter, KeyCode::Down, KeyCode::Right, KeyCode::PageDown, KeyCode::Tab];
    let left = MouseButton::Left;
    let clicks =
        [MouseEventKind::Down(left), MouseEventKind::Up(left), MouseEventKind::Drag(left), MouseEventKind::ScrollDown];
    for (puzzle, colours) in
        puzzles.chain(odd.map(|toml| Loader::new().parse(toml).unwrap())).zip([Colours::True, Colours::None].repeat(3))
    {
        let mut harness = Harness::new(Some(puzzle), 80, 24, colours, false);
        for _ in 0..150 {
            let place = (random.random_range(0..harness.area.width), random.random_range(0..harness.area.height));
            let mouse = |kind| MouseEvent { kind, column: place.0, row: place.1, modifiers: KeyModifiers::NONE };
            let is_saving = harness.text().contains("Save the game to");
            harness.app.handle(match random.random_range(0..8) {
                _ if is_saving => Event::Key(KeyCode::Esc.into()),
                0 => {
                    harness.area = Rect::new(0, 0, random.random_range(30..110), random.random_range(10..40));
                    Event::FocusGained
                }
                1 | 2 => Event::Mouse(mouse(clicks[random.random_range(0..clicks.len())])),
                3 | 4 => Event::Key(codes[random.random_range(0..codes.len())].into()),
                _ => Event::Key(KeyCode::Char(keys[random.random_range(0..keys.len())]).into()),
            });
        }
        harness.area = Rect::new(0, 0, 39, 3);
        assert!(harness.text().contains("too small"));
    }
}

#[test]
fn todays_puzzle_does_not_inherit_a_symmetry() {
    let mut harness = Harness::new(None, 80, 24, Colours::None, false);
    assert!(!harness.keys("ns").text().contains("Symmetry usual"));
    let text = harness.keys("d").text();
    assert!(text.contains("Today's puzzle") && text.contains("Symmetry usual"), "{text}");
}
