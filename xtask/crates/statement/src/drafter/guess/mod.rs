//! Lines that the statement does not give, and that the samples satisfy. Most are `~` lines.

mod bounds;
mod mentioned;

use xtask_constraints::syntax::{Comparison, GraphKind, Operator, Path, Property, Statement, Term};

use self::bounds::has_lower_bound;
use super::claims::Claims;
use super::layout::{Layout, Row};
use super::lines::{self, length_of, named};
use super::meaning::{Meaning, Reason};
use super::sections::Sections;
use super::vocabulary::{Mention, Variable, Vocabulary};
use crate::pattern::patterns;
use crate::text::groups;

patterns! {
    NAME_OF_A_LENGTH, like "M characters":
        r"(?:길이|length)[가는인]? (?:정수 |자연수 )?([A-Za-z])\b
        |\b([A-Za-z]) ?(?:개의 (?:\S+ )?(?:문자|숫자|정수|알파벳|대문자|소문자)|글자)
        |\b([A-Za-z]) (?:[\w/]+ ){0,3}(?:characters|letters|digits)
        |\b[A-Za-z] ?[*x] ?([A-Za-z])\b";
    /// In a statement with one of these words, a value may number a vertex, a cell or an element.
    SPEAKS_OF_POSITIONS, like "numbered from 1":
        r"(?i)정점|노드|번호|간선|좌표|위치|번째|구간|vertex|vertices|\bnodes?\b|\bedges?\b
        |numbered|index|indices|\brow\b|\bcell";
    SPEAKS_OF_CELLS, like "a grid": r"(?i)격자|\b행|좌표|\brow\b|\bcell|grid";
    SPEAKS_OF_TREE, like "a tree": r"(?i)트리|\btree";
}

/// Makes the last guesses, so that inputs can be generated.
pub fn finish(claims: &mut Claims, input: &Vocabulary, sections: &Sections) {
    claims.offer_links_of_open_chains();
    claims.mark_doubtful_powers(&sections.doubtful_powers);
    bounds::fill_in(input, claims);
    least_lengths(input, claims);
}

fn lacks_bound(claims: &mut Claims, path: &str) -> bool {
    claims.missing_bounds().iter().any(|missing| missing.name == path)
}

fn is_integer(variable: &Variable) -> bool {
    !variable.is_text && variable.decimals == 0
}

/// Whole numbers that come once in a test, such as `N`.
fn sizes(input: &Vocabulary) -> impl Iterator<Item = &Variable> {
    input.variables.iter().filter(|size| is_integer(size) && size.is_single() && !size.is_unwritten)
}

/// Gives a word with no stated length, such as a maze's row, a size that fits every sample.
pub fn word_lengths(input: &Vocabulary, text: &str, claims: &mut Claims) {
    for word in input.texts() {
        if word.dimensions > 0 || !lacks_bound(claims, &format!("{}.length", word.name)) {
            continue;
        }
        let line =
            |size: &Variable| lines::all_equal(vec![length_of(&word.name), named(&size.name)]);
        let mut fitting: Vec<_> = sizes(input).filter(|size| claims.admits(&line(size))).collect();
        // In a square sample, the width is the size that is not the height.
        fitting.sort_by_key(|size| word.axes[0].count == Some(named(&size.name)));
        let Some(size) = fitting.first() else { continue };
        if is_called_a_length(&size.name, text) {
            claims.offer(Meaning::Stated(line(size)));
        } else {
            claims.guess(line(size), Reason::FromSamples);
        }
    }
}

fn is_called_a_length(name: &str, text: &str) -> bool {
    NAME_OF_A_LENGTH.captures_iter(text).any(|found| groups(&found).any(|said| said == name))
}

/// Guesses `1 <= a <= N` for a value with no bound, if the statement speaks of vertices or cells.
pub fn positions(input: &Vocabulary, text: &str, claims: &mut Claims) {
    if !SPEAKS_OF_POSITIONS.is_match(text) {
        return;
    }
    let are_cells = SPEAKS_OF_CELLS.is_match(text);
    let missing = claims.missing_bounds();
    let is_missing = |path: &Path| missing.iter().any(|missing| missing.name == path.to_string());
    let mut last_size = None;
    for (at, variable) in input.variables.iter().enumerate() {
        let Some(path) = Mention::whole(variable).each().filter(is_missing) else { continue };
        let is_count = variable.is_unwritten || is_count(&Path::named(&variable.name), input);
        if !is_integer(variable) || is_count || is_grid(variable, input) {
            continue;
        }
        let earlier = &input.variables[..at];
        let is_candidate = |size: &&Variable| {
            earlier.iter().any(|other| other.name == size.name)
                && (!variable.is_single() || !is_missing(&Path::named(&size.name)))
        };
        let mut candidates: Vec<_> = sizes(input).filter(is_candidate).collect();
        // Two sizes are tried last: the count of the value's own lines, which counts edges and not
        // vertices, and in a grid the size that the value before it got, which counts rows.
        let own_count = variable.axes.first().and_then(|axis| axis.count.as_ref());
        candidates.sort_by_key(|size| {
            (own_count == Some(&named(&size.name)), are_cells && last_size == Some(&size.name))
        });
        let within = |size: &Variable, first: i128| {
            let last = lines::plus(named(&size.name), first - 1);
            lines::between(Term::Integer(first), vec![Term::Path(path.clone())], last)
        };
        let best = candidates.into_iter().take(2);
        let mut lines = best.flat_map(|size| [1, 0].map(|first| (size, within(size, first))));
        if let Some((size, line)) = lines.find(|(_, line)| claims.admits(line)) {
            last_size = Some(&size.name);
            claims.guess(line, Reason::FromSamples);
        }
    }
}

fn is_count(path: &Path, input: &Vocabulary) -> bool {
    input.counts().any(|count| *count == Term::Path(path.clone()))
}

/// Whether the value has rows that are all equally long.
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
        if let [from, to, ..] = &row.slots()[..]
            && let Some(Row::Repeat { count, .. }) = around
            && matches!(count, Term::Binary(Operator::Subtract, _))
        {
            let ends = vec![Path::named(&from.variable.name), Path::named(&to.variable.name)];
            let tree = |first: i128| {
                let nodes = [Term::Integer(first), lines::plus(count.clone(), first)];
                Statement::Is(vec![ends.clone()], Property::Graph(GraphKind::Tree, nodes))
            };
            if let Some(line) = [1, 0].map(tree).into_iter().find(|line| claims.admits(line)) {
                claims.guess(line, Reason::FromSamples);
            }
        }
    }
}

/// Adds `1 <=` to a count or a length with no lower bound, because few statements mean to allow 0.
fn least_lengths(input: &Vocabulary, claims: &mut Claims) {
    let mut sizes: Vec<_> = claims.lines().flat_map(Statement::paths).cloned().collect();
    sizes.retain(|path| lines::is_length(path) || is_count(path, input));
    for path in sizes {
        if has_lower_bound(&path, claims) {
            continue;
        }
        // In a layout, a word without spaces cannot be empty, so this bound is certain.
        let is_word = input.is_stdin
            && input.variable(&path.name).is_some_and(|word| word.is_text && !word.has_spaces);
        let line = lines::compare(Term::Integer(1), Comparison::AtMost, Term::Path(path));
        claims.offer(if is_word {
            Meaning::Stated(line)
        } else {
            Meaning::Guessed(line, Reason::NoLowerBound)
        });
    }
}
