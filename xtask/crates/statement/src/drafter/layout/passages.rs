//! What the prose of an input section says about each line of the input.

use regex_lite::{Captures, Regex};
use xtask_constraints::syntax::Term;

use crate::drafter::groups;
use crate::drafter::reading::phrases::NEXT_LINE;
use crate::regex;

/// What is said about one line of the input, or one block of like lines.
#[derive(Default)]
pub struct Passage {
    /// The names that it is the first to use.
    pub names: Vec<String>,
    /// Those of them that have a subscript.
    pub indexed: Vec<String>,
    /// The `N` of "the next N lines".
    pub repeat: Option<Term>,
    /// The `N` of "N integers".
    pub list: Option<Term>,
}

/// The part of a sentence that lies in one passage.
pub struct Piece {
    pub passage: usize,
    pub text: String,
}

/// The passages, and the pieces of each sentence.
pub fn cut(sentences: &[String]) -> (Vec<Passage>, Vec<Vec<Piece>>) {
    let (mut passages, mut has_first_line) = (vec![Passage::default()], false);
    let whole = sentences.join(" ");
    let mut all_pieces = Vec::new();
    for sentence in sentences {
        let starts = regex!(NEXT_LINE).find_iter(sentence).map(|found| found.start());
        let (mut pieces, mut from) = (Vec::new(), 0);
        for end in starts.chain([sentence.len()]) {
            let text = &sentence[from..end];
            extend_last(&mut passages, text, &whole);
            pieces.push(Piece { passage: passages.len() - 1, text: text.into() });
            if end < sentence.len() {
                // What comes before the first line's description belongs with it.
                if has_first_line {
                    passages.push(Passage::default());
                }
                has_first_line = true;
            }
            from = end;
        }
        all_pieces.push(pieces);
    }
    (passages, all_pieces)
}

/// Adds the names and counts in `piece` to the last passage. `whole` is all of the prose.
fn extend_last(passages: &mut [Passage], piece: &str, whole: &str) {
    let [earlier @ .., passage] = passages else { return };
    for Name { name, is_indexed } in names_in(piece, whole) {
        if is_indexed {
            passage.indexed.push(name.clone());
        }
        let is_known = earlier.iter().chain([&*passage]).any(|known| known.names.contains(&name));
        if !is_known && regex!(r"^\w+$").is_match(&name) {
            passage.names.push(name);
        }
    }
    if passage.repeat.is_none() {
        let lines =
            regex!(r"\b((?:[23] ?\*? ?)?[A-Za-z](?: ?[-+] ?1)?)\)? ?(?:개의? )?(?:줄|lines)");
        passage.repeat = count_in(piece, lines);
    }
    if passage.list.is_none() {
        let values = regex!(
            r"\b([A-Za-z](?: ?[-+] ?1)?) ?(?:개[의가씩] ?[^줄 ]|(?:[\w-]+ )?(?:integers|numbers))"
        );
        passage.list = count_in(piece, values);
    }
}

fn count_in(piece: &str, pattern: &Regex) -> Option<Term> {
    let count = groups(&pattern.captures(piece)?).next()?.replace(' ', "");
    regex!(r"^(\d)\*?").replace(&count, "$1*").parse().ok()
}

struct Name {
    name: String,
    is_indexed: bool,
}

fn names_in(piece: &str, whole: &str) -> Vec<Name> {
    let is_english =
        piece.chars().filter(char::is_ascii_alphabetic).count() * 2 > piece.chars().count();
    let candidate = regex!(r"(?:^|[^\w'`\x22])([A-Za-z]{1,2}\d?)(\[[^\]]*\])?\b?([\w'`\x22-]?)");
    let mut names = Vec::new();
    for found in candidate.captures_iter(piece) {
        let (word, subscript) = (&found[1], subscript(&found));
        let goes_on = !matches!(&found[3], "" | "-");
        // "The size N of the array A" does not put A on this line.
        let after = &piece[found.get(0).map_or(0, |whole| whole.end())..];
        let is_owner = regex!("^의 (?:크기|길이)").is_match(after);
        let is_prose =
            is_acronym(word) || is_english && subscript.is_empty() && is_english_word(word);
        if goes_on || is_owner || is_index(word, whole) || is_prose && !is_compared(word, whole) {
            continue;
        }
        names.push(without_subscript(word, subscript, whole));
    }
    names
}

fn subscript<'a>(found: &Captures<'a>) -> &'a str {
    found.get(2).map_or("", |subscript| subscript.as_str())
}

fn is_acronym(word: &str) -> bool {
    regex!("^[A-Z][A-JLO-Z]$").is_match(word)
}

fn is_english_word(word: &str) -> bool {
    word.len() > 1 && !word.ends_with(|last: char| last.is_ascii_digit())
        || matches!(word, "a" | "A" | "I")
}

fn is_index(word: &str, whole: &str) -> bool {
    matches!(word, "i" | "j")
        && ["[i]", "i번", "i-th", "i 번"].iter().any(|sign| whole.contains(sign))
}

fn is_compared(word: &str, whole: &str) -> bool {
    whole.contains(&format!(", {word} <"))
        || [" <", "<", ", ", " >"].iter().any(|sign| whole.contains(&format!("<= {word}{sign}")))
}

/// `A1, A2, ..., AN` and `Ai` are one list, and `x1` with `x2` are two numbers.
fn without_subscript(word: &str, subscript: &str, whole: &str) -> Name {
    let stem = &word[..1];
    let has_subscript = word.len() == 2 || !subscript.is_empty();
    let is_list = whole.contains(&format!("{stem}[i]")) || whole.contains("...");
    if word.len() == 2 && word.ends_with(['i', 'j'])
        || subscript.starts_with("[i")
        || has_subscript && is_list
    {
        return Name { name: stem.into(), is_indexed: true };
    }
    Name { name: format!("{word}{}", subscript.trim_matches(['[', ']'])), is_indexed: false }
}
