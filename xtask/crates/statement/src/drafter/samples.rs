//! The layouts that fit a problem's samples, found by trying what inputs commonly look like.
//!
//! Slots are named `v0`, `v1` and so on, in order, until the statement names them.

use super::layout::{Layout, Row, Slot};

const MAX_ROWS: usize = 7;
const MAX_STEPS: usize = 4000;
const MAX_FOUND: usize = 300;

/// A layout of the sample's first lines.
#[derive(Clone, Default)]
struct Partial {
    rows: Vec<Row>,
    lines_used: usize,
    names: usize,
    /// Each number that could be a count, by name.
    numbers: Vec<(String, usize)>,
}

impl Partial {
    fn slot(&mut self, count: Option<String>) -> Slot {
        self.names += 1;
        Slot::new(&format!("v{}", self.names - 1), count)
    }

    /// The expressions that count `wanted` things, with what each comes to.
    fn counts(&self) -> Vec<(String, usize)> {
        let forms = |(name, value): &(String, usize)| {
            [
                (name.clone(), *value),
                (format!("{name}-1"), value.saturating_sub(1)),
                (format!("{name}+1"), value + 1),
                (format!("2*{name}"), 2 * value),
                (format!("3*{name}"), 3 * value),
            ]
        };
        self.numbers.iter().flat_map(forms).filter(|(_, value)| *value > 0).collect()
    }

    /// The ways to read `times` lines as one kind of line.
    fn line_readings(&self, lines: &[Vec<&str>]) -> Vec<(Self, Row)> {
        let (width, mut readings) = (lines[0].len(), Vec::new());
        let mut add = |build: &dyn Fn(&mut Self) -> Vec<Slot>| {
            let mut next = self.clone();
            let slots = build(&mut next);
            readings.push((next, Row::Line(slots)));
        };
        if lines.iter().all(|line| line.len() == width) {
            if width <= 10 {
                add(&|next| (0..width).map(|_| next.slot(None)).collect());
            }
            for (count, _) in self.counts().into_iter().filter(|(_, value)| *value == width) {
                add(&|next| vec![next.slot(Some(count.clone()))]);
            }
            if width > 4 {
                add(&|next| vec![next.slot(Some(width.to_string()))]);
            }
        }
        for head in 1..=2 {
            if lines.iter().all(|line| {
                line.get(head - 1).and_then(|it| it.parse().ok()) == line.len().checked_sub(head)
            }) && width >= head
            {
                add(&|next| {
                    let mut slots: Vec<_> = (0..head).map(|_| next.slot(None)).collect();
                    slots.push(next.slot(Some(format!("v{}", next.names - 1))));
                    slots
                });
            }
        }
        readings
    }

    fn continuations(&self, sample: &[Vec<&str>]) -> Vec<Self> {
        let (rest, mut all) = (&sample[self.lines_used..], Vec::new());
        if rest.is_empty() || self.rows.len() >= MAX_ROWS {
            return all;
        }
        let mut counts = self.counts();
        counts.extend(
            (rest.len() > 4 && self.numbers.is_empty())
                .then(|| (rest.len().to_string(), rest.len())),
        );
        for (count, times) in counts.into_iter().filter(|(_, times)| *times <= rest.len()) {
            for (mut next, line) in self.line_readings(&rest[..times]) {
                next.rows.push(Row::Repeat { count: count.clone(), body: vec![line] });
                next.lines_used += times;
                all.push(next);
            }
        }
        for (mut next, line) in self.line_readings(&rest[..1]) {
            let Row::Line(slots) = &line else { continue };
            for (slot, word) in slots.iter().zip(&rest[0]).filter(|(slot, _)| slot.count.is_none())
            {
                next.numbers.extend(
                    word.parse::<u32>().ok().map(|it| (slot.entry.name.clone(), it as usize)),
                );
            }
            next.rows.push(line);
            next.lines_used += 1;
            all.push(next);
        }
        all
    }
}

/// The simplest come first.
pub fn layouts(inputs: &[String]) -> Vec<Layout> {
    let longest = inputs.iter().max_by_key(|input| input.lines().count()).map_or("", |it| it);
    let lines = longest.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    let sample: Vec<_> = lines.filter(|line| !line.is_empty()).collect();
    let mut queue = std::collections::VecDeque::from([(Partial::default(), false)]);
    // With a number of tests on the first line, any start of the rest may be one test.
    if sample.first().is_some_and(|line| line.len() == 1 && line[0].parse::<u32>().is_ok()) {
        queue.push_back((Partial { lines_used: 1, names: 1, ..Partial::default() }, true));
    }
    let mut found = Vec::new();
    for _ in 0..MAX_STEPS {
        let Some((partial, has_tests)) = queue.pop_front().filter(|_| found.len() < MAX_FOUND)
        else {
            break;
        };
        let rows = match &partial.rows[..] {
            [] | [Row::Line(_)] if has_tests => None,
            body if has_tests => Some(vec![
                Row::Line(vec![Slot::new("v0", None)]),
                Row::Repeat { count: "v0".into(), body: body.into() },
            ]),
            rows => (partial.lines_used == sample.len() && !rows.is_empty()).then(|| rows.into()),
        };
        found.extend(rows.map(Layout).and_then(|mut layout| layout.fit(inputs).then_some(layout)));
        if queue.len() < MAX_STEPS {
            queue.extend(partial.continuations(&sample).into_iter().map(|next| (next, has_tests)));
        }
    }
    found
}
