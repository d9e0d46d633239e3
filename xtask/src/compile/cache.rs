//! Binaries kept by the hash of all that went into them, never by modification times.
//!
//! An entry appears by a rename and its name fixes its content, so runs need no lock.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::rustc::Built;
use crate::model::wording::shown;
use crate::problem::files;

/// Each build leaves two files, so this is the last eight versions of a source.
const FILES_KEPT: usize = 16;

pub fn fingerprint(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// The place of one build.
pub struct Slot {
    /// Shared by the successive versions of one program.
    folder: PathBuf,
    key: String,
}

impl Slot {
    pub fn new(cache: &Path, program: impl Hash, inputs: impl Hash) -> Self {
        Self { folder: cache.join(fingerprint(program)), key: fingerprint(inputs) }
    }

    /// Lists the other files that the build read, which are known only after it.
    fn listing(&self) -> PathBuf {
        self.folder.join(format!("{}.deps", self.key))
    }

    fn binary(&self, dependencies: &[PathBuf], salt: impl Hash) -> PathBuf {
        let contents: Vec<_> = dependencies.iter().map(|path| fs::read(path).ok()).collect();
        self.folder.join(fingerprint((&self.key, contents, salt)))
    }

    pub fn lookup(&self) -> Option<PathBuf> {
        let listing = fs::read_to_string(self.listing()).ok()?;
        let dependencies: Vec<_> = listing.lines().map(PathBuf::from).collect();
        Some(self.binary(&dependencies, ())).filter(|binary| binary.is_file())
    }

    pub fn store(&self, built: &Built) -> Result<PathBuf> {
        let dependencies = &built.dependencies;
        // A file saved during the build may not be the one that was read. Such a binary serves
        // this run, under a name that no lookup finds.
        let binary = if dependencies.iter().any(|path| modified(path) > Some(built.started)) {
            self.binary(dependencies, built.started)
        } else {
            self.binary(dependencies, ())
        };
        let listing: String =
            dependencies.iter().map(|path| format!("{}\n", path.display())).collect();
        files::replace(&self.listing(), &listing)?;
        fs::rename(&built.artifact, &binary)
            .with_context(|| format!("cannot write {}", shown(&binary)))?;
        self.prune();
        Ok(binary)
    }

    fn prune(&self) {
        let mut entries = files::list(&self.folder).unwrap_or_default();
        entries.sort_by_cached_key(|path| std::cmp::Reverse(modified(path)));
        for old in entries.iter().skip(FILES_KEPT) {
            fs::remove_file(old).ok();
        }
    }
}

fn modified(path: &Path) -> Option<std::time::SystemTime> {
    fs::metadata(path).and_then(|metadata| metadata.modified()).ok()
}
