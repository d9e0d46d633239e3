//! What a clause says about some values, by the table of phrases.

use regex_lite::Regex;
use xtask_constraints::syntax::{Comparison, Operator, Property, Set, Statement, Term};

use super::phrases::{FILLER, PREDICATES};
use super::subject::Subject;
use super::{Table, alphabet, compiled, expression};
use crate::drafter::vocabulary::Vocabulary;
use crate::drafter::{groups, lines};
use crate::regex;

const OPERAND: &str = r"(?:\d+(?:\.\d+)?[A-Za-z]?\b|\|\w+\||(?:min|max)? ?\([^()]+\)|[A-Za-z]\w*(?:\[[^\[\]]+\])*(?:\.length)?)";

pub static TABLE: Table<Says> = Table::new(|| compiled(PREDICATES, compile));

/// What a phrase says. Its operands are what the `#`s of its pattern matched.
#[derive(Clone, PartialEq)]
pub enum Says {
    Between(Measure),
    AtMost(Measure),
    AtLeast(Measure),
    Below(Measure),
    Above(Measure),
    Exactly(Measure),
    /// At least this number.
    From(Measure, i128),
    AbsoluteAtMost,
    /// The remainder by 2.
    Parity(i128),
    MultipleOf,
    Is(Property),
    PermutationOfRange,
    PermutationOf,
    Nothing,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    /// Each number of the subject.
    Each,
    Length,
}

/// What was understood of a clause.
#[derive(Default)]
pub struct Said {
    pub lines: Vec<Statement>,
    /// The words that gave no line.
    pub rest: String,
    /// Some words were taken out, and no line says what they do.
    pub is_partial: bool,
}

impl Said {
    pub fn is_whole(&self) -> bool {
        !self.is_partial && is_filler(&self.rest)
    }
}

/// The pattern with `#` made an expression, which may not start or end inside a word.
pub fn compile(pattern: &str) -> Regex {
    let expression = format!(r"(-?{OPERAND}(?: ?[-+*/^] ?{OPERAND})*)");
    Regex::new(&format!("(?i)(?:^|[^A-Za-z0-9^.-])(?:{})", pattern.replace('#', &expression)))
        .expect("the phrase is valid")
}

pub fn is_filler(text: &str) -> bool {
    let is_separator = |character: char| character.is_whitespace() || ",.:()".contains(character);
    let mut words = text.split(is_separator).filter(|word| !word.is_empty());
    words.all(|word| FILLER.split_whitespace().any(|filler| word.eq_ignore_ascii_case(filler)))
}

pub fn read(text: &str, subject: &Subject, words: &Vocabulary) -> Said {
    let mut said = Said { rest: text.into(), ..Said::default() };
    if subject.is_text() {
        alphabet::take(&mut said, subject);
    }
    for (pattern, says) in TABLE.iter() {
        let Some(found) = pattern.captures(&said.rest) else { continue };
        let Some(whole) = found.get(0) else { continue };
        if said.rest[whole.end()..].starts_with(|next: char| next.is_ascii_alphabetic()) {
            continue;
        }
        let operands: Option<Vec<_>> = groups(&found).map(|text| operand(text, words)).collect();
        let Some(operands) = operands else { continue };
        match says.lines(subject, operands) {
            Some(lines) => said.lines.extend(lines),
            None => said.is_partial = true,
        }
        said.rest.replace_range(whole.range(), " ");
    }
    if !subject.is_text() {
        take_choice(&mut said, subject);
    }
    said
}

fn operand(text: &str, words: &Vocabulary) -> Option<Term> {
    let is_prose =
        regex!("^[a-z]{3,}$").is_match(text.trim()) && words.mentions(text.trim()).is_none();
    if is_prose { None } else { expression::term(text, words) }
}

/// "0, 1 or 2".
fn take_choice(said: &mut Said, subject: &Subject) {
    let numbers = regex!(r"-?\d+(?:,? (?:or|and|또는) -?\d+|, ?-?\d+)+");
    let Some(found) = numbers.find(&said.rest) else { return };
    let members =
        regex!(r"-?\d+").find_iter(found.as_str()).map(|number| number.as_str().parse().ok());
    match (subject.each_path(), members.collect()) {
        (Some(paths), Some(members)) => {
            said.lines.push(Statement::In(paths, Set::Numbers(members)))
        }
        _ => said.is_partial = true,
    }
    said.rest = numbers.replace(&said.rest, " ").replace(['{', '}'], "").replace("중 하나", "");
}

impl Says {
    /// `None` if it cannot be said of this subject.
    fn lines(&self, subject: &Subject, operands: Vec<Term>) -> Option<Vec<Statement>> {
        use Comparison::{AtMost, Equal, Less};
        let capped = |measure, link, bound: &Term| {
            Some(lines::chain(vec![subject.terms(measure)?, vec![bound.clone()]], link))
        };
        let floored = |measure, link, bound: &Term| {
            Some(lines::chain(vec![vec![bound.clone()], subject.terms(measure)?], link))
        };
        let with_remainder = |divisor: &Term, remainder| {
            let line = |value| {
                lines::compare(
                    Term::binary(Operator::Remainder, value, divisor.clone()),
                    Equal,
                    Term::Integer(remainder),
                )
            };
            Some(subject.terms(Measure::Each)?.into_iter().map(line).collect())
        };
        Some(vec![match (self, &operands[..]) {
            (Self::Between(measure), [low, high]) => {
                lines::between(low.clone(), subject.terms(*measure)?, high.clone())
            }
            (Self::AtMost(measure), [bound]) => capped(*measure, AtMost, bound)?,
            (Self::Below(measure), [bound]) => capped(*measure, Less, bound)?,
            (Self::Exactly(measure), [value]) => capped(*measure, Equal, value)?,
            (Self::AtLeast(measure), [bound]) => floored(*measure, AtMost, bound)?,
            (Self::Above(measure), [bound]) => floored(*measure, Less, bound)?,
            (Self::From(measure, least), []) => floored(*measure, AtMost, &Term::Integer(*least))?,
            (Self::AbsoluteAtMost, [bound]) => lines::between(
                lines::negated(bound.clone()),
                subject.terms(Measure::Each)?,
                bound.clone(),
            ),
            (Self::Parity(remainder), []) => return with_remainder(&Term::Integer(2), *remainder),
            (Self::MultipleOf, [divisor]) => return with_remainder(divisor, 0),
            (Self::Is(property), []) => return subject.is(property.clone()),
            (Self::PermutationOfRange, [first, last]) => {
                return subject.is(Property::PermutationOfRange([first.clone(), last.clone()]));
            }
            (Self::PermutationOf, [Term::Path(other)]) => {
                return subject.is(Property::PermutationOf(other.clone()));
            }
            (Self::Nothing, _) => return Some(Vec::new()),
            _ => return None,
        }])
    }
}
