//! Runs the C++ compiler. The source goes in on stdin, as Rust's does.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use xtask_model::cause::Cause;
use xtask_model::site::Site;
use xtask_process::{Invocation, Launcher};

use crate::builder::{Tool, compile, output_folder};
use crate::cache::{Built, Dependency};
use crate::{Builder, Profile, Source};

pub const CXX: Tool = Tool {
    variable: "CXX",
    program: "g++",
    version_flags: &["--version"],
    install: "g++ (`apt install g++`, or `xcode-select --install` on macOS), or name a compiler in CXX",
};

pub const PROGRAM: &str = "solution";
pub const EVERYTHING: &str = "bits/stdc++.h";

pub const LIBRARY: &[(&str, &str)] = &[
    ("serve.cpp", include_str!("../../drivers/cpp/serve.cpp")),
    ("call.cpp", include_str!("../../drivers/cpp/call.cpp")),
    ("xtask_wire.h", include_str!("../../drivers/cpp/xtask_wire.h")),
    ("xtask_call.h", include_str!("../../drivers/cpp/xtask_call.h")),
    ("xtask_nodes.h", include_str!("../../drivers/cpp/xtask_nodes.h")),
    (EVERYTHING, include_str!("../../drivers/cpp/bits/stdc++.h")),
];

pub fn flags(site: &Site, profile: Profile, sanitizes: bool) -> Vec<String> {
    let own: &[&str] = match profile {
        Profile::Judge if sanitizes => &["-O2", "-g1"],
        Profile::Judge => &["-O2"],
        Profile::Traced | Profile::Checked => &["-O1", "-g1", "-D_GLIBCXX_ASSERTIONS"],
        Profile::Debug => &["-O0", "-g", "-D_GLIBCXX_ASSERTIONS"],
    };
    let checks = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"];
    let mut flags = vec![format!("-std={}", site.cpp.standard), "-w".into(), "-pthread".into()];
    flags.extend(own.iter().chain(checks.iter().filter(|_| sanitizes)).map(|&flag| flag.into()));
    flags.extend(site.cpp.defines.iter().map(|name| format!("-D{name}")));
    flags
}

pub fn build(
    builder: &Builder,
    launcher: &mut Launcher,
    source: &Source,
    text: &str,
    flags: &[String],
) -> Result<Built, Cause> {
    let library = library(builder, launcher)?;
    let headers = if text.contains(EVERYTHING) {
        precompiled(builder, launcher, flags)?
    } else {
        library.clone()
    };
    let output = output_folder(launcher)?;
    let (folder, listing) = (source.folder().unwrap_or(&output), output.join("listing"));
    let common = source.folder().map(|_| builder.root.common());
    let invocation = Invocation::new(CXX.program())
        .args(flags)
        .args([&headers].into_iter().chain(&common).flat_map(|path| [Path::new("-I"), path]))
        .args(text.contains("xtask_call.h").then(|| library.join("call.o")))
        .args([
            library.join("serve.o"),
            "-o".into(),
            output.join(PROGRAM),
            "-MF".into(),
            listing.clone(),
        ])
        .args(["-MMD", "-MT", PROGRAM, "-pipe", "-x", "c++", "-"])
        .env("LC_ALL", "C")
        .in_folder(folder);
    let started = SystemTime::now();
    compile(launcher, invocation, text, |message| {
        // The only failure to link that a source can cause is over a symbol.
        let lacks_library = ["cannot find -l", "cannot find lib", "library not found"]
            .iter()
            .any(|it| message.contains(it));
        (!lacks_library).then(|| with_advice(source.relabel(message.trim_end()), source))
    })?;
    let rule = fs::read_to_string(&listing).unwrap_or_default();
    fs::remove_file(listing).ok();
    let files = prerequisites(&rule)
        .map(|path| folder.join(path))
        .filter(|path| !path.starts_with(&headers));
    let dependencies = files.map(Dependency::File).collect();
    Ok(Built { folder: output, dependencies, started })
}

fn with_advice(message: String, source: &Source) -> String {
    let lacks_header = message.contains("No such file") || message.contains("file not found");
    match source.folder() {
        _ if !lacks_header => message,
        Some(_) => message + "\nA header such as testlib.h goes in testdata/common/.",
        None => message + "\nA solution is built alone, since the judge gets this one file.",
    }
}

/// The files in a makefile's rule.
fn prerequisites(rule: &str) -> impl Iterator<Item = PathBuf> {
    let rule =
        rule.replace("\\\n", " ").replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    let words: Vec<_> =
        rule.split_ascii_whitespace().skip(1).map(|word| word.replace('\0', " ").into()).collect();
    words.into_iter()
}

/// The headers, and the server that every program is linked with.
fn library(builder: &Builder, launcher: &mut Launcher) -> Result<PathBuf, Cause> {
    builder.driver_folder(
        launcher,
        ("C++", &builder.version(&CXX)?),
        LIBRARY,
        |launcher, folder| {
            let invocation = Invocation::new(CXX.program()).args([
                "-std=c++17",
                "-O1",
                "-fno-exceptions",
                "-c",
                "serve.cpp",
                "call.cpp",
            ]);
            compile(launcher, invocation.in_folder(folder), "", |message| Some(message.into()))
        },
    )
}

/// The headers, with `bits/stdc++.h` precompiled. g++ finds that by itself, and uses it only where
/// the result is the same.
fn precompiled(
    builder: &Builder,
    launcher: &mut Launcher,
    flags: &[String],
) -> Result<PathBuf, Cause> {
    let (name, version) = (format!("C++ with {}", flags.join(" ")), builder.version(&CXX)?);
    builder.driver_folder(launcher, (&name, &version), LIBRARY, |launcher, folder| {
        if version.contains("clang") {
            return Ok(());
        }
        let invocation =
            Invocation::new(CXX.program()).args(flags).args(["-x", "c++-header", EVERYTHING]);
        compile(launcher, invocation.in_folder(folder), "", |message| Some(message.into()))
    })
}
