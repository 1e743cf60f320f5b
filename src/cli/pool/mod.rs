//! The work pool of every command: it hands tasks to threads, and passes their results on in the same order.
//!
//! No thread is set aside for reading or writing: whichever needs a task reads it, and whichever finishes the
//! oldest task writes. So one thread needs no hand-over, and a result never waits for input that has not come.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use crate::storage::STACK_BYTES;

/// No task is handed out while results of this many bytes wait for an earlier one, or to be written.
const MAX_WAITING_BYTES: usize = 4 << 20;

/// Where results go. `Break` ends the run.
type Sink<'a, T> = &'a mut (dyn FnMut(T) -> ControlFlow<()> + Send);

/// A task's place in the order.
pub struct Ticket {
    pub number: u64,
    /// Whether all earlier tasks were finished when it was taken.
    pub was_first_in_line: bool,
}

pub struct Queue<'a, Source, T> {
    source: Mutex<Source>,
    sink: Mutex<Sink<'a, T>>,
    state: Mutex<State<T>>,
    room: Condvar,
}

struct State<T> {
    taken: u64,
    written: u64,
    waiting: BTreeMap<u64, (T, usize)>,
    waiting_bytes: usize,
    halted: bool,
}

/// A thread that panics halts the queue, so a poisoned lock can be ignored.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` on so many threads. It takes and finishes tasks until there are none, and `sink` gets their results.
pub fn run<Source: Send, T: Send>(
    threads: usize,
    source: Source,
    mut sink: impl FnMut(T) -> ControlFlow<()> + Send,
    work: impl Fn(&Queue<'_, Source, T>) + Sync,
) {
    let state = Mutex::new(State { taken: 0, written: 0, waiting: BTreeMap::new(), waiting_bytes: 0, halted: false });
    let queue = Queue { source: Mutex::new(source), sink: Mutex::new(&mut sink), state, room: Condvar::new() };
    let guarded = || {
        let _guard = HaltOnPanic(&queue);
        work(&queue);
    };
    thread::scope(|scope| {
        // If the system refuses a thread, the others do its work.
        let spawn = || thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, guarded);
        let _ = (1..threads).try_for_each(|_| spawn().map(drop));
        guarded();
    });
}

impl<Source, T> Queue<'_, Source, T> {
    /// The next task, which `cut` makes from the source. Its ticket must come back to [`Self::finish`].
    pub fn take<Task>(&self, cut: impl FnOnce(&mut Source) -> Option<Task>) -> Option<(Ticket, Task)> {
        let mut source = lock(&self.source);
        let is_full = |state: &mut State<_>| state.waiting_bytes > MAX_WAITING_BYTES && !state.halted;
        if self.room.wait_while(lock(&self.state), is_full).unwrap_or_else(PoisonError::into_inner).halted {
            return None;
        }
        let task = cut(&mut source)?;
        let mut state = lock(&self.state);
        let ticket = Ticket { number: state.taken, was_first_in_line: state.taken == state.written };
        state.taken += 1;
        (!state.halted).then_some((ticket, task))
    }

    /// Takes a result of about so many bytes, and writes all that are now due.
    pub fn finish(&self, ticket: Ticket, result: T, bytes: usize) {
        let mut state = lock(&self.state);
        state.waiting.insert(ticket.number, (result, bytes));
        state.waiting_bytes += bytes;
        // While one thread writes, the result that is due is missing from the map, so no other thread writes.
        while let (due, false) = (state.written, state.halted)
            && let Some((result, bytes)) = state.waiting.remove(&due)
        {
            drop(state);
            let flow = lock(&self.sink)(result);
            state = lock(&self.state);
            let was_full = state.waiting_bytes > MAX_WAITING_BYTES;
            state.written += 1;
            state.waiting_bytes -= bytes;
            state.halted |= flow.is_break();
            if was_full || state.halted {
                self.room.notify_all();
            }
        }
    }
}

/// Keeps the other threads from waiting for ever on the task of one that panics.
struct HaltOnPanic<'a, 'b, Source, T>(&'a Queue<'b, Source, T>);

impl<Source, T> Drop for HaltOnPanic<'_, '_, Source, T> {
    fn drop(&mut self) {
        if thread::panicking() {
            lock(&self.0.state).halted = true;
            self.0.room.notify_all();
        }
    }
}
