//! A stdin-style layout while it is being worked out.
//!
//! `picture` reads a layout that the statement draws, as AtCoder does. Otherwise `search` lists the
//! layouts that `fit` the samples, `naming` gives them the names in the prose's `description`, and
//! `ranking` picks the one that agrees best with that prose.

pub mod description;
pub mod fit;
mod kinds;
mod naming;
mod passages;
pub mod picture;
pub mod ranking;
pub mod search;

use xtask_constraints::syntax::{
    self, Content, Ending, Entry, Item, Path, Property, Set, Statement, Term,
};

use super::lines;
use super::vocabulary::{Axis, Variable, Vocabulary};

#[derive(Clone, Default)]
pub struct Layout {
    pub rows: Vec<Row>,
}

#[derive(Clone)]
pub enum Row {
    Line(Vec<Slot>),
    /// `first` is the subscript that the statement gives the first repetition.
    Repeat {
        count: Term,
        first: isize,
        body: Vec<Row>,
    },
    /// A repeat that runs to `ending`. `count` names its length, which the input does not hold.
    Until {
        count: String,
        ending: Ending,
        body: Vec<Row>,
    },
    /// A line of one of several kinds, which the statement declares.
    OneOf(Vec<Kind>),
}

/// One kind of command or query, such as `push X`.
#[derive(Clone)]
pub struct Kind {
    pub literal: String,
    pub slots: Vec<Slot>,
}

/// One value of a line, or one list.
#[derive(Clone, Default)]
pub struct Slot {
    pub variable: Variable,
    /// The length, if the slot is a list.
    pub count: Option<Term>,
    /// The length, if the slot is a word that a picture spells out letter by letter.
    pub letters: Option<Term>,
    /// The subscript that the statement gives the slot's first element or letter.
    pub first: isize,
    /// The most values that a sample gives the list.
    pub longest: usize,
}

impl Slot {
    pub fn new(name: &str, count: Option<Term>) -> Self {
        let variable = Variable {
            name: name.into(),
            dimensions: usize::from(count.is_some()),
            ..Variable::default()
        };
        Self { variable, count, first: 1, ..Self::default() }
    }

    fn syntax(&self) -> Item {
        let name = self.variable.name.clone();
        match &self.count {
            Some(count) => Item::Many(name, count.clone()),
            None => Item::One(name),
        }
    }

    /// The slot's variable with its axes. `around` is the axis of the repeat that the slot is in.
    fn variable(&self, repeats: bool, around: Option<&Axis>) -> Variable {
        let mut axes = Vec::from_iter(around.cloned());
        if self.count.is_some() {
            axes.push(Axis { first: self.first, count: self.count.clone() });
        }
        if self.variable.is_text {
            axes.push(Axis { first: self.first, count: self.letters.clone() });
        }
        Variable { repeats, axes, ..self.variable.clone() }
    }
}

impl Row {
    pub fn repeat(count: Term, body: Vec<Self>) -> Self {
        Self::Repeat { count, first: 1, body }
    }

    fn syntax(&self) -> Entry {
        let body = self.body().iter().map(Self::syntax).collect();
        let kind_line = |kind: &Kind| {
            let mut items = vec![Item::Literal(kind.literal.clone())];
            items.extend(kind.slots.iter().map(Slot::syntax));
            Entry::from(Content::Items(items))
        };
        Entry::from(match self {
            Self::Line(slots) => Content::Items(slots.iter().map(Slot::syntax).collect()),
            Self::Repeat { count, .. } => Content::Repeat { count: count.clone(), body },
            Self::Until { count, ending, .. } => {
                Content::Until { count: count.clone(), ending: ending.clone(), body }
            }
            Self::OneOf(kinds) => Content::OneOf(kinds.iter().map(kind_line).collect()),
        })
    }

    pub fn body(&self) -> &[Self] {
        match self {
            Self::Repeat { body, .. } | Self::Until { body, .. } => body,
            Self::Line(_) | Self::OneOf(_) => &[],
        }
    }

    /// The row's own slots, without those of its body.
    pub fn slots(&self) -> Vec<&Slot> {
        match self {
            Self::Line(slots) => slots.iter().collect(),
            Self::OneOf(kinds) => kinds.iter().flat_map(|kind| &kind.slots).collect(),
            Self::Repeat { .. } | Self::Until { .. } => Vec::new(),
        }
    }

    /// The slots of a plain line. The slots of a `one of` are left out, since those have names.
    fn plain_slots(&self) -> &[Slot] {
        if let Self::Line(slots) = self { slots } else { &[] }
    }

    /// Whether the row repeats several lines, as a loop over tests does.
    pub fn is_test_loop(&self) -> bool {
        self.body().len() > 1 || self.body().iter().any(|row| !row.body().is_empty())
    }

    /// This row and all those inside it, each with the repeat around it.
    fn walk<'a>(&'a self, around: Option<&'a Self>, all: &mut Vec<(&'a Self, Option<&'a Self>)>) {
        all.push((self, around));
        self.body().iter().for_each(|row| row.walk(Some(self), all));
    }

    fn all_slots_mut(&mut self) -> Vec<&mut Slot> {
        match self {
            Self::Line(slots) => slots.iter_mut().collect(),
            Self::OneOf(kinds) => kinds.iter_mut().flat_map(|kind| &mut kind.slots).collect(),
            Self::Repeat { body, .. } | Self::Until { body, .. } => {
                body.iter_mut().flat_map(Self::all_slots_mut).collect()
            }
        }
    }
}

impl Layout {
    pub fn syntax(&self, is_guess: bool) -> syntax::Layout {
        syntax::Layout { is_guess, entries: self.rows.iter().map(Row::syntax).collect() }
    }

    /// Every row at every depth, each with the repeat around it.
    pub fn all_rows(&self) -> Vec<(&Row, Option<&Row>)> {
        let mut all = Vec::new();
        self.rows.iter().for_each(|row| row.walk(None, &mut all));
        all
    }

    /// The rows that are one line of the input.
    pub fn lines(&self) -> Vec<(&Row, Option<&Row>)> {
        let mut lines = self.all_rows();
        lines.retain(|(row, _)| row.body().is_empty());
        lines
    }

    pub fn slots(&self) -> impl Iterator<Item = &Slot> {
        self.all_rows().into_iter().flat_map(|(row, _)| row.slots())
    }

    pub fn slots_mut(&mut self) -> impl Iterator<Item = &mut Slot> {
        self.rows.iter_mut().flat_map(Row::all_slots_mut)
    }

    pub fn repeat_counts(&self) -> Vec<&Term> {
        let mut counts = Vec::new();
        for (row, _) in self.all_rows() {
            if let Row::Repeat { count, .. } = row {
                counts.push(count);
            }
        }
        counts
    }

    /// The counts of the repeats, and then of the lists.
    pub fn counts(&self) -> Vec<&Term> {
        let mut counts = self.repeat_counts();
        counts.extend(self.slots().filter_map(|slot| slot.count.as_ref()));
        counts
    }

    /// Whether the layout is one line and then a loop over tests.
    fn has_counted_tests(&self) -> bool {
        matches!(&self.rows[..], [_, tests] if tests.is_test_loop())
    }

    fn has_name(&self, name: &str) -> bool {
        self.slots().any(|slot| slot.variable.name == name)
    }

    fn has_repeat(&self) -> bool {
        self.rows.iter().any(|row| !row.body().is_empty())
    }

    pub fn vocabulary(&self) -> Vocabulary {
        let has_tests = self.rows.iter().any(Row::is_test_loop);
        let mut input = Vocabulary { is_stdin: true, has_tests, ..Vocabulary::default() };
        for (row, around) in self.all_rows() {
            let axis = match around {
                Some(repeat @ Row::Repeat { count, first, .. }) if !repeat.is_test_loop() => {
                    Some(Axis { first: *first, count: Some(count.clone()) })
                }
                _ => None,
            };
            for slot in row.slots() {
                let variable = slot.variable(around.is_some(), axis.as_ref());
                // Kinds of line may share a name.
                match input.variables.iter_mut().find(|known| known.name == variable.name) {
                    Some(known) => known.is_text |= variable.is_text,
                    None => input.variables.push(variable),
                }
            }
            match row {
                Row::Until { count, .. } => input.variables.push(Variable {
                    name: count.clone(),
                    is_unwritten: true,
                    ..Variable::default()
                }),
                Row::OneOf(kinds) => {
                    input.methods.extend(kinds.iter().map(|kind| kind.literal.clone()))
                }
                Row::Line(_) | Row::Repeat { .. } => {}
            }
        }
        input
    }

    /// Lines that say which names are words or floats, and nothing more.
    pub fn declarations(&self) -> Vec<Statement> {
        let declaration = |variable: &Variable| {
            let name = vec![Path::named(&variable.name)];
            Some(match *variable {
                Variable { has_spaces: true, .. } => {
                    Statement::In(name, Set::Characters((' '..='~').collect()))
                }
                Variable { is_text: true, .. } => lines::each_is(name, Property::Word),
                Variable { decimals: decimals @ 1.., .. } => {
                    lines::each_is(name, Property::Real { decimals })
                }
                _ => return None,
            })
        };
        self.vocabulary().variables.iter().filter_map(declaration).collect()
    }

    /// The names that lie side by side on a repeated line.
    pub fn pairs(&self) -> Vec<[String; 2]> {
        let mut pairs = Vec::new();
        for (row, around) in self.lines() {
            if let (Row::Line(slots), Some(_)) = (row, around) {
                for pair in slots.windows(2) {
                    pairs.push([0, 1].map(|at| pair[at].variable.name.clone()));
                }
            }
        }
        pairs
    }
}
