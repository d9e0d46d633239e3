//! One input, for a caller that wants no search.

use xtask_judge::{Judge, Submission};
use xtask_model::cause::Cause;
use xtask_workspace::Helper;

use crate::findings::Remark;
use crate::inputs::hints::Hints;
use crate::inputs::input::{Input, Seed};
use crate::inputs::source::{Stage, Ticket};
use crate::setup::sources;

/// A small input of this size, or with no size a largest one, whose shape the seed chooses.
pub fn generate(
    judge: &Judge,
    seed: u64,
    size: Option<usize>,
    remarks: &mut Vec<Remark>,
) -> Result<Input, Cause> {
    let constraints = judge.constraints(&Submission::Solution);
    let mut sources = sources::generators(judge, None, &|_| {}, remarks)?;
    if let Ok(Some(generator)) = &constraints {
        sources::add_constraints(judge, generator, Hints::default(), &mut sources);
    }
    let stage = if size.is_some() { Stage::Small } else { Stage::Largest };
    sources.retain(|source| source.stage() == stage);
    if sources.is_empty() {
        constraints.as_ref().map_err(Cause::clone)?;
        if stage == Stage::Largest {
            judge.problem.required_helper(Helper::Constraints)?;
        }
        return Err(sources::lacking(&judge.problem));
    }
    let count = sources.len() as u64;
    let (number, turn) = (seed / count, (seed % count) as usize);
    sources[turn].make(Ticket {
        number,
        seed: Seed { size: size.unwrap_or(1), seed },
        parents: None,
    })
}
