//! Stdin style: first the layout, then what is said of its names.

use super::layout::{Layout, Row};
use super::phrases::UNCOUNTED;
use super::sheet::Sheet;
use super::vocabulary::Vocabulary;
use super::{Sections, format, graph, groups, naming, notation, prose, samples, story};
use crate::regex;

pub fn draft(sections: &Sections, inputs: &[String]) -> Option<String> {
    let plain =
        |lines: &[String]| lines.iter().map(|it| notation::plain(it, true)).collect::<Vec<_>>();
    let pictured = format::read(&plain(&sections.input), inputs);
    let is_prose = |line: &&String| !format::is_picture(&notation::plain(line, true));
    let sentences: Vec<_> =
        sections.input.iter().filter(is_prose).flat_map(|line| notation::sentences(line)).collect();
    let (passages, pieces) = naming::passages(&plain(&sentences));
    let all_text = [&sections.story[..], &sentences, &sections.constraints].concat().join("\n");

    let (mut layout, unnamed, lengths, is_guess) = match pictured {
        Some(format) => (format.layout, vec![Vec::new(); passages.len()], format.lines, false),
        None => {
            let has_tests =
                sentences.is_empty() || regex!(r"(?i)테스트|test|cases|마다").is_match(&all_text);
            let named = naming::best(samples::layouts(inputs), &passages, has_tests)?;
            let is_guess = named.is_guess
                || regex!(UNCOUNTED).is_match(&sentences.join(" "))
                    && !named.layout.text().contains(" times");
            (named.layout, named.unnamed, Vec::new(), is_guess && !sentences.is_empty())
        }
    };
    mark_words(&mut layout, &notation::plain(&all_text, true), inputs);
    let words = layout.vocabulary();
    let mut sheet = Sheet::new(None, inputs, layout.text(), layout.scaffolding());
    sheet.claim(None, lengths, false);
    if is_guess {
        sheet.leave_open(
            "The layout fits the samples, but could not be confirmed from the statement.",
        );
    }
    sections.constraints.iter().for_each(|sentence| story::offer(sentence, &words, &mut sheet));
    for (sentence, pieces) in sentences.iter().zip(&pieces) {
        let pieces: Vec<_> =
            pieces.iter().map(|(at, piece)| (&unnamed[*at][..], &**piece)).collect();
        prose::read(sentence, &pieces, &words, &mut sheet);
    }
    if sections.constraints.is_empty() {
        bounds_in_story(&sections.story, &words, &mut sheet);
    }
    story::read(&sections.story, &words, &mut sheet);
    graph::model(&mut sheet, &layout.pairs(), &all_text);
    assume_lengths(&words, &mut sheet);
    assume_the_usual(&words, &mut sheet);
    if let [Row::Line(first), Row::Repeat { count, .. }] = &layout.0[..]
        && first.len() == 1
        && regex!("(?i)테스트|test").is_match(&sentences.join(" "))
    {
        assume_few_tests(count, &mut sheet);
    }
    Some(sheet.finish())
}

/// A string of digits looks like a number until the statement calls it a string.
fn mark_words(layout: &mut Layout, text: &str, inputs: &[String]) {
    let pattern = regex!(
        r"\|(\w+)(?:\[\w\])?\||(\w+)(?:\[\w\])?(?:,| and \w+)? (?:is|are) (?:an? )?strings?|and (\w+) are strings|(?:string|length of|character (?:of|in)|문자열) (\w+)|(\w+)(?:\[\w\])* (?:consists? of|is|=) `"
    );
    for found in pattern.captures_iter(text) {
        // Bars are also an absolute value, and a length may be a list's.
        let could_be_number = (found.get(1).is_some() || found[0].starts_with("length"))
            && !regex!(r"strings? (?:of|consist)|문자열").is_match(text);
        let Some(name) = groups(&found).next().filter(|_| !could_be_number) else {
            continue;
        };
        let mut marked = layout.clone();
        let slots = marked.lines().into_iter().flat_map(|(slots, _)| slots);
        slots.filter(|it| it.entry.name == name).for_each(|it| it.entry.is_text = true);
        if marked.fit(inputs) {
            *layout = marked;
        }
    }
}

/// Some stories give a bound in passing, as in `N(1 <= N <= 100)`.
fn bounds_in_story(story: &[String], words: &Vocabulary, sheet: &mut Sheet) {
    for sentence in story {
        let plain = notation::plain(sentence, true);
        for found in regex!(r"\((-?\d[^()]*<[^()]*<[^()]*)\)").captures_iter(&plain) {
            let mut lines = Vec::new();
            prose::take_formulas(&found[1], words, &mut lines);
            let is_about_input = regex!(r"[A-Za-z]\w*")
                .find_iter(&found[1])
                .all(|it| words.mentions(it.as_str()).is_some());
            sheet.claim(is_about_input.then_some(sentence), lines, false);
        }
    }
}

/// A word of no stated length, such as a maze's row, is as long as one number in every sample.
fn assume_lengths(words: &Vocabulary, sheet: &mut Sheet) {
    let plain = || words.entries.iter().filter(|it| it.dimensions == 0);
    for length in plain().filter(|it| it.is_text).map(|it| format!("{}.length", it.name)) {
        if !sheet.lacking().iter().any(|(name, _)| *name == length) {
            continue;
        }
        let numbers = plain().filter(|it| !it.is_text && !it.repeats);
        let lines = numbers.map(|it| format!("{length} == {}", it.name));
        if let [line] = &lines.filter(|line| sheet.admits(line)).collect::<Vec<_>>()[..] {
            sheet.claim(
                None,
                vec![format!("# This holds in the samples, and is a guess:\n{line}")],
                false,
            );
        }
    }
}

/// A count with no lower bound would be 0 in some inputs, which no statement means.
fn assume_the_usual(words: &Vocabulary, sheet: &mut Sheet) {
    let lengths = words
        .entries
        .iter()
        .filter(|it| it.is_text)
        .map(|it| format!("{}{}.length", it.name, "[i]".repeat(it.dimensions)));
    for path in words
        .entries
        .iter()
        .filter(|it| it.dimensions == 0)
        .map(|it| it.name.clone())
        .chain(lengths)
    {
        let mentions = |line: &&String| line.split([' ', ',']).any(|word| word == path);
        let own: Vec<_> = sheet.lines().filter(mentions).collect();
        let is_only_capped = !own.is_empty()
            && own.iter().all(|line| line.starts_with(&path) && line.contains(" <"));
        if is_only_capped
            && sheet.lacking().iter().all(|(name, _)| *name != path)
            && sheet.admits(&format!("1 <= {path}"))
        {
            sheet.claim(
                None,
                vec![format!(
                    "# The statement gives no lower bound, so this is a guess:\n1 <= {path}"
                )],
                false,
            );
        }
    }
}

/// Older statements often give no limit on the number of tests. A few are surely allowed.
fn assume_few_tests(count: &str, sheet: &mut Sheet) {
    if sheet.lacking().iter().any(|(name, _)| name == count) {
        let line = [10, 100]
            .map(|most| format!("1 <= {count} <= {most}"))
            .into_iter()
            .find(|it| sheet.admits(it));
        let doubt =
            format!("The statement gives no limit for {count}, so the one above is a guess.");
        sheet.claim(Some(&doubt), Vec::from_iter(line), true);
    }
}
