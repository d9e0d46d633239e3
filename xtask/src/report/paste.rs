//! What the paste check found.

use xtask_judge::submit::PasteCheck;
use xtask_language::{Objection, Source};
use xtask_model::text::wording::count;

use super::cause::describe_crash;
use super::terminal::{error, warn};

pub fn print(source: &Source, check: &PasteCheck) {
    for (crash, cases) in &check.overflows {
        let others = match cases.len() - 1 {
            0 => String::new(),
            others => format!(" and {}", count(others, "other case")),
        };
        warn(format!("{}, on {}{others}", describe_crash(crash), cases[0]));
    }
    for Objection { line, reason, refuses } in &check.objections {
        let line = line.map(|line| format!(":{line}")).unwrap_or_default();
        let finding = format!("{}{line}: {reason}", source.label());
        if *refuses { error(format!("will not paste: {finding}")) } else { warn(finding) }
    }
}
