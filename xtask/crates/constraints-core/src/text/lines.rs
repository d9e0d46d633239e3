//! Steps through a stdin-style input. Extra spaces and blank lines are allowed.

use xtask_model::text::wording::clip;

use super::error::ReadError;

#[derive(Clone, Copy)]
pub struct Lines<'a> {
    /// The text after the line that is being read.
    pub rest: &'a str,
    pub number: usize,
    /// What is left of the line being read.
    current: Option<&'a str>,
}

impl<'a> Lines<'a> {
    pub fn of(input: &'a str) -> Self {
        Self { rest: input, number: 0, current: None }
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.trim_start().is_empty()
    }

    fn next_line(&mut self) -> &'a str {
        let (line, rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
        (self.rest, self.number) = (rest, self.number + 1);
        line.trim_end_matches('\r')
    }

    /// What is left of the current line. If no line has been started, the next one that is not
    /// blank is started.
    pub fn current(&mut self) -> &'a str {
        while self.current.is_none() {
            let line = self.next_line();
            if !line.trim().is_empty() || self.rest.is_empty() {
                self.current = Some(line);
            }
        }
        self.current.unwrap_or_default()
    }

    pub fn word(&mut self) -> Result<&'a str, ReadError> {
        self.current();
        match self.word_or_nothing() {
            "" => Err(ReadError::new("it has too few values".into())),
            word => Ok(word),
        }
    }

    /// The next word, which is empty if the line has no more.
    pub fn word_or_nothing(&mut self) -> &'a str {
        let line = self.rest_of_line().trim_start();
        let (word, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        self.current = Some(rest);
        word
    }

    pub fn rest_of_line(&mut self) -> &'a str {
        let line = self.current.unwrap_or_else(|| self.next_line());
        self.current = Some("");
        line
    }

    pub fn finish_line(&mut self) -> Result<(), ReadError> {
        match self.current.take().map(str::trim) {
            Some("") => {}
            Some(rest) => {
                let message = format!("`{}` is left over", clip(rest, 40));
                return Err(ReadError::new(message));
            }
            // The line of an empty list may be missing.
            None if self.rest.lines().next().is_some_and(|line| line.trim().is_empty()) => {
                self.next_line();
            }
            None => {}
        }
        Ok(())
    }
}
