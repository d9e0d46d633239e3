//! From a file's statements to the model.

mod forms;
mod paths;
mod rules;
mod terms;

use anyhow::{Result, bail, ensure};
use xtask_model::signature::Signature;

use self::paths::Named;
use super::model::{
    Expr, Form, Kind, Model, Role, RuleKind, ScopeId, TOP, Test, Var, Variable, Whole,
};
use super::range::Range;
use super::syntax::{Chain, Comparison, Entry, Line, Path, Set, Statement, Term};
use crate::{Error, ErrorKind};

const MAX_RELATIONS: usize = 5000;

struct File {
    layout: Option<(usize, Vec<Entry>)>,
    statements: Vec<(usize, Statement)>,
}

struct Compiler<'a> {
    file: &'a File,
    model: Model,
    names: Vec<Named>,
    /// The method whose parameters are in view, besides the constructor's.
    method: Option<usize>,
    /// Each expression that is summed, with its sum over the whole input.
    sums: Vec<(Expr, Var)>,
    line: usize,
}

/// `signature` is `None` in stdin style.
pub fn compile(
    parsed: &[(usize, Line)],
    text: &[String],
    signature: Option<&Signature>,
) -> Result<Model, Error> {
    let mut file = File { layout: None, statements: Vec::new() };
    for (number, line) in parsed.iter().cloned() {
        match line {
            Line::Layout(layout) => file.layout = Some((number, layout.entries)),
            Line::Stated(statement) | Line::Guessed(statement) => {
                file.statements.push((number, statement))
            }
            Line::Comment(_) | Line::Unmodelled(_) | Line::Parameters(_) => {}
        }
    }
    let file = &file;
    let lines = text.to_vec();
    let model = Model { scopes: vec![None], lines, ..Model::default() };
    let mut compiler =
        Compiler { file, model, names: Vec::new(), method: None, sums: Vec::new(), line: 0 };
    compiler.model.whole = match (signature, &file.layout) {
        (Some(signature), None) => compiler.whole_of(signature),
        (None, Some((_, entries))) => Whole::Layout(
            compiler
                .block(entries, TOP)
                .map_err(|why| Error::on_line(compiler.line, ErrorKind::Inapplicable, why))?,
        ),
        (Some(_), Some((line, _))) => {
            let why = anyhow::anyhow!(
                "a function's signature is its layout; delete `input:` and its lines"
            );
            return Err(Error::on_line(*line, ErrorKind::Inapplicable, why));
        }
        (None, None) => {
            return Err(Error::new(
                1,
                ErrorKind::Syntax,
                "line 1: start with `input:`, and the input's lines indented below",
            ));
        }
    };
    compiler.introduce_names();
    for (line, statement) in &file.statements {
        compiler.line = *line;
        let added = compiler.statement(statement);
        added.map_err(|why| Error::in_statement(*line, ErrorKind::Inapplicable, why))?;
    }
    compiler.share_choices();
    Ok(compiler.model)
}

impl Compiler<'_> {
    fn variable(&mut self, name: String, scope: ScopeId, kind: Kind, role: Role) -> Var {
        let line = Some(self.line).filter(|&line| line > 0);
        let limits = Range::ALL;
        self.model.variables.push(Variable {
            name,
            scope,
            kind,
            role,
            limits,
            choices: None,
            line,
        });
        self.model.variables.len() - 1
    }

    fn relate(&mut self, left: Expr, test: Test, right: Expr) {
        self.model.relations.push(self.model.relation(self.line, left, test, right));
    }

    /// Gives a variable to each new name that `==` ties to a known one.
    fn introduce_names(&mut self) {
        let file = self.file;
        let mut equalities = Vec::new();
        for (line, statement) in &file.statements {
            let Statement::Chain(Chain { groups, links }) = statement else { continue };
            let pairs =
                groups.windows(2).zip(links).filter(|(_, link)| **link == Comparison::Equal);
            equalities.extend(pairs.map(|(pair, _)| (*line, pair)));
        }
        // Forward and back, so that `m == n == grid.length` works from either end.
        for &(line, pair) in equalities.iter().chain(equalities.iter().rev()) {
            let paths: Vec<_> = pair.iter().flatten().flat_map(Term::paths).collect();
            if !paths.iter().any(|path| self.is_known(&path.name)) {
                continue;
            }
            self.line = line;
            for path in paths.into_iter().filter(|path| path.steps.is_empty()) {
                if !self.is_known(&path.name) && !self.is_index_letter(&path.name, line) {
                    let var =
                        self.variable(path.name.clone(), TOP, Kind::Integer, Role::Introduced);
                    self.declare(&path.name, Form::Scalar(var));
                }
            }
        }
    }

    fn statement(&mut self, statement: &Statement) -> Result<()> {
        match statement {
            Statement::Chain(Chain { groups, links }) => {
                for (pair, &link) in groups.windows(2).zip(links) {
                    for (left, right) in
                        pair[0].iter().flat_map(|a| pair[1].iter().map(move |b| (a, b)))
                    {
                        let paths = [left.paths(), right.paths()].concat();
                        self.in_each_method(&paths, |own| own.compare(left, link, right))?;
                        let is_bearable = self.model.relations.len() <= MAX_RELATIONS;
                        ensure!(is_bearable, "the file has over {MAX_RELATIONS} comparisons");
                    }
                }
                Ok(())
            }
            Statement::Parts(path, names) => self.in_each_method(&[path], |own| {
                let is_named =
                    |form: &Form| matches!(form, Form::Tuple(it) if it.len() == names.len());
                let fits = own.resolve(path)?.iter().all(|target| is_named(&target.form));
                ensure!(fits, "`{path}` is no list of {} parts", names.len());
                Ok(())
            }),
            Statement::Matches(..) | Statement::Before(..) => bail!("this line is not supported"),
            Statement::In(paths, set) => paths
                .iter()
                .try_for_each(|path| self.in_each_method(&[path], |own| own.restrict(path, set))),
            Statement::Is(subjects, property) => subjects.iter().try_for_each(|subject| {
                let paths: Vec<_> = subject.iter().collect();
                self.in_each_method(&paths, |own| own.rule(subject, property))
            }),
        }
    }

    /// A parameter's name means that parameter of every method that has it.
    fn in_each_method(
        &mut self,
        paths: &[&Path],
        add: impl Fn(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let mut methods: Vec<_> = self.names.iter().map(|named| named.method).collect();
        methods.sort_unstable();
        methods.dedup();
        methods.retain(|&method| {
            let owner = |path: &&Path| Some(self.find(&path.name, method)?.method);
            let is_letter = |path: &&Path| !self.is_known(&path.name);
            paths.iter().any(|path| owner(path) == Some(method))
                && paths.iter().all(|path| owner(path).is_some() || is_letter(path))
        });
        if methods.is_empty() {
            methods.push(None);
        }
        let added = methods.into_iter().try_for_each(|method| {
            self.method = method;
            add(self)
        });
        self.method = None;
        added
    }

    /// `in`, for every value below the path.
    fn restrict(&mut self, path: &Path, set: &Set) -> Result<()> {
        for target in self.resolve(path)? {
            let is_one_row = target.indexes.iter().any(|index| index.row().is_some());
            ensure!(!is_one_row, "`in` is about all of a list, and `{path}` is one element");
            for var in target.form.variables() {
                let variable = &mut self.model.variables[var];
                if variable.role == Role::Length && !matches!(target.form, Form::Scalar(_)) {
                    continue;
                }
                let Some(mut values) = members(set, &variable.kind) else {
                    bail!("`{}` cannot be one of these, because of its type", variable.name);
                };
                values.sort_unstable();
                values.dedup();
                if let Some((earlier, _)) = &variable.choices {
                    values.retain(|value| earlier.binary_search(value).is_ok());
                }
                ensure!(!values.is_empty(), "an earlier line allows `{path}` none of these");
                variable.choices = Some((values, self.line));
            }
        }
        Ok(())
    }

    /// A permutation of a string needs no alphabet of its own.
    fn share_choices(&mut self) {
        let Model { rules, variables, .. } = &mut self.model;
        for rule in rules {
            let RuleKind::PermutationOf(other) = rule.kind else { continue };
            for (from, to) in [(other, rule.keys[0]), (rule.keys[0], other)] {
                variables[to].choices =
                    variables[to].choices.take().or(variables[from].choices.clone());
            }
        }
    }
}

/// A set's members, as a variable of this kind holds them.
fn members(set: &Set, kind: &Kind) -> Option<Vec<i128>> {
    let character = |word: &String| word.parse::<char>().ok().map(|it| it as i128);
    match (set, kind) {
        (Set::Numbers(numbers), Kind::Integer) => Some(numbers.clone()),
        (Set::Characters(all), Kind::Char) => Some(all.iter().map(|&it| it as i128).collect()),
        (Set::Words(words), Kind::Char) => words.iter().map(character).collect(),
        (Set::Words(words), Kind::Word(all)) => {
            Some((0..).zip(all).filter(|(_, it)| words.contains(it)).map(|(at, _)| at).collect())
        }
        (Set::Characters(allowed), Kind::Word(all)) => {
            let fits = |word: &str| word.chars().all(|it| allowed.contains(&it));
            Some((0..).zip(all).filter(|(_, word)| fits(word)).map(|(at, _)| at).collect())
        }
        _ => None,
    }
}
