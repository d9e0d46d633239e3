//! How often, and when, a design problem's methods are called. A layout's kinds of line count as
//! methods too.

use regex_lite::Regex;
use xtask_constraints::syntax::{Chain, Comparison, Operator, Statement, Term};

use super::expression;
use super::operands::{operands, with_operands};
use crate::drafter::lines;
use crate::drafter::vocabulary::Vocabulary;
use crate::pattern::patterns;
use crate::text::{groups, named_in};

patterns! {
    AT_MOST_CALLS, like "At most 50 calls will be made to pop":
        with_operands(r"^at most # (?:total )?calls,? (?:in )?(?:total,? )?(?:will be|are) made
        (?: in total)?(?: (?:to|for) (?<methods>.*?))?(?: in total)?$");
    CALLED_AT_MOST, like "pop will be called at most 50 times":
        with_operands(r"^(?<methods>[\w, ()]+) will be called at most # times(?: in total)?$");
    CALLED_WHEN_NOT_EMPTY, like "pop will only be called on a non-empty bag":
        r"(?i)^(?:(?:methods )?([\w, ]+?) (?:operations )?will (?:always|only) be called on[ ]
            (?:a )?non-empty \w+
          |there (?:will be|is) at least one (?:element|item|value) in the [\w ]+?[ ]
            (?:before calling|when) ([\w, ]+))$";
    REMOVES_SOME, like "remove": "(?i)remove|delete|erase|clear|reset";
    ADDS_ONE, like "push": "^(?:push|add|enqueue|append|insert)";
    TAKES_ONE, like "pop": "^(?:pop|dequeue|poll)";
}

pub fn read(text: &str, input: &Vocabulary) -> Option<Statement> {
    if input.methods.is_empty() {
        return None;
    }
    limit(text, input).or_else(|| not_empty(text, input))
}

/// The term for the number of calls of all these methods together.
fn total(methods: Vec<&String>) -> Option<Term> {
    let each = methods.into_iter().map(|method| Term::Calls(method.clone()));
    each.reduce(|sum, next| Term::binary(Operator::Add, sum, next))
}

/// Reads a limit on the calls of some methods, or of all.
fn limit(text: &str, input: &Vocabulary) -> Option<Statement> {
    let found = AT_MOST_CALLS.captures(text).or_else(|| CALLED_AT_MOST.captures(text))?;
    let named = found.name("methods").map_or("", |methods| methods.as_str());
    let most = expression::term(operands(&found).find(|operand| *operand != named)?, input)?;
    let (methods, is_each) = (named_in(named, &input.methods), named.contains("each"));
    if methods.is_empty() || methods.len() == input.methods.len() && !is_each {
        return Some(lines::between(Term::Integer(1), vec![lines::named("calls")], most));
    }
    let counts = if is_each {
        methods.into_iter().filter_map(|method| total(vec![method])).collect()
    } else {
        vec![total(methods)?]
    };
    Some(lines::relate(counts, Comparison::AtMost, vec![most]))
}

/// Reads "`pop` is called only on a stack that is not empty."
fn not_empty(text: &str, input: &Vocabulary) -> Option<Statement> {
    let guarded = named_in(groups(&CALLED_WHEN_NOT_EMPTY.captures(text)?).next()?, &input.methods);
    let named_like = |verbs: &Regex| -> Vec<_> {
        input.methods.iter().filter(|method| verbs.is_match(method)).collect()
    };
    // A method such as `remove` changes the size by an amount that no count of calls gives.
    if guarded.is_empty() || !named_like(&REMOVES_SOME).is_empty() {
        return None;
    }
    let added = total(named_like(&ADDS_ONE))?;
    let taken = total(named_like(&TAKES_ONE)).unwrap_or(Term::Integer(0));
    let guarded = guarded.into_iter().cloned().collect();
    Some(Statement::Before(guarded, Chain::of(taken, Comparison::Less, added)))
}
