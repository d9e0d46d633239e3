//! Small pieces of messages.

use std::borrow::Cow;
use std::fmt::Display;
use std::path::{MAIN_SEPARATOR, Path};
use std::sync::LazyLock;

/// What the user types after `cargo install`.
pub const INSTALLED_TOOL: &str = "xtask";

/// What the user types to start this program.
pub fn tool() -> &'static str {
    static INSTALLED: LazyLock<bool> = LazyLock::new(|| {
        let program = std::env::current_exe().unwrap_or_default();
        program.parent().is_some_and(|folder| folder.ends_with("bin"))
    });
    if *INSTALLED { INSTALLED_TOOL } else { "cargo xtask" }
}

/// `path` with `/` between its parts, which Windows takes too. Names and reports are then the same
/// on every system.
pub fn path_text(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// `path` as it can be typed from the current folder.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    match path.strip_prefix(here) {
        Ok(relative) if relative.as_os_str().is_empty() => ".".into(),
        relative => path_text(relative.unwrap_or(path)),
    }
}

/// `word` as one argument of a shell command.
pub fn shell_word(word: &str) -> Cow<'_, str> {
    if cfg!(windows) {
        return windows_word(word);
    }
    shlex::try_quote(word).unwrap_or(Cow::Borrowed(word))
}

/// cmd.exe has only double quotes, and a program reads two of those as one.
fn windows_word(word: &str) -> Cow<'_, str> {
    let is_plain = |character: char| character.is_alphanumeric() || r"-_./\:+".contains(character);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.into();
    }
    format!("\"{}\"", word.replace('"', "\"\"")).into()
}

/// Splits a shell command into words. Operators count as spaces, and nothing is expanded.
pub fn shell_words(command: &str) -> Vec<String> {
    let command = command.replace(MAIN_SEPARATOR, "/");
    shlex::split(&command.replace([';', '&', '|', '<', '>', '(', ')'], " ")).unwrap_or_default()
}

/// `1 case`, `2 cases`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `` `a`, `b` ``.
pub fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| format!("`{item}`")).collect::<Vec<_>>().join(", ")
}

/// The start of `text`, marked if it was cut.
pub fn clip(text: &str, max_chars: usize) -> Cow<'_, str> {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => format!("{}...", &text[..end]).into(),
        None => text.into(),
    }
}

/// `; did you mean `x`?` for the candidate nearest to `given`, or nothing if none is near.
pub fn suggestion<'a>(given: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    const NEAR: f64 = 0.75;
    let given = clip(given, 100).to_lowercase();
    let likeness = |candidate: &str| {
        // An id is often typed without its judge.
        let id = candidate.split_once('_').map_or(candidate, |(_, id)| id);
        let [whole, id] =
            [candidate, id].map(|name| strsim::jaro_winkler(&given, &name.to_lowercase()));
        whole.max(id)
    };
    let nearest = candidates.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    nearest
        .filter(|name| likeness(name) >= NEAR)
        .map(|name| format!("; did you mean `{name}`?"))
        .unwrap_or_default()
}

/// The line and column, both from 1, of the byte at `offset`.
pub fn line_and_column(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..offset];
    let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
    (before.matches('\n').count() + 1, before[line_start..].chars().count() + 1)
}

/// Whether a character takes no room on a screen.
pub fn is_zero_width(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}
