//! Builds the solution, the reference and the validator, and works out the rules that they set.

use xtask_constraints::Generator;
use xtask_judge::{Judge, Reference, References, helpers};
use xtask_language::{BuildError, Profile, Program};
use xtask_model::failure::Fault;
use xtask_model::limits::Limits;
use xtask_model::text::wording::shown;
use xtask_process::Launcher;
use xtask_runtime::Rng;
use xtask_workspace::Helper;
use xtask_workspace::cases::Case;

use super::sources::unless_passed_over;
use crate::answers::ask::{Ask, Who};
use crate::answers::processes::Processes;
use crate::conditions::{Conditions, ProgramFacts, is_empty_answer};
use crate::decide::{Oracle, Rules};
use crate::doubt::FAR_OVER;
use crate::findings::Remark;
use crate::options::{Notify, Options, announced};
use crate::worker::{HelperProgram, WorkerProgram};

/// Texts that no problem allows as input. A validator that accepts them all may check nothing.
const NONSENSE: [&str; 3] = ["not an input ?\n", "-1 -1 -1\n-1\n", "99999999999999999999\n"];

/// How many generated inputs such a validator is shown as well.
const GENERATED_INPUTS: u64 = 100;

/// The solution in each of its builds.
pub struct Solution<'a> {
    pub program: Program,
    pub worker: Option<WorkerProgram<'a>>,
    pub checked_worker: Option<WorkerProgram<'a>>,
    pub has_checked_build: bool,
    /// Why an overflow would go unseen.
    pub why_unchecked: Option<String>,
}

pub fn solution<'a>(
    judge: &'a Judge,
    launcher: &mut Launcher,
    options: &Options,
    notify: Notify,
) -> Result<Solution<'a>, BuildError> {
    announced(notify, "the solution", || {
        let (program, builder) =
            (judge.runner.build(launcher, &options.submission)?, &judge.task.engine.builder);
        let why_unchecked = match program.recipe {
            Some(_) => builder.why_unchecked(launcher, &program),
            None => Some("only a source can be built to stop at one".into()),
        };
        Ok(Solution {
            worker: WorkerProgram::of(judge, launcher, &program, Profile::Judge),
            checked_worker: WorkerProgram::of(judge, launcher, &program, Profile::Checked),
            has_checked_build: builder
                .variant(launcher, &program, Profile::Checked.fresh())
                .is_some(),
            why_unchecked,
            program,
        })
    })
}

/// The checker is built first, since the reference is tried on the cases.
pub fn references<'a>(
    judge: &'a Judge,
    launcher: &mut Launcher,
    options: &Options,
    notify: Notify,
) -> Result<(References<'a>, Option<WorkerProgram<'a>>), Fault> {
    announced(notify, "the checker", || judge.checker.program(launcher))?;
    announced(notify, "the reference", || {
        let (given, time) =
            (options.reference.as_deref(), options.budget.schedule().reference_time);
        let references = References::open(judge, launcher, given, Some(&options.submission), time)?;
        let first = references.first();
        let worker = first
            .and_then(|first| WorkerProgram::of(judge, launcher, &first.program, Profile::Judge));
        Ok((references, worker))
    })
}

pub fn validator<'a>(
    judge: &'a Judge,
    launcher: &mut Launcher,
    notify: Notify,
    remarks: &mut Vec<Remark>,
) -> Result<Option<HelperProgram<'a>>, Fault> {
    let Some(path) = judge.task.problem.helper(Helper::Validator) else { return Ok(None) };
    let built = announced(notify, &shown(&path), || {
        let program = helpers::build(&judge.task, launcher, Helper::Validator)?;
        Ok(HelperProgram::new(judge, launcher, program))
    });
    unless_passed_over(judge, &path, built, remarks)
}

/// Whether there is a validator that can be trusted to check the `?` and `~` lines.
pub fn trusts_validator(
    processes: &Processes,
    generator: Option<&Generator>,
    remarks: &mut Vec<Remark>,
) -> bool {
    let (Some(validator), Some(generator)) = (&processes.validator, generator) else {
        return false;
    };
    let constraints = generator.constraints();
    if constraints.unmodelled().is_empty() && constraints.guesses().is_empty() {
        return false;
    }
    let is_trusted = rejects_anything(&mut processes.clone(), generator);
    if !is_trusted {
        remarks.push(Remark::LaxValidator(validator.program.label()));
    }
    is_trusted
}

/// Whether the validator rejects any input. This must be false for the unchanged template.
fn rejects_anything(programs: &mut dyn Ask, generator: &Generator) -> bool {
    let mut rejects_any = |inputs: &[&str]| programs.validate(inputs).iter().any(Result::is_err);
    if NONSENSE.iter().any(|text| rejects_any(&[text])) {
        return true;
    }
    let make = |seed| generator.input(&mut Rng::from_seed(seed), seed as usize + 1).ok();
    let inputs: Vec<_> = (0..GENERATED_INPUTS).filter_map(make).collect();
    // The template rejects an empty input, and nothing else.
    let texts =
        inputs.iter().map(|input| input.text.as_str()).filter(|text| !text.trim().is_empty());
    rejects_any(&texts.collect::<Vec<_>>())
}

pub fn conditions(processes: &Processes, has_checked_build: bool) -> Conditions {
    let Processes { judge, solution, references, .. } = processes;
    let limits = judge.task.limits.of(solution);
    let (default_time, default_memory) =
        (judge.task.limits.default_time(), judge.task.limits.default_memory());
    let expects_nothing = |case: &Case| {
        let expected = case.read().ok().and_then(|text| text.expected);
        expected.as_deref().is_some_and(is_empty_answer)
    };
    let facts =
        |program: &Program| ProgramFacts { label: program.label(), start_up: program.start_up() };
    Conditions {
        rules: Rules {
            oracle: oracle(judge, solution, references.first()),
            has_default_time: default_time.is_some(),
            has_default_memory: default_memory.is_some(),
            ..Rules::default()
        },
        solution: facts(solution),
        reference: references
            .first()
            .map(|first| ProgramFacts { label: first.label.clone(), ..facts(&first.program) }),
        limits,
        far_limits: Limits {
            time: limits.time.max(default_time.unwrap_or_default() * FAR_OVER),
            memory: limits.memory.max(default_memory.unwrap_or_default() * u64::from(FAR_OVER)),
        },
        reference_time: references.time,
        has_worker: processes.workers[Who::Solution as usize].is_some(),
        has_checked_build,
        shares_process: judge.task.shares_process(solution),
        may_answer_nothing: references.first().is_some()
            && judge.task.cases.iter().any(expects_nothing),
    }
}

fn oracle(judge: &Judge, solution: &Program, reference: Option<&Reference>) -> Oracle {
    let Some(reference) = reference else {
        return if judge.task.config.interactive { Oracle::Interactor } else { Oracle::None };
    };
    if !reference.is_chosen {
        return Oracle::Found;
    }
    // `new --helper reference` starts from a copy, which may keep the solution's types.
    let may_share_overflows = match (&solution.recipe, &reference.program.recipe) {
        (Some(own), Some(other)) => {
            own.source.language_name() == other.source.language_name()
                && other.source.path.parent() == Some(&judge.task.problem.folder())
        }
        _ => false,
    };
    Oracle::Chosen { may_share_overflows }
}
