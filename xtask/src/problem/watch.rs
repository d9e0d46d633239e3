//! Notices changes to problems' files.
//!
//! It polls by path, which works the same when an editor saves by renaming, on WSL's Windows
//! drives, and over a network.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;

use super::{Name, Problem, files};

const INTERVAL: Duration = Duration::from_millis(100);

/// Each file's path, size, and times of creation and change.
type Snapshot = Vec<(PathBuf, u64, [Option<SystemTime>; 2])>;

pub struct Watcher {
    /// A file that every problem depends on.
    extra: Option<PathBuf>,
    last_seen: BTreeMap<Name, Snapshot>,
    last_reported: BTreeMap<Name, Snapshot>,
}

impl Watcher {
    pub fn new(extra: Option<PathBuf>) -> Self {
        Self { extra, last_seen: BTreeMap::new(), last_reported: BTreeMap::new() }
    }

    /// Waits a moment, then gives the problems that are new or changed and have since been still.
    pub fn poll(&mut self, problems: &[Problem]) -> Vec<Problem> {
        std::thread::sleep(INTERVAL);
        let mut changed = problems.to_vec();
        changed.retain(|problem| {
            let own = [problem.solution(), problem.folder(), problem.root.common()];
            let now = snapshot(own.iter().chain(&self.extra));
            let is_still =
                self.last_seen.insert(problem.name.clone(), now.clone()).as_ref() == Some(&now);
            is_still && self.last_reported.insert(problem.name.clone(), now.clone()) != Some(now)
        });
        changed
    }
}

fn snapshot<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> Snapshot {
    // Editors' swap and backup files change without the user saving.
    let matters =
        |path: &std::path::Path| !files::is_hidden(path) && !files::name(path).ends_with('~');
    let entries = paths.flat_map(|path| {
        let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
        walk.filter_entry(move |entry| matters(entry.path())).flatten()
    });
    let described = entries.filter_map(|entry| {
        let metadata = entry.metadata().ok().filter(|metadata| metadata.is_file())?;
        Some((
            entry.into_path(),
            metadata.len(),
            [metadata.created().ok(), metadata.modified().ok()],
        ))
    });
    described.collect()
}
