//! An input section in prose, as Baekjoon and Codeforces have.
//!
//! Most of its words only describe. What is understood is taken out of a sentence, and if the
//! rest could still restrict the input, the sentence becomes a `?` line as well.

use xtask_constraints::syntax::Statement;

use super::assertion::{self, Place};
use super::clause::{self, Clause, Piece};
use super::stance::{self, Stance};
use super::{formula, predicates};
use crate::drafter::meaning::{Meaning, Reason, guessed, stated};
use crate::drafter::vocabulary::{Mention, Vocabulary};
use crate::pattern::patterns;
use crate::text::{blank, groups};

patterns! {
    /// A sentence with one of these words tells how the values are laid out.
    SPEAKS_OF_LAYOUT, like "separated by spaces":
        r"(?i)\b(?:lines?|format|follows?|following|separated|standard input|test ?cases?)\b|줄
        |주어|구분|형식|형태|테스트";
    KOREAN_MAY, like "같을 수도 있다": r"수도? 있";
    LIMIT_ON_MAY, like "최대 3개": r"\d|없|않|최대|까지|만 ";
    /// The rest of a sentence restricts the input if it has one of these words.
    RESTRICTION, like "no two are equal":
        r"(?i)[<>]|!=|\d|guarant|distinct|unique|differ|sorted|order\b|exactly|at (?:least|most)
        |permutation|\bno\b|\bnot\b|never|always|\bonly\b|\btree\b|connected|terminat|until
        |end of (?:file|input)|valid|\beither\b|one of the|less|greater|exceed|prime|\beven\b
        |\bodd\b|positive|negative|\bonce\b|다[르릅]|다른 [^한]|중복|항상|보장|존재
        |없[다으고습는]|않|차순|정렬|배수|순열|트리|연결되|이상|이하|미만|최대|최소|적어도|반드시
        |만 (?:주어|입력|있)|로만|하나이|중 하나|한 번|유일|끝|소수|홀수|짝수|자리|보다|증가|감소
        |같[다은고아습]|안 된|자연수|양의|음이|글자|하나로|소문자|대문자|길이가 [A-Za-z]
        |한 (?:마리|명|개|칸)\S* 있|동일|단조";
    /// Words that count lines or values, or that are left around a formula. They restrict nothing.
    COUNTING, like "the 2nd of 3 lines":
        r"(?i)[\w+-]+ ?번?째|[\w+-]+ ?개[의가씩]?|[\w+-]+ ?줄|[\w+-]+ ?번\b|\bi ?번
        |같[이은] (?:주어|형식|형태)|(?:다음과|아래와) 같\S*|[\w+-]+-?(?:th|st|nd|rd)\b
        |\d+ (?:lines|integers|numbers|space-separated)|(?:in )?(?:this|that|the following) order
        |(?:one|the) only line|only (?:one )?(?:input )?line|[A-Za-z]\w*(?:\[[^\]]*\])+
        |\b[A-Za-z]\d+\b|수도 있\S*|\d차|\b10진|(?:항상|반드시)\s+(?:이다|[을를] 만족|정수)
        |\b[A-Z][a-z]{2,} \d\b|\d ?명의|(?:공백|빈 ?칸) 하나로|(?:최대|최소) [가-힣]+ +[A-Za-z]
        |글자[로의] 이루어진|1번?부터 \w번?까지|1, 2,(?: 3,)? \.\.\., ?\w";
    BETWEEN_KOREAN_CLAUSES, like "이고, ": r"[고며],? ";
    /// Words of `RESTRICTION` whose last syllable is lost when a sentence is split into clauses.
    LIMIT_IN_CLAUSE_ENDING, like "다르고": r"같고|다르고|없[고으]";
    WORD_FOR_RETURN, like "반환": r"return|리턴|반환";
    /// On Programmers, a sentence that explains a name or says what to return.
    EXPLANATION, like "점수를 나타냅니다.":
        r"(?:(?:나타냅|의미합|뜻합|간주합|구분합)니다
          |(?:return|리턴|반환) ?(?:합니다|하세요|해 ?주세요|하면 됩니다|해야 합니다))\.?$";
    SIGN_OF_PROMISE, like "없습니다": "없습|않습|보장|주어집";
    ENDS_IN_KOREAN_MAY, like "같을 수도 있습니다": r"수도? 있\S*$";
    CHAIN_GOES_ON, like " 안의 수": "^ (?:중|안)";
    LEGEND_ENTRY, like "1은 벽":
        r#"면 ['`"]?(-?\w|[.#*])['`"]?(?:,|[이가을를로]|\.?$)
        |(?:^| )['`"]?(-?\d|[.#*])['`"]?[은는] "#;
    MORE_CHARACTERS, like "and punctuation": r"['`]|특수|기호|부호|구두점|symbols|punctuation";
    WORDS_AROUND_PHRASE, like "로만 이루어":
        r"로?만? ?(?:이루어|구성)|\bonly\b|중 하나\S*|항상|반드시";
}

pub fn read(pieces: &[Piece], input: &Vocabulary) -> Vec<Meaning> {
    let plain: String = pieces.iter().map(|piece| piece.text).collect();
    let (mut meanings, mut rest) = (Vec::new(), String::new());
    for piece in pieces {
        let text = take_formulas(piece.text, input, &mut meanings);
        let text = take_legend(Piece { text: &text, ..*piece }, input, &mut meanings);
        rest += &take_clauses(Piece { text: &text, ..*piece }, input, &mut meanings);
    }
    // A sentence that gives no line, and does not describe the layout, may still be a promise.
    let is_unexplained = meanings.is_empty()
        && !SPEAKS_OF_LAYOUT.is_match(&plain)
        && !assertion::find(&plain.replace('`', ""), Place::Prose, false, input).is_empty();
    if restricts(&rest) || is_unexplained {
        meanings.push(Meaning::Unmodelled);
    }
    meanings
}

/// Whether what is left of a sentence could restrict the input.
fn restricts(rest: &str) -> bool {
    let is_allowance = |clause: &str| KOREAN_MAY.is_match(clause) && !LIMIT_ON_MAY.is_match(clause);
    let is_restriction = |clause: &str| {
        RESTRICTION.is_match(&COUNTING.replace_all(clause, " ")) && !is_allowance(clause)
    };
    BETWEEN_KOREAN_CLAUSES.split(rest).any(is_restriction)
        || LIMIT_IN_CLAUSE_ENDING.is_match(&COUNTING.replace_all(rest, " "))
}

/// Reads an item of a Korean list of constraints. Unlike prose, an item is taken to restrict the
/// input unless it plainly does not.
pub fn read_korean_constraint(plain: &str, input: &Vocabulary) -> Vec<Meaning> {
    // A sentence that names nothing is about the only argument.
    let arguments = input.variables.iter().filter(|variable| variable.part_of.is_none());
    let unnamed: Vec<_> = arguments.map(|variable| variable.name.clone()).collect();
    let mut meanings = Vec::new();
    let text = take_formulas(plain, input, &mut meanings);
    let unnamed = if unnamed.len() == 1 { &unnamed[..] } else { &[] };
    let rest = take_clauses(Piece { text: &text, passage: "", unnamed }, input, &mut meanings);
    // "If the list is empty, return 0" allows an empty list, and restricts nothing.
    let is_instruction = WORD_FOR_RETURN.is_match(plain) && EXPLANATION.is_match(plain);
    if is_instruction && !SIGN_OF_PROMISE.is_match(plain) {
        return Vec::new();
    }
    let is_harmless = EXPLANATION.is_match(plain) || ENDS_IN_KOREAN_MAY.is_match(plain);
    if restricts(&rest) || meanings.is_empty() && !is_harmless {
        meanings.push(Meaning::Unmodelled);
    }
    meanings
}

/// Adds the meanings of the chains in `text`, and returns the text without those chains.
pub fn take_formulas(text: &str, input: &Vocabulary, meanings: &mut Vec<Meaning>) -> String {
    let mut orders = Vec::new();
    let mut text =
        formula::without_ellipsis(&formula::without_quantifier(text, input), input, &mut orders);
    meanings.extend(stated(orders));
    if !text.contains(['<', '>', '!']) {
        return text;
    }
    for chain in formula::CHAIN.find_iter(&text.clone()) {
        let span =
            chain.start()..chain.start() + formula::without_next_clause(chain.as_str()).len();
        // In "0 < s 안의 수" (the numbers in s), the Korean words are part of the last operand.
        if CHAIN_GOES_ON.is_match(&text[span.end..]) {
            continue;
        }
        let Some(lines) = formula::read(&text[span.clone()], input) else { continue };
        blank(&mut text, span.clone());
        match stance::of(&text, span) {
            Stance::Asserted => meanings.extend(stated(lines)),
            Stance::Waived => {}
            Stance::Doubtful => meanings.push(Meaning::Unmodelled),
        }
    }
    text
}

/// Adds the values that a legend such as "1 is a wall, 0 is empty" allows, and returns the text
/// without them.
fn take_legend(piece: Piece, input: &Vocabulary, meanings: &mut Vec<Meaning>) -> String {
    let members: Vec<_> =
        LEGEND_ENTRY.captures_iter(piece.text).filter_map(|found| groups(&found).next()).collect();
    let ([name], [_, _, ..]) = (piece.unnamed, &members[..]) else { return piece.text.into() };
    let Some(variable) = input.variable(name) else { return piece.text.into() };
    let set = predicates::set_of(members, variable.is_text);
    let (Some(set), Some(each)) = (set, Mention::whole(variable).each()) else {
        return piece.text.into();
    };
    meanings.push(Meaning::Stated(Statement::In(vec![each], set)));
    LEGEND_ENTRY.replace_all(piece.text, " ").into()
}

/// Adds what the clauses say of their subjects, and returns the words that are left.
fn take_clauses(piece: Piece, input: &Vocabulary, meanings: &mut Vec<Meaning>) -> String {
    let mut rest = String::new();
    for clause in clause::split(piece.text) {
        rest += &take_clause(&clause, piece, input, meanings);
    }
    rest
}

fn take_clause(
    clause: &Clause,
    piece: Piece,
    input: &Vocabulary,
    meanings: &mut Vec<Meaning>,
) -> String {
    let Some(subject) = clause.subject(piece, input) else {
        // If the line has several unnamed values, the clause is guessed to be about the last one,
        // where a weight or a cost usually is.
        if let [_, .., last] = piece.unnamed
            && let Some(subject) =
                clause.subject(Piece { unnamed: std::slice::from_ref(last), ..piece }, input)
        {
            let lines = predicates::read(clause.text, &subject, input).lines;
            meanings.extend(guessed(lines, Reason::Subject));
        }
        return clause.text.into();
    };
    let said = predicates::read(clause.text, &subject, input);
    // An alphabet is whole only if nothing else is listed with it.
    let lists_more = subject.is_text() && MORE_CHARACTERS.is_match(&said.rest);
    if said.is_partial || lists_more {
        meanings.push(Meaning::Unmodelled);
    }
    meanings.extend(match (lists_more, subject.is_guess) {
        (true, _) => guessed(said.lines, Reason::PartOfSentence),
        (false, true) => guessed(said.lines, Reason::Subject),
        (false, false) => stated(said.lines),
    });
    if said.phrases == 0 {
        said.rest
    } else {
        WORDS_AROUND_PHRASE.replace_all(&said.rest, " ").into()
    }
}
