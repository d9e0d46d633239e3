//! What holds between the rows of a list. `check` tests each kind, and `generate` satisfies it.

use super::automaton::Automaton;
use super::format::{Block, Sentinel};
use super::ids::{RuleId, Scope, Var};
use super::relation::{Condition, Expr, Ranges};
use crate::range::Range;

pub struct Rule {
    pub id: RuleId,
    pub line: usize,
    /// The scope whose rows the rule is about.
    pub scope: Scope,
    /// The rule starts again with each run of this scope, which is `scope` or one around it. The
    /// parent of this scope is the rule's *home*: the rule holds once in each row there.
    pub within: Scope,
    /// The variables of a row that the rule looks at.
    pub keys: Vec<Var>,
    pub kind: RuleKind,
}

pub enum RuleKind {
    /// `s is balanced`.
    Balanced(Brackets),
    /// `count(grid[i][j] == "S")`. The rule only counts, and relations bound the count.
    Count(Count),
    /// `x is disjoint from u`. Each of the two lists has a rule, which names the other's.
    Disjoint { partner: RuleId },
    /// `nums is distinct`.
    Distinct,
    /// `(u, v) is tree on 1..n`, and the other graphs.
    Graph(Graph),
    /// `target in nums`. The rule's rows are those of the list. `member` has the variables of one
    /// member, such as `target`.
    Member { member: Vec<Var> },
    /// `T times until "0 0":`. No repetition may start with that line.
    NoEarlyEnd(NoEarlyEnd),
    /// `s matches "0|[1-9][0-9]*"`.
    Pattern(Automaton),
    /// `t is permutation of s`. The rule's rows are those of the later list.
    Permutation { original: Var },
    /// `nums is sorted`. A strict order also has a `Distinct` rule.
    Sorted { descending: bool },
    /// `A is symmetric`.
    Symmetric,
    /// `beginWord != endWord`. The rule's rows are the characters of one of the words.
    Unequal(OtherWord),
}

pub struct Brackets {
    /// The pairs whose opening and closing brackets are both in the alphabet.
    pub pairs: Vec<[i128; 2]>,
    /// The alphabet's other characters.
    pub others: Vec<i128>,
}

#[derive(Clone)]
pub struct Count {
    pub total: Var,
    /// A row is counted if all of these hold.
    pub conditions: Vec<Condition>,
    /// The earlier counts over the same values. A value that is changed for this count must leave
    /// those counts as they are.
    pub earlier: Vec<Count>,
}

pub struct Graph {
    /// The first node and the last.
    pub nodes: [Expr; 2],
    /// There is no loop, and no edge twice in either direction.
    pub is_simple: bool,
    pub is_connected: bool,
    /// The edges are directed, and form no cycle.
    pub is_dag: bool,
}

pub struct NoEarlyEnd {
    pub sentinel: Sentinel,
    pub body: Vec<Block>,
}

/// The word that must differ from a rule's own. If the word is in a list, every word of that list
/// must differ.
pub struct OtherWord {
    pub length: Var,
    pub letters: Var,
}

/// The order in which the rules finish a row. A later stage builds on the earlier ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Repair,
    Mirror,
    Sort,
    Copy,
}

/// Whether a run's rows are shuffled once they are made. If its rules disagree, the later variant
/// wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum RowOrder {
    Any,
    /// A large input takes its distinct rows in order, so they are shuffled to look random.
    ShuffledIfLarge,
    Shuffled,
    Kept,
}

impl Rule {
    /// Whether the generator must ask the rule about each new row.
    pub fn tests_rows(&self) -> bool {
        match &self.kind {
            RuleKind::Disjoint { .. } | RuleKind::NoEarlyEnd(_) => true,
            RuleKind::Distinct => self.keys.len() > 1,
            RuleKind::Graph(graph) => graph.is_simple,
            _ => false,
        }
    }
}

impl RuleKind {
    pub fn stage(&self) -> Stage {
        match self {
            Self::Symmetric => Stage::Mirror,
            Self::Sorted { .. } => Stage::Sort,
            Self::Member { .. } => Stage::Copy,
            _ => Stage::Repair,
        }
    }

    pub fn row_order(&self) -> RowOrder {
        match self {
            Self::Balanced(_) | Self::Pattern(_) | Self::Sorted { .. } | Self::Symmetric => {
                RowOrder::Kept
            }
            Self::Graph(_) => RowOrder::Shuffled,
            Self::Distinct => RowOrder::ShuffledIfLarge,
            _ => RowOrder::Any,
        }
    }

    /// Whether no two rows may have the same keys.
    pub fn forbids_repeats(&self) -> bool {
        matches!(self, Self::Distinct | Self::Graph(Graph { is_simple: true, .. }))
    }

    /// The first node and the last, if the rows are the edges of a graph.
    pub fn nodes(&self) -> Option<&[Expr; 2]> {
        match self {
            Self::Graph(graph) => Some(&graph.nodes),
            _ => None,
        }
    }
}

impl Count {
    /// Whether the row whose values are in `ranges` is counted.
    pub fn holds(&self, ranges: &Ranges) -> bool {
        self.conditions.iter().all(|condition| condition.may_hold(ranges))
    }
}

impl Graph {
    /// The first and last node, once they are known.
    pub fn node_range(&self, ranges: &Ranges) -> Option<Range> {
        let (first, last) = (self.nodes[0].range(ranges), self.nodes[1].range(ranges));
        if first.is_point() && last.is_point() { Some(Range::new(first.lo, last.lo)) } else { None }
    }
}
