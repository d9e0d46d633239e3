//! Runs the Java compiler.

use std::ffi::OsString;
use std::path::PathBuf;

use xtask_process::{Invocation, Launcher};
use xtask_workspace::files;

use super::syntax::{self, Code};
use crate::cache::{Built, Slot};
use crate::compile::{Tool, compile, output_folder};
use crate::{BuildError, Builder, Recipe};

const INSTALL: &str = "a JDK (`apt install default-jdk-headless`, or https://adoptium.net), or name its programs in JAVAC and JAVA";
const JAVAC: Tool =
    Tool { variable: "JAVAC", program: "javac", version_flags: &["-version"], install: INSTALL };
pub const JAVA: Tool =
    Tool { variable: "JAVA", program: "java", version_flags: &["-version"], install: INSTALL };

/// What an adapter is compiled as, and so what a stack trace calls it.
pub const ADAPTER_FILE: &str = "XtaskAdapter.java";

const VERDICT: (&str, &str) =
    ("xtask/Verdict.java", include_str!("../../drivers/java/xtask/Verdict.java"));

const LIBRARY: &[(&str, &str)] = &[
    ("XtaskCall.java", include_str!("../../drivers/java/XtaskCall.java")),
    ("XtaskMain.java", include_str!("../../drivers/java/XtaskMain.java")),
    ("XtaskReader.java", include_str!("../../drivers/java/XtaskReader.java")),
    ("XtaskServe.java", include_str!("../../drivers/java/XtaskServe.java")),
    ("XtaskWriter.java", include_str!("../../drivers/java/XtaskWriter.java")),
];

/// The 17 of `javac 17.0.9`.
pub fn version(builder: &Builder) -> Option<u32> {
    let version = builder.version(&JAVAC).ok()?;
    version.split("javac ").nth(1)?.split(['.', '\r', '\n', '-']).next()?.parse().ok()
}

/// The folder of a source's classes.
pub fn classes(
    builder: &Builder,
    launcher: &mut Launcher,
    recipe: &Recipe,
) -> Result<PathBuf, BuildError> {
    let Recipe { source, site, .. } = recipe;
    let slot = Slot::new(&builder.root, (builder.version(&JAVAC)?, files_of(recipe)));
    slot.get_or_build(|| match run(launcher, recipe, &[]) {
        Err(BuildError::Compile(mut message)) => {
            if let (Some(own), Some(judges)) = (version(builder), site.java.version)
                && own < judges
            {
                message += &format!(
                    "\nThis is Java {own}, and {} has {judges}. If the code uses something newer, \
                     that may be why: name a later JDK's programs in JAVAC and JAVA.",
                    site.title
                );
            }
            Err(source.compile_error(message))
        }
        built => built.map(Built::standalone),
    })
}

/// The name and text of each file to compile. The first is the source, named after its public
/// class.
fn files_of(Recipe { source, site, .. }: &Recipe) -> Vec<(String, String)> {
    let code = Code::read(&source.text);
    let adapter = source.adapter().map(|adapter| Code::read(&adapter.text));
    let supplied = adapter.as_ref().map(|code| code.top_level.class_names()).unwrap_or_default();
    let mut own = code.top_level.classes.iter().filter(|class| !supplied.contains(&class.name));
    let name = own.find(|class| class.is_public).map_or("Main", |class| class.name);
    let mut files = vec![(format!("{name}.java"), code.with_prelude(site, adapter.as_ref()))];
    if let Some(adapter) = adapter {
        files.push((ADAPTER_FILE.into(), adapter.as_adapter()));
        files.push((VERDICT.0.into(), VERDICT.1.into()));
    }
    files
}

/// Compiles without the cache, and gives the folder of the classes.
pub fn run(
    launcher: &mut Launcher,
    recipe: &Recipe,
    flags: &[&str],
) -> Result<PathBuf, BuildError> {
    let (source, files, folder) = (&recipe.source, files_of(recipe), output_folder(launcher)?);
    for (name, text) in &files {
        files::replace(&folder.join(name), text)?;
    }
    let names = files.iter().map(|(name, _)| name);
    let invocation = compiler().args(flags).args(names.clone()).in_folder(&folder);
    compile(launcher, invocation, "", |message| {
        let mut own = message.to_owned();
        for (name, file) in names.zip([source].into_iter().chain(source.adapter())) {
            own = own.replace(&format!("{name}:"), &format!("{}:", file.label()));
        }
        if own == message {
            return None;
        }
        Some(own.replace(syntax::IMPORTS, "").replace(syntax::REJECT, "").trim_end().into())
    })?;
    Ok(folder)
}

/// The folder of the drivers' classes.
pub fn library(builder: &Builder, launcher: &mut Launcher) -> Result<PathBuf, BuildError> {
    let name = ("Java", &*builder.version(&JAVAC)?);
    builder.driver_folder(launcher, name, LIBRARY, |launcher, folder| {
        // Joining strings the usual way costs every run some 30 ms.
        let invocation =
            compiler().args(["-XDstringConcat=inline"]).args(LIBRARY.iter().map(|(name, _)| name));
        compile(launcher, invocation.in_folder(folder), "", |message| Some(message.into()))
            .map(drop)
    })
}

/// Without a UTF-8 locale, Java cannot open a path that is not ASCII.
pub fn invocation(program: OsString) -> Invocation {
    Invocation::new(program).env("LC_ALL", "C.UTF-8").reserving_addresses()
}

fn compiler() -> Invocation {
    invocation(JAVAC.program())
        .args(["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData"])
        .args(["-encoding", "UTF-8", "-nowarn", "-proc:none", "-cp", ".", "-d", "."])
}
