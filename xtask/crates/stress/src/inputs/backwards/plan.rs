//! What one pass is to do. `xtask_plan.h` reads it, field by field in the same order.

use std::fmt::{Display, Write};
use std::ops::RangeInclusive;
use std::sync::Arc;

use xtask_runtime::Draw;

/// How a place chooses each number, letter or word.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Manner {
    Random,
    /// One of the few values nearest to 0.
    Few,
    /// At either bound, or close to it.
    Extremes,
    Low,
    High,
    /// Counting up from the lowest, or down from the highest.
    Up,
    Down,
    Distinct,
    /// At most the number of values so far in the run, as in a list of a tree's parents.
    Earlier,
    /// `Same`, `Next`, `Above` and `Below` relate to the number that any place wrote last.
    Same,
    Next,
    Above,
    Below,
    /// Two reads in a row give the ends of an edge.
    Edge,
    /// For the second number of a pair whose first is `Distinct` or `Up`. No pair is repeated
    /// until every pair has been written.
    Lap,
    /// A symmetric matrix, with the value nearest to 0 on its diagonal.
    Symmetric,
}

/// The graph of `Manner::Edge`. Its edges go from the lower vertex to the higher unless it is
/// renumbered or reversed.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Graph {
    pub is_connected: bool,
    pub is_renumbered: bool,
    pub is_reversed: bool,
}

/// The spanning tree that a connected graph starts with.
#[derive(Clone, Copy, Default)]
pub enum Tree {
    #[default]
    Random,
    Path,
    Star,
}

/// A text's length is `times * N + plus`, where `N` is the last value of the place `of`.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Length {
    pub of: usize,
    pub times: i64,
    pub plus: i64,
}

/// The line that ends a loop, such as `0 0` or `END`.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Sentinel {
    /// The value of each number on the line.
    pub number: i64,
    /// The value of each text on the line, as an index into the plan's words.
    pub word: usize,
}

/// A set of bits. A bit is an ASCII letter, an offset in a short range, or a word of the plan.
pub type Symbols = u128;

pub fn letters(range: RangeInclusive<u8>) -> Symbols {
    range.map(|letter| 1 << letter).sum()
}

/// How one place chooses its values.
#[derive(Clone, PartialEq)]
pub struct Rule {
    /// The header makes this from the place's line and name.
    pub id: u64,
    pub manner: Manner,
    pub length_manner: Manner,
    /// An upper limit on a number, on the repeats in a text's pattern, or on a loop's rounds.
    /// The validator's own bounds have priority.
    pub most: i64,
    /// How far that value may be from the allowed value that is nearest to 0.
    pub reach: u64,
    /// Whether each read here starts a new run at the later places, as a count does.
    pub restarts: bool,
    pub length: Option<Length>,
    /// The symbols that the manner chooses from. An empty set stands for all symbols.
    pub common: Symbols,
    /// Each of these comes `copies` times among the first `run_length` symbols of a run.
    pub rare: Symbols,
    pub copies: u64,
    pub run_length: u64,
    pub graph: Graph,
    /// Whether a text is one of the plan's words.
    pub uses_words: bool,
    pub sentinel: Option<Sentinel>,
}

impl Rule {
    pub fn new(id: u64) -> Self {
        Self {
            id,
            manner: Manner::Random,
            length_manner: Manner::Random,
            most: i64::MAX,
            reach: u64::MAX,
            restarts: false,
            length: None,
            common: 0,
            rare: 0,
            copies: 0,
            run_length: 0,
            graph: Graph::default(),
            uses_words: false,
            sentinel: None,
        }
    }

    fn write(&self, out: &mut Numbers) {
        let Length { of, times, plus } = self.length.unwrap_or_default();
        let Graph { is_connected, is_renumbered, is_reversed } = self.graph;
        let Sentinel { number, word } = self.sentinel.unwrap_or_default();
        out.put(self.id).put(self.manner as u8).put(self.length_manner as u8);
        out.put(self.most).put(self.reach).flag(self.restarts);
        out.flag(self.length.is_some()).put(of).put(times).put(plus);
        for symbols in [self.common, self.rare] {
            out.put(symbols as u64).put(symbols >> 64);
        }
        out.put(self.copies).put(self.run_length);
        out.flag(is_connected).flag(is_renumbered).flag(is_reversed);
        out.flag(self.uses_words).flag(self.sentinel.is_some()).put(number).put(word);
    }
}

/// How long an input may be. A pass stops once it exceeds either number.
#[derive(Clone, Copy, Default)]
pub struct Room {
    pub reads: u64,
    pub bytes: usize,
}

impl Room {
    /// For the passes that study a validator, and for small inputs.
    pub const SMALL: Self = Self { reads: 20_000, bytes: 256 << 10 };
}

/// Reads that are drawn again, as an earlier pass listed them.
#[derive(Clone)]
pub struct Redraw {
    pub reads: Arc<str>,
    /// Whether each of the reads repeats its place's last value that was not blamed.
    pub copies: bool,
}

#[derive(Clone, Default)]
pub struct Plan {
    pub seed: u64,
    pub room: Room,
    pub tree: Tree,
    /// Whether the pass reports its draws, for shrinking.
    pub records: bool,
    /// Recorded draws. If there are any, they choose every value, and the manners are ignored.
    pub replay: Option<Vec<Draw>>,
    pub words: Arc<[String]>,
    pub rules: Vec<Rule>,
    pub redraws: Vec<Redraw>,
}

impl Plan {
    /// The same plan with one rule changed.
    pub fn with(&self, place: usize, change: impl FnOnce(&mut Rule)) -> Self {
        let mut plan = self.clone();
        change(&mut plan.rules[place]);
        plan
    }

    pub fn to_text(&self) -> String {
        let out = &mut Numbers(String::new());
        out.put(self.seed).put(self.room.reads).put(self.room.bytes).put(self.tree as u8);
        out.flag(self.records).flag(self.replay.is_some());
        out.list(self.replay.as_deref().unwrap_or_default());
        out.put(self.words.len());
        for word in self.words.iter() {
            out.list(word.as_bytes());
        }
        out.put(self.rules.len());
        for rule in &self.rules {
            rule.write(out);
        }
        out.put(self.redraws.len());
        for redraw in &self.redraws {
            out.flag(redraw.copies).put(&redraw.reads);
        }
        std::mem::take(&mut out.0)
    }
}

/// A text of numbers with spaces between them.
struct Numbers(String);

impl Numbers {
    fn put(&mut self, number: impl Display) -> &mut Self {
        write!(self.0, "{number} ").expect("a string takes any text");
        self
    }

    fn flag(&mut self, flag: bool) -> &mut Self {
        self.put(u8::from(flag))
    }

    fn list(&mut self, numbers: &[impl Display]) {
        self.put(numbers.len());
        for number in numbers {
            self.put(number);
        }
    }
}
