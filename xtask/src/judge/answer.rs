//! Which part of a function's call is its answer.

use anyhow::{Result, bail, ensure};

use super::Judge;
use crate::language::Program;
use crate::model::checker::Answer;
use crate::model::signature::{Function, Type};
use crate::model::value::{Value, as_prefix, parse_values};
use crate::workspace::cases::Case;

impl Judge<'_> {
    pub(super) fn answer_of(&self, function: &Function) -> Answer {
        let sample = || self.sample_answer.get_or_init(|| self.first_values(Case::read_expected));
        self.config.answer.unwrap_or_else(|| infer(function, sample()))
    }

    /// The answer in a driver's reply, which has the returned value and then the `&mut` argument.
    pub fn answer_in(&self, program: &Program, reply: Vec<u8>) -> Vec<u8> {
        let Some(function) = program.interface.function() else { return reply };
        let reply = String::from_utf8_lossy(&reply);
        let (returned, argument) = reply.split_once('\n').unwrap_or_default();
        let selected = match self.answer_of(function) {
            Answer::Return => returned.to_owned(),
            Answer::Argument => argument.trim_end().to_owned(),
            Answer::NodeValue => {
                let first = returned.split(['[', ',', ']']).nth(1);
                first.filter(|val| !val.is_empty()).unwrap_or("null").to_owned()
            }
            Answer::Prefix => {
                let mut array = parse_values(argument).ok().and_then(|mut values| values.pop());
                if let (Some(Value::List(items)), Ok(length)) = (&mut array, returned.parse()) {
                    items.iter_mut().skip(length).for_each(|item| *item = Value::Blank);
                }
                let name = function.changed_parameter().map_or("", |(_, changed)| &changed.name);
                format!(
                    "{returned}, {} = {}",
                    name.trim_start_matches("r#"),
                    array.unwrap_or(Value::Null)
                )
            }
        };
        (selected + "\n").into_bytes()
    }
}

pub fn has_trees(answer: Answer, function: &Function) -> bool {
    let ty = match (answer, function.changed_parameter()) {
        (Answer::Argument, Some((_, changed))) => &changed.ty,
        _ => &function.returns,
    };
    *ty.innermost() == Type::Tree
}

fn infer(function: &Function, sample: &[Value]) -> Answer {
    let changes = function.changed_parameter().is_some();
    match (&function.returns, sample) {
        (Type::Unit, _) | (Type::Int { .. } | Type::Bool, [Value::List(_)]) if changes => {
            Answer::Argument
        }
        (Type::Int { .. }, _) if changes && as_prefix(sample).is_some() => Answer::Prefix,
        (Type::List | Type::Tree, [Value::Int(_)]) => Answer::NodeValue,
        _ => Answer::Return,
    }
}

pub fn check_possible(answer: Answer, function: &Function) -> Result<()> {
    let changed = function.changed_parameter().map(|(_, parameter)| &parameter.ty);
    let (possible, needs) = match (answer, &function.returns) {
        (Answer::Return, Type::Unit) if changed.is_none() => {
            bail!("`{}` has no answer: give it a return type or a `&mut` argument", function.name)
        }
        (Answer::Return, _) => return Ok(()),
        (Answer::Argument, _) => (changed.is_some(), "a `&mut` argument"),
        (Answer::Prefix, returns) => (
            matches!((returns, changed), (Type::Int { .. }, Some(Type::Vec(_)))),
            "a `&mut Vec` argument and a returned length",
        ),
        (Answer::NodeValue, returns) => {
            (matches!(returns, Type::List | Type::Tree), "a returned node")
        }
    };
    ensure!(possible, "`answer` in problem.toml needs {needs}, which `{}` lacks", function.name);
    Ok(())
}
