//! The shapes of large inputs. There are many, since a slow solution may be slow on only some of
//! them.

use std::fmt;

use xtask_runtime::Rng;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub values: Values,
    /// The values are near their bounds, not at them.
    pub is_near_bounds: bool,
    pub balance: Balance,
    pub topology: Topology,
    /// `None` if the values outside any list follow `values` too.
    pub scalars: Option<Scalars>,
    /// `None` if a graph's edges are a tree's, or follow `values`.
    pub dag: Option<Dag>,
    /// One value breaks the pattern, so that a loop which tests for the pattern stops only late.
    pub flaw: Option<Flaw>,
    /// The first half of the calls add different items, and the others ask for them.
    pub fills: bool,
}

/// Where the one value that breaks the pattern is. Among ordered values, it is the value that
/// should have come first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    Last,
    /// Just past the middle, so that the list is no palindrome.
    Middle,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Values {
    Random,
    Lowest,
    Highest,
    Ascending,
    Descending,
    Alternating,
    /// The lowest value, the next and so on, with none left out.
    Consecutive,
}

/// How lengths share a limit such as `m * n <= 10^5`, or a `sum`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Balance {
    Even,
    /// A tall grid, or many tiny tests after a large one.
    FirstTakesMost,
    /// A wide grid, or one huge test.
    LastTakesMost,
}

/// The shape of a tree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topology {
    Random,
    Path,
    /// A binary tree cannot be a star, so it becomes a zigzag.
    Star,
    Balanced,
}

/// Which bounds the values outside any list take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scalars {
    /// The scalars take the upper and the lower bound in turn, `stride` of them at a time.
    Apart { stride: usize, first_is_high: bool },
    /// All the scalars take the same bound.
    Alike { are_high: bool },
}

/// Edges that all lead away from the input's start vertex.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dag {
    LongPath,
    Layers,
    Dense,
    /// A path with each edge twice, and its first two edges a great many times.
    Repeated,
}

impl Shape {
    /// The shapes of the largest inputs. The most different come first, for a search that is
    /// short of time.
    pub const ALL: [Self; 28] = {
        use Balance::{Even, FirstTakesMost, LastTakesMost};
        use Values::{Alternating, Ascending, Consecutive, Descending, Highest, Lowest, Random};
        [
            Self::of(Random, LastTakesMost, Topology::Random),
            Self::of(Highest, LastTakesMost, Topology::Path),
            Self::of(Ascending, LastTakesMost, Topology::Path),
            Self::graph(Dag::LongPath, Random),
            Self::FILLING,
            Self::of(Descending, LastTakesMost, Topology::Star),
            Self::of(Lowest, LastTakesMost, Topology::Balanced),
            Self::of(Random, Even, Topology::Path),
            Self::flawed(Ascending, Flaw::Last),
            Self::apart(Random, 1, true),
            Self::graph(Dag::Layers, Random),
            // Each repeat of an edge is then lighter than the one before.
            Self::graph(Dag::Repeated, Descending),
            Self::flawed(Lowest, Flaw::Last),
            Self::of(Alternating, LastTakesMost, Topology::Star),
            Self::of(Random, FirstTakesMost, Topology::Random),
            Self::apart(Ascending, 1, false),
            Self::apart(Descending, 1, true),
            Self::apart(Random, 1, false),
            Self::graph(Dag::Dense, Random),
            Self::of(Highest, Even, Topology::Balanced),
            Self::of(Consecutive, LastTakesMost, Topology::Random),
            Self::flawed(Highest, Flaw::Middle),
            Self::apart(Ascending, 1, true),
            Self::apart(Descending, 1, false),
            Self::flawed(Descending, Flaw::Last),
            Self::of(Lowest, Even, Topology::Star),
            Self::apart(Random, 2, true),
            Self::apart(Random, 2, false),
        ]
    };

    /// The shapes of inputs whose size is in `MIDDLE_SIZES`.
    pub const MIDDLE: [Self; 10] = [
        Self::of(Values::Highest, Balance::LastTakesMost, Topology::Path),
        Self::of(Values::Lowest, Balance::LastTakesMost, Topology::Balanced),
        Self::of(Values::Alternating, Balance::LastTakesMost, Topology::Star),
        Self::of(Values::Highest, Balance::Even, Topology::Balanced),
        Self::near(Values::Highest),
        Self::near(Values::Lowest),
        Self::near(Values::Alternating),
        Self {
            scalars: Self::apart(Values::Highest, 1, false).scalars,
            ..Self::near(Values::Highest)
        },
        Self::flawed(Values::Lowest, Flaw::Last),
        Self::flawed(Values::Highest, Flaw::Middle),
    ];

    /// The scalars are high, so that a capacity keeps all the items that are added.
    const FILLING: Self = Self {
        fills: true,
        scalars: Some(Scalars::Alike { are_high: true }),
        ..Self::path(Values::Random)
    };

    const fn of(values: Values, balance: Balance, topology: Topology) -> Self {
        Self {
            values,
            is_near_bounds: false,
            balance,
            topology,
            scalars: None,
            dag: None,
            flaw: None,
            fills: false,
        }
    }

    const fn path(values: Values) -> Self {
        Self::of(values, Balance::LastTakesMost, Topology::Path)
    }

    const fn apart(values: Values, stride: usize, first_is_high: bool) -> Self {
        Self { scalars: Some(Scalars::Apart { stride, first_is_high }), ..Self::path(values) }
    }

    const fn graph(dag: Dag, values: Values) -> Self {
        Self { dag: Some(dag), ..Self::path(values) }
    }

    /// Where the values are equal except one, the scalars take the same bound as that one.
    const fn flawed(values: Values, flaw: Flaw) -> Self {
        let scalars = match values {
            Values::Lowest => Some(Scalars::Alike { are_high: true }),
            Values::Highest => Some(Scalars::Alike { are_high: false }),
            _ => None,
        };
        Self { flaw: Some(flaw), scalars, ..Self::path(values) }
    }

    const fn near(values: Values) -> Self {
        Self { is_near_bounds: true, ..Self::of(values, Balance::Even, Topology::Random) }
    }

    /// Draws a shape. This is the first draw of a large input.
    pub fn draw(rng: &mut Rng) -> Self {
        let number = rng.int(0..=Self::ALL.len() + Self::MIDDLE.len() - 1);
        Self::ALL.get(number).copied().unwrap_or_else(|| Self::MIDDLE[number - Self::ALL.len()])
    }

    /// A seed that draws this shape. Each `number` gives a different seed.
    pub fn seed(self, number: u64) -> u64 {
        let mut seeds = Rng::from_seed(number);
        loop {
            let seed = seeds.int(0..=u64::MAX);
            if Self::draw(&mut Rng::from_seed(seed)) == self {
                return seed;
            }
        }
    }

    /// The same sizes and topology, with random values.
    pub fn at_random(self) -> Self {
        Self::of(Values::Random, self.balance, self.topology)
    }

    /// The number of the row that has the flaw, in a list of `rows` rows.
    pub fn flawed_row(self, rows: usize) -> Option<usize> {
        let last = rows.checked_sub(1)?;
        match self.flaw? {
            Flaw::Last => Some(last),
            Flaw::Middle => Some(last.min(rows / 2 + 1)),
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match (self.dag, self.values, self.is_near_bounds) {
            _ if self.fills => "calls that fill it and then ask",
            (Some(Dag::Repeated), ..) => "edges that repeat",
            (Some(Dag::LongPath), ..) => "edges in one long path",
            (Some(Dag::Layers), ..) => "edges in layers",
            (Some(Dag::Dense), ..) => "edges in a dense DAG",
            (_, Values::Random, _) => "random values",
            (_, Values::Lowest, false) => "all values lowest",
            (_, Values::Lowest, true) => "values near the lowest",
            (_, Values::Highest, false) => "all values highest",
            (_, Values::Highest, true) => "values near the highest",
            (_, Values::Ascending, _) => "ascending values",
            (_, Values::Descending, _) => "descending values",
            (_, Values::Alternating, false) => "alternating values",
            (_, Values::Alternating, true) => "values near both bounds",
            (_, Values::Consecutive, _) => "consecutive values",
        })?;
        f.write_str(if self.flaw.is_some() { " except one" } else { "" })
    }
}
