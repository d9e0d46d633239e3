//! An input section in prose, as Baekjoon and Codeforces have.
//!
//! Most of its words only describe. What is understood is taken out of a sentence, and if the
//! rest could still restrict the input, the sentence becomes a `?` line as well.

use xtask_constraints::syntax::{Set, Statement};

use super::assertion::{self, Place};
use super::clause::{self, Clause};
use super::cues::{COUNTING, EXPLANATION, LAYOUT, RESTRICTION};
use super::stance::{self, Stance};
use super::{formula, predicates, sentence};
use crate::drafter::claims::{Claims, Meaning, stated};
use crate::drafter::groups;
use crate::drafter::guess::Doubt;
use crate::drafter::vocabulary::{Mention, Variable, Vocabulary};
use crate::regex;

/// The part of a sentence that is about one line of the input, in plain notation.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub text: &'a str,
    /// All that is said of that line.
    pub passage: &'a str,
    /// The values on it that the prose gives no name.
    pub unnamed: &'a [String],
}

impl Piece<'_> {
    fn only_unnamed<'a>(&self, words: &'a Vocabulary) -> Option<&'a Variable> {
        if let [name] = self.unnamed { words.variable(name) } else { None }
    }
}

pub fn read(sentence: &str, pieces: &[Piece], words: &Vocabulary, claims: &mut Claims) {
    let plain: String = pieces.iter().map(|piece| piece.text).collect();
    let whole = sentence::read(&plain, words);
    if !whole.contains(&Meaning::Unmodelled)
        && whole.iter().filter_map(Meaning::line).all(|line| claims.admits(line))
    {
        return claims.add(sentence, whole);
    }
    let (mut meanings, mut rest) = (Vec::new(), String::new());
    for piece in pieces {
        let text = take_formulas(piece.text, words, &mut meanings);
        let text = take_legend(Piece { text: &text, ..*piece }, words, &mut meanings);
        rest += &take_clauses(Piece { text: &text, ..*piece }, words, &mut meanings);
    }
    // A sentence that gives no line and no part of the layout is there for some other reason.
    let is_unexplained = meanings.is_empty()
        && !regex!(LAYOUT).is_match(&plain)
        && !assertion::find(&plain.replace('`', ""), Place::Prose, false, words).is_empty();
    if restricts(&rest) || is_unexplained {
        meanings.push(Meaning::Unmodelled);
    }
    claims.add(sentence, meanings);
}

/// Whether what is left of a sentence could restrict the input.
fn restricts(rest: &str) -> bool {
    let is_allowance = |clause: &str| {
        regex!(r"수도? 있").is_match(clause) && !regex!(r"\d|없|않|최대|까지|만 ").is_match(clause)
    };
    let is_restriction = |clause: &str| {
        regex!(RESTRICTION).is_match(&regex!(COUNTING).replace_all(clause, " "))
            && !is_allowance(clause)
    };
    regex!(r"[고며],? ").split(rest).any(is_restriction)
        || regex!(r"같고|다르고|없[고으]").is_match(&regex!(COUNTING).replace_all(rest, " "))
}

/// An item of a list of constraints. Unlike prose, it restricts the input unless it plainly does not.
pub fn read_korean_constraint(plain: &str, words: &Vocabulary) -> Vec<Meaning> {
    // A sentence that names nothing is about the only argument, or the only list.
    let mut candidates: Vec<_> =
        words.variables.iter().filter(|variable| variable.part_of.is_none()).collect();
    if candidates.len() > 1 {
        candidates
            .retain(|variable| variable.dimensions > 0 && regex!("원소|중복").is_match(plain));
    }
    let unnamed: Vec<_> = candidates.iter().map(|variable| variable.name.clone()).collect();
    let mut meanings = Vec::new();
    let text = take_formulas(plain, words, &mut meanings);
    let unnamed = if unnamed.len() == 1 { &unnamed[..] } else { &[] };
    let rest = take_clauses(Piece { text: &text, passage: "", unnamed }, words, &mut meanings);
    // What to return in some case allows that case.
    let is_instruction =
        regex!(r"return|리턴|반환").is_match(plain) && regex!(EXPLANATION).is_match(plain);
    if is_instruction && !regex!("없습|않습|보장|주어집").is_match(plain) {
        return Vec::new();
    }
    let is_harmless =
        regex!(EXPLANATION).is_match(plain) || regex!(r"수도? 있\S*$").is_match(plain);
    if restricts(&rest) || meanings.is_empty() && !is_harmless {
        meanings.push(Meaning::Unmodelled);
    }
    meanings
}

/// A story may bound a name of the input in passing. It may also mean another thing by that name.
pub fn offer_named_clauses(plain: &str, words: &Vocabulary, claims: &mut Claims) {
    for clause in clause::split(plain) {
        if let Some(subject) = clause.named_subject(words) {
            stated(predicates::read(clause.text, &subject, words).lines)
                .into_iter()
                .for_each(|line| claims.offer(line));
        }
    }
}

pub fn formulas_in(text: &str, words: &Vocabulary) -> Vec<Meaning> {
    let mut meanings = Vec::new();
    take_formulas(text, words, &mut meanings);
    meanings
}

/// The text without the chains in it, whose meanings are added.
fn take_formulas(text: &str, words: &Vocabulary, meanings: &mut Vec<Meaning>) -> String {
    let mut orders = Vec::new();
    let mut text =
        formula::without_ellipsis(&formula::without_quantifier(text, words), words, &mut orders);
    meanings.extend(stated(orders));
    if !text.contains(['<', '>', '!']) {
        return text;
    }
    let chains = formula::chain_pattern().find_iter(&text);
    let spans: Vec<_> = chains
        .map(|found| {
            found.start()..found.start() + formula::without_next_clause(found.as_str()).len()
        })
        .collect();
    for span in spans {
        // In "0 < s 안의 수", the chain goes on in Korean.
        if regex!("^ (?:중|안)").is_match(&text[span.end..]) {
            continue;
        }
        let Some(lines) = formula::read(&text[span.clone()], words) else { continue };
        stance::blank(&mut text, span.clone());
        match stance::of(&text, span) {
            Stance::Asserted => meanings.extend(stated(lines)),
            Stance::Waived => {}
            Stance::Doubtful => meanings.push(Meaning::Unmodelled),
        }
    }
    text
}

/// "1은 벽, 0은 빈 칸", "맞으면 O, 아니면 X": the text without the values that it explains.
fn take_legend(piece: Piece, words: &Vocabulary, meanings: &mut Vec<Meaning>) -> String {
    let entry = regex!(
        r#"면 ['`"]?(-?\w|[.#*])['`"]?(?:,|[이가을를로]|\.?$)|(?:^| )['`"]?(-?\d|[.#*])['`"]?[은는] "#
    );
    let members: Vec<_> =
        entry.captures_iter(piece.text).filter_map(|found| groups(&found).next()).collect();
    let (Some(variable), [_, _, ..]) = (piece.only_unnamed(words), &members[..]) else {
        return piece.text.into();
    };
    let set = if variable.is_text {
        members.iter().map(|member| member.parse().ok()).collect::<Option<_>>().map(Set::Characters)
    } else {
        members.iter().map(|member| member.parse().ok()).collect::<Option<_>>().map(Set::Numbers)
    };
    let (Some(set), Some(each)) = (set, Mention::whole(variable).each()) else {
        return piece.text.into();
    };
    meanings.push(Meaning::Stated(Statement::In(vec![each], set)));
    // "Not ripe" explains a value, and denies nothing.
    regex!(r"않은|없는").replace_all(&entry.replace_all(piece.text, " "), " ").into()
}

/// The text without what its clauses say of their subjects, whose meanings are added.
fn take_clauses(piece: Piece, words: &Vocabulary, meanings: &mut Vec<Meaning>) -> String {
    let mut rest = String::new();
    for clause in clause::split(piece.text) {
        rest += &take_clause(&clause, piece, words, meanings);
    }
    rest
}

fn take_clause(
    clause: &Clause,
    piece: Piece,
    words: &Vocabulary,
    meanings: &mut Vec<Meaning>,
) -> String {
    let Some(subject) = clause.subject(piece, words) else {
        // Of several unnamed values, a weight or a cost is most often the last.
        if let [_, .., last] = piece.unnamed
            && let Some(subject) =
                clause.subject(Piece { unnamed: std::slice::from_ref(last), ..piece }, words)
        {
            let lines = predicates::read(clause.text, &subject, words).lines;
            meanings.extend(lines.into_iter().map(|line| Meaning::Guessed(line, Doubt::Subject)));
        }
        return clause.text.into();
    };
    let said = predicates::read(clause.text, &subject, words);
    // An alphabet is whole only if nothing else is listed with it.
    let lists_more = subject.is_text()
        && regex!(r"['`]|특수|기호|부호|구두점|symbols|punctuation").is_match(&said.rest);
    if said.is_partial || lists_more {
        meanings.push(Meaning::Unmodelled);
    }
    if lists_more || subject.is_guess {
        let doubt = if lists_more { Doubt::PartOfSentence } else { Doubt::Subject };
        meanings.extend(said.lines.into_iter().map(|line| Meaning::Guessed(line, doubt)));
    } else {
        meanings.extend(stated(said.lines));
    }
    if said.phrases == 0 {
        said.rest
    } else {
        regex!(r"로?만? ?(?:이루어|구성)|\bonly\b|중 하나\S*|항상|반드시")
            .replace_all(&said.rest, " ")
            .into()
    }
}
