//! Turns what a sentence says about some values into lines, by the tables of phrases.

use std::sync::LazyLock;

use regex_lite::Regex;
use xtask_model::value::Value;

use super::formula::translate;
use super::groups;
use super::phrases::{ALPHABETS, FILLER, PREDICATES};
use super::vocabulary::{Mention, Vocabulary};
use crate::regex;

const OPERAND: &str = r"(?:\d+(?:\.\d+)?[A-Za-z]?\b|\|\w+\||(?:min|max)? ?\([^()]+\)|[A-Za-z]\w*(?:\[[^\[\]]+\])*(?:\.length)?)";

/// The pattern with `#` made an expression, which may not start or end inside a word.
pub fn compile(pattern: &str) -> Regex {
    let expression = format!(r"(-?{OPERAND}(?: ?[-+*/^] ?{OPERAND})*)");
    Regex::new(&format!("(?i)(?:^|[^A-Za-z0-9^.-])(?:{})", pattern.replace('#', &expression)))
        .expect("the phrase is valid")
}

pub fn compile_all<T: Copy>(table: &[(&str, T)]) -> Vec<(Regex, T)> {
    table.iter().map(|&(pattern, meaning)| (compile(pattern), meaning)).collect()
}

/// The subject of a sentence.
pub struct Subject<'a> {
    pub mentions: Vec<Mention<'a>>,
    /// `(u, v)`: they are distinct only together.
    pub is_tuple: bool,
    pub names_items: bool,
}

pub fn is_filler(text: &str) -> bool {
    let mut words = text
        .split(|it: char| it.is_whitespace() || ",.:()".contains(it))
        .filter(|it| !it.is_empty());
    words.all(|word| FILLER.split_whitespace().any(|filler| word.eq_ignore_ascii_case(filler)))
}

/// The lines, and the words that gave none.
pub fn read(text: &str, subject: &Subject, words: &Vocabulary) -> (Vec<String>, String) {
    static TABLE: LazyLock<Vec<(Regex, &[&str])>> = LazyLock::new(|| compile_all(PREDICATES));
    let (mut lines, mut rest) = (Vec::new(), text.to_owned());
    let is_text = subject.mentions.iter().all(|it| it.entry.is_text && !it.is_length);
    if is_text {
        lines.extend(characters(&mut rest, subject));
    }
    for (pattern, templates) in TABLE.iter() {
        let Some(found) = pattern.captures(&rest) else { continue };
        let ends_word = !rest[found.get(0).map_or(0, |it| it.end())..]
            .starts_with(|it: char| it.is_ascii_alphabetic());
        let is_prose =
            |text: &str| regex!("^[a-z]{3,}$").is_match(text) && words.mentions(text).is_none();
        let given = groups(&found).map(|it| translate(it, words).filter(|it| !is_prose(it)));
        let Some(given) = given.collect::<Option<Vec<_>>>().filter(|_| ends_word) else { continue };
        for template in *templates {
            let line = (1..)
                .zip(&given)
                .fold((*template).to_owned(), |line, (at, it)| line.replace(&format!("${at}"), it));
            lines.extend(subject.fill(&line));
        }
        rest = pattern.replace(&rest, " ").into();
    }
    let numbers = regex!(r"-?\d+(?:,? (?:or|and|또는) -?\d+|, ?-?\d+)+");
    if let Some(found) = numbers.find(&rest).filter(|_| !is_text) {
        let members: Vec<_> =
            regex!(r"-?\d+").find_iter(found.as_str()).map(|it| it.as_str()).collect();
        lines.extend(subject.fill(&format!("{{each}} in {{{}}}", members.join(", "))));
        rest = numbers.replace(&rest, " ").replace(['{', '}'], "").replace("중 하나", "");
    }
    (lines, rest)
}

/// Takes the alphabet or the choice of words out of a sentence.
fn characters(text: &mut String, subject: &Subject) -> Vec<String> {
    static TABLE: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| compile_all(ALPHABETS));
    let is_one = regex!(r"(?i)\b(?:is|are|be) (?:either |one of |an? |all )*(?:['`\x22]|(?:lower|upper|English|digit)[\w -]*$|(?:lower|upper|English|digit).* or )").is_match(text)
        && !regex!(r"string|consist|contain").is_match(text) && !subject.names_items;
    let spans =
        regex!(r"(?:from |between )?['`](.)['`] ?(?:to|through|-|,? ?\.\.\.,?) ?['`](.)['`]");
    let mut ranges: String =
        spans.captures_iter(text).map(|it| format!("{}-{}", &it[1], &it[2])).collect();
    if !ranges.is_empty() {
        *text = regex!(r"(?i)digits?|(?:lower|upper)case")
            .replace_all(&spans.replace_all(text, " "), " ")
            .into();
    }
    let quoted = regex!(r#"'(.)'|'(\w+)'|`([^`]+)`|"([^"]+)""#);
    let members =
        quoted.captures_iter(text).filter_map(|found| Some(groups(&found).next()?.to_owned()));
    let members: Vec<_> = members.collect();
    *text = quoted.replace_all(text, " ").into();
    for (pattern, range) in TABLE.iter() {
        if pattern.is_match(text) {
            *text = pattern.replace_all(text, " ").into();
            // "Lowercase English letters" are not all English letters.
            let is_narrowed = *range == "a-zA-Z"
                && (ranges.contains("a-z")
                    || ranges.contains("A-Z")
                    || !members.is_empty() && !text.contains(','));
            ranges += if is_narrowed || ranges.contains(range) { "" } else { range };
        }
    }
    let json = |text: &str| Value::Text(text.into()).to_line();
    let is_word = |member: &String| member.chars().count() > 1;
    if ranges.is_empty() && !members.is_empty() && (is_one || members.iter().any(is_word)) {
        let members: Vec<_> = members.iter().map(|it| json(it)).collect();
        return subject.fill(&format!("{{each}} in {{{}}}", members.join(", ")));
    }
    if members.iter().any(is_word) {
        *text += " words and letters mixed";
    }
    // A dash is itself only at an end.
    let mut alphabet = ranges;
    for member in members.iter().filter(|it| *it != "-") {
        if !alphabet.contains(member) {
            alphabet += member;
        }
    }
    alphabet += if members.contains(&"-".into()) { "-" } else { "" };
    let mut lines = Vec::new();
    if !alphabet.is_empty() {
        lines = subject.fill(&format!("{{each}} in {}", json(&alphabet)));
        let is_whole = |it: &Mention| it.indexes.len() <= it.entry.dimensions;
        if is_one && subject.mentions.iter().all(is_whole) {
            lines.extend(subject.fill("{length} == 1"));
        }
    }
    lines
}

impl Subject<'_> {
    fn fill(&self, template: &str) -> Vec<String> {
        let all =
            |path: &dyn Fn(&Mention) -> String| self.mentions.iter().map(path).collect::<Vec<_>>();
        // A sorted grid is sorted row by row, if at all.
        let lists = all(&|it| {
            it.list(self.names_items || template.contains("sorted") && !it.indexes.is_empty())
        });
        let are_numbers = self
            .mentions
            .iter()
            .all(|it| it.entry.dimensions == 0 && !it.entry.repeats && !it.entry.is_text);
        if template == "{list} is distinct" && are_numbers && lists.len() > 1 {
            return (1..lists.len())
                .map(|at| format!("{} != {}", lists[at - 1], lists[at..].join(", ")))
                .collect();
        }
        if template.contains('%') && self.mentions.len() > 1 {
            return all(&|it| template.replace("{each}", &it.each()));
        }
        let list = if self.is_tuple { format!("({})", lists.join(", ")) } else { lists.join(", ") };
        let line = template.replace("{each}", &all(&|it| it.each()).join(", "));
        vec![line.replace("{length}", &all(&|it| it.length()).join(", ")).replace("{list}", &list)]
    }
}
