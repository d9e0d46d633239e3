//! Folders in the format of testcase.ac, which has helpers for most Baekjoon problems.
//!
//! Such a folder is either in a clone of that repository, which `.xtask.toml` points to and which
//! is only ever read, or it was copied into `testdata/` and is the problem's own.
//!
//! ```text
//! metadata.yaml          the title, the limits, and whether there are many answers
//! correct_main.cpp       a reference
//! generator_1.cpp        prints an input for the seed that it is given
//! singlegen_large.py     prints one input, always the same
//! validator.cpp          and perhaps checker.cpp, both written with testlib
//! sample_1.in            a fixed input, here with sample_1.out beside it
//! additional_1.in        a fixed input with no output, as testcase_1.txt is
//! ```

mod metadata;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::name::natural_order;
use crate::{Problem, Root, files};

pub use metadata::Metadata;

/// Where to get a clone.
pub const REPOSITORY: &str = "https://github.com/testcase-ac/testcase-ac";

const BAEKJOON_FOLDERS: &str = "testcase/boj";
const TESTLIB_FOLDER: &str = "third_party/testlib";

/// How the names of its programs start, but for the validator and the checker.
const PROGRAM_PREFIXES: [&str; 4] = ["correct", "generator", "singlegen", "rejected"];
/// How it names its fixed inputs. One by any other name may be the user's, with an output forgotten.
const INPUT_PREFIXES: [&str; 3] = ["sample_", "additional_", "testcase"];

/// An input that is stored as text.
#[derive(Clone, Debug, PartialEq)]
pub struct FixedInput {
    pub input: PathBuf,
    pub expected: Option<PathBuf>,
}

/// The clone that `setting` points to, from the root at `root`.
pub(crate) fn find_clone(root: &Path, setting: &str) -> Result<PathBuf> {
    let path = match (setting.strip_prefix("~/"), std::env::home_dir()) {
        (Some(below_home), Some(home)) => home.join(below_home),
        _ => root.join(setting),
    };
    ensure!(
        path.is_dir(),
        "`testcase_ac` is `{setting}`, and there is no folder {}; clone {REPOSITORY} there, or \
         correct the path, which is relative to the root",
        path.display()
    );
    ensure!(
        path.join(BAEKJOON_FOLDERS).is_dir(),
        "`testcase_ac` is `{setting}`, which has no {BAEKJOON_FOLDERS}/; give the top folder of a \
         clone of {REPOSITORY}"
    );
    Ok(path.canonicalize()?)
}

/// Whether a folder is in testcase.ac's format.
pub(crate) fn is_its_folder(folder: &Path) -> bool {
    folder.join(Metadata::FILE).is_file() || !starting_with(folder, "correct_").is_empty()
}

/// Whether testcase.ac would have given a file this name.
pub(crate) fn is_its_name(name: &str) -> bool {
    let is_program = PROGRAM_PREFIXES.iter().any(|prefix| name.starts_with(prefix));
    let is_input = INPUT_PREFIXES.iter().any(|prefix| name.starts_with(prefix));
    let is_fixed_name = [Metadata::FILE, "validator.cpp", "checker.cpp"].contains(&name);
    // `generator.rs` is this tool's own kind of generator.
    (is_program || is_input || is_fixed_name) && name != "generator.rs"
}

/// The files in `folder` whose names start with `prefix`, in natural order.
pub(crate) fn starting_with(folder: &Path, prefix: &str) -> Vec<PathBuf> {
    let mut paths = files::list(folder).unwrap_or_default();
    paths.retain(|path| files::name(path).starts_with(prefix) && path.is_file());
    paths.sort_by(|a, b| natural_order(&files::name(a), &files::name(b)));
    paths
}

fn fixed_inputs_in(folder: &Path) -> Vec<FixedInput> {
    let mut inputs = Vec::new();
    for input in starting_with(folder, "") {
        let name = files::name(&input);
        let has_in = name.ends_with(".in") || name.ends_with(".in.txt");
        let is_input = has_in || name.starts_with("testcase") && !name.contains(".out");
        if !is_input || name.ends_with('~') {
            continue;
        }
        let output = folder.join(name.replacen(".in", ".out", 1));
        let expected = if has_in && output.is_file() { Some(output) } else { None };
        inputs.push(FixedInput { input, expected });
    }
    inputs
}

impl Root {
    /// The folder in the clone that holds `testlib.h`.
    pub fn testlib_folder(&self) -> Option<PathBuf> {
        Some(self.testcase_ac()?.join(TESTLIB_FOLDER))
    }

    /// Whether a file is in the clone, or is named as testcase.ac's are in a copied folder.
    pub fn is_from_testcase_ac(&self, path: &Path) -> bool {
        let is_in_clone = self.testcase_ac().is_some_and(|clone| path.starts_with(clone));
        is_in_clone || is_its_name(&files::name(path)) && path.parent().is_some_and(is_its_folder)
    }
}

impl Problem {
    /// Its folder in the clone, if a clone is set and has this problem.
    pub fn folder_in_clone(&self) -> Option<PathBuf> {
        if !self.is_baekjoon() {
            return None;
        }
        let folder = self.root.testcase_ac()?.join(BAEKJOON_FOLDERS).join(self.name.id());
        if folder.is_dir() { Some(folder) } else { None }
    }

    pub fn is_baekjoon(&self) -> bool {
        self.site().prefix == "baekjoon"
    }

    /// Its folders in testcase.ac's format: its own if that is a copy, and then the clone's.
    pub fn testcase_ac_folders(&self) -> Vec<PathBuf> {
        let mut folders = Vec::new();
        if is_its_folder(&self.folder()) {
            folders.push(self.folder());
        }
        folders.extend(self.folder_in_clone());
        folders
    }

    /// What testcase.ac says of it.
    pub fn metadata(&self) -> Result<Option<Metadata>> {
        for folder in self.testcase_ac_folders() {
            let path = folder.join(Metadata::FILE);
            if path.is_file() {
                return Metadata::read(&path).map(Some);
            }
        }
        Ok(None)
    }

    /// testcase.ac's stored inputs. Some of them may be among the problem's cases as well.
    pub fn fixed_inputs(&self) -> Vec<FixedInput> {
        let mut inputs: Vec<FixedInput> = Vec::new();
        for folder in self.testcase_ac_folders() {
            for fixed in fixed_inputs_in(&folder) {
                let name = fixed.input.file_name();
                let is_copied = inputs.iter().any(|own| own.input.file_name() == name);
                if !is_copied && self.root.is_from_testcase_ac(&fixed.input) {
                    inputs.push(fixed);
                }
            }
        }
        inputs
    }

    /// The `singlegen_*` programs. Each takes no argument, and prints one input.
    pub fn single_generators(&self) -> Vec<PathBuf> {
        for folder in self.testcase_ac_folders() {
            let mut programs = starting_with(&folder, "singlegen");
            programs.retain(|path| self.root.languages.of(path).is_some());
            if !programs.is_empty() {
                return programs;
            }
        }
        Vec::new()
    }

    /// testcase.ac's references and generators that are passed over, because this root does not
    /// know their language.
    pub fn passed_over(&self) -> Vec<PathBuf> {
        const OTHER_LANGUAGES: [&str; 5] = ["c", "cs", "go", "js", "kt"];
        let Some(folder) = self.testcase_ac_folders().into_iter().next() else { return Vec::new() };
        let mut programs = Vec::new();
        for prefix in ["correct", "generator", "singlegen"] {
            programs.extend(starting_with(&folder, prefix));
        }
        programs.retain(|path| {
            let extension = path.extension().unwrap_or_default();
            OTHER_LANGUAGES.iter().any(|other| extension == *other)
                && self.root.languages.of(path).is_none()
        });
        programs
    }
}
