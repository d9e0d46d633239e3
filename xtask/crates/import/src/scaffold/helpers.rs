//! `constraints.txt` and the helper programs: a known problem's, a draft, or a template.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use xtask_model::text;
use xtask_statement::drafter::Progress;
use xtask_workspace::{Helper, files};

use super::{Change, Scaffold};
use crate::templates::Template;

impl Scaffold<'_> {
    /// Copies in each file of a known problem, unless the user has one for the same job.
    pub(super) fn add_known_files(&mut self) -> Result<()> {
        for file in self.known.clone() {
            let Some(helper) = helper_in(file) else { continue };
            let path = self.problem.folder().join(file.name);
            match self.own_equivalent(helper, &path) {
                Some(own) if text::read(&own).is_ok_and(|own| own == file.text) => {}
                Some(own) if !self.is_untouched_draft(&own) => {
                    self.changes.push(Change::KeptOverKnown(own));
                }
                _ => {
                    files::replace(&path, file.text)?;
                    self.changes.push(Change::Copied(path));
                }
            }
        }
        Ok(())
    }

    pub(super) fn has_known(&self, helper: Helper) -> bool {
        self.known.iter().any(|file| helper_in(file) == Some(helper))
    }

    /// The problem's own helper of this kind. An adapter counts only in the language of `path`.
    fn own_equivalent(&self, helper: Helper, path: &Path) -> Option<PathBuf> {
        if helper == Helper::Adapter {
            return self.problem.adapter(self.problem.root.languages.of(path)?);
        }
        self.problem.own_candidates(helper).into_iter().next()
    }

    /// Writes a helper's template, unless the problem has such a helper. An adapter has to be in
    /// the language of `solution`.
    pub fn add_helper(
        &mut self,
        helper: Helper,
        solution: Option<PathBuf>,
        template: impl FnOnce() -> Result<Template>,
    ) -> Result<()> {
        if let Some(existing) = self.own_equivalent(helper, &solution.unwrap_or_default()) {
            if !self.has_reported(&existing) {
                self.changes.push(Change::Kept(existing));
            }
            return Ok(());
        }
        let Template { path, text } = template()?;
        if helper == Helper::Constraints {
            return self.draft_constraints(&text);
        }
        if files::create(&path, &text)? {
            self.changes.push(Change::Wrote(path));
        }
        Ok(())
    }

    fn has_reported(&self, file: &Path) -> bool {
        self.changes.iter().any(|change| match change {
            Change::Drafted { path, .. }
            | Change::Copied(path)
            | Change::Wrote(path)
            | Change::Kept(path)
            | Change::KeptOverKnown(path) => path == file,
            _ => false,
        })
    }

    /// Replaces only a draft that the user has not touched.
    pub(super) fn draft_constraints(&mut self, text: &str) -> Result<()> {
        let path = self.problem.helper_path(Helper::Constraints);
        if text::read(&path).is_ok_and(|current| current == text) {
            return Ok(());
        }
        if files::is_there(&path) && !self.is_untouched_draft(&path) {
            self.changes.push(Change::Kept(path));
            return Ok(());
        }
        files::replace(&path, text)?;
        files::replace(&self.last_draft(), text)?;
        self.changes.push(Change::Drafted { path, progress: Progress::of(text) });
        Ok(())
    }

    fn is_untouched_draft(&self, path: &Path) -> bool {
        let drafts =
            [fs::read_to_string(self.last_draft()).ok(), self.borrowed_constraints.clone()];
        path == self.problem.helper_path(Helper::Constraints)
            && text::read(path).is_ok_and(|current| drafts.contains(&Some(current)))
    }

    /// A copy of the draft, to tell later whether the user has changed it.
    fn last_draft(&self) -> PathBuf {
        self.problem.root.target("templates").join(format!("{}.constraints", self.problem.name))
    }
}

/// Which helper a known file is. `None` for `problem.toml`.
fn helper_in(file: &xtask_known::File) -> Option<Helper> {
    Helper::from_stem(file.name.split_once('.')?.0)
}
