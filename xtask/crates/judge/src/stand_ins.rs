//! Cases for a problem that has none of its own, made from what it can borrow.
//!
//! They are its archive's fixed inputs and a few generated ones, the same each time, with the
//! reference's answers. They are written anew under `target/` whenever they are needed.

use std::fs;
use std::time::Duration;

use xtask_language::Role;
use xtask_model::failure::Fault;
use xtask_model::text;
use xtask_process::Launcher;
use xtask_workspace::cases::{self, CaseText};
use xtask_workspace::{Helper, files};

use crate::{Judge, References, as_expected};

/// So many seeds are tried, and so many of the shortest inputs are kept.
const SEEDS: usize = 12;
const GENERATED: usize = 6;

const REFERENCE_TIME: Duration = Duration::from_secs(3);

/// Says that a problem's cases are borrowed.
#[derive(Clone, PartialEq)]
pub struct StandIns {
    /// The program that gave their answers, where none was stored.
    pub reference: Option<String>,
}

impl Judge<'_> {
    /// Whether the only legal input is the empty one.
    pub fn takes_no_input(&self) -> bool {
        let is_blank =
            |case: &cases::Case| case.read_input().is_ok_and(|text| text.trim().is_empty());
        self.config.has_no_input || !self.cases.is_empty() && self.cases.iter().all(is_blank)
    }

    /// Gives a problem with no cases some that stand in for them, if it can.
    pub fn borrow_cases(&mut self, launcher: &mut Launcher) -> Result<(), Fault> {
        if !self.cases.is_empty() || !self.problem.borrows() || self.config.interactive {
            return Ok(());
        }
        self.checker(launcher)?;
        let (inputs, references) = self.engine.pool.join(
            |launcher| self.stand_in_inputs(launcher),
            |launcher| References::open(self, launcher, None, None, REFERENCE_TIME),
        );
        let (folder, references) =
            (self.problem.root.target("cases").join(self.problem.name.as_str()), references?);
        fs::remove_dir_all(&folder).ok();
        for (name, CaseText { input, expected }) in inputs {
            let answer = || references.agreed_answer(launcher, &input).ok().flatten();
            if let Some(expected) = expected.or_else(answer) {
                files::replace(&folder.join(format!("{name}.in")), &input)?;
                files::replace(&folder.join(format!("{name}.out")), &expected)?;
            }
        }
        self.stand_ins =
            Some(StandIns { reference: references.first().map(|first| first.label.clone()) });
        self.cases = cases::in_folder(&self.problem, &folder)?.0;
        Ok(())
    }

    fn stand_in_inputs(&self, launcher: &mut Launcher) -> Vec<(String, CaseText)> {
        let unanswered = |input| CaseText { input, expected: None };
        if self.config.has_no_input {
            return vec![("no-input".into(), unanswered(String::new()))];
        }
        let mut inputs = Vec::new();
        for (number, fixed) in (1..).zip(self.problem.fixed_inputs()) {
            let expected = fixed.expected.and_then(|path| text::read(&path).ok());
            if let Ok(input) = text::read(&fixed.input) {
                inputs.push((format!("fixed-{number}"), CaseText { input, expected }));
            }
        }
        for (number, input) in (1..).zip(self.generated_inputs(launcher)) {
            inputs.push((format!("generated-{number}"), unanswered(input)));
        }
        inputs
    }

    fn generated_inputs(&self, launcher: &mut Launcher) -> Vec<String> {
        let mut paths = self.problem.candidates(Helper::Generator);
        paths.retain(|path| self.problem.root.is_borrowed(path));
        let build = |path: &_| self.build_helper(launcher, path, Role::Seeded).ok();
        let generators: Vec<_> = paths.iter().map(AsRef::as_ref).filter_map(build).collect();
        let mut inputs = Vec::new();
        for (seed, generator) in (1..=SEEDS).zip(generators.iter().cycle()) {
            let printed = self.consult(launcher, generator, seed.to_string().as_bytes());
            if let Ok(input) = printed.and_then(as_expected)
                && !inputs.contains(&input)
                && self.validate(launcher, &input).is_ok()
            {
                inputs.push(input);
            }
        }
        inputs.sort_by_key(String::len);
        inputs.truncate(GENERATED);
        inputs
    }
}
