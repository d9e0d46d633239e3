//! Totals over the whole log.

use std::collections::BTreeMap;

use jiff::civil::Date;

use super::{Attempt, History};
use crate::model::verdict::Verdict;

#[derive(Default)]
pub struct Stats {
    pub attempts: usize,
    pub awaiting: usize,
    pub tried: usize,
    pub solved: usize,
    /// The problems that have a verdict, and those of them whose first was `AC`.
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
            stats.awaiting += usize::from(attempt.verdict().is_none());
            stats.minutes += attempt.minutes().map_or(0, u64::from);
            *stats.attempts_by_day.entry(attempt.date).or_default() += 1;
        }
        for attempts in history.by_problem().into_values() {
            let verdicts: Vec<_> = attempts.into_iter().filter_map(Attempt::verdict).collect();
            stats.tried += 1;
            stats.judged += usize::from(!verdicts.is_empty());
            stats.solved += usize::from(verdicts.contains(&Verdict::Ac));
            stats.first_try += usize::from(verdicts.first() == Some(&Verdict::Ac));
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
