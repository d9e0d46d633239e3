//! What a phrase may say of a subject, and the lines for that.

use std::ops::Range;

use xtask_constraints::syntax::{Comparison, Operator, Path, Property, Set, Statement, Term};

use super::formula;
use super::subject::{Measure, Subject};
use crate::drafter::lines;
use crate::drafter::vocabulary::Vocabulary;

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
    SameLength,
    /// Each value is one of the operand's, or with none, of the only tree's.
    OneOfList,
    /// The list is in this order by the operand, which is one of its parts.
    SortedBy(Property),
    /// The subject fits in a signed integer of this many bits.
    FitsBits(i128),
    NoLeadingZero {
        allows_zero: bool,
    },
    Decimals,
    /// The phrase only allows something, and gives no line.
    Nothing,
}

/// Words that were taken out of a clause.
pub struct Phrase {
    pub span: Range<usize>,
    /// `None` if no line says what the words mean.
    pub lines: Option<Vec<Statement>>,
}

impl Says {
    /// The lines for the phrase. `None` if the phrase does not apply to this subject.
    pub fn lines(
        &self,
        subject: &Subject,
        operands: Vec<Term>,
        input: &Vocabulary,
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
                input,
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
            (Self::SameLength, []) => return subject.has_one_length(),
            (Self::OneOfList, [Term::Path(list)]) => {
                Statement::In(subject.each_path()?, Set::ValuesOf(list.clone()))
            }
            (Self::OneOfList, []) if input.trees.len() == 1 => {
                Statement::In(subject.each_path()?, Set::ValuesOf(Path::named(&input.trees[0])))
            }
            (Self::SortedBy(order), [Term::Path(part)]) if part.steps.is_empty() => {
                lines::each_is(vec![part.clone()], order.clone())
            }
            (Self::FitsBits(bits), []) => lines::between(
                lines::negated(power(2, bits - 1)),
                subject.terms(Measure::Each)?,
                lines::plus(power(2, bits - 1), -1),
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
