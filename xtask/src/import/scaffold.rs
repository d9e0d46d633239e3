//! Writes a problem's files, and never over anything that the user has made.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Draft, Sample, templates};
use crate::text;
use crate::workspace::index::CaseIndex;
use crate::workspace::{Helper, Problem, config, files};

/// What was done, for the report.
pub enum Change {
    Wrote(PathBuf),
    /// The user's file was in the way of something that was asked for.
    Kept(PathBuf),
    Set {
        key: &'static str,
        value: String,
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
        let blank = templates::solution(problem);
        let wrote = match starter {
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
        helpers.iter().try_for_each(|&helper| self.add_helper(helper))
    }

    /// Writes a template where there is no file, or one that is `blank` or as it was last
    /// written. Returns whether the file now holds it.
    fn place(&mut self, path: &Path, template: &str, blank: &str) -> Result<bool> {
        let record = self.problem.root.target("templates").join(files::name(path));
        if !files::create(path, template)? {
            let current = text::read(path).ok();
            let holds = |text: &str| current.as_deref() == Some(text);
            if holds(template)
                || !holds(blank) && !fs::read_to_string(&record).is_ok_and(|last| holds(&last))
            {
                return Ok(holds(template));
            }
            files::replace(path, template)?;
        }
        // Starter code that came with its bodies filled in is the user's work.
        if path.extension().is_some_and(|extension| extension == "rs")
            && template.contains("todo!()")
        {
            files::replace(&record, template)?;
        }
        self.changes.push(Change::Wrote(path.into()));
        Ok(true)
    }

    fn add_samples(&mut self, samples: &[Sample]) -> Result<()> {
        let mut index = CaseIndex::of(self.problem)?;
        for sample in samples {
            self.add_case(&mut index, sample, None, "sample")?;
        }
        Ok(())
    }

    /// Saves a case under `name`. Without one, saves it as `prefix-N` unless it is there already.
    pub fn add_case(
        &mut self,
        index: &mut CaseIndex,
        sample: &Sample,
        name: Option<&str>,
        prefix: &str,
    ) -> Result<()> {
        let change = match index.with_input(&sample.input).filter(|_| name.is_none()) {
            Some(twin) if index.expects(twin, &sample.expected) => {
                Change::AlreadyThere { case: twin.name.clone() }
            }
            Some(twin) => Change::Conflicts { case: twin.name.clone() },
            None => {
                let case = name.map_or_else(|| index.free_name(prefix), Into::into);
                index.save(&case, &sample.input, &sample.expected)?;
                Change::Added { case }
            }
        };
        self.changes.push(change);
        Ok(())
    }

    fn add_helper(&mut self, helper: Helper) -> Result<()> {
        let path = self.problem.helper_path(helper);
        let wrote = files::create(&path, &templates::helper(self.problem, helper)?)?;
        self.changes.push(if wrote { Change::Wrote(path) } else { Change::Kept(path) });
        Ok(())
    }
}
