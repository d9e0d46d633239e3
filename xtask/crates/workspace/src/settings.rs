//! Adds and removes single lines of `problem.toml`, and leaves the rest as the user wrote it.

use std::fmt::Display;
use std::path::Path;

use anyhow::{Context, Result};
use toml_writer::ToTomlValue;
use xtask_model::text;

use crate::files;
use crate::toml_file::TomlFile;

/// A missing file is an empty one.
pub(crate) fn read(path: &Path) -> Result<String> {
    if files::is_there(path) { text::read(path) } else { Ok(String::new()) }
}

/// One line of a settings file.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    pub key: String,
    /// The value as the file spells it, with its quotes.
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
        let mut entries = Vec::from_iter(TomlFile::parse(path, text, |_| None)?.table.into_inner());
        entries.sort_by_key(|(key, _)| key.span().start);
        let mut settings = Vec::new();
        for (key, value) in entries {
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

/// Adds lines to the end of a file, which may be missing. The rest of the file is untouched.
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

/// The file's exact text, with any byte-order mark. A file in UTF-16 is decoded, and so becomes UTF-8.
fn read_for_editing(path: &Path) -> Result<String> {
    match std::fs::read_to_string(path) {
        Ok(content) if !content.contains('\0') => Ok(content),
        _ => read(path),
    }
}
