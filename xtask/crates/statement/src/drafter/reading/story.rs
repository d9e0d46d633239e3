//! Promises in a problem's own text, outside its constraints.

use std::ops::Range;

use xtask_constraints::syntax::{Comparison, GraphKind, Property, Set, Statement, Step, Term};

use super::expression::PATH;
use super::graph::GraphFact;
use super::phrases::{PROMISE, QUALITIES, RESTRICTION};
use super::predicates::{self, Measure};
use super::subject::Subject;
use super::{Table, compiled, in_any_case, prose, sentence};
use crate::drafter::claims::{Claims, Meaning, stated};
use crate::drafter::vocabulary::{Mention, Vocabulary};
use crate::drafter::{lines, notation};
use crate::regex;

pub static TABLE: Table<Quality> = Table::new(|| compiled(QUALITIES, in_any_case));

/// Something that a description may say of the input in passing.
#[derive(Clone, Copy, PartialEq)]
pub enum Quality {
    Sorted,
    Distinct,
    Permutation,
    Bst,
    Binary,
    SameLength,
    Graph(GraphFact),
    /// One that no line says.
    Other,
}

impl Quality {
    fn is_said_by(self, line: &Statement) -> bool {
        use GraphKind::{Connected, Dag, Simple, Tree};
        use Property::{Bst, Distinct, Graph, PermutationOf, PermutationOfRange, Sorted};
        let is_length = |term: &Term| matches!(term, Term::Path(path) if path.steps.last() == Some(&Step::Length));
        match (self, line) {
            (Self::Binary, Statement::In(_, set)) => [
                Set::Characters(vec!['0', '1']),
                Set::Numbers(vec![0, 1]),
                Set::Words(vec!["0".into(), "1".into()]),
            ]
            .contains(set),
            (Self::Binary, Statement::Chain(chain)) => {
                chain.groups[0] == [Term::Integer(0)]
                    && chain.groups.last() == Some(&vec![Term::Integer(1)])
            }
            (Self::SameLength, _) => lines::comparisons(line).iter().any(|(left, link, right)| {
                *link == Comparison::Equal && (is_length(left) || is_length(right))
            }),
            (Self::Graph(GraphFact::Tree), Statement::Chain(chain)) => chain
                .paths()
                .iter()
                .any(|path| path.name.starts_with("root") && path.steps == [Step::Length]),
            (Self::Graph(GraphFact::Simple), Statement::Is(subjects, Distinct)) => {
                subjects[0].len() > 1
            }
            (_, Statement::Is(_, property)) => matches!(
                (self, property),
                (Self::Sorted, Sorted { .. } | Bst)
                    | (
                        Self::Distinct,
                        Sorted { strictly: true, .. } | Bst | Graph(Tree | Simple, _)
                    )
                    | (
                        Self::Distinct | Self::Permutation,
                        Distinct | PermutationOf(_) | PermutationOfRange(_)
                    )
                    | (Self::Bst, Bst)
                    | (Self::Graph(_), Graph(Tree, _))
                    | (Self::Graph(GraphFact::Dag), Graph(Dag, _))
                    | (Self::Graph(GraphFact::Connected), Graph(Connected, _))
                    | (Self::Graph(GraphFact::Simple), Graph(Connected | Simple, _))
            ),
            _ => false,
        }
    }
}

pub fn is_promise(sentence: &str) -> bool {
    regex!(PROMISE).is_match(sentence)
}

/// Where a sentence says what the input is, it ends at what is to be done with it.
fn description(sentence: &str) -> Option<&str> {
    regex!(r"(?i)\bgiven\b|^there (?:is|are|exists?) an? |^(?:you|we) have|\b(?:is|are) sorted|^the (?:graph|tree|array)").find(sentence)?;
    let task = regex!(
        r"(?i)\b(?:return|find|determine|print|check|count|your task|write a|compute|calculate|convert|how many|construct|design|implement|remove|decide)\b"
    );
    task.split(sentence).next()
}

/// `sentences` are readable ones. This comes after the constraints, which may cover a promise.
pub fn read(sentences: &[String], words: &Vocabulary, claims: &mut Claims) {
    for sentence in sentences {
        let plain = notation::plain(sentence, words.is_stdin).replace('`', "");
        if is_promise(&plain) {
            read_constraint(sentence, words, claims);
            continue;
        }
        let Some(described) = description(&plain) else { continue };
        for (pattern, quality) in TABLE.iter() {
            if let Some(found) = pattern.find(described) {
                claims
                    .add(sentence, meanings_of(**quality, described, found.range(), words, claims));
            }
        }
    }
}

/// What a quality at `span` adds to the claims so far.
fn meanings_of(
    quality: Quality,
    text: &str,
    span: Range<usize>,
    words: &Vocabulary,
    claims: &Claims,
) -> Vec<Meaning> {
    let saying_it: Vec<_> = claims.lines().filter(|line| quality.is_said_by(line)).collect();
    if let (Quality::Graph(fact), []) = (quality, &saying_it[..]) {
        let is_both = text[span].starts_with("simple connected");
        return vec![Meaning::Graph(if is_both { GraphFact::SimpleConnected } else { fact })];
    }
    let lines = about_neighbours(text, span, words);
    if !lines.is_empty() && lines.iter().all(|line| claims.admits(line)) {
        let is_new = |line: &Statement| {
            let name = &line.paths()[0].name;
            !saying_it.iter().flat_map(|known| known.paths()).any(|path| path.name == *name)
        };
        return stated(lines.into_iter().filter(is_new));
    }
    if saying_it.is_empty() { vec![Meaning::Unmodelled] } else { Vec::new() }
}

/// Takes a readable sentence that is known to restrict the input.
pub fn read_constraint(sentence: &str, words: &Vocabulary, claims: &mut Claims) {
    let plain = notation::plain(sentence, words.is_stdin);
    let meanings = sentence::read(&plain, words).unwrap_or_else(|| {
        // Programmers gives its bounds in Korean sentences, as Baekjoon's input sections do.
        if words.is_stdin || !sentence.ends_with("다.") {
            return vec![Meaning::Unmodelled];
        }
        let mut lines = Vec::new();
        let rest = prose::take_clauses(&plain, &[], words, &mut lines);
        let mut meanings = stated(lines);
        if meanings.is_empty() || regex!(RESTRICTION).is_match(&rest) {
            meanings.push(Meaning::Unmodelled);
        }
        meanings
    });
    claims.add(sentence, meanings);
}

/// Some stories give a bound in passing, as in `N(1 <= N <= 100)`.
pub fn read_bounds(story: &[String], words: &Vocabulary, claims: &mut Claims) {
    for sentence in story {
        let plain = notation::plain(sentence, true);
        for found in regex!(r"\((-?\d[^()]*<[^()]*<[^()]*)\)").captures_iter(&plain) {
            let mut lines = Vec::new();
            prose::take_formulas(&found[1], words, &mut lines);
            let mut names = regex!(r"[A-Za-z]\w*").find_iter(&found[1]);
            if names.all(|name| words.mentions(name.as_str()).is_some()) {
                claims.add(sentence, stated(lines));
            } else {
                stated(lines).into_iter().for_each(|line| claims.offer(line));
            }
        }
    }
}

/// The lines for a quality, about the lists that are named just after it, or else just before.
fn about_neighbours(text: &str, quality: Range<usize>, words: &Vocabulary) -> Vec<Statement> {
    let lists_in = |part: &str| -> Vec<_> {
        let all =
            regex!(PATH).find_iter(part).filter_map(|path| words.mentions(path.as_str())).flatten();
        all.filter(|mention| {
            (mention.variable.dimensions > 0 || mention.variable.is_text)
                && mention.indexes.is_empty()
        })
        .collect()
    };
    let next_thing =
        regex!(r",? (?:and|with|where) (?:an?|the|two|another)\b|, (?:an?|where|which)\b");
    let before = next_thing.split(&text[..quality.start]).last().unwrap_or("");
    let after = next_thing.split(&text[quality.end..]).next().unwrap_or("");
    let said = &text[quality.start..quality.end + after.len()];
    let mut mentions = lists_in(after);
    if mentions.is_empty() {
        mentions = lists_in(before);
    }
    mentions.dedup_by_key(|mention| &mention.variable.name);
    let subject = Subject::of(mentions);
    if regex!(r"^(?:same|equal) (?:length|size)").is_match(said) && subject.mentions.len() > 1 {
        return Vec::from_iter(subject.terms(Measure::Length).map(lines::all_equal));
    }
    // What it is sorted by, or what in it is distinct, is more than a phrase can tell.
    let is_plain =
        |mention: &Mention| mention.variable.dimensions <= 1 || said.starts_with("binary");
    if subject.mentions.is_empty()
        || !subject.mentions.iter().all(is_plain)
        || said.contains(" by ")
        || text.contains("rotated")
    {
        return Vec::new();
    }
    if regex!("^binary (?:array|matrix|grid)").is_match(said)
        && !subject.mentions[0].variable.is_text
    {
        let paths = subject.each_path().into_iter().flatten();
        return paths.map(|path| Statement::In(vec![path], Set::Numbers(vec![0, 1]))).collect();
    }
    let mut lines = predicates::read(said, &subject, words).lines;
    lines.retain(|line| {
        matches!(line, Statement::Is(..))
            || matches!(line, Statement::In(_, Set::Characters(all)) if *all == ['0', '1'])
    });
    lines
}
