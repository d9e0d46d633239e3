//! Promises in a problem's own text, outside its constraints.

use super::qualities;
use crate::drafter::claims::Claims;
use crate::drafter::meaning::Meaning;
use crate::drafter::notation;
use crate::drafter::reading::assertion::{self, Place};
use crate::drafter::reading::restated::is_restated;
use crate::drafter::reading::{self, prose};
use crate::drafter::sections::Sections;
use crate::drafter::vocabulary::Vocabulary;
use crate::pattern::patterns;
use crate::text::NAME;

patterns! {
    /// In a problem's story, the sign of a promise about the input.
    PROMISE, like "The tests are generated such that":
        r"(?i)guarantee|(?:generated|designed|chosen) (?:such|so|in (?:a|such))\b
        |exactly one (?:\w+ )?(?:solution|answer)|(?:answer|solution) (?:always exists|is unique)
        |fits? (?:in|into|inside|within) an? (?:signed )?\d\d|(?:always|will be) (?:a )?valid
        |there (?:is|will be|exists) always\b|will (?:always|never) be given|보장|주어지지 않
        |경우만 (?:입력|주어)|경우는 (?:없|입력)|항상 .*(?:존재|가능|주어)|반드시 (?:존재|주어)
        |정렬(?:되어|된)|(?:서로|모두) 다(?:르(?:다|며|고)|릅)";
    ASSUME, like "You may assume": r"(?i)(?:may|can) assume|\bassume that|가정(?:해도|한다|하자)";
    BETWEEN_CLAUSES, like "it is free, and k is odd": r",? and |; ";
    /// A rule of the game: something that a story assumes, and that does not restrict the input.
    RULE_OF_THE_GAME, like "an infinite supply of coins":
        r"(?i)(?:infinite|unlimited|sufficient|enough) (?:\w+ )?(?:number|supply|amount)
        |surrounded by water|optimally|negligible";
    /// With one of these words, "assume" makes a promise and not a rule of the game.
    PROMISE_AFTER_ASSUME, like "the input is valid":
        r"(?i)\b(?:input|given|test|valid|exists?|unique|distinct|different|always|never|exactly
            |at least|at most|sorted)\b
        |항상|다르|없|않|존재|입력|주어";
    THERE_IS_EXACTLY, like "There is exactly one exit":
        "^There (?:is|are) exactly (?:one|two) (.*)";
    /// A sentence that defines a term, states a condition or sets the task.
    DEFINITION, like "A list is called good":
        r"(?i)\b(?:if|whether|when|called|said to|such that|so that|must|should|return|find
            |determine|print|count|how many|i < \w)\b
        |하시오|구하|해야|하도록|려고|[라다으]면|라고|출력|주세요";
    /// These words make a promise too, unless the sentence is a `DEFINITION`.
    WEAK_PROMISE, like "Each letter appears once":
        r"(?i)there (?:is|are|will be|exists) exactly (?:one|two)\b
        |(?:appears?|occurs?) (?:in \S+ )?(?:exactly|only|at most|at least)? ?(?:once|twice)
        |contains? (?:each of )?[^.]{1,40}exactly once
        |(?:한 ?[번개]|하나)씩만? (?:등장|나타|나온|존재|들어 ?있)";
    /// A sentence that follows from the constraints, or only illustrates them.
    REMARK, like "It can be shown that":
        r"(?i)(?:can|could) (?:be )?(?:prove[dn]?|shown?)
        |constraints (?:of this problem )?guarantee|^for example|^//|증명|^예를 들어";
    /// After this, a story lists conditions to test, which the input need not meet.
    CONDITIONS_FOLLOW, like "the following conditions":
        r"(?i)following (?:\w+ )?conditions?|if and only if|(?:다음|아래)(?:과 같은|의)? 조건";
    FOR_EXAMPLE, like "For instance": r"^(?:For example|For instance|Example|예를 들)";
    /// A note with one of these words is about an example.
    SPEAKS_OF_EXAMPLE, like "In the first test":
        r"(?i)\b(?:example|sample)s?\b|\b(?:first|second|third|last|this) (?:test|case)|예[제시]";
    /// Words that mark a promise even inside the explanation of an example.
    EXPLICIT_PROMISE, like "k is always odd":
        r"(?i)guaranteed|generated|assume|always|never|보장|가정|항상|주어지지 않|경우만";
    BOUND_IN_BRACKETS, like "N(1 <= N <= 100)": r"\(([^()]*<=[^()]*)\)";
}

pub fn is_promise(sentence: &str) -> bool {
    PROMISE.is_match(sentence)
}

/// Whether an "assume" makes a promise. With `needs_a_sign`, the sentence also needs a word of
/// `PROMISE_AFTER_ASSUME`.
fn is_assumption(sentence: &str, needs_a_sign: bool) -> bool {
    if !ASSUME.is_match(sentence) {
        return false;
    }
    // One clause may be a rule of the game, and another clause a promise.
    let mut clauses =
        BETWEEN_CLAUSES.split(sentence).filter(|clause| !RULE_OF_THE_GAME.is_match(clause));
    if needs_a_sign || RULE_OF_THE_GAME.is_match(sentence) {
        return clauses.any(|clause| PROMISE_AFTER_ASSUME.is_match(clause));
    }
    true
}

/// True for "each letter appears once", unless the sentence defines a term.
fn is_weak_promise(sentence: &str) -> bool {
    if let Some(what) = THERE_IS_EXACTLY.captures(sentence) {
        return !DEFINITION.is_match(&what[1].replace("such that", ""));
    }
    WEAK_PROMISE.is_match(sentence) && !DEFINITION.is_match(sentence)
}

/// Adds the promises of the story and the notes. The constraints must be added first, because they
/// may cover a promise.
pub fn read(sections: &Sections, input: &Vocabulary, claims: &mut Claims) {
    // AtCoder's constraints are complete, so what its stories assume is a rule of the game.
    let assumes_rules = input.is_stdin && !sections.constraints.is_empty();
    let mut is_among_conditions = false;
    for (sentence, place) in with_places(&sections.story) {
        let plain = notation::plain(sentence, input.is_stdin);
        if REMARK.is_match(&plain) {
            continue;
        }
        is_among_conditions |= CONDITIONS_FOLLOW.is_match(&plain) && !is_promise(&plain);
        let bare = plain.replace('`', "");
        if is_promise(&bare)
            || is_assumption(&bare, assumes_rules || !bare.is_ascii())
            || !is_among_conditions && is_weak_promise(&bare)
        {
            super::constraint(sentence, input, claims);
            continue;
        }
        let rest = qualities::take(sentence, &bare, input, claims);
        for said in assertion::find(&rest, place, rest != bare, input) {
            if is_restated(said, &bare, &sections.constraints, input) {
                continue;
            }
            // The whole sentence is tried first, because an alphabet needs the backticks that
            // `said` has lost.
            let understood = [plain.as_str(), said].map(|text| reading::constraint(text, input));
            let whole = understood.into_iter().find(|all| !all.contains(&Meaning::Unmodelled));
            claims.add(sentence, whole.unwrap_or(vec![Meaning::Unmodelled]));
        }
    }
    read_notes(sections, input, claims);
    if let Some(advice) = sections.unread() {
        claims.add(advice, vec![Meaning::Unmodelled]);
    }
}

/// The story's sentences, each with whether it is in a list of conditions or steps.
fn with_places(story: &[String]) -> Vec<(&String, Place)> {
    let (mut all, mut place) = (Vec::new(), Place::Prose);
    for paragraph in story.split(String::is_empty).filter(|paragraph| !paragraph.is_empty()) {
        let mut awaits_items = false;
        for sentence in paragraph {
            all.push((sentence, place));
            awaits_items = assertion::opens_list(sentence);
            if awaits_items || FOR_EXAMPLE.is_match(sentence) {
                place = Place::List;
            }
        }
        if !awaits_items {
            place = Place::Prose;
        }
    }
    all
}

/// What is said below the examples may hold only for those, so it gives only `?` lines.
fn read_notes(sections: &Sections, input: &Vocabulary, claims: &mut Claims) {
    let mut all: Vec<_> =
        sections.notes.iter().map(|sentence| (sentence.clone(), Place::Prose)).collect();
    for line in &sections.explanations {
        // A line with this label is about one example.
        let place = if line.starts_with("Explanation") { Place::List } else { Place::Explanation };
        all.extend(notation::sentences(line).into_iter().map(|sentence| (sentence, place)));
    }
    for (sentence, mut place) in all {
        let plain = notation::plain(&sentence, input.is_stdin).replace('`', "");
        if place == Place::Prose && SPEAKS_OF_EXAMPLE.is_match(&plain) {
            place = Place::Explanation;
        }
        let is_promised = (is_promise(&plain) || is_assumption(&plain, true))
            && (place == Place::Prose || EXPLICIT_PROMISE.is_match(&plain));
        let said = if is_promised {
            vec![plain.as_str()]
        } else {
            assertion::find(&plain, place, false, input)
        };
        let is_known =
            |meaning: &Meaning| claims.lines().any(|known| meaning.line() == Some(known));
        let is_new = said.iter().any(|text| !reading::constraint(text, input).iter().all(is_known));
        if is_new && !REMARK.is_match(&plain) {
            claims.add(&sentence, vec![Meaning::Unmodelled]);
        }
    }
}

/// Some stories give a bound in passing, as in `N(1 <= N <= 100)`.
pub fn read_bounds(story: &[String], input: &Vocabulary, claims: &mut Claims) {
    for sentence in story {
        let plain = notation::plain(sentence, true);
        for found in BOUND_IN_BRACKETS.captures_iter(&plain) {
            let mut lines = Vec::new();
            prose::take_formulas(&found[1], input, &mut lines);
            let mut names = NAME.find_iter(&found[1]);
            if names.all(|name| input.mentions(name.as_str()).is_some()) {
                claims.add(sentence, lines);
            } else {
                lines.into_iter().for_each(|line| claims.offer(line));
            }
        }
    }
}
