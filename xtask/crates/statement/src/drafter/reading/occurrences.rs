//! How often a character comes in a string or a grid, or a kind of number in a list.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use xtask_constraints::syntax::{Chain, Comparison, Statement, Term};

use super::subject::Subject;
use super::{alphabet, expression, predicates};
use crate::drafter::lines;
use crate::drafter::vocabulary::{Index, Mention, Vocabulary};
use crate::pattern::patterns;

patterns! {
    HAS_SO_MANY, like "S has exactly one 'a'":
        whole_sentence(r"(?:each of )?(?<place>.+?) (?:contains?|has|have) HOW TIMES[ ]
        (?:occurrences? of |(?:the )?(?:character|letter)s? )?WHAT(?: characters?)?");
    HAS_SO_OFTEN, like "S contains 'a' exactly once":
        whole_sentence(r"(?<place>.+?) (?:contains?|has) (?:each of )?
        (?:the (?:letters|characters) )?WHAT HOW TIMES(?: each)?");
    THERE_ARE_SO_MANY, like "There is at least one 'a' in S":
        whole_sentence(r"there (?:is|are) HOW TIMES (?:occurrences? of )?WHAT(?: characters?)?
        [ ]in (?<place>.+)");
    APPEARS_SO_OFTEN, like "'a' appears at most twice":
        whole_sentence(r"(?:each of )?(?:the )?(?:letters? |characters? )?WHAT (?:each )?
        (?:appears?|occurs?|exists?) HOW TIMES(?: each)?(?: in (?<place>.+))?");
    APPEARS_ONCE_IN_KOREAN, like "S는 한 번만 등장한다":
        whole_sentence(r"(?:(?<place>\w+)에서?는? )?WHAT[은는이가] (?:각각 |항상 |정확히 )*
        (?<times>한|하나) ?[번개]?씩?만? (?:등장|나타|나온|주어|존재|있)\S*");
    HAS_AT_LEAST_ONE, like "A has at least one multiple of K":
        r"^(\w+) (?:has|contains) at least one (.+)$";
    CAPITAL, like "S": "[A-Z]";
    THE_GRID, like "the given grid": r"(?i)^the (?:given )?(?:string|grid|board|maze|map|input)$";
    EACH_ROW, like "each row of S": r"\w\[\w\](?:[^\[]|$)|(?i:each|every) (?:row|string|word)";
}

pub static SENTENCES: [&LazyLock<Regex>; 5] =
    [&HAS_SO_MANY, &HAS_SO_OFTEN, &THERE_ARE_SO_MANY, &APPEARS_SO_OFTEN, &APPEARS_ONCE_IN_KOREAN];

/// In `pattern`, `WHAT` is a list of characters, `HOW` a word such as "exactly", and `TIMES` a
/// count.
fn whole_sentence(pattern: &str) -> String {
    let member = r#"(?:[`'"].[`'"]|(?-i:[A-Z])\b)"#;
    let pattern = pattern
        .replace("WHAT", &format!("(?<what>{member}(?:(?:,? and |, ?|[와과] ){member})*)"))
        .replace("HOW", "(?<how>exactly|only|at least|at most)")
        .replace("TIMES", r"(?<times>\w+)(?: times)?");
    format!("(?i)^(?:{pattern})$")
}

pub fn read(text: &str, input: &Vocabulary) -> Option<Vec<Statement>> {
    let counted = SENTENCES.iter().find_map(|pattern| lines_of(&pattern.captures(text)?, input));
    counted.or_else(|| Some(vec![some_value(text, input)?]))
}

/// Reads "`A` has at least one multiple of `K`".
fn some_value(text: &str, input: &Vocabulary) -> Option<Statement> {
    let found = HAS_AT_LEAST_ONE.captures(text)?;
    let list = Subject::read(&found[1], input).filter(|list| !list.is_text())?;
    let said = predicates::read(&found[2], &list, input);
    match &said.lines[..] {
        [Statement::Chain(test)] if said.is_whole() && test.links.len() == 1 => Some(
            lines::compare(Term::Integer(1), Comparison::AtMost, Term::Count(test.clone().into())),
        ),
        _ => None,
    }
}

fn lines_of(found: &Captures, input: &Vocabulary) -> Option<Vec<Statement>> {
    let times = match &found["times"] {
        "one" | "once" | "한" | "하나" => Term::Integer(1),
        "two" | "twice" => Term::Integer(2),
        "three" => Term::Integer(3),
        other => expression::term(other, input)?,
    };
    let members = &found["what"];
    let mut quoted = alphabet::quoted(members);
    if quoted.is_empty() {
        quoted = CAPITAL.find_iter(members).map(|letter| letter.as_str().into()).collect();
    }
    let mut lines = Vec::new();
    for mut cell in strings(found.name("place").map(|place| place.as_str()), input)? {
        cell.indexes = (0..=cell.variable.dimensions).map(Index::usual).collect();
        let cell = Term::Path(cell.path()?);
        let count = |member: &String| {
            let test = Chain::of(cell.clone(), Comparison::Equal, Term::Text(member.clone()));
            Term::Count(test.into())
        };
        let (counts, times) = (quoted.iter().map(count).collect(), vec![times.clone()]);
        lines.push(match found.name("how").map(|how| how.as_str()) {
            Some("at least") => lines::relate(times, Comparison::AtMost, counts),
            Some("at most") => lines::relate(counts, Comparison::AtMost, times),
            _ => lines::relate(counts, Comparison::Equal, times),
        });
    }
    Some(lines)
}

/// The strings or grids that `place` names, or else the only one that there is.
fn strings<'a>(place: Option<&str>, input: &'a Vocabulary) -> Option<Vec<Mention<'a>>> {
    let place = place.filter(|place| !THE_GRID.is_match(place));
    let Some(place) = place else {
        let [only] = input.texts()[..] else { return None };
        return Some(vec![Mention::whole(only)]);
    };
    let subject = Subject::read(place, input).filter(Subject::is_text)?;
    // A count is over a whole grid, so it cannot be about each of its rows.
    let is_one_of_many =
        |mention: &Mention| mention.variable.dimensions > 0 || mention.variable.axes.len() > 1;
    let is_of_rows = EACH_ROW.is_match(place) && subject.mentions.iter().any(is_one_of_many);
    if is_of_rows { None } else { Some(subject.mentions) }
}
