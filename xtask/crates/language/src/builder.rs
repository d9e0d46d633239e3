//! What the languages share in building: finding a compiler, running it, and doing so once.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use xtask_model::failure::Fault;
use xtask_model::signature::Clues;
use xtask_model::site::{Site, Style};
use xtask_process::{Caps, End, Invocation, Launcher};
use xtask_workspace::{Root, files};

use super::cache::{self, Built, Slot, fingerprint};
use super::sweep::sweep;
use super::{BuildError, Facts, Interface, Profile, Program, Recipe, Role, Source, Variant};

pub const COMPILE_CAPS: Caps =
    Caps { wall: Duration::from_secs(60), memory: 8 << 30, ..Caps::NONE };

/// Values that are each worked out once, however many threads ask.
pub struct Memo<K, V>(Mutex<HashMap<K, Arc<OnceLock<V>>>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    pub fn get(&self, key: K, work: impl FnOnce() -> V) -> V {
        let mut cells = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let cell = Arc::clone(cells.entry(key).or_default());
        drop(cells);
        cell.get_or_init(work).clone()
    }

    fn forget(&self, is_stale: impl Fn(&V) -> bool) {
        let mut cells = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        cells.retain(|_, cell| !cell.get().is_some_and(&is_stale));
    }
}

/// A compiler or an interpreter.
pub struct Tool {
    /// The environment variable that names another.
    pub variable: &'static str,
    pub program: &'static str,
    pub version_flags: &'static [&'static str],
    pub install: &'static str,
}

impl Tool {
    pub fn program(&self) -> OsString {
        std::env::var_os(self.variable).unwrap_or_else(|| self.program.into())
    }
}

/// Nothing is run until the first build, so `--run` works where there is no compiler.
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

    pub fn build(&self, launcher: &mut Launcher, recipe: Recipe) -> Result<Program, BuildError> {
        let (invocation, built) = match self.invocation(launcher, &recipe, Profile::Judge.fresh()) {
            Ok(built) => built.with_context(|| format!("cannot run {}", recipe.source.label()))?,
            // A brace that the solution leaves open is reported in the adapter's lines after it.
            Err(in_adapter @ BuildError::Fault(Fault::Helper { .. }))
                if matches!(recipe.role, Role::Function(_))
                    && !recipe.source.has_balanced_braces() =>
            {
                self.build(launcher, Recipe { role: Role::Unparsed, ..recipe })?;
                return Err(in_adapter);
            }
            Err(error) => return Err(error),
        };
        let interface = match &recipe.role {
            Role::Main | Role::Unparsed => Interface::Stdio,
            Role::Function(signature) => Interface::Driver(signature.clone()),
            Role::Generator => Interface::Generator,
            Role::Seeded => Interface::Seeded,
        };
        Ok(Program { invocation, interface, recipe: Some(built), variants: Arc::default() })
    }

    /// The command that runs a variant, and the recipe with the paths that its binary knows.
    fn invocation(
        &self,
        launcher: &mut Launcher,
        recipe: &Recipe,
        variant: Variant,
    ) -> Result<Option<(Invocation, Arc<Recipe>)>, BuildError> {
        let built = recipe.source.language.build(self, launcher, recipe, variant)?;
        let Some(mut invocation) = built else { return Ok(None) };
        invocation.is_foreign = self.root.is_borrowed(&recipe.source.path);
        let mut recipe = recipe.clone();
        if let Some(origin) = cache::origin(invocation.program()) {
            recipe.source.note_origin(&self.root, &origin);
        }
        Ok(Some((invocation, recipe.into())))
    }

    /// Why a program's integers may overflow with no build to tell of it, as a clause.
    pub fn why_unchecked(&self, launcher: &mut Launcher, program: &Program) -> Option<String> {
        let recipe = program.recipe.as_ref()?;
        let language = recipe.source.language;
        let Facts { name, hides_overflow, .. } = language.facts();
        if hides_overflow {
            return Some(format!("{name} has no build that stops at one"));
        }
        if let Some(fault) = language.missing_checks(self, launcher, recipe) {
            return Some(fault);
        }
        match self.try_variant(launcher, program, Profile::Checked.fresh()) {
            Ok(_) => None,
            Err(_) => Some(format!("{} does not build with the checks", program.label())),
        }
    }

    /// How the build of a program falls short of the judge's, as sentences.
    pub fn notes(&self, launcher: &mut Launcher, program: &Program) -> Vec<String> {
        match &program.recipe {
            Some(recipe) => recipe.source.language.notes(self, launcher, recipe),
            None => Vec::new(),
        }
    }

    /// How to build a source in the shape of a solution.
    pub fn solution_recipe(
        &self,
        launcher: &mut Launcher,
        source: Source,
        site: &'static Site,
        clues: impl FnOnce() -> Clues,
    ) -> Result<Recipe, BuildError> {
        if site.style == Style::Stdin {
            return Ok(Recipe { source, site, role: Role::Main });
        }
        // With no solution yet, that is what to say, and not that its adapter cannot find it.
        let source = if source.awaits_starter() { source.without_adapter() } else { source };
        match source.signature(site, &clues()) {
            Ok(signature) => Ok(Recipe { source, site, role: Role::Function(signature) }),
            Err(BuildError::Compile(ours)) => {
                self.build(launcher, Recipe { source, site, role: Role::Unparsed })?;
                Err(Fault::Setup(ours).into())
            }
            Err(error) => Err(error),
        }
    }

    /// Another build of a program, if it has one and that compiles.
    pub fn variant(
        &self,
        launcher: &mut Launcher,
        program: &Program,
        variant: Variant,
    ) -> Option<Program> {
        self.try_variant(launcher, program, variant).ok()?
    }

    pub fn try_variant(
        &self,
        launcher: &mut Launcher,
        program: &Program,
        variant: Variant,
    ) -> Result<Option<Program>, BuildError> {
        let can_serve =
            !matches!(program.interface, Interface::Files { .. } | Interface::Interactive);
        let Some(recipe) = &program.recipe else { return Ok(None) };
        if variant.served && !can_serve {
            return Ok(None);
        }
        let built = program.variants.get(variant, || self.invocation(launcher, recipe, variant))?;
        Ok(built.map(|(invocation, recipe)| Program {
            invocation,
            recipe: Some(recipe),
            ..program.clone()
        }))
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

    /// Removes such a folder, so that it is made again. Other threads may have found it bad too.
    pub(super) fn discard_once(&self, folder: &Path) {
        self.discarded.get(folder.into(), || {
            std::fs::remove_dir_all(folder).ok();
            self.shared.forget(|made| made.as_ref().is_ok_and(|made| made == folder));
        });
    }

    /// Text that differs between any two versions. It is asked in the root, where a version
    /// manager may have an override.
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

/// Runs a compiler, and gives its warnings. `refusal` takes the message of a failure and gives the
/// part that blames the source, or `None` if the machine is at fault.
pub fn compile(
    launcher: &mut Launcher,
    invocation: Invocation,
    stdin: &str,
    refusal: impl FnOnce(&str) -> Option<String>,
) -> Result<String, BuildError> {
    let measurement = launcher.run(invocation, stdin.as_bytes(), COMPILE_CAPS)?;
    let message = [measurement.stdout, measurement.stderr].concat();
    let message = String::from_utf8_lossy(&message);
    let blame = match measurement.end {
        End::Exited(0) => return Ok(message.into()),
        End::Stopped(_) => {
            let Caps { wall: time, memory, .. } = COMPILE_CAPS;
            return Err(Fault::CompileLimit { time, memory }.into());
        }
        End::Exited(1..=125) if !is_machines_fault(&message) => refusal(&message),
        _ => None,
    };
    let unusable = || anyhow!("the compiler cannot build here: {}", message.trim()).into();
    Err(blame.map_or_else(unusable, BuildError::Compile))
}

/// A compiler exits as for a mistake in the source when it, or its linker, cannot write.
fn is_machines_fault(message: &str) -> bool {
    const SIGNS: [&str; 7] = [
        "No space left on device",
        "File size limit exceeded",
        "File too large",
        "SIGXFSZ",
        "Disk quota exceeded",
        "Cannot allocate memory",
        "terminated with signal",
    ];
    // A quoted line of the source has a bar in its margin.
    let mut own_lines = message.lines().filter(|line| !line.contains(" | "));
    own_lines.any(|line| SIGNS.iter().any(|sign| line.contains(sign)))
}

/// An empty folder for a compiler's output.
pub fn output_folder(launcher: &mut Launcher) -> Result<PathBuf, BuildError> {
    let folder = launcher.scratch_path("built")?;
    std::fs::create_dir(&folder).context("cannot make a folder for the compiler's output")?;
    Ok(folder)
}
