//! Open branches of one search, which its threads share.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

pub struct Pool<Branch> {
    state: Mutex<State<Branch>>,
    changed: Condvar,
}

struct State<Branch> {
    open: Vec<Branch>,
    /// How many threads hold branches, and how many wait for one.
    busy: usize,
    waiting: usize,
    is_closed: bool,
}

impl<Branch> State<Branch> {
    fn is_over(&self) -> bool {
        self.is_closed || (self.open.is_empty() && self.busy == 0)
    }
}

impl<Branch> Pool<Branch> {
    /// `busy` threads hold branches already.
    pub fn new(open: Vec<Branch>, busy: usize) -> Self {
        Self { state: Mutex::new(State { open, busy, waiting: 0, is_closed: false }), changed: Condvar::new() }
    }

    fn lock(&self) -> MutexGuard<'_, State<Branch>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for branches, and takes the latest: as many as `wanted` says, given how many there are.
    /// There are none once the search is over.
    pub fn take(&self, wanted: impl FnOnce(usize) -> usize) -> Option<Vec<Branch>> {
        let mut state = self.lock();
        state.waiting += 1;
        let must_wait = |state: &mut State<Branch>| state.open.is_empty() && !state.is_over();
        state = self.changed.wait_while(state, must_wait).unwrap_or_else(PoisonError::into_inner);
        state.waiting -= 1;
        if state.is_over() {
            return None;
        }
        state.busy += 1;
        let kept = state.open.len() - wanted(state.open.len());
        Some(state.open.split_off(kept))
    }

    /// Ends a thread's turn, with the branches that it has left open. It says whether the search goes on.
    pub fn give_back(&self, mut open: Vec<Branch>) -> bool {
        let mut state = self.lock();
        state.open.append(&mut open);
        state.busy -= 1;
        self.changed.notify_all();
        !state.is_over()
    }

    /// Asks a busy thread for a branch for each that waits. It says whether the search goes on.
    pub fn share(&self, mut donate: impl FnMut() -> Option<Branch>) -> bool {
        let mut state = self.lock();
        while state.open.len() < state.waiting
            && let Some(branch) = donate()
        {
            state.open.push(branch);
            self.changed.notify_one();
        }
        !state.is_closed
    }

    pub fn close(&self) {
        self.lock().is_closed = true;
        self.changed.notify_all();
    }
}

/// Stops the threads of a pool, even when a caller's code panics.
pub struct CloseOnDrop<'a, Branch>(pub &'a Pool<Branch>);

impl<Branch> Drop for CloseOnDrop<'_, Branch> {
    fn drop(&mut self) {
        self.0.close();
    }
}
