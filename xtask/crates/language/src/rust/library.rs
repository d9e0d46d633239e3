//! The library through which Cargo sees the solutions that have no `main`.
//!
//! Each solution is a module. The module also gets what the judge or an adapter would declare.

use std::fs;

use syn::spanned::Spanned;
use syn::{Item, Visibility};
use xtask_workspace::Problem;
use xtask_workspace::languages::RUST;

use super::driver::NODES;
use super::syntax::{declared_type, members, words};
use crate::adapter::CLASS;

pub const FILE: &str = ".functions.rs";

const HEADING: &str =
    "// Generated: xtask keeps a module here for each solution that has no `main`.\n";

pub fn text(problems: &[&Problem]) -> String {
    let mut modules = String::new();
    for problem in problems {
        modules += &module(problem);
    }
    if modules.contains("nodes!();") {
        modules.insert_str(
            0,
            &format!("\n#[rustfmt::skip]\nmacro_rules! nodes {{ () => {{\n{NODES}}} }}\n"),
        );
    }
    HEADING.to_owned() + &modules
}

fn module(problem: &Problem) -> String {
    let file = format!("{}.rs", problem.name);
    let name = problem.name.as_str().to_lowercase().replace('-', "_");
    let code = fs::read_to_string(problem.root.solutions().join(&file)).unwrap_or_default();
    let is_declared = |name: &str| {
        let declaration = format!("struct {name}");
        // LeetCode's starter shows the node types in a comment.
        let mut lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
        lines.any(|line| line.contains(&declaration))
    };

    let mut supplied = String::new();
    if code.contains("impl Solution") && !is_declared("Solution") {
        supplied += "        pub struct Solution;\n";
    }
    let lacks = |node: &&str| code.contains(node) && !is_declared(node);
    if ["ListNode", "TreeNode"].iter().any(lacks) && !code.contains("nodes.rs\")") {
        supplied += "        nodes!();\n";
    }
    if let Some(adapter) = problem.adapter(RUST).and_then(|path| fs::read_to_string(path).ok()) {
        supplied += &stubs(&adapter, is_declared);
    }
    // A file with inner attributes cannot be included.
    if supplied.is_empty() || code.contains("#![") || code.starts_with("//!") {
        return format!("\n#[path = \"{file}\"]\nmod {name};\n");
    }
    format!(
        "\n#[rustfmt::skip]\nmod {name} {{\n    #[allow(unused_imports)]\n    use self::site::*;\n    \
         #[allow(unused, non_snake_case, clippy::all)]\n    mod site {{\n        \
         use super::*;\n        use std::{{cell::RefCell, rc::Rc}};\n{supplied}    }}\n    \
         include!(\"{file}\");\n}}\n"
    )
}

/// The types and functions that an adapter declares for a solution, with no bodies. A type that the
/// solution declares itself is left out.
fn stubs(adapter: &str, is_in_solution: impl Fn(&str) -> bool) -> String {
    let stub = |signature: &syn::Signature| {
        format!("pub {} {{ unimplemented!() }}", signature.span().source_text().unwrap_or_default())
    };
    let is_public = |visibility: &Visibility| !matches!(visibility, Visibility::Inherited);
    let mut lines = Vec::new();
    for item in syn::parse_file(adapter).map(|file| file.items).unwrap_or_default() {
        match &item {
            Item::Fn(function) if is_public(&function.vis) => lines.push(stub(&function.sig)),
            Item::Impl(block) if block.trait_.is_none() => {
                let owner = words(&block.self_ty).concat();
                if owner == CLASS || owner != "Solution" && is_in_solution(&owner) {
                    continue;
                }
                for method in members(&item).iter().filter(|method| is_public(&method.vis)) {
                    lines.push(format!("impl {owner} {{ {} }}", stub(&method.sig)));
                }
            }
            _ => {
                if declared_type(&item)
                    .is_some_and(|name| name != CLASS && !is_in_solution(&name.to_string()))
                {
                    lines.extend(item.span().source_text());
                }
            }
        }
    }
    lines.iter().map(|line| format!("        {line}\n")).collect()
}
