//! Short ways to build the lines of the file, and to look into them.

use xtask_constraints::syntax::{
    Chain, Comparison, Operator, Path, Property, Statement, Step, Term,
};

pub fn named(name: &str) -> Term {
    Term::Path(Path::named(name))
}

/// The term `name.length`.
pub fn length_of(name: &str) -> Term {
    Term::Path(Path::named(name).length())
}

pub fn is_length(path: &Path) -> bool {
    path.steps.last() == Some(&Step::Length)
}

pub fn terms(paths: Vec<Path>) -> Vec<Term> {
    paths.into_iter().map(Term::Path).collect()
}

/// `term + offset`, simplified: `n - 1` plus 1 is `n`.
pub fn plus(term: Term, offset: i128) -> Term {
    let (base, offset) = match term {
        Term::Integer(number) => return Term::Integer(number.saturating_add(offset)),
        Term::Binary(operator @ (Operator::Add | Operator::Subtract), ref sides) => {
            match &**sides {
                [base, Term::Integer(own)] if operator == Operator::Add => {
                    (base.clone(), offset + own)
                }
                [base, Term::Integer(own)] => (base.clone(), offset - own),
                _ => (term, offset),
            }
        }
        _ => (term, offset),
    };
    match offset {
        0 => base,
        1.. => Term::binary(Operator::Add, base, Term::Integer(offset)),
        _ => Term::binary(Operator::Subtract, base, Term::Integer(-offset)),
    }
}

pub fn negated(term: Term) -> Term {
    match term {
        Term::Integer(number) => Term::Integer(-number),
        Term::Real { scaled, decimals } => Term::Real { scaled: -scaled, decimals },
        Term::Binary(Operator::Multiply, factors) => {
            let [first, second] = *factors;
            Term::binary(Operator::Multiply, negated(first), second)
        }
        _ => Term::Negated(term.into()),
    }
}

/// The line that compares each term of `left` with each term of `right`.
pub fn relate(left: Vec<Term>, link: Comparison, right: Vec<Term>) -> Statement {
    Statement::Chain(Chain { groups: vec![left, right], links: vec![link] })
}

pub fn compare(left: Term, link: Comparison, right: Term) -> Statement {
    Statement::Chain(Chain::of(left, link, right))
}

pub fn between(low: Term, values: Vec<Term>, high: Term) -> Statement {
    Statement::Chain(Chain::between(low, values, high))
}

pub fn all_equal(values: Vec<Term>) -> Statement {
    let links = vec![Comparison::Equal; values.len().saturating_sub(1)];
    Statement::Chain(Chain { groups: values.into_iter().map(|value| vec![value]).collect(), links })
}

/// Reorders `a.length == a[i].length == n` as `a.length == n == a[i].length`. The first form links
/// `a.length` to `n` only if `a` has a row, so it leaves `a.length` with no bound.
pub fn join_single_values(line: &mut Statement) {
    let Statement::Chain(Chain { groups, links }) = line else { return };
    let is_of_items = |group: &Vec<Term>| {
        let mut steps = group.iter().flat_map(Term::paths).flat_map(|path| &path.steps);
        steps.any(|step| matches!(step, Step::Each(_)))
    };
    let runs_of_single_values = groups.split(is_of_items).filter(|run| !run.is_empty()).count();
    if runs_of_single_values > 1 && links.iter().all(|link| *link == Comparison::Equal) {
        groups.sort_by_key(is_of_items);
    }
}

/// The line that gives each of the lists this property.
pub fn each_is(lists: Vec<Path>, property: Property) -> Statement {
    Statement::Is(lists.into_iter().map(|list| vec![list]).collect(), property)
}

pub fn is_upward(link: Comparison) -> bool {
    matches!(link, Comparison::Less | Comparison::AtMost)
}

/// Every pair of terms that a line compares directly. `a > b` is given as `b < a`.
pub fn comparisons(line: &Statement) -> Vec<(&Term, Comparison, &Term)> {
    let Statement::Chain(chain) = line else { return Vec::new() };
    let upward = |(left, link, right)| match link {
        Comparison::Greater => (right, Comparison::Less, left),
        Comparison::AtLeast => (right, Comparison::AtMost, left),
        _ => (left, link, right),
    };
    chain.comparisons().map(upward).collect()
}

pub fn has_equality(line: &Statement) -> bool {
    matches!(line, Statement::Chain(chain) if chain.links.contains(&Comparison::Equal))
}

/// Calls `change` on each term that has no others inside it.
pub fn for_each_leaf(term: &mut Term, change: &mut dyn FnMut(&mut Term)) {
    match term {
        Term::Negated(inner) | Term::Sum(inner) => for_each_leaf(inner, change),
        Term::Binary(_, sides) => sides.iter_mut().for_each(|side| for_each_leaf(side, change)),
        Term::Count(chain) => {
            chain.groups.iter_mut().flatten().for_each(|inner| for_each_leaf(inner, change))
        }
        _ => change(term),
    }
}
