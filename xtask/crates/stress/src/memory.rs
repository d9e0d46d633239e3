//! The certain findings of earlier searches, which every later one tries first.
//!
//! A finding is a pair of files in `target/judge/findings/PROBLEM/`, named by a hash of the input.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use xtask_model::text;
use xtask_model::text::digest::digest;
use xtask_workspace::cases::CaseText;
use xtask_workspace::{Problem, files};

use crate::inputs::input::Origin;

/// Only this many of the latest are kept, so that they stay quick to try.
const MOST_KEPT: usize = 12;

/// A file's name starts with this if only `constraints.txt` says that the input is legal.
const FROM_CONSTRAINTS: &str = "constraints-";

fn folder(problem: &Problem) -> PathBuf {
    problem.root.target("findings").join(problem.name.as_str())
}

/// The files of the inputs, the latest first.
pub fn list(problem: &Problem) -> Vec<PathBuf> {
    let mut paths = files::list(&folder(problem)).unwrap_or_default();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
    paths.sort_by_cached_key(|path| Reverse(path.metadata().and_then(|file| file.modified()).ok()));
    paths
}

pub fn read(path: &Path) -> Result<CaseText> {
    let answer = path.with_extension("out");
    let expected = if answer.exists() { Some(text::read(&answer)?) } else { None };
    Ok(CaseText { input: text::read(path)?, expected })
}

pub fn is_from_constraints(path: &Path) -> bool {
    files::name(path).starts_with(FROM_CONSTRAINTS)
}

pub fn remember(problem: &Problem, case: &CaseText, origin: &Origin) -> Result<()> {
    let prefix = match origin {
        Origin::NoInput | Origin::Case(_) | Origin::Finding(_) => return Ok(()),
        Origin::Constraints => FROM_CONSTRAINTS,
        _ => "",
    };
    let path = folder(problem).join(format!("{prefix}{:016x}.in", digest(case.input.as_bytes())));
    forget(&path);
    if let Some(expected) = &case.expected {
        files::replace(&path.with_extension("out"), expected)?;
    }
    files::replace(&path, &case.input)?;
    for old in list(problem).iter().skip(MOST_KEPT) {
        forget(old);
    }
    Ok(())
}

pub fn forget(path: &Path) {
    // Either file may be missing.
    fs::remove_file(path).ok();
    fs::remove_file(path.with_extension("out")).ok();
}
