//! Finds the sentences that say something of the input, whatever their wording is.
//!
//! No list could hold every promise, so this uses grammar. A sentence counts if the input is its
//! subject, or if it limits anything with a word such as "no" or "always". A sentence does not
//! count if it sets the task, gives a rule of the game, or tells what a name means.

use super::expression::PATH;
use super::filler::is_filler;
use super::grammar::{
    ALL_OF_A_KIND, COMMAND, FIRM_LIMIT, GIVEN, KOREAN_ALL_OF_A_KIND, KOREAN_LIMIT, LIMIT, NO_VERB,
    OF_EVERY_INPUT, OF_ONE_EXAMPLE, ONLY_EXPLAINS, OPENING, POSSIBILITY, PROCESS, RULE, TASK,
};
use super::stance;
use crate::drafter::vocabulary::Vocabulary;
use crate::pattern::patterns;
use crate::text::{first_group, groups, is_korean};

patterns! {
    CALLS_FOR_ATTENTION, like "Note that": r"(?i)^\(?(?:note|notice|remember|단,|참고|※)";
    THERE_IS_A_LIMIT, like "There are no duplicates":
        "^There (?:is|are) (?:no dup|no rep|at least|exactly)";
    DIGIT, like "7": r"\d";
    NUMBER_ABOVE_ONE, like "12": r"[2-9]|\d\d";
    SIGN_OF_BOUND, like "at most 5":
        r"(?i)^(?:all|every|each|no)\b|cannot|at most|less than|exceed|모든|이하|넘지|배수";
    IN_A_NAME, like "0 is not in nums": r"\b(?:in|of) (\w+)$|^(?:In|Within) (\w+),|^(\w+)에";
    LEADS_TO_FACTS, like "You may assume:": r"(?i)^note|guarantee|assum|constraint|보장|가정";
    LEADS_TO_LIST, like "as follows":
        r"(?i):$|\bfollowing\b|as follows|(?:다음|아래)(?:[과와] 같|의? (?:조건|규칙))";
    /// The group that matches is the gap between two parts.
    BETWEEN_PARTS, like "Find it; note that":
        r"(?:\w\w|[ \[]\w|[\])다])(\. )|[a-z가-힣)][?!]( )
        |(; |, (?:given|knowing|assuming) that | \()(?:[Nn]ote|[Hh]ere|단,)?";
    KOREAN_VERB_ENDING, like "없다": r"[다음함임됨]$";
    LOWERCASE_WORD, like "grows": "^[a-z']{2,}$";
    SMALL_WORD_OF_TITLES, like "of":
        "^(?:an?|the|of|in|into|to|and|or|with|from|by|for|on|at|if|be)$";
    COMMON_VERB, like "it has one":
        r" (?:is|are|has|have|does|do|will|never|always|cannot|[a-z]+s) |!=|\] [<>]";
    OPENING_REASON, like "Since k is odd, it works": r"^(?:Since|Because|As) ([^,]*),";
    START_OF_TASK, like ", return the sum":
        r",? (?:return|find|write|determine|print|so)\b|므로,? |주어(?:질|졌을)( )때";
    THERE_IS_NO, like "There are no ties": "^[Tt]here (?:is|are|exists?) no ";
    ONE_ITEM, like "the i-th edge": r"\w-?th\b|(?:^| )\(?i[ ,번]|번째";
    ONE_COMPARISON, like "k <= n": r"^\S+ [<>]=? \S+$";
    BETWEEN_CLAUSES, like ", and k is odd": r", (?:and|but|where|which) | where ";
    LAST_ITEM_OF_LIST, like "a, b": r", \S+$";
    KOREAN_IS_NOT, like "아니다": r"아니다$";
    IF_NAME_THEN_NAME, like "If n is 1, then k is 0":
        r"^(?:If|When) (\S+) [^,]*,(?: then)? (\S+) (?:is|are|has|contains)\b(.*)
        |^(\w+)[이가] .*면,? (\w+)[은는도] (.*)";
    WORDS_BEFORE_SUBJECT, like "all of the ":
        r"(?i)^(?:(?:the|all|each|every|both|no|any|some|none|of|one|two|at (?:least|most)
            |exactly|given|adjacent|consecutive|first|last|i-?th|only|odd|even|sum|length|size
            |total|product|(?:small|larg)est|negative|positive|모든|각|어떤|중복되는|적어도
            |하나의|두|같은|인접한|이웃한|연속한|주어지는|주어진|입력으로|입력되는|첫|번째|마지막)
          [ ])*";
    LEADING_PATH, like "nums[i] is": format!("^{PATH}");
    NOUN_FOR_INPUT, like "elements":
        r"(?i)^(?:(?:input|element|value|number|integer|item|array|list|sequence|string|character
              |letter|digit|word|grid|graph|tree|edge|point|interval|coordinate|duplicate|test
              |maximum|minimum)s?\b
          |entry|entries|query|queries|matrix|입력|수열?|숫자|값|정수|원소|배열|리스트|문자열?
          |단어|그래프|트리|간선|좌표|격자|[음양]수|최[댓솟]값)";
    KOREAN_TOPIC_ENDING, like "들은 ":
        r"^(?:들?의 (?:\S+ )?\S+?|[와과,] ?\w+)?들?(?:[은는도]|에는) ";
    AFTER_NAME, like " is odd":
        r"^(?:,| (?:and|or|is|has|[a-z]+s|never|always|does|will|must|cannot|!=)\b)";
    COUNTED_NOUN, like " people stand":
        r"^ (?:people|persons|[a-z]+s(?:,| are| of| numbered| have| stand))";
}

/// Where a sentence is in the statement. Outside prose, a promise needs clearer signs.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Prose,
    /// In a list of conditions or steps, or in a worked example. These need not hold of the input.
    List,
    /// Among the examples, where most sentences are about one of them.
    Explanation,
}

/// The parts of a plain sentence that say something of the input. With `needs_limit`, a part counts
/// only if it rules something out. A caller sets that after taking known phrases out of a sentence.
pub fn find<'a>(
    plain: &'a str,
    place: Place,
    needs_limit: bool,
    input: &Vocabulary,
) -> Vec<&'a str> {
    let mut found = Vec::new();
    for part in independent_parts(plain) {
        let bare = without_opening(part);
        let calls_for_attention = CALLS_FOR_ATTENTION.is_match(part);
        let is_general = OF_EVERY_INPUT.is_match(part);
        let has_stop = part.len() < plain.len() || plain.ends_with(['.', ')']);
        if !calls_for_attention && !is_sentence(bare, has_stop) {
            continue;
        }
        let Some(said) = from_first_assertion(facts_in(bare, input), needs_limit, input) else {
            continue;
        };
        let is_of_input = has_input_as_subject(said, input);
        let is_marked = calls_for_attention && has_limit(said) || is_general && is_of_input;
        let counts = match place {
            Place::Prose => true,
            // This is only for English. A Korean page has no blank line after a list, so a sentence
            // there may be past the end of the list.
            Place::List if !is_korean(said) => is_marked,
            _ if is_general => is_of_input || !has_value(said),
            _ => {
                !OF_ONE_EXAMPLE.is_match(bare)
                    && could_hold_of_all(said, calls_for_attention, input)
            }
        };
        if counts {
            found.push(said);
        }
    }
    found
}

/// Whether a sentence under an example reads like one about every input.
fn could_hold_of_all(said: &str, calls_for_attention: bool, input: &Vocabulary) -> bool {
    let is_of_input = has_input_as_subject(said, input)
        || THERE_IS_A_LIMIT.is_match(said)
        || is_said_of_a_name(said, input);
    let is_limited = has_limit(said) || is_korean(said) && !DIGIT.is_match(said);
    is_of_input && is_limited && (calls_for_attention || !has_value(said))
}

/// Whether the text has a number that is not a bound, and so is likely an example's own value.
fn has_value(said: &str) -> bool {
    NUMBER_ABOVE_ONE.is_match(said) && !SIGN_OF_BOUND.is_match(said)
}

/// Whether the clause is about a place in the input, as "0 is not in `nums`" is.
fn is_said_of_a_name(clause: &str, input: &Vocabulary) -> bool {
    let place = IN_A_NAME.captures(clause);
    place.is_some_and(|found| groups(&found).any(|name| input.mentions(name).is_some()))
}

/// Whether the sentences below this one are conditions or steps, and no facts about the input.
pub fn opens_list(plain: &str) -> bool {
    let is_task = TASK.is_match(plain) || PROCESS.is_match(plain);
    let is_of_facts = LEADS_TO_FACTS.is_match(plain) || GIVEN.is_match(plain) && !is_task;
    LEADS_TO_LIST.is_match(plain) && !is_of_facts
}

/// Cuts a text where a new sentence starts without a capital letter, as after a semicolon.
fn independent_parts(plain: &str) -> Vec<&str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for found in BETWEEN_PARTS.captures_iter(plain) {
        let Some(gap) = first_group(&found) else { continue };
        // A bracket starts a new part only before a word such as "note".
        if gap.as_str() != " (" || found[0].len() > gap.len() {
            parts.push(&plain[start..gap.start()]);
            start = gap.end();
        }
    }
    parts.push(&plain[start..]);
    parts
}

fn without_opening(part: &str) -> &str {
    let start = OPENING.find(part).map_or(0, |opening| opening.end());
    let bare = part[start..].trim().trim_end_matches('.');
    if bare.contains('(') { bare } else { bare.trim_end_matches([')', '.']) }
}

/// False for a title or a label. A text with no full stop needs a common verb to be a sentence.
fn is_sentence(text: &str, has_stop: bool) -> bool {
    if is_korean(text) {
        return KOREAN_VERB_ENDING.is_match(text);
    }
    let is_prose =
        |word: &str| LOWERCASE_WORD.is_match(word) && !SMALL_WORD_OF_TITLES.is_match(word);
    let has_verb = COMMON_VERB.is_match(text);
    has_verb || has_stop && text.contains(' ') && text.split(' ').any(is_prose)
}

fn has_limit(clause: &str) -> bool {
    if is_korean(clause) {
        KOREAN_LIMIT.is_match(&clause.replace("음이 아닌", ""))
    } else {
        LIMIT.is_match(clause)
    }
}

/// The sentence without the task or the conclusion that follows its facts.
fn facts_in<'a>(text: &'a str, input: &Vocabulary) -> &'a str {
    if let Some(reason) = OPENING_REASON.captures(text).and_then(|found| found.get(1))
        && has_input_as_subject(reason.as_str(), input)
        && has_limit(reason.as_str())
    {
        return reason.as_str();
    }
    let Some(found) = START_OF_TASK.captures(text) else { return text };
    &text[..found.get(1).or(found.get(0)).map_or(text.len(), |end| end.start())]
}

/// The text from its first clause that promises something. `None` if a task, a rule or a definition
/// comes first.
fn from_first_assertion<'a>(
    text: &'a str,
    mut needs_limit: bool,
    input: &Vocabulary,
) -> Option<&'a str> {
    if is_conditional_promise(text, input) {
        return Some(text);
    }
    for (start, clause) in clauses(text) {
        let (is_given, has_limit) = (GIVEN.is_match(clause), has_limit(clause));
        if TASK.is_match(clause) || ONLY_EXPLAINS.is_match(clause) && !is_given {
            return None;
        }
        if is_given {
            if has_limit && !ONLY_EXPLAINS.is_match(clause) {
                return Some(&text[start..]);
            }
            needs_limit = true;
            continue;
        }
        let is_waived = is_korean(clause) && stance::without_waivers(clause) != clause;
        if is_waived || POSSIBILITY.is_match(clause) && !FIRM_LIMIT.is_match(clause) {
            return None;
        }
        let is_of_input = has_input_as_subject(clause, input);
        let denies = THERE_IS_NO.is_match(clause);
        if PROCESS.is_match(clause) && !(is_of_input && has_limit || denies) {
            return None;
        }
        if RULE.is_match(clause) && !is_of_input && !OF_EVERY_INPUT.is_match(clause) {
            return None;
        }
        // "Edge i joins u[i] and v[i]" tells what the names mean.
        let is_of_one_item = ONE_ITEM.is_match(clause);
        let is_promise = if is_of_input {
            has_limit
                || ONE_COMPARISON.is_match(clause)
                || !is_of_one_item && !needs_limit && !is_filler(clause)
        } else {
            has_limit && !is_of_one_item && may_be_a_promise(clause, input)
        };
        if is_promise {
            return Some(&text[start..]);
        }
        needs_limit = true;
    }
    None
}

/// Each clause with its offset in `text`, up to the first command.
fn clauses(text: &str) -> Vec<(usize, &str)> {
    let mut commands = COMMAND.captures_iter(text);
    let command = commands.find(|found| !NO_VERB.is_match(&found[1]));
    let text =
        &text[..command.and_then(|found| found.get(0)).map_or(text.len(), |found| found.start())];
    let (mut all, mut start) = (Vec::new(), 0);
    for joint in BETWEEN_CLAUSES.find_iter(text) {
        // The last "and" of a list joins no clauses.
        if !LAST_ITEM_OF_LIST.is_match(&text[..joint.start()]) {
            all.push((start, &text[start..joint.start()]));
            start = joint.end();
        }
    }
    all.push((start, &text[start..]));
    all
}

/// Whether a clause with another subject than the input may still be a promise. It may if it is
/// short, speaks of all things of a kind, or names the input.
fn may_be_a_promise(clause: &str, input: &Vocabulary) -> bool {
    let (all_of_a_kind, most_words) =
        if is_korean(clause) { (&KOREAN_ALL_OF_A_KIND, 6) } else { (&ALL_OF_A_KIND, 7) };
    let is_short = clause.split(' ').count() <= most_words && !KOREAN_IS_NOT.is_match(clause);
    all_of_a_kind.is_match(clause) || is_short || is_said_of_a_name(clause, input)
}

/// True for "If n is 1, then k is 0", where both halves are about the input and set no task.
fn is_conditional_promise(text: &str, input: &Vocabulary) -> bool {
    let Some(found) = IF_NAME_THEN_NAME.captures(text) else { return false };
    let [first, second, rest] = groups(&found).collect::<Vec<_>>()[..] else { return false };
    input.mentions(first).is_some() && input.mentions(second).is_some() && !TASK.is_match(rest)
}

/// Whether the clause starts with one of the input's names, or with a noun for any input's parts.
fn has_input_as_subject(clause: &str, input: &Vocabulary) -> bool {
    let rest = &clause[WORDS_BEFORE_SUBJECT.find(clause).map_or(0, |lead| lead.end())..];
    let name = LEADING_PATH.find(rest).filter(|name| input.mentions(name.as_str()).is_some());
    let Some(subject) = name.or_else(|| NOUN_FOR_INPUT.find(rest)) else { return false };
    let after = &rest[subject.end()..];
    if is_korean(clause) {
        return KOREAN_TOPIC_ENDING.is_match(after);
    }
    // In "N people stand in a row" the name only counts, and in "A move is" it is an article.
    let is_article = subject.as_str() == "A" && !AFTER_NAME.is_match(after);
    !(name.is_some() && COUNTED_NOUN.is_match(after) || is_article)
}
