//! Reads a copied statement: its samples, its settings and a draft of `constraints.txt`. It does
//! no I/O.
//!
//! [`page::read`] gives a [`Draft`] with its [`Sample`]s, and calls the [`drafter`] for the
//! constraints. [`panel`] reads LeetCode's wrong-answer panel.
//!
//! ```
//! use xtask_model::site::Style;
//!
//! let statement = "Example 1:\nInput: n = 3\nOutput: 6\nConstraints:\n1 <= n <= 105\nn is prime.";
//! let draft = xtask_statement::page::read(statement, Style::Function)?;
//! assert_eq!(draft.samples[0].expected, "6\n");
//! assert_eq!(draft.constraints.unwrap(), "parameters: n\n1 <= n <= 10^5\n? n is prime.\n");
//! # anyhow::Ok(())
//! ```

pub mod drafter;
pub mod page;
pub mod panel;

use xtask_model::checker::Checker;
use xtask_model::limits::{MAX_MEMORY_LIMIT_MB, MAX_TIME_LIMIT_MS};

#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    pub input: String,
    pub expected: String,
}

/// What has been learnt of a problem.
#[derive(Debug, Default)]
pub struct Draft {
    /// LeetCode's, from the title line.
    pub number: Option<String>,
    pub title: Option<String>,
    pub url: Option<String>,
    pub time_limit_ms: Option<u64>,
    pub memory_limit_mb: Option<u64>,
    pub checker: Option<Checker>,
    pub tolerance: Option<f64>,
    pub ignore_case: bool,
    pub many_answers: bool,
    /// The wording does not leave the order of the answer's items open, so another order is wrong.
    pub order_matters: bool,
    pub interactive: bool,
    pub no_extra_time: bool,
    pub tags: Vec<String>,
    pub difficulty: Option<String>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub samples: Vec<Sample>,
    /// In function style, the names that the examples give the arguments.
    pub parameters: Vec<String>,
    /// A draft of `constraints.txt`.
    pub constraints: Option<String>,
    /// What to do about answers that may differ. It is needless once the problem has a checker.
    pub checker_advice: Vec<String>,
    /// What could not be read, or was read on a guess.
    pub warnings: Vec<String>,
}

impl Draft {
    pub fn make_interactive(&mut self) {
        self.interactive = true;
        self.samples.clear();
        self.warnings.push("the problem is interactive, so its examples are transcripts and were not saved; `new --helper interactor` starts the program that plays the judge".into());
    }

    /// Takes the limits that `problem.toml` would accept.
    pub fn set_limits(&mut self, time_ms: Option<f64>, memory_mb: Option<f64>) {
        let within = |limit: Option<f64>, max| {
            limit.map(|limit| limit.round() as u64).filter(|limit| (1..=max).contains(limit))
        };
        self.time_limit_ms = within(time_ms, MAX_TIME_LIMIT_MS);
        self.memory_limit_mb = within(memory_mb, MAX_MEMORY_LIMIT_MB);
    }
}

/// `B2. Title` is task B2 of its contest.
pub fn split_letter(title: &str) -> (Option<&str>, &str) {
    match regex!(r"^([A-Z][0-9]?|Ex)(?:\.| -) ")
        .captures(title)
        .and_then(|found| Some((found.get(1)?, found.get(0)?)))
    {
        Some((letter, whole)) => (Some(letter.as_str()), &title[whole.end()..]),
        None => (None, title),
    }
}

/// A page and the browser extension may differ in spacing, and in giving the task's letter.
pub fn is_same_title(a: &str, b: &str) -> bool {
    let [(a_letter, a), (b_letter, b)] = [a, b].map(split_letter);
    let plain = |title: &str| title.to_lowercase().replace(char::is_whitespace, "");
    plain(a) == plain(b) && a_letter.zip(b_letter).is_none_or(|(a, b)| a == b)
}

/// Copied text without the mark that LeetCode's page adds to its end.
pub fn without_copyright(text: String) -> String {
    match text.trim_end().strip_suffix("©leetcode") {
        Some(before) => xtask_model::text::normalize(before.into()),
        None => text,
    }
}

/// A pattern that is compiled at its first use.
#[macro_export]
macro_rules! regex {
    ($pattern:expr) => {{
        static COMPILED: std::sync::OnceLock<regex_lite::Regex> = std::sync::OnceLock::new();
        COMPILED.get_or_init(|| regex_lite::Regex::new($pattern).expect("the pattern is valid"))
    }};
}
