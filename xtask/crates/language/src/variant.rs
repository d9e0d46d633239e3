//! The ways in which one source can be built and run.

use xtask_model::signature::Signature;

/// How a program is called, which decides the driver that it gets.
#[derive(Clone)]
pub enum Role {
    /// A program with its own `main`.
    Main,
    Function(Signature),
    /// A function-style source that does not parse. It is built only to get the compiler's error.
    Unparsed,
    /// A `generator.rs`.
    Generator,
    /// A generator with its own `main`, which takes a seed as its argument.
    Seeded,
}

impl Role {
    pub(crate) fn is_function_style(&self) -> bool {
        matches!(self, Self::Function(_) | Self::Unparsed)
    }

    /// The value of [`SERVING_MODE`], which tells a server how to pass a request to the program.
    pub(crate) fn serving_mode(&self) -> &'static str {
        match self {
            Self::Function(_) => "function",
            Self::Seeded => "seed",
            _ => "stdin",
        }
    }
}

/// The environment variable that makes a C++, Python or Java program a server.
pub const SERVING_MODE: &str = "XTASK_SERVE";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    pub profile: Profile,
    /// Whether the program stays alive and answers one input after another. A function is then
    /// called again in one process, on a new `Solution`, so its globals carry over as on LeetCode.
    pub served: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Profile {
    /// The same build as the judge's.
    Judge,
    /// A build that can say on which of the user's lines it crashed.
    Traced,
    /// A build that stops at an integer overflow, or at undefined behaviour.
    Checked,
    /// A build for a debugger: with those checks and assertions, and without optimisation.
    Debug,
}

impl Profile {
    pub fn fresh(self) -> Variant {
        Variant { profile: self, served: false }
    }

    pub fn served(self) -> Variant {
        Variant { profile: self, served: true }
    }
}
