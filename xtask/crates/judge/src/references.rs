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
use xtask_model::failure::Fault;
use xtask_model::limits::Limits;
use xtask_process::Launcher;
use xtask_workspace::Helper;
use xtask_workspace::cases::CaseText;

use crate::build::Submission;
use crate::helpers::{self, as_expected};
use crate::judge::Judge;
use crate::task::AcceptedAttempt;

pub struct Reference {
    pub program: Program,
    pub label: String,
    /// Whether the user chose it. If not, we found it in a clone or in the log.
    pub is_chosen: bool,
}

impl Reference {
    /// The reference's answer from a fresh process, which gets `time` after its language starts.
    pub fn answer(
        &self,
        judge: &Judge,
        launcher: &mut Launcher,
        input: &str,
        time: Duration,
    ) -> Result<Vec<u8>, Fault> {
        let request = self.program.interface.request(input);
        let request = request.with_context(|| format!("the input does not fit {}", self.label))?;
        let limits = self.limits(judge, time);
        helpers::consult_within(&judge.task, launcher, &self.program, limits, request.as_bytes())
    }

    fn limits(&self, judge: &Judge, time: Duration) -> Limits {
        Limits { time: time + self.program.start_up().time, ..judge.task.limits.for_helpers() }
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
    /// The candidates after the first reference.
    others: Vec<Candidate>,
    /// The first of `others` that works, which is looked for only when it is needed.
    second: OnceLock<Option<Reference>>,
    /// Why each candidate could not be used, if none could.
    pub passed_over: Vec<Fault>,
    /// The user's reference, if it was passed over for being a copy of the submission.
    pub copy: Option<String>,
}

impl<'a> References<'a> {
    /// `given` is the file that the command line names. A copy of what is `tested` is no reference.
    pub fn open(
        judge: &'a Judge,
        launcher: &mut Launcher,
        given: Option<&Path>,
        tested: Option<&Submission>,
        time: Duration,
    ) -> Result<Self, Fault> {
        let (first, others, second, passed_over, copy) = Default::default();
        let mut references = Self { judge, time, first, others, second, passed_over, copy };
        // The interactor judges the answers.
        if judge.task.config.interactive {
            return Ok(references);
        }
        let own = match tested {
            Some(Submission::Solution) => Submission::solution_of(&judge.task.problem).ok(),
            Some(Submission::Source(source)) => Some(source.clone()),
            Some(Submission::Command(_)) | None => None,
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
        if references.first.is_some() {
            references.passed_over.clear();
        }
        Ok(references)
    }

    pub fn first(&self) -> Option<&Reference> {
        self.first.as_ref()
    }

    /// A second reference. It must agree before a reference that we found rejects a solution.
    pub fn second(&self, launcher: &mut Launcher) -> Option<&Reference> {
        let find = || self.others.iter().find_map(|other| self.prepare(launcher, other).ok());
        self.second.get_or_init(find).as_ref()
    }

    /// The answer to keep as a case's. `None` if there is no reference, or if two disagree.
    pub fn agreed_answer(
        &self,
        launcher: &mut Launcher,
        input: &str,
    ) -> Result<Option<String>, Fault> {
        let (judge, Some(first)) = (self.judge, &self.first) else { return Ok(None) };
        let expected = as_expected(first.answer(judge, launcher, input, self.time)?)?;
        let case = CaseText { input: input.into(), expected: Some(expected) };
        if !first.is_chosen
            && let Some(second) = self.second(launcher)
            && let Ok(answer) = second.answer(judge, launcher, input, self.time)
            && judge.checker.check(launcher, &second.program, &case, &answer).is_err()
            && !judge.checker.may_be_right(&second.program, &case, &answer)
        {
            return Ok(None);
        }
        Ok(case.expected)
    }

    /// Builds a candidate. Fails if it is wrong on a case, since its answers may be saved.
    fn prepare(&self, launcher: &mut Launcher, candidate: &Candidate) -> Result<Reference, Fault> {
        let Candidate { source, label, is_chosen } = candidate;
        let built = self.judge.runner.build(launcher, &Submission::Source(source.clone()));
        let program = built.map_err(|error| Fault::in_helper(label.clone(), error))?;
        let reference = Reference { program, label: label.clone(), is_chosen: *is_chosen };
        self.check_on_cases(&reference)?;
        Ok(reference)
    }

    /// A reference may be too slow for a case. A faulty case is left for `test` to report.
    fn check_on_cases(&self, reference: &Reference) -> Result<(), Fault> {
        let (judge, has_been_slow) = (self.judge, AtomicBool::new(false));
        let failures = judge.task.engine.pool.map(&judge.task.cases, |launcher, case| {
            if case.is_unchecked() {
                return None;
            }
            let time = if has_been_slow.load(Relaxed) { self.time / 10 } else { self.time };
            let limits = reference.limits(judge, time);
            let (_, run) = judge.run_case(launcher, &reference.program, limits, case).ok()?;
            let cause = run.cause()?.clone();
            if cause.is_exhaustion() {
                has_been_slow.store(true, Relaxed);
                return None;
            }
            let (program, case) = (reference.label.clone(), case.name.clone());
            Some(Fault::WrongReference { program, case, cause: cause.into() })
        });
        failures.into_iter().flatten().next().map_or(Ok(()), Err)
    }
}

/// The sources that may serve as a reference, the best first.
fn candidates(judge: &Judge, given: Option<&Path>) -> Result<Vec<Candidate>, Fault> {
    let (problem, root) = (&judge.task.problem, &judge.task.problem.root);
    let candidate =
        |source: Source, is_chosen| Candidate { label: source.label(), source, is_chosen };
    if let Some(path) = given {
        return Ok(vec![candidate(Source::helper(root, path)?, true)]);
    }
    let mut candidates = Vec::new();
    for path in problem.chosen_helpers(Helper::Reference)? {
        if !root.is_borrowed(&path) {
            candidates.push(candidate(Source::helper(root, &path)?, true));
        }
    }
    for path in problem.borrowed_references() {
        candidates.extend(Source::helper(root, &path).map(|source| candidate(source, false)));
    }
    if let Some(AcceptedAttempt { number, source }) = &judge.task.accepted_attempt {
        let label = format!("your accepted attempt {number}");
        candidates.push(Candidate { label, ..candidate(source.clone(), false) });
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
