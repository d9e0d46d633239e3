//! Reads a copied statement: its samples, its settings and a draft of `constraints.txt`. This crate
//! does no I/O.
//!
//! [`page::read`] gives a [`Draft`] with its [`Sample`]s, and calls the [`drafter`] for the
//! constraints. Both read the `page_lines` of a text, and [`html`] turns HTML into such a text.
//! [`panel`] reads LeetCode's wrong-answer panel.
//!
//! ```
//! use xtask_model::site::Style;
//! use xtask_statement::Powers;
//!
//! let statement = "Input: n = 3\nOutput: 6\nConstraints:\n1 <= n <= 105\nn is prime.";
//! let draft = xtask_statement::page::read(statement, Style::Function, Powers::Lost)?;
//! assert_eq!(draft.samples[0].expected, "6\n");
//! assert_eq!(draft.constraints.unwrap(), "parameters: n\n1 <= n <= 10^5\n? n is prime.\n");
//! # anyhow::Ok(())
//! ```

pub mod drafter;
pub mod html;
pub mod page;
mod page_lines;
pub mod panel;
mod pattern;
mod text;

use xtask_model::checker::Checker;
use xtask_model::limits::{MAX_MEMORY_LIMIT_MB, MAX_TIME_LIMIT_MS};
use xtask_model::site::Site;

use crate::pattern::patterns;

patterns! {
    TASK_LETTER, like "B2. Title": r"^([A-Z][0-9]?|Ex)(?:\.| -) ";
    SPACE_OR_TEX_MARK, like "$N$": r"\s|\\[()]|\$";
}

/// Whether a statement lost its superscripts when it was copied. A text that writes out any power
/// is read as `Written`, whatever the caller says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Powers {
    /// `105` is 105, as in text that was made from a page's HTML.
    Written,
    /// `105` is 10^5.
    Lost,
    /// `105` is read as 10^5, and the line is marked as a guess.
    MaybeLost,
}

impl Powers {
    /// The setting for text that may have been copied from a browser. LeetCode's bounds are nearly
    /// all powers.
    pub fn copied_from(site: &Site) -> Self {
        if site.prefix == "leetcode" { Self::Lost } else { Self::MaybeLost }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    pub input: String,
    pub expected: String,
}

/// What a statement, a clone or the browser tells of a problem.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    /// The draft is from a whole statement, so a setting that it lacks is not in the wording.
    pub is_of_statement: bool,
    /// The problem's number on LeetCode or Baekjoon, from the top of the page.
    pub number: Option<String>,
    pub title: Option<String>,
    pub url: Option<String>,
    pub time_limit_ms: Option<u64>,
    pub memory_limit_mb: Option<u64>,
    pub checker: Option<Checker>,
    pub tolerance: Option<f64>,
    pub ignore_case: bool,
    pub many_answers: bool,
    /// The wording does not allow the answer's items in any order, so another order is wrong.
    pub order_matters: bool,
    pub interactive: bool,
    pub no_extra_time: bool,
    pub tags: Vec<String>,
    pub difficulty: Option<String>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub samples: Vec<Sample>,
    /// The numbers, from 1, of the examples that could not be read.
    pub unread_examples: Vec<usize>,
    /// In function style, the names that the examples give the arguments.
    pub parameters: Vec<String>,
    /// In function style, the names that the statement writes as calls, such as a design's methods.
    pub calls: Vec<String>,
    /// A draft of `constraints.txt`.
    pub constraints: Option<String>,
    /// Advice on answers that may differ. A problem that has a checker does not need it.
    pub checker_advice: Vec<String>,
    /// What could not be read, or was read on a guess.
    pub warnings: Vec<String>,
}

impl Draft {
    /// The statement's example of this number, if it could be read.
    pub fn example(&self, number: usize) -> Option<&Sample> {
        let numbers = (1..).filter(|own| !self.unread_examples.contains(own));
        numbers.zip(&self.samples).find(|(own, _)| *own == number).map(|(_, sample)| sample)
    }

    pub fn make_interactive(&mut self) {
        self.interactive = true;
        self.samples.clear();
        let warning = "the problem is interactive, so its examples are transcripts and were not \
            saved; `new --helper interactor` starts the program that plays the judge";
        self.warnings.push(warning.into());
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

/// Splits `B2. Title` into the task's letter in its contest, `B2`, and the rest.
pub fn split_letter(title: &str) -> (Option<&str>, &str) {
    match TASK_LETTER.captures(title).and_then(|found| Some((found.get(1)?, found.get(0)?))) {
        Some((letter, whole)) => (Some(letter.as_str()), &title[whole.end()..]),
        None => (None, title),
    }
}

/// Whether two titles are the same. This ignores spacing, case, TeX's marks, the width of signs and
/// a missing task letter, because sources differ in those. `A+B` is still not `A-B`.
pub fn is_same_title(a: &str, b: &str) -> bool {
    let [(a_letter, a), (b_letter, b)] = [a, b].map(split_letter);
    let plain = |title: &str| {
        let narrow: String = xtask_model::text::composed(title).chars().map(narrow).collect();
        SPACE_OR_TEX_MARK.replace_all(&narrow, "").to_lowercase()
    };
    plain(a) == plain(b) && a_letter.zip(b_letter).is_none_or(|(a, b)| a == b)
}

/// The ASCII character for a full-width one, which Unicode has at a fixed distance.
fn narrow(character: char) -> char {
    match character {
        '！'..='～' => char::from((character as u32 - '！' as u32) as u8 + b'!'),
        _ => character,
    }
}

/// The names that come straight before a `(`.
pub fn called_names(text: &str) -> impl Iterator<Item = String> {
    let befores = text.split_inclusive('(').filter_map(|piece| piece.strip_suffix('('));
    let is_gap = |character: char| !character.is_ascii_alphanumeric() && character != '_';
    let names = befores.filter_map(move |before| before.rsplit(is_gap).next());
    names.filter(|name| !name.is_empty()).map(String::from)
}

/// Copied text without the mark that LeetCode's page adds to its end.
pub fn without_copyright(text: String) -> String {
    match text.trim_end().strip_suffix("©leetcode") {
        Some(before) => xtask_model::text::normalize(before.into()),
        None => text,
    }
}
