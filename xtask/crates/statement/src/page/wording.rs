//! What a statement's sentences say of how answers compare.

use xtask_model::checker::Checker;
use xtask_model::site::Style;
use xtask_model::text::wording::clip;

use crate::pattern::patterns;
use crate::{Draft, Sample};

/// The patterns are too slow for megabytes of examples, and no sentence is longer than this.
const MAX_LINE: usize = 5000;

/// The slow patterns are tried only on a sentence that has one of these words.
const CUES: &str = "order|顺序|순서|within|error|오차|誤差|误差| any|아무|任意|case|대소문자\
    |大文字|interacti|인터랙티브|インタラクティブ|multiple|several|random|どれを|интерактив\
    |여러|also|other|all |every|모든|모두|所有";

patterns! {
    EXPONENT_ON_ITS_OWN_LINE, like "10\n-6\n": r"10\n([-−–] ?\d{1,2})(?:\n|$)";
    EITHER_CASE, like "print each letter in any case":
        r"(?:print|output).* in (?:any|either) case
        |(?:judge|answer|output|checker) is case[ -]insensitive
        |(?:출력|채점).*대소문자.{0,4}(?:구분|구별)(?:하지|은|을 하지)?\s*(?:않|없)
        |大文字.*小文字.*どちらで?も.*(?:正解|構いません)";
    MANY_ANSWERS, like "return any of them":
        r"(?:return|print|output) any\b(?: [^l]| l[^e]|\.|$)
        |any (?:one )?of them .*(?:accepted|correct)
        |(?:multiple|several) (?:\w+ )?(?:answers|solutions).* any\b|아무거나|任意一[个种]
        |どれを出力して|여러 ?(?:가지|개).*(?:아무 |그 ?중 하나).*출력
        |multiple answers are (?:allowed|accepted)
        |^(?:- )?\S+ \w+\(\) (?:returns|chooses|picks) .*\brandom(?:ly)?\b";
    INTERACTIVE, like "this is an interactive problem":
        r"this (?:is an interactive|(?:problem|task) is interactive)|^interaction$
        |(?:^|\s)인터랙티브(?:\s|$)|インタラクティブな問題|это интерактивная";
    SPECIAL_JUDGE_BADGE, like "스페셜 저지": r"스페셜\s*저지";
    ANOTHER_ANSWER, like "[2,1] is also accepted":
        r"(?:is|are|be) also (?:an? )?
          (?:(?:valid|correct|possible) (?:answer|output|solution)|accepted)
        |also be (?:accepted|considered correct|an? (?:valid|correct) (?:answer|output))
        |other (?:valid|correct|accepted) (?:answer|output)";
    LIST, like "[[1],[2]]": r"\[(?:[^\[\]]|\[[^\[\]]*\])*\]";
    MENTIONS_ANY_ORDER, like "return the cost of moves made in any order":
        r"(?:return|print|output).*in (?:any|arbitrary) order
        |order.*return.*(?:does not|doesn't) matter|return.*order (?:does not|doesn't) matter
        |任意顺序|(?:아무|임의의)\s*순서";
    ASKS_FOR_ALL, like "return all the pairs":
        r"(?:return|find|generate|print|output|list)(?: \S+){0,4} (?:all|every)[ ]
        |(?:모든|모두) .*(?:출력|return)|(?:返回|找出)所有";
    SPEAKS_OF_ORDER, like "sorted by size":
        r"\border\b|sorted|ascending|descending|lexicograph|traversal|순서|차순|순으로|정렬|顺序
        |排序";
    /// In such a phrase, "can" is about the answer, so `SPEAKS_OF_STEPS` does not apply.
    ANSWER_CAN_BE, like "the answer can be in any order":
        r"^(?:the|answer|result|output|order|return).* be ";
    /// With one of these words, "any order" may be the order of some steps.
    SPEAKS_OF_STEPS, like "return the list after swaps in any order":
        r" (?:by|after|if|when|whether|can|appl\w+|perform\w*|operations?|swaps?) ";
    INNER_ITEMS, like "within each group":
        r"\b(?:in|within|inside) (?:each|the (?:\w+ )?(?:lists|arrays|rows|groups))\b|각 (?:줄|행)";
    BOTH_LEVELS_IN_ANY_ORDER, like "the rows and the cells in each row in any order":
        r"order of .* and the order (?:of|within|inside) .*(?:does not|doesn't|do not|don't)
          [ ]matter
        |(?:and|as well as) the \w+ (?:in|within|inside|of) each \w+ (?:\w+ ){0,3}in any order";
    ANSWER_IN_ANY_ORDER, like "return the pairs in any order":
        r"(?:return|print|output)(?: \S+){0,9}?,? in (?:any arbitrary|any|arbitrary) order
        |(?:answer|result|output)s? (?:may|can) be (?:returned |printed )?in any order
        |^the \w+ (?:may|can) be (?:returned|printed) in any order
        |order of (?:\w+ ){0,4}(?:output|answer|result)\w* (?:\w+ ){0,7}(?:does not|doesn't)
          [ ]matter
        |order of the elements may be changed|任意顺序\s*(?:返回|输出)
        |(?:返回|输出)[^，,]{0,8}任意顺序|출력.{0,6}순서.{0,6}상관\s*없
        |(?:아무|임의의)\s*순서.{0,6}출력|순서.{0,3}상관\s*없이.{0,6}출력";
    SPEAKS_OF_ERROR, like "absolute error":
        r"(?:absolute|relative)\s+error|answers?\s+within|within\b.*\bof the actual|오차|誤差|误差";
    NEGATIVE_POWER, like "10^{-6}": r"(?:10\s*(?:\^|<sup>)?\s*[{(]?|1e)\s*[-−–]\s*(\d{1,2})\b";
    DECIMAL_TOLERANCE, like "0.001": r"\b0\.0*1\b";
}

/// The statement's sentences, in lower case and without Markdown's marks.
fn sentences(lines: &[&str]) -> Vec<String> {
    let short: Vec<_> = lines.iter().copied().filter(|line| line.len() < MAX_LINE).collect();
    let text = short.join("\n").replace("etc. are", "are");
    // A browser puts an exponent on a line of its own.
    let text = EXPONENT_ON_ITS_OWN_LINE.replace_all(&text, "10^$1 ");
    let sentences = text.lines().flat_map(|line| line.split(". "));
    sentences.map(|sentence| sentence.to_lowercase().replace(['*', '`', '$'], "")).collect()
}

fn has_cue(sentence: &str) -> bool {
    CUES.split('|').any(|cue| sentence.contains(cue))
}

pub fn read(lines: &[&str], style: Style, draft: &mut Draft) {
    let sentences = sentences(lines);
    for sentence in sentences.iter().filter(|sentence| has_cue(sentence)) {
        read_order(sentence, draft);
        read_tolerance(sentence, style, draft);
        draft.ignore_case |= style == Style::Stdin && EITHER_CASE.is_match(sentence);
        draft.many_answers |= MANY_ANSWERS.is_match(sentence);
        draft.interactive |= style == Style::Stdin && INTERACTIVE.is_match(sentence);
    }
    // Baekjoon also gives this badge for a tolerance, and then it does not mean several answers.
    let has_badge = sentences.iter().any(|sentence| SPECIAL_JUDGE_BADGE.is_match(sentence));
    draft.many_answers |= has_badge && draft.checker != Some(Checker::Float);
}

/// The settings that depend on what the samples' answers look like as well.
pub fn read_with_samples(lines: &[&str], samples: &[Sample], draft: &mut Draft) {
    let sentences = sentences(lines);
    let has_items = |sample: &Sample| sample.expected.trim().contains([',', ' ', '\n', '[']);
    let takes_any_order =
        matches!(draft.checker, Some(Checker::AnyOrder | Checker::AnyOrderNested));
    draft.order_matters =
        samples.iter().any(has_items) && !takes_any_order && !leaves_order_open(&sentences);
    if takes_any_order {
        draft.checker_advice.clear();
    }
    // With a checker, "also accepted" may mean only another order or another rounding.
    if draft.checker.is_none() || takes_any_order {
        draft.many_answers |= shows_another_answer(&sentences, samples, takes_any_order);
    }
}

fn shows_another_answer(sentences: &[String], samples: &[Sample], takes_any_order: bool) -> bool {
    let answers_are_numbers =
        samples.iter().all(|sample| sample.expected.trim().parse::<i64>().is_ok());
    sentences.iter().filter(|sentence| has_cue(sentence)).any(|sentence| {
        // If the answer is a number, such as a length, a second string or list with that number is
        // not a second answer.
        let shows_string_or_list = answers_are_numbers && sentence.contains(['"', '[']);
        !shows_string_or_list
            && ANOTHER_ANSWER.is_match(sentence)
            && (!takes_any_order || shows_other_items(sentence, samples))
    })
}

/// Whether a sentence has a list that is no sample's answer, in any order.
fn shows_other_items(sentence: &str, samples: &[Sample]) -> bool {
    let letters = |text: &str| {
        let mut letters: Vec<_> =
            text.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
        letters.sort_unstable();
        letters
    };
    let answers: Vec<_> = samples.iter().map(|sample| letters(&sample.expected)).collect();
    let mut lists = LIST.find_iter(sentence);
    lists.any(|list| !answers.contains(&letters(list.as_str())))
}

/// Whether the statement allows any order, or asks for all things of a kind and names no order.
fn leaves_order_open(sentences: &[String]) -> bool {
    let cued = || sentences.iter().filter(|sentence| has_cue(sentence));
    if cued().any(|sentence| MENTIONS_ANY_ORDER.is_match(sentence)) {
        return true;
    }
    let mut prose = sentences.iter().filter(|sentence| sentence.contains(char::is_alphabetic));
    cued().any(|sentence| ASKS_FOR_ALL.is_match(sentence))
        && !prose.any(|sentence| SPEAKS_OF_ORDER.is_match(sentence))
}

/// A wrong `any-order` would pass wrong answers, so it is set only when the phrase is plainly about
/// the answer.
fn read_order(sentence: &str, draft: &mut Draft) {
    let is_plain = |phrase: &str| {
        (ANSWER_CAN_BE.is_match(phrase) || !SPEAKS_OF_STEPS.is_match(phrase))
            && !INNER_ITEMS.is_match(phrase)
    };
    if BOTH_LEVELS_IN_ANY_ORDER.is_match(sentence) {
        draft.checker = Some(Checker::AnyOrderNested);
    } else if ANSWER_IN_ANY_ORDER.find(sentence).is_some_and(|phrase| is_plain(phrase.as_str())) {
        if draft.checker != Some(Checker::AnyOrderNested) {
            draft.checker = Some(Checker::AnyOrder);
        }
    } else if MENTIONS_ANY_ORDER.is_match(sentence) {
        // If only the items inside each list may move, `any-order` would pass wrong answers.
        let checker = if INNER_ITEMS.is_match(sentence) { "any-order-inner" } else { "any-order" };
        draft.checker_advice.push(format!(
            "if \"{}\" is about the answer, set `checker = \"{checker}\"` in problem.toml",
            clip(sentence.trim(), 160)
        ));
    }
}

fn read_tolerance(sentence: &str, style: Style, draft: &mut Draft) {
    if !SPEAKS_OF_ERROR.is_match(sentence) {
        return;
    }
    // A superscript is copied as plain text: 10⁻⁵ arrives as `10-5`.
    let power = NEGATIVE_POWER.captures(sentence);
    let decimal = DECIMAL_TOLERANCE.find(sentence).map(|number| number.as_str().to_owned());
    let stated = power.map(|found| format!("1e-{}", &found[1])).or(decimal);
    if stated.is_some() || style == Style::Function || sentence.contains("error") {
        draft.checker.get_or_insert(Checker::Float);
        draft.tolerance = stated.and_then(|text| text.parse().ok()).or(draft.tolerance);
    }
}
