//! Writes a problem's files, and never over anything that the user has made.

mod cases;
mod change;
mod helpers;
mod lent;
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

use crate::borrowed::Borrowed;
use crate::starter::{self, Starter};
use crate::templates;

pub use cases::CaseName;
pub use change::{Change, Origin};
pub use replace::sample_number;

pub struct Scaffold<'a> {
    problem: &'a Problem,
    /// The files that come with the tool for this problem.
    known: Vec<&'static xtask_known::File>,
    /// The draft of `constraints.txt` that a clone's statement gives.
    lent_constraints: Option<String>,
    pub changes: Vec<Change>,
}

impl<'a> Scaffold<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let known = xtask_known::files(problem.name.as_str()).collect();
        Self { problem, known, lent_constraints: None, changes: Vec::new() }
    }

    /// Creates whatever the problem lacks, except a write-up.
    pub fn start(&mut self, draft: &Draft, starter: Option<&Starter>) -> Result<()> {
        let problem = self.problem;
        // A file that cannot be read is not added to.
        problem.config()?;
        let borrowed = self.read_borrowed();
        let mut lent = Draft::default();
        if let Some(Borrowed { draft: whole }) = &borrowed {
            lent = self.lent(whole, draft)?;
            self.lent_constraints = whole.constraints.clone();
            self.replace_lent_samples(whole, draft)?;
        }
        self.add_settings(draft, &lent)?;
        match starter {
            Some(starter) => self.add_starter(starter, borrowed.as_ref())?,
            None => self.add_blank_solution(borrowed.as_ref())?,
        }
        self.add_samples(&draft.samples, Origin::Page)?;
        self.add_samples(&lent.samples, Origin::Borrowed)?;
        if !draft.interactive && !problem.config()?.interactive {
            self.add_fixed_samples()?;
        }
        self.add_known_files()?;
        if !self.has_settled_checker() {
            lent.warnings.append(&mut lent.checker_advice);
        }
        self.changes.extend(lent.warnings.into_iter().map(Change::Doubt));
        match draft.constraints.as_ref().or(lent.constraints.as_ref()) {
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

    fn add_blank_solution(&mut self, borrowed: Option<&Borrowed>) -> Result<()> {
        let problem = self.problem;
        let Some(path) = problem.solution() else { return Ok(()) };
        if path.exists() && (borrowed.is_none() || !templates::awaits_starter(problem)) {
            return Ok(());
        }
        let blank = templates::solution(problem, &path)?;
        let Some(starter) = self.borrowed_starter(borrowed, &path) else {
            self.place(&path, &blank, &blank)?;
            return Ok(());
        };
        let code = starter.text_for(problem)?;
        if write_over_blank(&path, &code, &blank)? {
            files::replace(&starter::record_of(&problem.root, &path), &code)?;
            self.changes.push(Change::Started(path));
            self.changes.extend(starter.caveat(problem.site()).map(Change::Doubt));
        }
        Ok(())
    }

    fn add_starter(&mut self, starter: &Starter, borrowed: Option<&Borrowed>) -> Result<()> {
        let problem = self.problem;
        let path = problem.solution_in(starter.language_name());
        let path = path.context("the language has no extension")?;
        let code = starter.text_for(problem)?;
        let blanks = [starter::last_blank(&problem.root, &path), self.lent_blank(borrowed, &path)];
        let replaceable = match blanks.into_iter().flatten().find(|blank| holds(&path, blank)) {
            Some(blank) => blank,
            None => templates::solution(problem, &path)?,
        };
        if !self.place(&path, &code, &replaceable)? {
            self.changes.push(Change::Kept(path));
            return Ok(());
        }
        files::replace(&starter::record_of(&problem.root, &path), &code)?;
        // An earlier `new` may have left a blank in another language, which would outrank this.
        for other in problem.solutions().into_iter().filter(|other| *other != path) {
            let Ok(source) = Source::solution(&problem.root, &other) else { continue };
            if source.awaits_starter() || self.lent_blank(borrowed, &other) == Some(source.text) {
                fs::remove_file(&other)?;
                self.changes.push(Change::Removed(other));
            }
        }
        Ok(())
    }

    fn borrowed_starter(&self, borrowed: Option<&Borrowed>, solution: &Path) -> Option<Starter> {
        borrowed?.starter(self.problem, self.problem.root.languages.of(solution)?)
    }

    /// What the clone's signature would put in a solution that is there.
    fn lent_blank(&self, borrowed: Option<&Borrowed>, solution: &Path) -> Option<String> {
        if !solution.exists() {
            return None;
        }
        self.borrowed_starter(borrowed, solution)?.text_for(self.problem).ok()
    }

    /// Returns whether the file now holds the template.
    fn place(&mut self, path: &Path, template: &str, blank: &str) -> Result<bool> {
        if write_over_blank(path, template, blank)? {
            self.changes.push(Change::Wrote(path.into()));
            return Ok(true);
        }
        Ok(holds(path, template))
    }
}

/// Writes `text` where there is no file, or one that holds exactly `blank`. Returns whether that
/// changed anything.
fn write_over_blank(path: &Path, text: &str, blank: &str) -> Result<bool> {
    if files::create(path, text)? {
        return Ok(true);
    }
    if holds(path, text) || !holds(path, blank) {
        return Ok(false);
    }
    files::replace(path, text)?;
    Ok(true)
}

fn holds(path: &Path, content: &str) -> bool {
    text::read(path).is_ok_and(|current| current == content)
}
