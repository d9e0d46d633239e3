//! Keeps `target/judge/` from growing without end.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;
use xtask_model::limits::MIB;
use xtask_workspace::{Root, files};

/// The folders whose entries can be made again. Earlier findings cannot, and stay.
const SWEPT: [&str; 4] = ["bin", "stress", "cases", "scratch"];

const HOUR: Duration = Duration::from_secs(3600);
const LONGEST_IDLE: Duration = Duration::from_secs(14 * 24 * 3600);
const MOST_BYTES: u64 = 500 * MIB;

struct Entry {
    path: PathBuf,
    /// How long ago any of its files was written.
    idle: Duration,
    bytes: u64,
}

impl Entry {
    fn at(path: PathBuf) -> Self {
        let (mut idle, mut bytes) = (Duration::MAX, 0);
        for metadata in WalkDir::new(&path).into_iter().flatten().flat_map(|file| file.metadata()) {
            idle = idle.min(age(metadata.modified().ok()));
            bytes += metadata.len();
        }
        Self { path, idle, bytes }
    }
}

fn age(moment: Option<SystemTime>) -> Duration {
    moment.map_or(Duration::MAX, |moment| moment.elapsed().unwrap_or_default())
}

/// Dates a file to the present, so that the sweep keeps the entry that holds it.
pub(crate) fn note_use(file: &Path) {
    let opened = fs::File::options().write(true).open(file);
    opened.and_then(|file| file.set_modified(SystemTime::now())).ok();
}

/// Removes the entries that have long been idle, and then the least recently used until the rest
/// fits. This happens at most once an hour. What the last hour used stays, since it may be running.
pub fn sweep(root: &Root) {
    let stamp = root.target("bin").join(".swept");
    let last_sweep = stamp.metadata().and_then(|metadata| metadata.modified()).ok();
    if age(last_sweep) <= HOUR || fs::write(stamp, "\n").is_err() {
        return;
    }
    let paths = SWEPT.iter().flat_map(|kind| files::list(&root.target(kind)).unwrap_or_default());
    for path in to_drop(paths.map(Entry::at).collect()) {
        // Another run may have begun to use the entry since it was measured.
        if Entry::at(path.clone()).idle > HOUR {
            // What cannot be removed now is tried again at the next sweep.
            fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path)).ok();
        }
    }
}

fn to_drop(mut entries: Vec<Entry>) -> Vec<PathBuf> {
    entries.sort_by_key(|entry| entry.idle);
    let (mut total, mut dropped) = (0, Vec::new());
    for Entry { path, idle, bytes } in entries {
        total += bytes;
        if idle > LONGEST_IDLE || total > MOST_BYTES && idle > HOUR {
            dropped.push(path);
        }
    }
    dropped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_go_until_the_rest_fit_and_what_is_in_use_stays() {
        let entry = |(name, hours, megabytes): (&str, u32, u64)| Entry {
            path: name.into(),
            idle: hours * HOUR,
            bytes: megabytes * MIB,
        };
        let dropped = |entries: &[_]| to_drop(entries.iter().copied().map(entry).collect());
        assert_eq!(dropped(&[("stale", 400, 1), ("recent", 300, 1)]), [Path::new("stale")]);
        assert_eq!(
            dropped(&[("old", 9, 200), ("new", 2, 200), ("newer", 0, 200)]),
            [Path::new("old")]
        );
        assert!(dropped(&[("running", 0, 900)]).is_empty());
    }
}
