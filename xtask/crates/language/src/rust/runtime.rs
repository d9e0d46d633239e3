//! Builds the runtime library with the user's compiler, from sources embedded in xtask.

use std::ffi::OsString;

use anyhow::anyhow;
use xtask_process::{Invocation, Launcher};
use xtask_runtime::sources::{CRATE_ROOT, MODULES};

use super::rustc::{RUSTC, refusal};
use crate::compile::compile;
use crate::{BuildError, Builder};

const LIBRARY: &str = "xtask_runtime";
const FLAGS: [&str; 5] = ["-", "--crate-type=rlib", "--edition=2024", "-O", "--cap-lints=allow"];

/// The flag that links the library, which is built at the first call.
pub fn extern_flag(builder: &Builder, launcher: &mut Launcher) -> Result<OsString, BuildError> {
    let version = format!("{} {FLAGS:?} {CRATE_ROOT}", builder.version(&RUSTC)?);
    let name = (LIBRARY, &*version);
    let folder = builder.driver_folder(launcher, name, MODULES, |launcher, folder| {
        let invocation = Invocation::new(RUSTC.program())
            .args(["--color=never", "--crate-name", LIBRARY])
            .args(FLAGS);
        match compile(launcher, invocation.in_folder(folder), CRATE_ROOT, refusal) {
            Err(BuildError::Compile(why)) => {
                Err(anyhow!("the drivers' library needs Rust 1.88: {why}").into())
            }
            built => built.map(drop),
        }
    })?;
    let mut flag = OsString::from(format!("--extern={LIBRARY}="));
    flag.push(folder.join(format!("lib{LIBRARY}.rlib")));
    Ok(flag)
}
