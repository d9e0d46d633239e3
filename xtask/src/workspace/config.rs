//! `problem.toml`.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use toml_edit::{Document, DocumentMut, Item, Value};

use super::files;
use crate::model::checker::{Answer, Checker};
use crate::model::limits::{Limits, MAX_MEMORY_LIMIT_MB, MAX_TIME_LIMIT_MS};
use crate::model::site::Style;
use crate::text;
use crate::text::wording::{line_and_column, listed, shown, suggestion};

const KEYS: [&str; 8] =
    ["title", "url", "time_limit_ms", "memory_limit_mb", "checker", "tolerance", "entry", "answer"];

#[derive(Clone, Debug)]
pub struct Config {
    pub title: Option<String>,
    pub url: Option<String>,
    pub limits: Limits,
    pub checker: Checker,
    pub tolerance: f64,
    pub entry: Option<String>,
    pub answer: Option<Answer>,
}

impl Config {
    pub fn defaults(style: Style) -> Self {
        Self {
            title: None,
            url: None,
            limits: Limits::default(),
            checker: if style == Style::Function { Checker::Values } else { Checker::Lines },
            tolerance: 1e-5,
            entry: None,
            answer: None,
        }
    }

    pub fn load(path: &Path, style: Style) -> Result<Self> {
        let mut config = Self::defaults(style);
        let document = parse(path)?;
        for (key, item) in document.iter() {
            config.set(key, item).with_context(|| {
                let span = document.key(key).and_then(|key| key.span()).unwrap_or_default();
                format!("{}, line {}", shown(path), line_and_column(document.raw(), span.start).0)
            })?;
        }
        Ok(config)
    }

    fn set(&mut self, key: &str, item: &Item) -> Result<()> {
        let text = || item.as_str().with_context(|| format!("`{key}` must be a string in quotes"));
        let limit = |max: u64| {
            let number = item.as_integer().and_then(|number| u64::try_from(number).ok());
            let number = number.filter(|number| (1..=max).contains(number));
            number.with_context(|| format!("`{key}` must be a whole number from 1 to {max}"))
        };
        match key {
            "title" => self.title = Some(text()?.into()),
            "url" => self.url = Some(text()?.into()),
            "entry" => self.entry = Some(text()?.into()),
            "checker" => self.checker = choose(key, text()?, Checker::NAMES)?,
            "answer" => self.answer = Some(choose(key, text()?, Answer::NAMES)?),
            "time_limit_ms" => {
                self.limits = self.limits.with(Some(limit(MAX_TIME_LIMIT_MS)?), None)
            }
            "memory_limit_mb" => {
                self.limits = self.limits.with(None, Some(limit(MAX_MEMORY_LIMIT_MB)?));
            }
            "tolerance" => {
                let number = item.as_float().or(item.as_integer().map(|number| number as f64));
                self.tolerance = number.unwrap_or(f64::NAN);
                ensure!(
                    (0.0..f64::INFINITY).contains(&self.tolerance),
                    "`tolerance` must be a number that is not negative, such as 1e-6"
                );
            }
            _ => bail!("unknown key `{key}`{}", suggestion(key, KEYS)),
        }
        Ok(())
    }
}

fn choose<T: Copy>(key: &str, given: &str, choices: &[(&str, T)]) -> Result<T> {
    let names = || choices.iter().map(|(name, _)| *name);
    let found = choices.iter().find(|(name, _)| *name == given);
    found.map(|(_, choice)| *choice).with_context(|| {
        format!(
            "unknown {key} `{given}`{} It is one of {}",
            suggestion(given, names()),
            listed(names())
        )
    })
}

/// A missing file is an empty one.
fn parse(path: &Path) -> Result<Document<String>> {
    let text = if path.symlink_metadata().is_ok() { text::read(path)? } else { String::new() };
    Document::parse(text).map_err(|error| anyhow!("{}: {}", shown(path), error.to_string().trim()))
}

pub type Setting = (&'static str, Value);

/// Adds the settings whose keys the file lacks, and returns those. The rest of it is untouched.
pub fn add_settings(path: &Path, mut settings: Vec<Setting>) -> Result<Vec<Setting>> {
    let mut document: DocumentMut = parse(path)?.into_mut();
    settings.retain(|(key, _)| !document.contains_key(key));
    for (key, value) in &settings {
        document.insert(key, Item::Value(value.clone()));
    }
    if !settings.is_empty() || !path.exists() {
        files::replace(path, &document.to_string())?;
    }
    Ok(settings)
}
