//! All that xtask knows of Python.

mod call;
mod syntax;

use std::path::{Path, PathBuf};

use xtask_model::cause::{Crash, CrashKind};
use xtask_model::failure::Fault;
use xtask_model::limits::{Extra, Usage};
use xtask_model::site::Site;
use xtask_model::text::wording::clip;
use xtask_process::{End, Invocation, Launcher, os};
use xtask_workspace::archive::Dialect;
use xtask_workspace::files;

pub use self::syntax::Python;
use super::cache::{Built, Slot};
use super::scan::Comments;
use super::variant::SERVING_MODE;
use super::{
    BuildError, Builder, Facts, FunctionStyle, Language, Objection, Profile, Recipe, Role, Source,
    Variant,
};
use crate::compile::{COMPILE_CAPS, Tool, compile, output_folder};

/// The first line of the version's text is the real interpreter's path, which starts faster than a
/// version manager's wrapper. The second line starts with the version's number.
const PYTHON: Tool = Tool {
    variable: "PYTHON",
    program: if cfg!(windows) { "python" } else { "python3" },
    version_flags: &["-X", "utf8", "-c", "import sys; print(sys.executable); print(sys.version)"],
    install: "Python 3 from https://www.python.org, or name an interpreter in PYTHON",
};

/// By default, the installer for Windows puts only this on PATH.
const PYTHON_LAUNCHER: Tool = Tool { program: "py", ..PYTHON };

const PYPY: Tool = Tool { variable: "PYPY", program: "pypy3", ..PYTHON };

const LIBRARY: &[(&str, &str)] = &[
    ("xtask_call.py", include_str!("../../drivers/python/xtask_call.py")),
    ("xtask_check.py", include_str!("../../drivers/python/xtask_check.py")),
    ("xtask_run.py", include_str!("../../drivers/python/xtask_run.py")),
    ("xtask_serve.py", include_str!("../../drivers/python/xtask_serve.py")),
    ("xtask_thread.py", include_str!("../../drivers/python/xtask_thread.py")),
    ("xtask_values.py", include_str!("../../drivers/python/xtask_values.py")),
    ("xtask_wire.py", include_str!("../../drivers/python/xtask_wire.py")),
];

/// The copy of a source that is run, so that a save cannot change it in the middle of a search.
const SNAPSHOT: &str = "source.py";

impl Language for Python {
    fn facts(&self) -> Facts<'_> {
        let template = include_str!("../../templates/solution.py");
        Facts {
            name: "python",
            comments: Comments::Hash,
            template,
            start_up: Usage::new(200, 32),
            ..Facts::USUAL
        }
    }

    fn function_style(&self) -> Option<&dyn FunctionStyle> {
        Some(self)
    }

    fn extra(&self, site: &Site) -> Extra {
        let is_pypy = files::name(PYTHON.program().as_ref()).contains("pypy");
        match site.python.pypy_extra {
            Some(extra) if is_pypy => extra,
            _ => site.python.extra,
        }
    }

    fn build(
        &self,
        builder: &Builder,
        launcher: &mut Launcher,
        recipe: &Recipe,
        Variant { profile, served }: Variant,
    ) -> Result<Option<Invocation>, BuildError> {
        let Recipe { source, site, role } = recipe;
        let needs_fork = served && !role.is_function_style();
        if profile != Profile::Judge || needs_fork && !os::CAN_FORK {
            return Ok(None);
        }
        let mut signature = String::new();
        if let Role::Function(called) = role {
            let adapter = source.adapter().map(|adapter| {
                let copy = snapshot(builder, launcher, adapter, site);
                copy.map_err(|error| Fault::in_helper(adapter.label(), error))
            });
            signature = call::described(called, recipe, adapter.transpose()?.as_deref());
        }
        let copy = snapshot(builder, launcher, source, site)?;
        let imports_from = source.folder().unwrap_or(Path::new(""));
        let depth = if allows_deep_recursion(recipe) { "deep" } else { "" };
        let flags: &[&str] =
            if site.python.unlimited_digits { &["-X", "int_max_str_digits=0"] } else { &[] };
        let needs_thread = !os::SETS_ANY_STACK && recurses_deeply(recipe);
        let start = if needs_thread { "xtask_thread.py" } else { "xtask_run.py" };
        let mut invocation =
            script(builder, launcher, interpreter_for(builder, source), flags, start)?
                .args([&copy, &source.path, imports_from])
                .args([&signature, depth]);
        if served {
            invocation = invocation.env(SERVING_MODE, role.serving_mode());
        }
        Ok(Some(invocation))
    }

    fn crash<'a>(&self, _: End, stderr: &'a str, label: &str) -> Option<(Crash, &'a str)> {
        const START: &str = "Traceback (most recent call last):\n";
        let ((before, _), (_, last)) = (stderr.split_once(START)?, stderr.rsplit_once(START)?);
        let message = last.lines().find(|line| !line.starts_with(' ') && *line != "...")?;
        let own_frame = last.rsplit_once(&format!("File \"{label}\", line "));
        let place = own_frame
            .and_then(|(_, rest)| Some(format!("{label}:{}", rest.split([',', '\n']).next()?)));
        let kind = match message.split(':').next()? {
            "RecursionError" => CrashKind::StackOverflow,
            "MemoryError" => CrashKind::OutOfMemory,
            "AssertionError" => CrashKind::Assertion,
            _ => CrashKind::Exception,
        };
        Some((Crash { kind, place, message: clip(message, 300).into() }, before))
    }

    fn check_paste(
        &self,
        builder: &Builder,
        launcher: &mut Launcher,
        Recipe { source, site, .. }: &Recipe,
        builds: bool,
    ) -> Vec<Objection> {
        let listing =
            script(builder, launcher, python(builder), &[], "xtask_check.py").and_then(|check| {
                Ok(launcher.run(check.args(["imports"]), source.text.as_bytes(), COMPILE_CAPS)?)
            });
        let listing = match listing {
            Ok(listing) if listing.end == End::Exited(0) => listing.stdout,
            _ if builds => return vec![Objection::warning("the check of imports failed".into())],
            _ => Vec::new(),
        };
        let mut objections =
            Vec::from_iter(self.caveat(&source.text, site).map(Objection::warning));
        for line in String::from_utf8_lossy(&listing).lines() {
            if let Some((number, module)) = line.split_once(' ')
                && let Ok(number) = number.parse()
                && !site.python.modules.split_whitespace().any(|offered| offered == module)
            {
                let reason = format!(
                    "`{module}` is not in the standard library, and {} was last known to lack it; if it has it now, pass --force",
                    site.title
                );
                objections.push(Objection::at(number, reason));
            }
        }
        objections
    }
}

/// Checks a source's syntax, and gives the copy of it that is run.
fn snapshot(
    builder: &Builder,
    launcher: &mut Launcher,
    source: &Source,
    site: &Site,
) -> Result<PathBuf, BuildError> {
    // A copy of a borrowed solution would give away the answer, so that is run from its own path.
    let is_borrowed = builder.root.is_borrowed(&source.path);
    let version = builder.version(python(builder))?;
    let slot = Slot::new(&builder.root, (version, &source.text, site.python.modules, is_borrowed));
    let folder = slot.get_or_build(|| {
        let check = script(builder, launcher, python(builder), &[], "xtask_check.py")?
            .args(["builds".as_ref(), source.path.as_os_str()])
            .args(site.python.modules.split_whitespace());
        compile(launcher, check, &source.text, |message| {
            if !message.starts_with("  File") {
                return None;
            }
            Some(source.relabel(message.trim_end()) + &age_note(builder, site).unwrap_or_default())
        })?;
        let folder = output_folder(launcher)?;
        if !is_borrowed {
            files::replace(&folder.join(SNAPSHOT), &source.text)?;
        }
        Ok(Built::standalone(folder))
    })?;
    Ok(if is_borrowed { source.path.clone() } else { folder.join(SNAPSHOT) })
}

/// A line for a syntax error, if the Python here is older than the judge's.
fn age_note(builder: &Builder, site: &Site) -> Option<String> {
    let version = builder.version(python(builder)).ok()?;
    let mut numbers = version.lines().nth(1)?.split('.').map(str::parse::<u32>);
    let (own, judges) = ((numbers.next()?.ok()?, numbers.next()?.ok()?), site.python.version?);
    if own >= judges {
        return None;
    }
    Some(format!(
        "\nThis is Python {}.{}, and {} has {}.{}. If the code uses newer syntax, that may be why: \
         name a later interpreter in PYTHON.",
        own.0, own.1, site.title, judges.0, judges.1
    ))
}

/// Whether to lift the limit that CPython 3.12 and 3.13 put on recursion through `@cache`. The
/// limit stays for a solution whose judge has it too.
fn allows_deep_recursion(recipe: &Recipe) -> bool {
    let judge_has_limit = matches!(recipe.site.python.version, Some((3, 12 | 13)));
    recurses_deeply(recipe) && (!judge_has_limit || recipe.source.folder().is_some())
}

fn recurses_deeply(Recipe { source, site, .. }: &Recipe) -> bool {
    site.has_prelude || source.text.contains("setrecursionlimit")
}

fn python(builder: &Builder) -> &'static Tool {
    let works = |tool| builder.version(tool).is_ok();
    if cfg!(windows) && !works(&PYTHON) && works(&PYTHON_LAUNCHER) {
        &PYTHON_LAUNCHER
    } else {
        &PYTHON
    }
}

/// A borrowed program that is meant for PyPy gets PyPy if that is installed. CPython is only
/// slower.
fn interpreter_for(builder: &Builder, source: &Source) -> &'static Tool {
    let wants_pypy = builder.root.dialect_of(&source.path) == Some(Dialect::PyPy);
    if wants_pypy && builder.version(&PYPY).is_ok() { &PYPY } else { python(builder) }
}

fn script(
    builder: &Builder,
    launcher: &mut Launcher,
    interpreter: &Tool,
    flags: &[&str],
    name: &str,
) -> Result<Invocation, BuildError> {
    let version = builder.version(interpreter)?;
    let library = builder.driver_folder(launcher, ("Python", ""), LIBRARY, |_, _| Ok(()))?;
    let real = version.lines().next().map(PathBuf::from).filter(|path| path.is_file());
    let invocation = Invocation::new(real.map_or(interpreter.program(), Into::into));
    let invocation = invocation.args(["-B", "-X", "utf8"]).args(flags).args([library.join(name)]);
    // With a fixed hash, a seed gives one result.
    Ok(invocation.env("PYTHONHASHSEED", "0"))
}
