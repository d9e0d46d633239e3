//! How often, and when, a design problem's methods are called, or a layout's kinds of line come.

use std::sync::LazyLock;

use regex_lite::Regex;
use xtask_constraints::syntax::{Chain, Comparison, Operator, Statement, Term};

use super::predicates::{compile, operands};
use super::{expression, named_in};
use crate::drafter::lines;
use crate::drafter::vocabulary::Vocabulary;
use crate::regex;

const LIMITS: [&str; 4] = [
    r"^at most # (?:total )?calls,? (?:in )?(?:total,? )?(?:will be|are) made(?: in total)?(?: (?:to|for) (?<methods>.*?))?(?: in total)?$",
    r"^(?<methods>[\w, ()]+) will be called at most # times(?: in total)?$",
    r"^there (?:will be|are) at most # (?:total )?(?:calls|operations)(?: in total)?(?: (?:to|made to|considering both methods:) (?<methods>.*))?$",
    r"^(?:the )?(?:total )?(?:number of )?calls(?: (?:of|to) (?<methods>[\w, ()]+?))? (?:is between \[1, ?#\]|(?:is at most|(?:will|does) not exceed) #)$",
];

const ORDINALS: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];

pub fn read(text: &str, words: &Vocabulary) -> Option<Statement> {
    if words.methods.is_empty() {
        return None;
    }
    limit(text, words).or_else(|| at_least_one(text, words)).or_else(|| not_empty(text, words))
}

fn total<'a>(methods: impl IntoIterator<Item = &'a String>) -> Option<Term> {
    let each = methods.into_iter().map(|method| Term::Calls(method.clone()));
    each.reduce(|sum, next| Term::binary(Operator::Add, sum, next))
}

fn limit(text: &str, words: &Vocabulary) -> Option<Statement> {
    static PATTERNS: LazyLock<[Regex; 4]> = LazyLock::new(|| LIMITS.map(compile));
    let found = PATTERNS.iter().find_map(|pattern| pattern.captures(text))?;
    let named = found.name("methods").map_or("", |methods| methods.as_str());
    let most = expression::term(operands(&found).find(|operand| *operand != named)?, words)?;
    let (methods, is_each) = (named_in(named, &words.methods), named.contains("each"));
    if methods.is_empty() || methods.len() == words.methods.len() && !is_each {
        return Some(lines::between(Term::Integer(1), vec![lines::named("calls")], most));
    }
    let counts = if is_each {
        methods.into_iter().filter_map(|method| total([method])).collect()
    } else {
        vec![total(methods)?]
    };
    Some(lines::chain(vec![counts, vec![most]], Comparison::AtMost))
}

/// "There is at least one query of the second type."
fn at_least_one(text: &str, words: &Vocabulary) -> Option<Statement> {
    let pattern = regex!(
        r"(?i)^(?:at least one call will be made to ([\w, ]+)|there is at least one query of (?:the (\w+) type|type (\d)))$"
    );
    let found = pattern.captures(text)?;
    let named = crate::drafter::groups(&found).next()?;
    let named = ORDINALS
        .iter()
        .position(|ordinal| *ordinal == named)
        .map_or(named.into(), |at| (at + 1).to_string());
    Some(lines::compare(
        Term::Integer(1),
        Comparison::AtMost,
        total(named_in(&named, &words.methods))?,
    ))
}

/// "`pop` is called only on a stack that is not empty."
fn not_empty(text: &str, words: &Vocabulary) -> Option<Statement> {
    let pattern = regex!(
        r"(?ix)^(?:(?:methods\ )?([\w,\ ]+?)\ (?:operations\ )?will\ (?:always|only)\ be\ called\ on\ (?:a\ )?non-empty\ \w+
        | there\ (?:will\ be|is)\ at\ least\ one\ (?:element|item|value)\ in\ the\ [\w\ ]+?\ (?:before\ calling|when)\ ([\w,\ ]+))$"
    );
    let guarded =
        named_in(crate::drafter::groups(&pattern.captures(text)?).next()?, &words.methods);
    let named_like =
        |verbs: &'static Regex| words.methods.iter().filter(|method| verbs.is_match(method));
    // What these do to the size depends on what is there.
    if guarded.is_empty()
        || named_like(regex!("(?i)remove|delete|erase|clear|reset")).next().is_some()
    {
        return None;
    }
    let added = total(named_like(regex!("^(?:push|add|enqueue|append|insert)")))?;
    let taken = total(named_like(regex!("^(?:pop|dequeue|poll)"))).unwrap_or(Term::Integer(0));
    Some(Statement::Before(
        guarded.into_iter().cloned().collect(),
        Chain::of(taken, Comparison::Less, added),
    ))
}
