//! A problem's settings, from its `problem.toml`.

use std::path::Path;

use anyhow::Result;
use serde::Deserialize;
use xtask_model::checker::{Answer, Checker};
use xtask_model::limits::{Limits, MAX_MEMORY_LIMIT_MB, MAX_TIME_LIMIT_MS};
use xtask_model::site::{Site, Style};
use xtask_model::text::wording::{listed, suggestion};

use crate::archive::Metadata;
use crate::files::is_plain_name;
use crate::toml_file::TomlFile;
use crate::{Problem, settings};

const DEFAULT_TOLERANCE: f64 = 1e-5;

#[derive(Clone, Debug)]
pub struct Config {
    pub title: Option<String>,
    pub url: Option<String>,
    pub limits: Limits,
    /// Whether the time limit is the problem's own, and not the default.
    pub has_time_limit: bool,
    pub has_memory_limit: bool,
    pub checker: Checker,
    /// Whether `checker` is the problem's own choice, and not its style's default.
    pub names_checker: bool,
    pub tolerance: f64,
    pub entry: Option<String>,
    pub answer: Option<Answer>,
    pub ignore_case: bool,
    /// Whether the statement allows more than one answer to an input.
    pub many_answers: bool,
    /// Whether the statement fixes the order within the answer.
    pub order_matters: bool,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub interactive: bool,
    /// Whether an archive says that the problem has no input.
    pub has_no_input: bool,
    /// Whether slower languages get no more time than the others.
    pub no_extra_time: bool,
    pub tags: Vec<String>,
    pub difficulty: Option<String>,
}

/// What the file itself says.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Keys {
    time_limit_ms: Option<u64>,
    memory_limit_mb: Option<u64>,
    tolerance: Option<f64>,
    tags: Vec<String>,
    checker: Option<String>,
    title: Option<String>,
    url: Option<String>,
    entry: Option<String>,
    answer: Option<String>,
    ignore_case: bool,
    many_answers: Option<bool>,
    order_matters: bool,
    input_file: Option<String>,
    output_file: Option<String>,
    interactive: bool,
    no_extra_time: bool,
    difficulty: Option<String>,
}

impl Problem {
    /// Reads `problem.toml`. An archive's metadata fills in for the keys that the file lacks.
    pub fn config(&self) -> Result<Config> {
        let (path, metadata) = (self.config_path(), self.metadata()?.unwrap_or_default());
        Config::parse(&path, &settings::read(&path)?, self.site().style, metadata)
    }

    pub fn url(&self, config: &Config) -> Option<String> {
        config.url.clone().or_else(|| self.url_by_id())
    }

    /// `LeetCode 909, Snakes and Ladders`.
    pub fn heading(&self, config: &Config) -> String {
        let name = match self.site() {
            Site { prefix: "", .. } => self.name.to_string(),
            site => format!("{} {}", site.title, self.name.id()),
        };
        config.title.as_ref().map_or(name.clone(), |title| format!("{name}, {title}"))
    }
}

impl Config {
    fn parse(path: &Path, text: &str, style: Style, metadata: Metadata) -> Result<Self> {
        let file = TomlFile::parse(path, text, advice)?;
        let keys: Keys = file.deserialize()?;
        let is_limit = |limit: Option<u64>, max| (1..=max).contains(&limit.unwrap_or(max));
        let tolerance = keys.tolerance.unwrap_or(DEFAULT_TOLERANCE);
        file.require(&["time_limit_ms"], is_limit(keys.time_limit_ms, MAX_TIME_LIMIT_MS))?;
        file.require(&["memory_limit_mb"], is_limit(keys.memory_limit_mb, MAX_MEMORY_LIMIT_MB))?;
        file.require(&["tolerance"], (0.0..=1.0).contains(&tolerance))?;
        file.require(&["input_file"], keys.input_file.as_deref().is_none_or(is_plain_name))?;
        file.require(&["output_file"], keys.output_file.as_deref().is_none_or(is_plain_name))?;

        let time_ms = keys.time_limit_ms.or(metadata.time_limit_ms);
        let memory_mb = keys.memory_limit_mb.or(metadata.memory_limit_mb);
        let checker = choice(&file, "checker", keys.checker, Checker::NAMES)?;
        let usual_checker = match style {
            Style::Function => Checker::Values,
            Style::Stdin => Checker::Lines,
        };
        Ok(Self {
            title: keys.title.or(metadata.title),
            url: keys.url,
            limits: Limits::default().with(time_ms, memory_mb),
            has_time_limit: time_ms.is_some(),
            has_memory_limit: memory_mb.is_some(),
            checker: checker.unwrap_or(usual_checker),
            names_checker: checker.is_some(),
            tolerance,
            entry: keys.entry,
            answer: choice(&file, "answer", keys.answer, Answer::NAMES)?,
            ignore_case: keys.ignore_case,
            many_answers: keys.many_answers.unwrap_or(metadata.many_answers),
            order_matters: keys.order_matters,
            input_file: keys.input_file,
            output_file: keys.output_file,
            interactive: keys.interactive,
            has_no_input: metadata.has_no_input,
            no_extra_time: keys.no_extra_time,
            tags: keys.tags,
            difficulty: keys.difficulty,
        })
    }
}

fn advice(key: &[&str]) -> Option<String> {
    let shape = match key {
        ["time_limit_ms"] => &format!("a whole number from 1 to {MAX_TIME_LIMIT_MS}"),
        ["memory_limit_mb"] => &format!("a whole number from 1 to {MAX_MEMORY_LIMIT_MB}"),
        ["tolerance"] => "a number from 0 to 1, such as 1e-6",
        ["tags"] => r#"a list of words, as in ["bfs", "graph"]"#,
        ["input_file" | "output_file"] => "a file's name in quotes, with no folder",
        _ => return None,
    };
    Some(format!("`{}` must be {shape}", key[0]))
}

fn choice<T: Copy>(
    file: &TomlFile,
    key: &str,
    given: Option<String>,
    choices: &[(&str, T)],
) -> Result<Option<T>> {
    let Some(given) = given else { return Ok(None) };
    if let Some((_, choice)) = choices.iter().find(|(name, _)| *name == given) {
        return Ok(Some(*choice));
    }
    let names = choices.iter().map(|(name, _)| *name);
    let (all, nearest) = (listed(names.clone()), suggestion(&given, names));
    Err(file.error(&[key], format!("{key} is one of {all}, not `{given}`{nearest}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str, metadata: Metadata) -> Result<Config> {
        Config::parse(Path::new("problem.toml"), text, Style::Stdin, metadata)
    }

    #[test]
    fn the_file_outranks_the_metadata() {
        let metadata =
            Metadata { time_limit_ms: Some(500), many_answers: true, ..Metadata::default() };
        let config = parse("many_answers = false\ntolerance = 1", metadata).unwrap();
        assert_eq!(config.limits, Limits::default().with(Some(500), None));
        assert_eq!((config.has_time_limit, config.has_memory_limit), (true, false));
        assert_eq!((config.many_answers, config.tolerance), (false, 1.0));
    }

    #[test]
    fn a_fault_has_its_line_its_cause_and_a_way_out() {
        for (line, message) in [
            ("titel = 'a'", "unknown key `titel`; did you mean `title`?"),
            ("[zzz]", "unknown key `zzz`; the keys are `time_limit_ms`, "),
            ("title = 7", "`title` must be a string in quotes"),
            ("title = 2024-01-01", "`title` must be a string in quotes"),
            ("time_limit_ms = 1.5", "`time_limit_ms` must be a whole number from 1 to"),
            ("memory_limit_mb = -1", "`memory_limit_mb` must be a whole number from 1 to"),
            ("tolerance = nan", "`tolerance` must be a number from 0 to 1"),
            ("interactive = 'yes'", "`interactive` must be true or false"),
            ("tags = ['a', 1]", "`tags` must be a list of words"),
            ("input_file = '../a'", "`input_file` must be a file's name"),
            ("answer = 'argumnet'", "answer is one of `return`, "),
        ] {
            let error = parse(&format!("# mine\n{line}\n"), Metadata::default()).unwrap_err();
            let expected = format!("problem.toml, line 2: {message}");
            assert!(error.to_string().starts_with(&expected), "{error}");
        }
    }
}
