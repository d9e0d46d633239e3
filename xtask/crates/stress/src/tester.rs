//! Gathers the evidence that `decide` asks for, on one thread.
//!
//! Workers are asked first, for many inputs at once. A worker is believed only when its input
//! passes. Every failure is repeated in a fresh process, and so is a sample of the passes.

use std::time::Duration;

use xtask_judge::{Run, as_expected};
use xtask_model::cause::Cause;
use xtask_model::failure::{Failure, Fault};
use xtask_model::limits::{Limits, Usage};
use xtask_model::verdict::Verdict;

use crate::answers::ask::{Ask, Overflow, Who};
use crate::audit::{Audits, FailedAudit, contradicts};
use crate::conditions::{Conditions, is_empty_answer};
use crate::decide::{
    AnswerFrom, Decision, Expected, FarLimitRun, Oracle, Question, Rules, Skip, Step, cannot_judge,
};
use crate::inputs::input::{Input, Origin};
use crate::inquiry::{Decided, Inquiry};
use crate::schedule::Deadline;
use crate::worker::{WORKER_TIME, WorkerReply};

const LEAST_REFERENCE_TIME: Duration = Duration::from_millis(60);

pub struct Tester<'a> {
    pub programs: Box<dyn Ask + 'a>,
    pub rules: Rules,
    /// The solution's limits.
    pub limits: Limits,
    pub uses_workers: bool,
    /// Set once a worker has failed an audit.
    pub failed_audit: Option<FailedAudit>,
    conditions: &'a Conditions,
    deadline: Deadline,
    audits: Audits,
    /// How often the reference has been too slow. After each time, the reference gets less time.
    reference_timeouts: u32,
}

impl<'a> Tester<'a> {
    pub fn new(programs: &'a dyn Ask, conditions: &'a Conditions, deadline: Deadline) -> Self {
        Self {
            programs: programs.fork(deadline),
            rules: conditions.rules,
            limits: conditions.limits,
            uses_workers: false,
            failed_audit: None,
            conditions,
            deadline,
            audits: Audits::new(conditions),
            reference_timeouts: 0,
        }
    }

    pub fn is_out_of_time(&self) -> bool {
        self.deadline.has_passed()
    }

    pub fn try_one(&mut self, input: Input) -> Decided {
        self.conclude(Inquiry::new(input))
    }

    /// Has the workers answer a whole batch, which saves most of the context switches.
    pub fn begin(&mut self, inputs: Vec<Input>) -> Vec<Inquiry> {
        let mut inquiries: Vec<_> = inputs.into_iter().map(Inquiry::new).collect();
        if inquiries.is_empty() || !self.uses_workers {
            return inquiries;
        }
        let texts: Vec<_> = inquiries.iter().map(|inquiry| inquiry.input.text()).collect();
        let validations = self.programs.validate(&texts);
        for (inquiry, validation) in inquiries.iter_mut().zip(validations) {
            inquiry.evidence.validation = Some(validation);
        }
        for question in [Question::Reference, Question::Solution] {
            let mut waiting: Vec<_> = inquiries.iter_mut().collect();
            waiting.retain(|inquiry| {
                matches!(inquiry.next_step(self.rules), Step::Ask(next) if next == question)
            });
            self.ask_worker(question, &mut waiting);
        }
        inquiries
    }

    /// Asks the remaining questions about one input, until there is a decision.
    pub fn conclude(&mut self, mut inquiry: Inquiry) -> Decided {
        let decision = loop {
            let question = match inquiry.next_step(self.rules) {
                Step::Ask(question) => question,
                Step::Done(decision) => break decision,
            };
            let answered = self.ask(question, &mut inquiry);
            // A run that the deadline stopped proves nothing, so its input is skipped. But these
            // questions come after the solution has run, and that result still counts.
            let is_follow_up = matches!(
                question,
                Question::SecondOpinion
                    | Question::FarLimitRun
                    | Question::Overflow
                    | Question::ReferenceOverflow
            );
            if self.deadline.has_passed() && !is_follow_up {
                break Decision::Skip(Skip::OutOfTime);
            }
            if let Err(fault) = answered {
                break cannot_judge(&inquiry.input.provenance.origin, fault);
            }
        };
        if let Decision::Pass { .. } = decision {
            self.note_pass(&inquiry);
        }
        Decided { inquiry, decision }
    }

    fn note_pass(&mut self, inquiry: &Inquiry) {
        let overflow = &inquiry.evidence.overflow;
        let failed_checks = matches!(overflow, Some(Overflow::Found(_) | Overflow::Unfinished));
        // The input passed. So a worker that failed on it has kept state, unless the checked build
        // failed in a fresh process too.
        if !failed_checks
            && matches!(inquiry.solution_reply, Some(WorkerReply::Died | WorkerReply::Raised))
        {
            self.distrust(Who::Solution, inquiry);
        }
        // Each harmless overflow kills a worker, and one is enough for the remark.
        if matches!(overflow, Some(Overflow::Found(_)))
            && self.rules.oracle != (Oracle::Chosen { may_share_overflows: true })
        {
            self.rules.checks_overflows = false;
        }
        self.failed_audit = self.failed_audit.take().or(self.audits.note_pass(inquiry));
    }

    fn distrust(&mut self, who: Who, inquiry: &Inquiry) {
        self.failed_audit.get_or_insert_with(|| self.audits.failed_audit(who, inquiry));
    }

    fn ask(&mut self, question: Question, inquiry: &mut Inquiry) -> Result<(), Fault> {
        let Inquiry { input: Input { case, .. }, evidence, .. } = inquiry;
        match question {
            Question::Validator => {
                evidence.validation = self.programs.validate(&[&case.input]).pop()
            }
            Question::Reference => {
                if inquiry.reference_reply.is_none() {
                    self.ask_worker(question, &mut [inquiry]);
                }
                if inquiry.evidence.expected.is_none() {
                    self.consult_reference(inquiry, self.reference_time())?;
                }
            }
            Question::FreshReference => {
                // The solution is then judged again, unless the expected answer stays the same.
                let earlier = (case.expected.clone(), evidence.run.take());
                self.consult_reference(inquiry, self.conditions.reference_time)?;
                if inquiry.input.case.expected == earlier.0 {
                    inquiry.evidence.run = earlier.1;
                }
            }
            Question::Solution => {
                if inquiry.solution_reply.is_none() {
                    self.ask_worker(question, &mut [inquiry]);
                }
                if inquiry.evidence.run.is_none() {
                    self.run_solution(inquiry)?;
                }
            }
            Question::SecondOpinion => {
                inquiry.evidence.is_disputed = Some(self.is_disputed(&inquiry.input))
            }
            Question::FarLimitRun => self.run_with_far_limits(inquiry),
            Question::Overflow if self.conditions.has_checked_build => {
                evidence.overflow = Some(self.programs.look_for_overflow(Who::Solution, case));
            }
            Question::Overflow => evidence.overflow = Some(Overflow::None),
            Question::ReferenceOverflow => {
                let overflow = self.programs.look_for_overflow(Who::Reference, case);
                evidence.reference_overflow = Some(overflow);
            }
        }
        Ok(())
    }

    fn reference_time(&self) -> Duration {
        let time = self.conditions.reference_time / (1 + self.reference_timeouts.min(99)).pow(2);
        time.max(LEAST_REFERENCE_TIME)
    }

    /// Asks the worker of the reference or of the solution, if there is one.
    fn ask_worker(&mut self, question: Question, inquiries: &mut [&mut Inquiry]) {
        if inquiries.is_empty() || !self.uses_workers || self.deadline.has_passed() {
            return;
        }
        let is_checked = self.rules.checks_overflows && self.conditions.has_checked_build;
        let (who, timeout) = match question {
            Question::Reference if inquiries.len() == 1 => (Who::Reference, self.reference_time()),
            Question::Reference => {
                (Who::Reference, WORKER_TIME.min(self.conditions.reference_time))
            }
            _ if is_checked => (Who::CheckedSolution, WORKER_TIME.min(2 * self.limits.time)),
            _ => (Who::Solution, WORKER_TIME.min(2 * self.limits.time)),
        };
        let texts: Vec<_> = inquiries.iter().map(|inquiry| inquiry.input.text()).collect();
        let timeout = timeout.min(self.deadline.time_left()).max(Duration::from_millis(1));
        let Some(replies) = self.programs.serve(who, &texts, timeout) else { return };
        self.audits.note_replies(who, &texts, &replies[0]);
        // The input that ended the worker is not known. Each input will be asked again alone.
        if inquiries.len() > 1 && matches!(replies[0], WorkerReply::Died | WorkerReply::OverLimit) {
            return;
        }
        for (inquiry, reply) in inquiries.iter_mut().zip(replies) {
            if who == Who::Reference {
                if let WorkerReply::Answer { time, .. } = reply {
                    inquiry.reference_time = time;
                }
                self.note_reference_reply(inquiry, &reply);
                inquiry.reference_reply = Some(reply);
            } else {
                self.note_solution_reply(inquiry, &reply, is_checked);
                inquiry.solution_reply = Some(reply);
            }
        }
    }

    fn note_reference_reply(&mut self, inquiry: &mut Inquiry, reply: &WorkerReply) {
        match reply {
            WorkerReply::Answer { answer, .. } if !self.audits.reference.is_due() => {
                // An answer that is not text is reported when a fresh process gives it.
                self.set_expected(inquiry, answer.clone(), AnswerFrom::Worker).ok();
            }
            WorkerReply::Raised if !self.audits.reference_failures.is_due() => {
                inquiry.evidence.expected = Some(Expected::Crashed(None));
            }
            WorkerReply::OverLimit => {
                let program = self.conditions.reference.clone().unwrap_or_default().label;
                let failure =
                    Fault::in_helper(program, Cause::TimeLimit { limit: self.reference_time() });
                self.reference_timeouts += 1;
                inquiry.reference_time = Duration::MAX;
                inquiry.evidence.expected = Some(Expected::Exhausted(failure));
            }
            _ => {}
        }
    }

    fn note_solution_reply(
        &mut self,
        inquiry: &mut Inquiry,
        reply: &WorkerReply,
        is_checked: bool,
    ) {
        inquiry.failed_in_worker = *reply == WorkerReply::Raised;
        let WorkerReply::Answer { answer, time } = reply else { return };
        if is_checked {
            inquiry.evidence.overflow = Some(Overflow::None);
        }
        if self.audits.solution.is_due() {
            return;
        }
        inquiry.failed_in_worker = self.programs.compare(&inquiry.input.case, answer).is_err();
        if !inquiry.failed_in_worker {
            let run = Run::unfinished(Usage { time: *time, memory: 0 });
            inquiry.evidence.run = Some(Run { answer: answer.clone(), ..run });
        }
    }

    fn set_expected(
        &self,
        inquiry: &mut Inquiry,
        answer: Vec<u8>,
        answer_from: AnswerFrom,
    ) -> Result<(), Fault> {
        let answer = as_expected(answer)?;
        let is_nothing = !self.conditions.may_answer_nothing && is_empty_answer(&answer);
        let keeps_answer_lines = inquiry.input.provenance.doubts.is_empty()
            || self.programs.keeps_answer_lines(inquiry.input.text(), &answer);
        inquiry.evidence.expected =
            Some(Expected::Answer { answer_from, is_nothing, keeps_answer_lines });
        inquiry.input.case.expected = Some(answer);
        Ok(())
    }

    fn consult_reference(&mut self, inquiry: &mut Inquiry, time: Duration) -> Result<(), Fault> {
        let fresh = self.programs.consult(inquiry.input.text(), time);
        let seen = match &fresh {
            Ok(answer) => Ok(&answer[..]),
            Err(Fault::Helper { failure, .. }) => Err(&**failure),
            Err(fault) => return Err(fault.clone()),
        };
        let is_exhausted = seen.is_err_and(Failure::is_exhaustion);
        if seen.is_err_and(|failure| failure.verdict() == Verdict::Tle) {
            self.reference_timeouts += 1;
            inquiry.reference_time = Duration::MAX;
        }
        if let Some(reply) = &inquiry.reference_reply
            && (contradicts(&mut *self.programs, inquiry.input.text(), reply, seen)
                || seen.is_ok() && matches!(reply, WorkerReply::Died | WorkerReply::Raised))
        {
            self.distrust(Who::Reference, inquiry);
        }
        inquiry.input.case.expected = None;
        inquiry.evidence.expected = match fresh {
            Ok(answer) => return self.set_expected(inquiry, answer, AnswerFrom::FreshProcess),
            Err(failure) if is_exhausted => Some(Expected::Exhausted(failure)),
            Err(failure) => Some(Expected::Crashed(Some(failure))),
        };
        Ok(())
    }

    fn run_solution(&mut self, inquiry: &mut Inquiry) -> Result<(), Fault> {
        // One long run shows both whether the solution is over our default limit, and far over it.
        let far_time = self.conditions.far_limits.time;
        let uses_far_time = self.rules.may_be_large
            && self.rules.has_default_time
            && far_time < self.deadline.time_left();
        let limits =
            if uses_far_time { Limits { time: far_time, ..self.limits } } else { self.limits };
        let mut run = self.programs.run(&inquiry.input.case, limits)?;

        // With no reference, a worker's other answer matters only if the judge shares a process.
        let answers_matter = self.rules.oracle.is_reference() || self.conditions.shares_process;
        let seen = run.failure.as_ref().map_or(Ok(&run.answer[..]), Err);
        if let Some(reply) = &inquiry.solution_reply
            && (answers_matter || seen.is_err())
            && contradicts(&mut *self.programs, inquiry.input.text(), reply, seen)
        {
            self.distrust(Who::Solution, inquiry);
        }
        self.compare(inquiry, &mut run);
        let is_slow = run.failure.is_none() && run.usage.time > self.limits.time;
        if uses_far_time && (is_slow || matches!(run.cause(), Some(Cause::TimeLimit { .. }))) {
            let far_limit_run =
                if is_slow { FarLimitRun::Finished } else { FarLimitRun::StillOver };
            inquiry.evidence.far_limit_run = Some(far_limit_run);
            run.failure = Some(Cause::TimeLimit { limit: self.limits.time }.into());
        }
        inquiry.evidence.run = Some(run);
        Ok(())
    }

    /// Compares the answer of a run that has not failed, and records a wrong answer in the run.
    fn compare(&mut self, inquiry: &mut Inquiry, run: &mut Run) {
        if run.failure.is_none() {
            let case = &inquiry.input.case;
            run.failure = self.programs.compare(case, &run.answer).err();
            inquiry.evidence.may_be_right = matches!(run.cause(), Some(Cause::Mismatch(_)))
                && self.programs.may_be_right(case, &run.answer);
        }
    }

    fn run_with_far_limits(&mut self, inquiry: &mut Inquiry) {
        let far = self.conditions.far_limits;
        let was_slow =
            inquiry.evidence.run.as_ref().is_some_and(|run| run.verdict() == Verdict::Tle);
        inquiry.evidence.far_limit_run = Some(FarLimitRun::NoTime);
        if was_slow && self.deadline.time_left() < far.time {
            return;
        }
        let Ok(mut run) = self.programs.run(&inquiry.input.case, far) else { return };
        if run.verdict().is_over_limit() {
            inquiry.evidence.far_limit_run = Some(FarLimitRun::StillOver);
            return;
        }
        inquiry.evidence.far_limit_run = Some(FarLimitRun::Finished);
        // Under the higher limits, the solution may turn out to be wrong as well as slow.
        self.compare(inquiry, &mut run);
        if run.failure.is_some() {
            inquiry.evidence.run = Some(run);
        }
    }

    /// Whether a second program conflicts with the expected answer, or crashes on the input. For an
    /// earlier finding, whose answer was stored, the present reference is that second program.
    fn is_disputed(&mut self, input: &Input) -> bool {
        let case = &input.case;
        let is_stored = matches!(input.provenance.origin, Origin::Finding(_));
        let reply = if is_stored && self.rules.oracle.is_reference() {
            Some(self.programs.consult(&case.input, self.conditions.reference_time))
        } else {
            self.programs.second_opinion(&case.input)
        };
        match reply {
            Some(Ok(answer)) => self.programs.conflicts(case, &answer),
            Some(Err(Fault::Helper { failure, .. })) => !failure.is_exhaustion(),
            Some(Err(_)) | None => false,
        }
    }
}
