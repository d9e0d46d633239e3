//! A bound or an alphabet for each value that has none, from what the examples hold.

use std::collections::BTreeSet;

use xtask_constraints::syntax::{Comparison, Path, Set, Statement, Step, Term};
use xtask_constraints::{Lack, MissingBound};

use super::mentioned;
use crate::drafter::claims::Claims;
use crate::drafter::lines::{self, for_each_leaf};
use crate::drafter::meaning::{Doubt, Meaning};
use crate::drafter::vocabulary::{Variable, Vocabulary};

/// The most bounds that are guessed. No real input has so many values.
const MAX_GUESSES: usize = 60;

/// A count or a length may be this large, however short the examples are.
const USUAL_LENGTH: i128 = 10;

/// So many different characters of a class, such as the digits, stand for all of it.
const CLASS_EVIDENCE: usize = 5;

/// Up to this many different words are taken as a fixed set, if on average each comes twice.
const MAX_CHOICES: usize = 6;

pub fn fill_in(input: &Vocabulary, claims: &mut Claims) {
    // A word with spaces needs an alphabet. Its declaration hides that, and is not printed.
    for line in input.variables.iter().filter(|variable| variable.has_spaces) {
        let letters = Path::named(&line.name).each("i");
        let has_alphabet = claims.lines().any(|known| {
            let Statement::In(paths, Set::Characters(all)) = known else { return false };
            all.contains(&' ') && paths.iter().any(|path| path.name == line.name)
        });
        if !has_alphabet {
            let seen = [claims.values_of(&letters), vec![' ' as i128]].concat();
            claims.offer(Meaning::Guessed(alphabet(&letters, &seen), Doubt::FromSamples));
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
        // A choice of words settles their lengths, and a row's length settles which parts it has.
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
        Lack::Alphabet => strings(&path, &seen, claims),
        _ if path.steps.last() == Some(&Step::Length) => fixed_lengths(&path, &seen),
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
    // The examples give no value for a name such as `n` in `a.length == n`, so powers of 10 are
    // tried as its bound.
    let caps = (2..=9).map(|power| {
        lines::compare(
            Term::Path(path.clone()),
            Comparison::AtMost,
            Term::Integer(10_i128.pow(power)),
        )
    });
    let line = candidates.into_iter().chain(caps).find(|line| claims.admits(line))?;
    let doubt = if widened.as_ref() == Some(&line) {
        Doubt::FromOpenLines
    } else if seen.is_empty() {
        Doubt::NoSample
    } else {
        Doubt::FromSamples
    };
    Some(Meaning::Guessed(line, doubt))
}

/// The string that `letters` is each character of.
fn string_of(letters: &Path) -> Path {
    Path {
        name: letters.name.clone(),
        steps: letters.steps.split_last().map_or(&[][..], |(_, steps)| steps).into(),
    }
}

fn characters(seen: &[i128]) -> Vec<char> {
    seen.iter().filter_map(|&code| char::from_u32(code.try_into().ok()?)).collect()
}

/// Guesses at what a string holds, best first: a fixed set of words, or an alphabet.
fn strings(letters: &Path, seen: &[i128], claims: &Claims) -> Vec<Statement> {
    let (string, mut rest) = (string_of(letters), characters(seen).into_iter());
    let lengths = claims.values_of(&string.clone().length());
    let all: Vec<String> =
        lengths.iter().map(|&length| rest.by_ref().take(length as usize).collect()).collect();
    let different: BTreeSet<_> = all.iter().cloned().collect();
    let is_name = |word: &String| {
        word.len() > 1 && word.chars().all(|letter| letter.is_alphabetic() || letter == '_')
    };
    let is_choice = (2..=MAX_CHOICES).contains(&different.len())
        && all.len() >= 2 * different.len()
        && different.iter().all(is_name);
    let mut candidates = vec![alphabet(letters, seen)];
    if is_choice && different.iter().any(|word| word.len() != all[0].len()) {
        candidates
            .insert(0, Statement::In(vec![string], Set::Words(different.into_iter().collect())));
    }
    candidates
}

fn alphabet(letters: &Path, seen: &[i128]) -> Statement {
    let mut all: BTreeSet<_> = characters(seen).into_iter().collect();
    for class in ['a'..='z', 'A'..='Z', '0'..='9'] {
        if all.range(class.clone()).count() >= CLASS_EVIDENCE || all.is_empty() {
            all.extend(class);
        }
    }
    Statement::In(vec![letters.clone()], Set::Characters(all.into_iter().collect()))
}

/// Many rows or words of one length are taken to have that length always.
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

/// A bound from 1, or from the least value if that is lower, to the greatest value. It widens to
/// include the `mentioned` numbers. If those enclose the samples, they are the bounds.
fn range(
    path: &Path,
    lack: Lack,
    seen: &[i128],
    mentioned: &[i128],
    input: &Vocabulary,
    claims: &Claims,
) -> Statement {
    let value = Term::Path(path.clone());
    let is_length = path.steps.last() == Some(&Step::Length);
    let is_single =
        path.steps.is_empty() && input.variable(&path.name).is_none_or(Variable::is_single);
    let unit = input.unit(path);
    let floors: Vec<_> = seen.iter().map(|value| value.div_euclid(unit)).collect();
    let mut least = floors.iter().chain(mentioned).copied().fold(1, i128::min);
    // A few examples show the range of a grid's cells, but not the range of a single number.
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
    let is_in = |term: &Term| {
        let mut is_found = false;
        for_each_leaf(&mut term.clone(), &mut |leaf| {
            is_found |= matches!(leaf, Term::Path(own) if is_same_place(own, path))
        });
        is_found
    };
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

/// Whether two paths differ in no more than the letters of their indexes.
fn is_same_place(one: &Path, other: &Path) -> bool {
    let is_alike = |(own, others): (&Step, &Step)| {
        own == others || matches!((own, others), (Step::Each(_), Step::Each(_)))
    };
    one.name == other.name
        && one.steps.len() == other.steps.len()
        && one.steps.iter().zip(&other.steps).all(is_alike)
}
