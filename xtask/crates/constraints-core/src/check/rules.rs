//! Tests each kind of rule. The generator uses the public helpers here to find what it must change.

use std::cmp::Ordering;

use super::breach::Broken;
use super::graph::NumberedEdges;
use crate::columns::{Column, Columns, Cursors, Span};
use crate::model::{
    Automaton, Brackets, Count, Graph, Member, Model, NoEarlyEnd, OtherWord, Ranges, Rule, RuleId,
    RuleKind, Scope, Var,
};
use crate::range::Range;
use crate::rows::{Region, Spans, Walk};
use crate::seen::{Seen, first_repeat, mix};
use crate::text::write_row;

/// One row of a rule's home, in an input that is being checked.
pub struct CheckedRow<'a> {
    pub model: &'a Model,
    pub columns: &'a Columns,
    pub region: Region<'a>,
    pub ranges: &'a mut Ranges,
}

impl CheckedRow<'_> {
    /// The key of each of a rule's rows.
    fn row_keys(&self, rule: &Rule) -> impl Iterator<Item = u64> {
        let rows = self.region.row_count(self.model, self.columns, rule.scope);
        self.keys_of(rule.scope, &rule.keys, rows)
    }

    fn keys_of(&self, scope: Scope, keys: &[Var], rows: usize) -> impl Iterator<Item = u64> {
        let spans_of = |&var: &Var| (var, Spans::new(self.model, scope, var, self.region.start));
        let mut spans: Vec<_> = keys.iter().map(spans_of).collect();
        (0..rows).map(move |_| {
            let mut key = 0;
            for (var, spans) in &mut spans {
                key = self.columns[*var].values(spans.next(self.columns)).fold(key, mix);
            }
            key
        })
    }
}

pub fn check_rule(rule: &Rule, checked: &mut CheckedRow) -> Result<(), Broken> {
    let CheckedRow { model, columns, region, .. } = *checked;
    match &rule.kind {
        RuleKind::Balanced(brackets) => check_balanced(brackets, rule, checked),
        RuleKind::Count(count) => {
            let found = tally(count, rule, model, columns, checked.ranges, region.start);
            checked.ranges[count.total] = Range::point(found);
            Ok(())
        }
        RuleKind::Disjoint { partner } => check_disjoint(*partner, rule, checked),
        RuleKind::Distinct => broken_at(first_repeat(checked.row_keys(rule))),
        RuleKind::Graph(graph) => check_graph(graph, rule, checked),
        RuleKind::Member(member) => check_member(member, rule, checked),
        RuleKind::NoEarlyEnd(repeat) => {
            let cursors = &mut region.start.clone();
            let mut rows = 0..region.row_count(model, columns, rule.scope);
            broken_at(rows.find(|_| starts_with_sentinel(repeat, model, columns, cursors)))
        }
        RuleKind::Pattern(automaton) => check_pattern(automaton, rule, checked),
        RuleKind::Permutation { original } => check_permutation(*original, rule, checked),
        RuleKind::Sorted { descending } => {
            let compare = row_comparer(*descending, rule, model, columns, region);
            let mut rows = 1..region.row_count(model, columns, rule.scope);
            broken_at(rows.find(|&row| compare(row - 1, row).is_gt()))
        }
        RuleKind::Symmetric => {
            let (cells, mut pairs) = (&columns[rule.keys[0]], mirrored_cells(rule, region));
            let unequal = pairs.find(|&(_, [lower, upper])| cells.get(lower) != cells.get(upper));
            broken_at(unequal.map(|(row, _)| row))
        }
        RuleKind::Unequal(other) => {
            require(equal_words(other, rule, model, columns, region).is_empty())
        }
    }
}

fn broken_at(row: Option<usize>) -> Result<(), Broken> {
    match row {
        Some(row) => Err(Broken::AtRow(row)),
        None => Ok(()),
    }
}

fn require(holds: bool) -> Result<(), Broken> {
    if holds { Ok(()) } else { Err(Broken::AsAWhole) }
}

fn check_balanced(
    brackets: &Brackets,
    rule: &Rule,
    checked: &mut CheckedRow,
) -> Result<(), Broken> {
    let (letters, mut awaited) = (rule.keys[0], Vec::new());
    for (at, letter) in checked.columns[letters].values(checked.region.span(letters)).enumerate() {
        let Some(&[open, close]) = brackets.pairs.iter().find(|pair| pair.contains(&letter)) else {
            continue;
        };
        if letter == open {
            awaited.push(close as u8);
        } else if awaited.pop() != Some(close as u8) {
            return Err(Broken::AtRow(at));
        }
    }
    require(awaited.is_empty())
}

fn check_disjoint(partner: RuleId, rule: &Rule, checked: &mut CheckedRow) -> Result<(), Broken> {
    // The first rule of the pair tests both lists.
    if rule.id > partner {
        return Ok(());
    }
    let mut others = Seen::default();
    for key in checked.row_keys(&checked.model.rules[partner]) {
        others.insert(key);
    }
    broken_at(checked.row_keys(rule).position(|key| others.contains(key)))
}

fn check_graph(graph: &Graph, rule: &Rule, checked: &mut CheckedRow) -> Result<(), Broken> {
    let ends =
        |end: usize| checked.columns[rule.keys[end]].values(checked.region.span(rule.keys[end]));
    let edges = || ends(0).zip(ends(1)).map(|(from, to)| [from, to]);
    if graph.is_simple
        && let Some(row) = first_repeat(edges().map(edge_key))
    {
        return Err(Broken::AtRow(row));
    }
    if graph.is_dag {
        return require(NumberedEdges::new(edges).is_acyclic());
    }
    if graph.is_connected
        && let Some(nodes) = graph.node_range(checked.ranges)
    {
        return require(NumberedEdges::new(edges).joins() as i128 == nodes.hi - nodes.lo);
    }
    Ok(())
}

fn check_member(member: &Member, rule: &Rule, checked: &mut CheckedRow) -> Result<(), Broken> {
    let mut values = Seen::default();
    for key in checked.row_keys(rule) {
        values.insert(key);
    }
    let (scope, members) =
        (checked.model.scope_of(member.keys[0]), checked.region.span(member.keys[0]).len());
    match checked.keys_of(scope, &member.keys, members).position(|key| !values.contains(key)) {
        None => Ok(()),
        Some(_) if scope == checked.model.home_of(rule) => Err(Broken::AsAWhole),
        Some(row) => Err(Broken::AtRow(row)),
    }
}

fn check_pattern(
    automaton: &Automaton,
    rule: &Rule,
    checked: &mut CheckedRow,
) -> Result<(), Broken> {
    let (letters, mut state) = (rule.keys[0], Automaton::START);
    for (at, letter) in checked.columns[letters].values(checked.region.span(letters)).enumerate() {
        state = automaton.after(state, letter).ok_or(Broken::AtRow(at))?;
    }
    require(automaton.can_finish(state, 0))
}

fn check_permutation(original: Var, rule: &Rule, checked: &mut CheckedRow) -> Result<(), Broken> {
    let [own, original] = [rule.keys[0], original].map(|var| {
        let mut values: Column = checked.columns[var].values(checked.region.span(var)).collect();
        values.sort(0..values.len());
        values
    });
    require(own.values(0..own.len()).eq(original.values(0..original.len())))
}

/// How many rows are counted, in the row of the rule's home that begins at `start`.
pub fn tally(
    count: &Count,
    rule: &Rule,
    model: &Model,
    columns: &Columns,
    ranges: &mut Ranges,
    start: &Cursors,
) -> i128 {
    let (mut walk, mut found) = (Walk::new(model, model.home_of(rule), rule.scope, start), 0);
    while walk.advance(columns, ranges) {
        found += i128::from(count.holds(ranges));
    }
    found
}

/// An edge has the same key in both directions.
pub fn edge_key([from, to]: [i128; 2]) -> u64 {
    mix(mix(0, from.min(to)), from.max(to))
}

/// Whether the repetition at `cursors` starts with the line that ends the repeat. The cursors move
/// past it.
pub fn starts_with_sentinel(
    repeat: &NoEarlyEnd,
    model: &Model,
    columns: &Columns,
    cursors: &mut Cursors,
) -> bool {
    let text = write_row(model, columns, cursors, &repeat.body);
    text.lines().next().is_some_and(|line| repeat.sentinel.is(line))
}

/// A function that compares two of the rule's rows, given their numbers.
pub fn row_comparer(
    descending: bool,
    rule: &Rule,
    model: &Model,
    columns: &Columns,
    region: Region,
) -> impl Fn(usize, usize) -> Ordering {
    let rows = region.row_count(model, columns, rule.scope);
    let spans_of = |key| Spans::new(model, rule.scope, key, region.start).indexed(columns, rows);
    let keys: Vec<_> = rule.keys.iter().map(|&key| (&columns[key], spans_of(key))).collect();
    move |a, b| {
        for (column, spans) in &keys {
            let order = column.values(spans.of_row(a)).cmp(column.values(spans.of_row(b)));
            if order.is_ne() {
                return if descending { order.reverse() } else { order };
            }
        }
        Ordering::Equal
    }
}

/// For each cell below the diagonal: its row, and the positions of the cell and of its mirror
/// image.
pub fn mirrored_cells(rule: &Rule, region: Region) -> impl Iterator<Item = (usize, [usize; 2])> {
    let cells = region.span(rule.keys[0]);
    let (first, side) = (cells.start, cells.len().isqrt());
    (0..side).flat_map(move |row| {
        (0..row)
            .map(move |column| (row, [first + row * side + column, first + column * side + row]))
    })
}

/// The spans of the other words that equal the rule's own word.
pub fn equal_words(
    other: &OtherWord,
    rule: &Rule,
    model: &Model,
    columns: &Columns,
    region: Region,
) -> Vec<Span> {
    let own = || columns[rule.keys[0]].values(region.span(rule.keys[0]));
    let mut words = Spans::new(model, model.scope_of(other.length), other.letters, region.start);
    let words = region.span(other.length).map(|_| words.next(columns));
    words.filter(|word| columns[other.letters].values(word.clone()).eq(own())).collect()
}
