//! Finds the edges that a statement's "tree" or "simple graph" is about.

use xtask_constraints::syntax::{Chain, Comparison, GraphKind, Path, Property, Statement, Term};

use self::GraphFact::{Connected, Dag, NoRepeats, Simple, SimpleConnected, Tree};
use crate::drafter::claims::{Claims, Meaning};
use crate::drafter::lines::{self, named};
use crate::regex;

#[derive(Clone, Copy, PartialEq)]
pub enum GraphFact {
    Tree,
    Dag,
    Simple,
    SimpleConnected,
    NoRepeats,
    Connected,
}

/// `pairs` are the names that lie side by side in a row, and so may be an edge's ends.
pub fn model(claims: &mut Claims, pairs: &[[String; 2]], story: &str) {
    let facts = claims.graph_facts();
    let with_nodes = |ends: &[String; 2]| {
        let (nodes, [_, other_last]) = (nodes(claims, &ends[0])?, nodes(claims, &ends[1])?);
        let is_counted = nodes[1].constant().is_none() && nodes[1] == other_last;
        if is_counted { Some((ends.clone(), nodes)) } else { None }
    };
    let Some(([u, v], nodes)) = pairs.iter().find_map(with_nodes) else { return };
    let edges_are =
        |property| Statement::Is(vec![vec![Path::named(&u), Path::named(&v)]], property);
    let graph = |kind| edges_are(Property::Graph(kind, nodes.clone()));
    let has = |wanted: &[_]| facts.iter().any(|fact| wanted.contains(fact));
    let says = |link| {
        claims
            .lines()
            .flat_map(lines::comparisons)
            .any(|known| known == (&named(&u), link, &named(&v)))
    };

    let has_no_loops =
        has(&[Simple, SimpleConnected]) || says(Comparison::Unequal) || says(Comparison::Less);
    let has_no_repeats = has(&[Simple, SimpleConnected, NoRepeats])
        || says(Comparison::Less)
            && claims.lines().any(|line| *line == edges_are(Property::Distinct));
    let is_directed = regex!(r"(?i)\b(?:directed|one-way|unidirectional)").is_match(story);
    let is_connected = has(&[Connected, SimpleConnected]);
    let has_a_trees_edges = regex!(r"(?i)n ?- ?1 (?:\w+ )?(?:edges|roads)").is_match(story);
    if facts.is_empty() {
    } else if has(&[Tree]) || is_connected && has_a_trees_edges {
        claims.model_graph(graph(GraphKind::Tree), |fact| fact != Dag);
    } else if has(&[Dag]) {
        claims.model_graph(graph(GraphKind::Dag), |fact| matches!(fact, Dag | Simple | NoRepeats));
    } else if has_no_repeats && is_directed {
        claims.model_graph(edges_are(Property::Distinct), |fact| {
            fact == NoRepeats || fact == Simple && has_no_loops
        });
        if has(&[Simple]) {
            claims.offer(Meaning::Stated(lines::compare(
                named(&u),
                Comparison::Unequal,
                named(&v),
            )));
        }
    } else if has_no_repeats && has_no_loops {
        claims.model_graph(
            graph(if is_connected { GraphKind::Connected } else { GraphKind::Simple }),
            |_| true,
        );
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
