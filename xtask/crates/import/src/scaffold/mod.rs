//! Writes a problem's files, and never over anything that the user has made.

mod cases;
mod change;
mod helpers;
mod replace;
mod settings;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use xtask_language::Source;
use xtask_model::text;
use xtask_statement::Draft;
use xtask_workspace::config::Config;
use xtask_workspace::{Helper, Problem, files};

use crate::starter::{self, Starter};
use crate::templates;

pub use cases::CaseName;
pub use change::{Change, Origin};
pub use replace::sample_number;

pub struct Scaffold<'a> {
    problem: &'a Problem,
    /// The files that come with the tool for this problem.
    known: Vec<&'static xtask_known::File>,
    pub changes: Vec<Change>,
}

impl<'a> Scaffold<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let known = xtask_known::files(problem.name.as_str()).collect();
        Self { problem, known, changes: Vec::new() }
    }

    /// Creates whatever the problem lacks, except a write-up.
    pub fn start(&mut self, draft: &Draft, starter: Option<&Starter>) -> Result<()> {
        let problem = self.problem;
        // A file that cannot be read is not added to.
        problem.config()?;
        self.add_settings(draft)?;
        match starter {
            Some(starter) => self.add_starter(starter)?,
            None => self.add_blank_solution()?,
        }
        self.add_samples(&draft.samples)?;
        if !draft.interactive && !problem.config()?.interactive {
            self.add_testcase_ac_samples()?;
        }
        self.add_known_files()?;
        match &draft.constraints {
            Some(text) if !self.has_known(Helper::Constraints) => self.draft_constraints(text),
            _ => Ok(()),
        }
    }

    /// Whether it is settled how answers compare: by a checker program, or by a known problem.
    pub fn has_settled_checker(&self) -> bool {
        !self.known.is_empty() || self.problem.helper(Helper::Checker).is_some()
    }

    /// `before` is what the settings were when an outline may last have been written.
    pub fn add_write_up(&mut self, before: &Config) -> Result<()> {
        let problem = self.problem;
        let outline = templates::write_up(problem, &problem.config()?);
        self.place(&problem.write_up(), &outline, &templates::write_up(problem, before))?;
        Ok(())
    }

    fn add_blank_solution(&mut self) -> Result<()> {
        if let Some(path) = self.problem.solution()
            && !path.exists()
        {
            let blank = templates::solution(self.problem, &path)?;
            self.place(&path, &blank, &blank)?;
        }
        Ok(())
    }

    fn add_starter(&mut self, starter: &Starter) -> Result<()> {
        let problem = self.problem;
        let path = problem.solution_in(starter.language_name());
        let path = path.context("the language has no extension")?;
        let code = starter.text_for(problem)?;
        let replaceable = match starter::last_blank(&problem.root, &path) {
            Some(last) if holds(&path, &last) => last,
            _ => templates::solution(problem, &path)?,
        };
        if !self.place(&path, &code, &replaceable)? {
            self.changes.push(Change::Kept(path));
            return Ok(());
        }
        files::replace(&starter::record_of(&problem.root, &path), &code)?;
        // The statement may have come first, and left a placeholder that would outrank this.
        for other in problem.solutions() {
            if Source::solution(&problem.root, &other).is_ok_and(|source| source.awaits_starter()) {
                fs::remove_file(&other)?;
                self.changes.push(Change::Removed(other));
            }
        }
        Ok(())
    }

    /// Writes a template where there is no file, or one that holds exactly `blank`. Returns whether
    /// the file now holds the template.
    fn place(&mut self, path: &Path, template: &str, blank: &str) -> Result<bool> {
        if !files::create(path, template)? {
            if holds(path, template) {
                return Ok(true);
            }
            if !holds(path, blank) {
                return Ok(false);
            }
            files::replace(path, template)?;
        }
        self.changes.push(Change::Wrote(path.into()));
        Ok(true)
    }
}

fn holds(path: &Path, content: &str) -> bool {
    text::read(path).is_ok_and(|current| current == content)
}
