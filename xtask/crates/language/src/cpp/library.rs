//! What many C++ builds share: the drivers' headers and objects, and precompiled headers.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use xtask_model::failure::Fault;
use xtask_model::text;
use xtask_model::text::digest::digest;
use xtask_process::Launcher;
use xtask_workspace::files;

use super::syntax::{BITS_HEADER, TESTLIB};
use super::toolchain::Compiler;
use crate::compile::compile;
use crate::{BuildError, Builder, Source};

const BITS_HEADER_TEXT: &str = include_str!("../../drivers/cpp/bits/stdc++.h");

pub const FILES: &[(&str, &str)] = &[
    ("serve.cpp", include_str!("../../drivers/cpp/serve.cpp")),
    ("call.cpp", include_str!("../../drivers/cpp/call.cpp")),
    ("xtask_os.h", include_str!("../../drivers/cpp/xtask_os.h")),
    ("xtask_wire.h", include_str!("../../drivers/cpp/xtask_wire.h")),
    ("xtask_call.h", include_str!("../../drivers/cpp/xtask_call.h")),
    ("xtask_nodes.h", include_str!("../../drivers/cpp/xtask_nodes.h")),
    ("xtask_gnu.h", include_str!("../../drivers/cpp/xtask_gnu.h")),
    (BITS_HEADER, BITS_HEADER_TEXT),
];

/// The folder that holds [`FILES`].
pub fn folder(builder: &Builder, launcher: &mut Launcher) -> Result<PathBuf, BuildError> {
    builder.driver_folder(launcher, ("C++", ""), FILES, |_, _| Ok(()))
}

/// Compiles one of `files`, and gives the object file. All of `files` are in its folder.
pub fn object(
    builder: &Builder,
    launcher: &mut Launcher,
    compiler: &Compiler,
    files: &[(&str, &str)],
    file: &str,
) -> Result<PathBuf, BuildError> {
    let name = (&*format!("C++'s {file}"), &*compiler.identity);
    let folder = builder.driver_folder(launcher, name, files, |launcher, folder| {
        let flags = ["-std=c++17", "-O1", "-c", file, "-o", "driver.o"];
        let invocation = compiler.invocation().args(flags).in_folder(folder);
        compile(launcher, invocation, "", |message| Some(message.into())).map(drop)
    })?;
    Ok(folder.join("driver.o"))
}

/// Where a helper's headers are looked for, after its own folder. A solution has none.
pub fn include_path(builder: &Builder, source: &Source) -> Vec<PathBuf> {
    match source.folder() {
        Some(_) => {
            [builder.root.common()].into_iter().chain(builder.root.borrowed_headers()).collect()
        }
        None => Vec::new(),
    }
}

/// A header that is slow to compile, and that a source starts with. The header is compiled once and
/// put before the source, whose own `#include` then adds nothing.
pub struct Precompiled {
    /// The header's text. No file of ours is included, since clang would record that file's path.
    text: String,
}

/// Given this name in `-include`, both compilers look for [`COMPILED`] beside it.
const HEADER: &str = "first.h";
const COMPILED: &str = "first.h.gch";
/// The cache's checksum skips so large a file. After a failed build, the file is checked against
/// this digest.
const DIGEST: &str = "digest";

const CLANG_FLAGS: [&str; 3] = ["-fpch-instantiate-templates", "-Xclang", "-fno-pch-timestamp"];

impl Precompiled {
    /// `leading` are the headers that a source includes before it does anything else, and `search`
    /// the folders in which a user may keep headers.
    pub fn for_source(leading: &[String], source: &Source, search: &[PathBuf]) -> Option<Self> {
        if leading.iter().any(|name| name == TESTLIB) {
            let folders = source.folder().map(Path::to_owned).into_iter();
            let mut copies = folders.chain(search.to_vec()).map(|folder| folder.join(TESTLIB));
            let text = text::read(&copies.find(|path| path.exists())?).ok()?;
            let can_precompile =
                text.contains("#define _TESTLIB_H_") && !text.contains(BITS_HEADER);
            return if can_precompile { Some(Self { text }) } else { None };
        }
        // A user's own copy may be edited, which the precompiled header would not follow.
        let has_own_copy = search.iter().any(|folder| folder.join(BITS_HEADER).exists());
        if leading.iter().any(|name| name == BITS_HEADER) && !has_own_copy {
            return Some(Self { text: BITS_HEADER_TEXT.into() });
        }
        None
    }

    /// The path to give to `-include`.
    pub fn header(
        &self,
        builder: &Builder,
        launcher: &mut Launcher,
        compiler: &Compiler,
        flags: &[String],
    ) -> Result<PathBuf, BuildError> {
        let name = format!("a header with {}", flags.join(" "));
        let sources = [(HEADER, &*self.text)];
        let folder = builder.driver_folder(
            launcher,
            (&name, &compiler.identity),
            &sources,
            |launcher, folder| {
                let mut invocation = compiler.invocation().args(flags).args(["-w"]);
                invocation = invocation.args(["-o", COMPILED, "-x", "c++-header"]);
                invocation = match compiler.is_clang {
                    // Clang records the header's path, and this folder is about to move. So clang
                    // gets the text on stdin.
                    true => invocation.args(CLANG_FLAGS).args(["-"]),
                    false => invocation.args([HEADER]),
                };
                compile(launcher, invocation.in_folder(folder), &self.text, |message| {
                    Some(message.into())
                })?;
                let digest =
                    digest_of(folder).context("the compiler wrote no precompiled header")?;
                Ok(files::replace(&folder.join(DIGEST), &digest)?)
            },
        )?;
        Ok(folder.join(HEADER))
    }
}

/// Whether a precompiled header is to blame for a failed build: it is damaged, or older than the
/// system's headers.
pub fn is_to_blame(header: &Path, failure: &BuildError) -> bool {
    let (BuildError::Compile(message) | BuildError::Fault(Fault::Setup(message))) = failure else {
        return false;
    };
    let folder = header.parent().unwrap_or(header);
    message.contains("since the precompiled header")
        || digest_of(folder) != fs::read_to_string(folder.join(DIGEST)).ok()
}

fn digest_of(folder: &Path) -> Option<String> {
    Some(digest(&fs::read(folder.join(COMPILED)).ok()?).to_string())
}
