//! Runs the C++ compiler. The source goes in on stdin, as Rust's does.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use xtask_process::{Launcher, os};

use super::backwards::is_backwards;
use super::flags::Flags;
use super::library::{self, Precompiled};
use super::syntax::leading_includes;
use super::toolchain::Compiler;
use super::{backwards, driver, messages};
use crate::cache::{self, Built, Dependency, Slot, portable};
use crate::compile::{compile, output_folder};
use crate::{BuildError, Builder, Profile, Recipe, includes};

const PROGRAM: &str = "solution";

/// One build of a source.
pub struct Job<'a> {
    builder: &'a Builder,
    recipe: &'a Recipe,
    compiler: Compiler,
    profile: Profile,
    flags: Flags,
    text: String,
    pub sanitizes: bool,
}

impl<'a> Job<'a> {
    /// `None` if this profile would detect nothing more than the judge's build does.
    pub fn new(
        builder: &'a Builder,
        launcher: &mut Launcher,
        recipe: &'a Recipe,
        profile: Profile,
    ) -> Result<Option<Self>, BuildError> {
        let compiler = Compiler::for_site(builder, launcher, recipe.site)?;
        let judge_sanitizes = recipe.site.cpp.sanitizes && recipe.role.is_function_style();
        let wants_sanitizers = judge_sanitizes || profile != Profile::Judge;
        let sanitizes = wants_sanitizers && compiler.sanitizer_fault(builder, launcher).is_none();
        let only_adds_checks = matches!(profile, Profile::Traced | Profile::Checked);
        if only_adds_checks && (recipe.site.cpp.sanitizes || !sanitizes) {
            return Ok(None);
        }
        let flags = Flags::new(builder, &compiler, recipe, profile, sanitizes);
        let text = driver::assemble(recipe);
        Ok(Some(Self { builder, recipe, compiler, profile, flags, text, sanitizes }))
    }

    fn slot(&self) -> Slot<'a> {
        let (root, source) = (&self.builder.root, &self.recipe.source);
        let mut text = self.text.clone();
        // A debugger opens the files that the binary names, so its build stays with this root.
        if self.profile != Profile::Debug {
            for path in source.paths() {
                text = text.replace(&driver::quoted(path), &driver::quoted(portable(root, path)));
            }
        }
        let folders = library::include_path(self.builder, source);
        let folders: Vec<_> = folders.iter().map(|folder| portable(root, folder)).collect();
        let drivers =
            (library::FILES, if is_backwards(source) { Some(backwards::FILES) } else { None });
        let compiler = (&self.compiler.identity, &self.flags);
        Slot::new(root, (compiler, source.cache_key(root), text, folders, drivers))
    }

    pub fn program(&self, launcher: &mut Launcher) -> Result<PathBuf, BuildError> {
        Ok(self.slot().get_or_build(|| self.build(launcher))?.join(os::executable(PROGRAM)))
    }

    fn build(&self, launcher: &mut Launcher) -> Result<Built, BuildError> {
        let Self { builder, compiler, flags, .. } = self;
        let source = &self.recipe.source;
        let leading = leading_includes(&self.text);
        let precompiled = Precompiled::for_source(&leading, source, &self.search_path());
        let built = match precompiled {
            Some(precompiled) if compiler.can_precompile() => {
                let header = precompiled.header(builder, launcher, compiler, &flags.code)?;
                match self.compile(launcher, Some(&header)) {
                    Err(failure) if library::is_to_blame(&header, &failure) => {
                        builder.discard_once(header.parent().unwrap_or(&header));
                        let header =
                            precompiled.header(builder, launcher, compiler, &flags.code)?;
                        self.compile(launcher, Some(&header))
                    }
                    built => built,
                }
            }
            _ => self.compile(launcher, None),
        };
        built.map_err(|error| match error {
            BuildError::Compile(message) => {
                source.compile_error(messages::explained(&message, self.recipe, compiler))
            }
            other => other,
        })
    }

    /// The folders in which a user may keep headers, after a helper's own.
    fn search_path(&self) -> Vec<PathBuf> {
        let ours = library::include_path(self.builder, &self.recipe.source);
        [ours, self.compiler.user_folders()].concat()
    }

    fn compile(
        &self,
        launcher: &mut Launcher,
        precompiled: Option<&Path>,
    ) -> Result<Built, BuildError> {
        let Self { builder, recipe: Recipe { source, role, .. }, compiler, flags, .. } = self;
        let mut invocation =
            compiler.invocation().args(&flags.code).args(&flags.diagnostics).args(&flags.linking);
        let mut headers = vec![library::folder(builder, launcher)?];
        if is_backwards(source) {
            let file = "backwards/reads.cpp";
            let object = library::object(builder, launcher, compiler, backwards::FILES, file)?;
            headers.push(object.with_file_name(""));
            invocation = invocation.args([object]);
        }
        headers.extend(library::include_path(builder, source));
        for folder in &headers {
            invocation = invocation.args([Path::new("-I"), folder]);
        }
        if let Some(header) = precompiled {
            invocation = invocation.args([Path::new("-include"), header]);
        }
        let mut object = |file| library::object(builder, launcher, compiler, library::FILES, file);
        invocation = invocation.args([object("serve.cpp")?]);
        if role.is_function_style() {
            invocation = invocation.args([object("call.cpp")?]);
        }

        let output = output_folder(launcher)?;
        let (folder, listing) = (source.folder().unwrap_or(&output), output.join("listing"));
        let invocation = invocation
            .args([
                Path::new("-o"),
                &output.join(os::executable(PROGRAM)),
                Path::new("-MF"),
                &listing,
            ])
            .args(["-MMD", "-MT", PROGRAM, "-pipe", "-x", "c++", "-"])
            .in_folder(folder);
        let started = SystemTime::now();
        let warnings = compile(launcher, invocation, &self.text, messages::refusal)?;
        if let Some(error) = messages::initialised_array(&warnings, source) {
            return Err(BuildError::Compile(error));
        }

        let rule = fs::read_to_string(&listing).unwrap_or_default();
        fs::remove_file(listing).ok();
        let dependencies = self.dependencies(&rule, folder);
        Ok(Built { folder: output, dependencies, started })
    }

    /// `rule` is the compiler's own list of the files that it read, and `folder` is where it ran.
    fn dependencies(&self, rule: &str, folder: &Path) -> BTreeSet<Dependency> {
        let (root, source) = (&self.builder.root, &self.recipe.source);
        let mut dependencies = includes::dependencies(
            root,
            &self.text,
            source.folder(),
            &library::include_path(self.builder, source),
            &self.compiler.user_folders(),
        );
        for path in prerequisites(rule).into_iter().map(|path| folder.join(path)) {
            // Clang also lists the names that `#line` gives.
            let is_in_key =
                path.starts_with(cache::folder(root)) || source.paths().contains(&&*path);
            // A file that only the compiler found was named by a macro. That name may have been
            // relative or absolute, so both paths count.
            if path.exists()
                && !is_in_key
                && dependencies.insert(Dependency::File(portable(root, &path).into()))
            {
                dependencies.insert(Dependency::File(path));
            }
        }
        dependencies
    }
}

/// The files in a makefile's rule.
fn prerequisites(rule: &str) -> Vec<PathBuf> {
    let rule = rule
        .replace("\r\n", "\n")
        .replace("\\\n", " ")
        .replace("\\ ", "\0")
        .replace("\\#", "#")
        .replace("$$", "$");
    rule.split_ascii_whitespace().skip(1).map(|word| word.replace('\0', " ").into()).collect()
}
