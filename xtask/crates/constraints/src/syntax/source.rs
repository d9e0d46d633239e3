//! One line of the file, before it is parsed.

use crate::error::{Error, ErrorKind};

/// One line of the text, without its indentation and its `~`.
pub struct SourceLine<'a> {
    pub number: usize,
    pub indent: usize,
    pub is_guess: bool,
    pub text: &'a str,
}

impl<'a> SourceLine<'a> {
    pub fn of(number: usize, line: &'a str) -> Self {
        let indent_of = |text: &str| text.chars().take_while(|c| c.is_whitespace()).count();
        let Some(guess) = line.trim().strip_prefix('~') else {
            return Self { number, indent: indent_of(line), is_guess: false, text: line.trim() };
        };
        // A layout's line may have its `~` before its indentation, or after it.
        let indent = indent_of(line) + indent_of(guess).saturating_sub(1);
        Self { number, indent, is_guess: true, text: guess.trim() }
    }

    pub fn starts_layout(&self) -> bool {
        self.text.split('#').next().map(str::trim) == Some("input:")
    }

    pub fn error(&self, why: anyhow::Error) -> Error {
        Error::on_line(self.number, ErrorKind::Syntax, why)
    }
}
