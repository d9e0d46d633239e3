//! Formulas, from plain notation into lines of the file.

use regex_lite::Captures;
use xtask_constraints::syntax::{Path, Property, Statement};

use super::expression::{self, PATH};
use crate::drafter::lines;
use crate::drafter::vocabulary::{Mention, Vocabulary};
use crate::regex;

/// The lines for a text that is all formulas.
pub fn read(text: &str, words: &Vocabulary) -> Option<Vec<Statement>> {
    let text = without_quantifier(text, words);
    if let Some(line) = distinctness(&text, words) {
        return Some(vec![line]);
    }
    let mut lines = Vec::new();
    for chain in regex!(r";|,? and |, (?:where|while) ").split(&text).flat_map(split_chains) {
        let chain = without_ellipsis(&chain, words, &mut lines);
        lines.push(match neighbours(&chain, words) {
            Some(order) => order,
            None => Statement::Chain(expression::chain(&without_absolute(&chain, words)?, words)?),
        });
    }
    lines.reverse();
    Some(lines)
}

/// Drops "for all i" and its kin. The examples catch one that meant only some.
pub fn without_quantifier(text: &str, words: &Vocabulary) -> String {
    const RANGE: &str = r"(?:[012] ?<=? ?[ijk](?:(?:,| ?<=?) ?[ijkl])* ?<=? ?[\w\[\].]+(?: ?[-+] ?1)?|[ijk] ?!= ?[ijkl]|[ijk] ?< ?[jkl]|[ijk] ?= ?1,(?: ?2,)? ?\.\.\.,? ?\w+)";
    let ranges = format!(r"{RANGE}(?:(?:,| and) ?{RANGE})*");
    let trailing = regex!(&format!(
        r",? ?\((?:if |for (?:all |each |every )?)?{ranges} ?\)|,? (?:if|when|for(?: all| each| every| any)?(?: [ijk](?:(?:,| and) [jk])? (?:such that|with|where))?) {ranges}|,? for (?:all|each|every) (?:valid )?[ij](?: and j)?$"
    ));
    let leading =
        regex!(&format!(r"^(?:[Ii]f |[Ff]or (?:all |each |every )?)?{ranges}(?:, then|,| then) "));
    let is_whole = regex!(&format!("^{ranges}$")).is_match(text);
    let text =
        if is_whole || !text.contains('[') { text.into() } else { leading.replace(text, "") };
    // The `k` of `(1 <= k <= n)` may be a value of the input, and then this is its bound.
    let unless_a_bound = |found: &Captures| {
        let mut letters = regex!(r"\b[ijk]\b").find_iter(&found[0]);
        let is_bound = letters.any(|letter| words.variable(letter.as_str()).is_some())
            && !found[0].contains("for");
        if is_bound { found[0].to_owned() } else { String::new() }
    };
    trailing.replace_all(&text, unless_a_bound).trim().trim_end_matches(['.', ',']).into()
}

/// `(a[i], b[i]) != (a[j], b[j])`, or `a[i] != a[j] or b[i] != b[j]`.
fn distinctness(text: &str, words: &Vocabulary) -> Option<Statement> {
    let mut lists = Vec::new();
    for part in text.split(" or ") {
        let (left, right) = part.split_once("!=")?;
        let [left, right] = [left, right].map(|side| {
            side.trim().trim_matches(['(', ')']).split(',').map(str::trim).collect::<Vec<_>>()
        });
        if left.len() != right.len() {
            return None;
        }
        for (left, right) in left.into_iter().zip(right) {
            lists.push(common_list(
                words.mentions(left)?.pop()?,
                words.mentions(right)?.pop()?,
                words,
            )?);
        }
    }
    Some(Statement::Is(vec![lists], Property::Distinct))
}

/// The `a` of `a[i]` and `a[j]`.
fn common_list(mut one: Mention, mut other: Mention, words: &Vocabulary) -> Option<Path> {
    let (own, others) = (one.indexes.pop()?, other.indexes.pop()?);
    let is_one_list = one.variable.name == other.variable.name && one.indexes == other.indexes;
    if !is_one_list || own == others || !own.is_running() || !others.is_running() {
        return None;
    }
    if words.is_stdin { Some(Path::named(&one.variable.name)) } else { one.path() }
}

fn ordered(name: &str, sign: &str) -> Statement {
    let order =
        Property::Sorted { strictly: !sign.ends_with('='), descending: sign.starts_with('>') };
    lines::each_is(vec![Path::named(name)], order)
}

/// `a[i] < a[i + 1]`.
fn neighbours(chain: &str, words: &Vocabulary) -> Option<Statement> {
    let chain = chain.replace(' ', "");
    let found = regex!(r"^(\w+)\[i(-1)?\](<=?|>=?)(\w+)\[i(\+1)?\]$").captures(&chain)?;
    if found[1] != found[4] || found.get(2).is_some() == found.get(5).is_some() {
        return None;
    }
    Some(ordered(&words.variable(&found[1])?.name, &found[3]))
}

/// `A[1] < ... < A[N]` becomes `A[i]` and a line for the order. So does `A[1], ..., A[N]`.
pub fn without_ellipsis(text: &str, words: &Vocabulary, orders: &mut Vec<Statement>) -> String {
    let pattern = regex!(&format!(
        r"({PATH})(?: ?(?:,|<=?|>=?) ?{PATH})*? ?(,|<=?|>=?)? ?\.\.\. ?(?:,|<=?|>=?)? ?((?:\w+\[[^\[\]]+-1\] ?(?:,|<=?) ?)?{PATH})"
    ));
    let (mut text, mut from) = (text.to_owned(), 0);
    while text.contains("...")
        && let Some(found) = pattern.captures_at(&text, from)
        && let (Some(whole), Some(first)) = (found.get(0), found.get(1))
    {
        let variable = words.mentions(&found[1]).and_then(|mut all| Some(all.pop()?.variable));
        let each = variable.and_then(|variable| Mention::whole(variable).each());
        match each {
            Some(each) if found[3].starts_with(&found[1][..1]) => {
                if let Some(sign) = found.get(2).filter(|sign| sign.as_str() != ",") {
                    orders.push(ordered(&each.name, sign.as_str()));
                }
                text.replace_range(whole.range(), &each.to_string());
            }
            _ => from = first.end(),
        }
    }
    text
}

/// `|x|, |y| <= 100` for numbers. A string's bars are its length, and are left alone.
fn without_absolute(chain: &str, words: &Vocabulary) -> Option<String> {
    let is_number = |found: Captures| {
        words.mentions(found[1].trim()).is_none_or(|all| !all[0].variable.is_text)
    };
    if !regex!(r"\|([^|]+)\|").captures_iter(chain).any(is_number) {
        return Some(chain.into());
    }
    let found = regex!(r"^(?:0 ?<= ?)?((?:\|[^|]+\|,? ?)+) ?(<=?) ?([^<>|]+)$").captures(chain)?;
    let (values, sign, bound) = (found[1].replace('|', ""), &found[2], &found[3]);
    if bound.contains(['+', '-']) {
        return None;
    }
    Some(format!("-{bound} {sign} {values} {sign} {bound}"))
}

/// Tells the comma of `1 <= a, b <= 5` from that of `a <= 5, 1 <= b`.
fn split_chains(text: &str) -> Vec<String> {
    let (mut depth, mut start, mut items) = (0, 0, Vec::new());
    for (at, character) in text.char_indices() {
        depth += i32::from("([{".contains(character)) - i32::from(")]}".contains(character));
        if character == ',' && depth == 0 {
            items.push(text[start..at].trim());
            start = at + 1;
        }
    }
    items.push(text[start..].trim());
    let sign = regex!("[<>!=]=?");
    let mut chains: Vec<String> = Vec::new();
    for (at, item) in items.iter().enumerate() {
        let head = sign.split(item).next().unwrap_or_default().trim();
        let starts_another = chains.last().is_none_or(|chain| {
            let mut operands: Vec<_> =
                sign.split(chain).flat_map(|group| group.split(',')).map(str::trim).collect();
            let is_number = |operand: &str| {
                operand.starts_with(|first: char| first.is_ascii_digit() || first == '-')
            };
            let ends_in_number = operands.pop().is_some_and(is_number);
            let has_both =
                sign.is_match(chain) && items[at..].iter().any(|item| sign.is_match(item));
            has_both && (is_number(head) || ends_in_number || operands.contains(&head))
        });
        match chains.last_mut() {
            Some(chain) if !starts_another => *chain += &format!(", {item}"),
            _ => chains.push((*item).into()),
        }
    }
    chains.retain(|chain| !chain.is_empty());
    chains.reverse();
    chains
}
