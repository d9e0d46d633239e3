//! Stdin style: first the layout, then what is said of its names.

use xtask_constraints::syntax::Term;

use super::claims::{Claims, Meaning};
use super::layout::naming::{self, Named};
use super::layout::{Layout, Row, passages, picture, search};
use super::reading::phrases::UNCOUNTED;
use super::reading::{graph, prose, story};
use super::sections::Sections;
use super::{groups, guess, notation};
use crate::regex;

pub fn draft(sections: &Sections, inputs: &[String]) -> Option<String> {
    let plain = |lines: &[String]| -> Vec<_> {
        lines.iter().map(|line| notation::plain(line, true)).collect()
    };
    let is_prose = |line: &&String| !picture::is_picture(&notation::plain(line, true));
    let sentences: Vec<_> =
        sections.input.iter().filter(is_prose).flat_map(|line| notation::sentences(line)).collect();
    let description = sentences.join(" ");
    let (passages, pieces) = passages::cut(&plain(&sentences));
    let all_text = [&sections.story[..], &sentences, &sections.constraints].concat().join("\n");

    let mut lengths = Vec::new();
    let Named { mut layout, unnamed, is_guess } =
        match picture::read(&plain(&sections.input), inputs) {
            Some(picture) => {
                lengths = picture.lines;
                Named {
                    layout: picture.layout,
                    unnamed: vec![Vec::new(); passages.len()],
                    is_guess: false,
                }
            }
            None => {
                let has_tests = sentences.is_empty()
                    || regex!(r"(?i)테스트|test|cases|마다").is_match(&all_text);
                let mut named = naming::best(search::layouts(inputs), &passages, has_tests)?;
                named.is_guess |=
                    regex!(UNCOUNTED).is_match(&description) && !named.layout.has_repeat();
                named.is_guess &= !sentences.is_empty();
                named
            }
        };
    mark_words(&mut layout, &notation::plain(&all_text, true), inputs);
    let words = layout.vocabulary();
    let mut claims = Claims::for_layout(layout.syntax(), layout.declarations(), inputs);
    for line in lengths {
        claims.offer(Meaning::Stated(line));
    }
    if is_guess {
        let doubt = "The layout fits the samples, but could not be confirmed from the statement.";
        claims.add(doubt, vec![Meaning::Unmodelled]);
    }
    for sentence in &sections.constraints {
        story::read_constraint(sentence, &words, &mut claims);
    }
    for (sentence, pieces) in sentences.iter().zip(&pieces) {
        let pieces: Vec<_> =
            pieces.iter().map(|piece| (&unnamed[piece.passage][..], &*piece.text)).collect();
        prose::read(sentence, &pieces, &words, &mut claims);
    }
    if sections.constraints.is_empty() {
        story::read_bounds(&sections.story, &words, &mut claims);
    }
    story::read(&sections.story, &words, &mut claims);
    graph::model(&mut claims, &layout.pairs(), &all_text);
    guess::lengths(&words, &mut claims);
    guess::lower_bounds(&words, &mut claims);
    if let [Row::Line(first), Row::Repeat { count: Term::Path(count), .. }] = &layout.rows[..]
        && first.len() == 1
        && regex!("(?i)테스트|test").is_match(&description)
    {
        guess::few_tests(count, &mut claims);
    }
    Some(claims.finish())
}

/// A string of digits looks like a number until the statement calls it a string.
fn mark_words(layout: &mut Layout, text: &str, inputs: &[String]) {
    let pattern = regex!(
        r"\|(\w+)(?:\[\w\])?\||(\w+)(?:\[\w\])?(?:,| and \w+)? (?:is|are) (?:an? )?strings?|and (\w+) are strings|(?:string|length of|character (?:of|in)|문자열) (\w+)|(\w+)(?:\[\w\])* (?:consists? of|is|=) `"
    );
    let has_strings = regex!(r"strings? (?:of|consist)|문자열").is_match(text);
    for found in pattern.captures_iter(text) {
        // Bars are also an absolute value, and a length may be a list's.
        if !has_strings && (found.get(1).is_some() || found[0].starts_with("length")) {
            continue;
        }
        let mut marked = layout.clone();
        let Some(slot) = groups(&found).next().and_then(|name| marked.slot_mut(name)) else {
            continue;
        };
        slot.variable.is_text = true;
        if marked.fit(inputs) {
            *layout = marked;
        }
    }
}
