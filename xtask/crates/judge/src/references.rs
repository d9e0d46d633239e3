//! Chooses the program whose answers are taken as right.
//!
//! A reference that the user chose must work, and a fault in it is `ERROR`. One that we found is
//! passed over for the next if it cannot be built here, or fails one of the problem's cases.

use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Context;
use xtask_language::scan::Comments;
use xtask_language::{Program, Source};
use xtask_model::cause::Cause;
use xtask_model::limits::Limits;
use xtask_model::verdict::Verdict;
use xtask_process::Launcher;
use xtask_workspace::Helper;

use crate::{Judge, Submission};

pub struct Reference {
    pub program: Program,
    pub label: String,
    pub is_chosen: bool,
}

impl Reference {
    /// Its answer from a fresh process, which gets `time` besides its language's start.
    pub fn answer(
        &self,
        judge: &Judge,
        launcher: &mut Launcher,
        input: &str,
        time: Duration,
    ) -> Result<Vec<u8>, Cause> {
        let request = self.program.interface.request(input);
        let request = request.with_context(|| format!("the input does not fit {}", self.label))?;
        judge.consult_within(launcher, &self.program, self.limits(judge, time), request.as_bytes())
    }

    fn limits(&self, judge: &Judge, time: Duration) -> Limits {
        Limits { time: time + self.program.start_up().time, ..judge.helper_limits() }
    }
}

/// A source that may serve as a reference.
struct Candidate {
    source: Source,
    label: String,
    is_chosen: bool,
}

pub struct References<'a> {
    judge: &'a Judge<'a>,
    /// How long a reference gets on an input that it may be too slow for.
    pub time: Duration,
    first: Option<Reference>,
    /// The candidates after the first, and the one of them that works, once it has been needed.
    others: Vec<Candidate>,
    second: OnceLock<Option<Reference>>,
    /// Why each candidate before the first could not be used.
    pub passed_over: Vec<Cause>,
    /// The user's reference, if it was passed over for being a copy of the submission.
    pub copy: Option<String>,
}

impl<'a> References<'a> {
    /// `given` is the file that the command line names.
    pub fn open(
        judge: &'a Judge,
        launcher: &mut Launcher,
        given: Option<&Path>,
        submission: &Submission,
        time: Duration,
    ) -> Result<Self, Cause> {
        let (first, others, second, passed_over, copy) = Default::default();
        let mut references = Self { judge, time, first, others, second, passed_over, copy };
        // The interactor judges the answers.
        if judge.config.interactive {
            return Ok(references);
        }
        let own = match submission {
            Submission::Solution => Submission::solution_of(&judge.problem).ok(),
            Submission::Source(source) => Some(source.clone()),
            Submission::Command(_) => None,
        };
        for candidate in candidates(judge, given)? {
            if own.as_ref().is_some_and(|own| is_copy(own, &candidate.source)) {
                if candidate.is_chosen {
                    references.copy = Some(candidate.label);
                }
            } else if references.first.is_some() {
                references.others.push(candidate);
            } else {
                match references.prepare(launcher, &candidate) {
                    Ok(reference) => references.first = Some(reference),
                    Err(fault) if candidate.is_chosen => return Err(fault),
                    Err(fault) => references.passed_over.push(fault),
                }
            }
        }
        Ok(references)
    }

    pub fn first(&self) -> Option<&Reference> {
        self.first.as_ref()
    }

    /// Another that works, to ask before a solution is accused on the word of one that we found.
    pub fn second(&self, launcher: &mut Launcher) -> Option<&Reference> {
        let find = || self.others.iter().find_map(|other| self.prepare(launcher, other).ok());
        self.second.get_or_init(find).as_ref()
    }

    /// Fails if it is wrong on a case, so that it never writes a wrong expected answer.
    fn prepare(&self, launcher: &mut Launcher, candidate: &Candidate) -> Result<Reference, Cause> {
        let Candidate { source, label, is_chosen } = candidate;
        let built = self.judge.build(launcher, &Submission::Source(source.clone()));
        let program = built.map_err(|cause| cause.in_helper(label.clone()))?;
        let reference = Reference { program, label: label.clone(), is_chosen: *is_chosen };
        self.check_on_cases(&reference)?;
        Ok(reference)
    }

    /// Being too slow for a case is allowed. A case that is itself at fault is `test`'s to report.
    fn check_on_cases(&self, reference: &Reference) -> Result<(), Cause> {
        let (judge, has_been_slow) = (self.judge, AtomicBool::new(false));
        let failures = judge.engine.pool.map(&judge.cases, |launcher, case| {
            if case.is_unchecked() {
                return None;
            }
            let time = if has_been_slow.load(Relaxed) { self.time / 10 } else { self.time };
            let limits = reference.limits(judge, time);
            let cause = judge.run_case(launcher, &reference.program, limits, case).ok()?.1.cause?;
            if cause.is_exhaustion() {
                has_been_slow.store(true, Relaxed);
            }
            if cause.is_exhaustion() || cause.verdict() == Verdict::Error {
                return None;
            }
            let (program, case) = (reference.label.clone(), case.name.clone());
            Some(Cause::WrongReference { program, case, cause: cause.into() })
        });
        failures.into_iter().flatten().next().map_or(Ok(()), Err)
    }
}

/// The best comes first.
fn candidates(judge: &Judge, given: Option<&Path>) -> Result<Vec<Candidate>, Cause> {
    let (problem, root) = (&judge.problem, &judge.problem.root);
    let mut chosen = match given {
        Some(path) => vec![path.to_owned()],
        None => problem.chosen_helpers(Helper::Reference)?,
    };
    let mut found = Vec::new();
    if given.is_none() {
        chosen.retain(|path| !root.is_from_testcase_ac(path));
        found = problem.candidates(Helper::Reference);
        found.retain(|path| root.is_from_testcase_ac(path));
    }
    let mut candidates = Vec::new();
    for path in chosen {
        let source = Source::helper(root, &path)?;
        candidates.push(Candidate { label: source.label(), source, is_chosen: true });
    }
    for source in found.iter().filter_map(|path| Source::helper(root, path).ok()) {
        candidates.push(Candidate { label: source.label(), source, is_chosen: false });
    }
    Ok(candidates)
}

/// Whether two sources differ only in comments and in spacing that has no meaning.
fn is_copy(one: &Source, other: &Source) -> bool {
    let indents = |source: &Source| -> Vec<usize> {
        let code = source
            .text
            .lines()
            .filter(|line| !matches!(line.trim_start().chars().next(), None | Some('#')));
        code.map(|line| line.len() - line.trim_start().len()).collect()
    };
    let indents_matter = matches!(one.language.facts().comments, Comments::Hash);
    one.is_same_code(other) && (!indents_matter || indents(one) == indents(other))
}
