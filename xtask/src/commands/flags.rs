//! Flags that several commands share.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::value_parser;
use xtask_judge::{Engine, Judge, Submission, Task};
use xtask_language::Source;
use xtask_model::limits::{MAX_MEMORY_LIMIT_MB, MAX_TIME_LIMIT_MS};
use xtask_model::text;
use xtask_model::text::wording::{shell_words, suggestion};
use xtask_workspace::{Problem, Root};

use super::context::note_passed_over;

/// What to judge, and under which limits.
#[derive(clap::Args)]
pub struct Judging {
    /// Judge this source in place of the solution
    #[arg(long, value_name = "FILE", conflicts_with = "run")]
    pub file: Option<PathBuf>,
    /// Judge a shell command, in any language, in place of the solution
    #[arg(long, value_name = "CMD")]
    pub run: Option<String>,
    /// CPU time for each case [default: from problem.toml, or 2000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_TIME_LIMIT_MS))]
    pub time_limit_ms: Option<u64>,
    /// Peak memory for each case [default: from problem.toml, or 512]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_MEMORY_LIMIT_MB))]
    pub memory_limit_mb: Option<u64>,
}

impl Judging {
    pub fn submission(&self, root: &Root, problems: &[Problem]) -> Result<Submission> {
        Ok(match (&self.file, &self.run) {
            // A reference or a wrong solution may load shared code, wherever it is judged from.
            (Some(file), _) if root.is_in_testdata(file) => {
                Submission::Source(Source::helper(root, file)?)
            }
            (Some(file), _) => Submission::Source(Source::solution(root, file)?),
            (_, Some(command)) => Submission::Command(command.clone()),
            (None, None) => {
                note_passed_over(problems);
                Submission::Solution
            }
        })
    }

    /// The judge of a task, under the limits that these flags give.
    pub fn judge<'a>(&self, mut task: Task<'a>) -> Judge<'a> {
        task.limits.override_with(self.time_limit_ms, self.memory_limit_mb);
        Judge::new(task)
    }

    /// The files that these flags name.
    pub fn files(&self) -> Vec<PathBuf> {
        let words = self.run.iter().flat_map(|command| shell_words(command)).map(PathBuf::from);
        words.filter(|path| path.is_file()).chain(self.file.clone()).collect()
    }

    /// These flags, as they would be typed again.
    pub fn words(&self) -> Vec<String> {
        let flags = [
            ("--file", self.file.as_ref().map(|file| file.display().to_string())),
            ("--run", self.run.clone()),
            ("--time-limit-ms", self.time_limit_ms.map(|limit| limit.to_string())),
            ("--memory-limit-mb", self.memory_limit_mb.map(|limit| limit.to_string())),
        ];
        let mut words = Vec::new();
        for (flag, value) in flags {
            if let Some(value) = value {
                words.extend([flag.to_owned(), value]);
            }
        }
        words
    }
}

#[derive(clap::Args)]
pub struct Jobs {
    /// How many programs to run at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl Jobs {
    pub fn engine(&self, root: &Root) -> Engine {
        Engine::new(root, self.jobs.map(usize::from))
    }
}

/// A seed that is short enough to type again.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

/// The input of the case with this name, or else of the file, where `-` is stdin.
pub fn named_input(task: &Task, path: &Path) -> Result<String> {
    let given = &*path.to_string_lossy();
    if let Some(case) = task.cases.iter().find(|case| case.name == given && !path.is_file()) {
        return case.read_input();
    }
    if given == "-" || path.exists() {
        return text::read_argument(path, text::MAX_FILE);
    }
    let case = task.cases.iter().find(|case| case.is_named(given)).with_context(|| {
        let nearest = suggestion(given, task.cases.iter().map(|case| case.name.as_str()));
        format!("`{given}` is neither a case of {} nor a file{nearest}", task.problem.name)
    });
    case?.read_input()
}
