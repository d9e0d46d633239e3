//! Work spread over threads, each with its own launcher.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use super::{Launcher, STACK_SIZE};

pub struct Pool {
    pub jobs: usize,
    pub scratch: PathBuf,
}

impl Pool {
    pub fn launcher(&self) -> Launcher {
        Launcher::new(&self.scratch)
    }

    /// Does `work` on the items in parallel, and hands the results to `receive` in order.
    pub fn for_each<'a, T: Sync, R: Send>(
        &self,
        items: &'a [T],
        work: impl Fn(&mut Launcher, &'a T) -> R + Sync,
        mut receive: impl FnMut(&'a T, R),
    ) {
        let next = AtomicUsize::new(0);
        let (sender, results) = mpsc::channel();
        let (next, work) = (&next, &work);
        thread::scope(|scope| {
            for sender in vec![sender; self.jobs.min(items.len())] {
                let take_items = move || {
                    let mut launcher = self.launcher();
                    loop {
                        let index = next.fetch_add(1, Ordering::Relaxed);
                        let Some(item) = items.get(index) else { break };
                        sender.send((index, work(&mut launcher, item))).ok();
                    }
                };
                let thread = thread::Builder::new().stack_size(STACK_SIZE);
                thread.spawn_scoped(scope, take_items).expect("cannot start a thread");
            }
            let mut early = BTreeMap::new();
            let mut due = 0;
            for (index, result) in results {
                early.insert(index, result);
                while let Some(result) = early.remove(&due) {
                    receive(&items[due], result);
                    due += 1;
                }
            }
        });
    }

    /// Does two different things at once.
    pub fn join<A: Send, B>(
        &self,
        first: impl FnOnce(&mut Launcher) -> A + Send,
        second: impl FnOnce(&mut Launcher) -> B,
    ) -> (A, B) {
        thread::scope(|scope| {
            let first = scope.spawn(|| first(&mut self.launcher()));
            let second = second(&mut self.launcher());
            (first.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), second)
        })
    }

    pub fn map<'a, T: Sync, R: Send>(
        &self,
        items: &'a [T],
        work: impl Fn(&mut Launcher, &'a T) -> R + Sync,
    ) -> Vec<R> {
        let mut results = Vec::with_capacity(items.len());
        self.for_each(items, work, |_, result| results.push(result));
        results
    }
}
