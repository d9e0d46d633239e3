//! One item of a list of constraints. Its lines are stated only if every word of it is understood.

use xtask_constraints::syntax::{Comparison, Property, Statement, Term};

use super::cues::{ANSWER_EXISTS, HARMLESS, PREAMBLE};
use super::predicates::{self, Measure, is_filler};
use super::subject::Subject;
use super::{calls, counted, expression, formula, graph, occurrences};
use crate::drafter::claims::{Meaning, stated};
use crate::drafter::guess::Doubt;
use crate::drafter::lines;
use crate::drafter::vocabulary::Vocabulary;
use crate::regex;

/// Has [`Meaning::Unmodelled`] among them if some of it is not understood.
pub fn read(plain: &str, words: &Vocabulary) -> Vec<Meaning> {
    // What a bracket only explains is dropped with it.
    let aside = regex!(
        r" ?\((?:i\.e\.|that is|inclusive|\|\w+(?:\[\w\])?\| (?:is|denotes)|0-indexed|1-indexed)[^()]*\)|,? (?:where|here) \|\w+\| (?:is|denotes) the length.*|, inclusive|,? for (?:each|every) node(?: in the [a-z ]+)?| if it is non-empty"
    );
    let text = aside.replace_all(plain, "").replace("node's value", "Node.val");
    let text = regex!(PREAMBLE).replace(text.trim().trim_end_matches(['.', ',', ';']), "");
    let text = if words.is_stdin { text.into_owned() } else { text.replace('`', "") };
    let whole = clause(&text, words);
    if !whole.contains(&Meaning::Unmodelled) {
        return whole;
    }
    // Each half may be understood alone. If one is not, it may qualify the other.
    for joint in regex!(r",? and |; |,? but ").find_iter(&text).take(4) {
        let halves =
            [clause(&text[..joint.start()], words), clause(&text[joint.end()..], words)].concat();
        if !halves.contains(&Meaning::Unmodelled) {
            return halves;
        }
    }
    whole
}

fn clause(text: &str, words: &Vocabulary) -> Vec<Meaning> {
    if regex!(HARMLESS).is_match(text) {
        return Vec::new();
    }
    // No line says that an answer exists, and -1 is how most solutions say that none does.
    if words.answers_are_found_numbers
        && regex!(ANSWER_EXISTS).is_match(text)
        && let Some(answer) = words.answer()
    {
        let line = lines::compare(answer, Comparison::Unequal, Term::Integer(-1));
        return vec![Meaning::Guessed(line, Doubt::AnswerExists)];
    }
    let lines = formula::read(text, words)
        .or_else(|| Some(vec![calls::read(text, words)?]))
        .or_else(|| occurrences::read(text, words))
        .or_else(|| counted::read(text, words))
        .or_else(|| each_once(text, words));
    let meanings =
        lines.map(stated).or_else(|| graph::read(text)).or_else(|| subject_and_verb(text, words));
    meanings.unwrap_or_else(|| vec![Meaning::Unmodelled])
}

/// "Each character occurs at most once in `s`".
fn each_once(text: &str, words: &Vocabulary) -> Option<Vec<Statement>> {
    let pattern = regex!(
        r"(?i)^(?:each|every) (?:character|letter|element|value|number) (?:appears|occurs) at most once in (\w+)$"
    );
    Subject::read(&pattern.captures(text)?[1], words)?.is(Property::Distinct)
}

/// "All the values of `nums` are unique", "`S` is a string of length `N`".
fn subject_and_verb(text: &str, words: &Vocabulary) -> Option<Vec<Meaning>> {
    let mut orders = Vec::new();
    let text =
        formula::without_ellipsis(&formula::without_quantifier(text, words), words, &mut orders);
    let verb = regex!(
        r" (?:(?:is|are|will|(?:only )?(?:consists?|contains?)|has|have|does|do|doesn't|won't|may|might|can|must|need|fits?|exists?|equals|(?:also )?appears?)\b|in \{|= -?\d+,? (?:or |\d)|= `)"
    )
    .find(&text)?;
    let subject = Subject::read(&text[..verb.start()], words)
        .or_else(|| Subject::of_expression(&text[..verb.start()], words))?;
    let predicate = text[verb.start()..].replacen(" = ", " is ", 1).replace("in {", "is {");
    if let Some((before, formula)) =
        predicate.split_once(" such that ").or_else(|| predicate.split_once(" satisfying "))
    {
        return if is_filler(before) { formula::read(formula, words).map(stated) } else { None };
    }
    let mut said = predicates::read(&predicate, &subject, words);
    said.rest = said.rest.replace(['{', '}'], "");
    // "The length of S is N".
    if said.phrases == 0 && subject.is_lengths() {
        let value = regex!(r"^ (?:is|are|will be) (?:exactly )?").replace(&predicate, "");
        let mut lengths = subject.terms(Measure::Each)?;
        if !regex!("^(?:equal|the same)$").is_match(&value) {
            lengths.push(expression::term(&value, words)?);
        }
        return Some(stated([lines::all_equal(lengths)]));
    }
    said.lines.extend(orders);
    let is_type = regex!(r"^ (?:is an|are(?: all| both)?) integers?$").is_match(&predicate)
        && subject.derived.is_empty()
        && !subject.is_text();
    if is_type || said.phrases > 0 && said.is_whole() {
        return Some(stated(said.lines));
    }
    let guesses = said.lines.into_iter().map(|line| Meaning::Guessed(line, Doubt::PartOfSentence));
    Some(guesses.chain([Meaning::Unmodelled]).collect())
}
