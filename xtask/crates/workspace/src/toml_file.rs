//! Reads `problem.toml` and `.xtask.toml` into structs, and words the errors for a user.

use std::fmt::Display;
use std::path::Path;

use anyhow::{Error, Result, anyhow};
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, Deserializer};
use xtask_model::text::wording::{line_and_column, shown, suggestion};

/// Tells the user what to write at a key, which is given as in `["languages", "go", "run"]`.
/// A key that takes any string, or `true` or `false`, needs no advice.
type Advice = fn(&[&str]) -> Option<String>;

pub(crate) struct TomlFile<'a> {
    path: &'a Path,
    text: &'a str,
    advice: Advice,
    pub table: Spanned<DeTable<'a>>,
}

impl<'a> TomlFile<'a> {
    pub fn parse(path: &'a Path, text: &'a str, advice: Advice) -> Result<Self> {
        match DeTable::parse(text) {
            Ok(table) => Ok(Self { path, text, advice, table }),
            Err(error) => Err(anyhow!("{}: {}", shown(path), error.to_string().trim())),
        }
    }

    pub fn deserialize<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(Deserializer::from(self.table.clone()))
            .map_err(|error| self.error_at(error.span().unwrap_or(0..0).start, self.reword(&error)))
    }

    /// Fails with the advice for `key`, unless its value `is_valid`.
    pub fn require(&self, key: &[&str], is_valid: bool) -> Result<()> {
        if is_valid { Ok(()) } else { Err(self.error(key, (self.advice)(key).unwrap_or_default())) }
    }

    pub fn error(&self, key: &[&str], why: impl Display) -> Error {
        self.error_at(self.offset_of(key), format!("{why:#}"))
    }

    /// Where `key` is in the text. For a missing key, that is the heading of its table.
    pub fn offset_of(&self, key: &[&str]) -> usize {
        let (mut table, mut offset) = (Some(self.table.get_ref()), 0);
        for part in key {
            let Some((name, value)) = table.and_then(|table| table.get_key_value(*part)) else {
                break;
            };
            (table, offset) = (value.get_ref().as_table(), name.span().start);
        }
        offset
    }

    fn error_at(&self, offset: usize, why: String) -> Error {
        anyhow!("{}, line {}: {why}", shown(self.path), line_and_column(self.text, offset).0)
    }

    /// The library gives an error's key and its kind only as text, so this reads that text.
    fn reword(&self, error: &toml::de::Error) -> String {
        let (message, whole) = (error.message(), error.to_string());
        let place = whole.rsplit_once("\nin `").map_or("", |(_, place)| place);
        let mut key: Vec<_> = place.trim_end_matches(['`', '\n']).split_terminator('.').collect();
        let (found, expected) = message.rsplit_once(", expected ").unwrap_or((message, ""));
        let unknown = found.strip_prefix("unknown field ").map(|name| name.trim_matches('`'));
        key.extend(unknown);
        if let Some(advice) = (self.advice)(&key) {
            return advice;
        }
        match (unknown, expected) {
            (Some(name), _) => unknown_key(name, expected.trim_start_matches("one of ")),
            (None, "a string") => format!("`{}` must be a string in quotes", key.join(".")),
            (None, "a boolean") => format!("`{}` must be true or false", key.join(".")),
            _ => message.into(),
        }
    }
}

/// `known` is a list such as `` `a`, `b` ``.
fn unknown_key(name: &str, known: &str) -> String {
    let mut way_out = suggestion(name, known.split(", ").map(|key| key.trim_matches('`')));
    if way_out.is_empty() {
        way_out = format!("; the keys are {known}");
    }
    format!("unknown key `{name}`{way_out}")
}
