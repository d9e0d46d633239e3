//! The root that a command works in, and the steps that several commands share.

use anyhow::Result;
use xtask_judge::{AcceptedAttempt, Engine, Task};
use xtask_language::Source;
use xtask_model::text::wording::shown;
use xtask_model::verdict::Verdict;
use xtask_practice::History;
use xtask_workspace::{Catalog, Problem, Root};

use crate::report::{CommandLine, terminal};

pub struct Context {
    pub root: Root,
    pub command_line: CommandLine,
}

impl Context {
    pub fn open(command_line: CommandLine) -> Result<Self> {
        let root = Root::open(command_line.root.as_deref(), command_line.language.as_deref())?;
        Ok(Self { root, command_line })
    }

    pub fn catalog(&self) -> Result<Catalog> {
        let catalog = Catalog::read(&self.root)?;
        catalog.notes.iter().for_each(terminal::note);
        sync_manifest(&catalog);
        Ok(catalog)
    }

    /// Adds the solutions that a command has just written to the editors' manifest.
    pub fn finish_writing(&self) -> Result<()> {
        Catalog::read(&self.root).map(|catalog| sync_manifest(&catalog))
    }

    pub fn warn_of_skipped(&self, history: &History) {
        for (line, why) in &history.skipped {
            terminal::warn(format!(
                "{}: line {line} was passed over: {why}",
                shown(&self.root.practice_log())
            ));
        }
    }

    /// A task with the log's latest accepted attempt, which may serve as a reference.
    pub fn task_with_log<'a>(&self, engine: &'a Engine, problem: &Problem) -> Result<Task<'a>> {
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

    pub fn problem(&self, given: &str) -> Result<Problem> {
        self.catalog()?.resolve(given)
    }
}

/// Names the problems' other solutions, which the command does not work on.
pub fn note_passed_over(problems: &[Problem]) {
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
