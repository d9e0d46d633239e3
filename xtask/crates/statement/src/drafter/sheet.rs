//! The file being drafted. A line goes in only if it parses and every example satisfies it.

use xtask_constraints::{Constraints, Generator, Unbounded};
use xtask_model::signature::Signature;
use xtask_model::text::wording::clip;

use super::phrases::GraphFact;
use crate::regex;

/// What one sentence claims.
struct Claim {
    /// For a `?` line. `None` if nothing is lost by leaving the claim out.
    sentence: Option<String>,
    waiting: Vec<String>,
    accepted: Vec<String>,
    /// It says more than its lines do.
    is_partial: bool,
    graph: Option<GraphFact>,
}

pub struct Sheet<'a> {
    signature: Option<&'a Signature>,
    inputs: &'a [String],
    /// The layout, if there is one.
    head: String,
    /// Lines that let the examples be read before the real ones are in.
    scaffolding: String,
    claims: Vec<Claim>,
}

/// More than any statement has, and few enough to try one by one.
const MAX_CLAIMS: usize = 150;

impl<'a> Sheet<'a> {
    pub fn new(
        signature: Option<&'a Signature>,
        inputs: &'a [String],
        head: String,
        scaffolding: String,
    ) -> Self {
        Self { signature, inputs, head, scaffolding, claims: Vec::new() }
    }

    pub fn claim(&mut self, sentence: Option<&str>, lines: Vec<String>, is_partial: bool) {
        let sentence = sentence.map(|it| clip(it, 300).into_owned());
        self.claims.push(Claim {
            sentence,
            waiting: lines,
            accepted: Vec::new(),
            is_partial,
            graph: None,
        });
        if self.claims.len() <= MAX_CLAIMS {
            self.settle();
        }
    }

    pub fn leave_open(&mut self, sentence: &str) {
        self.claim(Some(sentence), Vec::new(), true);
    }

    pub fn claim_graph(&mut self, sentence: &str, fact: GraphFact) {
        self.leave_open(sentence);
        self.claims.last_mut().into_iter().for_each(|claim| claim.graph = Some(fact));
    }

    pub fn lines(&self) -> impl Iterator<Item = &String> {
        self.claims.iter().flat_map(|claim| &claim.accepted)
    }

    pub fn graph_facts(&self) -> Vec<GraphFact> {
        self.claims.iter().filter_map(|claim| claim.graph).collect()
    }

    /// Takes `line` for all the claims about the graph that `covers` picks.
    pub fn model_graph(&mut self, line: String, covers: impl Fn(GraphFact) -> bool) {
        if self.admits(&line) {
            let covered = self.claims.iter_mut().filter(|claim| claim.graph.is_some_and(&covers));
            covered.for_each(|claim| claim.is_partial = false);
            self.claim(None, vec![line], false);
        }
    }

    pub fn admits(&self, line: &str) -> bool {
        let lines: String = self.lines().map(|line| format!("{line}\n")).collect();
        let text = format!("{}{}{lines}{line}\n", self.head, self.scaffolding);
        let constraints = Constraints::parse(&text, self.signature);
        constraints.is_ok_and(|it| self.inputs.iter().all(|input| it.check(input).is_ok()))
    }

    /// A line may use a name that only a later one introduces, so each new line gives the
    /// waiting ones another chance.
    fn settle(&mut self) {
        let mut open = self.claims.len() - 1..self.claims.len();
        while let Some(at) = open.next() {
            for line in std::mem::take(&mut self.claims[at].waiting) {
                if self.lines().any(|known| *known == line) {
                    continue;
                }
                if !self.admits(&line) {
                    self.claims[at].waiting.push(line);
                    continue;
                }
                if line.contains('=') && !line.contains("<=")
                    || line.contains("==")
                    || line.contains(" in ")
                {
                    open = 0..self.claims.len();
                }
                self.claims[at].accepted.push(line);
            }
        }
    }

    fn text(&self) -> String {
        let mut lines = as_chains(self.lines());
        for claim in self.claims.iter().filter(|it| it.is_partial || !it.waiting.is_empty()) {
            let open = claim.sentence.as_ref().map(|sentence| format!("? {sentence}"));
            lines.extend(open.filter(|open| !lines.contains(open)));
        }
        lines.truncate(MAX_CLAIMS);
        lines.iter().fold(self.head.clone(), |text, line| text + line + "\n")
    }

    /// The values that still lack a bound, each with a line that would give it one.
    pub fn lacking(&self) -> Vec<(String, String)> {
        let text = self.text() + &self.scaffolding;
        let error = Constraints::parse(&text, self.signature).and_then(Generator::new).err();
        error.and_then(|error| Some(error.downcast::<Unbounded>().ok()?.wanted)).unwrap_or_default()
    }

    pub fn finish(mut self) -> String {
        // Lines that the examples satisfy may still be more than the generator can.
        for _ in 0..5 {
            let text = self.text();
            let error = Constraints::parse(&text, self.signature).and_then(Generator::new).err();
            let message = error
                .filter(|it| !it.is::<Unbounded>())
                .map(|it| it.to_string())
                .unwrap_or_default();
            let blamed =
                regex!(r"line (\d+)").captures(&message).and_then(|it| it[1].parse::<usize>().ok());
            let Some(line) = blamed.and_then(|number| text.lines().nth(number - 1)) else { break };
            let is_in_line = |own: &String| line == own || line.ends_with(&format!("= {own}"));
            let Some(claim) = self.claims.iter_mut().find(|it| it.accepted.iter().any(is_in_line))
            else {
                break;
            };
            claim.accepted.retain(|own| !is_in_line(own));
            claim.is_partial = true;
            claim.sentence.get_or_insert(line.into());
        }
        let wanted =
            self.lacking().into_iter().map(|(_, example)| format!("{TO_FILL_IN}{example}\n"));
        wanted.fold(self.text(), |text, hint| text + &hint)
    }
}

/// Writes `x <= 9` and then `1 <= x` as one line, and drops a lower bound that is there already.
fn as_chains<'a>(lines: impl Iterator<Item = &'a String>) -> Vec<String> {
    let mut joined: Vec<String> = Vec::new();
    for line in lines {
        let lower = regex!(r"^-?[\d^]+ <=? ([^<>=]+)$").captures(line);
        let is_upper = |last: &&mut String| {
            lower.as_ref().is_some_and(|it| last.starts_with(&format!("{} <", &it[1])))
        };
        let implies = |known: &String| {
            let (least, rest) = known.split_once(" <= ").unwrap_or_default();
            let is_as_high =
                least.parse::<u64>().is_ok_and(|it| it > 0) && line.starts_with("1 <= ");
            known.starts_with(&format!("{line} <"))
                || is_as_high && rest.starts_with(&format!("{} <", &line[5..]))
        };
        if lower.is_some() && joined.iter().any(implies) {
            continue;
        }
        match joined.last_mut().filter(is_upper).zip(lower.as_ref()) {
            Some((last, lower)) => last.replace_range(..lower[1].len(), line),
            None => joined.push(line.clone()),
        }
    }
    joined
}

/// Starts the comment for a value that has no bound yet.
pub const TO_FILL_IN: &str = "# Fill in a line such as: ";
