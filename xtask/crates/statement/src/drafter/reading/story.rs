//! Promises in a problem's own text, outside its constraints.

use std::ops::Range;

use xtask_constraints::syntax::{
    Comparison, GraphKind, Path, Property, Set, Statement, Step, Term,
};

use super::assertion::{self, Place};
use super::cues::{
    ASSUMPTION, CONDITIONS_FOLLOW, DEFINITION, EXAMPLE, EXPLICIT_PROMISE, PROMISE, REMARK,
    RULE_OF_THE_GAME, WEAK_PROMISE,
};
use super::expression::PATH;
use super::graph::GraphFact;
use super::phrases::QUALITIES;
use super::predicates;
use super::restated::is_restated;
use super::stance::{self, Stance};
use super::subject::Subject;
use super::{Table, compiled, in_any_case, prose, sentence};
use crate::drafter::claims::{Claims, Meaning, stated};
use crate::drafter::sections::Sections;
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
    Graph(&'static [GraphFact]),
    /// One that no line says.
    Other,
}

impl Quality {
    fn is_said_by(self, line: &Statement) -> bool {
        use GraphKind::{Simple, Tree};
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
            (Self::Graph([GraphFact::Tree]), Statement::Chain(chain)) => {
                // A binary tree's nodes, or parents that come before their children.
                let is_nodes =
                    |path: &&Path| path.name.starts_with("root") && path.steps == [Step::Length];
                chain.paths().iter().any(is_nodes) || chain.paths().contains(&&Path::named("i"))
            }
            // An adjacency matrix has no way to give an edge twice.
            (
                Self::Graph([GraphFact::NoLoops, GraphFact::NoRepeats]),
                Statement::Is(_, Property::Symmetric),
            ) => true,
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
            ),
            _ => false,
        }
    }
}

pub fn is_promise(sentence: &str) -> bool {
    regex!(PROMISE).is_match(sentence)
}

/// `needs_a_sign` is for stories whose assumptions are mostly rules of the game.
fn is_assumption(sentence: &str, needs_a_sign: bool) -> bool {
    if !regex!(r"(?i)(?:may|can) assume|\bassume that|가정(?:해도|한다|하자)").is_match(sentence)
    {
        return false;
    }
    // A promise may stand beside a rule.
    let mut clauses = regex!(r",? and |; ")
        .split(sentence)
        .filter(|clause| !regex!(RULE_OF_THE_GAME).is_match(clause));
    if needs_a_sign || regex!(RULE_OF_THE_GAME).is_match(sentence) {
        return clauses.any(|clause| regex!(ASSUMPTION).is_match(clause));
    }
    true
}

/// "Each letter appears once", unless a line says so or the sentence defines a term.
fn is_weak_promise(sentence: &str, claims: &Claims) -> bool {
    if let Some(what) = regex!("^There (?:is|are) exactly (?:one|two) (.*)").captures(sentence) {
        return !has_exact_count(claims)
            && !regex!(DEFINITION).is_match(&what[1].replace("such that", ""));
    }
    regex!(WEAK_PROMISE).is_match(sentence) && !regex!(DEFINITION).is_match(sentence)
}

/// Where a sentence says what the input is, it ends at what is to be done with it.
fn description(sentence: &str) -> Option<&str> {
    if let Some((given, _)) = sentence.split_once("주어") {
        return Some(given);
    }
    regex!(r"(?i)^given\b|\b(?:are|is|also) given\b|^there (?:is|are|exists?) an? |^(?:you|we) have [^t]|^(?:you|we) have t[wh]|^(?:\S+ ){1,5}(?:is|are) sorted|^the (?:graph|tree|array)|^(?:all|every) .*(?:are|is|have) (?:of )?(?:unique|distinct|the same length)").find(sentence)?;
    let task = regex!(
        r"(?i)\b(?:return|find|determine|print|check|count|your task|write a|compute|calculate|convert|how many|construct|design|implement|remove|decide)\b|, (?:partition|delete|replace|split|sort|merge|pick|choose|rearrange|reorder|a \w+ \w+ is)\b"
    );
    task.split(sentence).next()
}

/// This comes after the constraints, which may cover a promise.
pub fn read(sections: &Sections, words: &Vocabulary, claims: &mut Claims) {
    // AtCoder's constraints are complete, so what its stories assume is a rule of the game.
    let assumes_rules = words.is_stdin && !sections.constraints.is_empty();
    let mut is_among_conditions = false;
    for (sentence, place) in placed(&sections.story) {
        let plain = notation::plain(sentence, words.is_stdin);
        if regex!(REMARK).is_match(&plain) {
            continue;
        }
        is_among_conditions |= regex!(CONDITIONS_FOLLOW).is_match(&plain) && !is_promise(&plain);
        let bare = plain.replace('`', "");
        if is_promise(&bare)
            || is_assumption(&bare, assumes_rules || !bare.is_ascii())
            || !is_among_conditions && is_weak_promise(&bare, claims)
        {
            read_constraint(sentence, words, claims);
            continue;
        }
        if !bare.is_ascii() && !regex!(DEFINITION).is_match(&bare) {
            prose::offer_named_clauses(&bare, words, claims);
        }
        let rest = take_qualities(sentence, &bare, words, claims);
        for said in assertion::find(&rest, place, rest != bare, words) {
            if is_restated(said, &bare, &sections.constraints, words) {
                continue;
            }
            // An alphabet is read by its quotes, which the whole sentence still has.
            let understood = [plain.as_str(), said].map(|text| meanings_in(text, words));
            let whole = understood.into_iter().find(|all| !all.contains(&Meaning::Unmodelled));
            claims.add(sentence, whole.unwrap_or(vec![Meaning::Unmodelled]));
        }
    }
    read_asides(sections, words, claims);
    if let Some(advice) = sections.unread() {
        claims.add(advice, vec![Meaning::Unmodelled]);
    }
}

/// The story's sentences, each with whether it is in a list of conditions or steps.
fn placed(story: &[String]) -> Vec<(&String, Place)> {
    let (mut all, mut place) = (Vec::new(), Place::Prose);
    for paragraph in story.split(String::is_empty).filter(|paragraph| !paragraph.is_empty()) {
        let mut awaits_items = false;
        for sentence in paragraph {
            all.push((sentence, place));
            awaits_items = assertion::opens_list(sentence);
            if awaits_items
                || regex!(r"^(?:For example|For instance|Example|예를 들)").is_match(sentence)
            {
                place = Place::List;
            }
        }
        if !awaits_items {
            place = Place::Prose;
        }
    }
    all
}

/// What is said below the examples may be true of them only, so it gives `?` lines and no others.
fn read_asides(sections: &Sections, words: &Vocabulary, claims: &mut Claims) {
    let mut all: Vec<_> =
        sections.notes.iter().map(|sentence| (sentence.clone(), Place::Prose)).collect();
    for line in &sections.explanations {
        // Its label says that the line is about one example.
        let place = if line.starts_with("Explanation") { Place::List } else { Place::Explanation };
        all.extend(notation::sentences(line).into_iter().map(|sentence| (sentence, place)));
    }
    for (sentence, mut place) in all {
        let plain = notation::plain(&sentence, words.is_stdin).replace('`', "");
        if place == Place::Prose && regex!(EXAMPLE).is_match(&plain) {
            place = Place::Explanation;
        }
        let is_promised = is_promise(&plain) || is_assumption(&plain, true);
        let is_promised =
            is_promised && (place == Place::Prose || regex!(EXPLICIT_PROMISE).is_match(&plain));
        let said = if is_promised {
            vec![plain.as_str()]
        } else {
            assertion::find(&plain, place, false, words)
        };
        let is_known =
            |meaning: &Meaning| claims.lines().any(|known| meaning.line() == Some(known));
        let is_news = said.iter().any(|text| !meanings_in(text, words).iter().all(is_known));
        if is_news && !regex!(REMARK).is_match(&plain) {
            claims.add(&sentence, vec![Meaning::Unmodelled]);
        }
    }
}

/// The plain sentence without the qualities that it gives the input in passing, which are claimed.
fn take_qualities(sentence: &str, plain: &str, words: &Vocabulary, claims: &mut Claims) -> String {
    let mut rest = plain.to_owned();
    let Some(described) = description(plain) else { return rest };
    for (pattern, quality) in TABLE.iter() {
        if let Some(found) = pattern.find(described) {
            claims.add(sentence, meanings_of(**quality, described, found.range(), words, claims));
            stance::blank(&mut rest, found.range());
        }
    }
    // The phrase for an order may go on, as in "sorted in increasing order".
    regex!(r"  in (?:\S+ )?(?:\S+creasing|\w+scending) order").replace(&rest, " ").into()
}

/// What a quality at `span` adds to the claims so far.
fn meanings_of(
    quality: Quality,
    text: &str,
    span: Range<usize>,
    words: &Vocabulary,
    claims: &Claims,
) -> Vec<Meaning> {
    match stance::of(text, span.clone()) {
        Stance::Asserted => {}
        Stance::Waived => return Vec::new(),
        Stance::Doubtful => return vec![Meaning::Unmodelled],
    }
    let saying_it: Vec<_> = claims.lines().filter(|line| quality.is_said_by(line)).collect();
    if let (Quality::Graph(facts), []) = (quality, &saying_it[..]) {
        return facts.iter().copied().map(Meaning::Graph).collect();
    }
    let lines = about_neighbours(text, span.clone(), words);
    if !lines.is_empty() && lines.iter().all(|line| claims.admits(line)) {
        let is_new = |line: &Statement| {
            let name = &line.paths()[0].name;
            !saying_it.iter().flat_map(|known| known.paths()).any(|path| path.name == *name)
        };
        return stated(lines.into_iter().filter(is_new));
    }
    // A binary matrix that the story makes for itself is no input.
    let names_an_input = regex!(PATH).find_iter(text).any(|path| {
        words
            .mentions(path.as_str())
            .is_some_and(|all| all[0].variable.dimensions > 0 || all[0].variable.is_text)
    });
    let is_of_the_story = matches!(quality, Quality::Binary) && !names_an_input;
    let is_said = !saying_it.is_empty()
        || quality == Quality::Other
            && text[span].starts_with("exactly")
            && has_exact_count(claims);
    if is_said || is_of_the_story { Vec::new() } else { vec![Meaning::Unmodelled] }
}

/// Whether a line says just how often something comes.
fn has_exact_count(claims: &Claims) -> bool {
    let is_count = |line| {
        lines::comparisons(line)
            .iter()
            .any(|(left, link, _)| matches!(left, Term::Count(_)) && *link == Comparison::Equal)
    };
    claims.lines().any(is_count)
}

/// Takes a readable sentence that is known to restrict the input.
pub fn read_constraint(sentence: &str, words: &Vocabulary, claims: &mut Claims) {
    claims.add(sentence, meanings_in(&notation::plain(sentence, words.is_stdin), words));
}

fn meanings_in(plain: &str, words: &Vocabulary) -> Vec<Meaning> {
    let meanings = sentence::read(plain, words);
    // Korean lists of constraints are in whole sentences, as Baekjoon's input sections are.
    if meanings.contains(&Meaning::Unmodelled) && assertion::is_korean(plain) {
        return prose::read_korean_constraint(plain, words);
    }
    meanings
}

/// Some stories give a bound in passing, as in `N(1 <= N <= 100)`.
pub fn read_bounds(story: &[String], words: &Vocabulary, claims: &mut Claims) {
    for sentence in story {
        let plain = notation::plain(sentence, true);
        for found in regex!(r"\(([^()]*<=[^()]*)\)").captures_iter(&plain) {
            let lines = prose::formulas_in(&found[1], words);
            let mut names = regex!(r"[A-Za-z]\w*").find_iter(&found[1]);
            if names.all(|name| words.mentions(name.as_str()).is_some()) {
                claims.add(sentence, lines);
            } else {
                lines.into_iter().for_each(|line| claims.offer(line));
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
    if mentions.is_empty()
        && regex!("^binary search|^BST").is_match(said)
        && let [tree] = &words.trees[..]
    {
        mentions.extend(words.variable(tree).map(Mention::whole));
    }
    // "Three distinct integers a, b and c".
    if mentions.is_empty() && said.starts_with("distinct integers") {
        let named = regex!(PATH)
            .find_iter(after)
            .filter_map(|path| words.mentions(path.as_str()))
            .flatten();
        mentions.extend(named);
    }
    mentions.dedup_by_key(|mention| &mention.variable.name);
    let subject = Subject::of(mentions);
    if regex!(r"^(?:same|equal) (?:length|size)").is_match(said) {
        return subject.has_one_length().unwrap_or_default();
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
            || lines::comparisons(line).iter().any(|(_, link, _)| *link == Comparison::Unequal)
            || matches!(line, Statement::In(_, Set::Characters(all)) if *all == ['0', '1'])
    });
    lines
}
