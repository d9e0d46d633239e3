//! The blank solution and the outline of the write-up.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use xtask_language::Source;
use xtask_model::text;
use xtask_workspace::config::Config;
use xtask_workspace::files;

use super::{Change, Scaffold};
use crate::borrowed::Borrowed;
use crate::starter::{self, Starter};
use crate::templates;

impl Scaffold<'_> {
    /// Writes the outline. An untouched outline from the settings `before` is replaced.
    pub fn add_write_up(&mut self, before: &Config) -> Result<()> {
        let problem = self.problem;
        let outline = templates::write_up(problem, &problem.config()?);
        self.place(&problem.write_up(), &outline, &templates::write_up(problem, before))?;
        Ok(())
    }

    pub(super) fn add_blank_solution(&mut self, borrowed: Option<&Borrowed>) -> Result<()> {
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

    pub(super) fn add_starter(
        &mut self,
        starter: &Starter,
        borrowed: Option<&Borrowed>,
    ) -> Result<()> {
        let problem = self.problem;
        let path = problem.solution_in(starter.language_name());
        let path = path.context("the language has no extension")?;
        let code = starter.text_for(problem)?;
        let blanks =
            [starter::last_blank(&problem.root, &path), self.borrowed_blank(borrowed, &path)];
        let replaceable = match blanks.into_iter().flatten().find(|blank| holds(&path, blank)) {
            Some(blank) => blank,
            None => templates::solution(problem, &path)?,
        };
        if !self.place(&path, &code, &replaceable)? {
            self.changes.push(Change::Kept(path));
            return Ok(());
        }
        files::replace(&starter::record_of(&problem.root, &path), &code)?;
        // An earlier `new` may have left a blank in another language, which would be chosen instead.
        for other in problem.solutions().into_iter().filter(|other| *other != path) {
            let Ok(source) = Source::solution(&problem.root, &other) else { continue };
            if source.awaits_starter() || self.borrowed_blank(borrowed, &other) == Some(source.text)
            {
                fs::remove_file(&other)?;
                self.changes.push(Change::Removed(other));
            }
        }
        Ok(())
    }

    fn borrowed_starter(&self, borrowed: Option<&Borrowed>, solution: &Path) -> Option<Starter> {
        borrowed?.starter(self.problem, self.problem.root.languages.of(solution)?)
    }

    /// The blank code that the clone would give for `solution`, if that file exists.
    fn borrowed_blank(&self, borrowed: Option<&Borrowed>, solution: &Path) -> Option<String> {
        if !solution.exists() {
            return None;
        }
        self.borrowed_starter(borrowed, solution)?.text_for(self.problem).ok()
    }

    /// Like [`write_over_blank`], and reports the change. Returns whether the file now holds `template`.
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
