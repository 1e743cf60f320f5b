//! The line game's loop: read a command, carry it out, wait for its jobs, and say what happened.

use std::io::{self, BufRead, BufWriter, IsTerminal, Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use signal_hook::{consts::SIGINT, flag};

use super::{commands, reports};
use crate::cli::common::{Failure, Status};
use crate::error::Error;
use crate::game::{Action, Event, Game, Preference, Tone};
use crate::puzzle::MAX_FILE_BYTES;
use crate::render::text::{TextOptions, plain_text};
use crate::storage::Session;
use crate::tui::Speaker;
use crate::words::{printable, sentence};

pub struct Dialogue<'a> {
    pub session: Session,
    input: &'a mut dyn BufRead,
    output: &'a mut dyn Write,
    speaker: Speaker,
    is_terminal: bool,
    is_ascii: bool,
    pub is_over: bool,
    /// While this is set Ctrl-C ends the program, and otherwise it sets `is_interrupted`.
    is_idle: Arc<AtomicBool>,
    is_interrupted: Arc<AtomicBool>,
}

pub fn run(session: Session, is_asked: bool, is_ascii: bool) -> Result<Status, Failure> {
    let is_terminal = io::stdin().is_terminal();
    let (mut input, mut output) = (io::stdin().lock(), BufWriter::new(io::stdout().lock()));
    let mut dialogue = Dialogue { is_terminal, is_ascii, ..Dialogue::new(session, &mut input, &mut output) };
    if is_terminal {
        flag::register_conditional_default(SIGINT, Arc::clone(&dialogue.is_idle))?;
        flag::register(SIGINT, Arc::clone(&dialogue.is_interrupted))?;
    }
    if !is_asked {
        dialogue.continue_or_start()?;
    }
    let status = dialogue.converse()?;
    dialogue.output.flush()?;
    Ok(status)
}

/// What the line game answers to a script, without the commands that could touch a file or generate.
#[cfg(any(test, fuzzing))]
pub fn rehearse(puzzle: crate::puzzle::Puzzle, script: &str) -> String {
    let is_safe =
        |line: &&str| !["save", "load", "new", "open", "paste"].iter().any(|name| line.to_lowercase().contains(name));
    let (script, mut output) = (crate::words::join(script.lines().filter(is_safe), "\n"), Vec::new());
    let mut session = Session::new(crate::puzzle::Loader::new(), None, true);
    session.queue(Action::Open(puzzle));
    Dialogue::new(session, &mut script.as_bytes(), &mut output).converse().expect("memory can be written");
    String::from_utf8(output).expect("the output is text")
}

impl<'a> Dialogue<'a> {
    fn new(session: Session, input: &'a mut dyn BufRead, output: &'a mut dyn Write) -> Self {
        let (is_idle, is_interrupted) = (Arc::new(AtomicBool::new(true)), Arc::default());
        Self {
            session,
            input,
            output,
            speaker: Speaker::default(),
            is_terminal: false,
            is_ascii: false,
            is_over: false,
            is_idle,
            is_interrupted,
        }
    }

    fn converse(&mut self) -> Result<Status, Failure> {
        self.hear(Vec::new())?;
        if self.game().is_blank() {
            return Ok(Status::Negative);
        }
        self.say("Type a square and a symbol, as in `r1c4 4`, or `help` for the commands.")?;
        while !self.is_over {
            match self.read_line("> ").and_then(|line| line.map(|line| commands::obey(self, &line)).transpose()) {
                Ok(Some(())) => {}
                Ok(None) => break,
                Err(Failure::Input(error)) => self.say(format!("Refused: {}", sentence(&error.to_string())))?,
                Err(failure) => return Err(failure),
            }
        }
        Ok(Status::Success)
    }

    pub fn game(&self) -> &Game {
        self.session.game()
    }

    fn continue_or_start(&mut self) -> Result<(), Failure> {
        if let Some(unfinished) = self.session.find_unfinished(1).first() {
            self.say("Continuing your last game. Type `new` for another.")?;
            let events = self.session.resume(unfinished);
            self.hear(events)?;
        }
        if self.game().is_blank() {
            self.act(Action::New(self.session.recipe()))?;
        }
        Ok(())
    }

    /// None at the end of the input.
    pub fn read_line(&mut self, prompt: &str) -> Result<Option<String>, Failure> {
        if self.is_terminal {
            write!(self.output, "{prompt}")?;
        }
        self.output.flush()?;
        let mut bytes = Vec::new();
        // Input that fails, as from a terminal that has closed, has ended.
        if (&mut self.input).take(MAX_FILE_BYTES as u64).read_until(b'\n', &mut bytes).unwrap_or(0) == 0 {
            return Ok(None);
        }
        if bytes.len() == MAX_FILE_BYTES && !bytes.ends_with(b"\n") {
            let _ = self.input.skip_until(b'\n');
            return Err(Error::new("that line is too long to be a command").into());
        }
        Ok(Some(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned()))
    }

    pub fn text_options(&self) -> TextOptions {
        TextOptions { ascii: self.is_ascii || self.game().options().is_on(Preference::Ascii), coordinates: true }
    }

    pub fn say(&mut self, text: impl AsRef<str>) -> Result<(), Failure> {
        let text = printable(text.as_ref().trim_end());
        let text = if self.text_options().ascii { plain_text(&text).into() } else { text };
        Ok(writeln!(self.output, "{text}")?)
    }

    pub fn act(&mut self, action: Action) -> Result<(), Failure> {
        let events = self.session.apply(action);
        self.hear(events)
    }

    /// Tells what happened, then what the jobs find, so that a script's output does not depend on their speed.
    pub fn hear(&mut self, mut events: Vec<Event>) -> Result<(), Failure> {
        const PATIENCE: Duration = Duration::from_millis(200);
        events.extend(self.session.poll());
        let mut has_explained = !self.is_terminal;
        self.is_idle.store(false, Ordering::Relaxed);
        loop {
            self.tell(&events)?;
            if self.game().jobs().next().is_none() {
                break;
            }
            self.output.flush()?;
            events = self.session.wait(PATIENCE);
            if self.is_interrupted.swap(false, Ordering::Relaxed) && self.game().busy().is_some() {
                events.extend(self.session.apply(Action::Cancel));
            }
            if let Some(work) = self.game().busy().filter(|_| !std::mem::replace(&mut has_explained, true)) {
                self.say(format!("{work}… Ctrl-C cancels."))?;
            }
        }
        self.is_idle.store(true, Ordering::Relaxed);
        Ok(())
    }

    fn tell(&mut self, events: &[Event]) -> Result<(), Failure> {
        let redraws = match self.game().options().text(Preference::Redraw) {
            "terminal" => self.is_terminal && !self.game().options().is_on(Preference::Spoken),
            choice => choice == "on",
        };
        if events.contains(&Event::Started) || (redraws && events.contains(&Event::Changed)) {
            self.say(reports::board(self.game(), &self.text_options()))?;
        }
        for event in events {
            match event {
                Event::Said(message) => {
                    let preface = match message.tone {
                        Tone::Refusal => "Refused: ",
                        Tone::Warning => "Warning: ",
                        Tone::Plain | Tone::Good => "",
                    };
                    self.say(format!("{preface}{}", message.text))?;
                }
                Event::Hinted(lines) => {
                    self.say(lines.join("\n"))?;
                    self.say(reports::after_hint(self.game()))?;
                }
                Event::Sound(sound) => self.speaker.play(*sound),
                Event::Won(_) if self.is_terminal => self.say("Type `new` for another puzzle, or `quit`.")?,
                Event::Started | Event::Changed | Event::Won(_) => {}
            }
        }
        Ok(())
    }
}
