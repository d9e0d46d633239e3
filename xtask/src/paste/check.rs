//! The paste check: what passes here and would fail on the judge.

use std::collections::BTreeMap;

use serde_json::Value;
use syn::Item;

use super::outside;
use crate::compile::signature::Signature;
use crate::compile::{Compiler, Recipe, STDIN_NAME, Shape, Source, syntax};
use crate::judge::{Judge, Program, Submission};
use crate::model::site::{Site, Style};
use crate::model::wording::count;
use crate::process::Launcher;

const NO_CLIPPY: &str = "the check for std APIs newer than the judge's was skipped: it needs \
                         clippy (`rustup component add clippy`)";

#[derive(Default)]
pub struct Findings {
    /// What the judge would refuse.
    pub faults: Vec<String>,
    pub warnings: Vec<String>,
}

pub fn check(judge: &Judge, source: &Source) -> Findings {
    let site = judge.problem.site();
    let launcher = &mut judge.engine.pool.launcher();
    let mut findings = Findings::default();
    if let Some(limit) = site.source_limit_kib.filter(|limit| source.text.len() > limit * 1024) {
        let (label, size) = (source.label(), source.text.len());
        findings.faults.push(format!(
            "{label}: its {size} bytes are over {}'s limit of {limit} KiB",
            site.title
        ));
    }

    let items = syntax::active_items(&source.text, site).unwrap_or_default();
    let mut by_line = outside::needs(&items, site);
    // A source that does not build has been reported by its test.
    if let Ok(program) = judge.build(launcher, &Submission::Source(source.clone()))
        && let Some(recipe) = program.recipe()
    {
        by_line.extend(clashes(&items, recipe));
        match too_new(launcher, recipe) {
            Some(uses) => by_line.extend(uses),
            None => findings.warnings.push(NO_CLIPPY.into()),
        }
        findings.warnings.extend(overflows(judge, &program));
    }
    by_line.sort();
    by_line.dedup();
    findings.faults.extend(
        by_line.iter().map(|(line, reason)| format!("{}:{line}: {reason}", source.label())),
    );
    findings
}

/// What the file declares that LeetCode declares too.
fn clashes(items: &[Item], Recipe { site, shape, .. }: &Recipe) -> Vec<(usize, String)> {
    if site.style != Style::Function {
        return Vec::new();
    }
    let own_class = match shape {
        Shape::Function(Signature::Design(design)) => design.class.as_str(),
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
    let report = Compiler::lint_for_version(launcher, recipe, version)?;
    let diagnostics = report.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let uses = diagnostics
        .filter(|found| found["code"]["code"] == "clippy::incompatible_msrv")
        .filter_map(|found| {
            let mut span = &found["spans"][0];
            while span["file_name"] != STDIN_NAME && !span.is_null() {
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
                format!("`{name}` needs Rust {since}, and {title} has {version}"),
            ))
        });
    Some(uses.collect())
}

/// Each place that overflows on some case, whether or not the answer came out right.
fn overflows(judge: &Judge, program: &Program) -> Vec<String> {
    let mut cases_by_note: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    judge.engine.pool.for_each(
        &judge.cases,
        |launcher, case| {
            program.find_overflow(judge.engine, launcher, &case.read_input().ok()?, false)
        },
        |case, note| {
            note.into_iter()
                .for_each(|note| cases_by_note.entry(note).or_default().push(&case.name))
        },
    );
    let describe = |(note, cases): (String, Vec<&str>)| match cases.len() - 1 {
        0 => format!("{note}, on {}", cases[0]),
        others => format!("{note}, on {} and {}", cases[0], count(others, "other case")),
    };
    cases_by_note.into_iter().map(describe).collect()
}
