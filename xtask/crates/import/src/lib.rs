//! Brings problems, cases and old solutions in from outside.
//!
//! A [`scaffold::Scaffold`] writes a problem's files from a statement's draft, a site's
//! [`starter::Starter`] code, the known problems, what is [`borrowed`] from a clone and the
//! [`templates`]. It lists each [`scaffold::Change`] for the report. [`identity`] refuses the
//! statement of another problem, [`companion`] receives drafts from the browser, and
//! [`repository`] reads old solutions for the practice log.
//!
//! ```
//! use xtask_import::scaffold::Scaffold;
//! use xtask_statement::{Draft, Sample};
//! use xtask_workspace::{Name, Root};
//!
//! # let folder = tempfile::tempdir()?;
//! # std::fs::create_dir(folder.path().join("solutions"))?;
//! # std::fs::create_dir(folder.path().join("testdata"))?;
//! let root = Root::open(Some(folder.path()), None)?;
//! let problem = root.problem(Name::parse("baekjoon_1000").unwrap());
//! let sample = Sample { input: "1 2\n".into(), expected: "3\n".into() };
//!
//! Scaffold::new(&problem).start(&Draft { samples: vec![sample], ..Draft::default() }, None)?;
//! assert!(root.solutions().join("baekjoon_1000.rs").exists());
//! assert!(problem.folder().join("sample-1.out").exists());
//! # anyhow::Ok(())
//! ```

pub mod borrowed;
pub mod companion;
mod http;
pub mod identity;
pub mod new_root;
pub mod repository;
pub mod scaffold;
pub mod starter;
pub mod templates;
