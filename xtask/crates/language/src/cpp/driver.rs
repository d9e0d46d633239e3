//! The text that the compiler gets: what the site supplies, the user's, and then the call.
//!
//! An adapter is cut at its class `Adapter`, and the solution goes between the two parts.

use std::path::Path;

use xtask_model::signature::{Design, Function, Signature};
use xtask_model::site::Site;

use super::syntax::{BITS_HEADER, Code, spelled};
use crate::declarations::braces::without_classes;
use crate::entry::SOLUTION;
use crate::{Recipe, Role, Source, adapter};

pub const NODES: [&str; 2] = ["ListNode", "TreeNode"];

pub fn assemble(Recipe { source, site, role }: &Recipe) -> String {
    let mut text = String::new();
    if ["__gcd", "__lg"].iter().any(|name| source.text.contains(name)) {
        text += "#include <xtask_gnu.h>\n";
    }
    if !role.is_function_style() {
        return text + &located(source, 1, &source.text);
    }
    let code = Code::read(&source.text, site);
    let top_level = code.top_level();
    let parts = source.adapter().map(|file| AdapterParts::of(file, site)).unwrap_or_default();

    if site.has_prelude || source.text.contains(BITS_HEADER) || source.adapter().is_some() {
        text += &format!("#include <{BITS_HEADER}>\n");
    }
    text += "#include <xtask_call.h>\n";
    let mut supplied = parts.classes;
    if site.has_prelude {
        let declared = match source.adapter() {
            Some(_) => supplied.clone(),
            None => top_level.class_names(),
        };
        for node in NODES {
            if declared.contains(&node) {
                text += &format!("#define XTASK_HAS_{}\n", node.to_uppercase());
            } else {
                supplied.push(node);
            }
        }
        text += "#include <xtask_nodes.h>\nusing namespace std;\n";
    }

    let own = without_classes(&source.text, &top_level, &supplied);
    text += &parts.before;
    text += &format!("#define main xtask_own_main\n{}#undef main\n", located(source, 1, &own));
    for name in code.macro_names() {
        text += &format!("#undef {name}\n");
    }
    let Role::Function(signature) = role else { return text + "int main() {}\n" };
    let class = source.called_class(signature);
    let calls = match signature {
        Signature::Design(design) => design_calls(design, class),
        Signature::Function(function) => {
            let mut members =
                top_level.functions.iter().filter(|each| each.class == Some(SOLUTION));
            let is_method = class != SOLUTION || members.any(|each| each.name == function.name);
            function_call(function, if is_method { Some(class) } else { None })
        }
    };
    text + &parts.after
        + &format!(
            "#line 1 \"<driver>\"\nint main(int, char** argv) {{\n\
             xtask::run(argv[1], [](xtask::Call& call) {{\n{calls}}});\n}}\n"
        )
}

/// A piece of a file under a `#line`, so that messages, crashes and debuggers name that file.
fn located(file: &Source, line: usize, piece: &str) -> String {
    format!("#line {line} {}\n{piece}\n\n", quoted(&file.path))
}

/// A path as a string literal.
pub fn quoted(path: &Path) -> String {
    let path = path.to_string_lossy();
    format!("\"{}\"", path.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}

#[derive(Default)]
struct AdapterParts<'a> {
    before: String,
    after: String,
    classes: Vec<&'a str>,
}

impl<'a> AdapterParts<'a> {
    fn of(file: &'a Source, site: &Site) -> Self {
        let top_level = Code::read(&file.text, site).top_level();
        let class = top_level.classes.iter().find(|class| class.name == adapter::CLASS);
        let (before, after) = file.text.split_at(class.map_or(0, |class| class.span.start));
        // As a macro, `reject` cannot clash with a name of the solution's.
        let part = |line, piece| {
            format!("#define reject xtask::reject\n{}#undef reject\n", located(file, line, piece))
        };
        Self {
            before: part(1, before),
            after: part(1 + before.matches('\n').count(), after),
            classes: top_level.class_names(),
        }
    }
}

/// `class` is `None` for a function at the top of the file.
fn function_call(function: &Function, class: Option<&str>) -> String {
    let (bindings, arguments) = bind(function);
    let name = &function.name;
    let mut text = bindings;
    text += &match class {
        Some(class) => format!(
            "{class}* object = nullptr;\n\
             call.answer([&] {{ object = new {class}(); return object->{name}({arguments}); }});\n"
        ),
        None => format!("call.answer([&] {{ return ::{name}({arguments}); }});\n"),
    };
    text += "call.put('\\n');\n";
    if let Some((index, _)) = function.changed_parameter() {
        text += &format!("call.write(a{index});\n");
    }
    if class.is_some() {
        text += "delete object;\n";
    }
    text
}

fn design_calls(Design { constructor, methods, .. }: &Design, class: &str) -> String {
    let mut cases = String::new();
    for (index, method) in methods.iter().enumerate() {
        let Ok(function) = &method.function else { continue };
        let (bindings, arguments) = bind(function);
        cases += &format!(
            "case {index}: {{ {bindings} call.answer([&] {{ return object->{}({arguments}); }}); break; }}\n",
            function.name
        );
    }
    let (bindings, arguments) = bind(constructor);
    format!(
        "{bindings}{class}* object = nullptr;\ncall.put('[');\n\
         call.answer([&] {{ object = new {class}({arguments}); }});\n\
         for (int left = call.read<int>(); left > 0; left--) {{\ncall.put(',');\n\
         switch (call.read<int>()) {{\n{cases}}}\n}}\ncall.put(']');\ndelete object;\n"
    )
}

/// The statements that read a call's arguments, and the list that passes them.
fn bind(function: &Function) -> (String, String) {
    let (mut bindings, mut arguments) = (String::new(), Vec::new());
    for (index, parameter) in function.parameters.iter().enumerate() {
        bindings += &format!("auto a{index} = call.read<{}>();\n", spelled(&parameter.ty));
        arguments.push(format!("a{index}"));
    }
    (bindings, arguments.join(", "))
}
