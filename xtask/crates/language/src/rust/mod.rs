//! All that xtask knows of Rust.

mod adapter;
pub mod checker;
mod crash;
mod derived;
mod driver;
mod entry;
pub mod generator;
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

use std::ffi::OsString;

use anyhow::Context;
use xtask_model::cause::Crash;
use xtask_model::limits::Extra;
use xtask_model::signature::{Clues, Signature};
use xtask_model::site::Site;
use xtask_process::{End, Invocation, Launcher, os};
use xtask_workspace::Root;
use xtask_workspace::languages::RUST;

use super::cache::{self, Slot};
use super::derived::Offer;
use super::entry::Outline;
use super::{
    BuildError, Builder, Facts, FunctionStyle, Language, Objection, Profile, Recipe, Role, Source,
    Variant,
};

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
        let input = CompilerInput::of(builder, launcher, recipe, variant)?;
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

/// A function is called again whatever it keeps, as it is on LeetCode.
fn can_serve(recipe: &Recipe) -> bool {
    match recipe.role {
        Role::Seeded => false,
        Role::Function(_) => true,
        _ => !syntax::may_keep_state(&recipe.source.text),
    }
}

/// Only a program with its own `main` needs another binary to be served.
fn serves_main(recipe: &Recipe, variant: Variant) -> bool {
    variant.served && matches!(recipe.role, Role::Main)
}

/// What rustc gets, except the edition.
struct CompilerInput {
    text: String,
    flags: Vec<OsString>,
}

impl CompilerInput {
    /// The input without the root's path. The text has that path only to load a file of the cache.
    fn cache_key(&self, root: &Root, recipe: &Recipe) -> String {
        let cache = format!("{:?}", cache::folder(root).to_string_lossy());
        let text = self.text.replace(cache.trim_matches('"'), "");
        let root_path = root.path().to_string_lossy();
        let flags = self.flags.iter().map(|flag| flag.to_string_lossy().replace(&*root_path, ""));
        let flags: Vec<_> = flags.collect();
        cache::fingerprint((recipe.source.cache_key(root), recipe.site.editions, text, flags))
    }

    fn of(
        builder: &Builder,
        launcher: &mut Launcher,
        recipe: &Recipe,
        variant: Variant,
    ) -> Result<Self, BuildError> {
        let serves_main = serves_main(recipe, variant);
        let mut input = Self {
            text: driver::assemble(recipe, serves_main),
            flags: rustc::flags(recipe.site, variant.profile),
        };
        if serves_main || matches!(recipe.role, Role::Function(_) | Role::Generator) {
            input.flags.push(runtime::extern_flag(builder, launcher)?);
        }
        if let (Some(adapter), Role::Function(signature)) = (recipe.source.adapter(), &recipe.role)
        {
            if driver::is_left_open(&recipe.source.text) {
                input.text = recipe.source.text.clone();
            } else {
                adapter::attach(builder, launcher, recipe, (adapter, signature), &mut input)?;
            }
        }
        Ok(input)
    }
}
