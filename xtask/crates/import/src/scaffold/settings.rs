//! The lines of `problem.toml`, from each place that has some.

use std::path::Path;

use anyhow::{Context, Result};
use xtask_model::checker::Checker;
use xtask_statement::Draft;
use xtask_workspace::archive::Metadata;
use xtask_workspace::settings::{self, Setting};
use xtask_workspace::{Helper, files};

use super::{Change, Origin, Scaffold};

/// In the problem's folder, the lines of `problem.toml` that came from its last statement.
const RECORD: &str = ".from-statement.toml";

impl Scaffold<'_> {
    /// Adds the keys that the file lacks. A statement first takes back what the last one gave.
    pub(super) fn add_settings(&mut self, draft: &Draft) -> Result<()> {
        let (path, record) = (self.problem.config_path(), self.problem.folder().join(RECORD));
        let offered = self.offered(draft)?;
        let mut given = Vec::new();
        if draft.is_of_statement {
            given = self.take_back(&record, &offered)?;
        }
        let own = Setting::read_all(&path)?;
        let mut added: Vec<Setting> = Vec::new();
        for (setting, origin) in offered {
            match own.iter().chain(&added).find(|earlier| earlier.key == setting.key) {
                None => {
                    // The URL is the user's, from the command line.
                    if matches!(origin, Origin::Page | Origin::Wording) && setting.key != "url" {
                        given.push(setting.clone());
                    }
                    added.push(setting.clone());
                    self.changes.push(Change::Set { setting, origin });
                }
                Some(own) if origin == Origin::Known && *own != setting => {
                    self.changes.push(Change::KeptSetting { own: own.clone(), known: setting });
                }
                Some(_) => {}
            }
        }
        settings::append(&path, &added)?;
        if draft.is_of_statement {
            let lines: String = given.iter().map(|setting| format!("{setting}\n")).collect();
            files::replace(&record, &lines)?;
        }
        Ok(())
    }

    /// The settings from all places. A known problem's outranks
    /// the statement's, and that outranks testcase.ac's.
    fn offered(&self, draft: &Draft) -> Result<Vec<(Setting, Origin)>> {
        let metadata = self.problem.metadata()?.unwrap_or_default();
        let known = self.known_settings()?;
        let mut offered: Vec<(Setting, Origin)> = Vec::new();
        for (settings, origin) in [
            (stated(draft), Origin::Page),
            (guessed(draft, &metadata), Origin::Wording),
            (of_metadata(metadata), Origin::TestcaseAc),
        ] {
            for setting in settings {
                let mut better = known.iter().chain(offered.iter().map(|(earlier, _)| earlier));
                if !better.any(|better| better.key == setting.key) {
                    offered.push((setting, origin));
                }
            }
        }
        offered.extend(known.into_iter().map(|setting| (setting, Origin::Known)));
        Ok(offered)
    }

    /// Removes the last statement's settings, except those that are offered again, which it
    /// returns. A line that the user has changed in any way is the user's.
    fn take_back(&mut self, record: &Path, offered: &[(Setting, Origin)]) -> Result<Vec<Setting>> {
        let path = self.problem.config_path();
        let has_interactor = self.problem.helper(Helper::Interactor).is_some();
        let (mut kept, mut stale) = (Vec::new(), Vec::new());
        let recorded =
            Setting::read_all(record).context("delete this record of a statement's settings")?;
        for setting in settings::written_exactly(&path, recorded)? {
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

    fn known_settings(&self) -> Result<Vec<Setting>> {
        match self.known.iter().find(|file| file.name == "problem.toml") {
            Some(file) => Setting::parse_all(Path::new(file.name), file.text),
            None => Ok(Vec::new()),
        }
    }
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

/// What the page says in so many words.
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

/// What its wording suggests.
fn guessed(draft: &Draft, metadata: &Metadata) -> Vec<Setting> {
    let mut lines = Lines::default();
    lines.text("checker", &draft.checker.map(|checker| checker.to_string()));
    lines.0.extend(draft.tolerance.map(|tolerance| Setting::new("tolerance", tolerance)));
    lines.flag("ignore_case", draft.ignore_case);
    lines.flag("many_answers", draft.many_answers);
    // testcase.ac repeats Baekjoon's badge, which a tolerance explains.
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
