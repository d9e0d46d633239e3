//! `problem.toml`.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use toml_edit::{Document, Item, Key, Value};
use xtask_model::checker::{Answer, Checker};
use xtask_model::limits::{Limits, MAX_MEMORY_LIMIT_MB, MAX_TIME_LIMIT_MS};
use xtask_model::site::Style;
use xtask_model::text;
use xtask_model::text::wording::{line_and_column, listed, shown, suggestion};

use super::files;

const KEYS: &[&str] = &[
    "title",
    "url",
    "time_limit_ms",
    "memory_limit_mb",
    "checker",
    "tolerance",
    "entry",
    "answer",
    "ignore_case",
    "many_answers",
    "order_matters",
    "input_file",
    "output_file",
    "interactive",
    "no_extra_time",
    "tags",
    "difficulty",
];

#[derive(Clone, Debug)]
pub struct Config {
    pub title: Option<String>,
    pub url: Option<String>,
    pub limits: Limits,
    /// Whether the time limit is the problem's own, and not the default.
    pub has_time_limit: bool,
    pub has_memory_limit: bool,
    pub checker: Checker,
    pub tolerance: f64,
    pub entry: Option<String>,
    pub answer: Option<Answer>,
    pub ignore_case: bool,
    /// Whether the statement allows more than one answer to an input.
    pub many_answers: bool,
    /// Whether a statement was read, and did not leave the order within the answer open.
    pub order_matters: bool,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub interactive: bool,
    /// Whether slower languages get no more time than the others.
    pub no_extra_time: bool,
    pub tags: Vec<String>,
    pub difficulty: Option<String>,
}

impl Config {
    pub fn defaults(style: Style) -> Self {
        Self {
            title: None,
            url: None,
            limits: Limits::default(),
            has_time_limit: false,
            has_memory_limit: false,
            checker: if style == Style::Function { Checker::Values } else { Checker::Lines },
            tolerance: 1e-5,
            entry: None,
            answer: None,
            ignore_case: false,
            many_answers: false,
            order_matters: false,
            input_file: None,
            output_file: None,
            interactive: false,
            no_extra_time: false,
            tags: Vec::new(),
            difficulty: None,
        }
    }

    pub(crate) fn set_limits(&mut self, time_ms: Option<u64>, memory_mb: Option<u64>) {
        self.limits = self.limits.with(time_ms, memory_mb);
        self.has_time_limit |= time_ms.is_some();
        self.has_memory_limit |= memory_mb.is_some();
    }

    /// These settings, with those of the file at `path` in their place.
    pub(crate) fn overlaid_with(self, path: &Path) -> Result<Self> {
        let mut config = self;
        let document = parse(path)?;
        for (key, item) in document.iter() {
            config.set(key, item).with_context(|| place(path, &document, document.key(key)))?;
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
        let flag = || item.as_bool().with_context(|| format!("`{key}` must be true or false"));
        let file_name = || {
            let name = text()?;
            ensure!(files::is_plain_name(name), "`{key}` must be a file's name, with no folder");
            Ok(Some(name.to_owned()))
        };
        match key {
            "ignore_case" => self.ignore_case = flag()?,
            "many_answers" => self.many_answers = flag()?,
            "order_matters" => self.order_matters = flag()?,
            "interactive" => self.interactive = flag()?,
            "no_extra_time" => self.no_extra_time = flag()?,
            "difficulty" => self.difficulty = Some(text()?.into()),
            "tags" => {
                let words = item
                    .as_array()
                    .and_then(|all| all.iter().map(|it| it.as_str().map(Into::into)).collect());
                self.tags =
                    words.context("`tags` must be a list of words, as in [\"bfs\", \"graph\"]")?;
            }
            "input_file" => self.input_file = file_name()?,
            "output_file" => self.output_file = file_name()?,
            "title" => self.title = Some(text()?.into()),
            "url" => self.url = Some(text()?.into()),
            "entry" => self.entry = Some(text()?.into()),
            "checker" => self.checker = choose(key, text()?, Checker::NAMES)?,
            "answer" => self.answer = Some(choose(key, text()?, Answer::NAMES)?),
            "time_limit_ms" => self.set_limits(Some(limit(MAX_TIME_LIMIT_MS)?), None),
            "memory_limit_mb" => self.set_limits(None, Some(limit(MAX_MEMORY_LIMIT_MB)?)),
            "tolerance" => {
                let number = item.as_float().or(item.as_integer().map(|number| number as f64));
                self.tolerance = number.unwrap_or(f64::NAN);
                ensure!(
                    (0.0..=1.0).contains(&self.tolerance),
                    "`tolerance` must be a number from 0 to 1, such as 1e-6"
                );
            }
            _ => bail!("unknown key `{key}`{}", suggestion(key, KEYS.iter().copied())),
        }
        Ok(())
    }
}

fn choose<T: Copy>(key: &str, given: &str, choices: &[(&str, T)]) -> Result<T> {
    let names = || choices.iter().map(|(name, _)| *name);
    let found = choices.iter().find(|(name, _)| *name == given);
    found.map(|(_, choice)| *choice).with_context(|| {
        format!("{key} is one of {}, not `{given}`{}", listed(names()), suggestion(given, names()))
    })
}

/// The file and the line of a key, for a message.
pub(super) fn place(path: &Path, document: &Document<String>, key: Option<&Key>) -> String {
    let span = key.and_then(Key::span).unwrap_or_default();
    format!("{}, line {}", shown(path), line_and_column(document.raw(), span.start).0)
}

/// A missing file is an empty one.
pub(super) fn parse(path: &Path) -> Result<Document<String>> {
    let text = if path.symlink_metadata().is_ok() { text::read(path)? } else { String::new() };
    Document::parse(text).map_err(|error| anyhow!("{}: {}", shown(path), error.to_string().trim()))
}

pub type Setting = (&'static str, Value);

/// Adds the settings whose keys the file lacks, and returns those. The rest of it is untouched.
pub fn add_settings(path: &Path, mut settings: Vec<Setting>) -> Result<Vec<Setting>> {
    let document = parse(path)?;
    settings.retain(|(key, _)| !document.contains_key(key));
    if settings.is_empty() && path.exists() {
        return Ok(settings);
    }
    // Read as it lies, to keep a byte-order mark. Only UTF-16 is written back as UTF-8.
    let own = std::fs::read_to_string(path).ok().filter(|content| !content.contains('\0'));
    let mut content = own.unwrap_or_else(|| document.raw().into());
    let line_end = if content.contains("\r\n") { "\r\n" } else { "\n" };
    if !document.raw().is_empty() && !content.ends_with('\n') {
        content += line_end;
    }
    for (key, value) in &settings {
        content += &format!("{key} = {value}{line_end}");
    }
    files::replace(path, &content)?;
    Ok(settings)
}
