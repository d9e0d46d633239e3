//! A C++ source as the judge's preprocessor leaves it, and the types that a driver can pass.

use std::collections::HashMap;

use xtask_model::signature::Type;
use xtask_model::site::Site;

use super::Cpp;
use crate::declarations::braces::{self, Outline};
use crate::declarations::{Declaration, Dialect, inside, integer, lines_starting};
use crate::entry::Access;
use crate::scan::{self, Comments, Token};

/// Each with its bits, and whether it has a sign.
#[rustfmt::skip]
const INTEGERS: [(&str, u32, bool); 15] = [
    ("short", 16, true), ("int", 32, true), ("int32_t", 32, true), ("signed", 32, true),
    ("long", 64, true), ("long int", 64, true), ("long long", 64, true), ("long long int", 64, true),
    ("int64_t", 64, true), ("unsigned", 32, false), ("unsigned int", 32, false), ("uint32_t", 32, false),
    ("unsigned long long", 64, false), ("uint64_t", 64, false), ("size_t", 64, false),
];

#[derive(Default)]
pub struct Code<'a> {
    tokens: Vec<Token<'a>>,
    /// What `#define`, `using` and `typedef` make a word stand for.
    aliases: HashMap<&'a str, Vec<&'a str>>,
    pub macros: Vec<&'a str>,
    /// Each `#include "name"`, with its line.
    pub quoted_includes: Vec<(usize, &'a str)>,
}

impl<'a> Code<'a> {
    pub fn read(text: &'a str, site: &Site) -> Self {
        let mut code = Self::default();
        // For each open `#if`, whether its present branch is compiled.
        let mut branches: Vec<bool> = Vec::new();
        let tokens = scan::tokens(text, Comments::Slashes);
        for line in tokens.chunk_by(|a, b| a.line == b.line || a.text == "\\") {
            let words: Vec<_> = line.iter().map(|it| it.text).collect();
            let is_defined =
                |name: &str| site.cpp.defines.contains(&name) || code.macros.contains(&name);
            match words[..] {
                ["#", "ifdef", name] | ["#", "if", "defined", "(", name, ")"] => {
                    branches.push(is_defined(name))
                }
                ["#", "ifndef", name] | ["#", "if", "!", "defined", "(", name, ")"] => {
                    branches.push(!is_defined(name))
                }
                ["#", "if", first, ..] => branches.push(first != "0"),
                ["#", "else" | "elif", ..] => {
                    branches.last_mut().into_iter().for_each(|it| *it = !*it)
                }
                ["#", "endif", ..] => drop(branches.pop()),
                _ if branches.contains(&false) => {}
                ["#", "define", name, ref meaning @ ..] => {
                    code.macros.push(name);
                    code.aliases.insert(name, meaning.into());
                }
                ["#", "include", name] if name.starts_with('"') => {
                    code.quoted_includes.push((line[0].line, name.trim_matches('"')))
                }
                ["#", ..] => {}
                _ => code.tokens.extend(line),
            }
        }
        let words: Vec<_> = code.tokens.iter().map(|it| it.text).collect();
        for statement in words.split(|word| [";", "{", "}"].contains(word)) {
            if let ["using", name, "=", meaning @ ..] | ["typedef", meaning @ .., name] = statement
            {
                code.aliases.insert(name, meaning.into());
            }
        }
        code
    }

    pub fn outline(&self) -> Outline<'a> {
        braces::read(&self.tokens, Access::Private, &|word| self.expanded(word, 4))
    }

    fn expanded(&self, word: &'a str, depth: usize) -> Vec<&'a str> {
        match self.aliases.get(word).filter(|meaning| depth > 0 && meaning.len() < 20) {
            Some(meaning) => {
                meaning.iter().flat_map(|word| self.expanded(word, depth - 1)).collect()
            }
            None => vec![word],
        }
    }
}

impl Dialect for Cpp {
    const PLACEHOLDER: &str =
        "// Paste the site's starter code here, or give it to `new --paste`.\n";
    const UNFINISHED: &str = "throw std::logic_error(\"not written yet\");";
    const SUPPORTED: &str = "integers, double, bool, char, string, vector, ListNode* and TreeNode*";
    const ADAPTER: &str = include_str!("../../templates/adapter.cpp");

    fn recognizes(text: &str) -> bool {
        text.lines().any(|line| line.trim() == "public:" || line.starts_with("#include"))
    }

    fn declarations<'a>(text: &'a str, site: &Site) -> Vec<Declaration<'a>> {
        Code::read(text, site).outline().functions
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
                None => Type::Vec(Self::read_type(inside(spelled, "vector<", ">")?)?.into()),
            },
        })
    }

    fn outline(text: &str, class: Option<&str>, headers: &[&str]) -> String {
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

/// As the driver writes it.
pub fn spelled(ty: &Type) -> String {
    match ty {
        Type::Bool => "bool".into(),
        Type::Char => "char".into(),
        Type::String => "std::string".into(),
        Type::Int { name, .. } | Type::Float { name } => (*name).into(),
        Type::Vec(item) => format!("std::vector<{}>", spelled(item)),
        Type::List => "ListNode*".into(),
        Type::Tree => "TreeNode*".into(),
        _ => "void".into(),
    }
}
