//! Separates a sample's output from the sentences that follow it.

use crate::page_lines::{PageLine, trim_blank};
use crate::text;

/// How a site sets prose apart from the sample above it.
#[derive(Clone, Copy, PartialEq)]
pub enum Prose {
    /// On AtCoder, sentences follow the output, with or without a blank line.
    Sentences,
    /// On Baekjoon, an output may hold blank lines, so only Korean text shows the prose.
    Korean,
    /// On Codeforces, the prose has a heading of its own.
    UnderHeading,
}

/// The output in `body`. What was dropped or kept on a guess goes to `warnings`.
pub fn strip<'a>(body: &'a [PageLine], prose: Prose, warnings: &mut Vec<String>) -> &'a [PageLine] {
    let mut data = before_paragraph_of_prose(body, prose);
    if let Some(start) = first_wordy_line(data, prose) {
        let (number, rest) = (data[start].number, &data[start..]);
        if is_explanation(rest, prose) {
            warnings
                .push(format!("line {number}: this was taken as an explanation, not as output"));
            data = trim_blank(&data[..start]);
        } else {
            warnings.push(format!(
                "line {number}: this was taken as output; check that it is no prose"
            ));
        }
    }
    if let Some(blank) = data.iter().find(|line| line.is_blank()) {
        warnings.push(format!(
            "line {}: what follows this blank line was taken as more output; check that it is no \
             prose",
            blank.number
        ));
    }
    data
}

fn is_korean(line: &PageLine) -> bool {
    text::is_korean(&line.text)
}

fn is_japanese(line: &PageLine) -> bool {
    line.text.contains(|c| ('ぁ'..='ヿ').contains(&c))
}

/// How many of the line's words have at least two letters.
fn count_words(line: &PageLine) -> usize {
    let is_word = |piece: &&str| piece.chars().filter(|c| c.is_alphabetic()).count() >= 2;
    line.text.split_whitespace().filter(is_word).count()
}

fn ends_sentence(line: &PageLine) -> bool {
    line.text.trim_end().ends_with(['.', '!', '?', ':', '。', '：'])
}

/// The lines before the first later paragraph that is prose.
fn before_paragraph_of_prose(body: &[PageLine], prose: Prose) -> &[PageLine] {
    let first_length = body.iter().position(PageLine::is_blank).unwrap_or(body.len());
    let data_is_korean = body[..first_length].iter().any(is_korean);
    let is_prose = |line: &PageLine| match prose {
        Prose::Sentences => {
            let text = line.text.trim();
            text.contains(char::is_alphabetic) && (text.contains(' ') || !text.is_ascii())
        }
        Prose::Korean => is_korean(line) && !data_is_korean,
        Prose::UnderHeading => line.text.starts_with("Codeforces (c)"),
    };
    let Some(found) = (first_length..body.len()).find(|&index| is_prose(&body[index])) else {
        return body;
    };
    trim_blank(&body[..body[..found].iter().rposition(PageLine::is_blank).unwrap_or(found)])
}

/// The index of the first line that looks more like prose than the output's first line does.
fn first_wordy_line(data: &[PageLine], prose: Prose) -> Option<usize> {
    if prose == Prose::UnderHeading {
        return None;
    }
    let first = data.first()?;
    let is_foreign = |line: &PageLine| is_korean(line) || is_japanese(line);
    let stands_out = |line: &PageLine| {
        let opens_like_first = line.text.split(' ').next() == first.text.split(' ').next();
        let is_spaced = line.text.trim().contains(' ') || line.text.ends_with(' ');
        let has_more_words = count_words(line) > count_words(first).max(usize::from(!is_spaced));
        let is_first_sentence =
            ends_sentence(line) && !ends_sentence(first) && count_words(line) > 0 && is_spaced;
        is_foreign(line) && !is_foreign(first)
            || !opens_like_first && (has_more_words || is_first_sentence)
    };
    (1..data.len()).find(|&index| stands_out(&data[index]))
}

/// Whether the lines are surely sentences, and so can be dropped.
fn is_explanation(lines: &[PageLine], prose: Prose) -> bool {
    let pieces: usize = lines.iter().map(|line| line.text.split_whitespace().count()).sum();
    let has_sentence = lines.iter().any(ends_sentence);
    match prose {
        Prose::Korean => is_korean(&lines[0]) && has_sentence && pieces >= 3,
        _ if is_japanese(&lines[0]) => lines.iter().any(|line| line.text.contains('。')),
        _ => has_sentence && pieces >= 4 && lines.iter().map(count_words).sum::<usize>() >= 2,
    }
}
