//! The pool's promises, with tasks that are only numbers.

use std::ops::{ControlFlow, RangeFrom};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::{MAX_WAITING_BYTES, Queue};

/// The results of a run, which ends at `most` of them.
fn collected(threads: usize, most: usize, work: impl Fn(&Queue<'_, RangeFrom<usize>, usize>) + Sync) -> Vec<usize> {
    let mut results = Vec::new();
    let sink = |result| {
        results.push(result);
        if results.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    super::run(threads, 0.., sink, work);
    results
}

#[test]
fn results_keep_their_order_until_the_sink_has_had_enough() {
    let results = collected(4, 3000, |queue| {
        while let Some((ticket, task)) = queue.take(Iterator::next) {
            (0..task % 3).for_each(|_| thread::yield_now());
            queue.finish(ticket, task, MAX_WAITING_BYTES / 8);
        }
    });
    assert_eq!(results, Vec::from_iter(0..3000));
}

#[test]
fn a_slow_task_holds_back_a_bounded_amount() {
    let finished = AtomicUsize::new(0);
    let results = collected(2, 100, |queue| {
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
    assert_eq!(results, Vec::from_iter(0..100));
}

#[test]
#[should_panic]
fn a_panic_ends_the_run_on_all_threads() {
    collected(3, usize::MAX, |queue| {
        while let Some((ticket, task)) = queue.take(Iterator::next) {
            assert_ne!(task, 10);
            queue.finish(ticket, task, MAX_WAITING_BYTES / 4);
        }
    });
}
