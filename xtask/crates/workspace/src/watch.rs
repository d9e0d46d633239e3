//! Notices changes to files.
//!
//! The watcher polls, because the system's notifications miss what Windows does to a WSL mount.
//! A *place* is a file or a folder. The pause between two scans of a place is proportional to the
//! time that a scan takes, so a large tree uses no more of the processor than a small one.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use walkdir::WalkDir;

use super::files;

const INTERVAL: Duration = Duration::from_millis(100);
/// The pause after a scan is this many times as long as the scan.
const PAUSE_FACTOR: u32 = 150;

/// A file's size, and its times of creation and change.
type Stamp = (u64, [Option<SystemTime>; 2]);

#[derive(Default)]
pub struct Watcher {
    known: BTreeMap<PathBuf, Stamp>,
    /// When each place is next scanned.
    due: BTreeMap<PathBuf, Instant>,
}

impl Watcher {
    /// Records the present state of the files in `places`.
    pub fn new(places: &[PathBuf]) -> Self {
        let mut watcher = Self::default();
        for place in places {
            watcher.scan(place);
        }
        watcher
    }

    /// Waits until files in `places` have changed and stopped changing, and gives their paths.
    pub fn wait(&mut self, places: &[PathBuf]) -> Vec<PathBuf> {
        let mut changed = Vec::new();
        while changed.is_empty() {
            std::thread::sleep(INTERVAL);
            for place in places {
                if self.due.get(place).is_some_and(|due| *due > Instant::now()) {
                    continue;
                }
                let mut found = self.scan(place);
                while !found.is_empty() {
                    changed.append(&mut found);
                    std::thread::sleep(INTERVAL);
                    found = self.scan(place);
                }
            }
        }
        changed
    }

    /// The files in a place that have come, gone or changed since they were last seen.
    fn scan(&mut self, place: &Path) -> Vec<PathBuf> {
        let started = Instant::now();
        let mut now = stamps(place);
        let before =
            self.known.range(place.to_owned()..).take_while(|(path, _)| path.starts_with(place));
        let mut changed = Vec::new();
        for (path, stamp) in before {
            if now.get(path) == Some(stamp) {
                now.remove(path);
            } else if !now.contains_key(path) {
                changed.push(path.clone());
            }
        }
        for gone in &changed {
            self.known.remove(gone);
        }
        changed.extend(now.keys().cloned());
        self.known.extend(now);
        self.due.insert(place.into(), Instant::now() + PAUSE_FACTOR * started.elapsed());
        changed
    }
}

fn stamps(place: &Path) -> HashMap<PathBuf, Stamp> {
    // Editors' swap and backup files change without the user saving.
    let matters = |path: &Path| !files::is_hidden(path) && !files::name(path).ends_with('~');
    let walk = WalkDir::new(place).follow_links(true).into_iter();
    let entries = walk.filter_entry(|entry| entry.depth() == 0 || matters(entry.path())).flatten();
    let stamp = |entry: walkdir::DirEntry| {
        let metadata = entry.metadata().ok().filter(|metadata| metadata.is_file())?;
        Some((
            entry.into_path(),
            (metadata.len(), [metadata.created().ok(), metadata.modified().ok()]),
        ))
    };
    entries.filter_map(stamp).collect()
}
