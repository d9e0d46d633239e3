//! The kinds of optional file that a problem may have.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Helper {
    Constraints,
    Reference,
    Generator,
    Validator,
    Checker,
    Interactor,
    Explain,
    Adapter,
}

impl Helper {
    pub const ALL: [Self; 8] = [
        Self::Constraints,
        Self::Reference,
        Self::Generator,
        Self::Validator,
        Self::Checker,
        Self::Interactor,
        Self::Explain,
        Self::Adapter,
    ];

    /// The helper's file name without the extension, which is also its name on the command line.
    pub fn stem(self) -> &'static str {
        match self {
            Self::Constraints => "constraints",
            Self::Reference => "reference",
            Self::Generator => "generator",
            Self::Validator => "validator",
            Self::Checker => "checker",
            Self::Interactor => "interactor",
            Self::Explain => "explain",
            Self::Adapter => "adapter",
        }
    }

    pub fn from_stem(stem: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|helper| helper.stem() == stem)
    }
}
