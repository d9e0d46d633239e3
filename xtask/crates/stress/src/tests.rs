//! Whole searches on the fake programs, with inputs from a real `constraints.txt`.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use xtask_constraints::{Constraints, Generator};
use xtask_model::cause::Cause;
use xtask_model::failure::Fault;
use xtask_model::limits::Limits;
use xtask_model::verdict::Verdict;

use crate::answers::ask::Who;
use crate::answers::fake::{Call, Fake, sum};
use crate::checked::{Checked, Gap, Lacks, Level};
use crate::conditions::Conditions;
use crate::decide::{Oracle, Rules};
use crate::doubt::Doubt;
use crate::hit::FailedInput;
use crate::inputs::drawn::FromConstraints;
use crate::inputs::input::{HowMade, Input, Origin, Provenance};
use crate::inputs::source::{InputSource, Stage, Ticket};
use crate::minimize::minimize;
use crate::schedule::{Budget, Deadline};
use crate::search::{Resources, SearchResult, search};

const LIST: &str = "input:\n  N\n  A[N]\n1 <= N <= 30\n0 <= A[i] <= 1000\n";
const CHOSEN: Oracle = Oracle::Chosen { may_share_overflows: false };
const CRASH: Cause = Cause::ExitCode(1);
const TOO_SLOW: Cause = Cause::TimeLimit { limit: Duration::from_secs(2) };

struct Problem {
    lines: String,
    fake: Fake,
    rules: Rules,
    budget: Budget,
    jobs: usize,
    /// If set, the inputs count as a validator's. The value says whether its bounds are guesses.
    guesses_bounds: Option<bool>,
}

/// The inputs of another source, as a validator that is run backwards would propose them.
struct Proposing<'a>(Box<dyn InputSource + 'a>, bool);

impl InputSource for Proposing<'_> {
    fn stage(&self) -> Stage {
        self.0.stage()
    }

    fn count(&self) -> u64 {
        self.0.count()
    }

    fn is_validator(&self) -> bool {
        true
    }

    fn fork(&self, deadline: Deadline) -> Box<dyn InputSource + '_> {
        Box::new(Proposing(self.0.fork(deadline), self.1))
    }

    fn make(&mut self, ticket: Ticket) -> Result<Input, Fault> {
        let proposed = Provenance::proposed(Origin::Generator("validator.cpp".into()));
        let provenance = Provenance { has_guessed_bound: self.1, ..proposed }.into();
        Ok(Input { provenance, how_made: HowMade::Once, ..self.0.make(ticket)? })
    }
}

/// The result of a search, with its hit shrunk.
struct Ending {
    searched: SearchResult,
    failed: Option<FailedInput>,
    checked: Checked,
}

fn problem(oracle: Oracle, fake: Fake) -> Problem {
    let budget = Budget::Fixed { cases: 600, time: Duration::MAX };
    Problem {
        lines: LIST.into(),
        fake,
        rules: Rules { oracle, ..Rules::default() },
        budget,
        jobs: 2,
        guesses_bounds: None,
    }
}

impl Problem {
    fn with_promise(self) -> Self {
        Self { lines: format!("{LIST}? Not all are large.\n"), ..self }
    }

    fn run(&self) -> Ending {
        let generator = Generator::new(Constraints::parse(&self.lines, None).unwrap()).unwrap();
        let sources = [Stage::Small, Stage::Largest].map(|stage| -> Box<dyn InputSource> {
            let source = Box::new(FromConstraints::new(&generator, stage, Arc::default()));
            match self.guesses_bounds {
                Some(guesses) => Box::new(Proposing(source, guesses)),
                None => source,
            }
        });
        let conditions = Conditions {
            rules: self.rules,
            far_limits: Limits::default(),
            has_worker: true,
            has_checked_build: true,
            ..Conditions::default()
        };
        let Self { budget, jobs, .. } = *self;
        let reference =
            if self.rules.oracle == Oracle::None { Some(Gap::NoReference) } else { None };
        let resources = Resources {
            sources: &sources,
            programs: &self.fake,
            conditions: &conditions,
            lacks: &Lacks { reference, ..Lacks::default() },
            seed: 1,
            budget,
            jobs,
            notify: &|_| {},
        };
        let mut searched = search(&resources);
        let failed = searched.hit.take().map(|hit| {
            let (source, found) = (hit.source.unwrap(), hit.failure.ok().unwrap());
            minimize(&resources, &searched, source, found).0
        });
        let checked = resources.summary(&searched.tally, searched.started).checked;
        Ending { searched, failed, checked }
    }
}

impl Ending {
    fn levels(&self) -> [Level; 3] {
        self.checked.rows().map(|row| row.level)
    }

    #[track_caller]
    fn finding(&self) -> (Verdict, &str, &[Doubt]) {
        let failed = self.failed.as_ref().expect("nothing was found");
        (failed.run.verdict(), failed.input.text(), &failed.doubts)
    }
}

fn has_large(numbers: &[i64]) -> bool {
    numbers.iter().any(|&number| number >= 900)
}

fn wrong_on_large(call: &Call) -> Result<String, Cause> {
    if has_large(&call.numbers) { Ok("-1".into()) } else { sum(call) }
}

fn crashes_on_large(call: &Call) -> Result<String, Cause> {
    if has_large(&call.numbers) { Err(CRASH) } else { sum(call) }
}

#[test]
fn the_rows_say_what_was_checked() {
    use Level::{No, Partly, Yes};
    assert_eq!(problem(CHOSEN, Fake::default()).run().levels(), [Yes, Yes, Yes]);
    assert_eq!(problem(Oracle::None, Fake::default()).run().levels(), [No, Yes, Yes]);
    let budget = Budget::Fixed { cases: 8, time: Duration::MAX };
    assert_eq!(Problem { budget, ..problem(CHOSEN, Fake::default()) }.run().levels(), [Partly; 3]);
}

#[test]
fn repeats_of_a_few_inputs_are_not_enough_answers() {
    let few =
        Problem { lines: "input:\n  N\n1 <= N <= 9\n".into(), ..problem(CHOSEN, Fake::default()) };
    assert_eq!(few.run().checked.answers.gaps, [Gap::FewCompared(9)]);
}

#[test]
fn a_wrong_answer_is_the_same_at_any_number_of_jobs() {
    for jobs in [1, 2, 5] {
        let wrong = problem(CHOSEN, Fake { solution: wrong_on_large, ..Fake::default() });
        assert_eq!(Problem { jobs, ..wrong }.run().finding(), (Verdict::Wa, "1\n1000\n", &[][..]));
    }
}

#[test]
fn a_reference_whose_order_varies_neither_misleads_nor_hides_a_wrong_answer() {
    let reference = |call: &Call| {
        let mut words: Vec<_> = call.numbers.iter().map(i64::to_string).collect();
        words.rotate_left(call.luck % call.numbers.len());
        Ok(words.join(" "))
    };
    let drops_the_fifth = |call: &Call| {
        Ok(call.numbers.iter().take(4).map(i64::to_string).collect::<Vec<_>>().join(" "))
    };
    let ending =
        problem(CHOSEN, Fake { reference, solution: drops_the_fifth, ..Fake::default() }).run();
    assert_eq!(ending.finding().1, "4\n0 0 0 0\n");
    assert_eq!(ending.searched.distrusted, None);
}

#[test]
fn workers_that_keep_state_cause_one_restart_and_no_accusation() {
    let leaks = |call: &Call| if call.earlier > 0 { Ok("-1".into()) } else { sum(call) };
    for (fake, who) in [
        (Fake { solution: leaks, ..Fake::default() }, Who::Solution),
        (Fake { reference: leaks, ..Fake::default() }, Who::Reference),
    ] {
        let ending = problem(CHOSEN, fake).run();
        assert!(ending.failed.is_none());
        assert_eq!(ending.searched.distrusted, Some(who));
        assert_eq!(ending.searched.tally.total(|all| all.tried), 600);
    }
}

#[test]
fn a_worker_that_is_right_only_by_its_state_hides_nothing() {
    let solution = |call: &Call| if call.earlier == 0 { wrong_on_large(call) } else { sum(call) };
    let ending = problem(CHOSEN, Fake { solution, ..Fake::default() }).run();
    assert_eq!(ending.finding().0, Verdict::Wa);
}

#[test]
fn an_overflow_is_a_finding_unless_an_independent_answer_agrees() {
    let in_solution = Fake {
        overflows: |who, numbers| who == Who::Solution && has_large(numbers),
        ..Fake::default()
    };
    let in_both = Fake { overflows: |_, numbers| has_large(numbers), ..Fake::default() };
    let grown = Oracle::Chosen { may_share_overflows: true };
    assert_eq!(
        problem(Oracle::None, in_solution.clone()).run().finding(),
        (Verdict::Re, "1\n1000\n", &[][..])
    );
    assert_eq!(problem(grown, in_both.clone()).run().finding().2, [Doubt::SharedOverflow]);
    for (oracle, fake) in [(grown, in_solution), (CHOSEN, in_both)] {
        let ending = problem(oracle, fake).run();
        assert!(ending.failed.is_none() && ending.checked.harmless_overflow.is_some());
        assert_eq!(ending.searched.distrusted, None);
    }
}

#[test]
fn an_overflow_counts_where_the_reference_is_too_slow_to_clear_it() {
    let reference = |call: &Call| if has_large(&call.numbers) { Err(TOO_SLOW) } else { sum(call) };
    let fake = Fake { reference, overflows: |_, numbers| has_large(numbers), ..Fake::default() };
    assert_eq!(problem(CHOSEN, fake).run().finding().0, Verdict::Re);
}

#[test]
fn a_doubt_stays_with_its_input_until_a_trusted_validator_accepts_it() {
    let mut crashes = problem(Oracle::None, Fake { solution: crashes_on_large, ..Fake::default() })
        .with_promise();
    assert_eq!(crashes.run().finding().2, [Doubt::Unmodelled(vec!["Not all are large.".into()])]);
    crashes.rules.trusts_validator = true;
    assert_eq!(crashes.run().finding().2, []);
    crashes.fake.is_legal = |numbers| !has_large(numbers);
    assert!(crashes.run().failed.is_none());
}

#[test]
fn a_reference_that_raises_skips_a_doubtful_input_without_a_process_for_each() {
    let fake = Fake { reference: crashes_on_large, solution: wrong_on_large, ..Fake::default() };
    let doubtful = problem(CHOSEN, fake).with_promise();
    let ending = doubtful.run();
    assert!(ending.failed.is_none() && ending.searched.tally.reference_fault.is_none());
    let (skipped, processes) =
        (ending.searched.tally.unanswered, doubtful.fake.processes.load(Relaxed));
    assert!(skipped > 150 && processes < 100, "{skipped} {processes}");
}

#[test]
fn a_crash_on_a_legal_input_is_the_fault_only_of_a_reference_that_the_user_chose() {
    let fake = Fake { reference: crashes_on_large, ..Fake::default() };
    assert!(problem(CHOSEN, fake.clone()).run().searched.tally.reference_fault.is_some());
    assert!(problem(Oracle::Found, fake).run().searched.tally.reference_fault.is_none());
}

#[test]
fn a_reference_that_we_found_accuses_nobody_against_a_second_one() {
    let wrong_first =
        Fake { reference: wrong_on_large, second_reference: Some(sum), ..Fake::default() };
    let ending = problem(Oracle::Found, wrong_first.clone()).run();
    assert!(ending.failed.is_none() && ending.searched.tally.disputed > 0);
    assert_eq!(problem(CHOSEN, wrong_first).run().finding().0, Verdict::Wa);

    let both_right =
        Fake { solution: wrong_on_large, second_reference: Some(sum), ..Fake::default() };
    assert_eq!(
        problem(Oracle::Found, both_right).run().finding(),
        (Verdict::Wa, "1\n1000\n", &[][..])
    );
}

#[test]
fn a_second_reference_objects_by_crashing_but_not_by_being_slow() {
    let run = |second_reference| {
        let fake = Fake { solution: wrong_on_large, second_reference, ..Fake::default() };
        problem(Oracle::Found, fake).run()
    };
    assert!(run(Some(crashes_on_large)).failed.is_none());
    assert_eq!(run(Some(|_| Err(TOO_SLOW))).finding().0, Verdict::Wa);
}

#[test]
fn slow_answers_lead_to_smaller_values() {
    let reference = |call: &Call| if call.numbers[0] > 100_000 { Err(TOO_SLOW) } else { sum(call) };
    let lines = "input:\n  A B\n1 <= A <= 10^9\n1 <= B <= 50\n".into();
    let slow = Problem { lines, jobs: 1, ..problem(CHOSEN, Fake { reference, ..Fake::default() }) };
    let small = slow.run().searched.tally.of(Stage::Small);
    assert!(small.passed - small.compared < 15, "{} of {}", small.compared, small.passed);
}

#[test]
fn a_run_far_over_our_default_limit_is_a_certain_finding() {
    let solution = |call: &Call| if has_large(&call.numbers) { Err(TOO_SLOW) } else { sum(call) };
    let mut slow = problem(Oracle::None, Fake { solution, ..Fake::default() });
    slow.rules.has_default_time = true;
    let failed = slow.run().failed.unwrap();
    assert!(failed.is_far_over && failed.doubts.is_empty());
}

#[test]
fn a_search_with_no_time_ends_at_once_and_claims_nothing() {
    let budget = Budget::Fixed { cases: u64::MAX, time: Duration::ZERO };
    let ending = Problem { budget, ..problem(CHOSEN, Fake::default()) }.run();
    assert!(ending.searched.tally.total(|all| all.tried) <= 1);
    assert!(!ending.levels().contains(&Level::Yes));
}

#[test]
fn a_proposed_input_that_the_validator_rejects_counts_for_nothing() {
    let fake =
        Fake { solution: crashes_on_large, is_legal: |all| !has_large(all), ..Fake::default() };
    let mut proposed = Problem { guesses_bounds: Some(false), ..problem(CHOSEN, fake) };
    let ending = proposed.run();
    let tally = &ending.searched.tally;
    assert!(ending.failed.is_none() && tally.of(Stage::Largest).discarded > 0);
    assert_eq!((tally.total(|all| all.passed), tally.total(|all| all.unusable)), (600, 0));
    assert_eq!(ending.checked.full_size.level, Level::Yes);

    proposed.fake.is_legal = |_| false;
    assert_eq!(proposed.run().levels(), [Level::No; 3]);
}

#[test]
fn a_slow_run_at_a_guessed_bound_is_never_a_certain_finding() {
    let slow = |call: &Call| if has_large(&call.numbers) { Err(TOO_SLOW) } else { sum(call) };
    let run = |guesses, reference| {
        let fake = Fake { solution: slow, reference, ..Fake::default() };
        Problem { guesses_bounds: Some(guesses), ..problem(Oracle::Found, fake) }.run()
    };
    assert_eq!(run(false, sum).finding().2, []);
    assert_eq!(run(true, sum).finding().2, [Doubt::GuessedBound]);
    assert!(run(true, slow).failed.is_none());
}
