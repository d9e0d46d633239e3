//! When to try a problem again.

use jiff::ToSpan;
use jiff::civil::Date;

use super::{Attempt, History};
use crate::model::verdict::Verdict;
use crate::workspace::Name;

/// Days until the next try, after each successive day with an acceptance. The last repeats.
const INTERVALS: [i64; 6] = [1, 3, 7, 14, 30, 60];

/// The next day for each problem that has a verdict, soonest first.
pub fn due_dates(history: &History) -> Vec<(Date, &Name)> {
    let problems = history.by_problem().into_iter();
    let mut dates: Vec<_> =
        problems.filter_map(|(name, attempts)| Some((next_due(&attempts)?, name))).collect();
    dates.sort();
    dates
}

fn next_due(attempts: &[&Attempt]) -> Option<Date> {
    let settled: Vec<_> = attempts.iter().filter(|attempt| attempt.verdict().is_some()).collect();
    let accepted_since_rejection =
        settled.iter().rev().take_while(|attempt| attempt.verdict() == Some(Verdict::Ac));
    let mut days: Vec<_> = accepted_since_rejection.map(|attempt| attempt.date).collect();
    days.dedup();
    let interval = INTERVALS[days.len().clamp(1, INTERVALS.len()) - 1];
    Some(settled.last()?.date.saturating_add(interval.days()))
}
