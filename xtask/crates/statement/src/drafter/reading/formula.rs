//! Formulas, from plain notation into lines of the file.

use regex_lite::Captures;
use xtask_constraints::syntax::{Chain, Comparison, Path, Property, Set, Statement, Step, Term};

use super::expression::{self, PATH};
use crate::drafter::lines;
use crate::drafter::vocabulary::{Mention, Variable, Vocabulary};
use crate::pattern::patterns;

/// One operand of a chain: `-5`, `|S|`, `min(a, b)`, `a[i]` or `N(N - 1)`.
const OPERAND: &str = r"-? ?(?:\|[\w\[\], ]+\||(?:min|max|sum) ?\([^()]*\)|[\w.]+(?:\[[^\[\]]*\])*
    |\([\w +*/-]+\))(?:\([\w +-]+\))?";

/// The values of an index: `1 <= i < n`, `i != j`, `i < j` or `i = 1, ..., n`.
const RANGE: &str = r"(?:[012] ?<=? ?[ijk](?:(?:,| ?<=?) ?[ijkl])* ?<=? ?[\w\[\].]+(?: ?[-+] ?1)?
    |[ijk] ?!= ?[ijkl]|[ijk] ?< ?[jkl]|[ijk] ?= ?1,(?: ?2,)? ?\.\.\.,? ?\w+)";

patterns! {
    BETWEEN_FORMULAS, like "a < 5 and b < 6": r";|,? and |, (?:where|while) ";
    NAME_AFTER_LAST_NUMBER, like "N <= 50, M": r"[<>=] ?-?\d[^<>=,]*(,[^<>=]*)$";
    SYMMETRY, like "A[i][j] = A[j][i]": r"^(\w+)\[i\]\[j\] ?==? ?(\w+)\[j\]\[i\]$";
    ONLY_RANGES, like "1 <= k <= n": format!("^{}$", ranges());
    LEADING_QUANTIFIER, like "If i != j, then ":
        format!(r"^(?:[Ii]f |[Ff]or (?:all |each |every )?)?{}(?:, then|,| then) ", ranges());
    INDEX_LETTER, like "k": r"\b[ijk]\b";
    TRAILING_QUANTIFIER, like "a[i] > 0 for all 0 <= i < n":
        format!(r",? ?\((?:if |for (?:all |each |every )?)?{RANGES} ?\)
        |,? (?:if|when
            |for(?: all| each| every| any)?
              (?: [ijk](?:(?:,| and) [jk])? (?:such that|with|where))?) {RANGES}
        |,? for (?:all|each|every) (?:valid )?[ij](?: and j)?$", RANGES = ranges());
    NEIGHBOURS, like "a[i]<a[i+1]": r"^(\w+)\[i(-1)?\](<=?|>=?)(\w+)\[i(\+1)?\]$";
    RUN_WITH_DOTS, like "0 = A[1] < A[2] < ... < A[N]":
        format!(r"(?:(?<from>-?\d+) ?= ?)?(?<bar>\|)?(?<first>{PATH})\|?
        (?: ?(?:,|\+|<=?|>=?) ?\|?{PATH}\|?){{0,2}}? ?(?<sign>,|\+|<=?|>=?)? ?\.\.\. ?
        (?:,|\+|<=?|>=?)? ?\|?(?<last>(?:\w+\[[^\[\]]+-1\] ?(?:,|\+|<=?) ?)?{PATH})\|?
        (?: ?= ?(?<to>-?\d+)$)?");
    BOUND_ON_BARS, like "|x|, |y| <= 100":
        r"^(?:0 ?<= ?)?((?:\|[^|]+\|,? ?)+) ?(<=?) ?([^<>|+-]+)$";
    COMPARISON_SIGN, like "<=": "[<>!=]=?";
    /// Text that may be a chain of comparisons.
    pub CHAIN, like "1 <= a, b < 2 * N":
        format!(r"{TERM}(?:, ?{TERM})* ?(?:[<>!]=|[<>]) ?{TERM}(?: ?(?:[<>!]=|[<>]|,) ?{TERM})*",
            TERM = format!(r"{OPERAND}(?: ?[-+*/^] ?{OPERAND})*"));
}

/// A part of patterns: one `RANGE` or several.
fn ranges() -> String {
    format!(r"{RANGE}(?:(?:,| and) ?{RANGE})*")
}

/// The lines for a text that is all formulas.
pub fn read(text: &str, input: &Vocabulary) -> Option<Vec<Statement>> {
    let text = without_quantifier(text, input);
    if let Some(line) = distinctness(&text, input).or_else(|| symmetry(&text, input)) {
        return Some(vec![line]);
    }
    let mut lines = Vec::new();
    for chain in BETWEEN_FORMULAS.split(&text).flat_map(split_chains) {
        let chain = without_ellipsis(&chain, input, &mut lines);
        if let Some(order) = order_of_neighbours(&chain, input) {
            lines.push(order);
            continue;
        }
        let chain = expression::chain(&without_absolute(&chain, input), input)?;
        lines.push(with_digits_as_text(Statement::Chain(chain), input));
    }
    // This undoes the order of `split_chains`, and puts a chain before the lines for its dots.
    lines.reverse();
    Some(lines.into_iter().map(each_equal_to_one_value).collect())
}

/// Rewrites `a == b[i] == 8` as `a, b[i] == 8`, so that `a` is 8 even if `b` is empty. Likewise
/// `n == a[i].length == b[j].length` compares each row with `n`, and not with the other rows.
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
        return lines::relate(values, Comparison::Equal, last.clone());
    }
    if !has_elements(first) && groups[1..].iter().all(has_elements) {
        return lines::relate(first.clone(), Comparison::Equal, groups[1..].concat());
    }
    line
}

/// The chain without a name after its last number, since that name may start the next clause.
pub fn without_next_clause(chain: &str) -> &str {
    let chain = chain.trim_end_matches('.');
    let next_clause = NAME_AFTER_LAST_NUMBER.captures(chain).and_then(|found| found.get(1));
    &chain[..next_clause.map_or(chain.len(), |clause| clause.start())]
}

/// Rewrites a bound on a string's characters, such as `0 <= S[i] <= 1`, with characters in place
/// of its numbers. Any other line stays as it is.
pub fn with_digits_as_text(line: Statement, input: &Vocabulary) -> Statement {
    let Statement::Chain(chain) = &line else { return line };
    let is_character = |path: &&Path| {
        let is_inside = |string: &Variable| string.is_text && path.steps.len() > string.dimensions;
        input.variable(&path.name).is_some_and(is_inside) && !lines::is_length(path)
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
    let groups = chain.groups.iter().map(as_text).collect();
    Statement::Chain(Chain { groups, links: chain.links.clone() })
}

/// The line for `A[i][j] = A[j][i]`.
fn symmetry(text: &str, input: &Vocabulary) -> Option<Statement> {
    let found = SYMMETRY.captures(text).filter(|found| found[1] == found[2])?;
    Some(lines::each_is(vec![Path::named(&input.variable(&found[1])?.name)], Property::Symmetric))
}

/// Drops "for all i" and the like. If only some `i` were meant, the samples should break the line.
pub fn without_quantifier(text: &str, input: &Vocabulary) -> String {
    let is_whole = ONLY_RANGES.is_match(text);
    let text = if is_whole || !text.contains('[') {
        text.into()
    } else {
        LEADING_QUANTIFIER.replace(text, "")
    };
    // The `k` of `(1 <= k <= n)` may be a value of the input, and then this is its bound.
    let unless_a_bound = |found: &Captures| {
        let mut letters = INDEX_LETTER.find_iter(&found[0]);
        let is_bound = letters.any(|letter| input.variable(letter.as_str()).is_some())
            && !found[0].contains("for");
        if is_bound { found[0].to_owned() } else { String::new() }
    };
    let text = TRAILING_QUANTIFIER.replace_all(&text, unless_a_bound);
    text.trim().trim_end_matches(['.', ',']).into()
}

/// The `distinct` line for `(a[i], b[i]) != (a[j], b[j])`, or for `a[i] != a[j] or b[i] != b[j]`.
fn distinctness(text: &str, input: &Vocabulary) -> Option<Statement> {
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
            let (one, other) = (input.mentions(left)?.pop()?, input.mentions(right)?.pop()?);
            lists.push(common_list(one, other, input)?);
        }
    }
    Some(Statement::Is(vec![lists], Property::Distinct))
}

/// The `a` of `a[i]` and `a[j]`.
fn common_list(mut one: Mention, mut other: Mention, input: &Vocabulary) -> Option<Path> {
    let (own, others) = (one.indexes.pop()?, other.indexes.pop()?);
    let is_one_list = one.variable.name == other.variable.name && one.indexes == other.indexes;
    if !is_one_list || own == others || !own.is_running() || !others.is_running() {
        return None;
    }
    if input.is_stdin { Some(Path::named(&one.variable.name)) } else { one.path() }
}

fn ordered(name: &str, sign: &str) -> Statement {
    let order =
        Property::Sorted { strictly: !sign.ends_with('='), descending: sign.starts_with('>') };
    lines::each_is(vec![Path::named(name)], order)
}

/// The line for the order that `a[i] < a[i + 1]` states.
fn order_of_neighbours(chain: &str, input: &Vocabulary) -> Option<Statement> {
    let chain = chain.replace(' ', "");
    let found = NEIGHBOURS.captures(&chain)?;
    if found[1] != found[4] || found.get(2).is_some() == found.get(5).is_some() {
        return None;
    }
    Some(ordered(&input.variable(&found[1])?.name, &found[3]))
}

/// `A[1] < ... < A[N]` becomes `A[i]` and a line for the order, and `A[1] + ... + A[N]` a sum.
pub fn without_ellipsis(text: &str, input: &Vocabulary, lines: &mut Vec<Statement>) -> String {
    let (mut text, mut from) = (text.to_owned(), 0);
    while text[from..].contains("...")
        && let Some(found) = RUN_WITH_DOTS.captures_at(&text, from)
        && let (Some(whole), Some(first)) = (found.get(0), found.name("first"))
    {
        from = first.end();
        let variable = input.mentions(first.as_str()).and_then(|mut all| Some(all.pop()?.variable));
        let is_one_list = found["last"].starts_with(&first.as_str()[..1]);
        if let Some(each) = variable.and_then(|variable| Mention::whole(variable).each())
            && is_one_list
        {
            from = whole.start();
            text.replace_range(whole.range(), &in_place_of_run(&found, each, lines));
        }
    }
    text
}

/// The text that replaces a match of `RUN_WITH_DOTS`. Lines for its order are added to `lines`.
fn in_place_of_run(found: &Captures, each: Path, lines: &mut Vec<Statement>) -> String {
    let bar = found.name("bar").map_or("", |bar| bar.as_str());
    // The text between the numbers at the run's two ends, if it has any.
    let with_ends = |text: String, link: &str| {
        let from = found.name("from").map(|from| format!("{} {link} ", from.as_str()));
        let to = found.name("to").map(|to| format!(" {link} {}", to.as_str()));
        from.unwrap_or_default() + &text + &to.unwrap_or_default()
    };
    match found.name("sign").map_or(",", |sign| sign.as_str()) {
        "+" => with_ends(format!("sum({bar}{each}{bar})"), "="),
        "," => with_ends(format!("{bar}{each}{bar}"), "="),
        sign => {
            lines.push(ordered(&each.name, sign));
            // In `0 = A[1] < ... < A[N]`, only the first is 0.
            for (name, position) in [("from", 0), ("to", -1)] {
                if let Some(Ok(number)) = found.name(name).map(|number| number.as_str().parse()) {
                    let end = Term::Path(Path::named(&each.name).at(position));
                    lines.push(lines::all_equal(vec![end, number]));
                }
            }
            with_ends(each.to_string(), if sign.starts_with('<') { "<=" } else { ">=" })
        }
    }
}

/// Rewrites `|x| <= 100` as `-100 <= x <= 100`, which the generator can draw from directly.
fn without_absolute(chain: &str, input: &Vocabulary) -> String {
    let Some(found) = BOUND_ON_BARS.captures(chain) else {
        return chain.into();
    };
    let (values, sign, bound) = (found[1].replace('|', ""), &found[2], &found[3]);
    let has_length = |mention: &Mention| {
        mention.variable.is_text || mention.indexes.len() < mention.variable.dimensions
    };
    let mut mentions = values.split(',').filter_map(|value| input.mentions(value.trim())).flatten();
    if mentions.any(|mention| has_length(&mention)) {
        chain.into()
    } else {
        format!("-{bound} {sign} {values} {sign} {bound}")
    }
}

/// The chains in a text, the last one first. The comma in `a <= 5, 1 <= b` starts a new chain, and
/// the comma in `1 <= a, b <= 5` does not.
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
    let mut chains: Vec<String> = Vec::new();
    for (at, item) in items.iter().enumerate() {
        let head = COMPARISON_SIGN.split(item).next().unwrap_or_default().trim();
        let starts_another = chains.last().is_none_or(|chain| {
            let operands = COMPARISON_SIGN.split(chain).flat_map(|group| group.split(','));
            let mut operands: Vec<_> = operands.map(str::trim).collect();
            let is_number = |operand: &str| {
                operand.starts_with(|first: char| first.is_ascii_digit() || first == '-')
            };
            let ends_in_number = operands.pop().is_some_and(is_number);
            let both_compare = COMPARISON_SIGN.is_match(chain)
                && items[at..].iter().any(|item| COMPARISON_SIGN.is_match(item));
            both_compare && (is_number(head) || ends_in_number || operands.contains(&head))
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
