//! Limits on long calls: a deadline and a cancel flag.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

// The standard clock panics in a browser.
use web_time::Instant;

/// Why a long call ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stopped {
    /// The deadline passed.
    #[error("out of time")]
    OutOfTime,
    /// The cancel flag was raised.
    #[error("cancelled")]
    Cancelled,
    /// A limit on the amount of work was reached.
    #[error("the limit on work was reached")]
    OutOfWork,
}

/// How long a call may run. The default has no limit.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    deadline: Option<Instant>,
    cancel: Option<Arc<AtomicBool>>,
}

impl Budget {
    /// No deadline, and no way to cancel.
    pub fn unlimited() -> Self {
        Self::default()
    }

    /// Ends once `time` has passed, counted from now, unless it has an earlier deadline.
    #[must_use]
    pub fn with_timeout(mut self, time: Duration) -> Self {
        self.deadline = self.deadline.into_iter().chain(Instant::now().checked_add(time)).min();
        self
    }

    /// Ends once any thread sets `flag`.
    #[must_use]
    pub fn with_cancel_flag(mut self, flag: Arc<AtomicBool>) -> Self {
        self.cancel = Some(flag);
        self
    }

    /// Whether work may go on. It reads the clock, so hot loops call it only now and then.
    pub fn check(&self) -> Result<(), Stopped> {
        if self.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return Err(Stopped::Cancelled);
        }
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(Stopped::OutOfTime),
            _ => Ok(()),
        }
    }
}
