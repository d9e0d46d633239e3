//! What a scaffold did, for the report.

use std::path::PathBuf;

use xtask_statement::drafter::Progress;
use xtask_workspace::settings::Setting;

pub enum Change {
    Wrote(PathBuf),
    /// A blank solution with the signature of a clone's solutions.
    Started(PathBuf),
    /// A placeholder or a clone's blank solution, in another language.
    Removed(PathBuf),
    Drafted {
        path: PathBuf,
        progress: Progress,
    },
    /// A file of a known problem.
    Copied(PathBuf),
    /// The user's file was in the way of something that was asked for.
    Kept(PathBuf),
    /// The user's file was kept, so a known problem's file was not copied.
    KeptOverKnown(PathBuf),
    Set {
        setting: Setting,
        origin: Supplier,
    },
    /// `problem.toml` has another value than a known problem's.
    KeptSetting {
        own: Setting,
        known: Setting,
    },
    /// An earlier statement gave this setting, and the new one does not.
    Unset(Setting),
    /// A sample was to be replaced, and the statement has nothing to put in its place.
    NoSuccessor {
        case: String,
    },
    /// A sample was replaced, and its old files were moved to this folder.
    SetAside {
        case: String,
        folder: PathBuf,
    },
    Added {
        case: String,
        origin: Supplier,
    },
    AlreadyThere {
        case: String,
    },
    /// The same input is there with another expected output.
    Conflicts {
        case: String,
    },
    /// A clone's sample or statement could not be read.
    Unreadable(anyhow::Error),
    /// A warning that part of a clone's statement or signature was not read, or was guessed.
    Doubt(String),
}

/// Where a setting or a case came from.
#[derive(Clone, Copy, PartialEq)]
pub enum Supplier {
    /// Stated by a statement, the browser extension or the user.
    Page,
    /// Guessed from a statement's wording.
    Wording,
    /// A clone, or a folder that was copied from one.
    Borrowed,
    Known,
}
