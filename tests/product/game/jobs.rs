//! A game whose jobs and results travel as JSON, as they do to a worker in another process.

use std::collections::BTreeSet;

use anydoku::play::{Action, Done, Entry, Event, Game, Job, Options, Preference, Recipe, Tone};
use anydoku::{Budget, Kind, Layout, Loader, Mark, Plugin, Post, Rule, Setting, Square, Symbol, Symmetry, Violation};
use serde_json::{Value, json};

const SMALL: &str = "extends = '4x4'\ngivens = '12.. 3... ...3 ..21'";

/// An outside rule: one square is odd.
struct OddSquare(Vec<Square>);

const CELLS: &[Setting] = &[Setting::required("cells", Kind::Cells, "the square")];
const ODD_SQUARE: Plugin = Plugin::new("odd-square", "A square is odd.", CELLS, "'r1c1'", |settings| {
    Ok(Box::new(OddSquare(settings.distinct_cells("cells")?)))
});

impl Rule for OddSquare {
    fn post(&self, post: &mut Post<'_>) {
        post.count(&self.0, |value| value % 2 == 1, 1..=1);
    }

    fn violations(&self, layout: &Layout, filling: &[Option<Symbol>]) -> Vec<Violation> {
        let is_even = filling[self.0[0].index()].is_some_and(|symbol| layout.symbols().value(symbol) % 2 == 0);
        Vec::from_iter(is_even.then(|| Violation::new("that square must be odd", self.0.clone())))
    }

    fn describe(&self, layout: &Layout) -> String {
        format!("{} is odd.", layout.names(&self.0))
    }

    fn draw(&self, _: &Layout) -> Vec<Mark> {
        vec![Mark::Outline { squares: self.0.clone(), label: "odd".into() }]
    }
}

fn run(job: &Job) -> Done {
    job.run(&Budget::unlimited())
}

/// All that a worker does: text in, text out.
fn work(job: &str, loader: &Loader) -> String {
    let job: Job = serde_json::from_str(job).unwrap();
    serde_json::to_string(&run(&job.with_loader(loader.clone()))).unwrap()
}

fn act(game: &mut Game, action: Action, mut run: impl FnMut(&Job) -> Done) -> Vec<Event> {
    let mut events = game.apply(action);
    while let Some(job) = { game.jobs().next().cloned() } {
        events.extend(game.apply(Action::Finish(run(&job))));
    }
    events
}

/// The warnings and refusals among some events.
fn complaints(events: &[Event]) -> String {
    let complaint = |event: &Event| match event {
        Event::Said(message) if matches!(message.tone, Tone::Warning | Tone::Refusal) => Some(message.text.clone()),
        _ => None,
    };
    events.iter().filter_map(complaint).collect()
}

/// All that a front end could show or keep.
fn state(game: &mut Game) -> String {
    let views: Vec<_> = game.layout().squares().map(|square| (game.view(square), game.inspect(square))).collect();
    let pad: Vec<_> = game.layout().symbols().iter().map(|symbol| game.symbol_view(symbol)).collect();
    format!("{:?}", (views, pad, game.hint(), game.problems(), game.status(), game.rules(), game.save()))
}

fn game_with_deep_errors(loader: &Loader) -> Game {
    let mut options = Options::default();
    [(Preference::NoValue, 1), (Preference::NoPlace, 1), (Preference::Depth, 2)]
        .into_iter()
        .for_each(|(preference, choice)| options.set(preference, choice));
    Game::new(loader.clone(), options)
}

fn new_game(variant: &str) -> Action {
    let mut recipe = Recipe::default();
    (recipe.variants, recipe.symmetry, recipe.seed) = (vec![variant.to_owned()], Some(Symmetry::Rotate180), u64::MAX);
    Action::New(recipe)
}

/// Hints, then each candidate of a few squares, right or wrong, with a check, a hint and a rewind.
fn moves(game: &Game) -> Vec<Action> {
    let mut actions = vec![Action::Hint, Action::Hint, Action::Hint, Action::Why, Action::TakeHint];
    for square in game.layout().squares().filter(|square| game.candidates()[square.index()].len() > 1).take(3) {
        for symbol in game.candidates()[square.index()].iter().take(3) {
            let write = Action::Write(vec![square], Entry::Value(Some(symbol)));
            actions.extend([write, Action::Check, Action::Hint, Action::Hint, Action::Rewind]);
        }
    }
    actions
}

/// Plays one game directly and one through JSON, and gives each job with its result.
fn play_both_ways(loader: &Loader, start: Action) -> Vec<(Game, Value, Value)> {
    let (mut direct, mut distant) = (game_with_deep_errors(loader), game_with_deep_errors(loader));
    let mut traffic = Vec::new();
    let mut step = |direct: &mut Game, action: Action| {
        let mut events = distant.apply(action.clone());
        while let Some(job) = { distant.jobs().next().map(|job| serde_json::to_string(job).unwrap()) } {
            let done = work(&job, loader);
            traffic.push((distant.clone(), job.parse().unwrap(), done.parse().unwrap()));
            events.extend(distant.apply(Action::Finish(serde_json::from_str(&done).unwrap())));
        }
        assert_eq!(events, act(direct, action, run));
        assert_eq!(state(&mut distant), state(direct));
    };
    step(&mut direct, start);
    assert!(!direct.is_blank());
    moves(&direct).into_iter().for_each(|action| step(&mut direct, action));
    traffic
}

fn open(loader: &Loader, text: &str) -> Action {
    Action::Open(loader.parse(text).unwrap())
}

#[test]
fn every_kind_of_job_and_result_gives_the_same_game_through_json() {
    let loader = Loader::new();
    let texts = [
        SMALL,
        "extends = '4x4'\ngivens = '1... .... ..4. .4..'",
        "extends = '4x4'\ngivens = '12.. ..3. .... ....'",
        "extends = '4x4'\nname = 'Ünï \"x\"'\nsymbols = 'WORD'\nrules.thermo = 'r1c1 r1c2 r1c3'",
    ];
    let starts = texts.map(|text| open(&loader, text)).into_iter().chain(["6x6", "classic", "killer"].map(new_game));
    let traffic: Vec<_> = starts.flat_map(|start| play_both_ways(&loader, start)).collect();
    let kind = |value: &Value| value.as_object().unwrap().keys().next().unwrap().clone();
    let findings: BTreeSet<String> = traffic.iter().map(|(.., done)| kind(&done["finding"]["Ok"])).collect();
    assert_eq!(Vec::from_iter(findings), ["Checked", "Faults", "Generated", "Hint", "Placement", "Rated", "Rewind"]);
    let results: String = traffic.iter().map(|(.., done)| done.to_string()).collect();
    for part in ["NoValue", "NoPlace", "Wrong", "Unsolvable", "Several", "blockers"] {
        assert!(results.contains(part), "{part}");
    }
}

#[test]
fn a_worker_needs_the_games_plugins_and_folders() {
    let folder = tempfile::tempdir().unwrap();
    let text = "extends = '4x4'\nname = 'Mine'\nrules.odd-square = 'r1c1'";
    std::fs::write(folder.path().join("mine.toml"), text).unwrap();
    let loader = Loader::new().with_plugin(ODD_SQUARE).with_folder(folder.path());
    for (start, lack) in [(new_game("mine"), "no variant or file `mine`"), (open(&loader, text), "`odd-square`")] {
        play_both_ways(&loader, start.clone());
        let plain_worker =
            |job: &Job| serde_json::from_str(&work(&serde_json::to_string(job).unwrap(), &Loader::new())).unwrap();
        let said = complaints(&act(&mut Game::new(loader.clone(), Options::default()), start, plain_worker));
        assert!(said.contains(lack), "{said}");
    }
}

#[test]
fn a_result_of_another_game_is_refused_and_the_right_one_is_still_taken() {
    let loader = Loader::new();
    let [mut one, other] = [SMALL, "extends = '4x4'\ngivens = '21.. 3... ...3 ..12'"].map(|text| {
        let mut game = Game::new(loader.clone(), Options::default());
        game.apply(open(&loader, text));
        game
    });
    let [own, foreign] = [&one, &other].map(|game| game.jobs().next().unwrap().clone());
    assert_eq!(own.id(), foreign.id());
    assert_eq!(complaints(&one.apply(Action::Finish(run(&foreign)))), "That result is for another game.");
    assert_eq!(complaints(&one.apply(Action::Finish(run(&own)))), "");
    assert!(one.level().is_some());
}

/// Copies of a value with one part changed: a number out of range, a list of another length, or other text.
fn damaged(value: &Value) -> Vec<Value> {
    let with = |change: &dyn Fn(&mut Value)| {
        let mut copy = value.clone();
        change(&mut copy);
        copy
    };
    match value {
        Value::Null | Value::Number(_) => [0, 3, 4, 16, 63, 64, 65535].map(Value::from).to_vec(),
        Value::Bool(flag) => vec![json!(!flag)],
        Value::String(_) => vec![json!("\u{1b}[2J"), json!("extends = '6x6'")],
        Value::Array(items) => {
            let parts = items.iter().enumerate().take(4).flat_map(|(index, item)| {
                damaged(item).into_iter().map(move |item| with(&|copy| copy[index] = item.clone()))
            });
            parts.chain([json!([]), json!([&items[..], &items[..]].concat())]).collect()
        }
        Value::Object(fields) => (fields.iter())
            .flat_map(|(key, item)| damaged(item).into_iter().map(move |item| with(&|copy| copy[key] = item.clone())))
            .collect(),
    }
}

#[test]
fn damage_gives_an_error_or_a_game_that_goes_on() {
    let loader = Loader::new();
    let starts =
        [open(&loader, SMALL), open(&loader, "extends = '4x4'\ngivens = '1... .... ..4. .4..'"), new_game("4x4")];
    let mut traffic: Vec<_> = starts.into_iter().flat_map(|start| play_both_ways(&loader, start)).collect();
    let mut shapes = BTreeSet::new();
    traffic.retain(|(.., done)| shapes.insert(done.to_string().replace(|letter: char| !letter.is_uppercase(), "")));
    let (mut unreadable, mut said) = (0, String::new());
    for (game, job, done) in &traffic {
        let jobs = damaged(job).into_iter().map(|job| serde_json::from_value(job).map(|job| run(&job)));
        let findings = traffic
            .iter()
            .map(|(.., other)| json!({"id": done["id"], "checksum": done["checksum"], "finding": other["finding"]}));
        for result in jobs.chain(damaged(done).into_iter().chain(findings).map(serde_json::from_value)) {
            let Ok(result) = result else {
                unreadable += 1;
                continue;
            };
            let mut game = game.clone();
            let mut events = game.apply(Action::Finish(result));
            said += &complaints(&events);
            for action in [Action::Why, Action::TakeHint, Action::Rewind] {
                events.extend(act(&mut game, action, run));
                let shown = format!("{events:?}{}{}", state(&mut game), game.playthrough().title().escape_debug());
                assert!(!shown.contains("\\u{1b}"), "{shown}");
            }
        }
    }
    assert!(unreadable > 0 && said.contains("the job is damaged") && said.contains("the result is damaged"));
}

#[test]
fn a_square_or_symbol_off_the_board_is_refused() {
    let loader = Loader::new();
    let mut game = Game::new(loader.clone(), Options::default());
    act(&mut game, open(&loader, SMALL), run);
    game.apply(Action::Hint);
    let done = serde_json::to_value(run(game.jobs().next().unwrap())).unwrap();
    let finish = |part: &str, number: u64| {
        let mut done = done.clone();
        done["finding"]["Ok"]["Hint"][1]["place"][part] = number.into();
        serde_json::from_value(done).map(|done| complaints(&game.clone().apply(Action::Finish(done))))
    };
    for (part, last) in [("square", 15), ("symbol", 3)] {
        assert_eq!(finish(part, last).unwrap(), "");
        assert!(finish(part, last + 1).unwrap().contains("the result is damaged"));
    }
    assert_eq!(finish("symbol", 64).unwrap_err().to_string(), "there is no symbol 64");
}
