//! What the builds of one command share: the compilers' versions, and folders of drivers.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, anyhow, ensure};
use xtask_process::Launcher;
use xtask_workspace::{Root, files};

use crate::BuildError;
use crate::cache::{Built, Slot, fingerprint};
use crate::compile::{Tool, output_folder};
use crate::memo::Memo;
use crate::sweep::sweep;

/// Builds programs. Nothing is run until the first build, so `--run` works with no compiler.
pub struct Builder {
    pub root: Root,
    versions: Memo<OsString, Result<String, BuildError>>,
    discarded: Memo<PathBuf, ()>,
    /// Files that many builds use, such as the drivers' library.
    pub(super) shared: Memo<String, Result<PathBuf, BuildError>>,
}

/// `--watch` never ends, but it has a new builder for each run.
impl Drop for Builder {
    fn drop(&mut self) {
        sweep(&self.root);
    }
}

impl Builder {
    pub fn new(root: &Root) -> Self {
        Self {
            root: root.clone(),
            versions: Memo::default(),
            discarded: Memo::default(),
            shared: Memo::default(),
        }
    }

    /// A folder of files that many builds use. `prepare` may compile them in place.
    pub(super) fn driver_folder(
        &self,
        launcher: &mut Launcher,
        (name, version): (&str, &str),
        sources: &[(&str, &str)],
        prepare: impl FnOnce(&mut Launcher, &Path) -> Result<(), BuildError>,
    ) -> Result<PathBuf, BuildError> {
        let build = || {
            let folder = output_folder(launcher)?;
            sources.iter().try_for_each(|(file, text)| files::replace(&folder.join(file), text))?;
            prepare(launcher, &folder).map_err(|error| match error {
                BuildError::Compile(why) => {
                    anyhow!("cannot build the driver for {name}: {why}").into()
                }
                other => other,
            })?;
            Ok(Built::standalone(folder))
        };
        let key = fingerprint((name, version, sources));
        self.shared.get(key.clone(), || Slot::new(&self.root, key).get_or_build(build))
    }

    /// Removes a damaged driver folder, so that it is made again. Only the first thread to ask does
    /// so, since a later one would remove the new folder.
    pub(super) fn discard_once(&self, folder: &Path) {
        self.discarded.get(folder.into(), || {
            std::fs::remove_dir_all(folder).ok();
            self.shared.forget(|made| made.as_ref().is_ok_and(|made| made == folder));
        });
    }

    /// Text that differs between any two versions of a tool. The tool is run in the root, where a
    /// version manager may have an override.
    pub(super) fn version(&self, tool: &Tool) -> Result<String, BuildError> {
        self.version_of(tool, &tool.program())
    }

    pub(super) fn version_of(&self, tool: &Tool, program: &OsStr) -> Result<String, BuildError> {
        let ask = || {
            let mut command = Command::new(program);
            xtask_process::clean_environment(&mut command);
            let output = command.args(tool.version_flags).current_dir(self.root.path()).output()?;
            let said =
                String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
            ensure!(output.status.success(), "{}", said.trim());
            Ok(said)
        };
        let missing = || format!("cannot run `{}`; install {}", program.display(), tool.install);
        self.versions.get(program.into(), || Ok(ask().with_context(missing)?))
    }
}
