//! Promises in a problem's own text, outside its constraints.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::formula::PATH;
use super::phrases::{GraphFact, PROMISE, QUALITIES, RESTRICTION};
use super::predicates::{self, Subject};
use super::sentence::{self, Meaning};
use super::sheet::Sheet;
use super::vocabulary::Vocabulary;
use super::{notation, prose};
use crate::regex;

/// Where a sentence says what the input is, it ends at what is to be done with it.
fn description(sentence: &str) -> Option<&str> {
    regex!(r"(?i)\bgiven\b|^there (?:is|are|exists?) an? |^(?:you|we) have|\b(?:is|are) sorted|^the (?:graph|tree|array)").find(sentence)?;
    let task = regex!(
        r"(?i)\b(?:return|find|determine|print|check|count|your task|write a|compute|calculate|convert|how many|construct|design|implement|remove|decide)\b"
    );
    Some(task.split(sentence).next().unwrap_or(sentence))
}

/// `sentences` are readable ones. This comes after the constraints, which may cover a promise.
pub fn read(sentences: &[String], words: &Vocabulary, sheet: &mut Sheet) {
    static TABLE: LazyLock<Vec<[Regex; 2]>> = LazyLock::new(|| {
        let compile = |pattern: String| Regex::new(&pattern).expect("the phrase is valid");
        QUALITIES
            .iter()
            .map(|(quality, cover)| [format!("(?i){quality}"), (*cover).into()].map(compile))
            .collect()
    });
    for sentence in sentences {
        let plain = notation::plain(sentence, words.is_stdin).replace('`', "");
        if regex!(PROMISE).is_match(&plain) {
            offer(sentence, words, sheet);
            continue;
        }
        let Some(described) = description(&plain) else { continue };
        for [quality, cover] in TABLE.iter() {
            let Some(found) = quality.find(described) else { continue };
            let lines = about_neighbours(described, found.range(), words);
            if let Some(fact) =
                graph_fact(found.as_str()).filter(|_| !sheet.lines().any(|it| cover.is_match(it)))
            {
                sheet.claim_graph(sentence, fact);
            } else if !lines.is_empty() && lines.iter().all(|line| sheet.admits(line)) {
                let is_new = |line: &String| {
                    let name = regex!(r"\w+").find(line).map_or("", |it| it.as_str());
                    !sheet.lines().any(|known| cover.is_match(known) && known.contains(name))
                };
                let lines = lines.into_iter().filter(is_new).collect();
                sheet.claim(Some(sentence), lines, false);
            } else if !sheet.lines().any(|line| cover.is_match(line)) {
                sheet.leave_open(sentence);
            }
        }
    }
}

/// Takes a readable sentence that is known to restrict the input.
pub fn offer(sentence: &str, words: &Vocabulary, sheet: &mut Sheet) {
    match sentence::read(&notation::plain(sentence, words.is_stdin), words) {
        Meaning::Lines(lines) => sheet.claim(Some(sentence), lines, false),
        Meaning::Graph(fact) => sheet.claim_graph(sentence, fact),
        // Programmers gives its bounds in Korean sentences, as Baekjoon's input sections do.
        Meaning::Unknown if !words.is_stdin && sentence.ends_with("다.") => {
            let mut lines = Vec::new();
            let rest =
                prose::take_clauses(&notation::plain(sentence, false), &[], words, &mut lines);
            let is_partial = lines.is_empty() || regex!(RESTRICTION).is_match(&rest);
            sheet.claim(Some(sentence), lines, is_partial);
        }
        Meaning::Unknown => sheet.leave_open(sentence),
    }
}

fn graph_fact(quality: &str) -> Option<GraphFact> {
    let facts = [
        ("simple connected", GraphFact::SimpleConnected),
        ("simple", GraphFact::Simple),
        ("connected", GraphFact::Connected),
        ("acyclic", GraphFact::Dag),
        ("DAG", GraphFact::Dag),
        (" tree", GraphFact::Tree),
    ];
    facts
        .iter()
        .find(|(word, _)| quality.contains(word) && !quality.contains("search"))
        .map(|(_, fact)| *fact)
}

/// The lines for a quality, about the lists that are named just after it, or else just before.
fn about_neighbours(
    text: &str,
    quality: std::ops::Range<usize>,
    words: &Vocabulary,
) -> Vec<String> {
    let named = |part: &str| -> Vec<_> {
        let all =
            regex!(PATH).find_iter(part).filter_map(|it| words.mentions(it.as_str())).flatten();
        all.filter(|it| (it.entry.dimensions > 0 || it.entry.is_text) && it.indexes.is_empty())
            .collect()
    };
    let (before, after) = (&text[..quality.start], &text[quality.end..]);
    let next_thing =
        regex!(r",? (?:and|with|where) (?:an?|the|two|another)\b|, (?:an?|where|which)\b");
    let (before, after) = (
        next_thing.split(before).last().unwrap_or(""),
        next_thing.split(after).next().unwrap_or(""),
    );
    let said = &text[quality.start..quality.end + after.len()];
    let mut mentions =
        Some(named(after)).filter(|all| !all.is_empty()).unwrap_or_else(|| named(before));
    mentions.dedup_by_key(|it| it.entry.name.clone());
    if regex!(r"^(?:same|equal) (?:length|size)").is_match(said) && mentions.len() > 1 {
        return vec![mentions.iter().map(|it| it.length()).collect::<Vec<_>>().join(" == ")];
    }
    // What it is sorted by, or what in it is distinct, is more than a phrase can tell.
    let is_plain = mentions.iter().all(|it| {
        it.entry.dimensions + usize::from(it.entry.is_text) == 1
            || said.starts_with("binary")
            || it.entry.is_text && it.entry.dimensions == 1
    });
    if mentions.is_empty() || !is_plain || said.contains(" by ") || text.contains("rotated") {
        return Vec::new();
    }
    if regex!("^binary (?:array|matrix|grid)").is_match(said) && !mentions[0].entry.is_text {
        return mentions.iter().map(|it| format!("{} in {{0, 1}}", it.each())).collect();
    }
    let subject = Subject { mentions, is_tuple: false, names_items: false };
    let lines = predicates::read(said, &subject, words).0.into_iter();
    lines.filter(|line| line.contains(" is ") || line.ends_with("\"01\"")).collect()
}
