//! Splits source text into tokens, without comments. That is enough to compare two sources or to
//! find a declaration.

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    /// Lines count from 1.
    pub line: usize,
    /// Where the token starts in the text, in bytes.
    pub offset: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Comments {
    /// `//` and `/* */`. Single quotes hold one character.
    Slashes,
    /// `#`. Single quotes hold a string.
    Hash,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.offset + self.text.len()
    }

    /// 1 for a bracket that opens, -1 for one that closes, and 0 for any other token.
    pub fn nesting(&self) -> i32 {
        match self.text {
            "(" | "[" | "{" => 1,
            ")" | "]" | "}" => -1,
            _ => 0,
        }
    }

    pub fn is_word(&self) -> bool {
        self.text.starts_with(|first: char| first.is_alphabetic() || first == '_')
    }
}

/// The index of the token that closes the bracket at `open`, or else of the last token.
pub fn closing(tokens: &[Token], open: usize) -> usize {
    let mut depth = 0;
    let closes = |token: &Token| {
        depth += token.nesting();
        depth <= 0
    };
    tokens[open..].iter().position(closes).map_or(tokens.len() - 1, |length| open + length)
}

/// The items of a list, split at the commas that are in no bracket.
pub fn items<'a, 'b>(tokens: &'b [Token<'a>]) -> Vec<&'b [Token<'a>]> {
    let mut depth = 0;
    let separates = |token: &Token| {
        depth += i32::from("([{<".contains(token.text)) - i32::from(")]}>".contains(token.text));
        depth == 0 && token.text == ","
    };
    tokens.split(separates).filter(|item| !item.is_empty()).collect()
}

pub fn tokens(text: &str, comments: Comments) -> Vec<Token<'_>> {
    let (mut tokens, mut offset, mut line) = (Vec::new(), 0, 1);
    while let Some(first) = text[offset..].chars().next() {
        let rest = &text[offset..];
        let comment = comment_length(rest, comments);
        let length = comment.or_else(|| literal_length(rest, comments)).unwrap_or_else(|| {
            let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
            word.max(first.len_utf8())
        });
        if comment.is_none() && !first.is_whitespace() {
            tokens.push(Token { text: &rest[..length], line, offset });
        }
        line += rest[..length].matches('\n').count();
        offset += length;
    }
    tokens
}

fn comment_length(text: &str, comments: Comments) -> Option<usize> {
    let rest_of_line = || text.find('\n').unwrap_or(text.len());
    match comments {
        Comments::Hash if text.starts_with('#') => Some(rest_of_line()),
        Comments::Slashes if text.starts_with("//") => Some(rest_of_line()),
        Comments::Slashes => {
            let inside = text.strip_prefix("/*")?;
            Some(inside.find("*/").map_or(text.len(), |length| length + "/**/".len()))
        }
        Comments::Hash => None,
    }
}

fn literal_length(text: &str, comments: Comments) -> Option<usize> {
    // A raw string of C++.
    if let Some((mark, rest)) = text.strip_prefix("R\"").and_then(|rest| rest.split_once('('))
        && comments == Comments::Slashes
    {
        let end = format!("){mark}\"");
        return Some(text.len() - rest.len() + rest.find(&end)? + end.len());
    }
    let quote = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quote| text.starts_with(quote))?;
    // A character literal closes at once. A Rust lifetime or a C++ digit separator does not.
    let is_character = quote == "'" && comments == Comments::Slashes;
    let longest = if is_character && !text.starts_with("'\\") { 2 } else { usize::MAX };
    let mut characters = text.char_indices().skip(quote.len()).take(longest);
    while let Some((index, character)) = characters.next() {
        if character == '\\' {
            characters.next();
        } else if text[index..].starts_with(quote) {
            return Some(index + quote.len());
        }
    }
    None
}
