//! Binaries kept by the hash of all that went into them, never by modification times.
//!
//! An entry appears by a rename and its name fixes its content, so runs need no lock.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};

use super::Builder;
use crate::model::cause::Cause;
use crate::text::wording::shown;
use crate::workspace::files;

/// Each build leaves two files, so this is the last eight versions of a source.
const FILES_KEPT: usize = 16;

pub fn fingerprint(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

pub struct Built {
    /// In the launcher's scratch folder.
    pub artifact: PathBuf,
    /// The other files that the source loaded.
    pub dependencies: Vec<PathBuf>,
    pub started: SystemTime,
}

/// The place of one build.
pub struct Slot {
    /// Shared by the successive versions of one program.
    folder: PathBuf,
    key: String,
}

impl Slot {
    pub fn new(builder: &Builder, program: impl Hash, inputs: impl Hash) -> Self {
        Self {
            folder: builder.root.target("bin").join(fingerprint(program)),
            key: fingerprint(inputs),
        }
    }

    pub fn get_or_build(
        &self,
        build: impl FnOnce() -> Result<Built, Cause>,
    ) -> Result<PathBuf, Cause> {
        match self.lookup() {
            Some(binary) => Ok(binary),
            None => Ok(self.store(&build()?)?),
        }
    }

    /// Lists the other files that the build read, which are known only after it.
    fn listing(&self) -> PathBuf {
        self.folder.join(format!("{}.deps", self.key))
    }

    fn entry(&self, dependencies: &[PathBuf], salt: impl Hash) -> PathBuf {
        let contents: Vec<_> = dependencies.iter().map(|path| fs::read(path).ok()).collect();
        self.folder.join(fingerprint((&self.key, contents, salt)))
    }

    fn lookup(&self) -> Option<PathBuf> {
        let listing = fs::read_to_string(self.listing()).ok()?;
        let dependencies: Vec<_> = listing.lines().map(PathBuf::from).collect();
        files::list(&self.entry(&dependencies, ())).ok()?.pop()
    }

    fn store(&self, Built { artifact, dependencies, started }: &Built) -> Result<PathBuf> {
        // A file saved during the build may not be the one that was read. Such a binary serves
        // this run, under a name that no lookup finds.
        let entry = if dependencies.iter().any(|path| modified(path) > Some(*started)) {
            self.entry(dependencies, started)
        } else {
            self.entry(dependencies, ())
        };
        let listing: String =
            dependencies.iter().map(|path| format!("{}\n", path.display())).collect();
        files::replace(&self.listing(), &listing)?;
        let binary = entry.join(files::name(artifact));
        (fs::create_dir_all(&entry).and_then(|()| fs::rename(artifact, &binary)))
            .with_context(|| format!("cannot write {}", shown(&binary)))?;
        self.prune();
        Ok(binary)
    }

    fn prune(&self) {
        let mut entries = files::list(&self.folder).unwrap_or_default();
        entries.sort_by_cached_key(|path| std::cmp::Reverse(modified(path)));
        for old in entries.iter().skip(FILES_KEPT) {
            fs::remove_file(old).or_else(|_| fs::remove_dir_all(old)).ok();
        }
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|metadata| metadata.modified()).ok()
}
