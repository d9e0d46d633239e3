//! The root, and the problems as they lie in it.

pub mod cases;
mod catalog;
pub mod config;
pub mod files;
pub mod index;
mod name;
mod naming;
mod root;
pub mod strays;
pub mod url;
pub mod watch;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
pub use catalog::Catalog;
pub use name::Name;
pub use root::Root;

use self::config::Config;
use crate::model::site::Site;
use crate::text::wording::{shown, tool};

/// The optional files in a problem's folder.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Helper {
    Constraints,
    Reference,
    Generator,
    Validator,
    Checker,
    Explain,
}

impl Helper {
    pub const ALL: [Self; 6] = [
        Self::Constraints,
        Self::Reference,
        Self::Generator,
        Self::Validator,
        Self::Checker,
        Self::Explain,
    ];

    pub fn stem(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

#[derive(Clone, PartialEq)]
pub struct Problem {
    pub root: Root,
    pub name: Name,
}

impl Problem {
    pub fn site(&self) -> &'static Site {
        self.name.site()
    }

    pub fn solution(&self) -> PathBuf {
        self.root.solutions().join(format!("{}.rs", self.name))
    }

    pub fn required_solution(&self) -> Result<PathBuf> {
        let (path, name) = (self.solution(), &self.name);
        ensure!(
            path.exists(),
            "there is no solution {}; `{} new {name}` starts one",
            shown(&path),
            tool()
        );
        Ok(path)
    }

    /// Whether a change to `path` can change its result.
    pub fn owns(&self, path: &std::path::Path) -> bool {
        path == self.solution() || path.starts_with(self.folder())
    }

    pub fn write_up(&self) -> PathBuf {
        self.solution().with_extension("md")
    }

    pub fn folder(&self) -> PathBuf {
        self.root.testdata().join(self.name.as_str())
    }

    pub fn config_path(&self) -> PathBuf {
        self.folder().join("problem.toml")
    }

    pub fn config(&self) -> Result<Config> {
        Config::load(&self.config_path(), self.site().style)
    }

    pub fn url(&self, config: &Config) -> Option<String> {
        config.url.clone().or_else(|| (self.site().url_of)(self.name.id()))
    }

    /// `LeetCode 909, Snakes and Ladders`.
    pub fn heading(&self, config: &Config) -> String {
        let name = match self.site() {
            Site { prefix: "", .. } => self.name.to_string(),
            site => format!("{} {}", site.title, self.name.id()),
        };
        config.title.as_ref().map_or(name.clone(), |title| format!("{name}, {title}"))
    }

    pub fn helper_path(&self, helper: Helper) -> PathBuf {
        self.folder().join(helper.stem()).with_extension(if helper == Helper::Constraints {
            "txt"
        } else {
            "rs"
        })
    }

    pub fn helper(&self, helper: Helper) -> Option<PathBuf> {
        Some(self.helper_path(helper)).filter(|path| path.symlink_metadata().is_ok())
    }

    pub fn required_helper(&self, helper: Helper) -> Result<PathBuf> {
        self.helper(helper).with_context(|| {
            let (path, stem) = (shown(&self.helper_path(helper)), helper.stem());
            format!("there is no {path}; `{} new {} --helper {stem}` writes one", tool(), self.name)
        })
    }

    /// The solutions that the cases must reject.
    pub fn wrong_solutions(&self) -> Result<Vec<PathBuf>> {
        let mut paths = files::list(&self.folder().join("wrong"))?;
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "rs"));
        Ok(paths)
    }
}
