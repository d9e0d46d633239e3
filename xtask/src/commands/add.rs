use std::path::PathBuf;

use anyhow::{Context as _, Result, bail, ensure};
use xtask_import::scaffold::{CaseName, Change, Scaffold};
use xtask_judge::{Engine, Judge, References, constraints};
use xtask_model::failure::Fault;
use xtask_model::text;
use xtask_model::text::wording::{clip, shown, tool};
use xtask_model::verdict::Status;
use xtask_statement::panel;
use xtask_workspace::cases::{CaseText, UNCHECKED};
use xtask_workspace::{Helper, Problem, files};

use super::context::Context;
use crate::clipboard;
use crate::report::{self, cause, changes, terminal};

/// Save one case
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo xtask add 16928 --input in.txt --expected out.txt --name long-snake
  cargo xtask add 16928 --input in.txt       the answer comes from the reference
  cargo xtask add 909 --paste                a copied wrong-answer panel")]
pub struct Args {
    problem: String,
    /// The input; - is stdin
    #[arg(long, value_name = "FILE", required_unless_present = "paste")]
    input: Option<PathBuf>,
    /// The expected output [default: the reference's answer]
    #[arg(long, value_name = "FILE")]
    expected: Option<PathBuf>,
    /// The case's name [default: case-N]
    #[arg(long)]
    name: Option<String>,
    /// Take LeetCode's wrong-answer panel, or a bare input, from the clipboard
    #[arg(long, conflicts_with = "input")]
    paste: bool,
    /// Save it under unchecked/, with no answer, to be judged on time, memory and crashes
    #[arg(long, conflicts_with = "expected")]
    unchecked: bool,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let problem = context.problem(&self.problem)?;
        ensure!(
            self.input.is_none() || self.input != self.expected || self.input != Some("-".into()),
            "stdin can give the input or the expected output, not both"
        );
        let (input, in_panel) = self.input(&problem)?;
        let engine = Engine::new(&problem.root, None);
        let judge = Judge::new(context.task_with_log(&engine, &problem)?);
        let is_unchecked =
            self.unchecked || self.name.as_ref().is_some_and(|name| name.starts_with(UNCHECKED));
        let expected = match (&self.expected, in_panel) {
            (Some(path), _) => Some(text::read_argument(path, text::MAX_FILE)?),
            _ if is_unchecked || judge.task.config.interactive => None,
            (None, Some(expected)) => Some(expected),
            (None, None) => Some(ask_reference(&judge, &input)?),
        };
        let folder = if is_unchecked { UNCHECKED } else { "" };
        let name = match &self.name {
            Some(name) => format!("{folder}{}", name.strip_prefix(folder).unwrap_or(name)),
            None => format!("{folder}case"),
        };
        let name = match self.name {
            Some(_) => CaseName::Given(&name),
            None => CaseName::Numbered { prefix: &name },
        };
        let case = CaseText { input, expected };
        let mut scaffold = Scaffold::new(&problem);
        scaffold.add_case(&case, name)?;
        if let [Change::Conflicts { case }] = &scaffold.changes[..] {
            bail!(
                "{case} has this input with another expected output; correct it there, or pass \
                 --name"
            );
        }
        changes::print(&problem, &scaffold.changes, &[]);
        warn_if_illegal(&judge, &case.input);
        Ok(Status::Fine)
    }

    /// The input, and the expected output if it came in a panel that has one.
    fn input(&self, problem: &Problem) -> Result<(String, Option<String>)> {
        let (origin, text) = match &self.input {
            Some(path) => (text::origin(path), text::read_argument(path, text::MAX_FILE)?),
            None => ("the clipboard".into(), clipboard::paste(text::MAX_FILE)?),
        };
        panel::read_case(text, problem.site().style, self.paste).context(origin)
    }
}

/// A validator program decides if there is one, and otherwise `constraints.txt` does.
fn warn_if_illegal(judge: &Judge, input: &str) {
    let not_checked = |fault| {
        terminal::note(format!("the case was not checked: {}", cause::describe_fault(&fault)))
    };
    if judge.task.problem.helper(Helper::Validator).is_some() {
        match judge.validator.validate(&mut judge.task.engine.pool.launcher(), input) {
            Ok(()) => {}
            Err(fault @ Fault::IllegalInput { .. }) => {
                terminal::warn(cause::describe_fault(&fault))
            }
            Err(fault) => not_checked(fault),
        }
        return;
    }
    match constraints::for_checking(&judge.task) {
        Ok(None) => {}
        Ok(Some(constraints)) => {
            if let Err(why) = constraints.check(input) {
                terminal::warn(format!("the case breaks constraints.txt: {why:#}"));
            }
        }
        Err(fault) => not_checked(fault),
    }
}

fn ask_reference(judge: &Judge, input: &str) -> Result<String> {
    let (problem, launcher) = (&judge.task.problem, &mut judge.task.engine.pool.launcher());
    judge.validator.validate(launcher, input).map_err(cause::error)?;
    // Here a reference that began as a copy of the solution is asked all the same.
    let references =
        References::open(judge, launcher, None, None, judge.task.limits.for_helpers().time);
    let references = references.map_err(cause::error)?;
    let Some(reference) = references.first() else {
        for path in problem.passed_over() {
            terminal::note(changes::passed_over(&path));
        }
        report::stress::print_passed_over(&references.passed_over);
        bail!(
            "there is no expected output, and no {} to work it out; pass --expected FILE, or start \
             one with `{} new {} --helper reference`",
            shown(&problem.helper_path(Helper::Reference)),
            tool(),
            problem.name
        );
    };
    let answer = references.agreed_answer(launcher, input).map_err(cause::error)?;
    let answer = answer.context("two accepted solutions disagree on this input, so it may not be legal; pass --expected FILE")?;
    let name = files::name(reference.label.as_ref());
    terminal::note(format!("{name} answers {}", clip(answer.trim_end(), 80)));
    Ok(answer)
}
