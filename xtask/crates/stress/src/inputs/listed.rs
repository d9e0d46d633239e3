//! Inputs that exist before the search, each of which is read when its turn comes.

use std::sync::Arc;

use xtask_model::failure::Fault;
use xtask_process::Launcher;

use super::input::Input;
use super::source::{Source, Stage, Ticket};
use crate::schedule::Deadline;

type Read<'a> = dyn Fn(&mut Launcher, usize) -> Result<Input, Fault> + Send + Sync + 'a;

#[derive(Clone)]
pub struct Listed<'a> {
    stage: Stage,
    count: usize,
    read: Arc<Read<'a>>,
    launcher: Launcher,
    pub is_doubtful: bool,
}

impl<'a> Listed<'a> {
    /// `read` gives the input of one item.
    pub fn new<T: Send + Sync + 'a>(
        stage: Stage,
        launcher: Launcher,
        items: Vec<T>,
        read: impl Fn(&mut Launcher, &T) -> Result<Input, Fault> + Send + Sync + 'a,
    ) -> Self {
        let count = items.len();
        let read = Arc::new(move |launcher: &mut Launcher, index| read(launcher, &items[index]));
        Self { stage, count, read, launcher, is_doubtful: false }
    }
}

impl Source for Listed<'_> {
    fn stage(&self) -> Stage {
        self.stage
    }

    fn count(&self) -> u64 {
        self.count as u64
    }

    fn is_doubtful(&self) -> bool {
        self.is_doubtful
    }

    fn fork(&self, deadline: Deadline) -> Box<dyn Source + '_> {
        Box::new(Self { launcher: self.launcher.until(deadline.0), ..self.clone() })
    }

    fn make(&mut self, ticket: Ticket) -> Result<Input, Fault> {
        (self.read)(&mut self.launcher, ticket.number as usize)
    }
}
