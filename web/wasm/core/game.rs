//! A game in the page, and its jobs in a worker.

use anydoku::Budget;
use anydoku::play::{self, Action, Event, Job, Options, Preference};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::command::{self, Command};
use crate::view;
use anydoku_wasm::{Fallible, json, loader, parse, theme};

/// Whatever changes it gives the events that followed.
#[wasm_bindgen]
pub struct Game(play::Game);

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self(play::Game::without_formats(loader(), Options::default()))
    }

    pub fn apply(&mut self, command: &str) -> Fallible<String> {
        let action = serde_json::from_str::<Command>(command)?.action(&self.0)?;
        Ok(events(action.map(|action| self.0.apply(action)).unwrap_or_default()))
    }

    pub fn offers(&self, name: &str) -> bool {
        command::offers(&self.0, name)
    }

    #[wasm_bindgen(js_name = isSymbolKey)]
    pub fn is_symbol_key(&self, character: char) -> bool {
        self.0.is_symbol_key(character)
    }

    /// The squares that show the same value as this one, or if it has none, the same colours or else the same marks.
    pub fn alike(&self, square: usize) -> Vec<usize> {
        let look = |square| {
            let view = self.0.view(square);
            let colours = Some(view.colours).filter(|colours| view.value.is_none() && *colours != Default::default());
            (view.value, colours, (view.value.is_none() && colours.is_none()).then_some((view.pencil, view.corner)))
        };
        let wanted = self.0.layout().squares().nth(square).map(look);
        self.0.layout().squares().filter(|&other| Some(look(other)) == wanted).map(|other| other.index()).collect()
    }

    pub fn load(&mut self, save: &str) -> Fallible<String> {
        Ok(events(self.0.load(save.as_bytes(), "the saved game")?))
    }

    pub fn save(&mut self) -> String {
        self.0.save().to_owned()
    }

    /// The whole puzzle, with what any fog hides.
    pub fn toml(&self) -> String {
        self.0.playthrough().puzzle().to_toml()
    }

    pub fn scene(&self, is_dark: bool) -> Fallible<String> {
        json(&self.0.scene(theme(is_dark)))
    }

    pub fn view(&self) -> String {
        view::of_game(&self.0).to_string()
    }

    pub fn rules(&self) -> Vec<String> {
        self.0.rules()
    }

    pub fn clues(&self) -> Vec<String> {
        self.0.clues()
    }

    pub fn options(&self) -> String {
        let option = |&preference: &Preference| {
            json!({
                "key": preference.key(),
                "page": preference.page().title(),
                "label": preference.label(),
                "about": preference.about(),
                "choices": preference.choices(),
                "choice": self.0.options().text(preference),
            })
        };
        Value::from_iter(Preference::ALL.iter().map(option)).to_string()
    }

    /// The record of its win, on a day counted from 1970, if it counts.
    pub fn win(&self, day: u32) -> Fallible<Option<String>> {
        self.0.playthrough().win_record(day).as_ref().map(json).transpose()
    }

    /// The numbers of the jobs that it wants.
    pub fn jobs(&self) -> Vec<u32> {
        self.0.jobs().map(|job| job.id() as u32).collect()
    }

    /// A job, for `runJob`.
    pub fn job(&self, id: u32) -> Fallible<String> {
        json(&self.find(id))
    }

    pub fn finish(&mut self, done: &str) -> Fallible<String> {
        Ok(events(self.0.apply(Action::Finish(serde_json::from_str(done)?))))
    }

    pub fn fail(&mut self, id: u32, reason: &str) -> String {
        let done = self.find(id).map(|job| job.failed(reason));
        events(done.map(|done| self.0.apply(Action::Finish(done))).unwrap_or_default())
    }

    fn find(&self, id: u32) -> Option<&Job> {
        self.0.jobs().find(|job| job.id() == u64::from(id))
    }
}

/// The save of a new game of a puzzle in TOML.
#[wasm_bindgen]
pub fn start(toml: &str) -> Fallible<String> {
    let mut game = Game::new();
    game.0.apply(Action::Open(parse(toml)?));
    Ok(game.save())
}

/// The board of a saved game as an SVG picture.
#[wasm_bindgen(js_name = pictureOfSave)]
pub fn picture_of_save(save: &str, is_dark: bool) -> Fallible<String> {
    let mut game = Game::new();
    game.load(save)?;
    Ok(game.0.scene(theme(is_dark)).svg())
}

#[wasm_bindgen(js_name = runJob)]
pub fn run_job(job: &str) -> Fallible<String> {
    json(&serde_json::from_str::<Job>(job)?.with_loader(loader()).run(&Budget::unlimited()))
}

fn events(events: Vec<Event>) -> String {
    let event = |event| match event {
        Event::Said(message) => Some(json!({ "said": message.text, "tone": format!("{:?}", message.tone) })),
        Event::Sound(sound) => Some(json!({ "sound": format!("{sound:?}") })),
        Event::Started => Some(json!({ "started": true })),
        Event::Changed => Some(json!({ "changed": true })),
        Event::Won(_) => Some(json!({ "won": true })),
        _ => None,
    };
    Value::from_iter(events.into_iter().filter_map(event)).to_string()
}
