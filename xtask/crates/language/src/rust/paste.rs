//! The paste check's rules for Rust.

use serde_json::Value;
use syn::{Ident, Item, Visibility};
use xtask_model::signature::Signature;
use xtask_model::site::{Site, Style};
use xtask_process::Launcher;

use super::rustc::{self, CompilerInput};
use super::{driver, input, outside, syntax};
use crate::adapter::CLASS;
use crate::source::STAND_IN_NAME;
use crate::{Builder, Objection, Profile, Recipe, Role};

const NO_CLIPPY: &str = "the check for std APIs newer than the judge's was skipped: it needs \
                         clippy (`rustup component add clippy`)";

pub fn check(
    builder: &Builder,
    launcher: &mut Launcher,
    recipe: &Recipe,
    builds: bool,
) -> Vec<Objection> {
    let items = syntax::active_items(&recipe.source.text, recipe.site).unwrap_or_default();
    let mut by_line = outside::needs(&items, recipe.site, builds);
    let mut objections = Vec::new();
    if builds {
        by_line.extend(clashes(&items, recipe));
        let Site { title, editions, .. } = recipe.site;
        let only = only_edition(builder, launcher, recipe);
        if let Some(edition) = only {
            objections.push(Objection::warning(format!(
                "choose Rust {edition} on {title}: this does not compile in the other edition"
            )));
        }
        match too_new(builder, launcher, recipe, only.unwrap_or(editions[0])) {
            Some(uses) => by_line.extend(uses),
            None => objections.push(Objection::warning(NO_CLIPPY.into())),
        }
    }
    objections.extend(by_line.into_iter().map(|(line, reason)| Objection::at(line, reason)));
    objections
}

/// The edition in which the source compiles, if it fails in the site's other edition.
fn only_edition(
    builder: &Builder,
    launcher: &mut Launcher,
    recipe: &Recipe,
) -> Option<&'static str> {
    let &[first, second] = recipe.site.editions else { return None };
    let input = input::of(builder, launcher, recipe, Profile::Judge.fresh()).ok()?;
    match [first, second].map(|edition| rustc::compiles_in(launcher, &input, edition)) {
        [true, false] => Some(first),
        [false, true] => Some(second),
        _ => None,
    }
}

/// What the file declares that LeetCode declares too.
fn clashes(items: &[Item], Recipe { source, site, role }: &Recipe) -> Vec<(usize, String)> {
    if site.style != Style::Function {
        return Vec::new();
    }
    let own_class = match role {
        Role::Function(Signature::Design(design)) => design.class.as_str(),
        _ => "",
    };
    // An adapter's public types stand for the judge's.
    let adapter = source.adapter().map_or("", |adapter| &adapter.text);
    let mut adapter_items = syntax::active_items(adapter, site).unwrap_or_default();
    adapter_items.retain(|item| match item {
        Item::Struct(own) => own.ident != CLASS && matches!(own.vis, Visibility::Public(_)),
        Item::Enum(own) => matches!(own.vis, Visibility::Public(_)),
        _ => false,
    });
    let is_judges = |name: &&Ident| {
        let name = name.to_string();
        let is_declared = driver::SITE_TYPES.contains(&name.as_str())
            || syntax::declares_type(&adapter_items, &name);
        is_declared && name != own_class
    };
    let advice = "delete it, or put it behind `#[cfg(feature = \"local\")]`";
    let clash = |name: &Ident| {
        (name.span().start().line, format!("{} declares `{name}` itself; {advice}", site.title))
    };
    let types = items.iter().filter_map(syntax::declared_type).filter(is_judges);
    types.chain(syntax::find_main(items)).map(clash).collect()
}

/// Uses of std that the judge's compiler lacks. `None` if clippy is not installed.
fn too_new(
    builder: &Builder,
    launcher: &mut Launcher,
    recipe: &Recipe,
    edition: &str,
) -> Option<Vec<(usize, String)>> {
    let Site { title, rust: Some(version), .. } = recipe.site else { return Some(Vec::new()) };
    let input = match recipe.source.adapter() {
        // Clippy says nothing of a file whose types are missing.
        Some(_) => input::of(builder, launcher, recipe, Profile::Judge.fresh()).ok()?,
        None => CompilerInput {
            text: driver::with_site_types(&recipe.source.text, recipe.site),
            flags: rustc::flags(recipe.site, Profile::Judge),
        },
    };
    let report = rustc::lint_for_version(launcher, input, (version, edition))?;
    let mut uses = Vec::new();
    for NewerApi { line, name, since } in report.lines().filter_map(NewerApi::read) {
        let reason = format!(
            "`{name}` needs Rust {since}, and {title} has {version}. That is only the last known \
             version; if the judge has moved on, pass --force"
        );
        uses.push((line, reason));
    }
    Some(uses)
}

/// A place where the solution uses a part of std that is newer than the judge's Rust.
struct NewerApi {
    line: usize,
    name: String,
    since: String,
}

impl NewerApi {
    /// Reads one line of clippy's report.
    fn read(line: &str) -> Option<Self> {
        let found: Value = serde_json::from_str(line).ok()?;
        if found["code"]["code"] != "clippy::incompatible_msrv" {
            return None;
        }
        // Inside a macro, the place that counts is its call.
        let mut span = &found["spans"][0];
        while span["file_name"] != STAND_IN_NAME && !span.is_null() {
            span = &span["expansion"]["span"];
        }
        let quoted = &span["text"][0];
        let column = |edge: &str| quoted[edge].as_u64().map_or(0, |column| column as usize - 1);
        let text = quoted["text"].as_str()?.chars();
        Some(Self {
            line: span["line_start"].as_u64()? as usize,
            name: text.take(column("highlight_end")).skip(column("highlight_start")).collect(),
            since: found["message"].as_str()?.rsplit('`').nth(1)?.into(),
        })
    }
}
