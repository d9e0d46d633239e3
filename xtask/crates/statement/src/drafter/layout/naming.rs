//! Picks the layout that agrees best with an input section's prose, and gives it the prose's names.

use xtask_constraints::syntax::{Ending, Term};

use super::description::Description;
use super::{Layout, Row, Slot};
use crate::drafter::lines::{for_each_leaf, named};

/// What counts against a layout. Many layouts fit a few samples, and the cheapest one is taken.
///
/// Each level is a stronger sign that a layout fits only by chance. Within that order, the numbers
/// were chosen by scoring real statements, so score again after changing one.
mod cost {
    /// Each value, and each name that the prose does not give. The simpler of two layouts wins.
    pub const VALUE: usize = 1;
    /// Each line. These cost as much: a count that is not a plain name, a list that may be
    /// separate values, and a name with a bound that no value gets.
    pub const LINE: usize = 4;
    /// The layout differs from the prose in a detail, which may only have been misread.
    pub const MISMATCH: usize = 6;
    /// The layout differs from the prose in something that statements nearly always say: spaces in
    /// a word, a sentinel, or a number of lines. This outweighs two mismatches.
    pub const CONTRADICTION: usize = 16;
    /// An end of file or a fixed number of lines that the prose does not speak of. These fit almost
    /// any sample, so they cost the most.
    pub const FITS_ANYTHING: usize = 20;
}

/// Up to this length, a list may also be that many separate values.
const MAX_CHANCE_LIST: usize = 3;

pub struct NamedLayout {
    pub layout: Layout,
    /// For each passage, the names on its line that the prose did not give.
    pub unnamed: Vec<Vec<String>>,
    /// The layout fits the samples, but the prose does not confirm it.
    pub is_guess: bool,
}

pub fn best(
    candidates: Vec<Layout>,
    description: &Description,
    samples: usize,
) -> Option<NamedLayout> {
    let matched = candidates.into_iter().map(|layout| Candidate::of(layout, description, samples));
    let mut ranked: Vec<_> = matched.map(|candidate| (candidate.cost(), candidate)).collect();
    ranked.sort_by_key(|(cost, _)| *cost);
    let is_tie = matches!(&ranked[..], [(best, _), (next, _), ..] if best == next);
    let (_, best) = ranked.into_iter().next()?;
    Some(NamedLayout {
        is_guess: is_tie || best.is_guess(),
        layout: best.layout,
        unnamed: best.unnamed,
    })
}

/// A layout whose slots have the names that the prose gives.
struct Candidate<'a> {
    layout: Layout,
    description: &'a Description,
    /// How many samples the layout fits.
    samples: usize,
    unnamed: Vec<Vec<String>>,
    /// There is one passage for each line.
    is_aligned: bool,
    /// There is one name in the prose for each slot.
    has_all_names: bool,
    /// How many lines have more or fewer values than their passage has names.
    unmatched_lines: usize,
}

/// The slots that still need a name. Those in a `one of` have theirs already.
fn plain_slots(row: &Row) -> &[Slot] {
    if let Row::Line(slots) = row { slots } else { &[] }
}

impl<'a> Candidate<'a> {
    /// Gives each line the names of its passage, or else the next names of the prose. A slot that
    /// is left over gets a free letter.
    fn of(mut layout: Layout, description: &'a Description, samples: usize) -> Self {
        let passages = &description.passages;
        let lines = layout.lines();
        let names_in_kinds: Vec<_> = lines
            .iter()
            .filter(|(row, _)| matches!(row, Row::OneOf { .. }))
            .flat_map(|(row, _)| row.slots())
            .map(|slot| slot.variable.name.clone())
            .collect();
        let names_of = |at: usize| -> Vec<_> {
            passages[at]
                .names
                .iter()
                .filter(|name| !names_in_kinds.contains(name))
                .cloned()
                .collect()
        };
        let all_names: Vec<_> = (0..passages.len()).flat_map(names_of).collect();
        let is_aligned = lines.len() == passages.len();
        let has_all_names =
            all_names.len() == lines.iter().map(|(row, _)| plain_slots(row).len()).sum();
        let mut taken = [&all_names[..], &names_in_kinds].concat();
        let (mut names, mut unnamed) = (Vec::new(), vec![Vec::new(); passages.len()]);
        let mut unmatched_lines = 0;
        for (at, (row, _)) in lines.iter().enumerate() {
            let (slots, own) =
                (plain_slots(row), if is_aligned || at == 0 { names_of(at) } else { Vec::new() });
            let given = if own.len() == slots.len() && (is_aligned || !has_all_names) {
                &own[..]
            } else if is_aligned
                && !has_all_names
                && !own.is_empty()
                && passages[at].sure.len() == slots.len()
            {
                &passages[at].sure
            } else if has_all_names {
                &all_names[names.len()..][..slots.len()]
            } else if at == 0 {
                own.get(..slots.len()).unwrap_or_default()
            } else {
                &[]
            };
            unmatched_lines += usize::from(given.len() != own.len() && !has_all_names);
            let mut invented = Vec::new();
            for slot in &slots[given.len()..] {
                invented.push(take_free(letters_for(slot, &layout, at), &mut taken));
            }
            names.extend([given, &invented].concat());
            if matches!(row, Row::OneOf { .. }) {
                invented.clone_from(&names_in_kinds);
                invented.dedup();
            }
            if is_aligned {
                unnamed[at] = invented;
            } else if at + 1 == lines.len() || passages.len() == 1 {
                unnamed[passages.len() - 1].extend(invented);
            }
        }
        let old = lines
            .iter()
            .flat_map(|(row, _)| plain_slots(row))
            .map(|slot| slot.variable.name.clone());
        let renamings: Vec<_> = old.zip(names).collect();
        rename(&mut layout.rows, &renamings, &mut taken);
        Self { layout, description, samples, unnamed, is_aligned, has_all_names, unmatched_lines }
    }

    /// How far the layout is from what the prose describes.
    fn cost(&self) -> usize {
        let (layout, description, counts) = (&self.layout, self.description, self.layout.counts());
        let has_tests = matches!(&layout.rows[..], [_, tests] if tests.is_test_loop());
        let lines = layout.lines().into_iter().zip(&description.passages);
        let extra_repeats = lines.filter(|((_, around), passage)| {
            self.is_aligned
                && passage.is_one_line
                && around.is_some_and(|repeat| !repeat.is_test_loop())
        });
        let mismatches = usize::from(has_tests && !description.allows_tests)
            + usize::from(!self.is_aligned)
            + self.unmatched_lines
            + extra_repeats.count();
        let values = layout.lines().iter().map(|(row, _)| plain_slots(row).len()).sum::<usize>();
        let unusual_counts = counts.iter().filter(|count| !matches!(count, Term::Path(_))).count();
        cost::VALUE * (values + self.invented_names())
            + cost::LINE * (layout.lines().len() + unusual_counts + self.unused_names())
            + cost::MISMATCH * mismatches
            + cost::CONTRADICTION * self.missing_repeats()
            + layout.all_rows().iter().map(|(row, _)| self.cost_of_unmentioned(row)).sum::<usize>()
    }

    /// The cost of what a row has that the prose does not speak of.
    fn cost_of_unmentioned(&self, row: &Row) -> usize {
        let description = self.description;
        let of_slot = |slot: &Slot| match &slot.count {
            Some(count)
                if slot.longest <= MAX_CHANCE_LIST
                    && !description
                        .passages
                        .iter()
                        .any(|passage| passage.list.as_ref() == Some(count))
                    && !self.is_indexed(slot) =>
            {
                cost::LINE
            }
            None if slot.variable.has_spaces && !description.has_spaces => cost::CONTRADICTION,
            _ => 0,
        };
        match row {
            Row::Line(slots) => slots.iter().map(of_slot).sum(),
            Row::Repeat { count: count @ Term::Integer(_), .. } if !self.is_confirmed(count) => {
                cost::FITS_ANYTHING
            }
            Row::Until { .. } if description.ending.is_some() => 0,
            Row::Until { ending: Ending::Line(_), .. } => cost::CONTRADICTION,
            Row::Until { .. } if !description.is_open_ended || description.counts_tests => {
                cost::FITS_ANYTHING
            }
            Row::OneOf { is_declared: false, .. } => cost::MISMATCH,
            _ => 0,
        }
    }

    fn is_guess(&self) -> bool {
        let is_unexplained = !self.is_aligned && !self.has_all_names && self.layout.has_repeat();
        is_unexplained
            || self.lacks_loop()
            || self.missing_repeats() > 0
            || self.layout.counts().iter().any(|count| !self.is_confirmed(count))
            || self.layout.all_rows().iter().any(|(row, _)| self.cost_of_unmentioned(row) > 0)
    }

    /// Whether a count can be trusted. A plain name only has to fit the samples.
    fn is_confirmed(&self, count: &Term) -> bool {
        match count {
            Term::Path(_) => true,
            _ if self.samples > 1 && self.description.is_pictured => true,
            Term::Integer(_) if self.samples > 1 && !self.description.is_open_ended => true,
            _ => self.description.says_count(count),
        }
    }

    fn is_indexed(&self, slot: &Slot) -> bool {
        self.description
            .passages
            .iter()
            .any(|passage| passage.indexed.contains(&slot.variable.name))
    }

    fn invented_names(&self) -> usize {
        let is_given = |slot: &&Slot| {
            self.description
                .passages
                .iter()
                .any(|passage| passage.names.contains(&slot.variable.name))
        };
        self.layout.slots().filter(|slot| !is_given(slot)).count()
    }

    fn unused_names(&self) -> usize {
        let sure = self.description.passages.iter().flat_map(|passage| &passage.sure);
        sure.filter(|name| self.layout.slots().all(|slot| slot.variable.name != **name)).count()
    }

    /// Whether the prose speaks of many lines, and the layout has no repeat.
    fn lacks_loop(&self) -> bool {
        self.description.is_open_ended
            && !self.layout.has_repeat()
            && self.layout.rows.len() > 1
            && !self.has_all_names
    }

    /// How many numbers of lines the prose gives, in the layout's names, that no repeat has.
    fn missing_repeats(&self) -> usize {
        let counts = self.layout.repeat_counts();
        let is_known = |name: &str| self.layout.slots().any(|slot| slot.variable.name == name);
        let is_missing = |count: &&Term| {
            !counts.contains(count) && count.paths().iter().all(|path| is_known(&path.name))
        };
        let said = self.description.passages.iter().filter_map(|passage| passage.repeat.as_ref());
        said.filter(is_missing).count()
    }
}

/// The names that would suit a slot, best first.
fn letters_for(slot: &Slot, layout: &Layout, line: usize) -> &'static str {
    if line == 0 && matches!(&layout.rows[..], [_, tests] if tests.is_test_loop()) {
        "T"
    } else if layout.counts().contains(&&named(&slot.variable.name)) {
        "NMKQLR"
    } else if slot.variable.is_text {
        "STUVW"
    } else if slot.count.is_some() {
        "ABCDEFG"
    } else {
        "abcdefghpqrxyz"
    }
}

fn take_free(letters: &str, taken: &mut Vec<String>) -> String {
    let free = letters.chars().map(String::from).find(|letter| !taken.contains(letter));
    let name = free.unwrap_or_else(|| format!("x{}", taken.len()));
    taken.push(name.clone());
    name
}

/// `renamings` are pairs of an old name and a new one.
fn rename(rows: &mut [Row], renamings: &[(String, String)], taken: &mut Vec<String>) {
    let in_name = |name: &mut String| {
        if let Some((_, new)) = renamings.iter().find(|(old, _)| old == name) {
            name.clone_from(new);
        }
    };
    let in_count = |count: &mut Term| {
        for_each_leaf(count, &mut |leaf| {
            if let Term::Path(path) = leaf {
                in_name(&mut path.name);
            }
        });
    };
    for row in rows {
        match row {
            Row::Line(slots) => {
                for slot in slots {
                    in_name(&mut slot.variable.name);
                    slot.count.iter_mut().for_each(in_count);
                }
            }
            Row::Repeat { count, body, .. } => {
                in_count(count);
                rename(body, renamings, taken);
            }
            Row::Until { count, body, .. } => {
                *count = take_free("TQKL", taken);
                rename(body, renamings, taken);
            }
            Row::OneOf { .. } => {}
        }
    }
}
