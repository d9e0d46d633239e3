//! From a file's lines to the model.
//!
//! First the signature or the layout gives the variables (`forms`, `layout`), whose types may
//! depend on other lines (`hints`). Then each line adds its relations (`terms`), its choices
//! (`choices`) or its rule (`properties`, `pattern`).

mod choices;
mod compiler;
mod contents;
mod count;
pub mod file;
mod forms;
mod hints;
mod layout;
pub mod parameters;
mod paths;
mod pattern;
mod positions;
mod properties;
mod subject;
mod terms;
mod totals;
mod words;

use crate::error::{Error, ErrorKind};
use anyhow::{Result, anyhow, ensure};
use xtask_constraints_core::model::{Form, Format, Kind, Model, Role, TOP};
use xtask_model::signature::Signature;

use self::compiler::Compiler;
use self::contents::contents_of;
use self::file::{ANSWER, File, Guesses};
use crate::syntax::{Chain, Comparison, Path, Set, Statement, Term};

const MAX_RELATIONS: usize = 5000;

/// `signature` is `None` in stdin style.
pub fn compile(
    file: &File,
    signature: Option<&Signature>,
    guesses: Guesses,
) -> Result<Model, Error> {
    let mut compiler = Compiler::new(file, guesses);
    compiler.model.format = compiler
        .format(signature)
        .map_err(|why| Error::on_line(compiler.line, ErrorKind::Inapplicable, why))?;
    compiler.introduce_names();

    let mut statements: Vec<_> = file.statements_in_force(guesses).collect();
    // The lines that give alphabets go first, since other lines depend on them.
    statements.sort_by_key(|(_, statement)| match statement {
        Statement::In(_, Set::ValuesOf(_)) => 2,
        Statement::In(..) => 0,
        Statement::Matches(..) => 1,
        _ => 2,
    });
    for (line, statement) in statements {
        compiler.line = line;
        let added = compiler.statement(statement);
        added.map_err(|why| Error::in_statement(line, ErrorKind::Inapplicable, why))?;
    }
    compiler.relate_to_positions();
    compiler.share_choices();
    compiler.widen_guessed_alphabets();
    compiler.model.contents = contents_of(&compiler.model);
    Ok(compiler.model)
}

impl Compiler<'_> {
    fn format(&mut self, signature: Option<&Signature>) -> Result<Format> {
        match (signature, &self.file.layout) {
            (Some(signature), None) => Ok(self.signature(signature)),
            (None, Some((line, layout))) => {
                self.line = *line;
                Ok(Format::Layout(self.blocks(&layout.entries, TOP)?))
            }
            (Some(_), Some((line, _))) => {
                self.line = *line;
                Err(anyhow!("a function's signature is its layout; delete `input:` and its lines"))
            }
            (None, None) => {
                self.line = 1;
                Err(anyhow!("start with `input:`, and the input's lines indented below"))
            }
        }
    }

    /// Gives a variable to each new name that `==` ties to a known one.
    fn introduce_names(&mut self) {
        let equalities = self.file.equalities();
        // The equalities run forward and then back, so that `m == n == grid.length` works from
        // either end.
        for &(line, pair) in equalities.iter().chain(equalities.iter().rev()) {
            let terms = || pair.iter().flatten();
            let is_about_input = |term: &Term| {
                matches!(term, Term::Calls(_))
                    || term.paths().iter().any(|path| self.is_known(&path.name))
            };
            if !terms().any(is_about_input) {
                continue;
            }
            self.line = line;
            for path in terms().flat_map(Term::paths).filter(|path| path.steps.is_empty()) {
                let name = &path.name;
                if !self.is_known(name) && !self.file.is_index_letter(name, line) && name != ANSWER
                {
                    let var = self.variable(name.clone(), TOP, Kind::Integer, Role::Introduced);
                    self.declare(name, Form::Scalar(var));
                }
            }
        }
    }

    fn statement(&mut self, statement: &Statement) -> Result<()> {
        match statement {
            Statement::Chain(chain) => self.chain(chain)?,
            Statement::Before(kinds, chain) => {
                for kind in kinds {
                    self.before(kind, chain)?;
                }
            }
            Statement::Parts(path, names) => self.in_each_branch(&[path], |own| {
                let is_named =
                    |form: &Form| matches!(form, Form::Tuple(parts) if parts.len() == names.len());
                let fits = own.resolve(path)?.iter().all(|target| is_named(&target.form));
                ensure!(fits, "`{path}` is no list of {} parts", names.len());
                Ok(())
            })?,
            Statement::In(paths, set) => {
                for path in paths {
                    self.in_each_branch(&[path], |own| own.restrict(path, set))?;
                }
            }
            Statement::Matches(paths, pattern) => {
                for path in paths {
                    self.in_each_branch(&[path], |own| own.pattern(path, pattern))?;
                }
            }
            Statement::Is(subjects, property) => {
                for subject in subjects {
                    let paths: Vec<_> = subject.iter().collect();
                    self.in_each_branch(&paths, |own| own.property(subject, property))?;
                }
            }
        }
        Ok(())
    }

    fn chain(&mut self, chain: &Chain) -> Result<()> {
        if let Some(grid) = mirrored_grid(chain) {
            return self.in_each_branch(&[&grid], |own| {
                let targets = own.resolve(&grid)?;
                own.symmetric(&grid, &targets)
            });
        }
        for (left, link, right) in chain.comparisons() {
            let paths = [left.paths(), right.paths()].concat();
            self.in_each_branch(&paths, |own| own.compare(left, link, right))?;
        }
        Ok(())
    }

    fn before(&mut self, kind: &str, chain: &Chain) -> Result<()> {
        self.is_before = true;
        for branch in self.branches_named(kind)? {
            self.branch = Some(branch);
            for (left, link, right) in chain.comparisons() {
                self.compare(left, link, right)?;
            }
        }
        (self.branch, self.is_before) = (None, false);
        Ok(())
    }

    /// Calls `add` for each branch that has the names of these paths. So a line about a parameter
    /// holds for every method with that parameter, and likewise under `one of:`.
    fn in_each_branch(
        &mut self,
        paths: &[&Path],
        add: impl Fn(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let mut branches: Vec<_> =
            [None].into_iter().chain(self.model.branches.ids().map(Some)).collect();
        branches.retain(|&branch| {
            let owner = |path: &&Path| Some(self.find(&path.name, branch)?.branch);
            let is_letter = |path: &&Path| !self.is_known(&path.name);
            paths.iter().any(|path| owner(path) == Some(branch))
                && paths.iter().all(|path| owner(path).is_some() || is_letter(path))
        });
        if branches.is_empty() {
            branches.push(None);
        }
        for branch in branches {
            self.branch = branch;
            add(self)?;
            let is_within_limit = self.model.relations.len() <= MAX_RELATIONS;
            ensure!(is_within_limit, "the file has over {MAX_RELATIONS} comparisons");
        }
        self.branch = None;
        Ok(())
    }
}

/// The `A` of `A[i][j] == A[j][i]`.
fn mirrored_grid(chain: &Chain) -> Option<Path> {
    let comparisons: Vec<_> = chain.comparisons().collect();
    let [(Term::Path(a), Comparison::Equal, Term::Path(b))] = comparisons[..] else { return None };
    match (&a.steps[..], &b.steps[..]) {
        ([i, j], [k, l])
            if a.name == b.name && i != j && (i, j) == (l, k) && i.is_letter() && j.is_letter() =>
        {
            Some(Path::named(&a.name))
        }
        _ => None,
    }
}
