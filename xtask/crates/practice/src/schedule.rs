//! When to try a problem again.

use jiff::ToSpan;
use jiff::civil::Date;
use xtask_model::verdict::Verdict;

use super::ProblemHistory;

/// Days until the next try, by how many days have had an `AC` since the last rejection. The last
/// interval repeats.
const INTERVALS: [i64; 6] = [1, 3, 7, 14, 30, 60];

/// The next day for each problem that has a verdict, soonest first.
pub fn due_dates<'a>(problems: &'a [ProblemHistory<'a>]) -> Vec<(Date, &'a ProblemHistory<'a>)> {
    let mut dates: Vec<_> =
        problems.iter().filter_map(|problem| Some((next_due(problem)?, problem))).collect();
    dates.sort_by_key(|(date, _)| *date);
    dates
}

/// Puts the problems that were practised here before those that were only imported, whose dates
/// may be years back.
pub fn put_practised_first(due: &mut [(Date, &ProblemHistory)]) {
    due.sort_by_key(|(date, problem)| (problem.is_only_imported(), *date));
}

fn next_due(problem: &ProblemHistory) -> Option<Date> {
    let settled: Vec<_> = problem.judged().collect();
    let accepted_since_rejection =
        settled.iter().rev().take_while(|attempt| attempt.verdict() == Some(Verdict::Ac));
    let mut days: Vec<_> = accepted_since_rejection.map(|attempt| attempt.date).collect();
    days.dedup();
    let interval = INTERVALS[days.len().clamp(1, INTERVALS.len()) - 1];
    Some(settled.last()?.date.saturating_add(interval.days()))
}
