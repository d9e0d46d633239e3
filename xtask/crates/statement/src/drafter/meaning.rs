//! What a sentence may mean, before it is tried on the samples.

use std::fmt;

use xtask_constraints::syntax::Statement;

/// One thing that a sentence says.
#[derive(Clone, PartialEq)]
pub enum Meaning {
    Stated(Statement),
    Guessed(Statement, Reason),
    /// A fact about a graph. `gather::graph` makes a line of it, once it has found the edges.
    Graph(GraphFact),
    /// The sentence restricts the input in a way that no line says.
    Unmodelled,
}

impl Meaning {
    pub fn line(&self) -> Option<&Statement> {
        match self {
            Self::Stated(line) | Self::Guessed(line, _) => Some(line),
            Self::Graph(_) | Self::Unmodelled => None,
        }
    }
}

pub fn stated(lines: Vec<Statement>) -> Vec<Meaning> {
    lines.into_iter().map(Meaning::Stated).collect()
}

pub fn guessed(lines: Vec<Statement>, reason: Reason) -> Vec<Meaning> {
    lines.into_iter().map(|line| Meaning::Guessed(line, reason)).collect()
}

#[derive(Clone, Copy, PartialEq)]
pub enum GraphFact {
    Tree,
    Dag,
    NoLoops,
    NoRepeats,
    Connected,
}

/// Why a line is only a guess. The file groups its guesses by reason, in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    Power,
    Subject,
    PartOfSentence,
    AnswerExists,
    NoLowerBound,
    FromOpenLines,
    FromSamples,
    NoSample,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Power => {
                "The page's copy has no superscripts, so these powers may be plain numbers:"
            }
            Self::Subject => "The statement does not name the values that these are about:",
            Self::FromOpenLines => "These reach the numbers in the `?` lines, and are guesses:",
            Self::PartOfSentence => "These are from sentences that were understood only in part:",
            Self::AnswerExists => {
                "An answer is promised to exist. A reference may show its lack in another way:"
            }
            Self::NoLowerBound => "The statement gives no lower bound:",
            Self::FromSamples => "These hold in the samples, and are guesses:",
            Self::NoSample => "No sample has these values, so these are blind guesses:",
        })
    }
}
