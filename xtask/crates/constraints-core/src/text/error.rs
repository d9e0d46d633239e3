//! Why an input cannot be read.

pub struct ReadError {
    /// The number of the input's line, from 1. Only stdin style has one.
    pub input_line: Option<usize>,
    pub misfit: Misfit,
    pub message: String,
}

/// How an input differs from the layout or the signature.
#[derive(Clone, Debug, PartialEq)]
pub enum Misfit {
    /// The value with this name has another type, as when a word stands where a number should.
    WrongType {
        name: String,
        found: String,
    },
    Other,
}

impl ReadError {
    pub fn new(message: String) -> Self {
        Self { input_line: None, misfit: Misfit::Other, message }
    }

    /// Puts the place in front of the message.
    pub fn within(self, place: String) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }
}
