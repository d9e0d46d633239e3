//! Keeps the Cargo files in `solutions/` listing every Rust solution, so that `cargo check` and
//! editors see them.
//!
//! A solution with a `main` is a binary. The others are the modules of one library.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use xtask_model::site::Style;
use xtask_workspace::{Catalog, Root, files};

use super::library;

const MARKER: &str = "# Generated from here on: `cargo xtask` keeps one target for each solution.";

const WORKSPACE: &str = "\
# For `cargo check` and editors. xtask itself does not read it.
[workspace]
members = [\"solutions\"]
resolver = \"3\"
";

/// The Cargo files that a root starts with.
pub fn templates(root: &Root) -> [(PathBuf, &'static str); 2] {
    [
        (root.path().join("Cargo.toml"), WORKSPACE),
        (
            root.solutions().join("Cargo.toml"),
            include_str!("../../templates/solutions-manifest.toml"),
        ),
    ]
}

/// Rewrites what follows the marker. A manifest with no marker is the user's, and is left alone.
pub fn sync(catalog: &Catalog) -> Result<()> {
    let folder = catalog.root.solutions();
    let Ok(current) = fs::read_to_string(folder.join("Cargo.toml")) else { return Ok(()) };
    let Some((head, _)) = current.split_once(MARKER) else { return Ok(()) };

    // `cargo test` is for the toolkit, so a solution that does not build must not stop it.
    let mut targets =
        format!("\n\n[lib]\npath = \"{}\"\ntest = false\ndoctest = false\n", library::FILE);
    let mut functions = Vec::new();
    for problem in &catalog.problems {
        let name = &problem.name;
        match problem.site().style {
            _ if !folder.join(format!("{name}.rs")).exists() => {}
            Style::Function => functions.push(problem),
            Style::Stdin => {
                targets +=
                    &format!("\n[[bin]]\nname = \"{name}\"\npath = \"{name}.rs\"\ntest = false\n");
            }
        }
    }
    let line_end = if head.contains("\r\n") { "\r\n" } else { "\n" };
    let manifest = format!("{head}{MARKER}{}", targets.replace('\n', line_end));
    let modules = library::text(&functions).replace('\n', line_end);
    for (file, wanted) in [(library::FILE, modules), ("Cargo.toml", manifest)] {
        let path = folder.join(file);
        if !fs::read_to_string(&path).is_ok_and(|text| text == wanted) {
            files::replace(&path, &wanted)?;
        }
    }
    Ok(())
}
