//! Runs the program in a pseudo-terminal, and reads its screen as a terminal would.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

const PATIENCE: Duration = Duration::from_secs(60);

pub struct Terminal {
    pub child: Box<dyn Child + Send + Sync>,
    pub master: Box<dyn MasterPty + Send>,
    pub parser: vt100::Parser,
    /// All that the program has written.
    pub written: Vec<u8>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<(Instant, Vec<u8>)>,
}

impl Terminal {
    pub fn start(mut command: CommandBuilder, columns: u16, rows: u16) -> Self {
        let pair = native_pty_system().openpty(PtySize { rows, cols: columns, ..PtySize::default() }).unwrap();
        command.env("TERM", "xterm-256color");
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut bytes = vec![0; 1 << 16];
            while let Ok(length @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send((Instant::now(), bytes[..length].to_vec()));
            }
        });
        let (keyboard, parser) = (
            pair.master.take_writer().unwrap(),
            vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0),
        );
        Self { child, master: pair.master, parser, written: Vec::new(), keyboard, output }
    }

    pub fn send(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        self.master.resize(PtySize { rows, cols: columns, ..PtySize::default() }).unwrap();
    }

    pub fn text(&self) -> String {
        self.parser.screen().contents()
    }

    /// Takes in the next output, if any comes in this time, and says when it came.
    pub fn read(&mut self, time: Duration) -> Option<Instant> {
        let (arrival, bytes) = self.output.recv_timeout(time).ok()?;
        self.parser.process(&bytes);
        self.written.extend(bytes);
        Some(arrival)
    }

    /// Whether the program is half way through a frame.
    fn is_drawing(&self) -> bool {
        self.written.windows(8).rfind(|bytes| bytes.starts_with(b"\x1b[?2026")).is_some_and(|bytes| bytes[7] == b'h')
    }

    /// Reads until a whole frame passes a test.
    pub fn wait(&mut self, what: &str, test: impl Fn(&vt100::Screen) -> bool) {
        let start = Instant::now();
        while self.is_drawing() || !test(self.parser.screen()) {
            let next = self.read(PATIENCE.saturating_sub(start.elapsed()));
            assert!(next.is_some(), "waited in vain for {what}:\n{}", self.text());
        }
    }

    pub fn wait_for(&mut self, text: &str) {
        self.wait(text, |screen| screen.contents().contains(text));
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}
