//! Files in a problem's folder that look meant for xtask, but that it does not read.

use std::path::{Path, PathBuf};

use super::{Helper, Problem, case_names, files};

/// `gen.py` may be meant as a generator, and `c.py` is not meant as a checker.
const SHORTEST_ABBREVIATION: usize = 3;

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
    /// The file of this name is used instead.
    Outranked(String),
}

/// `others` are the files that belong to no case.
pub fn among(problem: &Problem, mut others: Vec<PathBuf>) -> Vec<Stray> {
    let mut known: Vec<_> = Helper::ALL.iter().map(|&helper| problem.helper_path(helper)).collect();
    known.push(problem.config_path());
    others.retain(|path| !is_among(path, &known));
    let mut strays = Vec::new();
    if others.is_empty() {
        return strays;
    }
    let mut programs = problem.wrong_solutions().unwrap_or_default();
    for helper in Helper::ALL {
        strays.extend(outranked(problem, helper));
        programs.extend(problem.own_candidates(helper));
    }
    let folder = problem.folder();
    for path in others {
        if is_among(&path, &programs) || problem.root.is_borrowed(&path) {
            continue;
        }
        let inside = path.strip_prefix(&folder).unwrap_or(&path);
        if let Some(resembles) = resemblance(inside, &known) {
            strays.push(Stray { path, resembles });
        }
    }
    strays
}

/// Whether `path` is one of the files that xtask reads. Windows and macOS ignore case, so there
/// `Checker.rs` is read as `checker.rs`.
fn is_among(path: &Path, read: &[PathBuf]) -> bool {
    read.iter().any(|file| file.as_os_str().eq_ignore_ascii_case(path) && files::is_there(file))
}

/// The files that could be this helper, and are not used because another file is.
fn outranked(problem: &Problem, helper: Helper) -> Vec<Stray> {
    let chosen = problem.chosen_helpers(helper).unwrap_or_default();
    let Some(best) = chosen.first() else { return Vec::new() };
    // Any of the borrowed references may be the one that is used.
    if helper == Helper::Reference && problem.root.is_borrowed(best) {
        return Vec::new();
    }
    let mut unused = problem.own_candidates(helper);
    unused.retain(|path| !chosen.contains(path));
    let resembles = Resemblance::Outranked(files::name(best));
    unused.into_iter().map(|path| Stray { path, resembles: resembles.clone() }).collect()
}

fn resemblance(path: &Path, known: &[PathBuf]) -> Option<Resemblance> {
    let name = files::name(path).to_lowercase();
    let stem = name.split('.').next()?;
    let is_prose =
        name.ends_with(".md") || ["readme", "notes", "license", "makefile"].contains(&stem);
    // A folder from testcase.ac has files of its own.
    let is_foreign =
        ["testcase_", "singlegen_", "rejected_"].iter().any(|prefix| name.starts_with(prefix))
            && !name.ends_with(".in");
    if is_prose || is_foreign || name.ends_with('~') {
        return None;
    }
    if path.starts_with("wrong") {
        return Some(Resemblance::File(format!("wrong/{stem}.rs")));
    }
    let is_like = |known: &String| known.starts_with(stem) && stem.len() >= SHORTEST_ABBREVIATION;
    if let Some(meant) = known.iter().map(|path| files::name(path)).find(is_like) {
        return Some(Resemblance::File(meant));
    }
    let has_case_extension =
        name.split('.').skip(1).any(|part| ["txt", "in", "out", "ans"].contains(&part));
    let is_like_a_case = has_case_extension || case_names::half_of(path).is_some();
    if is_like_a_case { Some(Resemblance::Case) } else { None }
}
