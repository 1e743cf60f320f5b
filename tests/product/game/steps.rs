//! A hint is one step, from where the player is.

use super::*;

fn arrows() -> Player {
    Player::new(&std::fs::read_to_string(crate::support::project_file("examples/puzzles/arrow.toml")).unwrap())
}

impl Player {
    fn reveal(&mut self) -> anydoku::Step {
        while self.hint().is_none_or(|hint| hint.step.is_none()) {
            assert!(!self.act(Action::Hint).was_refused() && self.hint().is_some(), "{}", self.said());
        }
        self.hint().unwrap().step.unwrap()
    }

    fn all_marks(&self) -> Vec<SymbolSet> {
        self.layout().squares().map(|square| self.view(square).pencil).collect()
    }
}

#[test]
fn applying_a_step_writes_its_eliminations_as_one_move_that_is_saved() {
    let (mut player, before) = (arrows(), arrows().all_marks());
    let step = player.reveal();
    assert!(step.place.is_none() && player.hint().unwrap().lines.len() == 3);
    player.act(Action::ApplyHint);
    let after = player.all_marks();
    for square in player.layout().squares() {
        let lost: SymbolSet = step.remove.iter().filter(|lost| lost.square == square).map(|lost| lost.symbol).collect();
        let expected = if lost.is_empty() { lost } else { player.candidates()[square.index()] - lost };
        assert_eq!(after[square.index()], expected);
    }
    assert_eq!(Player::load(player.game.save().as_ref()).all_marks(), after);
    assert!(player.reveal().remove.iter().all(|lost| !step.remove.contains(lost)));
    assert_eq!(player.act(Action::Undo).all_marks(), before);
    assert_eq!(player.act(Action::Cancel).reveal(), step);
}

#[test]
fn steps_alone_finish_a_puzzle_however_they_are_taken() {
    for (action, pencil) in [(Action::NextStep, "on"), (Action::ApplyHint, "on"), (Action::ApplyHint, "off")] {
        let mut player = Player::new(
            "extends = '4x4'\ngivens = '.... 2... .... ....'\nrules.thermo = ['r1c1 r1c2 r2c2', 'r3c4 r4c4 r4c3']\nrules.cage = { cells = 'r3c1 r3c2', sum = 5 }",
        );
        let mut seen = Vec::new();
        player.set(Preference::Pencil, pencil);
        while !player.is_solved() && player.act(Action::Hint).hint().is_some() {
            let step = player.reveal();
            assert!(!seen.contains(&step), "{}", step.text);
            seen.push(step);
            assert!(!player.act(action.clone()).was_refused());
        }
        let candidates = player.puzzle().candidates(&Default::default()).unwrap();
        assert!(candidates.iter().zip(player.values()).all(|(set, value)| set.single() == *value), "{}", player.line());
        assert!(player.is_solved());
        assert!(seen.iter().any(|step| step.place.is_none()));
    }
}

#[test]
fn going_on_leaves_the_marks_alone_and_taking_fills_a_square() {
    let mut player = arrows();
    let (first, line) = (player.reveal(), player.line());
    let second = player.act(Action::NextStep).hint().unwrap().step.unwrap();
    assert!(second != first && !player.offers(&Action::Undo));
    assert!(player.hint_marks(first.remove[0].square).passed.contains(first.remove[0].symbol));
    assert_eq!(player.act(Action::Cancel).reveal(), first);
    assert_eq!(player.act(Action::TakeHint).line().matches('.').count() + 1, line.matches('.').count());
    player.act(Action::Check).heard("No mistakes");
}

#[test]
fn marks_that_leave_out_the_answer_come_before_any_step() {
    let mut player = Player::new(SMALL);
    player.act(Action::Write(vec![player.square("r1c3")], Entry::Mark(SymbolSet::only(player.symbol("4")))));
    player.act(Action::Hint).heard("leave out its answer").act(Action::Hint).heard("r1c3");
    assert_eq!(player.showing(|view| view.hint == Some(HintRole::Target)), "r1c3");
    assert!(player.act(Action::NextStep).was_refused());
    assert_eq!(player.act(Action::ApplyHint).marks("r1c3"), "34");
    assert!(player.reveal().place.is_some());
}
