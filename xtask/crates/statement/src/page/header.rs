//! What the top of a statement says: the title, the limits, and any named files.

use xtask_model::site::Style;

use crate::page_lines::PageLine;
use crate::pattern::patterns;
use crate::text::first_group;
use crate::{Draft, split_letter};

/// The title and the limits are near the top, even after a page's menus.
const HEAD_LINES: usize = 200;

patterns! {
    HUB_HEADING, like "[Gold V] Title - 9002": r"^\[[^\]]+\] (.+) - (\d+)$";
    HUB_LINK, like "[문제 링크](https://www.acmicpc.net/problem/9002)":
        r"^\[문제 링크\]\((https?://\S+)\)";
    /// The groups are the number, the title, and the URL of a Markdown link.
    NUMBERED_TITLE, like "9001. Pair Up":
        r"^\[?(\d{1,5}|(?:LC[RPS]|面试题|剑指 Offer(?: II)?) \d+(?:\.\d+| - I+)?)\\?\.\s+
        (.{1,120}?)(?:\]\((https?://\S+)\))?$";
    START_OF_LIMITS, like "Time Limit: 2 sec":
        r"(?i)^[\s|*-]*(?:시간\s*제한|time limit|ограничение по времени|実行時間制限
          |[\d.]+\s*초.*\d\s*MB)";
    TIME, like "1.5 sec": r"(?i)(\d+(?:\.\d+)?)\s*(초|秒|секунд|ms|millisec|sec|s\b)";
    MEMORY, like "256 megabytes":
        r"(?i)(\d+(?:\.\d+)?)\s*([kmgм])(?:i?b|егабайт|egabyte|igabyte|ilobyte)";
    TRAILING_BADGES, like "합 성공 다국어":
        r"(?:(?:^|\s+)(?:성공|실패|다국어|스페셜 저지|인터랙티브|서브태스크|출처|분류|한국어
            |Editorial|解説|/)+)+$";
    BAEKJOON_NUMBER, like "9002번": r"^(\d{4,6})번(?:$|:| -|\s*제출)|acmicpc\.net/problem/(\d+)";
    NAMED_FILE, like "INPUT FORMAT (file herd.in):":
        r"(?im)^(?:(input|ввод)|output|вывод)(?: file)?(?::?\s*| format \(file )
        ([\w-]+\.(?:txt|in|out|dat|ans))(?:\):?)?$";
}

pub fn read(lines: &[PageLine], prose: &[&str], style: Style, draft: &mut Draft) {
    let first = lines.iter().find(|line| !line.is_blank());
    let markdown_title = first.filter(|line| line.text.starts_with("# ")).map(PageLine::bare);
    let head = &prose[..prose.len().min(HEAD_LINES)];
    match style {
        Style::Function => {
            numbered_title(head, draft);
            // Programmers has no number, and its title is just above the description.
            if let Some(below) = head.iter().position(|line| *line == "문제 설명") {
                (draft.number, draft.title) =
                    (None, head[..below].last().map(|&title| title.into()));
            }
        }
        Style::Stdin => {
            title_and_limits(head, draft);
            baekjoon_heading(head, draft);
            lettered_title(head, draft);
            named_files(head, draft);
        }
    }
    if (draft.number.is_none() || style == Style::Stdin)
        && let Some(heading) = markdown_title
    {
        draft.title = Some(heading.into());
        hub_heading(heading, head, draft);
    }
}

/// Reads BaekjoonHub's heading, such as `[Gold V] Title - 16928`, and the link below it.
fn hub_heading(heading: &str, lines: &[&str], draft: &mut Draft) {
    let heading = heading.replace(char::is_whitespace, " ");
    let Some(found) = HUB_HEADING.captures(&heading) else { return };
    (draft.title, draft.number) = (Some(found[1].trim().into()), Some(found[2].into()));
    draft.url = lines.iter().find_map(|line| Some(HUB_LINK.captures(line)?[1].into()));
}

/// Reads a title such as `909. Snakes and Ladders`. Only the lines above the first sentence count,
/// because prose has numbered lists too.
fn numbered_title(lines: &[&str], draft: &mut Draft) {
    let is_prose = |line: &str| line.ends_with(['.', ':', '。', '：']);
    let mut top = lines.iter().take_while(|line| !is_prose(line));
    if let Some(found) = top.find_map(|line| NUMBERED_TITLE.captures(line)) {
        let number = found[1].replace("面试题", "interview").replace("剑指 Offer", "offer");
        draft.number = Some(number.replace(" - ", "-").replace([' ', '.'], "-"));
        draft.title = Some(found[2].into());
        draft.url = found.get(3).map(|url| url.as_str().into());
    }
}

fn title_and_limits(lines: &[&str], draft: &mut Draft) {
    let Some(start) = lines.iter().position(|line| START_OF_LIMITS.is_match(line)) else { return };
    // A table may be copied with each cell on its own line, so the values may be some lines down.
    let limits = lines[start..].iter().take(10).copied().collect::<Vec<_>>().join("\n");
    let amount = |pattern: &regex_lite::Regex, scale: fn(&str) -> f64| {
        let found = pattern.captures(&limits)?;
        Some(found[1].parse::<f64>().ok()? * scale(&found[2].to_lowercase()))
    };
    let time = amount(&TIME, |unit| if unit.starts_with('m') { 1.0 } else { 1000.0 });
    let memory = amount(&MEMORY, |unit| match unit {
        "k" => 1.0 / 1024.0,
        "g" => 1024.0,
        _ => 1.0,
    });
    draft.set_limits(time, memory);
    draft.no_extra_time = limits.contains("추가 시간 없음");

    // The title is above the limits, among the badges and links that a page puts there.
    let mut above = lines[..start].iter().rev().take(4).map(|line| without_badges(line));
    draft.title = above.find(|line| could_be_title(line));
}

fn without_badges(line: &str) -> String {
    TRAILING_BADGES.replace(line, "").into()
}

fn could_be_title(line: &str) -> bool {
    !line.is_empty() && !line.contains('\t') && line.chars().count() <= 120
}

/// Reads the number from Baekjoon's tab above the story, such as `1000번`. If a copy has only one
/// line above the story, that line is the title.
fn baekjoon_heading(lines: &[&str], draft: &mut Draft) {
    // The site's menu has a `문제` too, so the story's heading is the last one above the input.
    let input = lines.iter().position(|line| *line == "입력" || line.starts_with("예제"));
    let top = &lines[..input.unwrap_or(0)];
    let top = &top[..top.iter().rposition(|line| *line == "문제").unwrap_or(0)];
    let found = top.iter().find_map(|line| BAEKJOON_NUMBER.captures(line));
    draft.number = found.and_then(|found| Some(first_group(&found)?.as_str().into()));
    if let ([title], None) = (top, &draft.number) {
        draft.title = Some(without_badges(title))
            .filter(|title| could_be_title(title) && !title.contains("MB"));
    }
}

/// AtCoder and Codeforces put a letter before the title, so it can be found without the limits.
fn lettered_title(lines: &[&str], draft: &mut Draft) {
    if let Some(first) = lines.first()
        && draft.title.is_none()
        && split_letter(first).0.is_some()
        && !first.ends_with('.')
    {
        draft.title = Some(without_badges(first)).filter(|title| could_be_title(title));
    }
}

/// Codeforces names the input and output files in its header, and USACO in its headings.
fn named_files(lines: &[&str], draft: &mut Draft) {
    let head = lines.join("\n");
    for found in NAMED_FILE.captures_iter(&head) {
        let slot =
            if found.get(1).is_some() { &mut draft.input_file } else { &mut draft.output_file };
        slot.get_or_insert(found[2].into());
    }
}
