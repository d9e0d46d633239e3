//! A bound or an alphabet for each value that has none, from what the samples hold.

use std::collections::BTreeSet;

use xtask_constraints::syntax::{Comparison, Path, Set, Statement, Step, Term};
use xtask_constraints::{Lack, MissingBound};

use super::mentioned;
use crate::drafter::claims::Claims;
use crate::drafter::lines;
use crate::drafter::meaning::{Meaning, Reason};
use crate::drafter::vocabulary::{Variable, Vocabulary};

/// The most bounds that are guessed. No real input has so many values.
const MAX_GUESSES: usize = 60;

/// A count or a length may be this large, however short the samples are.
const USUAL_LENGTH: i128 = 10;

/// If the samples have this many different characters of a class, such as the digits, the guess
/// has the whole class.
const CLASS_EVIDENCE: usize = 5;

pub fn fill_in(input: &Vocabulary, claims: &mut Claims) {
    // A string with spaces needs an alphabet in the file. `missing_bounds` does not report that,
    // because the string's declaration, which is not printed, has an alphabet.
    for line in input.variables.iter().filter(|variable| variable.has_spaces) {
        let letters = Path::named(&line.name).each("i");
        let has_alphabet = claims.lines().any(|known| {
            let Statement::In(paths, Set::Characters(all)) = known else { return false };
            all.contains(&' ') && paths.iter().any(|path| path.name == line.name)
        });
        if !has_alphabet {
            let seen = [claims.values_of(&letters), vec![' ' as i128]].concat();
            claims.guess(alphabet(&letters, &seen), Reason::FromSamples);
        }
    }
    let (mut tried, mut unbounded) = (Vec::new(), Vec::new());
    for _ in 0..MAX_GUESSES {
        let mut missing = claims.missing_bounds();
        missing.retain(|bound| !tried.contains(bound));
        let numbers = missing.iter().filter(|bound| bound.lack != Lack::Alphabet);
        for path in numbers.filter_map(|bound| bound.name.parse::<Path>().ok()) {
            if !unbounded.contains(&path) {
                unbounded.push(path);
            }
        }
        // Lengths come before numbers, because a row's length decides which parts the row has.
        missing
            .sort_by_key(|bound| (bound.lack != Lack::Alphabet, !bound.name.ends_with(".length")));
        let Some(bound) = missing.into_iter().next() else { return };
        if let Some(guess) = guess(&bound, &unbounded, input, claims) {
            claims.offer(guess);
        }
        tried.push(bound);
    }
}

/// `unbounded` are all the numbers that the statement gives no bound.
fn guess(
    bound: &MissingBound,
    unbounded: &[Path],
    input: &Vocabulary,
    claims: &Claims,
) -> Option<Meaning> {
    let path: Path = bound.name.parse().ok()?;
    let seen = claims.values_of(&path);
    let mut candidates = match bound.lack {
        Lack::Alphabet => vec![alphabet(&path, &seen)],
        _ if lines::is_length(&path) => fixed_lengths(&path, &seen),
        _ => Vec::new(),
    };
    let mut widened = None;
    if bound.lack != Lack::Alphabet {
        let mentioned = mentioned::numbers(&path, unbounded, input, claims);
        let [wide, plain] = [&mentioned[..], &[]]
            .map(|numbers| range(&path, bound.lack, &seen, numbers, input, claims));
        if wide != plain {
            widened = Some(wide.clone());
        }
        candidates.extend([wide, plain]);
    }
    // The samples give no value for a name such as `n` in `a.length == n`, so powers of 10 are
    // tried as its bound.
    let cap = |most| lines::compare(Term::Path(path.clone()), Comparison::AtMost, most);
    let caps = (2..=9).map(|power| cap(Term::Integer(10_i128.pow(power))));
    let line = candidates.into_iter().chain(caps).find(|line| claims.admits(line))?;
    let reason = if widened.as_ref() == Some(&line) {
        Reason::FromOpenLines
    } else if seen.is_empty() {
        Reason::NoSample
    } else {
        Reason::FromSamples
    };
    Some(Meaning::Guessed(line, reason))
}

fn alphabet(letters: &Path, seen: &[i128]) -> Statement {
    let characters = seen.iter().filter_map(|&code| char::from_u32(code.try_into().ok()?));
    let mut all: BTreeSet<_> = characters.collect();
    for class in ['a'..='z', 'A'..='Z', '0'..='9'] {
        if all.range(class.clone()).count() >= CLASS_EVIDENCE || all.is_empty() {
            all.extend(class);
        }
    }
    Statement::In(vec![letters.clone()], Set::Characters(all.into_iter().collect()))
}

/// Guesses for a length that the samples show several times: a fixed number, or a square grid.
fn fixed_lengths(length: &Path, seen: &[i128]) -> Vec<Statement> {
    const FIXED_EVIDENCE: usize = 3;
    let value = Term::Path(length.clone());
    let mut candidates = Vec::new();
    if let [first, ..] = seen
        && seen.len() >= FIXED_EVIDENCE
    {
        candidates.push(lines::all_equal(vec![value.clone(), Term::Integer(*first)]));
        if let [outer @ .., Step::Each(_), Step::Length] = &length.steps[..] {
            let rows = Path { name: length.name.clone(), steps: outer.into() }.length();
            candidates.push(lines::all_equal(vec![value.clone(), Term::Path(rows)]));
        }
    }
    candidates
}

/// A bound from 1, or from the least `seen` value if that is lower, to the greatest one. The bound
/// widens to include the `mentioned` numbers. If those enclose the seen values, they are the bound.
fn range(
    path: &Path,
    lack: Lack,
    seen: &[i128],
    mentioned: &[i128],
    input: &Vocabulary,
    claims: &Claims,
) -> Statement {
    let value = Term::Path(path.clone());
    let is_length = lines::is_length(path);
    let is_single =
        path.steps.is_empty() && input.variable(&path.name).is_none_or(Variable::is_single);
    let unit = input.unit(path);
    let floors: Vec<_> = seen.iter().map(|value| value.div_euclid(unit)).collect();
    let mut least = floors.iter().chain(mentioned).copied().fold(1, i128::min);
    // A few samples show the range of a grid's cells, but not the range of a single number.
    let at_least = if is_single || is_length || seen.is_empty() { USUAL_LENGTH } else { least };
    let ceilings = seen.iter().map(|value| -(-value).div_euclid(unit));
    let most = ceilings.chain(mentioned.iter().copied()).fold(at_least, i128::max);
    if let (Some(&low), Some(&lowest_seen)) = (mentioned.iter().min(), floors.iter().min())
        && low <= lowest_seen
        && low < most
        && mentioned.contains(&most)
    {
        least = low;
    }
    match lack {
        Lack::LowerBound => lines::compare(Term::Integer(least), Comparison::AtMost, value),
        Lack::UpperBound if has_lower_bound(path, claims) => {
            lines::compare(value, Comparison::AtMost, Term::Integer(most))
        }
        _ => lines::between(Term::Integer(least), vec![value], Term::Integer(most)),
    }
}

/// Whether some line gives the value a lower bound.
pub fn has_lower_bound(path: &Path, claims: &Claims) -> bool {
    let is_in = |term: &Term| term.paths().contains(&path);
    claims.lines().any(|line| match line {
        Statement::Chain(_) => {
            lines::comparisons(line).into_iter().any(|(left, link, right)| match link {
                Comparison::Equal => is_in(left) || is_in(right),
                Comparison::Unequal => false,
                _ => is_in(right),
            })
        }
        _ => line.paths().contains(&path),
    })
}
