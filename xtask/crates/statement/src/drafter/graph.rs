//! Finds the edges that a statement's "tree" or "simple graph" is about.

use super::phrases::GraphFact::{Connected, Dag, NoRepeats, Simple, SimpleConnected, Tree};
use super::sheet::Sheet;
use crate::regex;

/// `pairs` are the names that lie side by side in a row, and so may be an edge's ends.
pub fn model(sheet: &mut Sheet, pairs: &[[String; 2]], story: &str) {
    let facts = sheet.graph_facts();
    let mut edges = pairs.iter().filter_map(|[u, v]| {
        let ((first, last), (_, other_last)) = (nodes(sheet, u)?, nodes(sheet, v)?);
        let is_counted = last.starts_with(char::is_alphabetic) && last == other_last;
        is_counted.then(|| (format!("({u}, {v})"), format!("{first}..{last}"), [u, v]))
    });
    let Some((ends, nodes, [u, v])) = edges.next().filter(|_| !facts.is_empty()) else { return };
    let has = |wanted: &[_]| facts.iter().any(|fact| wanted.contains(fact));
    let says = |signs: &[&str]| {
        sheet.lines().any(|line| signs.iter().any(|sign| line.contains(&format!("{u} {sign} {v}"))))
    };
    let has_no_loops = has(&[Simple, SimpleConnected]) || says(&["!=", "<"]);
    let has_no_repeats = has(&[Simple, SimpleConnected, NoRepeats])
        || says(&["<"]) && sheet.lines().any(|line| *line == format!("{ends} is distinct"));
    let is_directed = regex!(r"(?i)\b(?:directed|one-way|unidirectional)").is_match(story);
    let is_connected = has(&[Connected, SimpleConnected]);
    let has_a_trees_edges = regex!(r"(?i)n ?- ?1 (?:\w+ )?(?:edges|roads)").is_match(story);
    if has(&[Tree]) || is_connected && has_a_trees_edges {
        sheet.model_graph(format!("{ends} is tree on {nodes}"), |fact| fact != Dag);
    } else if has(&[Dag]) {
        sheet.model_graph(format!("{ends} is dag on {nodes}"), |fact| {
            matches!(fact, Dag | Simple | NoRepeats)
        });
    } else if has_no_repeats && is_directed {
        sheet.model_graph(format!("{ends} is distinct"), |fact| {
            fact == NoRepeats || fact == Simple && has_no_loops
        });
        if has(&[Simple]) {
            sheet.claim(None, vec![format!("{u} != {v}")], false);
        }
    } else if has_no_repeats && has_no_loops {
        let kind = if is_connected { "connected graph" } else { "graph" };
        sheet.model_graph(format!("{ends} is {kind} on {nodes}"), |_| true);
    }
}

/// The first and the last value that a chain such as `0 <= u, v < n` allows.
fn nodes(sheet: &Sheet, name: &str) -> Option<(String, String)> {
    sheet.lines().find_map(|line| {
        let found = regex!(r"^([01]) <= (.+) (<=?) ([^<>=,]+)$").captures(line)?;
        found[2].split([' ', ',']).find(|it| *it == name)?;
        let last = if &found[3] == "<" { format!("{} - 1", &found[4]) } else { found[4].into() };
        Some((found[1].into(), last))
    })
}
