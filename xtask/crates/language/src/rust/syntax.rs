//! A source as the judge's compiler sees it: without the code behind a `cfg` that it never sets.

use proc_macro2::{LineColumn, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, ImplItem, ImplItemFn, Item, Meta, Token};
use xtask_model::site::Site;

/// The top-level items that the judge compiles.
pub fn active_items(text: &str, site: &Site) -> syn::Result<Vec<Item>> {
    // LeetCode's design starters end in a doc comment, which needs an item after it.
    let mut items = syn::parse_file(&format!("{text}\nconst _: () = ();"))?.items;
    items.pop();
    items.retain(|item| is_active(item, site));
    for item in &mut items {
        if let Item::Impl(block) = item {
            block.items.retain(|member| is_active(member, site));
        }
    }
    Ok(items)
}

/// Whether the `cfg` attributes in front of any piece of syntax hold on the judge.
pub fn is_active(node: &impl ToTokens, site: &Site) -> bool {
    let leading_attributes = |input: ParseStream| {
        let attributes = input.call(Attribute::parse_outer)?;
        input.parse::<TokenStream>().map(|_| attributes)
    };
    let attributes = leading_attributes.parse2(node.to_token_stream()).unwrap_or_default();
    attributes.iter().all(|attribute| match attribute.path().get_ident() {
        Some(name) if name == "cfg" => attribute.parse_args().is_ok_and(|cfg| holds(&cfg, site)),
        Some(name) => name != "test",
        None => true,
    })
}

fn holds(cfg: &Meta, site: &Site) -> bool {
    const LINUX_SERVER: [&str; 6] = [
        "unix",
        r#"target_family="unix""#,
        r#"target_os="linux""#,
        r#"target_arch="x86_64""#,
        r#"target_pointer_width="64""#,
        r#"target_endian="little""#,
    ];
    let Meta::List(list) = cfg else {
        let option = cfg.to_token_stream().to_string().replace(' ', "");
        return LINUX_SERVER.iter().chain(site.cfgs).any(|set| *set == option);
    };
    let parts = list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated);
    let mut parts = parts.iter().flatten().map(|part| holds(part, site));
    if list.path.is_ident("all") {
        parts.all(|part| part)
    } else {
        parts.any(|part| part) != list.path.is_ident("not")
    }
}

pub fn find_function<'a>(items: &'a [Item], name: &str) -> Option<&'a syn::Signature> {
    items.iter().find_map(|item| match item {
        Item::Fn(function) if function.sig.ident == name => Some(&function.sig),
        _ => None,
    })
}

/// The functions of an `impl` block. Any other item has none.
pub fn members(item: &Item) -> Vec<&ImplItemFn> {
    let Item::Impl(block) = item else { return Vec::new() };
    let mut functions = Vec::new();
    for member in &block.items {
        if let ImplItem::Fn(function) = member {
            functions.push(function);
        }
    }
    functions
}

pub fn find_main(items: &[Item]) -> Option<&syn::Ident> {
    find_function(items, "main").map(|main| &main.ident)
}

/// The name of a struct or an enum.
pub fn declared_type(item: &Item) -> Option<&syn::Ident> {
    match item {
        Item::Struct(own) => Some(&own.ident),
        Item::Enum(own) => Some(&own.ident),
        _ => None,
    }
}

pub fn declares_type(items: &[Item], name: &str) -> bool {
    items.iter().filter_map(declared_type).any(|own| own == name)
}

/// Every identifier and punctuation mark in order, those inside macros too.
pub fn words(node: &impl ToTokens) -> Vec<String> {
    let mut words = Vec::new();
    let mut open = vec![node.to_token_stream().into_iter()];
    while let Some(tokens) = open.last_mut() {
        match tokens.next() {
            Some(TokenTree::Group(group)) => open.push(group.stream().into_iter()),
            Some(token) => words.push(token.to_string()),
            None => drop(open.pop()),
        }
    }
    words
}

/// The byte offset of a span's position in the text that was parsed.
pub fn offset(text: &str, position: LineColumn) -> usize {
    let line_start: usize = text.split_inclusive('\n').take(position.line - 1).map(str::len).sum();
    let column: usize = text[line_start..].chars().take(position.column).map(char::len_utf8).sum();
    line_start + column
}

/// Whether one run of `main` might leave state for the next. In doubt, the answer is yes.
pub fn may_keep_state(text: &str) -> bool {
    const CAN_CHANGE: [&str; 5] = ["Atomic", "Cell", "Lock", "Mutex", "Once"];
    let Ok(tokens) = text.parse::<TokenStream>() else { return true };
    let words = words(&tokens);
    let can_change = |word: &String| CAN_CHANGE.iter().any(|part| word.contains(part));
    let is_stateful_static = |index: usize| {
        let is_lifetime = index > 0 && words[index - 1] == "'";
        // In a macro, `$` may stand for `mut`.
        let is_mut = words.get(index + 1).is_some_and(|next| next == "mut" || next == "$");
        words[index] == "static" && !is_lifetime && (is_mut || words.iter().any(can_change))
    };
    words.iter().any(|word| word == "thread_local") || (0..words.len()).any(is_stateful_static)
}
