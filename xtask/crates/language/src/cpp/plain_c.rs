//! C, for the borrowed programs that are written in it. The C++ compiler builds them.

use std::path::Path;

use xtask_process::{Invocation, Launcher, os};

use super::messages;
use super::toolchain::Compiler;
use crate::cache::{Built, Slot};
use crate::compile::{compile, output_folder};
use crate::{BuildError, Builder, Facts, Language, Profile, Recipe, Variant};

const PROGRAM: &str = "program";

/// Newer compilers refuse what old C allows, such as a call with no declaration.
const FLAGS: [&str; 6] = [
    "-std=gnu11",
    "-O2",
    "-w",
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=implicit-int",
    "-Wno-error=incompatible-pointer-types",
];

pub struct PlainC;

impl Language for PlainC {
    fn facts(&self) -> Facts<'_> {
        Facts { name: "c", hides_overflow: true, ..Facts::USUAL }
    }

    fn build(
        &self,
        builder: &Builder,
        launcher: &mut Launcher,
        Recipe { source, site, .. }: &Recipe,
        variant: Variant,
    ) -> Result<Option<Invocation>, BuildError> {
        if variant != Profile::Judge.fresh() {
            return Ok(None);
        }
        let compiler = Compiler::for_site(builder, launcher, site)?;
        let slot = Slot::new(&builder.root, (&compiler.identity, &source.text, FLAGS));
        let folder = slot.get_or_build(|| {
            let folder = output_folder(launcher)?;
            let invocation = compiler.invocation().args(FLAGS);
            let invocation =
                invocation.args([Path::new("-o"), &folder.join(os::executable(PROGRAM))]);
            let invocation = invocation.args(os::STACK_LINKER_FLAG);
            compile(launcher, invocation.args(["-x", "c", "-"]), &source.text, messages::refusal)?;
            Ok(Built::standalone(folder))
        })?;
        Ok(Some(Invocation::built(&folder.join(os::executable(PROGRAM)))))
    }
}
