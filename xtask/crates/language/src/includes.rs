//! Every path at which a source's `#include` lines may find a header.
//!
//! A compiler's own list leaves out the headers in `CPLUS_INCLUDE_PATH`, and the paths at which it
//! found nothing. A header that later appears at such a path changes the program too.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use xtask_workspace::Root;

use crate::cache::{Dependency, portable};

const VARIABLES: [&str; 3] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"];
const FOLDER_FLAGS: [&str; 4] = ["-I", "-isystem", "-iquote", "-idirafter"];

/// The ways in which a program gets the path of its own source.
const OWN_PATH_WORDS: [&str; 3] = ["__FILE__", "__builtin_FILE", "source_location"];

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

/// What `text` depends on, with the headers that are not there. Every `#include` counts, whatever
/// `#if` it is under.
///
/// `own_folder` is `None` for a source that is built alone. That folder and `root_folders` move
/// with the root, and `user_folders` do not.
pub fn dependencies(
    root: &Root,
    text: &str,
    own_folder: Option<&Path>,
    root_folders: &[PathBuf],
    user_folders: &[PathBuf],
) -> BTreeSet<Dependency> {
    let own_folder = own_folder.map(|folder| portable(root, folder));
    let mut search: Vec<PathBuf> =
        root_folders.iter().map(|folder| portable(root, folder).into()).collect();
    match own_folder {
        Some(own) => search.extend(user_folders.iter().map(|folder| own.join(folder))),
        None => search.extend(user_folders.iter().filter(|folder| folder.is_absolute()).cloned()),
    }
    let mut found = BTreeSet::from(VARIABLES.map(|name| Dependency::Variable(name.into())));
    let mut read = BTreeSet::new();
    let mut unread = vec![(text.to_owned(), own_folder.map(Path::to_owned))];
    while let Some((text, beside)) = unread.pop() {
        if OWN_PATH_WORDS.iter().any(|word| text.contains(word)) {
            found.insert(Dependency::RootPath);
        }
        for name in text.lines().filter_map(included) {
            for folder in beside.iter().chain(&search) {
                let path = folder.join(name);
                // Headers may include each other by ever longer paths, such as `../a/../a/b.h`.
                // So a file is read only once by a relative path, and once by an absolute one.
                if found.insert(Dependency::File(path.clone()))
                    && let Ok(real) = root.path().join(&path).canonicalize()
                    && real.is_file()
                    && read.insert((real.clone(), path.is_absolute()))
                {
                    let bytes = fs::read(real).unwrap_or_default();
                    let text = String::from_utf8_lossy(&bytes).into_owned();
                    unread.push((text, path.parent().map(Path::to_owned)));
                }
            }
        }
    }
    found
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
