//! Tests each kind of rule. The generator uses the public helpers here to find what it must change.

use std::cmp::Ordering;

use super::breach::Evidence;
use super::graph::NumberedEdges;
use crate::columns::{Column, Columns, Cursors, Span};
use crate::model::{
    Automaton, Brackets, Count, Graph, Model, NoEarlyEnd, OtherWord, Ranges, Rule, RuleKind, Scope,
    Var,
};
use crate::range::Range;
use crate::rows::{Region, Spans, Walk};
use crate::seen::{Seen, mix, mix_span};
use crate::text::write_row;

/// One row of a rule's home, in an input that is being checked.
pub struct CheckedRow<'a> {
    pub model: &'a Model,
    pub columns: &'a Columns,
    pub region: Region<'a>,
    pub ranges: &'a mut Ranges,
}

impl CheckedRow<'_> {
    /// The values of a variable within the row.
    fn values(&self, var: Var) -> (&Column, Span) {
        (&self.columns[var], self.region.span(var))
    }

    fn row_count(&self, rule: &Rule) -> usize {
        self.region.row_count(self.model, self.columns, rule.scope)
    }

    /// Gives `is_wanted` the key of each of a scope's rows, until it returns true. Returns the
    /// number of that row.
    fn find_key(
        &self,
        scope: Scope,
        keys: &[Var],
        rows: usize,
        is_wanted: &mut dyn FnMut(u64) -> bool,
    ) -> Option<usize> {
        let mut spans = Vec::new();
        for &var in keys {
            spans.push((var, Spans::new(self.model, scope, var, self.region.start)));
        }
        for row in 0..rows {
            let mut key = 0;
            for (var, spans) in &mut spans {
                key = mix_span(key, &self.columns[*var], spans.next(self.columns));
            }
            if is_wanted(key) {
                return Some(row);
            }
        }
        None
    }

    fn find_row(&self, rule: &Rule, is_wanted: &mut dyn FnMut(u64) -> bool) -> Option<usize> {
        self.find_key(rule.scope, &rule.keys, self.row_count(rule), is_wanted)
    }

    /// The keys of all of a rule's rows.
    fn all_keys(&self, rule: &Rule) -> Seen {
        let mut seen = Seen::default();
        self.find_row(rule, &mut |key| {
            seen.insert(key);
            false
        });
        seen
    }
}

pub fn check_rule(rule: &Rule, checked: &mut CheckedRow) -> Result<(), Evidence> {
    let CheckedRow { model, columns, region, .. } = *checked;
    match &rule.kind {
        RuleKind::Balanced(brackets) => check_balanced(brackets, rule, checked),
        RuleKind::Count(count) => {
            let found = count_rows(count, rule, model, columns, checked.ranges, region.start);
            checked.ranges[count.total] = Range::point(found);
            Ok(())
        }
        // The first rule of the pair tests both lists.
        RuleKind::Disjoint { partner } if rule.id > *partner => Ok(()),
        RuleKind::Disjoint { partner } => {
            let others = checked.all_keys(&model.rules[*partner]);
            broken_at(checked.find_row(rule, &mut |key| others.contains(key)))
        }
        RuleKind::Distinct => {
            let mut seen = Seen::default();
            broken_at(checked.find_row(rule, &mut |key| !seen.insert(key)))
        }
        RuleKind::Graph(graph) => check_graph(graph, rule, checked),
        RuleKind::Member { member } => check_member(member, rule, checked),
        RuleKind::NoEarlyEnd(repeat) => {
            let cursors = &mut region.start.clone();
            let mut rows = 0..checked.row_count(rule);
            broken_at(rows.find(|_| starts_with_sentinel(repeat, model, columns, cursors)))
        }
        RuleKind::Pattern(automaton) => check_pattern(automaton, rule, checked),
        RuleKind::Permutation { original } => check_permutation(*original, rule, checked),
        RuleKind::Sorted { descending } => {
            let compare = row_comparer(*descending, rule, model, columns, region);
            let mut rows = 1..checked.row_count(rule);
            broken_at(rows.find(|&row| compare(row - 1, row).is_gt()))
        }
        RuleKind::Symmetric => check_symmetric(rule, checked),
        RuleKind::Unequal(other) => {
            require(equal_words(other, rule, model, columns, region).is_empty())
        }
    }
}

fn broken_at(row: Option<usize>) -> Result<(), Evidence> {
    match row {
        Some(row) => Err(Evidence::Row(row)),
        None => Ok(()),
    }
}

fn require(holds: bool) -> Result<(), Evidence> {
    if holds { Ok(()) } else { Err(Evidence::WholeList) }
}

fn check_balanced(brackets: &Brackets, rule: &Rule, checked: &CheckedRow) -> Result<(), Evidence> {
    let ((letters, span), mut awaited) = (checked.values(rule.keys[0]), Vec::new());
    for row in 0..span.len() {
        let letter = letters.get(span.start + row);
        for &[open, close] in &brackets.pairs {
            if letter == open {
                awaited.push(close as u8);
            } else if letter == close && awaited.pop() != Some(close as u8) {
                return Err(Evidence::Row(row));
            }
        }
    }
    require(awaited.is_empty())
}

fn check_graph(graph: &Graph, rule: &Rule, checked: &CheckedRow) -> Result<(), Evidence> {
    let (from, to) = (checked.values(rule.keys[0]), checked.values(rule.keys[1]));
    if graph.is_simple {
        let mut seen = Seen::default();
        for row in 0..from.1.len() {
            let edge = [from.0.get(from.1.start + row), to.0.get(to.1.start + row)];
            if !seen.insert(edge_key(edge)) {
                return Err(Evidence::Row(row));
            }
        }
    }
    if graph.is_dag {
        return require(NumberedEdges::new(from, to).is_acyclic());
    }
    if graph.is_connected
        && let Some(nodes) = graph.node_range(checked.ranges)
    {
        return require(NumberedEdges::new(from, to).joins() as i128 == nodes.hi - nodes.lo);
    }
    Ok(())
}

fn check_member(member: &[Var], rule: &Rule, checked: &CheckedRow) -> Result<(), Evidence> {
    let values = checked.all_keys(rule);
    let (scope, members) =
        (checked.model.scope_of(member[0]), checked.region.span(member[0]).len());
    match checked.find_key(scope, member, members, &mut |key| !values.contains(key)) {
        None => Ok(()),
        Some(_) if scope == checked.model.home_of(rule) => Err(Evidence::WholeList),
        Some(row) => Err(Evidence::Row(row)),
    }
}

fn check_pattern(automaton: &Automaton, rule: &Rule, checked: &CheckedRow) -> Result<(), Evidence> {
    let ((letters, span), mut state) = (checked.values(rule.keys[0]), Automaton::START);
    for row in 0..span.len() {
        let Some(next) = automaton.after(state, letters.get(span.start + row)) else {
            return Err(Evidence::Row(row));
        };
        state = next;
    }
    require(automaton.can_finish(state, 0))
}

fn check_permutation(original: Var, rule: &Rule, checked: &CheckedRow) -> Result<(), Evidence> {
    let sorted = |var: Var| {
        let mut values = checked.columns[var].part(checked.region.span(var));
        values.sort(0..values.len());
        values
    };
    let (own, original) = (sorted(rule.keys[0]), sorted(original));
    require(own.compare(0..own.len(), &original, 0..original.len()).is_eq())
}

fn check_symmetric(rule: &Rule, checked: &CheckedRow) -> Result<(), Evidence> {
    let (cells, span) = checked.values(rule.keys[0]);
    let (first, side) = (span.start, span.len().isqrt());
    for row in 0..side {
        for column in 0..row {
            if cells.get(first + row * side + column) != cells.get(first + column * side + row) {
                return Err(Evidence::Row(row));
            }
        }
    }
    Ok(())
}

/// How many rows are counted, in the row of the rule's home that begins at `start`.
pub fn count_rows(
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
    let mut keys = Vec::new();
    for &key in &rule.keys {
        let spans = Spans::new(model, rule.scope, key, region.start);
        keys.push((&columns[key], spans.indexed(columns, rows)));
    }
    move |a, b| {
        for (column, spans) in &keys {
            let order = column.compare(spans.of_row(a), column, spans.of_row(b));
            if order.is_ne() {
                return if descending { order.reverse() } else { order };
            }
        }
        Ordering::Equal
    }
}

/// The spans of the other words that equal the rule's own word.
pub fn equal_words(
    other: &OtherWord,
    rule: &Rule,
    model: &Model,
    columns: &Columns,
    region: Region,
) -> Vec<Span> {
    let (own, mut equal) = (rule.keys[0], Vec::new());
    let mut words = Spans::new(model, model.scope_of(other.length), other.letters, region.start);
    for _ in region.span(other.length) {
        let word = words.next(columns);
        if columns[other.letters].compare(word.clone(), &columns[own], region.span(own)).is_eq() {
            equal.push(word);
        }
    }
    equal
}
