//! Reading and editing the two TOML files, `problem.toml` and `.xtask.toml`.
//!
//! A reader asks a [`Table`] for each key that it knows, and then has it refuse the others. So
//! every fault names the file, the line, the key and what the key takes.

use std::fmt::Display;
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow};
use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};
use toml_writer::ToTomlValue;
use xtask_model::text;
use xtask_model::text::wording::{line_and_column, listed, shown, suggestion};

use crate::files;

/// A missing file is an empty one.
pub(crate) fn read(path: &Path) -> Result<String> {
    if files::is_there(path) { text::read(path) } else { Ok(String::new()) }
}

pub(crate) struct Table<'a> {
    path: &'a Path,
    /// The whole file.
    text: &'a str,
    /// In the order of the file.
    entries: Vec<(Spanned<DeString<'a>>, Spanned<DeValue<'a>>)>,
    /// Where its own heading is, to blame for a key that it lacks.
    start: usize,
    known_keys: Vec<&'static str>,
}

impl<'a> Table<'a> {
    pub fn parse(path: &'a Path, text: &'a str) -> Result<Self> {
        match DeTable::parse(text) {
            Ok(table) => Ok(Self::new(path, text, table.into_inner(), 0)),
            Err(error) => Err(anyhow!("{}: {}", shown(path), error.to_string().trim())),
        }
    }

    fn new(path: &'a Path, text: &'a str, table: DeTable<'a>, start: usize) -> Self {
        let mut entries = Vec::from_iter(table);
        entries.sort_by_key(|(key, _)| key.span().start);
        Self { path, text, entries, start, known_keys: Vec::new() }
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|(key, _)| &**key.get_ref())
    }

    fn entry(&self, key: &str) -> Option<&(Spanned<DeString<'a>>, Spanned<DeValue<'a>>)> {
        self.entries.iter().find(|(own, _)| own.get_ref() == key)
    }

    /// An error at the line of `key`.
    pub fn fault(&self, key: &str, why: impl Display) -> Error {
        let offset = self.entry(key).map_or(self.start, |(key, _)| key.span().start);
        anyhow!("{}, line {}: {why:#}", shown(self.path), line_and_column(self.text, offset).0)
    }

    /// The value of `key`, if it is there. `shape` completes "it must be".
    pub fn value<T: DeserializeOwned>(
        &mut self,
        key: &'static str,
        shape: &str,
        is_allowed: &dyn Fn(&T) -> bool,
    ) -> Result<Option<T>> {
        self.known_keys.push(key);
        let Some((_, value)) = self.entry(key) else { return Ok(None) };
        match T::deserialize(value.clone().into_deserializer()) {
            Ok(value) if is_allowed(&value) => Ok(Some(value)),
            _ => Err(self.fault(key, format!("`{key}` must be {shape}"))),
        }
    }

    pub fn string(&mut self, key: &'static str) -> Result<Option<String>> {
        self.value(key, "a string in quotes", &|_| true)
    }

    pub fn flag(&mut self, key: &'static str) -> Result<Option<bool>> {
        self.value(key, "true or false", &|_| true)
    }

    pub fn choice<T: Copy>(
        &mut self,
        key: &'static str,
        choices: &[(&str, T)],
    ) -> Result<Option<T>> {
        let Some(given) = self.string(key)? else { return Ok(None) };
        if let Some((_, choice)) = choices.iter().find(|(name, _)| *name == given) {
            return Ok(Some(*choice));
        }
        let names = choices.iter().map(|(name, _)| *name);
        let (all, nearest) = (listed(names.clone()), suggestion(&given, names));
        Err(self.fault(key, format!("{key} is one of {all}, not `{given}`{nearest}")))
    }

    /// Each table that is headed `[key.NAME]`, with its name.
    pub fn tables(&mut self, key: &'static str) -> Result<Vec<(String, Self)>> {
        self.known_keys.push(key);
        let Some(outer) = self.table(key, &format!("{key}.NAME"))? else { return Ok(Vec::new()) };
        let mut tables = Vec::new();
        for name in outer.keys() {
            if let Some(inner) = outer.table(name, &format!("{key}.{name}"))? {
                tables.push((name.to_owned(), inner));
            }
        }
        Ok(tables)
    }

    fn table(&self, key: &str, heading: &str) -> Result<Option<Self>> {
        let Some((name, value)) = self.entry(key) else { return Ok(None) };
        let Some(table) = value.get_ref().as_table() else {
            return Err(self.fault(key, format!("write it as `[{heading}]`")));
        };
        Ok(Some(Self::new(self.path, self.text, table.clone(), name.span().start)))
    }

    /// The first key that nothing has asked for.
    pub fn unknown_key(&self) -> Option<&str> {
        self.keys().find(|key| !self.known_keys.contains(key))
    }

    pub fn refuse_unknown_keys(&self) -> Result<()> {
        let Some(key) = self.unknown_key() else { return Ok(()) };
        let mut way_out = suggestion(key, self.known_keys.iter().copied());
        if way_out.is_empty() {
            way_out = format!("; the keys are {}", listed(&self.known_keys));
        }
        Err(self.fault(key, format!("unknown key `{key}`{way_out}")))
    }
}

/// One line of a settings file.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    pub key: String,
    /// As it is written in the file.
    pub value: String,
}

impl Setting {
    pub fn new(key: &str, value: impl ToTomlValue) -> Self {
        Self { key: key.into(), value: value.to_toml_value() }
    }

    /// The settings in a file.
    pub fn read_all(path: &Path) -> Result<Vec<Self>> {
        Self::parse_all(path, &read(path)?)
    }

    /// The settings in `text`. `path` is for messages.
    pub fn parse_all(path: &Path, text: &str) -> Result<Vec<Self>> {
        let mut settings = Vec::new();
        for (key, value) in Table::parse(path, text)?.entries {
            let value = text.get(value.span()).context("a value is not in its file")?;
            settings.push(Self { key: key.into_inner().into(), value: value.into() });
        }
        Ok(settings)
    }
}

impl Display for Setting {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} = {}", self.key, self.value)
    }
}

/// Adds lines to the end of a file, which it creates if need be. The rest of it is untouched.
pub fn append(path: &Path, settings: &[Setting]) -> Result<()> {
    if settings.is_empty() && path.exists() {
        return Ok(());
    }
    let is_empty = read(path)?.is_empty();
    let mut content = read_for_editing(path)?;
    let line_end = if content.contains("\r\n") { "\r\n" } else { "\n" };
    if !is_empty && !content.ends_with('\n') {
        content += line_end;
    }
    for setting in settings {
        content += &format!("{setting}{line_end}");
    }
    files::replace(path, &content)
}

/// Those of `settings` that the file has just as [`append`] writes them, with no comment beside.
pub fn written_exactly(path: &Path, mut settings: Vec<Setting>) -> Result<Vec<Setting>> {
    let (text, own) = (read(path)?, Setting::read_all(path)?);
    settings.retain(|setting| {
        let line = setting.to_string();
        own.contains(setting) && text.lines().any(|own| own.trim_end() == line)
    });
    Ok(settings)
}

/// Takes out lines that [`append`] wrote. The rest of the file is untouched.
pub fn remove(path: &Path, settings: &[Setting]) -> Result<()> {
    if settings.is_empty() {
        return Ok(());
    }
    let content = read_for_editing(path)?;
    let lines: Vec<_> = settings.iter().map(Setting::to_string).collect();
    let body = content.trim_start_matches('\u{feff}');
    let mut kept = content[..content.len() - body.len()].to_owned();
    kept.extend(
        body.split_inclusive('\n').filter(|own| !lines.iter().any(|line| line == own.trim_end())),
    );
    files::replace(path, &kept)
}

/// The file as it lies, to keep a byte-order mark. Only UTF-16 is written back as UTF-8.
fn read_for_editing(path: &Path) -> Result<String> {
    match std::fs::read_to_string(path) {
        Ok(content) if !content.contains('\0') => Ok(content),
        _ => read(path),
    }
}
