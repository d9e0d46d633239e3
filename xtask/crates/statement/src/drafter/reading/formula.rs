//! Formulas, from plain notation into lines of the file.

use regex_lite::{Captures, Regex};
use xtask_constraints::syntax::{
    Chain, Comparison, Operator, Path, Property, Set, Statement, Step, Term,
};

use super::expression::{self, PATH};
use crate::drafter::lines;
use crate::drafter::vocabulary::{Mention, Vocabulary};
use crate::regex;

/// The lines for a text that is all formulas.
pub fn read(text: &str, words: &Vocabulary) -> Option<Vec<Statement>> {
    let text = without_quantifier(text, words);
    if let Some(line) = distinctness(&text, words)
        .or_else(|| symmetry(&text, words))
        .or_else(|| different_points(&text, words))
    {
        return Some(vec![line]);
    }
    let mut lines = Vec::new();
    for chain in regex!(r";|,? and |, (?:where|while) ").split(&text).flat_map(split_chains) {
        let chain = without_ellipsis(&chain, words, &mut lines);
        lines.push(match neighbours(&chain, words) {
            Some(order) => order,
            None => with_digits_as_text(
                Statement::Chain(expression::chain(&without_absolute(&chain, words), words)?),
                words,
            ),
        });
    }
    lines.reverse();
    Some(lines.into_iter().map(each_equal_to_one_value).collect())
}

/// `a == b[i] == 8` holds `a` to 8 even where `b` is empty, so it is written `a, b[i] == 8`.
/// Likewise `n == a[i].length == b[j].length` holds each row to `n`, and pairs up no rows.
fn each_equal_to_one_value(line: Statement) -> Statement {
    let Statement::Chain(Chain { groups, links }) = &line else { return line };
    let [first, middle @ .., last] = &groups[..] else { return line };
    if middle.is_empty() || links.iter().any(|link| *link != Comparison::Equal) {
        return line;
    }
    let has_elements = |group: &Vec<Term>| {
        let mut paths = group.iter().flat_map(Term::paths);
        paths.any(|path| matches!(path.steps.first(), Some(Step::Each(_))))
    };
    if last.iter().all(|term| term.constant().is_some()) && groups.iter().any(has_elements) {
        let values = groups[..groups.len() - 1].concat();
        return lines::chain(vec![values, last.clone()], Comparison::Equal);
    }
    if !has_elements(first) && groups[1..].iter().all(has_elements) {
        return lines::chain(vec![first.clone(), groups[1..].concat()], Comparison::Equal);
    }
    line
}

/// Finds what may be a chain of comparisons in prose.
pub fn chain_pattern() -> &'static Regex {
    const OPERAND: &str = r"-? ?(?:\|[\w\[\], ]+\||(?:min|max|sum) ?\([^()]*\)|[\w.]+(?:\[[^\[\]]*\])*|\([\w +*/-]+\))(?:\([\w +-]+\))?";
    regex!(&{
        let term = format!(r"{OPERAND}(?: ?[-+*/^] ?{OPERAND})*");
        format!(r"{term}(?:, ?{term})* ?(?:[<>!]=|[<>]) ?{term}(?: ?(?:[<>!]=|[<>]|,) ?{term})*")
    })
}

/// A name that follows a chain's last number may start the next clause.
pub fn without_next_clause(chain: &str) -> &str {
    let chain = chain.trim_end_matches('.');
    let next_clause =
        regex!(r"[<>=] ?-?\d[^<>=,]*(,[^<>=]*)$").captures(chain).and_then(|found| found.get(1));
    &chain[..next_clause.map_or(chain.len(), |clause| clause.start())]
}

/// A statement treats a row's digits as numbers, and the file as characters.
pub fn with_digits_as_text(line: Statement, words: &Vocabulary) -> Statement {
    let Statement::Chain(chain) = &line else { return line };
    let is_character = |path: &&Path| {
        let is_text = words
            .variable(&path.name)
            .is_some_and(|variable| variable.is_text && path.steps.len() > variable.dimensions);
        is_text && path.steps.last() != Some(&Step::Length)
    };
    let digit = |group: &[Term]| match group {
        &[Term::Integer(number @ 0..=9)] => char::from_digit(number as u32, 10),
        _ => None,
    };
    if !chain.paths().iter().all(is_character) {
        return line;
    }
    if let ([low, _, high], [Comparison::AtMost, Comparison::AtMost]) =
        (&chain.groups[..], &chain.links[..])
        && let (Some(low), Some(high)) = (digit(low), digit(high))
    {
        let mut strings: Vec<_> =
            chain.paths().iter().map(|path| Path::named(&path.name)).collect();
        strings.dedup();
        return Statement::In(strings, Set::Characters((low..=high).collect()));
    }
    let as_text = |group: &Vec<Term>| {
        digit(group).map_or(group.clone(), |digit| vec![Term::Text(digit.into())])
    };
    Statement::Chain(Chain {
        groups: chain.groups.iter().map(as_text).collect(),
        links: chain.links.clone(),
    })
}

/// `A[i][j] = A[j][i]`.
fn symmetry(text: &str, words: &Vocabulary) -> Option<Statement> {
    let found = regex!(r"^(\w+)\[i\]\[j\] ?==? ?(\w+)\[j\]\[i\]$")
        .captures(text)
        .filter(|found| found[1] == found[2])?;
    Some(lines::each_is(vec![Path::named(&words.variable(&found[1])?.name)], Property::Symmetric))
}

/// `(a, b) != (c, d)`. The file has no "or", but the distance between them is not 0.
fn different_points(text: &str, words: &Vocabulary) -> Option<Statement> {
    let found = regex!(r"^\(([^(),]+),([^(),]+)\) ?!= ?\(([^(),]+),([^(),]+)\)$").captures(text)?;
    // With two indexes, it is about each two rows.
    if text.contains("[j]") {
        return None;
    }
    let square = |axis: usize| {
        let difference =
            expression::term(&format!("{} - ({})", &found[axis], &found[axis + 2]), words)?;
        Some(Term::binary(Operator::Power, difference, Term::Integer(2)))
    };
    Some(lines::compare(
        Term::Integer(0),
        Comparison::Less,
        Term::binary(Operator::Add, square(1)?, square(2)?),
    ))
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

/// `A[1] < ... < A[N]` becomes `A[i]` and a line for the order, and `A[1] + ... + A[N]` a sum.
pub fn without_ellipsis(text: &str, words: &Vocabulary, lines: &mut Vec<Statement>) -> String {
    let pattern = regex!(&format!(
        r"(?:(?<from>-?\d+) ?= ?)?(?<bar>\|)?(?<first>{PATH})\|?(?: ?(?:,|\+|<=?|>=?) ?\|?{PATH}\|?){{0,2}}? ?(?<sign>,|\+|<=?|>=?)? ?\.\.\. ?(?:,|\+|<=?|>=?)? ?\|?(?<last>(?:\w+\[[^\[\]]+-1\] ?(?:,|\+|<=?) ?)?{PATH})\|?(?: ?= ?(?<to>-?\d+)$)?"
    ));
    let (mut text, mut from) = (text.to_owned(), 0);
    while text[from..].contains("...")
        && let Some(found) = pattern.captures_at(&text, from)
        && let (Some(whole), Some(first)) = (found.get(0), found.name("first"))
    {
        from = first.end();
        let variable = words.mentions(first.as_str()).and_then(|mut all| Some(all.pop()?.variable));
        let is_one_list = found["last"].starts_with(&first.as_str()[..1]);
        if let Some(each) = variable.and_then(|variable| Mention::whole(variable).each())
            && is_one_list
        {
            from = whole.start();
            text.replace_range(whole.range(), &run_of(&found, each, lines));
        }
    }
    text
}

/// What stands for a run of values with dots in it.
fn run_of(found: &Captures, each: Path, lines: &mut Vec<Statement>) -> String {
    let bar = found.name("bar").map_or("", |bar| bar.as_str());
    let end = |name: &str, link: &str, is_before: bool| match found.name(name) {
        Some(number) if is_before => format!("{} {link} ", number.as_str()),
        Some(number) => format!(" {link} {}", number.as_str()),
        None => String::new(),
    };
    match found.name("sign").map_or(",", |sign| sign.as_str()) {
        "+" => format!("{}sum({bar}{each}{bar}){}", end("from", "=", true), end("to", "=", false)),
        "," => format!("{}{bar}{each}{bar}{}", end("from", "=", true), end("to", "=", false)),
        sign => {
            lines.push(ordered(&each.name, sign));
            // In `0 = A[1] < ... < A[N]`, only the first is 0.
            for (name, position) in [("from", 0), ("to", -1)] {
                if let Some(Ok(number)) = found.name(name).map(|number| number.as_str().parse()) {
                    lines.push(lines::all_equal(vec![
                        Term::Path(Path::named(&each.name).at(position)),
                        number,
                    ]));
                }
            }
            let link = if sign.starts_with('<') { "<=" } else { ">=" };
            format!("{}{each}{}", end("from", link, true), end("to", link, false))
        }
    }
}

/// `|x|, |y| <= 100` for numbers, as a chain that the generator can draw from directly.
fn without_absolute(chain: &str, words: &Vocabulary) -> String {
    let Some(found) =
        regex!(r"^(?:0 ?<= ?)?((?:\|[^|]+\|,? ?)+) ?(<=?) ?([^<>|+-]+)$").captures(chain)
    else {
        return chain.into();
    };
    let (values, sign, bound) = (found[1].replace('|', ""), &found[2], &found[3]);
    let has_length = |mention: &Mention| {
        mention.variable.is_text || mention.indexes.len() < mention.variable.dimensions
    };
    let mut mentions = values.split(',').filter_map(|value| words.mentions(value.trim())).flatten();
    if mentions.any(|mention| has_length(&mention)) {
        chain.into()
    } else {
        format!("-{bound} {sign} {values} {sign} {bound}")
    }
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
