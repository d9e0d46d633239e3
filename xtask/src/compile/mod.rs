//! From a source file to a cached binary.

mod cache;
mod driver;
mod runtime;
mod rustc;
pub mod signature;
mod source;
pub mod syntax;

use std::path::PathBuf;
use std::sync::OnceLock;

pub use driver::Shape;
pub use source::{STDIN_NAME, Source};

use self::cache::Slot;
use self::rustc::{Product, Rustc};
use crate::model::site::Site;
use crate::model::verdict::Failure;
use crate::problem::Root;
use crate::process::Launcher;

const PROGRAM: Product = Product { name: "solution", file: "solution" };

#[derive(Clone, Copy, Debug, Hash)]
pub enum Profile {
    /// As the judge builds.
    Judge,
    /// With line tables, to find where a panic came from.
    Traced,
    /// With line tables and overflow checks.
    Checked,
}

/// All that decides a binary, but for the profile.
#[derive(Clone)]
pub struct Recipe {
    pub source: Source,
    pub site: &'static Site,
    pub shape: Shape,
}

impl Recipe {
    fn flags(&self, profile: Profile) -> Vec<String> {
        let site = self.site;
        let mut flags = vec![
            format!("--edition={}", site.edition),
            format!("-Copt-level={}", site.opt_level),
            "-Awarnings".to_owned(),
        ];
        flags.extend(site.cfgs.iter().map(|cfg| format!("--cfg={cfg}")));
        let extra: &[&str] = match profile {
            Profile::Judge => &["-Cstrip=debuginfo"],
            Profile::Traced => &["-Cdebuginfo=line-tables-only"],
            Profile::Checked => &["-Cdebuginfo=line-tables-only", "-Coverflow-checks=on"],
        };
        flags.extend(extra.iter().map(|&flag| flag.to_owned()));
        flags
    }
}

/// Nothing is run until the first build, so `--run` works where there is no rustc.
pub struct Compiler {
    root: Root,
    rustc: OnceLock<Result<Rustc, Failure>>,
    runtime: OnceLock<Result<PathBuf, Failure>>,
}

impl Compiler {
    pub fn new(root: &Root) -> Self {
        Self { root: root.clone(), rustc: OnceLock::new(), runtime: OnceLock::new() }
    }

    fn rustc(&self) -> Result<&Rustc, Failure> {
        let found = self.rustc.get_or_init(|| Ok(Rustc::find(self.root.path())?));
        found.as_ref().map_err(Failure::clone)
    }

    /// The binary's path, or `CE` with rustc's message, or `ERROR` for a fault of the set-up.
    pub fn build(
        &self,
        launcher: &mut Launcher,
        recipe: &Recipe,
        profile: Profile,
    ) -> Result<PathBuf, Failure> {
        let rustc = self.rustc()?;
        let cache = self.root.target("bin");
        let text = driver::assemble(recipe);
        let mut flags: Vec<_> = recipe.flags(profile).into_iter().map(Into::into).collect();
        if recipe.shape.needs_runtime() {
            let library = self.runtime.get_or_init(|| runtime::build(rustc, launcher, &cache));
            flags.push(runtime::extern_flag(&library.clone()?));
        }
        let source = &recipe.source;
        let variant = (&source.path, std::mem::discriminant(&recipe.shape), profile);
        let slot = Slot::new(&cache, variant, (&rustc.identity, &text, &flags, source.folder()));
        if let Some(binary) = slot.lookup() {
            return Ok(binary);
        }
        let built = rustc.compile(launcher, PROGRAM, &text, flags, source.folder());
        let built = built.map_err(|failure| source.relabel_failure(failure))?;
        Ok(slot.store(&built)?)
    }

    /// What clippy says, in JSON lines, of std APIs newer than `version`. `None` without clippy.
    pub fn lint_for_version(
        launcher: &mut Launcher,
        recipe: &Recipe,
        version: &str,
    ) -> Option<String> {
        let text = driver::with_site_types(&recipe.source.text, recipe.site);
        rustc::lint_for_version(launcher, &text, recipe.flags(Profile::Judge), version)
    }
}
