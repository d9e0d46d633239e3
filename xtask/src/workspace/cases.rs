//! Finding and reading a problem's cases.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use walkdir::WalkDir;

use super::name::natural_order;
use super::{Problem, files};
use crate::text;
use crate::text::wording::shown;

/// A case's files. One that lacks a half is still a case, and a fault when it is read.
#[derive(Clone, Default)]
pub struct Case {
    pub name: String,
    pub input: Option<PathBuf>,
    /// Its `.out`, its `.ans`, or both.
    pub(super) expected: Vec<PathBuf>,
}

pub struct CaseText {
    pub input: String,
    pub expected: String,
}

impl Case {
    pub fn read(&self) -> Result<CaseText> {
        Ok(CaseText { input: self.read_input()?, expected: self.read_expected()? })
    }

    pub fn input_path(&self) -> Result<&Path> {
        self.input.as_deref().with_context(|| {
            let stray = &self.expected[0];
            let wanted = files::name(&stray.with_extension("in"));
            format!("{} has no {wanted} beside it; add the input, or delete it", shown(stray))
        })
    }

    pub fn expected_path(&self) -> Result<&Path> {
        let Some(path) = self.expected.first() else {
            let input = self.input_path()?;
            let wanted = files::name(&input.with_extension("out"));
            bail!("{} has no {wanted} beside it; save the expected output there", shown(input));
        };
        Ok(path)
    }

    pub fn check_whole(&self) -> Result<()> {
        self.input_path().and(self.expected_path()).map(drop)
    }

    pub fn read_input(&self) -> Result<String> {
        read_plain_file(self.input_path()?)
    }

    pub fn read_expected(&self) -> Result<String> {
        let path = self.expected_path()?;
        let expected = read_plain_file(path)?;
        for other in &self.expected[1..] {
            let same = read_plain_file(other)? == expected;
            ensure!(same, "{} and {} differ; delete one of them", shown(path), shown(other));
        }
        Ok(expected)
    }

    /// Whether `given` is its name, its file's name or path, or a folder that it is in.
    pub fn is_named(&self, given: &str) -> bool {
        let is_its_file = self.input.as_ref().is_some_and(|path| path.ends_with(given));
        !given.is_empty() && (is_its_file || Path::new(&self.name).starts_with(given))
    }

    /// Whether a filter lets it through. An empty one lets all through.
    pub fn is_among(&self, names: &[String]) -> bool {
        names.is_empty() || names.iter().any(|name| self.is_named(name))
    }
}

/// Reading a named pipe would wait for ever.
fn read_plain_file(path: &Path) -> Result<String> {
    ensure!(path.is_file(), "{} is not a file, or links to none", shown(path));
    text::read(path)
}

/// The problem's cases, in natural order.
pub fn find(problem: &Problem) -> Result<Vec<Case>> {
    let folder = problem.folder();
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let mut cases: HashMap<PathBuf, Case> = HashMap::new();
    let walk = WalkDir::new(&folder).follow_links(true).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| !files::is_hidden(entry.path())) {
        let entry = match entry {
            // An editor's lock file may be a link to nowhere.
            Err(error) if error.path().is_some_and(files::is_hidden) => continue,
            entry => entry.with_context(|| format!("cannot list {}", shown(&folder)))?,
        };
        let path = entry.path();
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if entry.file_type().is_dir() || !["in", "out", "ans"].contains(&extension.as_str()) {
            continue;
        }
        let stem = path.strip_prefix(&folder)?.with_extension("");
        let name = stem.to_string_lossy().into_owned();
        let case = cases.entry(stem).or_insert(Case { name, ..Case::default() });
        if extension == "in" {
            case.input = Some(path.into());
        } else {
            case.expected.push(path.into());
        }
    }
    let mut cases: Vec<_> = cases.into_values().collect();
    cases.sort_by(|a, b| natural_order(&a.name, &b.name));
    Ok(cases)
}

/// The judge's first example, or else the first case.
pub fn first_sample(cases: &[Case]) -> Option<&Case> {
    cases.iter().find(|case| case.name.starts_with("sample-")).or(cases.first())
}
