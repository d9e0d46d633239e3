//! All that xtask knows of Java.

mod paste;
mod syntax;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Context;
use xtask_model::cause::{Cause, Crash, CrashKind};
use xtask_model::limits::{Extra, Usage};
use xtask_model::signature::{Function, Signature};
use xtask_model::site::Site;
use xtask_model::text::wording::clip;
use xtask_process::{End, Invocation, Launcher, os};
use xtask_workspace::files;

use self::syntax::Code;
use super::builder::{Tool, compile, output_folder};
use super::cache::{Built, Slot};
use super::{
    Builder, Facts, FunctionStyle, Language, Objection, Profile, Recipe, Role, SERVING_MODE,
    Variant,
};

const INSTALL: &str = "a JDK (`apt install default-jdk-headless`, or https://adoptium.net), or name its programs in JAVAC and JAVA";
const JAVAC: Tool =
    Tool { variable: "JAVAC", program: "javac", version_flags: &["-version"], install: INSTALL };
const JAVA: Tool =
    Tool { variable: "JAVA", program: "java", version_flags: &["-version"], install: INSTALL };

const LIBRARY: &[(&str, &str)] = &[
    ("XtaskCall.java", include_str!("../../drivers/java/XtaskCall.java")),
    ("XtaskReader.java", include_str!("../../drivers/java/XtaskReader.java")),
    ("XtaskServe.java", include_str!("../../drivers/java/XtaskServe.java")),
    ("XtaskWriter.java", include_str!("../../drivers/java/XtaskWriter.java")),
];

pub struct Java;

impl Language for Java {
    fn facts(&self) -> Facts<'_> {
        let template = include_str!("../../templates/Main.java");
        Facts {
            name: "java",
            template,
            start_up: Usage::new(400, 128),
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
    ) -> Result<Option<Invocation>, Cause> {
        let Recipe { source, site, role } = recipe;
        let code = Code::read(&source.text);
        if profile != Profile::Judge || served && code.escapes_a_class_loader() {
            return Ok(None);
        }
        let text = code.with_prelude(site);
        let slot = Slot::new(builder, &source.path, (builder.version(&JAVAC)?, &text));
        let classes = slot.get_or_build(|| javac(launcher, recipe, &[]).map(Built::standalone))?;
        let target = match role {
            Role::Function(signature) => described(signature, &code),
            Role::Unparsed => Vec::new(),
            _ => {
                let lacks_main = || {
                    Cause::Compile(format!(
                        "{}: no class has `public static void main`",
                        source.label()
                    ))
                };
                vec![code.qualified(code.main_class().ok_or_else(lacks_main)?.name)]
            }
        };

        let driver = if served {
            Some("XtaskServe")
        } else {
            matches!(role, Role::Function(_)).then_some("XtaskCall")
        };
        let mut class_path = vec![classes];
        class_path.extend(driver.map(|_| library(builder, launcher)).transpose()?);
        let class_path = std::env::join_paths(class_path)
            .context("Java cannot run in a folder whose path has a colon")?;
        let invocation = virtual_machine(builder, site)?
            .args([OsString::from("-cp"), class_path])
            .args(driver)
            .args(target);
        Ok(Some(if served {
            invocation.env(SERVING_MODE, role.serving_mode())
        } else {
            invocation
        }))
    }

    fn crash<'a>(&self, _: End, stderr: &'a str, label: &str) -> Option<(Crash, &'a str)> {
        let (before, report) = stderr.split_once("Exception in thread \"")?;
        let (_, report) = report.rsplit_once("Caused by: ").or(report.split_once("\" "))?;
        let message = report.lines().next()?.trim_start_matches("java.lang.");
        // The library's frames start with their module and a slash.
        let mut frames = report.lines().filter_map(|line| line.strip_prefix("\tat "));
        let own = frames.find(|frame| !frame.contains('/') && !frame.starts_with("Xtask"));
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

/// Without a UTF-8 locale, Java cannot open a path that is not ASCII.
fn invocation(program: OsString) -> Invocation {
    Invocation::new(program).env("LC_ALL", "C.UTF-8").reserving_addresses()
}

fn virtual_machine(builder: &Builder, site: &Site) -> Result<Invocation, Cause> {
    // Asking it for its version would take as long as a case.
    if os::find_program(JAVA.program(), Path::new(".")).is_none() {
        builder.version(&JAVA)?;
    }
    let encodings = ["file", "stdout", "stderr"].map(|it| format!("-D{it}.encoding=UTF-8"));
    // The heap starts small and may grow freely, so that resident memory is what is judged.
    let heap = ["-XX:+UseSerialGC", "-Xms32m", "-XX:MaxRAMPercentage=75", "-XX:-UsePerfData"];
    // With reserved pages, reporting a stack overflow takes several times the stack's size.
    let stack = [format!("-Xss{}m", site.java.stack_mb), "-XX:StackReservedPages=0".into()];
    Ok(invocation(JAVA.program()).args(encodings).args(heap).args(stack))
}

fn compiler() -> Invocation {
    invocation(JAVAC.program()).args([
        "-J-XX:TieredStopAtLevel=1",
        "-J-XX:+UseSerialGC",
        "-J-XX:-UsePerfData",
        "-encoding",
        "UTF-8",
        "-nowarn",
        "-proc:none",
        "-cp",
        ".",
        "-d",
        ".",
    ])
}

/// Compiles a copy under the name that its public class demands, and gives the classes' folder.
fn javac(
    launcher: &mut Launcher,
    Recipe { source, site, .. }: &Recipe,
    flags: &[&str],
) -> Result<PathBuf, Cause> {
    let (code, folder) = (Code::read(&source.text), output_folder(launcher)?);
    let public = code.outline.classes.iter().find(|class| class.is_public);
    let name = format!("{}.java", public.map_or("Main", |class| class.name));
    files::replace(&folder.join(&name), &code.with_prelude(site))?;
    compile(launcher, compiler().args(flags).args([&name]).in_folder(&folder), "", |message| {
        let own = message
            .replace(&format!("{name}:"), &format!("{}:", source.label()))
            .replace(syntax::IMPORTS, "");
        message.contains(&format!("{name}:")).then(|| own.trim_end().into())
    })?;
    Ok(folder)
}

fn library(builder: &Builder, launcher: &mut Launcher) -> Result<PathBuf, Cause> {
    builder.driver_folder(
        launcher,
        ("Java", &builder.version(&JAVAC)?),
        LIBRARY,
        |launcher, folder| {
            // Joining strings the usual way costs every run some 30 ms.
            let invocation = compiler()
                .args(["-XDstringConcat=inline"])
                .args(LIBRARY.iter().map(|(name, _)| name));
            compile(launcher, invocation.in_folder(folder), "", |message| Some(message.into()))
        },
    )
}

/// The signature as `XtaskCall` reads it.
fn described(signature: &Signature, code: &Code) -> Vec<String> {
    let named = |function: &Function| format!("{}/{}", function.name, function.parameters.len());
    match signature {
        Signature::Function(function) => {
            let changed =
                function.changed_parameter().map_or("-1".into(), |(index, _)| index.to_string());
            vec![code.qualified("Solution"), "function".into(), changed, named(function)]
        }
        Signature::Design(design) => {
            let methods =
                design.methods.iter().map(|it| it.function.as_ref().map_or("-".into(), named));
            let head = [
                code.qualified(&design.class),
                "design".into(),
                design.constructor.parameters.len().to_string(),
            ];
            head.into_iter().chain(methods).collect()
        }
    }
}
