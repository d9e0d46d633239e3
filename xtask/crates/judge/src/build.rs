//! From a submission to a program that takes this problem's inputs.

use anyhow::{Context, anyhow};
use xtask_language::{BuildError, Interface, Program, Recipe, Role, Source};
use xtask_model::checker::Answer;
use xtask_model::signature::{Passing, Signature};
use xtask_model::site::Style;
use xtask_process::Launcher;

use crate::{Judge, Submission, answer, signature};

impl Judge<'_> {
    pub fn build(
        &self,
        launcher: &mut Launcher,
        submission: &Submission,
    ) -> Result<Program, BuildError> {
        let mut program = match submission {
            Submission::Solution => {
                self.build_source(launcher, Submission::solution_of(&self.problem)?)?
            }
            Submission::Source(source) => self.build_source(launcher, source.clone())?,
            Submission::Command(line) => self.command(line)?,
        };
        if self.config.interactive {
            self.interactor(launcher)?;
            program.interface = Interface::Interactive;
        }
        Ok(program)
    }

    fn build_source(&self, launcher: &mut Launcher, source: Source) -> Result<Program, BuildError> {
        let recipe = self.recipe(launcher, source)?;
        let mut program = self.engine.builder.build(launcher, recipe)?;
        if let Some(files) = self.named_files() {
            program.interface = files;
        }
        if let Some(function) = program.interface.function() {
            answer::check_possible(self.answer_of(function), function).context(program.label())?;
        }
        Ok(program)
    }

    fn command(&self, line: &str) -> anyhow::Result<Program> {
        if self.named_files().is_some() {
            return Err(anyhow!(
                "this problem reads or writes a named file, which --run would put in your \
                 folder; use --file"
            ));
        }
        let interface = match self.problem.site().style {
            Style::Stdin => Interface::Stdio,
            Style::Function => Interface::JsonLines,
        };
        Ok(Program::command(line, interface))
    }

    /// `None` for a problem that uses stdin and stdout, or calls a function.
    fn named_files(&self) -> Option<Interface> {
        let (input, output) = (self.config.input_file.clone(), self.config.output_file.clone());
        if self.problem.site().style == Style::Function || (input.is_none() && output.is_none()) {
            return None;
        }
        Some(Interface::Files { input, output })
    }

    /// How to build a source as a solution to this problem.
    pub fn recipe(&self, launcher: &mut Launcher, source: Source) -> Result<Recipe, BuildError> {
        let source = signature::with_adapter(&self.problem, &self.cases, source)?;
        let clues = || signature::clues(&self.config, &self.cases);
        let builder = &self.engine.builder;
        let mut recipe = builder.solution_recipe(launcher, source, self.problem.site(), clues)?;
        // An argument that is not the answer may be left in any state, so it is not printed.
        if let Role::Function(Signature::Function(function)) = &mut recipe.role
            && matches!(self.answer_of(function), Answer::Return | Answer::NodeValue)
        {
            for parameter in &mut function.parameters {
                if parameter.passing == Passing::Open {
                    parameter.passing = Passing::Owned;
                }
            }
        }
        Ok(recipe)
    }
}
