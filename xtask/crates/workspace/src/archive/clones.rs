//! The list of archives, and the clones of them that a root points to.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::doocs::Doocs;
use super::interface::{Archive, ArchiveFacts};
use super::testcase_ac::TestcaseAc;
use crate::toml_file::TomlFile;

pub const ARCHIVES: [&dyn Archive; 2] = [&TestcaseAc, &Doocs];

/// The path of each archive's clone, in the order of [`ARCHIVES`].
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Clones([Option<PathBuf>; ARCHIVES.len()]);

impl Clones {
    /// `values` are the paths as the settings `file` gives them, in the order of [`ARCHIVES`].
    pub(crate) fn find(
        root: &Path,
        file: &TomlFile,
        values: [Option<String>; ARCHIVES.len()],
    ) -> Result<Self> {
        let mut clones = Self::default();
        for (index, value) in values.iter().enumerate() {
            let Some(value) = value else { continue };
            let facts = ARCHIVES[index].facts();
            let found = find_clone(root, facts, value);
            clones.0[index] = Some(found.map_err(|why| file.error(&[facts.setting], why))?);
        }
        Ok(clones)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&'static dyn Archive, &Path)> {
        let pairs = ARCHIVES.into_iter().zip(&self.0);
        pairs.filter_map(|(archive, clone)| Some((archive, clone.as_deref()?)))
    }
}

fn find_clone(root: &Path, facts: &ArchiveFacts, value: &str) -> Result<PathBuf> {
    let ArchiveFacts { setting, repository, problems, .. } = facts;
    let path = match (value.strip_prefix("~/"), std::env::home_dir()) {
        (Some(below_home), Some(home)) => home.join(below_home),
        _ => root.join(value),
    };
    ensure!(
        path.is_dir(),
        "`{setting}` is `{value}`, and there is no folder {}; clone {repository} there, or \
         correct the path, which is relative to the root",
        path.display()
    );
    ensure!(
        path.join(problems).is_dir(),
        "`{setting}` is `{value}`, which has no {problems}/; give the top folder of a clone of \
         {repository}"
    );
    Ok(crate::files::real_path(&path)?)
}

/// The archive that a folder in `testdata/` was copied from.
pub(crate) fn copied_from(folder: &Path) -> Option<&'static dyn Archive> {
    ARCHIVES.into_iter().find(|archive| archive.is_copied_folder(folder))
}
