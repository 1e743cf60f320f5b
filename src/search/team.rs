//! One search on several threads, which pass open nodes to whoever has none.

use std::ops::ControlFlow;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::lanes::OpenNode;
use super::worker::{Report, Worker};

#[derive(Default)]
struct Pool {
    nodes: Vec<OpenNode>,
    /// How many workers hold nodes, and how many wait for one.
    busy: usize,
    waiting: usize,
    is_closed: bool,
}

#[derive(Default)]
struct Team {
    pool: Mutex<Pool>,
    changed: Condvar,
}

/// Shares out the first worker's nodes, until all are explored. The calling thread only supervises: it may break
/// off, or go on with `true` to have the workers wind down.
pub fn run<T>(
    workers: &mut [Worker],
    uses_derived: bool,
    supervise: &mut dyn FnMut(&Report) -> ControlFlow<T, bool>,
) -> ControlFlow<T> {
    let team = &Team::default();
    team.lock().busy = 1;
    let (sender, reports) = sync_channel(4 * workers.len());
    std::thread::scope(|scope| {
        let _closing = CloseOnDrop(team);
        for worker in workers {
            let sender = sender.clone();
            // Fewer threads than were asked for will do, and with none the caller finds its worker unfinished.
            let work = move || team.work(worker, uses_derived, &sender);
            if std::thread::Builder::new().spawn_scoped(scope, work).is_err() {
                break;
            }
        }
        drop(sender);
        for report in reports {
            // A learner never reports a solution twice, so reports are still passed on while the workers wind down.
            if supervise(&report)? {
                team.close();
            }
        }
        ControlFlow::Continue(())
    })
}

/// Stops the workers, even when a caller's code panics.
struct CloseOnDrop<'a>(&'a Team);

impl Drop for CloseOnDrop<'_> {
    fn drop(&mut self) {
        self.0.close();
    }
}

impl Team {
    fn lock(&self) -> MutexGuard<'_, Pool> {
        self.pool.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn close(&self) {
        self.lock().is_closed = true;
        self.changed.notify_all();
    }

    fn work(&self, worker: &mut Worker, uses_derived: bool, sender: &SyncSender<Report>) {
        let _closing = CloseOnDrop(self);
        let mut is_busy = worker.index == 0;
        while self.share_nodes(worker, &mut is_busy) {
            let mut report = Report::default();
            worker.step(uses_derived, &mut report);
            if sender.send(report).is_err() {
                return;
            }
        }
    }

    /// Gives nodes to those who wait, or waits for one. It says whether the search goes on.
    fn share_nodes(&self, worker: &mut Worker, is_busy: &mut bool) -> bool {
        let mut pool = self.lock();
        if *is_busy && !worker.explorer.is_finished() {
            while pool.nodes.len() < pool.waiting
                && let Some(node) = worker.explorer.donate()
            {
                pool.nodes.push(node);
                self.changed.notify_one();
            }
            return !pool.is_closed;
        }
        pool.busy -= usize::from(*is_busy);
        pool.waiting += 1;
        let must_wait = |pool: &mut Pool| pool.nodes.is_empty() && pool.busy > 0 && !pool.is_closed;
        pool = self.changed.wait_while(pool, must_wait).unwrap_or_else(PoisonError::into_inner);
        pool.waiting -= 1;
        let Some(node) = pool.nodes.pop().filter(|_| !pool.is_closed) else { return false };
        worker.explorer.push(&node.candidates, node.weight);
        pool.busy += 1;
        *is_busy = true;
        true
    }
}
