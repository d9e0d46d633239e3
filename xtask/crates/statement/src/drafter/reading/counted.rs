//! Sentences whose subject is a number that the input only implies: the answer, a sum or nodes.

use xtask_constraints::syntax::{Comparison, Path, Statement, Term};

use super::subject::Subject;
use super::{expression, named_in, predicates};
use crate::drafter::lines;
use crate::drafter::vocabulary::Vocabulary;
use crate::regex;

pub fn read(text: &str, words: &Vocabulary) -> Option<Vec<Statement>> {
    let found = regex!(
        r"(?ix)^(?:the\ )?(?: (?:total\ )?(?<kind>sum|number)\ of\ (?<what>.+?) | (?:final\ )?(?:answer|result|output)(?:\[i\])? )
        \ (?<predicate>(?:is|are|will|does|do|doesn't|won't|can|fits?|==|<=)\ .*)$"
    )
    .captures(text)?;
    let derived = match found.name("kind") {
        Some(kind) if kind.as_str().eq_ignore_ascii_case("sum") => sums(&found["what"], words)?,
        Some(_) => nodes(&found["what"], words)?,
        None => vec![words.answer()?],
    };
    let predicate = found["predicate"].replace("<=", "at most");
    let subject = Subject { derived, ..Subject::default() };
    let said = predicates::read(&predicate, &subject, words);
    if said.lines.is_empty() {
        let value =
            expression::term(&regex!(r"^(?:is|==|will be) ").replace(&predicate, ""), words)?;
        return Some(vec![lines::chain(vec![subject.derived, vec![value]], Comparison::Equal)]);
    }
    if said.is_whole() { Some(said.lines) } else { None }
}

/// "`n` over all test cases", "`n` and the sum of `m`".
fn sums(phrase: &str, words: &Vocabulary) -> Option<Vec<Term>> {
    let across = regex!(
        r" (?:over|across|for|in|among) (?:all |the )*(?:test ?cases|tests|queries|i)(?: in .*)?$"
    );
    // The file's `sum` is over all the tests.
    if words.has_tests && !across.find(phrase).is_some_and(|found| found.as_str().contains("test"))
    {
        return None;
    }
    let sum = |phrase: &str| {
        let found = regex!(r"(?i)^(?:all |the )*(?:lengths? of (?:the |all |strings? )*(\S+)|(?:values|elements) (?:of|in) )?(.*)").captures(phrase)?;
        let summed = match found.get(1) {
            Some(list) => format!("|{}|{}", list.as_str(), &found[2]),
            None => found[2].into(),
        };
        Some(Term::Sum(expression::term(&summed, words)?.into()))
    };
    regex!(r",? and the sum of ").split(&across.replace(phrase, "")).map(sum).collect()
}

/// The lengths of the trees or lists that "the nodes in the tree" means.
fn nodes(phrase: &str, words: &Vocabulary) -> Option<Vec<Term>> {
    let found = regex!(r"^(?:the )?nodes(?: (?:in|of) (.*))?$").captures(phrase)?;
    let place = found.get(1).map_or("", |place| place.as_str());
    let mut names = named_in(place, words.trees.iter().chain(&words.linked_lists));
    if names.is_empty() {
        if !place.contains("list") {
            names.extend(&words.trees);
        }
        if !place.contains("tree") {
            names.extend(&words.linked_lists);
        }
    }
    if names.is_empty() {
        None
    } else {
        Some(lines::terms(names.iter().map(|name| Path::named(name).length())))
    }
}
