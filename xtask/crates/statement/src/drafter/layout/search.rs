//! The layouts that fit a problem's samples, found by trying what inputs commonly look like.
//!
//! Slots are named `v0`, `v1` and so on, in order, until the statement names them.

use std::collections::VecDeque;

use xtask_constraints::syntax::{Ending, Operator, Term};

use super::description::{Description, common_last_line};
use super::fit::{INDEX, SampleLines};
use super::{Layout, Row, Slot};
use crate::drafter::lines::{named, plus};
use crate::pattern::patterns;

/// Limits on the search: the rows of a layout, the layouts that are tried, and those that are kept.
const MAX_ROWS: usize = 7;
const MAX_STEPS: usize = 3000;
const MAX_FOUND: usize = 200;
/// A line with more values than this is a list.
const MAX_SLOTS: usize = 10;
/// At least this many values, or lines, may be a list of a fixed length.
const MIN_FIXED_COUNT: usize = 5;
/// At least this many lines may be a triangle.
const MIN_TRIANGLE: usize = 3;

patterns! {
    USUAL_SENTINEL, like "0 0": r"^(?:(?:0|-1) ?)+$|^[#.*]$";
}

type Lines<'a> = [Vec<&'a str>];

/// The layouts that fit, simplest first. If the prose says how the input ends, they all end so.
pub fn layouts(samples: &[SampleLines], description: &Description) -> Vec<Layout> {
    let Some(longest) = samples.iter().max_by_key(|sample| sample.lines.len()) else {
        return Vec::new();
    };
    let lines = match (&description.ending, &longest.lines[..]) {
        (Some(Ending::Line(_)), [before_sentinel @ .., _]) => before_sentinel,
        (_, all) => all,
    };
    Search { samples, lines, description }.run()
}

/// What is around the rows that are being looked for.
#[derive(Clone, Default, PartialEq)]
enum Frame {
    #[default]
    Nothing,
    /// The first line is a number of tests, and the rows are those of the first test.
    Tests,
    /// The rows are those of the first test, and the tests run to this ending.
    Until(Ending),
}

/// A layout of the sample's first lines.
#[derive(Clone, Default)]
struct PartialLayout {
    frame: Frame,
    rows: Vec<Row>,
    lines_used: usize,
    slots_used: usize,
    /// Each number that could be a count, by name.
    numbers: Vec<(String, usize)>,
}

impl PartialLayout {
    fn with(&self, row: Row, lines: usize) -> Self {
        let mut next = self.clone();
        next.slots_used += row.body().first().unwrap_or(&row).slots().len();
        next.lines_used += lines;
        next.rows.push(row);
        next
    }

    fn slot(&self, at: usize, count: Option<Term>) -> Slot {
        Slot::new(&format!("v{}", self.slots_used + at), count)
    }

    fn singles(&self, count: usize) -> Vec<Slot> {
        (0..count).map(|at| self.slot(at, None)).collect()
    }
}

struct Search<'a> {
    samples: &'a [SampleLines<'a>],
    /// The lines of the longest sample.
    lines: &'a Lines<'a>,
    description: &'a Description,
}

impl Search<'_> {
    fn run(&self) -> Vec<Layout> {
        let (mut queue, mut found) = (self.starts(), Vec::new());
        for _ in 0..MAX_STEPS {
            let Some(partial) = queue.pop_front() else { break };
            if let Some(mut layout) = self.completed(&partial)
                && layout.fit(self.samples)
            {
                found.push(layout);
            }
            if found.len() >= MAX_FOUND {
                break;
            }
            if queue.len() < MAX_STEPS {
                queue.extend(self.continuations(&partial));
            }
        }
        found
    }

    fn starts(&self) -> VecDeque<PartialLayout> {
        let until =
            |ending| PartialLayout { frame: Frame::Until(ending), ..PartialLayout::default() };
        let mut starts = VecDeque::from([PartialLayout::default()]);
        if let Some(ending) = &self.description.ending {
            starts.push_back(until(ending.clone()));
            return starts;
        }
        if self.lines.first().is_some_and(|line| line.len() == 1 && line[0].parse::<u32>().is_ok())
        {
            let tests = PartialLayout { frame: Frame::Tests, ..PartialLayout::default() };
            starts.push_back(PartialLayout { lines_used: 1, slots_used: 1, ..tests });
        }
        if self.lines.len() > 1 {
            starts.push_back(until(Ending::EndOfFile));
        }
        let last = common_last_line(self.samples);
        starts.extend(
            last.filter(|last| USUAL_SENTINEL.is_match(last)).map(|last| until(Ending::Line(last))),
        );
        starts
    }

    /// The layout, if the rows could be all of one.
    fn completed(&self, partial: &PartialLayout) -> Option<Layout> {
        let rows = match (&partial.frame, &partial.rows[..]) {
            (_, []) => return None,
            (Frame::Nothing, [.., last]) => {
                let has_its_ending =
                    self.description.ending.is_none() || matches!(last, Row::Until { .. });
                if partial.lines_used < self.lines.len() || !has_its_ending {
                    return None;
                }
                partial.rows.clone()
            }
            // Tests of one line each are found as a plain repeat.
            (Frame::Tests, [Row::Line(_)]) => return None,
            (Frame::Tests, body) => {
                vec![Row::Line(vec![Slot::new("v0", None)]), Row::repeat(named("v0"), body.into())]
            }
            // Any input can be read as a single test that runs to the end of the file. So such a
            // layout counts only if the prose speaks of that ending.
            (Frame::Until(Ending::EndOfFile), _)
                if partial.lines_used == self.lines.len() && self.description.ending.is_none() =>
            {
                return None;
            }
            (Frame::Until(ending), body) => vec![until(ending, body.into())],
        };
        Some(Layout { rows })
    }

    /// Each layout that has one more row than `partial`.
    fn continuations(&self, partial: &PartialLayout) -> Vec<PartialLayout> {
        let (rest, mut all) = (&self.lines[partial.lines_used..], Vec::new());
        let description = self.description;
        // If the prose speaks of no ending and no tests, a test has only one row.
        let is_unmentioned = matches!(partial.frame, Frame::Until(_))
            && description.ending.is_none()
            && !description.is_open_ended;
        if rest.is_empty() || partial.rows.len() >= if is_unmentioned { 1 } else { MAX_ROWS } {
            return all;
        }
        let mut counts = self.counts(partial);
        if rest.len() >= MIN_FIXED_COUNT
            && partial.numbers.is_empty()
            && partial.frame == Frame::Nothing
        {
            counts.push((Term::Integer(rest.len() as i128), rest.len()));
        }
        for (count, times) in counts.into_iter().filter(|(_, times)| *times <= rest.len()) {
            let mut lines = self.readings(partial, &rest[..times]);
            lines.extend(triangle(partial, &rest[..times], &count));
            for line in lines {
                all.push(partial.with(Row::repeat(count.clone(), vec![line]), times));
            }
        }
        if let (Some(ending), Frame::Nothing, [_, ..]) =
            (&description.ending, &partial.frame, &partial.rows[..])
        {
            let lines = self.readings(partial, rest).into_iter();
            all.extend(lines.map(|line| partial.with(until(ending, vec![line]), rest.len())));
        }
        for line in self.readings(partial, &rest[..1]) {
            let mut next = partial.with(line.clone(), 1);
            for (slot, word) in line.slots().into_iter().zip(&rest[0]) {
                if let (None, false, Ok(number)) =
                    (&slot.count, slot.variable.is_text, word.parse::<u32>())
                {
                    next.numbers.push((slot.variable.name.clone(), number as usize));
                }
            }
            all.push(next);
        }
        all
    }

    /// The expressions that could be counts, each with its value in the longest sample.
    fn counts(&self, partial: &PartialLayout) -> Vec<(Term, usize)> {
        // A rare count such as `2 * N` makes the search much larger, so the prose has to have one.
        let tries_rare = self.description.counts().any(|count| matches!(count, Term::Binary(..)));
        let mut counts = Vec::new();
        for (name, value) in &partial.numbers {
            counts.push((named(name), *value));
            counts.push((plus(named(name), -1), value.saturating_sub(1)));
            if tries_rare {
                let times =
                    |factor| Term::binary(Operator::Multiply, Term::Integer(factor), named(name));
                counts.push((plus(named(name), 1), value + 1));
                counts.extend([(times(2), 2 * value), (times(3), 3 * value)]);
            }
        }
        for pair in partial.numbers.windows(2) {
            let [(first, first_value), (second, second_value)] = pair else { continue };
            let sum = Term::binary(Operator::Add, named(first), named(second));
            counts.push((sum, first_value + second_value));
        }
        counts.retain(|(_, value)| *value > 0);
        counts
    }

    /// The ways to read all of `lines` as one kind of line.
    fn readings(&self, partial: &PartialLayout, lines: &Lines) -> Vec<Row> {
        let (width, mut readings) = (lines[0].len(), Vec::new());
        let is_even = lines.iter().all(|line| line.len() == width);
        if is_even {
            if width <= MAX_SLOTS {
                readings.push(partial.singles(width));
            }
            let counts = self.counts(partial).into_iter().filter(|(_, value)| *value == width);
            readings.extend(counts.map(|(count, _)| vec![partial.slot(0, Some(count))]));
            if width >= MIN_FIXED_COUNT {
                readings.push(vec![partial.slot(0, Some(Term::Integer(width as i128)))]);
            }
        }
        // The first or the second value may count the rest of its line.
        for head in 1..=2 {
            let counts_rest = |line: &Vec<&str>| {
                line.len() >= head && line[head - 1].parse() == Ok(line.len() - head)
            };
            if lines.iter().all(counts_rest) {
                let mut slots = partial.singles(head);
                slots.push(partial.slot(head, Some(named(&slots[head - 1].variable.name))));
                readings.push(slots);
            }
        }
        let has_text = lines.iter().flatten().any(|word| word.parse::<f64>().is_err());
        if has_text && (self.description.has_spaces || !is_even || width > 1) {
            let mut whole_line = partial.slot(0, None);
            (whole_line.variable.is_text, whole_line.variable.has_spaces) = (true, true);
            readings.push(vec![whole_line]);
        }
        let mut rows: Vec<_> = readings.into_iter().map(Row::Line).collect();
        let kinds = &self.description.kinds;
        if lines.len() > 1
            && lines.iter().all(|line| kinds.iter().any(|kind| kind.literal == line[0]))
        {
            rows.push(Row::OneOf(kinds.clone()));
        }
        rows
    }
}

fn until(ending: &Ending, body: Vec<Row>) -> Row {
    Row::Until { count: String::new(), ending: ending.clone(), body }
}

/// Lines that each have one value more than the last, or one fewer.
fn triangle(partial: &PartialLayout, lines: &Lines, count: &Term) -> Option<Row> {
    let widths = || lines.iter().map(Vec::len);
    let width = if lines.len() < MIN_TRIANGLE {
        return None;
    } else if widths().eq(1..=lines.len()) {
        plus(named(INDEX), 1)
    } else if widths().rev().eq(1..=lines.len()) {
        Term::binary(Operator::Subtract, count.clone(), named(INDEX))
    } else {
        return None;
    };
    Some(Row::Line(vec![partial.slot(0, Some(width))]))
}
