//! Reads what the C++ compiler prints.

use super::toolchain::Compiler;
use crate::{Recipe, Source};

/// The message if the source is at fault, or `None` if this machine lacks a library.
pub fn refusal(message: &str) -> Option<String> {
    const MISSING_LIBRARY: [&str; 4] =
        ["cannot find -l", "cannot find lib", "cannot find /", "library not found"];
    if MISSING_LIBRARY.iter().any(|sign| message.contains(sign)) {
        return None;
    }
    Some(message.into())
}

/// A compile error with the user's file named in it, and any advice after it.
pub fn explained(
    message: &str,
    Recipe { source, site, .. }: &Recipe,
    compiler: &Compiler,
) -> String {
    let message = source.relabel(message.trim_end());
    let lacks_header = message
        .lines()
        .find(|line| line.contains("No such file") || line.contains("file not found"));
    let Some(line) = lacks_header else {
        let difference = compiler.difference_from(site);
        return message + &difference.map(|text| format!("\n{text}")).unwrap_or_default();
    };
    let names =
        |folder: &str| [' ', '\''].iter().any(|mark| line.contains(&format!("{mark}{folder}/")));
    let advice = if let Some(library) = site.cpp.libraries.iter().find(|library| names(library)) {
        format!(
            "{} supplies <{library}/...>, and this machine lacks it. Get a copy, and set \
             CPLUS_INCLUDE_PATH to the folder that holds `{library}/`.",
            site.title
        )
    } else if names("boost") {
        "It needs Boost; install that, as with `apt install libboost-dev` or `brew install boost`."
            .into()
    } else if names("ext") || names("bits") {
        "That header comes with g++'s own library; install g++, and name it in CXX.".into()
    } else if source.folder().is_some() {
        "A header such as testlib.h goes in testdata/common/.".into()
    } else if line.contains(".h") {
        "A solution is built alone, since the judge gets this one file.".into()
    } else {
        "If that is a standard header, this compiler's library may be older than the judge's."
            .into()
    };
    format!("{message}\n{advice}")
}

/// An error for the first `int a[n] = {0}` among g++'s warnings, since clang refuses that.
pub fn initialised_array(warnings: &str, source: &Source) -> Option<String> {
    let tokens = source.tokens();
    let start = format!("{}:", source.path.to_string_lossy());
    for warning in warnings.lines().filter(|line| line.ends_with("[-Wvla]")) {
        let line: Option<usize> =
            warning.strip_prefix(&start).and_then(|rest| rest.split(':').next()?.parse().ok());
        let (Some(line), Some(name)) = (line, warning.rsplit('\'').nth(1)) else { continue };
        let declared = tokens
            .windows(2)
            .position(|pair| pair[0].line == line && pair[0].text == name && pair[1].text == "[");
        let Some(mut after) = declared.map(|at| at + 1) else { continue };
        while tokens.get(after).is_some_and(|token| token.text == "[") {
            after = crate::scan::closing(&tokens, after) + 1;
        }
        if tokens.get(after).is_some_and(|token| matches!(token.text, "=" | "{")) {
            return Some(format!(
                "{start}{line}: error: the judge's clang refuses to initialise `{name}`, an array \
                 whose size is not a constant; use a vector"
            ));
        }
    }
    None
}
