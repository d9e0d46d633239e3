//! Types from the values that examples hold, where no source states them.

use super::{Function, Signature, Type, same_name};
use crate::value::{Value, as_calls};

impl Type {
    pub const I64: Self = Self::Int { name: "i64", min: i64::MIN as i128, max: i64::MAX as i128 };

    /// With `has_chars`, strings that all have one character are characters.
    pub fn of_values(values: &[&Value], has_chars: bool) -> Self {
        if values.iter().any(|value| value.as_list().is_some()) {
            let items: Vec<_> =
                values.iter().filter_map(|value| value.as_list()).flatten().collect();
            if items.contains(&&Value::Null) {
                return Self::Tree;
            }
            return Self::Vec(Self::of_values(&items, has_chars).into());
        }
        let is_char =
            |value: &&Value| value.as_text().is_some_and(|text| text.chars().count() == 1);
        match values.first() {
            Some(_) if has_chars && values.iter().all(is_char) => Self::Char,
            Some(Value::Text(_)) => Self::String,
            Some(Value::Bool(_)) => Self::Bool,
            _ if values.iter().any(|value| matches!(value, Value::Float(_))) => {
                Self::Float { name: "f64" }
            }
            _ => Self::I64,
        }
    }
}

impl Signature {
    /// Guesses the types that the source does not state. With `has_chars`, that includes which strings are
    /// characters, which Python cannot say.
    pub fn fill_in(&mut self, inputs: &[Vec<Value>], has_chars: bool) {
        let design = match self {
            Self::Function(function) => {
                return function
                    .fill_in(&inputs.iter().map(Vec::as_slice).collect::<Vec<_>>(), has_chars);
            }
            Self::Design(design) => design,
        };
        let calls = inputs.iter().filter_map(|input| as_calls(input));
        let calls: Vec<_> =
            calls.flat_map(|(names, arguments)| names.into_iter().zip(arguments)).collect();
        let methods = design.methods.iter_mut().flat_map(|method| &mut method.function);
        let named = methods.map(|function| (function.name.clone(), function));
        for (name, function) in named.chain([(design.class.clone(), &mut design.constructor)]) {
            let own = calls.iter().filter(|(called, _)| same_name(called, &name));
            function.fill_in(&own.map(|(_, arguments)| *arguments).collect::<Vec<_>>(), has_chars);
        }
    }
}

impl Function {
    fn fill_in(&mut self, calls: &[&[Value]], has_chars: bool) {
        for (index, parameter) in self.parameters.iter_mut().enumerate() {
            let values: Vec<_> =
                calls.iter().filter_map(|arguments| arguments.get(index)).collect();
            let guess = Type::of_values(&values, has_chars);
            match (parameter.ty.innermost(), guess.innermost()) {
                (Type::Any, _) | (Type::String, Type::Char) => parameter.ty = guess,
                _ => {}
            }
        }
    }
}
