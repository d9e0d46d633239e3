//! Turns a Rust source into an [`Outline`], in which the entry is then found.

use syn::{ImplItemFn, Item, ReceiverKind, Visibility};

use super::syntax::{self, words};
use super::types::{read_function, read_parameters};
use crate::entry::{Access, CalledFrom, Candidate, Kind, Outline};

/// A function of an inherent `impl` block.
struct Member<'a> {
    class: String,
    function: &'a ImplItemFn,
    body: Vec<String>,
}

pub fn outline(items: &[Item]) -> Outline {
    let members = members(items);
    // A call from the user's `main` does not count, since `main` calls the entry too.
    let is_outside = |item: &&Item| match item {
        Item::Fn(function) => function.sig.ident != "main",
        Item::Impl(_) => owner(item).as_deref() != Some(crate::entry::SOLUTION),
        other => matches!(other, Item::Macro(_)),
    };
    let outside: Vec<_> = items.iter().filter(is_outside).flat_map(words).collect();

    let mut candidates = Vec::new();
    for member in &members {
        let signature = &member.function.sig;
        let kind = match signature.receiver().map(|receiver| &receiver.kind) {
            _ if signature.ident == "new" => Kind::Constructor,
            None => Kind::Function,
            Some(ReceiverKind::Reference(..)) => Kind::Method,
            Some(_) => continue,
        };
        let function = match kind {
            Kind::Constructor => read_parameters(signature, items),
            _ => read_function(signature, items),
        };
        candidates.push(Candidate {
            class: Some(member.class.clone()),
            name: signature.ident.to_string(),
            kind,
            line: signature.ident.span().start().line,
            access: match member.function.vis {
                Visibility::Inherited => Access::Internal,
                _ => Access::Public,
            },
            called_from: called_from(member, &members, &outside),
            parameter_count: signature.inputs.len() - usize::from(kind == Kind::Method),
            function: function.map_err(|error| format!("{error:#}")),
        });
    }
    Outline {
        inner_classes: inner_classes(items, &members),
        candidates,
        advice: "an `impl Solution` with a function that takes no `self`, or a struct with `new` \
                 and methods",
    }
}

fn members(items: &[Item]) -> Vec<Member<'_>> {
    let mut members = Vec::new();
    for item in items {
        let Item::Impl(block) = item else { continue };
        let (Some(class), None) = (owner(item), &block.trait_) else { continue };
        for function in syntax::members(item) {
            members.push(Member { class: class.clone(), function, body: words(&function.block) });
        }
    }
    members
}

/// The type that a struct declares, or that an `impl` block is for.
fn owner(item: &Item) -> Option<String> {
    match item {
        Item::Struct(definition) => Some(definition.ident.to_string()),
        Item::Impl(block) => {
            let syn::Type::Path(path) = &*block.self_ty else { return None };
            Some(path.path.segments.last()?.ident.to_string())
        }
        _ => None,
    }
}

fn called_from(callee: &Member, members: &[Member], outside: &[String]) -> CalledFrom {
    let name = &callee.function.sig.ident;
    let calls_it = |words: &[String]| {
        words.windows(4).any(|path| {
            (path[0] == "Self" || path[0] == callee.class) && path[1] == ":" && *name == path[3]
        })
    };
    let is_sibling =
        |member: &&Member| member.class == callee.class && member.function.sig.ident != *name;
    if members.iter().filter(is_sibling).any(|sibling| calls_it(&sibling.body)) {
        CalledFrom::OwnClass
    } else if calls_it(outside) {
        CalledFrom::Outside
    } else {
        CalledFrom::Nowhere
    }
}

fn inner_classes(items: &[Item], members: &[Member]) -> Vec<String> {
    let is_class = |name: &String| members.iter().any(|member| member.class == *name);
    let mut inner = Vec::new();
    for item in items {
        if let Some(outer) = owner(item).filter(is_class) {
            inner.extend(words(item).into_iter().filter(|word| *word != outer && is_class(word)));
        }
    }
    inner
}
