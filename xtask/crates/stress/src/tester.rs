//! One thread's means to make an input and to try the solution on it.

use std::borrow::Cow;

use anyhow::Context;
use xtask_judge::{Judge, Run, as_expected};
use xtask_model::cause::Cause;
use xtask_model::limits::{Limits, Usage};
use xtask_model::text::digest::Distinct;
use xtask_model::text::wording::clip;
use xtask_model::verdict::Verdict;
use xtask_process::Launcher;
use xtask_workspace::cases::CaseText;

use super::inputs::{Inputs, Plan};
use super::reference::{Excuse, Reference};
use super::served::Served;

/// An input on which the solution failed in a fresh process.
pub struct Failed {
    pub case: CaseText,
    pub run: Run,
}

pub enum Tried {
    /// With what it took, if it ran in a fresh process.
    Passed(Option<Usage>),
    /// The validator rejects an input that `constraints.txt` allows.
    Skipped,
    Failed(Box<Failed>),
}

/// What the inputs of a search were like.
#[derive(Clone, Default)]
pub struct Tally {
    pub distinct: Distinct,
    pub empty: u64,
    pub skipped: u64,
    /// Those that the reference had no answer for.
    pub uncompared: u64,
}

impl Tally {
    pub fn add(&mut self, input: &str) {
        self.distinct.add(input);
        self.empty += u64::from(input.trim().is_empty());
    }

    pub fn merge(&mut self, other: &Self) {
        self.distinct.merge(&other.distinct);
        self.empty += other.empty;
        self.skipped += other.skipped;
        self.uncompared += other.uncompared;
    }
}

/// A clone has a launcher and workers of its own.
#[derive(Clone)]
pub struct Tester<'a> {
    pub judge: &'a Judge<'a>,
    pub launcher: Launcher,
    pub inputs: Inputs<'a>,
    pub validator: Option<Served<'a>>,
    pub reference: Option<Reference<'a>>,
    pub excuse: Excuse,
    /// Where there is no reference, its worker is a build that stops at an overflow.
    pub solution: Served<'a>,
    pub tally: Tally,
}

impl<'a> Tester<'a> {
    /// The programs whose workers are audited.
    pub fn answerers(&mut self) -> impl Iterator<Item = &mut Served<'a>> {
        self.reference.iter_mut().map(|it| &mut it.served).chain([&mut self.solution])
    }

    /// What to send the solution, and what to send the reference if that differs.
    fn requests<'i>(&self, input: &'i str) -> anyhow::Result<(Cow<'i, str>, Option<Cow<'i, str>>)> {
        let misfit = "the generator made an input that does not fit";
        let own = &self.solution.program.interface;
        let other = self.reference.as_ref().map(|it| &it.served.program.interface);
        let other = other.filter(|other| !own.reads_like(other)).map(|other| other.request(input));
        Ok((own.request(input).context(misfit)?, other.transpose().context(misfit)?))
    }

    /// `Some` if workers alone show that all these cases pass. Asking each worker once for the
    /// lot spares the context switches that would otherwise take most of the time.
    pub fn pass_batch(&mut self, plans: &[Plan]) -> Option<()> {
        if !self.answerers().all(|served| served.has_worker()) {
            return None;
        }
        let inputs = self.inputs.batch(&mut self.launcher, plans)?;
        match &mut self.validator {
            Some(validator) if validator.has_worker() => {
                drop(validator.ask_all(&self.launcher, &inputs)?)
            }
            Some(_) => inputs
                .iter()
                .try_for_each(|input| self.judge.validate(&mut self.launcher, input).ok())?,
            None => {}
        }
        let requests: Vec<_> =
            inputs.iter().map(|input| self.requests(input).ok()).collect::<Option<_>>()?;
        let own: Vec<_> = requests.iter().map(|(own, _)| own.as_bytes()).collect();
        let answers = self.solution.ask_audited(&mut self.launcher, &inputs, &own)?;
        let mut expected = Vec::new();
        if let Some(reference) = &mut self.reference {
            let theirs: Vec<_> = requests
                .iter()
                .map(|(own, other)| other.as_ref().unwrap_or(own).as_bytes())
                .collect();
            reference.set_limits(self.excuse);
            expected = reference.served.ask_audited(&mut self.launcher, &inputs, &theirs)?;
        }
        for ((input, expected), answer) in inputs.iter().zip(expected).zip(answers) {
            if expected != answer {
                let case =
                    CaseText { input: input.clone(), expected: Some(as_expected(expected).ok()?) };
                self.judge
                    .check(&mut self.launcher, &self.solution.program, &case, &answer)
                    .ok()?;
            }
        }
        inputs.iter().for_each(|input| self.tally.add(input));
        Some(())
    }

    /// Makes an input, counts it, and tries it.
    pub fn try_plan(&mut self, plan: Plan) -> Result<Tried, Cause> {
        let input = match self.inputs.input(&mut self.launcher, plan) {
            // Lines that are hard to satisfy may defeat one seed and not the next.
            Err(_) if self.inputs.is_from_constraints() => {
                self.tally.skipped += 1;
                return Ok(Tried::Skipped);
            }
            input => input?,
        };
        self.tally.add(&input);
        self.attempt(&input, None)
    }

    /// Tries the solution on `input`. With `limits`, no worker is asked.
    pub fn attempt(&mut self, input: &str, limits: Option<Limits>) -> Result<Tried, Cause> {
        self.try_input(input, limits).map_err(|cause| Cause::OnInput {
            input: clip(input.trim_end(), 400).into(),
            cause: cause.into(),
        })
    }

    fn is_legal(&mut self, input: &str) -> Result<bool, Cause> {
        let Some(validator) = &mut self.validator else { return Ok(true) };
        if validator.ask(&self.launcher, input.as_bytes()).is_none() {
            match self.judge.validate(&mut self.launcher, input) {
                Err(Cause::IllegalInput { .. }) if self.inputs.is_from_constraints() => {
                    return Ok(false);
                }
                verdict => verdict?,
            }
            validator.blame_worker();
        }
        Ok(true)
    }

    fn try_input(&mut self, input: &str, limits: Option<Limits>) -> Result<Tried, Cause> {
        let (request, other) = self.requests(input)?;
        let to_reference = other.as_ref().unwrap_or(&request);
        if !self.is_legal(input)? {
            self.tally.skipped += 1;
            return Ok(Tried::Skipped);
        }
        let Self { judge, launcher, reference, solution, excuse, tally, .. } = self;
        let expected = match reference {
            Some(reference) if limits.is_some() => {
                reference.fresh_answer(launcher, to_reference, *excuse)?
            }
            Some(reference) => reference.answer(launcher, (input, to_reference), *excuse)?,
            None => None,
        };
        let is_uncompared = reference.is_some() && expected.is_none();
        tally.uncompared += u64::from(is_uncompared);
        let mut case = CaseText { input: input.into(), expected };
        let asks_worker = limits.is_none() && !is_uncompared;
        if asks_worker
            && let Some(answers) = solution.ask_audited(launcher, &[input], &[request.as_bytes()])
            && judge.check(launcher, &solution.program, &case, &answers[0]).is_ok()
        {
            return Ok(Tried::Passed(None));
        }

        let own_limits = limits.unwrap_or(solution.limits);
        let mut run = judge.run_text(launcher, &solution.program, own_limits, &case, &request)?;
        if run.cause.is_none() && asks_worker {
            solution.blame_worker();
        }
        // The reference's worker is no more to be trusted than the solution's.
        if let Some(reference) = reference.as_mut().filter(|_| run.cause.is_some() && asks_worker) {
            let expected = reference.fresh_answer(launcher, to_reference, *excuse)?;
            if expected != case.expected {
                reference.served.blame_worker();
                case.expected = expected;
                run = judge.run_text(launcher, &solution.program, own_limits, &case, &request)?;
            }
        }
        match run.cause.clone() {
            Some(cause) if cause.verdict() == Verdict::Error => Err(cause),
            Some(_) => Ok(Tried::Failed(Failed { case, run }.into())),
            None => Ok(Tried::Passed(Some(run.usage))),
        }
    }
}
