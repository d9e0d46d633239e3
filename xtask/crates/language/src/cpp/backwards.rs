//! Builds a testlib validator against a header of our own, so that it writes an input instead of
//! reading one. The header and the code behind it are in `drivers/cpp/backwards/`.

use super::syntax::{TESTLIB, included, lines};
use crate::Source;

const INCLUDE: &str = "#include <backwards/xtask_testlib.h>";

macro_rules! driver_files {
    ($($name:literal),*) => {
        &[$((concat!("backwards/", $name), include_str!(concat!("../../drivers/cpp/backwards/", $name)))),*]
    };
}

pub const FILES: &[(&str, &str)] = driver_files![
    "reads.cpp",
    "xtask_checks.h",
    "xtask_draws.h",
    "xtask_manners.h",
    "xtask_pattern.h",
    "xtask_place.h",
    "xtask_plan.h",
    "xtask_range.h",
    "xtask_reads.h",
    "xtask_report.h",
    "xtask_testlib.h",
    "xtask_text.h",
    "xtask_writer.h"
];

/// The validator with our header in testlib's place, and every line where it was. `None` if it
/// does not include testlib.
pub fn source(validator: &Source) -> Option<Source> {
    for line in lines(&validator.tokens()) {
        let Some(name) = included(line) else { continue };
        if name.rsplit('/').next() == Some(TESTLIB) {
            let mut backwards = validator.clone();
            backwards.text.replace_range(line[0].offset..line[line.len() - 1].end(), INCLUDE);
            return Some(backwards);
        }
    }
    None
}

pub fn is_backwards(source: &Source) -> bool {
    source.folder().is_some() && source.text.contains(INCLUDE)
}

#[cfg(test)]
mod tests {
    use xtask_workspace::Root;

    use super::*;

    #[test]
    fn only_a_real_include_of_testlib_is_replaced() {
        let root = Root::open(None, None).unwrap();
        let turned = |text: &str| {
            let validator = Source::of_text(&root, "validator.cpp".as_ref(), text.into()).unwrap();
            source(&validator).map(|backwards| backwards.text)
        };
        for line in ["#include \"testlib.h\"", "# include <testlib.h>", "#include\"../testlib.h\""]
        {
            let text = format!("#include <set>\n{line} // why\nint n;");
            assert_eq!(turned(&text).unwrap(), text.replace(line, INCLUDE));
        }
        assert_eq!(turned("// #include \"testlib.h\"\n#include \"mytestlib.h\""), None);
    }
}
