//! An input section in prose, as Baekjoon and Codeforces have.
//!
//! Most of its words only describe. What is understood is taken out of a sentence, and if the
//! rest could still restrict the input, the sentence becomes a `?` line as well.

use regex_lite::Captures;
use xtask_constraints::syntax::{Set, Statement};

use super::expression::PATH;
use super::phrases::{COUNTING, HARMLESS, RESTRICTION};
use super::subject::Subject;
use super::{formula, predicates, sentence};
use crate::drafter::claims::{Claims, Meaning, stated};
use crate::drafter::vocabulary::{Mention, Vocabulary};
use crate::regex;

/// `pieces` are the sentence in plain notation, each with the unnamed values that it is about.
pub fn read(sentence: &str, pieces: &[(&[String], &str)], words: &Vocabulary, claims: &mut Claims) {
    let plain: String = pieces.iter().map(|(_, piece)| *piece).collect();
    if let Some(meanings) = sentence::read(&plain, words)
        && meanings.iter().filter_map(Meaning::line).all(|line| claims.admits(line))
    {
        return claims.add(sentence, meanings);
    }
    let (mut lines, mut rest) = (Vec::new(), String::new());
    for (unnamed, piece) in pieces {
        let piece = take_formulas(piece, words, &mut lines);
        rest += &take_clauses(&piece, unnamed, words, &mut lines);
    }
    let rest = regex!(COUNTING).replace_all(&rest, " ");
    let is_allowance =
        regex!(r"수도? 있|수 있으며").is_match(&plain) && !regex!(r"\d|없|않").is_match(&rest);
    let mut meanings = stated(lines);
    if regex!(RESTRICTION).is_match(&rest)
        && !is_allowance
        && !regex!(HARMLESS).is_match(plain.trim_end_matches('.'))
    {
        meanings.push(Meaning::Unmodelled);
    }
    claims.add(sentence, meanings);
}

/// The text without the chains in it, whose lines are added.
pub fn take_formulas(text: &str, words: &Vocabulary, lines: &mut Vec<Statement>) -> String {
    const OPERAND: &str = r"-? ?(?:\|\w+(?:\[\w\])*\||(?:min|max) ?\([^()]*\)|[\w.]+(?:\[[^\[\]]*\])*|\([\w +*/-]+\))(?:\([\w +-]+\))?";
    let term = format!(r"{OPERAND}(?: ?[-+*/^] ?{OPERAND})*");
    let chain = regex!(&format!(
        r"{term}(?:, ?{term})* ?(?:[<>!]=|[<>]) ?{term}(?: ?(?:[<>!]=|[<>]|,) ?{term})*"
    ));
    let text = formula::without_ellipsis(&formula::without_quantifier(text, words), words, lines);
    let take = |found: &Captures| {
        // A name that follows a chain may start the next clause.
        let whole = found[0].trim_end_matches('.');
        let next_clause = regex!(r"[<>=] ?-?\d[^<>=,]*(,[^<>=]*)$")
            .captures(whole)
            .and_then(|found| found.get(1));
        let (chain, rest) =
            whole.split_at(next_clause.map_or(whole.len(), |clause| clause.start()));
        let Some(own) = formula::read(chain, words) else { return found[0].to_owned() };
        lines.extend(own);
        format!(" {rest}")
    };
    chain.replace_all(&text, take).into()
}

/// What follows a Korean topic, as in `N은 ...`, up to the next one.
struct Clause<'a> {
    topic: Option<&'a str>,
    /// The topic ends in "the length of".
    is_of_length: bool,
    text: &'a str,
}

fn clauses(text: &str) -> Vec<Clause<'_>> {
    let topic =
        regex!(&format!(r"((?:{PATH}(?:, ?|[와과] ))*{PATH}|[^\x00-\x7f]+?)(의 길이)?(?:은|는) "));
    let verb_stem = regex!(r"(?:에|있|없|않|하|되|지|내|같|작|많|넘)$");
    let (mut clauses, mut from) = (Vec::new(), 0);
    let mut current = Clause { topic: None, is_of_length: false, text };
    for found in topic.captures_iter(text).filter(|found| !verb_stem.is_match(&found[1])) {
        let (Some(whole), Some(topic)) = (found.get(0), found.get(1)) else { continue };
        clauses.push(Clause { text: &text[from..whole.start()], ..current });
        from = whole.end();
        let is_of_length = found.get(2).is_some() || topic.as_str().ends_with("길이");
        current = Clause { topic: Some(topic.as_str()), is_of_length, text: &text[from..] };
    }
    clauses.push(current);
    clauses
}

/// The text without what its clauses say of their topics, whose lines are added.
pub fn take_clauses(
    text: &str,
    unnamed: &[String],
    words: &Vocabulary,
    lines: &mut Vec<Statement>,
) -> String {
    let mut rest = String::new();
    for clause in clauses(text) {
        let Some(subject) = clause.subject(unnamed, words) else {
            rest += clause.text;
            continue;
        };
        let said = predicates::read(clause.text, &subject, words);
        let has_alphabet =
            said.lines.iter().any(|line| matches!(line, Statement::In(_, Set::Characters(_))));
        if said.lines.is_empty() || has_alphabet && said.rest.contains(['\'', '`']) {
            rest += &said.rest;
        } else {
            rest += &regex!(r"로?만? ?(?:이루어|구성)|\bonly\b").replace_all(&said.rest, " ");
        }
        lines.extend(said.lines);
    }
    rest
}

impl Clause<'_> {
    fn subject<'a>(&self, unnamed: &[String], words: &'a Vocabulary) -> Option<Subject<'a>> {
        // A rope's length is one of the input's numbers, and a word's or a number's is not.
        let is_value = regex!("자연수|정수").is_match(self.text)
            && words.variables.iter().all(|variable| !variable.is_text)
            && !self
                .topic
                .is_some_and(|topic| regex!("(?:수|숫자|열)(?:의 길이)?$").is_match(topic));
        let is_length = self.is_of_length && !is_value;
        let named =
            self.topic.and_then(|topic| Subject::read(&topic.replace(['와', '과'], ","), words));
        let mut subject = named.or_else(|| self.implied(unnamed, is_length, words))?;
        for mention in &mut subject.mentions {
            // A number's length is its digits, which the file cannot speak of.
            if is_length && !mention.variable.is_text {
                return None;
            }
            mention.is_length |= is_length;
        }
        Some(subject)
    }

    /// The subject of a clause that names none, if there can be no doubt.
    fn implied<'a>(
        &self,
        unnamed: &[String],
        is_length: bool,
        words: &'a Vocabulary,
    ) -> Option<Subject<'a>> {
        let texts: Vec<_> = words.variables.iter().filter(|variable| variable.is_text).collect();
        let own: Vec<_> = unnamed.iter().filter_map(|name| words.variable(name)).collect();
        let is_about_text =
            is_length || regex!(r"문자|단어|알파벳|letters|characters|string").is_match(self.text);
        let is_about_all = self
            .topic
            .is_some_and(|topic| regex!("^(?:수|값|정수|숫자|좌표|원소)들?$").is_match(topic));
        // "A natural number N of at most 100".
        let named_after =
            regex!(&format!(r"(?:자연수|정수|integers?) ((?:{PATH}(?:, ?|[와과] | and ))*{PATH})"));
        let variables = if is_about_text && texts.len() == 1 {
            texts
        } else if self.topic.is_none()
            && let Some(found) = named_after.captures(self.text)
        {
            return Subject::read(&found[1].replace(['와', '과'], ","), words);
        } else if !is_about_text && (own.len() == 1 || is_about_all && !own.is_empty()) {
            own
        } else {
            return None;
        };
        let mentions =
            variables.into_iter().map(|variable| Mention::whole(variable).in_layout()).collect();
        Some(Subject { names_items: true, ..Subject::of(mentions) })
    }
}
