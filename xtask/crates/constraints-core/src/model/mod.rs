//! What a file means, in the same terms for every style.
//!
//! Take the input `[[7,8],[9]]` of a parameter `grid`:
//!
//! | scope | its rows | variable | its column |
//! |---|---|---|---|
//! | [`TOP`] | the input | `grid.length` | 2 |
//! | the items of `grid` | `[7,8]`, `[9]` | `grid[i].length` | 2, 1 |
//! | the items of `grid[i]` | `7`, `8`, `9` | `grid[i][j]` | 7, 8, 9 |
//!
//! A *scope* is whatever repeats: the items of a list, the characters of a string, the lines under
//! `N times:`. Each repeat is a *row*, and the rows of one list are a *run*: the last scope above
//! has the runs `7, 8` and `9`. A *variable* has one value in each row of its scope, and its
//! values over the whole input are its *column*.
//!
//! A [`Relation`] holds within each row, as `grid[i][j] <= 9` does. A [`Rule`] holds between rows,
//! as `grid is distinct` does.

mod automaton;
mod contents;
mod format;
mod ids;
mod relation;
mod rule;
mod variable;

pub use self::automaton::Automaton;
pub use self::contents::{Contents, Total};
pub use self::format::{Block, Calls, Cell, Form, Format, List, Notation, Repetition, Sentinel};
pub use self::ids::{BranchId, Id, RelationId, RuleId, Scope, TOP, Table, Var};
pub use self::relation::{Condition, Expr, Ranges, Relation, Test};
pub use self::rule::{
    Brackets, Count, Graph, NoEarlyEnd, OtherWord, RowOrder, Rule, RuleKind, Stage,
};
pub use self::variable::{Choices, Kind, Periodic, Role, Variable};

#[derive(Default)]
pub struct Model {
    pub variables: Table<Var, Variable>,
    /// Each scope's link to its parent. The link is `None` for [`TOP`], and for a scope that was
    /// merged into another.
    pub scopes: Table<Scope, Option<Link>>,
    pub contents: Table<Scope, Contents>,
    pub relations: Vec<Relation>,
    pub rules: Table<RuleId, Rule>,
    /// The sums. A sum over an inner list comes before the sum that adds it up in turn.
    pub totals: Vec<Total>,
    /// The counts of earlier calls, which `before` lines use.
    pub running_totals: Vec<Total>,
    pub branches: Table<BranchId, Branch>,
    pub pins: Vec<Pin>,
    /// The first of each pair takes only values that the second can have.
    pub subsets: Vec<(Var, Var)>,
    /// The relations that are about the answer, such as `answer != -1`.
    pub answer_relations: Vec<Relation>,
    /// The numbers and characters that the comparisons name.
    pub constants: Vec<i128>,
    pub format: Format,
    /// The file's lines, for messages.
    pub lines: Vec<String>,
}

#[derive(Clone, Copy)]
pub struct Link {
    pub parent: Scope,
    /// The parent's variable that says how many rows a run has.
    pub length: Var,
}

/// A method of a design problem, or a kind of line under `one of:`.
pub struct Branch {
    pub name: String,
    /// The variable that says which branch a row takes. The branches that share a selector are
    /// numbered from 0, in order.
    pub selector: Var,
    /// A variable that is 1 in a row that takes the branch, and otherwise 0. That variable is also
    /// the length of the scope that holds the branch's values.
    pub is_taken: Var,
    /// The branch is a method that returns something.
    pub has_result: bool,
}

/// An element at a fixed position, such as `nums[-1]`, as a variable outside its list.
pub struct Pin {
    pub var: Var,
    pub item: Var,
    /// The index variables that lead to the element, each with its value there.
    pub position: Vec<(Var, Expr)>,
}

impl Model {
    pub fn parent(&self, scope: Scope) -> Scope {
        self.scopes[scope].map_or(TOP, |link| link.parent)
    }

    /// The variable that counts a scope's rows. The scope must not be [`TOP`].
    #[inline]
    pub fn length(&self, scope: Scope) -> Var {
        self.scopes[scope].expect("a scope in use has a link").length
    }

    /// The scope whose rows a length counts.
    pub fn counted_by(&self, length: Var) -> Option<Scope> {
        self.scopes
            .ids()
            .find(|&scope| self.scopes[scope].is_some_and(|link| link.length == length))
    }

    /// A scope and those around it, from the inside out, without [`TOP`].
    pub fn chain(&self, mut scope: Scope) -> impl Iterator<Item = Scope> {
        std::iter::from_fn(move || {
            let own = scope;
            scope = self.parent(own);
            if own == TOP { None } else { Some(own) }
        })
    }

    /// The scopes that lead from `outer` to `inner`, from the outside in, without `outer`.
    pub fn descent(&self, outer: Scope, mut inner: Scope) -> Vec<Scope> {
        let mut scopes = Vec::new();
        while inner != outer && inner != TOP {
            scopes.insert(0, inner);
            inner = self.parent(inner);
        }
        scopes
    }

    pub fn is_inside(&self, inner: Scope, outer: Scope) -> bool {
        outer == TOP || self.chain(inner).any(|scope| scope == outer)
    }

    #[inline]
    pub fn scope_of(&self, var: Var) -> Scope {
        self.variables[var].scope
    }

    #[inline]
    pub fn role_of(&self, var: Var) -> Role {
        self.variables[var].role
    }

    pub fn variables_where(&self, is_wanted: &dyn Fn(&Variable) -> bool) -> Vec<Var> {
        self.variables.ids().filter(|&var| is_wanted(&self.variables[var])).collect()
    }

    /// A rule's home: the rule holds once in each row of this scope. See [`Rule::within`].
    pub fn home_of(&self, rule: &Rule) -> Scope {
        self.parent(rule.within)
    }

    /// The rule that makes the rows with these keys distinct.
    pub fn distinct_rule(&self, keys: &[Var]) -> Option<RuleId> {
        let mut rules = self.rules.values();
        rules.find(|rule| rule.kind.forbids_repeats() && rule.keys == keys).map(|rule| rule.id)
    }

    /// The branches that one selector chooses among. They are next to each other in `branches`.
    pub fn branches_of(&self, selector: Var) -> &[Branch] {
        let mut branches = self.branches.as_slice();
        while let [first, rest @ ..] = branches
            && first.selector != selector
        {
            branches = rest;
        }
        while let [rest @ .., last] = branches
            && last.selector != selector
        {
            branches = rest;
        }
        branches
    }

    pub fn is_selector(&self, var: Var) -> bool {
        !self.branches_of(var).is_empty()
    }

    /// Whether `length` is the `is_taken` of a branch.
    pub fn is_branch(&self, length: Var) -> bool {
        self.branches.values().any(|branch| branch.is_taken == length)
    }

    /// The variable of a word's characters, if `length` is a word's length.
    pub fn letters_of(&self, length: Var) -> Option<Var> {
        match self.contents[self.counted_by(length)?].stored[..] {
            [only] if self.variables[only].kind == Kind::Char && !self.is_branch(length) => {
                Some(only)
            }
            _ => None,
        }
    }

    /// Whether an equality gives this length its value, as the layout's `A[N]` does for `A.length`.
    pub fn is_counted(&self, length: Var) -> bool {
        self.is_in_count(length, 0)
    }

    /// Whether some length equals this variable, as `A.length` equals the `N` of `A[N]`.
    pub fn is_a_count(&self, var: Var) -> bool {
        self.is_in_count(var, 1)
    }

    /// Whether the variable is this side of an equality whose left side is a length.
    fn is_in_count(&self, var: Var, side: usize) -> bool {
        self.relations.iter().any(|Relation { claim, .. }| {
            claim.test == Test::Equal
                && matches!(claim.sides[0], Expr::Var(left) if self.role_of(left) == Role::Length)
                && matches!(claim.sides[side], Expr::Var(own) if own == var)
        })
    }

    /// The last line that mentions a variable, or 0.
    pub fn line_about(&self, var: Var) -> usize {
        let variable = &self.variables[var];
        let mut last = variable.line.max(variable.choices.as_ref().map_or(0, |own| own.line));
        for relation in &self.relations {
            if relation.variables.contains(&var) {
                last = last.max(relation.line);
            }
        }
        last
    }
}
