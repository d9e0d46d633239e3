//! One input, for a caller that wants no search.

use xtask_constraints::MAX_SMALL_SIZE;
use xtask_judge::{Judge, Submission, constraints};
use xtask_model::failure::Fault;
use xtask_workspace::Helper;

use crate::findings::Remark;
use crate::inputs::hints::Hints;
use crate::inputs::input::{Input, Seed};
use crate::inputs::source::{Sources, Stage, Ticket};
use crate::schedule::Budget;
use crate::setup::{backwards, programs, sources};

/// How many inputs are tried for one that the validator accepts.
const SMALL_ATTEMPTS: u64 = 60;
const LARGEST_ATTEMPTS: u64 = 12;

/// A small input of this `size`. With no size, a largest input whose shape the seed chooses.
pub fn generate(
    judge: &Judge,
    seed: u64,
    size: Option<usize>,
    remarks: &mut Vec<Remark>,
) -> Result<Input, Fault> {
    let constraints = constraints::for_generating(&judge.task, &Submission::Solution).generator;
    let mut sources = sources::generators(judge, None, &|_| {}, remarks)?;
    if let Ok(Some(generator)) = &constraints {
        sources::add_constraints(generator, Hints::default(), &mut sources);
    }
    let has_testlib = backwards::source_of(&judge.task.problem).is_some();
    if has_testlib {
        let most_bytes = Budget::Default.schedule().most_bytes;
        let (from_validator, validator) = judge.task.engine.pool.join(
            |launcher| backwards::sources(judge, launcher, most_bytes, &|_| {}),
            |launcher| programs::validator(judge, launcher, &|_| {}, remarks),
        );
        sources.extend(backwards::usable(from_validator, validator?.is_some(), remarks));
    }
    let stage = if size.is_some() { Stage::Small } else { Stage::Largest };
    sources.retain(|source| source.stage() == stage);
    if sources.is_empty() {
        constraints.as_ref().map_err(Fault::clone)?;
        if stage == Stage::Largest {
            judge.task.problem.required_helper(Helper::Constraints)?;
        }
        return Err(sources::no_inputs_fault(&judge.task.problem));
    }
    if has_testlib {
        return first_accepted(judge, &mut sources, seed, size);
    }
    let (turn, ticket) = turn_of(&sources, seed, size);
    sources[turn].make(ticket)
}

fn turn_of(sources: &Sources, seed: u64, size: Option<usize>) -> (usize, Ticket<'static>) {
    let count = sources.len() as u64;
    let ticket = Ticket {
        number: seed / count,
        seed: Seed { size: size.unwrap_or(1), seed },
        parents: None,
    };
    ((seed % count) as usize, ticket)
}

/// Tries one seed after another until the validator accepts an input. The size of a small input
/// grows with each attempt, since the validator may need a longer input.
fn first_accepted(
    judge: &Judge,
    sources: &mut Sources,
    seed: u64,
    size: Option<usize>,
) -> Result<Input, Fault> {
    let launcher = &mut judge.task.engine.pool.launcher();
    let attempts = if size.is_some() { SMALL_ATTEMPTS } else { LARGEST_ATTEMPTS };
    for attempt in 0..attempts {
        let size = size.map(|size| MAX_SMALL_SIZE.min(size + attempt as usize));
        let (turn, ticket) = turn_of(sources, seed.wrapping_add(attempt), size);
        let made = sources[turn].make(ticket);
        match made
            .and_then(|input| judge.validator.validate(launcher, input.text()).map(|()| input))
        {
            Ok(input) => return Ok(input),
            Err(fault) if sources[turn].is_users() => return Err(fault),
            Err(_) => {}
        }
    }
    let validator =
        judge.validator.program(launcher)?.map(|program| program.label()).unwrap_or_default();
    Err(Fault::Setup(format!(
        "{validator} accepted none of {attempts} inputs that were tried; a constraints.txt or a \
         generator can make ones that keep its promises"
    )))
}
