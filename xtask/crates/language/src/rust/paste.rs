//! The paste check's rules for Rust.

use serde_json::Value;
use syn::Item;
use xtask_model::signature::Signature;
use xtask_model::site::{Site, Style};
use xtask_process::Launcher;

use super::{driver, outside, rustc, syntax};
use crate::source::STAND_IN_NAME;
use crate::{Objection, Recipe, Role};

const NO_CLIPPY: &str = "the check for std APIs newer than the judge's was skipped: it needs \
                         clippy (`rustup component add clippy`)";

pub fn check(launcher: &mut Launcher, recipe: &Recipe, builds: bool) -> Vec<Objection> {
    let items = syntax::active_items(&recipe.source.text, recipe.site).unwrap_or_default();
    let mut by_line = outside::needs(&items, recipe.site);
    let mut objections = Vec::new();
    if builds {
        by_line.extend(clashes(&items, recipe));
        match too_new(launcher, recipe) {
            Some(uses) => by_line.extend(uses),
            None => objections.push(Objection::warning(NO_CLIPPY.into())),
        }
    }
    objections.extend(by_line.into_iter().map(|(line, reason)| Objection::at(line, reason)));
    objections
}

/// What the file declares that LeetCode declares too.
fn clashes(items: &[Item], Recipe { site, role, .. }: &Recipe) -> Vec<(usize, String)> {
    if site.style != Style::Function {
        return Vec::new();
    }
    let own_class = match role {
        Role::Function(Signature::Design(design)) => design.class.as_str(),
        _ => "",
    };
    let structs = items
        .iter()
        .filter_map(|item| if let Item::Struct(own) = item { Some(&own.ident) } else { None });
    let structs = structs.filter(|name| {
        *name != own_class
            && ["Solution", "ListNode", "TreeNode"].iter().any(|judges| name == judges)
    });
    let advice = "delete it, or put it behind `#[cfg(feature = \"local\")]`";
    let clash = |name: &syn::Ident| {
        (name.span().start().line, format!("{} declares `{name}` itself; {advice}", site.title))
    };
    structs.chain(syntax::find_main(items)).map(clash).collect()
}

/// Uses of std that the judge's compiler lacks. `None` if clippy is not installed.
fn too_new(launcher: &mut Launcher, recipe: &Recipe) -> Option<Vec<(usize, String)>> {
    let Site { title, rust: Some(version), .. } = recipe.site else { return Some(Vec::new()) };
    let text = driver::with_site_types(&recipe.source.text, recipe.site);
    let report = rustc::lint_for_version(launcher, &text, recipe.site, version)?;
    let diagnostics = report.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let uses = diagnostics
        .filter(|found| found["code"]["code"] == "clippy::incompatible_msrv")
        .filter_map(|found| {
            let mut span = &found["spans"][0];
            while span["file_name"] != STAND_IN_NAME && !span.is_null() {
                span = &span["expansion"]["span"];
            }
            let column =
                |edge: &str| span["text"][0][edge].as_u64().map_or(0, |column| column as usize - 1);
            let text = span["text"][0]["text"].as_str()?.chars();
            let name: String =
                text.take(column("highlight_end")).skip(column("highlight_start")).collect();
            let since = found["message"].as_str()?.rsplit('`').nth(1)?;
            Some((
                span["line_start"].as_u64()? as usize,
                format!(
                    "`{name}` needs Rust {since}, and {title} has {version}. That is only the \
 last known version; if the judge has moved on, pass --force"
                ),
            ))
        });
    Some(uses.collect())
}
