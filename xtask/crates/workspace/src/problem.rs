//! One problem: where its files are, and which of its solutions is meant.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use xtask_model::site::Site;
use xtask_model::text::wording::{listed, shown, tool};

use crate::languages::RUST;
use crate::{Name, Root, files};

#[derive(Clone, PartialEq)]
pub struct Problem {
    pub root: Root,
    pub name: Name,
    /// The solution that the command line gave as a path.
    pub named_solution: Option<PathBuf>,
}

impl Root {
    pub fn problem(&self, name: Name) -> Problem {
        Problem { root: self.clone(), name, named_solution: None }
    }
}

impl Problem {
    pub fn site(&self) -> &'static Site {
        self.name.site()
    }

    /// The files that have this path and some language's extension.
    pub(crate) fn sources_at(&self, stem: &Path) -> Vec<PathBuf> {
        let paths = self.root.languages.all().map(|(_, extension)| stem.with_extension(extension));
        paths.filter(|path| files::is_there(path)).collect()
    }

    /// The problem's solution in each language that it has one in.
    pub fn solutions(&self) -> Vec<PathBuf> {
        self.sources_at(&self.root.solutions().join(self.name.as_str()))
    }

    /// Where the solution in a language is, or would be.
    pub fn solution_in(&self, language: &str) -> Option<PathBuf> {
        let languages = self.root.languages;
        let extension = languages.extension(language)?;
        let existing =
            self.solutions().into_iter().find(|path| languages.of(path) == Some(language));
        let new = self.root.solutions().join(self.name.as_str()).with_extension(extension);
        Some(existing.unwrap_or(new))
    }

    /// The solution that commands work on, which may not exist yet. `None` if the user must choose
    /// a language.
    pub fn solution(&self) -> Option<PathBuf> {
        let languages = self.root.languages;
        if let Some(path) = &self.named_solution {
            return Some(path.clone());
        }
        if let Some(language) = &languages.chosen {
            return self.solution_in(language);
        }
        let mut usual = Vec::new();
        for language in languages.preferred.as_deref().into_iter().chain([RUST]) {
            if language != RUST || self.site().takes_rust {
                usual.extend(self.solution_in(language));
            }
        }
        match &self.solutions()[..] {
            [] => usual.into_iter().next(),
            [only] => Some(only.clone()),
            several => usual.into_iter().find(|path| several.contains(path)),
        }
    }

    pub fn existing_solution(&self) -> Option<PathBuf> {
        self.solution().filter(|path| path.exists())
    }

    pub fn required_solution(&self) -> Result<PathBuf> {
        let name = &self.name;
        let wanted = match self.solution() {
            Some(path) if path.exists() => return Ok(path),
            Some(path) => shown(&path),
            None if self.solutions().is_empty() => format!("to {name}"),
            None => {
                let all = listed(self.solutions().iter().map(|path| shown(path)));
                bail!("{name} has several solutions, {all}; choose with --lang, or give its path");
            }
        };
        let flag = match &self.root.languages.chosen {
            Some(language) => format!(" --lang {language}"),
            None => String::new(),
        };
        bail!("there is no solution {wanted}; `{} new {name}{flag}` starts one", tool())
    }

    /// Whether a change to `path` can change the problem's verdict.
    pub fn owns(&self, path: &Path) -> bool {
        let is_solution = path.with_extension("") == self.root.solutions().join(self.name.as_str());
        is_solution && self.root.languages.of(path).is_some() || path.starts_with(self.folder())
    }

    /// How to name the problem on a command line, so that the same solution is chosen.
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

    /// The problem's page, or a search for it, from the id alone.
    pub fn url_by_id(&self) -> Option<String> {
        (self.site().url_of)(self.name.id())
    }
}
