//! The practice log: every attempt with its source, and what follows from them.

mod history;
mod record;
pub mod schedule;
pub mod spelling;
pub mod stats;
mod store;

pub use history::{Attempt, History};
use jiff::civil::Date;
pub use store::{Journal, Ruling, read};

/// The user's local day.
pub fn today() -> Date {
    jiff::ZonedDateTime::now().date()
}
