//! What the lines tell about a value's form: which lists have parts, which strings are a choice,
//! and which of a layout's names are words or floats.
//!
//! The *spellings* of a value are the paths that lead to it. After `edges[i] = [u, v]`, one value
//! has the spellings `u` and `edges[i][0]`.

use super::file::{File, Guesses};
use super::pattern::expression::Regex;
use crate::syntax::{Comparison, Path, Property, Set, Statement, Step, Term};

/// A list of a fixed length is a tuple only if it has at most this many items.
const MAX_PARTS: i128 = 16;

/// The steps that `path` takes inside the value. `None` if the path does not reach the value.
fn steps_inside<'p>(file: &File, path: &'p Path, spellings: &[Path]) -> Option<&'p [Step]> {
    let own = spellings.iter().find(|own| overlaps(file, path, own))?;
    path.steps.get(own.steps.len()..)
}

/// Whether two paths are the same up to the end of the shorter one.
fn overlaps(file: &File, a: &Path, b: &Path) -> bool {
    let agree = |pair: (&Step, &Step)| match pair {
        (Step::Each(_), Step::Each(_) | Step::At(_)) | (Step::At(_), Step::Each(_)) => true,
        (a, b) => a == b,
    };
    file.is_same_name(&a.name, &b.name) && a.steps.iter().zip(&b.steps).all(agree)
}

fn is_mentioned(file: &File, spellings: &[Path], wanted: impl Fn(&[Step]) -> bool) -> bool {
    let mut paths = file.statements().flat_map(Statement::paths);
    paths.any(|path| steps_inside(file, path, spellings).is_some_and(&wanted))
}

fn has_length(file: &File, spellings: &[Path]) -> bool {
    is_mentioned(file, spellings, |rest| rest.last() == Some(&Step::Length))
}

/// The names of a list's parts, if the list is a tuple. Parts that are known only by number
/// have empty names.
pub fn parts_of(file: &File, guesses: Guesses, spellings: &[Path]) -> Option<Vec<String>> {
    for statement in file.statements() {
        if let Statement::Parts(path, names) = statement
            && steps_inside(file, path, spellings) == Some(&[])
        {
            return Some(names.clone());
        }
    }
    if !is_mentioned(file, spellings, |rest| matches!(rest, [Step::At(1..), ..])) {
        return None;
    }
    for (_, statement) in file.statements_in_force(guesses) {
        if let Statement::Chain(chain) = statement
            && chain.links.iter().all(|&link| link == Comparison::Equal)
            && chain.terms().any(|term| is_length_of(file, term, spellings))
            && let Some(length @ 1..=MAX_PARTS) = chain.terms().find_map(Term::constant)
        {
            return Some(vec![String::new(); length as usize]);
        }
    }
    None
}

fn is_length_of(file: &File, term: &Term, spellings: &[Path]) -> bool {
    let Term::Path(path) = term else { return false };
    steps_inside(file, path, spellings) == Some(&[Step::Length])
}

/// Whether a `==` gives the length of a layout's word.
pub fn has_fixed_length(file: &File, name: &str) -> bool {
    let is_length = |path: &&Path| path.name == name && path.steps.last() == Some(&Step::Length);
    let equalities = file.equalities();
    let mut terms = equalities.iter().flat_map(|(_, terms)| terms);
    terms.any(|term| term.paths().iter().any(is_length))
}

/// The words that a string is one of. `None` also where the choice is about the letters of a
/// string with a length, as in `s[i] in {"a", "b"}`.
pub fn words_for(file: &File, spellings: &[Path]) -> Option<Vec<String>> {
    let is_about = |path: &Path| spellings.iter().any(|own| overlaps(file, path, own));
    let (paths, words) = file.statements().find_map(|statement| match statement {
        Statement::In(paths, Set::Words(words)) if paths.iter().any(is_about) => {
            Some((paths, words))
        }
        _ => None,
    })?;
    let goes_inside =
        |path: &Path| steps_inside(file, path, spellings).is_some_and(|rest| !rest.is_empty());
    if paths.iter().any(goes_inside) && has_length(file, spellings) {
        return None;
    }
    let mut words = words.clone();
    words.sort();
    words.dedup();
    Some(words)
}

/// Whether a line such as `p in root` says that a value of a tree's type is only one node.
pub fn is_one_node(file: &File, spellings: &[Path]) -> bool {
    let is_the_value = |path: &Path| steps_inside(file, path, spellings) == Some(&[]);
    let is_member = |statement: &Statement| match statement {
        Statement::In(paths, Set::ValuesOf(_)) => paths.iter().any(is_the_value),
        _ => false,
    };
    file.statements().any(is_member) && !has_length(file, spellings)
}

/// The lines with `in`, `is` or `matches` that are about a layout's name.
fn statements_about<'a>(file: &'a File, name: &str) -> impl Iterator<Item = &'a Statement> {
    file.statements().filter(move |statement| match statement {
        Statement::In(paths, _) | Statement::Matches(paths, _) => {
            paths.iter().any(|path| path.name == name)
        }
        Statement::Is(subjects, _) => subjects.iter().flatten().any(|path| path.name == name),
        _ => false,
    })
}

/// Whether a line gives a layout's name its characters.
pub fn has_alphabet(file: &File, name: &str) -> bool {
    statements_about(file, name).any(|statement| {
        matches!(
            statement,
            Statement::In(_, Set::Characters(_))
                | Statement::Matches(..)
                | Statement::Is(_, Property::Word | Property::Balanced)
        )
    })
}

/// Whether a layout's name holds words. `each` is the path to one of its values.
pub fn is_word(file: &File, each: &Path) -> bool {
    let is_choice = |statement: &Statement| matches!(statement, Statement::In(_, Set::Words(_)));
    has_alphabet(file, &each.name)
        || statements_about(file, &each.name).any(is_choice)
        || has_length(file, std::slice::from_ref(each))
}

pub fn may_hold_spaces(file: &File, name: &str) -> bool {
    let allows_spaces = |statement: &Statement| match statement {
        Statement::In(_, Set::Characters(alphabet)) => Some(alphabet.contains(&' ')),
        Statement::In(_, Set::Words(words)) => Some(words.iter().any(|word| word.contains(' '))),
        Statement::Matches(_, pattern) => {
            Some(Regex::parse(pattern).ok()?.alphabet().contains(&(' ' as i128)))
        }
        _ => None,
    };
    statements_about(file, name)
        .filter_map(allows_spaces)
        .reduce(|all, next| all && next)
        .unwrap_or(false)
}

/// The most decimals that a layout's name is declared with, or that one of its bounds has.
pub fn decimals_of(file: &File, name: &str) -> u32 {
    let is_the_value = |term: &Term| match term {
        Term::Path(path) => path.name == name && !path.steps.contains(&Step::Length),
        _ => false,
    };
    let in_bounds = file.statements().filter_map(|statement| match statement {
        Statement::Chain(chain) if chain.terms().any(is_the_value) => {
            chain.terms().map(Term::decimals).max()
        }
        _ => None,
    });
    let declared = statements_about(file, name).filter_map(|statement| match statement {
        Statement::Is(_, Property::Real { decimals }) => Some(*decimals),
        _ => None,
    });
    in_bounds.chain(declared).max().unwrap_or(0)
}
