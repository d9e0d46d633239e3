//! What an input section says of the input's shape.

use xtask_constraints::syntax::{Ending, Term};

use super::fit::SampleLines;
use super::passages::{self, Fragment, Passage};
use super::{Kind, kinds, picture};
use crate::drafter::notation;
use crate::drafter::sections::Sections;
use crate::pattern::patterns;

/// The numbers from five up, as prose spells them.
const NUMERALS: [[&str; 2]; 8] = [
    ["five", "다섯"],
    ["six", "여섯"],
    ["seven", "일곱"],
    ["eight", "여덟"],
    ["nine", "아홉"],
    ["ten", "열 "],
    ["eleven", "열한"],
    ["twelve", "열두"],
];

patterns! {
    SPEAKS_OF_TESTS, like "T test cases": r"(?i)테스트|test|cases|마다|data ?sets?|데이터";
    /// The input has several lines or tests.
    SEVERAL_TESTS, like "several test cases":
        r"(?i)여러 (?:개의 )?(?:테스트|줄)|입력은 여러 개|각 (?:테스트|줄)
        |each (?:input )?(?:line|test|case)|(?:several|multiple|one or more) (?:test|lines|cases)";
    /// The input holds its number of tests.
    NUMBER_OF_TESTS, like "the number of test cases":
        r"(?i)(?:케이스|데이터)의 (?:개)?수|number of (?:test|cases|data)";
    /// A string of the input may hold spaces.
    SPACES, like "letters and spaces":
        r"(?i)(?:공백|띄어쓰기|빈 ?칸)(?:문자)?
          (?:\S*으로만? (?:이루|구성)|[,과와] |[을이] 포함|이 (?:있을|들어))
        |문장|sentence|(?:letters|digits|characters),? (?:and|or) spaces
        |(?:contain|include)s? spaces|line of text";
    CLAUSE, like "one clause; another": r".*?(?:[며고],|, and |; |$)";
    END_OF_FILE, like "until the end of the file":
        r"(?i)\bEOF\b|end[ -]of[ -](?:the )?(?:file|input)|파일의? 끝|입력이 (?:끝날|없을) 때까지";
    /// A clause with one of these words may name a sentinel: a special line that ends the input.
    LAST_LINE, like "The input ends with":
        r"(?i)마지막|종료|끝|terminat|\bends?\b|(?:last|final) (?:line|test|case)|until|\bstop";
}

pub struct Description {
    /// The section's prose in readable sentences, without what `kinds` and `ending` say.
    pub sentences: Vec<String>,
    /// Each sentence, cut where a new passage starts.
    pub fragments: Vec<Vec<Fragment>>,
    pub passages: Vec<Passage>,
    pub kinds: Vec<Kind>,
    /// How the input is said to end.
    pub ending: Option<Ending>,
    /// The statement speaks of tests, or says nothing at all.
    pub allows_tests: bool,
    /// The input section speaks of several lines or tests, with or without a count.
    pub is_open_ended: bool,
    /// The input section says that the input holds the number of tests.
    pub counts_tests: bool,
    /// The statement says that a string may hold spaces.
    pub has_spaces: bool,
    /// The names come from a picture that `picture::read` could not turn into a layout.
    pub is_pictured: bool,
}

impl Description {
    /// With `ending`, the clauses that describe it are taken out.
    pub fn of(sections: &Sections, ending: Option<Ending>) -> Self {
        let kinds = kinds::declared(sections.input.iter().chain(&sections.story));
        let mut sentences = Vec::new();
        for line in &sections.input {
            let line = match kinds::declared_in(line) {
                Some((_, rest)) if !kinds.is_empty() => rest,
                _ => line,
            };
            if !picture::is_picture(&notation::plain(line, true)) {
                sentences.extend(notation::sentences(line));
            }
        }
        let prose = sentences.join(" ");
        if let Some(ending) = &ending {
            sentences =
                sentences.iter().filter_map(|sentence| without_ending(sentence, ending)).collect();
        }
        let plain: Vec<_> =
            sentences.iter().map(|sentence| notation::plain(sentence, true)).collect();
        let all_text = sections.all_text();
        let (mut passages, fragments) = passages::cut(&plain, &notation::plain(&all_text, true));
        let pictured = picture::names_in(&sections.input);
        let is_pictured =
            pictured.len() > 1 && passages.iter().all(|passage| passage.names.is_empty());
        if is_pictured {
            passages[0].names = pictured;
        }
        Self {
            allows_tests: sentences.is_empty() || SPEAKS_OF_TESTS.is_match(&all_text),
            is_open_ended: SEVERAL_TESTS.is_match(&prose),
            counts_tests: NUMBER_OF_TESTS.is_match(&prose),
            has_spaces: SPACES.is_match(&all_text),
            is_pictured,
            sentences,
            fragments,
            passages,
            kinds,
            ending,
        }
    }

    /// The numbers of lines and of values that the prose gives in names, such as `N - 1`.
    pub fn counts(&self) -> impl Iterator<Item = &Term> {
        self.passages.iter().flat_map(|passage| [&passage.repeat, &passage.list]).flatten()
    }

    /// Whether the prose gives this as a number of lines or of values.
    pub fn says_count(&self, count: &Term) -> bool {
        let Term::Integer(number) = count else {
            return self.counts().any(|said| said == count);
        };
        let numerals = usize::try_from(number - 5).ok().and_then(|at| NUMERALS.get(at));
        self.sentences.iter().any(|sentence| {
            has_word(sentence, &number.to_string())
                || numerals.is_some_and(|words| words.iter().any(|word| has_word(sentence, word)))
        })
    }
}

/// The line that all the samples end with.
pub fn common_last_line(samples: &[SampleLines]) -> Option<String> {
    let last = samples.first()?.lines.last()?;
    let is_common = samples.iter().all(|sample| sample.lines.last() == Some(last));
    let has_other_lines = samples.iter().any(|sample| sample.lines.len() > 1);
    if is_common && has_other_lines { Some(last.join(" ")) } else { None }
}

/// The ending that the input section speaks of.
pub fn stated_ending(sections: &Sections, samples: &[SampleLines]) -> Option<Ending> {
    let sentences: Vec<_> =
        sections.input.iter().flat_map(|line| notation::sentences(line)).collect();
    let clauses: Vec<_> = sentences.iter().flat_map(|sentence| clauses(sentence)).collect();
    let sentinel = common_last_line(samples).map(Ending::Line);
    let mut endings = sentinel.into_iter().chain([Ending::EndOfFile]);
    endings.find(|ending| clauses.iter().any(|clause| describes(clause, ending)))
}

fn clauses(sentence: &str) -> impl Iterator<Item = &str> {
    CLAUSE.find_iter(sentence).map(|clause| clause.as_str())
}

fn describes(clause: &str, ending: &Ending) -> bool {
    let Ending::Line(last) = ending else { return END_OF_FILE.is_match(clause) };
    let first_word = last.split(' ').next().unwrap_or(last);
    let names_it = has_word(clause, first_word) || first_word == "0" && clause.contains("zero");
    names_it && LAST_LINE.is_match(clause) && !clause.contains("<=")
}

fn without_ending(sentence: &str, ending: &Ending) -> Option<String> {
    let rest: String = clauses(sentence).filter(|clause| !describes(clause, ending)).collect();
    if rest.trim().is_empty() { None } else { Some(rest) }
}

/// Whether `word` is in the text, and not as a part of a longer word or number.
fn has_word(text: &str, word: &str) -> bool {
    let is_letter = |character: char| character.is_ascii_alphanumeric();
    text.match_indices(word).any(|(at, _)| {
        !text[..at].ends_with(is_letter) && !text[at + word.len()..].starts_with(is_letter)
    })
}
