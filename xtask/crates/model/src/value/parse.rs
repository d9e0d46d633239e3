//! Reads values as a testcase box, a statement or a browser's clipboard spells them.

use anyhow::{Error, Result, anyhow};

use super::Value;
use crate::text::wording::{clip, is_zero_width, line_and_column};

const MAX_DEPTH: usize = 128;

/// Each way to open a string, with its way to close.
const QUOTES: &[(&str, &str)] = &[
    ("\"", "\""),
    ("'", "'"),
    ("“", "”"),
    ("‘", "’"),
    ("＂", "＂"),
    ("&quot;", "&quot;"),
    ("&#39;", "&#39;"),
];

/// Values separated by commas or white space, each with an optional `name =` that is ignored.
pub fn parse_values(text: &str) -> Result<Vec<Value>> {
    Ok(parse_values_at(text)?.0)
}

/// The values, and the byte offset at which each starts.
pub fn parse_values_at(text: &str) -> Result<(Vec<Value>, Vec<usize>)> {
    let mut parser = Parser { text, position: 0 };
    let (mut values, mut offsets) = (Vec::new(), Vec::new());
    while parser.peek().is_some() {
        parser.skip_name();
        offsets.push(parser.position);
        values.push(parser.value(0)?);
        parser.eat(',');
    }
    Ok((values, offsets))
}

struct Parser<'a> {
    text: &'a str,
    position: usize,
}

impl<'a> Parser<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.position..]
    }

    fn error(&self, cause: &str) -> Error {
        let (line, column) = line_and_column(self.text, self.position);
        anyhow!("line {line}, column {column}: {cause}")
    }

    fn unexpected(&self, wanted: &str) -> Error {
        match self.rest().lines().next() {
            Some(found) => self.error(&format!("expected {wanted}, found `{}`", clip(found, 20))),
            None => self.error(&format!("expected {wanted}, but the text ends")),
        }
    }

    /// The next character that is not space, in its ASCII form.
    fn peek(&mut self) -> Option<char> {
        loop {
            let byte = *self.text.as_bytes().get(self.position)?;
            if byte.is_ascii_graphic() {
                return Some(char::from(byte));
            }
            let character = self.rest().chars().next()?;
            if !character.is_whitespace() && !is_zero_width(character) {
                return Some(ascii_form(character));
            }
            self.position += character.len_utf8();
        }
    }

    fn advance(&mut self) -> Option<char> {
        let character = self.rest().chars().next()?;
        self.position += character.len_utf8();
        Some(character)
    }

    fn eat(&mut self, wanted: char) -> bool {
        if self.text.as_bytes().get(self.position) == Some(&(wanted as u8)) {
            self.position += 1;
            return true;
        }
        self.peek() == Some(wanted) && self.advance().is_some()
    }

    fn word(&mut self) -> &'a str {
        let rest = self.rest();
        let in_word = |byte: u8| byte.is_ascii_alphanumeric() || b"_.+-".contains(&byte);
        let length = rest.bytes().position(|byte| !in_word(byte)).unwrap_or(rest.len());
        self.position += length;
        &rest[..length]
    }

    fn skip_name(&mut self) {
        let start = self.position;
        if self.word().starts_with(|first: char| first.is_alphabetic() || first == '_')
            && self.eat('=')
        {
            self.peek();
        } else {
            self.position = start;
        }
    }

    fn value(&mut self, depth: usize) -> Result<Value> {
        match self.peek() {
            Some('[') => self.list(depth + 1),
            // LeetCode ends each level of a tree with this, where nodes point to their neighbours.
            Some('#') if depth > 0 => {
                self.advance();
                Ok(Value::Null)
            }
            Some('0'..='9' | '-') => self.plain_integer().map_or_else(|| self.scalar(), Ok),
            _ => match QUOTES.iter().find(|(open, _)| self.rest().starts_with(open)) {
                Some((open, close)) => self.string(open, close),
                None => self.scalar(),
            },
        }
    }

    fn list(&mut self, depth: usize) -> Result<Value> {
        if depth > MAX_DEPTH {
            return Err(self.error(&format!("lists nest deeper than the limit of {MAX_DEPTH}")));
        }
        self.advance();
        let mut items = Vec::new();
        while !self.eat(']') {
            items.push(self.value(depth)?);
            if !self.eat(',') && self.peek() != Some(']') {
                return Err(self.unexpected("`,` or `]`"));
            }
        }
        Ok(Value::List(items))
    }

    /// A fast path for a plain integer, which nearly every value of a large input is.
    fn plain_integer(&mut self) -> Option<Value> {
        let bytes = &self.text.as_bytes()[self.position..];
        let sign = usize::from(bytes[0] == b'-');
        let (mut end, mut magnitude) = (sign, 0i64);
        while let Some(digit @ b'0'..=b'9') = bytes.get(end) {
            magnitude = magnitude.checked_mul(10)?.checked_add(i64::from(digit - b'0'))?;
            end += 1;
        }
        let is_padded = end > sign + 1 && bytes[sign] == b'0';
        if end == sign || is_padded || !matches!(bytes.get(end), Some(b',' | b']' | b'\n')) {
            return None;
        }
        self.position += end;
        Some(Value::Int(i128::from(if sign == 1 { -magnitude } else { magnitude })))
    }

    fn scalar(&mut self) -> Result<Value> {
        let start = self.position;
        // `eat` also takes the other minus signs that typeset statements have.
        let negative = self.eat('-');
        let word = self.word();
        let is_signed_again = word.starts_with(['-', '+']);
        let is_integer = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
        // Some statements write bits this way, which must not be taken for decimal.
        if is_integer && word.len() > 1 && word.starts_with('0') {
            self.position = start;
            return Err(self.error("this number has leading zeros; write it in plain decimal"));
        }
        let value = match word {
            _ if is_signed_again => None,
            _ if is_integer => {
                word.parse().ok().map(|n: i128| Value::Int(if negative { -n } else { n }))
            }
            _ if negative => word.parse().ok().map(|x: f64| Value::Float(-x)),
            "null" | "None" => Some(Value::Null),
            "true" | "True" => Some(Value::Bool(true)),
            "false" | "False" => Some(Value::Bool(false)),
            "_" => Some(Value::Blank),
            _ => word.parse().ok().map(Value::Float),
        };
        value.ok_or_else(|| {
            self.position = start;
            if is_integer {
                self.error("this integer does not fit in 128 bits")
            } else {
                self.unexpected("a number, a \"string\", a [list], true, false or null")
            }
        })
    }

    fn string(&mut self, open: &str, close: &str) -> Result<Value> {
        let start = self.position;
        self.position += open.len();
        let mut text = String::new();
        while !self.rest().starts_with(close) {
            match self.advance() {
                Some('\\') => text.push(self.escape()?),
                Some('\n') | None => {
                    self.position = start;
                    return Err(self.error("this string is not closed on its line"));
                }
                Some(plain) => text.push(plain),
            }
        }
        self.position += close.len();
        Ok(Value::Text(text))
    }

    fn escape(&mut self) -> Result<char> {
        let backslash = self.position - 1;
        let escaped = match self.advance() {
            Some('n') => Some('\n'),
            Some('r') => Some('\r'),
            Some('t') => Some('\t'),
            Some('b') => Some('\u{8}'),
            Some('f') => Some('\u{c}'),
            Some('u') => self.unicode_escape(),
            itself => itself.filter(|itself| "\"'\\/".contains(*itself)),
        };
        escaped.ok_or_else(|| {
            self.position = backslash;
            self.error("this is not an escape; a backslash is written `\\\\`")
        })
    }

    fn unicode_escape(&mut self) -> Option<char> {
        let first = self.code_unit()?;
        if let Some(character) = char::from_u32(first.into()) {
            return Some(character);
        }
        // `first` is half of a surrogate pair.
        if !self.rest().starts_with("\\u") {
            return None;
        }
        self.position += 2;
        char::decode_utf16([first, self.code_unit()?]).next()?.ok()
    }

    fn code_unit(&mut self) -> Option<u16> {
        let unit = u16::from_str_radix(self.rest().get(..4)?, 16).ok()?;
        self.position += 4;
        Some(unit)
    }
}

/// The ASCII form of full-width and typeset punctuation.
fn ascii_form(character: char) -> char {
    match character {
        '，' | '、' => ',',
        '［' | '【' => '[',
        '］' | '】' => ']',
        '＝' => '=',
        '－' | '−' | '–' => '-',
        other => other,
    }
}
