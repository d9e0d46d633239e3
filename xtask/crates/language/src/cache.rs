//! Binaries kept by the hash of all that went into them, never by modification times.
//!
//! An entry appears by a rename and its name fixes its content, so runs need no lock.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use walkdir::WalkDir;
use xtask_model::text::digest::digest;
use xtask_model::text::wording::shown;
use xtask_workspace::files;

use super::Builder;
use super::sweep::note_use;
use crate::BuildError;

/// Each build leaves two files, so this is the last eight versions of a source.
const FILES_KEPT: usize = 16;
/// A larger file is a precompiled header, which takes too long to read. Only its size is checked.
const MAX_SUMMED: u64 = 48 << 20;
const CHECKSUM: &str = ".checksum";

pub fn fingerprint(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

pub struct Built {
    /// A scratch folder that holds only the build's output.
    pub folder: PathBuf,
    pub dependencies: Vec<Dependency>,
    pub started: SystemTime,
}

impl Built {
    /// One that read nothing but its source.
    pub fn standalone(folder: PathBuf) -> Self {
        Self { folder, dependencies: Vec::new(), started: SystemTime::now() }
    }
}

/// What a source made the compiler read, or look for in vain.
#[derive(PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum Dependency {
    File(PathBuf),
    Variable(String),
}

impl Dependency {
    fn content(&self) -> Option<u64> {
        Some(digest(&match self {
            Self::File(path) => fs::read(path).ok()?,
            Self::Variable(name) => std::env::var_os(name)?.into_encoded_bytes(),
        }))
    }
}

fn checksum(folder: &Path) -> String {
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter().flatten();
    let described = entries.filter(|entry| entry.file_name() != CHECKSUM).map(|entry| {
        let metadata = entry.metadata().ok()?;
        let bytes = if metadata.len() < MAX_SUMMED { fs::read(entry.path()).ok() } else { None };
        let content = bytes.map(|bytes| digest(&bytes));
        Some((format!("{:?}", metadata.permissions()), metadata.len(), content))
    });
    fingerprint(described.collect::<Vec<_>>())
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

    /// The folder that holds the output.
    pub fn get_or_build(
        &self,
        build: impl FnOnce() -> Result<Built, BuildError>,
    ) -> Result<PathBuf, BuildError> {
        match self.lookup() {
            Some(entry) => {
                note_use(&self.folder);
                Ok(entry)
            }
            None => Ok(self.store(&build()?)?),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.lookup().is_none()
    }

    /// Lists what else the build read, which is known only after it.
    fn listing(&self) -> PathBuf {
        self.folder.join(format!("{}.deps", self.key))
    }

    fn entry(&self, dependencies: &[Dependency], salt: Option<&SystemTime>) -> PathBuf {
        let contents: Vec<_> = dependencies.iter().map(Dependency::content).collect();
        self.folder.join(fingerprint((&self.key, contents, salt)))
    }

    /// An entry that is damaged is removed, and so built again.
    fn lookup(&self) -> Option<PathBuf> {
        let dependencies: Vec<_> = serde_json::from_slice(&fs::read(self.listing()).ok()?).ok()?;
        let entry = self.entry(&dependencies, None);
        if !entry.exists() {
            return None;
        }
        if fs::read_to_string(entry.join(CHECKSUM)).ok() != Some(checksum(&entry)) {
            fs::remove_dir_all(&entry).ok();
            return None;
        }
        Some(entry)
    }

    fn store(&self, Built { folder, dependencies, started }: &Built) -> Result<PathBuf> {
        // A file saved during the build may not be the one that was read. Such a binary serves
        // this run, under a name that no lookup finds.
        let is_newer = |dependency: &Dependency| match dependency {
            Dependency::File(path) => modified(path) > Some(*started),
            Dependency::Variable(_) => false,
        };
        let salt = if dependencies.iter().any(is_newer) { Some(started) } else { None };
        let entry = self.entry(dependencies, salt);
        files::replace(&self.listing(), &serde_json::to_string(dependencies)?)?;
        files::replace(&folder.join(CHECKSUM), &checksum(folder))?;
        // Another run may have stored the same entry first.
        if let Err(error) = files::rename(folder, &entry)
            && !entry.exists()
        {
            return Err(error).with_context(|| format!("cannot write {}", shown(&entry)));
        }
        self.prune();
        Ok(entry)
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
