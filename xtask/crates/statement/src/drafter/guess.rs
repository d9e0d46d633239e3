//! Lines that the statement does not give.

use std::fmt;

use xtask_constraints::syntax::{Comparison, Path, Statement, Term};

use super::claims::{Claims, Meaning};
use super::lines::{self, named};
use super::vocabulary::{Mention, Vocabulary};

/// Why a line is only a guess.
#[derive(Clone, Copy, PartialEq)]
pub enum Doubt {
    HoldsInSamples,
    NoLowerBound,
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::HoldsInSamples => "This holds in the samples, and is a guess:",
            Self::NoLowerBound => "The statement gives no lower bound, so this is a guess:",
        })
    }
}

fn lacks_bound(claims: &Claims, path: &Path) -> bool {
    claims.missing_bounds().iter().any(|missing| missing.name == path.to_string())
}

/// A word of no stated length, such as a maze's row, is as long as one number in every sample.
pub fn lengths(words: &Vocabulary, claims: &mut Claims) {
    let single = || words.variables.iter().filter(|variable| variable.dimensions == 0);
    for word in single().filter(|variable| variable.is_text) {
        let length = Path::named(&word.name).length();
        if !lacks_bound(claims, &length) {
            continue;
        }
        let numbers = single().filter(|variable| !variable.is_text && !variable.repeats);
        let candidates = numbers
            .map(|number| lines::all_equal(vec![Term::Path(length.clone()), named(&number.name)]));
        if let [line] = &candidates.filter(|line| claims.admits(line)).collect::<Vec<_>>()[..] {
            claims.offer(Meaning::Guessed(line.clone(), Doubt::HoldsInSamples));
        }
    }
}

/// A count with no lower bound would be 0 in some inputs, which no statement means.
pub fn lower_bounds(words: &Vocabulary, claims: &mut Claims) {
    let numbers = words.variables.iter().filter(|variable| variable.dimensions == 0);
    let texts = words.variables.iter().filter(|variable| variable.is_text);
    let lengths = texts.filter_map(|text| Mention::whole(text).length());
    for path in numbers.map(|number| Path::named(&number.name)).chain(lengths) {
        let value = Term::Path(path.clone());
        let caps_it = |line: &&Statement| matches!(line, Statement::Chain(chain) if chain.groups[0][0] == value && lines::is_upward(chain.links[0]));
        let own: Vec<_> = claims.lines().filter(|line| line.paths().contains(&&path)).collect();
        if !own.is_empty() && own.iter().all(caps_it) && !lacks_bound(claims, &path) {
            let line = lines::compare(Term::Integer(1), Comparison::AtMost, value);
            claims.offer(Meaning::Guessed(line, Doubt::NoLowerBound));
        }
    }
}

/// Older statements often give no limit on the number of tests. A few are surely allowed.
pub fn few_tests(count: &Path, claims: &mut Claims) {
    if !lacks_bound(claims, count) {
        return;
    }
    let at_most = |most| {
        lines::between(Term::Integer(1), vec![Term::Path(count.clone())], Term::Integer(most))
    };
    let line = [10, 100].map(at_most).into_iter().find(|line| claims.admits(line));
    let meanings = line.map(Meaning::Stated).into_iter().chain([Meaning::Unmodelled]).collect();
    claims.add(
        &format!("The statement gives no limit for {count}, so the one above is a guess."),
        meanings,
    );
}
