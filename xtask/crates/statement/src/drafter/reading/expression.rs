//! Parses mathematics in plain notation, such as `1 <= |S| < N(N-1)/2`, into the file's terms.

use xtask_constraints::syntax::{Chain, Comparison, Operator, Path, Step, Term};

use crate::drafter::lines::{self, for_each_leaf, named};
use crate::drafter::vocabulary::{Index, Mention, Vocabulary};
use crate::pattern::patterns;

/// A part of patterns: a name with its indexes, and `.length` or `.val`.
pub const PATH: &str = r"[A-Za-z]\w*'?(?:\[[^\[\]]+\])*(?:\.(?:length|val))?";

/// No real formula is longer than this, and a longer one could overflow the stack.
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

patterns! {
    BOUND_ON_EXTREME, like "max(a[i]) <= 5": r"^max\(([\w\[\]]+)\)( ?<)|(<=? ?)min\(([\w\[\]]+)\)$";
    SUM_WITHOUT_BRACKETS, like "sum A[i]": r"\bsum (?:\{([^{}]*)\}|([\w\[\]|.]+))";
    X_FOR_TIMES, like "5 x 10^4": r"(\d) ?x ?(10\^)";
    EXTREME_WITH_BRACES, like "min{N, M}": r"(min|max) ?\{([^{}]*)\}";
    LEADING_QUOTED, like "'a'": r#"^[`'"]+([^`'"]+)[`'"]+"#;
    LEADING_NUMBER_OR_PATH, like "a[i].length": format!(r"^(?:\d+(?:\.\d+)?|{PATH})");
    TWO_CAPITALS, like "AB": "^[A-Z]{2}$";
    pub ANY_PATH, like "a[i].length": PATH;
}

/// A text that is one chain of comparisons.
pub fn chain(text: &str, input: &Vocabulary) -> Option<Chain> {
    parse(text, input).filter(|chain| !chain.links.is_empty())
}

/// A text that is one expression.
pub fn term(text: &str, input: &Vocabulary) -> Option<Term> {
    let Chain { mut groups, links } = parse(text, input)?;
    if links.is_empty() { only(groups.pop()?) } else { None }
}

fn only(mut terms: Vec<Term>) -> Option<Term> {
    if terms.len() == 1 { terms.pop() } else { None }
}

fn parse(text: &str, input: &Vocabulary) -> Option<Chain> {
    if text.len() > MAX_LENGTH {
        return None;
    }
    // A bound on the greatest value is a bound on each value.
    let text = BOUND_ON_EXTREME.replace_all(text, "$1$2$3$4");
    let text = SUM_WITHOUT_BRACKETS.replace_all(&text, "sum($1$2)");
    let text = X_FOR_TIMES.replace_all(&text, "$1 * $2");
    let text = EXTREME_WITH_BRACES.replace_all(&text, "$1($2)").replace("floor(", "(");
    let mut parser = Parser { rest: text.trim(), input };
    let mut chain = Chain { groups: vec![parser.list()?], links: Vec::new() };
    while let Some((_, link)) = COMPARISONS.iter().find(|(symbol, _)| parser.eat(symbol)) {
        chain.links.push(*link);
        chain.groups.push(parser.list()?);
    }
    if !parser.rest.is_empty() {
        return None;
    }
    if input.is_stdin { for_layout(chain, input) } else { Some(chain) }
}

/// Each step gives a list of terms, since one name may stand for several values, as `x[i]` does
/// for `x1` and `x2`.
struct Parser<'a> {
    rest: &'a str,
    input: &'a Vocabulary,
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
            let is_factor = |next: char| next == '(' || next.is_ascii_alphabetic();
            let operator = match operators.iter().find(|(symbol, _)| self.eat(symbol)) {
                Some((_, operator)) => *operator,
                // `2N` and `N(N-1)` are products. Words with a space between them are prose.
                None if self.rest.starts_with(is_factor) => Operator::Multiply,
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
        if self.eat("|") {
            let inner = self.list()?.into_iter().map(|term| self.between_bars(term)).collect();
            return if self.eat("|") { Some(inner) } else { None };
        }
        self.rest = self.rest.trim_start();
        if let Some(found) = LEADING_QUOTED.captures(self.rest) {
            self.rest = &self.rest[found[0].len()..];
            return Some(vec![Term::Text(found[1].into())]);
        }
        let found = LEADING_NUMBER_OR_PATH.find(self.rest)?;
        self.rest = &self.rest[found.end()..];
        match found.as_str() {
            function @ ("min" | "max" | "sum") if self.eat("(") => Some(vec![self.call(function)?]),
            spelling => self.values(spelling),
        }
    }

    /// The length of a string or a list, or the absolute value of a number.
    fn between_bars(&self, term: Term) -> Term {
        let has_length = |path: &Path| {
            let variable = self.input.variable(&path.name);
            variable
                .is_some_and(|variable| variable.is_text || path.steps.len() < variable.dimensions)
        };
        match term {
            Term::Path(path) if has_length(&path) => Term::Path(path.length()),
            // `|AB|` is the length of a segment, which the input gives as the number `AB`.
            Term::Path(ref path) if TWO_CAPITALS.is_match(&path.name) => term,
            _ => Term::binary(Operator::Max, term.clone(), lines::negated(term)),
        }
    }

    fn call(&mut self, function: &str) -> Option<Term> {
        let arguments = self.list()?;
        if !self.eat(")") {
            return None;
        }
        let operator = match function {
            // The file's `sum` is over all the tests.
            "sum" if self.input.has_tests => return None,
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
        if let Some(mentions) = self.input.mentions(spelling) {
            if self.input.is_stdin && mentions.iter().any(|mention| mention.for_layout().is_none())
            {
                return None;
            }
            return mentions.iter().map(|mention| mention.path().map(Term::Path)).collect();
        }
        let letters: Vec<_> = spelling.chars().map(String::from).collect();
        let is_known = |letter: &String| self.input.variable(letter).is_some();
        Some(vec![match &letters[..] {
            // `n2` was a square before its superscript was lost.
            [base, power] if matches!(&**power, "2" | "3") && (is_known(base) || base == "n") => {
                Term::binary(Operator::Power, named(base), power.parse().ok()?)
            }
            // `HW` is the product of `H` and `W`.
            _ if self.input.is_stdin && letters.iter().all(is_known) => {
                let factors = letters.iter().map(|letter| named(letter));
                factors.reduce(|so_far, next| Term::binary(Operator::Multiply, so_far, next))?
            }
            _ => spelling.parse().ok()?,
        }])
    }
}

/// Applies `operator` to each pair of terms. A side with one term is paired with every term of the
/// other side. `None` for what the file cannot hold, such as a power that is too large.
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

/// Whether the path covers every position, which `a[0]` and `a[i][i]` do not.
fn is_of_each(path: &Path) -> bool {
    let own = indexes(path);
    own.iter().all(|step| matches!(step, Step::Each(_)))
        && own.windows(2).all(|pair| pair[0] != pair[1])
}

/// The chain without the indexes of a layout's repeats, since a name there means each occurrence.
/// `None` if dropping them would change the meaning.
fn for_layout(mut chain: Chain, input: &Vocabulary) -> Option<Chain> {
    let paths: Vec<_> = chain.paths().into_iter().cloned().collect();
    let running: Vec<_> =
        paths.iter().filter(|path| !indexes(path).is_empty() && is_of_each(path)).collect();
    // `A[i] < A[j]` compares two places of one list, so it needs its indexes.
    let has_other_indexes = |path: &&Path| {
        running.iter().any(|other| other.name == path.name && indexes(other) != indexes(path))
    };
    // `A[i] < B[j]` is about every pair, and without its indexes it would be about rows.
    let first_index = |term: &Term| {
        Some(term.paths().into_iter().find(|path| running.contains(path))?.steps[0].clone())
    };
    let is_of_pairs = |(left, _, right): (&Term, Comparison, &Term)| {
        first_index(left).zip(first_index(right)).is_some_and(|(own, other)| own != other)
    };
    if running.iter().any(has_other_indexes) || chain.comparisons().any(is_of_pairs) {
        return None;
    }
    // The axis that the `i` in `P[i] < i` runs along. The file counts from 0, so that `i` gets the
    // statement's first subscript added.
    let axis_of = |letter: &Path| {
        let step = Step::Each(letter.to_string());
        running.iter().find_map(|list| {
            input.variable(&list.name)?.axes.get(list.steps.iter().position(|own| *own == step)?)
        })
    };
    let uses_index =
        paths.iter().any(|path| input.variable(&path.name).is_none() && axis_of(path).is_some());
    let mut respell = |leaf: &mut Term| {
        let Term::Path(path) = leaf else { return };
        match (input.variable(&path.name), axis_of(path)) {
            (Some(variable), _) if is_of_each(path) && !uses_index => {
                let indexes = (0..indexes(path).len()).map(Index::usual).collect();
                let mention =
                    Mention { variable, indexes, is_length: path.steps.contains(&Step::Length) };
                let is_lists_length =
                    mention.is_length && mention.indexes.is_empty() && !variable.is_text;
                if !is_lists_length
                    && let Some(respelled) = mention.for_layout().and_then(|mention| mention.path())
                {
                    *path = respelled;
                }
            }
            (None, Some(axis)) => *leaf = lines::plus(leaf.clone(), axis.first as i128),
            _ => {}
        }
    };
    chain.groups.iter_mut().flatten().for_each(|term| for_each_leaf(term, &mut respell));
    Some(chain)
}
