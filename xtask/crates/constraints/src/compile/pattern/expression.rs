//! A regular expression, as a graph in which a word may take several paths at once.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use anyhow::{Result, anyhow, bail, ensure};
use regex_syntax::hir::{Class, Hir, HirKind, Look};
use regex_syntax::{Error, ParserBuilder};

const MAX_NODES: usize = 20_000;
const MAX_NESTING: u32 = 50;
const LAST_CHARACTER: i128 = char::MAX as i128;

/// The characters that `.` and `[^a]` choose from, if no line gives an alphabet.
const PRINTABLE: RangeInclusive<i128> = ' ' as i128..='~' as i128;

pub const TOO_LARGE: &str =
    "the pattern is too large; give a long word's length on a line of its own";

pub type CharacterSet = Vec<RangeInclusive<i128>>;

pub struct Regex {
    /// The different sets of characters in the pattern.
    pub sets: Vec<CharacterSet>,
    pub nodes: Vec<Node>,
    pub start: usize,
}

pub enum Node {
    Accept,
    /// Takes one character of a set.
    Character {
        set: usize,
        next: usize,
    },
    /// Goes on at any of these nodes, and takes no character.
    Fork(Vec<usize>),
}

impl Regex {
    pub fn parse(pattern: &str) -> Result<Self> {
        // Without Unicode, `\d` and `\w` are the ASCII classes that a statement means.
        let mut parser = ParserBuilder::new();
        parser.unicode(!pattern.is_ascii()).utf8(false).nest_limit(MAX_NESTING);
        let hir = parser.build().parse(pattern).map_err(|why| match why {
            Error::Parse(why) => anyhow!("the pattern is no regular expression: {}", why.kind()),
            _ => anyhow!("the pattern has a class that is not supported; list its characters"),
        })?;
        let mut expression = Self { sets: Vec::new(), nodes: vec![Node::Accept], start: 0 };
        expression.start = expression.add(&hir, 0)?;
        Ok(expression)
    }

    /// The characters that the pattern names, sorted.
    pub fn alphabet(&self) -> Vec<i128> {
        let mut letters = BTreeSet::new();
        for set in &self.sets {
            let is_negated = set.last().is_some_and(|range| *range.end() == LAST_CHARACTER);
            let last = if is_negated { *PRINTABLE.end() } else { LAST_CHARACTER };
            for range in set {
                letters.extend(*range.start().max(PRINTABLE.start())..=last.min(*range.end()));
            }
        }
        letters.into_iter().collect()
    }

    /// Adds the nodes that match `hir` and then go on at `next`. Returns the first of them.
    fn add(&mut self, hir: &Hir, mut next: usize) -> Result<usize> {
        ensure!(self.nodes.len() <= MAX_NODES, TOO_LARGE);
        match hir.kind() {
            HirKind::Empty | HirKind::Look(Look::Start | Look::End) => {}
            HirKind::Look(_) => bail!("a pattern has classes, groups, alternatives and repeats"),
            HirKind::Literal(literal) => {
                for letter in String::from_utf8_lossy(&literal.0).chars().rev() {
                    next = self.step(vec![letter as i128..=letter as i128], next);
                }
            }
            HirKind::Class(class) => next = self.step(set_of(class), next),
            HirKind::Capture(group) => next = self.add(&group.sub, next)?,
            HirKind::Concat(parts) => {
                for part in parts.iter().rev() {
                    next = self.add(part, next)?;
                }
            }
            HirKind::Alternation(options) => {
                let starts = options.iter().map(|option| self.add(option, next));
                let starts = starts.collect::<Result<_>>()?;
                next = self.push(Node::Fork(starts));
            }
            HirKind::Repetition(repeat) => {
                let exit = next;
                if let Some(max) = repeat.max {
                    for _ in repeat.min..max {
                        let again = self.add(&repeat.sub, next)?;
                        next = self.push(Node::Fork(vec![again, exit]));
                    }
                } else {
                    next = self.push(Node::Fork(Vec::new()));
                    self.nodes[next] = Node::Fork(vec![self.add(&repeat.sub, next)?, exit]);
                }
                for _ in 0..repeat.min {
                    next = self.add(&repeat.sub, next)?;
                }
            }
        }
        Ok(next)
    }

    fn push(&mut self, node: Node) -> usize {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    fn step(&mut self, set: CharacterSet, next: usize) -> usize {
        let known = self.sets.iter().position(|known| *known == set);
        let number = known.unwrap_or(self.sets.len());
        if known.is_none() {
            self.sets.push(set);
        }
        self.push(Node::Character { set: number, next })
    }

    /// These nodes, and all that their forks lead to.
    pub fn reachable(&self, mut waiting: Vec<usize>) -> BTreeSet<usize> {
        let mut reached = BTreeSet::new();
        while let Some(node) = waiting.pop() {
            if reached.insert(node)
                && let Node::Fork(options) = &self.nodes[node]
            {
                waiting.extend(options);
            }
        }
        reached
    }
}

fn set_of(class: &Class) -> CharacterSet {
    match class {
        Class::Unicode(class) => {
            class.iter().map(|range| range.start() as i128..=range.end() as i128).collect()
        }
        Class::Bytes(class) => {
            let end = |byte: u8| if byte == u8::MAX { LAST_CHARACTER } else { byte.into() };
            class.iter().map(|range| range.start().into()..=end(range.end())).collect()
        }
    }
}
