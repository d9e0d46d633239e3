//! What C++, Python and Java each supply to the reader of declarations.

use xtask_model::signature::Type;
use xtask_model::site::Site;

use super::declaration::Declaration;
use crate::offer::Spelling;

pub trait Syntax {
    /// The statement that stands for a body that is still to be written.
    const UNFINISHED: &str;
    /// The types that a driver can pass, for a message.
    const SUPPORTED: &str;
    const ADAPTER: &str;
    const COMMENT: &str = "//";
    const SPELLING: Spelling;

    fn recognizes(text: &str) -> bool;

    fn declarations<'a>(text: &'a str, site: &Site) -> Vec<Declaration<'a>>;

    fn read_type(spelled: &str) -> Option<Type>;

    /// See [`crate::FunctionStyle::caveat`].
    fn caveat(_code: &str, _site: &Site) -> Option<String> {
        None
    }

    /// Starter code with these headers, under the imports that `text` has.
    fn starter(text: &str, class: Option<&str>, headers: &[&str]) -> String;

    /// A function up to its body, as the site's starter code has it.
    fn header(header: &Header, is_design: bool) -> String;

    /// A solution's type as the site spells it. A type that the judge supplies is not changed.
    fn respelled(spelled: &str) -> Option<String> {
        match Self::read_type(spelled) {
            Some(ty) => Self::SPELLING.of(&ty),
            None => Some(spelled.into()),
        }
    }

    /// A class's name, with any class of the judge's that it extends in `text`.
    fn with_base(class: &str, _text: &str) -> String {
        class.into()
    }
}

/// A function with its types spelled in the language that it is to be written in.
pub struct Header {
    /// For a constructor, the name of its class.
    pub name: String,
    /// Each name with its type.
    pub parameters: Vec<(String, String)>,
    /// `None` for a constructor.
    pub returns: Option<String>,
}

/// No real type is longer. This bounds the recursion of reading one.
const LONGEST_TYPE: usize = 200;

/// The `int` of `vector<int>`, for the ends `vector<` and `>`.
pub fn inside<'a>(spelled: &'a str, open: &str, close: &str) -> Option<&'a str> {
    spelled.strip_prefix(open)?.strip_suffix(close).filter(|inner| inner.len() < LONGEST_TYPE)
}

pub fn integer(name: &'static str, bits: u32, is_signed: bool) -> Type {
    let min = if is_signed { -(1 << (bits - 1)) } else { 0 };
    Type::Int { name, min, max: min + (1 << bits) - 1 }
}

/// The lines that start with one of `words`, and then a blank one.
pub fn lines_starting(text: &str, words: &[&str]) -> String {
    let lines = text.lines().filter(|line| {
        words.iter().any(|word| line.starts_with(word)) && !line.ends_with(['(', '\\'])
    });
    let lines: String = lines.map(|line| format!("{line}\n")).collect();
    if lines.is_empty() { lines } else { lines + "\n" }
}
