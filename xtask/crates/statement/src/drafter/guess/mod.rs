//! Lines that the statement does not give, but that the examples bear out. Each is a `~` line.

mod bounds;
mod mentioned;

use std::fmt;

use xtask_constraints::syntax::{
    Comparison, GraphKind, Operator, Path, Property, Statement, Step, Term,
};

use super::claims::{Claims, Meaning};
use super::layout::{Layout, Row};
use super::lines::{self, for_each_leaf, named};
use super::powers;
use super::reading::cues::{CELLS, POSITIONS};
use super::sections::Sections;
use super::vocabulary::{Mention, Variable, Vocabulary};
use crate::regex;

/// Why a line is only a guess. The file has them in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    Power,
    Subject,
    PartOfSentence,
    Narrower,
    AnswerExists,
    NoLowerBound,
    FromOpenLines,
    FromSamples,
    NoSample,
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Power => {
                "The page's copy has no superscripts, so these powers may be plain numbers:"
            }
            Self::Subject => "The statement does not name the values that these are about:",
            Self::FromOpenLines => "These reach the numbers in the `?` lines, and are guesses:",
            Self::PartOfSentence => "These are from sentences that were understood only in part:",
            Self::Narrower => "The statement allows more than this:",
            Self::AnswerExists => {
                "An answer is promised to exist. A reference may show its lack in another way:"
            }
            Self::NoLowerBound => "The statement gives no lower bound:",
            Self::FromSamples => "These hold in the samples, and are guesses:",
            Self::NoSample => "No sample has these values, so these are blind guesses:",
        })
    }
}

/// Makes the last guesses, so that inputs can be generated, and prints the file.
pub fn finish(mut claims: Claims, words: &Vocabulary, sections: &Sections) -> String {
    claims.offer_links_of_open_chains();
    // A sample that is above the plain number proves the power.
    claims.doubt(Doubt::Power, |claims, line| {
        powers::as_copied(line, &sections.doubtful_powers)
            .is_some_and(|plain| claims.admits(&plain))
    });
    bounds::fill_in(words, &mut claims);
    least_lengths(words, &mut claims);
    claims.print()
}

fn lacks_bound(claims: &mut Claims, path: &Path) -> bool {
    claims.missing_bounds().iter().any(|missing| missing.name == path.to_string())
}

/// Whole numbers that come once in a test, such as `N`.
fn sizes(words: &Vocabulary) -> impl Iterator<Item = &Variable> {
    words.variables.iter().filter(|variable| {
        variable.is_single()
            && !variable.is_text
            && variable.decimals == 0
            && !variable.is_unwritten
    })
}

/// A word of no stated length, such as a maze's row, is as long as one number in every sample.
pub fn word_lengths(words: &Vocabulary, text: &str, claims: &mut Claims) {
    for word in
        words.variables.iter().filter(|variable| variable.is_text && variable.dimensions == 0)
    {
        let length = Path::named(&word.name).length();
        if !lacks_bound(claims, &length) {
            continue;
        }
        let line =
            |size: &Variable| lines::all_equal(vec![Term::Path(length.clone()), named(&size.name)]);
        let mut fitting: Vec<_> = sizes(words).filter(|size| claims.admits(&line(size))).collect();
        // In a square sample, the width is the size that is not the height.
        fitting.sort_by_key(|size| word.axes[0].count == Some(named(&size.name)));
        match fitting.iter().find(|size| is_called_a_length(&size.name, text)) {
            Some(size) if fitting[0].name == size.name => claims.offer(Meaning::Stated(line(size))),
            _ => fitting
                .into_iter()
                .take(1)
                .for_each(|size| claims.offer(Meaning::Guessed(line(size), Doubt::FromSamples))),
        }
    }
}

fn is_called_a_length(name: &str, text: &str) -> bool {
    let pattern = regex!(
        r"(?x)(?:길이|length)[가는인]?\ (?:정수\ |자연수\ )?([A-Za-z])\b | \b([A-Za-z])\ ?(?:개의\ (?:\S+\ )?(?:문자|숫자|정수|알파벳|대문자|소문자)|글자)
        | \b([A-Za-z])\ (?:[\w/]+\ ){0,3}(?:characters|letters|digits) | \b[A-Za-z]\ ?[*x]\ ?([A-Za-z])\b"
    );
    pattern.captures_iter(text).any(|found| super::groups(&found).any(|said| said == name))
}

/// Values with no bound are vertices or cells, if the statement has those and a size bounds them.
pub fn positions(words: &Vocabulary, text: &str, claims: &mut Claims) {
    if !regex!(POSITIONS).is_match(text) {
        return;
    }
    let are_cells = regex!(CELLS).is_match(text);
    let missing = claims.missing_bounds();
    let is_missing = |path: &Path| missing.iter().any(|missing| missing.name == path.to_string());
    let mut last_size = None;
    for (at, variable) in words
        .variables
        .iter()
        .enumerate()
        .filter(|(_, variable)| !variable.is_text && variable.decimals == 0)
    {
        let Some(path) = Mention::whole(variable).each().filter(is_missing) else { continue };
        let counts_something = words
            .variables
            .iter()
            .flat_map(|other| &other.axes)
            .any(|axis| axis.count == Some(named(&variable.name)));
        if is_grid(variable, words) || counts_something || variable.is_unwritten {
            continue;
        }
        let earlier = &words.variables[..at];
        let is_candidate = |size: &&Variable| {
            earlier.iter().any(|other| other.name == size.name)
                && (!variable.is_single() || !is_missing(&Path::named(&size.name)))
        };
        let mut candidates: Vec<_> = sizes(words).filter(is_candidate).collect();
        // A count of edges is no count of vertices, and a column has another bound than a row.
        let own_count = variable.axes.first().and_then(|axis| axis.count.as_ref());
        candidates.sort_by_key(|size| {
            (own_count == Some(&named(&size.name)), are_cells && last_size == Some(&size.name))
        });
        let within = |size: &Variable, first: i128| {
            lines::between(
                Term::Integer(first),
                vec![Term::Path(path.clone())],
                lines::plus(named(&size.name), first - 1),
            )
        };
        let mut lines = candidates
            .into_iter()
            .take(2)
            .flat_map(|size| [1, 0].map(|first| (size, within(size, first))));
        if let Some((size, line)) = lines.find(|(_, line)| claims.admits(line)) {
            last_size = Some(&size.name);
            claims.offer(Meaning::Guessed(line, Doubt::FromSamples));
        }
    }
}

/// Whether it has rows that are all equally long.
fn is_grid(variable: &Variable, words: &Vocabulary) -> bool {
    let is_a_size = |count: &Term| {
        count.paths().iter().all(|path| words.variable(&path.name).is_none_or(Variable::is_single))
    };
    variable.dimensions > 1
        || matches!(&variable.axes[..], [_, row] if row.count.as_ref().is_some_and(is_a_size))
}

/// `N - 1` lines that start with two numbers are a tree's edges, if the statement has a tree.
pub fn tree(layout: &Layout, text: &str, claims: &mut Claims) {
    let has_graph =
        claims.lines().any(|line| matches!(line, Statement::Is(_, Property::Graph(..))));
    if has_graph || !regex!(r"(?i)트리|\btree").is_match(text) {
        return;
    }
    for (row, around) in layout.lines() {
        if let (
            [from, to, ..],
            Some(Row::Repeat { count: count @ Term::Binary(Operator::Subtract, _), .. }),
        ) = (&row.slots()[..], around)
        {
            let ends = vec![Path::named(&from.variable.name), Path::named(&to.variable.name)];
            let tree = |first: i128| {
                let nodes = [Term::Integer(first), lines::plus(count.clone(), first)];
                Statement::Is(vec![ends.clone()], Property::Graph(GraphKind::Tree, nodes))
            };
            if let Some(line) = [1, 0].map(tree).into_iter().find(|line| claims.admits(line)) {
                claims.offer(Meaning::Guessed(line, Doubt::FromSamples));
            }
        }
    }
}

/// Whether some line keeps the value from being as low as it likes.
fn has_floor(path: &Path, claims: &Claims) -> bool {
    let is_in = |term: &Term| {
        let mut is_found = false;
        for_each_leaf(&mut term.clone(), &mut |leaf| {
            is_found |= matches!(leaf, Term::Path(own) if is_same_place(own, path))
        });
        is_found
    };
    claims.lines().any(|line| match line {
        Statement::Chain(_) => {
            lines::comparisons(line).into_iter().any(|(left, link, right)| match link {
                Comparison::Equal => is_in(left) || is_in(right),
                Comparison::Unequal => false,
                _ => is_in(right),
            })
        }
        _ => line.paths().contains(&path),
    })
}

/// Whether two paths differ in no more than the letters of their indexes.
fn is_same_place(one: &Path, other: &Path) -> bool {
    let is_alike = |(own, others): (&Step, &Step)| {
        own == others || matches!((own, others), (Step::Each(_), Step::Each(_)))
    };
    one.name == other.name
        && one.steps.len() == other.steps.len()
        && one.steps.iter().zip(&other.steps).all(is_alike)
}

/// A count or a length that is only capped would be 0 in some inputs, which few statements mean.
fn least_lengths(words: &Vocabulary, claims: &mut Claims) {
    let is_count = |path: &Path| {
        words
            .variables
            .iter()
            .flat_map(|variable| &variable.axes)
            .any(|axis| axis.count == Some(Term::Path(path.clone())))
    };
    let capped = claims.lines().flat_map(Statement::paths);
    let capped: Vec<_> = capped
        .filter(|path| path.steps.last() == Some(&Step::Length) || is_count(path))
        .cloned()
        .collect();
    for path in capped {
        if has_floor(&path, claims) {
            continue;
        }
        // A word that spaces set apart cannot be empty.
        let is_word = words.is_stdin
            && words.variable(&path.name).is_some_and(|word| word.is_text && !word.has_spaces);
        let line = lines::compare(Term::Integer(1), Comparison::AtMost, Term::Path(path));
        claims.offer(if is_word {
            Meaning::Stated(line)
        } else {
            Meaning::Guessed(line, Doubt::NoLowerBound)
        });
    }
}
