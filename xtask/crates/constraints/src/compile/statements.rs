//! Compiles one line, once for each branch that the line is about.

use anyhow::{Result, ensure};

use super::choices::add_choices;
use super::compiler::Compiler;
use super::paths::resolve;
use super::pattern::add_pattern;
use super::properties::{add_property, add_symmetric};
use super::terms::add_comparison;
use super::totals::branches_named;
use crate::model::Form;
use crate::syntax::{Chain, Comparison, Path, Statement, Term};

const MAX_RELATIONS: usize = 5000;

pub fn add_statement(compiler: &mut Compiler, statement: &Statement) -> Result<()> {
    match statement {
        Statement::Chain(chain) => add_chain(compiler, chain)?,
        Statement::Before(kinds, chain) => {
            for kind in kinds {
                add_before(compiler, kind, chain)?;
            }
        }
        Statement::Parts(path, names) => in_each_branch(compiler, &[path], &|compiler| {
            let is_named =
                |form: &Form| matches!(form, Form::Tuple(parts) if parts.len() == names.len());
            let fits = resolve(compiler, path)?.iter().all(|target| is_named(&target.form));
            ensure!(fits, "`{path}` is no list of {} parts", names.len());
            Ok(())
        })?,
        Statement::In(paths, set) => {
            for path in paths {
                in_each_branch(compiler, &[path], &|compiler| add_choices(compiler, path, set))?;
            }
        }
        Statement::Matches(paths, pattern) => {
            for path in paths {
                in_each_branch(compiler, &[path], &|compiler| {
                    add_pattern(compiler, path, pattern)
                })?;
            }
        }
        Statement::Is(subjects, property) => {
            for subject in subjects {
                let paths: Vec<_> = subject.iter().collect();
                in_each_branch(compiler, &paths, &|compiler| {
                    add_property(compiler, subject, property)
                })?;
            }
        }
    }
    Ok(())
}

fn add_chain(compiler: &mut Compiler, chain: &Chain) -> Result<()> {
    if let Some(grid) = mirrored_grid(chain) {
        return in_each_branch(compiler, &[&grid], &|compiler| {
            let targets = resolve(compiler, &grid)?;
            add_symmetric(compiler, &grid, &targets)
        });
    }
    for (left, link, right) in chain.comparisons() {
        let paths = [left.paths(), right.paths()].concat();
        in_each_branch(compiler, &paths, &|compiler| add_comparison(compiler, left, link, right))?;
    }
    Ok(())
}

fn add_before(compiler: &mut Compiler, kind: &str, chain: &Chain) -> Result<()> {
    compiler.is_before = true;
    for branch in branches_named(compiler, kind)? {
        compiler.branch = Some(branch);
        for (left, link, right) in chain.comparisons() {
            add_comparison(compiler, left, link, right)?;
        }
    }
    (compiler.branch, compiler.is_before) = (None, false);
    Ok(())
}

/// Calls `add` for each branch that has the names of these paths. So a line about a parameter
/// holds for every method with that parameter, and likewise under `one of:`.
fn in_each_branch(
    compiler: &mut Compiler,
    paths: &[&Path],
    add: &dyn Fn(&mut Compiler) -> Result<()>,
) -> Result<()> {
    let mut branches = vec![None];
    branches.extend(compiler.model.branches.ids().map(Some));
    branches.retain(|&branch| {
        let owner = |path: &&Path| Some(compiler.find(&path.name, branch)?.branch);
        let is_letter = |path: &&Path| !compiler.is_known(&path.name);
        paths.iter().any(|path| owner(path) == Some(branch))
            && paths.iter().all(|path| owner(path).is_some() || is_letter(path))
    });
    if branches.is_empty() {
        branches.push(None);
    }
    for branch in branches {
        compiler.branch = branch;
        add(compiler)?;
        let is_within_limit = compiler.model.relations.len() <= MAX_RELATIONS;
        ensure!(is_within_limit, "the file has over {MAX_RELATIONS} comparisons");
    }
    compiler.branch = None;
    Ok(())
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
