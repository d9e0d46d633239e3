//! Puts together what rustc gets for a recipe.

use xtask_process::Launcher;

use super::rustc::{self, CompilerInput};
use super::{adapter, driver, runtime};
use crate::{BuildError, Builder, Recipe, Role, Variant};

/// The source with its driver and any adapter, and the flags for a variant.
pub fn of(
    builder: &Builder,
    launcher: &mut Launcher,
    recipe: &Recipe,
    variant: Variant,
) -> Result<CompilerInput, BuildError> {
    // Only a program with its own `main` needs another binary to be served.
    let serves_main = variant.served && matches!(recipe.role, Role::Main);
    let mut input = CompilerInput {
        text: driver::assemble(recipe, serves_main),
        flags: rustc::flags(recipe.site, variant.profile),
    };
    if serves_main || matches!(recipe.role, Role::Function(_) | Role::Generator) {
        input.flags.push(runtime::extern_flag(builder, launcher)?);
    }
    if let (Some(adapter), Role::Function(signature)) = (recipe.source.adapter(), &recipe.role) {
        if driver::is_left_open(&recipe.source.text) {
            input.text = recipe.source.text.clone();
        } else {
            adapter::attach(builder, launcher, recipe, (adapter, signature), &mut input)?;
        }
    }
    Ok(input)
}
