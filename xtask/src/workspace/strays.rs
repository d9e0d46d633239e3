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
}

/// `others` are the files that belong to no case.
pub fn among(problem: &Problem, others: Vec<PathBuf>) -> Vec<Stray> {
    let mut known: Vec<_> = Helper::ALL.iter().map(|&helper| problem.helper_path(helper)).collect();
    known.push(problem.config_path());
    let folder = problem.folder();
    let stray = |path: PathBuf| {
        let resembles = resemblance(path.strip_prefix(&folder).ok()?, &known)?;
        Some(Stray { path, resembles })
    };
    others.into_iter().filter(|path| !known.contains(path)).filter_map(stray).collect()
}

fn resemblance(path: &Path, known: &[PathBuf]) -> Option<Resemblance> {
    let name = files::name(path).to_lowercase();
    let stem = name.split('.').next()?;
    let is_prose =
        name.ends_with(".md") || ["readme", "notes", "license", "makefile"].contains(&stem);
    if is_prose || name.ends_with('~') {
        return None;
    }
    let is_like = |known: &String| known.starts_with(stem) && stem.len() >= 3 || name == **known;
    if let Some(meant) = known.iter().map(|path| files::name(path)).find(is_like)
        && !path.starts_with("wrong")
    {
        return Some(Resemblance::File(meant));
    }
    if path.starts_with("wrong") && !name.ends_with(".rs") {
        return Some(Resemblance::File(format!("wrong/{stem}.rs")));
    }
    let has_case_extension =
        name.split('.').skip(1).any(|part| ["txt", "in", "out", "ans"].contains(&part));
    (has_case_extension || naming::half_of(path).is_some()).then_some(Resemblance::Case)
}
