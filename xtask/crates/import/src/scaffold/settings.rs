//! The lines of `problem.toml`, from each place that has some.

use std::path::Path;

use anyhow::Result;
use xtask_statement::Draft;
use xtask_workspace::files;
use xtask_workspace::settings::{self, Setting};
use xtask_workspace::testcase_ac::Metadata;

use super::{Change, Origin, Scaffold};

impl Scaffold<'_> {
    /// Adds the keys that the file lacks. A known problem's value outranks the statement's, and
    /// that outranks testcase.ac's.
    pub(super) fn add_settings(&mut self, draft: &Draft) -> Result<()> {
        let path = self.problem.config_path();
        let own = Setting::read_all(&path)?;
        let known = self.known_settings()?;
        let mut offered = Vec::new();
        for (settings, origin) in [
            (stated(draft), Origin::Page),
            (guessed(draft), Origin::Wording),
            (of_metadata(self.problem.metadata()?.unwrap_or_default()), Origin::TestcaseAc),
        ] {
            for setting in settings {
                if !known.iter().any(|better| better.key == setting.key) {
                    offered.push((setting, origin));
                }
            }
        }
        offered.extend(known.into_iter().map(|setting| (setting, Origin::Known)));

        let mut added: Vec<Setting> = Vec::new();
        for (setting, origin) in offered {
            match own.iter().chain(&added).find(|earlier| earlier.key == setting.key) {
                None => {
                    added.push(setting.clone());
                    self.changes.push(Change::Set { setting, origin });
                }
                Some(own) if origin == Origin::Known && *own != setting => {
                    self.changes.push(Change::KeptSetting { own: own.clone(), known: setting });
                }
                Some(_) => {}
            }
        }
        settings::append(&path, &added)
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
fn guessed(draft: &Draft) -> Vec<Setting> {
    let mut lines = Lines::default();
    lines.text("checker", &draft.checker.map(|checker| checker.to_string()));
    lines.0.extend(draft.tolerance.map(|tolerance| Setting::new("tolerance", tolerance)));
    lines.flag("ignore_case", draft.ignore_case);
    lines.flag("many_answers", draft.many_answers);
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
