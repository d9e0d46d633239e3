//! A file's lines, sorted by what they are.

use xtask_model::signature::same_name;

use crate::syntax::{Comparison, Layout, Line, Parameters, Set, Statement, Step, Term};

/// The name of the answer, unless the input has a value of that name.
pub const ANSWER: &str = "answer";

/// Whether the model has the `~` lines. Even dropped lines decide the types of values.
#[derive(Clone, Copy, PartialEq)]
pub enum Guesses {
    Kept,
    Dropped,
}

#[derive(Default)]
pub struct File {
    pub layout: Option<(usize, Layout)>,
    pub parameters: Vec<Parameters>,
    statements: Vec<(usize, Statement)>,
    /// The line numbers of the statements that have a `~`.
    guessed: Vec<usize>,
    /// All the lines, for messages.
    pub text: Vec<String>,
}

impl File {
    pub fn new(lines: Vec<(usize, Line)>, text: Vec<String>) -> Self {
        let mut file = Self { text, ..Self::default() };
        for (number, line) in lines {
            match line {
                Line::Layout(layout) => file.layout = Some((number, layout)),
                Line::Parameters(parameters) => file.parameters.push(parameters),
                Line::Stated(statement) => file.statements.push((number, statement)),
                Line::Guessed(statement) => {
                    file.statements.push((number, statement));
                    file.guessed.push(number);
                }
                Line::Comment(_) | Line::Unmodelled(_) => {}
            }
        }
        file
    }

    /// Names in a layout must match exactly, since it may have both `n` and `N`.
    pub fn is_same_name(&self, a: &str, b: &str) -> bool {
        if self.layout.is_some() { a == b } else { same_name(a, b) }
    }

    pub fn has_guessed_statements(&self) -> bool {
        !self.guessed.is_empty()
    }

    /// Whether a guess decides how an input is read, so that a case may not fit at all.
    pub fn is_reading_guessed(&self) -> bool {
        let decides_reading = |(line, statement): &(usize, Statement)| {
            self.guessed.contains(line)
                && matches!(statement, Statement::Parts(..) | Statement::In(_, Set::Words(_)))
        };
        self.layout.as_ref().is_some_and(|(_, layout)| layout.is_guess)
            || self.statements.iter().any(decides_reading)
    }

    pub fn statements(&self) -> impl Iterator<Item = &Statement> {
        self.statements.iter().map(|(_, statement)| statement)
    }

    pub fn statements_in_force(
        &self,
        guesses: Guesses,
    ) -> impl Iterator<Item = (usize, &Statement)> {
        let all = self.statements.iter().map(|(line, statement)| (*line, statement));
        all.filter(move |(line, _)| guesses == Guesses::Kept || !self.guessed.contains(line))
    }

    pub fn statement_on(&self, line: usize) -> Option<&Statement> {
        self.statements.iter().find(|(own, _)| *own == line).map(|(_, statement)| statement)
    }

    /// The terms on both sides of each `==`, with their line.
    pub fn equalities(&self) -> Vec<(usize, Vec<&Term>)> {
        let mut equalities = Vec::new();
        for (line, statement) in &self.statements {
            let Statement::Chain(chain) = statement else { continue };
            for (pair, &link) in chain.groups.windows(2).zip(&chain.links) {
                if link == Comparison::Equal {
                    equalities.push((*line, pair.iter().flatten().collect()));
                }
            }
        }
        equalities
    }

    /// Whether a path on this line has the name as an index.
    pub fn is_index_letter(&self, name: &str, line: usize) -> bool {
        let paths = self.statement_on(line).map(Statement::paths).unwrap_or_default();
        let mut steps = paths.iter().flat_map(|path| &path.steps);
        steps.any(|step| matches!(step, Step::Each(letter) if letter == name))
    }

    /// The methods that any line names.
    pub fn named_methods(&self) -> Vec<String> {
        let mut methods: Vec<_> =
            self.parameters.iter().filter_map(|line| line.method.clone()).collect();
        for statement in self.statements() {
            if let Statement::Before(kinds, _) = statement {
                methods.extend(kinds.iter().cloned());
            }
            if let Statement::Chain(chain) | Statement::Before(_, chain) = statement {
                chain.terms().for_each(|term| add_called(term, &mut methods));
            }
        }
        methods.sort();
        methods.dedup();
        methods
    }
}

fn add_called(term: &Term, methods: &mut Vec<String>) {
    match term {
        Term::Calls(method) => methods.push(method.clone()),
        Term::Negated(term) => add_called(term, methods),
        Term::Binary(_, terms) => terms.iter().for_each(|term| add_called(term, methods)),
        _ => {}
    }
}
