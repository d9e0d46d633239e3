//! What a typed checker's `check` may return.

use std::fmt::Display;

#[diagnostic::on_unimplemented(message = "`check` must return `Result<(), String>` or `bool`")]
pub trait CheckResult {
    /// A right answer gives `None`. A wrong one gives the reason, which may be empty.
    fn reasons(self) -> Vec<String>;
}

impl CheckResult for bool {
    fn reasons(self) -> Vec<String> {
        if self { Vec::new() } else { vec![String::new()] }
    }
}

impl<E: Display> CheckResult for Result<(), E> {
    fn reasons(self) -> Vec<String> {
        match self {
            Ok(()) => Vec::new(),
            Err(reason) => vec![reason.to_string()],
        }
    }
}
