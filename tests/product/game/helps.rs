use anydoku::SearchOptions;

use super::*;

#[test]
fn pause_stops_the_clock_and_hides_the_board() {
    let mut player = Player::new(SMALL);
    player.wait(3).act(Action::Pause).wait(100);
    assert_eq!(player.showing(|view| view != SquareView::default()), "");
    assert!(player.put("r1c3=3").was_refused());
    assert_eq!(player.act(Action::Pause).wait(4).clock(), Some(Duration::from_secs(7)));
    assert_eq!(player.set(Preference::Clock, "off").clock(), None);
    assert_eq!(clock_text(Duration::from_secs(3725)), "1:02:05");
}

#[test]
fn the_score_follows_its_formula() {
    let at_level_3 = Player::new(SMALL).game.save().to_owned() + "[0,{\"level\":3}]\n";
    let mut player = Player::load(at_level_3.as_bytes());
    assert_eq!(player.put("r1c3=3 r1c4=4 r2c2=4 r2c3=1 r2c4=2").score(), Some(3 * 50));
    assert_eq!(player.put("r3c2=4 r3c2=.").score(), Some(3 * 45));
    assert_eq!(player.act(Action::Check).score(), Some(3 * 35));
    assert_eq!(player.act(Action::Hint).act(Action::Hint).score(), Some(3 * 15));
    assert_eq!(player.wait(125).score(), Some(3 * 15 - 12));
    assert_eq!(player.wait(1000).score(), Some(0));
    assert_eq!(player.set(Preference::Score, "off").score(), None);
}

#[test]
fn the_pad_shows_completed_symbols() {
    let mut player = Player::new(SMALL);
    let is_complete = |player: &Player| player.symbol_view(player.symbol("1")).complete;
    assert!(!is_complete(player.put("r2c3=1 r3c1=1")), "four of them, but two in a column");
    assert!(is_complete(player.put("r3c1=. r3c2=1")));
    assert!(!is_complete(player.set(Preference::Completed, "off")));
}

#[test]
fn the_selected_symbol_and_its_places_are_highlighted() {
    let mut player = Player::new(TEACHING);
    assert_eq!(player.choose("4").showing(|view| view.holds_pad || view.could_hold_pad), "");
    assert_eq!(player.set(Preference::Holders, "on").showing(|view| view.holds_pad), "r3c3 r4c2");
    assert_eq!(player.set(Preference::Places, "on").showing(|view| view.could_hold_pad), "r1c4 r2c1 r2c4");
}

#[test]
fn a_hint_comes_in_stages_and_mistakes_come_first() {
    let mut player = Player::new(SMALL);
    let target = |view: SquareView| view.hint == Some(HintRole::Target);
    assert_eq!(player.act(Action::Hint).heard("Look at").showing(target), "");
    assert!(player.act(Action::TakeHint).was_refused());
    let focus = |player: &Player| player.layout().position(player.hint().unwrap().focus.unwrap()).to_string();
    assert!(player.showing(|view| view.hint == Some(HintRole::Area)).starts_with(&focus(&player)));
    let square = player.act(Action::Hint).showing(target);
    assert_eq!(focus(&player), square);
    assert!(player.heard(&square).hint().unwrap().placement.is_none());
    let value = &SOLUTION[player.square(&square).index()..][..1];
    player.act(Action::Hint).heard(&format!("Put {value} in {square}"));
    assert!(!player.act(Action::Why).heard("cannot be").hint().unwrap().more);
    assert!(player.act(Action::TakeHint).hint().is_none());
    assert_eq!(player.at(&square).value, Some(player.symbol(value)));

    player
        .act(Action::Restart)
        .put("r3c1=4 r1c3=4")
        .act(Action::Hint)
        .heard("mistake")
        .act(Action::Hint)
        .heard("at r3c1");
    player.act(Action::Restart).set(Preference::HintMessage, "off").set(Preference::HintPosition, "off");
    player.act(Action::Hint).heard("Put ");

    let mut stalled = Player::new(TEACHING);
    assert!(stalled.put("r1c4=4 r2c1=4 r3c2=1").act(Action::Hint).heard("There is no hint").hint().is_none());
}

#[test]
fn each_kind_of_last_shows_its_place_or_value() {
    let last = |view: SquareView| view.last.map(|last| (last.kind, last.symbol, last.stressed));
    let cases = [
        (LastKind::Square, "123. .... .... ....", "r1c4"),
        (LastKind::Symbol, "1... ..1. .1.. ....", "r4c4"),
        (LastKind::OnlyPlace, "1... .... ..4. .4..", "r1c4 r2c1 r3c2"),
        (LastKind::OnlySymbol, "1... ...2 .3.. ....", "r2c2"),
    ];
    for (kind, givens, squares) in cases {
        let mut player = Player::new(&format!("{EMPTY}\ngivens = '{givens}'"));
        assert_eq!(player.showing(|view| view.last.is_some()), "");
        assert_eq!(
            player.set(kind.preference(), "place").showing(|view| last(view) == Some((kind, None, false))),
            squares
        );
    }
    let mut player = Player::new(TEACHING);
    player.set(Preference::OnlyPlace, "value").set(Preference::LastsAlike, "on").set(Preference::LastsStressed, "on");
    let four = (LastKind::Square, Some(player.symbol("4")), true);
    assert_eq!(player.choose("4").showing(|view| last(view) == Some(four)), "r1c4 r2c1");
    assert_eq!(player.choose("1").set(Preference::LastsSelected, "on").showing(|view| view.last.is_some()), "r3c2");
}

#[test]
fn each_kind_of_error_is_shown_when_it_is_on() {
    let cases = [
        (Preference::NoValue, "r1c1=1 r1c2=2 r3c3=3 r2c4=4", "r1c3", "r1c3 has no legal value."),
        (Preference::NoPlace, "r1c1=1 r1c2=2 r2c3=3", "r1c1 r1c2 r1c3 r1c4 r2c1 r2c2", "Row 1 has no place for 3."),
        (Preference::Conflicts, "r1c1=1 r4c1=1", "r1c1 r4c1", "1 repeats in column 1, at r1c1 and r4c1."),
        (Preference::SharedPlace, "r1c4=3 r2c1=1 r2c2=2", "r1c3", "r1c3 is the only place in row 1 for 1 and 2."),
    ];
    for (preference, entries, squares, problem) in cases {
        let mut player = Player::new(EMPTY);
        assert_eq!(player.options().is_on(preference), preference == Preference::Conflicts);
        let is_flagged = |view: SquareView| view.dead || view.starved || view.conflict;
        assert_eq!(player.set(preference, "off").put(entries).showing(is_flagged), "");
        assert_eq!(player.set(preference, "on").showing(is_flagged), squares);
        assert_eq!(player.problems()[0], problem);
        assert_eq!(player.symbol_view(player.symbol("3")).starved, preference == Preference::NoPlace);
    }
}

/// A minimal 9×9, and its solution.
fn minimal_classic() -> (Puzzle, Vec<Symbol>) {
    let empty = puzzle("extends = 'classic'");
    let digit = |index: usize| char::from(b'1' + ((index / 9 * 3 + index / 27 + index) % 9) as u8);
    let mut givens: String = (0..81).map(digit).collect();
    let solution = empty.with_givens(&givens).unwrap().givens().iter().flatten().copied().collect();
    for index in (0..81).map(|step| step * 31 % 81) {
        let fewer = format!("{}.{}", &givens[..index], &givens[index + 1..]);
        if empty.with_givens(&fewer).unwrap().count(Some(2), &SearchOptions::default()).unwrap() == 1 {
            givens = fewer;
        }
    }
    (empty.with_givens(&givens).unwrap(), solution)
}

#[test]
fn each_depth_sees_more_wrong_entries_and_none_blames_a_right_one() {
    let ((puzzle, solution), mut player) = (minimal_classic(), Player::new(EMPTY));
    player.act(Action::Open(puzzle)).set(Preference::NoValue, "on").set(Preference::NoPlace, "on");
    let open: Vec<(Square, SymbolSet)> = player
        .layout()
        .squares()
        .filter(|&square| !player.view(square).given)
        .map(|square| (square, player.candidates()[square.index()]))
        .collect();
    let seen = ["1", "2", "3"].map(|depth| {
        player.set(Preference::Depth, depth);
        let mut seen = 0;
        for (square, symbol) in
            open.iter().step_by(3).flat_map(|&(square, set)| set.iter().map(move |symbol| (square, symbol)))
        {
            let is_seen = !player.act(Action::Write(vec![square], Entry::Value(Some(symbol)))).problems().is_empty();
            assert!(!is_seen || symbol != solution[square.index()]);
            seen += usize::from(is_seen);
            player.game.apply(Action::Undo);
        }
        seen
    });
    assert!(seen[0] < seen[1] && seen[1] < seen[2], "{seen:?}");
}

#[test]
fn check_finds_mistakes_and_rewind_goes_before_the_first() {
    let mut player = Player::new(SMALL);
    player.put("r1c3=4 r1c3=3").act(Action::Check).heard("No mistakes");
    player.put("r3c1=4 r2c3=1 r2c4=4");
    assert_eq!(player.showing(|view| view.conflict || view.mistake), "", "a mistake need be no conflict");
    assert_eq!(player.act(Action::Check).heard("2 mistakes").showing(|view| view.mistake), "r2c4 r3c1");
    assert_eq!(player.put("r2c4=2").showing(|view| view.mistake), "r3c1");
    assert_eq!(player.act(Action::Rewind).heard("4 moves, to before the mistake at r3c1").line(), "123.3......3..21");
}

#[test]
fn with_several_solutions_any_wins_and_no_entry_that_could_be_right_is_a_mistake() {
    for solution in ["1234432121433412", "1324423131422413"] {
        Player::new(TEACHING).fill(solution).heard("Solved");
    }
    let mut player = Player::new(TEACHING);
    player.put("r1c2=2").act(Action::Check).heard("No mistakes");
    player.put("r1c2=3").act(Action::Check).heard("No mistakes");
    assert_eq!(player.put("r2c4=4").act(Action::Check).showing(|view| view.mistake), "r2c4");
    player.put("r2c4=. r1c3=3").act(Action::Check).heard("no solution has them all");
    assert_eq!(player.showing(|view| view.mistake), "");
    assert_eq!(player.act(Action::Rewind).line(), "13........4..4..");
}

#[test]
fn rules_and_clues_are_told_in_words() {
    let mut player = Player::new("extends = 'classic'\nrules.cage = { sum = 9, cells = 'r1c1 r1c2 r1c3' }");
    let rules = player.rules().join("\n");
    assert!(["one of 1, 2, 3", "in a row", "in a box", "cage"].iter().all(|part| rules.contains(part)), "{rules}");
    let clues = |player: &Player, name| player.clues_at(player.square(name)).concat();
    assert!(clues(&player, "r1c2").ends_with("Combinations left: 126 135 234."));
    assert!(clues(player.put("r1c1=1"), "r1c2").ends_with("Combinations left: 26 35."));
    assert!(clues(player.put("r1c9=5"), "r1c2").ends_with("Combinations left: 26."));
    assert_eq!(clues(&player, "r2c2"), "");
}

#[test]
fn the_beginner_preset_turns_helps_on_and_the_clock_off() {
    let mut player = Player::new(TEACHING);
    assert!(player.act(Action::Beginner).clock().is_none());
    assert_eq!(player.showing(|view| view.last.is_some()), "r1c4 r2c1 r3c2");
    assert_eq!(player.showing(|view| view.holds_pad), "r1c1");
    player.put("r2c4=4").heard("no place for 4");
    assert_eq!(player.act(Action::Defaults).options(), &Options::default());
}

#[test]
fn each_occasion_has_its_sound_and_its_switch() {
    type Occasion = fn(&mut Player) -> &mut Player;
    let occasions: [(Sound, &str, Occasion); 11] = [
        (Sound::Generating, "generating", |player| player.act(Action::New(Recipe::default()))),
        (Sound::Win, "win", |player| player.fill(SOLUTION)),
        (Sound::Error, "error", |player| player.put("r1c3=1")),
        (Sound::Tick, "tick", |player| player.wait(1)),
        (Sound::Value, "value", |player| player.put("r1c3=3")),
        (Sound::Mark, "mark", |player| player.act(Action::SwitchPencil).act(Action::Type('3'))),
        (Sound::Menu, "menu", |player| player.act(Action::Bookmark)),
        (Sound::Symbol, "symbol", |player| player.put("r2c3=1 r3c2=1")),
        (Sound::Unit, "unit", |player| player.put("r2c2=4")),
        (Sound::HintFound, "hint", |player| player.act(Action::Hint)),
        (Sound::HintNone, "hint", |player| player.act(Action::Open(puzzle(EMPTY))).act(Action::Hint)),
    ];
    for (sound, key, occasion) in occasions {
        let switch = Preference::named(&format!("sounds.{key}")).unwrap();
        assert_eq!(occasion(&mut Player::new(SMALL)).sounds(), [], "sounds are off at first");
        assert_eq!(occasion(Player::new(SMALL).act(Action::Mute).set(switch, "on")).sounds(), [sound]);
        assert_eq!(occasion(Player::new(SMALL).act(Action::Mute).set(switch, "off")).sounds(), []);
    }
}
