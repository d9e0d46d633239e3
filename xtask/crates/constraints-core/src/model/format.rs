//! How an input is written: as values in function style, and as lines in stdin style.

use super::ids::Var;
use super::relation::Expr;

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

/// The variables that make up one value, such as a parameter. Each name in a file stands for a
/// form.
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

/// How a list is written: item by item, as a string, or as a binary tree in level order.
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
    /// Repeats up to the sentinel, or to the end of the file if there is none. The input does not
    /// hold `count`.
    Until {
        count: Var,
        sentinel: Option<Sentinel>,
    },
}

/// The line that ends a repeat.
#[derive(Clone)]
pub struct Sentinel {
    pub line: String,
    /// The repeated line may hold spaces, so a line is the sentinel only if its spaces match too.
    pub has_exact_spaces: bool,
}

/// One thing on a line.
#[derive(Clone)]
pub enum Cell {
    Literal(String),
    /// A number or a word.
    One(Form),
    /// A word that may hold spaces.
    RestOfLine(Form),
    /// `count` numbers or words, with spaces between them.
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
        let mut variables = Vec::new();
        self.add_variables(&mut variables);
        variables
    }

    fn add_variables(&self, variables: &mut Vec<Var>) {
        match self {
            Self::Scalar(var) => variables.push(*var),
            Self::List(list) => {
                variables.push(list.length);
                list.item.add_variables(variables);
            }
            Self::Tuple(parts) => {
                for part in parts {
                    part.add_variables(variables);
                }
            }
        }
    }
}

impl Sentinel {
    pub fn is(&self, line: &str) -> bool {
        if self.has_exact_spaces {
            return line.trim_end() == self.line.trim_end();
        }
        line.split_whitespace().eq(self.line.split_whitespace())
    }
}
