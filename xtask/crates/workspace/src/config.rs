//! `problem.toml`.

use std::path::Path;

use anyhow::Result;
use xtask_model::checker::{Answer, Checker};
use xtask_model::limits::{Limits, MAX_MEMORY_LIMIT_MB, MAX_TIME_LIMIT_MS};
use xtask_model::site::Style;

use crate::archive::Metadata;
use crate::files;
use crate::settings::Table;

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
    /// Whether a statement was read, and did not leave the order within the answer open.
    pub order_matters: bool,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub interactive: bool,
    /// Whether its archive says that it reads nothing.
    pub has_no_input: bool,
    /// Whether slower languages get no more time than the others.
    pub no_extra_time: bool,
    pub tags: Vec<String>,
    pub difficulty: Option<String>,
}

impl Config {
    /// What `text`, the content of `path`, says, and where it is silent, what `metadata` does.
    pub(crate) fn parse(path: &Path, text: &str, style: Style, metadata: Metadata) -> Result<Self> {
        let table = &mut Table::parse(path, text)?;
        let time_ms = limit(table, "time_limit_ms", MAX_TIME_LIMIT_MS)?.or(metadata.time_limit_ms);
        let memory_mb =
            limit(table, "memory_limit_mb", MAX_MEMORY_LIMIT_MB)?.or(metadata.memory_limit_mb);
        let usual_checker = match style {
            Style::Function => Checker::Values,
            Style::Stdin => Checker::Lines,
        };
        let is_share = |number: &f64| (0.0..=1.0).contains(number);
        let tolerance =
            table.value("tolerance", "a number from 0 to 1, such as 1e-6", &is_share)?;
        let tags = table.value("tags", r#"a list of words, as in ["bfs", "graph"]"#, &|_| true)?;
        let checker = table.choice("checker", Checker::NAMES)?;
        let config = Self {
            title: table.string("title")?.or(metadata.title),
            url: table.string("url")?,
            limits: Limits::default().with(time_ms, memory_mb),
            has_time_limit: time_ms.is_some(),
            has_memory_limit: memory_mb.is_some(),
            checker: checker.unwrap_or(usual_checker),
            names_checker: checker.is_some(),
            tolerance: tolerance.unwrap_or(DEFAULT_TOLERANCE),
            entry: table.string("entry")?,
            answer: table.choice("answer", Answer::NAMES)?,
            ignore_case: table.flag("ignore_case")?.unwrap_or(false),
            many_answers: table.flag("many_answers")?.unwrap_or(metadata.many_answers),
            order_matters: table.flag("order_matters")?.unwrap_or(false),
            input_file: file_name(table, "input_file")?,
            output_file: file_name(table, "output_file")?,
            interactive: table.flag("interactive")?.unwrap_or(false),
            has_no_input: metadata.has_no_input,
            no_extra_time: table.flag("no_extra_time")?.unwrap_or(false),
            tags: tags.unwrap_or_default(),
            difficulty: table.string("difficulty")?,
        };
        table.refuse_unknown_keys()?;
        Ok(config)
    }
}

fn limit(table: &mut Table, key: &'static str, max: u64) -> Result<Option<u64>> {
    let shape = format!("a whole number from 1 to {max}");
    table.value(key, &shape, &|number| (1..=max).contains(number))
}

fn file_name(table: &mut Table, key: &'static str) -> Result<Option<String>> {
    let shape = "a file's name in quotes, with no folder";
    table.value(key, shape, &|name: &String| files::is_plain_name(name))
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
