//! The real programs, in fresh processes and in workers.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use xtask_constraints::Constraints;
use xtask_judge::{Judge, References, Run, find_kept_state, look_for_overflow};
use xtask_language::Program;
use xtask_model::cause::Earlier;
use xtask_model::failure::{Failure, Fault};
use xtask_model::limits::Limits;
use xtask_process::Launcher;
use xtask_workspace::cases::CaseText;

use super::ask::{Ask, Overflow, Who};
use crate::schedule::Deadline;
use crate::worker::{HelperProgram, WorkerProgram, WorkerReply};

const MISFIT: &str = "the generator made an input that does not fit";

/// A clone has a launcher and workers of its own.
#[derive(Clone)]
pub struct Processes<'a> {
    pub judge: &'a Judge<'a>,
    pub launcher: Launcher,
    pub solution: Program,
    pub references: Arc<References<'a>>,
    pub validator: Option<HelperProgram<'a>>,
    pub constraints: Option<&'a Constraints>,
    /// One for each [`Who`], in that order.
    pub workers: [Option<WorkerProgram<'a>>; 3],
    /// The inputs of the reference's last batch, each with its request. Parsing an input takes as
    /// long as answering it, so the solution reuses these requests if its interface is the same.
    pub last_batch: Vec<(String, String)>,
}

impl Processes<'_> {
    fn program(&self, who: Who) -> Option<&Program> {
        match who {
            Who::Solution | Who::CheckedSolution => Some(&self.solution),
            Who::Reference => Some(&self.references.first()?.program),
        }
    }

    fn requests(&mut self, who: Who, inputs: &[&str]) -> Option<Vec<String>> {
        let last_batch = std::mem::take(&mut self.last_batch);
        let interface = &self.program(who)?.interface;
        if last_batch.iter().map(|(input, _)| input).eq(inputs) {
            return Some(last_batch.into_iter().map(|(_, request)| request).collect());
        }
        let requests = inputs.iter().map(|input| Some(interface.request(input).ok()?.into_owned()));
        let requests: Vec<_> = requests.collect::<Option<_>>()?;
        if who == Who::Reference && interface.reads_like(&self.solution.interface) {
            let inputs = inputs.iter().map(|&input| input.to_owned());
            self.last_batch = inputs.zip(requests.iter().cloned()).collect();
        }
        Some(requests)
    }
}

impl Ask for Processes<'_> {
    fn fork(&self, deadline: Deadline) -> Box<dyn Ask + '_> {
        Box::new(Self { launcher: self.launcher.until(deadline.0), ..self.clone() })
    }

    fn validate(&mut self, inputs: &[&str]) -> Vec<Result<(), Fault>> {
        let Some(validator) = &mut self.validator else { return vec![Ok(()); inputs.len()] };
        let verdicts = validator.ask(&mut self.launcher, inputs, |launcher, input| {
            self.judge.validator.validate(launcher, input).map(|()| Vec::new())
        });
        verdicts.into_iter().map(|verdict| verdict.map(drop)).collect()
    }

    fn serve(&mut self, who: Who, inputs: &[&str], timeout: Duration) -> Option<Vec<WorkerReply>> {
        self.workers[who as usize].as_ref()?;
        let requests = self.requests(who, inputs)?;
        let limits = match who {
            Who::Reference => self.judge.task.limits.for_helpers(),
            _ => self.judge.task.limits.of(&self.solution),
        };
        Some(self.workers[who as usize].as_mut()?.ask(&self.launcher, &requests, limits, timeout))
    }

    fn run(&mut self, case: &CaseText, limits: Limits) -> Result<Run, Fault> {
        let (program, expected) = (&self.solution, case.expected.as_deref());
        let request = program.interface.request(&case.input).context(MISFIT)?;
        self.judge.runner.execute(&mut self.launcher, program, limits, request.as_bytes(), expected)
    }

    fn consult(&mut self, input: &str, time: Duration) -> Result<Vec<u8>, Fault> {
        let reference = self.references.first().context("there is no reference")?;
        let answer = reference.answer(self.judge, &mut self.launcher, input, time);
        // An input that cannot be parsed is blamed on its generator, and not on the reference.
        if let Err(Fault::Setup(_)) = answer {
            reference.program.interface.request(input).context(MISFIT)?;
        }
        answer
    }

    fn second_opinion(&mut self, input: &str) -> Option<Result<Vec<u8>, Fault>> {
        let launcher = &mut self.launcher.until(None);
        let second = self.references.second(launcher)?;
        Some(second.answer(self.judge, launcher, input, self.references.time))
    }

    fn look_for_overflow(&mut self, who: Who, case: &CaseText) -> Overflow {
        let Some(program) = self.program(who).cloned() else { return Overflow::None };
        // The reference's checked build has yet to be compiled, which no deadline may stop.
        let unlimited = &mut self.launcher.until(None);
        let launcher = if who == Who::Reference { unlimited } else { &mut self.launcher };
        match look_for_overflow(&self.judge.runner, launcher, &program, case) {
            Overflow::None if launcher.is_past_deadline() => Overflow::Unfinished,
            overflow => overflow,
        }
    }

    fn compare(&mut self, case: &CaseText, answer: &[u8]) -> Result<(), Failure> {
        // An answer that is the expected one needs no checker program, which is slow to ask.
        let expected = case.expected.as_ref().map(String::as_bytes);
        if !self.judge.task.config.interactive
            && expected
                .is_some_and(|text| text == answer || text.strip_suffix(b"\n") == Some(answer))
        {
            return Ok(());
        }
        self.judge.checker.check(&mut self.launcher, &self.solution, case, answer)
    }

    fn may_be_right(&self, case: &CaseText, answer: &[u8]) -> bool {
        self.judge.checker.may_be_right(&self.solution, case, answer)
    }

    fn keeps_answer_lines(&self, input: &str, answer: &str) -> bool {
        self.constraints.is_none_or(|constraints| constraints.check_answer(input, answer).is_ok())
    }

    fn replay(&mut self, cases: &[CaseText]) -> Option<(usize, Run)> {
        let kept =
            find_kept_state(self.judge, &mut self.launcher, &self.solution, cases).ok()??;
        let earlier = kept.after.iter().map(|&index| cases[index].input.clone()).collect();
        Some((kept.case, kept.into_run(Earlier::Inputs(earlier))))
    }
}
