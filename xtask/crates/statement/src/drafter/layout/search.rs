//! The layouts that fit a problem's samples, found by trying what inputs commonly look like.
//!
//! Slots are named `v0`, `v1` and so on, in order, until the statement names them.

use std::collections::VecDeque;

use xtask_constraints::syntax::{Operator, Term};

use super::{Layout, Row, Slot};
use crate::drafter::lines::{named, plus};

const MAX_ROWS: usize = 7;
const MAX_STEPS: usize = 4000;
const MAX_FOUND: usize = 300;
/// A line with more values than this is a list.
const MAX_SLOTS: usize = 10;
/// So many values, or lines, may be a list of a fixed length.
const MIN_FIXED_COUNT: usize = 5;

/// The words of one line of a sample.
type Words<'a> = Vec<&'a str>;

/// A layout of the sample's first lines.
#[derive(Clone, Default)]
struct Partial {
    /// The first line is a number of tests, and `rows` are those of the first test.
    has_tests: bool,
    rows: Vec<Row>,
    lines_used: usize,
    slots_used: usize,
    /// Each number that could be a count, by name.
    numbers: Vec<(String, usize)>,
}

impl Partial {
    /// The expressions that could be counts, with what each comes to.
    fn counts(&self) -> Vec<(Term, usize)> {
        let forms = |(name, value): &(String, usize)| {
            let times = |factor: usize| {
                (
                    Term::binary(Operator::Multiply, Term::Integer(factor as i128), named(name)),
                    factor * value,
                )
            };
            [
                (named(name), *value),
                (plus(named(name), -1), value.saturating_sub(1)),
                (plus(named(name), 1), value + 1),
                times(2),
                times(3),
            ]
        };
        self.numbers.iter().flat_map(forms).filter(|(_, value)| *value > 0).collect()
    }

    /// The ways to read all of `lines` as one kind of line.
    fn readings(&self, lines: &[Words]) -> Vec<Vec<Slot>> {
        let name = |at: usize| format!("v{}", self.slots_used + at);
        let singles =
            |count: usize| -> Vec<_> { (0..count).map(|at| Slot::new(&name(at), None)).collect() };
        let list = |count: Term| vec![Slot::new(&name(0), Some(count))];
        let (width, mut readings) = (lines[0].len(), Vec::new());
        if lines.iter().all(|line| line.len() == width) {
            if width <= MAX_SLOTS {
                readings.push(singles(width));
            }
            let counts = self.counts().into_iter().filter(|(_, value)| *value == width);
            readings.extend(counts.map(|(count, _)| list(count)));
            if width >= MIN_FIXED_COUNT {
                readings.push(list(Term::Integer(width as i128)));
            }
        }
        // The first or the second value may count the rest of its line.
        for head in 1..=2 {
            let counts_rest = |line: &Words| {
                line.len() >= head && line[head - 1].parse() == Ok(line.len() - head)
            };
            if lines.iter().all(counts_rest) {
                let mut slots = singles(head);
                slots.push(Slot::new(&name(head), Some(named(&name(head - 1)))));
                readings.push(slots);
            }
        }
        readings
    }

    fn with(&self, row: Row, slots: usize, lines: usize) -> Self {
        let mut next = self.clone();
        next.rows.push(row);
        next.slots_used += slots;
        next.lines_used += lines;
        next
    }

    fn continuations(&self, sample: &[Words]) -> Vec<Self> {
        let (rest, mut all) = (&sample[self.lines_used..], Vec::new());
        if rest.is_empty() || self.rows.len() >= MAX_ROWS {
            return all;
        }
        let mut counts = self.counts();
        if rest.len() >= MIN_FIXED_COUNT && self.numbers.is_empty() {
            counts.push((Term::Integer(rest.len() as i128), rest.len()));
        }
        for (count, times) in counts.into_iter().filter(|(_, times)| *times <= rest.len()) {
            for slots in self.readings(&rest[..times]) {
                let width = slots.len();
                all.push(self.with(
                    Row::Repeat { count: count.clone(), body: vec![Row::Line(slots)] },
                    width,
                    times,
                ));
            }
        }
        for slots in self.readings(&rest[..1]) {
            let mut next = self.with(Row::Line(slots.clone()), slots.len(), 1);
            for (slot, word) in slots.iter().zip(&rest[0]) {
                if let (None, Ok(number)) = (&slot.count, word.parse::<u32>()) {
                    next.numbers.push((slot.variable.name.clone(), number as usize));
                }
            }
            all.push(next);
        }
        all
    }

    /// The layout, if these rows could be all of one.
    fn completed(&self, sample: &[Words]) -> Option<Layout> {
        let rows = match &self.rows[..] {
            [] => return None,
            // Tests of one line each are found as a plain repeat.
            [Row::Line(_)] if self.has_tests => return None,
            body if self.has_tests => vec![
                Row::Line(vec![Slot::new("v0", None)]),
                Row::Repeat { count: named("v0"), body: body.into() },
            ],
            rows if self.lines_used == sample.len() => rows.into(),
            _ => return None,
        };
        Some(Layout { rows })
    }
}

/// The simplest come first.
pub fn layouts(inputs: &[String]) -> Vec<Layout> {
    let Some(longest) = inputs.iter().max_by_key(|input| input.lines().count()) else {
        return Vec::new();
    };
    let lines = longest.lines().map(|line| line.split_whitespace().collect::<Words>());
    let sample: Vec<_> = lines.filter(|line| !line.is_empty()).collect();
    let mut queue = VecDeque::from([Partial::default()]);
    if sample.first().is_some_and(|line| line.len() == 1 && line[0].parse::<u32>().is_ok()) {
        queue.push_back(Partial {
            has_tests: true,
            lines_used: 1,
            slots_used: 1,
            ..Partial::default()
        });
    }
    let mut found = Vec::new();
    for _ in 0..MAX_STEPS {
        let Some(partial) = queue.pop_front() else { break };
        if let Some(mut layout) = partial.completed(&sample)
            && layout.fit(inputs)
        {
            found.push(layout);
        }
        if found.len() >= MAX_FOUND {
            break;
        }
        if queue.len() < MAX_STEPS {
            queue.extend(partial.continuations(&sample));
        }
    }
    found
}
