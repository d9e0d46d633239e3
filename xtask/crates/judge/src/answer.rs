//! Which part of a function's call is its answer.

use anyhow::{Result, bail, ensure};
use xtask_language::Program;
use xtask_model::checker::Answer;
use xtask_model::signature::{Function, Type};
use xtask_model::value::{Value, as_prefix, parse_values};
use xtask_workspace::cases::Case;

use super::Judge;

impl Judge<'_> {
    pub(super) fn answer_of(&self, function: &Function) -> Answer {
        let shape = || *self.expected_shape.get_or_init(|| Shape::commonest(&self.cases));
        let changes = function.changed_parameter().is_some();
        self.config.answer.unwrap_or_else(|| match &function.returns {
            Type::Unit if changes => Answer::Argument,
            Type::Int { .. } | Type::Bool if changes && shape() == Shape::List => Answer::Argument,
            Type::Int { .. } | Type::Any if changes && shape() == Shape::Prefix => Answer::Prefix,
            Type::List | Type::Tree if shape() == Shape::Integer => Answer::NodeValue,
            _ => Answer::Return,
        })
    }

    /// The answer in a driver's reply, which has the returned value and then the changed argument.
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

pub fn type_of(answer: Answer, function: &Function) -> &Type {
    match (answer, function.changed_parameter()) {
        (Answer::Argument | Answer::Prefix, Some((_, changed))) => &changed.ty,
        _ => &function.returns,
    }
}

/// What an expected output looks like.
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Integer,
    List,
    Prefix,
    Other,
}

impl Shape {
    /// No one case decides, so adding one cannot change how the others are judged. In a tie,
    /// the judge's own samples win.
    fn commonest(cases: &[Case]) -> Self {
        let vote = |case: &Case| {
            Some((Self::of(&case.read_expected().ok()?)?, case.name.starts_with("sample-")))
        };
        let votes: Vec<_> = cases.iter().filter_map(vote).collect();
        let support = |shape: &Self| {
            let own = || votes.iter().filter(|(voted, _)| voted == shape);
            (own().count(), own().filter(|(_, is_sample)| *is_sample).count())
        };
        votes.iter().rev().map(|(shape, _)| *shape).max_by_key(support).unwrap_or(Self::Other)
    }

    /// `None` for `null`, which any kind of answer may be.
    fn of(expected: &str) -> Option<Self> {
        Some(match &parse_values(expected).ok()?[..] {
            [Value::Null] => return None,
            [Value::Int(_)] => Self::Integer,
            [Value::List(_)] => Self::List,
            values if as_prefix(values).is_some() => Self::Prefix,
            _ => Self::Other,
        })
    }
}

pub fn check_possible(answer: Answer, function: &Function) -> Result<()> {
    let changed = function.changed_parameter().map(|(_, parameter)| &parameter.ty);
    let (possible, needs) = match (answer, &function.returns) {
        (Answer::Return, Type::Unit) if changed.is_none() => {
            bail!(
                "`{}` has no answer: give it a return type or an argument to change (`&mut` in Rust)",
                function.name
            )
        }
        (Answer::Return, _) => return Ok(()),
        (Answer::Argument, _) => (changed.is_some(), "an argument to change (`&mut` in Rust)"),
        (Answer::Prefix, returns) => (
            matches!(
                (returns, changed),
                (Type::Int { .. } | Type::Any, Some(Type::Vec(_) | Type::Any))
            ),
            "a list to change and a returned length",
        ),
        (Answer::NodeValue, returns) => {
            (matches!(returns, Type::List | Type::Tree | Type::Any), "a returned node")
        }
    };
    ensure!(possible, "`answer` in problem.toml needs {needs}, which `{}` lacks", function.name);
    Ok(())
}
