use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use xtask_judge::{Engine, Judge, Outcome, Task, debug, diagnose, stand_ins};
use xtask_model::failure::Failure;
use xtask_model::text;
use xtask_model::text::visible::safe;
use xtask_model::text::wording::shell_word;
use xtask_model::verdict::Status;
use xtask_workspace::cases::{Case, CaseText};

use super::context::Context;
use super::flags::{Judging, named_input};
use crate::report::{self, cause, terminal, units};

/// Run a solution once and print its answer
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo xtask run 16928 testdata/baekjoon_16928/sample-1.in
  echo '[[-1,-1],[-1,3]]' | cargo xtask run 909
  cargo xtask run 909 sample-1 --debug")]
pub struct Args {
    problem: String,
    /// A file, or a case's name [default: stdin]
    #[arg(value_name = "FILE")]
    input: Option<PathBuf>,
    /// Build with assertions and overflow checks, and print the command for a debugger
    #[arg(long, conflicts_with = "run")]
    debug: bool,
    #[command(flatten)]
    judging: Judging,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let engine = Engine::new(&context.root, None);
        let mut judge = self.judging.judge(Task::open(&engine, &context.problem(&self.problem)?)?);
        // The input may be the name of a borrowed case, which `test` has reported.
        if self.input.as_ref().is_some_and(|input| !input.exists() && input != Path::new("-")) {
            stand_ins::borrow_cases(&mut judge, &mut engine.pool.launcher())
                .map_err(cause::error)?;
        }
        let (outcome, last_lines) =
            self.answer(&judge).unwrap_or_else(|failure| (failure.into(), String::new()));
        if let Some(message) = cause::of_outcome(&outcome) {
            let badge = terminal::badge(outcome.verdict());
            terminal::aside(&format!("{badge}  {}\n", safe(message)));
        }
        terminal::aside(&last_lines);
        Ok(outcome.verdict().status())
    }

    /// Prints the answer. Also gives the lines that are to follow the verdict.
    fn answer(&self, judge: &Judge) -> Result<(Outcome, String), Failure> {
        let (launcher, problem) = (&mut judge.task.engine.pool.launcher(), &judge.task.problem);
        let submission = self.judging.submission(&problem.root, std::slice::from_ref(problem))?;
        let mut program = judge.runner.build(launcher, &submission)?;
        let mut limits = judge.task.limits.of(&program);
        if self.debug {
            (program, limits) = debug::build(&judge.task, launcher, &program)?;
        }
        if self.input.is_none() && std::io::stdin().is_terminal() {
            terminal::note("type the input, then Ctrl-D");
        }
        let path = self.input.as_deref().unwrap_or(Path::new("-"));
        let mut case = CaseText { input: named_input(&judge.task, path)?, expected: None };
        if judge.task.config.interactive {
            // The interactor may need the answer file.
            let saved =
                judge.task.cases.iter().flat_map(Case::read).find(|own| own.input == case.input);
            case = saved.unwrap_or(case);
        }
        let request = program.interface.request(&case.input).with_context(|| text::origin(path))?;
        let expected = case.expected.as_deref();
        let mut run =
            judge.runner.execute(launcher, &program, limits, request.as_bytes(), expected)?;
        terminal::aside(&(safe(&run.prints) + &safe(&run.stderr)));
        if judge.task.config.interactive {
            terminal::out(&report::test::transcript(&run.transcript));
        } else {
            terminal::out_exact(&run.answer);
        }

        let mut last_lines =
            terminal::paint(terminal::DIM, units::against(run.usage, limits)) + "\n";
        let mut notes = Vec::new();
        if self.debug {
            let words = debug::debugger_command(&judge.task, &program, request.as_bytes(), &run)?;
            let command: Vec<_> = words.iter().map(|word| shell_word(word)).collect();
            last_lines +=
                &format!("to open this run in a debugger:\n{}\n", safe(command.join(" ")));
        } else if let Some(failure) = &mut run.failure {
            notes.extend(diagnose(&judge.runner, launcher, &program, &case, failure));
        }
        let outcome =
            Outcome { failure: run.failure, usage: Some(run.usage), notes, evidence: None };
        Ok((outcome, last_lines))
    }
}
