//! All that xtask knows of Python.

mod syntax;

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use xtask_model::cause::{Cause, Crash, CrashKind};
use xtask_model::limits::{Extra, Usage};
use xtask_model::signature::{Function, Signature, Type};
use xtask_model::site::Site;
use xtask_model::text::wording::clip;
use xtask_process::{End, Invocation, Launcher};
use xtask_workspace::files;

use super::builder::{COMPILE_CAPS, Tool, compile, output_folder};
use super::cache::{Built, Slot};
use super::scan::Comments;
use super::{
    Builder, Facts, FunctionStyle, Language, Objection, Profile, Recipe, Role, SERVING_MODE,
    Variant,
};

/// The first line of its version is the real program, which starts faster than a version
/// manager's wrapper.
const PYTHON: Tool = Tool {
    variable: "PYTHON",
    program: "python3",
    version_flags: &["-c", "import sys; print(sys.executable); print(sys.version)"],
    install: "Python 3 from https://www.python.org, or name an interpreter in PYTHON",
};

const LIBRARY: &[(&str, &str)] = &[
    ("xtask_call.py", include_str!("../../drivers/python/xtask_call.py")),
    ("xtask_check.py", include_str!("../../drivers/python/xtask_check.py")),
    ("xtask_run.py", include_str!("../../drivers/python/xtask_run.py")),
    ("xtask_serve.py", include_str!("../../drivers/python/xtask_serve.py")),
];

/// The copy of a source that is run, so that a save cannot change it in the middle of a search.
const SNAPSHOT: &str = "source.py";

pub struct Python;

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
        site.python.extra
    }

    fn build(
        &self,
        builder: &Builder,
        launcher: &mut Launcher,
        recipe: &Recipe,
        Variant { profile, served }: Variant,
    ) -> Result<Option<Invocation>, Cause> {
        if profile != Profile::Judge {
            return Ok(None);
        }
        let Recipe { source, site, role } = recipe;
        let slot = Slot::new(builder, &source.path, (builder.version(&PYTHON)?, &source.text));
        let folder = slot.get_or_build(|| {
            let check = script(builder, launcher, "xtask_check.py")?
                .args(["builds".as_ref(), source.path.as_os_str()]);
            compile(launcher, check.args(site.python.modules), &source.text, |message| {
                message.starts_with("  File").then(|| source.relabel(message.trim_end()))
            })?;
            let folder = output_folder(launcher)?;
            files::replace(&folder.join(SNAPSHOT), &source.text)?;
            Ok(Built::standalone(folder))
        })?;
        let call = if let Role::Function(signature) = role {
            described(signature, site)
        } else {
            String::new()
        };
        let imports_from = source.folder().unwrap_or(Path::new(""));
        let invocation = script(builder, launcher, "xtask_run.py")?
            .args([&folder.join(SNAPSHOT), &source.path, imports_from])
            .args([call]);
        Ok(Some(if served {
            invocation.env(SERVING_MODE, role.serving_mode())
        } else {
            invocation
        }))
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
        let listing = script(builder, launcher, "xtask_check.py").ok().and_then(|check| {
            launcher.run(check.args(["imports"]), source.text.as_bytes(), COMPILE_CAPS).ok()
        });
        let Some(listing) = listing.filter(|it| it.end == End::Exited(0)) else {
            let skipped = "the check of imports was skipped: it needs Python 3.10";
            return Vec::from_iter(builds.then(|| Objection::warning(skipped.into())));
        };
        let objection = |line: &str| {
            let (number, module) =
                line.split_once(' ').filter(|(_, it)| !site.python.modules.contains(it))?;
            let reason = format!(
                "`{module}` is not in the standard library, and {} was last known to lack it; if it has it now, pass --force",
                site.title
            );
            Some(Objection::at(number.parse().ok()?, reason))
        };
        String::from_utf8_lossy(&listing.stdout).lines().filter_map(objection).collect()
    }
}

fn script(builder: &Builder, launcher: &mut Launcher, name: &str) -> Result<Invocation, Cause> {
    let version = builder.version(&PYTHON)?;
    let library = builder.driver_folder(launcher, ("Python", ""), LIBRARY, |_, _| Ok(()))?;
    let real = version.lines().next().map(PathBuf::from).filter(|path| path.is_file());
    let invocation = Invocation::new(real.map_or(PYTHON.program(), Into::into));
    // With a fixed hash, a seed gives one result.
    Ok(invocation.args(["-B", "-X", "utf8"]).args([library.join(name)]).env("PYTHONHASHSEED", "0"))
}

/// The signature as `xtask_call.py` reads it.
fn described(signature: &Signature, site: &Site) -> String {
    fn kind(ty: &Type) -> Value {
        match ty {
            Type::Vec(item)
                if matches!(item.innermost(), Type::List | Type::Tree | Type::Float { .. }) =>
            {
                json!([kind(item)])
            }
            Type::List => "list".into(),
            Type::Tree => "tree".into(),
            Type::Float { .. } => "float".into(),
            Type::Unit => "nothing".into(),
            _ => "plain".into(),
        }
    }
    let function = |it: &Function| {
        let parameters: Value = it.parameters.iter().map(|parameter| kind(&parameter.ty)).collect();
        let changed = it.changed_parameter().map(|(index, _)| index);
        json!({"name": it.name, "parameters": parameters, "returns": kind(&it.returns), "changed": changed})
    };
    let mut call = match signature {
        Signature::Function(entry) => json!({"function": function(entry)}),
        Signature::Design(design) => {
            let methods =
                design.methods.iter().map(|it| it.function.as_ref().map_or(Value::Null, function));
            json!({"class": design.class, "function": function(&design.constructor), "methods": methods.collect::<Value>()})
        }
    };
    call["prelude"] = site.has_prelude.into();
    call.to_string()
}
