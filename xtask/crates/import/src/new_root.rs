//! Makes a folder a root, or completes one. Nothing that is there is overwritten.

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xtask_language::{cargo_templates, sync_manifest};
use xtask_model::text;
use xtask_model::text::wording::shown;
use xtask_workspace::languages::SETTINGS_FILE;
use xtask_workspace::{Catalog, Root, files};

/// Each of git's files, and the line that it needs.
const GIT_LINES: [(&str, &str); 2] =
    [(".gitignore", "target/"), (".gitattributes", "solutions/practice.jsonl merge=union")];

/// What was done about a file.
#[derive(Clone, Copy, PartialEq)]
pub enum FileAction {
    Wrote,
    AddedLine,
    Kept,
}

pub fn init(folder: &Path) -> Result<Vec<(FileAction, PathBuf)>> {
    for name in ["solutions", "testdata"] {
        let path = folder.join(name);
        fs::create_dir_all(&path).with_context(|| format!("cannot make {}", shown(&path)))?;
    }
    let root = Root::open(Some(folder), None)?;
    let mut templates =
        vec![(root.path().join(SETTINGS_FILE), include_str!("../templates/settings.toml"))];
    templates.extend(cargo_templates(&root));
    // Git keeps no empty folder, and a clone without this one would be no root.
    if files::list(&root.testdata())?.is_empty() {
        templates.push((root.testdata().join(".gitkeep"), ""));
    }

    let mut steps = Vec::new();
    for (path, text) in templates {
        steps.push((
            if files::create(&path, text)? { FileAction::Wrote } else { FileAction::Kept },
            path,
        ));
    }
    for (name, line) in GIT_LINES {
        let path = root.path().join(name);
        steps.push((ensure_line(&path, line)?, path));
    }
    sync_manifest(&Catalog::read(&root)?)?;
    Ok(steps)
}

fn ensure_line(path: &Path, line: &str) -> Result<FileAction> {
    if files::create(path, &format!("{line}\n"))? {
        return Ok(FileAction::Wrote);
    }
    let present = text::read_exact(path)?;
    if present.lines().any(|own| own.trim().trim_matches('/') == line.trim_matches('/')) {
        return Ok(FileAction::Kept);
    }
    let separator = if present.is_empty() || present.ends_with('\n') { "" } else { "\n" };
    let file = OpenOptions::new().append(true).open(path);
    file.and_then(|mut file| writeln!(file, "{separator}{line}"))
        .with_context(|| format!("cannot add to {}", shown(path)))?;
    Ok(FileAction::AddedLine)
}
