//! The classes and functions of a C++ or Java source.

use std::ops::Range;

use super::declaration::{Declaration, joined};
use crate::entry::Access;
use crate::scan::{Token, closing, items};

const CLASS_WORDS: [&str; 5] = ["class", "struct", "interface", "enum", "record"];

/// The words that are left out of a type, since they do not change what values it holds.
const MODIFIERS: [&str; 14] = [
    "public",
    "private",
    "protected",
    "static",
    "final",
    "synchronized",
    "const",
    "constexpr",
    "inline",
    "virtual",
    "explicit",
    "friend",
    "std",
    "&",
];

pub struct Class<'a> {
    pub name: &'a str,
    pub line: usize,
    pub is_public: bool,
    /// Where the class is in the text, from its first word to its closing brace.
    pub span: Range<usize>,
}

/// A source's outermost classes, with their methods and the functions that are in no class.
#[derive(Default)]
pub struct TopLevel<'a> {
    pub classes: Vec<Class<'a>>,
    pub functions: Vec<Declaration<'a>>,
}

impl<'a> TopLevel<'a> {
    pub fn class_names(&self) -> Vec<&'a str> {
        self.classes.iter().map(|class| class.name).collect()
    }
}

/// Gives the words that an alias stands for.
type Expand<'a, 'b> = &'b dyn Fn(&Token<'a>) -> Vec<&'a str>;

/// `unmarked` is the access of a member that has no `public` or `private`.
pub fn read<'a>(tokens: &[Token<'a>], unmarked: Access, expand: Expand<'a, '_>) -> TopLevel<'a> {
    let mut top_level = TopLevel::default();
    for (head, block) in statements(tokens) {
        let Some(block @ [_, body @ .., end]) = block else { continue };
        let before_bracket = head.split(|token| token.text == "(").next().unwrap_or_default();
        let keyword = before_bracket.iter().rposition(|token| CLASS_WORDS.contains(&token.text));
        let Some((keyword, name)) = keyword.and_then(|at| Some((head[at], head.get(at + 1)?)))
        else {
            top_level.functions.extend(function(head, Some(block), None, Access::Public, expand));
            continue;
        };
        top_level.classes.push(Class {
            name: name.text,
            line: name.line,
            is_public: has_word(head, "public") && head[0].text != keyword.text,
            span: head[0].offset..end.end(),
        });
        let mut section = if keyword.text == "struct" { Access::Public } else { unmarked };
        for (mut head, block) in statements(body) {
            while let [label, colon, rest @ ..] = head
                && ["public", "private", "protected"].contains(&label.text)
                && colon.text == ":"
            {
                section = if label.text == "public" { Access::Public } else { Access::Private };
                head = rest;
            }
            let access = if has_word(head, "public") {
                Access::Public
            } else if has_word(head, "private") {
                Access::Private
            } else {
                section
            };
            top_level.functions.extend(function(head, block, Some(name.text), access, expand));
        }
    }
    top_level
}

fn has_word(tokens: &[Token], word: &str) -> bool {
    tokens.iter().any(|token| token.text == word)
}

/// The text with spaces in place of the named classes, so that every line keeps its number.
pub fn without_classes(text: &str, top_level: &TopLevel, names: &[&str]) -> String {
    let mut text = text.to_owned();
    for class in top_level.classes.iter().filter(|class| names.contains(&class.name)) {
        let blank = |byte| if byte == b'\n' { '\n' } else { ' ' };
        let spaces: String = text[class.span.clone()].bytes().map(blank).collect();
        text.replace_range(class.span.clone(), &spaces);
    }
    text
}

type Statement<'a, 'b> = (&'b [Token<'a>], Option<&'b [Token<'a>]>);

/// Splits tokens into statements. Each has its tokens up to a `;` or a block, and then any block
/// with its braces.
fn statements<'a, 'b>(tokens: &'b [Token<'a>]) -> Vec<Statement<'a, 'b>> {
    let (mut all, mut start, mut at) = (Vec::new(), 0, 0);
    while let Some(token) = tokens.get(at) {
        let end = if matches!(token.text, "{" | "(") { closing(tokens, at) } else { at };
        // The braces in a constructor's `: size{0}` are not its body.
        let is_initializer = at > start + 1
            && matches!(tokens[at - 2].text, ":" | ",")
            && has_word(&tokens[start..at], ")")
            && tokens.get(end + 1).is_some_and(|token| matches!(token.text, "," | "{"));
        if token.text == ";" || token.text == "{" && !is_initializer {
            let block = if end > at { Some(&tokens[at..=end]) } else { None };
            all.push((&tokens[start..at], block));
            start = end + 1;
        }
        at = end + 1;
    }
    all
}

fn without_annotations<'a, 'b>(mut head: &'b [Token<'a>]) -> &'b [Token<'a>] {
    loop {
        head = match head.iter().take(3).map(|token| token.text).collect::<Vec<_>>()[..] {
            ["@", _, "("] => &head[closing(head, 2) + 1..],
            ["@", _, _] => &head[2..],
            ["__attribute__", "(", _] => &head[closing(head, 1) + 1..],
            ["[", "[", _] => &head[closing(head, 0) + 1..],
            _ => return head,
        };
    }
}

fn function<'a>(
    head: &[Token<'a>],
    block: Option<&[Token<'a>]>,
    class: Option<&'a str>,
    access: Access,
    expand: Expand<'a, '_>,
) -> Option<Declaration<'a>> {
    let head = without_annotations(head);
    let open = head.iter().position(|token| token.text == "(")?;
    let (name, returns) = head[..open].split_last().filter(|(name, _)| name.is_word())?;
    if returns.iter().any(|token| {
        ["=", "~", "operator"].contains(&token.text) || CLASS_WORDS.contains(&token.text)
    }) || name.text == "operator"
    {
        return None;
    }
    let type_of = |tokens: &[Token<'a>]| {
        let words = tokens.iter().flat_map(expand);
        joined(words.filter(|word| !MODIFIERS.contains(word) && *word != ":"))
    };
    let close = closing(head, open).max(open + 1);
    let parameter = |tokens: &[Token<'a>]| {
        let declared = tokens.split(|token| token.text == "=").next()?;
        // An array's brackets may follow its name.
        let at = declared.iter().rposition(Token::is_word).filter(|at| *at > 0)?;
        Some((declared[at].text, type_of(&[&declared[..at], &declared[at + 1..]].concat())))
    };
    let after = head.get(close + 1..).unwrap_or_default();
    let trailing = after.windows(2).position(|pair| pair[0].text == "-" && pair[1].text == ">");
    let (body, blank) = match block {
        Some([open, close]) => {
            let indent = if class.is_some() { "    " } else { "" };
            (&[][..], Some((open.end()..close.offset, format!("\n{indent}    {{}}\n{indent}"))))
        }
        Some([_, body @ .., _]) => (body, None),
        _ => (&[][..], None),
    };
    let is_constructor = Some(name.text) == class;
    Some(Declaration {
        class,
        name: name.text,
        line: name.line,
        access,
        is_constructor,
        parameters: items(head.get(open + 1..close)?).into_iter().filter_map(parameter).collect(),
        returns: type_of(trailing.map_or(returns, |at| &after[at + 2..])),
        header: head[0].offset..if is_constructor { head.get(close)? } else { head.last()? }.end(),
        body: body.into(),
        blank,
    })
}
