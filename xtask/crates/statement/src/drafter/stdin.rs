//! Stdin style: first the layout, then what is said of its names.

use xtask_constraints::syntax::{Path, Term};

use super::claims::Claims;
use super::gather::{self, graph, story};
use super::layout::description::{self, Description};
use super::layout::fit::SampleLines;
use super::layout::ranking::{self, ChosenLayout};
use super::layout::{Layout, Row, picture, search};
use super::meaning::Meaning;
use super::reading::clause::Piece;
use super::samples::Samples;
use super::sections::Sections;
use super::{guess, lines, notation, print};
use crate::pattern::patterns;
use crate::text::groups;

patterns! {
    SPEAKS_OF_STRING, like "a string of digits": r"strings? (?:of|consist)|문자열";
    /// Group 1 is a name between bars.
    NAME_OF_A_STRING, like "S is a binary string":
        r"\|(\w+)(?:\[\w\])?\|
        |(\w+)(?:\[\w\])?(?:,| and \w+)? (?:is|are) (?:an? )?(?:[\w-]+ )?strings?
        |and (\w+) are strings|(?:string|length of|character (?:of|in)|문자열) (\w+)
        |(\w+)(?:\[\w\])* (?:consists? of|is|=) `";
    VERY_LONG_NUMBER, like "N <= 10^100":
        r"\b(?:[3-9]\d|\d{3,}) ?자리(?:를 넘지| 이하)|<=? ?10\^\(?(?:[4-9]\d|\d{3,})
        |[^\w가-힣]수의 길이";
    /// In a statement with one of these words, digits side by side may be the cells of a row.
    DIGIT_ROWS, like "a maze":
        r"(?i)붙어|(?:공백|빈 ?칸) ?없이|숫자로|지도|미로|맵|보드|행렬|격자|영상|문자열|grid
        |\bmap\b|maze|board|matrix|string|digits";
}

pub fn draft(sections: &Sections, samples: &Samples) -> Option<String> {
    let sample_lines: Vec<_> = samples.inputs.iter().map(|input| SampleLines::of(input)).collect();
    if sample_lines.is_empty() {
        return None;
    }
    let (description, ChosenLayout { mut layout, unnamed, is_guess }) =
        layout(sections, &sample_lines)?;
    let all_text = notation::plain(&sections.all_text(), true);
    mark_words(&mut layout, &all_text);
    mark_long_numbers(&mut layout, &all_text);
    mark_digit_rows(&mut layout, &all_text, &samples.inputs);
    let mut input = layout.vocabulary();
    input.learn_from(&all_text, samples);
    let mut claims =
        Claims::for_layout(layout.syntax(is_guess), layout.declarations(), &samples.inputs);
    if !claims.can_read_samples() {
        return None;
    }
    for slot in layout.slots() {
        if let Some(letters) = slot.letters.clone() {
            let length = lines::length_of(&slot.variable.name);
            claims.offer(Meaning::Stated(lines::all_equal(vec![length, letters])));
        }
    }
    for sentence in &sections.constraints {
        gather::constraint(sentence, &input, &mut claims);
    }
    for (sentence, fragments) in description.sentences.iter().zip(&description.fragments) {
        let pieces = fragments.iter().map(|fragment| Piece {
            text: &fragment.text,
            passage: &description.passages[fragment.passage].text,
            unnamed: &unnamed[fragment.passage],
        });
        gather::input_sentence(sentence, &pieces.collect::<Vec<_>>(), &input, &mut claims);
    }
    if sections.constraints.is_empty() {
        story::read_bounds(&sections.story, &input, &mut claims);
    }
    story::read(sections, &input, &mut claims);
    guess::word_lengths(&input, &all_text, &mut claims);
    guess::positions(&input, &all_text, &mut claims);
    graph::model(&mut claims, &layout.pairs(), &all_text);
    guess::tree(&layout, &all_text, &mut claims);
    guess::finish(&mut claims, &input, sections);
    Some(print::file(&claims))
}

/// The layout, with the description that it was found by.
fn layout(sections: &Sections, samples: &[SampleLines]) -> Option<(Description, ChosenLayout)> {
    let without_ending = Description::of(sections, None);
    if let Some(layout) = picture::read(&sections.input, &without_ending.kinds, samples) {
        let unnamed = vec![Vec::new(); without_ending.passages.len()];
        return Some((without_ending, ChosenLayout { layout, unnamed, is_guess: false }));
    }
    let ending = description::stated_ending(sections, samples);
    let with_ending = ending.map(|ending| Description::of(sections, Some(ending)));
    with_ending.into_iter().chain([without_ending]).find_map(|description| {
        let mut chosen =
            ranking::best(search::layouts(samples, &description), &description, samples.len())?;
        // With no statement, no prose could confirm the layout, so the layout gets no `~`.
        chosen.is_guess &= !sections.all_text().trim().is_empty();
        Some((description, chosen))
    })
}

fn mark_as_word(layout: &mut Layout, name: &str) {
    let is_count =
        layout.counts().iter().flat_map(|count| count.paths()).any(|path| path.name == name);
    for slot in layout.slots_mut().filter(|slot| !is_count && slot.variable.name == name) {
        (slot.variable.is_text, slot.variable.decimals) = (true, 0);
    }
}

/// Marks the names that the statement calls strings. In the samples, they may look like numbers.
fn mark_words(layout: &mut Layout, text: &str) {
    // `|A|` may be an absolute value, and "the length of A" may be about a list. So these count
    // only if the statement has a string and the layout has none yet.
    let lacks_its_string =
        SPEAKS_OF_STRING.is_match(text) && layout.slots().all(|slot| !slot.variable.is_text);
    for found in NAME_OF_A_STRING.captures_iter(text) {
        if lacks_its_string || found.get(1).is_none() && !found[0].starts_with("length") {
            groups(&found).for_each(|name| mark_as_word(layout, name));
        }
    }
}

/// A number that may be too long for the `constraints` crate is a word, even if it is short in the
/// samples.
fn mark_long_numbers(layout: &mut Layout, text: &str) {
    if VERY_LONG_NUMBER.is_match(text)
        && layout.counts().is_empty()
        && layout.slots().count() <= 2
        && layout.slots().all(|slot| !slot.variable.is_text)
    {
        layout.slots_mut().for_each(|slot| slot.variable.is_text = true);
    }
}

/// A maze's row such as `101` is a word, if in every sample its length is one of the sizes.
fn mark_digit_rows(layout: &mut Layout, text: &str, inputs: &[String]) {
    if !DIGIT_ROWS.is_match(text) {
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
