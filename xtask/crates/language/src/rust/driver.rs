//! The text that rustc gets: the user's, with every line in place, and then a driver.

use xtask_model::signature::{Design, Function, Passing, Signature, Type};
use xtask_model::site::{Site, Style};

use super::messages::{DRIVER_MARK, import};
use super::{generator, syntax, types};
use crate::{Recipe, Role};

pub use xtask_runtime::sources::NODES;

/// Brings the names in [`types::spelled`] into a generated module.
pub const TYPE_IMPORTS: &str = "use std::{cell::RefCell, rc::Rc};
    use crate::{ListNode, TreeNode};
    use xtask_runtime::*;";

/// What LeetCode declares beside every solution.
pub const SITE_TYPES: [&str; 3] = ["Solution", "ListNode", "TreeNode"];

/// What a user's `main` is renamed to. The two names are equally long, so columns stay right.
pub const RENAMED_MAIN: &str = "m4in";

/// With `serves_main`, a program with its own `main` is made able to serve cases in a loop.
pub fn assemble(Recipe { source, site, role }: &Recipe, serves_main: bool) -> String {
    let text = &source.text;
    let driver = match role {
        Role::Main if serves_main => format!(
            "fn main() -> std::process::ExitCode {{ xtask_runtime::serve_main({RENAMED_MAIN}) }}"
        ),
        Role::Main | Role::Seeded => return text.clone(),
        Role::Unparsed if is_left_open(text) => return text.clone(),
        Role::Unparsed => with_site_types("fn main() {}", site),
        Role::Generator => generator_driver(generator::has_largest(source, site)),
        // The driver goes inside the adapter's module.
        Role::Function(_) if source.adapter().is_some() => with_site_types("", site),
        Role::Function(signature) => {
            with_site_types(&function_driver(signature, source.called_class(signature)), site)
        }
    };
    let items = syntax::active_items(text, site).unwrap_or_default();
    let mut text = format!("{text}{DRIVER_MARK}");
    if let Some(main) = syntax::find_main(&items) {
        let start = syntax::offset(&text, main.span().start());
        text.replace_range(start..syntax::offset(&text, main.span().end()), RENAMED_MAIN);
        text.push_str(&format!("\n#[allow(unused)] const _: () = {{ let _ = {RENAMED_MAIN}; }};"));
    } else if serves_main {
        // With no driver appended, rustc itself reports the syntax error or the missing `main`.
        return source.text.clone();
    }
    format!("{text}\n{driver}\n")
}

/// Whether a bracket or a string is not closed. Anything appended would be part of the error.
pub fn is_left_open(text: &str) -> bool {
    text.parse::<proc_macro2::TokenStream>().is_err()
}

/// Adds what LeetCode declares. The import is a glob, so the user's own declarations win.
pub fn with_site_types(text: &str, site: &Site) -> String {
    match site.style {
        Style::Stdin => text.into(),
        Style::Function => format!(
            "{text}\n{}\n#[allow(unused)] mod xtask_site {{\npub struct Solution;\n{NODES}}}\n",
            import("xtask_site::*")
        ),
    }
}

/// Imports a type of the runtime through a glob, so that it cannot clash with a user's name.
fn import_from_runtime(name: &str) -> String {
    format!("{} mod xtask_offered {{ pub use xtask_runtime::{name}; }}", import("xtask_offered::*"))
}

fn generator_driver(has_largest: bool) -> String {
    let largest = if has_largest { "Some(largest)" } else { "None" };
    format!(
        "{}\nfn main() {{ xtask_runtime::serve_generator(generate, {largest}) }}",
        import_from_runtime("Rng")
    )
}

fn function_driver(signature: &Signature, class: &str) -> String {
    let value =
        if uses(signature, &Type::Any) { import_from_runtime("Value") } else { String::new() };
    let module = calling_module(signature, class);
    format!("{value}\nfn main() {{ xtask_runtime::serve(xtask_driver::answer) }}\n{module}")
}

fn uses(signature: &Signature, innermost: &Type) -> bool {
    signature.types().any(|ty| ty.innermost() == innermost)
}

/// A module whose `answer` calls `class`, which is declared in the module above it.
pub fn calling_module(signature: &Signature, class: &str) -> String {
    let list = if uses(signature, &Type::List) { "list_node!(ListNode);" } else { "" };
    let tree = if uses(signature, &Type::Tree) { "tree_node!(TreeNode);" } else { "" };
    let body = match signature {
        Signature::Function(function) => function_call(function, class),
        Signature::Design(design) => design_calls(design, class),
    };
    format!(
        "mod xtask_driver {{
    #![allow(unused)]
    {TYPE_IMPORTS}
    {list} {tree}
    pub fn answer(request: Vec<u8>) -> Reply {{
        let mut input = Decoder::new(request);
        {body}
    }}
}}"
    )
}

fn function_call(function: &Function, class: &str) -> String {
    let (bindings, arguments) = bind(function);
    let changed = function.changed_parameter().map(|(index, _)| format!("&a{index}"));
    format!(
        "{bindings} drop(input);
        let (result, cpu) = timed(|| super::{class}::{}({arguments}));
        call_reply(cpu, &[&result, {}])",
        function.name,
        changed.unwrap_or_default(),
    )
}

fn design_calls(Design { constructor, methods, .. }: &Design, class: &str) -> String {
    let mut arms = String::new();
    for (index, method) in methods.iter().enumerate() {
        let Ok(function) = &method.function else { continue };
        let (bindings, arguments) = bind(function);
        arms += &format!(
            "{index} => {{ {bindings} Box::new(move |object: &mut super::{class}, out: &mut String| \
             Encode::encode(&super::{class}::{}(object, {arguments}), out)) }}\n",
            function.name
        );
    }
    let (bindings, arguments) = bind(constructor);
    format!(
        "{bindings}
        call_design(input, || super::{class}::new({arguments}), |method, input| match method {{
            {arms} _ => std::process::abort(),
        }})"
    )
}

/// The statements that decode a call's arguments, and the expressions that pass them.
fn bind(function: &Function) -> (String, String) {
    let (mut bindings, mut arguments) = (String::new(), String::new());
    for (index, parameter) in function.parameters.iter().enumerate() {
        bindings +=
            &format!("let mut a{index}: {} = input.value(); ", types::spelled(&parameter.ty));
        arguments += &format!("{}a{index}, ", borrow(parameter.passing));
    }
    (bindings, arguments)
}

/// The `&` or `&mut` that passes an owned value in this way.
pub fn borrow(passing: Passing) -> &'static str {
    match passing {
        Passing::Owned | Passing::Open => "",
        Passing::Shared => "&",
        Passing::Mutable => "&mut ",
    }
}
