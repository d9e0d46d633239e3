//! A signature as `xtask_call.py` reads it.

use std::path::Path;

use serde_json::{Value, json};
use xtask_model::signature::{Function, Signature, Type};

use crate::Recipe;

/// The signature as JSON. `adapter_copy` is the cached copy of the source's adapter.
pub fn described(signature: &Signature, recipe: &Recipe, adapter_copy: Option<&Path>) -> String {
    let mut call = match signature {
        Signature::Function(entry) => json!({"function": function(entry)}),
        Signature::Design(design) => {
            let methods =
                design.methods.iter().map(|method| method.function.as_ref().ok().map(function));
            json!({"function": function(&design.constructor), "methods": methods.collect::<Value>()})
        }
    };
    let adapter = adapter_copy.zip(recipe.source.adapter());
    call["adapter"] =
        json!(adapter.map(|(copy, file)| [copy.to_string_lossy(), file.path.to_string_lossy()]));
    call["class"] = recipe.source.called_class(signature).into();
    call["prelude"] = recipe.site.has_prelude.into();
    call.to_string()
}

fn function(function: &Function) -> Value {
    json!({
        "name": function.name,
        "parameters": function.parameters.iter().map(|parameter| kind(&parameter.ty)).collect::<Value>(),
        "returns": kind(&function.returns),
        "changed": function.changed_parameter().map(|(index, _)| index),
    })
}

fn kind(ty: &Type) -> Value {
    match ty {
        Type::Vec(item) => json!([kind(item)]),
        Type::Optional(item) => kind(item),
        Type::List => "list".into(),
        Type::Tree => "tree".into(),
        Type::Int { .. } => "int".into(),
        Type::Float { .. } => "float".into(),
        Type::Bool | Type::Char | Type::String => "plain".into(),
        Type::Unit => "nothing".into(),
        Type::Any => "any".into(),
    }
}
