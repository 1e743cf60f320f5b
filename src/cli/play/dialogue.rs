//! The line game's loop: read a command, carry it out, wait for its jobs, and say what happened.

use std::io::{self, BufRead, BufWriter, IsTerminal, Read, StdoutLock, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use signal_hook::{consts::SIGINT, flag};

use super::{commands, reports};
use crate::cli::common::{Failure, Status};
use crate::game::{Action, Event, Game, Preference, Tone, sentence};
use crate::puzzle::MAX_FILE_BYTES;
use crate::render::text::{TextOptions, plain_text};
use crate::storage::Session;
use crate::words::printable;

pub struct Dialogue {
    pub session: Session,
    output: BufWriter<StdoutLock<'static>>,
    is_terminal: bool,
    is_ascii: bool,
    pub is_over: bool,
    /// While this is set Ctrl-C ends the program, and otherwise it sets `is_interrupted`.
    is_idle: Arc<AtomicBool>,
    is_interrupted: Arc<AtomicBool>,
}

pub fn run(session: Session, is_asked: bool, is_ascii: bool) -> Result<Status, Failure> {
    let mut dialogue = Dialogue {
        session,
        output: BufWriter::new(io::stdout().lock()),
        is_terminal: io::stdin().is_terminal(),
        is_ascii,
        is_over: false,
        is_idle: Arc::new(AtomicBool::new(true)),
        is_interrupted: Arc::default(),
    };
    if dialogue.is_terminal {
        flag::register_conditional_default(SIGINT, Arc::clone(&dialogue.is_idle))?;
        flag::register(SIGINT, Arc::clone(&dialogue.is_interrupted))?;
    }
    if !is_asked {
        dialogue.continue_or_start()?;
    }
    dialogue.hear(Vec::new())?;
    if dialogue.game().is_blank() {
        dialogue.output.flush()?;
        return Ok(Status::Negative);
    }
    dialogue.say("Type a square and a symbol, as in `r1c4 4`, or `help` for the commands.")?;
    while !dialogue.is_over {
        match dialogue
            .read_line("> ")
            .and_then(|line| line.map(|line| commands::obey(&mut dialogue, &line)).transpose())
        {
            Ok(Some(())) => {}
            Ok(None) => break,
            Err(Failure::Input(error)) => dialogue.say(format!("Refused: {}", sentence(&error.to_string())))?,
            Err(failure) => return Err(failure),
        }
    }
    dialogue.output.flush()?;
    Ok(Status::Success)
}

impl Dialogue {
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
        let (mut input, mut bytes) = (io::stdin().lock(), Vec::new());
        // Input that fails, as from a terminal that has closed, has ended.
        if input.by_ref().take(MAX_FILE_BYTES as u64).read_until(b'\n', &mut bytes).unwrap_or(0) == 0 {
            return Ok(None);
        }
        if bytes.len() == MAX_FILE_BYTES && !bytes.ends_with(b"\n") {
            let _ = input.skip_until(b'\n');
            return Err(crate::error::Error::new("that line is too long to be a command").into());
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
                Event::Sound(_) => {}
                Event::Won(_) if self.is_terminal => self.say("Type `new` for another puzzle, or `quit`.")?,
                Event::Started | Event::Changed | Event::Won(_) => {}
            }
        }
        Ok(())
    }
}
