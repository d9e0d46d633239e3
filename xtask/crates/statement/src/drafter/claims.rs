//! What a statement claims of its input. A line is admitted only if every sample satisfies it.

use xtask_constraints::syntax::{
    self, Layout, Line, Parameters, Path, Property, Statement, Step, Term,
};
use xtask_constraints::{Constraints, Error, ErrorKind, Generator, Lack, MissingBound};
use xtask_model::signature::{Function, Signature};

use super::meaning::{GraphFact, Meaning, Reason};
use super::{lines, powers};

/// Only this many claims are tried, and the rest become `?` lines. No real statement has so many.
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
    /// No line says the claim, so its sentence becomes a `?` line.
    Open,
    Admitted,
    /// Another line says the same.
    Covered,
    /// The samples satisfy the claim, but the generator cannot make an input that does.
    Retracted,
}

#[derive(Default)]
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
        Self { signature: Some(signature), inputs, ..Self::default() }
    }

    pub fn for_layout(layout: Layout, declarations: Vec<Statement>, inputs: &'a [String]) -> Self {
        Self { layout: Some(layout), declarations, inputs, ..Self::default() }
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

    /// Offers a line as a guess.
    pub fn guess(&mut self, line: Statement, reason: Reason) {
        self.offer(Meaning::Guessed(line, reason));
    }

    fn push(&mut self, source: Option<String>, mut meaning: Meaning) {
        if let Meaning::Stated(line) | Meaning::Guessed(line, _) = &mut meaning {
            lines::join_single_values(line);
        }
        self.all.push(Claim { source, meaning, status: Status::Open });
        if self.all.len() > MAX_CLAIMS {
            return;
        }
        // An open claim may use a name that a later line introduces. After such a line, all the
        // open claims are tried again.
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
        self.all.iter().filter(|claim| claim.is_open()).filter_map(|claim| claim.source.as_ref())
    }

    pub fn has_graph_fact(&self, fact: GraphFact) -> bool {
        self.all.iter().any(|claim| claim.meaning == Meaning::Graph(fact))
    }

    /// Adds a line, if the samples satisfy it, in place of the `covered` graph facts.
    pub fn model_graph(&mut self, line: Statement, covered: &[GraphFact]) {
        if !self.admits(&line) {
            return;
        }
        for claim in &mut self.all {
            if matches!(&claim.meaning, Meaning::Graph(fact) if covered.contains(fact)) {
                claim.status = Status::Covered;
            }
        }
        self.offer(Meaning::Stated(line));
    }

    /// Turns a stated line into a guess if it has one of the `doubtful` powers, and the samples
    /// satisfy it with the page's plain number too.
    pub fn mark_doubtful_powers(&mut self, doubtful: &[Term]) {
        for at in 0..self.all.len() {
            if let Meaning::Stated(line) = &self.all[at].meaning
                && powers::as_copied(line, doubtful).is_some_and(|plain| self.admits(&plain))
            {
                self.all[at].meaning = Meaning::Guessed(line.clone(), Reason::Power);
            }
        }
    }

    /// Tries each comparison of an open chain alone, as a guess: `a < b` may hold where
    /// `a < b < c` does not.
    pub fn offer_links_of_open_chains(&mut self) {
        let open = self.all.iter().filter(|claim| claim.is_open() && claim.source.is_some());
        let mut links = Vec::new();
        for line in open.filter_map(|claim| claim.meaning.line()) {
            if let Statement::Chain(chain) = line
                && chain.links.len() > 1
            {
                for (pair, &link) in chain.groups.windows(2).zip(&chain.links) {
                    links.push(lines::relate(pair[0].clone(), link, pair[1].clone()));
                }
            }
        }
        for link in links {
            self.guess(link, Reason::PartOfSentence);
        }
    }

    /// What the samples have at a path: characters as their codes, and floats in billionths.
    pub fn values_of(&self, path: &Path) -> Vec<i128> {
        let Ok(file) = self.compile(None) else { return Vec::new() };
        self.inputs.iter().flat_map(|input| file.values_in(input, &path.to_string())).collect()
    }

    /// The file so far, with the line `more`. The admitted lines come first, so that the line
    /// number in an error picks one of them.
    fn compile(&self, more: Option<&Statement>) -> Result<Constraints, Error> {
        let statements = self.lines().chain(&self.declarations).chain(more).cloned();
        // A guessed layout has to fit the samples like any other.
        let layout =
            self.layout.clone().map(|layout| Line::Layout(Layout { is_guess: false, ..layout }));
        let lines: Vec<_> = statements.map(Line::Stated).chain(layout).collect();
        Constraints::from_lines(&lines, self.signature)
    }

    pub fn admits(&self, line: &Statement) -> bool {
        can_be_written(&Line::Stated(line.clone()))
            && self.compile(Some(line)).is_ok_and(|file| self.fits(&file))
    }

    pub fn can_read_samples(&self) -> bool {
        self.layout.iter().cloned().map(Line::Layout).all(|layout| can_be_written(&layout))
            && self.compile(None).is_ok_and(|file| self.fits(&file))
    }

    fn fits(&self, file: &Constraints) -> bool {
        self.inputs.iter().all(|input| file.check(input).is_ok())
    }

    /// The values that the generator still needs a bound for.
    ///
    /// On the way, this takes back any line for which the generator cannot make an input.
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
        let parameters = self.signature.into_iter().flat_map(parameters);
        head.extend(parameters.map(Line::Parameters).filter(can_be_written));
        // A word needs no declaration, because its alphabet shows its type. A float needs one,
        // because its bounds may be whole numbers.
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
    /// Whether the file has no line for the claim.
    fn is_open(&self) -> bool {
        matches!(self.status, Status::Open | Status::Retracted)
    }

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
    matches!(line, Statement::Parts(..) | Statement::In(..)) || lines::has_equality(line)
}
