//! What a function-style solution takes and returns, read from its source.

mod entry;
mod request;
mod types;

use anyhow::{Context, Result};
pub use entry::{Clues, find};
use quote::ToTokens;
use syn::{FnArg, Item, Pat, ReturnType};
pub use types::{Passing, Type};

#[derive(Clone)]
pub enum Signature {
    Function(Function),
    Design(Design),
}

#[derive(Clone)]
pub struct Function {
    pub name: String,
    /// Without `self`.
    pub parameters: Vec<Parameter>,
    pub returns: Type,
}

#[derive(Clone)]
pub struct Parameter {
    pub name: String,
    pub ty: Type,
    pub passing: Passing,
}

#[derive(Clone)]
pub struct Design {
    pub class: String,
    pub constructor: Function,
    pub methods: Vec<Method>,
}

#[derive(Clone)]
pub struct Method {
    pub name: String,
    /// Or why it cannot be called. That matters only if a case calls it: it may be a helper.
    pub function: Result<Function, String>,
}

impl Signature {
    /// Every type that goes in or comes out.
    pub fn types(&self) -> impl Iterator<Item = &Type> {
        let (first, methods) = match self {
            Self::Function(function) => (function, &[][..]),
            Self::Design(design) => (&design.constructor, &design.methods[..]),
        };
        let functions = methods.iter().flat_map(|method| &method.function).chain([first]);
        functions.flat_map(|function| {
            function.parameters.iter().map(|parameter| &parameter.ty).chain([&function.returns])
        })
    }
}

impl Function {
    /// The first `&mut` parameter and its index.
    pub fn changed_parameter(&self) -> Option<(usize, &Parameter)> {
        self.parameters.iter().enumerate().find(|(_, each)| each.passing == Passing::Mutable)
    }

    fn read(signature: &syn::Signature, items: &[Item]) -> Result<Self> {
        let mut function = Self::read_parameters(signature, items)?;
        if let ReturnType::Type(_, returns) = &signature.output {
            (function.returns, _) = types::read(returns, items).with_context(|| {
                format!("line {}: the result of `{}`", line(returns), function.name)
            })?;
        }
        Ok(function)
    }

    /// Leaves the result out, which suits a constructor.
    fn read_parameters(signature: &syn::Signature, items: &[Item]) -> Result<Self> {
        let function = signature.ident.to_string();
        let mut parameters = Vec::new();
        for input in &signature.inputs {
            let FnArg::Typed(input) = input else { continue };
            let name = match &*input.pat {
                Pat::Ident(binding) => binding.ident.to_string(),
                pattern => pattern.to_token_stream().to_string(),
            };
            let (ty, passing) = types::read(&input.ty, items).with_context(|| {
                format!("line {}: argument `{name}` of `{function}`", line(input))
            })?;
            parameters.push(Parameter { name, ty, passing });
        }
        Ok(Self { name: function, parameters, returns: Type::Unit })
    }
}

fn line(node: &impl syn::spanned::Spanned) -> usize {
    node.span().start().line
}

/// Whether two names are one, whatever their case convention: `getMin` is `get_min`.
fn same_name(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.trim_start_matches("r#").chars().filter(|&c| c != '_').flat_map(char::to_lowercase)
    }
    letters(a).eq(letters(b))
}
