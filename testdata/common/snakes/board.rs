//! A board, and the best game on it.

use std::collections::VecDeque;
use std::fmt;

/// Squares are numbered from 1.
pub struct Board {
    pub side: usize,
    /// Where the jump from each square ends. Index 0 is unused.
    pub jumps: Vec<Option<usize>>,
}

#[derive(Clone, Copy)]
pub struct Roll {
    pub from: usize,
    pub landing: usize,
    /// The landing square, unless a jump starts there.
    pub end: usize,
}

pub enum Game {
    /// One shortest route.
    Won(Vec<Roll>),
    /// The squares on which a roll can end, in order.
    Stuck(Vec<usize>),
}

impl Board {
    pub fn empty(side: usize) -> Self {
        Self { side, jumps: vec![None; side * side + 1] }
    }

    pub fn goal(&self) -> usize {
        self.side * self.side
    }

    /// The square in a cell, with rows counted from the top.
    pub fn square_at(&self, row: usize, column: usize) -> usize {
        let rank = self.side - 1 - row;
        rank * self.side + 1 + self.mirrored(rank, column)
    }

    /// The row, from the top, and the column of a square.
    pub fn cell_of(&self, square: usize) -> (usize, usize) {
        let rank = (square - 1) / self.side;
        (self.side - 1 - rank, self.mirrored(rank, (square - 1) % self.side))
    }

    fn mirrored(&self, rank: usize, column: usize) -> usize {
        if rank % 2 == 1 { self.side - 1 - column } else { column }
    }

    /// Each jump's start and end.
    pub fn each_jump(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.jumps.iter().enumerate().filter_map(|(start, end)| Some((start, (*end)?)))
    }

    pub fn play(&self) -> Game {
        let goal = self.goal();
        let mut arrival: Vec<Option<Roll>> = vec![None; goal + 1];
        let mut queue = VecDeque::from([1]);
        while let Some(from) = queue.pop_front() {
            for landing in from + 1..=goal.min(from + 6) {
                let end = self.jumps[landing].unwrap_or(landing);
                if end != 1 && arrival[end].is_none() {
                    arrival[end] = Some(Roll { from, landing, end });
                    queue.push_back(end);
                }
            }
        }
        if arrival[goal].is_none() {
            return Game::Stuck((1..goal).filter(|&at| at == 1 || arrival[at].is_some()).collect());
        }
        let mut route: Vec<_> =
            std::iter::successors(arrival[goal], |roll| arrival[roll.from]).collect();
        route.reverse();
        Game::Won(route)
    }
}

impl Game {
    pub fn headline(&self, board: &Board) -> String {
        let goal = board.goal();
        match self {
            Self::Won(route) if route.len() == 1 => format!("1 roll from 1 to {goal}"),
            Self::Won(route) => format!("{} rolls from 1 to {goal}", route.len()),
            Self::Stuck(_) => format!("Square {goal} cannot be reached"),
        }
    }

    /// Whether the player stands on `square` on the route, or with no route ever can.
    pub fn stands_on(&self, square: usize) -> bool {
        match self {
            Self::Won(route) => square == 1 || route.iter().any(|roll| roll.end == square),
            Self::Stuck(reachable) => reachable.contains(&square),
        }
    }

    pub fn route(&self) -> &[Roll] {
        match self {
            Self::Won(route) => route,
            Self::Stuck(_) => &[],
        }
    }

    pub fn jumps_from(&self, square: usize) -> bool {
        self.route().iter().any(|roll| roll.landing == square && roll.end != square)
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} -> {}", self.from, self.landing)?;
        if self.end == self.landing {
            return Ok(());
        }
        let kind = if self.end > self.landing { "ladder" } else { "snake" };
        write!(f, ", {kind} to {}", self.end)
    }
}
