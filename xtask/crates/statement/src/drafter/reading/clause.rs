//! The clauses of prose, and the values that each is about.

use super::expression::PATH;
use super::prose::Piece;
use super::subject::Subject;
use crate::drafter::vocabulary::{Mention, Variable, Vocabulary};
use crate::regex;

/// What follows a Korean topic, as in `N은 ...`, up to the next one. English is one clause.
pub struct Clause<'a> {
    topic: Option<&'a str>,
    /// The topic with the words that describe it, as in `전체 학생의 수`.
    long_topic: &'a str,
    /// The topic ends in "the length of".
    is_of_length: bool,
    pub text: &'a str,
}

pub fn split(text: &str) -> Vec<Clause<'_>> {
    let topic = regex!(&format!(
        r"((?:{PATH}(?:, ?|[와과] ))*{PATH}|[^\x00-\x7f]+?)(의 길이|의 값)?(?:(?:은|는) |(에는?|에서) )"
    ));
    // The same ending makes a verb describe the next word.
    let verb_stem = regex!(
        r"(?:에|있|없|않|하|되|지|내|같|작|많|넘|또|루|받|찾|얻|먹|[나어]오|어가|잇|갖|맞|좋|높|낮|적|다|경우|보장|필요|^일)$"
    );
    let (mut clauses, mut from) = (Vec::new(), 0);
    let mut current = Clause { topic: None, long_topic: "", is_of_length: false, text };
    for found in topic.captures_iter(text) {
        let (Some(whole), Some(topic)) = (found.get(0), found.get(1)) else { continue };
        // "In `nums`" starts a clause, and "on the first line" does not.
        let is_place = found.get(3).is_some()
            && (!topic.as_str().starts_with(|first: char| first.is_ascii()) || whole.start() > 0);
        // In "there is no repeated number", the number is no new topic.
        let is_repeated = regex!(r"(?:중복되는|중복된) $").is_match(&text[..whole.start()]);
        if is_place || is_repeated || verb_stem.is_match(topic.as_str()) {
            continue;
        }
        clauses.push(Clause { text: &text[from..whole.start()], ..current });
        from = whole.end();
        let phrase_start = regex!(r"[,.)] |[고며] |에는? ")
            .find_iter(&text[..topic.start()])
            .last()
            .map_or(0, |stop| stop.end());
        let is_of_length = found.get(2).is_some_and(|of| of.as_str().ends_with("길이"))
            || topic.as_str().ends_with("길이");
        current = Clause {
            topic: Some(topic.as_str()),
            long_topic: &text[phrase_start..topic.end()],
            is_of_length,
            text: &text[from..],
        };
    }
    clauses.push(current);
    clauses
}

fn each_of<'a>(variables: impl IntoIterator<Item = &'a Variable>) -> Subject<'a> {
    let mentions =
        variables.into_iter().map(|variable| Mention::whole(variable).in_layout()).collect();
    Subject { names_items: true, ..Subject::of(mentions) }
}

impl Clause<'_> {
    /// The subject, if the topic is names of the input.
    pub fn named_subject<'a>(&self, words: &'a Vocabulary) -> Option<Subject<'a>> {
        self.measured(Subject::read(&self.topic?.replace(['와', '과'], ","), words)?, words)
    }

    pub fn subject<'a>(&self, piece: Piece, words: &'a Vocabulary) -> Option<Subject<'a>> {
        let topic = self.topic.unwrap_or_default();
        if topic.starts_with(|first: char| first.is_ascii()) {
            return self.named_subject(words).or_else(|| {
                if words.is_stdin { None } else { Subject::of_expression(topic, words) }
            });
        }
        if regex!("^(?:정?답|결과값?)$").is_match(topic) {
            return Some(Subject { derived: vec![words.answer()?], ..Subject::default() });
        }
        // These are worked out from the input.
        if regex!("^(?:총?합|곱|차이?|평균)$").is_match(topic) {
            return None;
        }
        if self.long_topic.contains(' ')
            && let Some(variable) = words.described_as(self.long_topic)
        {
            return Some(each_of([variable]));
        }
        let counted =
            self.long_topic.strip_suffix("의 수").and_then(|things| words.list_about(things));
        if let Some(list) = counted {
            return self.measured(each_of([list]), words);
        }
        let mut subject = self.implied(piece, words)?;
        subject.is_guess = !self.is_plainly_of_the_input(piece, words);
        self.measured(subject, words)
    }

    /// Whether the topic is a word for any value, or the one that brought in this line's values.
    /// Another noun, such as a triangle's height, may mean something that has no name.
    fn is_plainly_of_the_input(&self, piece: Piece, words: &Vocabulary) -> bool {
        let Some(topic) = self.topic else {
            return words.is_stdin || regex!("원소|중복|문자").is_match(self.text);
        };
        let is_any_value =
            regex!("^(?:수|값|정수|자연수|숫자|좌표|원소|문자열?|입력|길이)들?$").is_match(topic);
        let is_a_count = !words.is_stdin && self.long_topic.ends_with("의 수");
        let is_introduced = |noun: &str| piece.passage.matches(noun).count() > 1;
        is_any_value && !is_a_count
            || is_introduced(topic)
            || self.is_of_length && is_introduced("길이")
    }

    /// A rope's length is one of the input's numbers, and a word's or a number's is not.
    fn is_of_a_length(&self, words: &Vocabulary) -> bool {
        let is_value = regex!("자연수|정수").is_match(self.text)
            && words.variables.iter().all(|variable| !variable.is_text)
            && !regex!("(?:수|숫자|열)의 길이$").is_match(self.long_topic);
        self.is_of_length && !is_value
    }

    /// The subject, or its lengths if the topic is those.
    fn measured<'a>(&self, mut subject: Subject<'a>, words: &Vocabulary) -> Option<Subject<'a>> {
        // "The number of papers", where the list is of their citations.
        let counts_items = !words.is_stdin && regex!(r"(?:의 수|개수)$").is_match(self.long_topic);
        for mention in &mut subject.mentions {
            if counts_items && mention.variable.dimensions > 0 {
                (mention.indexes, mention.is_length) = (Vec::new(), true);
            } else if self.is_of_a_length(words) {
                // A number's length is its digits, which the file cannot speak of.
                if !mention.variable.is_text {
                    return None;
                }
                mention.is_length = true;
            }
        }
        Some(subject)
    }

    /// The subject of a clause that names none.
    fn implied<'a>(&self, piece: Piece, words: &'a Vocabulary) -> Option<Subject<'a>> {
        let topic = self.topic.unwrap_or_default();
        let own: Vec<_> = piece.unnamed.iter().filter_map(|name| words.variable(name)).collect();
        let texts: Vec<_> = words.variables.iter().filter(|variable| variable.is_text).collect();
        let about_text = regex!(r"문자|단어|알파벳|글자|letters|characters|string");
        if self.is_of_a_length(words)
            || about_text.is_match(self.text)
            || about_text.is_match(topic)
        {
            let own_texts: Vec<_> =
                own.iter().copied().filter(|variable| variable.is_text).collect();
            let is_of_all = regex!("(?:모든|각|두) |[와과] ").is_match(self.long_topic);
            match (&texts[..], &own_texts[..]) {
                ([_], _) => return Some(each_of(texts)),
                ([_, ..], _) if is_of_all => return Some(each_of(texts)),
                (_, [_, ..]) => return Some(each_of(own_texts)),
                _ => {}
            }
        }
        // "A natural number N of at most 100".
        let named_after = regex!(&format!(
            r"(?:자연수|정수|원소|숫자|문자열|integers?,?|string) ((?:{PATH}(?:, ?|[와과] |,? and ))*{PATH})"
        ));
        if self.topic.is_none()
            && let Some(subject) = named_after
                .captures(self.text)
                .and_then(|found| Subject::read(&found[1].replace(['와', '과'], ","), words))
        {
            return Some(subject);
        }
        if about_text.is_match(self.text) || self.is_of_a_length(words) {
            return None;
        }
        let is_any_number = regex!("^(?:수|값|정수|숫자|좌표|원소)들?$").is_match(topic);
        if is_any_number && self.long_topic.contains("모든 ") && own.is_empty() {
            return Some(each_of(
                words
                    .variables
                    .iter()
                    .filter(|variable| !variable.is_text && !variable.is_unwritten),
            ));
        }
        // "The price of a box and the price of one" makes both of them prices.
        let is_each_called_so =
            !topic.is_empty() && piece.passage.matches(topic).count() > own.len();
        let is_of_all = is_any_number || is_each_called_so || self.topic.is_none() && regex!(r"\b(?:integers|numbers)\b|(?:정수|자연수)가? (?:\d|[두세네]) ?개|[두세네] (?:\S+ )?(?:정수|자연수)").is_match(self.text);
        if own.len() == 1 || is_of_all && !own.is_empty() { Some(each_of(own)) } else { None }
    }
}
