//! A problem's `constraints.txt`, bound to its signature.

use anyhow::{Context, Result};
use xtask_constraints::{self as constraints, Constraints, Generator};
use xtask_language::Source;
use xtask_model::cause::Cause;
use xtask_model::signature::{Signature, same_name};
use xtask_model::site::Style;
use xtask_model::text;
use xtask_model::text::wording::{shown, tool};
use xtask_model::value::{Value, as_calls, parse_values};
use xtask_workspace::Helper;

use super::{Judge, Submission};

/// How many cases are read to learn what a signature leaves open.
const EXAMPLES: usize = 20;

impl Judge<'_> {
    /// `None` if the problem has no such file.
    pub fn constraints(&self, submission: &Submission) -> Result<Option<Generator>, Cause> {
        let Some(path) = self.problem.helper(Helper::Constraints) else { return Ok(None) };
        let text = text::read(&path)?;
        let load = |signature: Option<&Signature>| {
            Constraints::parse(&text, signature).and_then(Generator::new)
        };
        let generator = if self.problem.site().style == Style::Function {
            let mut signature = self.called_signature(submission, &text)?;
            load(Some(&signature)).or_else(|error| {
                signature.fill_in(&self.example_inputs(), true);
                load(Some(&signature)).or(Err(error))
            })
        } else {
            load(None)
        };
        Ok(Some(generator.with_context(|| shown(&path))?))
    }

    fn example_inputs(&self) -> Vec<Vec<Value>> {
        let inputs =
            self.cases.iter().filter_map(|case| parse_values(&case.read_input().ok()?).ok());
        inputs.take(EXAMPLES).collect()
    }

    /// The `?` lines.
    pub fn unmodelled(&self) -> Vec<String> {
        let text = self.problem.helper(Helper::Constraints).and_then(|path| text::read(&path).ok());
        constraints::unmodelled(&text.unwrap_or_default())
    }

    /// The signature, without the methods that are only the solution's own helpers, and with the
    /// others spelled as the judge spells them. `constraints` may name one that no case calls.
    pub fn called_signature(
        &self,
        submission: &Submission,
        constraints: &str,
    ) -> Result<Signature, Cause> {
        let source = self.declaring_source(submission)?;
        let mut signature = source.signature(self.problem.site(), &self.clues())?;
        let inputs = self.example_inputs();
        signature.fill_in(&inputs, false);
        if let Signature::Design(design) = &mut signature {
            let mut called: Vec<_> =
                inputs.iter().filter_map(|it| as_calls(it)).flat_map(|it| it.0).collect();
            let has_calls = !called.is_empty();
            called.extend(
                constraints.split("calls(").skip(1).filter_map(|rest| rest.split(')').next()),
            );
            design.methods.retain_mut(|method| {
                let spelling = called.iter().find(|name| same_name(name, &method.name));
                if let (Some(spelling), Ok(function)) = (spelling, &mut method.function) {
                    function.name = (*spelling).into();
                }
                (spelling.is_some() || !has_calls && method.function.is_ok())
                    && !method.name.starts_with('_')
            });
        }
        Ok(signature)
    }

    fn declaring_source(&self, submission: &Submission) -> Result<Source> {
        if let Submission::Source(source) = submission {
            return Ok(source.clone());
        }
        let reference =
            || Source::helper(&self.problem.root, &self.problem.helper(Helper::Reference)?).ok();
        let own = Submission::solution_of(&self.problem).ok();
        let own = own.filter(|source| !source.awaits_starter());
        own.or_else(reference).with_context(|| {
            let new = format!("{} new {} --paste", tool(), self.problem.name);
            format!("inputs need the function's signature; copy the starter code, then `{new}`")
        })
    }
}
