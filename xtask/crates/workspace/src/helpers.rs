//! The optional files that serve a problem, and which of several is used.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use xtask_model::text::wording::{listed, shown, tool};

use crate::archive::own_format;
use crate::{Problem, files};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Helper {
    Constraints,
    Reference,
    Generator,
    Validator,
    Checker,
    Interactor,
    Explain,
    Adapter,
}

impl Helper {
    pub const ALL: [Self; 8] = [
        Self::Constraints,
        Self::Reference,
        Self::Generator,
        Self::Validator,
        Self::Checker,
        Self::Interactor,
        Self::Explain,
        Self::Adapter,
    ];

    /// Its file's name without the extension, which is also its name on the command line.
    pub fn stem(self) -> &'static str {
        match self {
            Self::Constraints => "constraints",
            Self::Reference => "reference",
            Self::Generator => "generator",
            Self::Validator => "validator",
            Self::Checker => "checker",
            Self::Interactor => "interactor",
            Self::Explain => "explain",
            Self::Adapter => "adapter",
        }
    }

    pub fn from_stem(stem: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|helper| helper.stem() == stem)
    }
}

impl Problem {
    /// The file that outranks any other of its kind.
    pub fn helper_path(&self, helper: Helper) -> PathBuf {
        let extension = if helper == Helper::Constraints { "txt" } else { "rs" };
        self.folder().join(helper.stem()).with_extension(extension)
    }

    /// Every file that could serve, the best first. They are the problem's own, or if it has none,
    /// those in a clone.
    pub fn candidates(&self, helper: Helper) -> Vec<PathBuf> {
        let own = self.own_candidates(helper);
        if own.is_empty()
            && let Some((archive, folder)) = self.in_clone()
        {
            return self.usable(helper, archive.helpers(&folder, helper));
        }
        own
    }

    /// Those of the candidates that are in its own folder.
    pub fn own_candidates(&self, helper: Helper) -> Vec<PathBuf> {
        let folder = self.folder();
        let stem = folder.join(helper.stem());
        let others = match helper {
            Helper::Constraints => {
                let path = stem.with_extension("txt");
                return if files::is_there(&path) { vec![path] } else { Vec::new() };
            }
            Helper::Reference | Helper::Generator => match own_format(&folder) {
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

    /// The files that are used. Generators take turns, and each language has its own adapter. Of
    /// any other kind, one is used.
    pub fn chosen_helpers(&self, helper: Helper) -> Result<Vec<PathBuf>> {
        let mut paths = self.candidates(helper);
        let has_outranking_file = paths.first() == Some(&self.helper_path(helper));
        if helper == Helper::Adapter || helper == Helper::Generator && !has_outranking_file {
            return Ok(paths);
        }
        let rivals = self.sources_at(&self.folder().join(helper.stem()));
        ensure!(
            has_outranking_file || rivals.len() < 2,
            "there is more than one {}: {}; keep one",
            helper.stem(),
            listed(rivals.iter().map(|path| shown(path)))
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
