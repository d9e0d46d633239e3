//! Lines that the statement does not give, and that the examples satisfy. Most are `~` lines.

mod bounds;
mod mentioned;

use xtask_constraints::syntax::{
    Comparison, GraphKind, Operator, Path, Property, Statement, Step, Term,
};

use self::bounds::has_lower_bound;
use super::claims::Claims;
use super::layout::{Layout, Row};
use super::lines::{self, named};
use super::meaning::{Doubt, Meaning};
use super::powers;
use super::sections::Sections;
use super::text::groups;
use super::vocabulary::{Mention, Variable, Vocabulary};
use crate::pattern::patterns;

patterns! {
    NAME_OF_A_LENGTH, like "M characters":
        r"(?:길이|length)[가는인]? (?:정수 |자연수 )?([A-Za-z])\b
        |\b([A-Za-z]) ?(?:개의 (?:\S+ )?(?:문자|숫자|정수|알파벳|대문자|소문자)|글자)
        |\b([A-Za-z]) (?:[\w/]+ ){0,3}(?:characters|letters|digits)
        |\b[A-Za-z] ?[*x] ?([A-Za-z])\b";
    /// In a statement with one of these words, a value may number a vertex, a cell or an element.
    POSITIONS, like "numbered from 1":
        r"(?i)정점|노드|번호|간선|좌표|위치|번째|구간|vertex|vertices|\bnodes?\b|\bedges?\b
        |numbered|index|indices|\brow\b|\bcell";
    CELLS, like "a grid": r"(?i)격자|\b행|좌표|\brow\b|\bcell|grid";
    SPEAKS_OF_TREE, like "a tree": r"(?i)트리|\btree";
}

/// Makes the last guesses, so that inputs can be generated.
pub fn finish(claims: &mut Claims, input: &Vocabulary, sections: &Sections) {
    claims.offer_links_of_open_chains();
    // A sample that is above the plain number proves the power.
    claims.doubt(Doubt::Power, |claims, line| {
        powers::as_copied(line, &sections.doubtful_powers)
            .is_some_and(|plain| claims.admits(&plain))
    });
    bounds::fill_in(input, claims);
    least_lengths(input, claims);
}

fn lacks_bound(claims: &mut Claims, path: &Path) -> bool {
    claims.missing_bounds().iter().any(|missing| missing.name == path.to_string())
}

/// Whole numbers that come once in a test, such as `N`.
fn sizes(input: &Vocabulary) -> impl Iterator<Item = &Variable> {
    input.variables.iter().filter(|variable| {
        variable.is_single()
            && !variable.is_text
            && variable.decimals == 0
            && !variable.is_unwritten
    })
}

/// Gives a word with no stated length, such as a maze's row, a size that fits every sample.
pub fn word_lengths(input: &Vocabulary, text: &str, claims: &mut Claims) {
    for word in
        input.variables.iter().filter(|variable| variable.is_text && variable.dimensions == 0)
    {
        let length = Path::named(&word.name).length();
        if !lacks_bound(claims, &length) {
            continue;
        }
        let line =
            |size: &Variable| lines::all_equal(vec![Term::Path(length.clone()), named(&size.name)]);
        let mut fitting: Vec<_> = sizes(input).filter(|size| claims.admits(&line(size))).collect();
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
    NAME_OF_A_LENGTH.captures_iter(text).any(|found| groups(&found).any(|said| said == name))
}

/// Values with no bound are vertices or cells, if the statement has those and a size bounds them.
pub fn positions(input: &Vocabulary, text: &str, claims: &mut Claims) {
    if !POSITIONS.is_match(text) {
        return;
    }
    let are_cells = CELLS.is_match(text);
    let missing = claims.missing_bounds();
    let is_missing = |path: &Path| missing.iter().any(|missing| missing.name == path.to_string());
    let mut last_size = None;
    for (at, variable) in input
        .variables
        .iter()
        .enumerate()
        .filter(|(_, variable)| !variable.is_text && variable.decimals == 0)
    {
        let Some(path) = Mention::whole(variable).each().filter(is_missing) else { continue };
        let counts_something = input
            .variables
            .iter()
            .flat_map(|other| &other.axes)
            .any(|axis| axis.count == Some(named(&variable.name)));
        if is_grid(variable, input) || counts_something || variable.is_unwritten {
            continue;
        }
        let earlier = &input.variables[..at];
        let is_candidate = |size: &&Variable| {
            earlier.iter().any(|other| other.name == size.name)
                && (!variable.is_single() || !is_missing(&Path::named(&size.name)))
        };
        let mut candidates: Vec<_> = sizes(input).filter(is_candidate).collect();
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
fn is_grid(variable: &Variable, input: &Vocabulary) -> bool {
    let is_a_size = |count: &Term| {
        count.paths().iter().all(|path| input.variable(&path.name).is_none_or(Variable::is_single))
    };
    variable.dimensions > 1
        || matches!(&variable.axes[..], [_, row] if row.count.as_ref().is_some_and(is_a_size))
}

/// `N - 1` lines that start with two numbers are a tree's edges, if the statement has a tree.
pub fn tree(layout: &Layout, text: &str, claims: &mut Claims) {
    let has_graph =
        claims.lines().any(|line| matches!(line, Statement::Is(_, Property::Graph(..))));
    if has_graph || !SPEAKS_OF_TREE.is_match(text) {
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

/// Adds `1 <=` to a count or a length with no lower bound, because few statements mean to allow 0.
fn least_lengths(input: &Vocabulary, claims: &mut Claims) {
    let is_count = |path: &Path| {
        input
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
        if has_lower_bound(&path, claims) {
            continue;
        }
        // A word that spaces set apart cannot be empty.
        let is_word = input.is_stdin
            && input.variable(&path.name).is_some_and(|word| word.is_text && !word.has_spaces);
        let line = lines::compare(Term::Integer(1), Comparison::AtMost, Term::Path(path));
        claims.offer(if is_word {
            Meaning::Stated(line)
        } else {
            Meaning::Guessed(line, Doubt::NoLowerBound)
        });
    }
}
