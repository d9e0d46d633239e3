//! The folder that holds `solutions/` and `testdata/`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use xtask_model::text::wording::tool;

use super::archive::Clones;
use super::languages::{Declared, Languages, SETTINGS_FILE};
use super::toml_file::TomlFile;
use super::{files, settings};

/// What `.xtask.toml` says.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Keys {
    languages: HashMap<String, Declared>,
    language: Option<String>,
    testcase_ac: Option<String>,
    doocs_leetcode: Option<String>,
}

fn advice(key: &[&str]) -> Option<String> {
    // A language's name comes in several parts if it has a dot.
    let (name, last) = match key {
        ["languages"] | ["languages", _] => return Some("write it as `[languages.NAME]`".into()),
        ["languages", name @ .., last] => (name.join("."), *last),
        _ => return None,
    };
    Some(match last {
        "extension" => format!(r#"`{name}` needs a one-word extension, as in `{last} = "swift"`"#),
        "build" | "run" => {
            format!(r#"`{name}` needs a list of words, as in `{last} = ["node", "{{source}}"]`"#)
        }
        "language" | "testcase_ac" | "doocs_leetcode" => {
            format!("`{last}` must come above `[languages.{name}]`")
        }
        _ => return None,
    })
}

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
        let settings_path = path.join(SETTINGS_FILE);
        let text = settings::read(&settings_path)?;
        let file = TomlFile::parse(&settings_path, &text, advice)?;
        let keys: Keys = file.deserialize()?;
        let languages = Languages::new(&file, keys.languages, keys.language, language)?;
        let clones = Clones::find(&path, &file, [keys.testcase_ac, keys.doocs_leetcode])?;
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

    /// Ranks a program by the usual speed of its language. The fastest is 0.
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
}

#[cfg(test)]
mod tests {
    use super::*;

    fn open(settings: &str) -> Result<Root> {
        let folder = tempfile::tempdir()?;
        for path in ["solutions/.keep", "testdata/.keep", SETTINGS_FILE] {
            files::create(&folder.path().join(path), settings)?;
        }
        Root::open(Some(folder.path()), None)
    }

    #[test]
    fn languages_keep_the_order_of_the_file() {
        let table = |name| format!("[languages.{name}]\nextension = '.{name}'\nrun = ['x']\n");
        let root = open(&["z", "a", "m"].map(table).concat()).unwrap();
        assert!(root.languages.declared.iter().map(|own| &own.extension).eq(["z", "a", "m"]));
    }

    #[test]
    fn an_error_in_a_language_has_its_line_and_a_way_out() {
        for (settings, message) in [
            ("languages = 1", "line 1: write it as `[languages.NAME]`"),
            (
                "\n[languages.go]\nextension = 'go'",
                "line 2: `go` needs a list of words, as in `run",
            ),
            ("[languages.go]\nextension = 'g o'", "line 2: `go` needs a one-word extension"),
            ("[languages.'c.x']\nrun = 1", "line 2: `c.x` needs a list of words"),
            ("[languages.go]\nrnu = []", "line 2: unknown key `rnu`; the keys are `extension`, "),
            ("[languages.go]\nlanguage = 'go'", "line 2: `language` must come above"),
        ] {
            let error = open(settings).err().unwrap().to_string();
            assert!(error.contains(message), "{error}");
        }
    }
}
