//! How often, or where, a character comes in a string or a grid.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use xtask_constraints::syntax::{Chain, Comparison, Statement, Term};

use super::subject::Subject;
use super::{alphabet, expression, in_any_case, predicates};
use crate::drafter::lines;
use crate::drafter::vocabulary::{Index, Mention, Vocabulary};
use crate::regex;

/// Whole sentences. `WHAT` is a list of characters, `HOW` "exactly" or the like, and `TIMES` a count.
const SENTENCES: [&str; 6] = [
    r"(?:each of )?(?<place>.+?) (?:contains?|has|have) HOW TIMES (?:occurrences? of |(?:the )?(?:character|letter)s? )?WHAT(?: characters?)?",
    r"(?<place>.+?) (?:contains?|has) (?:each of )?(?:the (?:letters|characters) )?WHAT HOW TIMES(?: each)?",
    r"there (?:is|are) HOW TIMES (?:occurrences? of )?WHAT(?: characters?)? in (?<place>.+)",
    r"there (?:is|are) HOW TIMES (?:pairs? |cells? |squares? )?(?:\(i, ?j\) |i )?such that (?<place>\S+) ?(?:=|is) ?WHAT",
    r"(?:each of )?(?:the )?(?:letters? |characters? )?WHAT (?:each )?(?:appears?|occurs?|exists?) HOW TIMES(?: each)?(?: in (?<place>.+))?",
    r"(?:(?<place>\w+)에서?는? )?WHAT[은는이가] (?:각각 |항상 |정확히 )*(?<times>한|하나) ?[번개]?씩?만? (?:등장|나타|나온|주어|존재|있)\S*",
];

pub static PATTERNS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    let member = r#"(?:[`'"].[`'"]|(?-i:[A-Z])\b)"#;
    let compile = |sentence: &&str| {
        let pattern = sentence
            .replace("WHAT", &format!("(?<what>{member}(?:(?:,? and |, ?|[와과] ){member})*)"))
            .replace("HOW", "(?<how>exactly|only|at least|at most)")
            .replace("TIMES", r"(?<times>\w+)(?: times)?");
        in_any_case(&format!("^(?:{pattern})$"))
    };
    SENTENCES.iter().map(compile).collect()
});

pub fn read(text: &str, words: &Vocabulary) -> Option<Vec<Statement>> {
    let counted = PATTERNS.iter().find_map(|pattern| lines_of(&pattern.captures(text)?, words));
    counted.or_else(|| Some(vec![at_an_end(text, words).or_else(|| some_value(text, words))?]))
}

/// "`S` ends with `er` or `ist`".
fn at_an_end(text: &str, words: &Vocabulary) -> Option<Statement> {
    let found = regex!(r#"^(\S+) (starts|begins|ends) with ((?:[`'"]\w+[`'"](?:,? or |, )?)+)$"#)
        .captures(text)?;
    let strings = Subject::read(&found[1], words).filter(Subject::is_text)?.each_path()?;
    let choices = alphabet::quoted(&found[3]).join("|");
    Some(Statement::Matches(
        strings,
        if &found[2] == "ends" { format!(".*({choices})") } else { format!("({choices}).*") },
    ))
}

/// "`A` has at least one multiple of `K`".
fn some_value(text: &str, words: &Vocabulary) -> Option<Statement> {
    let found = regex!(r"^(\w+) (?:has|contains) at least one (.+)$").captures(text)?;
    let list = Subject::read(&found[1], words).filter(|list| !list.is_text())?;
    let said = predicates::read(&found[2], &list, words);
    match &said.lines[..] {
        [Statement::Chain(test)] if said.is_whole() && test.links.len() == 1 => Some(
            lines::compare(Term::Integer(1), Comparison::AtMost, Term::Count(test.clone().into())),
        ),
        _ => None,
    }
}

fn lines_of(found: &Captures, words: &Vocabulary) -> Option<Vec<Statement>> {
    let times = match &found["times"] {
        "one" | "once" | "한" | "하나" => Term::Integer(1),
        "two" | "twice" => Term::Integer(2),
        "three" => Term::Integer(3),
        other => expression::term(other, words)?,
    };
    let members = &found["what"];
    let mut quoted = alphabet::quoted(members);
    if quoted.is_empty() {
        quoted = regex!("[A-Z]").find_iter(members).map(|letter| letter.as_str().into()).collect();
    }
    let mut lines = Vec::new();
    for string in strings(found.name("place").map(|place| place.as_str()), words)? {
        let mut cell = if words.is_stdin { string.in_layout() } else { string };
        cell.indexes = (0..=cell.variable.dimensions).map(Index::usual).collect();
        let cell = Term::Path(cell.path()?);
        let count = |member: &String| {
            Term::Count(
                Chain::of(cell.clone(), Comparison::Equal, Term::Text(member.clone())).into(),
            )
        };
        let (counts, times) = (quoted.iter().map(count).collect(), vec![times.clone()]);
        lines.push(match found.name("how").map(|how| how.as_str()) {
            Some("at least") => lines::chain(vec![times, counts], Comparison::AtMost),
            Some("at most") => lines::chain(vec![counts, times], Comparison::AtMost),
            _ => lines::chain(vec![counts, times], Comparison::Equal),
        });
    }
    Some(lines)
}

/// The strings or grids that `place` names, or else the only one that there is.
fn strings<'a>(place: Option<&str>, words: &'a Vocabulary) -> Option<Vec<Mention<'a>>> {
    let place = place.filter(|place| {
        !regex!(r"(?i)^the (?:given )?(?:string|grid|board|maze|map|input)$").is_match(place)
    });
    let Some(place) = place else {
        let texts: Vec<_> = words
            .variables
            .iter()
            .filter(|variable| variable.is_text)
            .map(Mention::whole)
            .collect();
        return if texts.len() == 1 { Some(texts) } else { None };
    };
    let subject = Subject::read(place, words).filter(Subject::is_text)?;
    // A count is over a whole grid, so it cannot be about each of its rows.
    let is_one_of_many =
        |mention: &Mention| mention.variable.dimensions > 0 || mention.variable.axes.len() > 1;
    let is_of_rows =
        regex!(r"\w\[\w\](?:[^\[]|$)|(?i:each|every) (?:row|string|word)").is_match(place);
    if is_of_rows && subject.mentions.iter().any(is_one_of_many) {
        None
    } else {
        Some(subject.mentions)
    }
}
