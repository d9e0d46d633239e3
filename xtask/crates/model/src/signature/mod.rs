//! What a function-style solution takes and returns, in whatever language it is written.

mod guess;
mod request;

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
    /// The error says why the method cannot be called. That matters only if a case calls it.
    pub function: Result<Function, String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Unit,
    Bool,
    Char,
    String,
    Int {
        name: &'static str,
        min: i128,
        max: i128,
    },
    Float {
        name: &'static str,
    },
    Vec(Box<Type>),
    /// A number or a `bool` that may be `null`.
    Optional(Box<Type>),
    List,
    Tree,
    /// Whatever the case holds, as for a Python parameter with no annotation.
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Passing {
    Owned,
    Shared,
    Mutable,
    /// The source does not say whether the function changes the argument.
    Open,
}

impl Type {
    pub const I32: Self = Self::Int { name: "i32", min: i32::MIN as i128, max: i32::MAX as i128 };

    /// The type without any `Vec` or `Optional` around it.
    pub fn innermost(&self) -> &Self {
        match self {
            Self::Vec(item) | Self::Optional(item) => item.innermost(),
            _ => self,
        }
    }
}

/// What helps to tell which function or class of a source is the one to call.
#[derive(Default)]
pub struct Clues {
    /// `entry` in `problem.toml`.
    pub entry: Option<String>,
    /// The class that the first case constructs, if it is a design problem's.
    pub class: Option<String>,
    /// How many values the first case has.
    pub arguments: Option<usize>,
}

impl Signature {
    /// The constructor first, for a design problem.
    pub fn functions_mut(&mut self) -> impl Iterator<Item = &mut Function> {
        let (first, methods) = match self {
            Self::Function(function) => (function, &mut [][..]),
            Self::Design(design) => (&mut design.constructor, &mut design.methods[..]),
        };
        [first].into_iter().chain(methods.iter_mut().flat_map(|method| &mut method.function))
    }

    /// The constructor first, for a design problem.
    pub fn functions(&self) -> impl Iterator<Item = &Function> {
        let (first, methods) = match self {
            Self::Function(function) => (function, &[][..]),
            Self::Design(design) => (&design.constructor, &design.methods[..]),
        };
        [first].into_iter().chain(methods.iter().flat_map(|method| &method.function))
    }

    /// Every type that goes in or comes out.
    pub fn types(&self) -> impl Iterator<Item = &Type> {
        self.functions().flat_map(|function| {
            function.parameters.iter().map(|parameter| &parameter.ty).chain([&function.returns])
        })
    }
}

impl Function {
    /// The first parameter that the function may change, and its index.
    pub fn changed_parameter(&self) -> Option<(usize, &Parameter)> {
        self.parameters
            .iter()
            .enumerate()
            .find(|(_, each)| matches!(each.passing, Passing::Mutable | Passing::Open))
    }
}

/// Whether two names are the same, whatever their case convention: `getMin` is `get_min`.
pub fn same_name(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.trim_start_matches("r#").chars().filter(|&c| c != '_').flat_map(char::to_lowercase)
    }
    letters(a).eq(letters(b))
}
