use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use anydoku::{Level, Symmetry};

use super::*;

#[test]
fn inspecting_shows_value_fixity_and_dashed_candidates() {
    let mut player = Player::new(TEACHING);
    player.put("r1c4=4");
    let inspect = |name| player.inspect(player.square(name));
    assert_eq!(inspect("r1c1"), "r1c1: 1, given (fixed); candidates 1---");
    assert_eq!(inspect("r1c4"), "r1c4: 4, your entry; candidates ---4");
    assert_eq!(inspect("r1c2"), "r1c2: empty; candidates -23-");
}

#[test]
fn erasing_gives_back_what_nothing_else_excludes() {
    let mut player = Player::new(TEACHING);
    let has_two = |player: &Player, name| player.candidates()[player.square(name).index()].contains(player.symbol("2"));
    player.put("r1c2=2 r4c3=2");
    assert_eq!(["r1c3", "r1c4", "r2c1"].map(|name| has_two(&player, name)), [false; 3]);
    player.put("r1c2=.");
    assert_eq!(["r1c3", "r1c4", "r2c1"].map(|name| has_two(&player, name)), [false, true, true]);
    for entry in ["r1c1=2", "r1c1=."] {
        assert!(player.put(entry).heard("r1c1 is a given 1").was_refused());
    }
    assert_eq!(player.line(), "1.........4..42.");
}

#[test]
fn an_illegal_move_is_flagged_or_in_strict_mode_refused() {
    let mut player = Player::new(&format!("{TEACHING}\nrules.cage = {{ sum = 3, cells = 'r2c3 r2c4' }}"));
    assert_eq!(player.put("r1c4=1").said(), "1 is already in row 1, at r1c1.");
    assert_eq!(player.showing(|view| view.conflict), "r1c1 r1c4");
    player.act(Action::Undo).set(Preference::Strict, "on");
    assert!(player.put("r1c4=1").heard("1 is already in row 1, at r1c1").was_refused());
    assert!(player.put("r2c4=4").heard("cage").was_refused());
    assert_eq!(player.line(), "1.........4..4..");
    assert!(!player.set(Preference::Strict, "off").put("r2c4=4").was_refused());
    assert!(player.at("r2c4").conflict);
    assert!(!player.set(Preference::Strict, "on").put("r3c1=2").was_refused(), "an old conflict blocks no other move");
}

#[test]
fn the_win_is_announced_with_time_score_and_hints() {
    let mut player = Player::new(SMALL);
    player.act(Action::Hint).wait(65).fill("1234341221434.21");
    assert!(!player.is_solved());
    player.put("r4c2=4").heard("The board is full, but it breaks a rule");
    assert!(!player.said().contains("Solved") && !player.status().contains("Solved"));
    player.put("r4c2=3");
    assert_eq!(player.heard("Solved in 1:05, with a score of 144 and 1 hint.").win(), Some((65, 175 - 20 - 5 - 6, 1)));
    assert_eq!(player.wait(10).clock(), Some(Duration::from_secs(65)));
    player.act(Action::Undo).act(Action::Redo).heard("Solved");
    assert_eq!(player.win(), None, "a puzzle is won once");
}

#[test]
fn undo_covers_marks_and_bulk_actions_and_a_move_drops_redo() {
    let mut player = Player::new(TEACHING);
    player.act(Action::Mark).put("r1c2=2");
    assert_eq!(player.marks("r1c3"), "3");
    assert_eq!(player.act(Action::Undo).heard("r1c2 is empty").marks("r1c3"), "23");
    assert_eq!(player.act(Action::Undo).showing(|view| !view.pencil.is_empty()), "");
    assert!(player.act(Action::Undo).was_refused());
    assert_eq!(player.act(Action::Redo).marks("r2c4"), "1234");
    assert!(player.put("r1c2=3").act(Action::Redo).was_refused());
}

#[test]
fn revert_steps_back_through_bookmarks() {
    let mut player = Player::new(EMPTY);
    player.put("r1c1=1").act(Action::Bookmark).put("r1c2=2").act(Action::Bookmark).put("r1c3=3 r1c4=4");
    assert_eq!(player.act(Action::Revert).line(), "12..............");
    assert_eq!(player.act(Action::Revert).line(), "1...............");
    assert!(player.act(Action::Revert).was_refused());
    assert_eq!(player.bookmark_count(), 2);
    assert_eq!(player.put("r4c4=1 r4c3=2").bookmark_count(), 1);
    assert_eq!(player.act(Action::Revert).line(), "1...............");
}

#[test]
fn restart_leaves_the_givens_and_can_be_undone() {
    let mut player = Player::new(SMALL);
    player.put("r1c3=3").act(Action::Mark).go("r1c1").act(Action::Paint(Some(Colour::ALL[2]))).act(Action::Restart);
    assert_eq!(player.line(), "12..3......3..21");
    assert_eq!(player.showing(|view| view.colour.is_some() || !view.pencil.is_empty()), "");
    player.act(Action::Undo);
    assert_eq!((player.line(), player.marks("r1c4")), ("123.3......3..21".into(), "4".into()));
    assert_eq!(player.at("r1c1").colour, Some(Colour::ALL[2]));
}

#[test]
fn edit_mode_turns_values_into_givens_and_counts_solutions() {
    let mut player = Player::new(SMALL);
    player.put("r1c3=3").act(Action::Edit).put("r1c1=.").act(Action::Cancel);
    assert_eq!(player.line(), "123.3......3..21", "giving up the draft returns to the game");
    player.act(Action::Edit).act(Action::EraseAll).put("r1c1=1 r2c3=2").act(Action::Edit).heard("several solutions");
    assert_eq!(player.showing(|view| view.given), "r1c1 r2c3");
    player.act(Action::Edit).put("r1c4=1").act(Action::Edit).heard("no solution. 1 repeats in row 1");
    player.act(Action::Edit).act(Action::Paste("1200\n3000\n0003\n0021\n".into()));
    assert!(player.is_editing());
    player.act(Action::Edit).heard("one solution");
    assert_eq!(player.showing(|view| view.given), "r1c1 r1c2 r2c1 r3c4 r4c3 r4c4");
    assert!(player.act(Action::EraseAll).was_refused());
}

#[test]
fn a_paste_fills_the_draft_under_its_rules_or_else_opens_its_own() {
    let mut player = Player::new("extends = ['4x4', 'diagonal']");
    let clues = player.puzzle().clues().len();
    player.act(Action::Edit).act(Action::Paste("1 2 | . .\n3 . | . .\n----+----\n. . | . .\n. . | . .\n".into()));
    assert_eq!((player.line(), player.puzzle().clues().len()), ("12..3...........".into(), clues));
    assert!(player.act(Action::Paste("no puzzle at all".into())).was_refused());
    player.act(Action::Paste("name = 'Pasted'\nextends = '6x6'".into()));
    assert_eq!((player.playthrough().title(), player.values().len(), player.is_editing()), ("Pasted", 36, false));
}

#[test]
fn a_new_game_has_the_variant_level_and_symmetry_asked_for() {
    let mut player = Player::new(SMALL);
    let (level, symmetry) = (Level::new(4), Some(Symmetry::MirrorLeftRight));
    let mut recipe = Recipe::default();
    (recipe.variants, recipe.level, recipe.symmetry, recipe.seed) = (vec!["classic".into()], level, symmetry, 5);
    player.act(Action::New(recipe.clone()));
    let rated = player.puzzle().rate(&Budget::unlimited()).unwrap();
    assert_eq!(
        (player.playthrough().title(), player.level(), rated.rating().map(|rating| rating.level)),
        ("Classic", level, level)
    );
    let is_given = |index: usize| player.values()[index].is_some();
    assert!((0..81).all(|index| is_given(index) == is_given(index / 9 * 9 + 8 - index % 9)));

    let line = player.line();
    recipe.variants = vec!["nonesuch".into()];
    assert!(player.act(Action::New(recipe)).was_refused());
    assert_eq!(player.line(), line);
}

#[test]
fn a_job_can_be_cancelled_and_a_stale_result_is_ignored() {
    let mut player = Player::new(SMALL);
    let ask = |game: &mut Game, action| {
        game.apply(action);
        assert!(game.busy().is_some());
        game.jobs().next().unwrap().run(&Budget::unlimited())
    };
    let done = ask(&mut player.game, Action::New(Recipe::default()));
    assert!(player.act(Action::Cancel).busy().is_none());
    assert_eq!(player.act(Action::Finish(done)).line(), "12..3......3..21");
    let done = ask(&mut player.game, Action::Hint);
    assert!(player.put("r1c3=3").act(Action::Finish(done)).hint().is_none());
}

#[test]
fn a_square_or_symbol_of_another_puzzle_is_refused() {
    let mut player = Player::new(SMALL);
    let larger = Player::new("extends = 'classic'");
    let (square, symbol) = (larger.square("r9c9"), larger.symbol("9"));
    let write = Action::Write(vec![player.square("r1c3")], Entry::Value(Some(symbol)));
    for action in [Action::Click(square), Action::Include(square), Action::Choose(symbol), write] {
        assert!(player.act(action).was_refused());
    }
    assert_eq!(player.view(square), SquareView::default());
}

fn action(player: &Player, (kind, number): (u8, usize)) -> Action {
    let square = player.layout().squares().nth(number % 16).unwrap();
    let symbol = player.layout().symbols().iter().nth(number / 16 % 4).unwrap();
    match kind {
        0..=3 => Action::Click(square),
        4 | 5 => Action::Choose(symbol),
        6 => Action::Include(square),
        7 => Action::Apply,
        8 => Action::Erase,
        9 => Action::SwitchPencil,
        10 => Action::Paint(Colour::ALL.get(number % 9).copied()),
        11 => Action::Mark,
        12 => Action::Undo,
        13 => Action::Redo,
        14 => Action::Bookmark,
        15 => Action::Revert,
        16 => Action::Snapshot(symbol.index().to_string()),
        17 => Action::Restore(symbol.index().to_string()),
        18 => Action::Hint,
        19 => Action::Set(Preference::ALL[number % Preference::ALL.len()], number / 7),
        _ => [Action::Restart, Action::Clear, Action::Rewind, Action::TakeHint, Action::Check][number % 5].clone(),
    }
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_actions_survive_a_save_and_undone_restore_the_board(draws in proptest::collection::vec((0..22_u8, 0..999_usize), 0..80)) {
        let mut player = Player::new(&format!("{TEACHING}\nrules.cage = {{ sum = 5, cells = 'r2c3 r2c4' }}"));
        let state = |game: &Game| {
            let views = game.layout().squares().map(|square| game.view(square));
            let contents: Vec<_> = views.map(|view| (view.value, view.pencil, view.colour)).collect();
            (contents, game.candidates().to_vec())
        };
        let first = state(&player);
        for draw in draws {
            player.act(action(&player, draw));
        }
        let mut loaded = Player::load(player.act(Action::Defaults).game.save().as_bytes());
        prop_assert_eq!((loaded.score(), loaded.snapshots()), (player.score(), player.snapshots()));
        prop_assert_eq!(loaded.bookmark_count(), player.bookmark_count());
        for action in [Action::Redo, Action::Revert, Action::Undo] {
            while !player.act(action.clone()).was_refused() {
                prop_assert_eq!(state(loaded.act(action.clone())), state(&player));
            }
            prop_assert!(loaded.act(action).was_refused());
        }
        prop_assert_eq!(state(&player), first);
    }
}
