//! Builds the runtime library with the user's compiler, from sources embedded in xtask.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::anyhow;
use xtask_process::Launcher;
use xtask_runtime::sources::{CRATE_ROOT, MODULES};
use xtask_workspace::files;

use super::rustc;
use crate::cache::{Built, Slot};
use crate::{BuildError, Builder};

const LIBRARY: &str = "xtask_runtime";
const FLAGS: [&str; 5] = ["-", "--crate-type=rlib", "--edition=2024", "-O", "--cap-lints=allow"];

/// The flag that links the library, which is built at the first call.
pub fn extern_flag(builder: &Builder, launcher: &mut Launcher) -> Result<OsString, BuildError> {
    let mut flag = OsString::from(format!("--extern={LIBRARY}="));
    let folder = builder.shared.get(LIBRARY.into(), || build(builder, launcher))?;
    flag.push(folder.join(format!("lib{LIBRARY}.rlib")));
    Ok(flag)
}

fn build(builder: &Builder, launcher: &mut Launcher) -> Result<PathBuf, BuildError> {
    let inputs = (builder.version(&rustc::RUSTC)?, CRATE_ROOT, MODULES, FLAGS);
    let built = Slot::new(builder, LIBRARY, inputs).get_or_build(|| {
        let folder = launcher.scratch_path("runtime")?;
        for (name, text) in MODULES {
            files::create(&folder.join(name), text)?;
        }
        let flags = FLAGS.map(Into::into).into();
        let built = rustc::build(launcher, LIBRARY, CRATE_ROOT, flags, Some(&folder))?;
        Ok(Built { dependencies: Vec::new(), ..built })
    });
    built.map_err(|error| match error {
        BuildError::Compile(why) => anyhow!("the drivers' library needs Rust 1.88: {why}").into(),
        other => other,
    })
}
