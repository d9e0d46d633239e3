//! The shapes of large inputs. A quadratic loop with an early exit is slow on only some.

use std::fmt;

use xtask_runtime::Rng;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub values: Values,
    /// The values are near their bounds, not at them.
    pub is_loose: bool,
    pub balance: Balance,
    pub topology: Topology,
    /// `None` if the values outside any list follow `values` too.
    pub scalars: Option<Scalars>,
    /// `None` if a graph's edges are a tree's, or follow `values`.
    pub dag: Option<Dag>,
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
    /// For a binary tree, which cannot be one, a zigzag.
    Star,
    Balanced,
}

/// The values outside any list take their two bounds by turns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scalars {
    /// How many in a row take the same one.
    pub stride: usize,
    pub first_is_high: bool,
}

/// Edges that all lead away from the input's start vertex.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dag {
    LongPath,
    Layers,
    Dense,
}

impl Shape {
    /// The shapes of the largest inputs.
    pub const ALL: [Self; 18] = {
        use Balance::{Even, FirstTakesMost, LastTakesMost};
        [
            Self::of(Values::Random, LastTakesMost, Topology::Random),
            Self::of(Values::Highest, LastTakesMost, Topology::Path),
            Self::of(Values::Ascending, LastTakesMost, Topology::Path),
            Self::of(Values::Descending, LastTakesMost, Topology::Star),
            Self::of(Values::Lowest, LastTakesMost, Topology::Balanced),
            Self::of(Values::Alternating, LastTakesMost, Topology::Star),
            Self::of(Values::Random, Even, Topology::Path),
            Self::of(Values::Highest, Even, Topology::Balanced),
            Self::of(Values::Lowest, Even, Topology::Star),
            Self::of(Values::Random, FirstTakesMost, Topology::Random),
            Self::of(Values::Consecutive, LastTakesMost, Topology::Random),
            Self::apart(1, true),
            Self::apart(1, false),
            Self::apart(2, true),
            Self::apart(2, false),
            Self::graph(Dag::LongPath),
            Self::graph(Dag::Layers),
            Self::graph(Dag::Dense),
        ]
    };

    /// The shapes of middle inputs.
    pub(super) const EXTREME: [Self; 8] = [
        Self::ALL[1],
        Self::ALL[4],
        Self::ALL[5],
        Self::ALL[7],
        Self::near(Values::Highest),
        Self::near(Values::Lowest),
        Self::near(Values::Alternating),
        Self { scalars: Self::apart(1, false).scalars, ..Self::near(Values::Highest) },
    ];

    const fn of(values: Values, balance: Balance, topology: Topology) -> Self {
        Self { values, is_loose: false, balance, topology, scalars: None, dag: None }
    }

    const fn apart(stride: usize, first_is_high: bool) -> Self {
        let scalars = Some(Scalars { stride, first_is_high });
        Self { scalars, ..Self::of(Values::Random, Balance::LastTakesMost, Topology::Path) }
    }

    const fn graph(dag: Dag) -> Self {
        Self { dag: Some(dag), ..Self::of(Values::Random, Balance::LastTakesMost, Topology::Path) }
    }

    const fn near(values: Values) -> Self {
        Self { is_loose: true, ..Self::of(values, Balance::Even, Topology::Random) }
    }

    /// A large input's first draw.
    pub(super) fn draw(rng: &mut Rng) -> Self {
        let number = rng.int(0..=Self::ALL.len() + Self::EXTREME.len() - 1);
        Self::ALL.get(number).copied().unwrap_or_else(|| Self::EXTREME[number - Self::ALL.len()])
    }

    /// One of the seeds that draw it, chosen by `number`.
    pub(super) fn seed(self, number: u64) -> u64 {
        let mut seeds = Rng::from_seed(number);
        loop {
            let seed = seeds.int(0..=u64::MAX);
            if Self::draw(&mut Rng::from_seed(seed)) == self {
                return seed;
            }
        }
    }

    /// With only its sizes left.
    pub(super) fn at_random(self) -> Self {
        Self::of(Values::Random, self.balance, self.topology)
    }

    /// For a file with so many values outside any list.
    pub(super) fn is_useful(self, scalars: usize, has_edges: bool) -> bool {
        match (self.scalars, self.dag) {
            (Some(Scalars { stride, .. }), _) => scalars > 2 * (stride - 1),
            (_, Some(_)) => has_edges,
            (None, None) => true,
        }
    }
}

impl Scalars {
    pub(super) fn is_high(self, rank: usize) -> bool {
        (rank / self.stride).is_multiple_of(2) == self.first_is_high
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match (self.dag, self.values, self.is_loose) {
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
        })
    }
}
