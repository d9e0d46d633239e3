//! When a solution was saved, for one whose README does not say.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use xtask_model::text::wording::path_text;

use super::folder::tidy;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum DateSource {
    Readme,
    Git,
    File,
}

pub struct Commits<'a> {
    top: &'a Path,
    /// The day of each file's last commit. Git is asked once, at first need.
    days: OnceCell<HashMap<String, Date>>,
}

impl<'a> Commits<'a> {
    pub fn of(top: &'a Path) -> Self {
        Self { top, days: OnceCell::new() }
    }

    pub fn date_of(&self, file: &Path) -> Result<(Date, DateSource)> {
        let relative = tidy(&path_text(file.strip_prefix(self.top)?));
        if let Some(day) = self.days.get_or_init(|| self.ask_git()).get(&relative) {
            return Ok((*day, DateSource::Git));
        }
        let modified = Timestamp::try_from(file.metadata()?.modified()?)?;
        Ok((TimeZone::system().to_datetime(modified).date(), DateSource::File))
    }

    /// Empty without git, and outside a repository.
    fn ask_git(&self) -> HashMap<String, Date> {
        let mut git = Command::new("git");
        git.arg("-C").arg(self.top).args([
            "--no-optional-locks",
            "log",
            "--no-show-signature",
            "--no-renames",
        ]);
        git.args(["--relative", "--name-only", "-z", "--format=%x01%as"]);
        let log = git.output().map(|output| output.stdout).unwrap_or_default();
        let mut days = HashMap::new();
        for commit in String::from_utf8_lossy(&log).split('\u{1}') {
            let mut fields = commit.split('\0').map(|field| field.trim_start_matches('\n'));
            let Some(day) = fields.next().and_then(|day| day.parse::<Date>().ok()) else {
                continue;
            };
            // The newest commit comes first.
            for path in fields {
                days.entry(tidy(path)).or_insert(day);
            }
        }
        days
    }
}
