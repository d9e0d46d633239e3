//! The source that a `log` command works on.

use anyhow::Result;
use xtask_import::templates;
use xtask_practice::{History, Work};
use xtask_workspace::Problem;

use crate::commands::context::note_passed_over;
use crate::report::terminal;

/// The solution as it is now. For a problem that only the log knows, that is its last attempt.
pub fn current_work(problem: &Problem, history: &History) -> Result<Work> {
    note_passed_over(std::slice::from_ref(problem));
    let chosen = problem.root.languages.chosen.as_ref();
    let mut logged = history.of(&problem.name).into_iter().rev();
    let last =
        logged.find(|attempt| chosen.is_none_or(|language| *language == attempt.work.language));
    match last {
        Some(last) if problem.solutions().is_empty() => {
            terminal::note(format!(
                "{} has no solution here, so attempt {} stands for it",
                problem.name, last.number
            ));
            Ok(Work::of(&last.work.language, &last.work.source))
        }
        _ => {
            let source = templates::current_solution(problem)?;
            Ok(Work::of(source.language_name(), &source.text))
        }
    }
}
