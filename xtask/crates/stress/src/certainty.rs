//! How sure a finding is. It is certain when the input is known to be legal and the judge would
//! reject the result. Each [`Doubt`] is a way in which one of the two is not known.

use std::time::Duration;

use xtask_judge::Judge;
use xtask_model::cause::{Cause, CrashKind};
use xtask_model::limits::Limits;
use xtask_model::verdict::Verdict;

use crate::inputs::Author;
use crate::tester::{Failed, Tester};
use crate::{Inputs, Plan};

/// A program that is over this many times our default limit is over any site's.
pub const FAR_OVER: u32 = 5;

#[derive(Clone, PartialEq)]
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
    /// The limit is our default, and the program is not known to be far over it.
    DefaultLimit { was_run_again: bool },
    /// The run was stopped before it had used up this limit.
    StoppedEarly(Duration),
}

/// The order in which findings are worth reporting, from the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Possible,
    PossiblyOverLimit,
    Certain,
}

impl Failed {
    pub fn may_break_a_promise(&self) -> bool {
        self.doubts.iter().any(|doubt| matches!(doubt, Doubt::Unmodelled(_)))
    }

    pub fn rank(&self) -> Rank {
        if self.doubts.is_empty() {
            Rank::Certain
        } else if self.run.verdict().is_over_limit() {
            Rank::PossiblyOverLimit
        } else {
            Rank::Possible
        }
    }
}

/// The doubts that a failure has whatever the input.
pub fn doubts_of_cause(judge: &Judge, cause: &Cause) -> Vec<Doubt> {
    match cause {
        Cause::Mismatch(_) | Cause::KeptState { .. } if judge.doubts_differences() => {
            vec![Doubt::ManyAnswers]
        }
        Cause::Crash(crash) if crash.kind == CrashKind::UnsignedWrap => vec![Doubt::UnsignedWrap],
        _ => Vec::new(),
    }
}

impl Inputs<'_> {
    /// Why the input of a plan may be illegal, if no other program is asked.
    pub fn doubts(&self, plan: &Plan) -> Vec<Doubt> {
        self.doubts_of(self.author(plan), false, false)
    }

    fn doubts_of(&self, author: Author, is_validated: bool, is_answered: bool) -> Vec<Doubt> {
        let mut doubts = Vec::new();
        let (Author::Constraints, Some(generator)) = (author, self.constraints) else {
            return doubts;
        };
        let constraints = generator.constraints();
        let (unmodelled, guesses) = (constraints.unmodelled(), constraints.guesses());
        if !is_validated && !unmodelled.is_empty() {
            doubts.push(Doubt::Unmodelled(unmodelled));
        }
        if !is_validated && !guesses.is_empty() {
            doubts.push(Doubt::Guessed(guesses));
        }
        let answer_lines = constraints.answer_lines();
        if !is_answered && !answer_lines.is_empty() {
            doubts.push(Doubt::AnswerUnknown(answer_lines));
        }
        doubts
    }
}

impl Tester<'_> {
    /// Why an input may be illegal. `is_answered` says whether the reference answered it.
    pub fn doubts_of_input(&self, author: Author, is_answered: bool) -> Vec<Doubt> {
        self.inputs.doubts_of(author, self.validator.is_some(), is_answered)
    }

    /// Whether a failure ends the search, since no other input could outrank it.
    pub fn is_decisive(&self, failed: &Failed, author: Author) -> bool {
        match failed.rank() {
            Rank::Certain => true,
            Rank::PossiblyOverLimit => {
                let doubts = self.doubts_of_input(author, self.reference.is_some());
                let all_are_doubtful =
                    !doubts.is_empty() && self.inputs.small_constraints().is_some();
                self.longest_run.is_some() || all_are_doubtful
            }
            Rank::Possible => false,
        }
    }

    /// Where the limit that a run blew is only our default, runs it again under a far higher one.
    pub fn confirm_limit(&mut self, author: Author, mut failed: Failed) -> Result<Failed, Cause> {
        let (verdict, full) = (failed.run.verdict(), self.judge.limits_of(&self.solution.program));
        if verdict == Verdict::Tle && self.solution.limits.time < full.time {
            failed.doubts.push(Doubt::StoppedEarly(full.time));
            return Ok(failed);
        }
        let Some(far) = far_limits(self.judge, verdict, full) else { return Ok(failed) };
        if self.longest_run.is_some() {
            failed.doubts.push(Doubt::DefaultLimit { was_run_again: false });
            return Ok(failed);
        }
        if far != full {
            let run = self.run_fresh(&failed.case, far)?;
            if !run.verdict().is_over_limit() {
                // Given room, it may turn out to be wrong as well as slow.
                match self.failure_of(author, failed.case.clone(), run)? {
                    Some(other) if other.rank() == Rank::Certain => return Ok(other),
                    _ => failed.doubts.push(Doubt::DefaultLimit { was_run_again: true }),
                }
                return Ok(failed);
            }
        }
        failed.is_far_over = true;
        Ok(failed)
    }
}

/// The limits that a program must blow for that to be certain, if `verdict` is against our default.
fn far_limits(judge: &Judge, verdict: Verdict, full: Limits) -> Option<Limits> {
    let defaults = judge.default_limits();
    let is_against_default = match verdict {
        Verdict::Tle => defaults.time.is_some(),
        Verdict::Mle => defaults.memory.is_some(),
        _ => false,
    };
    if !is_against_default {
        return None;
    }
    Some(Limits {
        time: full.time.max(defaults.time.unwrap_or_default() * FAR_OVER),
        memory: full.memory.max(defaults.memory.unwrap_or_default() * u64::from(FAR_OVER)),
    })
}

impl Doubt {
    pub(crate) fn is_about_limit(&self) -> bool {
        matches!(self, Self::DefaultLimit { .. } | Self::StoppedEarly(_))
    }
}
