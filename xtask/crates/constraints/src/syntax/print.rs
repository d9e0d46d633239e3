//! Prints the syntax as the parser reads it.

use std::fmt::{Display, Formatter, Result};

use xtask_constraints_core::range::Operator;
use xtask_constraints_core::real::real_text;
use xtask_model::value::Value;

use super::layout::{Content, Ending, Entry, Item, Layout};
use super::statement::{GraphKind, Property, Set, Statement};
use super::term::{Chain, Path, Step, Term};
use super::{Line, Parameters};

/// A term's precedence. A term needs brackets inside one of higher precedence.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Sum,
    Product,
    Sign,
    Atom,
}

fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

fn quoted(text: &str) -> String {
    Value::Text(text.into()).to_line()
}

/// A literal of a layout. Only a number needs no quotes.
fn literal(word: &str) -> String {
    let is_number = word.parse::<i64>().is_ok_and(|number| number.to_string() == word);
    if is_number { word.into() } else { quoted(word) }
}

/// The name of a method or of a kind of line.
fn label(word: &str) -> String {
    let is_name = word.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && word.chars().all(|c| c.is_alphanumeric() || c == '_');
    if is_name { word.into() } else { literal(word) }
}

impl Display for Line {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Comment(text) => write!(f, "# {}", joined(text.lines(), " ")),
            Self::Unmodelled(text) => write!(f, "? {}", joined(text.lines(), " ")),
            Self::Layout(layout) => layout.fmt(f),
            Self::Parameters(parameters) => parameters.fmt(f),
            Self::Stated(statement) => statement.fmt(f),
            Self::Guessed(statement) => write!(f, "~ {statement}"),
        }
    }
}

impl Display for Parameters {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match &self.method {
            Some(method) => write!(f, "parameters of {method}: {}", self.names.join(", ")),
            None => write!(f, "parameters: {}", self.names.join(", ")),
        }
    }
}

/// Several lines, with no line end after the last.
impl Display for Layout {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_str(if self.is_guess { "~ input:" } else { "input:" })?;
        block(f, &self.entries, 1)
    }
}

fn block(f: &mut Formatter, entries: &[Entry], depth: usize) -> Result {
    for Entry { content, .. } in entries {
        write!(f, "\n{}", "  ".repeat(depth))?;
        let body = match content {
            Content::Items(items) => {
                f.write_str(&joined(items, " "))?;
                continue;
            }
            Content::OneOf(lines) => {
                f.write_str("one of:")?;
                block(f, lines, depth + 1)?;
                continue;
            }
            Content::Repeat { count, body } => {
                write!(f, "{count} times:")?;
                body
            }
            Content::Until { count, ending, body } => {
                write!(f, "{count} times until {ending}:")?;
                body
            }
        };
        match &body[..] {
            [Entry { content: Content::Items(items), .. }] => write!(f, " {}", joined(items, " "))?,
            _ => block(f, body, depth + 1)?,
        }
    }
    Ok(())
}

impl Display for Ending {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::EndOfFile => f.write_str("end"),
            Self::Line(line) => f.write_str(&quoted(line)),
        }
    }
}

impl Display for Item {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::One(name) => f.write_str(name),
            Self::Many(name, count) => write!(f, "{name}[{count}]"),
            Self::Grid(name, rows, columns) => write!(f, "{name}[{rows}][{columns}]"),
            Self::Literal(word) => f.write_str(&literal(word)),
        }
    }
}

impl Display for Statement {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let subject = |paths: &Vec<Path>| match &paths[..] {
            [path] => path.to_string(),
            _ => format!("({})", joined(paths, ", ")),
        };
        match self {
            Self::Chain(chain) => chain.fmt(f),
            Self::Parts(path, names) => write!(f, "{path} = [{}]", names.join(", ")),
            Self::In(paths, set) => write!(f, "{} in {set}", joined(paths, ", ")),
            Self::Is(subjects, property) => {
                write!(f, "{} is {property}", joined(subjects.iter().map(subject), ", "))
            }
            Self::Matches(paths, pattern) => {
                write!(f, "{} matches {}", joined(paths, ", "), quoted(pattern))
            }
            Self::Before(kinds, chain) => {
                write!(f, "before {}: {chain}", joined(kinds.iter().map(|kind| label(kind)), ", "))
            }
        }
    }
}

impl Display for Chain {
    fn fmt(&self, f: &mut Formatter) -> Result {
        for (at, group) in self.groups.iter().enumerate() {
            f.write_str(&joined(group, ", "))?;
            if let Some(link) = self.links.get(at) {
                write!(f, " {} ", link.symbol())?;
            }
        }
        Ok(())
    }
}

impl Display for Set {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Characters(characters) => f.write_str(&quoted(&alphabet(characters))),
            Self::Numbers(numbers) => write!(f, "{{{}}}", joined(numbers, ", ")),
            Self::Words(words) => {
                write!(f, "{{{}}}", joined(words.iter().map(|word| quoted(word)), ", "))
            }
            Self::ValuesOf(path) => path.fmt(f),
        }
    }
}

/// Four or more digits or letters in a row become a range, and `-` itself goes last.
fn alphabet(characters: &[char]) -> String {
    if characters.iter().copied().eq(' '..='~') {
        return " -~".into();
    }
    let follows = |&a: &char, &b: &char| {
        a.is_alphanumeric() && b.is_alphanumeric() && a as u32 + 1 == b as u32
    };
    let others: Vec<char> = characters.iter().copied().filter(|&c| c != '-').collect();
    let mut spelling = String::new();
    for run in others.chunk_by(follows) {
        match run {
            [first, _, _, .., last] => spelling.extend([*first, '-', *last]),
            _ => spelling.extend(run),
        }
    }
    if others.len() < characters.len() {
        spelling.push('-');
    }
    spelling
}

impl Display for Property {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_str(match self {
            Self::Sorted { strictly: false, descending: false } => "sorted",
            Self::Sorted { strictly: false, descending: true } => "sorted downward",
            Self::Sorted { strictly: true, descending: false } => "increasing",
            Self::Sorted { strictly: true, descending: true } => "decreasing",
            Self::Distinct => "distinct",
            Self::Bst => "bst",
            Self::Symmetric => "symmetric",
            Self::Balanced => "balanced",
            Self::Word => "word",
            Self::Real { decimals } => return write!(f, "real with {decimals} decimals"),
            Self::DisjointFrom(other) => return write!(f, "disjoint from {other}"),
            Self::PermutationOf(other) => return write!(f, "permutation of {other}"),
            Self::PermutationOfRange([first, last]) => {
                return write!(f, "permutation of {first}..{last}");
            }
            Self::Graph(kind, [first, last]) => return write!(f, "{kind} on {first}..{last}"),
        })
    }
}

impl Display for GraphKind {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_str(match self {
            Self::Simple => "graph",
            Self::Connected => "connected graph",
            Self::ConnectedMultigraph => "connected",
            Self::Tree => "tree",
            Self::Dag => "dag",
        })
    }
}

impl Display for Path {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_str(&self.name)?;
        self.steps.iter().try_for_each(|step| match step {
            Step::Each(letter) => write!(f, "[{letter}]"),
            Step::At(position) => write!(f, "[{position}]"),
            Step::Length => f.write_str(".length"),
        })
    }
}

impl Display for Term {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let (operator, [left, right]) = match self {
            Self::Integer(integer) => return integer.fmt(f),
            Self::Real { scaled, decimals } => {
                return f.write_str(&real_text(*scaled, (*decimals).max(1)));
            }
            Self::Text(text) => return f.write_str(&quoted(text)),
            Self::Path(path) => return path.fmt(f),
            Self::Negated(term) => return write!(f, "-{}", operand(term, Binding::Sign)),
            Self::Sum(term) => return write!(f, "sum({term})"),
            Self::Count(chain) => return write!(f, "count({chain})"),
            Self::Calls(kind) => return write!(f, "calls({})", label(kind)),
            Self::Binary(operator, terms) => (operator, &**terms),
        };
        let (symbol, on_left, on_right) = match operator {
            Operator::Add => (" + ", Binding::Sum, Binding::Product),
            Operator::Subtract => (" - ", Binding::Sum, Binding::Product),
            Operator::Multiply => (" * ", Binding::Product, Binding::Sign),
            Operator::Divide => (" / ", Binding::Product, Binding::Sign),
            Operator::Remainder => (" % ", Binding::Product, Binding::Sign),
            Operator::Power => ("^", Binding::Atom, Binding::Sign),
            Operator::Min => return write!(f, "min({left}, {right})"),
            Operator::Max => return write!(f, "max({left}, {right})"),
        };
        write!(f, "{}{symbol}{}", operand(left, on_left), operand(right, on_right))
    }
}

/// The term's text, in brackets if it binds less tightly than `wanted`.
fn operand(term: &Term, wanted: Binding) -> String {
    use Operator::{Add, Divide, Multiply, Power, Remainder, Subtract};
    let own = match term {
        Term::Binary(Add | Subtract, _) => Binding::Sum,
        Term::Binary(Multiply | Divide | Remainder, _) => Binding::Product,
        Term::Binary(Power, _) | Term::Negated(_) => Binding::Sign,
        Term::Integer(..0) | Term::Real { scaled: ..0, .. } => Binding::Sign,
        _ => Binding::Atom,
    };
    if own < wanted { format!("({term})") } else { term.to_string() }
}

#[cfg(test)]
mod tests {
    use crate::syntax::parse;

    fn printed(text: &str) -> String {
        parse(text).unwrap().iter().map(|(_, line)| format!("{line}\n")).collect()
    }

    #[test]
    fn every_kind_of_line_prints_as_it_was_read() {
        let text = r##"# a comment
~ input:
  N -1 A[2 * N]
  grid[N][N - 1]
  T times until "0 0": a b
  Q times until end:
    one of:
      "set" r c
      3 k
parameters of put: key, value
? a promise # with its sign
~ -10^9 <= a, b < (c + 1) * -(d - (e - 1)) <= (-2)^3^2
-0.50 < min(x, sum(A[i] % 2)) != matches.length
count(grid[i][-1] == "#") == calls(3) + calls("+")
edges[i] = [u, v]
s, t in "a-z01\"-"
op in {"a", "b"}
x in {-1, 5}
p in root
(u, v) is connected graph on 0..n - 1
x, y is disjoint from u
s matches "\\d+|-"
before pop, 2: calls(pop) < calls(push)
"##;
        assert_eq!(printed(text), text);
    }

    #[test]
    fn lines_are_read_as_people_type_them() {
        assert_eq!(printed("1≤n<=10**5  # up to 100,000"), "1 <= n <= 10^5\n");
        assert_eq!(printed("input: # it\n\t~ N # count\n~1<N"), "~ input:\n  N\n~ 1 < N\n");
    }
}
