//! Spreads pages over threads, and keeps their order.

use std::sync::Mutex;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use anyhow::Result;

/// How many batches each worker may run ahead of a slow one. It bounds the finished reports that wait in memory.
const LEAD: usize = 4;
/// Waking a thread costs as much as a small page, so items go in batches. The time to draw an item follows its size.
const BATCH_TIME: Duration = Duration::from_micros(300);
const BATCH_ITEMS: usize = 32;

/// Calls `work` on each item, on `jobs` threads, and `take` on each result in the items' order. An error from `take`
/// ends the run. The items are drawn on this thread, and only as workers come free.
pub fn map_in_order<T: Send, U: Send>(
    items: impl Iterator<Item = T>,
    jobs: usize,
    work: impl Fn(T) -> U + Sync,
    take: impl FnMut(U) -> Result<()> + Send,
) -> Result<()> {
    if jobs <= 1 {
        return items.map(work).try_for_each(take);
    }
    let mut items = items.fuse();
    let (to_workers, tasks) = sync_channel::<(Vec<T>, SyncSender<Vec<U>>)>(jobs);
    let (to_writer, results) = sync_channel::<Receiver<Vec<U>>>(jobs * LEAD);
    let tasks = Mutex::new(tasks);
    std::thread::scope(|scope| {
        let writer = scope
            .spawn(move || results.into_iter().map_while(|result| result.recv().ok()).flatten().try_for_each(take));
        for _ in 0..jobs {
            scope.spawn(|| {
                let next = || tasks.lock().ok()?.recv().ok();
                while let Some((batch, result)) = next() {
                    // Sending fails only once the writer has stopped.
                    result.send(batch.into_iter().map(&work).collect()).ok();
                }
            });
        }
        while let Some(batch) = next_batch(&mut items) {
            let (sender, result) = sync_channel(1);
            if to_writer.send(result).is_err() || to_workers.send((batch, sender)).is_err() {
                break;
            }
        }
        drop((to_workers, to_writer));
        writer.join().expect("the writer does not panic")
    })
}

fn next_batch<T>(items: &mut impl Iterator<Item = T>) -> Option<Vec<T>> {
    let started = Instant::now();
    let mut batch = vec![items.next()?];
    while batch.len() < BATCH_ITEMS && started.elapsed() < BATCH_TIME {
        let Some(item) = items.next() else { break };
        batch.push(item);
    }
    Some(batch)
}
