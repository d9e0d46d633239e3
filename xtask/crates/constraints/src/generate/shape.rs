//! The shapes of the largest inputs. A quadratic loop with an early exit is slow on only some.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub values: Values,
    pub balance: Balance,
    pub topology: Topology,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Values {
    Random,
    Lowest,
    Highest,
    Ascending,
    Descending,
    Alternating,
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topology {
    Random,
    Path,
    /// For a binary tree, which cannot be one, a zigzag.
    Star,
    Balanced,
}

impl Shape {
    pub const ALL: [Self; 10] = {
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
        ]
    };

    const fn of(values: Values, balance: Balance, topology: Topology) -> Self {
        Self { values, balance, topology }
    }
}
