//! Picks the layout that agrees best with an input section's prose, and gives it the prose's names.

use super::groups;
use super::layout::{Layout, Row, Slot};
use super::phrases::NEXT_LINE;
use crate::regex;

/// What the prose says about one line of the input, or one block of like lines.
#[derive(Default)]
pub struct Passage {
    /// The names that it is the first to use.
    names: Vec<String>,
    /// Those of them that have a subscript.
    indexed: Vec<String>,
    repeat: Option<String>,
    list: Option<String>,
}

/// Cuts sentences into passages. Each piece of a sentence comes with the number of its passage.
pub fn passages(sentences: &[String]) -> (Vec<Passage>, Vec<Vec<(usize, String)>>) {
    let (mut passages, mut has_line) = (vec![Passage::default()], false);
    let whole = sentences.join(" ");
    let mut pieces = Vec::new();
    for sentence in sentences {
        let starts = regex!(NEXT_LINE).find_iter(sentence).map(|it| it.start());
        let (mut own, mut from) = (Vec::new(), 0);
        for start in starts.chain([sentence.len()]) {
            take(&sentence[from..start], &mut passages, &whole);
            own.push((passages.len() - 1, sentence[from..start].to_owned()));
            // "Each of the next N lines" may take a second sentence to say what a line holds.
            if start < sentence.len() && std::mem::replace(&mut has_line, true) {
                passages.push(Passage::default());
            }
            from = start;
        }
        pieces.push(own);
    }
    (passages, pieces)
}

fn take(piece: &str, passages: &mut [Passage], whole: &str) {
    let count = |pattern: &regex_lite::Regex| {
        pattern.captures(piece).and_then(|it| Some(groups(&it).next()?.replace(' ', "")))
    };
    let repeat =
        count(regex!(r"\b((?:[23] ?\*? ?)?[A-Za-z](?: ?[-+] ?1)?)\)? ?(?:개의? )?(?:줄|lines)"))
            .map(|it| regex!(r"^(\d)\*?").replace(&it, "$1*").into_owned());
    let list = count(regex!(
        r"\b([A-Za-z](?: ?[-+] ?1)?) ?(?:개[의가씩] ?[^줄 ]|(?:[\w-]+ )?(?:integers|numbers))"
    ));
    let is_english =
        piece.chars().filter(char::is_ascii_alphabetic).count() * 2 > piece.chars().count();
    for found in regex!(r"(?:^|[^\w'`\x22])([A-Za-z]{1,2}\d?)(\[[^\]]*\])?\b?([\w'`\x22-]?)")
        .captures_iter(piece)
    {
        let (mut name, subscript) =
            (found[1].to_owned(), found.get(2).map_or("", |it| it.as_str()));
        let is_compared = |name: &str| {
            [" <", "<", ", ", " >"].iter().any(|sign| {
                whole.contains(&format!("<= {name}{sign}"))
                    || whole.contains(&format!(", {name} <"))
            })
        };
        let is_word = is_english
            && subscript.is_empty()
            && (name.len() > 1 && !name.ends_with(|it: char| it.is_ascii_digit())
                || matches!(&*name, "a" | "A" | "I"));
        let is_word = is_word || regex!("^[A-Z][A-JLO-Z]$").is_match(&name);
        let is_index = matches!(&*name, "i" | "j")
            && (whole.contains("[i]")
                || whole.contains("i번")
                || whole.contains("i-th")
                || whole.contains("i 번"));
        // "The size N of the array A" does not put A on this line.
        let is_owner =
            regex!("^의 (?:크기|길이)").is_match(&piece[found.get(0).map_or(0, |it| it.end())..]);
        if !found[3].is_empty() && &found[3] != "-"
            || is_owner
            || is_index
            || is_word && !is_compared(&name)
        {
            continue;
        }
        // `A1, A2, ..., AN` and `Ai` are one list, and `x1` with `x2` are two numbers.
        let stem = &name[..1];
        let is_in_list = whole.contains(&format!("{stem}[i]"))
            || whole.contains("...") && (name.len() == 2 || !subscript.is_empty());
        let is_indexed = name.len() == 2 && name.ends_with(['i', 'j'])
            || is_in_list && (name.len() == 2 || !subscript.is_empty())
            || subscript.starts_with("[i");
        name = if is_indexed { stem.into() } else { name + subscript.trim_matches(['[', ']']) };
        let is_known = passages.iter().any(|it| it.names.contains(&name));
        let Some(own) = passages.last_mut() else { return };
        own.indexed.extend(is_indexed.then(|| name.clone()));
        own.names.extend((!is_known && regex!(r"^\w+$").is_match(&name)).then_some(name));
    }
    if let Some(own) = passages.last_mut() {
        own.repeat = own.repeat.take().or(repeat);
        own.list = own.list.take().or(list);
    }
}

pub struct Named {
    pub layout: Layout,
    /// For each passage, the names on its line that the prose did not give.
    pub unnamed: Vec<Vec<String>>,
    /// It fits the samples, but the prose does not bear it out.
    pub is_guess: bool,
}

pub fn best(candidates: Vec<Layout>, passages: &[Passage], has_tests: bool) -> Option<Named> {
    let scored = candidates.into_iter().map(|layout| name(layout, passages, has_tests));
    scored.min_by_key(|(cost, _)| *cost).map(|(_, named)| named)
}

/// Names the slots, and says how far the layout is from what the prose describes.
fn name(mut layout: Layout, passages: &[Passage], has_tests: bool) -> (usize, Named) {
    let is_nested = matches!(&layout.0[..], [_, Row::Repeat { body, .. }] if !matches!(body[..], [Row::Line(_)]));
    let lines: Vec<_> =
        layout.lines().into_iter().map(|(slots, around)| (slots.clone(), around)).collect();
    let all_names: Vec<_> = passages.iter().flat_map(|it| it.names.clone()).collect();
    let slot_count: usize = lines.iter().map(|(slots, _)| slots.len()).sum();
    let is_aligned = lines.len() == passages.len();
    let mut cost = 4 * lines.len()
        + slot_count
        + if is_nested && !has_tests { 12 } else { 0 }
        + if is_aligned { 0 } else { 10 };

    let text_before_naming = layout.text();
    let (mut names, mut unnamed) = (Vec::<String>::new(), vec![Vec::new(); passages.len()]);
    for (at, (slots, _)) in lines.iter().enumerate() {
        let own =
            passages.get(at).filter(|_| is_aligned || at == 0).map_or(&[][..], |it| &it.names);
        let given = match () {
            () if own.len() == slots.len() && (is_aligned || all_names.len() != slot_count) => own,
            () if all_names.len() == slot_count => {
                &all_names[names.len()..names.len() + slots.len()]
            }
            () if own.len() > slots.len() && at == 0 => &own[..slots.len()],
            () => &[],
        };
        cost += if given.len() == own.len() || all_names.len() == slot_count { 0 } else { 8 };
        for (index, slot) in slots.iter().enumerate() {
            let is_count = text_before_naming.contains(&format!("{} times", slot.entry.name))
                || text_before_naming.contains(&format!("[{}]", slot.entry.name));
            let name = given.get(index).cloned().unwrap_or_else(|| {
                invented(slot, is_count, is_nested && at == 0, &[&names[..], &all_names].concat())
            });
            if given.is_empty() && (is_aligned || at + 1 == lines.len()) {
                unnamed[if is_aligned { at } else { passages.len() - 1 }].push(name.clone());
            }
            names.push(name);
        }
    }
    rename(&mut layout.0, &names);

    let text = layout.text();
    cost += 6 * regex!(r"[-+]1|\d\*|\[\d+\]|\d times").find_iter(&text).count();
    let mut is_guess = !is_aligned && all_names.len() != slot_count && text.contains(" times");
    let is_said = |count: &str| {
        passages
            .iter()
            .any(|it| [&it.repeat, &it.list].iter().any(|said| said.as_deref() == Some(count)))
    };
    is_guess |= regex!(r"\w+[-+]1|\d\*\w+").find_iter(&text).any(|it| !is_said(it.as_str()));
    for passage in passages {
        let is_known = |count: &&String| {
            regex!("[A-Za-z]")
                .find(count)
                .is_some_and(|it| names.iter().any(|name| name == it.as_str()))
        };
        let is_repeat = |count: &String| text.contains(&format!(" {count} times"));
        let is_list = |count: &String| text.contains(&format!("[{count}]")) || is_repeat(count);
        let lacks_repeat =
            passage.repeat.as_ref().filter(is_known).is_some_and(|it| !is_repeat(it));
        let lacks_list = passage.list.as_ref().filter(is_known).is_some_and(|it| !is_list(it));
        cost += 20 * usize::from(lacks_repeat) + 14 * usize::from(lacks_list);
        is_guess |= lacks_repeat;
    }
    let entries = layout.vocabulary().entries;
    let is_indexed = |name: &String| passages.iter().any(|it| it.indexed.contains(name));
    cost += 10
        * entries
            .iter()
            .filter(|it| is_indexed(&it.name) && it.dimensions == 0 && !it.repeats)
            .count();
    (cost, Named { layout, unnamed, is_guess })
}

fn invented(slot: &Slot, is_count: bool, counts_tests: bool, taken: &[String]) -> String {
    let letters = match slot {
        _ if counts_tests => "T",
        _ if is_count => "NMKQLR",
        _ if slot.entry.is_text => "STUVW",
        Slot { count: Some(_), .. } => "ABCDEFG",
        _ => "abcdefghpqrxyz",
    };
    let free = letters.chars().map(String::from).find(|letter| !taken.contains(letter));
    free.unwrap_or_else(|| format!("x{}", taken.len()))
}

fn rename(rows: &mut [Row], names: &[String]) {
    let renamed = |text: &mut String| {
        let name = |found: &regex_lite::Captures| {
            found[1].parse().ok().and_then(|at: usize| names.get(at)).cloned().unwrap_or_default()
        };
        *text = regex!(r"v(\d+)").replace_all(text, name).into();
    };
    for row in rows {
        match row {
            Row::Line(slots) => slots
                .iter_mut()
                .flat_map(|it| it.count.iter_mut().chain([&mut it.entry.name]))
                .for_each(renamed),
            Row::Repeat { count, body } => {
                renamed(count);
                rename(body, names);
            }
        }
    }
}
