//! A file as it is written. What its names mean is decided later.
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
mod source;
mod statement;
mod term;
mod tokens;

use std::str::FromStr;

use anyhow::anyhow;

use self::source::SourceLine;
use self::tokens::Tokens;
use crate::error::{Error, ErrorKind};

pub use self::layout::{Content, Ending, Entry, Item, Layout};
pub use self::statement::{GraphKind, Property, Set, Statement};
pub use self::term::{Chain, Comparison, Path, Step, Term};
pub use xtask_constraints_core::range::Operator;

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
    /// `~ statement`: generated inputs satisfy the statement, and a case may break it.
    Guessed(Statement),
}

/// `parameters: nums, k`, or `parameters of put: key, value`: what the file calls a function's
/// parameters, in order, whatever the solution calls them.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameters {
    /// The method that the line is about. `None` means the function, or a design problem's
    /// constructor.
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
        let line = SourceLine::of(number, line);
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
            let parsed = parse_line(line)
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

fn parse_line(source: &SourceLine) -> anyhow::Result<Line> {
    let tokens = &mut Tokens::of(source.text)?;
    let line = if tokens.has(":") && tokens.eat("parameters") {
        Line::Parameters(parameters(tokens)?)
    } else if source.is_guess {
        Line::Guessed(statement::statement(tokens)?)
    } else {
        Line::Stated(statement::statement(tokens)?)
    };
    tokens.end()?;
    Ok(line)
}

fn parameters(tokens: &mut Tokens) -> anyhow::Result<Parameters> {
    let method = if tokens.eat("of") { Some(tokens.name()?) } else { None };
    tokens.expect(":")?;
    let names = if tokens.left() == 0 { Vec::new() } else { tokens.list(Tokens::name)? };
    Ok(Parameters { method, names })
}

/// Reads the whole text with `read`. Fails if anything is left over.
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
