//! Stdin style: first the layout, then what is said of its names.

use xtask_constraints::syntax::{Path, Term};

use super::claims::{Claims, Meaning};
use super::layout::description::{self, Description};
use super::layout::naming::{self, Named};
use super::layout::{Layout, Row, Sample, picture, search};
use super::reading::cues::DIGIT_ROWS;
use super::reading::{graph, prose, story};
use super::sections::Sections;
use super::{Examples, groups, guess, lines, notation};
use crate::regex;

pub fn draft(sections: &Sections, examples: &Examples) -> Option<String> {
    let samples: Vec<_> = examples.inputs.iter().map(|input| Sample::of(input)).collect();
    if samples.is_empty() {
        return None;
    }
    let (description, Named { mut layout, unnamed, is_guess }) = layout(sections, &samples)?;
    let all_text = notation::plain(&sections.all_text(), true);
    mark_words(&mut layout, &all_text);
    mark_long_numbers(&mut layout, &all_text);
    mark_digit_rows(&mut layout, &all_text, &examples.inputs);
    let mut words = layout.vocabulary();
    words.learn_from(&all_text, examples);
    let mut claims =
        Claims::for_layout(layout.syntax(is_guess), layout.declarations(), &examples.inputs);
    if !claims.can_read_examples() {
        return None;
    }
    for slot in layout.slots() {
        if let Some(letters) = slot.letters.clone() {
            let length = Term::Path(Path::named(&slot.variable.name).length());
            claims.offer(Meaning::Stated(lines::all_equal(vec![length, letters])));
        }
    }
    for sentence in &sections.constraints {
        story::read_constraint(sentence, &words, &mut claims);
    }
    for (sentence, pieces) in description.sentences.iter().zip(&description.pieces) {
        let pieces = pieces.iter().map(|piece| prose::Piece {
            text: &piece.text,
            passage: &description.passages[piece.passage].text,
            unnamed: &unnamed[piece.passage],
        });
        prose::read(sentence, &pieces.collect::<Vec<_>>(), &words, &mut claims);
    }
    if sections.constraints.is_empty() {
        story::read_bounds(&sections.story, &words, &mut claims);
    }
    story::read(sections, &words, &mut claims);
    guess::word_lengths(&words, &all_text, &mut claims);
    guess::positions(&words, &all_text, &mut claims);
    graph::model(&mut claims, &layout.pairs(), &all_text);
    guess::tree(&layout, &all_text, &mut claims);
    Some(guess::finish(claims, &words, sections))
}

/// The layout, with the description that it was found by.
fn layout(sections: &Sections, samples: &[Sample]) -> Option<(Description, Named)> {
    let plain = Description::of(sections, None);
    if let Some(layout) = picture::read(&sections.input, &plain.kinds, samples) {
        let unnamed = vec![Vec::new(); plain.passages.len()];
        return Some((plain, Named { layout, unnamed, is_guess: false }));
    }
    let ending = description::stated_ending(sections, samples);
    let with_ending = ending.map(|ending| Description::of(sections, Some(ending)));
    with_ending.into_iter().chain([plain]).find_map(|description| {
        let mut named =
            naming::best(search::layouts(samples, &description), &description, samples.len())?;
        // With no statement, nothing but the cases is claimed.
        named.is_guess &= !sections.all_text().trim().is_empty();
        Some((description, named))
    })
}

fn mark_as_word(layout: &mut Layout, name: &str) {
    let is_count =
        layout.counts().iter().flat_map(|count| count.paths()).any(|path| path.name == name);
    for slot in layout.slots_mut().filter(|slot| !is_count && slot.variable.name == name) {
        (slot.variable.is_text, slot.variable.decimals) = (true, 0);
    }
}

/// A string of digits looks like a number until the statement calls it a string.
fn mark_words(layout: &mut Layout, text: &str) {
    let pattern = regex!(
        r"\|(\w+)(?:\[\w\])?\||(\w+)(?:\[\w\])?(?:,| and \w+)? (?:is|are) (?:an? )?(?:[\w-]+ )?strings?|and (\w+) are strings|(?:string|length of|character (?:of|in)|문자열) (\w+)|(\w+)(?:\[\w\])* (?:consists? of|is|=) `"
    );
    // Bars are also an absolute value, and a length may be a list's.
    let lacks_its_string = regex!(r"strings? (?:of|consist)|문자열").is_match(text)
        && layout.slots().all(|slot| !slot.variable.is_text);
    for found in pattern.captures_iter(text) {
        if lacks_its_string || found.get(1).is_none() && !found[0].starts_with("length") {
            groups(&found).for_each(|name| mark_as_word(layout, name));
        }
    }
}

/// A number of more digits than the engine holds is a word, however short the samples have it.
fn mark_long_numbers(layout: &mut Layout, text: &str) {
    let is_long = regex!(r"\b(?:[3-9]\d|\d{3,}) ?자리(?:를 넘지| 이하)|<=? ?10\^\(?(?:[4-9]\d|\d{3,})|[^\w가-힣]수의 길이").is_match(text);
    if is_long
        && layout.counts().is_empty()
        && layout.slots().count() <= 2
        && layout.slots().all(|slot| !slot.variable.is_text)
    {
        layout.slots_mut().for_each(|slot| slot.variable.is_text = true);
    }
}

/// A maze's row `101` is no number: every sample has it as long as one of the sizes.
fn mark_digit_rows(layout: &mut Layout, text: &str, inputs: &[String]) {
    if !regex!(DIGIT_ROWS).is_match(text) {
        return;
    }
    let mut rows = Vec::new();
    for (row, around) in layout.lines() {
        if let (Row::Line(slots), Some(Row::Repeat { count, .. })) = (row, around)
            && let [slot] = &slots[..]
            && slot.count.is_none()
        {
            rows.push((slot.variable.name.clone(), count.clone()));
        }
    }
    for (name, height) in rows {
        let mut marked = layout.clone();
        mark_as_word(&mut marked, &name);
        let claims = Claims::for_layout(marked.syntax(false), marked.declarations(), inputs);
        let length = Path::named(&name).length();
        let has_width =
            |width: Term| claims.admits(&lines::all_equal(vec![Term::Path(length.clone()), width]));
        let fits = marked
            .slots()
            .map(|slot| lines::named(&slot.variable.name))
            .chain([height])
            .any(has_width);
        if claims.values_of(&length).iter().any(|&length| length > 1) && fits {
            *layout = marked;
        }
    }
}
