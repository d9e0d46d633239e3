//! The practice log: every attempt with its source, and what follows from them.
//!
//! A [`Journal`] appends to `solutions/practice.jsonl`, and [`read`] gives its [`History`] of
//! numbered [`Attempt`]s. A [`ProblemHistory`] is one problem's attempts, from which come the
//! [`schedule`] of reviews and the [`stats`].
//!
//! ```
//! use xtask_model::verdict::Verdict;
//! use xtask_practice::{Journal, Ruling, Work, schedule};
//! use xtask_workspace::{Name, Root};
//!
//! # let folder = tempfile::tempdir()?;
//! # std::fs::create_dir(folder.path().join("solutions"))?;
//! # std::fs::create_dir(folder.path().join("testdata"))?;
//! let root = Root::open(Some(folder.path()), None)?;
//! let name = Name::parse("baekjoon_1000").unwrap();
//! let date = Some("2024-01-01".parse()?);
//! let ruling = Ruling { verdict: Verdict::Ac, minutes: Some(5), note: None, date };
//! Journal::open(&root)?.add_attempt(&name, Work::of("python", "print(3)"), Some(ruling))?;
//!
//! let history = xtask_practice::read(&root)?;
//! let problems = history.summaries(&root);
//! assert_eq!(schedule::due_dates(&problems)[0].0.to_string(), "2024-01-02");
//! # anyhow::Ok(())
//! ```

pub mod filing;
mod history;
mod imported;
mod record;
pub mod schedule;
pub mod spelling;
pub mod stats;
mod store;
pub mod topic;

pub use history::{Attempt, History, ProblemHistory, about};
pub use imported::Imported;
pub use record::{About, Ruling, Work};
pub use store::{Journal, read, today};
