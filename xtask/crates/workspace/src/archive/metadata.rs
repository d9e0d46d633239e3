//! Reads testcase.ac's `metadata.yaml`. Only a few `key: value` lines matter here, and a YAML
//! library would slow the first build.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, bail};
use xtask_model::limits::{MAX_MEMORY_LIMIT_MB, MAX_TIME_LIMIT_MS};
use xtask_model::text;
use xtask_model::text::wording::shown;

#[derive(Debug, Default, PartialEq)]
pub struct Metadata {
    pub title: Option<String>,
    pub time_limit_ms: Option<u64>,
    pub memory_limit_mb: Option<u64>,
    /// The key `isSpecialJudge`.
    pub many_answers: bool,
    /// The key `outputOnly`.
    pub has_no_input: bool,
    /// The key `codes`: the language of a file, by the file's name.
    pub languages: HashMap<String, String>,
}

impl Metadata {
    pub const FILE: &str = "metadata.yaml";

    pub fn read(path: &Path) -> Result<Self> {
        let mut metadata = Self::default();
        let text = text::read(path)?;
        let mut section = "";
        for (index, line) in text.lines().enumerate() {
            let Some((key, value)) = line.split_once(':') else { continue };
            if !key.starts_with(' ') {
                section = key.trim_end();
                let place = || format!("{}, line {}", shown(path), index + 1);
                metadata.set(section, value.trim()).with_context(place)?;
            } else if section == "codes" {
                metadata.languages.insert(scalar(key.trim()), scalar(value.trim()));
            }
        }
        Ok(metadata)
    }

    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        match key {
            "title" => self.title = Some(scalar(value)).filter(|title| !title.is_empty()),
            "timeLimitMs" => self.time_limit_ms = limit(key, value, MAX_TIME_LIMIT_MS)?,
            "memoryLimitMb" => self.memory_limit_mb = limit(key, value, MAX_MEMORY_LIMIT_MB)?,
            "isSpecialJudge" => self.many_answers = flag(key, value)?,
            "outputOnly" => self.has_no_input = flag(key, value)?,
            _ => {}
        }
        Ok(())
    }
}

fn flag(key: &str, value: &str) -> Result<bool> {
    scalar(value)
        .to_lowercase()
        .parse()
        .ok()
        .with_context(|| format!("`{key}` must be true or false"))
}

/// A problem that takes no input has a limit of 0, which stands for none.
fn limit(key: &str, value: &str, max: u64) -> Result<Option<u64>> {
    match scalar(value).parse() {
        Ok(0) => Ok(None),
        Ok(number) if number <= max => Ok(Some(number)),
        _ => bail!("`{key}` must be a whole number from 0 to {max}"),
    }
}

/// A value without its quotes, or the comment after it.
fn scalar(value: &str) -> String {
    // YAML's double quotes take JSON's escapes.
    if let Some(Ok(text)) = serde_json::Deserializer::from_str(value).into_iter().next() {
        return text;
    }
    if let Some((text, _comment)) = value.strip_prefix('\'').and_then(|rest| rest.rsplit_once('\''))
    {
        return text.replace("''", "'");
    }
    value.split_once(" #").map_or(value, |(text, _comment)| text).trim().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Metadata> {
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, text)?;
        Metadata::read(file.path())
    }

    #[test]
    fn the_top_level_keys_and_the_pinned_languages_are_read() {
        let text = "title: \"a: \\\\b # c\" # d\r\ntimeLimitMs: 500  # ms\r\nmemoryLimitMb: 0\r\n\
                    isSpecialJudge: true\r\nauthors:\r\n  title: someone\r\ncodes:\r\n  a.cpp: cpp14\r\noutputOnly: true\r\n";
        let expected = Metadata {
            title: Some("a: \\b # c".into()),
            time_limit_ms: Some(500),
            memory_limit_mb: None,
            many_answers: true,
            has_no_input: true,
            languages: [("a.cpp".into(), "cpp14".into())].into(),
        };
        assert_eq!(read(text).unwrap(), expected);
    }

    #[test]
    fn a_title_may_be_quoted_in_any_way() {
        for (value, title) in [("'it''s'", "it's"), ("A+B # sum", "A+B"), ("2048", "2048")] {
            assert_eq!(read(&format!("title: {value}")).unwrap().title.unwrap(), title);
        }
    }

    #[test]
    fn a_bad_limit_is_named_with_its_line() {
        let error = format!("{:#}", read("title: a\ntimeLimitMs: 2s\n").unwrap_err());
        assert!(error.contains("line 2: `timeLimitMs` must be a whole number"), "{error}");
    }
}
