//! A function as it is written, with its types still as text.

use std::ops::Range;

use crate::entry::Access;
use crate::scan::Token;

/// A function at the top of a file, or a method of a class at the top of a file.
#[derive(Default)]
pub struct Declaration<'a> {
    pub class: Option<&'a str>,
    pub name: &'a str,
    pub line: usize,
    pub access: Access,
    pub is_constructor: bool,
    /// Each name with its type, which is spelled by [`joined`].
    pub parameters: Vec<(&'a str, String)>,
    pub returns: String,
    /// Where the function is in the text, without its body.
    pub header: Range<usize>,
    pub body: Vec<Token<'a>>,
    /// For an empty body: where it is in the text, and a replacement with `{}` for one statement.
    pub blank: Option<(Range<usize>, String)>,
}

/// Tokens with a space only between two words, as in `vector<long long>`.
pub fn joined<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let is_letter = |character: char| character.is_alphanumeric() || character == '_';
    let mut text = String::new();
    for word in words {
        if text.ends_with(is_letter) && word.starts_with(is_letter) {
            text.push(' ');
        }
        text += word;
    }
    text
}
