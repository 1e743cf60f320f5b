//! Ctrl-C, for a command that has something to finish or to say first.

use std::io::{self, Read};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;
use std::{process, thread};

use signal_hook::consts::SIGINT;

pub const EXIT_STATUS: u8 = 130;
/// The time that a search has to say how far it got.
const GRACE: Duration = Duration::from_millis(500);

static IS_READING: AtomicBool = AtomicBool::new(false);

pub fn flag() -> Arc<AtomicBool> {
    static FLAG: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
    Arc::clone(&FLAG)
}

/// Makes Ctrl-C set [`flag`] instead of ending the program. A second Ctrl-C ends it all the same, and so does the
/// first while a thread waits for [`Awaited`] input, since no flag can wake that.
pub fn catch() -> io::Result<()> {
    signal_hook::flag::register_conditional_default(SIGINT, flag())?;
    signal_hook::flag::register(SIGINT, flag())?;
    let watch = || {
        loop {
            let was_interrupted = flag().load(Ordering::Relaxed);
            thread::sleep(GRACE);
            if was_interrupted && IS_READING.load(Ordering::Relaxed) {
                process::exit(EXIT_STATUS.into());
            }
        }
    };
    thread::Builder::new().spawn(watch).map(drop)
}

/// Input that may never come, as from a terminal or a pipe.
pub struct Awaited<R>(pub R);

impl<R: Read> Read for Awaited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        IS_READING.store(true, Ordering::Relaxed);
        let read = self.0.read(buffer);
        IS_READING.store(false, Ordering::Relaxed);
        read
    }
}
