//! The classes of a Java source, and the types that a driver can pass.

use xtask_model::signature::Type;
use xtask_model::site::Site;

use crate::adapter;
use crate::declarations::braces::{self, Class, TopLevel, without_classes};
use crate::declarations::declaration::{Declaration, joined};
use crate::declarations::syntax::{Header, Syntax, inside, integer, lines_starting};
use crate::entry::{Access, SOLUTION};
use crate::offer::Spelling;
use crate::scan::{self, Comments, Token};

/// What LeetCode imports. This text goes on one of the user's lines, so that line numbers stay
/// right.
pub const IMPORTS: &str =
    "import java.util.*; import java.util.function.*; import java.util.stream.*; ";

pub const REJECT: &str = "import static xtask.Verdict.reject; ";

/// Added to the type of an adapter's parameter if a case may pass `null` for it.
const OR_NULL: &str = "|null";

const SUPPLIED: [(&str, &str); 3] = [
    ("ListNode", include_str!("../../drivers/java/ListNode.java")),
    ("TreeNode", include_str!("../../drivers/java/TreeNode.java")),
    ("Pair", include_str!("../../drivers/java/Pair.java")),
];

pub struct Code<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
    pub top_level: TopLevel<'a>,
}

impl<'a> Code<'a> {
    pub fn read(text: &'a str) -> Self {
        let tokens = scan::tokens(text, Comments::Slashes);
        Self {
            text,
            top_level: braces::read(&tokens, Access::Internal, &|token| vec![token.text]),
            tokens,
        }
    }

    /// Each `import` or each `package`: its last token, and the name that it gives.
    pub fn statements(&self, keyword: &str) -> Vec<(Token<'a>, String)> {
        let all = self.tokens.split_inclusive(|token| token.text == ";");
        let read = |statement: &[Token<'a>]| match statement {
            [first, name @ .., end] if first.text == keyword => {
                Some((*end, joined(name.iter().map(|token| token.text))))
            }
            _ => None,
        };
        all.filter_map(read).collect()
    }

    pub fn qualified(&self, class: &str) -> String {
        self.statements("package")
            .pop()
            .map_or(class.into(), |(_, package)| format!("{package}.{class}"))
    }

    pub fn main_class(&self) -> Option<&Class<'a>> {
        let has_main = |class: &&Class| {
            self.top_level
                .functions
                .iter()
                .any(|each| each.name == "main" && each.class == Some(class.name))
        };
        self.top_level
            .classes
            .iter()
            .filter(has_main)
            .min_by_key(|class| (class.name != "Main", !class.is_public))
    }

    /// Whether the code opens the process's own stdin or stdout, which a server cannot replace.
    pub fn escapes_a_class_loader(&self) -> bool {
        self.tokens
            .iter()
            .any(|token| token.text == "FileDescriptor" || token.text.contains("/dev/"))
    }

    /// The text with what the site supplies, and without the classes that an adapter declares too.
    pub fn with_prelude(&self, site: &Site, adapter: Option<&Self>) -> String {
        let adapters = adapter.map(|code| code.top_level.class_names()).unwrap_or_default();
        let mut text = without_classes(self.text, &self.top_level, &adapters);
        if !site.has_prelude {
            return text;
        }
        text.insert_str(self.statements("package").pop().map_or(0, |(end, _)| end.end()), IMPORTS);
        let files = || [self].into_iter().chain(adapter);
        for (name, class) in SUPPLIED {
            let is_used = files().flat_map(|file| &file.tokens).any(|token| token.text == name);
            if is_used && !files().any(|file| file.top_level.class_names().contains(&name)) {
                text += &format!("\n{class}");
            }
        }
        text
    }

    pub fn as_adapter(&self) -> String {
        format!("{IMPORTS}{REJECT}{}", self.text)
    }
}

pub struct Java;

impl Syntax for Java {
    const UNFINISHED: &str = "throw new UnsupportedOperationException(\"not written yet\");";
    const SUPPORTED: &str =
        "int, long, double, boolean, char, String, arrays, List, ListNode and TreeNode";
    const ADAPTER: &str = include_str!("../../templates/adapter.java");
    const SPELLING: Spelling = Spelling {
        unit: "void",
        boolean: "boolean",
        character: "char",
        string: "String",
        int: "int",
        long: "long",
        float: "double",
        list: "ListNode",
        tree: "TreeNode",
        vec: ["", "[]"],
    };

    fn recognizes(text: &str) -> bool {
        let starts_line = |word| text.lines().any(|line| line.trim_start().starts_with(word));
        (starts_line("class ") || starts_line("public class "))
            && starts_line("public ")
            && !starts_line("public:")
    }

    fn declarations<'a>(text: &'a str, _: &Site) -> Vec<Declaration<'a>> {
        let mut functions = Code::read(text).top_level.functions;
        // No site passes a null among integers, but an adapter may ask for one.
        for function in functions.iter_mut().filter(|each| each.class == Some(adapter::CLASS)) {
            for (_, ty) in &mut function.parameters {
                *ty = ty.replace("Integer", &format!("Integer{OR_NULL}"));
            }
        }
        functions
    }

    fn read_type(spelled: &str) -> Option<Type> {
        if let Some(plain) = spelled.strip_suffix(OR_NULL) {
            return Some(Type::Optional(Self::read_type(plain)?.into()));
        }
        Some(match spelled.trim_start_matches("java.util.") {
            "void" => Type::Unit,
            "boolean" | "Boolean" => Type::Bool,
            "char" | "Character" => Type::Char,
            "String" => Type::String,
            "short" | "Short" => integer("short", 16, true),
            "int" | "Integer" => integer("int", 32, true),
            "long" | "Long" => integer("long", 64, true),
            "float" | "Float" => Type::Float { name: "float" },
            "double" | "Double" => Type::Float { name: "double" },
            "ListNode" => Type::List,
            "TreeNode" => Type::Tree,
            other => {
                let ends = [("", "[]"), ("List<", ">"), ("ArrayList<", ">")];
                let item = ends.iter().find_map(|(open, close)| inside(other, open, close))?;
                Type::Vec(Self::read_type(item)?.into())
            }
        })
    }

    fn header(Header { name, parameters, returns }: &Header, _: bool) -> String {
        let parameters: Vec<_> =
            parameters.iter().map(|(name, ty)| format!("{ty} {name}")).collect();
        match returns {
            Some(returns) => format!("public {returns} {name}({})", parameters.join(", ")),
            None => format!("public {name}({})", parameters.join(", ")),
        }
    }

    /// The solution's own spelling is kept, since nothing else tells an array from a `List`.
    fn respelled(spelled: &str) -> Option<String> {
        Some(spelled.into())
    }

    fn with_base(class: &str, text: &str) -> String {
        let code = Code::read(text);
        for words in code.tokens.windows(4) {
            if let [SOLUTION, "extends", base, "{"] = [0, 1, 2, 3].map(|at| words[at].text)
                && class == SOLUTION
                && !code.top_level.class_names().contains(&base)
            {
                return format!("{class} extends {base}");
            }
        }
        class.into()
    }

    fn starter(text: &str, class: Option<&str>, headers: &[&str]) -> String {
        let methods: Vec<_> = headers.iter().map(|header| format!("    {header} {{}}\n")).collect();
        format!(
            "{}class {} {{\n{}}}\n",
            lines_starting(text, &["import "]),
            class.unwrap_or("Solution"),
            methods.join("\n")
        )
    }
}
