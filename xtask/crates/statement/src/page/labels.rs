//! A problem's difficulty and tags, where its page shows them.

use crate::Draft;
use crate::pattern::patterns;
use crate::text::first_group;

/// The difficulty is near the title, even after a page's menus.
const HEAD_LINES: usize = 40;
const MAX_TAGS: usize = 12;

patterns! {
    DIFFICULTY, like "Difficulty: Easy":
        r"^(?:(?:Difficulty|난이도):? ?)?
          (Easy|Medium|Hard|简单|中等|困难|Lv\. ?\d
            |(?:Bronze|Silver|Gold|Platinum|Diamond|Ruby|브론즈|실버|골드|플래티넘|다이아몬드
                |루비) [IV1-5]+)$
        |^\[(\w+ [IV]+|[Ll]evel \d)\] ";
    TAGS_HEADING, like "Tags: math, greedy":
        r"^(?:→ ?)?(?:알고리즘 분류|분류|(?:Related )?Topics|Problem tags|Tags|相关标签)
        (?::\s*(.*))?$";
    NEXT_HEADING, like "Companies":
        r"(?i)^(?:→|compan|hint|premium|similar|discussion|copyright|seen this|相关|提示|相似
          |메모|채점|시간 제한|제출|문제|출처|각주|비슷한|다른 |도움말|성능|입력$|출력$|example
          |baekjoon)";
}

/// `lines` are the statement's, without blank ones.
pub fn read(lines: &[&str], draft: &mut Draft) {
    let found = lines.iter().take(HEAD_LINES).find_map(|line| DIFFICULTY.captures(line));
    draft.difficulty = found.and_then(|found| Some(first_group(&found)?.as_str().into()));

    let headings = (0..lines.len())
        .filter(|&at| lines[at].len() < 200 && lines[at].contains(char::is_alphabetic));
    let tags_at = |at: usize| {
        let tag_lines: Vec<_> = match TAGS_HEADING.captures(lines[at])?.get(1) {
            Some(on_the_line) => vec![on_the_line.as_str()],
            None => lines[at + 1..].iter().copied().take_while(|line| is_tag_line(line)).collect(),
        };
        let tags: Vec<_> = tag_lines.iter().flat_map(|line| line.split(',')).collect();
        if (1..=MAX_TAGS).contains(&tags.len()) { Some(tags) } else { None }
    };
    for tag in headings.rev().find_map(tags_at).unwrap_or_default() {
        let tag = tag.trim().trim_start_matches("- ");
        // Codeforces lists a problem's rating among its tags, after a star.
        if tag.parse::<u32>().is_ok() {
            draft.difficulty = Some(tag.into());
        } else if !tag.is_empty() && !["보기", "Empty", "No tag edit access"].contains(&tag) {
            draft.tags.push(tag.into());
        }
    }
}

/// A list of tags ends at a sentence, or at the page's next heading.
fn is_tag_line(line: &str) -> bool {
    let is_short = line.split(',').all(|tag| tag.chars().count() <= 32);
    is_short
        && !line.ends_with(['.', ':', '。'])
        && !line.contains('\t')
        && !NEXT_HEADING.is_match(line)
}
