//! The model, with the functions on it that run only while a file is compiled or planned.

pub use xtask_constraints_core::model::*;

/// The innermost of these variables' scopes.
pub fn deepest(model: &Model, variables: &[Var]) -> Scope {
    let scopes = variables.iter().map(|&var| model.scope_of(var));
    scopes.max_by_key(|&scope| model.chain(scope).count()).unwrap_or(TOP)
}

/// A relation that holds in every row.
pub fn new_relation(model: &Model, line: usize, left: Expr, test: Test, right: Expr) -> Relation {
    relation_where(model, line, Condition::new(left, test, right), Vec::new())
}

/// A relation that holds only in the rows where `when` holds.
pub fn relation_where(
    model: &Model,
    line: usize,
    claim: Condition,
    when: Vec<Condition>,
) -> Relation {
    let mut variables = claim.variables();
    for condition in &when {
        variables.extend(condition.variables());
    }
    variables.sort_unstable();
    variables.dedup();
    Relation { line, claim, scope: deepest(model, &variables), when, variables }
}

/// The method or kind of line that a variable is part of.
pub fn branch_around(model: &Model, var: Var) -> Option<&Branch> {
    let mut lengths = model.chain(model.scope_of(var)).map(|scope| model.length(scope));
    lengths.find_map(|length| model.branches.values().find(|branch| branch.is_taken == length))
}

/// A branch's numbers, and the lengths of its words and lists.
pub fn arguments_of<'a>(model: &'a Model, branch: &Branch) -> &'a [Var] {
    model.counted_by(branch.is_taken).map_or(&[], |scope| &model.contents[scope].stored)
}

/// The text of the file's line with this number.
pub fn text_of(model: &Model, line: usize) -> &str {
    model.lines.get(line.wrapping_sub(1)).map_or("", |text| text.trim())
}

/// A copy of the condition in which each of these variables is replaced by its expression.
pub fn replaced(condition: &Condition, replacements: &[(Var, Expr)]) -> Condition {
    let [left, right] = &condition.sides;
    Condition::new(replace(left, replacements), condition.test, replace(right, replacements))
}

fn replace(expr: &Expr, replacements: &[(Var, Expr)]) -> Expr {
    let replacement = |var: Var| replacements.iter().find(|(old, _)| *old == var);
    match *expr {
        Expr::Var(var) => replacement(var).map_or(expr, |(_, new)| new).clone(),
        Expr::Is(var, value) => match replacement(var) {
            Some(&(_, Expr::Var(new))) => Expr::Is(new, value),
            _ => expr.clone(),
        },
        Expr::Binary(operator, ref sides) => {
            replace(&sides[0], replacements).with(operator, replace(&sides[1], replacements))
        }
        Expr::Number(_) => expr.clone(),
    }
}

/// The variable that numbers a scope's rows.
pub fn index_of(model: &Model, scope: Scope) -> Option<Var> {
    let mut variables = model.variables.iter();
    variables.find(|(_, own)| own.scope == scope && own.role == Role::Index).map(|(var, _)| var)
}

/// The nearest scope, from this one outwards, that is not a branch.
pub fn nearest_repeat(model: &Model, scope: Scope) -> Scope {
    let mut chain = model.chain(scope);
    chain.find(|&scope| !model.is_branch(model.length(scope))).unwrap_or(TOP)
}

/// The variable of the nodes' depths, if the scope's rows are a binary tree's nodes.
pub fn depth_in(model: &Model, scope: Scope) -> Option<Var> {
    model.variables_where(&|variable| variable.role == Role::Depth && variable.scope == scope).pop()
}
