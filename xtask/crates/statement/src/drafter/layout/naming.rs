//! Picks the layout that agrees best with an input section's prose, and gives it the prose's names.

use xtask_constraints::syntax::{Ending, Term};

use super::description::Description;
use super::{Layout, Row, Slot};
use crate::drafter::lines::{for_each_leaf, named};

/// What counts against a layout. The one with the least cost is taken.
mod cost {
    pub const SLOT: usize = 1;
    /// A slot that the prose gives no name, on top of its cost as a slot.
    pub const INVENTED_NAME: usize = 1;
    pub const LINE: usize = 4;
    /// A list so short that its length may equal its count by chance.
    pub const CHANCE_LIST: usize = 4;
    /// A count that is a number or an expression, and not just a name.
    pub const UNUSUAL_COUNT: usize = 6;
    /// A name with a bound that no slot gets.
    pub const UNUSED_NAME: usize = 6;
    /// A line that has more or fewer values than its passage has names.
    pub const UNMATCHED_NAMES: usize = 8;
    /// A repeat where the prose speaks of one line.
    pub const UNMENTIONED_REPEAT: usize = 8;
    /// Kinds of line that only the samples show.
    pub const LEARNT_KINDS: usize = 8;
    /// The lines are more or fewer than the passages.
    pub const UNALIGNED: usize = 10;
    /// A name with a subscript that comes only once.
    pub const SINGLE_INDEXED: usize = 10;
    pub const UNMENTIONED_TESTS: usize = 12;
    pub const MISSING_LIST: usize = 14;
    /// No repeat, where the prose speaks of many lines.
    pub const MISSING_LOOP: usize = 15;
    pub const UNMENTIONED_SPACES: usize = 16;
    pub const UNMENTIONED_SENTINEL: usize = 16;
    pub const MISSING_REPEAT: usize = 20;
    pub const UNMENTIONED_END_OF_FILE: usize = 24;
    /// A fixed number of lines that only one sample shows.
    pub const UNMENTIONED_NUMBER: usize = 24;
}

/// Up to this length, a list may as well be that many separate values.
const MAX_CHANCE_LIST: usize = 3;

pub struct Named {
    pub layout: Layout,
    /// For each passage, the names on its line that the prose did not give.
    pub unnamed: Vec<Vec<String>>,
    /// It fits the samples, but the prose does not bear it out.
    pub is_guess: bool,
}

pub fn best(candidates: Vec<Layout>, description: &Description, samples: usize) -> Option<Named> {
    let matched = candidates.into_iter().map(|layout| Match::of(layout, description, samples));
    let mut ranked: Vec<_> = matched.map(|candidate| (candidate.cost(), candidate)).collect();
    ranked.sort_by_key(|(cost, _)| *cost);
    let is_tie = matches!(&ranked[..], [(best, _), (next, _), ..] if best == next);
    let (_, best) = ranked.into_iter().next()?;
    Some(Named { is_guess: is_tie || best.is_guess(), layout: best.layout, unnamed: best.unnamed })
}

/// A layout under the names of the prose.
struct Match<'a> {
    layout: Layout,
    description: &'a Description,
    samples: usize,
    unnamed: Vec<Vec<String>>,
    /// There is one passage for each line.
    is_aligned: bool,
    /// There is one name in the prose for each slot.
    has_all_names: bool,
    unmatched_lines: usize,
}

/// Those that still need a name, which the kinds of a `one of` do not.
fn plain_slots(row: &Row) -> &[Slot] {
    if let Row::Line(slots) = row { slots } else { &[] }
}

impl<'a> Match<'a> {
    fn of(mut layout: Layout, description: &'a Description, samples: usize) -> Self {
        let passages = &description.passages;
        let lines = layout.lines();
        let in_kinds: Vec<_> = lines
            .iter()
            .filter(|(row, _)| matches!(row, Row::OneOf { .. }))
            .flat_map(|(row, _)| row.slots())
            .map(|slot| slot.variable.name.clone())
            .collect();
        let names_of = |at: usize| -> Vec<_> {
            passages[at].names.iter().filter(|name| !in_kinds.contains(name)).cloned().collect()
        };
        let all_names: Vec<_> = (0..passages.len()).flat_map(names_of).collect();
        let is_aligned = lines.len() == passages.len();
        let has_all_names =
            all_names.len() == lines.iter().map(|(row, _)| plain_slots(row).len()).sum();
        let mut taken = [&all_names[..], &in_kinds].concat();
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
            let mut not_given = Vec::new();
            for slot in &slots[given.len()..] {
                not_given.push(take_free(letters_for(slot, &layout, at), &mut taken));
            }
            names.extend([given, &not_given].concat());
            if matches!(row, Row::OneOf { .. }) {
                not_given.clone_from(&in_kinds);
                not_given.dedup();
            }
            if is_aligned {
                unnamed[at] = not_given;
            } else if at + 1 == lines.len() || passages.len() == 1 {
                unnamed[passages.len() - 1].extend(not_given);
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
        let lists = description.passages.iter().filter_map(|passage| passage.list.as_ref());
        let has_tests = matches!(&layout.rows[..], [_, tests] if tests.is_test_loop());
        let lines = layout.lines().into_iter().zip(&description.passages);
        let extra_repeats = lines.filter(|((_, around), passage)| {
            self.is_aligned
                && passage.is_one_line
                && around.is_some_and(|repeat| !repeat.is_test_loop())
        });
        layout
            .all_rows()
            .into_iter()
            .map(|(row, around)| self.cost_of(row, around.is_some()))
            .sum::<usize>()
            + cost::UNMENTIONED_TESTS * usize::from(has_tests && !description.allows_tests)
            + cost::MISSING_LOOP * usize::from(self.lacks_loop())
            + cost::UNALIGNED * usize::from(!self.is_aligned)
            + cost::INVENTED_NAME * self.invented_names()
            + cost::UNUSED_NAME * self.unused_names()
            + cost::UNMATCHED_NAMES * self.unmatched_lines
            + cost::UNMENTIONED_REPEAT * extra_repeats.count()
            + cost::UNUSUAL_COUNT
                * counts.iter().filter(|count| !matches!(count, Term::Path(_))).count()
            + cost::MISSING_REPEAT * self.missing_repeats()
            + cost::MISSING_LIST * lists.filter(|count| self.lacks(count, &counts)).count()
    }

    fn cost_of(&self, row: &Row, is_repeated: bool) -> usize {
        let of_slot = |slot: &Slot| {
            let is_single = slot.count.is_none() && !is_repeated;
            cost::SLOT + cost::SINGLE_INDEXED * usize::from(is_single && self.is_indexed(slot))
        };
        let of_line = match row {
            Row::Line(slots) => cost::LINE + slots.iter().map(of_slot).sum::<usize>(),
            Row::OneOf { .. } => cost::LINE,
            Row::Repeat { .. } | Row::Until { .. } => 0,
        };
        of_line + self.doubt_of(row)
    }

    /// The cost of what a row has that the prose does not speak of.
    fn doubt_of(&self, row: &Row) -> usize {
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
                cost::CHANCE_LIST
            }
            None if slot.variable.has_spaces && !description.has_spaces => cost::UNMENTIONED_SPACES,
            _ => 0,
        };
        match row {
            Row::Line(slots) => slots.iter().map(of_slot).sum(),
            Row::Repeat { count: count @ Term::Integer(_), .. } if !self.is_confirmed(count) => {
                cost::UNMENTIONED_NUMBER
            }
            Row::Until { .. } if description.ending.is_some() => 0,
            Row::Until { ending: Ending::Line(_), .. } => cost::UNMENTIONED_SENTINEL,
            Row::Until { .. } if !description.is_open_ended || description.counts_tests => {
                cost::UNMENTIONED_END_OF_FILE
            }
            Row::OneOf { is_declared: false, .. } => cost::LEARNT_KINDS,
            _ => 0,
        }
    }

    fn is_guess(&self) -> bool {
        let is_unexplained = !self.is_aligned && !self.has_all_names && self.layout.has_repeat();
        is_unexplained
            || self.lacks_loop()
            || self.missing_repeats() > 0
            || self.layout.counts().iter().any(|count| !self.is_confirmed(count))
            || self.layout.all_rows().iter().any(|(row, _)| self.doubt_of(row) > 0)
    }

    /// A count that is just a name needs no more than to fit.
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

    fn lacks_loop(&self) -> bool {
        self.description.is_open_ended
            && !self.layout.has_repeat()
            && self.layout.rows.len() > 1
            && !self.has_all_names
    }

    fn missing_repeats(&self) -> usize {
        let counts = self.layout.repeat_counts();
        let said = self.description.passages.iter().filter_map(|passage| passage.repeat.as_ref());
        said.filter(|count| self.lacks(count, &counts)).count()
    }

    /// Whether the prose gives a count, in the layout's names, that is not among `counts`.
    fn lacks(&self, count: &Term, counts: &[&Term]) -> bool {
        let is_known = |name: &str| self.layout.slots().any(|slot| slot.variable.name == name);
        !counts.contains(&count) && count.paths().iter().all(|path| is_known(&path.name))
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
