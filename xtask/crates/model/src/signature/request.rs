//! Checks a case against a signature, and writes it as the driver reads it.

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::{Design, Function, Signature, Type, same_name};
use crate::text::wording::{count, line_and_column, listed, suggestion, tool};
use crate::value::{Value, as_calls, parse_values_at, to_lines};

impl Signature {
    /// The text that a driver is sent for a case.
    pub fn request(&self, input: &str) -> Result<String> {
        let (values, offsets) = parse_values_at(input)?;
        match self {
            Self::Function(function) => {
                let place =
                    |index: usize| format!("line {}, ", line_and_column(input, offsets[index]).0);
                check_call(function, &values, &place)?;
                Ok(to_lines(&values))
            }
            Self::Design(design) => design_request(design, &values),
        }
    }
}

impl Function {
    /// The request for a call with these arguments.
    pub fn request(&self, arguments: &[Value]) -> Result<String> {
        check_call(self, arguments, &|_| String::new())?;
        Ok(to_lines(arguments))
    }
}

impl Type {
    /// Fails, with the place and the reason, unless `value` is of this type.
    pub fn admit(&self, value: &Value) -> Result<()> {
        match check(self, value, &mut None) {
            Ok(()) => Ok(()),
            Err(Misfit { path, cause }) if path.is_empty() => bail!(cause),
            Err(Misfit { path, cause }) => bail!("at {path}: {cause}"),
        }
    }
}

fn design_request(design: &Design, values: &[Value]) -> Result<String> {
    let class = &design.class;
    let (names, argument_lists) = as_calls(values).with_context(|| {
        format!(
            "`{class}` takes two lists: method names, as in [\"{class}\",...], and their arguments"
        )
    })?;
    ensure!(
        names.len() == argument_lists.len(),
        "there are {} but {}",
        count(names.len(), "method name"),
        count(argument_lists.len(), "argument list")
    );
    ensure!(
        names.first().is_some_and(|first| same_name(first, class)),
        "the first call must construct `{class}`; rename the class if the case has it right"
    );

    let mut request = String::new();
    for (index, (name, mut arguments)) in names.iter().zip(argument_lists).enumerate() {
        let call = || format!("call {} (`{name}`)", index + 1);
        let (method, function) = match index {
            0 => (None, &design.constructor),
            _ => find_method(design, name).with_context(call)?,
        };
        // Older statements write a call without arguments as `[null]`.
        if function.parameters.is_empty() && arguments == [Value::Null] {
            arguments = &[];
        }
        check_call(function, arguments, &|_| String::new()).with_context(call)?;
        request += &match method {
            None => format!("{}{}\n", to_lines(arguments), names.len() - 1),
            Some(method) => format!("{method}\n{}", to_lines(arguments)),
        };
    }
    Ok(request)
}

fn find_method<'a>(design: &'a Design, name: &str) -> Result<(Option<usize>, &'a Function)> {
    // A private method such as `_get` has the same letters as `get`, which is preferred.
    let matching =
        design.methods.iter().enumerate().filter(|(_, each)| same_name(&each.name, name));
    let best = matching.min_by_key(|(_, each)| each.name.len() - each.name.trim_matches('_').len());
    let (index, method) = best.with_context(|| {
        let names = design.methods.iter().map(|method| method.name.as_str());
        format!("`{}` has no such method{}", design.class, suggestion(name, names))
    })?;
    Ok((Some(index), method.function.as_ref().map_err(|why| anyhow!("the solution, {why}"))?))
}

/// `place` says where the argument with an index is, to start an error with.
fn check_call(
    function: &Function,
    values: &[Value],
    place: &dyn Fn(usize) -> String,
) -> Result<()> {
    let parameters = &function.parameters;
    ensure!(
        values.len() == parameters.len(),
        "`{}` takes {} ({}) but the case has {}; write one value for each. If that is the wrong \
         function, set `entry` in problem.toml. If the judge builds the arguments from the case, \
         the problem needs an adapter, which `{} new PROBLEM --helper adapter` starts",
        function.name,
        count(parameters.len(), "argument"),
        listed(parameters.iter().map(|parameter| &parameter.name)),
        values.len(),
        tool()
    );
    let mut first_tree = None;
    for (index, (parameter, value)) in parameters.iter().zip(values).enumerate() {
        if let Err(Misfit { path, cause }) = check(&parameter.ty, value, &mut first_tree) {
            bail!(
                "{}argument `{}{path}`: {cause}; correct the case or the signature",
                place(index),
                parameter.name
            );
        }
    }
    Ok(())
}

struct Misfit {
    /// Such as `[2][0]`.
    path: String,
    cause: String,
}

/// An integer may stand for a node of `first_tree`, which is the first tree among the arguments.
fn check<'a>(
    ty: &Type,
    value: &'a Value,
    first_tree: &mut Option<&'a [Value]>,
) -> Result<(), Misfit> {
    let misfit = |cause: String| Err(Misfit { path: String::new(), cause });
    match (ty, value) {
        (Type::Int { name, min, max }, Value::Int(integer)) if !(min..=max).contains(&integer) => {
            misfit(format!("{integer} does not fit in {name}"))
        }
        (Type::Any, _)
        | (Type::Int { .. }, Value::Int(_))
        | (Type::Float { .. }, Value::Int(_) | Value::Float(_))
        | (Type::Bool, Value::Bool(_))
        | (Type::String, Value::Text(_))
        | (Type::List | Type::Tree | Type::Optional(_), Value::Null) => Ok(()),
        (Type::Optional(item), _) => check(item, value, first_tree),
        (Type::Char, Value::Text(text)) if text.chars().count() == 1 => Ok(()),
        (Type::Vec(item), Value::List(items)) => {
            check_each(items, |value| check(item, value, first_tree))
        }
        (Type::List, Value::List(items)) => {
            check_each(items, |value| check(&Type::I32, value, &mut None))
        }
        (Type::Tree, Value::List(slots)) => {
            first_tree.get_or_insert(slots);
            let mut open_slots = 1usize;
            check_each(slots, |slot| {
                if *slot == Value::Null {
                    open_slots = open_slots.saturating_sub(1);
                } else if open_slots == 0 {
                    return misfit(format!("the node {} has no parent", slot.brief()));
                } else {
                    open_slots += 1;
                    check(&Type::I32, slot, &mut None)?;
                }
                Ok(())
            })
        }
        (Type::Tree, Value::Int(wanted)) => match first_tree {
            Some(slots) if slots.contains(value) => Ok(()),
            _ => misfit(format!("no node of an earlier tree has the value {wanted}")),
        },
        _ => misfit(format!("expected {}, found {}", described(ty), value.brief())),
    }
}

fn described(ty: &Type) -> &'static str {
    match ty {
        Type::Unit => "nothing",
        Type::Any => "a value",
        Type::Bool => "bool",
        Type::Char => "char",
        Type::String => "a string",
        Type::Int { name, .. } | Type::Float { name } => name,
        Type::Vec(_) => "a list",
        Type::Optional(item) => described(item),
        Type::List => "a linked list such as [1,2]",
        Type::Tree => "a tree such as [1,null,2]",
    }
}

fn check_each<'a>(
    items: &'a [Value],
    mut check: impl FnMut(&'a Value) -> Result<(), Misfit>,
) -> Result<(), Misfit> {
    for (index, item) in items.iter().enumerate() {
        if let Err(Misfit { path, cause }) = check(item) {
            return Err(Misfit { path: format!("[{index}]{path}"), cause });
        }
    }
    Ok(())
}
