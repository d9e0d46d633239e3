//! Values in LeetCode's notation.

mod parse;

use std::fmt;

use xtask_runtime::Encode;

use crate::text::wording::clip;

pub use parse::{parse_values, parse_values_at};

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Null,
    /// The `_` of `2, nums = [1,2,_]`: an element that does not matter.
    Blank,
    Bool(bool),
    Int(i128),
    Float(f64),
    Text(String),
    List(Vec<Value>),
}

impl Value {
    pub fn as_list(&self) -> Option<&[Self]> {
        match self {
            Self::List(items) => Some(items),
            _ => None,
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Int(integer) => Some(integer as f64),
            Self::Float(float) => Some(float),
            _ => None,
        }
    }

    /// Short enough for a message.
    pub fn brief(&self) -> String {
        clip(&self.to_line(), 60).into_owned()
    }

    pub fn to_line(&self) -> String {
        let mut line = String::new();
        self.encode(&mut line);
        line
    }
}

impl Encode for Value {
    fn encode(&self, out: &mut String) {
        match self {
            Self::Null => ().encode(out),
            Self::Blank => out.push('_'),
            Self::Bool(flag) => flag.encode(out),
            Self::Int(integer) => out.push_str(itoa::Buffer::new().format(*integer)),
            Self::Float(float) => float.encode(out),
            Self::Text(text) => text.encode(out),
            Self::List(items) => items.encode(out),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.to_line())
    }
}

/// One value a line, as in LeetCode's testcase box.
pub fn to_lines(values: &[Value]) -> String {
    let mut lines = String::new();
    for value in values {
        value.encode(&mut lines);
        lines.push('\n');
    }
    lines
}

/// The length and the array of an answer written as `2, nums = [1,2,_]`.
pub fn as_prefix(values: &[Value]) -> Option<(i128, &[Value])> {
    match values {
        [Value::Int(length), Value::List(items)] => Some((*length, items)),
        _ => None,
    }
}

/// The method names and argument lists of a design problem's input.
pub fn as_calls(values: &[Value]) -> Option<(Vec<&str>, Vec<&[Value]>)> {
    let [Value::List(names), Value::List(arguments)] = values else { return None };
    let names = names.iter().map(Value::as_text).collect::<Option<_>>()?;
    Some((names, arguments.iter().map(Value::as_list).collect::<Option<_>>()?))
}

#[cfg(test)]
pub mod tests;
