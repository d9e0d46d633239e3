//! What a search checked: answers, full size and overflows. The report ends with these rows.

use xtask_constraints::Shortfall;
use xtask_model::cause::Crash;
use xtask_model::failure::Fault;

use crate::inputs::input::Sketch;
use crate::inputs::source::Stage;
use crate::schedule::LEAST_CASES;
use crate::tally::{Counts, Tally};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Level {
    #[default]
    No,
    Partly,
    Yes,
}

#[derive(Clone, Default)]
pub struct Row {
    pub level: Level,
    /// The most important gap comes first. A row that says yes may still have gaps.
    pub gaps: Vec<Gap>,
}

#[derive(Clone, Default)]
pub struct Checked {
    pub answers: Row,
    pub full_size: Row,
    pub overflows: Row,
    /// Whether every legal input was tried.
    pub is_exhaustive: bool,
    /// An overflow after which the answer was right.
    pub harmless_overflow: Option<Crash>,
}

/// What a run could not look for.
#[derive(Clone, Debug, PartialEq)]
pub enum Gap {
    NoInputs,
    NoReference,
    /// The reference is still a copy of the solution, so the two cannot disagree.
    ReferenceIsTheSolution(String),
    /// Only this many different small inputs were compared.
    FewCompared(u64),
    /// The reference had no answer for this many inputs.
    Uncompared(u64),
    /// This many inputs were skipped, since the reference failed on them and they may be illegal.
    Unanswered(u64),
    /// This many inputs were skipped, since two references disagree on them.
    Disputed(u64),
    /// No input calls these methods of a design problem.
    MethodsLeftOut(Vec<String>),

    /// There is no source of largest inputs, perhaps because of this fault in `constraints.txt`.
    NoLargest(Option<Fault>),
    /// This validator is the only source of largest inputs, and gave none.
    NoneFromValidator(String),
    /// `were_stopped` says whether the deadline stopped a run on one.
    SomeLargest {
        ran: u64,
        of: u64,
        were_stopped: bool,
    },
    /// The largest inputs had to be cut to a size that can be handled.
    ScaledDown,
    /// A validator's largest inputs were cut, or one of its sizes has no bound at all.
    ValidatorAllowsMore,
    BoundsNotReached(Vec<Shortfall>),
    /// Inputs were made under these `~` lines, which may leave legal ones out.
    Guesses(Vec<String>),
    /// The time ran out before every earlier finding was tried.
    SomeFindings {
        tried: u64,
        of: u64,
    },
    SomeFixed {
        tried: u64,
        of: u64,
    },

    /// The solution has no build that stops at an overflow, for this reason.
    NoCheckedBuild(String),
    /// The checked build ran on only this many small inputs.
    FewChecked(u64),
    LargestUnchecked,
    /// On this many inputs, the checked build exceeded a limit before its end.
    UnfinishedChecks(u64),
}

impl Gap {
    /// How a large input falls short of the bounds, if it does.
    pub fn of_sketch(sketch: &Sketch) -> Vec<Self> {
        let mut gaps = Vec::new();
        if sketch.is_scaled_down && !sketch.is_from_validator {
            return vec![Self::ScaledDown];
        }
        if !sketch.unreached.is_empty() {
            gaps.push(Self::BoundsNotReached(sketch.unreached.clone()));
        }
        if sketch.is_scaled_down {
            gaps.push(Self::ValidatorAllowsMore);
        }
        gaps
    }
}

/// What a search lacks from its start.
#[derive(Default)]
pub struct Lacks {
    /// Why no answer can be compared.
    pub reference: Option<Gap>,
    /// The methods of a design problem that no input calls.
    pub methods: Vec<String>,
    /// Why `constraints.txt` cannot be used.
    pub constraints: Option<Fault>,
    /// The `~` lines of `constraints.txt`, if that file makes the largest inputs.
    pub guesses: Vec<String>,
    /// The problem's validator, if it reads with testlib and so may give largest inputs.
    pub validator: Option<String>,
    /// Why an overflow would go unseen. `None` also where integers cannot overflow.
    pub checked_build: Option<String>,
}

impl Checked {
    /// For a problem that has nothing to make inputs from.
    pub fn nothing() -> Self {
        let answers = Row { level: Level::No, gaps: vec![Gap::NoInputs] };
        Self { answers, ..Self::default() }
    }

    pub(crate) fn of(tally: &Tally, lacks: &Lacks, has_checked_build: bool) -> Self {
        let domain = tally.of(Stage::Domain);
        let ran_domain = domain.planned > 0
            && domain.tried == domain.planned
            && tally.unanswered + tally.disputed == 0;
        let is_exhaustive = ran_domain && lacks.guesses.is_empty();
        Self {
            answers: answers(tally, lacks, is_exhaustive),
            full_size: full_size(tally, lacks, ran_domain),
            overflows: overflows(tally, lacks, ran_domain, has_checked_build),
            is_exhaustive,
            harmless_overflow: tally.harmless_overflow.clone(),
        }
    }

    pub fn rows(&self) -> [&Row; 3] {
        [&self.answers, &self.full_size, &self.overflows]
    }
}

/// These `gaps` turn a yes into "partly". A gap that is added to the row later does not.
fn row(did_any: bool, gaps: Vec<Gap>) -> Row {
    let level = match (did_any, gaps.is_empty()) {
        (false, _) => Level::No,
        (true, false) => Level::Partly,
        (true, true) => Level::Yes,
    };
    Row { level, gaps }
}

fn answers(tally: &Tally, lacks: &Lacks, is_exhaustive: bool) -> Row {
    if let Some(gap) = &lacks.reference {
        return row(false, vec![gap.clone()]);
    }
    let (compared, passed) = (tally.total(|all| all.compared), tally.total(|all| all.passed));
    let different = tally.compared_small.len() as u64;
    let mut gaps = Vec::new();
    if different < LEAST_CASES && !(is_exhaustive && compared == passed) {
        gaps.push(Gap::FewCompared(different));
    }
    if !lacks.methods.is_empty() {
        gaps.push(Gap::MethodsLeftOut(lacks.methods.clone()));
    }
    let mut row = row(compared > 0, gaps);
    let mut add = |count: u64, gap: fn(u64) -> Gap| {
        if count > 0 {
            row.gaps.push(gap(count));
        }
    };
    add(passed - compared, Gap::Uncompared);
    add(tally.unanswered, Gap::Unanswered);
    add(tally.disputed, Gap::Disputed);
    row
}

fn full_size(tally: &Tally, lacks: &Lacks, ran_domain: bool) -> Row {
    let Counts { passed, failed, out_of_time, .. } = tally.of(Stage::Largest);
    let (ran, due) = (passed + failed, tally.of(Stage::Largest).available());
    let mut gaps = Vec::new();
    if !ran_domain {
        if due == 0 {
            gaps.push(match (&lacks.validator, &lacks.constraints) {
                (Some(validator), None) => Gap::NoneFromValidator(validator.clone()),
                (_, fault) => Gap::NoLargest(fault.clone()),
            });
        } else if ran < due {
            gaps.push(Gap::SomeLargest { ran, of: due, were_stopped: out_of_time > 0 });
        }
        for is_from_validator in [false, true] {
            let mut sketches: Vec<_> = tally.largest.passed.iter().collect();
            sketches.retain(|sketch| sketch.is_from_validator == is_from_validator);
            gaps.extend(common_shortfall(&sketches));
        }
    }
    if !lacks.guesses.is_empty() {
        gaps.push(Gap::Guesses(lacks.guesses.clone()));
    }
    if lacks.reference.is_some() && !lacks.methods.is_empty() {
        gaps.push(Gap::MethodsLeftOut(lacks.methods.clone()));
    }
    let (findings, fixed) = (tally.of(Stage::Findings), tally.of(Stage::Fixed));
    if findings.tried < findings.planned {
        gaps.push(Gap::SomeFindings { tried: findings.tried, of: findings.planned });
    }
    let mut row = row(ran_domain || ran > 0, gaps);
    if fixed.tried < fixed.planned {
        row.gaps.push(Gap::SomeFixed { tried: fixed.tried, of: fixed.planned });
    }
    row
}

/// The bounds that none of the inputs reached. One input may keep a size low so that another size
/// can be high, so a bound is missed only if every input misses it.
fn common_shortfall(sketches: &[&Sketch]) -> Vec<Gap> {
    let Some(mut common) = sketches.first().copied().cloned() else { return Vec::new() };
    for sketch in sketches {
        common.is_scaled_down |= sketch.is_scaled_down;
        common.unreached.retain_mut(|most| {
            let own = sketch.unreached.iter().find(|own| own.name == most.name);
            if let Some(own) = own {
                most.reached = most.reached.max(own.reached);
            }
            own.is_some()
        });
    }
    Gap::of_sketch(&common)
}

fn overflows(tally: &Tally, lacks: &Lacks, ran_domain: bool, has_checked_build: bool) -> Row {
    if let Some(reason) = &lacks.checked_build {
        return row(false, vec![Gap::NoCheckedBuild(reason.clone())]);
    }
    // No checked build is needed where the language's integers cannot overflow.
    if !has_checked_build {
        return row(true, Vec::new());
    }
    let (small, largest) = (tally.of(Stage::Small).checked, tally.of(Stage::Largest));
    let mut gaps = Vec::new();
    if tally.unfinished_checks > 0 {
        gaps.push(Gap::UnfinishedChecks(tally.unfinished_checks));
    }
    // After a harmless overflow, small inputs no longer use the checked build. Their answers show
    // any overflow that does harm.
    let stopped_checking = tally.harmless_overflow.is_some();
    if !ran_domain && small < LEAST_CASES && !stopped_checking {
        gaps.push(Gap::FewChecked(small + tally.of(Stage::Domain).checked));
    }
    if !ran_domain
        && (largest.available() == 0 || largest.passed + largest.failed < largest.available())
    {
        gaps.push(Gap::LargestUnchecked);
    }
    row(tally.total(|all| all.checked) > 0, gaps)
}
