//! Notices changes to files.
//!
//! It polls by path, because the system's notifications miss what Windows does to a WSL mount.
//! Each place rests in proportion to what a look at it costs, so a large tree is looked at
//! less often and takes no more of the processor.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use walkdir::WalkDir;

use super::files;

const INTERVAL: Duration = Duration::from_millis(100);
/// A place rests this many times as long as the last look at it took.
const REST: u32 = 150;

/// A file's size, and its times of creation and change.
type Stamp = (u64, [Option<SystemTime>; 2]);

#[derive(Default)]
pub struct Watcher {
    known: BTreeMap<PathBuf, Stamp>,
    /// When each place is next looked at.
    due: BTreeMap<PathBuf, Instant>,
}

impl Watcher {
    /// Takes the files in `places` as they are now.
    pub fn new(places: &[PathBuf]) -> Self {
        let mut watcher = Self::default();
        for place in places {
            watcher.look(place);
        }
        watcher
    }

    /// Waits until files in `places` have changed and then been still, and gives their paths.
    pub fn wait(&mut self, places: &[PathBuf]) -> Vec<PathBuf> {
        let mut changed = Vec::new();
        while changed.is_empty() {
            std::thread::sleep(INTERVAL);
            for place in places {
                if self.due.get(place).is_some_and(|due| *due > Instant::now()) {
                    continue;
                }
                let mut found = self.look(place);
                while !found.is_empty() {
                    changed.append(&mut found);
                    std::thread::sleep(INTERVAL);
                    found = self.look(place);
                }
            }
        }
        changed
    }

    /// The files in a place that have come, gone or changed since they were last seen.
    fn look(&mut self, place: &Path) -> Vec<PathBuf> {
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
        self.due.insert(place.into(), Instant::now() + REST * started.elapsed());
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
