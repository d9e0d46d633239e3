//! Inputs that are a small step from a known one.
//!
//! On a yes-or-no problem a random input is almost always a "no", while one edit of a sample
//! often gives another "yes". The edits do not know the input's layout. They change its text, as
//! from `3\n1 2 3` to `2\n1 3`, and `constraints.txt` rejects each result that is not legal.

use std::ops::Range;

use xtask_constraints::Generator;
use xtask_runtime::Rng;

/// How many edits are tried for one neighbour.
const ATTEMPTS: usize = 24;

/// The chance that one more edit follows a legal one.
const ANOTHER_EDIT: f64 = 0.4;

/// A count is looked for among this many numbers at the start of the input.
const LEADING_NUMBERS: usize = 4;

/// A legal input near `parent`, if one was found. An edit may insert any of the `literals`.
pub fn neighbour(
    generator: &Generator,
    parent: &str,
    literals: &[String],
    rng: &mut Rng,
) -> Option<String> {
    let mut current = None;
    for _ in 0..ATTEMPTS {
        let text = current.as_deref().unwrap_or(parent);
        let Some(edited) = edit(text, literals, rng) else { continue };
        match generator.respell(&edited) {
            Some(legal) if legal != parent => current = Some(legal),
            _ => continue,
        }
        if !rng.chance(ANOTHER_EDIT) {
            break;
        }
    }
    current
}

/// `None` if the chosen edit does not apply to this text.
fn edit(text: &str, literals: &[String], rng: &mut Rng) -> Option<String> {
    let words = words_of(text);
    if words.is_empty() {
        return None;
    }
    let word = rng.pick(&words).clone();
    let other = rng.pick(&words).clone();
    let is_number = as_number(&text[word.clone()]).is_some();
    match rng.int(0..=11) {
        0..=2 if is_number => nudge(text, word, other, rng),
        0..=3 => change_letter(text, word, other, rng),
        4 => Some(swap(text, word, other)),
        5 => Some(replace(text, word, &text[other])),
        6 if is_number => shift_numbers(text, &words, rng),
        6 => rename_letter(text, word, other, rng),
        7 => swap_rows(text, word, other),
        8 if !literals.is_empty() => Some(replace(text, word, rng.pick::<String>(literals))),
        _ => resize(text, &words, word, rng),
    }
}

/// The numbers and words of either style of input, without brackets, commas and quotes.
fn words_of(text: &str) -> Vec<Range<usize>> {
    let mut words = Vec::new();
    let (mut start, mut is_quoted) = (0, false);
    for (index, character) in text.char_indices().chain([(text.len(), '\n')]) {
        let separates = matches!(character, '"' | '\n')
            || !is_quoted && matches!(character, ' ' | ',' | '[' | ']');
        if !separates {
            continue;
        }
        if start < index {
            words.push(start..index);
        }
        start = index + 1;
        is_quoted = character == '"' && !is_quoted;
    }
    words
}

fn as_number(word: &str) -> Option<i128> {
    word.parse::<i64>().ok().map(i128::from)
}

fn replace(text: &str, part: Range<usize>, new: &str) -> String {
    [&text[..part.start], new, &text[part.end..]].concat()
}

fn swap(text: &str, one: Range<usize>, other: Range<usize>) -> String {
    let (first, last) = if one.start < other.start { (one, other) } else { (other, one) };
    let half_done = replace(text, last.clone(), &text[first.clone()]);
    replace(&half_done, first, &text[last])
}

fn swap_rows(text: &str, word: Range<usize>, other: Range<usize>) -> Option<String> {
    let (one, other) = (row_around(text, word)?, row_around(text, other)?);
    if one.start < other.end && other.start < one.end {
        return None;
    }
    Some(swap(text, one, other))
}

/// Moves a number by a step, to a boundary, or next to another number of the input.
fn nudge(text: &str, word: Range<usize>, other: Range<usize>, rng: &mut Rng) -> Option<String> {
    let number = as_number(&text[word.clone()])?;
    let other = as_number(&text[other]).unwrap_or(number);
    let step = *rng.pick(&[-1, 1]);
    let choices = [
        number + step,
        number + step,
        number + step * rng.int(2..=10),
        number + step * other,
        other + step,
        number / 2,
        number * 2,
        number * 10,
        -number,
        0,
        1,
    ];
    Some(replace(text, word, &rng.pick(&choices).to_string()))
}

/// Adds to or multiplies all numbers from some point on, so that equal numbers stay equal.
fn shift_numbers(text: &str, words: &[Range<usize>], rng: &mut Rng) -> Option<String> {
    let first = rng.int(0..=LEADING_NUMBERS.min(words.len() - 1));
    let amount = 10_i128.pow(rng.int(0..=9)) * rng.pick(&[1, -1, 2]);
    let multiplies = rng.chance(0.3);
    let mut edited = text.to_owned();
    for word in words[first..].iter().rev() {
        if let Some(number) = as_number(&text[word.clone()]) {
            let moved = if multiplies { number * amount } else { number + amount };
            edited.replace_range(word.clone(), &moved.to_string());
        }
    }
    Some(edited)
}

fn letter_in(text: &str, word: Range<usize>, rng: &mut Rng) -> Option<(Range<usize>, char)> {
    let position = rng.int(0..=text[word.clone()].chars().count() - 1);
    let (offset, letter) = text[word.clone()].char_indices().nth(position)?;
    let start = word.start + offset;
    Some((start..start + letter.len_utf8(), letter))
}

/// A letter to put in place of `letter`: one that the input has, or one next to it.
fn another_letter(letter: char, seen: char, rng: &mut Rng) -> Option<char> {
    match rng.int(0..=7) {
        0..=3 => Some(seen),
        4 => char::from_u32(u32::from(letter) + 1),
        5 => char::from_u32(u32::from(letter).checked_sub(1)?),
        6 if letter.is_ascii_lowercase() => Some(letter.to_ascii_uppercase()),
        6 => Some(letter.to_ascii_lowercase()),
        _ => Some(*rng.pick(&['0', '9', 'a', 'z', 'A', 'Z'])),
    }
}

fn change_letter(
    text: &str,
    word: Range<usize>,
    other: Range<usize>,
    rng: &mut Rng,
) -> Option<String> {
    let source = if rng.chance(0.5) { word.clone() } else { other };
    let (place, letter) = letter_in(text, word.clone(), rng)?;
    let (other_place, seen) = letter_in(text, source, rng)?;
    match rng.int(0..=7) {
        0 | 1 => Some(swap(text, place, other_place)),
        2 => {
            let reversed: String = text[word.clone()].chars().rev().collect();
            Some(replace(text, word, &reversed))
        }
        _ => Some(replace(text, place, &another_letter(letter, seen, rng)?.to_string())),
    }
}

/// Changes every copy of a letter, so that equal letters stay equal.
fn rename_letter(
    text: &str,
    word: Range<usize>,
    other: Range<usize>,
    rng: &mut Rng,
) -> Option<String> {
    let (_, letter) = letter_in(text, word, rng)?;
    let (_, seen) = letter_in(text, other, rng)?;
    Some(text.replace(letter, &another_letter(letter, seen, rng)?.to_string()))
}

/// Deletes or repeats a letter, a value or a row, and perhaps corrects a count before it.
fn resize(text: &str, words: &[Range<usize>], word: Range<usize>, rng: &mut Rng) -> Option<String> {
    let mut parts = match rng.int(0..=4) {
        0 => vec![letter_in(text, word, rng)?.0],
        1 => column_of_letters(text, words, word, rng)?,
        2 => vec![with_separator(text, word)?],
        3 => column_of_values(text, words, word)?,
        _ => vec![row_with_separator(text, word)?],
    };
    let grows = rng.chance(0.5);
    let mut edited = text.to_owned();
    parts.reverse();
    for part in &parts {
        let copies = if grows { 2 } else { 0 };
        edited.replace_range(part.clone(), &text[part.clone()].repeat(copies));
    }

    let first_change = parts.last()?.start;
    let earlier = &words[..words.partition_point(|word| word.end <= first_change)];
    if earlier.is_empty() || rng.chance(0.25) {
        return Some(edited);
    }
    let count = if rng.chance(0.8) {
        rng.pick(&earlier[..earlier.len().min(LEADING_NUMBERS)])
    } else {
        rng.pick(earlier)
    };
    if let Some(number) = as_number(&text[count.clone()]) {
        let corrected = if grows { number + 1 } else { number - 1 };
        edited.replace_range(count.clone(), &corrected.to_string());
    }
    Some(edited)
}

/// One column of a grid: the letter at one offset in each word that is as long as `word`. A word
/// at the very start of the text is left out.
fn column_of_letters(
    text: &str,
    words: &[Range<usize>],
    word: Range<usize>,
    rng: &mut Rng,
) -> Option<Vec<Range<usize>>> {
    if !text.is_ascii() || word.len() < 2 {
        return None;
    }
    let offset = rng.int(0..=word.len() - 1);
    let rows = words.iter().filter(|row| row.len() == word.len() && row.start > 0);
    Some(rows.map(|row| row.start + offset..row.start + offset + 1).collect())
}

/// One column of parallel lists: the value at the position of `word` in each equally long row.
fn column_of_values(
    text: &str,
    words: &[Range<usize>],
    word: Range<usize>,
) -> Option<Vec<Range<usize>>> {
    let is_same_row = |left: &Range<usize>, right: &Range<usize>| {
        !text[left.end..right.start].contains(['\n', ']'])
    };
    let rows: Vec<_> = words.chunk_by(is_same_row).collect();
    let own = rows.iter().position(|row| row.contains(&word))?;
    let column = rows[own].iter().position(|value| *value == word)?;
    // The first line of a stdin-style input holds its counts.
    let skipped = usize::from(own > 0 && !text.starts_with('['));
    let alike = rows[skipped..].iter().filter(|row| row.len() == rows[own].len());
    alike.map(|row| with_separator(text, row[column].clone())).collect()
}

/// A value with its quotes and with the comma or space on one side.
fn with_separator(text: &str, mut value: Range<usize>) -> Option<Range<usize>> {
    if text[..value.start].ends_with('"') && text[value.end..].starts_with('"') {
        value = value.start - 1..value.end + 1;
    }
    if text[value.end..].starts_with([' ', ',']) {
        Some(value.start..value.end + 1)
    } else if text[..value.start].ends_with([' ', ',']) {
        Some(value.start - 1..value.end)
    } else {
        None
    }
}

/// The innermost list that holds a word, or else its line with the line's end.
fn row_around(text: &str, word: Range<usize>) -> Option<Range<usize>> {
    let (before, after) = (&text[..word.start], &text[word.end..]);
    if let (Some(open), Some(close)) = (before.rfind('['), after.find(']')) {
        return Some(open..word.end + close + 1);
    }
    let start = before.rfind('\n').map_or(0, |newline| newline + 1);
    Some(start..word.end + after.find('\n')? + 1)
}

fn row_with_separator(text: &str, word: Range<usize>) -> Option<Range<usize>> {
    let row = row_around(text, word)?;
    if text[row.clone()].ends_with(']') { with_separator(text, row) } else { Some(row) }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use xtask_constraints::Constraints;

    use super::*;

    fn neighbours(lines: &str, parent: &str) -> BTreeSet<String> {
        let generator = Generator::new(Constraints::parse(lines, None).unwrap()).unwrap();
        let seeds = 0..3000;
        let found: BTreeSet<_> = seeds
            .filter_map(|seed| {
                neighbour(&generator, parent, &["77".into()], &mut Rng::from_seed(seed))
            })
            .collect();
        for input in &found {
            generator.constraints().check(input).unwrap();
        }
        found
    }

    #[test]
    fn parallel_lists_change_by_a_value_or_by_a_column() {
        let lines = "input:\n  N\n  A[N]\n  B[N]\n1 <= N <= 9\n1 <= A[i], B[i] <= 99\n";
        let found = neighbours(lines, "3\n5 7 9\n1 2 3\n");
        for wanted in
            ["3\n5 8 9\n1 2 3\n", "3\n5 7 9\n1 77 3\n", "2\n5 9\n1 3\n", "4\n5 7 7 9\n1 2 2 3\n"]
        {
            assert!(found.contains(wanted), "{wanted}");
        }
    }

    #[test]
    fn a_grid_changes_by_a_cell_a_row_or_a_column() {
        let lines =
            "input:\n  H W\n  H times: row\n1 <= H, W <= 9\nrow.length == W\nrow in \".#\"\n";
        let found = neighbours(lines, "2 3\n.#.\n##.\n");
        for wanted in ["2 3\n.##\n##.\n", "2 3\n##.\n.#.\n", "1 3\n##.\n", "2 2\n..\n#.\n"] {
            assert!(found.contains(wanted), "{wanted}");
        }
    }

    #[test]
    fn nested_lists_lose_a_row_and_no_text_makes_an_edit_panic() {
        let edits = |text: &str| -> BTreeSet<_> {
            (0..3000).filter_map(|seed| edit(text, &[], &mut Rng::from_seed(seed))).collect()
        };
        assert!(edits("[[1,2],[3,4]]\n\"ab\"\n").contains("[[3,4]]\n\"ab\"\n"));
        assert!(edits("[[1,2],[3,4]]\n").contains("[[3,4],[1,2]]\n"));
        for odd in ["가 나다\n", "\"\"\n[]\n1", "\"a\\\"b\" [\"", "1 2", "[[\"é\",\"x y\"]]\n"]
        {
            assert!(!edits(odd).is_empty());
        }
    }
}
