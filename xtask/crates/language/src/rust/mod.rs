//! All that xtask knows of Rust.

mod crash;
mod driver;
mod entry;
pub mod generator;
pub mod manifest;
mod outside;
mod paste;
mod runtime;
mod rustc;
pub mod starter;
mod syntax;
mod types;

use anyhow::Context;
use xtask_model::cause::{Cause, Crash};
use xtask_model::signature::{Clues, Signature};
use xtask_model::site::Site;
use xtask_process::{End, Invocation, Launcher};
use xtask_workspace::languages::RUST;

use super::cache::Slot;
use super::{
    Builder, Facts, FunctionStyle, Language, Objection, Profile, Recipe, Role, Source, Variant,
};

pub struct Rust;

impl FunctionStyle for Rust {
    fn signature(&self, source: &Source, site: &Site, clues: &Clues) -> Result<Signature, Cause> {
        let label = source.label();
        let items = syntax::active_items(&source.text, site).map_err(|error| {
            let line = error.span().start().line;
            Cause::Compile(format!("{label}: line {line}: cannot read this syntax: {error}"))
        })?;
        Ok(entry::find(&items, clues).context(label)?)
    }

    fn placeholder(&self) -> String {
        format!("{}\n{}", starter::SOLUTION_LINE, starter::NO_STARTER)
    }

    fn recognizes(&self, text: &str) -> bool {
        text.lines().any(|line| line.trim_start().starts_with("impl ")) && text.contains("fn ")
    }

    fn complete(&self, starter: &str, site: &Site) -> anyhow::Result<String> {
        starter::complete(starter, site)
    }

    fn is_blank(&self, code: &str) -> bool {
        starter::is_blank(code)
    }

    fn starter_of(&self, source: &Source, site: &Site, signature: &Signature) -> String {
        starter::of_solution(&source.text, site, signature)
    }
}

impl Language for Rust {
    fn facts(&self) -> Facts<'_> {
        let template = include_str!("../../templates/solution.rs");
        Facts { name: RUST, template, rejections: &[1], ..Facts::USUAL }
    }

    fn function_style(&self) -> Option<&dyn FunctionStyle> {
        Some(self)
    }

    fn build(
        &self,
        builder: &Builder,
        launcher: &mut Launcher,
        recipe: &Recipe,
        Variant { profile, served }: Variant,
    ) -> Result<Option<Invocation>, Cause> {
        let source = &recipe.source;
        if served && (matches!(recipe.role, Role::Seeded) || syntax::may_keep_state(&source.text)) {
            return Ok(None);
        }
        let version = builder.version(&rustc::RUSTC)?;
        let serves_main = served && matches!(recipe.role, Role::Main);
        let text = driver::assemble(recipe, serves_main);
        let mut flags = rustc::flags(recipe.site, profile);
        if serves_main || matches!(recipe.role, Role::Function(_) | Role::Generator) {
            flags.push(runtime::extern_flag(builder, launcher)?);
        }
        let program = (&source.path, serves_main, profile);
        let slot = Slot::new(builder, program, (version, &text, &flags, source.folder()));
        let folder =
            slot.get_or_build(|| rustc::build_program(launcher, recipe, &text, flags, profile))?;
        let wants_backtrace = profile != Profile::Judge && !served;
        let invocation = Invocation::new(folder.join(rustc::PROGRAM))
            .args(served.then_some(xtask_runtime::SERVE_FLAG));
        Ok(Some(invocation.env("RUST_BACKTRACE", if wants_backtrace { "1" } else { "0" })))
    }

    fn crash<'a>(&self, end: End, stderr: &'a str, label: &str) -> Option<(Crash, &'a str)> {
        let before = stderr.split_once("\nthread '").map_or(stderr, |(before, _)| before);
        Some((crash::read(end, stderr, label)?, before))
    }

    fn check_paste(
        &self,
        _: &Builder,
        launcher: &mut Launcher,
        recipe: &Recipe,
        builds: bool,
    ) -> Vec<Objection> {
        paste::check(launcher, recipe, builds)
    }
}
