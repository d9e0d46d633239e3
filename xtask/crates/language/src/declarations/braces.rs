//! The classes and functions of a C++ or Java source.

use super::{Declaration, spelled};
use crate::scan::{Token, closing, items};

const CLASS_WORDS: [&str; 5] = ["class", "struct", "interface", "enum", "record"];

/// Words that say nothing of the value that a type holds.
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
}

#[derive(Default)]
pub struct Outline<'a> {
    /// Those at the top of the file.
    pub classes: Vec<Class<'a>>,
    pub functions: Vec<Declaration<'a>>,
}

/// `expand` gives the words that an alias stands for.
pub fn read<'a>(tokens: &[Token<'a>], expand: &dyn Fn(&'a str) -> Vec<&'a str>) -> Outline<'a> {
    let mut outline = Outline::default();
    for (head, block) in statements(tokens) {
        let before_bracket = head.split(|it| it.text == "(").next().unwrap_or_default();
        let keyword = before_bracket.iter().rposition(|it| CLASS_WORDS.contains(&it.text));
        let named = keyword.and_then(|at| Some((head[at], *head.get(at + 1)?)));
        let (Some((keyword, name)), Some([_, body @ .., _])) = (named, block) else {
            outline.functions.extend(block.and_then(|_| function(head, block, None, true, expand)));
            continue;
        };
        let is_public = head.iter().any(|it| it.text == "public") && head[0].text != keyword.text;
        outline.classes.push(Class { name: name.text, line: name.line, is_public });
        let mut in_public_part = keyword.text == "struct";
        for (mut head, block) in statements(body) {
            while let [label, colon, rest @ ..] = head
                && ["public", "private", "protected"].contains(&label.text)
                && colon.text == ":"
            {
                (in_public_part, head) = (label.text == "public", rest);
            }
            let is_public = in_public_part || head.iter().any(|it| it.text == "public");
            outline.functions.extend(function(head, block, Some(name.text), is_public, expand));
        }
    }
    outline
}

type Statement<'a, 'b> = (&'b [Token<'a>], Option<&'b [Token<'a>]>);

/// What comes before each `;` or block, with the block and its braces.
fn statements<'a, 'b>(tokens: &'b [Token<'a>]) -> Vec<Statement<'a, 'b>> {
    let (mut all, mut start, mut at) = (Vec::new(), 0, 0);
    while let Some(token) = tokens.get(at) {
        let end = if matches!(token.text, "{" | "(") { closing(tokens, at) } else { at };
        // A constructor's `: size{0}` is no body.
        let is_initializer = at > start + 1
            && matches!(tokens[at - 2].text, ":" | ",")
            && tokens[start..at].iter().any(|it| it.text == ")")
            && tokens.get(end + 1).is_some_and(|it| matches!(it.text, "," | "{"));
        if token.text == ";" || token.text == "{" && !is_initializer {
            all.push((&tokens[start..at], (end > at).then(|| &tokens[at..=end])));
            start = end + 1;
        }
        at = end + 1;
    }
    all
}

fn without_annotations<'a, 'b>(mut head: &'b [Token<'a>]) -> &'b [Token<'a>] {
    loop {
        head = match head.iter().take(3).map(|it| it.text).collect::<Vec<_>>()[..] {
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
    is_public: bool,
    expand: &dyn Fn(&'a str) -> Vec<&'a str>,
) -> Option<Declaration<'a>> {
    let head = without_annotations(head);
    let open = head.iter().position(|it| it.text == "(")?;
    let (name, returns) = head[..open].split_last().filter(|(name, _)| name.is_word())?;
    if returns
        .iter()
        .any(|it| ["=", "~", "operator"].contains(&it.text) || CLASS_WORDS.contains(&it.text))
        || name.text == "operator"
    {
        return None;
    }
    let type_of = |tokens: &[Token<'a>]| {
        let words = tokens.iter().flat_map(|it| expand(it.text));
        spelled(words.filter(|word| !MODIFIERS.contains(word) && *word != ":"))
    };
    let close = closing(head, open).max(open + 1);
    let parameter = |tokens: &[Token<'a>]| {
        let declared = tokens.split(|it| it.text == "=").next()?;
        // An array's brackets may follow its name.
        let at = declared.iter().rposition(Token::is_word).filter(|at| *at > 0)?;
        Some((declared[at].text, type_of(&[&declared[..at], &declared[at + 1..]].concat())))
    };
    let after = head.get(close + 1..).unwrap_or_default();
    let trailing = after.windows(2).position(|it| it[0].text == "-" && it[1].text == ">");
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
        is_public,
        is_constructor,
        parameters: items(head.get(open + 1..close)?).into_iter().filter_map(parameter).collect(),
        returns: type_of(trailing.map_or(returns, |at| &after[at + 2..])),
        header: head[0].offset..if is_constructor { head.get(close)? } else { head.last()? }.end(),
        body: body.into(),
        blank,
    })
}
