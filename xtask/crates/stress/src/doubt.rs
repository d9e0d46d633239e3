//! A finding is certain when the input is known to be legal and the judge is known to
//! reject the result. Each [`Doubt`] is a way in which one of the two is not known.

/// A program that takes this many times our default limit exceeds the limit of any site.
pub const FAR_OVER: u32 = 5;

#[derive(Clone, Debug, PartialEq)]
pub enum Doubt {
    /// `constraints.txt` has these `?` lines, and no validator accepted the input.
    Unmodelled(Vec<String>),
    /// The same for `~` lines.
    Guessed(Vec<String>),
    /// No reference's answer showed that the input keeps these `answer` lines.
    AnswerUnknown(Vec<String>),
    /// The answers differ, but the problem allows many and has no checker.
    ManyAnswers,
    /// Only the checked build failed, at an unsigned subtraction that may wrap on purpose.
    UnsignedWrap,
    /// The reference gives the same answer, but it overflows on the input too.
    SharedOverflow,
    /// The limit is our default, and the program is not known to be far over it.
    DefaultLimit { was_run_again: bool },
    /// The solution exceeds a limit on an input with as many tests, or as long a text, as a
    /// borrowed validator allows. Where a statement gives no such bound, a validator guesses one.
    GuessedBound,
}

impl Doubt {
    /// Whether the doubt is about the input, and not about what the solution did with it.
    pub(crate) fn is_about_input(&self) -> bool {
        matches!(self, Self::Unmodelled(_) | Self::Guessed(_) | Self::AnswerUnknown(_))
    }

    pub(crate) fn is_about_promise(&self) -> bool {
        matches!(self, Self::Unmodelled(_))
    }

    pub(crate) fn is_about_limit(&self) -> bool {
        matches!(self, Self::DefaultLimit { .. })
    }
}
