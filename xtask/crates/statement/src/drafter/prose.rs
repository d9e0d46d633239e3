//! An input section in prose, as Baekjoon and Codeforces have.
//!
//! Most of its words only describe. What is understood is taken out of a sentence, and if the
//! rest could still restrict the input, the sentence becomes a `?` line as well.

use super::formula::{self, PATH};
use super::phrases::{COUNTING, HARMLESS, RESTRICTION};
use super::predicates::{self, Subject};
use super::sentence::{self, Meaning};
use super::sheet::Sheet;
use super::vocabulary::{Entry, Mention, Vocabulary};
use crate::regex;

/// `pieces` are the sentence in plain notation, each with the unnamed values that it is about.
pub fn read(sentence: &str, pieces: &[(&[String], &str)], words: &Vocabulary, sheet: &mut Sheet) {
    let plain: String = pieces.iter().map(|(_, piece)| *piece).collect();
    match sentence::read(&plain, words) {
        Meaning::Lines(lines) if lines.iter().all(|line| sheet.admits(line)) => {
            return sheet.claim(Some(sentence), lines, false);
        }
        Meaning::Graph(fact) => return sheet.claim_graph(sentence, fact),
        _ => {}
    }
    let (mut lines, mut rest) = (Vec::new(), String::new());
    for (unnamed, piece) in pieces {
        let piece = take_formulas(piece, words, &mut lines);
        rest += &take_clauses(&piece, unnamed, words, &mut lines);
    }
    let rest = regex!(COUNTING).replace_all(&rest, " ");
    let is_allowance =
        regex!(r"수도? 있|수 있으며").is_match(&plain) && !regex!(r"\d|없|않").is_match(&rest);
    let is_partial = regex!(RESTRICTION).is_match(&rest)
        && !is_allowance
        && !regex!(HARMLESS).is_match(plain.trim_end_matches('.'));
    sheet.claim(Some(sentence), lines, is_partial);
}

/// The text without the chains in it, whose lines are added.
pub fn take_formulas(text: &str, words: &Vocabulary, lines: &mut Vec<String>) -> String {
    const OPERAND: &str = r"-? ?(?:\|\w+(?:\[\w\])*\||(?:min|max) ?\([^()]*\)|[\w.]+(?:\[[^\[\]]*\])*|\([\w +*/-]+\))(?:\([\w +-]+\))?";
    let term = format!(r"{OPERAND}(?: ?[-+*/^] ?{OPERAND})*");
    let chain = regex!(&format!(
        r"{term}(?:, ?{term})* ?(?:[<>!]=|[<>]) ?{term}(?: ?(?:[<>!]=|[<>]|,) ?{term})*"
    ));
    let text = formula::without_ellipsis(&formula::without_quantifier(text, words), words, lines)
        .unwrap_or_default();
    let take = |found: &regex_lite::Captures| {
        // A name that follows a chain may start the next clause.
        let whole = found[0].trim_end_matches('.');
        let end = regex!(r"[<>=] ?-?\d[^<>=,]*(,[^<>=]*)$")
            .captures(whole)
            .and_then(|it| it.get(1))
            .map_or(whole.len(), |it| it.start());
        match formula::lines(&whole[..end], words) {
            Some(own) => {
                lines.extend(own);
                format!(" {}", &whole[end..])
            }
            None => found[0].to_owned(),
        }
    };
    chain.replace_all(&text, take).into()
}

/// Splits at each Korean topic, as in `N은 ...`, and reads what is said of it.
pub fn take_clauses(
    text: &str,
    unnamed: &[String],
    words: &Vocabulary,
    lines: &mut Vec<String>,
) -> String {
    let topic =
        regex!(&format!(r"((?:{PATH}(?:, ?|[와과] ))*{PATH}|[^\x00-\x7f]+?)(의 길이)?(?:은|는) "));
    let starts = topic
        .captures_iter(text)
        .filter(|it| !regex!(r"(?:에|있|없|않|하|되|지|내|같|작|많|넘)$").is_match(&it[1]));
    let mut clauses = vec![(None, 0)];
    clauses.extend(
        starts.filter_map(|it| Some((it.get(0)?.start(), it))).map(|(start, it)| (Some(it), start)),
    );
    let ends = clauses.iter().skip(1).map(|(_, start)| *start).chain([text.len()]);
    let mut rest = String::new();
    for ((topic, start), end) in clauses.iter().zip(ends) {
        let clause = &text[start + topic.as_ref().map_or(0, |it| it[0].len())..end];
        // A rope's length is one of the input's numbers, and a word's or a number's is not.
        let is_value =
            regex!("자연수|정수").is_match(clause) && words.entries.iter().all(|it| !it.is_text);
        let is_length = topic.as_ref().is_some_and(|it| {
            (it.get(2).is_some() || it[1].ends_with("길이"))
                && (!is_value || regex!("(?:수|숫자|열)(?:의 길이)?$").is_match(&it[1]))
        });
        let named = topic
            .as_ref()
            .and_then(|it| sentence::subject(&it[1].replace(['와', '과'], ","), words));
        let mut subject = named.or_else(|| {
            implied(clause, topic.as_ref().map(|it| &it[1]), unnamed, is_length, words)
        });
        // A number's length is its digits, which the file cannot speak of.
        subject = subject.filter(|it| !is_length || it.mentions.iter().all(|it| it.entry.is_text));
        subject.iter_mut().flat_map(|it| &mut it.mentions).for_each(|it| it.is_length |= is_length);
        let (own, left) =
            subject.map_or((Vec::new(), clause.into()), |it| predicates::read(clause, &it, words));
        let is_understood = !own.is_empty()
            && own.iter().all(|line| !line.contains(" in \"") || !left.contains(['\'', '`']));
        lines.extend(own);
        rest += &if is_understood {
            regex!(r"로?만? ?(?:이루어|구성)|\bonly\b").replace_all(&left, " ").into()
        } else {
            left
        };
    }
    rest
}

/// The subject of a clause that names none, if there can be no doubt.
fn implied<'a>(
    clause: &str,
    topic: Option<&str>,
    unnamed: &[String],
    is_length: bool,
    words: &'a Vocabulary,
) -> Option<Subject<'a>> {
    let texts: Vec<_> = words.entries.iter().filter(|it| it.is_text).collect();
    let own: Vec<_> = unnamed.iter().filter_map(|name| words.entry(name)).collect();
    let is_about_text =
        is_length || regex!(r"문자|단어|알파벳|letters|characters|string").is_match(clause);
    let is_about_all =
        topic.is_some_and(|it| regex!("^(?:수|값|정수|숫자|좌표|원소)들?$").is_match(it));
    // "A natural number N of at most 100".
    let after =
        regex!(&format!(r"(?:자연수|정수|integers?) ((?:{PATH}(?:, ?|[와과] | and ))*{PATH})"))
            .captures(clause);
    let entries: Vec<&Entry> = match after.filter(|_| topic.is_none()) {
        _ if is_about_text && texts.len() == 1 => texts,
        Some(found) => return sentence::subject(&found[1].replace(['와', '과'], ","), words),
        None if is_about_text => return None,
        None if own.len() == 1 || is_about_all && !own.is_empty() => own,
        None => return None,
    };
    let mentions: Vec<_> = entries.into_iter().map(|it| Mention::whole(it).in_layout()).collect();
    (!mentions.is_empty()).then_some(Subject { mentions, is_tuple: false, names_items: true })
}
