//! One thread's means to try the solution on an input.

use std::borrow::Cow;
use std::time::Duration;

use anyhow::Context;
use xtask_judge::{Judge, Run, as_expected};
use xtask_model::cause::Cause;
use xtask_model::limits::{Limits, Usage};
use xtask_model::text::digest::digest;
use xtask_model::text::wording::clip;
use xtask_model::verdict::Verdict;
use xtask_process::Launcher;
use xtask_workspace::cases::CaseText;

use crate::certainty::doubts_of_cause;
use crate::inputs::Author;
use crate::reference::{Reference, Reply};
use crate::served::Served;
use crate::tally::Tally;
use crate::{Doubt, Inputs};

/// How an input is to be tried.
#[derive(Clone, Copy)]
pub struct Trial {
    pub author: Author,
    /// A large input gets fresh processes, and the reference may fail on it in any way.
    pub is_large: bool,
    /// In place of the solution's limits. Workers know nothing of these, so none is asked.
    pub limits: Option<Limits>,
}

/// An input on which the solution failed in a fresh process.
pub struct Failed {
    pub case: CaseText,
    pub run: Run,
    pub doubts: Vec<Doubt>,
    /// Whether it blew limits far above our default as well.
    pub is_far_over: bool,
}

pub enum Tried {
    /// With a hash of the answer, and with what it took if it ran in a fresh process.
    Passed {
        answer: u64,
        usage: Option<Usage>,
    },
    /// The input turned out not to be legal.
    Skipped,
    Failed(Box<Failed>),
}

/// What the reference has to say about an input.
#[derive(PartialEq)]
enum Expected {
    Answer(String),
    Unknown,
    /// It is likely that the input breaks a promise.
    Illegal,
}

/// A clone has a launcher and workers of its own.
#[derive(Clone)]
pub struct Tester<'a> {
    pub judge: &'a Judge<'a>,
    pub launcher: Launcher,
    pub inputs: Inputs<'a>,
    pub validator: Option<Served<'a>>,
    pub reference: Option<Reference<'a>>,
    pub solution: Served<'a>,
    /// Set in a search that waits for no long run.
    pub longest_run: Option<Duration>,
    pub tally: Tally,
}

/// What to send the solution, and what to send the reference if that differs.
struct Requests<'i> {
    solution: Cow<'i, str>,
    reference: Option<Cow<'i, str>>,
}

impl Requests<'_> {
    fn for_reference(&self) -> &str {
        self.reference.as_ref().unwrap_or(&self.solution)
    }
}

impl<'a> Tester<'a> {
    /// The programs whose workers are audited.
    pub fn answerers(&self) -> impl Iterator<Item = &Served<'a>> {
        self.reference.iter().map(|reference| &reference.served).chain([&self.solution])
    }

    fn requests<'i>(&self, input: &'i str) -> anyhow::Result<Requests<'i>> {
        let misfit = "the generator made an input that does not fit";
        let own = &self.solution.program.interface;
        let mut requests =
            Requests { solution: own.request(input).context(misfit)?, reference: None };
        if let Some(reference) = &self.reference {
            let other = &reference.served.program.interface;
            if !own.reads_like(other) {
                requests.reference = Some(other.request(input).context(misfit)?);
            }
        }
        Ok(requests)
    }

    /// Asks each worker once for many inputs, which spares the context switches that would
    /// otherwise take most of the time. An input that it does not settle is `None`, and needs
    /// [`Self::attempt`].
    pub fn screen(&mut self, inputs: &[&str], author: Author) -> Vec<Option<Tried>> {
        match self.try_to_screen(inputs, author) {
            Some(results) => results,
            None => inputs.iter().map(|_| None).collect(),
        }
    }

    fn try_to_screen(&mut self, inputs: &[&str], author: Author) -> Option<Vec<Option<Tried>>> {
        if inputs.len() < 2 || !self.answerers().all(Served::has_worker) {
            return None;
        }
        match &mut self.validator {
            Some(validator) if validator.has_worker() => {
                validator.ask_all(&self.launcher, inputs)?;
            }
            Some(_) => {
                for input in inputs {
                    self.judge.validate(&mut self.launcher, input).ok()?;
                }
            }
            None => {}
        }
        let requests = inputs.iter().map(|input| self.requests(input).ok());
        let requests: Vec<_> = requests.collect::<Option<_>>()?;
        let own: Vec<_> = requests.iter().map(|request| request.solution.as_bytes()).collect();
        let answers = self.solution.ask_audited(&mut self.launcher, inputs, &own)?;
        let Some(reference) = &mut self.reference else {
            return Some(answers.iter().map(|answer| Some(passed_in_worker(answer))).collect());
        };
        let theirs: Vec<_> = requests.iter().map(Requests::for_reference).collect();
        reference.update_limits();
        let replies = reference.served.ask_audited(&mut self.launcher, inputs, &theirs)?;

        let mut results = Vec::new();
        for ((input, reply), answer) in inputs.iter().zip(replies).zip(answers) {
            results.push(self.settle(input, author, reply, &answer));
        }
        Some(results)
    }

    /// What two workers' answers show, unless it is a failure.
    fn settle(
        &mut self,
        input: &str,
        author: Author,
        reply: Vec<u8>,
        answer: &[u8],
    ) -> Option<Tried> {
        let is_same = reply == answer;
        let expected = as_expected(reply).ok()?;
        if self.shows_illegal(input, author, &expected) {
            self.tally.skip(None);
            return Some(Tried::Skipped);
        }
        if !is_same {
            let case = CaseText { input: input.into(), expected: Some(expected) };
            self.judge.check(&mut self.launcher, &self.solution.program, &case, answer).ok()?;
        }
        self.tally.compared += 1;
        Some(passed_in_worker(answer))
    }

    /// Tries the solution on `input`. A helper's fault is `Err`.
    pub fn attempt(&mut self, input: &str, trial: Trial) -> Result<Tried, Cause> {
        let tried = self.try_input(input, trial).map_err(|cause| on_input(input, cause))?;
        if let Tried::Skipped = tried {
            self.tally.skip(None);
        }
        Ok(tried)
    }

    fn try_input(&mut self, input: &str, trial: Trial) -> Result<Tried, Cause> {
        let requests = self.requests(input)?;
        if !self.is_legal(input, trial.author)? {
            return Ok(Tried::Skipped);
        }
        let uses_workers = trial.limits.is_none() && !trial.is_large;
        let expected = self.expected(input, &requests, trial, uses_workers)?;
        let Some(mut case) = case_of(input, expected) else { return Ok(Tried::Skipped) };
        let is_uncompared = self.reference.is_some() && case.expected.is_none();
        self.tally.uncompared += u64::from(is_uncompared);
        self.tally.compared += u64::from(case.expected.is_some());

        // Only a fresh run looks for the overflow that the missing answer would have shown.
        let asks_worker = uses_workers && !is_uncompared;
        if asks_worker && let Some(passed) = self.passes_in_worker(&case, &requests.solution) {
            return Ok(passed);
        }
        let limits = trial.limits.unwrap_or(self.solution.limits);
        let mut run = self.run_fresh(&case, limits)?;
        if asks_worker && run.cause.is_none() {
            self.solution.blame_worker();
        }
        // The reference's worker is no more to be trusted than the solution's.
        if let Some(reference) = &mut self.reference
            && asks_worker
            && run.cause.is_some()
        {
            let fresh = reference.patient_answer(&mut self.launcher, requests.for_reference());
            if fresh != case.expected {
                reference.served.report_misleading();
                case.expected = fresh;
                run = self.run_fresh(&case, limits)?;
            }
        }
        self.tally.partly_checked += u64::from(run.is_partly_checked);
        let passed = Tried::Passed { answer: digest(&run.answer), usage: Some(run.usage) };
        match self.failure_of(trial.author, case, run)? {
            Some(failed) => Ok(Tried::Failed(failed.into())),
            None => Ok(passed),
        }
    }

    fn is_legal(&mut self, input: &str, author: Author) -> Result<bool, Cause> {
        let Some(validator) = &mut self.validator else { return Ok(true) };
        if validator.ask(&self.launcher, input.as_bytes()).is_some() {
            return Ok(true);
        }
        match self.judge.validate(&mut self.launcher, input) {
            Ok(()) => validator.blame_worker(),
            Err(rejection @ Cause::IllegalInput { .. }) if author != Author::OwnProgram => {
                self.tally.skip_reason.get_or_insert_with(|| on_input(input, rejection));
                return Ok(false);
            }
            Err(fault) => return Err(fault),
        }
        Ok(true)
    }

    fn expected(
        &mut self,
        input: &str,
        requests: &Requests,
        trial: Trial,
        uses_worker: bool,
    ) -> Result<Expected, Cause> {
        let Some(reference) = &mut self.reference else { return Ok(Expected::Unknown) };
        let reply = if uses_worker {
            reference.reply(&mut self.launcher, input, requests.for_reference())?
        } else {
            reference.fresh_reply(&mut self.launcher, requests.for_reference())?
        };
        let (failure, expected) = match reply {
            Reply::Answer(answer) if self.shows_illegal(input, trial.author, &answer) => {
                return Ok(Expected::Illegal);
            }
            Reply::Answer(answer) => return Ok(Expected::Answer(answer)),
            Reply::Exhausted(failure) => (failure, Expected::Unknown),
            Reply::Crashed(failure) if self.may_be_illegal(trial.author) => {
                self.tally.unanswered += 1;
                (failure, Expected::Illegal)
            }
            Reply::Crashed(failure) if trial.is_large || trial.author == Author::TestcaseAc => {
                (failure, Expected::Unknown)
            }
            Reply::Crashed(failure) if trial.author == Author::OwnProgram => return Err(failure),
            // Either the file or the reference is wrong. Other inputs may still find something.
            Reply::Crashed(failure) => {
                self.tally.reference_fault.get_or_insert_with(|| on_input(input, failure.clone()));
                (failure, Expected::Illegal)
            }
        };
        self.tally.reference_failure.get_or_insert_with(|| on_input(input, failure));
        Ok(expected)
    }

    fn may_be_illegal(&self, author: Author) -> bool {
        !self.doubts_of_input(author, false).is_empty()
    }

    /// Whether the reference's answer shows that the input breaks a promise.
    fn shows_illegal(&mut self, input: &str, author: Author, answer: &str) -> bool {
        let (Author::Constraints, Some(generator)) = (author, self.inputs.constraints) else {
            return false;
        };
        let gave_nothing = self.reference.iter().any(|reference| reference.gave_nothing(answer));
        if gave_nothing && self.may_be_illegal(author) {
            self.tally.unanswered += 1;
            return true;
        }
        generator.constraints().check_answer(input, answer).is_err()
    }

    fn passes_in_worker(&mut self, case: &CaseText, request: &str) -> Option<Tried> {
        let answers = self.solution.ask_audited(&mut self.launcher, &[&case.input], &[request])?;
        self.judge.check(&mut self.launcher, &self.solution.program, case, &answers[0]).ok()?;
        Some(passed_in_worker(&answers[0]))
    }

    pub fn run_fresh(&mut self, case: &CaseText, limits: Limits) -> Result<Run, Cause> {
        let program = &self.solution.program;
        let request = program.interface.request(&case.input)?;
        self.judge.run_text(&mut self.launcher, program, limits, case, &request)
    }

    /// `None` for a run that passed.
    pub fn failure_of(
        &self,
        author: Author,
        case: CaseText,
        run: Run,
    ) -> Result<Option<Failed>, Cause> {
        let Some(cause) = &run.cause else { return Ok(None) };
        if cause.verdict() == Verdict::Error {
            return Err(cause.clone());
        }
        let mut doubts = self.doubts_of_input(author, case.expected.is_some());
        doubts.extend(doubts_of_cause(self.judge, cause));
        Ok(Some(Failed { case, run, doubts, is_far_over: false }))
    }
}

fn passed_in_worker(answer: &[u8]) -> Tried {
    Tried::Passed { answer: digest(answer), usage: None }
}

/// `None` for an input that is to be skipped.
fn case_of(input: &str, expected: Expected) -> Option<CaseText> {
    let expected = match expected {
        Expected::Answer(answer) => Some(answer),
        Expected::Unknown => None,
        Expected::Illegal => return None,
    };
    Some(CaseText { input: input.into(), expected })
}

fn on_input(input: &str, cause: Cause) -> Cause {
    Cause::OnInput { input: clip(input.trim_end(), 400).into(), cause: cause.into() }
}
