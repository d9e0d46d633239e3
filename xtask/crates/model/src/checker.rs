//! What counts as an answer, and how answers compare.

use std::fmt;

use crate::signature::{Function, Type};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Checker {
    Lines,
    JoinedLines,
    Tokens,
    Float,
    Values,
    AnyOrder,
    AnyOrderInner,
    AnyOrderNested,
}

impl Checker {
    pub const NAMES: &[(&str, Self)] = &[
        ("lines", Self::Lines),
        ("joined-lines", Self::JoinedLines),
        ("tokens", Self::Tokens),
        ("float", Self::Float),
        ("values", Self::Values),
        ("any-order", Self::AnyOrder),
        ("any-order-inner", Self::AnyOrderInner),
        ("any-order-nested", Self::AnyOrderNested),
    ];

    /// Whether the outer list, or the lines, may come in any order.
    pub fn frees_outer_order(self) -> bool {
        matches!(self, Self::AnyOrder | Self::AnyOrderNested)
    }

    /// Whether the items of each inner list, or the words of each line, may come in any order.
    pub fn frees_inner_order(self) -> bool {
        matches!(self, Self::AnyOrderInner | Self::AnyOrderNested)
    }

    pub fn frees_order(self) -> bool {
        self.frees_outer_order() || self.frees_inner_order()
    }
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
