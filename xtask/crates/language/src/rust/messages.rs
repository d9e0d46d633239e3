//! Keeps our driver out of the user's file in what rustc says.
//!
//! A program's text is the user's, then [`DRIVER_MARK`], then our code. rustc gets our code as a
//! file of its own, which one line after the user's text loads.

/// The line between a user's text and what is appended to it.
pub const DRIVER_MARK: &str = "\n// xtask appended the rest.\n";

/// What messages call our code, after a solution and after an adapter.
pub const DRIVER_NAME: &str = "<driver>";
pub const ADAPTER_DRIVER_NAME: &str = "<adapter's driver>";

const LOADER: &str = "::std::include!";

/// The user's text, with the line that loads the file `driver`.
pub fn with_loader(own: &str, driver: &str) -> String {
    format!("{own}\n{LOADER}({driver:?});\n")
}

/// An import for a driver, written by a macro. rustc suggests a missing import beside the first
/// `use` that no macro wrote, and that place must be in the user's text.
pub fn import(path: &str) -> String {
    format!(
        "macro_rules! xtask_import {{ () => {{ #[allow(unused)] use {path}; }} }} xtask_import!();"
    )
}

/// Whether the user's last item is unfinished, so that rustc read the loader's line as part of it.
pub fn ran_into_loader(own: &str, message: &str) -> bool {
    message.contains(LOADER) && syn::parse_file(own).is_err()
}

pub fn first_error(message: &str) -> &str {
    message.split("\nerror").next().unwrap_or(message).trim_end()
}

pub fn error_count(message: &str) -> usize {
    message.lines().filter(|line| line.starts_with("error")).count()
}
