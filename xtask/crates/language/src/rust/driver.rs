//! The text that rustc gets: the user's, with every line in place, and then a driver.

use xtask_model::signature::{Design, Function, Passing, Signature, Type};
use xtask_model::site::{Site, Style};

use super::{syntax, types};
use crate::{Recipe, Role};

pub use xtask_runtime::sources::NODES;

/// `Rng` comes through a glob, which the generator's own `use crate::Rng;` does not clash with.
const GENERATOR_DRIVER: &str = "#[allow(unused)] use xtask_driver::*;
mod xtask_driver { pub use xtask_runtime::Rng; }
fn main() { xtask_runtime::serve_generator(generate) }";

/// What a user's `main` is renamed to. It is as long, so columns stay right.
const RENAMED_MAIN: &str = "m4in";

/// With `serves_main`, a program with its own `main` is made able to serve cases in a loop.
pub fn assemble(Recipe { source, site, role }: &Recipe, serves_main: bool) -> String {
    let text = &source.text;
    let driver = match role {
        Role::Main if serves_main => format!(
            "fn main() -> std::process::ExitCode {{ xtask_runtime::serve_main({RENAMED_MAIN}) }}"
        ),
        Role::Main | Role::Seeded => return text.clone(),
        // After an unclosed bracket or string, anything appended would be part of the error.
        Role::Unparsed if text.parse::<proc_macro2::TokenStream>().is_err() => return text.clone(),
        Role::Unparsed => with_site_types("fn main() {}", site),
        Role::Generator => GENERATOR_DRIVER.into(),
        Role::Function(signature) => with_site_types(&function_driver(signature), site),
    };
    let items = syntax::active_items(text, site).unwrap_or_default();
    let mut text = text.clone();
    if let Some(main) = syntax::find_main(&items) {
        let start = syntax::offset(&text, main.span().start());
        text.replace_range(start..syntax::offset(&text, main.span().end()), RENAMED_MAIN);
        text.push_str(&format!("\n#[allow(unused)] const _: () = {{ let _ = {RENAMED_MAIN}; }};"));
    } else if serves_main {
        // Left alone, rustc says what is wrong with it.
        return text;
    }
    format!("{text}\n{driver}\n")
}

/// Adds what LeetCode declares. The import is a glob, so the user's own declarations win.
pub fn with_site_types(text: &str, site: &Site) -> String {
    match site.style {
        Style::Stdin => text.into(),
        Style::Function => format!(
            "{text}\n#[allow(unused)] use xtask_site::*;\n\
             #[allow(unused)] mod xtask_site {{\npub struct Solution;\n{NODES}}}\n"
        ),
    }
}

fn function_driver(signature: &Signature) -> String {
    let uses = |node: Type| signature.types().any(|ty| *ty.innermost() == node);
    let list = if uses(Type::List) { "list_node!(crate::ListNode);" } else { "" };
    let tree = if uses(Type::Tree) { "tree_node!(crate::TreeNode);" } else { "" };
    let body = match signature {
        Signature::Function(function) => function_call(function),
        Signature::Design(design) => design_calls(design),
    };
    format!(
        "fn main() {{ xtask_runtime::serve(xtask_driver::answer) }}
#[allow(unused)] mod xtask_driver {{
    use xtask_runtime::*;
    {list} {tree}
    pub fn answer(request: Vec<u8>) -> Reply {{
        let mut input = Decoder::new(request);
        {body}
    }}
}}"
    )
}

fn function_call(function: &Function) -> String {
    let (bindings, arguments) = bind(function);
    let changed = function.changed_parameter().map(|(index, _)| format!("&a{index}"));
    format!(
        "{bindings} drop(input);
        let (result, cpu) = timed(|| crate::Solution::{}({arguments}));
        call_reply(cpu, &[&result, {}])",
        function.name,
        changed.unwrap_or_default(),
    )
}

fn design_calls(Design { class, constructor, methods }: &Design) -> String {
    let mut arms = String::new();
    for (index, method) in methods.iter().enumerate() {
        let Ok(function) = &method.function else { continue };
        let (bindings, arguments) = bind(function);
        arms += &format!(
            "{index} => {{ {bindings} Box::new(move |object: &mut crate::{class}, out: &mut String| \
             Encode::encode(&crate::{class}::{}(object, {arguments}), out)) }}\n",
            function.name
        );
    }
    let (bindings, arguments) = bind(constructor);
    format!(
        "{bindings}
        call_design(input, || crate::{class}::new({arguments}), |method, input| match method {{
            {arms} _ => std::process::abort(),
        }})"
    )
}

/// The statements that decode a call's arguments, and the expressions that pass them.
fn bind(function: &Function) -> (String, String) {
    let each = function.parameters.iter().enumerate().map(|(index, parameter)| {
        let borrow = match parameter.passing {
            Passing::Owned | Passing::Open => "",
            Passing::Shared => "&",
            Passing::Mutable => "&mut ",
        };
        let ty = types::spelled(&parameter.ty);
        (format!("let mut a{index}: {ty} = input.value(); "), format!("{borrow}a{index}, "))
    });
    each.unzip()
}
