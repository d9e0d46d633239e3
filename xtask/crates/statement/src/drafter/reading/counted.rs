//! Sentences whose subject is a number that is not written in the input: the answer, a sum, or a
//! number of nodes.

use xtask_constraints::syntax::{Comparison, Statement, Term};

use super::subject::Subject;
use super::{expression, predicates};
use crate::drafter::lines;
use crate::drafter::vocabulary::Vocabulary;
use crate::pattern::patterns;
use crate::text::named_in;

patterns! {
    ABOUT_IMPLIED_NUMBER, like "The sum of n is at most 9":
        r"(?i)^(?:the )?(?:(?:total )?(?<kind>sum|number) of (?<what>.+?)
          |(?:final )?(?:answer|result|output)(?:\[i\])?)[ ]
        (?<predicate>(?:is|are|will|does|do|doesn't|won't|can|fits?|==|<=) .*)$";
    LEADING_IS, like "is 5": r"^(?:is|==|will be) ";
    OVER_ALL, like "n over all test cases":
        r" (?:over|across|for|in|among) (?:all |the )*(?:test ?cases|tests|queries|i)(?: in .*)?$";
    /// Group 1 is there for a sum of lengths. Group 2 is the rest.
    SUMMED, like "the lengths of S":
        r"(?i)^(?:all |the )*(?:lengths? of (?:the |all |strings? )*(\S+)
          |(?:values|elements) (?:of|in) )?(.*)";
    NEXT_SUM, like "n and the sum of m": r",? and the sum of ";
    NODES_IN, like "nodes in the tree": r"^(?:the )?nodes(?: (?:in|of) (.*))?$";
}

pub fn read(text: &str, input: &Vocabulary) -> Option<Vec<Statement>> {
    let found = ABOUT_IMPLIED_NUMBER.captures(text)?;
    let derived = match found.name("kind") {
        Some(kind) if kind.as_str().eq_ignore_ascii_case("sum") => sums(&found["what"], input)?,
        Some(_) => nodes(&found["what"], input)?,
        None => vec![input.answer()?],
    };
    let predicate = found["predicate"].replace("<=", "at most");
    let subject = Subject { derived, ..Subject::default() };
    let said = predicates::read(&predicate, &subject, input);
    if said.lines.is_empty() {
        let value = expression::term(&LEADING_IS.replace(&predicate, ""), input)?;
        return Some(vec![lines::relate(subject.derived, Comparison::Equal, vec![value])]);
    }
    if said.is_whole() { Some(said.lines) } else { None }
}

/// The sums in a phrase such as "`n` over all test cases" or "`n` and the sum of `m`".
fn sums(phrase: &str, input: &Vocabulary) -> Option<Vec<Term>> {
    // The file's `sum` is over all the tests.
    if input.has_tests
        && !OVER_ALL.find(phrase).is_some_and(|found| found.as_str().contains("test"))
    {
        return None;
    }
    let sum = |phrase: &str| {
        let found = SUMMED.captures(phrase)?;
        let summed = match found.get(1) {
            Some(list) => format!("|{}|{}", list.as_str(), &found[2]),
            None => found[2].into(),
        };
        Some(Term::Sum(expression::term(&summed, input)?.into()))
    };
    NEXT_SUM.split(&OVER_ALL.replace(phrase, "")).map(sum).collect()
}

/// The lengths of the trees or lists that "the nodes in the tree" means.
fn nodes(phrase: &str, input: &Vocabulary) -> Option<Vec<Term>> {
    let found = NODES_IN.captures(phrase)?;
    let place = found.get(1).map_or("", |place| place.as_str());
    let mut names = named_in(place, input.trees.iter().chain(&input.linked_lists));
    if names.is_empty() {
        if !place.contains("list") {
            names.extend(&input.trees);
        }
        if !place.contains("tree") {
            names.extend(&input.linked_lists);
        }
    }
    let lengths: Vec<_> = names.iter().map(|name| lines::length_of(name)).collect();
    if lengths.is_empty() { None } else { Some(lengths) }
}
