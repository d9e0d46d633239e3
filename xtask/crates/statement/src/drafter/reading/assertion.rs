//! Which sentences say something of the input, however they put it.
//!
//! No list could hold every promise, so this goes by grammar. A sentence counts if the input is its
//! subject, or if it limits anything with a word such as "no" or "always". It does not count if it
//! sets the task, gives a rule of the game, or tells what a name means.

use super::expression::PATH;
use super::grammar::{
    COMMAND, FIRM, FREEDOM, GENERAL, GIVEN, INSTANCE, KOREAN_LIMIT, KOREAN_SWEEP, LIMIT, MEANING,
    NO_VERB, OPENING, PROCESS, RULE, SWEEP, TASK,
};
use super::predicates::is_filler;
use super::stance;
use crate::drafter::groups;
use crate::drafter::vocabulary::Vocabulary;
use crate::regex;

/// Where a sentence stands, which decides how plain a promise has to be.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Prose,
    /// In a list of conditions or steps, or in a worked example. The input need not be like those.
    List,
    /// Among the examples, where most sentences are about one of them.
    Explanation,
}

/// The parts of a plain sentence that say something of the input. `is_read` tells that phrases were
/// taken out of it, so that only a limit in the rest is news.
pub fn find<'a>(plain: &'a str, place: Place, is_read: bool, words: &Vocabulary) -> Vec<&'a str> {
    let mut found = Vec::new();
    for part in independent_parts(plain) {
        let bare = without_opening(part);
        let is_stressed = regex!(r"(?i)^\(?(?:note|notice|remember|단,|참고|※)").is_match(part);
        let is_general = regex!(GENERAL).is_match(part);
        let has_stop = part.len() < plain.len() || plain.ends_with(['.', ')']);
        if !is_stressed && !is_sentence(bare, has_stop) {
            continue;
        }
        let Some(said) = from_first_assertion(facts_in(bare, words), is_read, words) else {
            continue;
        };
        let is_of_input = has_input_as_subject(said, words);
        let is_marked = is_stressed && has_limit(said) || is_general && is_of_input;
        let counts = match place {
            Place::Prose => true,
            // A Korean page sets no blank line after a list, so its end is not known.
            Place::List if !is_korean(said) => is_marked,
            _ if is_general => is_of_input || !has_value(said),
            _ => !regex!(INSTANCE).is_match(bare) && could_hold_of_all(said, is_stressed, words),
        };
        if counts {
            found.push(said);
        }
    }
    found
}

/// Whether a sentence under an example reads like one about every input.
fn could_hold_of_all(said: &str, is_stressed: bool, words: &Vocabulary) -> bool {
    let is_of_input = has_input_as_subject(said, words)
        || regex!("^There (?:is|are) (?:no dup|no rep|at least|exactly)").is_match(said)
        || is_said_of_a_name(said, words);
    let is_limited = has_limit(said) || is_korean(said) && !regex!(r"\d").is_match(said);
    is_of_input && is_limited && (is_stressed || !has_value(said))
}

/// Whether it has a number that is no bound, as an example's own values are.
fn has_value(said: &str) -> bool {
    let bound =
        regex!(r"(?i)^(?:all|every|each|no)\b|cannot|at most|less than|exceed|모든|이하|넘지|배수");
    regex!(r"[2-9]|\d\d").is_match(said) && !bound.is_match(said)
}

/// As in "0 is not in `nums`".
fn is_said_of_a_name(clause: &str, words: &Vocabulary) -> bool {
    let place = regex!(r"\b(?:in|of) (\w+)$|^(?:In|Within) (\w+),|^(\w+)에").captures(clause);
    place.is_some_and(|found| groups(&found).any(|name| words.mentions(name).is_some()))
}

/// Whether the sentences below this one are conditions or steps, and no facts about the input.
pub fn opens_list(plain: &str) -> bool {
    let leads_in =
        regex!(r"(?i):$|\bfollowing\b|as follows|(?:다음|아래)(?:[과와] 같|의? (?:조건|규칙))");
    let is_task = regex!(TASK).is_match(plain) || regex!(PROCESS).is_match(plain);
    let is_of_facts = regex!(r"(?i)^note|guarantee|assum|constraint|보장|가정").is_match(plain)
        || regex!(GIVEN).is_match(plain) && !is_task;
    leads_in.is_match(plain) && !is_of_facts
}

/// One line of a page may hold several sentences that no capital letter tells apart.
fn independent_parts(plain: &str) -> Vec<&str> {
    let joint = regex!(
        r"(?:\w\w|[ \[]\w|[\])다])(\. )|[a-z가-힣)][?!]( )|(; |, (?:given|knowing|assuming) that | \()(?:[Nn]ote|[Hh]ere|단,)?"
    );
    let (mut parts, mut start) = (Vec::new(), 0);
    for found in joint.captures_iter(plain) {
        let Some(gap) = found.iter().skip(1).flatten().next() else { continue };
        // Another bracket is part of its sentence.
        if gap.as_str() != " (" || found[0].len() > gap.len() {
            parts.push(&plain[start..gap.start()]);
            start = gap.end();
        }
    }
    parts.push(&plain[start..]);
    parts
}

fn without_opening(part: &str) -> &str {
    let start = regex!(OPENING).find(part).map_or(0, |opening| opening.end());
    let bare = part[start..].trim().trim_end_matches('.');
    if bare.contains('(') { bare } else { bare.trim_end_matches([')', '.']) }
}

/// A title or a label is none. Without a full stop, it takes a common verb to tell.
fn is_sentence(text: &str, has_stop: bool) -> bool {
    if is_korean(text) {
        return regex!(r"[다음함임됨]$").is_match(text);
    }
    let in_titles = regex!("^(?:an?|the|of|in|into|to|and|or|with|from|by|for|on|at|if|be)$");
    let is_prose = |word: &str| regex!("^[a-z']{2,}$").is_match(word) && !in_titles.is_match(word);
    let has_verb =
        regex!(r" (?:is|are|has|have|does|do|will|never|always|cannot|[a-z]+s) |!=|\] [<>]")
            .is_match(text);
    has_verb || has_stop && text.contains(' ') && text.split(' ').any(is_prose)
}

pub fn is_korean(text: &str) -> bool {
    text.contains(|letter| ('가'..='힣').contains(&letter))
}

fn has_limit(clause: &str) -> bool {
    if is_korean(clause) {
        regex!(KOREAN_LIMIT).is_match(&clause.replace("음이 아닌", ""))
    } else {
        regex!(LIMIT).is_match(clause)
    }
}

/// The sentence without the task or the conclusion that follows its facts.
fn facts_in<'a>(text: &'a str, words: &Vocabulary) -> &'a str {
    if let Some(reason) =
        regex!(r"^(?:Since|Because|As) ([^,]*),").captures(text).and_then(|found| found.get(1))
        && has_input_as_subject(reason.as_str(), words)
        && has_limit(reason.as_str())
    {
        return reason.as_str();
    }
    let end = regex!(r",? (?:return|find|write|determine|print|so)\b|므로,? |주어(?:질|졌을)( )때");
    let Some(found) = end.captures(text) else { return text };
    &text[..found.get(1).or(found.get(0)).map_or(text.len(), |end| end.start())]
}

/// Clauses that only bring in the input are passed over. The first other one decides.
fn from_first_assertion<'a>(text: &'a str, is_read: bool, words: &Vocabulary) -> Option<&'a str> {
    if is_conditional_promise(text, words) {
        return Some(text);
    }
    let mut needs_limit = is_read;
    for (start, clause) in clauses(text) {
        let (is_given, has_limit) = (regex!(GIVEN).is_match(clause), has_limit(clause));
        if regex!(TASK).is_match(clause) || regex!(MEANING).is_match(clause) && !is_given {
            return None;
        }
        if is_given {
            if has_limit && !regex!(MEANING).is_match(clause) {
                return Some(&text[start..]);
            }
            needs_limit = true;
            continue;
        }
        let is_waived = is_korean(clause) && stance::without_waivers(clause) != clause;
        if is_waived || regex!(FREEDOM).is_match(clause) && !regex!(FIRM).is_match(clause) {
            return None;
        }
        let is_of_input = has_input_as_subject(clause, words);
        let denies = regex!("^[Tt]here (?:is|are|exists?) no ").is_match(clause);
        if regex!(PROCESS).is_match(clause) && !(is_of_input && has_limit || denies) {
            return None;
        }
        if regex!(RULE).is_match(clause) && !is_of_input && !regex!(GENERAL).is_match(clause) {
            return None;
        }
        // "Edge i joins u[i] and v[i]" tells what the names mean.
        let is_of_one_item = regex!(r"\w-?th\b|(?:^| )\(?i[ ,번]|번째").is_match(clause);
        let is_promise = if is_of_input {
            has_limit
                || regex!(r"^\S+ [<>]=? \S+$").is_match(clause)
                || !is_of_one_item && !needs_limit && !is_filler(clause)
        } else {
            has_limit && !is_of_one_item && is_sweeping(clause, words)
        };
        if is_promise {
            return Some(&text[start..]);
        }
        needs_limit = true;
    }
    None
}

/// Each clause with its place, up to the first command.
fn clauses(text: &str) -> Vec<(usize, &str)> {
    let mut commands = regex!(COMMAND).captures_iter(text);
    let command = commands.find(|found| !regex!(NO_VERB).is_match(&found[1]));
    let text =
        &text[..command.and_then(|found| found.get(0)).map_or(text.len(), |found| found.start())];
    let (mut all, mut start) = (Vec::new(), 0);
    for joint in regex!(r", (?:and|but|where|which) | where ").find_iter(text) {
        // The last "and" of a list joins no clauses.
        if !regex!(r", \S+$").is_match(&text[..joint.start()]) {
            all.push((start, &text[start..joint.start()]));
            start = joint.end();
        }
    }
    all.push((start, &text[start..]));
    all
}

/// A clause with another subject than the input counts if it is short, or speaks of all things of
/// a kind, or names the input. A long one with none of that tells the story.
fn is_sweeping(clause: &str, words: &Vocabulary) -> bool {
    let (sweeping, short) =
        if is_korean(clause) { (regex!(KOREAN_SWEEP), 6) } else { (regex!(SWEEP), 7) };
    let is_short =
        clause.split(' ').count() <= short && !regex!(r"아니다$| were ").is_match(clause);
    sweeping.is_match(clause) || is_short || is_said_of_a_name(clause, words)
}

/// "If n is 1, then k is 0": both halves are about the input's names, and nothing is to be done.
fn is_conditional_promise(text: &str, words: &Vocabulary) -> bool {
    let halves = regex!(
        r"^(?:If|When) (\S+) [^,]*,(?: then)? (\S+) (?:is|are|has|contains)\b(.*)|^(\w+)[이가] .*면,? (\w+)[은는도] (.*)"
    );
    let Some(found) = halves.captures(text) else { return false };
    let [first, second, rest] = groups(&found).collect::<Vec<_>>()[..] else { return false };
    words.mentions(first).is_some()
        && words.mentions(second).is_some()
        && !regex!(TASK).is_match(rest)
}

/// Whether the clause starts with one of the input's names, or with a noun for any input's parts.
fn has_input_as_subject(clause: &str, words: &Vocabulary) -> bool {
    let lead = regex!(
        r"(?ix)^(?:(?: the|all|each|every|both|no|any|some|none|of|one|two|at\ (?:least|most)|exactly|given|adjacent|consecutive
            |first|last|i-?th|only|odd|even|sum|length|size|total|product|(?:small|larg)est|negative|positive
            |모든|각|어떤|중복되는|적어도|하나의|두|같은|인접한|이웃한|연속한|주어지는|주어진|입력으로|입력되는|첫|번째|마지막 )\ )*"
    );
    let rest = &clause[lead.find(clause).map_or(0, |lead| lead.end())..];
    let noun = regex!(
        r"(?ix)^(?: (?:input|element|value|number|integer|item|array|list|sequence|string|character|letter|digit|word|grid|graph|tree
            |edge|point|interval|coordinate|duplicate|test|maximum|minimum)s?\b | entry | entries | query | queries | matrix
            | 입력|수열?|숫자|값|정수|원소|배열|리스트|문자열?|단어|그래프|트리|간선|좌표|격자|[음양]수|최[댓솟]값 )"
    );
    let name = regex!(&format!("^{PATH}"))
        .find(rest)
        .filter(|name| words.mentions(name.as_str()).is_some());
    let Some(subject) = name.or_else(|| noun.find(rest)) else { return false };
    let after = &rest[subject.end()..];
    if is_korean(clause) {
        return regex!(r"^(?:들?의 (?:\S+ )?\S+?|[와과,] ?\w+)?들?(?:[은는도]|에는) ")
            .is_match(after);
    }
    // In "N people stand in a row" the name only counts, and in "A move is" it is an article.
    let counts =
        regex!(r"^-[a-z]{2}|^ (?:people|persons|[a-z]+s(?:,| are| of| numbered| have| stand))");
    let is_article = subject.as_str() == "A"
        && !regex!(r"^(?:,| (?:and|or|is|has|[a-z]+s|never|always|does|will|must|cannot|!=)\b)")
            .is_match(after);
    !(name.is_some() && counts.is_match(after) || is_article)
}
