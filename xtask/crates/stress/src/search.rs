//! Runs the stages of a search in turn. The stored inputs come first. Then a small domain is tried
//! whole. Otherwise come small inputs, the largest inputs, and more small inputs until the end.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::answers::ask::{Ask, Who};
use crate::audit::FailedAudit;
use crate::checked::{Checked, Lacks};
use crate::conditions::Conditions;
use crate::decide::{Oracle, Rules};
use crate::findings::Summary;
use crate::hit::{Hit, better};
use crate::inputs::input::Origin;
use crate::inputs::parents::{Answered, Parents};
use crate::inputs::source::{InputSource, Stage, Ticket};
use crate::kept_state;
use crate::options::{Event, Notify};
use crate::round::{Lane, Ledger, Round, lock};
use crate::schedule::{Budget, Deadline, LEAST_CASES, Schedule};
use crate::tally::{Counts, Tally};
use crate::tester::Tester;

/// How many small inputs come before the largest. A small failure is easier to read.
const SMALL_FIRST: u64 = 2000;

/// With fewer small inputs than this, a default search goes on for longer.
const ENOUGH_CASES: u64 = 5000;

/// The most inputs in a round. A round learns from the rounds before it, so early ones are short.
/// Later ones are longer, since cores are idle at the end of each round.
const LONGEST_ROUND: u64 = 16_384;

/// All that a search works with.
pub struct Resources<'a> {
    pub sources: &'a [Box<dyn InputSource + 'a>],
    pub programs: &'a dyn Ask,
    pub conditions: &'a Conditions,
    pub lacks: &'a Lacks,
    pub seed: u64,
    pub budget: Budget,
    pub jobs: usize,
    pub notify: Notify<'a>,
}

impl<'a> Resources<'a> {
    pub fn lane(&self, deadline: Deadline) -> Lane<'a> {
        Lane {
            sources: self.sources.iter().map(|source| source.fork(deadline)).collect(),
            tester: Tester::new(self.programs, self.conditions, deadline),
        }
    }

    pub fn summary(&self, tally: &Tally, started: Instant) -> Summary {
        let cases = tally.total(|counts| counts.tried);
        Summary {
            cases,
            distinct_inputs: tally.distinct.count().min(cases),
            compared: tally.total(|counts| counts.compared),
            reference: self.conditions.reference.as_ref().map(|reference| reference.label.clone()),
            checked: Checked::of(tally, self.lacks, self.conditions.has_checked_build),
            largest: tally.largest.clone(),
            limits: self.conditions.limits,
            time: started.elapsed(),
        }
    }

    /// The positions of the sources that serve a stage.
    pub fn sources_of(&self, stage: Stage) -> Vec<usize> {
        (0..self.sources.len()).filter(|&source| self.sources[source].stage() == stage).collect()
    }

    fn count_of(&self, stage: Stage) -> u64 {
        let counts = self.sources_of(stage).into_iter().map(|source| self.sources[source].count());
        counts.fold(0, u64::saturating_add)
    }
}

pub struct SearchResult {
    pub hit: Option<Hit>,
    /// Whether the hit ended the search.
    pub is_decided: bool,
    pub tally: Tally,
    pub started: Instant,
    /// The worker that failed an audit. `None` also if the state that it kept became a hit.
    pub distrusted: Option<Who>,
}

pub fn search(resources: &Resources) -> SearchResult {
    let mut search = Search::new(resources);
    search.try_stored_inputs();
    search.try_new_inputs();

    // A worker that kept state may have hidden a failure, so the search begins again without
    // workers. That can happen only once.
    let mut distrusted = None;
    if let Some(failed_audit) = search.failed_audit.take() {
        let tester = &mut Tester::new(resources.programs, resources.conditions, search.deadline());
        let kept = kept_state::reproduce(tester, &failed_audit, search.tried());
        if kept.is_none() {
            distrusted = Some(failed_audit.who);
        }
        search.hit = better(search.hit.take(), kept);
        if !search.is_decided() {
            search.begin_again();
            search.try_new_inputs();
        }
    }
    let is_decided = search.is_decided();
    let tally = std::mem::take(&mut lock(&search.ledger).tally);
    SearchResult { hit: search.hit, is_decided, tally, started: search.started, distrusted }
}

struct Search<'a> {
    resources: &'a Resources<'a>,
    schedule: Schedule,
    started: Instant,
    /// Whether no source of this search can give an input that is known to be legal.
    all_inputs_are_doubtful: bool,
    uses_workers: bool,
    /// The lanes for small inputs. They and their workers last from round to round.
    lanes: Vec<Lane<'a>>,
    ledger: Mutex<Ledger>,
    parents: Parents,
    /// The number of the next small input, and the time that the small inputs have taken so far.
    next_small: u64,
    small_time: Duration,
    /// How many inputs were asked for in the latest rounds in which every input was discarded.
    discarded_in_a_row: u64,
    hit: Option<Hit>,
    failed_audit: Option<FailedAudit>,
}

impl<'a> Search<'a> {
    fn new(resources: &'a Resources<'a>) -> Self {
        let mut sources = resources.sources.iter().filter(|source| source.count() > 0);
        let all_inputs_are_doubtful =
            sources.all(|source| source.is_doubtful() || !source.stage().is_counted());
        let search = Self {
            resources,
            schedule: resources.budget.schedule(),
            started: Instant::now(),
            all_inputs_are_doubtful,
            uses_workers: true,
            lanes: Vec::new(),
            ledger: Mutex::default(),
            parents: Parents::default(),
            next_small: 0,
            small_time: Duration::ZERO,
            discarded_in_a_row: 0,
            hit: None,
            failed_audit: None,
        };
        for stage in [Stage::Findings, Stage::Fixed, Stage::Domain, Stage::Largest] {
            lock(&search.ledger).tally.plan(stage, resources.count_of(stage));
        }
        search
    }

    fn begin_again(&mut self) {
        self.uses_workers = false;
        self.lanes.clear();
        lock(&self.ledger).tally.forget_new_inputs();
        (self.parents, self.next_small, self.small_time) = Default::default();
    }

    fn at(&self, moment: Duration) -> Deadline {
        Deadline::after(self.started, moment)
    }

    fn deadline(&self) -> Deadline {
        self.at(self.schedule.deadline)
    }

    fn is_decided(&self) -> bool {
        self.hit.as_ref().is_some_and(|hit| hit.is_decisive(self.all_inputs_are_doubtful))
    }

    fn counts(&self, stage: Stage) -> Counts {
        lock(&self.ledger).tally.of(stage)
    }

    fn tried(&self) -> u64 {
        lock(&self.ledger).tally.total(|counts| counts.tried)
    }

    fn cases_left(&self) -> u64 {
        self.schedule.cases.saturating_sub(self.tried())
    }

    fn is_over(&self) -> bool {
        self.is_decided() || self.failed_audit.is_some() || self.deadline().has_passed()
    }

    fn try_stored_inputs(&mut self) {
        if self.resources.budget == Budget::Glance {
            // `copy` must not pass what has been proved wrong, however long that takes to show.
            let deadline = std::mem::replace(&mut self.schedule.deadline, Duration::MAX);
            self.try_all(Stage::Findings, u64::MAX, Deadline::NEVER);
            (self.schedule.deadline, self.started) = (deadline, Instant::now());
        } else {
            self.try_all(Stage::Cases, u64::MAX, self.at(self.schedule.listed));
            if let Some(Hit { failure: Ok(failed), .. }) = &self.hit
                && let Origin::Case(name) = &failed.input.provenance.origin
                && let Some(cause) = failed.run.cause()
            {
                (self.resources.notify)(Event::FailsOwnCase { name, cause });
            }
            self.try_all(Stage::Findings, u64::MAX, self.at(self.schedule.end));
        }
        self.try_all(Stage::Fixed, self.cases_left(), self.at(self.schedule.listed));
    }

    fn try_new_inputs(&mut self) {
        let Schedule { domain, least, before_largest, largest, end, .. } = self.schedule;
        let domain_size = self.resources.count_of(Stage::Domain);
        if (1..=self.cases_left()).contains(&domain_size) {
            self.try_all(Stage::Domain, domain_size, self.at(domain));
            // The longest inputs come last, and the time may have run out before them.
            let is_unfinished = self.counts(Stage::Domain).tried < domain_size;
            // A validator's bounds may be wider than those of `constraints.txt`.
            if is_unfinished || self.resources.sources.iter().any(|source| source.is_validator()) {
                self.try_all(Stage::Largest, self.cases_left(), self.at(end));
            }
            return;
        }

        let passed = |search: &Self| search.counts(Stage::Small).passed;
        let shapes = self.resources.count_of(Stage::Largest).min(self.cases_left() / 2);
        while passed(self) < LEAST_CASES && self.try_small(shapes, self.at(least)) {}
        while self.next_small < SMALL_FIRST && self.try_small(shapes, self.at(before_largest)) {}
        self.try_all(Stage::Largest, shapes, self.at(largest));
        loop {
            let Schedule { small_time, small_time_if_few, .. } = self.schedule;
            let allowed = if passed(self) < ENOUGH_CASES { small_time_if_few } else { small_time };
            let left = allowed.saturating_sub(self.small_time);
            if !self.try_small(0, self.at(end.min(self.started.elapsed().saturating_add(left)))) {
                break;
            }
        }
    }

    /// Tries up to `most` inputs of any stage except `Small`. The stage's sources take turns.
    fn try_all(&mut self, stage: Stage, most: u64, until: Deadline) {
        let (resources, mut turns) = (self.resources, Vec::new());
        for source in resources.sources_of(stage) {
            let count = resources.sources[source].count();
            turns.extend((0..count).map(|turn| (turn, source, count)));
        }
        turns.sort();
        let is_late = self.at(self.schedule.end).has_passed();
        if turns.is_empty() || most == 0 || is_late || self.is_over() {
            return;
        }
        // Every seed takes the shapes in the same order, and fills them with other values.
        let offset = if stage == Stage::Largest { resources.seed % (1 << 48) } else { 0 };
        let seed = resources.seed;
        let ticket_of = |index: u64| {
            let (turn, source, count) = turns[index as usize];
            let number = offset * count + turn;
            (source, Ticket { number, ..Ticket::plain(seed, turn) })
        };
        self.run_round(stage, &ticket_of, most.min(turns.len() as u64), until);
    }

    /// Runs one round of small inputs, and says whether another may follow. `reserved` is how many
    /// of the allowed inputs must be left for a later stage.
    fn try_small(&mut self, reserved: u64, until: Deadline) -> bool {
        let (run_seed, first) = (self.resources.seed, self.next_small);
        let sources = self.resources.sources_of(Stage::Small);
        let inputs = (first / 2).clamp(LEAST_CASES, LONGEST_ROUND);
        let inputs = inputs.min(self.cases_left().saturating_sub(reserved));
        if sources.is_empty() || inputs == 0 || first > 0 && until.has_passed() || self.is_over() {
            return false;
        }
        let mut parents = std::mem::take(&mut self.parents);
        let ticket_of = |index| {
            let ticket = Ticket::plain(run_seed, first + index);
            let source = sources[(ticket.seed.seed % sources.len() as u64) as usize];
            (source, Ticket { parents: Some(&parents), ..ticket })
        };
        let (started, tried_before) = (Instant::now(), self.tried());
        for (_, answered) in self.run_round(Stage::Small, &ticket_of, inputs, until) {
            parents.learn(answered);
        }
        self.parents = parents;
        self.next_small += inputs;
        self.small_time += started.elapsed();
        // A search for a number of cases would never end if every input were discarded.
        self.discarded_in_a_row =
            if self.tried() == tried_before { self.discarded_in_a_row + inputs } else { 0 };
        self.discarded_in_a_row < LEAST_CASES
    }

    fn rules_of(&self, stage: Stage) -> Rules {
        let rules = self.resources.conditions.rules;
        let checks_overflows = match (stage, rules.oracle) {
            (Stage::Cases | Stage::Findings, _) => false,
            // Only the first small inputs use the checked build, which is slower. After those, the
            // comparison of answers shows any overflow that does harm.
            (
                Stage::Small,
                Oracle::Found | Oracle::Chosen { may_share_overflows: false } | Oracle::Interactor,
            ) => {
                let tally = &lock(&self.ledger).tally;
                tally.of(stage).checked < LEAST_CASES && tally.harmless_overflow.is_none()
            }
            _ => true,
        };
        Rules { may_be_large: stage.may_be_large(), checks_overflows, ..rules }
    }

    /// Runs a round, and gives the short inputs that passed.
    fn run_round<'t>(
        &mut self,
        stage: Stage,
        ticket_of: &(dyn Fn(u64) -> (usize, Ticket<'t>) + Sync),
        inputs: u64,
        until: Deadline,
    ) -> Vec<(u64, Answered)> {
        let (resources, deadline, rules) = (self.resources, self.deadline(), self.rules_of(stage));
        let earlier = self.tried();
        // The other stages get new lanes. A lane gives a slow reference less and less time, and
        // that must not carry over to inputs of another size.
        let mut own_lanes = Vec::new();
        let lanes = if stage == Stage::Small { &mut self.lanes } else { &mut own_lanes };
        lanes.resize_with(resources.jobs, || resources.lane(deadline));
        for Lane { tester, .. } in lanes.iter_mut() {
            tester.rules = rules;
            tester.uses_workers = self.uses_workers && !stage.may_be_large();
        }

        let Self { all_inputs_are_doubtful, ref ledger, started, .. } = *self;
        let progress = || {
            let so_far = resources.summary(&lock(ledger).tally, started);
            (resources.notify)(Event::Trying { stage, so_far });
        };
        progress();
        let round = Round { stage, ticket_of, inputs, until, all_inputs_are_doubtful, ledger };
        let mut result = round.run(lanes, progress);
        if let Some(hit) = &mut result.hit {
            hit.number += earlier;
        }
        self.hit = better(self.hit.take(), result.hit);
        if stage.is_counted() {
            let found = self.hit.as_ref().filter(|hit| !hit.is_own_case());
            lock(&self.ledger).least_strangeness = found.map(|hit| hit.strangeness);
        }
        self.failed_audit = result.failed_audit;
        result.passes
    }
}
