//! Totals over the whole log.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use xtask_model::verdict::Verdict;

use super::{Attempt, History, ProblemHistory};

#[derive(Default)]
pub struct Stats {
    pub attempts: usize,
    pub awaiting: usize,
    pub imported: usize,
    pub tried: usize,
    pub solved: usize,
    /// The problems that have a verdict, and those of them whose first was `AC`. Imported attempts
    /// do not count, since only accepted ones are ever imported.
    pub judged: usize,
    pub first_try: usize,
    pub minutes: u64,
    /// Days in a row with an attempt, up to today or yesterday.
    pub streak: usize,
    pub longest_streak: usize,
    pub attempts_by_day: BTreeMap<Date, usize>,
}

impl Stats {
    pub fn of(history: &History, today: Date) -> Self {
        let mut stats = Self { attempts: history.attempts.len(), ..Self::default() };
        for attempt in &history.attempts {
            stats.awaiting += usize::from(attempt.awaits_verdict());
            stats.imported += usize::from(attempt.is_imported());
            stats.minutes += attempt.minutes().map_or(0, u64::from);
            *stats.attempts_by_day.entry(attempt.date).or_default() += 1;
        }
        for attempts in history.by_problem().into_values() {
            let is_solved = attempts.iter().any(|attempt| attempt.verdict() == Some(Verdict::Ac));
            let own = attempts.into_iter().filter(|attempt| !attempt.is_imported());
            let first_verdict = own.filter_map(Attempt::verdict).next();
            stats.tried += 1;
            stats.judged += usize::from(first_verdict.is_some());
            stats.solved += usize::from(is_solved);
            stats.first_try += usize::from(first_verdict == Some(Verdict::Ac));
        }

        let days: Vec<_> = stats.attempts_by_day.range(..=today).map(|(day, _)| *day).collect();
        let follows =
            |earlier: &Date, later: &Date| earlier.tomorrow().is_ok_and(|next| next == *later);
        for run in days.chunk_by(follows) {
            stats.longest_streak = stats.longest_streak.max(run.len());
            // Today's practice may be still to come.
            if run.last().is_some_and(|last| *last == today || follows(last, &today)) {
                stats.streak = run.len();
            }
        }
        stats
    }
}

/// How the problems with one tag went.
#[derive(Default)]
pub struct TagStats<'a> {
    pub tag: &'a str,
    pub problems: usize,
    pub solved: usize,
    /// The attempts that were not imported and have a verdict, and those of them that were accepted.
    pub judged: usize,
    pub accepted: usize,
}

/// The weakest tag first: the lowest share of attempts accepted, and then the most attempts. Tags
/// with only imported attempts come last.
pub fn by_tag<'a>(problems: &'a [ProblemHistory]) -> Vec<TagStats<'a>> {
    let mut tags: BTreeMap<&str, TagStats> = BTreeMap::new();
    for problem in problems.iter().filter(|problem| problem.last_verdict().is_some()) {
        for tag in BTreeSet::from_iter(&problem.about.tags) {
            let stats = tags.entry(tag).or_insert(TagStats { tag, ..TagStats::default() });
            stats.problems += 1;
            stats.solved += usize::from(problem.first_solved().is_some());
            for verdict in problem.own_verdicts() {
                stats.judged += 1;
                stats.accepted += usize::from(verdict == Verdict::Ac);
            }
        }
    }
    let (mut tried, mut imported): (Vec<_>, Vec<_>) =
        tags.into_values().partition(|stats| stats.judged > 0);
    tried.sort_by(|a, b| {
        let by_share = (a.accepted * b.judged).cmp(&(b.accepted * a.judged));
        by_share.then(b.judged.cmp(&a.judged))
    });
    imported.sort_by_key(|stats| Reverse(stats.problems));
    tried.extend(imported);
    tried
}
