//! One run of an interactive problem, and whose fault its end was.

use anyhow::Result;
use xtask_language::Program;
use xtask_model::cause::Cause;
use xtask_model::failure::{Failure, Fault};
use xtask_model::limits::{Limits, Usage};
use xtask_process::{Conversation, End, Launcher, converse};
use xtask_workspace::cases::CaseText;

use super::assess::Allowance;
use super::helpers::{answer_of, reason_in};
use super::{Judge, Run};

impl Judge<'_> {
    /// The run's answer is the file that the interactor wrote, which a checker may read.
    pub(super) fn interact(
        &self,
        launcher: &mut Launcher,
        program: &Program,
        limits: Limits,
        input: &[u8],
        expected: Option<&str>,
    ) -> Result<Run, Fault> {
        let interactor = self.interactor(launcher)?;
        let written = launcher.scratch_file("written", b"")?;
        let mut files = vec![launcher.scratch_file("input", input)?, written.clone()];
        if let Some(expected) = expected {
            files.push(launcher.scratch_file("expected", expected.as_bytes())?);
        }
        let own = Allowance::of(program, limits, 0, None);
        let mut others = Allowance::of(interactor, self.helper_limits(), 0, None);
        others.limits.time += limits.time;
        let programs = [
            (program.invocation.clone(), own.caps()),
            (interactor.invocation.clone().args(&files), others.caps()),
        ];
        let Conversation { solution, interactor: judging, solution_left_first, transcript } =
            converse(launcher, programs)?;

        let judging = Run::assessed(interactor, &others, judging, 0);
        let mut run = match solution {
            Some(solution) => Run::assessed(program, &own, solution, 0),
            None => Run::unfinished(Usage::default()),
        };
        if let Some(&Cause::Waiting { wall, .. }) = run.cause() {
            run.failure = Some(Cause::Stalled { wall }.into());
        }
        // An interactor that is cut off may reject or crash, but it may not run on.
        let is_only_cut_off =
            solution_left_first && run.failure.is_some() && !matches!(judging.end, End::Stopped(_));
        if !is_only_cut_off {
            let failure = if matches!(judging.end, End::Exited(1 | 2)) && judging.crash.is_none() {
                Some(
                    Cause::Refused { checker: interactor.label(), reason: reason_in(&judging) }
                        .into(),
                )
            } else {
                answer_of(interactor, judging).err().map(Failure::Fault)
            };
            run.failure = failure.or(run.failure);
        }
        Ok(Run { answer: std::fs::read(written).unwrap_or_default(), transcript, ..run })
    }

    /// Checks what an interactor wrote, once it has accepted the conversation.
    pub(crate) fn check_interaction(
        &self,
        launcher: &mut Launcher,
        program: &Program,
        case: &CaseText,
        written: &[u8],
    ) -> Result<(), Failure> {
        let expected = case.expected.as_deref();
        match (self.checker(launcher)?, expected) {
            (Some(checker), _) => {
                self.run_checker(launcher, checker, &case.input, written, expected.unwrap_or(""))
            }
            (None, Some(expected)) if !written.trim_ascii().is_empty() => {
                self.compare(program, &case.input, written, expected)
            }
            (None, _) => Ok(()),
        }
    }

    /// Whether a case passed with nothing to compare with its expected output.
    pub(crate) fn leaves_expected_unused(&self, case: &CaseText, run: &Run) -> bool {
        self.config.interactive
            && case.expected.is_some()
            && run.failure.is_none()
            && run.answer.trim_ascii().is_empty()
            && !self.has_checker()
    }
}
