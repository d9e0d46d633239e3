//! A stdin-style layout while it is being worked out.
//!
//! `picture` reads one that the statement draws. Otherwise `search` lists those that fit the
//! samples, and `naming` picks the one that agrees best with the `passages` of the prose.

pub mod naming;
pub mod passages;
pub mod picture;
pub mod search;

use xtask_constraints::syntax::{
    self, Content, Entry, Item, Line, Path, Property, Statement, Term,
};
use xtask_constraints::{Constraints, ErrorKind, Misfit};

use super::lines;
use super::vocabulary::{Variable, Vocabulary};
use crate::regex;

/// How often a name's type may be corrected while a layout is fitted.
const MAX_CORRECTIONS: usize = 30;

#[derive(Clone, Default)]
pub struct Layout {
    pub rows: Vec<Row>,
}

#[derive(Clone)]
pub enum Row {
    Line(Vec<Slot>),
    Repeat { count: Term, body: Vec<Row> },
}

/// One value of a line, or one list.
#[derive(Clone, Default)]
pub struct Slot {
    pub variable: Variable,
    /// For a list.
    pub count: Option<Term>,
}

impl Slot {
    pub fn new(name: &str, count: Option<Term>) -> Self {
        let dimensions = usize::from(count.is_some());
        Self {
            variable: Variable {
                name: name.into(),
                dimensions,
                first_index: 1,
                ..Variable::default()
            },
            count,
        }
    }

    fn syntax(&self) -> Item {
        let name = self.variable.name.clone();
        match &self.count {
            Some(count) => Item::Many(name, count.clone()),
            None => Item::One(name),
        }
    }
}

impl Row {
    fn syntax(&self) -> Entry {
        Entry::from(match self {
            Self::Line(slots) => Content::Items(slots.iter().map(Slot::syntax).collect()),
            Self::Repeat { count, body } => Content::Repeat {
                count: count.clone(),
                body: body.iter().map(Self::syntax).collect(),
            },
        })
    }

    /// Each line's slots, and whether a repeat is around it.
    fn lines(&self, is_repeated: bool) -> Vec<(&[Slot], bool)> {
        match self {
            Self::Line(slots) => vec![(slots, is_repeated)],
            Self::Repeat { body, .. } => body.iter().flat_map(|row| row.lines(true)).collect(),
        }
    }

    fn slots_mut(&mut self) -> Vec<&mut Slot> {
        match self {
            Self::Line(slots) => slots.iter_mut().collect(),
            Self::Repeat { body, .. } => body.iter_mut().flat_map(Self::slots_mut).collect(),
        }
    }

    fn repeat_counts(&self) -> Vec<&Term> {
        match self {
            Self::Line(_) => Vec::new(),
            Self::Repeat { count, body } => {
                [count].into_iter().chain(body.iter().flat_map(Self::repeat_counts)).collect()
            }
        }
    }
}

impl Layout {
    pub fn syntax(&self) -> syntax::Layout {
        syntax::Layout { is_guess: false, entries: self.rows.iter().map(Row::syntax).collect() }
    }

    /// Each line's slots, and whether a repeat is around it.
    pub fn lines(&self) -> Vec<(&[Slot], bool)> {
        self.rows.iter().flat_map(|row| row.lines(false)).collect()
    }

    pub fn slots(&self) -> impl Iterator<Item = &Slot> {
        self.lines().into_iter().flat_map(|(slots, _)| slots)
    }

    pub fn slots_mut(&mut self) -> impl Iterator<Item = &mut Slot> {
        self.rows.iter_mut().flat_map(Row::slots_mut)
    }

    pub fn slot_mut(&mut self, name: &str) -> Option<&mut Slot> {
        self.slots_mut().find(|slot| slot.variable.name == name)
    }

    pub fn repeat_counts(&self) -> Vec<&Term> {
        self.rows.iter().flat_map(Row::repeat_counts).collect()
    }

    /// The counts of the repeats, and then of the lists.
    pub fn counts(&self) -> Vec<&Term> {
        let mut counts = self.repeat_counts();
        counts.extend(self.slots().filter_map(|slot| slot.count.as_ref()));
        counts
    }

    pub fn has_repeat(&self) -> bool {
        !self.repeat_counts().is_empty()
    }

    pub fn vocabulary(&self) -> Vocabulary {
        let mut variables = Vec::new();
        for (slots, repeats) in self.lines() {
            variables
                .extend(slots.iter().map(|slot| Variable { repeats, ..slot.variable.clone() }));
        }
        Vocabulary { variables, is_stdin: true, ..Vocabulary::default() }
    }

    /// Lines that say which names are words or floats, and nothing more.
    pub fn declarations(&self) -> Vec<Statement> {
        let declaration = |Slot { variable, .. }: &Slot| {
            let property = match *variable {
                Variable { is_text: true, .. } => Property::Word,
                Variable { decimals: decimals @ 1.., .. } => {
                    Property::Real { decimals: decimals.min(9) }
                }
                _ => return None,
            };
            Some(lines::each_is(vec![Path::named(&variable.name)], property))
        };
        self.slots().filter_map(declaration).collect()
    }

    /// Whether every input can be read. Names that hold no whole number are marked on the way.
    pub fn fit(&mut self, inputs: &[String]) -> bool {
        for _ in 0..MAX_CORRECTIONS {
            let mut lines = vec![Line::Layout(self.syntax())];
            lines.extend(self.declarations().into_iter().map(Line::Stated));
            let Ok(file) = Constraints::from_lines(&lines, None) else { return false };
            let Some(error) = inputs.iter().find_map(|input| file.check(input).err()) else {
                return true;
            };
            let ErrorKind::Misfit { misfit: Misfit::WrongType { name, found }, .. } = error.kind
            else {
                return false;
            };
            let slot = name.parse::<Path>().ok().and_then(|path| self.slot_mut(&path.name));
            let Some(Slot { variable, .. }) = slot else { return false };
            match regex!(r"^-?\d*\.(\d+)$").captures(found.trim_matches('"')) {
                Some(number) if variable.decimals == 0 => {
                    variable.decimals = number[1].len() as u32
                }
                _ => (variable.is_text, variable.decimals) = (true, 0),
            }
        }
        false
    }

    /// The names that lie side by side on a repeated line.
    pub fn pairs(&self) -> Vec<[String; 2]> {
        let repeated = self.lines().into_iter().filter(|(_, is_repeated)| *is_repeated);
        let names = |pair: &[Slot]| [0, 1].map(|at| pair[at].variable.name.clone());
        repeated.flat_map(|(slots, _)| slots.windows(2).map(names)).collect()
    }
}
