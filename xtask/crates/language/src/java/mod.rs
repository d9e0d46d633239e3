//! All that xtask knows of Java.

mod javac;
mod paste;
mod syntax;

use std::ffi::OsString;
use std::path::Path;

use anyhow::Context;
use xtask_model::cause::{Crash, CrashKind};
use xtask_model::limits::{Extra, MIB, Usage};
use xtask_model::signature::{Function, Signature};
use xtask_model::site::Site;
use xtask_model::text::wording::clip;
use xtask_process::{End, Invocation, Launcher, os};
use xtask_workspace::files;

use self::javac::{JAVA, invocation};
use self::syntax::Code;
pub use self::syntax::Java;
use super::declarations::outline::declaration_of;
use super::entry::Access;
use super::variant::SERVING_MODE;
use super::{
    BuildError, Builder, Facts, FunctionStyle, Language, Objection, Profile, Recipe, Role, Source,
    Variant,
};

impl Language for Java {
    fn facts(&self) -> Facts<'_> {
        let template = include_str!("../../templates/Main.java");
        Facts {
            name: "java",
            template,
            start_up: Usage::new(400, 128),
            // The virtual machine takes most of this to start.
            least_memory: 64 * MIB,
            hides_overflow: true,
            ..Facts::USUAL
        }
    }

    fn function_style(&self) -> Option<&dyn FunctionStyle> {
        Some(self)
    }

    fn extra(&self, site: &Site) -> Extra {
        site.java.extra
    }

    fn build(
        &self,
        builder: &Builder,
        launcher: &mut Launcher,
        recipe: &Recipe,
        Variant { profile, served }: Variant,
    ) -> Result<Option<Invocation>, BuildError> {
        let Recipe { source, role, .. } = recipe;
        let code = Code::read(&source.text);
        let reloads_classes = served && !role.is_function_style();
        if profile != Profile::Judge || reloads_classes && code.escapes_a_class_loader() {
            return Ok(None);
        }
        let mut class_path = vec![javac::classes(builder, launcher, recipe)?];
        let target = match role {
            Role::Function(signature) => described(signature, source, &code)?,
            Role::Unparsed => Vec::new(),
            _ => {
                let Some(class) = code.main_class() else {
                    let why = format!("{}: no class has `public static void main`", source.label());
                    return Err(BuildError::Compile(why));
                };
                vec![code.qualified(class.name)]
            }
        };
        let driver = match role {
            _ if served => Some("XtaskServe"),
            Role::Function(_) => Some("XtaskCall"),
            _ if source.text.contains("Thread") => Some("XtaskMain"),
            _ => None,
        };
        if driver.is_some() {
            class_path.push(javac::library(builder, launcher)?);
        }
        let class_path = std::env::join_paths(class_path)
            .context("Java cannot run in a folder whose path has a colon")?;
        let mut invocation = virtual_machine(builder, recipe, served)?
            .args([OsString::from("-cp"), class_path])
            .args(driver)
            .args(target);
        if served {
            invocation = invocation.env(SERVING_MODE, role.serving_mode());
        }
        Ok(Some(invocation))
    }

    fn crash<'a>(&self, _: End, stderr: &'a str, label: &str) -> Option<(Crash, &'a str)> {
        let (before, report) = stderr.split_once("Exception in thread \"")?;
        let (_, report) = report.rsplit_once("Caused by: ").or(report.split_once("\" "))?;
        let message = report.lines().next()?.trim_start_matches("java.lang.");
        // The library's frames start with their module and a slash.
        let mut frames = report.lines().filter_map(|line| line.strip_prefix("\tat "));
        let wants_adapter = files::name(label.as_ref()) == "adapter.java";
        let own = frames.find(|frame| {
            let is_users = !frame.contains('/') && !frame.starts_with("Xtask");
            is_users && frame.contains(javac::ADAPTER_FILE) == wants_adapter
        });
        let place = own.and_then(|frame| {
            Some(format!("{label}:{}", frame.strip_suffix(')')?.rsplit_once(':')?.1))
        });
        let kind = match message.split(':').next()? {
            "StackOverflowError" => CrashKind::StackOverflow,
            "OutOfMemoryError" => CrashKind::OutOfMemory,
            "AssertionError" => CrashKind::Assertion,
            _ => CrashKind::Exception,
        };
        Some((Crash { kind, place, message: clip(message, 300).into() }, before))
    }

    fn check_paste(
        &self,
        builder: &Builder,
        launcher: &mut Launcher,
        recipe: &Recipe,
        builds: bool,
    ) -> Vec<Objection> {
        paste::check(builder, launcher, recipe, builds)
    }
}

/// The first heap size of a helper or a server. A large heap is collected late and so holds more
/// memory. Only a run that is judged needs the site's size.
const SMALL_HEAP_MB: u32 = 32;

fn virtual_machine(
    builder: &Builder,
    recipe: &Recipe,
    served: bool,
) -> Result<Invocation, BuildError> {
    // Running `java -version` takes as long as a case, so it is done only to get the error message.
    if os::find_program(JAVA.program(), Path::new(".")).is_none() {
        builder.version(&JAVA)?;
    }
    let java = &recipe.site.java;
    let is_judged = !served && recipe.source.folder().is_none();
    let heap_mb = if is_judged { java.initial_heap_mb } else { SMALL_HEAP_MB };
    Ok(invocation(JAVA.program())
        .args(["file", "stdout", "stderr"].map(|stream| format!("-D{stream}.encoding=UTF-8")))
        .args(["-Dline.separator=\n"])
        .args(java.properties.iter().map(|name| format!("-D{name}=true")))
        // The heap may grow freely, so that resident memory is what is judged.
        .args([&format!("-Xms{heap_mb}m"), "-XX:MaxRAMPercentage=75"])
        .args(["-XX:+UseSerialGC", "-XX:-UsePerfData"])
        // With reserved pages, reporting a stack overflow takes several times the stack's size.
        .args([&format!("-Xss{}m", java.stack_mb), "-XX:StackReservedPages=0"]))
}

/// The signature as `XtaskCall` reads it.
fn described(
    signature: &Signature,
    source: &Source,
    code: &Code,
) -> Result<Vec<String>, BuildError> {
    let class = source.called_class(signature);
    let first = match signature {
        Signature::Function(function) => function,
        Signature::Design(design) => &design.constructor,
    };
    // Our driver could call a private method by reflection, but the judge's driver cannot.
    if let Some(declared) = declaration_of(&code.top_level.functions, class, first)
        && declared.class == Some(class)
        && declared.access == Access::Private
    {
        return Err(BuildError::Compile(format!(
            "{}:{}: error: `{}` is private, so the judge cannot call it; make it public",
            source.label(),
            declared.line,
            declared.name
        )));
    }

    let named = |function: &Function| format!("{}/{}", function.name, function.parameters.len());
    let mut words = vec![code.qualified(class)];
    match signature {
        Signature::Function(function) => {
            let changed =
                function.changed_parameter().map_or("-1".into(), |(index, _)| index.to_string());
            words.extend(["function".into(), changed, named(function)]);
        }
        Signature::Design(design) => {
            words.extend(["design".into(), first.parameters.len().to_string()]);
            let methods = design.methods.iter();
            words.extend(methods.map(|method| method.function.as_ref().map_or("-".into(), named)));
        }
    }
    Ok(words)
}
