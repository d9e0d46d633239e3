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

use xtask_model::text::wording::clip;

pub use self::automaton::Automaton;
pub use self::contents::{Contents, Total};
pub use self::format::{Block, Calls, Cell, Form, Format, List, Notation, Repetition, Sentinel};
pub use self::ids::{BranchId, Id, RelationId, RuleId, Scope, TOP, Table, Var};
pub use self::relation::{Condition, Expr, Ranges, Relation, Test};
pub use self::rule::{
    Brackets, Count, Graph, Member, NoEarlyEnd, OtherWord, RowOrder, Rule, RuleKind, Stage,
};
pub use self::variable::{Choices, Kind, Periodic, Role, Variable};

#[derive(Default)]
pub struct Model {
    pub variables: Table<Var, Variable>,
    /// Each scope's link to its parent. It is `None` for [`TOP`], and for a scope that was merged
    /// into another.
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
    /// Is 1 in a row that takes the branch, and otherwise 0. It is also the length of the scope
    /// that holds the branch's values.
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
    pub fn chain(&self, scope: Scope) -> impl Iterator<Item = Scope> {
        std::iter::successors(Some(scope), |&scope| Some(self.scopes[scope]?.parent))
            .filter(|&scope| scope != TOP)
    }

    /// The scopes that first_try from `outer` to `inner`, from the outside in, without `outer`.
    pub fn descent(&self, outer: Scope, inner: Scope) -> Vec<Scope> {
        let mut scopes: Vec<_> = self.chain(inner).take_while(|&scope| scope != outer).collect();
        scopes.reverse();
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

    /// The innermost of these variables' scopes.
    pub fn deepest(&self, variables: &[Var]) -> Scope {
        let scopes = variables.iter().map(|&var| self.scope_of(var));
        scopes.max_by_key(|&scope| self.chain(scope).count()).unwrap_or(TOP)
    }

    pub fn variables_where(&self, wanted: impl Fn(&Variable) -> bool) -> Vec<Var> {
        self.variables.ids().filter(|&var| wanted(&self.variables[var])).collect()
    }

    pub fn relation(&self, line: usize, left: Expr, test: Test, right: Expr) -> Relation {
        self.relation_where(line, Condition::new(left, test, right), Vec::new())
    }

    /// A relation that holds only in the rows where `when` holds.
    pub fn relation_where(&self, line: usize, claim: Condition, when: Vec<Condition>) -> Relation {
        let conditions = [&claim].into_iter().chain(&when);
        let mut variables: Vec<_> = conditions.flat_map(Condition::variables).collect();
        variables.sort_unstable();
        variables.dedup();
        Relation { line, claim, scope: self.deepest(&variables), when, variables }
    }

    /// The scope in each of whose rows a rule holds once. See [`Rule::within`].
    pub fn home_of(&self, rule: &Rule) -> Scope {
        self.parent(rule.within)
    }

    /// The rule that makes the rows with these keys distinct.
    pub fn distinct_rule(&self, keys: &[Var]) -> Option<RuleId> {
        let mut rules = self.rules.values();
        rules.find(|rule| rule.kind.forbids_repeats() && rule.keys == keys).map(|rule| rule.id)
    }

    /// The branches that one selector chooses among.
    pub fn branches_of(&self, selector: Var) -> impl Iterator<Item = &Branch> {
        self.branches.values().filter(move |branch| branch.selector == selector)
    }

    pub fn is_selector(&self, var: Var) -> bool {
        self.branches_of(var).next().is_some()
    }

    /// Whether `length` is the `is_taken` of a branch.
    pub fn is_branch(&self, length: Var) -> bool {
        self.branches.values().any(|branch| branch.is_taken == length)
    }

    /// The method or kind of line that a variable is part of.
    pub fn branch_around(&self, var: Var) -> Option<&Branch> {
        let mut lengths = self.chain(self.scope_of(var)).map(|scope| self.length(scope));
        lengths.find_map(|length| self.branches.values().find(|branch| branch.is_taken == length))
    }

    /// A branch's numbers, and the lengths of its words and lists.
    pub fn arguments_of(&self, branch: &Branch) -> &[Var] {
        self.counted_by(branch.is_taken).map_or(&[], |scope| &self.contents[scope].given)
    }

    /// The variable of a word's characters, if `length` is a word's length.
    pub fn letters_of(&self, length: Var) -> Option<Var> {
        match self.contents[self.counted_by(length)?].given[..] {
            [only] if self.variables[only].kind == Kind::Char && !self.is_branch(length) => {
                Some(only)
            }
            _ => None,
        }
    }

    /// The equalities that give a length its value.
    fn counts(&self) -> impl Iterator<Item = &[Expr; 2]> {
        let is_length =
            |side: &Expr| matches!(*side, Expr::Var(var) if self.role_of(var) == Role::Length);
        let claims = self.relations.iter().map(|relation| &relation.claim);
        let equalities = claims.filter(|claim| claim.test == Test::Equal).map(|claim| &claim.sides);
        equalities.filter(move |sides| is_length(&sides[0]))
    }

    /// Whether an equality gives this length its value, as the layout's `A[N]` does for `A.length`.
    pub fn is_counted(&self, length: Var) -> bool {
        self.counts().any(|sides| sides[0] == Expr::Var(length))
    }

    /// Whether some length equals this variable, as `A.length` equals the `N` of `A[N]`.
    pub fn is_a_count(&self, var: Var) -> bool {
        self.counts().any(|sides| sides[1] == Expr::Var(var))
    }

    /// The lines that mention a variable, in order.
    pub fn lines_about(&self, var: Var) -> Vec<usize> {
        let variable = &self.variables[var];
        let relations = self.relations.iter().filter(|relation| relation.variables.contains(&var));
        let mut lines: Vec<_> = relations.map(|relation| relation.line).collect();
        lines.extend(variable.choices.iter().map(|choices| choices.line));
        lines.push(variable.line);
        lines.retain(|&line| line > 0);
        lines.sort_unstable();
        lines.dedup();
        lines
    }

    /// The last line that mentions a variable, or 0.
    pub fn line_about(&self, var: Var) -> usize {
        self.lines_about(var).pop().unwrap_or(0)
    }

    pub fn text_of(&self, line: usize) -> &str {
        self.lines.get(line.wrapping_sub(1)).map_or("", |text| text.trim())
    }

    /// A line as a message quotes it, such as ``line 3, `1 <= n <= 9` ``.
    pub fn quote(&self, line: usize) -> String {
        format!("line {line}, `{}`", clip(self.text_of(line), 80))
    }
}
