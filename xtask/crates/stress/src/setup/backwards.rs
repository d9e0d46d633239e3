//! Builds a problem's testlib validator to run backwards, and studies it.

use xtask_judge::Judge;
use xtask_language::{BuildError, Recipe, Role, Source, backwards_validator};
use xtask_model::failure::Fault;
use xtask_process::Launcher;
use xtask_workspace::{Helper, Problem};

use crate::findings::Remark;
use crate::inputs::backwards::source::FromValidator;
use crate::inputs::input::Origin;
use crate::inputs::source::Sources;
use crate::options::{Notify, announced};
use crate::worker::HelperProgram;

/// `None` unless the problem's validator reads with testlib.
pub fn source_of(problem: &Problem) -> Option<Source> {
    backwards_validator(&Source::helper(&problem.root, &problem.helper(Helper::Validator)?).ok()?)
}

/// The validator's sources of small and of largest inputs, or the remark on why it has none.
pub fn sources<'a>(
    judge: &'a Judge,
    launcher: &mut Launcher,
    most_bytes: usize,
    notify: Notify,
) -> Result<Sources<'a>, Remark> {
    let Some(source) = source_of(&judge.task.problem) else { return Ok(Vec::new()) };
    let (validator, origin) =
        (source.label(), Origin::of_program(&judge.task.problem, &source.path));
    announced(notify, &format!("inputs from {validator}"), || {
        let recipe = Recipe { source, site: judge.task.problem.site(), role: Role::Main };
        let program = judge.task.engine.builder.build(launcher, recipe).map_err(|error| {
            let fault = match error {
                BuildError::Compile(message) => Fault::Setup(first_error(&message).into()),
                BuildError::Fault(fault) => fault,
            };
            Remark::NotBuiltBackwards { validator: validator.clone(), fault: fault.into() }
        })?;
        let helper = HelperProgram::new(judge, launcher, program);
        let both = FromValidator::both(helper, launcher.clone(), origin, most_bytes);
        let [small, largest] = both.ok_or(Remark::ChecksNotMet(validator.clone()))?;
        Ok(vec![Box::new(small) as _, Box::new(largest) as _])
    })
}

/// The result of [`sources`], if the real validator was built too. Without the real validator, no
/// input would be known to be legal.
pub fn usable<'a>(
    sources: Result<Sources<'a>, Remark>,
    has_validator: bool,
    remarks: &mut Vec<Remark>,
) -> Sources<'a> {
    if !has_validator {
        return Vec::new();
    }
    sources.unwrap_or_else(|remark| {
        remarks.push(remark);
        Vec::new()
    })
}

fn first_error(message: &str) -> &str {
    let error = message.lines().find_map(|line| Some(line.split_once("error: ")?.1));
    error.or(message.lines().next()).unwrap_or_default()
}
