//! Replacing samples with a corrected statement's.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use xtask_model::text::wording::shown;
use xtask_statement::{Draft, Sample};
use xtask_workspace::cases::{self, Case};
use xtask_workspace::files;
use xtask_workspace::index::CaseIndex;

use super::{Change, Scaffold, Supplier};

impl Scaffold<'_> {
    /// Replaces each `sample-N` that has a successor in the statement: the example with its input,
    /// or else example N. A sample with no successor may be hand-made, and stays.
    pub fn replace_samples(&mut self, draft: &Draft) -> Result<()> {
        for (case, successor) in self.successors(draft)? {
            match successor {
                Some(successor) => self.replace(case, successor)?,
                None => self.changes.push(Change::NoSuccessor { case: case.name }),
            }
        }
        Ok(())
    }

    /// Each `sample-N` that differs from the statement's examples, with the example to replace it.
    pub(super) fn successors<'a>(
        &self,
        draft: &'a Draft,
    ) -> Result<Vec<(Case, Option<&'a Sample>)>> {
        let index = CaseIndex::of(self.problem)?;
        let twin =
            |sample: &Sample| index.with_input(&sample.input).filter(|own| !own.is_unchecked());
        let mut successors = Vec::new();
        for case in cases::find(self.problem)? {
            let Some(number) = sample_number(&case.name) else { continue };
            let has_its_input =
                |sample: &&Sample| twin(sample).is_some_and(|twin| twin.name == case.name);
            let same_input = draft.samples.iter().find(has_its_input);
            if same_input.is_some_and(|sample| index.expects(&case, &sample.expected)) {
                continue;
            }
            let same_number = draft.example(number).filter(|sample| twin(sample).is_none());
            successors.push((case, same_input.or(same_number)));
        }
        Ok(successors)
    }

    pub(super) fn replace(&mut self, case: Case, successor: &Sample) -> Result<()> {
        let folder = self.free_hidden_folder();
        fs::create_dir(&folder).with_context(|| format!("cannot make {}", shown(&folder)))?;
        for path in case.files() {
            // `in/sample-1.txt` and `out/sample-1.txt` differ only in their folders.
            let moved = folder.join(path.strip_prefix(self.problem.folder())?);
            fs::create_dir_all(moved.parent().unwrap_or(&folder))
                .and_then(|()| fs::rename(path, &moved))
                .with_context(|| format!("cannot move {}", shown(path)))?;
        }
        self.changes.push(Change::SetAside { case: case.name.clone(), folder });
        let mut index = CaseIndex::of(self.problem)?;
        index.save(&case.name, &successor.input, Some(&successor.expected))?;
        self.changes.push(Change::Added { case: case.name, origin: Supplier::Page });
        Ok(())
    }

    fn free_hidden_folder(&self) -> PathBuf {
        let mut number = 1;
        loop {
            let folder = self.problem.folder().join(format!(".replaced-{number}"));
            if !files::is_there(&folder) {
                return folder;
            }
            number += 1;
        }
    }
}

/// The `N` of `sample-N`.
pub fn sample_number(case: &str) -> Option<usize> {
    case.strip_prefix("sample-")?.parse().ok()
}
