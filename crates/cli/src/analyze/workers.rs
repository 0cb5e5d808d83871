//! Spreads pages over threads, and keeps their order.

use std::sync::Mutex;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use anyhow::Result;

/// How far each worker may run ahead of a slow page. It bounds the finished reports that wait in memory.
const LEAD: usize = 32;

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
    let (to_workers, tasks) = sync_channel::<(T, SyncSender<U>)>(jobs);
    let (to_writer, results) = sync_channel::<Receiver<U>>(jobs * LEAD);
    let tasks = Mutex::new(tasks);
    std::thread::scope(|scope| {
        let writer = scope.spawn(move || results.into_iter().map_while(|result| result.recv().ok()).try_for_each(take));
        for _ in 0..jobs {
            scope.spawn(|| {
                let next = || tasks.lock().ok()?.recv().ok();
                while let Some((item, result)) = next() {
                    // Sending fails only once the writer has stopped.
                    result.send(work(item)).ok();
                }
            });
        }
        for item in items {
            let (sender, result) = sync_channel(1);
            if to_writer.send(result).is_err() || to_workers.send((item, sender)).is_err() {
                break;
            }
        }
        drop((to_workers, to_writer));
        writer.join().expect("the writer does not panic")
    })
}
