//! Listing and writing files. An interrupted write never leaves half a file.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::NamedTempFile;
use xtask_model::text::wording::shown;

use crate::name::natural_order;

/// A path with its links followed. Windows' own answer starts with `\\?\`, which compilers refuse.
#[cfg(windows)]
pub use dunce::canonicalize as real_path;
#[cfg(not(windows))]
pub use std::fs::canonicalize as real_path;

pub fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether `text` names a file inside whichever folder it is joined to.
pub fn is_plain_name(text: &str) -> bool {
    name(Path::new(text)) == text && !text.is_empty() && !text.contains(['\\', '\0'])
}

/// Unlike `Path::exists`, this is true of a broken link, so that reading it reports an error.
pub fn is_there(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Editors and macOS leave hidden files beside the user's.
pub fn is_hidden(path: &Path) -> bool {
    name(path).starts_with('.')
}

/// What is in `folder` and not hidden, sorted. A missing folder is an empty one.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.and_then(|entries| entries.collect::<io::Result<Vec<_>>>()),
    };
    let entries = entries.with_context(|| format!("cannot list {}", shown(folder)))?;
    let mut paths: Vec<_> = entries.iter().map(fs::DirEntry::path).collect();
    paths.retain(|path| !is_hidden(path));
    paths.sort();
    Ok(paths)
}

/// The files in `folder` whose names start with `prefix`, in natural order.
pub(crate) fn starting_with(folder: &Path, prefix: &str) -> Vec<PathBuf> {
    let mut paths = list(folder).unwrap_or_default();
    paths.retain(|path| name(path).starts_with(prefix) && path.is_file());
    paths.sort_by(|a, b| natural_order(&name(a), &name(b)));
    paths
}

/// Writes a file unless one is there. Returns whether it did.
pub fn create(path: &Path, content: &str) -> Result<bool> {
    match staged(path, content).and_then(|file| Ok(file.persist_noclobber(path)?)) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists && path.is_file() => Ok(false),
        written => written.map(|_| true).with_context(|| format!("cannot write {}", shown(path))),
    }
}

/// Writes a file over any that is there, or through a link to it, and keeps its permissions.
pub fn replace(path: &Path, content: &str) -> Result<()> {
    let real = path.canonicalize().unwrap_or_else(|_| path.into());
    let written = staged(&real, content).and_then(|file| {
        if let Ok(old) = fs::metadata(&real) {
            file.as_file().set_permissions(old.permissions())?;
        }
        let mut staged = file.into_temp_path();
        rename(&staged, &real)?;
        staged.disable_cleanup(true);
        Ok(())
    });
    written.with_context(|| format!("cannot write {}", shown(path)))
}

/// Moves a file or a folder that was just written. Windows refuses while a virus scanner has the
/// file open, so on Windows the move is tried again for two seconds.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    const PAUSE: Duration = Duration::from_millis(50);
    let mut retries_left = if cfg!(windows) { 40 } else { 0 };
    loop {
        let moved = fs::rename(from, to);
        if moved.is_ok() || retries_left == 0 || to.is_dir() {
            return moved;
        }
        retries_left -= 1;
        std::thread::sleep(PAUSE);
    }
}

/// A temporary file beside `path`, with `content` in it.
fn staged(path: &Path, content: &str) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // `make_in` gives the usual permissions, where a temporary file would be private.
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(content.as_bytes())?;
    Ok(file)
}
