//! A value of any type, for checkers and adapters whose values have no one Rust type.

use std::fmt;
use std::ops::Index;

use crate::{Decode, Decoder, Encode};

/// Its accessors panic on a value of another kind.
#[derive(Clone, PartialEq, PartialOrd)]
pub enum Value {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
    List(Vec<Value>),
}

impl Value {
    #[track_caller]
    pub fn bool(&self) -> bool {
        let Self::Bool(flag) = self else { panic!("{self} is not true or false") };
        *flag
    }

    #[track_caller]
    pub fn int(&self) -> i64 {
        let Self::Int(integer) = self else { panic!("{self} is not an integer") };
        *integer
    }

    /// An integer is taken too.
    #[track_caller]
    pub fn float(&self) -> f64 {
        match *self {
            Self::Float(float) => float,
            Self::Int(integer) => integer as f64,
            _ => panic!("{self} is not a number"),
        }
    }

    #[track_caller]
    pub fn text(&self) -> &str {
        let Self::Text(text) = self else { panic!("{self} is not a string") };
        text
    }

    #[track_caller]
    pub fn list(&self) -> &[Self] {
        let Self::List(items) = self else { panic!("{self} is not a list") };
        items
    }
}

impl Index<usize> for Value {
    type Output = Self;

    #[track_caller]
    fn index(&self, index: usize) -> &Self {
        &self.list()[index]
    }
}

impl Decode for Value {
    fn decode(input: &mut Decoder) -> Self {
        if input.is_at("[") {
            return Self::List(Vec::decode(input));
        }
        if input.is_at("\"") {
            return Self::Text(String::decode(input));
        }
        let word: String = input.scalar();
        if let Ok(integer) = word.parse() {
            Self::Int(integer)
        } else if let Ok(float) = word.parse() {
            Self::Float(float)
        } else {
            word.parse().map_or(Self::Null, Self::Bool)
        }
    }
}

impl Encode for Value {
    fn encode(&self, out: &mut String) {
        match self {
            Self::Null => ().encode(out),
            Self::Bool(flag) => flag.encode(out),
            Self::Int(integer) => integer.encode(out),
            Self::Float(float) => float.encode(out),
            Self::Text(text) => text.encode(out),
            Self::List(items) => items.encode(out),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = String::new();
        self.encode(&mut text);
        f.write_str(&text)
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_is_read_and_prints_as_it_was_read() {
        let text = r#"[null,true,-3,2.50000,"a,]\"",[[],[7]]]"#;
        let value: Value = Decoder::new(text.into()).value();
        assert_eq!(value.to_string(), text);
        assert_eq!(value[0], Value::Null);
        assert!(value[1].bool());
        assert_eq!((value[2].int(), value[3].float(), value[4].text()), (-3, 2.5, "a,]\""));
        assert_eq!(value[5][1].list(), [Value::Int(7)]);
    }
}
