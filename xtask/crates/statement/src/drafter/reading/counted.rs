//! Sentences whose subject is a number that the input only implies: calls, a sum or nodes.

use std::sync::LazyLock;

use regex_lite::Regex;
use xtask_constraints::syntax::{Comparison, Operator, Path, Statement, Term};

use super::expression;
use super::predicates::{self, compile};
use super::subject::Subject;
use crate::drafter::vocabulary::Vocabulary;
use crate::drafter::{groups, lines};
use crate::regex;

pub fn read(text: &str, words: &Vocabulary) -> Option<Vec<Statement>> {
    if let Some(line) = calls(text, words) {
        return Some(vec![line]);
    }
    let found = regex!(r"(?i)^(?:the )?(?:total )?(sum|number) of (.+?) (is|are|will|does|do|doesn't|won't|==|<=)( .*)$").captures(text)?;
    let derived = if found[1].eq_ignore_ascii_case("sum") {
        vec![sum(&found[2], words)?]
    } else {
        nodes(&found[2], words)?
    };
    let predicate = format!("{}{}", &found[3], &found[4]).replace("<=", "at most");
    let subject = Subject { derived, ..Subject::default() };
    let said = predicates::read(&predicate, &subject, words);
    if said.lines.is_empty() {
        let value =
            expression::term(&regex!(r"^(?:is|==|will be) ").replace(&predicate, ""), words)?;
        return Some(vec![lines::chain(vec![subject.derived, vec![value]], Comparison::Equal)]);
    }
    if said.is_whole() { Some(said.lines) } else { None }
}

/// Those of `names` that are words of `text`.
fn named_in<'a>(text: &str, names: impl IntoIterator<Item = &'a String>) -> Vec<&'a String> {
    names
        .into_iter()
        .filter(|name| regex!(r"\w+").find_iter(text).any(|word| word.as_str() == *name))
        .collect()
}

fn calls(text: &str, words: &Vocabulary) -> Option<Statement> {
    static LIMITS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        [
            r"^at most # (?:total )?calls,? (?:in )?(?:total,? )?(?:will be|are) made (?:in total )?(?:to|for) (?<methods>.*?)(?: in total)?$",
            r"^(?<methods>[\w, ]+) will be called at most # times(?: in total)?$",
            r"^there will be at most # (?:calls|operations) (?:to|made to|considering both methods:) (?<methods>.*)$",
        ]
        .map(compile)
    });
    if words.methods.is_empty() {
        return None;
    }
    let found = LIMITS.iter().find_map(|pattern| pattern.captures(text))?;
    let most = expression::term(groups(&found).find(|group| *group != &found["methods"])?, words)?;
    let methods = named_in(&found["methods"], &words.methods);
    let is_each = found["methods"].contains("each");
    if methods.is_empty() || methods.len() == words.methods.len() && !is_each {
        return Some(lines::between(Term::Integer(1), vec![lines::named("calls")], most));
    }
    let each = methods.into_iter().map(|method| Term::Calls(method.clone()));
    let counts = if is_each {
        each.collect()
    } else {
        vec![each.reduce(|sum, next| Term::binary(Operator::Add, sum, next))?]
    };
    Some(lines::chain(vec![counts, vec![most]], Comparison::AtMost))
}

/// "`n` over all test cases".
fn sum(phrase: &str, words: &Vocabulary) -> Option<Term> {
    let across = regex!(
        r" (?:over|across|for|in|among) (?:all |the )*(?:test ?cases|tests|queries|i)(?: in .*)?$"
    );
    let phrase = across.replace(phrase, "");
    let found =
        regex!(r"(?i)^(?:all |the )*(?:lengths? of (\S+)|values of )?(.*)").captures(&phrase)?;
    let summed = match found.get(1) {
        Some(list) => format!("|{}|{}", list.as_str(), &found[2]),
        None => found[2].into(),
    };
    Some(Term::Sum(expression::term(&summed, words)?.into()))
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
