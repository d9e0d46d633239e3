//! Builds the runtime library with the user's compiler, from sources embedded in xtask.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};

use super::cache::fingerprint;
use super::rustc::{Product, Rustc};
use crate::model::verdict::Failure;
use crate::model::wording::shown;
use crate::problem::files;
use crate::process::Launcher;

macro_rules! embed {
    ($($file:literal)*) => {
        &[$(($file, include_str!(concat!("../../runtime/", $file)))),*]
    };
}

const CRATE_ROOT: &str = include_str!("../../runtime/lib.rs");
const MODULES: &[(&str, &str)] = embed!(
    "call.rs" "decode.rs" "encode.rs" "frame.rs" "generator.rs" "links.rs" "os.rs" "rng.rs"
    "serve.rs"
);
const LIBRARY: Product = Product { name: "xtask_runtime", file: "libxtask_runtime.rlib" };
const FLAGS: [&str; 4] = ["--crate-type=rlib", "--edition=2024", "-O", "--cap-lints=allow"];

pub fn build(rustc: &Rustc, launcher: &mut Launcher, cache: &Path) -> Result<PathBuf, Failure> {
    let key = fingerprint((&rustc.identity, CRATE_ROOT, MODULES, FLAGS));
    let folder = cache.join(format!("runtime-{key}"));
    let library = folder.join(LIBRARY.file);
    if !library.is_file() {
        for (name, text) in MODULES {
            files::create(&folder.join(name), text)?;
        }
        let built = rustc.compile(
            launcher,
            LIBRARY,
            CRATE_ROOT,
            FLAGS.map(Into::into).into(),
            Some(&folder),
        );
        let built = built.map_err(|failure| {
            anyhow!("cannot build the drivers' library, which needs Rust 1.88: {}", failure.message)
        })?;
        fs::rename(built.artifact, &library)
            .with_context(|| format!("cannot write {}", shown(&library)))?;
    }
    Ok(library)
}

pub fn extern_flag(library: &Path) -> OsString {
    let mut flag = OsString::from(format!("--extern={}=", LIBRARY.name));
    flag.push(library);
    flag
}
