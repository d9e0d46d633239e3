//! The languages that a root knows by name: the built-in ones, and those of `.xtask.toml`.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use toml_edit::{Item, TableLike};
use xtask_model::text::wording::{listed, suggestion};

use super::config::{self, place};

pub const SETTINGS_FILE: &str = ".xtask.toml";
pub const RUST: &str = "rust";

/// A new file gets the first extension of its language.
const BUILT_IN: [(&str, &str); 5] =
    [(RUST, "rs"), ("cpp", "cpp"), ("cpp", "cc"), ("python", "py"), ("java", "java")];

/// A language of `.xtask.toml`.
#[derive(Default, PartialEq)]
pub struct Declared {
    pub name: String,
    pub extension: String,
    /// Empty if the source is run as it is.
    pub build: Vec<String>,
    pub run: Vec<String>,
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
    pub fn load(path: &Path, chosen: Option<&str>) -> Result<Self> {
        let document = config::parse(path)?;
        let mut languages = Self::default();
        for (key, item) in document.iter() {
            match (key, item.as_table_like()) {
                ("languages", Some(tables)) => {
                    for (name, item) in tables.iter() {
                        languages
                            .declare(name, item)
                            .with_context(|| place(path, &document, tables.key(name)))?;
                    }
                }
                ("language" | "testcase_ac", _) if item.is_str() => {}
                _ => bail!(
                    "{}: cannot use `{key}`; the file takes `language = \"NAME\"`, `testcase_ac = \"FOLDER\"` and `[languages.NAME]`",
                    place(path, &document, document.key(key))
                ),
            }
        }
        let preferred =
            document.get("language").and_then(Item::as_str).map(|name| languages.named(name));
        languages.preferred = preferred
            .transpose()
            .with_context(|| place(path, &document, document.key("language")))?;
        languages.chosen =
            chosen.map(|name| languages.named(name)).transpose().context("--lang")?;
        Ok(languages)
    }

    fn declare(&mut self, name: &str, item: &Item) -> Result<()> {
        const KEYS: [&str; 3] = ["extension", "build", "run"];
        let table =
            item.as_table_like().with_context(|| format!("write it as `[languages.{name}]`"))?;
        if let Some((key, _)) = table.iter().find(|(key, _)| !KEYS.contains(key)) {
            bail!("`{name}` has the unknown key `{key}`{}", suggestion(key, KEYS));
        }
        let extension =
            table.get("extension").and_then(Item::as_str).map(|it| it.trim_start_matches('.'));
        let is_word = |it: &&str| !it.is_empty() && it.chars().all(char::is_alphanumeric);
        let extension = extension
            .filter(is_word)
            .with_context(|| format!("`{name}` needs a line such as `extension = \"swift\"`"))?;
        if let Some((other, _)) = self.all().find(|known| known.0 == name || known.1 == extension) {
            bail!(
                "`{name}` has the name or the extension of `{other}`; choose another. RUSTC, CXX, PYTHON, JAVAC and JAVA choose the built-in languages' programs"
            );
        }
        ensure!(
            !["md", "in", "out", "ans", "txt", "toml"].contains(&extension),
            "`.{extension}` files are data here; choose another extension"
        );
        self.declared.push(Declared {
            name: name.into(),
            extension: extension.into(),
            build: if table.contains_key("build") { words(table, "build")? } else { Vec::new() },
            run: words(table, "run")?,
        });
        Ok(())
    }

    /// Each name with each of its extensions.
    pub fn all(&self) -> impl Iterator<Item = (&str, &str)> {
        BUILT_IN.into_iter().chain(self.declared.iter().map(|it| (&*it.name, &*it.extension)))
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

fn words(table: &dyn TableLike, key: &str) -> Result<Vec<String>> {
    let list = table.get(key).and_then(Item::as_array).filter(|list| !list.is_empty());
    let words =
        list.and_then(|list| list.iter().map(|word| word.as_str().map(Into::into)).collect());
    words.with_context(|| {
        format!("`{key}` must be a list of words, as in `{key} = [\"node\", \"{{source}}\"]`")
    })
}
