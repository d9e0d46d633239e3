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

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::interface::{Archive, ArchiveFacts, Dialect, FixedInput};
use super::metadata::Metadata;
use crate::Helper;
use crate::files::{self, starting_with};

/// How the names of programs start, except for the validator and the checker.
const PROGRAM_PREFIXES: [&str; 4] = ["correct", "generator", "singlegen", "rejected"];
/// How the names of fixed inputs start. Any other input may be the user's, and must have an output.
const INPUT_PREFIXES: [&str; 3] = ["sample_", "additional_", "testcase"];

/// C++23, in the spelling that compilers from before 2023 also know.
const USUAL_CPP: &str = "2b";

pub struct TestcaseAc;

impl Archive for TestcaseAc {
    fn facts(&self) -> &'static ArchiveFacts {
        &ArchiveFacts {
            name: "testcase.ac",
            repository: "https://github.com/testcase-ac/testcase-ac",
            setting: "testcase_ac",
            usual_path: "../testcase-ac",
            site: "baekjoon",
            problems: "testcase/boj",
        }
    }

    fn folder_of(&self, clone: &Path, id: &str) -> Option<PathBuf> {
        Some(clone.join(self.facts().problems).join(id)).filter(|folder| folder.is_dir())
    }

    fn helpers(&self, folder: &Path, helper: Helper) -> Vec<PathBuf> {
        match helper {
            Helper::Reference => starting_with(folder, "correct"),
            Helper::Generator => starting_with(folder, "generator"),
            Helper::Validator | Helper::Checker => {
                starting_with(folder, &format!("{}.", helper.stem()))
            }
            _ => Vec::new(),
        }
    }

    fn metadata(&self, folder: &Path) -> Result<Option<Metadata>> {
        let path = folder.join(Metadata::FILE);
        if path.is_file() { Metadata::read(&path).map(Some) } else { Ok(None) }
    }

    fn fixed_inputs(&self, folder: &Path) -> Vec<FixedInput> {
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

    fn single_generators(&self, folder: &Path) -> Vec<PathBuf> {
        starting_with(folder, "singlegen")
    }

    fn headers(&self, clone: &Path) -> Option<PathBuf> {
        Some(clone.join("third_party/testlib"))
    }

    fn dialect(&self, program: &Path) -> Option<Dialect> {
        let metadata = self.metadata(program.parent()?).ok().flatten().unwrap_or_default();
        let pinned = metadata.languages.get(&files::name(program)).map_or("", String::as_str);
        match (pinned, program.extension()?.to_str()?) {
            ("c99" | "c11", _) | ("", "c") => Some(Dialect::C),
            ("pypy3", _) => Some(Dialect::PyPy),
            ("cpp11" | "cpp14" | "cpp17" | "cpp20", _) => {
                Some(Dialect::Cpp(pinned.replace("cpp", "")))
            }
            (_, "cpp" | "cc") => Some(Dialect::Cpp(USUAL_CPP.into())),
            _ => None,
        }
    }

    fn is_copied_folder(&self, folder: &Path) -> bool {
        folder.join(Metadata::FILE).is_file() || !starting_with(folder, "correct_").is_empty()
    }

    fn is_copied_file(&self, name: &str) -> bool {
        let is_program = PROGRAM_PREFIXES.iter().any(|prefix| name.starts_with(prefix));
        let is_input = INPUT_PREFIXES.iter().any(|prefix| name.starts_with(prefix));
        let is_fixed_name = [Metadata::FILE, "validator.cpp", "checker.cpp"].contains(&name);
        // `generator.rs` is this tool's own kind of generator.
        (is_program || is_input || is_fixed_name) && name != "generator.rs"
    }
}
