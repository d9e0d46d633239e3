//! Why no input was made.

use super::solver::Stuck;
use crate::model::Var;

pub enum Failure {
    Stuck(Stuck),
    /// The input would be too large, and a smaller one is allowed.
    NeedsScaling,
    /// Even the least value of this size is too large.
    TooLarge(Var),
}

impl From<Stuck> for Failure {
    fn from(stuck: Stuck) -> Self {
        Self::Stuck(stuck)
    }
}
