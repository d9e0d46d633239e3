//! What the lines tell about a value's form: which lists have parts, which strings are a choice,
//! and which of a layout's names are words or floats.
//!
//! A value is given by its *spellings*, the paths that lead to it. A named part has several.

use super::compiler::Compiler;
use super::pattern::expression::Expression;
use crate::syntax::{Comparison, Path, Property, Set, Statement, Step, Term};

/// A list of a fixed length is a tuple only if it has at most this many items.
const MAX_PARTS: i128 = 16;

impl Compiler<'_> {
    /// The steps that `path` takes inside the value. `None` if the path does not reach the value.
    fn steps_inside<'p>(&self, path: &'p Path, spellings: &[Path]) -> Option<&'p [Step]> {
        let own = spellings.iter().find(|own| self.overlaps(path, own))?;
        path.steps.get(own.steps.len()..)
    }

    /// Whether two paths are the same up to the end of the shorter one.
    fn overlaps(&self, a: &Path, b: &Path) -> bool {
        let agree = |pair: (&Step, &Step)| match pair {
            (Step::Each(_), Step::Each(_) | Step::At(_)) | (Step::At(_), Step::Each(_)) => true,
            (a, b) => a == b,
        };
        self.is_same_name(&a.name, &b.name) && a.steps.iter().zip(&b.steps).all(agree)
    }

    fn is_mentioned(&self, spellings: &[Path], wanted: impl Fn(&[Step]) -> bool) -> bool {
        let mut paths = self.file.statements().flat_map(Statement::paths);
        paths.any(|path| self.steps_inside(path, spellings).is_some_and(&wanted))
    }

    fn has_length(&self, spellings: &[Path]) -> bool {
        self.is_mentioned(spellings, |rest| rest.last() == Some(&Step::Length))
    }

    /// The names of a list's parts, if the list is a tuple. Parts that are known only by number
    /// have empty names.
    pub(super) fn parts_of(&self, spellings: &[Path]) -> Option<Vec<String>> {
        for statement in self.file.statements() {
            if let Statement::Parts(path, names) = statement
                && self.steps_inside(path, spellings) == Some(&[])
            {
                return Some(names.clone());
            }
        }
        if !self.is_mentioned(spellings, |rest| matches!(rest, [Step::At(1..), ..])) {
            return None;
        }
        for (_, statement) in self.file.statements_in_force(self.guesses) {
            if let Statement::Chain(chain) = statement
                && chain.links.iter().all(|&link| link == Comparison::Equal)
                && chain.terms().any(|term| self.is_length_of(term, spellings))
                && let Some(length @ 1..=MAX_PARTS) = chain.terms().find_map(Term::constant)
            {
                return Some(vec![String::new(); length as usize]);
            }
        }
        None
    }

    fn is_length_of(&self, term: &Term, spellings: &[Path]) -> bool {
        let Term::Path(path) = term else { return false };
        self.steps_inside(path, spellings) == Some(&[Step::Length])
    }

    /// Whether a `==` gives the length of a layout's word.
    pub(super) fn has_fixed_length(&self, name: &str) -> bool {
        let is_length =
            |path: &&Path| path.name == name && path.steps.last() == Some(&Step::Length);
        let equalities = self.file.equalities();
        let mut terms = equalities.iter().flat_map(|(_, pair)| pair.iter().flatten());
        terms.any(|term| term.paths().iter().any(is_length))
    }

    /// The words that a string is one of. `None` also where the choice is about the letters of a
    /// string with a length, as in `s[i] in {"a", "b"}`.
    pub(super) fn words_for(&self, spellings: &[Path]) -> Option<Vec<String>> {
        let is_about = |path: &Path| spellings.iter().any(|own| self.overlaps(path, own));
        let (paths, words) = self.file.statements().find_map(|statement| match statement {
            Statement::In(paths, Set::Words(words)) if paths.iter().any(is_about) => {
                Some((paths, words))
            }
            _ => None,
        })?;
        let goes_inside =
            |path: &Path| self.steps_inside(path, spellings).is_some_and(|rest| !rest.is_empty());
        if paths.iter().any(goes_inside) && self.has_length(spellings) {
            return None;
        }
        let mut words = words.clone();
        words.sort();
        words.dedup();
        Some(words)
    }

    /// Whether a line such as `p in root` says that a value of a tree's type is only one node.
    pub(super) fn is_one_node(&self, spellings: &[Path]) -> bool {
        let is_the_value = |path: &Path| self.steps_inside(path, spellings) == Some(&[]);
        let is_member = |statement: &Statement| match statement {
            Statement::In(paths, Set::ValuesOf(_)) => paths.iter().any(is_the_value),
            _ => false,
        };
        self.file.statements().any(is_member) && !self.has_length(spellings)
    }

    /// The lines with `in`, `is` or `matches` that are about a layout's name.
    fn statements_about(&self, name: &str) -> impl Iterator<Item = &Statement> {
        self.file.statements().filter(move |statement| match statement {
            Statement::In(paths, _) | Statement::Matches(paths, _) => {
                paths.iter().any(|path| path.name == name)
            }
            Statement::Is(subjects, _) => subjects.iter().flatten().any(|path| path.name == name),
            _ => false,
        })
    }

    /// Whether a line gives a layout's name its characters.
    pub(super) fn has_alphabet(&self, name: &str) -> bool {
        self.statements_about(name).any(|statement| {
            matches!(
                statement,
                Statement::In(_, Set::Characters(_))
                    | Statement::Matches(..)
                    | Statement::Is(_, Property::Word | Property::Balanced)
            )
        })
    }

    /// Whether a layout's name holds words. `each` is the path to one of its values.
    pub(super) fn is_word(&self, each: &Path) -> bool {
        let is_choice =
            |statement: &Statement| matches!(statement, Statement::In(_, Set::Words(_)));
        self.has_alphabet(&each.name)
            || self.statements_about(&each.name).any(is_choice)
            || self.has_length(std::slice::from_ref(each))
    }

    pub(super) fn may_hold_spaces(&self, name: &str) -> bool {
        let allows_spaces = |statement: &Statement| match statement {
            Statement::In(_, Set::Characters(alphabet)) => Some(alphabet.contains(&' ')),
            Statement::In(_, Set::Words(words)) => {
                Some(words.iter().any(|word| word.contains(' ')))
            }
            Statement::Matches(_, pattern) => {
                Some(Expression::parse(pattern).ok()?.alphabet().contains(&(' ' as i128)))
            }
            _ => None,
        };
        self.statements_about(name)
            .filter_map(allows_spaces)
            .reduce(|all, next| all && next)
            .unwrap_or(false)
    }

    /// The most decimals that a layout's name is declared with, or that one of its bounds has.
    pub(super) fn decimals_of(&self, name: &str) -> u32 {
        let is_the_value = |term: &Term| match term {
            Term::Path(path) => path.name == name && !path.steps.contains(&Step::Length),
            _ => false,
        };
        let in_bounds = self.file.statements().filter_map(|statement| match statement {
            Statement::Chain(chain) if chain.terms().any(is_the_value) => {
                chain.terms().map(Term::decimals).max()
            }
            _ => None,
        });
        let declared = self.statements_about(name).filter_map(|statement| match statement {
            Statement::Is(_, Property::Real { decimals }) => Some(*decimals),
            _ => None,
        });
        in_bounds.chain(declared).max().unwrap_or(0)
    }
}
