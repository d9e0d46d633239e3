//! The optional files in a problem's folder, and which of several is used.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use xtask_model::text::wording::{listed, shown, tool};

use super::{Problem, files};

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Helper {
    Constraints,
    Reference,
    Generator,
    Validator,
    Checker,
    Interactor,
    Explain,
}

impl Helper {
    pub const ALL: [Self; 7] = [
        Self::Constraints,
        Self::Reference,
        Self::Generator,
        Self::Validator,
        Self::Checker,
        Self::Interactor,
        Self::Explain,
    ];

    pub fn stem(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

impl Problem {
    /// The file that outranks any other of its kind.
    pub fn helper_path(&self, helper: Helper) -> PathBuf {
        let extension = if helper == Helper::Constraints { "txt" } else { "rs" };
        self.folder().join(helper.stem()).with_extension(extension)
    }

    /// Every file that could serve, the best first.
    pub fn candidates(&self, helper: Helper) -> Vec<PathBuf> {
        if helper == Helper::Constraints {
            return Vec::from_iter(
                Some(self.helper_path(helper)).filter(|path| path.symlink_metadata().is_ok()),
            );
        }
        let mut paths = self.sources_at(&self.folder().join(helper.stem()));
        let prefix = match helper {
            Helper::Reference => "correct_",
            Helper::Generator => "generator_",
            _ => return paths,
        };
        let in_folder = files::list(&self.folder()).unwrap_or_default().into_iter();
        paths.extend(in_folder.filter(|path| {
            files::name(path).starts_with(prefix) && self.root.languages.of(path).is_some()
        }));
        paths
    }

    pub fn helper(&self, helper: Helper) -> Option<PathBuf> {
        self.candidates(helper).into_iter().next()
    }

    /// The files that are used. Only generators come in numbers, since they take turns.
    pub fn chosen_helpers(&self, helper: Helper) -> Result<Vec<PathBuf>> {
        let mut paths = self.candidates(helper);
        if paths.first() == Some(&self.helper_path(helper)) {
            paths.truncate(1);
        } else if helper != Helper::Generator {
            let rivals = self.sources_at(&self.folder().join(helper.stem()));
            let names = listed(rivals.iter().map(|path| shown(path)));
            ensure!(
                rivals.len() < 2,
                "there is more than one {}: {names}; keep one",
                helper.stem()
            );
            paths.truncate(1);
        }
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
