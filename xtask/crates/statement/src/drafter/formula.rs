//! Formulas, from plain notation into lines of the file.

use regex_lite::Captures;

use super::vocabulary::{Mention, Vocabulary};
use crate::regex;

pub const PATH: &str = r"[A-Za-z]\w*'?(?:\[[^\[\]]+\])*(?:\.(?:length|val))?";

/// One expression or chain, with its names as the file has them.
pub fn translate(text: &str, words: &Vocabulary) -> Option<String> {
    let text = regex!(r"\|\s*([^|]+?)\s*\|").replace_all(text, "$1.length");
    let text = regex!(r"(\d) ?x ?(10\^)").replace_all(&text, "$1 * $2");
    let text =
        regex!(r"(min|max) ?\{([^{}]*)\}").replace_all(&text, "$1($2)").replace("floor(", "(");
    let token = regex!(&format!(r"^\s*(?:(\d+(?:\.\d+)?)|({PATH})|(<=|>=|==|!=|[-+*/%^(),<>=]))"));
    let (mut pieces, mut rest, mut follows_value) = (Vec::<Piece>::new(), text.trim(), false);
    while !rest.is_empty() {
        let found = token.captures(rest)?;
        rest = &rest[found[0].len()..];
        let spelling = found[0].trim();
        let is_function =
            matches!(spelling, "min" | "max" | "sum") && rest.trim_start().starts_with('(');
        if follows_value && (found.get(3).is_none() || spelling == "(") {
            // Only `2N` and `N(N-1)` are products. Words side by side are prose.
            let is_tight = !found[0].starts_with(' ') && found.get(1).is_none();
            pieces.push(Piece::Text(is_tight.then_some(" * ")?.into()));
        }
        pieces.push(match spelling {
            _ if found.get(2).is_some() && !is_function => name(spelling, words),
            "=" => Piece::Text(" == ".into()),
            "," => Piece::Text(", ".into()),
            "-" if !follows_value => Piece::Text("-".into()),
            "^" | "(" | ")" => Piece::Text(spelling.into()),
            _ if found.get(3).is_some() => Piece::Text(format!(" {spelling} ")),
            _ => Piece::Text(spelling.into()),
        });
        follows_value = !is_function && (found.get(3).is_none() || spelling == ")");
    }
    let line = if words.is_stdin {
        join_for_layout(&pieces)?
    } else {
        pieces.iter().map(Piece::spelled).collect()
    };
    Some(
        regex!(r"\(([\w.]+)\) /|/ \((\d+)\)")
            .replace_all(&line, |it: &Captures| it[0].replace(['(', ')'], ""))
            .into(),
    )
}

enum Piece<'a> {
    Text(String),
    Values(Vec<Mention<'a>>),
}

impl Piece<'_> {
    fn spelled(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Values(mentions) => {
                mentions.iter().map(Mention::path).collect::<Vec<_>>().join(", ")
            }
        }
    }
}

fn name<'a>(spelling: &str, words: &'a Vocabulary) -> Piece<'a> {
    // A statement's `grid[0].length` is about every row.
    let spelling = &spelling.replace("[0].length", "[i].length");
    if let Some(mentions) = words.mentions(spelling) {
        return Piece::Values(mentions);
    }
    let letters: Vec<_> = spelling.chars().map(String::from).collect();
    let is_known = |letter: &String| words.entry(letter).is_some();
    Piece::Text(match &letters[..] {
        [base, power] if matches!(&**power, "2" | "3") && (is_known(base) || base == "n") => {
            format!("{base}^{power}")
        }
        _ if words.is_stdin && letters.iter().all(is_known) => letters.join(" * "),
        _ => spelling.into(),
    })
}

/// A layout's names mean each occurrence, so indexes can go, as long as they all agree.
fn join_for_layout(pieces: &[Piece]) -> Option<String> {
    let mentions =
        || pieces.iter().flat_map(|it| if let Piece::Values(all) = it { &all[..] } else { &[] });
    let is_letter =
        |index: &String| index.len() == 1 && index.chars().all(|it| it.is_ascii_lowercase());
    let indexed: Vec<_> = mentions().filter(|it| !it.indexes.is_empty()).collect();
    let has_numbers_only =
        |it: &Mention| it.indexes.iter().all(|index| index.parse::<i64>().is_ok());
    let is_each = |it: &&Mention| {
        it.indexes.iter().all(is_letter) && it.indexes.windows(2).all(|pair| pair[0] != pair[1])
    };
    let agree = |a: &&Mention| {
        indexed.iter().all(|b| a.entry.name != b.entry.name || a.indexes == b.indexes)
    };
    if !indexed
        .iter()
        .all(|it| (is_each(it) || has_numbers_only(it) && it.indexes.len() == 1) && agree(it))
    {
        return None;
    }
    let counted = |text: &String| indexed.iter().find(|it| it.indexes.last() == Some(text));
    let uses_index = pieces
        .iter()
        .any(|it| matches!(it, Piece::Text(text) if counted(text).is_some() && is_letter(text)));
    let spell =
        |mention: &Mention| match mention.indexes.first().and_then(|it| it.parse::<i64>().ok()) {
            Some(number) => Mention {
                indexes: vec![(number - mention.entry.first_index).to_string()],
                ..mention.clone()
            }
            .path(),
            None if uses_index => mention.path(),
            None => mention.clone().in_layout().path(),
        };
    let spelled = pieces.iter().map(|piece| match piece {
        Piece::Text(text) => {
            match counted(text).filter(|it| is_letter(text) && it.entry.first_index != 0) {
                Some(mention) => format!("({text} + {})", mention.entry.first_index),
                None => text.clone(),
            }
        }
        Piece::Values(all) => all.iter().map(spell).collect::<Vec<_>>().join(", "),
    });
    let line: String = spelled.collect();
    // Only a bound with a decimal point makes a float.
    let decimals =
        mentions().filter(|it| !it.is_length).map(|it| it.entry.decimals.min(9)).max().unwrap_or(0);
    let lacks_point = decimals > 0 && !regex!(r"\d\.\d").is_match(&line);
    let pointed = format!("${{1}}.{}$2", "0".repeat(decimals));
    Some(if lacks_point {
        regex!(r"((?:^|[<>=] )-?\d+)($| [<>=])").replace(&line, pointed).into()
    } else {
        line
    })
}

/// The lines for a text that is all formulas.
pub fn lines(text: &str, words: &Vocabulary) -> Option<Vec<String>> {
    let text = without_quantifier(text, words);
    if let Some(line) = distinctness(&text, words) {
        return Some(vec![line]);
    }
    let mut lines = Vec::new();
    for chain in regex!(r";|,? and |, (?:where|while) ").split(&text).flat_map(split_chains) {
        let chain = without_ellipsis(&chain, words, &mut lines)?;
        let line = neighbours(&chain, words)
            .or_else(|| translate(&without_absolute(&chain, words)?, words))?;
        regex!("[<>=]").find(&line).or(regex!(" is ").find(&line))?;
        lines.push(line);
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
        let is_bound =
            letters.any(|it| words.entry(it.as_str()).is_some()) && !found[0].contains("for");
        if is_bound { found[0].to_owned() } else { String::new() }
    };
    trailing.replace_all(&text, unless_a_bound).trim().trim_end_matches(['.', ',']).into()
}

/// `(a[i], b[i]) != (a[j], b[j])`, or `a[i] != a[j] or b[i] != b[j]`.
fn distinctness(text: &str, words: &Vocabulary) -> Option<String> {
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
            let [a, b] = [words.mentions(left)?.pop()?, words.mentions(right)?.pop()?];
            let (Some((own, outer)), Some((other, others))) =
                (a.indexes.split_last(), b.indexes.split_last())
            else {
                return None;
            };
            let are_letters = [own, other].iter().all(|it| regex!("^[a-z]$").is_match(it));
            (a.entry.name == b.entry.name && outer == others && own != other && are_letters)
                .then_some(())?;
            lists.push(if words.is_stdin {
                a.entry.name.clone()
            } else {
                Mention { indexes: outer.into(), ..a.clone() }.path()
            });
        }
    }
    Some(if lists.len() == 1 {
        format!("{} is distinct", lists[0])
    } else {
        format!("({}) is distinct", lists.join(", "))
    })
}

fn order_of(sign: &str) -> &'static str {
    match sign {
        "<" => "increasing",
        "<=" => "sorted",
        ">" => "decreasing",
        _ => "sorted downward",
    }
}

/// `a[i] < a[i + 1]`.
fn neighbours(chain: &str, words: &Vocabulary) -> Option<String> {
    let found = regex!(r"^(\w+)\[i(-1)?\](<=?|>=?)(\w+)\[i(\+1)?\]$")
        .captures(&chain.replace(' ', ""))
        .map(|found| {
            (
                found[1] == found[4] && found.get(2).is_some() != found.get(5).is_some(),
                found[1].to_owned(),
                order_of(&found[3]),
            )
        });
    let (_, name, order) = found.filter(|(fits, name, _)| *fits && words.entry(name).is_some())?;
    Some(format!("{name} is {order}"))
}

/// `A[1] < ... < A[N]` becomes `A[i]` and a line for the order. So does `A[1], ..., A[N]`.
pub fn without_ellipsis(
    text: &str,
    words: &Vocabulary,
    orders: &mut Vec<String>,
) -> Option<String> {
    let pattern = regex!(&format!(
        r"({PATH})(?: ?(?:,|<=?|>=?) ?{PATH})*? ?(,|<=?|>=?)? ?\.\.\. ?(?:,|<=?|>=?)? ?((?:\w+\[[^\[\]]+-1\] ?(?:,|<=?) ?)?{PATH})"
    ));
    let mut text = text.to_owned();
    let mut from = 0;
    while let Some(found) = pattern.captures_at(&text, from) {
        let (whole, first) = (found.get(0)?, found.get(1)?);
        let stem = |path: &str| regex!(r"^[A-Za-z]").find(path).map(|it| it.as_str().to_owned());
        let mention = words.mentions(first.as_str()).and_then(|mut all| all.pop());
        let Some(mention) = mention.filter(|_| stem(&found[3]) == stem(first.as_str())) else {
            from = first.end();
            continue;
        };
        let name = &mention.entry.name;
        if let Some(sign) = found.get(2).filter(|sign| sign.as_str() != ",") {
            orders.push(format!("{name} is {}", order_of(sign.as_str())));
        }
        let each = Mention { indexes: Vec::new(), ..mention.clone() }.each();
        text.replace_range(whole.range(), &each);
    }
    Some(text)
}

/// `|x|, |y| <= 100` for numbers. A string's bars are its length, and are left alone.
fn without_absolute(chain: &str, words: &Vocabulary) -> Option<String> {
    let is_number =
        |found: Captures| words.mentions(found[1].trim()).is_none_or(|all| !all[0].entry.is_text);
    if !regex!(r"\|([^|]+)\|").captures_iter(chain).any(is_number) {
        return Some(chain.into());
    }
    let found = regex!(r"^(?:0 ?<= ?)?((?:\|[^|]+\|,? ?)+) ?(<=?) ?([^<>|]+)$").captures(chain)?;
    let (values, sign, bound) = (found[1].replace('|', ""), &found[2], &found[3]);
    (!bound.contains(['+', '-'])).then(|| format!("-{bound} {sign} {values} {sign} {bound}"))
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
                sign.split(chain).flat_map(|it| it.split(',')).map(str::trim).collect();
            let is_number =
                |operand: &str| operand.starts_with(|it: char| it.is_ascii_digit() || it == '-');
            let ends_in_number = operands.pop().is_some_and(is_number);
            let has_both = sign.is_match(chain) && items[at..].iter().any(|it| sign.is_match(it));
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
