//! Writes a problem's files, and never over anything that the user has made.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xtask_language::Source;
use xtask_model::text;
use xtask_statement::drafter::Progress;
use xtask_statement::{Draft, Sample};
use xtask_workspace::cases;
use xtask_workspace::config::Config;
use xtask_workspace::index::CaseIndex;
use xtask_workspace::{Helper, Problem, config, files};

use super::starter::Starter;
use super::{settings, templates};

/// What was done, for the report.
pub enum Change {
    Wrote(PathBuf),
    /// A placeholder in another language.
    Removed(PathBuf),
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

    /// Creates whatever the problem lacks, but for a write-up.
    pub fn start(
        &mut self,
        draft: &Draft,
        starter: Option<&Starter>,
        helpers: &[Helper],
    ) -> Result<()> {
        let problem = self.problem;
        // A file that cannot be read is not added to.
        problem.config()?;
        let mut settings = settings::of(draft);
        settings.extend(
            (helpers.contains(&Helper::Interactor) && !draft.interactive)
                .then(|| ("interactive", true.into())),
        );
        for (key, value) in config::add_settings(&problem.config_path(), settings)? {
            self.changes.push(Change::Set { key, value: value.to_string() });
        }
        match starter {
            Some(starter) => self.add_starter(starter)?,
            None => {
                if let Some(path) = problem.solution().filter(|path| !path.exists()) {
                    let blank = templates::solution(problem, &path)?;
                    self.place(&path, &blank, &blank)?;
                }
            }
        }
        self.add_samples(&draft.samples)?;
        if let Some(constraints) = &draft.constraints {
            self.draft_constraints(constraints)?;
        }
        let is_wanted =
            |helper: &&Helper| **helper != Helper::Constraints || draft.constraints.is_none();
        helpers.iter().filter(is_wanted).try_for_each(|&helper| self.add_helper(helper))
    }

    /// `before` is what the settings were when an outline may last have been written.
    pub fn add_write_up(&mut self, before: &Config) -> Result<()> {
        let problem = self.problem;
        let outline = templates::write_up(problem, &problem.config()?);
        self.place(&problem.write_up(), &outline, &templates::write_up(problem, before)).map(drop)
    }

    fn add_starter(&mut self, starter: &Starter) -> Result<()> {
        let problem = self.problem;
        let path = problem
            .solution_in(starter.language.facts().name)
            .context("the language has no extension")?;
        let code = starter.text_for(problem)?;
        let record = problem.root.target("templates").join(files::name(&path));
        // Starter code that came with any work in it is the user's.
        let is_blank =
            |last: &String| starter.language.function_style().is_some_and(|it| it.is_blank(last));
        let last = fs::read_to_string(&record)
            .ok()
            .filter(|last| is_blank(last) && text::read(&path).ok().as_ref() == Some(last));
        let replaceable = last.map_or_else(|| templates::solution(problem, &path), Ok)?;
        if !self.place(&path, &code, &replaceable)? {
            self.changes.push(Change::Kept(path));
            return Ok(());
        }
        files::replace(&record, &code)?;
        // The statement may have come first, and left a placeholder that would outrank this.
        for other in problem.solutions() {
            if Source::solution(&problem.root, &other).is_ok_and(|it| it.awaits_starter()) {
                fs::remove_file(&other)?;
                self.changes.push(Change::Removed(other));
            }
        }
        Ok(())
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

    /// Writes a template where there is no file, or one that holds exactly `blank`. Returns whether
    /// the file now holds the template.
    fn place(&mut self, path: &Path, template: &str, blank: &str) -> Result<bool> {
        if !files::create(path, template)? {
            let current = text::read(path).ok();
            let holds = |text: &str| current.as_deref() == Some(text);
            if holds(template) || !holds(blank) {
                return Ok(holds(template));
            }
            files::replace(path, template)?;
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
        if let Some(existing) = self.problem.own_candidates(helper).into_iter().next() {
            self.changes.push(Change::Kept(existing));
            return Ok(());
        }
        let (path, template) = templates::helper(self.problem, helper)?;
        if helper == Helper::Constraints {
            return self.draft_constraints(&template);
        }
        self.place(&path, &template, &template).map(drop)
    }
}
