//! A problem's study post and the index of problems, in Markdown.

use xtask_judge::ProblemResult;
use xtask_model::text::markdown::{code_block, labelled_link, text};
use xtask_model::text::visible::safe;
use xtask_model::text::wording::count;
use xtask_practice::{About, Attempt, ProblemHistory};

use super::units;

pub struct Post<'a> {
    pub write_up: &'a str,
    pub code: &'a str,
    pub language: &'a str,
    /// `None` for a problem that only the log knows.
    pub test: Option<&'a ProblemResult>,
    pub attempts: &'a [&'a Attempt],
    /// A case's name and its picture.
    pub picture: Option<(&'a str, String)>,
}

impl Post<'_> {
    pub fn markdown(&self) -> String {
        let mut post = without_unfilled_sections(self.write_up);
        if let Some((case, picture)) = &self.picture {
            let picture = code_block("text", &safe(picture));
            post += &format!("\n## Example: {}\n\n{picture}", text(case));
        }
        let language = self.language.replace(|c: char| !c.is_alphanumeric(), "");
        post += &format!("\n## Code\n\n{}", code_block(&language, self.code));
        if let Some(test) = self.test {
            post += &format!("\n## Local test\n\n{}\n", Self::test_result(test));
        }
        post + "\n## Attempts\n\n" + &self.attempts_table()
    }

    fn test_result(test: &ProblemResult) -> String {
        let passed = test.cases.len() - test.failed_cases().count();
        let detail = match test.peak_usage() {
            Some(peak) => {
                let usage = units::usage(peak).replace("  ", " and ");
                let cases = count(test.cases.len(), "case");
                format!("{passed} of {cases} passed, in at most {usage}")
            }
            None => "no case could be run".into(),
        };
        format!("**{}**: {detail}. This is a local run, not the judge's verdict.", test.verdict())
    }

    fn attempts_table(&self) -> String {
        if self.attempts.is_empty() {
            return "No attempts are logged yet.\n".into();
        }
        let row = |attempt: &&Attempt| {
            let unjudged = if attempt.work.set_aside { "set aside" } else { "pending" };
            let verdict = attempt.verdict().map_or(unjudged.into(), |verdict| verdict.to_string());
            let minutes = attempt.minutes().map(|minutes| minutes.to_string()).unwrap_or_default();
            let note = text(attempt.note().unwrap_or_default());
            format!("| {} | {} | {verdict} | {minutes} | {note} |\n", attempt.number, attempt.date)
        };
        let rows: String = self.attempts.iter().map(row).collect();
        format!("| # | Date | Verdict | Minutes | Note |\n|--:|---|---|--:|---|\n{rows}")
    }
}

/// A table of problems, for a repository's front page.
pub fn index(problems: &[ProblemHistory]) -> String {
    let row = |problem: &ProblemHistory| {
        let About { title, url, tags, difficulty } = &problem.about;
        let [title, difficulty] =
            [title, difficulty].map(|cell| text(cell.as_deref().unwrap_or_default()));
        let name = labelled_link(problem.name.as_str(), url.as_deref());
        let solved = problem.first_solved().map(|date| date.to_string()).unwrap_or_default();
        format!(
            "| {name} | {title} | {difficulty} | {} | {} | {solved} |\n",
            text(&tags.join(", ")),
            problem.attempts.len()
        )
    };
    let rows: String = problems.iter().map(row).collect();
    format!(
        "| Problem | Title | Difficulty | Tags | Attempts | Solved |\n|---|---|---|---|--:|---|\n{rows}"
    )
}

/// Drops each section that holds nothing but the outline's one-line comment.
fn without_unfilled_sections(write_up: &str) -> String {
    let is_unfilled = |section: &String| {
        let body = section.split_once('\n').map_or("", |(_, body)| body.trim());
        let is_one_comment = body.starts_with("<!--") && body.find("-->") == Some(body.len() - 3);
        section.starts_with("## ") && is_one_comment && !body.contains('\n')
    };
    let mut sections = vec![String::new()];
    let mut open_fence: Option<&str> = None;
    for line in write_up.split_inclusive('\n') {
        let trimmed = line.trim();
        let marks = &trimmed[..trimmed.len() - trimmed.trim_start_matches(['`', '~']).len()];
        match open_fence {
            Some(opening) if marks == trimmed && marks.starts_with(opening) => open_fence = None,
            None if marks.len() >= 3 => open_fence = Some(marks),
            None if line.starts_with("## ") => sections.push(String::new()),
            _ => {}
        }
        let last = sections.len() - 1;
        sections[last] += line;
    }
    sections.retain(|section| !is_unfilled(section));
    sections.concat().trim_end().to_owned() + "\n"
}
