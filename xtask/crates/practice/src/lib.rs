//! The practice log: every attempt with its source, and what follows from them.

mod history;
mod record;
pub mod schedule;
pub mod spelling;
pub mod stats;
mod store;

use jiff::civil::Date;

pub use history::{Attempt, History, Summary, about};
pub use record::{About, Work};
pub use store::{Journal, Ruling, read};

/// The user's local day.
pub fn today() -> Date {
    jiff::ZonedDateTime::now().date()
}
