//! What a clause says about some values, by the table of phrases.

use xtask_constraints::syntax::{Set, Statement, Term};

use super::filler::is_filler;
use super::operands::{operands, phrase_span};
use super::phrases::PREDICATES;
use super::says::Phrase;
use super::stance::{self, Stance};
use super::subject::Subject;
use super::{alphabet, expression};
use crate::drafter::vocabulary::Vocabulary;
use crate::pattern::patterns;
use crate::text::{blank, first_group};

patterns! {
    CLAUSE_ENDING, like "이하이고,": r"(?:[^다](고|며),?|([,.]))$";
    OR, like "or": r"\bor\b|또는|거나";
    LOWERCASE_WORD, like "the": "^[a-z]{3,}$";
    CHOICE_OF_NUMBERS, like "0, 1 or 2":
        r"\{?-?\d+(?:(?:,? (?:or|and|또는)|[와과]|이?나) -?\d+|, ?-?\d+)+\}?(?: 중 하나\S*)?";
    COUNTER_OR_BRACKET, like "개": r"^ ?(?:[번개명]|\))";
    INTEGER, like "-1": r"-?\d+";
}

/// What was understood of a clause.
#[derive(Default)]
pub struct Understood {
    pub lines: Vec<Statement>,
    /// The words that gave no line.
    pub rest: String,
    /// A phrase was taken out, and no line says what it means.
    pub is_partial: bool,
    /// How many phrases were taken out.
    pub phrases: usize,
}

impl Understood {
    pub fn is_whole(&self) -> bool {
        !self.is_partial && is_filler(&self.rest)
    }
}

pub fn read(text: &str, subject: &Subject, input: &Vocabulary) -> Understood {
    let (mut rest, mut phrases) = (text.to_owned(), Vec::new());
    if subject.is_text() {
        phrases.extend(alphabet::take(&mut rest, subject));
    }
    for (pattern, says) in PREDICATES.iter() {
        let Some(found) = pattern.captures(&rest) else { continue };
        let mut span = phrase_span(&found);
        // A Korean phrase runs to the end of its word. An ending that closes the clause stays in
        // the text, because `stance` needs it.
        if let Some(ending) = CLAUSE_ENDING.captures(&rest[span.clone()]) {
            span.end = span.start + first_group(&ending).map_or(0, |mark| mark.start());
        }
        // A match that ends inside an English word does not count.
        if rest[..span.end].ends_with(|last: char| last.is_ascii())
            && rest[span.end..].starts_with(|next: char| next.is_ascii_alphabetic())
        {
            continue;
        }
        let Some(operands) = operands(&found).map(|text| operand(text, input)).collect() else {
            continue;
        };
        phrases.push(Phrase { span: span.clone(), lines: says.lines(subject, operands, input) });
        blank(&mut rest, span);
    }
    phrases.extend(take_choice(&mut rest, subject));

    // "Even or less than 5" promises neither of the two.
    let is_alternative = |pair: &[Phrase]| {
        let between = rest.get(pair[0].span.end..pair[1].span.start).unwrap_or_default();
        OR.is_match(between)
            || rest.get(pair[0].span.end..).is_some_and(|after| after.starts_with("거나"))
    };
    phrases.sort_by_key(|phrase| phrase.span.start);
    let has_alternatives = phrases.windows(2).any(is_alternative);
    let mut said = Understood { phrases: phrases.len(), ..Understood::default() };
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

fn operand(text: &str, input: &Vocabulary) -> Option<Term> {
    const NUMERALS: [&str; 9] =
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    if let Some(at) = NUMERALS.iter().position(|numeral| *numeral == text) {
        return Some(Term::Integer(at as i128 + 1));
    }
    let is_prose = LOWERCASE_WORD.is_match(text.trim()) && input.mentions(text.trim()).is_none();
    if is_prose { None } else { expression::term(text, input) }
}

/// Blanks a choice such as "0, 1 or 2" out of `text`.
fn take_choice(text: &mut String, subject: &Subject) -> Option<Phrase> {
    let found = CHOICE_OF_NUMBERS.find(text)?;
    // "1, 2, ..., N" is not a choice, and neither is a list that counts something.
    if text.contains("...") || COUNTER_OR_BRACKET.is_match(&text[found.end()..]) {
        return None;
    }
    let (span, members) =
        (found.range(), INTEGER.find_iter(found.as_str()).map(|number| number.as_str()));
    let set = set_of(members.collect(), subject.is_text());
    let lines = subject.each_path().zip(set).map(|(paths, set)| vec![Statement::In(paths, set)]);
    blank(text, span.clone());
    Some(Phrase { span, lines })
}

/// The members as a set of characters, or else of numbers.
pub fn set_of(members: Vec<&str>, is_text: bool) -> Option<Set> {
    if is_text {
        members.iter().map(|member| member.parse().ok()).collect::<Option<_>>().map(Set::Characters)
    } else {
        members.iter().map(|member| member.parse().ok()).collect::<Option<_>>().map(Set::Numbers)
    }
}
