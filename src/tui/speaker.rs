//! Short tones, made here and played by the system's own player, or else the terminal's bell.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::game::Sound;

const SAMPLES_A_SECOND: u32 = 22_050;
/// Sounds beyond these, while one plays, are dropped: a late sound is worse than none.
const MAX_WAITING: usize = 2;
/// A player that takes longer than this is taken to be broken.
const PLAYER_TIMEOUT: Duration = Duration::from_secs(4);
const WINDOWS_SCRIPT: &str = "(New-Object Media.SoundPlayer $env:ANYDOKU_SOUND).PlaySync()";

/// Programs and their arguments, in the order that they are tried. The file comes last.
const PLAYERS: &[&[&str]] = if cfg!(windows) {
    &[&["powershell", "-NoProfile", "-Command", WINDOWS_SCRIPT, "#"]]
} else {
    &[&["afplay"], &["pw-play"], &["paplay"], &["aplay", "-q"], &["ffplay", "-nodisp", "-autoexit"]]
};

/// Plays sounds on a thread of its own, which starts with the first.
#[derive(Default)]
pub struct Speaker {
    queue: Option<(SyncSender<Sound>, Option<TempDir>)>,
}

impl Speaker {
    /// Returns at once.
    pub fn play(&mut self, sound: Sound) {
        let (sender, _) = self.queue.get_or_insert_with(|| {
            let (sender, sounds) = mpsc::sync_channel(MAX_WAITING);
            let folder = tempfile::Builder::new().prefix("anydoku-").tempdir().ok();
            let file = folder.as_ref().map(|folder| folder.path().join("sound.wav"));
            thread::spawn(move || serve(&sounds, file));
            (sender, folder)
        });
        let _ = sender.try_send(sound);
    }
}

fn serve(sounds: &Receiver<Sound>, file: Option<PathBuf>) {
    let mut players = PLAYERS;
    for sound in sounds {
        let file = file.as_deref().filter(|file| !players.is_empty() && std::fs::write(file, wave(sound)).is_ok());
        let working = file.and_then(|file| players.iter().position(|player| plays(player, file).unwrap_or(false)));
        players = &players[working.unwrap_or(players.len())..];
        if working.is_none() {
            let mut output = io::stdout().lock();
            let _ = output.write_all(b"\x07").and_then(|()| output.flush());
        }
    }
}

fn plays(player: &[&str], file: &Path) -> io::Result<bool> {
    let mut command = Command::new(player[0]);
    command.args(&player[1..]).arg(file).env("ANYDOKU_SOUND", file);
    let mut child = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    let start = Instant::now();
    while start.elapsed() < PLAYER_TIMEOUT {
        if let Some(status) = child.try_wait()? {
            return Ok(status.success());
        }
        thread::sleep(Duration::from_millis(15));
    }
    child.kill()?;
    child.wait().map(|_| false)
}

/// Notes, each as semitones from the A of 440 Hz and a length in milliseconds.
fn tune(sound: Sound) -> &'static [(i8, u32)] {
    match sound {
        Sound::Generating => &[(-2, 60), (3, 60), (-2, 60), (3, 90)],
        Sound::Win => &[(3, 110), (7, 110), (10, 110), (15, 160), (10, 90), (15, 380)],
        Sound::Error => &[(-12, 110), (-17, 190)],
        Sound::Tick => &[(27, 12)],
        Sound::Value => &[(7, 70)],
        Sound::Mark => &[(19, 35)],
        Sound::Menu => &[(0, 45)],
        Sound::Symbol => &[(7, 70), (10, 70), (19, 160)],
        Sound::Unit => &[(10, 70), (15, 140)],
        Sound::HintFound => &[(12, 60), (17, 60), (24, 110)],
        Sound::HintNone => &[(5, 100), (-1, 160)],
    }
}

/// A sound as a WAV file: one channel of 16 bits.
pub fn wave(sound: Sound) -> Vec<u8> {
    let mut samples = Vec::new();
    for &(semitones, milliseconds) in tune(sound) {
        let count = SAMPLES_A_SECOND * milliseconds / 1000;
        let step = std::f32::consts::TAU * 440.0 * (f32::from(semitones) / 12.0).exp2() / SAMPLES_A_SECOND as f32;
        for index in 0..count {
            // It swells and fades, since a sudden edge clicks.
            let loudness = (index as f32 / 60.0).min(1.0) * (1.0 - index as f32 / count as f32);
            samples.extend((((index as f32 * step).sin() * loudness * 9000.0) as i16).to_le_bytes());
        }
    }
    let length = samples.len() as u32;
    let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>();
    let (plain_mono, frame_and_bits) = (1 | 1 << 16, 2 | 16 << 16);
    let format = words(&[16, plain_mono, SAMPLES_A_SECOND, 2 * SAMPLES_A_SECOND, frame_and_bits]);
    [b"RIFF", &words(&[length + 36])[..], b"WAVEfmt ", &format, b"data", &words(&[length]), &samples].concat()
}
