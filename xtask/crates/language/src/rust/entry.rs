//! Tells the entry from the helpers beside it.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use syn::{ImplItem, ImplItemFn, Item, ReceiverKind, Visibility};
use xtask_model::signature::{Clues, Design, Method, Signature, same_name};
use xtask_model::text::wording::{listed, suggestion};

use super::syntax::words;
use super::types::{read_function, read_parameters};
use crate::declarations::entry::narrow;

/// The functions of each type's inherent `impl` blocks.
type Impls<'a> = BTreeMap<String, Vec<&'a ImplItemFn>>;

pub fn find(items: &[Item], clues: &Clues) -> Result<Signature> {
    let impls = inherent_impls(items);
    let mut functions = impls.get("Solution").cloned().unwrap_or_default();
    functions.retain(|function| function.sig.receiver().is_none() && function.sig.ident != "new");
    let classes: Vec<_> = impls.keys().filter(|name| is_class(&impls[*name])).collect();
    let class_named = |wanted| classes.iter().find(|class| same_name(class, wanted));
    let as_function =
        |entry: &ImplItemFn| Ok(Signature::Function(read_function(&entry.sig, items)?));
    let as_design = |class: &String| read_design(class, &impls[class], items);

    if let Some(wanted) = clues.entry.as_deref() {
        if let Some(entry) = functions.iter().find(|function| same_name(&name(function), wanted)) {
            return as_function(entry);
        }
        return as_design(class_named(wanted).with_context(|| {
            let names: Vec<_> = functions.iter().copied().map(name).collect();
            let names = names.iter().chain(classes.iter().copied()).map(String::as_str);
            format!(
                "`entry` in problem.toml is `{wanted}`, which is not here{}",
                suggestion(wanted, names)
            )
        })?);
    }
    if let Some(class) = clues.class.as_deref().or(Some("Solution")).and_then(class_named) {
        return as_design(class);
    }
    if !functions.is_empty() {
        return as_function(pick_function(&functions, items)?);
    }
    let mut outermost = classes.clone();
    narrow(&mut outermost, |class| !is_part_of_another(class, &classes, items));
    match outermost[..] {
        [class] => as_design(class),
        [] => bail!(
            "there is nothing to call: write an `impl Solution` with a function that takes no \
             `self`, or a struct with `new` and methods (`new --starter` takes LeetCode's code)"
        ),
        _ => bail!(ambiguous(outermost.into_iter().cloned().collect())),
    }
}

fn name(function: &ImplItemFn) -> String {
    function.sig.ident.to_string()
}

fn ambiguous(names: Vec<String>) -> String {
    format!(
        "the entry is ambiguous among {}; name it in problem.toml, as in `entry = \"{}\"`",
        listed(&names),
        names[0]
    )
}

fn type_name(ty: &syn::Type) -> Option<String> {
    let syn::Type::Path(path) = ty else { return None };
    Some(path.path.segments.last()?.ident.to_string())
}

fn inherent_impls(items: &[Item]) -> Impls<'_> {
    let mut impls = Impls::new();
    for item in items {
        let Item::Impl(block) = item else { continue };
        let (Some(owner), None) = (type_name(&block.self_ty), &block.trait_) else { continue };
        impls.entry(owner).or_default().extend(block.items.iter().filter_map(
            |member| match member {
                ImplItem::Fn(function) => Some(function),
                _ => None,
            },
        ));
    }
    impls
}

fn pick_function<'a>(functions: &[&'a ImplItemFn], items: &[Item]) -> Result<&'a ImplItemFn> {
    let calls = |caller: &[String], callee: &ImplItemFn| {
        let owner = |word: &str| word == "Self" || word == "Solution";
        caller
            .windows(4)
            .any(|path| owner(&path[0]) && path[1] == ":" && callee.sig.ident == path[3])
    };
    let bodies: Vec<_> = functions.iter().map(|each| (name(each), words(&each.block))).collect();
    // A user's own `main` calls the entry, so it is no sign of a helper.
    let is_outside = |item: &&Item| match item {
        Item::Fn(function) => function.sig.ident != "main",
        Item::Impl(block) => type_name(&block.self_ty).as_deref() != Some("Solution"),
        other => matches!(other, Item::Macro(_)),
    };
    let outside: Vec<_> = items.iter().filter(is_outside).flat_map(words).collect();

    let mut candidates = functions.to_vec();
    narrow(&mut candidates, |candidate| {
        !bodies.iter().any(|(caller, body)| *caller != name(candidate) && calls(body, candidate))
    });
    narrow(&mut candidates, |candidate| !matches!(candidate.vis, Visibility::Inherited));
    narrow(&mut candidates, |candidate| !calls(&outside, candidate));
    match candidates[..] {
        [entry] => Ok(entry),
        _ => bail!(ambiguous(candidates.into_iter().map(name).collect())),
    }
}

fn takes_self_by_reference(function: &ImplItemFn) -> bool {
    function.sig.receiver().is_some_and(|this| matches!(this.kind, ReceiverKind::Reference(..)))
}

fn constructor<'a>(functions: &[&'a ImplItemFn]) -> Option<&'a ImplItemFn> {
    functions.iter().copied().find(|function| function.sig.ident == "new")
}

fn is_class(functions: &[&ImplItemFn]) -> bool {
    constructor(functions).is_some() && functions.iter().copied().any(takes_self_by_reference)
}

fn is_part_of_another(class: &String, classes: &[&String], items: &[Item]) -> bool {
    items.iter().any(|item| {
        let owner = match item {
            Item::Struct(definition) => Some(definition.ident.to_string()),
            Item::Impl(block) => type_name(&block.self_ty),
            _ => None,
        };
        owner.is_some_and(|owner| owner != *class && classes.contains(&&owner))
            && words(item).contains(class)
    })
}

fn read_design(class: &str, functions: &[&ImplItemFn], items: &[Item]) -> Result<Signature> {
    let new = constructor(functions).with_context(|| format!("`{class}` has no `new`"))?;
    let methods =
        functions.iter().filter(|each| takes_self_by_reference(each)).map(|each| Method {
            name: name(each),
            function: read_function(&each.sig, items).map_err(|error| format!("{error:#}")),
        });
    Ok(Signature::Design(Design {
        class: class.into(),
        constructor: read_parameters(&new.sig, items)?,
        methods: methods.collect(),
    }))
}
