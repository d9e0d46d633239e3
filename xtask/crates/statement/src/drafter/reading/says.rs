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
    /// At least this fixed number, as in "positive". The phrase has no operand.
    From(Measure, i128),
    AbsoluteAtMost,
    /// The remainder by 2.
    Parity(i128),
    MultipleOf,
    Is(Property),
    PermutationOfRange,
    PermutationOf,
    SameLength,
    /// Each value is in the list that the operand names. With no operand, it is in the only tree.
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
            Some(lines::relate(subject.terms(measure)?, link, vec![bound.clone()]))
        };
        let floored = |measure, link, bound: &Term| {
            Some(lines::relate(vec![bound.clone()], link, subject.terms(measure)?))
        };
        let between = |measure, low, high| Some(lines::between(low, subject.terms(measure)?, high));
        let with_remainder = |divisor: &Term, remainder| {
            let line = |value| {
                let left_over = Term::binary(Operator::Remainder, value, divisor.clone());
                lines::compare(left_over, Equal, Term::Integer(remainder))
            };
            Some(subject.terms(Measure::Each)?.into_iter().map(line).collect())
        };

        Some(vec![match (self, &operands[..]) {
            (Self::Between(measure), [low, high]) => {
                formula::with_digits_as_text(between(*measure, low.clone(), high.clone())?, input)
            }
            (Self::AtMost(measure), [bound]) => capped(*measure, AtMost, bound)?,
            (Self::Below(measure), [bound]) => capped(*measure, Less, bound)?,
            (Self::Exactly(measure), [value]) => capped(*measure, Equal, value)?,
            (Self::AtLeast(measure), [bound]) => floored(*measure, AtMost, bound)?,
            (Self::Above(measure), [bound]) => floored(*measure, Less, bound)?,
            (Self::From(measure, least), []) => floored(*measure, AtMost, &Term::Integer(*least))?,
            (Self::AbsoluteAtMost, [bound]) => {
                between(Measure::Each, lines::negated(bound.clone()), bound.clone())?
            }
            (Self::Parity(remainder), []) => return with_remainder(&Term::Integer(2), *remainder),
            (Self::MultipleOf, [divisor]) => return with_remainder(divisor, 0),
            (Self::Is(property), []) => return subject.has_property(property.clone()),
            (Self::PermutationOfRange, [first, last]) => {
                return subject
                    .has_property(Property::PermutationOfRange([first.clone(), last.clone()]));
            }
            (Self::PermutationOfRange, []) => {
                let [length] = subject.terms(Measure::Length)?.try_into().ok()?;
                return subject
                    .has_property(Property::PermutationOfRange([Term::Integer(1), length]));
            }
            (Self::PermutationOf, [Term::Path(other)]) => {
                return subject.has_property(Property::PermutationOf(other.clone()));
            }
            (Self::SameLength, []) => return subject.equal_lengths(),
            (Self::OneOfList, [Term::Path(list)]) => {
                Statement::In(subject.each_path()?, Set::ValuesOf(list.clone()))
            }
            (Self::OneOfList, []) if input.trees.len() == 1 => {
                Statement::In(subject.each_path()?, Set::ValuesOf(Path::named(&input.trees[0])))
            }
            (Self::SortedBy(order), [Term::Path(part)]) if part.steps.is_empty() => {
                lines::each_is(vec![part.clone()], order.clone())
            }
            (Self::FitsBits(bits), []) => {
                let half = Term::binary(Operator::Power, Term::Integer(2), Term::Integer(bits - 1));
                between(Measure::Each, lines::negated(half.clone()), lines::plus(half, -1))?
            }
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
            let firsts = strings.into_iter().map(|string| Term::Path(string.at(0))).collect();
            vec![lines::relate(firsts, Comparison::Unequal, vec![Term::Text("0".into())])]
        }
    })
}
