//! doocs/leetcode, which has the statement and accepted solutions of most LeetCode problems.
//!
//! ```text
//! solution/1900-1999/1911.Title/
//!     README_EN.md      the statement, under a heading with its title and URL
//!     Solution.cpp      one for each language, and sometimes Solution2.cpp
//! ```

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use super::interface::{Archive, ArchiveFacts};
use crate::url::ProblemUrl;
use crate::{Helper, files};

const STATEMENT: &str = "README_EN.md";

/// Other languages cannot be called as a function here.
const EXTENSIONS: [&str; 4] = ["rs", "cpp", "java", "py"];

pub struct Doocs;

impl Archive for Doocs {
    fn facts(&self) -> &'static ArchiveFacts {
        &ArchiveFacts {
            name: "doocs/leetcode",
            repository: "https://github.com/doocs/leetcode",
            setting: "doocs_leetcode",
            usual_path: "../leetcode",
            site: "leetcode",
            problems: "solution",
        }
    }

    fn folder_of(&self, clone: &Path, id: &str) -> Option<PathBuf> {
        let number: u32 = id.parse().ok()?;
        let hundreds = format!("{0:02}00-{0:02}99", number / 100);
        let folders = files::list(&clone.join(self.facts().problems).join(hundreds)).ok()?;
        folders.into_iter().find(|folder| number_of(folder) == Some(number))
    }

    fn helpers(&self, folder: &Path, helper: Helper) -> Vec<PathBuf> {
        if helper != Helper::Reference {
            return Vec::new();
        }
        let mut solutions = files::starting_with(folder, "Solution");
        solutions
            .retain(|path| EXTENSIONS.iter().any(|own| path.extension() == Some(own.as_ref())));
        solutions
    }

    fn statement(&self, folder: &Path) -> Option<PathBuf> {
        Some(folder.join(STATEMENT)).filter(|path| path.is_file())
    }

    fn ids_by_slug(&self, clone: &Path) -> HashMap<String, String> {
        let mut ids = HashMap::new();
        for hundreds in files::list(&clone.join(self.facts().problems)).unwrap_or_default() {
            for folder in files::list(&hundreds).unwrap_or_default() {
                if let Some((slug, number)) = slug_of(&folder).zip(number_of(&folder)) {
                    ids.insert(slug, number.to_string());
                }
            }
        }
        ids
    }
}

fn number_of(folder: &Path) -> Option<u32> {
    files::name(folder).split_once('.')?.0.parse().ok()
}

/// From the statement's heading, which is `# [1. Two Sum](URL)`.
fn slug_of(folder: &Path) -> Option<String> {
    let statement = BufReader::new(File::open(folder.join(STATEMENT)).ok()?);
    let heading = statement.lines().map_while(Result::ok).find(|line| line.starts_with("# ["))?;
    let (_, url) = heading.trim_end().strip_suffix(')')?.rsplit_once("](")?;
    Some(ProblemUrl::parse(url)?.slug()?.into())
}
