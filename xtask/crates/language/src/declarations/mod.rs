//! Function style for C++, Python and Java, from a light reading of a source's declarations.
//!
//! It finds only the entry's name and types. Passing the values is left to each language's own
//! driver, and syntax errors to its compiler.

pub mod braces;
pub mod derived;
pub mod outline;

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use xtask_model::signature::{Clues, Signature, Type};
use xtask_model::site::{GENERIC, Site};

use self::derived::Header;
use super::derived::{Offer, Spelling};
use super::entry::{Access, Outline};
use super::scan::Token;
use super::{BuildError, FunctionStyle, Source};

/// A function at the top of a file, or a method of a class that is there.
#[derive(Default)]
pub struct Declaration<'a> {
    pub class: Option<&'a str>,
    pub name: &'a str,
    pub line: usize,
    pub access: Access,
    pub is_constructor: bool,
    /// Each name with its type, which is spelled by [`spelled`].
    pub parameters: Vec<(&'a str, String)>,
    pub returns: String,
    /// Where in the text it is, up to its body.
    pub header: Range<usize>,
    pub body: Vec<Token<'a>>,
    /// The space in the text that an unfinished body would take, and what would fill it.
    pub blank: Option<(Range<usize>, String)>,
}

/// What differs among the three languages.
pub trait Dialect {
    const PLACEHOLDER: &str;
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

    /// See [`FunctionStyle::caveat`].
    fn caveat(_code: &str, _site: &Site) -> Option<String> {
        None
    }

    /// Starter code with these headers, under the imports that `text` has.
    fn outline(text: &str, class: Option<&str>, headers: &[&str]) -> String;

    /// A function up to its body, as the site's starter code has it.
    fn header(header: &Header, is_design: bool) -> String;

    /// A solution's type as the site spells it. One that the judge supplies stays as it is.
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

impl<D: Dialect> FunctionStyle for D {
    fn signature(
        &self,
        source: &Source,
        site: &Site,
        clues: &Clues,
    ) -> Result<Signature, BuildError> {
        let outline = outline::of::<D>(&D::declarations(&source.text, site));
        let label = source.label();
        let entry = outline
            .find(clues, site.entry)
            .map_err(|error| BuildError::Compile(format!("{label}: {error}")))?;
        let mut signature = entry.signature().context(label)?;
        if let Signature::Function(function) = &mut signature {
            outline::mark_changed_parameter(function);
        }
        Ok(signature)
    }

    fn caveat(&self, code: &str, site: &Site) -> Option<String> {
        D::caveat(code, site)
    }

    fn adapter_template(&self) -> &'static str {
        D::ADAPTER
    }

    fn placeholder(&self) -> String {
        D::PLACEHOLDER.into()
    }

    fn recognizes(&self, text: &str) -> bool {
        D::recognizes(text)
    }

    fn complete(&self, starter: &str, site: &Site) -> Result<String> {
        let declarations = D::declarations(starter, site);
        ensure!(!declarations.is_empty(), "it declares no function; copy all of the starter code");
        let mut code = starter.to_owned();
        // From the last, so that each edit leaves the positions before it true.
        for (space, filling) in
            declarations.into_iter().rev().filter_map(|declaration| declaration.blank)
        {
            code.replace_range(space, &filling.replace("{}", D::UNFINISHED));
        }
        Ok(code)
    }

    fn is_blank(&self, code: &str) -> bool {
        let is_unfinished = |Declaration { body, .. }: &Declaration| {
            let mut statements = body.iter().skip_while(|token| token.text.starts_with('"'));
            let first = statements.next().map_or(0, |token| token.offset);
            body.last().is_some_and(|last| code[first..last.end()] == *D::UNFINISHED)
        };
        D::declarations(code, &GENERIC).iter().all(is_unfinished)
    }

    fn starter_of(&self, source: &Source, site: &Site, signature: &Signature) -> String {
        let declarations = D::declarations(&source.text, site);
        let own = outline::called(&declarations, source, signature);
        let headers: Vec<_> = own.iter().map(|each| &source.text[each.header.clone()]).collect();
        D::outline(&source.text, own.first().and_then(|first| first.class), &headers)
    }

    fn functions(&self, source: &Source, site: &Site) -> Option<Outline> {
        Some(outline::of::<D>(&D::declarations(&source.text, site)))
    }

    fn starter_with(&self, offer: &Offer, own: Option<&Source>, site: &Site) -> Option<String> {
        derived::starter::<D>(offer, own, site)
    }
}

/// Tokens with a space only between two words, as in `vector<long long>`.
pub fn spelled<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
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
