//! What a statement claims of its input. A line is admitted only if every example satisfies it.

use xtask_constraints::syntax::{
    self, Comparison, Layout, Line, Parameters, Path, Property, Statement, Step,
};
use xtask_constraints::{Constraints, Error, ErrorKind, Generator, Lack, MissingBound};
use xtask_model::signature::{Function, Signature};

use super::lines;
use super::meaning::{Doubt, GraphFact, Meaning};

/// Claims past this number are not tried, and become `?` lines. No real statement has so many.
const MAX_CLAIMS: usize = 300;

/// How many lines may be taken back because the generator cannot satisfy them.
const MAX_RETRACTIONS: usize = 5;

struct Claim {
    /// The sentence, for a `?` line. `None` if nothing is lost by leaving the claim out.
    source: Option<String>,
    meaning: Meaning,
    status: Status,
}

#[derive(Clone, Copy, PartialEq)]
enum Status {
    /// No line says it, so its sentence becomes a `?` line.
    Open,
    Admitted,
    /// Another line says it.
    Covered,
    /// The examples satisfy it, and the generator cannot.
    Retracted,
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

    /// Adds what a sentence says. If any meaning is not admitted, the sentence becomes a `?` line.
    pub fn add(&mut self, sentence: &str, meanings: Vec<Meaning>) {
        for meaning in meanings {
            self.push(Some(sentence.into()), meaning);
        }
    }

    /// Adds an optional line. If it is not admitted, no `?` line takes its place.
    pub fn offer(&mut self, meaning: Meaning) {
        self.push(None, meaning);
    }

    fn push(&mut self, source: Option<String>, mut meaning: Meaning) {
        if let Meaning::Stated(line) | Meaning::Guessed(line, _) = &mut meaning {
            lines::join_single_values(line);
        }
        self.all.push(Claim { source, meaning, status: Status::Open });
        if self.all.len() > MAX_CLAIMS {
            return;
        }
        // A line may use a name that only a later one introduces, and then it gets another chance.
        let mut untried = self.all.len() - 1..self.all.len();
        while let Some(at) = untried.next() {
            let claim = &self.all[at];
            let (Status::Open, Some(line)) = (claim.status, claim.meaning.line()) else {
                continue;
            };
            if self.lines().any(|known| known == line) {
                self.all[at].status = Status::Covered;
            } else if self.admits(line) {
                if may_introduce_names(line) {
                    untried = 0..self.all.len();
                }
                self.all[at].status = Status::Admitted;
            }
        }
    }

    pub fn admitted(&self) -> impl Iterator<Item = &Meaning> {
        let admitted = self.all.iter().filter(|claim| claim.status == Status::Admitted);
        admitted.map(|claim| &claim.meaning)
    }

    /// The admitted lines.
    pub fn lines(&self) -> impl Iterator<Item = &Statement> {
        self.admitted().filter_map(Meaning::line)
    }

    /// The sentences that will be `?` lines.
    pub fn open_sentences(&self) -> impl Iterator<Item = &String> {
        let is_open = |claim: &&Claim| matches!(claim.status, Status::Open | Status::Retracted);
        self.all.iter().filter(is_open).filter_map(|claim| claim.source.as_ref())
    }

    pub fn graph_facts(&self) -> Vec<GraphFact> {
        let fact = |claim: &Claim| match claim.meaning {
            Meaning::Graph(fact) => Some(fact),
            _ => None,
        };
        self.all.iter().filter_map(fact).collect()
    }

    /// Adds a line, if the examples satisfy it, in place of the graph facts that `covers` picks.
    pub fn model_graph(&mut self, meaning: Meaning, covers: impl Fn(GraphFact) -> bool) {
        if !meaning.line().is_some_and(|line| self.admits(line)) {
            return;
        }
        for claim in &mut self.all {
            if matches!(claim.meaning, Meaning::Graph(fact) if covers(fact)) {
                claim.status = Status::Covered;
            }
        }
        self.offer(meaning);
    }

    /// Makes guesses of the stated lines that `is_doubtful` picks.
    pub fn doubt(&mut self, doubt: Doubt, is_doubtful: impl Fn(&Self, &Statement) -> bool) {
        for at in 0..self.all.len() {
            if let Meaning::Stated(line) = &self.all[at].meaning
                && is_doubtful(self, line)
            {
                self.all[at].meaning = Meaning::Guessed(line.clone(), doubt);
            }
        }
    }

    /// A chain that was not admitted whole may have links that hold.
    pub fn offer_links_of_open_chains(&mut self) {
        let open = self.all.iter().filter(|claim| {
            matches!(claim.status, Status::Open | Status::Retracted) && claim.source.is_some()
        });
        let mut links = Vec::new();
        for line in open.filter_map(|claim| claim.meaning.line()) {
            if let Statement::Chain(chain) = line
                && chain.links.len() > 1
            {
                links.extend(
                    chain
                        .groups
                        .windows(2)
                        .zip(&chain.links)
                        .map(|(pair, &link)| lines::chain(pair.into(), link)),
                );
            }
        }
        for link in links {
            self.offer(Meaning::Guessed(link, Doubt::PartOfSentence));
        }
    }

    /// What the examples have at a path: characters as their codes, and floats in billionths.
    pub fn values_of(&self, path: &Path) -> Vec<i128> {
        let Ok(file) = self.compile(None) else { return Vec::new() };
        self.inputs.iter().flat_map(|input| file.values_in(input, &path.to_string())).collect()
    }

    /// The file so far, with `more` at its end. The admitted lines come first.
    fn compile(&self, more: Option<&Statement>) -> Result<Constraints, Error> {
        let statements = self.lines().chain(&self.declarations).chain(more).cloned();
        // A guessed layout has to fit the examples like any other.
        let layout =
            self.layout.clone().map(|layout| Line::Layout(Layout { is_guess: false, ..layout }));
        let lines: Vec<_> = statements.map(Line::Stated).chain(layout).collect();
        Constraints::from_lines(&lines, self.signature)
    }

    pub fn admits(&self, line: &Statement) -> bool {
        can_be_written(&Line::Stated(line.clone()))
            && self.compile(Some(line)).is_ok_and(|file| self.fits(&file))
    }

    pub fn can_read_examples(&self) -> bool {
        self.layout.iter().cloned().map(Line::Layout).all(|layout| can_be_written(&layout))
            && self.compile(None).is_ok_and(|file| self.fits(&file))
    }

    fn fits(&self, file: &Constraints) -> bool {
        self.inputs.iter().all(|input| file.check(input).is_ok())
    }

    /// The values that the generator still needs a bound for.
    ///
    /// Lines that the examples satisfy may be more than the generator can, and are taken back.
    pub fn missing_bounds(&mut self) -> Vec<MissingBound> {
        for _ in 0..MAX_RETRACTIONS {
            let Err(error) = self.compile(None).and_then(Generator::new) else { break };
            if let ErrorKind::Unbounded(missing) = error.kind {
                return if missing.is_empty() { self.lengths_on(error.line) } else { missing };
            }
            let is_line = |claim: &&mut Claim| {
                claim.status == Status::Admitted && claim.meaning.line().is_some()
            };
            let mut admitted = self.all.iter_mut().filter(is_line);
            let Some(claim) = error.line.and_then(|line| admitted.nth(line - 1)) else { break };
            claim.retract();
        }
        Vec::new()
    }

    /// The lengths on a line. When two lengths are equal and neither has a bound, the generator
    /// names only the line.
    fn lengths_on(&self, line: Option<usize>) -> Vec<MissingBound> {
        let Some(line) = line.and_then(|line| self.lines().nth(line - 1)) else {
            return Vec::new();
        };
        let lengths = line.paths().into_iter().filter(|path| path.steps == [Step::Length]);
        lengths
            .map(|path| MissingBound { name: path.to_string(), lack: Lack::UpperBound })
            .collect()
    }

    /// The lines that come before the claims: the layout or the parameters, and the floats.
    pub fn head(&self) -> Vec<Line> {
        let mut head = Vec::from_iter(self.layout.clone().map(Line::Layout));
        head.extend(
            self.signature
                .into_iter()
                .flat_map(parameters)
                .map(Line::Parameters)
                .filter(can_be_written),
        );
        // An alphabet shows that a name is a word, but whole bounds do not show a float.
        let is_needed = |line: &&Statement| {
            let Statement::Is(names, Property::Real { .. }) = line else { return false };
            !self.lines().any(|known| match known {
                Statement::Is(others, Property::Real { .. }) => others.contains(&names[0]),
                _ => false,
            })
        };
        head.extend(self.declarations.iter().filter(is_needed).cloned().map(Line::Stated));
        head
    }
}

impl Claim {
    fn retract(&mut self) {
        self.status = Status::Retracted;
        if let (None, Meaning::Stated(line)) = (&self.source, &self.meaning) {
            self.source = Some(line.to_string());
        }
    }
}

/// The `parameters` lines, which let a solution use other names than the statement does.
fn parameters(signature: &Signature) -> Vec<Parameters> {
    let of = |method: Option<String>, function: &Function| {
        let names = function
            .parameters
            .iter()
            .map(|parameter| parameter.name.trim_start_matches("r#").into());
        Parameters { method, names: names.collect() }
    };
    match signature {
        Signature::Function(function) => vec![of(None, function)],
        Signature::Design(design) => {
            let methods = design.methods.iter().flat_map(|method| &method.function);
            let mut all = vec![of(None, &design.constructor)];
            all.retain(|constructor| !constructor.names.is_empty());
            all.extend(methods.map(|function| of(Some(function.name.clone()), function)));
            all
        }
    }
}

/// Whether the line parses once it is printed. A name with a space in it does not.
fn can_be_written(line: &Line) -> bool {
    syntax::parse(&line.to_string()).is_ok()
}

fn may_introduce_names(line: &Statement) -> bool {
    matches!(line, Statement::Parts(..) | Statement::In(..))
        || lines::comparisons(line).iter().any(|(_, link, _)| *link == Comparison::Equal)
}
