//! Binaries kept by the hash of all that went into them, never by modification times.
//!
//! An entry appears by a rename and its name fixes its content, so runs need no lock. Only the
//! sweep removes a sound entry.
//!
//! Keys and dependencies name a file of the root by its [`portable`] path. So a root that is moved
//! keeps its builds, and they are checked against the files in its new place.

use std::collections::BTreeSet;
use std::fs;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use walkdir::WalkDir;
use xtask_model::text::digest::{digest, digest_of};
use xtask_model::text::wording::shown;
use xtask_workspace::{Root, files};

use crate::BuildError;
use crate::sweep::note_use;

/// A larger file is a precompiled header, which takes too long to read. Only its size is checked.
const MAX_SUMMED: u64 = 48 << 20;
const CHECKSUM: &str = ".checksum";
/// The file of an entry that holds the path of the root in which it was built.
const ORIGIN: &str = ".origin";

pub fn folder(root: &Root) -> PathBuf {
    root.target("bin")
}

/// The path from the root, or the absolute path of a file that is outside the root.
pub fn portable<'a>(root: &Root, path: &'a Path) -> &'a Path {
    path.strip_prefix(root.path()).unwrap_or(path)
}

/// Where the root was when a cached binary was built. The binary names its sources by that path.
pub fn origin(binary: &Path) -> Option<PathBuf> {
    fs::read_to_string(binary.with_file_name(ORIGIN)).ok().map(PathBuf::from)
}

pub fn fingerprint(value: impl Hash) -> String {
    format!("{:016x}", digest_of(&|mut hasher| value.hash(&mut hasher)))
}

pub struct Built {
    /// A scratch folder that holds only the build's output.
    pub folder: PathBuf,
    pub dependencies: BTreeSet<Dependency>,
    pub started: SystemTime,
}

impl Built {
    /// A build that read only its source.
    pub fn standalone(folder: PathBuf) -> Self {
        Self { folder, dependencies: BTreeSet::new(), started: SystemTime::now() }
    }
}

/// Something besides the source that a build's result depends on.
#[derive(Hash, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum Dependency {
    /// A file that the compiler read, or looked for and did not find. A relative path starts at
    /// the root. A file that the source names by an absolute path keeps that path.
    File(PathBuf),
    Variable(String),
    /// The root's own path, for a program that may use it to find a file.
    RootPath,
}

impl Dependency {
    fn content(&self, root: &Root) -> Option<u64> {
        Some(digest(&match self {
            Self::File(path) => fs::read(root.path().join(path)).ok()?,
            Self::Variable(name) => std::env::var_os(name)?.into_encoded_bytes(),
            Self::RootPath => root.path().as_os_str().as_encoded_bytes().into(),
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

/// The cache's place for one build.
pub struct Slot<'a> {
    root: &'a Root,
    key: String,
}

impl<'a> Slot<'a> {
    /// `inputs` is all that decides the output and is known before the build.
    pub fn new(root: &'a Root, inputs: impl Hash) -> Self {
        Self { root, key: fingerprint(inputs) }
    }

    /// The folder that holds the output.
    pub fn get_or_build(
        &self,
        build: impl FnOnce() -> Result<Built, BuildError>,
    ) -> Result<PathBuf, BuildError> {
        match self.lookup() {
            Some(entry) => Ok(entry),
            None => Ok(self.store(&build()?)?),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.lookup().is_none()
    }

    /// The file that lists the dependencies of the latest build, if that build had any.
    fn listing(&self) -> PathBuf {
        folder(self.root).join(format!("{}.deps", self.key))
    }

    fn entry(&self, dependencies: &BTreeSet<Dependency>, salt: Option<&SystemTime>) -> PathBuf {
        let contents: Vec<_> = dependencies.iter().map(|each| each.content(self.root)).collect();
        folder(self.root).join(fingerprint((&self.key, dependencies, contents, salt)))
    }

    /// An entry that is damaged is removed, and so built again.
    fn lookup(&self) -> Option<PathBuf> {
        let listing = fs::read(self.listing()).unwrap_or_default();
        let dependencies = serde_json::from_slice(&listing).unwrap_or_default();
        let entry = self.entry(&dependencies, None);
        if !entry.exists() {
            return None;
        }
        note_use(&self.listing());
        note_use(&entry.join(CHECKSUM));
        if fs::read_to_string(entry.join(CHECKSUM)).ok() != Some(checksum(&entry)) {
            fs::remove_dir_all(&entry).ok();
            return None;
        }
        Some(entry)
    }

    fn store(&self, Built { folder: output, dependencies, started }: &Built) -> Result<PathBuf> {
        // A file saved during the build may not be the one that was read. The binary is then used
        // for this run only, under a name that no lookup finds.
        let is_newer = |dependency: &Dependency| match dependency {
            Dependency::File(path) => modified(&self.root.path().join(path)) > Some(*started),
            Dependency::Variable(_) | Dependency::RootPath => false,
        };
        let salt = if dependencies.iter().any(is_newer) { Some(started) } else { None };
        let entry = self.entry(dependencies, salt);
        if dependencies.is_empty() {
            fs::remove_file(self.listing()).ok();
        } else {
            files::replace(&self.listing(), &serde_json::to_string(dependencies)?)?;
        }
        files::replace(&output.join(ORIGIN), &self.root.path().to_string_lossy())?;
        files::replace(&output.join(CHECKSUM), &checksum(output))?;
        let stored =
            fs::create_dir_all(folder(self.root)).and_then(|()| files::rename(output, &entry));
        // Another run may have stored the same entry first.
        if let Err(error) = stored
            && !entry.exists()
        {
            return Err(error).with_context(|| format!("cannot write {}", shown(&entry)));
        }
        note_use(&entry.join(CHECKSUM));
        Ok(entry)
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|metadata| metadata.modified()).ok()
}
