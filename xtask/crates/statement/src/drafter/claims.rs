//! What a statement claims of its input. A line is admitted only if every example satisfies it.

use xtask_constraints::syntax::{Comparison, Layout, Line, Statement};
use xtask_constraints::{Constraints, Error, ErrorKind, Generator, MissingBound};
use xtask_model::signature::Signature;

use super::guess::Doubt;
use super::reading::graph::GraphFact;
use super::{lines, print};

/// More than any statement has, and few enough to try one by one.
const MAX_CLAIMS: usize = 300;

/// How many lines may be taken back because the generator cannot satisfy them.
const MAX_RETRACTIONS: usize = 5;

/// One thing that a sentence says.
#[derive(Clone, PartialEq)]
pub enum Meaning {
    Stated(Statement),
    Guessed(Statement, Doubt),
    /// It becomes a line once the edges have been found.
    Graph(GraphFact),
    /// It restricts the input in a way that no line says.
    Unmodelled,
}

impl Meaning {
    pub fn line(&self) -> Option<&Statement> {
        match self {
            Self::Stated(line) | Self::Guessed(line, _) => Some(line),
            Self::Graph(_) | Self::Unmodelled => None,
        }
    }
}

pub fn stated(lines: impl IntoIterator<Item = Statement>) -> Vec<Meaning> {
    lines.into_iter().map(Meaning::Stated).collect()
}

pub struct Claim {
    /// The sentence, for a `?` line. `None` if nothing is lost by leaving the claim out.
    pub source: Option<String>,
    pub meaning: Meaning,
    pub standing: Standing,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    /// The file does not say it.
    Open,
    Admitted,
    /// Another line says it.
    Covered,
}

pub struct Claims<'a> {
    signature: Option<&'a Signature>,
    layout: Option<Layout>,
    /// Lines that say which of a layout's names are words or floats, before any claim does.
    declarations: Vec<Statement>,
    inputs: &'a [String],
    all: Vec<Claim>,
}

impl<'a> Claims<'a> {
    pub fn for_function(signature: &'a Signature, inputs: &'a [String]) -> Self {
        Self {
            signature: Some(signature),
            layout: None,
            declarations: Vec::new(),
            inputs,
            all: Vec::new(),
        }
    }

    pub fn for_layout(layout: Layout, declarations: Vec<Statement>, inputs: &'a [String]) -> Self {
        Self { signature: None, layout: Some(layout), declarations, inputs, all: Vec::new() }
    }

    /// Takes what a sentence says. Whatever of it is not admitted leaves the sentence open.
    pub fn add(&mut self, sentence: &str, meanings: Vec<Meaning>) {
        for meaning in meanings {
            self.push(Some(sentence.into()), meaning);
        }
    }

    /// Takes a line that can be done without.
    pub fn offer(&mut self, meaning: Meaning) {
        self.push(None, meaning);
    }

    fn push(&mut self, source: Option<String>, meaning: Meaning) {
        self.all.push(Claim { source, meaning, standing: Standing::Open });
        if self.all.len() > MAX_CLAIMS {
            return;
        }
        // A line may use a name that only a later one introduces, and then it gets another chance.
        let mut untried = self.all.len() - 1..self.all.len();
        while let Some(at) = untried.next() {
            let claim = &self.all[at];
            let (Standing::Open, Some(line)) = (claim.standing, claim.meaning.line()) else {
                continue;
            };
            if self.lines().any(|known| known == line) {
                self.all[at].standing = Standing::Covered;
            } else if self.admits(line) {
                if may_introduce_names(line) {
                    untried = 0..self.all.len();
                }
                self.all[at].standing = Standing::Admitted;
            }
        }
    }

    /// The admitted lines.
    pub fn lines(&self) -> impl Iterator<Item = &Statement> {
        let admitted = self.all.iter().filter(|claim| claim.standing == Standing::Admitted);
        admitted.filter_map(|claim| claim.meaning.line())
    }

    pub fn graph_facts(&self) -> Vec<GraphFact> {
        let fact = |claim: &Claim| match claim.meaning {
            Meaning::Graph(fact) => Some(fact),
            _ => None,
        };
        self.all.iter().filter_map(fact).collect()
    }

    /// Takes `line` for all the claims about the graph that `covers` picks.
    pub fn model_graph(&mut self, line: Statement, covers: impl Fn(GraphFact) -> bool) {
        if !self.admits(&line) {
            return;
        }
        for claim in &mut self.all {
            if matches!(claim.meaning, Meaning::Graph(fact) if covers(fact)) {
                claim.standing = Standing::Covered;
            }
        }
        self.offer(Meaning::Stated(line));
    }

    /// The file so far, with `more` at its end. The admitted lines come first.
    fn compile(&self, more: Option<&Statement>) -> Result<Constraints, Error> {
        let statements = self.lines().chain(&self.declarations).chain(more).cloned();
        let layout = self.layout.clone().map(Line::Layout);
        let lines: Vec<_> = statements.map(Line::Stated).chain(layout).collect();
        Constraints::from_lines(&lines, self.signature)
    }

    pub fn admits(&self, line: &Statement) -> bool {
        self.compile(Some(line)).is_ok_and(|file| self.fits(&file))
    }

    pub fn can_read_examples(&self) -> bool {
        self.compile(None).is_ok_and(|file| self.fits(&file))
    }

    fn fits(&self, file: &Constraints) -> bool {
        self.inputs.iter().all(|input| file.check(input).is_ok())
    }

    fn generator_error(&self) -> Option<Error> {
        self.compile(None).and_then(Generator::new).err()
    }

    pub fn missing_bounds(&self) -> Vec<MissingBound> {
        match self.generator_error().map(|error| error.kind) {
            Some(ErrorKind::Unbounded(missing)) => missing,
            _ => Vec::new(),
        }
    }

    pub fn finish(mut self) -> String {
        // Lines that the examples satisfy may still be more than the generator can.
        for _ in 0..MAX_RETRACTIONS {
            let Some(Error { line: Some(blamed), kind, .. }) = self.generator_error() else {
                break;
            };
            let mut admitted = self.all.iter_mut().filter(|claim| {
                claim.standing == Standing::Admitted && claim.meaning.line().is_some()
            });
            match admitted.nth(blamed - 1) {
                Some(claim) if !matches!(kind, ErrorKind::Unbounded(_)) => claim.retract(),
                _ => break,
            }
        }
        print::file(self.layout.as_ref(), &self.all, &self.missing_bounds())
    }
}

impl Claim {
    fn retract(&mut self) {
        self.standing = Standing::Open;
        if self.source.is_none() {
            self.source = self.meaning.line().map(Statement::to_string);
        }
    }
}

fn may_introduce_names(line: &Statement) -> bool {
    matches!(line, Statement::Parts(..) | Statement::In(..))
        || lines::comparisons(line).iter().any(|(_, link, _)| *link == Comparison::Equal)
}
