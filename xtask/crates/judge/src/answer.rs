//! Which part of a function's call is its answer.

use anyhow::{Result, bail, ensure};
use xtask_model::checker::Answer;
use xtask_model::signature::{Function, Type};
use xtask_model::value::{Value, as_prefix, parse_values};
use xtask_workspace::cases::Case;
use xtask_workspace::config::Config;

/// The answer in a driver's reply, which has the returned value and then the changed argument.
pub fn select(answer: Answer, function: &Function, reply: &str) -> String {
    let (returned, argument) = reply.split_once('\n').unwrap_or_default();
    match answer {
        Answer::Return => returned.to_owned(),
        Answer::Argument => argument.trim_end().to_owned(),
        Answer::NodeValue => match returned.split(['[', ',', ']']).nth(1) {
            None | Some("") => "null".to_owned(),
            Some(first) => first.to_owned(),
        },
        Answer::Prefix => with_blanks(function, returned, argument),
    }
}

/// Which part of a call is the answer. `shape` reads every case, so it is called only if needed.
pub fn choose(config: &Config, function: &Function, shape: impl Fn() -> Shape) -> Answer {
    if let Some(answer) = config.answer {
        return answer;
    }
    let changes = function.changed_parameter().is_some();
    match &function.returns {
        Type::Unit if changes => Answer::Argument,
        Type::Int { .. } | Type::Bool if changes && shape() == Shape::List => Answer::Argument,
        Type::Int { .. } | Type::Any if changes && shape() == Shape::Prefix => Answer::Prefix,
        Type::List | Type::Tree if shape() == Shape::Integer => Answer::NodeValue,
        _ => Answer::Return,
    }
}

/// A prefix as LeetCode writes it: `2, nums = [1,2,_]`.
fn with_blanks(function: &Function, length: &str, array: &str) -> String {
    let mut array = parse_values(array).unwrap_or_default().pop().unwrap_or(Value::Null);
    if let (Value::List(items), Ok(length)) = (&mut array, length.parse()) {
        for item in items.iter_mut().skip(length) {
            *item = Value::Blank;
        }
    }
    let name = function.changed_parameter().map_or("", |(_, changed)| &changed.name);
    format!("{length}, {} = {array}", name.trim_start_matches("r#"))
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
    /// The shape of most cases, so that one odd case cannot change how the others are judged. In a
    /// tie, the judge's own samples win.
    pub fn commonest(cases: &[Case]) -> Self {
        let vote = |case: &Case| Some((Self::of(&case.read_expected().ok()?)?, case.is_sample()));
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
