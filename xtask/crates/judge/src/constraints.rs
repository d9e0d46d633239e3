//! A problem's `constraints.txt`, read together with its function's signature.

use anyhow::{Context, Result};
use xtask_constraints::{Constraints, Generator, named_methods};
use xtask_language::Source;
use xtask_model::failure::Fault;
use xtask_model::signature::{Signature, same_name};
use xtask_model::site::Style;
use xtask_model::text;
use xtask_model::text::wording::{shown, tool};
use xtask_workspace::Helper;

use crate::build::Submission;
use crate::signature::{Called, clues, example_inputs};
use crate::task::Task;

/// What a search gets from `constraints.txt`.
pub struct Loaded {
    /// `None` if the problem has no such file.
    pub generator: Result<Option<Generator>, Fault>,
    /// Methods that look like the problem's own, but that no case calls and the file does not fit.
    pub methods_left_out: Vec<String>,
}

pub fn for_generating(task: &Task, submission: &Submission) -> Loaded {
    let mut methods_left_out = Vec::new();
    let finish = |constraints| Ok(Generator::new(constraints)?);
    let generator = load(task, submission, &finish, &mut methods_left_out).map_err(Fault::from);
    Loaded { generator, methods_left_out }
}

/// Inputs can be checked even while some bounds are missing. `None` if there is no such file.
pub fn for_checking(task: &Task) -> Result<Option<Constraints>, Fault> {
    Ok(load(task, &Submission::Solution, &Ok, &mut Vec::new())?)
}

fn load<T>(
    task: &Task,
    submission: &Submission,
    finish: &dyn Fn(Constraints) -> Result<T>,
    methods_left_out: &mut Vec<String>,
) -> Result<Option<T>> {
    let Some(path) = task.problem.helper(Helper::Constraints) else { return Ok(None) };
    let text = text::read(&path)?;
    let load = |signature: Option<&Signature>| {
        let parsed = Constraints::parse(&text, signature).map_err(anyhow::Error::from);
        parsed.and_then(finish).map(Some).with_context(|| shown(&path))
    };
    if task.problem.site().style == Style::Stdin {
        return load(None);
    }
    // Python cannot say which strings are characters, so that reading is tried second.
    let load_either_way = |mut signature: Signature| {
        load(Some(&signature)).or_else(|error| {
            signature.fill_in(&example_inputs(&task.cases), true);
            load(Some(&signature)).or(Err(error))
        })
    };

    let source = declaring_source(task, submission)?;
    let Called { mut signature, mut guessed } =
        Called::read(&task.problem, &task.cases, &source, &named_methods(&text))?;
    if guessed.is_empty() {
        return load_either_way(signature);
    }
    // A method that the reference lacks is only a private helper of the solution.
    if let Some(reference) = reference_signature(task) {
        let is_shared = |name: &String| reference.functions().any(|own| same_name(&own.name, name));
        let (shared, unshared): (Vec<_>, Vec<_>) = guessed.into_iter().partition(is_shared);
        remove_methods(&mut signature, &unshared);
        guessed = shared;
    }
    load_either_way(signature.clone()).or_else(|_| {
        remove_methods(&mut signature, &guessed);
        *methods_left_out = guessed;
        load_either_way(signature)
    })
}

fn reference_source(task: &Task) -> Option<Source> {
    Source::helper(&task.problem.root, &task.problem.helper(Helper::Reference)?).ok()
}

fn reference_signature(task: &Task) -> Option<Signature> {
    let source = reference_source(task)?.with_adapter_of(&task.problem).ok()?;
    source.signature(task.problem.site(), &clues(&task.config, &task.cases)).ok()
}

fn declaring_source(task: &Task, submission: &Submission) -> Result<Source> {
    if let Submission::Source(source) = submission {
        return Ok(source.clone());
    }
    let own = Submission::solution_of(&task.problem).ok();
    let own = own.filter(|source| !source.awaits_starter());
    own.or_else(|| reference_source(task)).with_context(|| {
        let new = format!("{} new {} --paste", tool(), task.problem.name);
        format!("inputs need the function's signature; copy the starter code, then `{new}`")
    })
}

fn remove_methods(signature: &mut Signature, names: &[String]) {
    if let Signature::Design(design) = signature {
        design.methods.retain(|method| !names.iter().any(|name| same_name(name, &method.name)));
    }
}
