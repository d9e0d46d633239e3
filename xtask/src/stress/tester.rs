//! One thread's means to generate an input and to try the solution on it.

use std::borrow::Cow;

use anyhow::Context;
use xtask_runtime::{Generated, GeneratorRequest, Rng};

use super::served::Served;
use crate::judge::{Judge, Run, as_expected};
use crate::language::{Interface, Program};
use crate::model::cause::Cause;
use crate::model::limits::Limits;
use crate::model::verdict::Verdict;
use crate::process::Launcher;
use crate::text;
use crate::text::digest::Distinct;
use crate::text::wording::clip;
use crate::workspace::cases::CaseText;

pub const MAX_SIZE: usize = 100;

/// The size and seed of a case. They depend on nothing else, so any number of jobs agree.
/// Sizes cycle, because some mistakes show only on a large input.
pub fn plan(seed: u64, index: u64) -> (usize, u64) {
    let first = Rng::from_seed(seed).int(0..=u64::MAX);
    ((index % MAX_SIZE as u64) as usize + 1, Rng::from_seed(first ^ index).int(0..=u64::MAX))
}

/// An input on which the solution failed in a fresh process.
pub struct Failed {
    pub case: CaseText,
    pub run: Run,
}

/// What the inputs of a search were like.
#[derive(Clone, Default)]
pub struct Tally {
    pub distinct: Distinct,
    pub empty: u64,
}

impl Tally {
    pub fn add(&mut self, input: &str) {
        self.distinct.add(input);
        self.empty += u64::from(input.trim().is_empty());
    }

    pub fn merge(&mut self, other: &Self) {
        self.distinct.merge(&other.distinct);
        self.empty += other.empty;
    }
}

/// A clone has a launcher and workers of its own.
#[derive(Clone)]
pub struct Tester<'a> {
    pub judge: &'a Judge<'a>,
    pub launcher: Launcher,
    /// There is one or the other.
    pub generator: Option<Served<'a>>,
    pub generator_command: Option<String>,
    pub validator: Option<Served<'a>>,
    pub reference: Served<'a>,
    pub solution: Served<'a>,
    pub tally: Tally,
}

impl Tester<'_> {
    /// What to send the reference, and what to send the solution.
    fn requests<'a>(&self, input: &'a str) -> anyhow::Result<[Cow<'a, str>; 2]> {
        let [reference, solution] =
            [&self.reference, &self.solution].map(|it| &it.program.interface);
        let misfit = "the generator made an input that does not fit";
        let first = reference.request(input).context(misfit)?;
        let second = if solution.reads_like(reference) {
            first.clone()
        } else {
            solution.request(input).context(misfit)?
        };
        Ok([first, second])
    }

    /// `Some` if workers alone show that all these cases pass. Asking each worker once for the
    /// lot spares the context switches that would otherwise take most of the time.
    pub fn pass_batch(&mut self, plans: &[(usize, u64)]) -> Option<()> {
        let programs = [&self.reference, &self.solution].into_iter().chain(&self.validator);
        if !programs.into_iter().all(Served::has_worker) {
            return None;
        }
        let request =
            |&(size, seed)| GeneratorRequest::Random { size, seed, record: false }.to_bytes();
        let requests: Vec<_> = plans.iter().map(request).collect();
        let replies = self.generator.as_mut()?.ask_all(&self.launcher, &requests)?;
        let as_input = |reply: &Vec<u8>| Some(text::normalize(Generated::from_bytes(reply)?.input));
        let inputs: Vec<_> = replies.iter().map(as_input).collect::<Option<_>>()?;
        if let Some(validator) = &mut self.validator {
            validator.ask_all(&self.launcher, &inputs)?;
        }
        let requests: Vec<_> =
            inputs.iter().map(|input| self.requests(input).ok()).collect::<Option<_>>()?;
        let side =
            |side: usize| requests.iter().map(|pair| pair[side].as_bytes()).collect::<Vec<_>>();
        let expected = self.reference.ask_audited(&mut self.launcher, &inputs, &side(0))?;
        let answers = self.solution.ask_audited(&mut self.launcher, &inputs, &side(1))?;
        let empty = inputs.iter().filter(|input| input.trim().is_empty()).count();
        for ((input, expected), answer) in inputs.into_iter().zip(expected).zip(answers) {
            self.tally.distinct.add(&input);
            let case = CaseText { input, expected: as_expected(expected).ok()? };
            self.judge.check(&mut self.launcher, &self.solution.program, &case, &answer).ok()?;
        }
        self.tally.empty += empty as u64;
        Some(())
    }

    pub fn input(&mut self, seed: u64, index: u64) -> Result<String, Cause> {
        let (size, seed) = plan(seed, index);
        let Some(command) = &self.generator_command else {
            return Ok(self
                .generate(&GeneratorRequest::Random { size, seed, record: false })?
                .input);
        };
        // 31 bits, which every language takes as a seed.
        let command =
            Program::command(&format!("{} {}", command.trim_end(), seed >> 33), Interface::Stdio);
        let printed = self.judge.consult(&mut self.launcher, &command, &[])?;
        let input =
            text::take(&printed[..], text::MAX_FILE).context("the generator command's output")?;
        Ok(text::normalize(input))
    }

    pub fn generate(&mut self, request: &GeneratorRequest) -> Result<Generated, Cause> {
        let generator = self.generator.as_mut().context("there is no generator.rs")?;
        let reply = generator.consult(&mut self.launcher, &request.to_bytes())?;
        let generated =
            Generated::from_bytes(&reply).context("generator.rs gave a broken reply")?;
        Ok(Generated { input: text::normalize(generated.input), ..generated })
    }

    /// Tries the solution on `input`. With `limits`, its worker is not asked.
    pub fn attempt(
        &mut self,
        input: &str,
        limits: Option<Limits>,
    ) -> Result<Option<Failed>, Cause> {
        self.try_input(input, limits).map_err(|cause| Cause::OnInput {
            input: clip(input.trim_end(), 400).into(),
            cause: cause.into(),
        })
    }

    fn try_input(&mut self, input: &str, limits: Option<Limits>) -> Result<Option<Failed>, Cause> {
        let [to_reference, request] = self.requests(input)?;
        let Self { judge, launcher, validator, reference, solution, .. } = self;
        if let Some(validator) = validator
            && validator.ask(launcher, input.as_bytes()).is_none()
        {
            judge.validate(launcher, input)?;
            validator.distrust();
        }
        let expected = as_expected(
            match reference.ask_audited(launcher, &[input], &[to_reference.as_bytes()]) {
                Some(mut answers) => answers.remove(0),
                None => reference.consult(launcher, to_reference.as_bytes())?,
            },
        )?;
        let mut case = CaseText { input: input.into(), expected };
        if limits.is_none()
            && let Some(answers) = solution.ask_audited(launcher, &[input], &[request.as_bytes()])
            && judge.check(launcher, &solution.program, &case, &answers[0]).is_ok()
        {
            return Ok(None);
        }

        let (program, own_limits) = (&solution.program, limits.unwrap_or(solution.limits));
        let mut run = judge.execute(
            launcher,
            program,
            own_limits,
            request.as_bytes(),
            Some(case.expected.len()),
        )?;
        if run.cause.is_none() && judge.check(launcher, program, &case, &run.answer).is_ok() {
            if limits.is_none() {
                solution.distrust();
            }
            return Ok(None);
        }
        // The reference's worker is no more to be trusted than the solution's.
        let expected =
            as_expected(judge.consult(launcher, &reference.program, to_reference.as_bytes())?)?;
        if expected != case.expected {
            reference.distrust();
            case.expected = expected;
        }
        run.cause = run.cause.or_else(|| judge.check(launcher, program, &case, &run.answer).err());
        match run.cause.clone() {
            Some(cause) if cause.verdict() == Verdict::Error => Err(cause),
            cause => Ok(cause.map(|_| Failed { case, run })),
        }
    }
}
