//! Chooses a problem's sources of inputs, and builds the programs among them.

use std::path::Path;
use std::sync::Arc;

use anyhow::Context;
use xtask_constraints::Generator;
use xtask_judge::{Judge, gives_largest, helpers};
use xtask_language::{Interface, Program, Role};
use xtask_model::failure::Fault;
use xtask_model::text;
use xtask_model::text::wording::{shown, tool};
use xtask_workspace::{Helper, Problem};

use super::backwards;
use crate::findings::Remark;
use crate::inputs::drawn::FromConstraints;
use crate::inputs::hints::Hints;
use crate::inputs::input::{HowMade, Input, Origin, Provenance, Sketch};
use crate::inputs::listed::Listed;
use crate::inputs::programs::{FromProgram, as_input};
use crate::inputs::source::{InputSource, Sources, Stage};
use crate::memory;
use crate::options::{Notify, announced};
use crate::worker::HelperProgram;

/// A domain of at most this many inputs is tried whole.
const SMALL_DOMAIN: usize = 2048;

/// Whether a problem has anything to make or take inputs from.
pub fn has_inputs(problem: &Problem) -> bool {
    [Helper::Constraints, Helper::Generator]
        .into_iter()
        .any(|maker| problem.helper(maker).is_some())
        || !problem.fixed_inputs().is_empty()
        || !problem.single_generators().is_empty()
        || !memory::list(problem).is_empty()
        || backwards::source_of(problem).is_some()
}

/// For a problem that has no way to make an input.
pub fn no_inputs_fault(problem: &Problem) -> Fault {
    let (new, folder) = (format!("{} new {}", tool(), problem.name), shown(&problem.folder()));
    Fault::Setup(format!(
        "{folder} has nothing to make inputs from. Copy the statement and run `{new} --paste`, \
         or start on one by hand with `{new} --helper constraints` or `{new} --helper generator`"
    ))
}

pub fn serves(sources: &Sources, stage: Stage) -> bool {
    sources.iter().any(|source| source.stage() == stage && source.count() > 0)
}

/// The sources that are generator programs. A shell `command` takes the place of the problem's.
pub fn generators<'a>(
    judge: &'a Judge,
    command: Option<&str>,
    notify: Notify,
    remarks: &mut Vec<Remark>,
) -> Result<Sources<'a>, Fault> {
    let launcher = judge.task.engine.pool.launcher();
    let source = |helper, stage, origin| -> Box<dyn InputSource> {
        let (provenance, launcher) = (Provenance::legal(origin), launcher.clone());
        Box::new(FromProgram { helper, stage, provenance, launcher })
    };
    if let Some(command) = command {
        let program = Program::command(command, Interface::Seeded);
        let origin = Origin::Generator(program.label());
        let helper = HelperProgram::new(judge, &mut launcher.clone(), program);
        return Ok(vec![source(helper, Stage::Small, origin)]);
    }

    let paths = judge.task.problem.chosen_helpers(Helper::Generator)?;
    let built = judge.task.engine.pool.map(&paths, |launcher, path| {
        let has_draws = *path == judge.task.problem.helper_path(Helper::Generator);
        let role = if has_draws { Role::Generator } else { Role::Seeded };
        announced(notify, &shown(path), || {
            let program = helpers::build_file(&judge.task, launcher, path, role)?;
            Ok(HelperProgram::new(judge, launcher, program))
        })
    });
    let mut sources = Vec::new();
    for (path, helper) in paths.iter().zip(built) {
        let Some(helper) = unless_passed_over(judge, path, helper, remarks)? else { continue };
        let origin = Origin::of_program(&judge.task.problem, path);
        if gives_largest(&helper.program) {
            sources.push(source(helper.clone(), Stage::Largest, origin.clone()));
        }
        sources.push(source(helper, Stage::Small, origin));
    }
    Ok(sources)
}

/// Lets `constraints.txt` serve each stage that no program does.
pub fn add_constraints<'a>(generator: &'a Generator, hints: Hints, sources: &mut Sources<'a>) {
    let hints = Arc::new(hints);
    if !serves(sources, Stage::Small) {
        sources.push(Box::new(FromConstraints::new(generator, Stage::Small, hints.clone())));
        if let Some(all) = generator.all_inputs(SMALL_DOMAIN) {
            let provenance = Provenance::under(generator.constraints(), Origin::Constraints);
            let is_doubtful = !provenance.doubts.is_empty();
            let mut domain = Listed::new(Stage::Domain, all, move |text, _| {
                let sketch = Some(Sketch { sizes: generator.sizes_in(text), ..Sketch::default() });
                Ok(Input { sketch, ..Input::new(text.clone(), &provenance, HowMade::Once) })
            });
            domain.is_doubtful = is_doubtful;
            sources.push(Box::new(domain));
        }
    }
    if !serves(sources, Stage::Largest) {
        sources.push(Box::new(FromConstraints::new(generator, Stage::Largest, hints)));
    }
}

/// The whole domain of a problem that reads nothing.
pub fn empty_input() -> Box<dyn InputSource> {
    Box::new(Listed::new(Stage::Domain, vec![()], |(), _| {
        Ok(Input::new(String::new(), &Provenance::legal(Origin::NoInput), HowMade::Once))
    }))
}

/// The problem's own cases. A case that cannot be read is skipped, since `test` reports that.
pub fn cases<'a>(judge: &'a Judge, solution: Program) -> Box<dyn InputSource + 'a> {
    let cases = judge.task.cases.iter().collect();
    Box::new(Listed::new(Stage::Cases, cases, move |&case, _| {
        let provenance = Provenance::legal(Origin::Case(case.name.clone()));
        let case = judge.task.read_case(&solution, case)?;
        Ok(Input { case, provenance, how_made: HowMade::Once, sketch: None })
    }))
}

/// The earlier findings. A finding is skipped if `constraints.txt` now rejects it. A finding that
/// came from that file gets the doubts of the file's present lines.
pub fn findings<'a>(judge: &Judge, generator: Option<&'a Generator>) -> Box<dyn InputSource + 'a> {
    Box::new(Listed::new(Stage::Findings, memory::list(&judge.task.problem), move |path, _| {
        let (case, origin) = (memory::read(path)?, Origin::Finding(path.clone()));
        let mut provenance = Provenance::legal(origin.clone());
        if let Some(constraints) = generator.map(Generator::constraints) {
            constraints.check(&case.input).context("constraints.txt")?;
            if let Some(answer) = &case.expected {
                constraints.check_answer(&case.input, answer).context("constraints.txt")?;
            }
            if memory::is_from_constraints(path) {
                provenance = Provenance::under(constraints, origin);
            }
        }
        Ok(Input { case, provenance, how_made: HowMade::Once, sketch: None })
    }))
}

/// The borrowed files, the shortest first, and then the programs that each print one input.
pub fn fixed<'a>(
    judge: &'a Judge,
    notify: Notify,
    remarks: &mut Vec<Remark>,
) -> Result<Box<dyn InputSource + 'a>, Fault> {
    let stored = judge.task.problem.fixed_inputs().into_iter();
    let mut items: Vec<_> = stored.map(|fixed| (fixed.input, None)).collect();
    items.sort_by_key(|(path, _)| path.metadata().map_or(0, |metadata| metadata.len()));

    let paths = judge.task.problem.single_generators();
    let built = judge.task.engine.pool.map(&paths, |launcher, path| {
        announced(notify, &shown(path), || {
            helpers::build_file(&judge.task, launcher, path, Role::Main)
        })
    });
    for (path, program) in paths.into_iter().zip(built) {
        if let Some(program) = unless_passed_over(judge, &path, program, remarks)? {
            items.push((path, Some(program)));
        }
    }
    Ok(Box::new(Listed::new(Stage::Fixed, items, |(path, program), deadline| {
        let launcher = &mut judge.task.engine.pool.launcher().until(deadline.0);
        let text = match program {
            Some(program) => as_input(&helpers::consult(&judge.task, launcher, program, &[])?)?,
            None => text::read(path)?,
        };
        Ok(Input::new(text, &Provenance::legal(Origin::Borrowed(shown(path))), HowMade::Once))
    })))
}

/// A fault in a user's own helper ends the run. One from a clone is left out, with a remark.
pub fn unless_passed_over<T>(
    judge: &Judge,
    path: &Path,
    result: Result<T, Fault>,
    remarks: &mut Vec<Remark>,
) -> Result<Option<T>, Fault> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(fault) if judge.task.problem.root.is_borrowed(path) => {
            remarks.push(Remark::PassedOver(fault));
            Ok(None)
        }
        Err(fault) => Err(fault),
    }
}
