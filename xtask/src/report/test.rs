//! The terminal report of a test: quiet when all is well, and enough to act on when not.

use std::borrow::Cow;
use std::time::Duration;

use xtask_judge::evidence::DiffTag;
use xtask_judge::{CaseResult, DataFinding, Outcome, ProblemResult};
use xtask_model::cause::{Cause, Earlier};
use xtask_model::text::visible::{one_line, safe};
use xtask_model::text::wording::{clip, count, shown};
use xtask_model::verdict::Verdict;
use xtask_process::Side;
use xtask_workspace::Helper;

use super::cause::{describe, describe_finding, describe_note, describe_remark};
use super::terminal::{self, BAD, BOLD, DIM, GOOD, ODD, badge, paint};
use super::{CommandLine, units};

/// How many of a problem's failures are shown in full.
const DETAILED: usize = 3;
/// How many of them are shown at all.
const LISTED: usize = 20;

/// A command that reruns a case names at most this many earlier cases.
const MAX_RERUN_CASES: usize = 3;

pub struct TestReport {
    pub command_line: CommandLine,
    /// The flags that a rerun needs to be the same run.
    pub flags: Vec<String>,
    /// Whether passing cases get a line too.
    pub verbose: bool,
    pub name_width: usize,
}

impl TestReport {
    pub fn problem(&self, result: &ProblemResult) -> String {
        let mut text = self.headline(result);
        if let Some(failure) = &result.failure {
            text += &format!("\n{}\n", indent(2, &safe(describe(failure))));
        }
        let mut failures = 0;
        for case in &result.cases {
            let failed = case.outcome.failure.is_some();
            failures += usize::from(failed);
            if failed && failures <= DETAILED {
                text += if text.ends_with("\n\n") { "" } else { "\n" };
                text += &self.failed_case(result, case);
            } else if self.verbose || failed && failures <= LISTED {
                text += &brief_case(case);
                if let (false, Some(evidence)) = (failed, &case.outcome.evidence) {
                    text +=
                        &(field("stdout", &evidence.prints) + &field("stderr", &evidence.stderr));
                }
            }
        }
        if failures > LISTED && !self.verbose {
            text += &format!("  and {} more; --verbose lists them all\n", failures - LISTED);
        }
        let width = result.checks.iter().map(|check| check.subject.len()).max().unwrap_or(0);
        for check in &result.checks {
            let mark = match check.finding {
                DataFinding::Unfinished(_) => paint(ODD, "note "),
                _ if check.passed() => paint(GOOD, "ok   "),
                _ => badge(Verdict::Error),
            };
            let message = indent(width + 11, &safe(describe_finding(&check.finding)));
            text +=
                &format!("  {mark}  {:width$}  {}", one_line(&check.subject), message.trim_start());
        }
        for remark in &result.remarks {
            text += &format!("  {}  {}\n", paint(ODD, "note "), safe(describe_remark(remark)));
        }
        if failures > 0 && !text.ends_with("\n\n") {
            text.push('\n');
        }
        text
    }

    fn headline(&self, result: &ProblemResult) -> String {
        let mut line =
            format!("{:1$}  ", result.problem.name, self.name_width) + &badge(result.verdict());
        if result.failure.is_none() {
            let passed = result.cases.iter().filter(|case| case.outcome.failure.is_none());
            let unchecked = passed.filter(|case| case.is_unchecked).count();
            let checked = result.cases.len() - unchecked;
            let cases = count(checked, "case");
            line += &match result.failed_cases().count() {
                0 => format!("  {cases}"),
                failed => format!("  {} of {cases} passed", checked - failed),
            };
            if unchecked > 0 {
                line += &paint(ODD, format!(", and {unchecked} unchecked"));
            }
        }
        if let Some(peak) = result.peak_usage() {
            line += &paint(DIM, format!("   max {}", units::usage(peak)));
        }
        line + "\n"
    }

    fn failed_case(&self, result: &ProblemResult, case: &CaseResult) -> String {
        let (name, address) = (result.problem.name.as_str(), result.problem.address());
        let path = case.input.as_deref().map(shown).unwrap_or_default();
        let mut text = format!("{}  {}\n", case_label(case), paint(DIM, &path));
        text += &outcome(&case.outcome);
        if case.outcome.usage.is_some() {
            let case_name = case_argument(case);
            let earlier = needed_before(result, case);
            let mut rerun = vec!["test", &address];
            // If many cases must come first, the command runs all cases.
            if earlier.len() <= MAX_RERUN_CASES {
                for name in earlier.iter().chain([&case_name]) {
                    rerun.extend(["--case", name]);
                }
            }
            rerun.extend(self.flags.iter().map(String::as_str));
            text += &field("rerun", [safe(self.command_line.with(&rerun))]);
            if result.problem.helper(Helper::Explain).is_some() {
                text +=
                    &field("draw", [safe(self.command_line.with(&["explain", name, &case_name]))]);
            }
        }
        text + "\n"
    }
}

/// How a command line names a case. A name that starts with a dash would be read as a flag.
fn case_argument(case: &CaseResult) -> String {
    match &case.input {
        Some(path) if case.name.starts_with('-') => shown(path),
        _ => case.name.clone(),
    }
}

/// The cases that must run before this one for it to fail.
fn needed_before(result: &ProblemResult, case: &CaseResult) -> Vec<String> {
    let Some(Cause::KeptState { after: Earlier::Cases(names), .. }) = case.outcome.cause() else {
        return Vec::new();
    };
    result.cases.iter().filter(|other| names.contains(&other.name)).map(case_argument).collect()
}

fn case_label(case: &CaseResult) -> String {
    let usage = case.outcome.usage.map(|usage| paint(DIM, format!("  {}", units::usage(usage))));
    let name = paint(BOLD, one_line(&case.name));
    format!("  {name}  {}{}", badge(case.outcome.verdict()), usage.unwrap_or_default())
}

fn brief_case(case: &CaseResult) -> String {
    let message = case.outcome.failure.as_ref().map(describe).unwrap_or_default();
    match message.lines().next() {
        Some(line) => format!("{}  {}\n", case_label(case), safe(line)),
        None => case_label(case) + "\n",
    }
}

/// The cause of a failure, and the evidence for it.
pub fn outcome(outcome: &Outcome) -> String {
    let Some(failure) = &outcome.failure else { return String::new() };
    let mut text = indent(4, &safe(describe(failure)));
    if let Some(evidence) = &outcome.evidence {
        text += &field("input", evidence.input.iter().map(|line| fitted(line)));
        if !evidence.diff.is_empty() {
            let legend = format!("{} {}", paint(BAD, "- expected"), paint(GOOD, "+ actual"));
            let changes = evidence.diff.iter().map(|(tag, line)| change(*tag, line));
            text += &field("diff", std::iter::once(legend).chain(changes));
        }
        text += &field("talk", evidence.exchanges.iter().map(|(side, line)| exchange(*side, line)));
        text += &field("answer", evidence.returned.iter().map(|line| fitted(line)));
        text += &field("stdout", &evidence.prints);
        text += &field("stderr", &evidence.stderr);
    }
    text + &field("note", outcome.notes.iter().map(|note| paint(ODD, safe(describe_note(note)))))
}

/// A line of a field, cut so that it does not wrap on the terminal.
fn fitted(line: &str) -> Cow<'_, str> {
    const LABEL_AND_DOTS: usize = 16;
    const LEAST_ROOM: usize = 20;
    match terminal::width() {
        Some(width) => clip(line, width.saturating_sub(LABEL_AND_DOTS).max(LEAST_ROOM)),
        None => line.into(),
    }
}

/// All that a solution and its interactor said.
pub fn transcript(transcript: &[(Side, Vec<u8>)]) -> String {
    let mut text = String::new();
    for (side, said) in transcript {
        text.extend(String::from_utf8_lossy(said).lines().map(|line| exchange(*side, line) + "\n"));
    }
    text
}

fn exchange(side: Side, line: &str) -> String {
    let speaker = if side == Side::Solution { "solution:  " } else { "interactor:" };
    format!("{} {}", paint(DIM, speaker), safe(line))
}

/// One line of a diff.
pub fn change(tag: DiffTag, line: &str) -> String {
    match tag {
        DiffTag::Equal => format!(" {}", safe(line)),
        DiffTag::Delete => paint(BAD, format!("-{line}")),
        DiffTag::Insert => paint(GOOD, format!("+{line}")),
    }
}

/// Safe lines under a label, or nothing if there are none.
pub fn field(label: &str, lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let labels = std::iter::once(label).chain(std::iter::repeat(""));
    let rows = labels.zip(lines).map(|(label, line)| {
        format!("    {}{}\n", paint(DIM, format!("{label:8}")), line.as_ref())
    });
    rows.collect()
}

pub fn indent(width: usize, text: &str) -> String {
    let pad = |line: &str| if line.is_empty() { 0 } else { width };
    text.lines().map(|line| format!("{}{line}\n", " ".repeat(pad(line)))).collect()
}

pub fn summary(results: &[ProblemResult], elapsed: Duration) -> String {
    let problems = count(results.len(), "problem");
    let tally = match results.iter().filter(|result| result.verdict() != Verdict::Ac).count() {
        0 => paint(GOOD, format!("{problems} passed")),
        failed => paint(BAD, format!("{failed} of {problems} failed")),
    };
    format!("{tally} in {:.2} s\n", elapsed.as_secs_f64())
}
