//! The terminal views of the practice log.

use jiff::ToSpan;
use jiff::civil::Date;
use unicode_width::UnicodeWidthStr;
use xtask_import::repository::{DateSource, Repository};
use xtask_judge::evidence::DiffTag;
use xtask_model::text::visible::one_line;
use xtask_model::text::wording::{count, shown, suggestion};
use xtask_model::verdict::Status;
use xtask_practice::stats::{Stats, TagStats};
use xtask_practice::topic::Filter;
use xtask_practice::{Attempt, ProblemHistory};

use super::terminal::{self, BOLD, DIM, GOOD, badge, paint};
use super::test::change;

const CALENDAR_WEEKS: i64 = 26;

pub fn list(attempts: &[&Attempt]) -> String {
    let width = attempts.iter().map(|attempt| attempt.problem.as_str().len()).max().unwrap_or(0);
    attempts.iter().map(|attempt| row(attempt, width)).collect()
}

pub fn row(attempt: &Attempt, name_width: usize) -> String {
    let Attempt { date, problem, number, .. } = attempt;
    let verdict = match attempt.verdict() {
        Some(verdict) => badge(verdict) + &" ".repeat(8 - verdict.to_string().len()),
        None if attempt.work.set_aside => paint(DIM, "set aside for a retry"),
        None => paint(DIM, "awaiting its verdict"),
    };
    let minutes = attempt.minutes().map(|minutes| format!("{minutes} min")).unwrap_or_default();
    let note = one_line(attempt.note().unwrap_or_default());
    format!("{date}  {problem:name_width$}  #{number:<3} {verdict}{minutes:>7}  {note}")
        .trim_end()
        .to_owned()
        + "\n"
}

/// A unified diff of an attempt's source against the attempt before it, if there is one.
pub fn diff(before: Option<&Attempt>, attempt: &Attempt) -> String {
    let old = before.map_or("", |before| &before.work.source);
    let old_name = before.map_or("nothing".into(), |before| format!("attempt {}", before.number));
    if old == attempt.work.source {
        return format!("no change from {old_name}\n");
    }
    let mut text = paint(BOLD, format!("--- {old_name}\n+++ attempt {}", attempt.number)) + "\n";
    for hunk in diffy::create_patch(old, &attempt.work.source).hunks() {
        text += &(paint(DIM, format!("@@ -{} +{} @@", hunk.old_range(), hunk.new_range())) + "\n");
        for (tag, line) in hunk.lines().iter().map(DiffTag::of) {
            text += &(change(tag, line.trim_end_matches(['\r', '\n'])) + "\n");
        }
    }
    text
}

/// The problems that are due, at most `shown` of them. `next` is the first that is not due yet.
pub fn due(
    due: &[(Date, &ProblemHistory)],
    shown: usize,
    next: Option<&(Date, &ProblemHistory)>,
    on: Date,
) -> String {
    if due.is_empty() {
        let next = next.map(|(date, problem)| format!("; next is {} on {date}", problem.name));
        return format!("nothing is due by {on}{}\n", next.unwrap_or_default());
    }
    let row = |(date, problem): &(Date, &ProblemHistory)| {
        let late = (date.duration_until(on).as_hours() / 24) as usize;
        let text = |text: Option<&str>| one_line(text.unwrap_or_default());
        vec![
            date.to_string(),
            problem.name.to_string(),
            paint(DIM, if late == 0 { String::new() } else { count(late, "day") + " late" }),
            text(problem.about.title.as_deref()),
            text(problem.about.difficulty.as_deref()),
            problem.last_verdict().map(badge).unwrap_or_default(),
            text(problem.last_note()),
        ]
    };
    let mut text = columns(due.iter().take(shown).map(row).collect());
    if due.len() > shown {
        text += &format!("and {} more; --all lists them\n", due.len() - shown);
    }
    text
}

/// Names the settings that could not be read, since a list then lacks their titles and tags.
pub fn print_faults(problems: &[ProblemHistory]) -> Status {
    let mut status = Status::Fine;
    for fault in problems.iter().filter_map(|problem| problem.fault.as_ref()) {
        terminal::error(format!("{fault:#}"));
        status = Status::Fault;
    }
    status
}

pub fn tags(tags: &[TagStats]) -> String {
    if tags.is_empty() {
        return String::new();
    }
    let heading = ["tag, weakest first", "solved", "attempts accepted"];
    let heading = heading.map(|title| paint(DIM, title)).into();
    let row = |&TagStats { tag, problems, solved, judged, accepted }: &TagStats| {
        vec![one_line(tag), format!("{solved} of {problems}"), share(accepted, judged)]
    };
    format!("\n{}", columns([heading].into_iter().chain(tags.iter().map(row)).collect()))
}

/// Pads styled cells to line up. A column that is empty throughout is left out.
fn columns(rows: Vec<Vec<String>>) -> String {
    let width = |cell: &String| anstream::adapter::strip_str(cell).to_string().width();
    let widest = |column: usize| rows.iter().map(|row| width(&row[column])).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows.first().map_or(0, Vec::len)).map(widest).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).filter(|(_, widest)| **widest > 0);
        let padded: String = cells
            .map(|(cell, widest)| cell.clone() + &" ".repeat(widest - width(cell) + 2))
            .collect();
        padded.trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// Why a filter lets none of `problems` through.
pub fn no_match(filter: &Filter, problems: &[ProblemHistory]) -> String {
    let mut wanted = Vec::new();
    let mut nearest = String::new();
    if let Some(tag) = &filter.tag {
        wanted.push(format!("the tag `{tag}`"));
        let alone = Filter { tag: Some(tag.clone()), difficulty: None };
        if !problems.iter().any(|problem| alone.admits(&problem.about)) {
            let tags = problems.iter().flat_map(|problem| &problem.about.tags);
            nearest = suggestion(tag, tags.map(String::as_str));
        }
    }
    if let Some(difficulty) = &filter.difficulty {
        wanted.push(format!("a difficulty that starts with `{difficulty}`"));
    }
    one_line(format!("no problem in the log has {}{nearest}", wanted.join(" and ")))
}

/// What `log import` did.
pub fn imported(repository: &Repository, found: usize, added: usize) -> String {
    let mut text = String::new();
    for (path, why) in &repository.passed_over {
        text += &format!("passed over {}: {}\n", one_line(shown(path)), one_line(why));
    }
    text += &unsure_numbers(repository);
    text += &format!("imported {}", count(added, "solution"));
    if found > added {
        text += &format!("; the log had {} already", found - added);
    }
    text += "\n";
    if added > 0 {
        let origin = |(source, number): (&DateSource, &usize)| match source {
            DateSource::Readme => format!("{number} from a README"),
            DateSource::Git => format!("{number} from git"),
            DateSource::File => format!("{number} from the file's last change, which is a guess"),
        };
        let origins: Vec<_> = repository.dated_by.iter().map(origin).collect();
        text += &format!("dates: {}\n", origins.join(", "));
    }
    text
}

fn unsure_numbers(repository: &Repository) -> String {
    let mut text = String::new();
    for (name, folder) in &repository.doubtful {
        text += &format!("doubtful number: {} is filed as {name}\n", one_line(folder));
    }
    for name in &repository.unnumbered {
        text += &format!("no sure number: filed by its slug as {name}\n");
    }
    let unsure = repository.doubtful.len() + repository.unnumbered.len();
    if unsure > 0 {
        text += &format!(
            "The number of {} is not sure, since LeetHub may write LeetCode's internal id in its \
             place.\nStart one under its real number, with `new`, and its attempts move there. \
             With a clone that has the statements, an import knows every number.\n",
            count(unsure, "problem")
        );
    }
    text
}

/// `50% (1 of 2)`.
fn share(part: usize, whole: usize) -> String {
    match (100 * part + whole / 2).checked_div(whole) {
        Some(percent) => format!("{percent}% ({part} of {whole})"),
        None => "-".into(),
    }
}

pub fn stats(stats: &Stats, today: Date) -> String {
    let mut attempts = stats.attempts.to_string();
    if stats.awaiting > 0 {
        attempts += &format!(" ({} awaiting a verdict)", stats.awaiting);
    }
    if stats.imported > 0 {
        attempts += &format!(" ({} imported, which the shares leave out)", stats.imported);
    }
    let rows = [
        ("solved", format!("{} of {}", stats.solved, count(stats.tried, "problem"))),
        ("first try", share(stats.first_try, stats.judged)),
        ("attempts", attempts),
        ("minutes", stats.minutes.to_string()),
        ("streak", format!("{} (longest {})", count(stats.streak, "day"), stats.longest_streak)),
    ];
    let rows: String = rows.iter().map(|(label, value)| format!("{label:11}{value}\n")).collect();
    format!("{rows}\n{}", calendar(stats, today))
}

/// A column for each week and a row for each weekday.
fn calendar(stats: &Stats, today: Date) -> String {
    let days_back = 7 * (CALENDAR_WEEKS - 1) + i64::from(today.weekday().to_monday_zero_offset());
    let day =
        |week: i64, weekday: i64| today.saturating_add((7 * week + weekday - days_back).days());
    let mut text = " ".repeat(4);
    for week in (0..CALENDAR_WEEKS).filter(|&week| day(week, 0).day() <= 7) {
        text = format!("{text:0$}{1}", 4 + 2 * week as usize, day(week, 0).strftime("%b"));
    }
    for weekday in 0..7 {
        text += &format!("\n{}", day(0, weekday).strftime("%a"));
        for date in (0..CALENDAR_WEEKS).map(|week| day(week, weekday)).filter(|date| *date <= today)
        {
            text += &match stats.attempts_by_day.get(&date) {
                None => paint(DIM, " ·"),
                Some(1) => paint(GOOD, " ░"),
                Some(2..=3) => paint(GOOD, " ▒"),
                Some(_) => paint(GOOD, " █"),
            };
        }
    }
    text + "\n\n" + &paint(DIM, "    attempts:  · 0   ░ 1   ▒ 2-3   █ 4 or more") + "\n"
}
