//! Inputs that exist before the search, each of which is read when its turn comes.

use std::sync::Arc;

use xtask_model::failure::Fault;

use super::input::Input;
use super::source::{InputSource, Stage, Ticket};
use crate::schedule::Deadline;

type Read<'a> = dyn Fn(usize, Deadline) -> Result<Input, Fault> + Send + Sync + 'a;

#[derive(Clone)]
pub struct Listed<'a> {
    stage: Stage,
    count: usize,
    read: Arc<Read<'a>>,
    deadline: Deadline,
    pub is_doubtful: bool,
}

impl<'a> Listed<'a> {
    /// `read` gives the input of one item. Any program that `read` runs must stop at the deadline.
    pub fn new<T: Send + Sync + 'a>(
        stage: Stage,
        items: Vec<T>,
        read: impl Fn(&T, Deadline) -> Result<Input, Fault> + Send + Sync + 'a,
    ) -> Self {
        let count = items.len();
        let read = Arc::new(move |index, deadline| read(&items[index], deadline));
        Self { stage, count, read, deadline: Deadline::NEVER, is_doubtful: false }
    }
}

impl InputSource for Listed<'_> {
    fn stage(&self) -> Stage {
        self.stage
    }

    fn count(&self) -> u64 {
        self.count as u64
    }

    fn is_doubtful(&self) -> bool {
        self.is_doubtful
    }

    fn fork(&self, deadline: Deadline) -> Box<dyn InputSource + '_> {
        Box::new(Self { deadline, ..self.clone() })
    }

    fn make(&mut self, ticket: Ticket) -> Result<Input, Fault> {
        (self.read)(ticket.number as usize, self.deadline)
    }
}
