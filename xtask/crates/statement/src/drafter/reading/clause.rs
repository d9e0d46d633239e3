//! The clauses of prose, and the values that each is about.

use super::expression::PATH;
use super::subject::Subject;
use crate::drafter::vocabulary::{Mention, Variable, Vocabulary};
use crate::pattern::patterns;

patterns! {
    /// The groups are the topic, "the length of" or "the value of", and an ending for a place.
    TOPIC, like "S의 길이는 ":
        format!(r"((?:{PATH}(?:, ?|[와과] ))*{PATH}|[^\x00-\x7f]+?)(의 길이|의 값)?
        (?:(?:은|는) |(에는?|에서) )");
    WORD_FOR_REPEATED, like "중복된 ": r"(?:중복되는|중복된) $";
    VERB_STEM, like "있":
        r"(?:에|있|없|않|하|되|지|내|같|작|많|넘|또|루|받|찾|얻|먹|[나어]오|어가|잇|갖|맞|좋|높
          |낮|적|다|경우|보장|필요|^일)$";
    BEFORE_NOUN_PHRASE, like "주어지고 ": r"[,.)] |[고며] |에는? ";
    WORD_FOR_ANSWER, like "정답": "^(?:정?답|결과값?)$";
    WORD_FOR_RESULT, like "평균": "^(?:총?합|곱|차이?|평균)$";
    SPEAKS_OF_ELEMENTS, like "원소": "원소|중복|문자";
    WORD_FOR_ANY_VALUE, like "문자열":
        "^(?:수|값|정수|자연수|숫자|좌표|원소|문자열?|입력|길이)들?$";
    WORD_FOR_INTEGER, like "자연수": "자연수|정수";
    LENGTH_OF_NUMBER_OR_LIST, like "수열의 길이": "(?:수|숫자|열)의 길이$";
    NUMBER_OF, like "학생의 수": r"(?:의 수|개수)$";
    SPEAKS_OF_TEXT, like "단어": r"문자|단어|알파벳|글자|letters|characters|string";
    SPEAKS_OF_SEVERAL, like "모든 단어": "(?:모든|각|두) |[와과] ";
    NOUN_BEFORE_NAMES, like "integers A and B":
        format!(r"(?:자연수|정수|원소|숫자|문자열|integers?,?|string)[ ]
        ((?:{PATH}(?:, ?|[와과] |,? and ))*{PATH})");
    WORD_FOR_ANY_NUMBER, like "좌표": "^(?:수|값|정수|숫자|좌표|원소)들?$";
    SEVERAL_NUMBERS, like "두 정수":
        r"\b(?:integers|numbers)\b|(?:정수|자연수)가? (?:\d|[두세네]) ?개
        |[두세네] (?:\S+ )?(?:정수|자연수)";
}

/// The part of a sentence that is about one line of the input, in plain notation.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub text: &'a str,
    /// All that is said of that line.
    pub passage: &'a str,
    /// The values on that line that the prose gives no name.
    pub unnamed: &'a [String],
}

/// The text from one Korean topic to the next. A topic is a noun with an ending such as the `은` of
/// `N은`, which marks what the clause is about. An English sentence is one clause with no topic.
pub struct Clause<'a> {
    topic: Option<&'a str>,
    /// The topic with the words that describe it, as in `전체 학생의 수`.
    long_topic: &'a str,
    /// The topic ends in "the length of".
    is_of_length: bool,
    pub text: &'a str,
}

pub fn split(text: &str) -> Vec<Clause<'_>> {
    let (mut clauses, mut from) = (Vec::new(), 0);
    let mut current = Clause { topic: None, long_topic: "", is_of_length: false, text };
    for found in TOPIC.captures_iter(text) {
        let (Some(whole), Some(topic)) = (found.get(0), found.get(1)) else { continue };
        // "In `nums`" starts a clause, and "on the first line" does not.
        let is_place = found.get(3).is_some()
            && (!topic.as_str().starts_with(|first: char| first.is_ascii()) || whole.start() > 0);
        // In "there is no repeated number", the number is no new topic.
        let is_repeated = WORD_FOR_REPEATED.is_match(&text[..whole.start()]);
        // A verb that describes the next word has the same ending as a topic.
        if is_place || is_repeated || VERB_STEM.is_match(topic.as_str()) {
            continue;
        }
        clauses.push(Clause { text: &text[from..whole.start()], ..current });
        from = whole.end();
        let stop = BEFORE_NOUN_PHRASE.find_iter(&text[..topic.start()]).last();
        let phrase_start = stop.map_or(0, |stop| stop.end());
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

fn each_of(variables: Vec<&Variable>) -> Subject<'_> {
    let mentions = variables
        .into_iter()
        .map(|variable| Mention::whole(variable).with_usual_indexes())
        .collect();
    Subject { names_items: true, ..Subject::of(mentions) }
}

/// The subject for names that commas or a Korean "and" join.
fn read_names<'a>(names: &str, input: &'a Vocabulary) -> Option<Subject<'a>> {
    Subject::read(&names.replace(['와', '과'], ","), input)
}

impl Clause<'_> {
    pub fn subject<'a>(&self, piece: Piece, input: &'a Vocabulary) -> Option<Subject<'a>> {
        let topic = self.topic.unwrap_or_default();
        if topic.starts_with(|first: char| first.is_ascii()) {
            let named =
                read_names(topic, input).and_then(|named| self.or_its_lengths(named, input));
            if named.is_some() || input.is_stdin {
                return named;
            }
            return Subject::of_expression(topic, input);
        }
        if WORD_FOR_ANSWER.is_match(topic) {
            return Some(Subject { derived: vec![input.answer()?], ..Subject::default() });
        }
        // A sum, a product or an average is not a value of the input.
        if WORD_FOR_RESULT.is_match(topic) {
            return None;
        }
        if self.long_topic.contains(' ')
            && let Some(variable) = input.described_as(self.long_topic)
        {
            return Some(each_of(vec![variable]));
        }
        let counted =
            self.long_topic.strip_suffix("의 수").and_then(|things| input.list_about(things));
        if let Some(list) = counted {
            return self.or_its_lengths(each_of(vec![list]), input);
        }
        let mut subject = self.implied(piece, input)?;
        subject.is_guess = !self.is_plainly_of_the_input(piece, input);
        self.or_its_lengths(subject, input)
    }

    /// Whether the topic is a word for any value, or the noun that introduced this line's values.
    /// Another noun, such as a triangle's height, may mean something that has no name.
    fn is_plainly_of_the_input(&self, piece: Piece, input: &Vocabulary) -> bool {
        let Some(topic) = self.topic else {
            return input.is_stdin || SPEAKS_OF_ELEMENTS.is_match(self.text);
        };
        let is_any_value = WORD_FOR_ANY_VALUE.is_match(topic);
        let is_a_count = !input.is_stdin && self.long_topic.ends_with("의 수");
        let is_introduced = |noun: &str| piece.passage.matches(noun).count() > 1;
        is_any_value && !is_a_count
            || is_introduced(topic)
            || self.is_of_length && is_introduced("길이")
    }

    /// Whether the clause is about a string's length. "The rope's length" is just a number of the
    /// input.
    fn is_of_a_length(&self, input: &Vocabulary) -> bool {
        let is_value = WORD_FOR_INTEGER.is_match(self.text)
            && input.texts().is_empty()
            && !LENGTH_OF_NUMBER_OR_LIST.is_match(self.long_topic);
        self.is_of_length && !is_value
    }

    /// The subject, or its lengths if the topic is a length or a number of items.
    fn or_its_lengths<'a>(
        &self,
        mut subject: Subject<'a>,
        input: &Vocabulary,
    ) -> Option<Subject<'a>> {
        // "The number of papers" is the length of the list that has a value for each paper.
        let counts_items = !input.is_stdin && NUMBER_OF.is_match(self.long_topic);
        for mention in &mut subject.mentions {
            if counts_items && mention.variable.dimensions > 0 {
                (mention.indexes, mention.is_length) = (Vec::new(), true);
            } else if self.is_of_a_length(input) {
                // A number's length is its count of digits, which no line can express.
                if !mention.variable.is_text {
                    return None;
                }
                mention.is_length = true;
            }
        }
        Some(subject)
    }

    /// The subject of a clause whose topic is not a name of the input.
    fn implied<'a>(&self, piece: Piece, input: &'a Vocabulary) -> Option<Subject<'a>> {
        let topic = self.topic.unwrap_or_default();
        let own: Vec<_> = piece.unnamed.iter().filter_map(|name| input.variable(name)).collect();
        let texts = input.texts();
        if self.is_of_a_length(input)
            || SPEAKS_OF_TEXT.is_match(self.text)
            || SPEAKS_OF_TEXT.is_match(topic)
        {
            let own_texts: Vec<_> =
                own.iter().copied().filter(|variable| variable.is_text).collect();
            let is_of_all = SPEAKS_OF_SEVERAL.is_match(self.long_topic);
            match (&texts[..], &own_texts[..]) {
                ([_], _) => return Some(each_of(texts)),
                ([_, ..], _) if is_of_all => return Some(each_of(texts)),
                (_, [_, ..]) => return Some(each_of(own_texts)),
                _ => {}
            }
        }
        // "A natural number N of at most 100".
        if self.topic.is_none()
            && let Some(found) = NOUN_BEFORE_NAMES.captures(self.text)
            && let Some(subject) = read_names(&found[1], input)
        {
            return Some(subject);
        }
        if SPEAKS_OF_TEXT.is_match(self.text) || self.is_of_a_length(input) {
            return None;
        }
        let is_any_number = WORD_FOR_ANY_NUMBER.is_match(topic);
        if is_any_number && self.long_topic.contains("모든 ") && own.is_empty() {
            let is_number = |variable: &&Variable| !variable.is_text && !variable.is_unwritten;
            return Some(each_of(input.variables.iter().filter(is_number).collect()));
        }
        // The topic covers all the line's values if the passage uses that noun for each of them.
        let is_each_called_so =
            !topic.is_empty() && piece.passage.matches(topic).count() > own.len();
        let is_of_all = is_any_number
            || is_each_called_so
            || self.topic.is_none() && SEVERAL_NUMBERS.is_match(self.text);
        if own.len() == 1 || is_of_all && !own.is_empty() { Some(each_of(own)) } else { None }
    }
}
