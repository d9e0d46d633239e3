//! The statement in a repository's README, which is Markdown with HTML under its headings.

use crate::pattern::patterns;
use crate::{Draft, html};

/// A README with these marks has solutions below them, and those must not be read.
const DESCRIPTION: [&str; 2] = ["<!-- description:start -->", "<!-- description:end -->"];

/// BaekjoonHub's sections about the submission.
const SUBMISSION_HEADINGS: [&str; 5] = ["성능 요약", "구분", "채점결과", "채점 결과", "제출 일자"];

patterns! {
    MARKDOWN_HEADING, like "### 입력": r"^#+ +[^\s#.]";
}

/// The statement without its HTML. `None` if the text has no HTML.
pub fn plain_text(text: &str) -> Option<String> {
    if let Some((top, rest)) = text.split_once(DESCRIPTION[0]) {
        let description = rest.split_once(DESCRIPTION[1]).map_or(rest, |(inside, _)| inside);
        let heading = top.lines().find(|line| line.starts_with("# ")).unwrap_or_default();
        // The lock marks a problem for subscribers.
        return Some(format!("{}\n\n{}", heading.replace(" 🔒", ""), html::to_text(description)));
    }
    let (mut plain, mut has_html) = (String::new(), false);
    for (heading, body) in sections(text) {
        if SUBMISSION_HEADINGS.contains(&heading.trim_start_matches('#').trim()) {
            continue;
        }
        plain += heading;
        if html::opens(body) {
            has_html = true;
            // Samples that the user added below the HTML keep their lines.
            let (markup, rest) = body.split_at(end_of_markup(body));
            plain += &html::to_text(markup);
            plain += rest;
        } else {
            plain += body;
        }
    }
    if has_html { Some(plain) } else { None }
}

/// Each Markdown heading's line with the text below it. The first has no heading.
fn sections(text: &str) -> Vec<(&str, &str)> {
    let (mut sections, mut heading) = (Vec::new(), "");
    let (mut start, mut at) = (0, 0);
    for line in text.split_inclusive('\n') {
        // A single `#` further down is more likely a comment, or a row of a grid.
        let has_marks = line.starts_with("##") || at == 0 && line.starts_with('#');
        if has_marks && MARKDOWN_HEADING.is_match(line) {
            sections.push((heading, &text[start..at]));
            (heading, start) = (line, at + line.len());
        }
        at += line.len();
    }
    sections.push((heading, &text[start..]));
    sections
}

/// The end of the line that has the last closing tag.
fn end_of_markup(body: &str) -> usize {
    let last_tag = body.rfind("</").unwrap_or(body.len());
    body[last_tag..].find('\n').map_or(body.len(), |length| last_tag + length)
}

/// Takes the difficulty and the tags from YAML front matter, if the text starts with some.
pub fn read_front_matter(text: &str, draft: &mut Draft) {
    let mut lines = text.lines();
    if lines.next() != Some("---") {
        return;
    }
    let mut key = "";
    for line in lines.take_while(|line| *line != "---") {
        if let Some(item) = line.trim().strip_prefix("- ") {
            if key == "tags" {
                draft.tags.push(item.trim_matches(['"', '\'']).into());
            }
        } else if let Some((name, value)) = line.split_once(':') {
            key = name;
            if key == "difficulty" && !value.trim().is_empty() {
                draft.difficulty = Some(value.trim().into());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use xtask_model::site::Style;

    use crate::{Powers, page};

    const BAEKJOON: &str = "# [Silver III] 두\u{2005}수 - 9002 \n\n\
        [문제 링크](https://www.acmicpc.net/problem/9002) \n\n### 성능 요약\n\n메모리: 9 KB\n\n\
        ### 분류\n\n구현, 수학\n\n### 제출 일자\n\n2024년 1월 2일\n\n### 문제 설명\n\n\
        <p>센다.</p>\n\n\
        ### 입력 \n\n <p>첫째 줄에 N이 주어진다. (1 ≤ N ≤ 105)</p>\n";

    #[test]
    fn a_baekjoon_readme_has_its_heading_and_its_bounds_and_no_sample() {
        let draft = page::read(BAEKJOON, Style::Stdin, Powers::MaybeLost).unwrap();
        assert_eq!(
            [draft.number, draft.title, draft.difficulty, draft.url].map(Option::unwrap),
            ["9002", "두 수", "Silver III", "https://www.acmicpc.net/problem/9002"]
        );
        assert_eq!(draft.tags, ["구현", "수학"]);
        assert!(draft.samples.is_empty() && draft.constraints.unwrap().contains("N <= 105"));
    }

    #[test]
    fn samples_below_the_html_stay_as_they_are() {
        let text =
            format!("{BAEKJOON}예제 입력 1\n a<b &lt;\n### 예제 출력 1\n```\n<p>x</p>\n```\n");
        let sample = page::read(&text, Style::Stdin, Powers::Lost).unwrap().samples.remove(0);
        assert_eq!([sample.input, sample.expected], [" a<b &lt;\n", "<p>x</p>\n"]);
    }

    #[test]
    fn a_copied_statement_about_html_is_not_html() {
        let text = "문제\n<p>a</p>\n예제 입력 1\n<p>b</p>\n예제 출력 1\nb\n";
        let draft = page::read(text, Style::Stdin, Powers::Lost).unwrap();
        assert_eq!(draft.samples[0].input, "<p>b</p>\n");
    }

    #[test]
    fn a_programmers_readme_has_its_examples_in_a_table() {
        let text = "# [level 1] 길이 - 9003 \n\n### 구분\n\n연습\n\n### 문제 설명\n\n<p>잰다.</p>\n\
            <h5>입출력 예</h5>\n<table class=\"table\">\n  <thead><tr>\n<th>s</th>\n\
            <th>result</th>\n\
            </tr>\n</thead>\n  <tbody><tr>\n<td>&quot;a  b&quot;</td>\n<td>4</td>\n</tr>\n\
            </tbody>\n</table>\n";
        let draft = page::read(text, Style::Function, Powers::MaybeLost).unwrap();
        assert_eq!([draft.number.unwrap(), draft.title.unwrap()], ["9003", "길이"]);
        assert_eq!([&draft.samples[0].input, &draft.samples[0].expected], ["\"a  b\"\n", "4\n"]);
    }
}
