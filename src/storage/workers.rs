//! Runs a game's jobs, each on a thread of its own.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use crate::budget::Budget;
use crate::game::{Done, Game, Job};

/// The same for every thread that works on puzzles, so that no result depends on which one does.
pub const STACK_BYTES: usize = 8 << 20;

/// Tells a front end, from any thread, that a result is waiting.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

pub struct Workers {
    running: Vec<Running>,
    sender: Sender<Done>,
    receiver: Receiver<Done>,
    pub wake: Wake,
}

/// Dropping it cancels the job. Nothing waits for the thread, whose result is then ignored.
struct Running {
    id: u64,
    cancel: Arc<AtomicBool>,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.cancel.store(true, Ordering::Relaxed);
    }
}

impl Workers {
    pub fn new() -> Self {
        let (sender, receiver) = channel();
        Self { running: Vec::new(), sender, receiver, wake: Arc::new(|| ()) }
    }

    /// Starts the jobs that the game wants, and cancels the rest.
    pub fn follow(&mut self, game: &Game) {
        self.running.retain(|running| game.jobs().any(|job| job.id() == running.id));
        for job in game.jobs() {
            if self.running.iter().all(|running| running.id != job.id()) {
                self.running.push(self.start(job));
            }
        }
    }

    fn start(&self, job: &Job) -> Running {
        let (cancel, sender, wake) = (Arc::<AtomicBool>::default(), self.sender.clone(), Arc::clone(&self.wake));
        let deliver = move |done| {
            if sender.send(done).is_ok() {
                wake();
            }
        };
        let work = {
            let (job, deliver) = (job.clone(), deliver.clone());
            let budget = Budget::unlimited().with_cancel_flag(Arc::clone(&cancel));
            move || {
                deliver(
                    catch_unwind(AssertUnwindSafe(|| job.run(&budget)))
                        .unwrap_or_else(|_| job.failed("a fault in the program")),
                )
            }
        };
        if let Err(error) = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work) {
            deliver(job.failed(&error.to_string()));
        }
        Running { id: job.id(), cancel }
    }

    /// A result, if one comes within `time`.
    pub fn result(&self, time: Duration) -> Option<Done> {
        self.receiver.recv_timeout(time).ok()
    }
}
