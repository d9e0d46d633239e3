//! What a statement's sentences say of how answers compare.

use xtask_model::checker::Checker;
use xtask_model::site::Style;
use xtask_model::text::wording::clip;

use crate::{Draft, regex};

/// A cheap test, since the patterns are too slow for megabytes of examples.
const CUES: [&str; 22] = [
    "order",
    "顺序",
    "순서",
    "within",
    "error",
    "오차",
    "誤差",
    "误差",
    " any",
    "아무",
    "任意",
    "case",
    "대소문자",
    "大文字",
    "스페셜",
    "interacti",
    "인터랙티브",
    "インタラクティブ",
    "multiple",
    "several",
    "どれを",
    "интерактив",
];

pub fn read(lines: &[&str], style: Style, draft: &mut Draft) {
    let mut text =
        lines.iter().filter(|line| line.len() < 5000).copied().collect::<Vec<_>>().join("\n");
    // A browser puts an exponent on a line of its own.
    text = regex!(r"10\n([-−–] ?\d{1,2})(?:\n|$)").replace_all(&text, "10^$1 ").into();
    let sentences = text.lines().flat_map(|line| line.split(". "));
    let sentences = sentences.map(|sentence| sentence.to_lowercase().replace(['*', '`', '$'], ""));
    for sentence in sentences.filter(|sentence| CUES.iter().any(|cue| sentence.contains(cue))) {
        order(&sentence, draft);
        tolerance(&sentence, style, draft);
        let either_case = regex!(
            r"(?x)(?:print|output).*\ in\ (?:any|either)\ case | (?:judge|answer|output|checker)\ is\ case[\ -]insensitive
            | (?:출력|채점).*대소문자.{0,4}(?:구분|구별)(?:하지|은|을\ 하지)?\s*(?:않|없) | 大文字.*小文字.*どちらで?も.*(?:正解|構いません)"
        );
        let many_answers = regex!(
            r"(?x)(?:return|print|output)\ any\b(?:\ [^l]|\ l[^e]|\.|$) | any\ (?:one\ )?of\ them\ .*(?:accepted|correct)
            | (?:multiple|several)\ (?:\w+\ )?(?:answers|solutions).*\ any\b | 아무거나 | 任意一[个种] | どれを出力して | 스페셜\s*저지"
        );
        let interactive = regex!(
            r"(?x)this\ (?:is\ an\ interactive|(?:problem|task)\ is\ interactive) | ^interaction$ | (?:^|\s)인터랙티브(?:\s|$)
            | インタラクティブな問題 | это\ интерактивная"
        );
        draft.ignore_case |= style == Style::Stdin && either_case.is_match(&sentence);
        draft.many_answers |= many_answers.is_match(&sentence);
        draft.interactive |= style == Style::Stdin && interactive.is_match(&sentence);
    }
}

/// `any-order` would pass a wrong answer from then on, so it is set only when the phrase is
/// plainly about the answer.
fn order(sentence: &str, draft: &mut Draft) {
    let of_the_answer = regex!(
        r"(?x)(?:return|print|output)(?:\ \S+){0,9}?,?\ in\ (?:any\ arbitrary|any|arbitrary)\ order
        | (?:answer|result|output)s?\ (?:may|can)\ be\ (?:returned\ |printed\ )?in\ any\ order
        | order\ of\ (?:\w+\ ){0,4}(?:output|answer|result)\w*\ (?:\w+\ ){0,7}(?:does\ not|doesn't)\ matter
        | order\ of\ the\ elements\ may\ be\ changed
        | 任意顺序\s*(?:返回|输出) | (?:返回|输出)[^，,]{0,8}任意顺序
        | 출력.{0,6}순서.{0,6}상관\s*없 | (?:아무|임의의)\s*순서.{0,6}출력 | 순서.{0,3}상관\s*없이.{0,6}출력"
    );
    let of_the_steps =
        regex!(r" (?:by|after|if|when|whether|can|appl\w+|perform\w*|operations?|swaps?) ");
    let mentions_order = regex!(
        r"(?:return|print|output).*in (?:any|arbitrary) order|任意顺序|(?:아무|임의의)\s*순서"
    );
    let is_plain = |phrase: &str| {
        phrase.starts_with(['a', 'r', 'o']) && phrase.contains(" be ")
            || !of_the_steps.is_match(phrase)
    };
    if of_the_answer.find(sentence).is_some_and(|phrase| is_plain(phrase.as_str())) {
        draft.checker = Some(Checker::AnyOrder);
    } else if mentions_order.is_match(sentence) {
        draft.warnings.push(format!(
            "if \"{}\" is about the answer, set `checker = \"any-order\"` in problem.toml",
            clip(sentence.trim(), 160)
        ));
    }
}

fn tolerance(sentence: &str, style: Style, draft: &mut Draft) {
    let error = regex!(
        r"(?:absolute|relative)\s+error|answers?\s+within|within\b.*\bof the actual|오차|誤差|误差"
    );
    if !error.is_match(sentence) {
        return;
    }
    // A superscript is copied as plain text: 10⁻⁵ arrives as `10-5`.
    let power =
        regex!(r"(?:10\s*(?:\^|<sup>)?\s*[{(]?|1e)\s*[-−–]\s*(\d{1,2})\b").captures(sentence);
    let decimal = regex!(r"\b0\.0*1\b").find(sentence).map(|number| number.as_str().to_owned());
    let stated = power.map(|found| format!("1e-{}", &found[1])).or(decimal);
    if stated.is_some() || style == Style::Function || sentence.contains("error") {
        draft.checker.get_or_insert(Checker::Float);
        draft.tolerance = stated.and_then(|text| text.parse().ok()).or(draft.tolerance);
    }
}
