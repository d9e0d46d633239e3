//! The folder that holds `solutions/` and `testdata/`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xtask_model::text::wording::tool;

use super::archive::Clones;
use super::languages::{Languages, SETTINGS_FILE};
use super::settings::{self, Table};
use super::{Name, Problem, files};

#[derive(Clone, PartialEq)]
pub struct Root {
    path: PathBuf,
    /// Read once, and kept for as long as the command runs.
    pub languages: &'static Languages,
    pub(crate) clones: Clones,
}

impl Root {
    /// `language` is the one that the command line chooses.
    pub fn open(given: Option<&Path>, language: Option<&str>) -> Result<Self> {
        let path = Self::find(given)?;
        let file = path.join(SETTINGS_FILE);
        let text = settings::read(&file)?;
        let table = &mut Table::parse(&file, &text)?;
        let languages = Languages::read(table, language)?;
        let clones = Clones::read(&path, table)?;
        table.refuse_unknown_keys()?;
        Ok(Self { path, languages: Box::leak(languages.into()), clones })
    }

    /// The folder given, or else the nearest root at or above the current folder.
    fn find(given: Option<&Path>) -> Result<PathBuf> {
        let is_root =
            |folder: &Path| folder.join("solutions").is_dir() && folder.join("testdata").is_dir();
        if let Some(folder) = given {
            ensure!(
                is_root(folder),
                "{} is not a root: it needs the folders solutions/ and testdata/, which `{} init` makes",
                folder.display(),
                tool()
            );
            return Ok(files::real_path(folder)?);
        }
        let here = std::env::current_dir().context("cannot tell the current folder")?;
        let folder = here.ancestors().find(|folder| is_root(folder)).with_context(|| {
            format!(
                "no folder at or above {} holds solutions/ and testdata/; \
                 `{} init` makes this one a root, or pass --root DIR",
                here.display(),
                tool()
            )
        })?;
        Ok(folder.into())
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A rank for how slowly a program runs, going by its language.
    pub(crate) fn slowness(&self, program: &Path) -> u8 {
        match self.languages.of(program) {
            Some("rust") => 0,
            // A borrowed program in C has no language here.
            Some("cpp") | None => 1,
            Some("java") => 2,
            Some(_) => 3,
        }
    }

    pub fn solutions(&self) -> PathBuf {
        self.path.join("solutions")
    }

    pub fn testdata(&self) -> PathBuf {
        self.path.join("testdata")
    }

    /// Whether a file really lies in `testdata/`, by whatever path it or the root was reached.
    pub fn is_in_testdata(&self, file: &Path) -> bool {
        match (file.canonicalize(), self.path.canonicalize()) {
            (Ok(file), Ok(root)) => file.starts_with(root.join("testdata")),
            _ => false,
        }
    }

    pub fn practice_log(&self) -> PathBuf {
        self.solutions().join("practice.jsonl")
    }

    /// Code that problems share.
    pub fn common(&self) -> PathBuf {
        self.testdata().join("common")
    }

    /// A folder for one kind of file that may be deleted at any time.
    pub fn target(&self, kind: &str) -> PathBuf {
        self.path.join("target/judge").join(kind)
    }

    pub fn problem(&self, name: Name) -> Problem {
        Problem { root: self.clone(), name, named_solution: None }
    }
}
