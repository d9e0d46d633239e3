//! Gives a layout's slots the names that an input section's prose has for them.

use xtask_constraints::syntax::Term;

use super::passages::Passage;
use super::{Layout, Row, Slot};
use crate::drafter::lines::{for_each_leaf, named};

/// A layout with the prose's names, and how well those matched its lines.
pub struct NamedLayout {
    pub layout: Layout,
    /// For each passage, the names on its line that the prose did not give.
    pub unnamed: Vec<Vec<String>>,
    /// There is one passage for each line.
    pub is_aligned: bool,
    /// There is one name in the prose for each slot.
    pub has_all_names: bool,
    /// How many lines have more or fewer values than their passage has names.
    pub unmatched_lines: usize,
}

impl NamedLayout {
    /// Gives each line the names of its passage, or else the next names of the prose. A slot that
    /// is left over gets a free letter.
    pub fn of(mut layout: Layout, passages: &[Passage]) -> Self {
        let lines = layout.lines();
        let (mut old_names, mut names_in_kinds) = (Vec::new(), Vec::new());
        for (row, _) in &lines {
            let is_one_of = matches!(row, Row::OneOf(_));
            let names = if is_one_of { &mut names_in_kinds } else { &mut old_names };
            names.extend(row.slots().iter().map(|slot| slot.variable.name.clone()));
        }
        let names_of = |passage: &Passage| -> Vec<_> {
            passage.names.iter().filter(|name| !names_in_kinds.contains(name)).cloned().collect()
        };
        let all_names: Vec<_> = passages.iter().flat_map(names_of).collect();
        let is_aligned = lines.len() == passages.len();
        let has_all_names = all_names.len() == old_names.len();
        let mut taken = [&all_names[..], &names_in_kinds].concat();
        let (mut names, mut unnamed) = (Vec::new(), vec![Vec::new(); passages.len()]);
        let mut unmatched_lines = 0;
        for (at, (row, _)) in lines.iter().enumerate() {
            let slots = row.plain_slots();
            let own = if is_aligned || at == 0 { names_of(&passages[at]) } else { Vec::new() };
            let given = if own.len() == slots.len() && (is_aligned || !has_all_names) {
                &own[..]
            } else if has_all_names {
                &all_names[names.len()..][..slots.len()]
            } else if is_aligned && !own.is_empty() && passages[at].certain.len() == slots.len() {
                &passages[at].certain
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
            // A sentence that names no value may be about the values of the kinds.
            if matches!(row, Row::OneOf(_)) {
                invented.clone_from(&names_in_kinds);
                invented.dedup();
            }
            if is_aligned {
                unnamed[at] = invented;
            } else if at + 1 == lines.len() || passages.len() == 1 {
                unnamed[passages.len() - 1].extend(invented);
            }
        }
        let renamings: Vec<_> = old_names.into_iter().zip(names).collect();
        rename(&mut layout.rows, &renamings, &mut taken);
        Self { layout, unnamed, is_aligned, has_all_names, unmatched_lines }
    }
}

/// The names that would suit a slot, best first.
fn letters_for(slot: &Slot, layout: &Layout, line: usize) -> &'static str {
    if line == 0 && layout.has_counted_tests() {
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

/// Applies `renamings`, which are pairs of an old name and a new one. A repeat with no count in the
/// input gets a free letter for its count.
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
            Row::OneOf(_) => {}
        }
    }
}
