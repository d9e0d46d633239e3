//! What a statement says outside its examples: the title, the limits, and how answers compare.

use super::lines::Line;
use crate::import::{Draft, regex};
use crate::model::checker::Checker;
use crate::model::site::Style;

/// The title and the limits are near the top, even after a page's menus.
const HEAD_LINES: usize = 200;

pub fn read(lines: &[Line], style: Style, draft: &mut Draft) {
    let first = lines.iter().find(|line| !line.is_blank());
    let markdown_title = first.filter(|line| line.text.starts_with("# ")).map(Line::bare);
    let lines: Vec<_> = lines
        .iter()
        .filter(|line| line.fence.is_none())
        .map(Line::bare)
        .filter(|line| !line.is_empty())
        .collect();
    let head = &lines[..lines.len().min(HEAD_LINES)];
    match style {
        Style::Function => numbered_title(head, draft),
        Style::Stdin => title_and_limits(head, draft),
    }
    if let Some(heading) = markdown_title.filter(|_| draft.number.is_none()) {
        draft.title = Some(heading.into());
    }
    comparison(&lines, style, draft);
}

/// `909. Snakes and Ladders`, above the first example, since prose has numbered lists too.
fn numbered_title(lines: &[&str], draft: &mut Draft) {
    let pattern = regex!(r"^\[?(\d{1,5})\\?\.\s+(.{1,120}?)(?:\]\((https?://\S+)\))?$");
    let is_prose = |line: &str| line.ends_with(['.', ':', '。', '：']);
    if let Some(found) =
        lines.iter().take_while(|line| !is_prose(line)).find_map(|line| pattern.captures(line))
    {
        draft.number = Some(found[1].into());
        draft.title = Some(found[2].into());
        draft.url = found.get(3).map(|url| url.as_str().into());
    }
}

fn title_and_limits(lines: &[&str], draft: &mut Draft) {
    let opens_limits =
        regex!(r"(?i)^[\s|*-]*(?:시간\s*제한|time limit|実行時間制限|[\d.]+\s*초.*\d\s*MB)");
    let Some(start) = lines.iter().position(|line| opens_limits.is_match(line)) else { return };
    // A table that is copied a cell a line puts its other headings before the values.
    let limits = lines[start..].iter().take(10).copied().collect::<Vec<_>>().join("\n");
    let amount = |pattern: &regex_lite::Regex, scale: fn(&str) -> f64| {
        let found = pattern.captures(&limits)?;
        Some(found[1].parse::<f64>().ok()? * scale(&found[2].to_lowercase()))
    };
    let time = amount(regex!(r"(?i)(\d+(?:\.\d+)?)\s*(초|秒|ms|millisec|sec|s\b)"), |unit| {
        if unit.starts_with('m') { 1.0 } else { 1000.0 }
    });
    let memory =
        amount(regex!(r"(?i)(\d+(?:\.\d+)?)\s*([kmg])(?:i?b|egabyte|igabyte|ilobyte)"), |unit| {
            match unit {
                "k" => 1.0 / 1024.0,
                "g" => 1024.0,
                _ => 1.0,
            }
        });
    draft.set_limits(time, memory);

    // The title is above the limits, among the badges and links that a page puts there.
    let badges = regex!(
        r"(?:(?:^|\s+)(?:성공|실패|다국어|스페셜 저지|서브태스크|출처|분류|한국어|Editorial|解説|/)+)+$"
    );
    let mut above = lines[..start].iter().rev().take(4).map(|line| badges.replace(line, ""));
    draft.title = above
        .find(|line| !line.is_empty() && !line.contains('\t') && line.chars().count() <= 120)
        .map(Into::into);
}

fn comparison(lines: &[&str], style: Style, draft: &mut Draft) {
    // A cheap test first: the patterns are too slow for megabytes of examples.
    let sentences = lines.iter().filter(|line| line.len() < 5000).flat_map(|line| line.split(". "));
    let cues = [
        "order", "顺序", "순서", "within", "error", "오차", "誤差", "误差", " any", "아무", "任意",
    ];
    let sentences = sentences.map(|sentence| sentence.to_lowercase().replace(['*', '`', '$'], ""));
    for sentence in sentences.filter(|sentence| cues.iter().any(|cue| sentence.contains(cue))) {
        let any_order = regex!(
            r"(?x)(?:return|print|output|answer|result).*(?:in\ any\ order|in\ arbitrary\ order)
            | order\ of\ .*(?:output|answer|result).*(?:does\ not|doesn't)\ matter
            | order\ of\ the\ elements\ may\ be\ changed
            | 任意顺序.*(?:返回|输出) | (?:返回|输出).*任意顺序
            | 출력.*순서.*상관\s*없 | (?:아무|임의의)\s*순서.*출력 | 순서.*상관\s*없이.*출력"
        );
        let error = regex!(
            r"(?:absolute|relative)\s+error|answers?\s+within|within\b.*\bof the actual|오차|誤差|误差"
        );
        let many_answers = regex!(r"(?:return|print|output) any\b|아무거나|任意一[个种]");
        if any_order.is_match(&sentence) {
            draft.checker = Some(Checker::AnyOrder);
        } else if error.is_match(&sentence) {
            // A superscript is copied as plain text: 10⁻⁵ arrives as `10-5`.
            let power = regex!(r"(?:10\s*(?:\^|<sup>)?\s*[{(]?|1e)\s*[-−–]\s*(\d{1,2})\b")
                .captures(&sentence);
            let decimal =
                regex!(r"0\.0*1\b").find(&sentence).map(|number| number.as_str().to_owned());
            let stated = power.map(|found| format!("1e-{}", &found[1])).or(decimal);
            if stated.is_some() || style == Style::Function || sentence.contains("error") {
                draft.checker.get_or_insert(Checker::Float);
                draft.tolerance = stated.and_then(|text| text.parse().ok()).or(draft.tolerance);
            }
        } else if many_answers.is_match(&sentence) {
            let warning = "the statement seems to allow several answers; `--helper checker` \
                           writes a checker.rs for that";
            if !draft.warnings.iter().any(|earlier| earlier == warning) {
                draft.warnings.push(warning.into());
            }
        }
    }
}
