//! What a file means, in the same terms for every style.
//!
//! An input is variables in nested scopes. A scope repeats, once for each element of a list,
//! character of a string or line of a layout. Each repeat is a row, and the rows of one list are
//! a run. A variable's values over the whole input, in order, are its column.

use super::range::{Operator, Range};

pub use super::syntax::GraphKind;

pub type Var = usize;
pub type ScopeId = usize;
pub type Columns = Vec<Vec<i128>>;

/// The scope that has one row: the input itself.
pub const TOP: ScopeId = 0;

/// A float is held as a whole number of its last decimal.
pub const REAL_DECIMALS: u32 = 9;
/// How many decimals a float gets, where nothing says.
pub const USUAL_DECIMALS: u32 = 5;
pub const REAL_ONE: i128 = 10i128.pow(REAL_DECIMALS);

#[derive(Default)]
pub struct Model {
    pub variables: Vec<Variable>,
    /// For each scope, its parent and the variable there that says how many rows a run has.
    /// [`TOP`] has none, and nor has a scope that was merged into another.
    pub scopes: Vec<Option<(ScopeId, Var)>>,
    pub relations: Vec<Relation>,
    pub rules: Vec<Rule>,
    /// An inner one comes before any that sums it in turn.
    pub totals: Vec<Total>,
    pub whole: Whole,
    /// The file's lines, for messages.
    pub lines: Vec<String>,
}

pub struct Variable {
    /// As a user would write it.
    pub name: String,
    pub scope: ScopeId,
    pub kind: Kind,
    pub role: Role,
    /// What its type can hold.
    pub limits: Range,
    /// Sorted, with the line that last narrowed them.
    pub choices: Option<(Vec<i128>, usize)>,
    /// Where the layout has it.
    pub line: Option<usize>,
}

#[derive(Clone, PartialEq)]
pub enum Kind {
    Integer,
    Real {
        decimals: u32,
    },
    Bool,
    Char,
    /// An index into these.
    Word(Vec<String>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Value,
    Length,
    /// A name that only the file has, such as the `n` of `n == grid.length`.
    Introduced,
    Index,
    Total,
    /// A tree's nodes are held in order from left to right. Their depths give its shape.
    Depth,
}

/// `total`, in the parent scope, is the sum of `item` over a run.
#[derive(Clone, Copy)]
pub struct Total {
    pub item: Var,
    pub total: Var,
    pub line: usize,
}

/// Something that holds between the rows of a scope.
pub struct Rule {
    pub line: usize,
    pub scope: ScopeId,
    /// It starts afresh with each run of this scope, which is its own or one around it.
    pub within: ScopeId,
    /// What of a row it is about.
    pub keys: Vec<Var>,
    pub kind: RuleKind,
}

pub enum RuleKind {
    Sorted {
        descending: bool,
    },
    Distinct,
    /// The same values as the latest run of this variable.
    PermutationOf(Var),
    Graph {
        kind: GraphKind,
        nodes: [Expr; 2],
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Number(i128),
    Var(Var),
    /// 1 if the variable has this value, and else 0.
    Is(Var, i128),
    Binary(Operator, Box<[Expr; 2]>),
}

#[derive(Clone)]
pub struct Relation {
    pub line: usize,
    pub sides: [Expr; 2],
    pub test: Test,
    /// It holds on each row of this scope,
    pub scope: ScopeId,
    /// or only where these indexes have these values.
    pub rows: Vec<(Var, i128)>,
    pub variables: Vec<Var>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Test {
    Less,
    AtMost,
    Equal,
    Unequal,
}

/// How a value is written.
#[derive(Clone)]
pub enum Form {
    Scalar(Var),
    Fixed(i128),
    List(Box<List>),
    /// A list of a fixed length, whose elements have variables of their own.
    Tuple(Vec<Form>),
}

#[derive(Clone)]
pub struct List {
    pub length: Var,
    /// The number of the current row, from 0.
    pub index: Var,
    pub item: Form,
    pub notation: Notation,
}

#[derive(Clone)]
pub enum Notation {
    Brackets,
    Text,
    Tree {
        depth: Var,
    },
    /// In a layout: this many, with spaces between.
    Spaced(Expr),
    /// In a layout: this many, each a tuple of lines. A line is a tuple too.
    Lines(Expr),
}

/// How an input is written.
pub enum Whole {
    Arguments(Vec<Form>),
    Calls(Calls),
    Layout(Vec<Form>),
}

impl Default for Whole {
    fn default() -> Self {
        Self::Arguments(Vec::new())
    }
}

pub struct Calls {
    pub class: String,
    pub constructor: Vec<Form>,
    pub count: Var,
    /// An index into `methods`.
    pub method: Var,
    pub methods: Vec<Method>,
}

pub struct Method {
    pub name: String,
    /// The length, 0 or 1, of the scope that holds its arguments.
    pub is_called: Var,
    pub arguments: Vec<Form>,
}

impl Model {
    /// A scope and those around it, from the inside out, without [`TOP`].
    pub fn chain(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| Some(self.scopes[scope]?.0))
            .filter(|&scope| scope != TOP)
    }

    pub fn is_inside(&self, inner: ScopeId, outer: ScopeId) -> bool {
        outer == TOP || self.chain(inner).any(|scope| scope == outer)
    }

    /// The scopes directly inside one, each with its length.
    pub fn children(&self, parent: ScopeId) -> Vec<(ScopeId, Var)> {
        let link = |(scope, own): (ScopeId, &Option<(ScopeId, Var)>)| {
            own.filter(|link| link.0 == parent).map(|(_, length)| (scope, length))
        };
        self.scopes.iter().enumerate().filter_map(link).collect()
    }

    pub fn scope_of(&self, var: Var) -> ScopeId {
        self.variables[var].scope
    }

    /// The innermost scope that any of these is in.
    pub fn deepest(&self, variables: &[Var]) -> ScopeId {
        let scopes = variables.iter().map(|&var| self.scope_of(var));
        scopes.max_by_key(|&scope| self.chain(scope).count()).unwrap_or(TOP)
    }

    pub fn relation(&self, line: usize, left: Expr, test: Test, right: Expr) -> Relation {
        let mut variables = [left.variables(), right.variables()].concat();
        variables.sort_unstable();
        variables.dedup();
        let scope = self.deepest(&variables);
        Relation { line, sides: [left, right], test, scope, rows: Vec::new(), variables }
    }

    pub fn variables_where(&self, wanted: impl Fn(&Variable) -> bool) -> Vec<Var> {
        (0..self.variables.len()).filter(|&var| wanted(&self.variables[var])).collect()
    }

    /// The equalities that give a length its value.
    fn counts(&self) -> impl Iterator<Item = &Relation> {
        let is_length = |side: &Expr| matches!(side, Expr::Var(var) if self.variables[*var].role == Role::Length);
        self.relations.iter().filter(move |it| it.test == Test::Equal && is_length(&it.sides[0]))
    }

    pub fn is_counted(&self, length: Var) -> bool {
        self.counts().any(|relation| relation.sides[0] == Expr::Var(length))
    }

    pub fn is_a_count(&self, var: Var) -> bool {
        self.counts().any(|relation| relation.sides[1] == Expr::Var(var))
    }

    /// Whether this is the number of a design problem's calls.
    pub fn counts_calls(&self, var: Var) -> bool {
        matches!(&self.whole, Whole::Calls(calls) if calls.count == var)
    }

    /// ``line 3, `1 <= n <= 9` ``.
    pub fn quote(&self, line: usize) -> String {
        let text = self.lines.get(line.wrapping_sub(1)).map_or("", |text| text.trim());
        format!("line {line}, `{}`", xtask_model::text::wording::clip(text, 80))
    }
}

impl Form {
    pub fn variables(&self) -> Vec<Var> {
        match self {
            Self::Scalar(var) => vec![*var],
            Self::Fixed(_) => Vec::new(),
            Self::List(list) => [vec![list.length], list.item.variables()].concat(),
            Self::Tuple(parts) => parts.iter().flat_map(Self::variables).collect(),
        }
    }
}

impl Expr {
    pub fn with(self, operator: Operator, other: Self) -> Self {
        Self::Binary(operator, Box::new([self, other]))
    }

    pub fn minus(self, other: Self) -> Self {
        self.with(Operator::Subtract, other)
    }

    pub fn times(self, other: Self) -> Self {
        self.with(Operator::Multiply, other)
    }

    pub fn plus(self, number: i128) -> Self {
        self.with(Operator::Add, Self::Number(number))
    }

    pub fn variables(&self) -> Vec<Var> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Var(var) | Self::Is(var, _) => vec![*var],
            Self::Binary(_, sides) => sides.iter().flat_map(Self::variables).collect(),
        }
    }
}
