//! Reads a BaekjoonHub or LeetHub repository. It only ever reads.

mod dates;
mod readme;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use jiff::civil::Date;
use walkdir::WalkDir;
use xtask_model::text::wording::shown;
use xtask_model::text::{self, hangul};
use xtask_practice::Work;
use xtask_workspace::{Name, Root, files};

use self::dates::Commits;
use self::readme::Folder;

pub use self::dates::DateSource;

/// The judges take no source that is larger.
const MAX_SOURCE: u64 = 1 << 20;

/// The sites' languages that are only ever logged, by extension.
#[rustfmt::skip]
const OTHER_LANGUAGES: [(&str, &str); 20] = [
    ("c", "c"), ("cs", "csharp"), ("d", "d"), ("dart", "dart"), ("erl", "erlang"), ("ex", "elixir"),
    ("go", "go"), ("gs", "golfscript"), ("js", "javascript"), ("kt", "kotlin"), ("lua", "lua"), ("php", "php"),
    ("rb", "ruby"), ("rkt", "racket"), ("scala", "scala"), ("sh", "bash"), ("sql", "sql"), ("swift", "swift"),
    ("ts", "typescript"), ("txt", "text"),
];

#[derive(Default)]
pub struct Repository {
    pub solutions: Vec<(Name, Date, Work)>,
    /// How many dates came from each place.
    pub dated_by: BTreeMap<DateSource, usize>,
    /// Each file or folder that gave nothing, and why.
    pub passed_over: Vec<(PathBuf, String)>,
}

/// `progress` gets how many folders are done, and how many there are.
pub fn read(root: &Root, top: &Path, mut progress: impl FnMut(usize, usize)) -> Result<Repository> {
    ensure!(top.is_dir(), "{} is not a folder; give a clone of the repository", shown(top));
    let mut repository = Repository::default();
    let mut folders: BTreeMap<PathBuf, Vec<PathBuf>> = BTreeMap::new();
    let walk = WalkDir::new(top).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !files::is_hidden(entry.path())) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => {
                folders
                    .entry(entry.path().parent().unwrap_or(top).into())
                    .or_default()
                    .push(entry.into_path());
            }
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => repository
                .passed_over
                .push((entry.into_path(), "it is a link, or no plain file".into())),
            Err(error) => repository
                .passed_over
                .push((error.path().unwrap_or(top).into(), "it cannot be read".into())),
        }
    }
    let commits = Commits::of(top);
    for (done, (path, files)) in folders.iter().enumerate() {
        progress(done, folders.len());
        let sources = files.iter().filter(|file| file.extension().is_none_or(|it| it != "md"));
        let sources: Vec<_> = sources.collect();
        let folder = Folder::read(path);
        if sources.is_empty() && folder.is_some() && path != top {
            repository.passed_over.push((path.clone(), "it holds no source".into()));
        }
        for file in sources {
            let folder = folder
                .as_ref()
                .context("it is not in the folder of a Baekjoon, Programmers or LeetCode problem");
            if let Err(why) = folder.and_then(|folder| repository.add(root, file, folder, &commits))
            {
                repository.passed_over.push((file.clone(), why.root_cause().to_string()));
            }
        }
    }
    Ok(repository)
}

impl Repository {
    fn add(&mut self, root: &Root, file: &Path, folder: &Folder, commits: &Commits) -> Result<()> {
        let other = || {
            OTHER_LANGUAGES.iter().find(|(it, _)| file.extension().is_some_and(|own| own == *it))
        };
        let language = root.languages.of(file).or_else(|| Some(other()?.1));
        // Baekjoon takes plain text as a language, and the extension names that file by its title.
        let is_note = language == Some("text") && !folder.is_title(file);
        let language = language.filter(|_| !is_note).context("its extension is no language's")?;
        let source = text::take(std::fs::File::open(file)?, MAX_SOURCE)?;
        ensure!(!source.trim().is_empty(), "it is empty");
        let (date, origin) = match folder.date {
            Some(date) => (date, DateSource::Readme),
            None => commits.date_of(file)?,
        };
        *self.dated_by.entry(origin).or_default() += 1;
        let work = Work { about: Some(folder.about.clone()), ..Work::of(language, &source) };
        self.solutions.push((folder.name.clone(), date, work));
        Ok(())
    }
}

/// A name or a README as it would be typed: with plain spaces, and Hangul in whole syllables.
fn tidy(text: &str) -> String {
    hangul::composed(text).replace(|it: char| it.is_whitespace() && it != '\n', " ")
}
