//! What counts as an answer, and how answers compare.

use std::fmt;

use crate::signature::{Function, Type};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Checker {
    Lines,
    Tokens,
    Float,
    Values,
    AnyOrder,
    AnyOrderNested,
}

impl Checker {
    pub const NAMES: &[(&str, Self)] = &[
        ("lines", Self::Lines),
        ("tokens", Self::Tokens),
        ("float", Self::Float),
        ("values", Self::Values),
        ("any-order", Self::AnyOrder),
        ("any-order-nested", Self::AnyOrderNested),
    ];
}

impl fmt::Display for Checker {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let entry = Self::NAMES.iter().find(|(_, checker)| checker == self);
        f.write_str(entry.ok_or(fmt::Error)?.0)
    }
}

/// Which part of a function's call is its answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    Return,
    Argument,
    Prefix,
    NodeValue,
}

impl Answer {
    pub const NAMES: &[(&str, Self)] = &[
        ("return", Self::Return),
        ("argument", Self::Argument),
        ("prefix", Self::Prefix),
        ("node-value", Self::NodeValue),
    ];

    /// The type of the changed argument or of the returned value, whichever holds the answer.
    pub fn type_in(self, function: &Function) -> &Type {
        match (self, function.changed_parameter()) {
            (Self::Argument | Self::Prefix, Some((_, changed))) => &changed.ty,
            _ => &function.returns,
        }
    }
}
