//! Picks the layout that agrees best with an input section's prose.
//!
//! Many layouts fit a few samples. Each of them pays for its size and for every way in which it
//! differs from the prose, and the cheapest one is taken. For the sample `2`, `1 5`, `3 4` and the
//! prose "N, and then N lines with A and B":
//!
//! | layout | pays for | cost |
//! |---|---|--:|
//! | `N`, `N times: A B` | 3 values, 2 lines | 11 |
//! | `N`, `a b`, `c d` | 5 values, 4 new names, 3 lines, a line too many, no repeat of `N` | 43 |

use xtask_constraints::syntax::{Ending, Term};

use super::description::Description;
use super::naming::NamedLayout;
use super::{Layout, Row, Slot};

/// Each level is a stronger sign than the one before that a layout fits only by chance. The order
/// is the design. The exact numbers come from scoring real statements, so score after a change.
mod cost {
    /// Each value, and each name that the prose does not give. The simpler of two layouts wins.
    pub const VALUE: usize = 1;
    /// Each line, so that a few more values on a line are cheaper than one more line. A count that
    /// is not a plain name, a list that may be separate values, and a name in the prose that no
    /// value gets each cost the same.
    pub const LINE: usize = 4;
    /// The layout differs from the prose in a detail, which may only have been misread. This is
    /// more than a line with one value, so a layout gains a line to agree with the prose.
    pub const MISMATCH: usize = 6;
    /// The layout differs from the prose in something that statements nearly always say: spaces in
    /// a word, a sentinel, or a number of lines. This is more than two mismatches.
    pub const CONTRADICTION: usize = 16;
    /// An end of file or a fixed number of lines that the prose does not speak of. These fit almost
    /// any sample, so they cost the most.
    pub const FITS_ANYTHING: usize = 20;
}

/// Up to this length, a list may also be that many separate values.
const MAX_CHANCE_LIST: usize = 3;

pub struct ChosenLayout {
    pub layout: Layout,
    /// For each passage, the names on its line that the prose did not give.
    pub unnamed: Vec<Vec<String>>,
    /// The layout fits the samples, but the prose does not confirm it.
    pub is_guess: bool,
}

/// The cheapest of the `layouts`, each of which fits all the `sample_count` samples.
pub fn best(
    layouts: Vec<Layout>,
    prose: &Description,
    sample_count: usize,
) -> Option<ChosenLayout> {
    let ranker = Ranker { prose, has_several_samples: sample_count > 1 };
    let named = layouts.into_iter().map(|layout| NamedLayout::of(layout, &prose.passages));
    let mut ranked: Vec<_> = named.map(|named| (ranker.cost(&named), named)).collect();
    ranked.sort_by_key(|(cost, _)| *cost);
    let is_tie = matches!(&ranked[..], [(best, _), (next, _), ..] if best == next);
    let (_, best) = ranked.into_iter().next()?;
    let is_guess = is_tie || ranker.is_guess(&best);
    Some(ChosenLayout { is_guess, layout: best.layout, unnamed: best.unnamed })
}

struct Ranker<'a> {
    prose: &'a Description,
    has_several_samples: bool,
}

impl Ranker<'_> {
    fn cost(&self, named: &NamedLayout) -> usize {
        let (layout, passages, lines) = (&named.layout, &self.prose.passages, named.layout.lines());
        let extra_repeats = lines.iter().zip(passages).filter(|((_, around), passage)| {
            named.is_aligned && passage.is_one_line && around.is_some_and(|row| !row.is_test_loop())
        });
        let mismatches = usize::from(layout.has_counted_tests() && !self.prose.allows_tests)
            + usize::from(!named.is_aligned)
            + named.unmatched_lines
            + extra_repeats.count();
        let values: usize = lines.iter().map(|(row, _)| row.plain_slots().len()).sum();
        let new_names = layout.slots().filter(|slot| {
            passages.iter().all(|passage| !passage.names.contains(&slot.variable.name))
        });
        let certain_names = passages.iter().flat_map(|passage| &passage.certain);
        let unused_names = certain_names.filter(|name| !layout.has_name(name));
        let unusual_counts = layout.counts().into_iter().filter(|count| !is_plain_name(count));
        cost::VALUE * (values + new_names.count())
            + cost::LINE * (lines.len() + unusual_counts.count() + unused_names.count())
            + cost::MISMATCH * mismatches
            + cost::CONTRADICTION * self.missing_repeats(layout)
            + self.cost_of_unmentioned(layout)
    }

    /// The cost of what a layout has that the prose does not speak of.
    fn cost_of_unmentioned(&self, layout: &Layout) -> usize {
        let prose = self.prose;
        let of_slot = |slot: &Slot| match slot.count {
            Some(_) if self.may_be_separate_values(slot) => cost::LINE,
            None if slot.variable.has_spaces && !prose.has_spaces => cost::CONTRADICTION,
            _ => 0,
        };
        let of_row = |row: &Row| match row {
            Row::Line(slots) => slots.iter().map(of_slot).sum(),
            Row::Repeat { count: count @ Term::Integer(_), .. } if !self.is_confirmed(count) => {
                cost::FITS_ANYTHING
            }
            Row::Until { .. } if prose.ending.is_some() => 0,
            Row::Until { ending: Ending::Line(_), .. } => cost::CONTRADICTION,
            Row::Until { .. } if !prose.is_open_ended || prose.counts_tests => cost::FITS_ANYTHING,
            _ => 0,
        };
        layout.all_rows().iter().map(|(row, _)| of_row(row)).sum()
    }

    /// Whether a list is short in every sample, and the prose gives it no count and no subscript.
    fn may_be_separate_values(&self, list: &Slot) -> bool {
        let is_described = self.prose.passages.iter().any(|passage| {
            passage.list == list.count || passage.indexed.contains(&list.variable.name)
        });
        list.longest <= MAX_CHANCE_LIST && !is_described
    }

    fn is_guess(&self, named: &NamedLayout) -> bool {
        let layout = &named.layout;
        let is_unexplained = !named.is_aligned && layout.has_repeat();
        // The prose speaks of many lines or tests, and the layout has a fixed number.
        let lacks_repeat =
            self.prose.is_open_ended && !layout.has_repeat() && layout.rows.len() > 1;
        !named.has_all_names && (is_unexplained || lacks_repeat)
            || self.missing_repeats(layout) > 0
            || layout.counts().iter().any(|count| !self.is_confirmed(count))
            || self.cost_of_unmentioned(layout) > 0
    }

    /// Whether a count can be trusted. A plain name only has to fit the samples.
    fn is_confirmed(&self, count: &Term) -> bool {
        let is_fixed = matches!(count, Term::Integer(_)) && !self.prose.is_open_ended;
        is_plain_name(count)
            || self.has_several_samples && (self.prose.is_pictured || is_fixed)
            || self.prose.says_count(count)
    }

    /// How many times the prose says "N lines", with a name of the layout, and no repeat has that
    /// count.
    fn missing_repeats(&self, layout: &Layout) -> usize {
        let counts = layout.repeat_counts();
        let is_missing = |count: &&Term| {
            !counts.contains(count) && count.paths().iter().all(|path| layout.has_name(&path.name))
        };
        let said = self.prose.passages.iter().filter_map(|passage| passage.repeat.as_ref());
        said.filter(is_missing).count()
    }
}

fn is_plain_name(count: &Term) -> bool {
    matches!(count, Term::Path(_))
}
