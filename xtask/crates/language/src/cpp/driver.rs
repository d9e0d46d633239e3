//! The text that the compiler gets: what the site supplies, the user's, and then the call.

use xtask_model::signature::{Design, Function, Signature};

use super::compiler::EVERYTHING;
use super::syntax::{Code, spelled};
use crate::{Recipe, Role};

pub const NODES: [&str; 2] = ["ListNode", "TreeNode"];

pub fn assemble(Recipe { source, site, role }: &Recipe) -> String {
    // Messages, crashes and debuggers then name the user's own file and lines.
    let path = source
        .path
        .to_string_lossy()
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('\n', "\\n");
    let own = format!("#line 1 \"{path}\"\n{}\n", source.text);
    if !matches!(role, Role::Function(_) | Role::Unparsed) {
        return own;
    }
    let code = Code::read(&source.text, site);
    let outline = code.outline();
    let call = match role {
        Role::Function(Signature::Function(function)) => {
            let is_method = outline
                .functions
                .iter()
                .any(|it| it.name == function.name && it.class == Some("Solution"));
            function_call(function, is_method)
        }
        Role::Function(Signature::Design(design)) => design_calls(design),
        _ => String::new(),
    };

    let mut prelude = String::new();
    if site.has_prelude || source.text.contains(EVERYTHING) {
        prelude += &format!("#include <{EVERYTHING}>\n");
    }
    prelude += "#include <xtask_call.h>\n";
    if site.has_prelude {
        for node in outline.classes.iter().filter(|class| NODES.contains(&class.name)) {
            prelude += &format!("#define XTASK_HAS_{}\n", node.name.to_uppercase());
        }
        prelude += "#include <xtask_nodes.h>\nusing namespace std;\n";
    }
    let undefined: String = code.macros.iter().map(|name| format!("#undef {name}\n")).collect();
    format!(
        "{prelude}#define main xtask_own_main\n{own}\n#line 1 \"<driver>\"\n#undef main\n{undefined}\
         int main(int, char** argv) {{\nxtask::Call call(argv[1]);\n{call}}}\n"
    )
}

fn function_call(function: &Function, is_method: bool) -> String {
    let (bindings, arguments) = bind(function);
    let (object, owner) =
        if is_method { ("auto* object = new Solution();", "object->") } else { ("", "::") };
    let changed = function.changed_parameter().map(|(index, _)| format!("call.write(a{index});"));
    format!(
        "{bindings}\ncall.answer([&] {{ {object} return {owner}{}({arguments}); }});\ncall.put('\\n');\n{}\ncall.finish();\n",
        function.name,
        changed.unwrap_or_default()
    )
}

fn design_calls(Design { class, constructor, methods }: &Design) -> String {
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
        "{bindings}\n{class}* object = nullptr;\ncall.put('[');\ncall.answer([&] {{ object = new {class}({arguments}); }});\n\
         for (int left = call.read<int>(); left > 0; left--) {{\ncall.put(',');\nswitch (call.read<int>()) {{\n{cases}}}\n}}\n\
         call.put(']');\ncall.finish();\n"
    )
}

/// The statements that read a call's arguments, and the list that passes them.
fn bind(function: &Function) -> (String, String) {
    let indexed = || function.parameters.iter().enumerate();
    let bindings =
        indexed().map(|(index, it)| format!("auto a{index} = call.read<{}>(); ", spelled(&it.ty)));
    (
        bindings.collect(),
        indexed().map(|(index, _)| format!("a{index}")).collect::<Vec<_>>().join(", "),
    )
}
