//! All that xtask knows of Rust.

mod adapter;
pub mod checker;
mod crash;
mod derived;
mod driver;
mod entry;
pub mod generator;
mod input;
mod library;
pub mod manifest;
mod messages;
mod outside;
mod paste;
mod runtime;
mod rustc;
pub mod starter;
pub mod subtraction;
mod syntax;
mod types;

use anyhow::Context;
use xtask_model::cause::Crash;
use xtask_model::limits::Extra;
use xtask_model::signature::{Clues, Signature};
use xtask_model::site::Site;
use xtask_process::{End, Invocation, Launcher, os};
use xtask_workspace::Root;
use xtask_workspace::languages::RUST;

use super::cache::Slot;
use super::entry::Outline;
use super::{
    BuildError, Builder, Facts, FunctionStyle, Language, Objection, Profile, Recipe, Role, Source,
    Variant,
};
use crate::offer::Offer;

pub struct Rust;

impl FunctionStyle for Rust {
    fn signature(
        &self,
        source: &Source,
        site: &Site,
        clues: &Clues,
    ) -> Result<Signature, BuildError> {
        let label = source.label();
        let items = syntax::active_items(&source.text, site).map_err(|error| {
            let line = error.span().start().line;
            BuildError::Compile(format!("{label}: line {line}: cannot read this syntax: {error}"))
        })?;
        let outline = entry::outline(&items);
        Ok(outline.find(clues, None).and_then(|entry| entry.signature()).context(label)?)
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

    fn for_root(&self, code: &str, root: &Root) -> anyhow::Result<String> {
        starter::with_node_types(code, root)
    }

    fn adapter_template(&self) -> &'static str {
        include_str!("../../templates/adapter.rs")
    }

    fn is_blank(&self, code: &str) -> bool {
        starter::is_blank(code)
    }

    fn starter_of(&self, source: &Source, site: &Site, signature: &Signature) -> String {
        starter::of_solution(&source.text, site, signature)
    }

    fn functions(&self, source: &Source, site: &Site) -> Option<Outline> {
        Some(entry::outline(&syntax::active_items(&source.text, site).ok()?))
    }

    fn starter_with(&self, offer: &Offer, own: Option<&Source>, _: &Site) -> Option<String> {
        derived::starter(offer, own)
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

    fn for_publishing(&self, code: &str) -> String {
        starter::without_local_items(code)
    }

    fn extra(&self, site: &Site) -> Extra {
        site.rust_extra
    }

    fn build(
        &self,
        builder: &Builder,
        launcher: &mut Launcher,
        recipe: &Recipe,
        variant @ Variant { profile, served }: Variant,
    ) -> Result<Option<Invocation>, BuildError> {
        let source = &recipe.source;
        if served && !can_serve(recipe) {
            return Ok(None);
        }
        let version = builder.version(&rustc::RUSTC)?;
        let input = input::of(builder, launcher, recipe, variant)?;
        // A debugger opens the file that the binary names, and so may an adapter that has `file!`.
        let adapter = source.adapter().map_or("", |adapter| &adapter.text);
        let needs_paths = profile == Profile::Debug || adapter.contains("file!");
        let paths = if needs_paths { source.paths() } else { Vec::new() };
        let root = &builder.root;
        let slot = Slot::new(root, (&version, input.cache_key(root, recipe), paths));
        let folder = slot
            .get_or_build(|| rustc::build_program(root, launcher, recipe, input, profile))
            .map_err(|error| rustc::with_age_note(error, &version, recipe.site))?;
        let wants_backtrace = profile != Profile::Judge && !served;
        let invocation = Invocation::built(&folder.join(os::executable(rustc::PROGRAM)))
            .env("RUST_BACKTRACE", if wants_backtrace { "1" } else { "0" });
        Ok(Some(if served { invocation.args([xtask_runtime::SERVE_FLAG]) } else { invocation }))
    }

    fn crash<'a>(&self, end: End, stderr: &'a str, label: &str) -> Option<(Crash, &'a str)> {
        let before = stderr.split_once("\nthread '").map_or(stderr, |(before, _)| before);
        Some((crash::read(end, stderr, label)?, before))
    }

    fn check_paste(
        &self,
        builder: &Builder,
        launcher: &mut Launcher,
        recipe: &Recipe,
        builds: bool,
    ) -> Vec<Objection> {
        paste::check(builder, launcher, recipe, builds)
    }
}

/// A function is served even if it keeps state, as on LeetCode. A program with `main` is not.
fn can_serve(recipe: &Recipe) -> bool {
    match recipe.role {
        Role::Seeded => false,
        Role::Function(_) => true,
        _ => !syntax::may_keep_state(&recipe.source.text),
    }
}
