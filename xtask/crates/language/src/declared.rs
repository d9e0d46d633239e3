//! A language that `.xtask.toml` declares by its commands.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::WalkDir;
use xtask_model::failure::Fault;
use xtask_model::limits::Usage;
use xtask_process::{Invocation, Launcher, os};
use xtask_workspace::files;
use xtask_workspace::languages::{DATA_EXTENSIONS, Declared, SETTINGS_FILE};

use super::cache::{Built, Dependency, Slot};
use super::{BuildError, Builder, Facts, Language, Profile, Recipe, Source, Variant, includes};
use crate::compile::{compile, output_folder};

/// A larger file beside a helper is a case, whatever its name.
const MAX_NEIGHBOUR_BYTES: u64 = 1 << 20;

impl Language for Declared {
    fn facts(&self) -> Facts<'_> {
        Facts {
            name: &self.name,
            start_up: Usage::new(200, 64),
            hides_overflow: true,
            ..Facts::USUAL
        }
    }

    fn build(
        &self,
        builder: &Builder,
        launcher: &mut Launcher,
        Recipe { source, .. }: &Recipe,
        variant: Variant,
    ) -> Result<Option<Invocation>, BuildError> {
        if variant != Profile::Judge.fresh() {
            return Ok(None);
        }
        let (root, name) = (builder.root.path(), files::name(&source.path));
        // A helper is used at its own path, beside the files that it may load.
        let source_in = |folder: &Path| source.folder().unwrap_or(folder).join(&name);
        // No one flag gives every compiler's version, so the compiler's modification time is used.
        let compiler = self.build.first().and_then(|word| os::find_program(word, root));
        let version = compiler.as_ref().and_then(|path| path.metadata().ok()?.modified().ok());
        let neighbours =
            if self.build.is_empty() { Vec::new() } else { neighbours(builder, source) };
        // An unknown compiler may leave any path that it sees in its output, for use at run time.
        // So the paths of the compiler and of a helper's folder are absolute here.
        let paths = (compiler, source.folder(), &neighbours);
        let slot = Slot::new(&builder.root, (&name, &source.text, &self.build, version, paths));
        let folder = slot.get_or_build(|| {
            let folder = output_folder(launcher)?;
            files::replace(&folder.join(&name), &source.text)?;
            if self.build.is_empty() {
                return Ok(Built::standalone(folder));
            }
            let (copy, started) = (source_in(&folder), SystemTime::now());
            let invocation = command(self, &self.build, root, &copy, &folder)?.in_folder(&folder);
            compile(launcher, invocation, "", |message| {
                Some(message.replace(&*copy.to_string_lossy(), &source.label()).trim_end().into())
            })?;

            let words: Vec<_> = self.build.iter().map(OsString::from).collect();
            let search = includes::user_folders(&words);
            let mut dependencies =
                includes::dependencies(&builder.root, &source.text, source.folder(), &[], &search);
            // The command may name a script or a library by its full path.
            let named = words[1..].iter().map(PathBuf::from).filter(|path| path.is_absolute());
            dependencies.extend(named.chain(neighbours).map(Dependency::File));
            Ok(Built { folder, dependencies, started })
        })?;
        let invocation = command(self, &self.run, root, &source_in(&folder), &folder)?;
        Ok(Some(invocation.reserving_addresses()))
    }
}

/// Every file that a helper may load. An unknown compiler cannot be asked which files it read.
fn neighbours(builder: &Builder, source: &Source) -> Vec<PathBuf> {
    let Some(own) = source.folder() else { return Vec::new() };
    // A reference that is named on the command line may lie at the top of a huge tree.
    let depth = if own.starts_with(builder.root.testdata()) { usize::MAX } else { 1 };
    let mut paths = Vec::new();
    for walk in [WalkDir::new(own).max_depth(depth), WalkDir::new(builder.root.common())] {
        for entry in walk.follow_links(true).sort_by_file_name().into_iter().flatten() {
            let extension = entry.path().extension().unwrap_or_default();
            let is_data = DATA_EXTENSIONS.iter().any(|data| extension == *data);
            let is_small = entry.metadata().is_ok_and(|own| own.len() <= MAX_NEIGHBOUR_BYTES);
            if entry.file_type().is_file()
                && is_small
                && !is_data
                && !files::is_hidden(entry.path())
            {
                paths.push(entry.into_path());
            }
        }
    }
    paths
}

fn command(
    declared: &Declared,
    words: &[String],
    root: &Path,
    source: &Path,
    folder: &Path,
) -> Result<Invocation, BuildError> {
    let binary = folder.join(os::executable("program"));
    // Piece by piece, so that a path with braces in it is left as it is.
    let fill = |word: &String| {
        let around_source = word.split("{source}").map(|piece| {
            piece.split("{binary}").map(OsString::from).collect::<Vec<_>>().join(binary.as_os_str())
        });
        around_source.collect::<Vec<_>>().join(source.as_os_str())
    };
    let program = os::find_program(fill(&words[0]), root).ok_or_else(|| {
        Fault::Setup(format!(
            "cannot run `{}`; install it, or correct [languages.{}] in {SETTINGS_FILE}",
            words[0], declared.name
        ))
    })?;
    Ok(Invocation::new(program).args(words[1..].iter().map(fill)))
}
