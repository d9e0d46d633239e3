//! A problem's `constraints.txt`, bound to its signature.

use anyhow::{Context, Result};
use xtask_constraints::{self as constraints, Constraints, Generator};
use xtask_language::Source;
use xtask_model::cause::Cause;
use xtask_model::signature::Signature;
use xtask_model::site::Style;
use xtask_model::text;
use xtask_model::text::wording::{shown, tool};
use xtask_workspace::Helper;

use crate::signature::{called_signature, example_inputs};
use crate::{Judge, Submission};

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
                signature.fill_in(&example_inputs(&self.cases), true);
                load(Some(&signature)).or(Err(error))
            })
        } else {
            load(None)
        };
        Ok(Some(generator.with_context(|| shown(&path))?))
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
        let counted = constraints.split("calls(").skip(1).filter_map(|rest| rest.split(')').next());
        let named: Vec<_> = counted.map(String::from).collect();
        Ok(called_signature(&self.problem, &self.cases, &source, &named)?)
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
