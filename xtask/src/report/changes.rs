//! What `new`, `add` and `listen` did.

use std::path::{Path, PathBuf};

use xtask_import::scaffold::{Change, Supplier, sample_number};
use xtask_model::text::wording::{count, shown};
use xtask_statement::drafter::Progress;
use xtask_workspace::archive::ArchiveFacts;
use xtask_workspace::languages::SETTINGS_FILE;
use xtask_workspace::{Helper, Problem, files};

use super::terminal::{note, say, warn};

pub fn print(problem: &Problem, changes: &[Change], warnings: &[String]) {
    say(format!("{}{}", problem.name, if changes.is_empty() { ": nothing was added" } else { "" }));
    let archive = problem.archive().map_or("its copied folder", |facts| facts.name);
    for change in changes {
        print_change(change, archive);
    }
    for warning in warnings {
        warn(warning);
    }
}

/// `archive` is the name of what the problem borrows from.
fn print_change(change: &Change, archive: &str) {
    let from = |origin| match origin {
        Supplier::Page => String::new(),
        Supplier::Wording => ", from the statement's wording".into(),
        Supplier::Borrowed => format!(", from {archive}"),
        Supplier::Known => ", from the known problems".into(),
    };
    match change {
        Change::Wrote(path) => say(format!("  wrote  {}", shown(path))),
        Change::Started(path) => {
            say(format!("  wrote  {}, blank, with the signature from {archive}", shown(path)))
        }
        Change::Removed(path) => {
            say(format!("  erased {}, which held only the placeholder", shown(path)))
        }
        Change::Drafted { path, progress } => {
            say(format!("  wrote  {}: {}", shown(path), drafted(progress)))
        }
        Change::Copied(path) => say(format!("  wrote  {}{}", shown(path), from(Supplier::Known))),
        Change::Set { setting, origin } => say(format!("  set    {setting}{}", from(*origin))),
        Change::Unset(setting) => say(format!("  unset  {setting}, from the earlier statement")),
        Change::NoSuccessor { case } => {
            say(format!("  kept   {case}, since the statement has nothing to put in its place"))
        }
        Change::SetAside { case, folder } => say(format!("  moved  {case} to {}", shown(folder))),
        Change::Added { case, origin } => say(format!("  added  {case}{}", from(*origin))),
        Change::AlreadyThere { case } => say(format!("  kept   {case}, which is the same case")),
        Change::Kept(path) => warn(format!("{} is yours, so it was left as it is", shown(path))),
        Change::KeptOverKnown(path) => say(format!(
            "  kept   {}, which is yours; delete it to get the known problem's",
            shown(path)
        )),
        Change::KeptSetting { own, known } => {
            say(format!("  kept   {own}, which is yours; the known problem has {}", known.value))
        }
        Change::Conflicts { case } => {
            let way_out = match sample_number(case) {
                Some(_) => "To take the statement's, run `new` with --replace-samples",
                None => "If it is the wrong one, correct its file",
            };
            warn(format!(
                "{case} has the same input and another expected output; it was left as it is. \
                 {way_out}"
            ))
        }
        Change::Unreadable(error) => {
            warn(format!("a file of {archive}'s was passed over: {error:#}"))
        }
        Change::Doubt(doubt) => warn(doubt),
    }
}

fn drafted(progress: &Progress) -> String {
    let left = left_to_do(progress);
    let left = if left.is_empty() {
        "nothing left out".into()
    } else {
        format!("left for you: {}", left.join(", "))
    };
    format!("{} modelled; {left}", count(progress.modelled, "line"))
}

fn left_to_do(progress: &Progress) -> Vec<String> {
    let mut left = Vec::new();
    if progress.lacks_layout {
        left.push("the layout".into());
    }
    if progress.guessed > 0 {
        left.push(count(progress.guessed, "guessed `~` line"));
    }
    if progress.unmodelled > 0 {
        left.push(count(progress.unmodelled, "`?` line"));
    }
    left
}

/// Says what a problem takes from a clone, or how to set a clone up.
pub fn print_borrowing(problem: &Problem, changes: &[Change]) {
    let Some(ArchiveFacts { name, repository, setting, usual_path, .. }) = problem.archive() else {
        return;
    };
    if problem.borrows() {
        print_borrowed(problem, name);
    } else if problem.root.clone_for(problem.site()).is_some() {
        note(format!("the clone of {name} has no folder for problem {}", problem.name.id()));
    } else if changes.iter().any(is_incomplete_draft) {
        note(format!(
            "most {} problems have a right solution in {repository}; clone it, and put \
             `{setting} = \"{usual_path}\"` in {SETTINGS_FILE}",
            problem.site().title
        ));
    }
}

fn is_incomplete_draft(change: &Change) -> bool {
    matches!(change, Change::Drafted { progress, .. } if !left_to_do(progress).is_empty())
}

fn print_borrowed(problem: &Problem, archive: &str) {
    if let Some(folder) = problem.folder_in_clone() {
        let in_clone =
            |paths: Vec<PathBuf>| paths.iter().filter(|path| path.starts_with(&folder)).count();
        let mut kinds = Vec::new();
        for helper in [Helper::Reference, Helper::Generator, Helper::Validator, Helper::Checker] {
            let number = in_clone(problem.candidates(helper));
            if number > 0 {
                kinds.push(count(number, helper.stem()));
            }
        }
        if !kinds.is_empty() {
            say(format!("  uses   {} in {}", kinds.join(", "), shown(&folder)));
        }
    }
    for path in problem.passed_over() {
        note(passed_over(&path));
    }
    if problem.helper(Helper::Reference).is_none() {
        note(format!("{archive} has no right solution to use, so `stress` cannot compare answers"));
    }
}

/// Says that a borrowed program cannot be used.
pub fn passed_over(path: &Path) -> String {
    let name = files::name(path);
    format!("passed over the clone's {name}, whose language {SETTINGS_FILE} does not declare")
}
