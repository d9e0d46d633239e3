//! A problem's `constraints.txt`, bound to its signature.

use anyhow::{Context, Result};
use xtask_constraints::{Constraints, Generator, named_methods};
use xtask_language::Source;
use xtask_model::failure::Fault;
use xtask_model::signature::{Signature, same_name};
use xtask_model::site::Style;
use xtask_model::text;
use xtask_model::text::wording::{shown, tool};
use xtask_workspace::Helper;

use crate::signature::{Called, clues, example_inputs};
use crate::{Judge, Submission};

impl Judge<'_> {
    /// What makes inputs. `None` if the problem has no such file.
    pub fn constraints(&self, submission: &Submission) -> Result<Option<Generator>, Fault> {
        Ok(self.load_constraints(submission, &|constraints| Ok(Generator::new(constraints)?))?)
    }

    /// What checks inputs, which it can do while some bounds are missing.
    pub fn parsed_constraints(
        &self,
        submission: &Submission,
    ) -> Result<Option<Constraints>, Fault> {
        Ok(self.load_constraints(submission, &Ok)?)
    }

    /// The methods that look like the problem's own, and that [`Self::constraints`] had to leave
    /// out, since no case calls them and the file does not fit them.
    pub fn methods_left_out(&self) -> &[String] {
        self.methods_left_out.get().map_or(&[], Vec::as_slice)
    }

    fn load_constraints<T>(
        &self,
        submission: &Submission,
        finish: &dyn Fn(Constraints) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some(path) = self.problem.helper(Helper::Constraints) else { return Ok(None) };
        let text = text::read(&path)?;
        let load = |signature: Option<&Signature>| {
            let parsed = Constraints::parse(&text, signature).map_err(anyhow::Error::from);
            parsed.and_then(finish).map(Some).with_context(|| shown(&path))
        };
        if self.problem.site().style == Style::Stdin {
            return load(None);
        }
        // Python cannot say which strings are characters, so that reading is tried second.
        let load_either_way = |mut signature: Signature| {
            load(Some(&signature)).or_else(|error| {
                signature.fill_in(&example_inputs(&self.cases), true);
                load(Some(&signature)).or(Err(error))
            })
        };

        let source = self.declaring_source(submission)?;
        let Called { mut signature, mut guessed } =
            Called::read(&self.problem, &self.cases, &source, &named_methods(&text))?;
        if guessed.is_empty() {
            return load_either_way(signature);
        }
        // A method that the reference lacks is the solution's own.
        if let Some(reference) = self.reference_signature() {
            let is_shared =
                |name: &String| reference.functions().any(|own| same_name(&own.name, name));
            let (shared, unshared): (Vec<_>, Vec<_>) = guessed.into_iter().partition(is_shared);
            remove_methods(&mut signature, &unshared);
            guessed = shared;
        }
        load_either_way(signature.clone()).or_else(|_| {
            remove_methods(&mut signature, &guessed);
            self.methods_left_out.get_or_init(|| guessed);
            load_either_way(signature)
        })
    }

    fn reference_source(&self) -> Option<Source> {
        Source::helper(&self.problem.root, &self.problem.helper(Helper::Reference)?).ok()
    }

    fn reference_signature(&self) -> Option<Signature> {
        let source = self.reference_source()?.with_adapter_of(&self.problem).ok()?;
        source.signature(self.problem.site(), &clues(&self.config, &self.cases)).ok()
    }

    fn declaring_source(&self, submission: &Submission) -> Result<Source> {
        if let Submission::Source(source) = submission {
            return Ok(source.clone());
        }
        let own = Submission::solution_of(&self.problem).ok();
        let own = own.filter(|source| !source.awaits_starter());
        own.or_else(|| self.reference_source()).with_context(|| {
            let new = format!("{} new {} --paste", tool(), self.problem.name);
            format!("inputs need the function's signature; copy the starter code, then `{new}`")
        })
    }
}

fn remove_methods(signature: &mut Signature, names: &[String]) {
    if let Signature::Design(design) = signature {
        design.methods.retain(|method| !names.iter().any(|name| same_name(name, &method.name)));
    }
}
