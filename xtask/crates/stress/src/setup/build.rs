//! Builds all the programs of a search side by side, and notes what the search lacks.

use std::sync::Arc;

use xtask_constraints::Generator;
use xtask_judge::{Judge, constraints};
use xtask_model::failure::{Failure, Fault};

use super::backwards;
use super::programs;
use super::sources::{self, serves};
use crate::answers::processes::Processes;
use crate::checked::{Gap, Lacks};
use crate::conditions::Conditions;
use crate::findings::Remark;
use crate::inputs::hints::Hints;
use crate::inputs::source::{Sources, Stage};
use crate::options::{Notify, Options};

pub struct Built<'a> {
    pub sources: Sources<'a>,
    pub processes: Processes<'a>,
    pub conditions: Conditions,
    pub lacks: Lacks,
}

pub fn build<'a>(
    judge: &'a Judge,
    options: &Options,
    constraints: &'a constraints::Loaded,
    notify: Notify,
    remarks: &mut Vec<Remark>,
) -> Result<Built<'a>, Failure> {
    let (pool, command) = (&judge.task.engine.pool, options.generator.as_deref());
    remarks.extend(judge.task.problem.passed_over().into_iter().map(Remark::UnknownLanguage));
    let most_bytes = options.budget.schedule().most_bytes;
    let ((input_side, from_validator), (references, solution)) = pool.join(
        |_| {
            pool.join(
                |launcher| -> Result<_, Fault> {
                    let mut sources = sources::generators(judge, command, notify, remarks)?;
                    sources.push(sources::fixed(judge, notify, remarks)?);
                    Ok((sources, programs::validator(judge, launcher, notify, remarks)?))
                },
                |launcher| backwards::sources(judge, launcher, most_bytes, notify),
            )
        },
        |_| {
            pool.join(
                |launcher| programs::references(judge, launcher, options, notify),
                |launcher| programs::solution(judge, launcher, options, notify),
            )
        },
    );
    let (mut sources, validator) = input_side?;
    let mut from_validator = backwards::usable(from_validator, validator.is_some(), remarks);
    if command.is_some() {
        from_validator.retain(|source| source.stage() == Stage::Largest);
    }
    let generator = constraints.generator.as_ref().ok().and_then(Option::as_ref);
    if generator.is_none() && judge.task.takes_no_input() && !serves(&sources, Stage::Small) {
        sources.push(sources::empty_input());
    }
    let has_other_inputs = sources.iter().chain(&from_validator).any(|source| source.count() > 0);
    sources.push(sources::findings(judge, generator));
    if generator.is_none() && !has_other_inputs {
        constraints.generator.as_ref().map_err(Fault::clone)?;
        if !serves(&sources, Stage::Findings) {
            return Err(sources::no_inputs_fault(&judge.task.problem).into());
        }
    }
    let ((references, reference_worker), solution) = (references?, solution?);
    remarks.extend(references.passed_over.iter().cloned().map(Remark::PassedOver));
    sources.push(sources::cases(judge, solution.program.clone()));

    let mut lacks = Lacks {
        constraints: constraints.generator.as_ref().err().cloned(),
        checked_build: solution.why_unchecked.clone(),
        validator: backwards::source_of(&judge.task.problem).map(|source| source.label()),
        ..Lacks::default()
    };
    if references.first().is_none() && !judge.task.config.interactive {
        let copy = references.copy.clone();
        lacks.reference = Some(copy.map_or(Gap::NoReference, Gap::ReferenceIsTheSolution));
    }
    if let Some(generator) = generator {
        if !serves(&sources, Stage::Small) {
            lacks.methods = constraints.methods_left_out.clone();
        }
        if !serves(&sources, Stage::Largest) {
            lacks.guesses = generator.constraints().guesses();
        }
        let reference = references.first().map(|first| &first.program);
        let hints =
            Hints::gather(judge, generator, reference.into_iter().chain([&solution.program]));
        sources::add_constraints(generator, hints, &mut sources);
    }
    // The validator's sources come last, since `constraints.txt` serves only stages with no source.
    sources.extend(from_validator);

    let processes = Processes {
        judge,
        launcher: pool.launcher(),
        solution: solution.program,
        references: Arc::new(references),
        validator,
        constraints: generator.map(Generator::constraints),
        workers: [solution.worker, solution.checked_worker, reference_worker],
        last_batch: Vec::new(),
    };
    let mut conditions = programs::conditions(&processes, solution.has_checked_build);
    conditions.rules.trusts_validator = programs::trusts_validator(&processes, generator, remarks);
    Ok(Built { sources, processes, conditions, lacks })
}
