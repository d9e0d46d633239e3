//! Writes the table of the files in `problems/`, so that adding an entry takes no code.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=problems");
    let mut table = String::from("&[\n");
    for folder in entries(&cargo_folder("CARGO_MANIFEST_DIR").join("problems"))? {
        let problem = file_name(&folder);
        if problem == "common" {
            continue;
        }
        for path in entries(&folder)? {
            let (name, text) = (file_name(&path), self_contained(&path)?);
            table += &format!("File {{ problem: {problem:?}, name: {name:?}, text: {text:?} }},\n");
        }
    }
    fs::write(cargo_folder("OUT_DIR").join("files.rs"), table + "]")
}

/// A file's text, with each `include!` line replaced by the file that the line names.
fn self_contained(path: &Path) -> io::Result<String> {
    let mut text = String::new();
    for line in fs::read_to_string(path)?.lines() {
        match line.strip_prefix("include!(\"").and_then(|rest| rest.strip_suffix("\");")) {
            Some(included) => text += &self_contained(&path.with_file_name(included))?,
            None => text += &format!("{line}\n"),
        }
    }
    Ok(text)
}

fn cargo_folder(variable: &str) -> PathBuf {
    env::var_os(variable).expect("cargo sets it for build scripts").into()
}

/// A folder's entries, sorted, without the hidden files that editors and file managers leave.
fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if !file_name(&path).starts_with('.') {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
