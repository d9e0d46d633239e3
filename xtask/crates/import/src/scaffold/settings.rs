//! Gathers the lines of `problem.toml` from statements, clones and known problems.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xtask_model::checker::Checker;
use xtask_statement::Draft;
use xtask_workspace::archive::Metadata;
use xtask_workspace::settings::{self, Setting};
use xtask_workspace::{Helper, files};

use super::{Change, Scaffold, Supplier};

impl Scaffold<'_> {
    /// The file with the lines of `problem.toml` that came from statements.
    pub(super) fn record(&self) -> PathBuf {
        self.problem.folder().join(".from-statement.toml")
    }

    /// Adds the keys that the file lacks. If `draft` is of a statement, the settings of earlier
    /// statements are removed first. A clone's statement removes nothing.
    pub(super) fn add_settings(&mut self, draft: &Draft, from_clone: &Draft) -> Result<()> {
        let (path, record) = (self.problem.config_path(), self.record());
        let offered = self.offered(draft, from_clone)?;
        let mut kept = Vec::new();
        if draft.is_of_statement {
            kept = self.remove_stale(&record, &offered)?;
        }
        let own = Setting::read_all(&path)?;
        let (mut added, mut given): (Vec<Setting>, Vec<Setting>) = (Vec::new(), Vec::new());
        for (setting, origin) in offered {
            match own.iter().chain(&added).find(|earlier| earlier.key == setting.key) {
                None => {
                    let is_from_statement = match origin {
                        // The URL is the user's, from the command line.
                        Supplier::Page => draft.is_of_statement && setting.key != "url",
                        Supplier::Wording => draft.is_of_statement || from_clone.is_of_statement,
                        Supplier::Borrowed => stated(from_clone).contains(&setting),
                        Supplier::Known => false,
                    };
                    if is_from_statement {
                        given.push(setting.clone());
                    }
                    added.push(setting.clone());
                    self.changes.push(Change::Set { setting, origin });
                }
                Some(own) if origin == Supplier::Known && *own != setting => {
                    self.changes.push(Change::KeptSetting { own: own.clone(), known: setting });
                }
                Some(_) => {}
            }
        }
        settings::append(&path, &added)?;
        if !draft.is_of_statement {
            if given.is_empty() && !from_clone.is_of_statement {
                return Ok(());
            }
            kept = read_record(&record)?;
            kept.retain(|old| given.iter().all(|new| new.key != old.key));
        }
        let lines: String = kept.iter().chain(&given).map(|line| format!("{line}\n")).collect();
        files::replace(&record, &lines)
    }

    /// One setting for each key: a known problem's, or else the pasted statement's, or else a
    /// clone's.
    fn offered(&self, draft: &Draft, from_clone: &Draft) -> Result<Vec<(Setting, Supplier)>> {
        let metadata = self.problem.metadata()?.unwrap_or_default();
        let known = match self.known.iter().find(|file| file.name == "problem.toml") {
            Some(file) => Setting::parse_all(Path::new(file.name), file.text)?,
            None => Vec::new(),
        };
        let mut offered: Vec<(Setting, Supplier)> = Vec::new();
        for (settings, origin) in [
            (stated(draft), Supplier::Page),
            (guessed(draft, &metadata), Supplier::Wording),
            (stated(from_clone), Supplier::Borrowed),
            (guessed(from_clone, &metadata), Supplier::Wording),
            (of_metadata(metadata), Supplier::Borrowed),
        ] {
            for setting in settings {
                let mut better = known.iter().chain(offered.iter().map(|(earlier, _)| earlier));
                if !better.any(|better| better.key == setting.key) {
                    offered.push((setting, origin));
                }
            }
        }
        offered.extend(known.into_iter().map(|setting| (setting, Supplier::Known)));
        Ok(offered)
    }

    /// Removes the last statement's settings, except those that are offered again, which it
    /// returns. A line that the user has changed in any way is the user's.
    fn remove_stale(
        &mut self,
        record: &Path,
        offered: &[(Setting, Supplier)],
    ) -> Result<Vec<Setting>> {
        let path = self.problem.config_path();
        let has_interactor = self.problem.helper(Helper::Interactor).is_some();
        let (mut kept, mut stale) = (Vec::new(), Vec::new());
        for setting in settings::written_exactly(&path, read_record(record)?)? {
            if offered.iter().any(|(again, _)| *again == setting) {
                kept.push(setting);
            } else if setting.key != "interactive" || !has_interactor {
                stale.push(setting);
            }
        }
        settings::remove(&path, &stale)?;
        self.changes.extend(stale.into_iter().map(Change::Unset));
        Ok(kept)
    }
}

fn read_record(record: &Path) -> Result<Vec<Setting>> {
    Setting::read_all(record).context("delete this record of a statement's settings")
}

/// Settings, gathered from values that may be missing.
#[derive(Default)]
struct Lines(Vec<Setting>);

impl Lines {
    fn text(&mut self, key: &str, value: &Option<String>) {
        self.0.extend(value.as_ref().map(|text| Setting::new(key, text)));
    }

    fn number(&mut self, key: &str, value: Option<u64>) {
        self.0.extend(value.map(|number| Setting::new(key, number)));
    }

    fn flag(&mut self, key: &str, is_set: bool) {
        if is_set {
            self.0.push(Setting::new(key, true));
        }
    }
}

/// The settings that a page states directly.
fn stated(draft: &Draft) -> Vec<Setting> {
    let mut lines = Lines::default();
    lines.text("title", &draft.title);
    lines.text("url", &draft.url);
    lines.number("time_limit_ms", draft.time_limit_ms);
    lines.number("memory_limit_mb", draft.memory_limit_mb);
    lines.flag("interactive", draft.interactive);
    lines.flag("no_extra_time", draft.no_extra_time);
    lines.text("difficulty", &draft.difficulty);
    if !draft.tags.is_empty() {
        lines.0.push(Setting::new("tags", &draft.tags));
    }
    for (key, name) in [("input_file", &draft.input_file), ("output_file", &draft.output_file)] {
        if name.as_deref().is_some_and(files::is_plain_name) {
            lines.text(key, name);
        }
    }
    lines.0
}

/// The settings that are guessed from a statement's wording.
fn guessed(draft: &Draft, metadata: &Metadata) -> Vec<Setting> {
    let mut lines = Lines::default();
    lines.text("checker", &draft.checker.map(|checker| checker.to_string()));
    lines.0.extend(draft.tolerance.map(|tolerance| Setting::new("tolerance", tolerance)));
    lines.flag("ignore_case", draft.ignore_case);
    lines.flag("many_answers", draft.many_answers);
    // Baekjoon marks a problem with a tolerance as "special judge", though it has one answer.
    if metadata.many_answers && !draft.many_answers && draft.checker == Some(Checker::Float) {
        lines.0.push(Setting::new("many_answers", false));
    }
    lines.flag("order_matters", draft.order_matters);
    lines.0
}

fn of_metadata(metadata: Metadata) -> Vec<Setting> {
    let mut lines = Lines::default();
    lines.text("title", &metadata.title);
    lines.number("time_limit_ms", metadata.time_limit_ms);
    lines.number("memory_limit_mb", metadata.memory_limit_mb);
    lines.flag("many_answers", metadata.many_answers);
    lines.0
}
