//! What a clause is about.

use xtask_constraints::syntax::{Comparison, Path, Property, Statement, Term};

use super::expression::{self, ANY_PATH};
use super::filler::is_filler;
use crate::drafter::lines;
use crate::drafter::vocabulary::{Mention, Variable, Vocabulary};
use crate::pattern::patterns;

patterns! {
    LENGTH_OF, like "the length of S": r"(?i)\b(?:lengths?|size) of\b";
    TUPLE, like "the pairs (u, v)": r"(?:^|[^\w\]])[(\[][^()]*,[^()]*[)\]]$";
    ONE_BY_ONE, like "each of A and B": "(?i)each| and ";
    ITEMS_OF, like "the elements of nums":
        r"(?i)(?:elements?|values?|integers?|numbers?|characters?) (?:of|in)\b";
    SPEAKS_OF_STRINGS, like "Each string": r"strings|(?i:each) string";
    LEADING_DETERMINER, like "All the points": r"(?i)^(?:all|each|every|the) ";
}

/// What a bound on a subject applies to.
#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    /// Each number of the subject.
    Each,
    Length,
}

#[derive(Clone, Default)]
pub struct Subject<'a> {
    pub mentions: Vec<Mention<'a>>,
    /// Numbers that are not written in the input, such as a sum. A subject has either these or
    /// `mentions`.
    pub derived: Vec<Term>,
    /// The mentions form a tuple, as in `(u, v)`, so "distinct" is about whole tuples.
    pub is_tuple: bool,
    /// The mentions form one long list, as `A[i], B[i]` do in a layout.
    pub is_joined: bool,
    /// The subject starts with words such as "the elements of".
    pub names_items: bool,
    /// The clause has a noun of its own, and these values are only its likeliest meaning.
    pub is_guess: bool,
}

impl<'a> Subject<'a> {
    pub fn of(mentions: Vec<Mention<'a>>) -> Self {
        Self { mentions, ..Self::default() }
    }

    /// The values that `text` names, if it says nothing else.
    pub fn read(text: &str, input: &'a Vocabulary) -> Option<Self> {
        let (mut mentions, rest) = take_mentions(&LENGTH_OF.replace(text, ""), input);
        if mentions.is_empty() {
            mentions = only_candidates(text, input);
        }
        if mentions.is_empty() || !is_filler(&rest.replace(['[', ']'], " ")) {
            return None;
        }
        for mention in &mut mentions {
            if input.is_stdin {
                *mention = mention.for_layout()?;
            }
            if LENGTH_OF.is_match(text) {
                let Variable { dimensions, is_text, .. } = *mention.variable;
                let depth = if is_text { dimensions } else { dimensions.saturating_sub(1) };
                mention.indexes.truncate(depth);
                mention.is_length = true;
            }
        }
        // "Each `u` in `edges`" names a part and its list, and is only about that part.
        let owners: Vec<_> =
            mentions.iter().filter_map(|mention| mention.variable.part_of.as_ref()).collect();
        let mut lists = mentions.iter().map(|mention| mention.variable);
        if let Some(list) = lists.find(|list| owners.contains(&&list.name)) {
            mentions.retain(|mention| mention.variable.part_of.as_ref() == Some(&list.name));
        }
        Some(Self {
            is_tuple: mentions.len() > 1 && TUPLE.is_match(text.trim()),
            is_joined: input.is_stdin && !ONE_BY_ONE.is_match(text),
            names_items: ITEMS_OF.is_match(text),
            ..Self::of(mentions)
        })
    }

    /// The subject for an expression such as `A + B` or `sum(nums)`.
    pub fn of_expression(text: &str, input: &Vocabulary) -> Option<Self> {
        let term = expression::term(text, input)?;
        let is_known = |path: &&Path| input.variable(&path.name).is_some() || path.name.len() == 1;
        if term.paths().is_empty() || !term.paths().iter().all(is_known) {
            return None;
        }
        Some(Self { derived: vec![term], ..Self::default() })
    }

    pub fn is_lengths(&self) -> bool {
        !self.mentions.is_empty() && self.mentions.iter().all(|mention| mention.is_length)
    }

    /// The line that makes several lists equally long, or all the rows of one list.
    pub fn equal_lengths(&self) -> Option<Vec<Statement>> {
        let mut lengths =
            self.terms(if self.is_lengths() { Measure::Each } else { Measure::Length })?;
        if let [Term::Path(rows)] = &lengths[..] {
            if rows.steps.len() < 2 {
                return None;
            }
            lengths.push(lines::named("columns"));
        }
        Some(vec![lines::all_equal(lengths)])
    }

    pub fn is_text(&self) -> bool {
        self.derived.is_empty()
            && self.mentions.iter().all(|mention| mention.variable.is_text && !mention.is_length)
    }

    /// The paths to each of the subject's numbers or strings. `None` for a derived number.
    pub fn each_path(&self) -> Option<Vec<Path>> {
        if self.mentions.is_empty() {
            return None;
        }
        self.mentions.iter().map(Mention::each).collect()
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

    /// The lines that give the subject a property of lists.
    pub fn has_property(&self, property: Property) -> Option<Vec<Statement>> {
        // In "`grid[i]` is sorted", each row is sorted, and not the list of rows.
        let is_order = matches!(property, Property::Sorted { strictly: false, .. });
        let list = |mention: &Mention| {
            mention.list(self.names_items || is_order && !mention.indexes.is_empty())
        };
        let lists: Vec<_> = self.mentions.iter().map(list).collect::<Option<_>>()?;
        // "`u[i]` and `v[i]` are distinct" compares the two numbers of each row.
        let is_number = |mention: &Mention| match *mention.variable {
            Variable { dimensions: 0, is_text: false, repeats, .. } => {
                !repeats || !self.is_joined && !self.is_tuple && !self.names_items
            }
            _ => false,
        };
        let are_numbers = self.mentions.iter().all(is_number);
        if lists.is_empty() {
            None
        } else if property == Property::Distinct && are_numbers && lists.len() > 1 {
            let numbers = lines::terms(lists);
            let differs = |at: usize| {
                lines::relate(numbers[at - 1..at].into(), Comparison::Unequal, numbers[at..].into())
            };
            Some((1..numbers.len()).map(differs).collect())
        } else if self.is_tuple {
            Some(vec![Statement::Is(vec![lists], property)])
        } else if self.is_joined && property == Property::Distinct {
            let mut all = vec![lines::each_is(lists.clone(), property)];
            all.extend((1..lists.len()).map(|at| {
                lines::each_is(lists[..at].into(), Property::DisjointFrom(lists[at].clone()))
            }));
            Some(all)
        } else {
            Some(vec![lines::each_is(lists, property)])
        }
    }
}

/// The values that a text names, and its other words.
fn take_mentions<'a>(text: &str, input: &'a Vocabulary) -> (Vec<Mention<'a>>, String) {
    let starts_with_article =
        text.contains(char::is_lowercase) && !text.starts_with("A,") && !text.starts_with("A and");
    let (mut mentions, mut rest, mut end) = (Vec::new(), String::new(), 0);
    for found in ANY_PATH.find_iter(text) {
        let is_article = starts_with_article && found.start() == 0 && found.as_str() == "A";
        if !is_article && let Some(named) = input.mentions(found.as_str()) {
            mentions.extend(named);
            rest += &text[end..found.start()];
            end = found.end();
        }
    }
    (mentions, rest + &text[end..])
}

/// What a subject with no name, such as "the given points", means if only one value fits it.
fn only_candidates<'a>(text: &str, input: &'a Vocabulary) -> Vec<Mention<'a>> {
    let says_strings = SPEAKS_OF_STRINGS.is_match(text);
    let is_meant = |variable: &&Variable| {
        if says_strings { variable.is_text } else { variable.dimensions > 0 }
    };
    let meant: Vec<_> = input.variables.iter().filter(is_meant).map(Mention::whole).collect();
    let is_clear = LEADING_DETERMINER.is_match(text) && (meant.len() == 1 || says_strings);
    if is_clear && !input.is_stdin { meant } else { Vec::new() }
}
