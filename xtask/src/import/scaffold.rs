//! Writes a problem's files, and never over anything that the user has made.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::constraints::Progress;
use super::{Draft, Sample, templates};
use crate::language::rust::starter;
use crate::text;
use crate::workspace::cases;
use crate::workspace::index::CaseIndex;
use crate::workspace::{Helper, Problem, config, files};

/// What was done, for the report.
pub enum Change {
    Wrote(PathBuf),
    Drafted {
        path: PathBuf,
        progress: Progress,
    },
    /// The user's file was in the way of something that was asked for.
    Kept(PathBuf),
    Set {
        key: &'static str,
        value: String,
    },
    /// A sample that the statement no longer has was moved to this folder.
    SetAside {
        case: String,
        folder: PathBuf,
    },
    Added {
        case: String,
    },
    AlreadyThere {
        case: String,
    },
    /// The same input is there with another expected output.
    Conflicts {
        case: String,
    },
}

pub struct Scaffold<'a> {
    problem: &'a Problem,
    pub changes: Vec<Change>,
}

impl<'a> Scaffold<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        Self { problem, changes: Vec::new() }
    }

    /// Creates whatever the problem lacks. `starter` is completed starter code.
    pub fn start(
        &mut self,
        draft: &Draft,
        starter: Option<&str>,
        helpers: &[Helper],
    ) -> Result<()> {
        let problem = self.problem;
        let before = problem.config()?;
        for (key, value) in config::add_settings(&problem.config_path(), draft.settings())? {
            self.changes.push(Change::Set { key, value: value.to_string() });
        }
        let starter =
            starter.map(|code| starter::with_node_types(code, &problem.root)).transpose()?;
        let blank = templates::solution(problem);
        let wrote = match &starter {
            Some(code) => self.place(&problem.solution(), code, &blank)?,
            None => {
                problem.solution().exists() || self.place(&problem.solution(), &blank, &blank)?
            }
        };
        if !wrote {
            self.changes.push(Change::Kept(problem.solution()));
        }
        let outline = templates::write_up(problem, &problem.config()?);
        self.place(&problem.write_up(), &outline, &templates::write_up(problem, &before))?;
        self.add_samples(&draft.samples)?;
        if let Some(constraints) = &draft.constraints {
            self.draft_constraints(constraints)?;
        }
        let is_wanted =
            |helper: &&Helper| **helper != Helper::Constraints || draft.constraints.is_none();
        helpers.iter().filter(is_wanted).try_for_each(|&helper| self.add_helper(helper))
    }

    /// Replaces only a draft that the user has not touched.
    fn draft_constraints(&mut self, text: &str) -> Result<()> {
        let path = self.problem.helper_path(Helper::Constraints);
        let record = self
            .problem
            .root
            .target("templates")
            .join(format!("{}.constraints", self.problem.name));
        let current =
            path.symlink_metadata().is_ok().then(|| text::read(&path).unwrap_or_default());
        match current {
            Some(current) if current == text => return Ok(()),
            Some(current) if fs::read_to_string(&record).ok().as_ref() != Some(&current) => {
                self.changes.push(Change::Kept(path));
                return Ok(());
            }
            _ => files::replace(&path, text)?,
        }
        files::replace(&record, text)?;
        self.changes.push(Change::Drafted { path, progress: Progress::of(text) });
        Ok(())
    }

    /// Writes a template where there is no file, or one that is `blank` or as it was last
    /// written. Returns whether the file now holds it.
    fn place(&mut self, path: &Path, template: &str, blank: &str) -> Result<bool> {
        let record = self.problem.root.target("templates").join(files::name(path));
        if !files::create(path, template)? {
            let current = text::read(path).ok();
            let holds = |text: &str| current.as_deref() == Some(text);
            // Starter code that came with any work in it is the user's.
            let is_untouched = fs::read_to_string(&record)
                .is_ok_and(|last| holds(&last) && starter::is_blank(&last));
            if holds(template) || !(holds(blank) || is_untouched) {
                return Ok(holds(template));
            }
            files::replace(path, template)?;
        }
        if path == self.problem.solution() {
            files::replace(&record, template)?;
        }
        self.changes.push(Change::Wrote(path.into()));
        Ok(true)
    }

    /// Moves away each `sample-N` that is not among `samples`, to make room for corrected ones.
    pub fn set_aside_other_samples(&mut self, samples: &[Sample]) -> Result<()> {
        let index = CaseIndex::of(self.problem)?;
        let is_in_statement = |name: &str| {
            samples.iter().any(|sample| {
                index
                    .with_input(&sample.input)
                    .is_some_and(|twin| twin.name == name && index.expects(twin, &sample.expected))
            })
        };
        let stamp = jiff::Timestamp::now().as_millisecond();
        let folder =
            self.problem.root.target("replaced").join(format!("{}-{stamp}", self.problem.name));
        for case in cases::find(self.problem)? {
            let is_sample = case
                .name
                .strip_prefix("sample-")
                .is_some_and(|number| number.parse::<u32>().is_ok());
            if is_sample && !is_in_statement(&case.name) {
                fs::create_dir_all(&folder)?;
                case.files()
                    .try_for_each(|path| fs::rename(path, folder.join(files::name(path))))?;
                self.changes.push(Change::SetAside { case: case.name, folder: folder.clone() });
            }
        }
        Ok(())
    }

    fn add_samples(&mut self, samples: &[Sample]) -> Result<()> {
        let mut index = CaseIndex::of(self.problem)?;
        for sample in samples {
            self.add_case(&mut index, (&sample.input, Some(&sample.expected)), None, "sample")?;
        }
        Ok(())
    }

    /// Saves a case under `name`. Without one, saves it as `prefix-N` unless it is there already.
    pub fn add_case(
        &mut self,
        index: &mut CaseIndex,
        (input, expected): (&str, Option<&str>),
        name: Option<&str>,
        prefix: &str,
    ) -> Result<()> {
        let change = match index
            .with_input(input)
            .filter(|twin| name.is_none() && (expected.is_none() || !twin.is_unchecked()))
        {
            Some(twin) if expected.is_none_or(|expected| index.expects(twin, expected)) => {
                Change::AlreadyThere { case: twin.name.clone() }
            }
            Some(twin) => Change::Conflicts { case: twin.name.clone() },
            None => {
                let case = name.map_or_else(|| index.free_name(prefix), Into::into);
                index.save(&case, input, expected)?;
                Change::Added { case }
            }
        };
        self.changes.push(change);
        Ok(())
    }

    fn add_helper(&mut self, helper: Helper) -> Result<()> {
        let path = self.problem.helper_path(helper);
        let template = templates::helper(self.problem, helper)?;
        if helper == Helper::Constraints && !path.exists() {
            return self.draft_constraints(&template);
        }
        let wrote = files::create(&path, &template)?;
        self.changes.push(if wrote { Change::Wrote(path) } else { Change::Kept(path) });
        Ok(())
    }
}
