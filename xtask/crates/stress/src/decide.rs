//! Decides what an input shows: a pass, a skip or a finding. Nothing here runs a program.
//!
//! [`decide`] takes the evidence so far. The result is a decision, or the next question to ask.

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
    /// Whether an input that the validator accepts is known to keep the `?` and `~` lines.
    pub trusts_validator: bool,
    pub oracle: Oracle,
    /// Whether the limits are our defaults, and not the site's.
    pub has_default_time: bool,
    pub has_default_memory: bool,
    pub may_be_large: bool,
    /// Whether the checked build is to run even on inputs whose answers are compared.
    pub checks_overflows: bool,
    /// Whether the input is only a step in shrinking, so that its failure need not be confirmed.
    pub is_shrink_step: bool,
}

/// What tells a right answer from a wrong one.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Oracle {
    #[default]
    None,
    Interactor,
    /// A reference that the user chose. If it began as a copy of the solution, both may overflow
    /// in the same way.
    Chosen {
        may_share_overflows: bool,
    },
    /// A reference from a clone or from the log. Its faults never stop the search, and a second
    /// reference is asked before a wrong answer is reported.
    Found,
}

impl Oracle {
    pub fn is_reference(self) -> bool {
        matches!(self, Self::Chosen { .. } | Self::Found)
    }
}

/// What is known of one input. A field is `None` until its question has been asked.
#[derive(Default)]
pub struct Evidence {
    pub validation: Option<Result<(), Fault>>,
    pub expected: Option<Expected>,
    /// The solution's run. A wrong answer counts as a failure of this run.
    pub run: Option<Run>,
    /// Whether an answer that differs may be one of many right ones.
    pub may_be_right: bool,
    /// Whether a second program objects to the expected answer.
    pub is_disputed: Option<bool>,
    pub far_limit_run: Option<FarLimitRun>,
    pub overflow: Option<Overflow>,
    pub reference_overflow: Option<Overflow>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expected {
    Answer {
        answer_from: AnswerFrom,
        /// The answer is empty or `null`, although no case expects such an answer.
        is_nothing: bool,
        /// The answer satisfies the `answer` lines of `constraints.txt`.
        keeps_answer_lines: bool,
    },
    /// The reference ran out of time, memory or stack, as a brute force may.
    Exhausted(Fault),
    /// The reference crashed. The fault is `None` if that was in a worker, which gives no details.
    Crashed(Option<Fault>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AnswerFrom {
    /// The answer was stored with the input.
    File,
    Worker,
    FreshProcess,
}

/// What the solution did under far higher limits, after it had exceeded our default limit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FarLimitRun {
    StillOver,
    Finished,
    /// The search had no time for such a run.
    NoTime,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Question {
    Validator,
    Reference,
    /// Confirms what the reference's worker did, in a fresh process.
    FreshReference,
    Solution,
    SecondOpinion,
    FarLimitRun,
    Overflow,
    ReferenceOverflow,
}

#[derive(Debug, PartialEq)]
pub enum Step {
    Ask(Question),
    Done(Decision),
}

#[derive(Debug, PartialEq)]
pub enum Decision {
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
    /// The reference crashed on an input that `constraints.txt` calls legal.
    ReferenceOrFileIsWrong,
    /// Two references disagree.
    Disputed,
    /// The solution failed in a worker. That is not confirmed, since a better hit is already known.
    Outranked,
    /// A validator made the input, and then did not accept it. That is nobody's fault.
    Discarded,
    OutOfTime,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub cause: Cause,
    pub doubts: Vec<Doubt>,
    /// Whether the solution also exceeded limits far above our default.
    pub is_far_over: bool,
}

pub fn decide(rules: Rules, provenance: &Provenance, evidence: &Evidence) -> Step {
    let decider = Decider { rules, provenance, evidence };
    if let Some(step) = decider.about_legality().or_else(|| decider.about_reference()) {
        return step;
    }
    match &evidence.run {
        None => Step::Ask(Question::Solution),
        Some(Run { failure: Some(failure), .. }) => decider.about_failure(failure),
        Some(_) => decider.about_clean_run(),
    }
}

/// The decision for an input that cannot be judged. The search stops only if the input came from
/// the user's own generator or `constraints.txt`.
pub fn cannot_judge(origin: &Origin, fault: Fault) -> Decision {
    match origin {
        Origin::Constraints | Origin::Generator(_) => Decision::Fault(fault.into()),
        _ => Decision::Skip(Skip::Unusable(Some(fault.into()))),
    }
}

struct Decider<'a> {
    rules: Rules,
    provenance: &'a Provenance,
    evidence: &'a Evidence,
}

impl Decider<'_> {
    /// Who gave the expected answer, if there is one.
    fn answer_from(&self) -> Option<AnswerFrom> {
        match self.evidence.expected {
            Some(Expected::Answer { answer_from, .. }) => Some(answer_from),
            _ => None,
        }
    }

    /// The input's own doubts, without those that the validator or an answer has removed.
    fn open_doubts(&self, is_answered: bool) -> impl Iterator<Item = &Doubt> {
        self.provenance.doubts.iter().filter(move |doubt| match doubt {
            Doubt::AnswerUnknown(_) => !is_answered,
            _ => !self.rules.trusts_validator,
        })
    }

    fn may_be_illegal(&self) -> bool {
        self.open_doubts(false).next().is_some()
    }

    /// `None` if the validator has accepted the input.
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
            Some(Err(fault)) => Step::Done(cannot_judge(&self.provenance.origin, fault.clone())),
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
        // A validator may fail to check a condition that an accepted solution relies on.
        let validator_may_be_lax =
            self.provenance.is_proposed && self.rules.oracle == Oracle::Found;
        if self.may_be_illegal() || validator_may_be_lax {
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
                Some(Step::Done(Decision::Fault(crash.clone().into())))
            }
            _ => None,
        }
    }

    fn about_failure(&self, failure: &Failure) -> Step {
        let Self { rules, evidence, provenance } = self;
        let must_confirm = !rules.is_shrink_step;
        if must_confirm && self.answer_from() == Some(AnswerFrom::Worker) {
            return Step::Ask(Question::FreshReference);
        }
        let cause = match failure {
            Failure::Rejected(cause) => cause,
            Failure::Fault(Fault::ExpectedRefused { .. }) if rules.oracle == Oracle::Found => {
                return skip(Skip::Disputed);
            }
            Failure::Fault(fault) => {
                return Step::Done(cannot_judge(&provenance.origin, fault.clone()));
            }
        };
        match cause.verdict() {
            Verdict::Wa if must_confirm && self.needs_second_opinion() => {
                match evidence.is_disputed {
                    None => Step::Ask(Question::SecondOpinion),
                    Some(true) => skip(Skip::Disputed),
                    Some(false) => self.wrong_answer(cause),
                }
            }
            Verdict::Wa => self.wrong_answer(cause),
            verdict if verdict.is_over_limit() && provenance.has_guessed_bound => {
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

    /// An answer needs a second opinion if it is from a reference that the user did not choose. So
    /// does the stored answer of an earlier finding, since the reference may have been mended.
    fn needs_second_opinion(&self) -> bool {
        match (self.answer_from(), &self.provenance.origin) {
            (Some(AnswerFrom::File), origin) => matches!(origin, Origin::Finding(_)),
            (Some(_), _) => self.rules.oracle == Oracle::Found,
            (None, _) => false,
        }
    }

    fn wrong_answer(&self, cause: &Cause) -> Step {
        let doubt = if self.evidence.may_be_right { Some(Doubt::ManyAnswers) } else { None };
        self.finding(cause, doubt)
    }

    fn over_default_limit(&self, cause: &Cause) -> Step {
        let was_run_again = match self.evidence.far_limit_run {
            None => return Step::Ask(Question::FarLimitRun),
            Some(FarLimitRun::StillOver) => {
                let finding = Finding { is_far_over: true, ..self.with_doubts(cause, None) };
                return Step::Done(Decision::Finding(finding.into()));
            }
            Some(far_limit_run) => far_limit_run == FarLimitRun::Finished,
        };
        self.finding(cause, Some(Doubt::DefaultLimit { was_run_again }))
    }

    /// For a run that did not fail. An overflow is still a finding, unless an independent reference
    /// gave the same answer.
    fn about_clean_run(&self) -> Step {
        let is_compared = self.answer_from().is_some() || self.rules.oracle == Oracle::Interactor;
        let pass = Step::Done(Decision::Pass { is_compared });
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

    fn with_doubts(&self, cause: &Cause, own_doubt: Option<Doubt>) -> Finding {
        let doubts =
            self.open_doubts(self.answer_from().is_some()).cloned().chain(own_doubt).collect();
        Finding { cause: cause.clone(), doubts, is_far_over: false }
    }

    fn finding(&self, cause: &Cause, own_doubt: Option<Doubt>) -> Step {
        Step::Done(Decision::Finding(self.with_doubts(cause, own_doubt).into()))
    }
}

fn skip(reason: Skip) -> Step {
    Step::Done(Decision::Skip(reason))
}
