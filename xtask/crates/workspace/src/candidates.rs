//! Finds a problem's helpers, and chooses among several of one kind.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use xtask_model::text::wording::{listed, shown, tool};

use crate::archive::copied_from;
use crate::{Helper, Problem, files};

impl Problem {
    /// The usual path of a helper. A file there is preferred to any other of its kind.
    pub fn helper_path(&self, helper: Helper) -> PathBuf {
        let extension = if helper == Helper::Constraints { "txt" } else { "rs" };
        self.folder().join(helper.stem()).with_extension(extension)
    }

    /// Every file that could be this helper, the best first. A clone's files count only if the
    /// problem has none of its own.
    pub fn candidates(&self, helper: Helper) -> Vec<PathBuf> {
        let own = self.own_candidates(helper);
        if own.is_empty()
            && let Some((archive, folder)) = self.in_clone()
        {
            return self.usable(helper, archive.helpers(&folder, helper));
        }
        own
    }

    /// The candidates in the problem's own folder.
    pub fn own_candidates(&self, helper: Helper) -> Vec<PathBuf> {
        let folder = self.folder();
        let stem = folder.join(helper.stem());
        let others = match helper {
            Helper::Constraints => {
                let path = stem.with_extension("txt");
                return if files::is_there(&path) { vec![path] } else { Vec::new() };
            }
            Helper::Reference | Helper::Generator => match copied_from(&folder) {
                Some(archive) => archive.helpers(&folder, helper),
                None if helper == Helper::Generator => files::starting_with(&folder, "generator_"),
                None => Vec::new(),
            },
            _ => Vec::new(),
        };
        let mut paths = self.sources_at(&stem);
        let mut others = self.usable(helper, others);
        others.retain(|path| !paths.contains(path));
        paths.extend(others);
        paths
    }

    /// The programs that can be built here. Of several references, the fastest comes first.
    fn usable(&self, helper: Helper, mut programs: Vec<PathBuf>) -> Vec<PathBuf> {
        programs.retain(|path| self.root.can_build(path));
        if helper == Helper::Reference {
            programs.sort_by_key(|path| self.root.slowness(path));
        }
        programs
    }

    pub fn helper(&self, helper: Helper) -> Option<PathBuf> {
        self.candidates(helper).into_iter().next()
    }

    /// The adapter for solutions in a language, which is named as in `--lang`.
    pub fn adapter(&self, language: &str) -> Option<PathBuf> {
        let mut adapters = self.own_candidates(Helper::Adapter).into_iter();
        adapters.find(|path| self.root.languages.of(path) == Some(language))
    }

    /// The files that are used as this helper. That is at most one, except that generators take
    /// turns and that each language has its own adapter.
    pub fn chosen_helpers(&self, helper: Helper) -> Result<Vec<PathBuf>> {
        let mut paths = self.candidates(helper);
        let has_usual_file = paths.first() == Some(&self.helper_path(helper));
        if helper == Helper::Adapter || helper == Helper::Generator && !has_usual_file {
            return Ok(paths);
        }
        let same_stem = self.sources_at(&self.folder().join(helper.stem()));
        ensure!(
            has_usual_file || same_stem.len() < 2,
            "there is more than one {}: {}; keep one",
            helper.stem(),
            listed(same_stem.iter().map(|path| shown(path)))
        );
        paths.truncate(1);
        Ok(paths)
    }

    pub fn required_helper(&self, helper: Helper) -> Result<PathBuf> {
        self.chosen_helpers(helper)?.pop().with_context(|| {
            let (path, stem) = (shown(&self.helper_path(helper)), helper.stem());
            format!("there is no {path}; `{} new {} --helper {stem}` writes one", tool(), self.name)
        })
    }

    /// The solutions that the cases must reject.
    pub fn wrong_solutions(&self) -> Result<Vec<PathBuf>> {
        let mut paths = files::list(&self.folder().join("wrong"))?;
        paths.retain(|path| self.root.languages.of(path).is_some());
        Ok(paths)
    }
}
