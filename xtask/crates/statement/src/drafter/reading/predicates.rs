//! What a clause says about some values, by the table of phrases.

use std::ops::Range;

use regex_lite::{Captures, Regex};
use xtask_constraints::syntax::{Comparison, Operator, Path, Property, Set, Statement, Term};

use super::cues::FILLER;
use super::phrases::PREDICATES;
use super::stance::{self, Stance};
use super::subject::Subject;
use super::{Table, alphabet, compiled, expression, formula};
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
    /// Of two subjects, the second is a permutation of the first.
    Anagrams,
    SameLength,
    /// Each value is one of the operand's, or with none, of the only tree's.
    OneOfList,
    /// The list is in this order by the operand, which is one of its parts.
    SortedBy(Property),
    /// It is a signed integer of so many bits.
    FitsBits(i128),
    /// A number has so many digits, or a string so many characters.
    Digits,
    NoLeadingZero {
        allows_zero: bool,
    },
    Decimals,
    /// It allows something.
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
    /// How many phrases were taken out.
    pub phrases: usize,
}

/// Words that were taken out of a clause.
pub struct Phrase {
    pub span: Range<usize>,
    /// `None` if no line says what they do.
    pub lines: Option<Vec<Statement>>,
}

impl Said {
    pub fn is_whole(&self) -> bool {
        !self.is_partial && is_filler(&self.rest)
    }
}

/// The pattern with `#` made an expression, which may not start or end inside a word.
pub fn compile(pattern: &str) -> Regex {
    let expression = format!(r"(-?{OPERAND}(?: ?[-+*/^] ?{OPERAND})*)");
    Regex::new(&format!("(?i)(?:^|[^A-Za-z0-9^.-])({})", pattern.replace('#', &expression)))
        .expect("the phrase is valid")
}

/// Where the phrase of a compiled pattern is.
pub fn phrase_span(found: &Captures) -> Range<usize> {
    found.get(1).map_or(0..0, |phrase| phrase.range())
}

/// What the `#`s of a compiled pattern matched.
pub fn operands<'a>(found: &Captures<'a>) -> impl Iterator<Item = &'a str> {
    groups(found).skip(1)
}

pub fn is_filler(text: &str) -> bool {
    let is_separator = |character: char| character.is_whitespace() || ",.:()".contains(character);
    let mut words = text.split(is_separator).filter(|word| !word.is_empty());
    words.all(|word| FILLER.split_whitespace().any(|filler| word.eq_ignore_ascii_case(filler)))
}

pub fn read(text: &str, subject: &Subject, words: &Vocabulary) -> Said {
    let (mut rest, mut phrases) = (text.to_owned(), Vec::new());
    if subject.is_text() {
        phrases.extend(alphabet::take(&mut rest, subject));
    }
    for (pattern, says) in TABLE.iter() {
        let Some(found) = pattern.captures(&rest) else { continue };
        let mut span = phrase_span(&found);
        // A phrase may run on to the end of its word, but the end of the clause has to stay.
        if let Some(ending) = regex!(r"(?:[^다](고|며),?|([,.]))$")
            .captures(&rest[span.clone()])
            .and_then(|found| found.get(1).or(found.get(2)))
        {
            span.end = span.start + ending.start();
        }
        if rest[..span.end].ends_with(|last: char| last.is_ascii())
            && rest[span.end..].starts_with(|next: char| next.is_ascii_alphabetic())
        {
            continue;
        }
        let Some(operands) = operands(&found).map(|text| operand(text, words)).collect() else {
            continue;
        };
        phrases.push(Phrase { span: span.clone(), lines: says.lines(subject, operands, words) });
        stance::blank(&mut rest, span);
    }
    phrases.extend(take_choice(&mut rest, subject));

    // "Even or less than 5" says neither.
    let is_alternative = |pair: &[Phrase]| {
        let between = rest.get(pair[0].span.end..pair[1].span.start).unwrap_or_default();
        regex!(r"\bor\b|또는|거나").is_match(between)
            || rest.get(pair[0].span.end..).is_some_and(|after| after.starts_with("거나"))
    };
    phrases.sort_by_key(|phrase| phrase.span.start);
    let has_alternatives = phrases.windows(2).any(is_alternative);
    let mut said = Said { phrases: phrases.len(), ..Said::default() };
    for Phrase { span, lines } in phrases {
        match (stance::of(&rest, span), lines) {
            (Stance::Waived, _) => {}
            (Stance::Asserted, Some(lines)) if !has_alternatives => said.lines.extend(lines),
            _ => said.is_partial = true,
        }
    }
    said.rest = if said.phrases > 0 { stance::without_waivers(&rest) } else { rest };
    said
}

fn operand(text: &str, words: &Vocabulary) -> Option<Term> {
    const NUMERALS: [&str; 9] =
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    if let Some(at) = NUMERALS.iter().position(|numeral| *numeral == text) {
        return Some(Term::Integer(at as i128 + 1));
    }
    let is_prose =
        regex!("^[a-z]{3,}$").is_match(text.trim()) && words.mentions(text.trim()).is_none();
    if is_prose { None } else { expression::term(text, words) }
}

/// "0, 1 or 2".
fn take_choice(text: &mut String, subject: &Subject) -> Option<Phrase> {
    let found = regex!(
        r"\{?-?\d+(?:(?:,? (?:or|and|또는)|[와과]|이?나) -?\d+|, ?-?\d+)+\}?(?: 중 하나\S*)?"
    )
    .find(text)?;
    // Only a short list is a choice, and not one that dots go on from or that counts something.
    if text.contains("...") || regex!(r"^ ?(?:[번개명]|\))").is_match(&text[found.end()..]) {
        return None;
    }
    let (span, members) =
        (found.range(), regex!(r"-?\d+").find_iter(found.as_str()).map(|number| number.as_str()));
    let set = if subject.is_text() {
        members.map(|digit| digit.parse().ok()).collect::<Option<_>>().map(Set::Characters)
    } else {
        members.map(|number| number.parse().ok()).collect::<Option<_>>().map(Set::Numbers)
    };
    stance::blank(text, span.clone());
    Some(Phrase {
        span,
        lines: subject.each_path().zip(set).map(|(paths, set)| vec![Statement::In(paths, set)]),
    })
}

/// The lines for a string of digits that does not start with 0.
fn without_leading_zero(subject: &Subject, allows_zero: bool) -> Option<Vec<Statement>> {
    let strings = subject.each_path()?;
    Some(match (subject.is_text(), allows_zero) {
        (false, _) if subject.mentions.iter().all(|mention| mention.variable.dimensions == 0) => {
            Vec::new()
        }
        (false, _) => return None,
        (true, true) => vec![Statement::Matches(strings, "0|[1-9][0-9]*".into())],
        (true, false) => {
            let firsts = lines::terms(strings.into_iter().map(|string| string.at(0)));
            vec![lines::chain(vec![firsts, vec![Term::Text("0".into())]], Comparison::Unequal)]
        }
    })
}

impl Says {
    /// `None` if it cannot be said of this subject.
    fn lines(
        &self,
        subject: &Subject,
        operands: Vec<Term>,
        words: &Vocabulary,
    ) -> Option<Vec<Statement>> {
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
        let power = |base, exponent| {
            Term::binary(Operator::Power, Term::Integer(base), Term::Integer(exponent))
        };
        Some(vec![match (self, &operands[..]) {
            (Self::Between(measure), [low, high]) => formula::with_digits_as_text(
                lines::between(low.clone(), subject.terms(*measure)?, high.clone()),
                words,
            ),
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
            (Self::PermutationOfRange, []) => {
                let [length] = subject.terms(Measure::Length)?.try_into().ok()?;
                return subject.is(Property::PermutationOfRange([Term::Integer(1), length]));
            }
            (Self::PermutationOf, [Term::Path(other)]) => {
                return subject.is(Property::PermutationOf(other.clone()));
            }
            (Self::Anagrams, []) => match &subject
                .mentions
                .iter()
                .map(|mention| mention.list(false))
                .collect::<Option<Vec<_>>>()?[..]
            {
                [first, second] => {
                    lines::each_is(vec![second.clone()], Property::PermutationOf(first.clone()))
                }
                _ => return None,
            },
            (Self::SameLength, []) => return subject.has_one_length(),
            (Self::OneOfList, [Term::Path(list)]) => {
                Statement::In(subject.each_path()?, Set::ValuesOf(list.clone()))
            }
            (Self::OneOfList, []) if words.trees.len() == 1 => {
                Statement::In(subject.each_path()?, Set::ValuesOf(Path::named(&words.trees[0])))
            }
            (Self::SortedBy(order), [Term::Path(part)]) if part.steps.is_empty() => {
                lines::each_is(vec![part.clone()], order.clone())
            }
            (Self::FitsBits(bits), []) => lines::between(
                lines::negated(power(2, bits - 1)),
                subject.terms(Measure::Each)?,
                lines::plus(power(2, bits - 1), -1),
            ),
            (Self::Digits, [count]) if subject.is_text() => capped(Measure::Length, Equal, count)?,
            (Self::Digits, &[Term::Integer(count @ 2..=18)]) => lines::between(
                power(10, count - 1),
                subject.terms(Measure::Each)?,
                lines::plus(power(10, count), -1),
            ),
            (Self::NoLeadingZero { allows_zero }, []) => {
                return without_leading_zero(subject, *allows_zero);
            }
            (Self::Decimals, &[Term::Integer(decimals @ 1..=9)]) => {
                let names =
                    subject.mentions.iter().map(|mention| Path::named(&mention.variable.name));
                lines::each_is(names.collect(), Property::Real { decimals: decimals as u32 })
            }
            (Self::Nothing, _) => return Some(Vec::new()),
            _ => return None,
        }])
    }
}
