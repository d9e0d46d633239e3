//! What a function-style problem calls, read from a source and the cases. Nothing is built.

use anyhow::{Result, anyhow, ensure};
use xtask_language::{BuildError, Source, camel_case};
use xtask_model::checker::Answer;
use xtask_model::failure::Fault;
use xtask_model::signature::{Clues, Design, Signature, Type, same_name};
use xtask_model::site::Style;
use xtask_model::text::wording::{shown, tool};
use xtask_model::value::{Value, as_calls, parse_values};
use xtask_workspace::cases::{self, Case};
use xtask_workspace::config::Config;
use xtask_workspace::languages::RUST;
use xtask_workspace::{Helper, Problem};

use crate::answer::{self, Shape};

/// How many cases are read to learn what a signature leaves open.
const EXAMPLES: usize = 20;

/// The signature that the cases call, with the types that the source leaves open filled in.
///
/// For a design problem it has only the problem's own methods, spelled as the judge spells them.
pub fn signature_of(problem: &Problem, source: &Source) -> Result<Signature> {
    Ok(Called::read(problem, &cases::find(problem)?, source, &[])?.signature)
}

/// A typed `checker.rs` that accepts only the expected answer.
pub fn checker_template(problem: &Problem, source: &Source) -> Result<String> {
    let cases = cases::find(problem)?;
    let signature = Called::read(problem, &cases, source, &[])?.signature;
    let answer = match &signature {
        Signature::Function(function) => {
            answer::choose(&problem.config()?, function, || Shape::commonest(&cases))
        }
        Signature::Design(_) => Answer::Return,
    };
    Ok(xtask_language::checker_template(&signature, answer))
}

/// A signature without the methods that are only the solution's own helpers.
pub(crate) struct Called {
    pub signature: Signature,
    /// The methods that count as the problem's only because nothing in the source calls them.
    pub guessed: Vec<String>,
}

impl Called {
    /// `named` are methods that are known to be the problem's, though no case may call them.
    pub fn read(
        problem: &Problem,
        cases: &[Case],
        source: &Source,
        named: &[String],
    ) -> Result<Self> {
        let source = &with_adapter(problem, cases, source.clone())?;
        let clues = clues(&problem.config()?, cases);
        let mut signature =
            source.signature(problem.site(), &clues).map_err(|error| match error {
                BuildError::Fault(Fault::Setup(why)) | BuildError::Compile(why) => anyhow!(why),
                _ => anyhow!("cannot read the signature in {}", source.label()),
            })?;
        let inputs = example_inputs(cases);
        signature.fill_in(&inputs, false);
        let mut guessed = Vec::new();
        if let Signature::Design(design) = &mut signature {
            let calls = inputs.iter().filter_map(|input| as_calls(input));
            let mut known: Vec<_> = calls.flat_map(|(names, _)| names).collect();
            known.extend(named.iter().map(String::as_str));
            guessed = keep_own_methods(design, &known, source);
        }
        Ok(Self { signature, guessed })
    }
}

/// Keeps the methods that are `known`, and gives the names of the others that it keeps.
fn keep_own_methods(design: &mut Design, known: &[&str], source: &Source) -> Vec<String> {
    let tokens = source.adapter().unwrap_or(source).tokens();
    let is_only_declared = |name: &str| {
        let uses = tokens.windows(2).filter(|pair| pair[0].text == name && pair[1].text == "(");
        uses.count() <= 1
    };
    let mut guessed = Vec::new();
    design.methods.retain_mut(|method| {
        if method.name.starts_with('_') {
            return false;
        }
        let spelling = known.iter().find(|name| same_name(name, &method.name));
        let Ok(function) = &mut method.function else { return spelling.is_some() };
        if let Some(spelling) = spelling {
            function.name = (*spelling).into();
        } else if known.is_empty() || is_only_declared(&method.name) {
            if source.language_name() == RUST {
                function.name = camel_case(&method.name);
            }
            guessed.push(function.name.clone());
        } else {
            return false;
        }
        true
    });
    guessed
}

/// The source with the problem's adapter for its language. If only other languages have an adapter,
/// the source must be able to take the cases directly.
pub(crate) fn with_adapter(problem: &Problem, cases: &[Case], source: Source) -> Result<Source> {
    let source = source.with_adapter_of(problem)?;
    let Some(other) = problem.helper(Helper::Adapter) else { return Ok(source) };
    if source.adapter().is_some() || problem.site().style == Style::Stdin {
        return Ok(source);
    }
    let needs_none = match source.signature(problem.site(), &clues(&problem.config()?, cases)) {
        Ok(signature) => {
            let input = cases.iter().find_map(|case| case.read_input().ok());
            let mut parameters = signature.functions().flat_map(|function| &function.parameters);
            parameters.all(|parameter| *parameter.ty.innermost() != Type::Any)
                && input.is_none_or(|input| signature.request(&input).is_ok())
        }
        // The compiler explains a syntax error better.
        Err(error) => matches!(error, BuildError::Compile(_)),
    };
    let language = source.language_name();
    ensure!(
        needs_none,
        "this problem is called through an adapter, such as {}, and has none for {}; \
         `{} new {} --helper adapter --lang {language}` starts one",
        shown(&other),
        source.label(),
        tool(),
        problem.name
    );
    Ok(source)
}

fn values_of(case: &Case) -> Option<Vec<Value>> {
    parse_values(&case.read_input().ok()?).ok()
}

pub(crate) fn example_inputs(cases: &[Case]) -> Vec<Vec<Value>> {
    cases.iter().filter_map(values_of).take(EXAMPLES).collect()
}

pub(crate) fn clues(config: &Config, cases: &[Case]) -> Clues {
    let mut clues = Clues { entry: config.entry.clone(), ..Clues::default() };
    if let Some(input) = cases.iter().find_map(values_of) {
        clues.arguments = Some(input.len());
        if let Some((names, _)) = as_calls(&input) {
            clues.class = names.first().map(|&class| class.to_owned());
        }
    }
    clues
}
