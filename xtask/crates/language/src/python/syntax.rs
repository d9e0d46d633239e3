//! The classes and functions of a Python source, and the types that its annotations name.

use std::ops::Range;

use xtask_model::signature::Type;
use xtask_model::site::Site;

use crate::declarations::declaration::{Declaration, joined};
use crate::declarations::syntax::{Header, Syntax, inside, lines_starting};
use crate::entry::Access;
use crate::offer::Spelling;
use crate::scan::{self, Comments, Token, closing, items};

/// A line of code, with the lines that continue it.
struct Statement<'a> {
    indent: usize,
    tokens: Vec<Token<'a>>,
}

fn statements(text: &str) -> Vec<Statement<'_>> {
    let (mut all, mut depth) = (Vec::<Statement>::new(), 0);
    for token in scan::tokens(text, Comments::Hash) {
        let goes_on = |last: &Token| {
            depth > 0 || last.text == "\\" || !text[last.end()..token.offset].contains('\n')
        };
        match all.last_mut().filter(|statement| statement.tokens.last().is_some_and(goes_on)) {
            Some(statement) => statement.tokens.push(token),
            None => {
                let line_start = text[..token.offset].rfind('\n').map_or(0, |newline| newline + 1);
                all.push(Statement { indent: token.offset - line_start, tokens: vec![token] });
            }
        }
        depth += token.nesting();
    }
    all
}

/// Each statement at the outermost level, with those that are indented under it.
fn blocks<'a, 'b>(
    mut rest: &'b [Statement<'a>],
) -> impl Iterator<Item = (&'b Statement<'a>, &'b [Statement<'a>])> {
    std::iter::from_fn(move || {
        let (head, after) = rest.split_first()?;
        let (body, later) =
            after.split_at(after.iter().take_while(|line| line.indent > head.indent).count());
        rest = later;
        Some((head, body))
    })
}

/// What each `return` of a function gives, without those of the functions inside it.
fn returned(body: &[Statement]) -> Vec<String> {
    let mut values = Vec::new();
    for (head, inner) in blocks(body) {
        if ["def", "class"].contains(&head.tokens[0].text) {
            continue;
        }
        if let Some(at) =
            head.tokens.iter().position(|token| ["return", "raise"].contains(&token.text))
        {
            values.push(joined(head.tokens[at + 1..].iter().map(|token| token.text)));
        }
        values.extend(returned(inner));
    }
    values.retain(|value| !value.is_empty() && value != "None");
    values
}

/// Whether a function with no declared result type returns a value. A function that works in place
/// may leave early with `return nums`, but its last statement returns nothing.
fn has_result(body: &[Statement], first_parameter: Option<&str>) -> bool {
    let values = returned(body);
    let Some((last, inner)) = blocks(body).last() else { return false };
    let is_loop = ["for", "while"].contains(&last.tokens[0].text)
        && last.tokens.get(1).is_some_and(|token| token.text != "True");
    let ends_without_return =
        returned(std::slice::from_ref(last)).is_empty() && (is_loop || returned(inner).is_empty());
    let leaves_early_only =
        ends_without_return && values.iter().all(|value| Some(&**value) == first_parameter);
    !values.is_empty() && !leaves_early_only
}

/// The type after a label such as `:rtype:` in a docstring, where Python 2's starters have it.
fn documented(body: &[Statement], label: &str) -> Option<String> {
    let docstring = body.first()?.tokens[0].text.strip_prefix(['"', '\''])?;
    let line = docstring.split_once(label)?.1.lines().next()?.replace(", ", ",");
    let ty = line
        .split_whitespace()
        .next()?
        .trim_end_matches(['"', '\'', '.', ','])
        .replace("void", "None");
    let is_known = Python::read_type(&ty).is_some() || ty.contains("Node");
    if is_known { Some(ty) } else { None }
}

/// Without an annotation, LeetCode's usual names tell a node from a plain list.
fn guessed_type(name: &str, text: &str) -> &'static str {
    let uses = |words: [&str; 2]| words.iter().any(|word| text.contains(word));
    match name.trim_end_matches(['1', '2', 'A', 'B']) {
        "root" | "subRoot" | "p" | "q" if uses(["TreeNode", ".left"]) => "TreeNode",
        "head" | "l" | "list" if uses(["ListNode", ".next"]) => "ListNode",
        "lists" if uses(["ListNode", ".next"]) => "List[ListNode]",
        _ => "Any",
    }
}

fn function<'a>(
    text: &'a str,
    class: Option<&'a str>,
    head: &Statement<'a>,
    body: &[Statement<'a>],
) -> Option<Declaration<'a>> {
    let tokens = &head.tokens[..];
    let [keyword, name, open, ..] = tokens else { return None };
    if keyword.text != "def" || open.text != "(" {
        return None;
    }
    let close = closing(tokens, 2);
    let colon = close + tokens[close..].iter().position(|token| token.text == ":")?;

    let mut parameters = Vec::new();
    for parameter in items(tokens.get(3..close)?) {
        let name = parameter[0].text;
        // A parameter with a default is the solution's own, and no case gives it.
        if !parameter[0].is_word()
            || name == "self"
            || parameter.iter().any(|token| token.text == "=")
        {
            continue;
        }
        let stated = parameter
            .get(2..)
            .map(annotation)
            .or_else(|| documented(body, &format!(":type {name}:")));
        parameters.push((name, stated.unwrap_or_else(|| guessed_type(name, text).into())));
    }
    let on_one_line = &tokens[colon + 1..];
    let stated =
        tokens.get(close + 3..colon).map(annotation).or_else(|| documented(body, ":rtype:"));
    let returns = stated.unwrap_or_else(|| {
        let first = parameters.first().map(|(name, _)| *name);
        if on_one_line.is_empty() && !has_result(body, first) { "None" } else { "Any" }.into()
    });

    let own: Vec<_> =
        on_one_line.iter().chain(body.iter().flat_map(|line| &line.tokens)).copied().collect();
    let mut blank = None;
    if on_one_line.is_empty() && own.iter().all(|token| token.text.starts_with('"')) {
        let indent = body.first().map_or(head.indent + 4, |first| first.indent);
        let space = space_after(text, own.last().unwrap_or(&tokens[colon]));
        blank = Some((space, format!("\n{}{{}}", " ".repeat(indent))));
    }
    let is_constructor = name.text == "__init__";
    let is_internal = name.text.starts_with('_') && !is_constructor;
    Some(Declaration {
        class,
        name: name.text,
        line: name.line,
        access: if is_internal { Access::Internal } else { Access::Public },
        is_constructor,
        parameters,
        returns,
        header: keyword.offset..tokens[colon].end(),
        body: own,
        blank,
    })
}

fn annotation(tokens: &[Token]) -> String {
    joined(tokens.iter().map(|token| token.text)).replace(['\'', '"'], "").replace("typing.", "")
}

/// The end of a token's line, with the line of spaces that a site leaves after it for the cursor.
fn space_after(text: &str, token: &Token) -> Range<usize> {
    let end = token.end() + text[token.end()..].find('\n').unwrap_or(text.len() - token.end());
    match text[end..].split('\n').nth(1) {
        Some(next) if !next.is_empty() && next.trim().is_empty() => end..end + 1 + next.len(),
        _ => end..end,
    }
}

/// The `int` of `Optional[int]`.
fn optional(spelled: &str) -> Option<&str> {
    inside(spelled, "Optional[", "]").or(inside(spelled, "", "|None"))
}

pub struct Python;

impl Syntax for Python {
    const UNFINISHED: &str = "raise NotImplementedError(\"not written yet\")";
    const SUPPORTED: &str = "int, float, bool, str, List, ListNode and TreeNode";
    const ADAPTER: &str = include_str!("../../templates/adapter.py");
    const COMMENT: &str = "#";
    const SPELLING: Spelling = Spelling {
        unit: "None",
        boolean: "bool",
        character: "str",
        string: "str",
        int: "int",
        long: "int",
        float: "float",
        list: "Optional[ListNode]",
        tree: "Optional[TreeNode]",
        vec: ["List[", "]"],
    };

    fn caveat(code: &str, site: &Site) -> Option<String> {
        let tokens = scan::tokens(code, Comments::Hash);
        let is_old_class = |words: &[Token]| {
            words[0].text == "class" && words[2].text == "(" && words[3].text == "object"
        };
        let class = tokens.windows(4).find(|words| is_old_class(words))?[1].text;
        if !site.has_prelude || !code.contains(":rtype:") && class != "Solution" {
            return None;
        }
        Some(format!(
            "`class {class}(object)` is the starter of {}'s \"Python\", which is Python 2; it is \
             run as Python 3 here, so choose \"Python3\" on the site",
            site.title
        ))
    }

    fn recognizes(text: &str) -> bool {
        text.lines().any(|line| line.trim_start().starts_with("def ") && line.contains('('))
    }

    fn declarations<'a>(text: &'a str, _: &Site) -> Vec<Declaration<'a>> {
        let mut all: Vec<Declaration> = Vec::new();
        for (head, body) in blocks(&statements(text)) {
            let defined: Vec<_> = match &head.tokens[..] {
                [keyword, name, bases @ ..] if keyword.text == "class" => {
                    // A class replaces an earlier class of the same name, unless it extends that
                    // class.
                    if bases.iter().all(|base| base.text != name.text) {
                        all.retain(|earlier| earlier.class != Some(name.text));
                    }
                    let method = |(head, body)| function(text, Some(name.text), head, body);
                    blocks(body).filter_map(method).collect()
                }
                _ => function(text, None, head, body).into_iter().collect(),
            };
            for later in defined {
                all.retain(|earlier| (earlier.class, earlier.name) != (later.class, later.name));
                all.push(later);
            }
        }
        all
    }

    fn read_type(spelled: &str) -> Option<Type> {
        if let Some(inner) = optional(spelled) {
            return Self::read_type(inner);
        }
        Some(match spelled {
            "None" => Type::Unit,
            "Any" | "object" => Type::Any,
            "bool" => Type::Bool,
            "str" => Type::String,
            "int" => Type::Int { name: "int", min: -i128::MAX, max: i128::MAX },
            "float" => Type::Float { name: "float" },
            "ListNode" => Type::List,
            "TreeNode" => Type::Tree,
            "List" | "list" => Type::Vec(Type::Any.into()),
            _ => {
                let item = ["List[", "list[", "Sequence["]
                    .iter()
                    .find_map(|open| inside(spelled, open, "]"))?;
                Type::Vec(match Self::read_type(item)? {
                    node @ (Type::List | Type::Tree) => node.into(),
                    plain if optional(item).is_some() => Type::Optional(plain.into()).into(),
                    plain => plain.into(),
                })
            }
        })
    }

    fn header(Header { name, parameters, returns }: &Header, _: bool) -> String {
        // A type that the judge supplies is quoted, since it may be defined below the solution.
        let annotation =
            |ty: &str| if Self::read_type(ty).is_some() { ty.into() } else { format!("'{ty}'") };
        let parameter = |(name, ty): &(String, String)| format!(", {name}: {}", annotation(ty));
        let parameters: String = parameters.iter().map(parameter).collect();
        match returns {
            Some(returns) => format!("def {name}(self{parameters}) -> {}:", annotation(returns)),
            None => format!("def __init__(self{parameters}):"),
        }
    }

    fn starter(text: &str, class: Option<&str>, headers: &[&str]) -> String {
        let head = lines_starting(text, &["from typing "]);
        let indent = if class.is_some() { "    " } else { "" };
        let functions: Vec<_> =
            headers.iter().map(|header| format!("{indent}{header}\n")).collect();
        head + &class.map(|class| format!("class {class}:\n")).unwrap_or_default()
            + &functions.join("\n")
    }
}
