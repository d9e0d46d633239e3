//! Every path at which a source's `#include` lines may find a header.
//!
//! A compiler's own list leaves out the headers in `CPLUS_INCLUDE_PATH`, and the paths at which it
//! found nothing. A header that later appears at such a path changes the program too.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use crate::cache::Dependency;

const VARIABLES: [&str; 3] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"];
const FOLDER_FLAGS: [&str; 4] = ["-I", "-isystem", "-iquote", "-idirafter"];

/// Where a user installs headers, as opposed to those that come with the compiler.
const LOCAL_FOLDER: &str = "/usr/local/include";

/// The folders that the environment and a compiler's command add to its search.
pub fn user_folders(command: &[OsString]) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for (index, word) in command.iter().enumerate() {
        let word = word.to_string_lossy();
        match FOLDER_FLAGS.iter().find_map(|flag| word.strip_prefix(flag)) {
            Some("") => folders.extend(command.get(index + 1).map(PathBuf::from)),
            Some(folder) => folders.push(folder.into()),
            None => {}
        }
    }
    for setting in VARIABLES.iter().filter_map(std::env::var_os) {
        folders.extend(std::env::split_paths(&setting));
    }
    folders.push(LOCAL_FOLDER.into());
    folders
}

/// What `text` depends on, whether it is there or not. `own_folder` is `None` for a source that is
/// built alone. Every `#include` counts, whatever `#if` it is under.
pub fn dependencies(text: &str, own_folder: Option<&Path>, search: &[PathBuf]) -> Vec<Dependency> {
    let search: Vec<_> = match own_folder {
        Some(own) => search.iter().map(|folder| own.join(folder)).collect(),
        None => search.iter().filter(|folder| folder.is_absolute()).cloned().collect(),
    };
    let (mut paths, mut read) = (BTreeSet::new(), BTreeSet::new());
    let mut unread = vec![(text.to_owned(), own_folder.map(Path::to_owned))];
    while let Some((text, beside)) = unread.pop() {
        for name in text.lines().filter_map(included) {
            for folder in beside.iter().chain(&search) {
                let path = folder.join(name);
                // Headers may include each other by ever longer paths, such as `../a/../a/b.h`.
                if paths.insert(path.clone())
                    && let Ok(real) = path.canonicalize()
                    && real.is_file()
                    && read.insert(real)
                {
                    let bytes = fs::read(&path).unwrap_or_default();
                    let text = String::from_utf8_lossy(&bytes).into_owned();
                    unread.push((text, path.parent().map(Path::to_owned)));
                }
            }
        }
    }
    let variables = VARIABLES.map(|name| Dependency::Variable(name.into()));
    paths.into_iter().map(Dependency::File).chain(variables).collect()
}

/// The `a.h` of `#include "a.h"`, or of `#if __has_include(<a.h>)`.
fn included(line: &str) -> Option<&str> {
    let (_, rest) = line.trim_start().strip_prefix('#')?.split_once("include")?;
    rest.split(['<', '>', '"']).nth(1).filter(|name| !name.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_is_named_in_any_spacing() {
        for line in ["#include <a/b.h>", " # include\"a/b.h\" // c", "#if __has_include(<a/b.h>)"] {
            assert_eq!(included(line), Some("a/b.h"), "{line}");
        }
        assert_eq!([included("include <a>"), included("#include NAME")], [None, None]);
    }

    #[test]
    fn a_command_names_folders_with_or_without_a_space() {
        let command = ["g++", "-I/a", "-O2", "-isystem", "/b"].map(OsString::from);
        assert_eq!(user_folders(&command)[..2], ["/a", "/b"].map(PathBuf::from));
    }
}
