//! Decides what an input shows: a pass, a skip or a finding. Nothing here runs a program.
//!
//! [`decide`] takes the evidence so far. It gives the outcome, or else the next thing to ask.

use xtask_judge::Run;
use xtask_model::cause::{Cause, CrashKind};
use xtask_model::failure::{Failure, Fault};
use xtask_model::verdict::Verdict;

use crate::answers::ask::Overflow;
use crate::doubt::Doubt;
use crate::inputs::input::{Origin, Provenance};

/// What is the same for every input of a round.
#[derive(Clone, Copy, Default)]
pub struct Rules {
    /// Whether there is a validator whose acceptance says that an input is legal.
    pub validator_vouches: bool,
    pub oracle: Oracle,
    /// Whether the limits are our defaults, and not the site's.
    pub has_default_time: bool,
    pub has_default_memory: bool,
    pub may_be_large: bool,
    /// Whether the checked build is to run even on inputs whose answers are compared.
    pub checks_overflows: bool,
    /// A failure that is only a step in shrinking needs no confirming.
    pub is_probe: bool,
}

/// What tells a right answer from a wrong one.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Oracle {
    #[default]
    None,
    Interactor,
    /// A reference that the user chose. One that began as a copy may share the solution's overflow.
    Chosen {
        may_share_overflows: bool,
    },
    /// A reference that we found. It may neither stop the search nor accuse alone.
    Found,
}

impl Oracle {
    pub fn is_reference(self) -> bool {
        matches!(self, Self::Chosen { .. } | Self::Found)
    }
}

/// What is known of one input. `None` has not been asked.
#[derive(Default)]
pub struct Evidence {
    pub validation: Option<Result<(), Fault>>,
    pub expected: Option<Expected>,
    /// Its cause says how its answer compares, too.
    pub run: Option<Run>,
    pub may_be_right: bool,
    /// Whether a second program objects to the expected answer.
    pub is_disputed: Option<bool>,
    pub roomy_run: Option<RoomyRun>,
    pub overflow: Option<Overflow>,
    pub reference_overflow: Option<Overflow>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expected {
    Answer {
        giver: Giver,
        /// The answer is empty or `null`, and no case's is.
        is_nothing: bool,
        keeps_answer_lines: bool,
    },
    /// The reference ran out of time, memory or stack, as a brute force may.
    Exhausted(Fault),
    /// A worker gives no cause.
    Crashed(Option<Fault>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Giver {
    /// The answer was stored with the input.
    File,
    Worker,
    FreshProcess,
}

/// How a run that blew our default limit did under far higher limits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RoomyRun {
    StillOver,
    Finished,
    NoTime,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Question {
    Validator,
    Reference,
    FreshReference,
    Solution,
    SecondOpinion,
    RoomyRun,
    Overflow,
    ReferenceOverflow,
}

#[derive(Debug, PartialEq)]
pub enum Step {
    Ask(Question),
    Done(Outcome),
}

#[derive(Debug, PartialEq)]
pub enum Outcome {
    Pass {
        is_compared: bool,
    },
    Skip(Skip),
    Finding(Box<Finding>),
    /// A helper that the user can mend is at fault.
    Fault(Box<Fault>),
}

#[derive(Debug, PartialEq)]
pub enum Skip {
    /// The input is not legal, or could not be made or judged. A helper may have said why.
    Unusable(Option<Box<Fault>>),
    /// The reference had no answer, which suggests that the input breaks a promise.
    Unanswered,
    /// The reference crashed on an input that `constraints.txt` calls legal, so one of them is wrong.
    ReferenceOrFileIsWrong,
    /// Two references disagree.
    Disputed,
    /// A worker failed on it, but a likelier failure is known, so no fresh process is spent on it.
    Outranked,
    /// A validator made the input, and then did not accept it. That is nobody's fault.
    Discarded,
    OutOfTime,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub cause: Cause,
    pub doubts: Vec<Doubt>,
    /// Whether it blew limits far above our default as well.
    pub is_far_over: bool,
}

pub fn decide(rules: Rules, provenance: &Provenance, evidence: &Evidence) -> Step {
    let known = Known { rules, provenance, evidence };
    if let Some(step) = known.about_legality().or_else(|| known.about_reference()) {
        return step;
    }
    match &evidence.run {
        None => Step::Ask(Question::Solution),
        Some(Run { failure: Some(failure), .. }) => known.about_failure(failure),
        Some(_) => known.about_clean_run(),
    }
}

/// What follows when an input cannot be judged. Only the user's own programs stop the search.
pub fn blame(origin: &Origin, fault: Fault) -> Outcome {
    match origin {
        Origin::Constraints | Origin::Generator(_) => Outcome::Fault(fault.into()),
        _ => Outcome::Skip(Skip::Unusable(Some(fault.into()))),
    }
}

struct Known<'a> {
    rules: Rules,
    provenance: &'a Provenance,
    evidence: &'a Evidence,
}

impl Known<'_> {
    /// Who gave the expected answer, if there is one.
    fn giver(&self) -> Option<Giver> {
        match self.evidence.expected {
            Some(Expected::Answer { giver, .. }) => Some(giver),
            _ => None,
        }
    }

    /// The input's own doubts, without those that the validator or an answer has settled.
    fn open_doubts(&self, is_answered: bool) -> impl Iterator<Item = &Doubt> {
        self.provenance.doubts.iter().filter(move |doubt| match doubt {
            Doubt::AnswerUnknown(_) => !is_answered,
            _ => !self.rules.validator_vouches,
        })
    }

    fn may_be_illegal(&self) -> bool {
        self.open_doubts(false).next().is_some()
    }

    /// `None` if the input is fit to try.
    fn about_legality(&self) -> Option<Step> {
        Some(match &self.evidence.validation {
            None => Step::Ask(Question::Validator),
            Some(Ok(())) => return None,
            Some(Err(_)) if self.provenance.is_proposed => skip(Skip::Discarded),
            Some(Err(rejection @ Fault::IllegalInput { .. }))
                if !self.provenance.is_from_users_generator() =>
            {
                skip(Skip::Unusable(Some(rejection.clone().into())))
            }
            Some(Err(fault)) => Step::Done(blame(&self.provenance.origin, fault.clone())),
        })
    }

    /// `None` if the solution is to be tried, with an expected answer or without one.
    fn about_reference(&self) -> Option<Step> {
        match &self.evidence.expected {
            None if self.rules.oracle.is_reference() => Some(Step::Ask(Question::Reference)),
            None | Some(Expected::Exhausted(_)) => None,
            Some(Expected::Answer { is_nothing: true, .. }) if self.may_be_illegal() => {
                Some(skip(Skip::Unanswered))
            }
            Some(Expected::Answer { keeps_answer_lines: false, .. }) => {
                Some(skip(Skip::Unusable(None)))
            }
            Some(Expected::Answer { .. }) => None,
            Some(Expected::Crashed(crash)) => self.about_crashed_reference(crash.as_ref()),
        }
    }

    fn about_crashed_reference(&self, crash: Option<&Fault>) -> Option<Step> {
        // A validator may leave out a promise, on which an accepted solution relies.
        let may_be_lax = self.provenance.is_proposed && self.rules.oracle == Oracle::Found;
        if self.may_be_illegal() || may_be_lax {
            return Some(skip(Skip::Unanswered));
        }
        if self.rules.may_be_large {
            return None;
        }
        let is_chosen = self.rules.oracle != Oracle::Found;
        match (&self.provenance.origin, crash) {
            (Origin::Constraints, _) if is_chosen => Some(skip(Skip::ReferenceOrFileIsWrong)),
            (Origin::Constraints, _) => Some(skip(Skip::Unanswered)),
            (Origin::Generator(_), None) if is_chosen => Some(Step::Ask(Question::FreshReference)),
            (Origin::Generator(_), Some(crash)) if is_chosen => {
                Some(Step::Done(Outcome::Fault(crash.clone().into())))
            }
            _ => None,
        }
    }

    fn about_failure(&self, failure: &Failure) -> Step {
        let Self { rules, evidence, provenance } = self;
        let is_confirmed = !rules.is_probe;
        if is_confirmed && self.giver() == Some(Giver::Worker) {
            return Step::Ask(Question::FreshReference);
        }
        let cause = match failure {
            Failure::Rejected(cause) => cause,
            Failure::Fault(Fault::ExpectedRefused { .. }) if rules.oracle == Oracle::Found => {
                return skip(Skip::Disputed);
            }
            Failure::Fault(fault) => return Step::Done(blame(&provenance.origin, fault.clone())),
        };
        match cause.verdict() {
            Verdict::Wa if is_confirmed && self.needs_second_opinion() => {
                match evidence.is_disputed {
                    None => Step::Ask(Question::SecondOpinion),
                    Some(true) => skip(Skip::Disputed),
                    Some(false) => self.wrong_answer(cause),
                }
            }
            Verdict::Wa => self.wrong_answer(cause),
            verdict if verdict.is_over_limit() && provenance.may_outdo_judge => {
                match evidence.expected {
                    Some(Expected::Exhausted(_)) => skip(Skip::Unanswered),
                    _ => self.finding(cause, Some(Doubt::GuessedBound)),
                }
            }
            Verdict::Tle if rules.has_default_time => self.over_default_limit(cause),
            Verdict::Mle if rules.has_default_memory => self.over_default_limit(cause),
            _ => self.finding(cause, None),
        }
    }

    /// The answer of an earlier finding came from a reference that may have been mended since.
    fn needs_second_opinion(&self) -> bool {
        match (self.giver(), &self.provenance.origin) {
            (Some(Giver::File), origin) => matches!(origin, Origin::Finding(_)),
            (Some(_), _) => self.rules.oracle == Oracle::Found,
            (None, _) => false,
        }
    }

    fn wrong_answer(&self, cause: &Cause) -> Step {
        let doubt = if self.evidence.may_be_right { Some(Doubt::ManyAnswers) } else { None };
        self.finding(cause, doubt)
    }

    fn over_default_limit(&self, cause: &Cause) -> Step {
        let was_run_again = match self.evidence.roomy_run {
            None => return Step::Ask(Question::RoomyRun),
            Some(RoomyRun::StillOver) => {
                let failure = Finding { is_far_over: true, ..self.failure(cause, None) };
                return Step::Done(Outcome::Finding(failure.into()));
            }
            Some(roomy_run) => roomy_run == RoomyRun::Finished,
        };
        self.finding(cause, Some(Doubt::DefaultLimit { was_run_again }))
    }

    /// The judge's build ended well. An overflow still counts, unless its answer was seen to be right.
    fn about_clean_run(&self) -> Step {
        let is_compared = self.giver().is_some() || self.rules.oracle == Oracle::Interactor;
        let pass = Step::Done(Outcome::Pass { is_compared });
        let crash = match &self.evidence.overflow {
            None if self.rules.checks_overflows || !is_compared => {
                return Step::Ask(Question::Overflow);
            }
            Some(Overflow::Found(crash)) => crash,
            _ => return pass,
        };
        let (cause, is_wrap) = (Cause::Crash(crash.clone()), crash.kind == CrashKind::UnsignedWrap);
        if !is_compared {
            return self.finding(&cause, if is_wrap { Some(Doubt::UnsignedWrap) } else { None });
        }
        if is_wrap || self.rules.oracle != (Oracle::Chosen { may_share_overflows: true }) {
            return pass;
        }
        match self.evidence.reference_overflow {
            None => Step::Ask(Question::ReferenceOverflow),
            Some(Overflow::Found(_)) => self.finding(&cause, Some(Doubt::SharedOverflow)),
            Some(_) => pass,
        }
    }

    fn failure(&self, cause: &Cause, own_doubt: Option<Doubt>) -> Finding {
        let doubts = self.open_doubts(self.giver().is_some()).cloned().chain(own_doubt).collect();
        Finding { cause: cause.clone(), doubts, is_far_over: false }
    }

    fn finding(&self, cause: &Cause, own_doubt: Option<Doubt>) -> Step {
        Step::Done(Outcome::Finding(self.failure(cause, own_doubt).into()))
    }
}

fn skip(reason: Skip) -> Step {
    Step::Done(Outcome::Skip(reason))
}
