//! What a clause is about.

use xtask_constraints::syntax::{Comparison, Path, Property, Statement, Term};

use super::expression::PATH;
use super::phrases::ITEMS;
use super::predicates::{Measure, is_filler};
use crate::drafter::lines;
use crate::drafter::vocabulary::{Index, Mention, Variable, Vocabulary};
use crate::regex;

#[derive(Clone, Default)]
pub struct Subject<'a> {
    pub mentions: Vec<Mention<'a>>,
    /// In place of mentions, numbers that the input only implies, such as a sum.
    pub derived: Vec<Term>,
    /// `(u, v)`: they are distinct only together.
    pub is_tuple: bool,
    /// "The elements of ...".
    pub names_items: bool,
}

impl<'a> Subject<'a> {
    pub fn of(mentions: Vec<Mention<'a>>) -> Self {
        Self { mentions, ..Self::default() }
    }

    /// The values that `text` names, if it says nothing else.
    pub fn read(text: &str, words: &'a Vocabulary) -> Option<Self> {
        let length_of = regex!(r"(?i)\b(?:lengths?|size) of\b");
        let (mut mentions, rest) = take_mentions(&length_of.replace(text, ""), words);
        if mentions.is_empty() {
            mentions = only_candidates(text, words);
        }
        if mentions.is_empty() || !is_filler(&rest.replace(['[', ']'], " ")) {
            return None;
        }
        for mention in &mut mentions {
            if words.is_stdin {
                *mention = for_layout(mention)?;
            }
            if length_of.is_match(text) {
                mention.indexes.truncate(mention.variable.dimensions);
                mention.is_length = true;
            }
        }
        Some(Self {
            is_tuple: mentions.len() > 1
                && regex!(r"[(\[][^()]*,[^()]*[)\]]$").is_match(text.trim()),
            names_items: regex!(&format!("(?i){ITEMS}")).is_match(text),
            ..Self::of(mentions)
        })
    }

    pub fn is_text(&self) -> bool {
        self.derived.is_empty()
            && self.mentions.iter().all(|mention| mention.variable.is_text && !mention.is_length)
    }

    pub fn each_path(&self) -> Option<Vec<Path>> {
        if self.mentions.is_empty() {
            None
        } else {
            self.mentions.iter().map(Mention::each).collect()
        }
    }

    pub fn terms(&self, measure: Measure) -> Option<Vec<Term>> {
        match measure {
            Measure::Each if !self.derived.is_empty() => Some(self.derived.clone()),
            Measure::Each => self.each_path().map(lines::terms),
            Measure::Length if self.mentions.is_empty() => None,
            Measure::Length => {
                self.mentions.iter().map(|mention| mention.length().map(Term::Path)).collect()
            }
        }
    }

    /// The lines that give it a property of lists.
    pub fn is(&self, property: Property) -> Option<Vec<Statement>> {
        // A sorted grid is sorted row by row, if at all.
        let is_order = matches!(property, Property::Sorted { strictly: false, .. });
        let list = |mention: &Mention| {
            mention.list(self.names_items || is_order && !mention.indexes.is_empty())
        };
        let lists: Vec<_> = self.mentions.iter().map(list).collect::<Option<_>>()?;
        let are_numbers = self.mentions.iter().all(|mention| {
            matches!(
                mention.variable,
                Variable { dimensions: 0, repeats: false, is_text: false, .. }
            )
        });
        if lists.is_empty() {
            None
        } else if property == Property::Distinct && are_numbers && lists.len() > 1 {
            let numbers = lines::terms(lists);
            let differs = |at: usize| {
                lines::chain(
                    vec![vec![numbers[at - 1].clone()], numbers[at..].into()],
                    Comparison::Unequal,
                )
            };
            Some((1..numbers.len()).map(differs).collect())
        } else if self.is_tuple {
            Some(vec![Statement::Is(vec![lists], property)])
        } else {
            Some(vec![lines::each_is(lists, property)])
        }
    }
}

/// The values that a text names, and its other words.
fn take_mentions<'a>(text: &str, words: &'a Vocabulary) -> (Vec<Mention<'a>>, String) {
    let starts_with_article =
        text.contains(char::is_lowercase) && !text.starts_with("A,") && !text.starts_with("A and");
    let (mut mentions, mut rest, mut end) = (Vec::new(), String::new(), 0);
    for found in regex!(PATH).find_iter(text) {
        let is_article = starts_with_article && found.start() == 0 && found.as_str() == "A";
        if !is_article && let Some(named) = words.mentions(found.as_str()) {
            mentions.extend(named);
            rest += &text[end..found.start()];
            end = found.end();
        }
    }
    (mentions, rest + &text[end..])
}

/// "All the strings", "the given points": there may be just one thing that it can be.
fn only_candidates<'a>(text: &str, words: &'a Vocabulary) -> Vec<Mention<'a>> {
    let says_strings = text.contains("strings");
    let is_meant = |variable: &&Variable| {
        if says_strings { variable.is_text } else { variable.dimensions > 0 }
    };
    let meant: Vec<_> = words.variables.iter().filter(is_meant).map(Mention::whole).collect();
    let is_clear = regex!(r"(?i)^(?:all|each|every|the) ").is_match(text)
        && (meant.len() == 1 || says_strings);
    if is_clear && !words.is_stdin { meant } else { Vec::new() }
}

/// `None` if the mention is of some occurrences only.
fn for_layout<'a>(mention: &Mention<'a>) -> Option<Mention<'a>> {
    let Mention { variable, indexes, .. } = mention;
    if !indexes.iter().all(Index::is_running) || indexes.windows(2).any(|pair| pair[0] == pair[1]) {
        return None;
    }
    let mut each = mention.clone().in_layout();
    let is_of_letters =
        variable.is_text && indexes.len() > variable.dimensions + usize::from(variable.repeats);
    if is_of_letters {
        each.indexes.push(Index::usual(1));
    }
    Some(each)
}
