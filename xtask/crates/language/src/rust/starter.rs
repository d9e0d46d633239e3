//! LeetCode's starter code, made to compile.

use anyhow::{Result, anyhow, ensure};
use syn::spanned::Spanned;
use syn::{ImplItem, Item};
use xtask_model::signature::Signature;
use xtask_model::site::{GENERIC, Site};
use xtask_workspace::{Root, files};

use super::syntax::{active_items, members, offset, words};

pub const SOLUTION_LINE: &str = "#[cfg(feature = \"local\")]\npub struct Solution;\n";
const NODES_LINE: &str = "#[cfg(feature = \"local\")]\ninclude!(\"../xtask/runtime/nodes.rs\");\n";

pub const NO_STARTER: &str =
    "// Paste LeetCode's starter code here, or give it to `new --paste`.\nimpl Solution {}\n";

/// The code with `todo!()` in each empty body, under the lines that let an editor read it.
pub fn complete(starter: &str, site: &Site) -> Result<String> {
    let mut code = starter.to_owned();
    make_last_doc_comment_plain(&mut code);
    let items = active_items(&code, site).map_err(|error| {
        anyhow!("line {}: {error}; copy all of LeetCode's Rust code", error.span().start().line)
    })?;

    let functions: Vec<_> = items.iter().flat_map(members).collect();
    ensure!(!functions.is_empty(), "it has no `impl` with a function; copy LeetCode's Rust code");
    // The last function comes first, so that no edit moves a position that is still needed.
    for function in functions.iter().rev().filter(|function| function.block.stmts.is_empty()) {
        let close = offset(&code, function.block.brace_token.span.close().start());
        code.replace_range(code[..close].trim_end().len()..close, "\n        todo!()\n    ");
    }

    let mentioned: Vec<_> = items.iter().flat_map(words).collect();
    let needs = |name: &str| {
        let declares = |item: &Item| matches!(item, Item::Struct(own) if own.ident == name);
        mentioned.iter().any(|word| word == name)
            && !items.iter().any(declares)
            && !code.contains("feature = \"local\"")
    };
    let lacks_import = |name: &str| {
        let imported = items.iter().filter(|item| matches!(item, Item::Use(_))).flat_map(words);
        let is_bare = |pair: &[String]| pair[1] == name && pair[0] != ":";
        mentioned.windows(2).any(is_bare)
            && !imported.into_iter().any(|word| word == name || word == "*")
    };
    let lines = [
        (needs("Solution"), SOLUTION_LINE),
        (needs("ListNode") || needs("TreeNode"), NODES_LINE),
        (lacks_import("RefCell"), "use std::cell::RefCell;"),
        (lacks_import("Rc"), "use std::rc::Rc;\n"),
    ];
    let header: String =
        lines.iter().filter(|(needed, _)| *needed).map(|(_, line)| format!("{line}\n")).collect();
    // Inner attributes must stay first.
    let first_item = code
        .split_inclusive('\n')
        .take_while(|line| line.starts_with("#![") || line.starts_with("//!"));
    code.insert_str(first_item.map(str::len).sum(), &header);
    Ok(code)
}

/// The signature's functions as the solution declares them, with empty bodies.
pub fn of_solution(text: &str, site: &Site, signature: &Signature) -> String {
    let (class, names, mut code) = match signature {
        Signature::Function(function) => ("Solution", vec![&function.name], String::new()),
        Signature::Design(design) => {
            let names = [&design.constructor.name]
                .into_iter()
                .chain(design.methods.iter().map(|method| &method.name));
            (&*design.class, names.collect(), format!("struct {} {{}}\n\n", design.class))
        }
    };
    let mut functions = Vec::new();
    for item in active_items(text, site).unwrap_or_default() {
        match &item {
            Item::Type(alias) => code += &(alias.span().source_text().unwrap_or_default() + "\n\n"),
            Item::Impl(block) if words(&block.self_ty) == [class] && block.trait_.is_none() => {
                let mut own = members(&item);
                own.retain(|member| names.iter().any(|name| member.sig.ident == name));
                functions.extend(own.iter().filter_map(|member| member.sig.span().source_text()));
            }
            _ => {}
        }
    }
    let functions: Vec<_> =
        functions.iter().map(|header| format!("    pub {header} {{}}\n")).collect();
    format!("{code}impl {class} {{\n{}}}\n", functions.join("\n"))
}

/// The code without the items that are only there for an editor. Any other text is left as it is.
pub fn without_local_items(code: &str) -> String {
    let items = syn::parse_file(code).map(|file| file.items).unwrap_or_default();
    let is_local = |item: &&Item| {
        words(item).starts_with(&["#", "cfg", "feature", "=", "\"local\""].map(String::from))
    };
    let mut code = code.to_owned();
    for span in items.iter().rev().filter(is_local).map(Item::span) {
        let (start, end) = (offset(&code, span.start()), offset(&code, span.end()));
        code.replace_range(start..code.len() - code[end..].trim_start().len(), "");
    }
    code
}

/// In a root outside the checkout, points the node types at a copy that the root holds.
pub fn with_node_types(code: &str, root: &Root) -> Result<String> {
    const IN_CHECKOUT: &str = "xtask/runtime/nodes.rs";
    const IN_ROOT: &str = "testdata/common/nodes.rs";
    if !code.contains(NODES_LINE) || root.path().join(IN_CHECKOUT).exists() {
        return Ok(code.into());
    }
    files::create(&root.path().join(IN_ROOT), super::driver::NODES)?;
    Ok(code.replace(NODES_LINE, &NODES_LINE.replace(IN_CHECKOUT, IN_ROOT)))
}

/// Whether code holds nothing but signatures: every body is `todo!()` and every struct is empty.
pub fn is_blank(code: &str) -> bool {
    let is_unwritten = |member: &ImplItem| match member {
        ImplItem::Fn(function) => words(&function.block) == ["todo", "!"],
        _ => false,
    };
    let is_blank_item = |item: &Item| match item {
        Item::Use(_) => true,
        Item::Struct(own) => own.fields.is_empty(),
        Item::Impl(block) => block.items.iter().all(is_unwritten),
        _ => false,
    };
    active_items(code, &GENERIC).is_ok_and(|items| items.iter().all(is_blank_item))
}

/// Turns a last `/** usage */` comment into a plain one. A design starter ends in such a comment,
/// and rustc refuses it because no item follows. On the judge, `main` follows.
fn make_last_doc_comment_plain(code: &mut String) {
    if let Some(start) = code.rfind("/**")
        && code[start..].find("*/").is_some_and(|end| code[start + end + 2..].trim().is_empty())
    {
        code.remove(start + 2);
    }
}
