//! Finding and reading a problem's cases.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use walkdir::WalkDir;
use xtask_model::text;
use xtask_model::text::wording::{path_text, shown};

use super::case_names::{self, Half};
use super::name::natural_order;
use super::{Problem, files};

/// How the name of a case that needs no expected output starts.
pub const UNCHECKED: &str = "unchecked/";

/// A case's files. A case may lack its input or its output, and reading it is then an error.
#[derive(Clone, Default)]
pub struct Case {
    pub name: String,
    pub input: Option<PathBuf>,
    /// The `.out` file, the `.ans` file, or both.
    pub(super) expected: Vec<PathBuf>,
    /// An interactor judges the case, so no expected output is needed.
    pub is_interactive: bool,
    /// The case came with a folder that was copied from an archive, so it may lack an output.
    pub(super) is_borrowed: bool,
}

#[derive(Clone)]
pub struct CaseText {
    pub input: String,
    /// `None` where only time, memory and crashes can be judged.
    pub expected: Option<String>,
}

impl Case {
    pub fn read(&self) -> Result<CaseText> {
        let input = self.read_input()?;
        let expected = if self.needs_expected() { Some(self.read_expected()?) } else { None };
        Ok(CaseText { input, expected })
    }

    fn needs_expected(&self) -> bool {
        !(self.is_unchecked() || self.is_interactive && self.expected.is_empty())
    }

    /// Whether the case has no expected output and no interactor, and is allowed to have neither.
    pub fn is_unchecked(&self) -> bool {
        let may_lack_answer = self.name.starts_with(UNCHECKED) || self.is_borrowed;
        self.expected.is_empty() && may_lack_answer && !self.is_interactive
    }

    /// Whether the case is one of the site's own examples.
    pub fn is_sample(&self) -> bool {
        self.name.starts_with("sample-")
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

    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.input.iter().chain(&self.expected)
    }

    fn is_whole(&self) -> bool {
        self.input.is_some() && !self.expected.is_empty()
    }

    pub fn check_whole(&self) -> Result<()> {
        if self.needs_expected() {
            self.input_path()?;
            self.expected_path()?;
        }
        Ok(())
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

    /// Whether `given` is the case's name, its input's name or path, or a folder above it.
    pub fn is_named(&self, given: &str) -> bool {
        let is_its_file = self.input.as_ref().is_some_and(|path| path.ends_with(given));
        !given.is_empty() && (is_its_file || Path::new(&self.name).starts_with(given))
    }

    /// Whether one of `names` names the case. An empty list stands for every case.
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
    Ok(survey(problem)?.0)
}

/// The problem's cases, and the files that belong to none.
pub fn survey(problem: &Problem) -> Result<(Vec<Case>, Vec<PathBuf>)> {
    in_folder(problem, &problem.folder())
}

/// Like [`survey`], in a folder other than the problem's own.
pub fn in_folder(problem: &Problem, folder: &Path) -> Result<(Vec<Case>, Vec<PathBuf>)> {
    let mut files = files_under(folder)?;
    let plain = |path: &Path| {
        let half = match path.extension()?.to_str()?.to_lowercase().as_str() {
            "in" => Half::Input,
            "out" | "ans" => Half::Expected,
            _ => return None,
        };
        Some((path_text(&path.with_extension("")), half))
    };
    // A lone `.in` or `.out` is a broken case. A lone file under another naming is no case at all.
    let mut cases = take_cases(folder, &mut files, plain, Case::is_whole);
    for mut case in take_cases(folder, &mut files, case_names::half_of, Case::is_whole) {
        while cases.iter().any(|other| other.name == case.name) {
            case.name.push('+');
        }
        cases.push(case);
    }
    for mut case in take_cases(folder, &mut files, plain, |_| true) {
        case.is_borrowed = case.input.as_ref().is_some_and(|input| problem.root.is_borrowed(input));
        cases.push(case);
    }
    cases.sort_by(|a, b| natural_order(&a.name, &b.name));
    Ok((cases, files))
}

/// Groups files into cases by a naming, and takes those of the `wanted` cases out of `files`.
fn take_cases(
    folder: &Path,
    files: &mut Vec<PathBuf>,
    naming: impl Fn(&Path) -> Option<(String, Half)>,
    wanted: fn(&Case) -> bool,
) -> Vec<Case> {
    let mut cases: HashMap<String, Case> = HashMap::new();
    for path in files.iter() {
        let Some((name, half)) = path.strip_prefix(folder).ok().and_then(&naming) else { continue };
        let case = cases.entry(name.clone()).or_insert(Case { name, ..Case::default() });
        match half {
            Half::Input if case.input.is_none() => case.input = Some(path.clone()),
            Half::Input => {}
            Half::Expected => case.expected.push(path.clone()),
        }
    }
    let cases: Vec<_> = cases.into_values().filter(wanted).collect();
    let taken: HashSet<_> =
        cases.iter().flat_map(Case::files).map(|path| path.as_os_str()).collect();
    files.retain(|path| !taken.contains(path.as_os_str()));
    cases
}

fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    if !folder.exists() {
        return Ok(paths);
    }
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| !files::is_hidden(entry.path())) {
        let entry = match entry {
            // An editor's lock file may be a link to nowhere.
            Err(error) if error.path().is_some_and(files::is_hidden) => continue,
            entry => entry.with_context(|| format!("cannot list {}", shown(folder)))?,
        };
        if !entry.file_type().is_dir() {
            paths.push(entry.into_path());
        }
    }
    Ok(paths)
}

/// The judge's first example, or else the first case.
pub fn first_sample(cases: &[Case]) -> Option<&Case> {
    cases.iter().find(|case| case.is_sample()).or(cases.first())
}
