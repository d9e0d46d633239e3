//! Runs rustc and clippy.
//!
//! The source goes in on stdin. A driver can then be appended without touching the user's
//! file, and the working folder alone decides which other files it can load.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::Path;
use std::time::SystemTime;

use anyhow::Context;
use xtask_model::failure::Fault;
use xtask_model::site::Site;
use xtask_process::{End, Invocation, Launcher, os};
use xtask_workspace::Root;

use super::driver::RENAMED_MAIN;
use super::messages::{self, ADAPTER_DRIVER_NAME, DRIVER_MARK, DRIVER_NAME};
use super::outside;
use crate::cache::{self, Built, Dependency, portable};
use crate::compile::{COMPILE_CAPS, Tool, compile, output_folder};
use crate::{BuildError, Profile, Recipe, Source};

pub const RUSTC: Tool = Tool {
    variable: "RUSTC",
    program: "rustc",
    version_flags: &["-vV"],
    install: "Rust from https://rustup.rs and put it on PATH",
};

/// The name of a program's crate, and so of its binary.
pub const PROGRAM: &str = "solution";

/// What rustc gets, except the edition.
pub struct CompilerInput {
    pub text: String,
    pub flags: Vec<OsString>,
}

impl CompilerInput {
    /// The input without the root's path. The text has that path only to load a file of the cache.
    pub fn cache_key(&self, root: &Root, recipe: &Recipe) -> String {
        let cache = format!("{:?}", cache::folder(root).to_string_lossy());
        let text = self.text.replace(cache.trim_matches('"'), "");
        let root_path = root.path().to_string_lossy();
        let flags = self.flags.iter().map(|flag| flag.to_string_lossy().replace(&*root_path, ""));
        let flags: Vec<_> = flags.collect();
        cache::fingerprint((recipe.source.cache_key(root), recipe.site.editions, text, flags))
    }
}

pub fn flags(site: &Site, profile: Profile) -> Vec<OsString> {
    let mut flags = vec![
        format!("-Copt-level={}", if profile == Profile::Debug { 0 } else { site.opt_level }),
        "-Awarnings".to_owned(),
    ];
    flags.extend(site.cfgs.iter().map(|cfg| format!("--cfg={cfg}")));
    flags.extend(os::STACK_LINKER_FLAG.map(|flag| format!("-Clink-arg={flag}")));
    let extra: &[&str] = match profile {
        Profile::Judge => &["-Cstrip=debuginfo"],
        Profile::Traced => &["-Cdebuginfo=line-tables-only"],
        Profile::Checked => &["-Cdebuginfo=line-tables-only", "-Coverflow-checks=on"],
        Profile::Debug => &["-Cdebuginfo=2", "-Cdebug-assertions=on", "-Coverflow-checks=on"],
    };
    flags.into_iter().map(Into::into).chain(extra.iter().map(Into::into)).collect()
}

/// The flag by which messages, panics and debuggers give a file another name.
pub fn renaming(file: &Path, name: impl AsRef<OsStr>) -> OsString {
    let mut flag = OsString::from("--remap-path-prefix=");
    flag.extend([file.as_os_str(), "=".as_ref(), name.as_ref()]);
    flag
}

pub fn build_program(
    root: &Root,
    launcher: &mut Launcher,
    recipe: &Recipe,
    CompilerInput { mut text, mut flags }: CompilerInput,
    profile: Profile,
) -> Result<Built, BuildError> {
    let Recipe { source, site, .. } = recipe;
    let mut driver_file = None;
    if let Some((own, driver)) = text.split_once(DRIVER_MARK) {
        let file = launcher.scratch_file("driver.rs", driver.as_bytes())?;
        flags.push(renaming(&file, DRIVER_NAME));
        text = messages::with_loader(own, &file.to_string_lossy());
        driver_file = Some(Dependency::File(file));
    }
    if profile == Profile::Debug {
        // A debugger finds lines by a file's name, and stdin has none.
        let copy = launcher.scratch_file("debugged.rs", text.as_bytes())?;
        flags.extend([renaming(&copy, &source.path), copy.into()]);
    } else {
        flags.push("-".into());
    }
    let mut message =
        match build_in_any_edition(root, launcher, site, &text, &flags, source.folder()) {
            Ok(mut built) => {
                // The driver's text is in the cache's key, and its file is soon gone.
                built.dependencies.retain(|dependency| Some(dependency) != driver_file.as_ref());
                return Ok(built);
            }
            Err(BuildError::Compile(message)) => message,
            Err(other) => return Err(other),
        };

    let own = source.text.split(DRIVER_MARK).next().unwrap_or_default();
    if messages::ran_into_loader(own, &message)
        && let Err(BuildError::Compile(alone)) =
            build_in_any_edition(root, launcher, site, own, &["-".into()], source.folder())
    {
        // The later errors come only from the missing driver.
        message = messages::first_error(&alone).into();
    }
    if let Some(explanation) = outside::explain(recipe, &message) {
        return Err(BuildError::Compile(explanation));
    }
    let message = message.replace(&format!("fn {RENAMED_MAIN}"), "fn main");
    Err(compile_error(source, source.relabel(&message)))
}

/// rustc's message as an error. The adapter is blamed if the first error is in the adapter.
fn compile_error(source: &Source, message: String) -> BuildError {
    let first_place = message.lines().find_map(|line| line.trim_start().strip_prefix("--> "));
    match (source.adapter(), first_place) {
        (Some(adapter), Some(place))
            if place.starts_with(&adapter.label()) || place.starts_with(ADAPTER_DRIVER_NAME) =>
        {
            Fault::in_helper(adapter.label(), BuildError::Compile(message)).into()
        }
        _ => BuildError::Compile(message),
    }
}

/// Builds in the first of a site's editions in which the text compiles. If there is none, the
/// errors are those of the edition that found the fewest.
pub fn build_in_any_edition(
    root: &Root,
    launcher: &mut Launcher,
    site: &Site,
    text: &str,
    flags: &[OsString],
    folder: Option<&Path>,
) -> Result<Built, BuildError> {
    let mut refusals = Vec::new();
    for edition in site.editions {
        match build(root, launcher, text, with_edition(flags, edition), folder) {
            Err(BuildError::Compile(message)) => refusals.push(message),
            built => return built,
        }
    }
    let fewest = refusals.into_iter().min_by_key(|message| messages::error_count(message));
    Err(BuildError::Compile(fewest.unwrap_or_default()))
}

fn with_edition(flags: &[OsString], edition: &str) -> Vec<OsString> {
    [flags, &[format!("--edition={edition}").into()]].concat()
}

/// Whether the text compiles in an edition. This makes no code, so it is far quicker than a build.
pub fn compiles_in(launcher: &mut Launcher, input: &CompilerInput, edition: &str) -> bool {
    let invocation = Invocation::new(RUSTC.program())
        .args(["-", "--emit=metadata"])
        .args(with_edition(&input.flags, edition));
    compile(launcher, invocation, &input.text, |_| None).is_ok()
}

/// Adds to a compile error that this compiler is older than the judge's, if it is.
pub fn with_age_note(error: BuildError, version: &str, site: &Site) -> BuildError {
    let minor = |number: &str| number.split('.').nth(1)?.parse::<u32>().ok();
    let own = version.split_whitespace().nth(1).unwrap_or_default();
    match (error, site.rust) {
        (BuildError::Compile(message), Some(judges))
            if minor(own).is_some() && minor(own) < minor(judges) =>
        {
            BuildError::Compile(format!(
                "{message}\nnote: this is Rust {own}, and {} was last known to have {judges}, which \
                 may take this code; `rustup update` gets a newer one",
                site.title
            ))
        }
        (error, _) => error,
    }
}

/// Compiles in `folder`, or else in one that holds no source.
fn build(
    root: &Root,
    launcher: &mut Launcher,
    text: &str,
    flags: Vec<OsString>,
    folder: Option<&Path>,
) -> Result<Built, BuildError> {
    let output = output_folder(launcher)?;
    let dep_info = output.join(format!("{PROGRAM}.d"));
    let folder = folder.unwrap_or(&output);
    let invocation = Invocation::new(RUSTC.program())
        .args(["--color=never", "--emit=link,dep-info", "--crate-name", PROGRAM])
        .args(flags)
        .args([Path::new("--out-dir"), &output])
        .in_folder(folder);
    let started = SystemTime::now();
    compile(launcher, invocation, text, refusal)?;
    let listing = fs::read_to_string(&dep_info).context("rustc wrote no dep-info")?;
    fs::remove_file(dep_info).ok();
    let dependencies = listing.lines().filter_map(|line| dependency(root, line, folder)).collect();
    Ok(Built { folder: output, dependencies, started })
}

/// The errors in a message, or `None` if the source is not at fault.
pub fn refusal(message: &str) -> Option<String> {
    let errors = message.split("error: aborting due to").next().unwrap_or(message);
    // The only failure to link that a source can cause is over a symbol.
    let failed_to_link = message.starts_with("error: link")
        && !message.contains("undefined")
        && !message.contains("unresolved external symbol")
        && !message.contains("duplicate symbol");
    if failed_to_link || message.contains("internal compiler error") {
        return None;
    }
    Some(errors.trim_end().into())
}

/// Dep-info is a makefile, with an empty rule for each file and a comment for each variable.
fn dependency(root: &Root, line: &str, folder: &Path) -> Option<Dependency> {
    if let Some(setting) = line.strip_prefix("# env-dep:") {
        return Some(Dependency::Variable(setting.split('=').next()?.into()));
    }
    if line.starts_with('#') {
        return None;
    }
    let path = portable(root, folder).join(line.strip_suffix(':')?.replace("\\ ", " "));
    // The name of a cached file fixes its content, and that name is in the key.
    if path.starts_with(cache::folder(root)) { None } else { Some(Dependency::File(path)) }
}

/// What clippy says, in JSON lines, of std APIs newer than `version`. `None` without clippy.
pub fn lint_for_version(
    launcher: &mut Launcher,
    CompilerInput { text, flags }: CompilerInput,
    (version, edition): (&str, &str),
) -> Option<String> {
    let settings = format!("msrv = \"{version}\"\n");
    let settings = launcher.scratch_file("clippy.toml", settings.as_bytes()).ok()?;
    let invocation = Invocation::new("clippy-driver")
        .args(["-", "--crate-type=lib", "--emit=metadata", "--error-format=json"])
        .args(["--cap-lints=allow", "--force-warn=clippy::incompatible_msrv"])
        .args(with_edition(&flags, edition))
        .env("CLIPPY_CONF_DIR", settings.parent()?);
    // Stdout, unlike stderr, is kept whole.
    let invocation = invocation.with_stderr_on_stdout();
    let measurement = launcher.run(invocation, text.as_bytes(), COMPILE_CAPS).ok()?;
    let report = String::from_utf8(measurement.stdout).ok()?;
    // Without clippy, rustup's proxy fails in plain text.
    if measurement.end == End::Exited(0) || report.starts_with('{') { Some(report) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_compiler_older_than_the_judges_is_suspected() {
        let is_suspected = |version| {
            let error = BuildError::Compile("no".into());
            with_age_note(error.clone(), version, Site::with_prefix("atcoder")) != error
        };
        assert!(is_suspected("rustc 1.88.0 (6b00bc388 2025-06-23)"));
        assert!(!is_suspected("rustc 1.89.0") && !is_suspected("rustc 1.100.0"));
    }
}
