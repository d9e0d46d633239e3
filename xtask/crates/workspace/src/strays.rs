//! Files in a problem's folder that look meant for xtask, but that it does not read.

use std::path::{Path, PathBuf};

use super::{Helper, Problem, files, naming};

#[derive(Clone)]
pub struct Stray {
    pub path: PathBuf,
    pub resembles: Resemblance,
}

#[derive(Clone)]
pub enum Resemblance {
    Case,
    /// A file of this name would be read.
    File(String),
    /// This file of the same kind is used in its place.
    Outranked(String),
}

/// `others` are the files that belong to no case.
pub fn among(problem: &Problem, others: Vec<PathBuf>) -> Vec<Stray> {
    let mut known: Vec<_> = Helper::ALL.iter().map(|&helper| problem.helper_path(helper)).collect();
    known.push(problem.config_path());
    let (mut strays, mut programs) = (Vec::new(), problem.wrong_solutions().unwrap_or_default());
    for helper in
        Helper::ALL.into_iter().filter(|_| !others.iter().all(|path| known.contains(path)))
    {
        let (candidates, chosen) =
            (problem.candidates(helper), problem.chosen_helpers(helper).unwrap_or_default());
        if let Some(best) = chosen.first() {
            let outranked = candidates.iter().filter(|path| !chosen.contains(path));
            strays.extend(outranked.map(|path| Stray {
                path: path.clone(),
                resembles: Resemblance::Outranked(files::name(best)),
            }));
        }
        programs.extend(candidates);
    }
    let folder = problem.folder();
    for path in others.into_iter().filter(|path| !known.contains(path) && !programs.contains(path))
    {
        let resembles =
            path.strip_prefix(&folder).ok().and_then(|inside| resemblance(inside, &known));
        strays.extend(resembles.map(|resembles| Stray { path, resembles }));
    }
    strays
}

fn resemblance(path: &Path, known: &[PathBuf]) -> Option<Resemblance> {
    let name = files::name(path).to_lowercase();
    let stem = name.split('.').next()?;
    let is_prose =
        name.ends_with(".md") || ["readme", "notes", "license", "makefile"].contains(&stem);
    // A folder from testcase.ac has files of its own.
    let is_foreign = ["testcase_", "singlegen_", "rejected_"].iter().any(|it| name.starts_with(it))
        && !name.ends_with(".in");
    if is_prose || is_foreign || name.ends_with('~') {
        return None;
    }
    let is_like = |known: &String| known.starts_with(stem) && stem.len() >= 3 || name == **known;
    if let Some(meant) = known.iter().map(|path| files::name(path)).find(is_like)
        && !path.starts_with("wrong")
    {
        return Some(Resemblance::File(meant));
    }
    if path.starts_with("wrong") {
        return Some(Resemblance::File(format!("wrong/{stem}.rs")));
    }
    let has_case_extension =
        name.split('.').skip(1).any(|part| ["txt", "in", "out", "ans"].contains(&part));
    (has_case_extension || naming::half_of(path).is_some()).then_some(Resemblance::Case)
}
