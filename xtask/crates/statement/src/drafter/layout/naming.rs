//! Picks the layout that agrees best with an input section's prose, and gives it the prose's names.

use xtask_constraints::syntax::Term;

use super::passages::Passage;
use super::{Layout, Row, Slot};
use crate::drafter::lines::{for_each_leaf, named};

/// What counts against a layout. The one with the least cost is taken.
mod cost {
    pub const SLOT: usize = 1;
    pub const LINE: usize = 4;
    /// A count that is a number or an expression, and not just a name.
    pub const UNUSUAL_COUNT: usize = 6;
    /// A line that has more or fewer values than its passage has names.
    pub const UNMATCHED_NAMES: usize = 8;
    /// The lines are more or fewer than the passages.
    pub const UNALIGNED: usize = 10;
    /// A name with a subscript that comes only once.
    pub const SINGLE_INDEXED: usize = 10;
    pub const UNMENTIONED_TESTS: usize = 12;
    pub const MISSING_LIST: usize = 14;
    pub const MISSING_REPEAT: usize = 20;
}

pub struct Named {
    pub layout: Layout,
    /// For each passage, the names on its line that the prose did not give.
    pub unnamed: Vec<Vec<String>>,
    /// It fits the samples, but the prose does not bear it out.
    pub is_guess: bool,
}

pub fn best(candidates: Vec<Layout>, passages: &[Passage], has_tests: bool) -> Option<Named> {
    let matched = candidates.into_iter().map(|layout| Match::of(layout, passages));
    let best = matched.min_by_key(|candidate| candidate.cost(has_tests))?;
    Some(Named { is_guess: best.is_guess(), layout: best.layout, unnamed: best.unnamed })
}

/// A layout under the names of the prose.
struct Match<'a> {
    layout: Layout,
    passages: &'a [Passage],
    unnamed: Vec<Vec<String>>,
    /// There is one passage for each line.
    is_aligned: bool,
    /// There is one name in the prose for each slot.
    has_all_names: bool,
    unmatched_lines: usize,
}

impl<'a> Match<'a> {
    fn of(layout: Layout, passages: &'a [Passage]) -> Self {
        let all_names: Vec<_> = passages.iter().flat_map(|passage| passage.names.clone()).collect();
        let lines = layout.lines();
        let is_aligned = lines.len() == passages.len();
        let has_all_names = all_names.len() == layout.slots().count();
        let (mut names, mut unnamed) = (Vec::new(), vec![Vec::new(); passages.len()]);
        let mut unmatched_lines = 0;
        for (at, (slots, _)) in lines.iter().enumerate() {
            let own = if is_aligned || at == 0 { &passages[at].names[..] } else { &[] };
            let given = if own.len() == slots.len() && (is_aligned || !has_all_names) {
                own
            } else if has_all_names {
                &all_names[names.len()..][..slots.len()]
            } else if at == 0 {
                own.get(..slots.len()).unwrap_or_default()
            } else {
                &[]
            };
            unmatched_lines += usize::from(given.len() != own.len() && !has_all_names);
            names.extend_from_slice(given);
            for slot in &slots[given.len()..] {
                let name = invented(slot, &layout, at, &[&names[..], &all_names].concat());
                if is_aligned {
                    unnamed[at].push(name.clone());
                } else if at + 1 == lines.len() {
                    unnamed[passages.len() - 1].push(name.clone());
                }
                names.push(name);
            }
        }
        Self {
            layout: renamed(layout, &names),
            passages,
            unnamed,
            is_aligned,
            has_all_names,
            unmatched_lines,
        }
    }

    /// How far the layout is from what the prose describes.
    fn cost(&self, has_tests: bool) -> usize {
        let (layout, counts) = (&self.layout, self.layout.counts());
        let is_indexed =
            |name: &String| self.passages.iter().any(|passage| passage.indexed.contains(name));
        let variables = layout.vocabulary().variables;
        let singles =
            variables.iter().filter(|variable| variable.dimensions == 0 && !variable.repeats);
        let lists = self.passages.iter().filter_map(|passage| passage.list.as_ref());
        cost::LINE * layout.lines().len()
            + cost::SLOT * variables.len()
            + cost::UNMENTIONED_TESTS * usize::from(has_test_blocks(layout) && !has_tests)
            + cost::UNALIGNED * usize::from(!self.is_aligned)
            + cost::UNMATCHED_NAMES * self.unmatched_lines
            + cost::UNUSUAL_COUNT
                * counts.iter().filter(|count| !matches!(count, Term::Path(_))).count()
            + cost::MISSING_REPEAT * self.missing_repeats()
            + cost::MISSING_LIST * lists.filter(|count| self.lacks(count, &counts)).count()
            + cost::SINGLE_INDEXED * singles.filter(|variable| is_indexed(&variable.name)).count()
    }

    fn is_guess(&self) -> bool {
        let is_said = |count: &Term| {
            self.passages.iter().any(|passage| {
                [&passage.repeat, &passage.list].iter().any(|said| said.as_ref() == Some(count))
            })
        };
        let has_unsaid_count = self
            .layout
            .counts()
            .iter()
            .any(|count| matches!(count, Term::Binary(..)) && !is_said(count));
        !self.is_aligned && !self.has_all_names && self.layout.has_repeat()
            || has_unsaid_count
            || self.missing_repeats() > 0
    }

    fn missing_repeats(&self) -> usize {
        let counts = self.layout.repeat_counts();
        let said = self.passages.iter().filter_map(|passage| passage.repeat.as_ref());
        said.filter(|count| self.lacks(count, &counts)).count()
    }

    /// Whether the prose gives a count, in the layout's names, that is not among `counts`.
    fn lacks(&self, count: &Term, counts: &[&Term]) -> bool {
        let is_known = |name: &str| self.layout.slots().any(|slot| slot.variable.name == name);
        count.paths().iter().all(|path| is_known(&path.name)) && !counts.contains(&count)
    }
}

/// Whether it is a number of tests, and then several lines for each.
fn has_test_blocks(layout: &Layout) -> bool {
    matches!(&layout.rows[..], [_, Row::Repeat { body, .. }] if !matches!(body[..], [Row::Line(_)]))
}

fn invented(slot: &Slot, layout: &Layout, line: usize, taken: &[String]) -> String {
    let letters = if line == 0 && has_test_blocks(layout) {
        "T"
    } else if layout.counts().contains(&&named(&slot.variable.name)) {
        "NMKQLR"
    } else if slot.variable.is_text {
        "STUVW"
    } else if slot.count.is_some() {
        "ABCDEFG"
    } else {
        "abcdefghpqrxyz"
    };
    let free = letters.chars().map(String::from).find(|letter| !taken.contains(letter));
    free.unwrap_or_else(|| format!("x{}", taken.len()))
}

/// `names` has one for each slot, in order.
fn renamed(mut layout: Layout, names: &[String]) -> Layout {
    let old: Vec<_> = layout.slots().map(|slot| slot.variable.name.clone()).collect();
    let rename = |name: &mut String| {
        if let Some(at) = old.iter().position(|old| old == name) {
            name.clone_from(&names[at]);
        }
    };
    rename_in(&mut layout.rows, &rename);
    layout
}

fn rename_in(rows: &mut [Row], rename: &impl Fn(&mut String)) {
    let in_count = |count: &mut Term| {
        for_each_leaf(count, &mut |leaf| {
            if let Term::Path(path) = leaf {
                rename(&mut path.name);
            }
        });
    };
    for row in rows {
        match row {
            Row::Line(slots) => {
                for slot in slots {
                    rename(&mut slot.variable.name);
                    slot.count.iter_mut().for_each(in_count);
                }
            }
            Row::Repeat { count, body } => {
                in_count(count);
                rename_in(body, rename);
            }
        }
    }
}
