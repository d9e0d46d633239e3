//! LeetCode's starter code, made to compile.

use anyhow::{Result, anyhow, ensure};
use syn::{ImplItem, Item};

use super::syntax::{active_items, offset, words};
use crate::model::site::{GENERIC, Site, Style};
use crate::text::wording::is_zero_width;
use crate::workspace::{Root, files};

pub const SOLUTION_LINE: &str = "#[cfg(feature = \"local\")]\npub struct Solution;\n";
const NODES_LINE: &str = "#[cfg(feature = \"local\")]\ninclude!(\"../xtask/runtime/nodes.rs\");\n";

pub const NO_STARTER: &str =
    "// Paste LeetCode's starter code here, or give it to `new --paste`.\nimpl Solution {}\n";

pub fn is_missing(code: &str) -> bool {
    code.ends_with(NO_STARTER)
}

/// Tells starter code from a statement.
pub fn looks_like_code(text: &str) -> bool {
    let starts_line = |word| text.lines().any(|line| line.trim_start().starts_with(word));
    starts_line("impl ") && text.contains("fn ") && !starts_line("Example") && !starts_line("示例")
}

/// The code with `todo!()` in each empty body, under the lines that let an editor read it.
pub fn complete(starter: &str, site: &Site) -> Result<String> {
    ensure!(site.style == Style::Function, "starter code is for LeetCode problems only");
    let mut code = starter.replace('\u{a0}', " ").replace(is_zero_width, "");
    code.truncate(code.trim_end().len());
    code.push('\n');
    demote_closing_doc_comment(&mut code);
    let items = active_items(&code, site).map_err(|error| {
        anyhow!("line {}: {error}; copy all of LeetCode's Rust code", error.span().start().line)
    })?;

    let functions: Vec<_> = (items.iter())
        .filter_map(|item| if let Item::Impl(block) = item { Some(&block.items) } else { None })
        .flatten()
        .filter_map(
            |member| if let ImplItem::Fn(function) = member { Some(function) } else { None },
        )
        .collect();
    ensure!(!functions.is_empty(), "it has no `impl` with a function; copy LeetCode's Rust code");
    // From the last, so that each edit leaves the positions before it true.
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
    let is_blank_item = |item: &Item| {
        match item {
        Item::Use(_) => true,
        Item::Struct(own) => own.fields.is_empty(),
        Item::Impl(block) => block.items.iter().all(|member| {
            matches!(member, ImplItem::Fn(function) if words(&function.block) == ["todo", "!"])
        }),
        _ => false,
    }
    };
    active_items(code, &GENERIC).is_ok_and(|items| items.iter().all(is_blank_item))
}

/// A design starter ends in a `/** usage */` comment, which rustc takes as the documentation of
/// a missing item. On the judge, its own `main` follows.
fn demote_closing_doc_comment(code: &mut String) {
    if let Some(start) = code.rfind("/**")
        && code[start..].find("*/").is_some_and(|end| code[start + end + 2..].trim().is_empty())
    {
        code.remove(start + 2);
    }
}
