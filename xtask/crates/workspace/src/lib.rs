//! A practice root, and the files of its problems. Nothing here builds or runs a program.
//!
//! A [`Root`] is a folder with `solutions/` and `testdata/`. Its [`Catalog`] lists each [`Problem`],
//! and tells which one a command line means. A problem has a [`Name`], its settings in a
//! [`config::Config`], its [`cases::Case`]s, and perhaps some [`Helper`] programs, which may come
//! from a clone of an [`archive`].
//!
//! ```
//! use xtask_workspace::{Catalog, Root, cases, files};
//!
//! let folder = tempfile::tempdir()?;
//! files::create(&folder.path().join("solutions/baekjoon_1000.py"), "print(3)")?;
//! files::create(&folder.path().join("testdata/baekjoon_1000/small.in"), "1 2")?;
//! files::create(&folder.path().join("testdata/baekjoon_1000/small.out"), "3")?;
//!
//! let root = Root::open(Some(folder.path()), None)?;
//! let problem = Catalog::read(&root)?.resolve("1000")?;
//! assert_eq!(problem.heading(&problem.config()?), "Baekjoon 1000");
//! assert_eq!(cases::find(&problem)?[0].read_input()?, "1 2\n");
//! # anyhow::Ok(())
//! ```

pub mod archive;
mod borrowed;
mod candidates;
mod case_names;
pub mod cases;
mod catalog;
pub mod config;
pub mod files;
mod helper;
pub mod index;
pub mod languages;
mod name;
mod problem;
mod root;
pub mod settings;
pub mod strays;
mod toml_file;
pub mod url;
pub mod watch;

pub use catalog::Catalog;
pub use helper::Helper;
pub use name::Name;
pub use problem::Problem;
pub use root::Root;
