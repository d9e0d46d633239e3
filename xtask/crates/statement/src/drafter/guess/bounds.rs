//! A bound or an alphabet for each value that has none, from what the examples hold.

use std::collections::BTreeSet;

use xtask_constraints::syntax::{Comparison, Path, Set, Statement, Step, Term};
use xtask_constraints::{Lack, MissingBound};

use super::{Doubt, has_floor, mentioned};
use crate::drafter::claims::{Claims, Meaning};
use crate::drafter::lines;
use crate::drafter::vocabulary::{Variable, Vocabulary};

/// More values than any input has.
const MAX_GUESSES: usize = 60;

/// A count or a length may be this large, however short the examples are.
const USUAL_LENGTH: i128 = 10;

/// So many different characters of a class, such as the digits, stand for all of it.
const CLASS_EVIDENCE: usize = 5;

/// Up to so many words are a choice, if on average each comes twice.
const MAX_CHOICES: usize = 6;

/// A float's values come in billionths.
const ONE: i128 = 1_000_000_000;

pub fn fill_in(words: &Vocabulary, claims: &mut Claims) {
    // The layout declares that such a word may have any character, which is no line of the file.
    for line in words.variables.iter().filter(|variable| variable.has_spaces) {
        let letters = Path::named(&line.name).each("i");
        let has_alphabet = claims.lines().any(|known| matches!(known, Statement::In(paths, Set::Characters(all)) if all.contains(&' ') && paths.iter().any(|path| path.name == line.name)));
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
        if let Some(guess) = guess(&bound, &unbounded, words, claims) {
            claims.offer(guess);
        }
        tried.push(bound);
    }
}

/// `unbounded` are all the numbers that the statement gives no bound.
fn guess(
    bound: &MissingBound,
    unbounded: &[Path],
    words: &Vocabulary,
    claims: &Claims,
) -> Option<Meaning> {
    let path: Path = bound.name.parse().ok()?;
    let seen = claims.values_of(&path);
    let mut candidates = match bound.lack {
        Lack::Alphabet => strings(&path, &seen, claims),
        _ if path.steps.last() == Some(&Step::Length) => fixed_lengths(&path, &seen),
        _ => Vec::new(),
    };
    let mut reaching = None;
    if bound.lack != Lack::Alphabet {
        let mentioned = mentioned::numbers(&path, unbounded, words, claims);
        let [wide, plain] = [&mentioned[..], &[]]
            .map(|numbers| range(&path, bound.lack, &seen, numbers, words, claims));
        if wide != plain {
            reaching = Some(wide.clone());
        }
        candidates.extend([wide, plain]);
    }
    // A name that a line introduces is in no example, but the examples limit it all the same.
    let caps = (2..=9).map(|power| {
        lines::compare(
            Term::Path(path.clone()),
            Comparison::AtMost,
            Term::Integer(10_i128.pow(power)),
        )
    });
    let line = candidates.into_iter().chain(caps).find(|line| claims.admits(line))?;
    let doubt = if reaching.as_ref() == Some(&line) {
        Doubt::FromOpenLines
    } else if seen.is_empty() {
        Doubt::NoSample
    } else {
        Doubt::FromSamples
    };
    Some(Meaning::Guessed(line, doubt))
}

/// The string that `letters` is each character of.
fn owner(letters: &Path) -> Path {
    Path {
        name: letters.name.clone(),
        steps: letters.steps.split_last().map_or(&[][..], |(_, steps)| steps).into(),
    }
}

fn characters(seen: &[i128]) -> Vec<char> {
    seen.iter().filter_map(|&code| char::from_u32(code.try_into().ok()?)).collect()
}

fn strings(letters: &Path, seen: &[i128], claims: &Claims) -> Vec<Statement> {
    let (string, mut rest) = (owner(letters), characters(seen).into_iter());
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

/// What 1 is in the values that the samples have at `path`.
pub fn unit(path: &Path, words: &Vocabulary) -> i128 {
    let is_float = words.variable(&path.name).is_some_and(|variable| variable.decimals > 0);
    if is_float && path.steps.last() != Some(&Step::Length) { ONE } else { 1 }
}

/// From 1, or from the least value if that is lower, to the greatest. It takes in the `mentioned`
/// numbers, and if those enclose the samples, they are the bounds.
fn range(
    path: &Path,
    lack: Lack,
    seen: &[i128],
    mentioned: &[i128],
    words: &Vocabulary,
    claims: &Claims,
) -> Statement {
    let value = Term::Path(path.clone());
    let is_length = path.steps.last() == Some(&Step::Length);
    let is_single =
        path.steps.is_empty() && words.variable(&path.name).is_none_or(Variable::is_single);
    let unit = unit(path, words);
    let floors: Vec<_> = seen.iter().map(|value| value.div_euclid(unit)).collect();
    let mut least = floors.iter().chain(mentioned).copied().fold(1, i128::min);
    // A few examples show all that a grid's cells can be, but not all that one number can.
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
        Lack::UpperBound if has_floor(path, claims) => {
            lines::compare(value, Comparison::AtMost, Term::Integer(most))
        }
        _ => lines::between(Term::Integer(least), vec![value], Term::Integer(most)),
    }
}
