//! Snapshots of the drafts of the statements in `tests/corpus/`, which are the project's own.
//!
//! A file there has blocks such as this. `{}` marks where each sentence below goes, and under it
//! are the lines that it adds to the draft. A `-` sentence is the negated twin of the one above.
//!
//! ```text
//! === function: a list
//! Input: nums = [1,2]
//! Output: 0
//! Constraints:
//! 1 <= nums.length, nums[i] <= 9
//! {}
//! ---
//!   | 1 <= nums.length, nums[i] <= 9
//! + nums is sorted.
//!   | nums is sorted
//! - nums is not sorted.
//!   | ? nums is not sorted.
//! ```
//!
//! `UPDATE_EXPECT=1 cargo test -p xtask-statement corpus` rewrites the lines with a bar.

use std::fs;
use std::path::{Path, PathBuf};

use expect_test::expect_file;
use regex_lite::Regex;
use xtask_constraints::syntax;
use xtask_model::site::Style;
use xtask_runtime::Rng;

use super::notation;
use super::reading::occurrences::SENTENCES;
use super::reading::phrases::{ALPHABETS, GRAPHS, PREDICATES, QUALITIES};
use crate::{Powers, page};

fn corpus(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/corpus").join(name)
}

fn draft(statement: &str, style: Style) -> Vec<String> {
    let draft = page::read(statement, style, Powers::Lost)
        .unwrap_or_else(|why| panic!("{why}:\n{statement}"));
    draft.constraints.unwrap().lines().map(Into::into).collect()
}

fn style_of(title: &str) -> Style {
    if title.starts_with("function") { Style::Function } else { Style::Stdin }
}

fn barred(lines: &[String]) -> String {
    lines.iter().map(|line| format!("  | {line}\n")).collect()
}

/// The block, with the drafts that it has now.
fn redrafted(block: &str) -> String {
    let (head, body) = block.split_once("\n---\n").expect("a block has a `---` line");
    let (title, frame) = head.split_once('\n').unwrap();
    let style = style_of(title);
    let base = draft(&frame.replace("{}", ""), style);
    let mut text = format!("=== {head}\n---\n{}", barred(&base));
    let mut asserted = Vec::new();
    for line in body.lines().filter(|line| line.starts_with(['+', '-'])) {
        let mut added = draft(&frame.replace("{}", &line[2..]), style);
        added.retain(|line| !base.contains(line));
        text += &format!("{line}\n{}", barred(&added));
        added.retain(|line| !line.starts_with(['?', '#']));
        if line.starts_with('+') {
            asserted = added;
        } else {
            // No update of the snapshot can accept this.
            assert!(added.iter().all(|own| !asserted.contains(own)), "`{line}` gives {added:?}");
        }
    }
    text + "\n"
}

fn check(name: &str) {
    let text = fs::read_to_string(corpus(name)).unwrap();
    let blocks: String = text.split("=== ").skip(1).map(redrafted).collect();
    expect_file![corpus(name)].assert_eq(&format!("{}\n", blocks.trim_end()));
}

#[test]
fn corpus_of_function_style_phrases() {
    check("function.txt");
}

#[test]
fn corpus_of_stdin_style_phrases() {
    check("stdin.txt");
}

#[test]
fn corpus_of_korean_phrases() {
    check("korean.txt");
}

#[test]
fn corpus_of_layouts() {
    check("layouts.txt");
}

/// Halves of the corpus's sentences, joined at random, and put in the corpus's statements.
#[test]
fn any_wording_gives_a_file_that_parses() {
    let files = ["function.txt", "stdin.txt", "korean.txt"];
    let text = files.map(|name| fs::read_to_string(corpus(name)).unwrap()).concat();
    let sentences: Vec<Vec<char>> =
        text.lines().filter_map(|line| Some(line.strip_prefix("+ ")?.chars().collect())).collect();
    let frames: Vec<_> = text
        .split("=== ")
        .filter_map(|block| block.split_once("\n---\n")?.0.split_once('\n'))
        .collect();
    let mut rng = Rng::from_seed(1);
    for _ in 0..100 {
        let (first, second) = (rng.pick(&sentences), rng.pick(&sentences));
        let (end, start) = (rng.int(0..=first.len()), rng.int(0..=second.len()));
        let sentence: String = first[..end].iter().chain(&second[start..]).collect();
        let (title, frame) = rng.pick(&frames);
        let lines = draft(&frame.replace("{}", &sentence), style_of(title)).join("\n");
        assert!(syntax::parse(&lines).is_ok(), "`{sentence}` gives\n{lines}");
    }
}

/// The patterns of all the tables.
fn patterns() -> Vec<&'static Regex> {
    fn of<T>(table: &'static [(Regex, T)]) -> Vec<&'static Regex> {
        table.iter().map(|(pattern, _)| pattern).collect()
    }
    let sentences = SENTENCES.map(|pattern| &**pattern).into();
    [of(&PREDICATES), of(&ALPHABETS), of(&GRAPHS), of(&QUALITIES), sentences].concat()
}

#[test]
fn every_phrase_is_in_the_corpus_with_a_negated_twin() {
    let files = ["function.txt", "stdin.txt", "korean.txt"];
    let text = files.map(|name| fs::read_to_string(corpus(name)).unwrap()).concat();
    let sentences: Vec<_> =
        text.lines().filter(|line| line.starts_with("+ ") || line.starts_with("- ")).collect();
    let twinned =
        sentences.windows(2).filter(|pair| pair[0].starts_with('+') && pair[1].starts_with('-'));
    let plain = |pair: &[&str]| {
        notation::plain(&notation::readable(pair[0][2..].trim_end_matches('.')), true)
    };
    let twinned: Vec<_> = twinned.map(plain).collect();
    let is_missing = |pattern: &&Regex| !twinned.iter().any(|sentence| pattern.is_match(sentence));
    let missing: Vec<_> = patterns().into_iter().filter(is_missing).map(Regex::as_str).collect();
    assert!(missing.is_empty(), "no `+` sentence with a twin has these phrases: {missing:#?}");
}
