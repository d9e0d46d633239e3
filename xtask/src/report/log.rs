//! The terminal views of the practice log.

use jiff::ToSpan;
use jiff::civil::Date;
use similar::TextDiff;

use super::terminal::{BOLD, DIM, GOOD, badge, paint};
use super::test::change;
use crate::practice::Attempt;
use crate::practice::stats::Stats;
use crate::text::visible::one_line;
use crate::text::wording::count;
use crate::workspace::Name;

const CALENDAR_WEEKS: i64 = 26;

pub fn list(attempts: &[&Attempt]) -> String {
    let width = attempts.iter().map(|attempt| attempt.problem.as_str().len()).max().unwrap_or(0);
    attempts.iter().map(|attempt| row(attempt, width)).collect()
}

pub fn row(attempt: &Attempt, name_width: usize) -> String {
    let Attempt { date, problem, number, .. } = attempt;
    let verdict = match attempt.verdict() {
        Some(verdict) => badge(verdict) + &" ".repeat(5 - verdict.to_string().len()),
        None => paint(DIM, "awaiting its verdict"),
    };
    let minutes = attempt.minutes().map(|minutes| format!("{minutes} min")).unwrap_or_default();
    let note = one_line(attempt.note().unwrap_or_default());
    format!("{date}  {problem:name_width$}  #{number:<3} {verdict}{minutes:>7}  {note}")
        .trim_end()
        .to_owned()
        + "\n"
}

/// A unified diff of an attempt's source against the one before, which may be none.
pub fn diff(before: Option<&Attempt>, attempt: &Attempt) -> String {
    let old = before.map_or("", |before| &before.source);
    let old_name = before.map_or("nothing".into(), |before| format!("attempt {}", before.number));
    if old == attempt.source {
        return format!("no change from {old_name}\n");
    }
    let mut text = paint(BOLD, format!("--- {old_name}\n+++ attempt {}", attempt.number)) + "\n";
    let diff = TextDiff::from_lines(old, attempt.source.as_str());
    for hunk in diff.unified_diff().iter_hunks() {
        text += &(paint(DIM, hunk.header().to_string()) + "\n");
        for line in hunk.iter_changes() {
            text += &(change(line.tag(), line.value().trim_end_matches(['\r', '\n'])) + "\n");
        }
    }
    text
}

pub fn due(due: &[(Date, &Name)], next: Option<&(Date, &Name)>, on: Date) -> String {
    if due.is_empty() {
        let next = next.map(|(date, name)| format!("; next is {name} on {date}"));
        return format!("nothing is due by {on}{}\n", next.unwrap_or_default());
    }
    let width = due.iter().map(|(_, name)| name.as_str().len()).max().unwrap_or(0);
    let line = |(date, name): &(Date, &Name)| match date.duration_until(on).as_hours() / 24 {
        0 => format!("{date}  {name}\n"),
        late => format!(
            "{date}  {name:width$}  {}\n",
            paint(DIM, count(late as usize, "day") + " late")
        ),
    };
    due.iter().map(line).collect()
}

pub fn stats(stats: &Stats, today: Date) -> String {
    let Stats { attempts, awaiting, solved, judged, first_try, minutes, longest_streak, .. } =
        stats;
    let rate = (100 * first_try + judged / 2)
        .checked_div(*judged)
        .map_or("-".into(), |percent| format!("{percent}% ({first_try} of {judged})"));
    let awaiting =
        if *awaiting > 0 { format!(" ({awaiting} awaiting a verdict)") } else { String::new() };
    let rows = [
        ("solved", format!("{solved} of {}", count(stats.tried, "problem"))),
        ("first try", rate),
        ("attempts", format!("{attempts}{awaiting}")),
        ("minutes", minutes.to_string()),
        ("streak", format!("{} (longest {longest_streak})", count(stats.streak, "day"))),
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
