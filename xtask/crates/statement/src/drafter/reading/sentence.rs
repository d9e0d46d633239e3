//! One item of a list of constraints. Its lines are stated only if every word of it is understood.

use xtask_constraints::syntax::{Comparison, Term};

use super::filler::is_filler;
use super::subject::{Measure, Subject};
use super::{calls, counted, expression, formula, graph, occurrences, predicates};
use crate::drafter::lines;
use crate::drafter::meaning::{Meaning, Reason, guessed, stated};
use crate::drafter::vocabulary::Vocabulary;
use crate::pattern::patterns;

patterns! {
    ASIDE, like "k is even (i.e. 2 or 4)":
        r" ?\((?:i\.e\.|that is|inclusive|\|\w+(?:\[\w\])?\| (?:is|denotes)|0-indexed|1-indexed)
          [^()]*\)
        |,? (?:where|here) \|\w+\| (?:is|denotes) the length.*|, inclusive| if it is non-empty";
    /// Openings that leave a sentence's meaning as it is.
    PREAMBLE, like "It is guaranteed that k is odd":
        r"(?i)^(?:(?:it(?: is|'s) (?:also )?guaranteed that|you (?:may|can) assume(?: that)?
            |note(?: that|:)|(?:here|also|additionally|furthermore),
            |(?:the )?(?:input|test ?cases?|tests) (?:is|are|will be) (?:generated|designed)[ ]
              (?:such|so|in (?:such )?a way) that
            |(?:in|for) (?:a |each )?quer(?:y|ies) of (?:the [\w ]+ types?|type \d),|단,) ?)+";
    /// Whole clauses that allow something, repeat what the types say, or are not about the input.
    HARMLESS, like "All input values are integers":
        r"(?i)^(?:(?:all|every|each)
            (?: (?:the|of|in|given|input|inputs|values?|numbers?|coordinates))*
            (?:,? except (?:for )?\w+,?)? (?:is|are) (?:an )?integers?(?: values)?
            (?:,? except (?:for )?[\w\[\], ]+)?
          |(?:the )?input (?:values are|consists of) (?:all |only )?integers
          |(?:each of )?(?:[A-Za-z]\w?(?:\[[^\]]*\])*(?:,? and |, ?| )(?:\.\.\.,? ?)?)+(?:is|are)
            [ ](?:all |both )?(?:an )?integers?
          |(?:there|[\w\[\] ]{1,30}) (?:may|can|could|might) (?:be|contain|have)[ ]
            (?:multiple|duplicates?|repeated|self|leading|parallel|cycles)
            (?:[ -](?:and|or|multiple|duplicate|repeated|parallel|self|loops|edges|values
                |elements|zeroe?s|cycles))*(?: between two \w+)?
          |[\w\[\] ]{1,30} (?:may|might|can) (?:be empty|not fit in.*)|[^,;]*answers? within .*
          |.* will be (?:considered )?accepted(?: as correct)?|\}|\.spoiler.*|\.?[\w-]+ ?\{.*\}
          |(?:the )?input is given from standard input.*
          |.*(?:following (?:\w+ )?(?:formats?|forms?|types?)|format below):?
          |(?:입력\S* )?(?:(?:주어지는|들어오는) )?(?:모든 )?(?:입력|수|값|숫자)\S* (?:모두 )?
            정수(?:이다|입니다|다|로 주어\S*)
          |(?:\w+(?:\[\w\])*(?:, ?|[와과] ))*\w+(?:\[\w\])*[은는] (?:모두 )?정수
            (?:이다|입니다|다))$";
    /// A clause that promises an answer, and says nothing more.
    ANSWER_EXISTS, like "An answer always exists":
        r"(?i)^(?:there (?:is|will be|exists|will always be|always exists) (?:always )?
            (?:at least one|an?) (?:valid |correct )?(?:answer|solution)(?: for the given input)?
          |(?:an?|the|at least one) (?:valid )?(?:answer|solution) (?:always |will always )?
            exists?
          |(?:항상 )?(?:정?답|해)[이가은는] (?:항상 |반드시 )?존재
            (?:한다|합니다|하는 (?:경우|입력)만 .*))$";
    VERB, like "s consists of digits":
        r" (?:(?:is|are|will|(?:only )?(?:consists?|contains?)|has|have|does|do|doesn't|won't|may
              |might|can|must|need|fits?|exists?|equals|(?:also )?appears?)\b
          |in \{|= -?\d+,? (?:or |\d)|= `)";
    LEADING_IS, like " is exactly N": r"^ (?:is|are|will be) (?:exactly )?";
    THE_SAME, like "equal": "^(?:equal|the same)$";
}

/// The sentence's meanings. They include [`Meaning::Unmodelled`] if a part is not understood.
pub fn read(plain: &str, input: &Vocabulary) -> Vec<Meaning> {
    // An aside only explains, so it is dropped.
    let text = ASIDE.replace_all(plain, "").replace("node's value", "Node.val");
    let text = PREAMBLE.replace(text.trim().trim_end_matches(['.', ',', ';']), "");
    let text = if input.is_stdin { text.into_owned() } else { text.replace('`', "") };
    read_bare(&text, input)
}

/// The meanings of a sentence that has no aside and no preamble.
fn read_bare(text: &str, input: &Vocabulary) -> Vec<Meaning> {
    if HARMLESS.is_match(text) {
        return Vec::new();
    }
    // The file cannot say that an answer exists. Most solutions give -1 if there is none.
    if input.answers_avoid_minus_one
        && ANSWER_EXISTS.is_match(text)
        && let Some(answer) = input.answer()
    {
        let line = lines::compare(answer, Comparison::Unequal, Term::Integer(-1));
        return vec![Meaning::Guessed(line, Reason::AnswerExists)];
    }
    let lines = formula::read(text, input)
        .or_else(|| Some(vec![calls::read(text, input)?]))
        .or_else(|| occurrences::read(text, input))
        .or_else(|| counted::read(text, input));
    let meanings =
        lines.map(stated).or_else(|| graph::read(text)).or_else(|| subject_and_verb(text, input));
    meanings.unwrap_or_else(|| vec![Meaning::Unmodelled])
}

/// Reads "all the values of `nums` are unique", or "`S` is a string of length `N`".
fn subject_and_verb(text: &str, input: &Vocabulary) -> Option<Vec<Meaning>> {
    let mut orders = Vec::new();
    let text =
        formula::without_ellipsis(&formula::without_quantifier(text, input), input, &mut orders);
    let verb = VERB.find(&text)?;
    let subject = Subject::read(&text[..verb.start()], input)
        .or_else(|| Subject::of_expression(&text[..verb.start()], input))?;
    let predicate = text[verb.start()..].replacen(" = ", " is ", 1).replace("in {", "is {");
    if let Some((before, formula)) =
        predicate.split_once(" such that ").or_else(|| predicate.split_once(" satisfying "))
    {
        return if is_filler(before) { formula::read(formula, input).map(stated) } else { None };
    }
    let mut said = predicates::read(&predicate, &subject, input);
    said.rest = said.rest.replace(['{', '}'], "");
    // "The length of S is N".
    if said.phrases == 0 && subject.is_lengths() {
        let value = LEADING_IS.replace(&predicate, "");
        let mut lengths = subject.terms(Measure::Each)?;
        if !THE_SAME.is_match(&value) {
            lengths.push(expression::term(&value, input)?);
        }
        return Some(stated(vec![lines::all_equal(lengths)]));
    }
    said.lines.extend(orders);
    if said.phrases > 0 && said.is_whole() {
        return Some(stated(said.lines));
    }
    Some([guessed(said.lines, Reason::PartOfSentence), vec![Meaning::Unmodelled]].concat())
}
