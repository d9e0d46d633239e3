//! Keeps `solutions/Cargo.toml` listing every solution, so that editors and linters see them.

use std::fs;

use anyhow::Result;
use xtask_workspace::{Catalog, files};

const MARKER: &str = "# Generated from here on: `cargo xtask` keeps one target for each solution.";

/// Rewrites what follows the marker. A manifest without it is the user's, and is left alone.
pub fn sync(catalog: &Catalog) -> Result<()> {
    let path = &catalog.root.solutions().join("Cargo.toml");
    let Ok(current) = fs::read_to_string(path) else { return Ok(()) };
    let Some((head, _)) = current.split_once(MARKER) else { return Ok(()) };

    // A bench target needs no `main`, and `cargo test` does not build it. Cargo refuses a
    // package with no target, but not a target with no file.
    let target = |name: &str| format!("\n[[bench]]\nname = \"{name}\"\npath = \"{name}.rs\"\n");
    let solved = catalog
        .problems
        .iter()
        .filter(|problem| catalog.root.solutions().join(format!("{}.rs", problem.name)).exists());
    let mut targets: String = solved.map(|problem| target(problem.name.as_str())).collect();
    if targets.is_empty() {
        targets = target("none");
    }
    let mut tail = format!("\n{targets}");
    if head.contains("\r\n") {
        tail = tail.replace('\n', "\r\n");
    }
    let wanted = format!("{head}{MARKER}{tail}");
    if wanted == current { Ok(()) } else { files::replace(path, &wanted) }
}
