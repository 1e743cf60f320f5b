//! The queue's promises, with tasks that are only numbers.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::queue::{MAX_WAITING_BYTES, Queue, Sink};

/// Takes so many results.
struct Collector(Vec<usize>, usize);

impl Sink for Collector {
    type Result = usize;

    fn write(&mut self, result: usize) -> ControlFlow<()> {
        self.0.push(result);
        if self.0.len() < self.1 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

#[test]
fn results_keep_their_order_until_the_sink_has_had_enough() {
    let collector = Queue::new(0.., Collector(Vec::new(), 3000)).run(4, |queue| {
        while let Some((ticket, task)) = queue.take(Iterator::next) {
            (0..task % 3).for_each(|_| thread::yield_now());
            queue.finish(ticket, task, MAX_WAITING_BYTES / 8);
        }
    });
    assert_eq!(collector.0, Vec::from_iter(0..3000));
}

#[test]
fn a_slow_task_holds_back_a_bounded_amount() {
    let finished = AtomicUsize::new(0);
    let collector = Queue::new(0..100, Collector(Vec::new(), usize::MAX)).run(2, |queue| {
        while let Some((ticket, task)) = queue.take(Iterator::next) {
            if task == 0 {
                while finished.load(Ordering::SeqCst) < 5 {
                    thread::yield_now();
                }
                thread::sleep(std::time::Duration::from_millis(20));
                assert_eq!(finished.load(Ordering::SeqCst), 5);
            }
            queue.finish(ticket, task, MAX_WAITING_BYTES / 4);
            finished.fetch_add(1, Ordering::SeqCst);
        }
    });
    assert_eq!(collector.0, Vec::from_iter(0..100));
}

#[test]
#[should_panic]
fn a_panic_ends_the_run_on_all_threads() {
    Queue::new(0.., Collector(Vec::new(), usize::MAX)).run(3, |queue| {
        while let Some((ticket, task)) = queue.take(Iterator::next) {
            assert_ne!(task, 10);
            queue.finish(ticket, task, MAX_WAITING_BYTES / 4);
        }
    });
}
