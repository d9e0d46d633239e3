//! Builds an `adapter.rs` as a module of the solution's crate.
//!
//! The adapter and the solution see each other's items. The module is a file of its own, so that
//! errors and panics name the adapter's lines. The driver goes inside the module, where it can call
//! what is private.

use quote::ToTokens;
use syn::Item;
use syn::spanned::Spanned;
use xtask_model::signature::Signature;
use xtask_process::Launcher;

use super::driver;
use super::messages::{ADAPTER_DRIVER_NAME, import, with_loader};
use super::rustc::{self, CompilerInput};
use super::syntax::{active_items, declared_type, declares_type, offset};
use crate::adapter::{CLASS, REJECTION};
use crate::{BuildError, Builder, Recipe, Source};

const FILE: &str = "adapter.rs";
const DRIVER_FILE: &str = "driver.rs";

/// Adds the adapter and its driver to a solution that has neither.
pub fn attach(
    builder: &Builder,
    launcher: &mut Launcher,
    recipe: &Recipe,
    (adapter, signature): (&Source, &Signature),
    input: &mut CompilerInput,
) -> Result<(), BuildError> {
    let solution_items = active_items(&recipe.source.text, recipe.site).unwrap_or_default();
    let items = active_items(&adapter.text, recipe.site).unwrap_or_default();
    let mut imports = import("super::*") + &import("self::xtask_cells::*");
    if !declares_type(&items, "Value") {
        imports += &import("xtask_runtime::Value");
    }
    let module = with_loader(&without_copies(&adapter.text, &items, &solution_items), DRIVER_FILE);
    let calls = format!(
        "{imports}
mod xtask_cells {{ pub use std::{{cell::RefCell, rc::Rc}}; }}
fn reject(why: impl std::fmt::Display) -> ! {{
    eprintln!(\"\\n{REJECTION}{{why}}\");
    std::process::exit(1)
}}
pub(crate) {}",
        driver::calling_module(signature, CLASS),
    );
    let files = [(FILE, module.as_str()), (DRIVER_FILE, &calls)];
    let copy =
        builder.driver_folder(launcher, ("an adapter", ""), &files, |_, _| Ok(()))?.join(FILE);

    input.text += &format!(
        "\n#[path = {:?}] mod xtask_adapter;
{}
fn main() {{ xtask_runtime::serve(xtask_adapter::xtask_driver::answer) }}\n",
        copy.to_string_lossy(),
        import("xtask_adapter::*")
    );
    // These are imported by name, since two globs that offer one name would clash.
    for name in driver::SITE_TYPES {
        if declares_type(&items, name) && !declares_type(&solution_items, name) {
            input.text += &import(&format!("xtask_adapter::{name}"));
        }
    }
    input.flags.push(rustc::renaming(&copy, &adapter.path));
    input.flags.push(rustc::renaming(&copy.with_file_name(DRIVER_FILE), ADAPTER_DRIVER_NAME));
    Ok(())
}

/// The adapter's text without the types that the solution declares too, and with every line in
/// place. If the solution's type has methods, the adapter's methods are removed as well.
fn without_copies(text: &str, items: &[Item], solution: &[Item]) -> String {
    let implemented = |item: &Item| match item {
        Item::Impl(block) if block.trait_.is_none() => {
            Some(block.self_ty.to_token_stream().to_string())
        }
        _ => None,
    };
    let is_copied = |item: &&Item| match (declared_type(item), implemented(item)) {
        (Some(name), _) => name != CLASS && declares_type(solution, &name.to_string()),
        // An adapter's `impl Solution` adds to the solution's, so it stays.
        (_, Some(name)) if name != CLASS && name != "Solution" => {
            declares_type(solution, &name)
                && solution.iter().any(|own| implemented(own).as_ref() == Some(&name))
        }
        _ => false,
    };
    let mut text = text.to_owned();
    for item in items.iter().rev().filter(is_copied) {
        let range = offset(&text, item.span().start())..offset(&text, item.span().end());
        let line_ends = "\n".repeat(text[range.clone()].matches('\n').count());
        text.replace_range(range, &line_ends);
    }
    text
}
