//! Finds the edges that a statement's "tree" or "simple graph" is about.

use xtask_constraints::syntax::{Chain, Comparison, GraphKind, Path, Property, Statement, Term};

use crate::drafter::claims::Claims;
use crate::drafter::lines::{self, named};
use crate::drafter::meaning::GraphFact::{self, Connected, Dag, NoLoops, NoRepeats, Tree};
use crate::drafter::meaning::Reason;
use crate::pattern::patterns;

patterns! {
    DIRECTED, like "one-way roads": r"(?i)\b(?:directed|one-way|unidirectional)|단방향|방향 그래프";
    N_MINUS_ONE_EDGES, like "n - 1 roads": r"(?i)n ?- ?1 (?:\w+ )?(?:edges|roads)";
    M_EDGES, like "m roads": r"(?i)\bm (?:\w+ )?(?:edges|roads)";
    PATH_MAY_BE_MISSING, like "없으면 -1":
        "없(?:으면|다면|는 경우|을)|불가능|않으면|않는 경우|-1|INF";
}

/// Turns the graph facts into lines. `pairs` are the names that lie side by side in a row, and so
/// may be an edge's ends.
pub fn model(claims: &mut Claims, pairs: &[[String; 2]], story: &str) {
    const ALL: [GraphFact; 5] = [Tree, Dag, NoLoops, NoRepeats, Connected];
    let facts: Vec<_> = ALL.into_iter().filter(|fact| claims.has_graph_fact(*fact)).collect();
    let with_nodes = |ends: &[String; 2]| {
        let (nodes, [_, other_last]) = (nodes(claims, &ends[0])?, nodes(claims, &ends[1])?);
        let is_counted = nodes[1].constant().is_none() && nodes[1] == other_last;
        if is_counted { Some((ends.clone(), nodes)) } else { None }
    };
    let Some(([u, v], nodes)) = pairs.iter().find_map(with_nodes) else { return };
    let edges_are =
        |property| Statement::Is(vec![vec![Path::named(&u), Path::named(&v)]], property);
    let graph = |kind| edges_are(Property::Graph(kind, nodes.clone()));
    let has = |fact| facts.contains(&fact);
    let (from, to) = (named(&u), named(&v));
    let says =
        |link| claims.lines().flat_map(lines::comparisons).any(|own| own == (&from, link, &to));
    let is_ordered = says(Comparison::Less);
    let has_no_loops = has(NoLoops) || says(Comparison::Unequal) || is_ordered;
    let has_no_repeats = has(NoRepeats)
        || is_ordered && claims.lines().any(|line| *line == edges_are(Property::Distinct));
    let is_directed = DIRECTED.is_match(story) || u == "from";
    let has_n_minus_one_edges = N_MINUS_ONE_EDGES.is_match(story) && !M_EDGES.is_match(story);

    // A Korean story that asks for a path (경로), and never says that there may be none, most
    // likely has a connected graph.
    let needs_a_path = story.contains("경로") && !PATH_MAY_BE_MISSING.is_match(story);

    if needs_a_path && facts.is_empty() {
        claims.guess(graph(GraphKind::ConnectedMultigraph), Reason::FromSamples);
    } else if has(Tree) || has(Connected) && has_n_minus_one_edges && !is_directed {
        claims.model_graph(graph(GraphKind::Tree), &[Tree, NoLoops, NoRepeats, Connected]);
    } else if has(Dag) {
        claims.model_graph(graph(GraphKind::Dag), &[Dag, NoLoops, NoRepeats]);
    } else if has_no_repeats && has_no_loops && !is_directed && !facts.is_empty() {
        let kind = if has(Connected) { GraphKind::Connected } else { GraphKind::Simple };
        claims.model_graph(graph(kind), &[NoLoops, NoRepeats, Connected]);
    } else {
        if has(NoLoops) {
            claims.model_graph(lines::compare(from, Comparison::Unequal, to), &[NoLoops]);
        }
        if has(NoRepeats) && is_directed {
            claims.model_graph(edges_are(Property::Distinct), &[NoRepeats]);
        } else if has(Connected) && !is_directed {
            claims.model_graph(graph(GraphKind::ConnectedMultigraph), &[Connected]);
        }
    }
}

/// The first and the last value that a chain such as `0 <= u, v < n` allows.
fn nodes(claims: &Claims, name: &str) -> Option<[Term; 2]> {
    claims.lines().find_map(|line| {
        let Statement::Chain(Chain { groups, links }) = line else { return None };
        let [first, inner @ .., last] = &groups[..] else { return None };
        let ([first @ Term::Integer(0 | 1)], [last]) = (&first[..], &last[..]) else { return None };
        if links[0] != Comparison::AtMost
            || !inner.iter().flatten().any(|term| *term == named(name))
        {
            return None;
        }
        match links.last()? {
            Comparison::AtMost => Some([first.clone(), last.clone()]),
            Comparison::Less => Some([first.clone(), lines::plus(last.clone(), -1)]),
            _ => None,
        }
    })
}
