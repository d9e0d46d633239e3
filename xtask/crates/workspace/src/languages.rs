//! The languages that a root knows by name: the built-in ones, and those of `.xtask.toml`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use xtask_model::text::wording::{listed, suggestion};

use crate::archive::ARCHIVES;
use crate::settings::Table;

pub const SETTINGS_FILE: &str = ".xtask.toml";
pub const RUST: &str = "rust";

/// A new file gets the first extension of its language.
const BUILT_IN: [(&str, &str); 5] =
    [(RUST, "rs"), ("cpp", "cpp"), ("cpp", "cc"), ("python", "py"), ("java", "java")];

const EXAMPLE_COMMAND: &str = r#"["node", "{source}"]"#;

/// No language may have one of these.
pub const DATA_EXTENSIONS: [&str; 6] = ["md", "in", "out", "ans", "txt", "toml"];

/// A language of `.xtask.toml`.
#[derive(Default, PartialEq)]
pub struct Declared {
    pub name: String,
    pub extension: String,
    /// Empty if the source is run as it is.
    pub build: Vec<String>,
    pub run: Vec<String>,
}

impl Declared {
    fn read(name: String, table: &mut Table) -> Result<Self> {
        let is_word = |extension: &String| {
            let word = extension.trim_start_matches('.');
            !word.is_empty() && word.chars().all(char::is_alphanumeric)
        };
        let extension = table.value("extension", r#"one word, such as "swift""#, &is_word)?;
        let (build, run) = (command(table, "build")?, command(table, "run")?);
        let is_of_the_root = |key: &str| {
            key == "language" || ARCHIVES.iter().any(|archive| archive.about().setting == key)
        };
        if let Some(key) = table.unknown_key()
            && is_of_the_root(key)
        {
            return Err(table.fault(key, format!("`{key}` must come above `[languages.{name}]`")));
        }
        table.refuse_unknown_keys()?;
        let lacks = |key: &str, example: &str| {
            table.fault(key, format!("`{name}` needs a line such as `{key} = {example}`"))
        };
        let extension = extension.ok_or_else(|| lacks("extension", r#""swift""#))?;
        let run = run.ok_or_else(|| lacks("run", EXAMPLE_COMMAND))?;
        let extension = extension.trim_start_matches('.').into();
        Ok(Self { name, extension, build: build.unwrap_or_default(), run })
    }
}

fn command(table: &mut Table, key: &'static str) -> Result<Option<Vec<String>>> {
    let shape = format!("a list of words, as in `{key} = {EXAMPLE_COMMAND}`");
    table.value(key, &shape, &|words: &Vec<String>| !words.is_empty())
}

#[derive(Default, PartialEq)]
pub struct Languages {
    pub declared: Vec<Declared>,
    /// `--lang`.
    pub chosen: Option<String>,
    /// The file's `language`.
    pub preferred: Option<String>,
}

impl Languages {
    /// Takes its keys from the settings file. `chosen` is the language of the command line.
    pub(crate) fn read(file: &mut Table, chosen: Option<&str>) -> Result<Self> {
        let mut languages = Self::default();
        for (name, mut table) in file.tables("languages")? {
            let declared = Declared::read(name, &mut table)?;
            languages.declare(declared).map_err(|why| table.fault("extension", why))?;
        }
        if let Some(name) = file.string("language")? {
            let name = languages.named(&name).map_err(|why| file.fault("language", why))?;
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
