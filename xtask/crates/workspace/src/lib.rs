//! The root, and the problems as they lie in it.

pub mod cases;
mod catalog;
pub mod config;
pub mod files;
mod helpers;
pub mod index;
pub mod languages;
mod name;
mod naming;
mod root;
pub mod strays;
pub mod testcase_ac;
pub mod url;
pub mod watch;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xtask_model::site::Site;
use xtask_model::text::wording::{listed, shown, tool};

use self::config::Config;
use self::languages::RUST;

pub use catalog::Catalog;
pub use helpers::Helper;
pub use name::Name;
pub use root::Root;

#[derive(Clone, PartialEq)]
pub struct Problem {
    pub root: Root,
    pub name: Name,
    /// The one of its solutions that the command line gave as a path.
    pub named_solution: Option<PathBuf>,
}

impl Problem {
    pub fn site(&self) -> &'static Site {
        self.name.site()
    }

    /// The files that have this path and some language's extension.
    fn sources_at(&self, stem: &Path) -> Vec<PathBuf> {
        let paths = self.root.languages.all().map(|(_, extension)| stem.with_extension(extension));
        paths.filter(|path| files::is_there(path)).collect()
    }

    /// Its solution in each language.
    pub fn solutions(&self) -> Vec<PathBuf> {
        self.sources_at(&self.root.solutions().join(self.name.as_str()))
    }

    /// Where its solution in a language is, or would be.
    pub fn solution_in(&self, language: &str) -> Option<PathBuf> {
        let languages = self.root.languages;
        let new = self
            .root
            .solutions()
            .join(self.name.as_str())
            .with_extension(languages.extension(language)?);
        Some(
            self.solutions()
                .into_iter()
                .find(|path| languages.of(path) == Some(language))
                .unwrap_or(new),
        )
    }

    /// The solution that commands work on, which may not exist yet. `None` if the choice is open.
    pub fn solution(&self) -> Option<PathBuf> {
        let languages = self.root.languages;
        if let Some(path) =
            self.named_solution.clone().or_else(|| self.solution_in(languages.chosen.as_ref()?))
        {
            return Some(path);
        }
        let usual = [languages.preferred.as_deref(), Some(RUST)].into_iter().flatten();
        let usual = usual.filter(|language| *language != RUST || self.site().takes_rust);
        let mut usual = usual.filter_map(|language| self.solution_in(language));
        match &self.solutions()[..] {
            [] => usual.next(),
            [only] => Some(only.clone()),
            several => usual.find(|path| several.contains(path)),
        }
    }

    pub fn existing_solution(&self) -> Option<PathBuf> {
        self.solution().filter(|path| path.exists())
    }

    pub fn required_solution(&self) -> Result<PathBuf> {
        let (path, name) = (self.solution(), &self.name);
        let all = listed(self.solutions().iter().map(|path| shown(path)));
        ensure!(
            path.is_some() || all.is_empty(),
            "{name} has several solutions, {all}; choose with --lang, or give its path"
        );
        let flag = self
            .root
            .languages
            .chosen
            .as_ref()
            .map(|it| format!(" --lang {it}"))
            .unwrap_or_default();
        let wanted = path.as_deref().map_or(format!("to {name}"), shown);
        let path = path.filter(|path| path.exists());
        path.ok_or_else(|| {
            anyhow::anyhow!(
                "there is no solution {wanted}; `{} new {name}{flag}` starts one",
                tool()
            )
        })
    }

    /// Whether a change to `path` can change its result.
    pub fn owns(&self, path: &Path) -> bool {
        let is_solution = path.with_extension("") == self.root.solutions().join(self.name.as_str());
        is_solution && self.root.languages.of(path).is_some() || path.starts_with(self.folder())
    }

    /// How to name it on a command line, so that the same solution is chosen.
    pub fn address(&self) -> String {
        self.named_solution.as_deref().map_or(self.name.to_string(), shown)
    }

    pub fn write_up(&self) -> PathBuf {
        self.root.solutions().join(format!("{}.md", self.name))
    }

    pub fn folder(&self) -> PathBuf {
        self.root.testdata().join(self.name.as_str())
    }

    pub fn config_path(&self) -> PathBuf {
        self.folder().join("problem.toml")
    }

    /// What `problem.toml` says, and where that is silent, what testcase.ac says.
    pub fn config(&self) -> Result<Config> {
        let mut config = Config::defaults(self.site().style);
        if let Some(metadata) = self.metadata()? {
            config.title = metadata.title;
            config.set_limits(metadata.time_limit_ms, metadata.memory_limit_mb);
            config.many_answers = metadata.many_answers;
        }
        config.overlaid_with(&self.config_path())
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
}
