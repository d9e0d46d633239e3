//! One item of a list of constraints. It is modelled only if every word of it is understood.

use xtask_constraints::syntax::Statement;

use super::graph::GraphFact;
use super::phrases::{GRAPHS, HARMLESS, PREAMBLE};
use super::predicates::{self, Measure, is_filler};
use super::subject::Subject;
use super::{Table, compiled, counted, expression, formula, in_any_case};
use crate::drafter::claims::{Meaning, stated};
use crate::drafter::lines;
use crate::drafter::vocabulary::Vocabulary;
use crate::regex;

pub static TABLE: Table<GraphFact> = Table::new(|| compiled(GRAPHS, in_any_case));

/// `None` if it is not understood.
pub fn read(plain: &str, words: &Vocabulary) -> Option<Vec<Meaning>> {
    // What a bracket only explains is dropped with it.
    let aside = regex!(
        r" ?\((?:i\.e\.|that is|inclusive|\|\w+(?:\[\w\])?\| (?:is|denotes)|0-indexed|1-indexed)[^()]*\)|,? (?:where|here) \|\w+\| (?:is|denotes) the length.*|, inclusive"
    );
    let text = aside.replace_all(plain, "");
    let text = regex!(PREAMBLE).replace(text.trim().trim_end_matches(['.', ',', ';']), "");
    let text = if words.is_stdin { text.into_owned() } else { text.replace('`', "") };
    if let Some((_, fact)) = TABLE.iter().find(|(pattern, _)| pattern.is_match(&text)) {
        return Some(vec![Meaning::Graph(**fact)]);
    }
    let lines = formula::read(&text, words)
        .or_else(|| counted::read(&text, words))
        .or_else(|| subject_and_verb(&text, words));
    match lines {
        Some(lines) => Some(stated(lines)),
        None if regex!(HARMLESS).is_match(&text) => Some(Vec::new()),
        None => None,
    }
}

/// "All the values of `nums` are unique", "`S` is a string of length `N`".
fn subject_and_verb(text: &str, words: &Vocabulary) -> Option<Vec<Statement>> {
    let mut orders = Vec::new();
    let text =
        formula::without_ellipsis(&formula::without_quantifier(text, words), words, &mut orders);
    let verb = regex!(r" (?:is|are|will|(?:only )?(?:consists?|contains?)|has|have|does|do|in \{|= -?\d+,? (?:or |\d)|= `)").find(&text)?;
    let subject = Subject::read(&text[..verb.start()], words)?;
    let predicate = text[verb.start()..].replacen(" = ", " is ", 1).replace("in {", "is {");
    if let Some((before, formula)) =
        predicate.split_once(" such that ").or_else(|| predicate.split_once(" satisfying "))
    {
        return if is_filler(before) { formula::read(formula, words) } else { None };
    }
    let mut said = predicates::read(&predicate, &subject, words);
    said.rest = said.rest.replace(['{', '}'], "");
    // "The length of S is N".
    if said.lines.is_empty() && subject.mentions.iter().all(|mention| mention.is_length) {
        let value = regex!(r"^ (?:is|are|will be) (?:exactly )?").replace(&predicate, "");
        let mut lengths = subject.terms(Measure::Each)?;
        if value != "equal" {
            lengths.push(expression::term(&value, words)?);
        }
        return Some(vec![lines::all_equal(lengths)]);
    }
    said.lines.extend(orders);
    if said.is_whole() && !said.lines.is_empty() { Some(said.lines) } else { None }
}
