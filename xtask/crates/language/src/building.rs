//! From a recipe to a [`Program`], and from a program to its other variants.

use std::sync::Arc;

use anyhow::Context;
use xtask_model::failure::Fault;
use xtask_model::signature::Clues;
use xtask_model::site::{Site, Style};
use xtask_process::{Invocation, Launcher};

use crate::{
    BuildError, Builder, Facts, Interface, Profile, Program, Recipe, Role, Source, Variant, cache,
};

impl Builder {
    pub fn build(&self, launcher: &mut Launcher, recipe: Recipe) -> Result<Program, BuildError> {
        let (invocation, built) = match self.invocation(launcher, &recipe, Profile::Judge.fresh()) {
            Ok(built) => built.with_context(|| format!("cannot run {}", recipe.source.label()))?,
            // A brace that the solution leaves open gives an error in the adapter, which follows
            // it. A build without the adapter gives the solution's own error.
            Err(in_adapter @ BuildError::Fault(Fault::Helper { .. }))
                if matches!(recipe.role, Role::Function(_))
                    && !recipe.source.has_balanced_braces() =>
            {
                self.build(launcher, Recipe { role: Role::Unparsed, ..recipe })?;
                return Err(in_adapter);
            }
            Err(error) => return Err(error),
        };
        let interface = match &recipe.role {
            Role::Main | Role::Unparsed => Interface::Stdio,
            Role::Function(signature) => Interface::Driver(signature.clone()),
            Role::Generator => Interface::Generator,
            Role::Seeded => Interface::Seeded,
        };
        Ok(Program { invocation, interface, recipe: Some(built), variants: Arc::default() })
    }

    /// The command that runs a variant, and the recipe with the paths that its binary knows.
    fn invocation(
        &self,
        launcher: &mut Launcher,
        recipe: &Recipe,
        variant: Variant,
    ) -> Result<Option<(Invocation, Arc<Recipe>)>, BuildError> {
        let built = recipe.source.language.build(self, launcher, recipe, variant)?;
        let Some(mut invocation) = built else { return Ok(None) };
        invocation.is_foreign = self.root.is_borrowed(&recipe.source.path);
        let mut recipe = recipe.clone();
        if let Some(origin) = cache::origin(invocation.program()) {
            recipe.source.note_origin(&self.root, &origin);
        }
        Ok(Some((invocation, recipe.into())))
    }

    /// Why no variant can detect an overflow in a program, as a clause.
    pub fn why_unchecked(&self, launcher: &mut Launcher, program: &Program) -> Option<String> {
        let recipe = program.recipe.as_ref()?;
        let language = recipe.source.language;
        let Facts { name, hides_overflow, .. } = language.facts();
        if hides_overflow {
            return Some(format!("{name} has no build that stops at one"));
        }
        if let Some(fault) = language.missing_checks(self, launcher, recipe) {
            return Some(fault);
        }
        match self.try_variant(launcher, program, Profile::Checked.fresh()) {
            Ok(_) => None,
            Err(_) => Some(format!("{} does not build with the checks", program.label())),
        }
    }

    /// How the build of a program falls short of the judge's, as sentences.
    pub fn notes(&self, launcher: &mut Launcher, program: &Program) -> Vec<String> {
        match &program.recipe {
            Some(recipe) => recipe.source.language.notes(self, launcher, recipe),
            None => Vec::new(),
        }
    }

    /// The recipe for a source that is called like the site's solutions.
    pub fn solution_recipe(
        &self,
        launcher: &mut Launcher,
        mut source: Source,
        site: &'static Site,
        clues: impl FnOnce() -> Clues,
    ) -> Result<Recipe, BuildError> {
        if site.style == Style::Stdin {
            return Ok(Recipe { source, site, role: Role::Main });
        }
        // With no solution yet, the error should say so, and should not come from the adapter.
        if source.awaits_starter() {
            source.adapter = None;
        }
        match source.signature(site, &clues()) {
            Ok(signature) => Ok(Recipe { source, site, role: Role::Function(signature) }),
            Err(BuildError::Compile(ours)) => {
                self.build(launcher, Recipe { source, site, role: Role::Unparsed })?;
                Err(Fault::Setup(ours).into())
            }
            Err(error) => Err(error),
        }
    }

    /// A variant of a program, or `None` if there is no such variant or it does not compile.
    pub fn variant(
        &self,
        launcher: &mut Launcher,
        program: &Program,
        variant: Variant,
    ) -> Option<Program> {
        self.try_variant(launcher, program, variant).ok()?
    }

    pub fn try_variant(
        &self,
        launcher: &mut Launcher,
        program: &Program,
        variant: Variant,
    ) -> Result<Option<Program>, BuildError> {
        let can_serve =
            !matches!(program.interface, Interface::Files { .. } | Interface::Interactive);
        let Some(recipe) = &program.recipe else { return Ok(None) };
        if variant.served && !can_serve {
            return Ok(None);
        }
        let built = program.variants.get(variant, || self.invocation(launcher, recipe, variant))?;
        Ok(built.map(|(invocation, recipe)| Program {
            invocation,
            recipe: Some(recipe),
            ..program.clone()
        }))
    }
}
