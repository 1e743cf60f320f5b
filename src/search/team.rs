//! One search on several threads, which pass open nodes to whoever has none.

use std::ops::ControlFlow;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::lanes::{self, Node};
use super::worker::{Report, Worker};
use crate::budget::Stopped;
use crate::tables::Tables;

#[derive(Default)]
struct Pool {
    nodes: Vec<Node>,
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

/// Shares out the rest of `first`'s search. The calling thread only supervises.
pub fn run(
    first: Worker,
    tables: &Tables,
    threads: usize,
    supervise: &mut dyn FnMut(&Report) -> ControlFlow<Result<bool, Stopped>>,
) -> Result<bool, Stopped> {
    let team = &Team::default();
    team.lock().busy = 1;
    let (aim, root, stages) = (first.aim, first.root, first.stages);
    let (sender, reports) = sync_channel(4 * threads);
    std::thread::scope(|scope| {
        for index in 1..threads {
            let sender = sender.clone();
            let help = move || {
                let mut explorer = lanes::explorer(tables);
                team.work(Worker::new(aim, explorer.as_mut(), root, stages, index), tables, &sender);
            };
            // Fewer helpers than were asked for will do.
            if std::thread::Builder::new().spawn_scoped(scope, help).is_err() {
                break;
            }
        }
        scope.spawn(move || team.work(first, tables, &sender));
        let _closing = Closing(team);
        reports.into_iter().try_for_each(|report| supervise(&report)).break_value().unwrap_or(Ok(true))
    })
}

/// Sends the workers home, even when a caller's code panics.
struct Closing<'a>(&'a Team);

impl Drop for Closing<'_> {
    fn drop(&mut self) {
        self.0.lock().is_closed = true;
        self.0.changed.notify_all();
    }
}

impl Team {
    fn lock(&self) -> MutexGuard<'_, Pool> {
        self.pool.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self, mut worker: Worker, tables: &Tables, sender: &SyncSender<Report>) {
        let _closing = Closing(self);
        let mut is_busy = worker.index == 0;
        while self.trade(&mut worker, &mut is_busy) {
            let mut report = Report::default();
            worker.step(tables, &mut report);
            if sender.send(report).is_err() {
                return;
            }
        }
    }

    /// Gives nodes to those who wait, or waits for one. It says whether the search goes on.
    fn trade(&self, worker: &mut Worker, is_busy: &mut bool) -> bool {
        let mut pool = self.lock();
        if *is_busy && !worker.explorer.is_finished() {
            while pool.nodes.len() < pool.waiting
                && let Some(node) = worker.explorer.give()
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
        worker.explorer.push(&node.candidates, node.stake);
        pool.busy += 1;
        *is_busy = true;
        true
    }
}
