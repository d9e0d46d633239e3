//! What `new`, `add` and `listen` did.

use xtask_import::scaffold::Change;
use xtask_model::text::wording::{count, shown};
use xtask_statement::drafter::Progress;
use xtask_workspace::Problem;

use super::terminal::{say, warn};

pub fn print(problem: &Problem, changes: &[Change], warnings: &[String]) {
    say(format!("{}{}", problem.name, if changes.is_empty() { ": nothing was added" } else { "" }));
    for change in changes {
        match change {
            Change::Wrote(path) => say(format!("  wrote  {}", shown(path))),
            Change::Removed(path) => {
                say(format!("  erased {}, which held only the placeholder", shown(path)))
            }
            Change::Drafted { path, progress } => {
                say(format!("  wrote  {}: {}", shown(path), drafted(progress)))
            }
            Change::Set {
                key: key @ ("checker" | "tolerance" | "ignore_case" | "many_answers"),
                value,
            } => {
                say(format!("  set    {key} = {value}, from the statement's wording"));
            }
            Change::Set { key, value } => say(format!("  set    {key} = {value}")),
            Change::SetAside { case, folder } => {
                say(format!("  moved  {case} to {}", shown(folder)))
            }
            Change::Added { case } => say(format!("  added  {case}")),
            Change::AlreadyThere { case } => {
                say(format!("  kept   {case}, which is the same case"))
            }
            Change::Kept(path) => {
                warn(format!("{} is yours, so it was left as it is", shown(path)))
            }
            Change::Conflicts { case } => warn(format!(
                "{case} has the same input and another expected output; it was left as it is. \
                 To take the statement's, run `new` with --replace-samples"
            )),
        }
    }
    warnings.iter().for_each(warn);
}

fn drafted(progress: &Progress) -> String {
    let &Progress { modelled, unmodelled, unbounded, lacks_layout } = progress;
    let mut left = Vec::from_iter(lacks_layout.then(|| "the layout".to_owned()));
    left.extend((unbounded > 0).then(|| count(unbounded, "missing bound")));
    left.extend((unmodelled > 0).then(|| count(unmodelled, "`?` line")));
    let left = if left.is_empty() {
        "nothing left out".into()
    } else {
        format!("left for you: {}", left.join(", "))
    };
    format!("{} modelled; {left}", count(modelled, "line"))
}
