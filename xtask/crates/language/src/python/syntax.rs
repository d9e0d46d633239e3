//! The classes and functions of a Python source, and the types that its annotations name.

use xtask_model::signature::Type;
use xtask_model::site::Site;

use super::Python;
use crate::declarations::{Declaration, Dialect, inside, lines_starting, spelled};
use crate::entry::Access;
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
        match all.last_mut().filter(|it| it.tokens.last().is_some_and(goes_on)) {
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
            after.split_at(after.iter().take_while(|it| it.indent > head.indent).count());
        rest = later;
        Some((head, body))
    })
}

fn returns_a_value(body: &[Statement]) -> bool {
    blocks(body).filter(|(head, _)| !["def", "class"].contains(&head.tokens[0].text)).any(
        |(head, inner)| {
            let returns =
                head.tokens.windows(2).any(|it| it[0].text == "return" && it[1].text != "None");
            returns || head.tokens[0].text == "raise" || returns_a_value(inner)
        },
    )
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
    let close = (keyword.text == "def" && open.text == "(").then(|| closing(tokens, 2))?;
    let colon = close + tokens[close..].iter().position(|it| it.text == ":")?;
    let annotation = |tokens: &[Token]| {
        spelled(tokens.iter().map(|it| it.text)).replace(['\'', '"'], "").replace("typing.", "")
    };
    // One with a default is the solution's own, and no case gives it.
    let is_given = |it: &&[Token]| {
        it[0].is_word() && it[0].text != "self" && it.iter().all(|token| token.text != "=")
    };
    let parameter = |it: &[Token<'a>]| {
        (it[0].text, it.get(2..).map_or(guessed_type(it[0].text, text).into(), annotation))
    };
    let own: Vec<_> =
        tokens[colon + 1..].iter().chain(body.iter().flat_map(|it| &it.tokens)).copied().collect();
    let returns = match tokens.get(close + 3..colon) {
        Some(annotated) => annotation(annotated),
        None if returns_a_value(body) || colon + 1 < tokens.len() => "Any".into(),
        None => "None".into(),
    };
    let is_empty = own.iter().all(|it| it.text.starts_with('"')) && colon + 1 == tokens.len();
    let blank = is_empty.then(|| {
        let end = own.last().unwrap_or(&tokens[colon]).end();
        let end = end + text[end..].find('\n').unwrap_or(text.len() - end);
        // The site leaves a line of spaces for the cursor.
        let spaces =
            text[end..].split('\n').nth(1).filter(|it| it.trim().is_empty() && !it.is_empty());
        let indent = body.first().map_or(head.indent + 4, |it| it.indent);
        (end..end + spaces.map_or(0, |it| it.len() + 1), format!("\n{}{{}}", " ".repeat(indent)))
    });
    Some(Declaration {
        class,
        name: name.text,
        line: name.line,
        access: if name.text.starts_with('_') && name.text != "__init__" {
            Access::Internal
        } else {
            Access::Public
        },
        is_constructor: name.text == "__init__",
        parameters: items(tokens.get(3..close)?)
            .into_iter()
            .filter(is_given)
            .map(parameter)
            .collect(),
        returns,
        header: keyword.offset..tokens[colon].end(),
        body: own,
        blank,
    })
}

impl Dialect for Python {
    const PLACEHOLDER: &str =
        "# Paste the site's starter code here, or give it to `new --paste`.\n";
    const UNFINISHED: &str = "raise NotImplementedError(\"not written yet\")";
    const SUPPORTED: &str = "int, float, bool, str, List, ListNode and TreeNode";
    const ADAPTER: &str = include_str!("../../templates/adapter.py");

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
        let mut all = Vec::new();
        for (head, body) in blocks(&statements(text)) {
            match head.tokens[..] {
                [keyword, name, ..] if keyword.text == "class" => {
                    all.extend(
                        blocks(body)
                            .filter_map(|(head, body)| function(text, Some(name.text), head, body)),
                    );
                }
                _ => all.extend(function(text, None, head, body)),
            }
        }
        all
    }

    fn read_type(spelled: &str) -> Option<Type> {
        if let Some(inner) = inside(spelled, "Optional[", "]").or(inside(spelled, "", "|None")) {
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
                Type::Vec(Self::read_type(item)?.into())
            }
        })
    }

    fn outline(text: &str, class: Option<&str>, headers: &[&str]) -> String {
        let head = lines_starting(text, &["from typing "]);
        let indent = if class.is_some() { "    " } else { "" };
        let functions: Vec<_> =
            headers.iter().map(|header| format!("{indent}{header}\n")).collect();
        head + &class.map(|class| format!("class {class}:\n")).unwrap_or_default()
            + &functions.join("\n")
    }
}
