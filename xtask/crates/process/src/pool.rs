//! Work spread over threads, each with its own launcher.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError, mpsc};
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
        let mut slots = Vec::new();
        slots.resize_with(items.len(), || Mutex::new(None));
        let slot = |index: usize| slots[index].lock().unwrap_or_else(PoisonError::into_inner);
        self.for_each_index(
            items.len(),
            &|launcher, index| *slot(index) = Some(work(launcher, &items[index])),
            &mut |index| receive(&items[index], slot(index).take().expect("its work is done")),
        );
    }

    /// The threads behind [`Self::for_each`]. This part is not generic, so it is compiled only once.
    fn for_each_index(
        &self,
        count: usize,
        work: &(dyn Fn(&mut Launcher, usize) + Sync),
        receive: &mut dyn FnMut(usize),
    ) {
        let next = &AtomicUsize::new(0);
        let (sender, finished) = mpsc::channel();
        thread::scope(|scope| {
            for sender in vec![sender; self.jobs.min(count)] {
                let take_items = move || {
                    let mut launcher = self.launcher();
                    loop {
                        let index = next.fetch_add(1, Ordering::Relaxed);
                        if index >= count {
                            break;
                        }
                        work(&mut launcher, index);
                        sender.send(index).ok();
                    }
                };
                let thread = thread::Builder::new().stack_size(STACK_SIZE);
                thread.spawn_scoped(scope, take_items).expect("cannot start a thread");
            }
            let mut is_finished = vec![false; count];
            let mut due = 0;
            for index in finished {
                is_finished[index] = true;
                while due < count && is_finished[due] {
                    receive(due);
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
