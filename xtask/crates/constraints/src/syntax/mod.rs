//! A file as it is written. What its names mean is settled later.
//!
//! Every type here prints as text that the parser reads back, so a file can also be built:
//!
//! ```
//! use xtask_constraints::syntax::{Chain, Line, Path, Statement, Term};
//!
//! let length = Term::Path(Path::named("nums").length());
//! let bounds = Chain::between(Term::Integer(1), vec![length], "10**5".parse()?);
//! assert_eq!(Line::Guessed(Statement::Chain(bounds)).to_string(), "~ 1 <= nums.length <= 10^5");
//! # Ok::<(), xtask_constraints::Error>(())
//! ```

mod layout;
mod print;
mod statement;
mod term;
mod tokens;

use std::str::FromStr;

use anyhow::anyhow;

use self::tokens::Tokens;
use crate::{Error, ErrorKind};

pub use self::layout::{Content, Ending, Entry, Item, Layout};
pub use self::statement::{Chain, Comparison, GraphKind, Property, Set, Statement};
pub use self::term::{Path, Step, Term};
pub use crate::range::Operator;

const MAX_FILE_SIZE: usize = 64 << 10;

#[derive(Clone, Debug, PartialEq)]
pub enum Line {
    /// `# text`.
    Comment(String),
    /// `? text`: a promise that is not modelled.
    Unmodelled(String),
    /// `input:`, with all the lines under it.
    Layout(Layout),
    Parameters(Parameters),
    Stated(Statement),
    /// `~ statement`: it shapes generated inputs, and a case may break it.
    Guessed(Statement),
}

/// `parameters: nums, k`, or `parameters of put: key, value`: what the file calls a function's
/// parameters, in order, whatever the solution calls them.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameters {
    /// `None` for the function, or for a design problem's constructor.
    pub method: Option<String>,
    pub names: Vec<String>,
}

/// The lines that are not blank, each with its number.
pub fn parse(text: &str) -> Result<Vec<(usize, Line)>, Error> {
    if text.len() > MAX_FILE_SIZE {
        return Err(Error::new(0, ErrorKind::Syntax, "the file is over 64 KiB; shorten it"));
    }
    let (mut lines, mut code) = (Vec::new(), Vec::new());
    for (number, line) in (1..).zip(text.lines()) {
        let line = Source::of(number, line);
        if let Some(comment) = line.text.strip_prefix('#') {
            lines.push((number, Line::Comment(comment.trim().into())));
        } else if let Some(promise) = line.text.strip_prefix('?') {
            lines.push((number, Line::Unmodelled(promise.trim().into())));
        } else if !line.text.is_empty() {
            code.push(line);
        }
    }
    let mut rest = &code[..];
    while let [line, later @ ..] = rest {
        rest = later;
        if !line.starts_layout() {
            let parsed = line
                .parse()
                .map_err(|why| Error::in_statement(line.number, ErrorKind::Syntax, why));
            lines.push((line.number, parsed?));
            continue;
        }
        if lines.iter().any(|(_, earlier)| matches!(earlier, Line::Layout(_))) {
            return Err(line.error(anyhow!("there is a layout already; keep one")));
        }
        let body;
        (body, rest) = later.split_at(later.iter().take_while(|next| next.indent > 0).count());
        if body.is_empty() {
            return Err(line.error(anyhow!("indent the input's lines under `input:`")));
        }
        let is_guess = line.is_guess || body.iter().any(|inner| inner.is_guess);
        let layout = Layout { is_guess, entries: layout::block(body, 0)? };
        lines.push((line.number, Line::Layout(layout)));
    }
    lines.sort_by_key(|(number, _)| *number);
    Ok(lines)
}

/// One line of the text, without its indentation and its `~`.
struct Source<'a> {
    number: usize,
    indent: usize,
    is_guess: bool,
    text: &'a str,
}

impl<'a> Source<'a> {
    fn of(number: usize, line: &'a str) -> Self {
        let indent_of = |text: &str| text.chars().take_while(|c| c.is_whitespace()).count();
        let Some(guess) = line.trim().strip_prefix('~') else {
            return Self { number, indent: indent_of(line), is_guess: false, text: line.trim() };
        };
        // A layout's line may have its `~` before its indentation, or after it.
        let indent = indent_of(line) + indent_of(guess).saturating_sub(1);
        Self { number, indent, is_guess: true, text: guess.trim() }
    }

    fn starts_layout(&self) -> bool {
        self.text.split('#').next().map(str::trim) == Some("input:")
    }

    fn parse(&self) -> anyhow::Result<Line> {
        let tokens = &mut Tokens::of(self.text)?;
        let line = if tokens.has(":") && tokens.eat("parameters") {
            Line::Parameters(parameters(tokens)?)
        } else if self.is_guess {
            Line::Guessed(statement::statement(tokens)?)
        } else {
            Line::Stated(statement::statement(tokens)?)
        };
        tokens.end()?;
        Ok(line)
    }

    fn error(&self, why: anyhow::Error) -> Error {
        Error::on_line(self.number, ErrorKind::Syntax, why)
    }
}

fn parameters(tokens: &mut Tokens) -> anyhow::Result<Parameters> {
    let method = if tokens.eat("of") { Some(tokens.name()?) } else { None };
    tokens.expect(":")?;
    let names = if tokens.left() == 0 { Vec::new() } else { tokens.list(Tokens::name)? };
    Ok(Parameters { method, names })
}

/// Reads a text that holds one thing and nothing else.
fn parse_all<T>(text: &str, read: fn(&mut Tokens) -> anyhow::Result<T>) -> Result<T, Error> {
    let read_all = || {
        let tokens = &mut Tokens::of(text)?;
        let parsed = read(tokens)?;
        tokens.end()?;
        anyhow::Ok(parsed)
    };
    read_all().map_err(|why| Error::new(0, ErrorKind::Syntax, why.to_string()))
}

impl FromStr for Statement {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse_all(text, statement::statement)
    }
}

impl FromStr for Term {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse_all(text, term::term)
    }
}

impl FromStr for Path {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse_all(text, term::path)
    }
}

fn too_large() -> anyhow::Error {
    anyhow!("a number is over 10^30; a longer one is a word of digits, as in `N in \"0-9\"`")
}
