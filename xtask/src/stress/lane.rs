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

impl Cast<'_> {
    /// What to send the reference, and what to send the solution.
    fn requests<'a>(&self, input: &'a str) -> anyhow::Result<[Cow<'a, str>; 2]> {
        let [reference, solution] =
            [&self.reference, &self.solution].map(|actor| &actor.program.convention);
        let misfit = "the generator made an input that does not fit";
        let first = reference.request(input).context(misfit)?;
        let second = if solution.reads_like(reference) {
            first.clone()
        } else {
            solution.request(input).context(misfit)?
        };
        Ok([first, second])
    }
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

    /// `Some` if workers alone show that all these cases pass. Asking each worker once for the
    /// lot spares the context switches that would otherwise take most of the time.
    pub fn clear_batch(&mut self, plans: impl Iterator<Item = (usize, u64)>) -> Option<()> {
        let all_loop = [&self.reference, &self.solution]
            .into_iter()
            .chain(&self.validator)
            .all(Runner::can_loop);
        let generator = self.generator.as_mut().filter(|_| all_loop)?;
        let orders: Vec<_> = plans
            .map(|(size, seed)| Order::Random { size, seed, record: false }.to_bytes())
            .collect();
        let launcher = &mut self.launcher;
        let as_input = |reply: Vec<u8>| Some(text::normalize(Generated::from_bytes(&reply)?.input));
        let inputs: Vec<_> = generator
            .ask_all(launcher, &orders)?
            .into_iter()
            .map(as_input)
            .collect::<Option<_>>()?;
        if let Some(validator) = &mut self.validator {
            validator.ask_all(launcher, &inputs)?;
        }
        let requests: Vec<_> =
            inputs.iter().map(|input| self.cast.requests(input).ok()).collect::<Option<_>>()?;
        let side =
            |side: usize| requests.iter().map(|pair| pair[side].as_bytes()).collect::<Vec<_>>();
        let expected = self.reference.ask_all(launcher, &side(0))?;
        let answers = self.solution.ask_all(launcher, &side(1))?;
        inputs.iter().zip(expected).zip(answers).try_for_each(|((input, expected), answer)| {
            let expected = as_expected(expected).ok()?;
            self.cast.judge.check(launcher, self.solution.program, [input, &expected], &answer).ok()
        })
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
    /// With `limits`, it is run under those and its worker is not asked.
    pub fn attempt(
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
        let [to_reference, request] = self.cast.requests(input)?;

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
