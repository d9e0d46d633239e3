//! The languages that a root knows by name: the built-in ones, and those of `.xtask.toml`.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use xtask_model::text::wording::{listed, suggestion};

use crate::toml_file::TomlFile;

pub const SETTINGS_FILE: &str = ".xtask.toml";
pub const RUST: &str = "rust";

/// A new file gets the first extension of its language.
const BUILT_IN: [(&str, &str); 5] =
    [(RUST, "rs"), ("cpp", "cpp"), ("cpp", "cc"), ("python", "py"), ("java", "java")];

/// The extensions of data files, which no language may have.
pub const DATA_EXTENSIONS: [&str; 6] = ["md", "in", "out", "ans", "txt", "toml"];

/// A language of `.xtask.toml`.
#[derive(Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Declared {
    #[serde(skip)]
    pub name: String,
    pub extension: String,
    /// Empty if the source is run as it is.
    pub build: Vec<String>,
    pub run: Vec<String>,
}

#[derive(Default, PartialEq)]
pub struct Languages {
    pub declared: Vec<Declared>,
    /// The language of `--lang`.
    pub chosen: Option<String>,
    /// The key `language` of `.xtask.toml`.
    pub preferred: Option<String>,
}

impl Languages {
    /// `tables` and `preferred` are from the settings file, and `chosen` from the command line.
    pub(crate) fn new(
        file: &TomlFile,
        tables: HashMap<String, Declared>,
        preferred: Option<String>,
        chosen: Option<&str>,
    ) -> Result<Self> {
        let mut languages = Self::default();
        let mut tables = Vec::from_iter(tables);
        tables.sort_by_key(|(name, _)| file.offset_of(&["languages", name]));
        for (name, table) in tables {
            let key = |last| ["languages", &name, last];
            let extension = table.extension.trim_start_matches('.').to_owned();
            let is_word = !extension.is_empty() && extension.chars().all(char::is_alphanumeric);
            file.require(&key("extension"), is_word)?;
            file.require(&key("run"), !table.run.is_empty())?;
            let declared = Declared { name: name.clone(), extension, ..table };
            languages.declare(declared).map_err(|why| file.error(&key("extension"), why))?;
        }
        if let Some(name) = preferred {
            let name = languages.named(&name).map_err(|why| file.error(&["language"], why))?;
            languages.preferred = Some(name);
        }
        if let Some(name) = chosen {
            languages.chosen = Some(languages.named(name).context("--lang")?);
        }
        Ok(languages)
    }

    fn declare(&mut self, declared: Declared) -> Result<()> {
        let Declared { name, extension, .. } = &declared;
        for (other, other_extension) in self.all() {
            ensure!(
                other != name && other_extension != extension,
                "`{name}` has the name or the extension of `{other}`; choose another. RUSTC, CXX, \
                 PYTHON, JAVAC and JAVA choose the built-in languages' programs"
            );
        }
        ensure!(
            !DATA_EXTENSIONS.contains(&extension.as_str()),
            "`.{extension}` files are data here; choose another extension"
        );
        self.declared.push(declared);
        Ok(())
    }

    /// Each name with each of its extensions.
    pub fn all(&self) -> impl Iterator<Item = (&str, &str)> {
        let declared = self.declared.iter().map(|language| (&*language.name, &*language.extension));
        BUILT_IN.into_iter().chain(declared)
    }

    fn named(&self, given: &str) -> Result<String> {
        let found = self.all().find(|(name, extension)| [name, extension].contains(&&given));
        found.map(|(name, _)| name.into()).with_context(|| {
            let mut names: Vec<_> = self.all().map(|(name, _)| name).collect();
            names.dedup();
            format!(
                "`{given}` is not one of {}; {SETTINGS_FILE} can add it{}",
                listed(&names),
                suggestion(given, names.clone())
            )
        })
    }

    /// The name of a file's language.
    pub fn of(&self, path: &Path) -> Option<&str> {
        let own = path.extension()?;
        self.all().find(|(_, extension)| own == *extension).map(|(name, _)| name)
    }

    pub fn extension(&self, language: &str) -> Option<&str> {
        self.all().find(|(name, _)| *name == language).map(|(_, extension)| extension)
    }
}
