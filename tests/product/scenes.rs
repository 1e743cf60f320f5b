//! Boards as a screen shows them, and the pen whose lines show only there.

use anydoku::play::{Action, Direction, Entry, Event, Game, Options, PenStroke, Preference, Theme, Tone};
use anydoku::print::Diagram;
use anydoku::{Loader, Puzzle, Square};

fn game(toml: &str) -> Game {
    let mut game = Game::new(Loader::new(), Options::default());
    game.apply(Action::Open(Loader::new().parse(toml).unwrap()));
    game
}

fn at(game: &Game, name: &str) -> Square {
    game.layout().square_named(name).unwrap()
}

/// The text in a picture, which must be well formed.
fn texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.filter_map(|node| Some(node.text()?.trim().to_owned())).collect()
}

#[test]
fn a_stroke_is_the_same_from_either_end_and_is_undone_and_saved() {
    let mut game = game("extends = '4x4'");
    let (one, other, blank) = (at(&game, "r1c2"), at(&game, "r2c1"), game.scene(Theme::Light).svg());
    let below = at(&game, "r2c2");
    game.apply(Action::Draw(vec![PenStroke::Line(one, other), PenStroke::Side(one, Direction::Down)]));
    let drawn = game.scene(Theme::Light).svg();
    assert!(drawn.contains("M150 50 L50 150") && !blank.contains("M150 50 L50 150"));

    let mut loaded = Game::new(Loader::new(), Options::default());
    loaded.load(game.save().as_bytes(), "the save").unwrap();
    assert_eq!(loaded.scene(Theme::Light).svg(), drawn);

    game.apply(Action::Draw(vec![PenStroke::Line(other, one), PenStroke::Side(below, Direction::Up)]));
    assert_eq!(game.scene(Theme::Light).svg(), blank);
    game.apply(Action::Undo);
    assert_eq!(game.scene(Theme::Light).svg(), drawn);

    let events = game.apply(Action::Draw(vec![PenStroke::Line(one, at(&game, "r4c4"))]));
    assert!(matches!(&events[..], [Event::Said(message)] if message.tone == Tone::Refusal));
}

#[test]
fn a_move_changes_few_layers() {
    let mut game = game("extends = 'classic'");
    let before = game.scene(Theme::Light).layers;
    let five = game.layout().symbols().named("5");
    game.apply(Action::Write(vec![at(&game, "r5c5")], Entry::Value(five)));
    let after = game.scene(Theme::Light).layers;
    assert_eq!(before.iter().zip(&after).filter(|(one, other)| one != other).count(), 1);
}

#[test]
fn fog_and_a_pause_leave_what_they_hide_out_of_the_picture() {
    let mut game = game(
        "extends = '4x4'\ngivens = '1... .... ..4. .4..'\nfog = 'r3c1-r4c4'\nrules.cage = { sum = 7, cells = 'r4c3 r4c4' }",
    );
    assert_eq!(texts(&game.scene(Theme::Light).svg()), ["1"]);
    game.apply(Action::Pause);
    assert_eq!(texts(&game.scene(Theme::Light).svg()), [""; 0]);
}

#[test]
fn white_and_black_dots_keep_their_colours_in_the_dark() {
    let fills = |rule: &str| {
        let puzzle: Puzzle = format!("extends = '4x4'\nrules.{rule} = 'r1c1 r1c2'").parse().unwrap();
        let svg = Diagram::new(&puzzle).scene(Theme::Dark).svg();
        ["#ffffff", "#000000"].map(|colour| svg.contains(&format!("fill=\"{colour}\"")))
    };
    assert_eq!(fills("white-dot"), [true, false]);
    assert_eq!(fills("black-dot"), [false, true]);
    assert_eq!(fills("thermo"), [false, false]);
}

#[test]
fn a_game_without_formats_takes_only_givens_from_a_paste() {
    let mut game = Game::without_formats(Loader::new(), Options::default());
    let events = game.apply(Action::Paste("extends = '4x4'".into()));
    assert!(matches!(&events[..], [Event::Said(message)] if message.tone == Tone::Refusal));
    game.apply(Action::Paste(format!("5{}", ".".repeat(80))));
    assert!(game.view(at(&game, "r1c1")).given);
}

#[test]
fn a_picture_does_not_depend_on_those_drawn_before_it() {
    let mut game = game("extends = '4x4'\ngivens = '1... ...2 ..4. 4..1'");
    let two = game.layout().symbols().named("2");
    let write = Action::Write(vec![at(&game, "r1c2")], Entry::Value(two));
    for action in [Action::Mark, write, Action::Undo, Action::Clear] {
        game.apply(action);
        for theme in [Theme::Dark, Theme::Light] {
            let mut fresh = Game::new(Loader::new(), Options::default());
            fresh.load(game.save().as_bytes(), "the save").unwrap();
            fresh.apply(Action::Cursor(game.cursor()));
            assert_eq!(game.scene(theme).svg(), fresh.scene(theme).svg());
        }
    }
}

#[test]
fn a_value_that_is_not_given_has_another_colour() {
    let puzzle: Puzzle = "1.........4..4..".parse().unwrap();
    let values = puzzle.with_givens("12........4..4..").unwrap();
    let svg = Diagram::new(&puzzle).with_values(values.givens()).scene(Theme::Light).svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let colour = |digit: &str| {
        let is_digit = |node: &roxmltree::Node| node.has_tag_name("text") && node.text().map(str::trim) == Some(digit);
        document.descendants().find(is_digit).unwrap().attribute("fill")
    };
    assert_eq!(colour("1"), colour("4"));
    assert_ne!(colour("1"), colour("2"));
}

#[test]
fn a_setters_white_patch_does_not_cover_a_clue_outside_the_board() {
    let toml = "extends = '4x4'\nrules.sandwich = { sum = 5, cells = 'r1c1-r1c4' }\n\
        drawings = [{ rectangle = 'r1c0', size = 0.25, colour = 'none', fill = '#fefefe', over = true }]";
    let svg = Diagram::new(&Loader::new().parse(toml).unwrap()).scene(Theme::Light).svg();
    assert!(svg.find("#fefefe").unwrap() < svg.find("<text").unwrap());
}

#[test]
fn going_to_another_value_moves_the_stress_and_leaves_the_text_alone() {
    let mut game = game("extends = '4x4'\ngivens = '1... ...2 ..4. 4..1'");
    let equals = Preference::named("tools.equals").unwrap();
    game.apply(Action::Set(equals, equals.choice_named("on").unwrap()));
    game.apply(Action::Mark);
    let [one, two] = ["r1c1", "r2c4"].map(|name| {
        game.apply(Action::Cursor(at(&game, name)));
        game.scene(Theme::Light).layers
    });
    let changed: Vec<&String> = one.iter().zip(&two).filter_map(|(one, two)| (one != two).then_some(two)).collect();
    // The tints, the stress and the selection.
    assert_eq!(changed.len(), 3);
    assert!(changed.iter().all(|layer| !layer.contains("<text")));
}
