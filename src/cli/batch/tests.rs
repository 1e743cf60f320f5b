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
    let queue = Queue::new(0.., Collector(Vec::new(), 3000));
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                while let Some((ticket, task)) = queue.take(Iterator::next) {
                    (0..task % 3).for_each(|_| thread::yield_now());
                    queue.finish(ticket, task, MAX_WAITING_BYTES / 8);
                }
            });
        }
    });
    assert_eq!(queue.into_sink().0, Vec::from_iter(0..3000));
}

#[test]
fn a_slow_task_holds_back_a_bounded_amount() {
    let (queue, finished) = (Queue::new(0..100, Collector(Vec::new(), usize::MAX)), AtomicUsize::new(0));
    let (slow, task) = queue.take(Iterator::next).unwrap();
    thread::scope(|scope| {
        scope.spawn(|| {
            while let Some((ticket, task)) = queue.take(Iterator::next) {
                queue.finish(ticket, task, MAX_WAITING_BYTES / 4);
                finished.fetch_add(1, Ordering::SeqCst);
            }
        });
        while finished.load(Ordering::SeqCst) < 5 {
            thread::yield_now();
        }
        thread::sleep(std::time::Duration::from_millis(20));
        let held_back = finished.load(Ordering::SeqCst);
        queue.finish(slow, task, 0);
        assert_eq!(held_back, 5);
    });
    assert_eq!(queue.into_sink().0, Vec::from_iter(0..100));
}
