//! One thread's means to generate an input and to try the solution on it.

use std::borrow::Cow;

use anyhow::Context;
use xtask_runtime::{Generated, Order, Rng};

use super::runner::{Actor, Runner};
use crate::judge::{Judge, Program, Trial, as_expected};
use crate::model::limits::Limits;
use crate::model::verdict::{Failure, Verdict};
use crate::model::wording::clip;
use crate::problem::text;
use crate::process::Launcher;

pub const MAX_SIZE: usize = 100;

pub struct Cast<'a> {
    pub judge: &'a Judge<'a>,
    /// There is one or the other.
    pub generator: Option<Actor>,
    pub generator_command: Option<String>,
    pub validator: Option<Actor>,
    pub reference: Actor,
    pub solution: Actor,
}

/// The size and seed of a case. They depend on nothing else, so any number of jobs agree.
/// Sizes cycle, because some mistakes show only on a large input.
pub fn plan(seed: u64, index: u64) -> (usize, u64) {
    let first = Rng::from_seed(seed).int(0..=u64::MAX);
    ((index % MAX_SIZE as u64) as usize + 1, Rng::from_seed(first ^ index).int(0..=u64::MAX))
}

pub struct Lane<'a> {
    pub launcher: Launcher,
    pub cast: &'a Cast<'a>,
    generator: Option<Runner<'a>>,
    validator: Option<Runner<'a>>,
    reference: Runner<'a>,
    solution: Runner<'a>,
}

impl<'a> Lane<'a> {
    pub fn new(cast: &'a Cast) -> Self {
        Self {
            launcher: cast.judge.engine.pool.launcher(),
            cast,
            generator: cast.generator.as_ref().map(Runner::new),
            validator: cast.validator.as_ref().map(Runner::new),
            reference: Runner::new(&cast.reference),
            solution: Runner::new(&cast.solution),
        }
    }

    pub fn input(&mut self, seed: u64, index: u64) -> Result<String, Failure> {
        let (size, seed) = plan(seed, index);
        let Some(command) = &self.cast.generator_command else {
            return Ok(self.generate(&Order::Random { size, seed, record: false })?.input);
        };
        // 31 bits, which every language takes as a seed.
        let command = format!("{} {}", command.trim_end(), seed >> 33);
        let printed =
            Program::helper_command(&command, self.cast.judge).consult(&mut self.launcher, "")?;
        let input =
            text::take(&printed[..], text::MAX_FILE).context("the generator command's output")?;
        Ok(text::normalize(input))
    }

    pub fn generate(&mut self, order: &Order) -> Result<Generated, Failure> {
        let generator = self.generator.as_mut().context("there is no generator.rs")?;
        let request = order.to_bytes();
        let fresh =
            |program: &Program, launcher: &mut Launcher| program.consult_raw(launcher, &request);
        let reply = generator.ask_or(&mut self.launcher, &request, fresh)?;
        let generated =
            Generated::from_bytes(&reply).context("generator.rs gave a broken reply")?;
        Ok(Generated { input: text::normalize(generated.input), ..generated })
    }

    /// The failed trial, if the solution fails on `input` in a process of its own.
    pub fn attempt(&mut self, input: &str) -> Result<Option<Trial>, Failure> {
        self.attempt_under(input, None)
    }

    /// The same, and with `limits` given, under those and without the solution's worker.
    pub fn attempt_under(
        &mut self,
        input: &str,
        limits: Option<Limits>,
    ) -> Result<Option<Trial>, Failure> {
        self.try_input(input, limits).map_err(|failure| {
            Verdict::Error.because(format!(
                "{}\nthe input: {}",
                failure.message,
                clip(input.trim_end(), 400)
            ))
        })
    }

    fn try_input(&mut self, input: &str, limits: Option<Limits>) -> Result<Option<Trial>, Failure> {
        let (judge, launcher) = (self.cast.judge, &mut self.launcher);
        let (reference, solution) = (self.reference.program, self.solution.program);
        if let Some(validator) = &mut self.validator {
            let fresh = |_: &Program, launcher: &mut Launcher| {
                judge.validate(launcher, input).map(|()| Vec::new())
            };
            validator.ask_or(launcher, input.as_bytes(), fresh)?;
        }
        let request_for = |program: &Program| {
            program
                .convention
                .request(input)
                .context("the generator made an input that does not fit")
        };
        let to_reference = request_for(reference)?;
        let same_request = solution.convention.reads_like(&reference.convention);
        let request =
            if same_request { Cow::Borrowed(&*to_reference) } else { request_for(solution)? };

        let ask_afresh = |program: &Program, launcher: &mut Launcher| {
            program.consult_raw(launcher, to_reference.as_bytes())
        };
        let mut expected =
            as_expected(self.reference.ask_or(launcher, to_reference.as_bytes(), ask_afresh)?)?;
        let quick =
            limits.is_none().then(|| self.solution.ask(launcher, request.as_bytes())).flatten();
        if let Some(answer) = &quick
            && judge.check(launcher, solution, [input, &expected], answer).is_ok()
        {
            return Ok(None);
        }

        let limited = limits.map(|limits| solution.with_limits(limits));
        let execution = limited.as_ref().unwrap_or(solution).execute(
            launcher,
            request.as_bytes(),
            expected.len(),
        )?;
        let mut trial = judge.conclude(launcher, solution, input.into(), expected, execution);
        if trial.failure.is_some() {
            // The reference's worker is no more to be trusted than the solution's.
            expected = as_expected(ask_afresh(reference, launcher)?)?;
            if expected != trial.expected {
                self.reference.distrust();
                trial = judge.conclude(launcher, solution, trial.input, expected, trial.execution);
            }
        } else if limits.is_none() {
            self.solution.distrust();
        }
        match &trial.failure {
            Some(failure) if failure.verdict == Verdict::Error => Err(failure.clone()),
            failure => Ok(failure.is_some().then_some(trial)),
        }
    }
}
