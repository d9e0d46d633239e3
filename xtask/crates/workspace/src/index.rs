//! Saves new cases, and finds a case by its input, whatever the spacing or notation.

use std::collections::{HashMap, HashSet};
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, ensure};
use xtask_model::site::Style;
use xtask_model::text;
use xtask_model::text::digest::digest;
use xtask_model::value::{parse_values, to_lines};

use super::cases::{self, Case};
use super::{Problem, files};

pub struct CaseIndex {
    problem: Problem,
    names: HashSet<String>,
    /// The names of the cases that lack no file.
    whole: HashSet<String>,
    /// For each prefix, where the search for a free number goes on.
    lowest_free: HashMap<String, usize>,
    by_input: HashMap<u64, Case>,
}

impl CaseIndex {
    pub fn of(problem: &Problem) -> Result<Self> {
        let mut index = Self {
            problem: problem.clone(),
            names: HashSet::new(),
            whole: HashSet::new(),
            lowest_free: HashMap::new(),
            by_input: HashMap::new(),
        };
        for case in cases::find(problem)? {
            index.names.insert(case.name.clone());
            if case.check_whole().is_err() {
                continue;
            }
            index.whole.insert(case.name.clone());
            if let Ok(input) = case.read_input() {
                // Of two cases with one input, the one with an expected output is kept.
                let known = index.by_input.entry(index.key(&input)).or_insert(case.clone());
                if known.is_unchecked() {
                    *known = case;
                }
            }
        }
        Ok(index)
    }

    /// Equal for two texts that differ only in their spacing or notation.
    fn key(&self, text: &str) -> u64 {
        if self.problem.site().style == Style::Function
            && let Ok(values) = parse_values(text)
        {
            return digest(to_lines(&values).as_bytes());
        }
        let lines: Vec<_> = text.trim_end().lines().map(str::trim_end).collect();
        digest(lines.join("\n").as_bytes())
    }

    pub fn with_input(&self, input: &str) -> Option<&Case> {
        self.by_input.get(&self.key(input))
    }

    pub fn expects(&self, case: &Case, expected: &str) -> bool {
        case.read_expected().is_ok_and(|own| self.key(&own) == self.key(expected))
    }

    /// The first of `prefix-1`, `prefix-2`... that no case has.
    pub fn free_name(&mut self, prefix: &str) -> String {
        let number = self.lowest_free.entry(prefix.into()).or_insert(1);
        while self.names.contains(&format!("{prefix}-{number}")) {
            *number += 1;
        }
        format!("{prefix}-{number}")
    }

    /// Writes a new case, and returns the path of its input.
    pub fn save(&mut self, name: &str, input: &str, expected: Option<&str>) -> Result<PathBuf> {
        let is_plain = |step: Component| {
            matches!(step, Component::Normal(_)) && !files::is_hidden(step.as_ref())
        };
        ensure!(
            Path::new(name).components().all(is_plain)
                && !name.is_empty()
                && !name.ends_with(['/', '.']),
            "`{name}` cannot name a case: give a path inside the problem's folder, such as \
             `edge/empty`"
        );
        let [input_path, expected_path] = ["in", "out"]
            .map(|extension| self.problem.folder().join(format!("{name}.{extension}")));
        // An interrupted save may have left one of the files. If its text is the same, it stays.
        let halves = [(&input_path, Some(input)), (&expected_path, expected)];
        let is_in_the_way = |(path, text): &(&PathBuf, Option<&str>)| {
            path.is_file() && text::read_exact(path).ok().as_deref() != *text
        };
        let is_taken = self.whole.contains(name) || halves.iter().any(is_in_the_way);
        ensure!(
            !is_taken,
            "{} already has a case `{name}`; choose another name",
            self.problem.name
        );
        let is_new = files::create(&input_path, input)?;
        if let Some(text) = expected
            && let Err(error) = files::create(&expected_path, text)
        {
            if is_new {
                std::fs::remove_file(&input_path).ok();
            }
            return Err(error);
        }
        self.names.insert(name.into());
        self.whole.insert(name.into());
        let case = Case {
            name: name.into(),
            input: Some(input_path.clone()),
            expected: if expected.is_some() { vec![expected_path] } else { Vec::new() },
            ..Case::default()
        };
        self.by_input.entry(self.key(input)).or_insert(case);
        Ok(input_path)
    }
}
