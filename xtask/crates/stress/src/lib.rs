//! Looks for an input that breaks a solution, and makes it small.

mod findings;
mod inputs;
mod largest;
mod minimize;
mod reference;
mod search;
mod served;
mod shrink;
mod tester;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use xtask_constraints::{Generator, MAX_SMALL_SIZE};
use xtask_judge::{Judge, Submission};
use xtask_language::Profile;
use xtask_model::cause::Cause;
use xtask_model::verdict::Verdict;
use xtask_workspace::Helper;

use self::reference::{Excuse, Reference};
use self::search::{Hit, Searched};
use self::served::Served;
use self::tester::{Tally, Tester};

pub use findings::{Counterexample, Doubt, Findings, Shrinking};
pub use inputs::{Inputs, Plan};
pub use largest::{Largest, SHAPES, Sketch};
pub use search::Budget;

/// How many small inputs come before the largest. A small failure is the easier to read.
const SMALL_FIRST: u64 = 2000;

pub struct Options {
    pub submission: Submission,
    /// A shell command to use in place of the problem's generator.
    pub generator: Option<String>,
    /// A source to use in place of the problem's reference.
    pub reference: Option<PathBuf>,
    pub seed: u64,
    pub budget: Budget,
    /// Whether every shape of the largest inputs is tried, even past the budget of time.
    pub tries_every_shape: bool,
    /// How long the reference gets on an input that it may be too slow for.
    pub patience: Duration,
    pub shrink_time: Duration,
}

pub enum Event {
    Building,
    Searching { cases: u64 },
    TryingLargest,
    Shrinking { steps: usize, bytes: usize },
}

pub fn stress(judge: &Judge, options: &Options, mut notify: impl FnMut(Event)) -> Findings {
    notify(Event::Building);
    let mut findings = Findings {
        unmodelled: judge.unmodelled(),
        is_interactive: judge.config.interactive,
        language: options.submission.language(&judge.problem),
        ..Findings::default()
    };
    let constraints = judge.constraints(&options.submission);
    match assemble(judge, options, &constraints, &mut findings) {
        Ok(tester) => {
            let generator = constraints.as_ref().ok().and_then(Option::as_ref);
            Session { tester, generator, options, findings: &mut findings, notify: &mut notify }
                .run();
        }
        Err(cause) => findings.cause = Some(cause),
    }
    let differs = findings.verdict() == Verdict::Wa
        || matches!(findings.cause, Some(Cause::WrongReference { .. }));
    if differs && judge.config.many_answers && judge.problem.helper(Helper::Checker).is_none() {
        findings.doubts.push(Doubt::ManyAnswers);
    }
    findings
}

/// Builds the programs.
fn assemble<'a>(
    judge: &'a Judge<'a>,
    options: &Options,
    constraints: &'a Result<Option<Generator>, Cause>,
    findings: &mut Findings,
) -> Result<Tester<'a>, Cause> {
    let reference = match &options.reference {
        // The interactor judges the answers.
        _ if judge.config.interactive => None,
        Some(path) => Some(path.clone()),
        None => judge.problem.chosen_helpers(Helper::Reference)?.pop(),
    };
    let (makers, answerers) = judge.engine.pool.join(
        |launcher| {
            let programs = Inputs::of_programs(judge, launcher, options.generator.as_deref())?;
            let validator = judge.validator(launcher)?.cloned();
            let serve = |program| {
                Served::new(judge, launcher, program, Profile::Judge, judge.helper_limits())
            };
            Ok::<_, Cause>((programs, validator.map(serve)))
        },
        |launcher| {
            judge.checker(launcher)?;
            let open = |path: &PathBuf| Reference::open(judge, launcher, path, options.patience);
            let reference = reference.as_ref().map(open).transpose()?;
            let profile = if reference.is_some() { Profile::Judge } else { Profile::Checked };
            let solution = judge.build(launcher, &options.submission)?;
            let limits = judge.limits_of(&solution);
            Ok::<_, Cause>((reference, Served::new(judge, launcher, solution, profile, limits)))
        },
    );
    let (programs, validator) = makers?;
    if programs.is_none() && matches!(constraints, Ok(None)) {
        return Err(Inputs::lacking(judge));
    }
    let (reference, solution) = answerers?;
    let (inputs, excuse) = match (programs, constraints) {
        (Some(programs), _) => {
            findings
                .doubts
                .extend(constraints.as_ref().err().cloned().map(Doubt::UnusableConstraints));
            (programs, Excuse::None)
        }
        (None, Ok(Some(generator))) if findings.unmodelled.is_empty() => {
            (Inputs::Constraints(generator), Excuse::Slowness)
        }
        (None, Ok(Some(generator))) => (Inputs::Constraints(generator), Excuse::Anything),
        (None, other) => {
            return Err(other.as_ref().err().cloned().unwrap_or_else(|| Inputs::lacking(judge)));
        }
    };
    if let Some(other) = reference.as_ref().map(|it| &it.served.program)
        && let Some((own, theirs)) = solution.program.recipe.as_ref().zip(other.recipe.as_ref())
        && own.source.is_same_code(&theirs.source)
    {
        findings.doubts.push(Doubt::ReferenceIsTheSolution(other.label()));
    }
    let hides_overflow =
        solution.program.recipe.as_ref().is_none_or(|it| it.source.language.facts().hides_overflow);
    if hides_overflow && reference.is_none() && !judge.config.interactive {
        findings.doubts.push(Doubt::OverflowUnseen(solution.program.label()));
    }
    findings.limits = solution.limits;
    let (launcher, tally) = (judge.engine.pool.launcher(), Tally::default());
    Ok(Tester { judge, launcher, inputs, validator, reference, excuse, solution, tally })
}

/// One run of `stress`, from its first case to its findings.
struct Session<'a, 'b> {
    tester: Tester<'a>,
    generator: Option<&'a Generator>,
    options: &'b Options,
    findings: &'b mut Findings,
    notify: &'b mut dyn FnMut(Event),
}

impl<'a> Session<'a, '_> {
    fn run(mut self) {
        let (searched, time) = loop {
            let started = Instant::now();
            let searched = self.search();
            let misled =
                self.tester.answerers().filter_map(|it| it.recover().then(|| it.program.label()));
            let misled: Vec<_> = misled.map(Doubt::KeptState).collect();
            if misled.is_empty() {
                break (searched, started.elapsed());
            }
            self.findings.doubts.extend(misled);
        };
        let Searched { cases, tally, hit, .. } = searched;
        let (findings, seed) = (&mut *self.findings, self.options.seed);
        (findings.cases, findings.search_time) = (cases, time);
        findings.distinct_inputs = tally.distinct.count().min(cases);
        let has_judge = self.tester.reference.is_some() || self.tester.judge.config.interactive;
        findings.compared = has_judge && tally.uncompared + tally.skipped < cases;
        match hit {
            None => self.doubt(&tally),
            Some(Hit { failure: Err(cause), .. }) => {
                findings.cause = Some(Cause::InSearch { case: cases, seed, cause: cause.into() });
            }
            Some(Hit { plan, failure: Ok(found) }) => {
                let mut tester = self
                    .tester_for_largest()
                    .filter(|_| plan.size > MAX_SMALL_SIZE)
                    .unwrap_or(self.tester);
                let found = minimize::minimize(&mut tester, plan, found, self.options, self.notify);
                self.findings.compared |= found.case.expected.is_some();
                self.findings.counterexample = Some(found);
            }
        }
    }

    fn tester_for_largest(&self) -> Option<Tester<'a>> {
        let inputs = Inputs::Constraints(self.generator?);
        Some(Tester { inputs, excuse: Excuse::Anything, ..self.tester.clone() })
    }

    /// Small inputs, then the largest, and then small ones again for what is left of the budget.
    fn search(&mut self) -> Searched {
        let (&Options { seed, budget, .. }, started) = (self.options, Instant::now());
        let time_left = || budget.time.saturating_sub(started.elapsed());
        let mut all = Searched::default();
        if let Some((tester, generator)) = self.tester_for_largest().zip(self.generator) {
            let shapes = SHAPES.min(budget.cases / 2);
            let first =
                Budget { cases: SMALL_FIRST.min(budget.cases - shapes), time: budget.time / 3 };
            self.search_small(&mut all, first);
            if all.hit.is_some() {
                return all;
            }
            (self.notify)(Event::TryingLargest);
            let time = if self.options.tries_every_shape { Duration::MAX } else { time_left() };
            let (searched, largest) =
                largest::search(&tester, generator, seed, Budget { cases: shapes, time });
            all.append(searched);
            self.findings.largest = Some(largest);
            if all.hit.is_some() || time_left().is_zero() {
                return all;
            }
        }
        let rest = Budget { cases: budget.cases - all.cases, time: time_left() };
        self.search_small(&mut all, rest);
        all
    }

    fn search_small(&mut self, all: &mut Searched, budget: Budget) {
        let earlier = all.cases;
        let progress = |cases| (self.notify)(Event::Searching { cases: earlier + cases });
        all.append(search::search(
            &self.tester,
            self.options.seed,
            all.next_index,
            budget,
            progress,
        ));
    }

    /// What keeps a search that found nothing from being good news.
    fn doubt(&mut self, tally: &Tally) {
        let Findings { cases, distinct_inputs, doubts, cause, .. } = &mut *self.findings;
        if tally.skipped == *cases {
            let why = "no input was tried: the validator rejects all that constraints.txt makes; tighten its lines";
            *cause = Some(Cause::Setup(why.into()));
            return;
        }
        doubts.extend((tally.skipped > 0).then_some(Doubt::Skipped(tally.skipped)));
        doubts.extend((tally.uncompared > 0).then_some(Doubt::Uncompared(tally.uncompared)));
        if self.tester.inputs.is_from_constraints() {
            return;
        }
        let is_few = *distinct_inputs <= MAX_SMALL_SIZE as u64 && *cases >= 5 * *distinct_inputs;
        if 2 * tally.empty > *cases {
            doubts.push(Doubt::EmptyInputs(tally.empty));
        } else if is_few || *distinct_inputs == 1 && *cases > 1 {
            doubts.push(Doubt::FewInputs);
        }
    }
}
