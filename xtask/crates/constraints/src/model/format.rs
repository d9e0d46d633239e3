//! How an input is written: as values in function style, and as lines in stdin style.

use super::{Expr, Var};

pub enum Format {
    Arguments(Vec<Form>),
    Calls(Calls),
    Layout(Vec<Block>),
}

impl Default for Format {
    fn default() -> Self {
        Self::Arguments(Vec::new())
    }
}

/// The variables of one value, which is what a name stands for.
#[derive(Clone)]
pub enum Form {
    Scalar(Var),
    List(Box<List>),
    /// A list of a fixed length, whose elements have variables of their own.
    Tuple(Vec<Form>),
}

#[derive(Clone)]
pub struct List {
    pub length: Var,
    pub index: Var,
    pub item: Form,
    pub notation: Notation,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Notation {
    Items,
    Text,
    Tree { depth: Var },
}

pub struct Calls {
    pub class: String,
    pub constructor: Vec<Form>,
    pub count: Var,
    pub selector: Var,
    /// The parameters of each of the selector's branches.
    pub methods: Vec<Vec<Form>>,
}

/// One or more lines of a layout.
#[derive(Clone)]
pub enum Block {
    Line(Vec<Cell>),
    Repeat {
        length: Var,
        index: Var,
        repetition: Repetition,
        body: Vec<Block>,
    },
    /// A line for each of the selector's branches.
    OneOf {
        selector: Var,
        lines: Vec<Vec<Cell>>,
    },
}

#[derive(Clone)]
pub enum Repetition {
    Times(Expr),
    /// To the end of the file, if there is no sentinel. `count` is not written.
    Until {
        count: Var,
        sentinel: Option<Sentinel>,
    },
}

/// The line that ends a repeat.
#[derive(Clone)]
pub struct Sentinel {
    pub line: String,
    /// The repeated line may hold spaces, so they tell it from this one.
    pub spaces_count: bool,
}

/// One thing on a line.
#[derive(Clone)]
pub enum Cell {
    Literal(String),
    /// A number or a word.
    One(Form),
    /// A word that may hold spaces.
    RestOfLine(Form),
    /// So many numbers or words, with spaces between.
    Many {
        length: Var,
        count: Expr,
        item: Form,
    },
}

impl From<List> for Form {
    fn from(list: List) -> Self {
        Self::List(list.into())
    }
}

impl Form {
    /// The variables that the input holds, a length before its items.
    pub fn variables(&self) -> Vec<Var> {
        match self {
            Self::Scalar(var) => vec![*var],
            Self::List(list) => [vec![list.length], list.item.variables()].concat(),
            Self::Tuple(parts) => parts.iter().flat_map(Self::variables).collect(),
        }
    }

    /// How many steps a path can take into it.
    pub fn depth(&self) -> usize {
        match self {
            Self::Scalar(_) => 0,
            Self::List(list) => 1 + list.item.depth(),
            Self::Tuple(parts) => 1 + parts.iter().map(Self::depth).max().unwrap_or(0),
        }
    }
}

impl Sentinel {
    pub fn is(&self, line: &str) -> bool {
        if self.spaces_count {
            return line.trim_end() == self.line.trim_end();
        }
        line.split_whitespace().eq(self.line.split_whitespace())
    }
}
