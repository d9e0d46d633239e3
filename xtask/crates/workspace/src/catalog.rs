//! Which problems exist, and which one the command line means.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use xtask_model::text::wording::{listed, shown, suggestion, tool};

use super::languages::DATA_EXTENSIONS;
use super::url::ProblemUrl;
use super::{Name, Problem, Root, files};

pub struct Catalog {
    pub root: Root,
    pub problems: Vec<Problem>,
    /// What the user should know but need not act on, such as files that were passed over.
    pub notes: Vec<String>,
}

impl Catalog {
    pub fn read(root: &Root) -> Result<Self> {
        let mut notes = Vec::new();
        let mut name_of = |path: &Path, stem: &str| {
            let name = Name::parse(stem);
            if name.is_none() {
                notes.push(format!("passed over {}: a name is {}", shown(path), Name::SHAPE));
            }
            name
        };
        let mut names = BTreeSet::new();
        for path in files::list(&root.solutions())? {
            if root.languages.of(&path).is_some() {
                names.extend(name_of(&path, &files::name(&path.with_extension(""))));
            }
        }
        for path in files::list(&root.testdata())? {
            if path.is_dir() && path != root.common() {
                names.extend(name_of(&path, &files::name(&path)));
            }
        }
        let problems = names.into_iter().map(|name| root.problem(name)).collect();
        Ok(Self { root: root.clone(), problems, notes })
    }

    /// Also counts `names` as problems, though their files may be gone.
    pub fn include(&mut self, names: impl IntoIterator<Item = Name>) {
        let mut names: BTreeSet<_> = names.into_iter().collect();
        names.extend(self.problems.drain(..).map(|problem| problem.name));
        self.problems = names.into_iter().map(|name| self.root.problem(name)).collect();
    }

    /// The problems meant, each once, or all of them if none is given.
    pub fn select(&self, given: &[String]) -> Result<Vec<Problem>> {
        let mut chosen = if given.is_empty() { self.problems.clone() } else { Vec::new() };
        for text in given {
            let problem = self.resolve(text)?;
            if !chosen.contains(&problem) {
                chosen.push(problem);
            }
        }
        if given.is_empty()
            && let Some(language) = &self.root.languages.chosen
        {
            chosen.retain(|problem| problem.existing_solution().is_some());
            ensure!(
                !chosen.is_empty(),
                "there is no solution in {language}; start one with `{} new`",
                tool()
            );
        }
        if chosen.is_empty() {
            let root = self.root.path().display();
            bail!("there are no problems in {root}; start one with `{} new`", tool());
        }
        Ok(chosen)
    }

    pub fn resolve(&self, given: &str) -> Result<Problem> {
        match self.lookup(given)? {
            Some(problem) => Ok(problem),
            None if ProblemUrl::parse(given).is_some() => {
                bail!("no problem has the URL {given}; set `url` in its problem.toml, or name it")
            }
            None => {
                let names = self.problems.iter().map(|problem| problem.name.as_str());
                bail!("there is no problem `{given}`{}", suggestion(given, names))
            }
        }
    }

    /// `given` is a full name, a bare id, a path or a URL. It is an error if several problems match.
    pub fn lookup(&self, given: &str) -> Result<Option<Problem>> {
        let url = ProblemUrl::parse(given).filter(ProblemUrl::is_of_a_problem);
        let name_in_url = url.as_ref().and_then(ProblemUrl::name);
        let name_in_path = self.name_in_path(Path::new(given));
        let named_solution = match &name_in_path {
            Some(name) => self.solution_at(name, Path::new(given))?,
            None => None,
        };
        let has_url = |problem: &Problem| {
            let own = || ProblemUrl::parse(&problem.config().ok()?.url?);
            url.is_some() && own() == url
        };
        let ways: [&dyn Fn(&Problem) -> bool; 5] = [
            &|problem| problem.name.as_str() == given,
            &|problem| problem.name.id().eq_ignore_ascii_case(given),
            &|problem| Some(&problem.name) == name_in_path.as_ref(),
            &|problem| Some(&problem.name) == name_in_url.as_ref(),
            &has_url,
        ];
        for matches in ways {
            let found: Vec<_> = self.problems.iter().filter(|problem| matches(problem)).collect();
            match found[..] {
                [] => {}
                [problem] => return Ok(Some(Problem { named_solution, ..problem.clone() })),
                _ => {
                    let candidates = listed(found.iter().map(|problem| &problem.name));
                    bail!("`{given}` is ambiguous; name one of {candidates}");
                }
            }
        }
        Ok(None)
    }

    /// The solution of problem `name` that is at `path`. The path of any other program is an error.
    fn solution_at(&self, name: &Name, path: &Path) -> Result<Option<PathBuf>> {
        let path = if path.exists() { path.to_owned() } else { self.root.path().join(path) };
        // Polygon's expected outputs end in `.a`.
        let is_data = path.extension().is_none_or(|extension| {
            extension == "a" || DATA_EXTENSIONS.iter().any(|data| extension == *data)
        });
        let mut solutions = self.root.problem(name.clone()).solutions().into_iter();
        let solution = solutions.find(|own| own.canonicalize().ok() == path.canonicalize().ok());
        ensure!(
            path.is_dir() || is_data || solution.is_some(),
            "{0} is not the solution of {name}; to judge it, give `{name} --file {0}`",
            shown(&path)
        );
        Ok(solution)
    }

    /// The problem that owns `path`, which is relative to the current folder or else to the root.
    fn name_in_path(&self, path: &Path) -> Option<Name> {
        let real = |path: &Path| path.canonicalize().ok();
        let homes = [self.root.solutions(), self.root.testdata()].map(|home| real(&home));
        let in_home = |path: &&Path| path.parent().is_some_and(|up| homes.contains(&real(up)));
        let given = [std::path::absolute(path).ok(), real(path), Some(self.root.path().join(path))];
        given
            .iter()
            .flatten()
            .filter(|path| path.exists())
            .find_map(|path| Name::parse(path.ancestors().find(in_home)?.file_stem()?.to_str()?))
    }
}
