//! Qualities that a story gives the input in passing, as in "you are given a sorted array".

use std::ops::Range;

use xtask_constraints::syntax::{Comparison, GraphKind, Property, Set, Statement, Term};

use crate::drafter::claims::Claims;
use crate::drafter::lines;
use crate::drafter::meaning::{GraphFact, Meaning, stated};
use crate::drafter::reading::expression::ANY_PATH;
use crate::drafter::reading::phrases::{QUALITIES, Quality};
use crate::drafter::reading::predicates;
use crate::drafter::reading::stance::{self, Stance};
use crate::drafter::reading::subject::Subject;
use crate::drafter::vocabulary::{Mention, Vocabulary};
use crate::pattern::patterns;
use crate::text::blank;

patterns! {
    /// What is left of "sorted in increasing order" once "sorted" is blanked out.
    ORDER_AFTER_BLANK, like "   in increasing order":
        r"  in (?:\S+ )?(?:\S+creasing|\w+scending) order";
    DESCRIBES_INPUT, like "You are given an array":
        r"(?i)^given\b|\b(?:are|is|also) given\b|^there (?:is|are|exists?) an?[ ]
        |^(?:you|we) have [^t]|^(?:you|we) have t[wh]|^(?:\S+ ){1,5}(?:is|are) sorted
        |^the (?:graph|tree|array)
        |^(?:all|every) .*(?:are|is|have) (?:of )?(?:unique|distinct|the same length)";
    START_OF_TASK, like ", return the sum":
        r"(?i)\b(?:return|find|determine|print|check|count|your task|write a|compute|calculate
            |convert|how many|construct|design|implement|remove|decide)\b
        |, (?:partition|delete|replace|split|sort|merge|pick|choose|rearrange|reorder
            |a \w+ \w+ is)\b";
    NEXT_THING, like ", and an integer k":
        r",? (?:and|with|where) (?:an?|the|two|another)\b|, (?:an?|where|which)\b";
    STARTS_WITH_BST, like "binary search tree": "^binary search|^BST";
    STARTS_WITH_SAME_LENGTH, like "same length": r"^(?:same|equal) (?:length|size)";
}

/// Claims the qualities that a sentence gives the input, and returns `plain` without them.
pub fn take(sentence: &str, plain: &str, input: &Vocabulary, claims: &mut Claims) -> String {
    let mut rest = plain.to_owned();
    let Some(described) = description(plain) else { return rest };
    for (pattern, quality) in QUALITIES.iter() {
        if let Some(found) = pattern.find(described) {
            claims.add(sentence, meanings_of(*quality, described, found.range(), input, claims));
            blank(&mut rest, found.range());
        }
    }
    ORDER_AFTER_BLANK.replace(&rest, " ").into()
}

/// The part of a sentence that describes the input, which ends where the task starts.
fn description(sentence: &str) -> Option<&str> {
    // In Korean, "is given" (주어) comes after what is given.
    if let Some((given, _)) = sentence.split_once("주어") {
        return Some(given);
    }
    DESCRIBES_INPUT.find(sentence)?;
    START_OF_TASK.split(sentence).next()
}

/// What a quality at `span` adds to the claims so far.
fn meanings_of(
    quality: Quality,
    text: &str,
    span: Range<usize>,
    input: &Vocabulary,
    claims: &Claims,
) -> Vec<Meaning> {
    match stance::of(text, span.clone()) {
        Stance::Asserted => {}
        Stance::Waived => return Vec::new(),
        Stance::Doubtful => return vec![Meaning::Unmodelled],
    }
    let lines_saying_it: Vec<_> = claims.lines().filter(|line| is_said_by(quality, line)).collect();
    if let (Quality::Graph(facts), []) = (quality, &lines_saying_it[..]) {
        return facts.iter().copied().map(Meaning::Graph).collect();
    }
    let lines = lines_for_nearby_lists(text, span.clone(), input);
    if !lines.is_empty() && lines.iter().all(|line| claims.admits(line)) {
        let is_new = |line: &Statement| {
            let name = &line.paths()[0].name;
            !lines_saying_it.iter().flat_map(|known| known.paths()).any(|path| path.name == *name)
        };
        return stated(lines.into_iter().filter(is_new).collect());
    }
    if lines_saying_it.is_empty() { vec![Meaning::Unmodelled] } else { Vec::new() }
}

/// Whether a line of the file says that the input has the quality.
fn is_said_by(quality: Quality, line: &Statement) -> bool {
    use GraphFact::{NoLoops, NoRepeats};
    use GraphKind::{Simple, Tree};
    use Property::{Bst, Distinct, Graph, PermutationOf, PermutationOfRange, Sorted, Symmetric};
    let is_length = |term: &Term| matches!(term, Term::Path(path) if lines::is_length(path));
    match (quality, line) {
        (Quality::Binary, Statement::In(_, Set::Characters(all))) => *all == ['0', '1'],
        (Quality::Binary, Statement::In(_, Set::Numbers(all))) => *all == [0, 1],
        (Quality::Binary, Statement::In(_, Set::Words(all))) => *all == ["0", "1"],
        (Quality::Binary, Statement::Chain(chain)) => {
            chain.groups[0] == [Term::Integer(0)]
                && chain.groups.last() == Some(&vec![Term::Integer(1)])
        }
        (Quality::SameLength, _) => lines::comparisons(line).iter().any(|(left, link, right)| {
            *link == Comparison::Equal && (is_length(left) || is_length(right))
        }),
        // An adjacency matrix has no way to give an edge twice.
        (Quality::Graph([NoLoops, NoRepeats]), Statement::Is(_, Symmetric)) => true,
        (Quality::Sorted, Statement::Is(_, Sorted { .. } | Bst))
        | (Quality::Bst, Statement::Is(_, Bst))
        | (Quality::Distinct, Statement::Is(_, Sorted { strictly: true, .. } | Bst))
        | (Quality::Distinct, Statement::Is(_, Graph(Tree | Simple, _))) => true,
        (Quality::Distinct | Quality::Permutation, Statement::Is(_, property)) => {
            matches!(property, Distinct | PermutationOf(_) | PermutationOfRange(_))
        }
        _ => false,
    }
}

/// The lines for a quality, about the lists that are named just after it, or else just before.
fn lines_for_nearby_lists(text: &str, quality: Range<usize>, input: &Vocabulary) -> Vec<Statement> {
    let lists_in = |part: &str| -> Vec<_> {
        let all =
            ANY_PATH.find_iter(part).filter_map(|path| input.mentions(path.as_str())).flatten();
        all.filter(|mention| mention.variable.has_length() && mention.indexes.is_empty()).collect()
    };
    let before = NEXT_THING.split(&text[..quality.start]).last().unwrap_or("");
    let after = NEXT_THING.split(&text[quality.end..]).next().unwrap_or("");
    let said = &text[quality.start..quality.end + after.len()];
    let mut mentions = lists_in(after);
    if mentions.is_empty() {
        mentions = lists_in(before);
    }
    if mentions.is_empty()
        && STARTS_WITH_BST.is_match(said)
        && let [tree] = &input.trees[..]
    {
        mentions.extend(input.variable(tree).map(Mention::whole));
    }
    mentions.dedup_by_key(|mention| &mention.variable.name);
    let subject = Subject::of(mentions);
    if STARTS_WITH_SAME_LENGTH.is_match(said) {
        return subject.equal_lengths().unwrap_or_default();
    }
    // For a list of rows, or a list that is sorted by a key or then rotated, the phrase does not
    // tell what is sorted or distinct.
    let has_rows = subject.mentions.iter().any(|mention| mention.variable.dimensions > 1);
    if subject.mentions.is_empty() || has_rows || said.contains(" by ") || text.contains("rotated")
    {
        return Vec::new();
    }
    let mut lines = predicates::read(said, &subject, input).lines;
    lines.retain(|line| matches!(line, Statement::Is(..)));
    lines
}
