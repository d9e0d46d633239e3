//! Builds an `adapter.rs` as a module of the solution's crate.
//!
//! Each sees the other's items. The module is a file of its own, so that errors and panics in it
//! name the adapter and its lines. The driver goes inside it, where it can call what is private.

use quote::ToTokens;
use syn::Item;
use syn::spanned::Spanned;
use xtask_model::failure::Fault;
use xtask_model::signature::Signature;
use xtask_process::Launcher;

use super::messages::{ADAPTER_DRIVER_NAME, import, with_loader};
use super::syntax::{active_items, declared_type, declares_type, offset};
use super::{CompilerInput, driver, rustc};
use crate::adapter::CLASS;
use crate::{BuildError, Builder, REJECTION, Recipe, Source};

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
    // By name, since two globs that offer one name would clash.
    for name in driver::SITE_TYPES {
        if declares_type(&items, name) && !declares_type(&solution_items, name) {
            input.text += &import(&format!("xtask_adapter::{name}"));
        }
    }
    input.flags.push(rustc::renaming(&copy, &adapter.path));
    input.flags.push(rustc::renaming(&copy.with_file_name(DRIVER_FILE), ADAPTER_DRIVER_NAME));
    Ok(())
}

/// The adapter's text without the types that the solution has a copy of, and with every line in
/// place. If the copy has methods, the adapter's go too.
fn without_copies(text: &str, items: &[Item], solution: &[Item]) -> String {
    let implemented = |item: &Item| match item {
        Item::Impl(block) if block.trait_.is_none() => {
            Some(block.self_ty.to_token_stream().to_string())
        }
        _ => None,
    };
    let is_copied = |item: &&Item| match (declared_type(item), implemented(item)) {
        (Some(name), _) => name != CLASS && declares_type(solution, &name.to_string()),
        // The solution's own `impl Solution` is no copy of what an adapter adds to it.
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

/// rustc's message as an error. It is the adapter's fault if its first error is there.
pub fn compile_error(source: &Source, message: String) -> BuildError {
    let first_place = message.lines().find_map(|line| line.trim_start().strip_prefix("--> "));
    match (source.adapter(), first_place) {
        (Some(adapter), Some(place))
            if place.starts_with(&adapter.label()) || place.starts_with(ADAPTER_DRIVER_NAME) =>
        {
            Fault::in_helper(adapter.label(), BuildError::Compile(message)).into()
        }
        _ => BuildError::Compile(message),
    }
}
