//! The command line. Each command has a file, which only wires other modules together.

mod add;
mod copy;
mod explain;
mod flags;
mod generate;
mod init;
mod listen;
mod log;
mod new;
mod run;
mod stress;
mod test;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, Subcommand};
use xtask_judge::{AcceptedAttempt, Engine, Task};
use xtask_language::Source;
use xtask_model::text::wording::{shown, tool};
use xtask_model::verdict::{Status, Verdict};
use xtask_practice::History;
use xtask_workspace::{Catalog, Problem, Root};

use crate::report::{CommandLine, terminal};

/// Test, stress, paste and log solutions for LeetCode, Baekjoon and other judges, offline.
#[derive(Parser)]
#[command(version, bin_name = tool(), after_help = "\
Examples:
  cargo xtask test                         judge every solution
  cargo xtask new baekjoon_1000 --paste    start a problem from a copied statement
  cargo xtask stress 909                   look for an input that breaks a solution
  cargo xtask copy 909                     test it and put it on the clipboard

A PROBLEM is a name (leetcode_909), an id (909), a path or a URL.
Exit codes: 0 all is well, 1 a solution was rejected, 2 a fault in the command, data or set-up.")]
pub struct Cli {
    /// The folder with solutions/ and testdata/ [default: the nearest at or above this one]
    #[arg(long, global = true, value_name = "DIR", display_order = 100)]
    root: Option<PathBuf>,
    /// rust, cpp, python, java, or a language of .xtask.toml [default: the solution's own]
    #[arg(long, global = true, value_name = "LANGUAGE", display_order = 100)]
    lang: Option<String>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Test(test::Args),
    Run(run::Args),
    Init(init::Args),
    New(new::Args),
    Add(add::Args),
    Listen(listen::Args),
    Stress(stress::Args),
    Generate(generate::Args),
    Explain(explain::Args),
    Copy(copy::Args),
    Log(log::Args),
}

impl Cli {
    pub fn run(self) -> Result<Status> {
        let Self { root, lang, command } = self;
        let command_line = CommandLine { root, language: lang };
        match command {
            Command::Init(args) => args.run(command_line.root.as_deref()),
            Command::Test(args) => in_root(command_line, |context| args.run(context)),
            Command::Run(args) => in_root(command_line, |context| args.run(context)),
            Command::New(args) => in_root(command_line, |context| args.run(context)),
            Command::Add(args) => in_root(command_line, |context| args.run(context)),
            Command::Listen(args) => in_root(command_line, |context| args.run(context)),
            Command::Stress(args) => in_root(command_line, |context| args.run(context)),
            Command::Generate(args) => in_root(command_line, |context| args.run(context)),
            Command::Explain(args) => in_root(command_line, |context| args.run(context)),
            Command::Copy(args) => in_root(command_line, |context| args.run(context)),
            Command::Log(args) => in_root(command_line, |context| args.run(context)),
        }
    }
}

fn in_root(
    command_line: CommandLine,
    run: impl FnOnce(&Context) -> Result<Status>,
) -> Result<Status> {
    let root = Root::open(command_line.root.as_deref(), command_line.language.as_deref())?;
    let context = Context { root, command_line };
    let status = run(&context);
    xtask_language::sweep_cache(&context.root);
    status
}

struct Context {
    root: Root,
    command_line: CommandLine,
}

impl Context {
    fn catalog(&self) -> Result<Catalog> {
        let catalog = Catalog::read(&self.root)?;
        catalog.notes.iter().for_each(terminal::note);
        sync_manifest(&catalog);
        Ok(catalog)
    }

    /// Lists the solutions that a command has just written.
    fn finish_writing(&self) -> Result<()> {
        Catalog::read(&self.root).map(|catalog| sync_manifest(&catalog))
    }

    fn warn_of_skipped(&self, history: &History) {
        for (line, why) in &history.skipped {
            terminal::warn(format!(
                "{}: line {line} was passed over: {why}",
                shown(&self.root.practice_log())
            ));
        }
    }

    /// A task for a command that may need a reference, which the log may have.
    fn task_with_log<'a>(&self, engine: &'a Engine, problem: &Problem) -> Result<Task<'a>> {
        let mut task = Task::open(engine, problem)?;
        let history = xtask_practice::read(&self.root).unwrap_or_default();
        let mut attempts = history.of(&problem.name).into_iter();
        if let Some(attempt) = attempts.rfind(|attempt| attempt.verdict() == Some(Verdict::Ac))
            && let Some(path) = problem.solution_in(&attempt.work.language)
        {
            let source =
                Source::of_text(&self.root, &path, attempt.work.source.clone())?.marked_part();
            task.accepted_attempt = Some(AcceptedAttempt { number: attempt.number, source });
        }
        Ok(task)
    }

    fn problem(&self, given: &str) -> Result<Problem> {
        self.catalog()?.resolve(given)
    }
}

/// Says which solutions are not the ones that a command works on.
fn note_passed_over(problems: &[Problem]) {
    const SHOWN: usize = 5;
    let mut others = Vec::new();
    for problem in problems {
        let Some(chosen) = problem.existing_solution() else { continue };
        others.extend(
            problem.solutions().iter().filter(|path| **path != chosen).map(|path| shown(path)),
        );
    }
    if others.is_empty() {
        return;
    }
    let more = match others.len().saturating_sub(SHOWN) {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    others.truncate(SHOWN);
    terminal::note(format!(
        "passed over {}{more}; --lang or a path chooses among a problem's solutions",
        others.join(", ")
    ));
}

/// The manifest is only for editors, so failing to write it stops nothing.
fn sync_manifest(catalog: &Catalog) {
    if let Err(error) = xtask_language::sync_manifest(catalog) {
        terminal::note(format!("{error:#}"));
    }
}
