//! The trait that each archive implements.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::metadata::Metadata;
use crate::Helper;

pub struct ArchiveFacts {
    pub name: &'static str,
    pub repository: &'static str,
    /// The key in `.xtask.toml` that gives the path of a clone.
    pub setting: &'static str,
    /// The path that messages suggest for a clone.
    pub usual_path: &'static str,
    /// The prefix of the site that the archive covers.
    pub site: &'static str,
    /// The folder that every clone has, with the problems in it.
    pub problems: &'static str,
}

/// An input that is stored as text.
#[derive(Clone, Debug, PartialEq)]
pub struct FixedInput {
    pub input: PathBuf,
    pub expected: Option<PathBuf>,
}

/// What a borrowed program is written in, where its extension does not tell.
#[derive(Clone, Debug, PartialEq)]
pub enum Dialect {
    C,
    /// With the standard's year, as `14` in `-std=gnu++14`.
    Cpp(String),
    PyPy,
}

/// `clone` is the top of a clone, and `folder` is one problem's.
pub trait Archive: Sync {
    fn facts(&self) -> &'static ArchiveFacts;

    fn folder_of(&self, clone: &Path, id: &str) -> Option<PathBuf>;

    /// The programs that could serve as a helper, in any language.
    fn helpers(&self, folder: &Path, helper: Helper) -> Vec<PathBuf>;

    /// The file that has the statement.
    fn statement(&self, _folder: &Path) -> Option<PathBuf> {
        None
    }

    /// Each problem's id, by the slug in its URL, where a site's URLs have no id.
    fn ids_by_slug(&self, _clone: &Path) -> HashMap<String, String> {
        HashMap::new()
    }

    fn metadata(&self, _folder: &Path) -> Result<Option<Metadata>> {
        Ok(None)
    }

    fn fixed_inputs(&self, _folder: &Path) -> Vec<FixedInput> {
        Vec::new()
    }

    /// The programs that take no argument, and print one input each.
    fn single_generators(&self, _folder: &Path) -> Vec<PathBuf> {
        Vec::new()
    }

    /// A folder of headers that the archive's C++ programs include.
    fn headers(&self, _clone: &Path) -> Option<PathBuf> {
        None
    }

    fn dialect(&self, _program: &Path) -> Option<Dialect> {
        None
    }

    /// Whether a folder in `testdata/` was copied from this archive.
    fn is_copied_folder(&self, _folder: &Path) -> bool {
        false
    }

    /// Whether a file in a copied folder is the archive's, and not one that the user added.
    fn is_copied_file(&self, _name: &str) -> bool {
        false
    }
}
