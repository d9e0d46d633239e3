//! Parses mathematics in plain notation, such as `1 <= |S| < N(N-1)/2`, into the file's terms.

use xtask_constraints::syntax::{Chain, Comparison, Operator, Path, Step, Term};

use crate::drafter::lines::{self, for_each_leaf, named};
use crate::drafter::vocabulary::{Mention, Vocabulary};
use crate::regex;

pub const PATH: &str = r"[A-Za-z]\w*'?(?:\[[^\[\]]+\])*(?:\.(?:length|val))?";

/// No statement's formula is longer, and a longer one could nest too deeply for the stack.
const MAX_LENGTH: usize = 300;

const COMPARISONS: [(&str, Comparison); 7] = [
    ("<=", Comparison::AtMost),
    (">=", Comparison::AtLeast),
    ("==", Comparison::Equal),
    ("!=", Comparison::Unequal),
    ("<", Comparison::Less),
    (">", Comparison::Greater),
    ("=", Comparison::Equal),
];

/// A text that is one chain of comparisons.
pub fn chain(text: &str, words: &Vocabulary) -> Option<Chain> {
    parse(text, words).filter(|chain| !chain.links.is_empty())
}

/// A text that is one expression.
pub fn term(text: &str, words: &Vocabulary) -> Option<Term> {
    let Chain { mut groups, links } = parse(text, words)?;
    if links.is_empty() { only(groups.pop()?) } else { None }
}

fn only(mut terms: Vec<Term>) -> Option<Term> {
    if terms.len() == 1 { terms.pop() } else { None }
}

fn parse(text: &str, words: &Vocabulary) -> Option<Chain> {
    if text.len() > MAX_LENGTH {
        return None;
    }
    let text = regex!(r"\|\s*([^|]+?)\s*\|").replace_all(text, "$1.length");
    let text = regex!(r"(\d) ?x ?(10\^)").replace_all(&text, "$1 * $2");
    let text =
        regex!(r"(min|max) ?\{([^{}]*)\}").replace_all(&text, "$1($2)").replace("floor(", "(");
    let mut parser = Parser { rest: text.trim(), words };
    let mut chain = Chain { groups: vec![parser.list()?], links: Vec::new() };
    while let Some((_, link)) = COMPARISONS.iter().find(|(symbol, _)| parser.eat(symbol)) {
        chain.links.push(*link);
        chain.groups.push(parser.list()?);
    }
    if !parser.rest.is_empty() {
        return None;
    }
    if words.is_stdin { for_layout(chain, words) } else { Some(chain) }
}

/// Each step gives a list of terms, since one name may stand for several values, as `x[i]` does
/// for `x1` and `x2`.
struct Parser<'a> {
    rest: &'a str,
    words: &'a Vocabulary,
}

impl Parser<'_> {
    fn eat(&mut self, symbol: &str) -> bool {
        let Some(rest) = self.rest.trim_start().strip_prefix(symbol) else { return false };
        self.rest = rest;
        true
    }

    fn list(&mut self) -> Option<Vec<Term>> {
        let mut terms = self.sum()?;
        while self.eat(",") {
            terms.extend(self.sum()?);
        }
        Some(terms)
    }

    fn sum(&mut self) -> Option<Vec<Term>> {
        let mut left = self.product()?;
        let operators = [("+", Operator::Add), ("-", Operator::Subtract)];
        while let Some((_, operator)) = operators.iter().find(|(symbol, _)| self.eat(symbol)) {
            left = combined(*operator, left, self.product()?)?;
        }
        Some(left)
    }

    fn product(&mut self) -> Option<Vec<Term>> {
        let mut left = self.power()?;
        let operators =
            [("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)];
        loop {
            let operator = match operators.iter().find(|(symbol, _)| self.eat(symbol)) {
                Some((_, operator)) => *operator,
                // Only `2N` and `N(N-1)` are products. Words side by side are prose.
                None if self
                    .rest
                    .starts_with(|next: char| next == '(' || next.is_ascii_alphabetic()) =>
                {
                    Operator::Multiply
                }
                None => return Some(left),
            };
            left = combined(operator, left, self.power()?)?;
        }
    }

    fn power(&mut self) -> Option<Vec<Term>> {
        if self.eat("-") {
            return Some(self.power()?.into_iter().map(lines::negated).collect());
        }
        let base = self.atom()?;
        if self.eat("^") { combined(Operator::Power, base, self.power()?) } else { Some(base) }
    }

    fn atom(&mut self) -> Option<Vec<Term>> {
        if self.eat("(") {
            let inner = self.sum()?;
            return if self.eat(")") { Some(inner) } else { None };
        }
        self.rest = self.rest.trim_start();
        let found = regex!(&format!(r"^(?:\d+(?:\.\d+)?|{PATH})")).find(self.rest)?;
        self.rest = &self.rest[found.end()..];
        match found.as_str() {
            function @ ("min" | "max" | "sum") if self.eat("(") => Some(vec![self.call(function)?]),
            spelling => self.values(spelling),
        }
    }

    fn call(&mut self, function: &str) -> Option<Term> {
        let arguments = self.list()?;
        if !self.eat(")") {
            return None;
        }
        let operator = match function {
            "sum" => return Some(Term::Sum(only(arguments)?.into())),
            _ if arguments.len() < 2 => return None,
            "min" => Operator::Min,
            _ => Operator::Max,
        };
        arguments.into_iter().reduce(|so_far, next| Term::binary(operator, so_far, next))
    }

    fn values(&self, spelling: &str) -> Option<Vec<Term>> {
        // A statement's `grid[0].length` is about every row.
        let spelling = &spelling.replace("[0].length", "[i].length");
        if let Some(mentions) = self.words.mentions(spelling) {
            return Some(lines::terms(
                mentions.iter().map(Mention::path).collect::<Option<Vec<_>>>()?,
            ));
        }
        let letters: Vec<_> = spelling.chars().map(String::from).collect();
        let is_known = |letter: &String| self.words.variable(letter).is_some();
        Some(vec![match &letters[..] {
            // `n2` was a square before its superscript was lost.
            [base, power] if matches!(&**power, "2" | "3") && (is_known(base) || base == "n") => {
                Term::binary(Operator::Power, named(base), power.parse().ok()?)
            }
            _ if self.words.is_stdin && letters.iter().all(is_known) => letters
                .iter()
                .map(|letter| named(letter))
                .reduce(|so_far, next| Term::binary(Operator::Multiply, so_far, next))?,
            _ => spelling.parse().ok()?,
        }])
    }
}

/// `None` for what the file cannot hold, such as a power that is too large.
fn combined(operator: Operator, left: Vec<Term>, right: Vec<Term>) -> Option<Vec<Term>> {
    const LARGEST: i128 = 10_i128.pow(30);
    let count = left.len().max(right.len());
    if [&left, &right].iter().any(|side| side.len() != 1 && side.len() != count) {
        return None;
    }
    let mut terms = Vec::new();
    for (left, right) in left.iter().cycle().zip(right.iter().cycle()).take(count) {
        let is_undefined = matches!(
            (operator, right.constant()),
            (Operator::Divide | Operator::Remainder, Some(..=0)) | (Operator::Power, Some(..0))
        );
        let term = Term::binary(operator, left.clone(), right.clone());
        if is_undefined || term.constant().is_some_and(|value| value.abs() > LARGEST) {
            return None;
        }
        terms.push(term);
    }
    Some(terms)
}

fn indexes(path: &Path) -> &[Step] {
    path.steps.strip_suffix(&[Step::Length]).unwrap_or(&path.steps)
}

/// A layout's names mean each occurrence, so indexes can go, as long as they all agree.
fn for_layout(mut chain: Chain, words: &Vocabulary) -> Option<Chain> {
    let paths: Vec<_> = chain.paths().into_iter().cloned().collect();
    let indexed: Vec<_> = paths
        .iter()
        .filter(|path| !indexes(path).is_empty() && words.variable(&path.name).is_some())
        .collect();
    for path in &indexed {
        let own = indexes(path);
        let is_running =
            |step: &Step| matches!(step, Step::Each(letter) if regex!("^[a-z]$").is_match(letter));
        let is_each = own.iter().all(is_running) && own.windows(2).all(|pair| pair[0] != pair[1]);
        let agrees = indexed.iter().all(|other| other.name != path.name || indexes(other) == own);
        if !agrees || !is_each && !matches!(own, [Step::At(_)]) {
            return None;
        }
    }
    // The list that a bare `i` is an index of.
    let list_of = |letter: &Path| {
        let list = indexed
            .iter()
            .find(|list| indexes(list).last() == Some(&Step::Each(letter.to_string())))?;
        words.variable(&list.name)
    };
    let uses_index = paths.iter().any(|path| list_of(path).is_some());
    let mut respell = |leaf: &mut Term| {
        let Term::Path(path) = leaf else { return };
        let Some(variable) = words.variable(&path.name) else {
            if let Some(list) = list_of(path) {
                *leaf = lines::plus(leaf.clone(), list.first_index as i128);
            }
            return;
        };
        if let Some(Step::At(position)) = path.steps.first_mut() {
            *position -= variable.first_index;
        } else if !uses_index {
            let mention = Mention {
                is_length: path.steps.contains(&Step::Length),
                ..Mention::whole(variable)
            };
            *path = mention.in_layout().path().unwrap_or(path.clone());
        }
    };
    chain.groups.iter_mut().flatten().for_each(|term| for_each_leaf(term, &mut respell));
    let values = paths.iter().filter(|path| !path.steps.contains(&Step::Length));
    let decimals = values
        .filter_map(|path| words.variable(&path.name))
        .map(|variable| variable.decimals)
        .max();
    mark_as_float(&mut chain, decimals.unwrap_or(0).min(9));
    Some(chain)
}

/// Only a bound with a decimal point makes a float.
fn mark_as_float(chain: &mut Chain, decimals: u32) {
    if decimals == 0 || chain.groups.iter().flatten().any(|term| term.decimals() > 0) {
        return;
    }
    for group in &mut chain.groups {
        if let [Term::Integer(bound)] = group[..] {
            group[0] = Term::Real { scaled: bound.saturating_mul(1_000_000_000), decimals };
            return;
        }
    }
}
