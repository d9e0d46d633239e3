//! Reads a Rust function's types, as far as a driver can pass and print them.

use anyhow::{Context, Result};
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{FnArg, GenericArgument, Item, Pat, PathArguments, ReturnType};
use xtask_model::signature::{Function, Parameter, Passing, Type};

use super::syntax::declares_type;
use crate::adapter::NEEDS_ADAPTER;

macro_rules! integers {
    ($($int:ident)*) => {
        &[$(Type::Int { name: stringify!($int), min: $int::MIN as i128, max: $int::MAX as i128 }),*]
    };
}

pub const INTEGERS: &[Type] = integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 usize);

/// Aliases deeper than this are taken to be circular.
const MAX_DEPTH: usize = 32;

/// A type as Rust writes it.
pub fn spelled(ty: &Type) -> String {
    match ty {
        Type::Unit => "()".into(),
        Type::Any => "Value".into(),
        Type::Bool => "bool".into(),
        Type::Char => "char".into(),
        Type::String => "String".into(),
        Type::Int { name, .. } | Type::Float { name } => (*name).into(),
        Type::Vec(item) => format!("Vec<{}>", spelled(item)),
        Type::Optional(item) => format!("Option<{}>", spelled(item)),
        Type::List => "Option<Box<ListNode>>".into(),
        Type::Tree => "Option<Rc<RefCell<TreeNode>>>".into(),
    }
}

pub fn read_function(signature: &syn::Signature, items: &[Item]) -> Result<Function> {
    let mut function = read_parameters(signature, items)?;
    if let ReturnType::Type(_, returns) = &signature.output {
        (function.returns, _) = read(returns, items).with_context(|| {
            format!("line {}: the result of `{}`", line(returns), function.name)
        })?;
    }
    Ok(function)
}

/// Reads a function without its result type, as is needed for a constructor.
pub fn read_parameters(signature: &syn::Signature, items: &[Item]) -> Result<Function> {
    let function = signature.ident.to_string();
    let mut parameters = Vec::new();
    for input in &signature.inputs {
        let FnArg::Typed(input) = input else { continue };
        let name = match &*input.pat {
            Pat::Ident(binding) => binding.ident.to_string(),
            pattern => pattern.to_token_stream().to_string(),
        };
        let (ty, passing) = read(&input.ty, items)
            .with_context(|| format!("line {}: argument `{name}` of `{function}`", line(input)))?;
        parameters.push(Parameter { name, ty, passing });
    }
    Ok(Function { name: function, parameters, returns: Type::Unit })
}

fn line(node: &impl Spanned) -> usize {
    node.span().start().line
}

/// `items` are searched for type aliases.
fn read(ty: &syn::Type, items: &[Item]) -> Result<(Type, Passing)> {
    let (owned, passing) = match ty {
        syn::Type::Reference(to) if to.mutability.is_some() => (&*to.elem, Passing::Mutable),
        syn::Type::Reference(to) => (&*to.elem, Passing::Shared),
        _ => (ty, Passing::Owned),
    };
    let known = Aliases(items).read(owned, 0).with_context(|| {
        format!(
            "the type `{}` is not supported; use integers, floats, bool, char, String, Vec, \
             Option<Box<ListNode>> or Option<Rc<RefCell<TreeNode>>>; {NEEDS_ADAPTER}",
            ty.span().source_text().unwrap_or_default()
        )
    })?;
    Ok((known, passing))
}

struct Aliases<'a>(&'a [Item]);

impl<'a> Aliases<'a> {
    fn read(&self, ty: &'a syn::Type, depth: usize) -> Option<Type> {
        if depth > MAX_DEPTH {
            return None;
        }
        let vec_of = |item| Some(Type::Vec(Box::new(self.read(item, depth + 1)?)));
        match ty {
            syn::Type::Tuple(tuple) if tuple.elems.is_empty() => return Some(Type::Unit),
            syn::Type::Slice(slice) => return vec_of(&slice.elem),
            _ => {}
        }
        let (name, argument) = self.head(ty)?;
        match name.as_str() {
            "bool" => Some(Type::Bool),
            "char" => Some(Type::Char),
            "String" | "str" => Some(Type::String),
            "f32" => Some(Type::Float { name: "f32" }),
            "f64" => Some(Type::Float { name: "f64" }),
            "Value" if !declares_type(self.0, "Value") => Some(Type::Any),
            "Vec" => vec_of(argument?),
            _ if self.nests(ty, &["Option", "Box", "ListNode"]) => Some(Type::List),
            _ if self.nests(ty, &["Option", "Rc", "RefCell", "TreeNode"]) => Some(Type::Tree),
            "Option" => match self.read(argument?, depth + 1)? {
                item @ (Type::Int { .. } | Type::Float { .. } | Type::Bool) => {
                    Some(Type::Optional(Box::new(item)))
                }
                _ => None,
            },
            _ => INTEGERS.iter().find(|integer| spelled(integer) == name).cloned(),
        }
    }

    /// Whether `ty` is `A<B<C>>` for the names `[A, B, C]`.
    fn nests(&self, ty: &'a syn::Type, names: &[&str]) -> bool {
        let Some((name, argument)) = self.head(ty) else { return false };
        match (names, argument) {
            ([innermost], _) => name == *innermost,
            ([outer, inner @ ..], Some(argument)) => name == *outer && self.nests(argument, inner),
            _ => false,
        }
    }

    /// A named type's name and first argument, once aliases are followed.
    fn head(&self, mut ty: &'a syn::Type) -> Option<(String, Option<&'a syn::Type>)> {
        for _ in 0..MAX_DEPTH {
            let syn::Type::Path(path) = ty else { return None };
            let last = path.path.segments.last()?;
            let aliased = self.0.iter().find_map(|item| match item {
                Item::Type(alias) if alias.ident == last.ident => Some(&*alias.ty),
                _ => None,
            });
            if let Some(aliased) = aliased {
                ty = aliased;
                continue;
            }
            let argument = match &last.arguments {
                PathArguments::AngleBracketed(list) => match list.args.first()? {
                    GenericArgument::Type(argument) => Some(argument),
                    _ => None,
                },
                _ => None,
            };
            return Some((last.ident.to_string(), argument));
        }
        None
    }
}
