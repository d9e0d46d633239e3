//! Which problem a folder holds, from its README and else from its name.

use std::path::{Path, PathBuf};

use jiff::civil::Date;
use xtask_model::text;
use xtask_practice::About;
use xtask_workspace::{Name, files};

use super::{baekjoon_hub, leet_hub, tidy};

pub struct Folder {
    pub name: Name,
    pub naming: Naming,
    pub about: About,
    pub date: Option<Date>,
}

/// How far a folder's name can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Naming {
    Sure,
    /// Its number may be LeetCode's internal id.
    Doubtful,
    /// It has no number that can be used, and is named by its slug.
    BySlug,
}

impl Folder {
    /// `None` if it is no problem's.
    pub fn read(path: &Path, sources: &[PathBuf]) -> Option<Self> {
        let readme = tidy(&text::read(&path.join("README.md")).unwrap_or_default());
        let path = std::path::absolute(path).ok()?;
        let steps: Vec<_> = path.ancestors().map(|step| tidy(&files::name(step))).collect();
        let stems: Vec<_> = sources.iter().map(|file| stem(file)).collect();
        baekjoon_hub::read(&readme, &steps).or_else(|| leet_hub::read(&readme, &steps[0], &stems))
    }

    /// Whether a file is named after the problem.
    pub fn is_title(&self, file: &Path) -> bool {
        let letters = |text: &str| tidy(text).replace(|c: char| !c.is_alphanumeric(), "");
        self.about.title.as_ref().is_some_and(|title| letters(title) == letters(&stem(file)))
    }
}

fn stem(file: &Path) -> String {
    files::name(&file.with_extension(""))
}
