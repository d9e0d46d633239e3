//! One item of a list of constraints. It is modelled only if every word of it is understood.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::formula::{self, PATH};
use super::groups;
use super::phrases::{GRAPHS, GraphFact, HARMLESS, ITEMS, PREAMBLE};
use super::predicates::{self, Subject, compile, is_filler};
use super::vocabulary::{Entry, Mention, Vocabulary};
use crate::regex;

pub enum Meaning {
    Lines(Vec<String>),
    Graph(GraphFact),
    Unknown,
}

pub fn read(plain: &str, words: &Vocabulary) -> Meaning {
    static FACTS: LazyLock<Vec<(Regex, GraphFact)>> = LazyLock::new(|| {
        GRAPHS
            .iter()
            .map(|(pattern, fact)| {
                (Regex::new(&format!("(?i){pattern}")).expect("the phrase is valid"), *fact)
            })
            .collect()
    });
    // What a bracket only explains is dropped with it.
    let aside = regex!(
        r" ?\((?:i\.e\.|that is|inclusive|\|\w+(?:\[\w\])?\| (?:is|denotes)|0-indexed|1-indexed)[^()]*\)|,? (?:where|here) \|\w+\| (?:is|denotes) the length.*|, inclusive"
    );
    let text = aside.replace_all(plain, "");
    let text = regex!(PREAMBLE).replace(text.trim().trim_end_matches(['.', ',', ';']), "");
    let text = if words.is_stdin { text.into_owned() } else { text.replace('`', "") };
    if let Some((_, fact)) = FACTS.iter().find(|(pattern, _)| pattern.is_match(&text)) {
        return Meaning::Graph(*fact);
    }
    let lines = formula::lines(&text, words)
        .or_else(|| counted(&text, words))
        .or_else(|| statement(&text, words));
    let harmless = || regex!(HARMLESS).is_match(&text).then(Vec::new);
    lines.or_else(harmless).map_or(Meaning::Unknown, Meaning::Lines)
}

/// "All the values of `nums` are unique", "`S` is a string of length `N`".
fn statement(text: &str, words: &Vocabulary) -> Option<Vec<String>> {
    let mut orders = Vec::new();
    let text =
        formula::without_ellipsis(&formula::without_quantifier(text, words), words, &mut orders)?;
    let verb = regex!(r" (?:is|are|will|(?:only )?(?:consists?|contains?)|has|have|does|do|in \{|= -?\d+,? (?:or |\d)|= `)").find(&text)?;
    let subject = subject(&text[..verb.start()], words)?;
    let said = text[verb.start()..].replacen(" = ", " is ", 1).replace("in {", "is {");
    if let Some((before, formula)) =
        said.split_once(" such that ").or_else(|| said.split_once(" satisfying "))
    {
        return formula::lines(formula, words).filter(|_| is_filler(before));
    }
    let (mut lines, rest) = predicates::read(&said, &subject, words);
    let rest = rest.replace(['{', '}'], "");
    // "The length of S is N".
    if lines.is_empty() && subject.mentions.iter().all(|it| it.is_length) {
        let value = regex!(r"^ (?:is|are|will be) (?:exactly )?").replace(&said, "");
        let mut lengths: Vec<_> = subject.mentions.iter().map(Mention::path).collect();
        lengths.extend(if value == "equal" {
            None
        } else {
            Some(formula::translate(&value, words)?)
        });
        return Some(vec![lengths.join(" == ")]);
    }
    lines.extend(orders);
    (is_filler(&rest) && !lines.is_empty()).then_some(lines)
}

pub fn subject<'a>(text: &str, words: &'a Vocabulary) -> Option<Subject<'a>> {
    let is_length = regex!(r"(?i)\b(?:lengths?|size) of\b");
    let (mut mentions, mut rest) = (Vec::new(), String::new());
    let text_without_length = is_length.replace(text, "");
    let mut end = 0;
    for found in regex!(PATH).find_iter(&text_without_length) {
        let is_article = found.start() == 0
            && found.as_str() == "A"
            && text_without_length.contains(|it: char| it.is_lowercase());
        if let Some(named) = words
            .mentions(found.as_str())
            .filter(|_| !is_article || text.starts_with("A,") || text.starts_with("A and"))
        {
            mentions.extend(named);
            rest += &text_without_length[end..found.start()];
            end = found.end();
        }
    }
    rest += &text_without_length[end..];
    if mentions.is_empty() {
        // "All the strings", "the given points": there may be just one that it can be.
        let is_meant = |it: &&Entry| {
            if text.contains("strings") { it.is_text } else { it.dimensions > 0 }
        };
        let meant: Vec<_> =
            words.entries.iter().filter(is_meant).filter(|_| !words.is_stdin).collect();
        let is_clear = regex!(r"(?i)^(?:all|each|every|the) ").is_match(text)
            && (meant.len() == 1 || text.contains("strings"));
        mentions.extend(meant.into_iter().filter(|_| is_clear).map(Mention::whole));
    }
    for mention in &mut mentions {
        let is_of_letters = mention.entry.is_text
            && mention.indexes.len()
                > mention.entry.dimensions + usize::from(mention.entry.repeats);
        let is_numbered = mention.indexes.iter().any(|it| !regex!("^[a-z]$").is_match(it));
        if words.is_stdin {
            (!is_numbered && mention.indexes.windows(2).all(|pair| pair[0] != pair[1]))
                .then_some(())?;
            *mention = mention.clone().in_layout();
            mention.indexes.extend(is_of_letters.then(|| "j".into()));
        }
        if is_length.is_match(text) {
            mention.indexes.truncate(mention.entry.dimensions);
            mention.is_length = true;
        }
    }
    let is_tuple = mentions.len() > 1 && regex!(r"[(\[][^()]*,[^()]*[)\]]$").is_match(text.trim());
    let names_items = regex!(&format!("(?i){ITEMS}")).is_match(text);
    (!mentions.is_empty() && is_filler(&rest.replace(['[', ']'], " "))).then_some(Subject {
        mentions,
        is_tuple,
        names_items,
    })
}

/// Sentences whose subject is a number that the input only implies: a sum, nodes or calls.
fn counted(text: &str, words: &Vocabulary) -> Option<Vec<String>> {
    static CALLS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        [
            r"^at most # (?:total )?calls,? (?:in )?(?:total,? )?(?:will be|are) made (?:in total )?(?:to|for) (?<methods>.*?)(?: in total)?$",
            r"^(?<methods>[\w, ]+) will be called at most # times(?: in total)?$",
            r"^there will be at most # (?:calls|operations) (?:to|made to|considering both methods:) (?<methods>.*)$",
        ]
        .map(compile)
    });
    if let Some(found) = CALLS.iter().find_map(|pattern| pattern.captures(text)) {
        let most = groups(&found).find(|it| *it != &found["methods"])?;
        let most = formula::translate(most, words)?;
        let (_, known) = words.synonyms.iter().find(|(name, _)| name == "the methods")?;
        let named: Vec<_> = known
            .iter()
            .filter(|name| {
                regex!(r"\w+").find_iter(&found["methods"]).any(|it| it.as_str() == *name)
            })
            .collect();
        let is_each = found["methods"].contains("each");
        return Some(vec![
            match named.iter().map(|name| format!("calls({name})")).collect::<Vec<_>>() {
                some if some.is_empty() || some.len() == known.len() && !is_each => {
                    format!("1 <= calls <= {most}")
                }
                some => format!("{} <= {most}", some.join(if is_each { ", " } else { " + " })),
            },
        ]);
    }

    let found = regex!(r"(?i)^(?:the )?(?:total )?(sum|number) of (.+?) (is|are|will|does|do|doesn't|won't|==|<=)( .*)$").captures(text)?;
    let counted = if found[1].eq_ignore_ascii_case("sum") {
        let across = regex!(
            r" (?:over|across|for|in|among) (?:all |the )*(?:test ?cases|tests|queries|i)(?: in .*)?$"
        );
        let term = regex!(r"(?i)^(?:all |the )*(?:lengths? of (\S+)|values of )?")
            .replace(&across.replace(&found[2], ""), "|$1|")
            .replace("||", "");
        format!("sum({})", formula::translate(&term, words).filter(|it| !it.contains(','))?)
    } else {
        let place = regex!(r"^(?:the )?nodes(?: (?:in|of) (.*))?$").captures(&found[2])?;
        nodes_in(place.get(1).map_or("", |it| it.as_str()), words)?
    };
    let entry = Entry { name: counted.clone(), ..Default::default() };
    let subject =
        Subject { mentions: vec![Mention::whole(&entry)], is_tuple: false, names_items: false };
    let said = format!("{}{}", &found[3], &found[4]).replace("<=", "at most");
    let (lines, rest) = predicates::read(&said, &subject, words);
    if lines.is_empty() {
        let value = regex!(r"^(?:is|==|will be) ").replace(&said, "");
        return Some(vec![format!("{counted} == {}", formula::translate(&value, words)?)]);
    }
    is_filler(&rest).then_some(lines)
}

/// The lengths of the trees or lists that a phrase means.
fn nodes_in(place: &str, words: &Vocabulary) -> Option<String> {
    let all = |kind: &str| {
        words.synonyms.iter().find(|(name, _)| name == kind).map_or(&[][..], |(_, names)| names)
    };
    let is_named = |name: &&String| regex!(r"\w+").find_iter(place).any(|it| it.as_str() == *name);
    let mut names: Vec<_> =
        all("the trees").iter().chain(all("the lists")).filter(is_named).collect();
    if names.is_empty() {
        names.extend(all("the trees").iter().filter(|_| !place.contains("list")));
        names.extend(all("the lists").iter().filter(|_| !place.contains("tree")));
    }
    (!names.is_empty())
        .then(|| names.iter().map(|name| format!("{name}.length")).collect::<Vec<_>>().join(", "))
}
