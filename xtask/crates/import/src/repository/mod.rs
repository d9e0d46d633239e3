//! Reads a BaekjoonHub or LeetHub repository, and changes nothing in it.

mod baekjoon_hub;
mod dates;
mod folder;
mod leet_hub;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;
use xtask_model::text;
use xtask_model::text::wording::shown;
use xtask_practice::filing::Filing;
use xtask_practice::{Imported, Work};
use xtask_workspace::{Name, Root, files};

use self::dates::Commits;
use self::folder::{Folder, Naming, stem, tidy};

pub use self::dates::DateSource;

/// The judges take no source that is larger.
const MAX_SOURCE: u64 = 1 << 20;

const NO_PROBLEM: &str = "it is not in the folder of a Baekjoon, Programmers or LeetCode problem";

/// The languages that can be logged and not judged here, by extension.
#[rustfmt::skip]
const OTHER_LANGUAGES: [(&str, &str); 20] = [
    ("c", "c"), ("cs", "csharp"), ("d", "d"), ("dart", "dart"), ("erl", "erlang"), ("ex", "elixir"),
    ("go", "go"), ("gs", "golfscript"), ("js", "javascript"), ("kt", "kotlin"), ("lua", "lua"), ("php", "php"),
    ("rb", "ruby"), ("rkt", "racket"), ("scala", "scala"), ("sh", "bash"), ("sql", "sql"), ("swift", "swift"),
    ("ts", "typescript"), ("txt", "text"),
];

#[derive(Default)]
pub struct Repository {
    pub solutions: Vec<Imported>,
    /// How many dates came from each place.
    pub dated_by: BTreeMap<DateSource, usize>,
    /// Each file or folder that gave nothing, and why.
    pub passed_over: Vec<(PathBuf, String)>,
    /// The LeetCode problems whose number may be wrong, each with its folder's name.
    pub doubtful: BTreeMap<Name, String>,
    /// The LeetCode problems that are named by their slug, because their number is unknown.
    pub unnumbered: BTreeSet<Name>,
}

/// `progress` gets how many folders are done, and how many there are.
pub fn read(root: &Root, top: &Path, mut progress: impl FnMut(usize, usize)) -> Result<Repository> {
    ensure!(top.is_dir(), "{} is not a folder; give a clone of the repository", shown(top));
    let mut repository = Repository::default();
    let sources = repository.list_sources(top);
    let mut folders = Vec::new();
    for (path, in_folder) in &sources {
        progress(folders.len(), sources.len());
        folders.push(read_folder(path, in_folder));
    }
    leet_hub::settle_names(&mut Vec::from_iter(folders.iter_mut().flatten()), &Filing::of(root));

    let commits = Commits::of(top);
    for ((path, sources), folder) in sources.iter().zip(&folders) {
        if sources.is_empty() && folder.is_some() && path != top {
            repository.pass_over(path, "it holds no source");
        }
        for file in sources {
            let Some(folder) = folder else {
                repository.pass_over(file, NO_PROBLEM);
                continue;
            };
            match repository.add(root, file, folder, &commits) {
                Ok(()) => repository.note_naming(path, folder),
                Err(why) => repository.pass_over(file, &why.root_cause().to_string()),
            }
        }
    }
    Ok(repository)
}

/// Recognises a problem's folder by its README, or else by its name.
fn read_folder(path: &Path, sources: &[PathBuf]) -> Option<Folder> {
    let readme = tidy(&text::read(&path.join("README.md")).unwrap_or_default());
    let path = std::path::absolute(path).ok()?;
    let steps: Vec<_> = path.ancestors().map(|step| tidy(&files::name(step))).collect();
    let stems: Vec<_> = sources.iter().map(|file| stem(file)).collect();
    baekjoon_hub::read(&readme, &steps).or_else(|| leet_hub::read(&readme, &steps[0], &stems))
}

impl Repository {
    /// Each folder that holds any file, with those of its files that are not Markdown.
    fn list_sources(&mut self, top: &Path) -> BTreeMap<PathBuf, Vec<PathBuf>> {
        let mut folders: BTreeMap<PathBuf, Vec<PathBuf>> = BTreeMap::new();
        let walk = WalkDir::new(top).sort_by_file_name().into_iter();
        for entry in
            walk.filter_entry(|entry| entry.depth() == 0 || !files::is_hidden(entry.path()))
        {
            match entry {
                Ok(entry) if entry.file_type().is_file() => {
                    let file = entry.into_path();
                    let sources = folders.entry(file.parent().unwrap_or(top).into()).or_default();
                    if file.extension().is_none_or(|extension| extension != "md") {
                        sources.push(file);
                    }
                }
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) => self.pass_over(entry.path(), "it is a link, or no plain file"),
                Err(error) => self.pass_over(error.path().unwrap_or(top), "it cannot be read"),
            }
        }
        folders
    }

    fn pass_over(&mut self, path: &Path, why: &str) {
        self.passed_over.push((path.into(), why.into()));
    }

    fn note_naming(&mut self, path: &Path, folder: &Folder) {
        let name = folder.name.clone();
        if folder.naming == Naming::Doubtful {
            self.doubtful.entry(name).or_insert_with(|| files::name(path));
        } else if folder.naming == Naming::BySlug {
            self.unnumbered.insert(name);
        }
    }

    fn add(&mut self, root: &Root, file: &Path, folder: &Folder, commits: &Commits) -> Result<()> {
        let language = language_of(root, file, folder).context("its extension is no language's")?;
        let source = text::take(std::fs::File::open(file)?, MAX_SOURCE)?;
        ensure!(!source.trim().is_empty(), "it is empty");
        let (date, origin) = match folder.date {
            Some(date) => (date, DateSource::Readme),
            None => commits.date_of(file)?,
        };
        *self.dated_by.entry(origin).or_default() += 1;
        let work = Work { about: Some(folder.about.clone()), ..Work::of(language, &source) };
        self.solutions.push(Imported { problem: folder.name.clone(), date, work });
        Ok(())
    }
}

fn language_of(root: &Root, file: &Path, folder: &Folder) -> Option<&'static str> {
    if let Some(language) = root.languages.of(file) {
        return Some(language);
    }
    let own = file.extension()?;
    let (_, language) = OTHER_LANGUAGES.iter().find(|(extension, _)| own == *extension)?;
    // Baekjoon takes plain text as a language, and BaekjoonHub names that file by the title.
    let is_note = *language == "text" && !folder.is_title(file);
    if is_note { None } else { Some(language) }
}
