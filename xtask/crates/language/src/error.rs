//! Why a source could not be built.

use xtask_model::cause::Cause;
use xtask_model::failure::{Failure, Fault};

#[derive(Clone, Debug, PartialEq)]
pub enum BuildError {
    /// The source is to blame, and this is the compiler's message.
    Compile(String),
    Fault(Fault),
}

impl From<anyhow::Error> for BuildError {
    fn from(error: anyhow::Error) -> Self {
        Self::Fault(error.into())
    }
}

impl From<Fault> for BuildError {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl From<BuildError> for Failure {
    fn from(error: BuildError) -> Self {
        match error {
            BuildError::Compile(message) => Cause::Compile(message).into(),
            BuildError::Fault(fault) => fault.into(),
        }
    }
}
