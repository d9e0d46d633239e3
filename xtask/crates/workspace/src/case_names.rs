//! The ways in which contests name the two halves of a case, besides `NAME.in` and `NAME.out`.

use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Half {
    Input,
    Expected,
}

/// The words in a path that say which half a file is.
const MARKS: [(&str, Half); 7] = [
    ("input", Half::Input),
    ("in", Half::Input),
    ("output", Half::Expected),
    ("out", Half::Expected),
    ("answer", Half::Expected),
    ("ans", Half::Expected),
    ("expected", Half::Expected),
];

/// The name of the case that a file would belong to, and which half of that case the file is.
/// `path` is relative to the problem's folder. The name is the path without its marks.
pub fn half_of(path: &Path) -> Option<(String, Half)> {
    let file = path.file_name()?.to_str()?;
    let folders: Vec<_> = path.parent()?.iter().map(|step| step.to_str()).collect::<Option<_>>()?;
    let stem = file.strip_suffix(".txt").unwrap_or(file);
    let is_number = |text: &str| text.starts_with(|first: char| first.is_ascii_digit());
    let (name, own) = match stem.split_once('.') {
        Some(("I", number)) => (number.to_owned(), Some(Half::Input)),
        Some(("O", number)) => (number.to_owned(), Some(Half::Expected)),
        Some((number, "a")) if is_number(number) => (number.to_owned(), Some(Half::Expected)),
        _ => without_mark(stem),
    };
    let has_other_extension = stem == file
        && file.rsplit_once('.').is_some_and(|(_, last)| {
            !is_number(last) && last != "a" && without_mark(last).1.is_none()
        });
    if has_other_extension {
        return None;
    }
    let in_folder = folders.iter().find_map(|folder| mark(folder));
    let half = match own.or(in_folder) {
        Some(half) => half,
        None if stem == file && is_number(file) => Half::Input,
        None => return None,
    };
    let steps = folders.into_iter().filter(|folder| mark(folder).is_none());
    let name = if name.is_empty() { "case" } else { &name };
    Some((steps.chain([name]).collect::<Vec<_>>().join("/"), half))
}

fn mark(word: &str) -> Option<Half> {
    MARKS.iter().find(|(mark, _)| word.eq_ignore_ascii_case(mark)).map(|&(_, half)| half)
}

/// `x.in.1` is the input of `x.1`, and `output0` the expected output of `0`.
fn without_mark(stem: &str) -> (String, Option<Half>) {
    let (mut words, mut half) = (Vec::new(), None);
    for word in stem.split(['.', '_', '-']) {
        let letters = word.trim_end_matches(|c: char| c.is_ascii_digit());
        match mark(letters) {
            Some(found) => {
                half = Some(found);
                words.push(&word[letters.len()..]);
            }
            None => words.push(word),
        }
    }
    words.retain(|word| !word.is_empty());
    (words.join("."), half)
}
