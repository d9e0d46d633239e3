//! A C++ source as the judge's preprocessor leaves it, and the types that a driver can pass.

use std::ops::Range;

use xtask_model::signature::Type;
use xtask_model::site::Site;

use crate::declarations::braces::{self, TopLevel};
use crate::declarations::declaration::Declaration;
use crate::declarations::syntax::{Header, Syntax, inside, integer, lines_starting};
use crate::entry::Access;
use crate::offer::Spelling;
use crate::scan::{self, Comments, Token};

pub const BITS_HEADER: &str = "bits/stdc++.h";
pub const TESTLIB: &str = "testlib.h";

/// Each integer type with its width in bits, and whether it is signed.
#[rustfmt::skip]
const INTEGERS: [(&str, u32, bool); 15] = [
    ("short", 16, true), ("int", 32, true), ("int32_t", 32, true), ("signed", 32, true),
    ("long", 64, true), ("long int", 64, true), ("long long", 64, true), ("long long int", 64, true),
    ("int64_t", 64, true), ("unsigned", 32, false), ("unsigned int", 32, false), ("uint32_t", 32, false),
    ("unsigned long long", 64, false), ("uint64_t", 64, false), ("size_t", 64, false),
];

/// An alias with more tokens or deeper nesting than this is not expanded.
const MAX_ALIAS_LENGTH: usize = 20;
const MAX_ALIAS_DEPTH: usize = 4;

#[derive(Default)]
pub struct Code<'a> {
    tokens: Vec<Token<'a>>,
    aliases: Vec<Alias<'a>>,
    /// Each `#include "name"`, with its line.
    pub quoted_includes: Vec<(usize, &'a str)>,
    pub uses_testlib: bool,
}

/// What `#define`, `using` or `typedef` makes a word stand for.
struct Alias<'a> {
    name: &'a str,
    meaning: Vec<Token<'a>>,
    is_macro: bool,
    /// The part of the text in which the alias holds. `#undef` ends that part.
    scope: Range<usize>,
}

impl<'a> Code<'a> {
    pub fn read(text: &'a str, site: &Site) -> Self {
        let mut code = Self::default();
        // For each open `#if`, whether its present branch is compiled.
        let mut branches: Vec<bool> = Vec::new();
        for line in lines(&scan::tokens(text, Comments::Slashes)) {
            let words: Vec<_> = line.iter().map(|token| token.text).collect();
            let offset = line[0].offset;
            let is_defined =
                |name: &str| site.cpp.defines.contains(&name) || code.alias(name, offset).is_some();
            match words[..] {
                ["#", "ifdef", name] | ["#", "if", "defined", "(", name, ")"] => {
                    branches.push(is_defined(name))
                }
                ["#", "ifndef", name] | ["#", "if", "!", "defined", "(", name, ")"] => {
                    branches.push(!is_defined(name))
                }
                ["#", "if", first, ..] => branches.push(first != "0"),
                ["#", "else" | "elif", ..] => {
                    if let Some(is_compiled) = branches.last_mut() {
                        *is_compiled = !*is_compiled;
                    }
                }
                ["#", "endif", ..] => drop(branches.pop()),
                _ if branches.contains(&false) => {}
                ["#", "define", name, ..] => {
                    let (meaning, scope) = (line[3..].to_vec(), offset..text.len());
                    code.aliases.push(Alias { name, meaning, is_macro: true, scope });
                }
                ["#", "undef", name] => {
                    for alias in code.aliases.iter_mut().filter(|alias| alias.name == name) {
                        alias.scope.end = alias.scope.end.min(offset);
                    }
                }
                ["#", "include", name, ..] => {
                    code.uses_testlib |= included(line).as_deref() == Some(TESTLIB);
                    if name.starts_with('"') {
                        code.quoted_includes.push((line[0].line, name.trim_matches('"')));
                    }
                }
                ["#", ..] => {}
                _ => code.tokens.extend(line),
            }
        }
        for statement in code.tokens.split(|token| [";", "{", "}"].contains(&token.text)) {
            let statement = match statement {
                [_label, colon, rest @ ..] if colon.text == ":" => rest,
                _ => statement,
            };
            let (name, meaning) = match statement {
                [using, name, equals, meaning @ ..]
                    if [using.text, equals.text] == ["using", "="] =>
                {
                    (name, meaning)
                }
                [typedef, meaning @ .., name] if typedef.text == "typedef" => (name, meaning),
                _ => continue,
            };
            let (meaning, scope) = (meaning.to_vec(), 0..text.len());
            code.aliases.push(Alias { name: name.text, meaning, is_macro: false, scope });
        }
        code
    }

    pub fn top_level(&self) -> TopLevel<'a> {
        let expand = |token: &Token<'a>| self.expanded(token.text, token.offset, MAX_ALIAS_DEPTH);
        braces::read(&self.tokens, Access::Private, &expand)
    }

    pub fn macro_names(&self) -> Vec<&'a str> {
        self.aliases.iter().filter(|alias| alias.is_macro).map(|alias| alias.name).collect()
    }

    fn alias(&self, name: &str, offset: usize) -> Option<&Alias<'a>> {
        self.aliases.iter().rfind(|alias| alias.name == name && alias.scope.contains(&offset))
    }

    /// What `word` stands for at this offset of the text.
    fn expanded(&self, word: &'a str, offset: usize, depth: usize) -> Vec<&'a str> {
        let Some(alias) = self.alias(word, offset) else { return vec![word] };
        if depth == 0 || alias.meaning.len() > MAX_ALIAS_LENGTH {
            return vec![word];
        }
        let mut words = Vec::new();
        for token in &alias.meaning {
            // A macro's words are read where it is used, and a type's where it is declared.
            let offset = if alias.is_macro { offset } else { token.offset };
            words.extend(self.expanded(token.text, offset, depth - 1));
        }
        words
    }
}

/// The tokens of each line, with the lines that a backslash joins to it.
pub fn lines<'a, 'b>(tokens: &'b [Token<'a>]) -> impl Iterator<Item = &'b [Token<'a>]> {
    tokens.chunk_by(|token, next| token.line == next.line || token.text == "\\")
}

/// The header that a line includes.
pub fn included(line: &[Token]) -> Option<String> {
    let words: Vec<_> = line.iter().map(|token| token.text).collect();
    let ["#", "include", name @ ..] = &words[..] else { return None };
    Some(name.concat().trim_matches(['<', '>', '"']).into())
}

/// The library's headers that a text includes before anything that could change their meaning.
pub fn leading_includes(text: &str) -> Vec<String> {
    let mut names = Vec::new();
    for line in lines(&scan::tokens(text, Comments::Slashes)) {
        match (line, included(line)) {
            ([_, _, open, ..], Some(name))
                if open.text == "<" || [TESTLIB, BITS_HEADER].contains(&&*name) =>
            {
                names.push(name)
            }
            ([_, directive, ..], _) if directive.text == "line" => {}
            _ => break,
        }
    }
    names
}

pub struct Cpp;

impl Syntax for Cpp {
    const UNFINISHED: &str = "throw std::logic_error(\"not written yet\");";
    const SUPPORTED: &str =
        "integers, double, bool, char, string, vector, optional, ListNode* and TreeNode*";
    const ADAPTER: &str = include_str!("../../templates/adapter.cpp");
    const SPELLING: Spelling = Spelling {
        unit: "void",
        boolean: "bool",
        character: "char",
        string: "string",
        int: "int",
        long: "long long",
        float: "double",
        list: "ListNode*",
        tree: "TreeNode*",
        vec: ["vector<", ">"],
    };

    fn recognizes(text: &str) -> bool {
        text.lines().any(|line| line.trim() == "public:" || line.starts_with("#include"))
    }

    fn declarations<'a>(text: &'a str, site: &Site) -> Vec<Declaration<'a>> {
        Code::read(text, site).top_level().functions
    }

    fn read_type(spelled: &str) -> Option<Type> {
        Some(match spelled {
            "void" => Type::Unit,
            "bool" => Type::Bool,
            "char" => Type::Char,
            "string" | "string_view" => Type::String,
            "float" => Type::Float { name: "float" },
            "double" => Type::Float { name: "double" },
            "ListNode*" => Type::List,
            "TreeNode*" => Type::Tree,
            _ => match INTEGERS.iter().find(|(name, ..)| *name == spelled) {
                Some(&(name, bits, is_signed)) => integer(name, bits, is_signed),
                None => match inside(spelled, "optional<", ">") {
                    Some(item) => Type::Optional(Self::read_type(item)?.into()),
                    None => Type::Vec(Self::read_type(inside(spelled, "vector<", ">")?)?.into()),
                },
            },
        })
    }

    fn header(Header { name, parameters, returns }: &Header, is_design: bool) -> String {
        // On the site, the methods of a design problem take vectors by value.
        let is_method = is_design && returns.is_some();
        let parameter = |(name, ty): &(String, String)| {
            let is_judges_object = Self::read_type(ty).is_none() && !ty.ends_with('*');
            let is_borrowed = !is_method && (ty.starts_with("vector<") || is_judges_object);
            format!("{ty}{} {name}", if is_borrowed { "&" } else { "" })
        };
        let parameters = parameters.iter().map(parameter).collect::<Vec<_>>().join(", ");
        match returns {
            Some(returns) => format!("{returns} {name}({parameters})"),
            None => format!("{name}({parameters})"),
        }
    }

    fn starter(text: &str, class: Option<&str>, headers: &[&str]) -> String {
        let head = lines_starting(text, &["#include", "using ", "typedef "]);
        let indent = if class.is_some() { "    " } else { "" };
        let functions: Vec<_> =
            headers.iter().map(|header| format!("{indent}{header} {{}}\n")).collect();
        match class {
            Some(class) => {
                format!("{head}class {class} {{\npublic:\n{}}};\n", functions.join("\n"))
            }
            None => head + &functions.concat(),
        }
    }
}

/// A type as the driver writes it.
pub fn spelled(ty: &Type) -> String {
    match ty {
        Type::Bool => "bool".into(),
        Type::Char => "char".into(),
        Type::String => "std::string".into(),
        Type::Int { name, .. } | Type::Float { name } => (*name).into(),
        Type::Vec(item) => format!("std::vector<{}>", spelled(item)),
        Type::List => "ListNode*".into(),
        Type::Tree => "TreeNode*".into(),
        Type::Optional(item) => format!("std::optional<{}>", spelled(item)),
        Type::Unit | Type::Any => "void".into(),
    }
}

/// The first line with the type `long`, as opposed to `long long` and `long double`.
pub fn line_with_lone_long(tokens: &[Token]) -> Option<usize> {
    let is_type_word = |token: &Token| matches!(token.text, "long" | "double");
    tokens.chunk_by(|left, right| is_type_word(left) && is_type_word(right)).find_map(|words| {
        match words {
            [only] if only.text == "long" => Some(only.line),
            _ => None,
        }
    })
}

#[cfg(test)]
mod tests {
    use super::line_with_lone_long;
    use crate::scan::{Comments, tokens};

    #[test]
    fn only_a_long_that_stands_alone_depends_on_the_system() {
        let line = |text| line_with_lone_long(&tokens(text, Comments::Slashes));
        assert_eq!(line("long long a; long double b; // long\nunsigned long long c;"), None);
        assert_eq!(line("long long a;\nvector<long> b;"), Some(2));
    }
}
