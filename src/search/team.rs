//! One search on several threads, which pass open nodes to whoever has none.

use std::ops::ControlFlow;
use std::sync::mpsc::{SyncSender, sync_channel};

use super::lanes::OpenNode;
use super::pool::{CloseOnDrop, Pool};
use super::worker::{Report, Worker};

/// Shares out the first worker's nodes, until all are explored. The calling thread only supervises: it may break
/// off, or go on with `true` to have the workers wind down.
pub fn run<T>(
    workers: &mut [Worker],
    uses_derived: bool,
    supervise: &mut dyn FnMut(&Report) -> ControlFlow<T, bool>,
) -> ControlFlow<T> {
    let pool = &Pool::new(Vec::new(), 1);
    let (sender, reports) = sync_channel(4 * workers.len());
    std::thread::scope(|scope| {
        let _closing = CloseOnDrop(pool);
        for worker in workers {
            let sender = sender.clone();
            // Fewer threads than were asked for will do, and with none the caller finds its worker unfinished.
            let work = move || work(pool, worker, uses_derived, &sender);
            if std::thread::Builder::new().spawn_scoped(scope, work).is_err() {
                break;
            }
        }
        drop(sender);
        for report in reports {
            // A learner never reports a solution twice, so reports are still passed on while the workers wind down.
            if supervise(&report)? {
                pool.close();
            }
        }
        ControlFlow::Continue(())
    })
}

fn work(pool: &Pool<OpenNode>, worker: &mut Worker, uses_derived: bool, sender: &SyncSender<Report>) {
    let _closing = CloseOnDrop(pool);
    let mut is_busy = worker.index == 0;
    loop {
        if !is_busy {
            let Some(nodes) = pool.take(|_| 1) else { return };
            nodes.iter().for_each(|node| worker.explorer.push(&node.candidates, node.weight));
        } else if worker.explorer.is_finished() {
            pool.give_back(Vec::new());
            is_busy = false;
            continue;
        } else if !pool.share(|| worker.explorer.donate()) {
            return;
        }
        is_busy = true;
        let mut report = Report::default();
        worker.step(uses_derived, &mut report);
        if sender.send(report).is_err() {
            return;
        }
    }
}
