//! How a case reaches a program, and how its answer comes back.

use std::borrow::Cow;

use anyhow::{Result, bail, ensure};

use crate::compile::signature::{Function, Signature, Type};
use crate::model::value::{Value, as_prefix, parse_values, to_lines};
use crate::problem::config::Answer;

#[derive(Clone)]
pub enum Convention {
    /// The input on stdin, and the answer on stdout.
    Stdio,
    /// A function-style command: a JSON value a line, and the answer as the last line.
    JsonLines,
    /// A generator's driver, whose bytes are its own business.
    Raw,
    Driver {
        signature: Signature,
        answer: Answer,
    },
}

impl Convention {
    /// `sample` is the first case's expected output, which settles what a signature leaves open.
    pub fn driver(
        signature: Signature,
        configured: Option<Answer>,
        sample: &[Value],
    ) -> Result<Self> {
        let answer = match &signature {
            Signature::Function(function) => {
                let answer = configured.unwrap_or_else(|| infer(function, sample));
                check_possible(answer, function)?;
                answer
            }
            Signature::Design(_) => Answer::Return,
        };
        Ok(Self::Driver { signature, answer })
    }

    /// What to send the program. Fails if the input does not fit.
    pub fn request<'a>(&self, input: &'a str) -> Result<Cow<'a, str>> {
        Ok(match self {
            Self::Stdio | Self::Raw => input.into(),
            Self::JsonLines => to_lines(&parse_values(input)?).into(),
            Self::Driver { signature, .. } => signature.request(input)?.into(),
        })
    }

    /// Whether one request serves both, which spares parsing an input twice.
    pub fn reads_like(&self, other: &Self) -> bool {
        let parameters = |convention: &Self| match convention {
            Self::Driver { signature: Signature::Function(function), .. } => Some(
                function
                    .parameters
                    .iter()
                    .map(|parameter| parameter.ty.clone())
                    .collect::<Vec<_>>(),
            ),
            _ => None,
        };
        parameters(self).is_some_and(|own| Some(own) == parameters(other))
    }

    /// Whether the answer comes in a driver's reply, leaving stdout to debug prints.
    pub fn replies(&self) -> bool {
        matches!(self, Self::Raw | Self::Driver { .. })
    }

    /// The answer in a reply, which has the returned value and then the `&mut` argument.
    pub fn select(&self, reply: Vec<u8>) -> Vec<u8> {
        let Self::Driver { signature: Signature::Function(function), answer } = self else {
            return reply;
        };
        let reply = String::from_utf8_lossy(&reply);
        let (returned, argument) = reply.split_once('\n').unwrap_or_default();
        let selected = match answer {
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

    /// `None` where the expected output decides.
    pub fn wants_prefix(&self) -> Option<bool> {
        match self {
            Self::Driver { answer, .. } => Some(*answer == Answer::Prefix),
            _ => None,
        }
    }

    pub fn answers_with_trees(&self) -> bool {
        let Self::Driver { signature: Signature::Function(function), answer } = self else {
            return false;
        };
        let ty = match (answer, function.changed_parameter()) {
            (Answer::Argument, Some((_, changed))) => &changed.ty,
            _ => &function.returns,
        };
        *ty.innermost() == Type::Tree
    }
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

fn check_possible(answer: Answer, function: &Function) -> Result<()> {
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
