//! Reads a user's file, whatever its byte-order mark and its line ends.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use unicode_normalization::UnicodeNormalization;

use crate::limits::MIB;
use crate::text::wording::shown;

/// The limit on a case, and on any other file that has none of its own.
pub const MAX_FILE: u64 = 256 * MIB;

/// The file's text, with LF line ends and a final newline.
pub fn read(path: &Path) -> Result<String> {
    read_exact(path).map(normalize)
}

/// The file's text, with its line ends as they are.
pub fn read_exact(path: &Path) -> Result<String> {
    read_within(path, MAX_FILE)
}

/// Like [`read`], for a file named on the command line, where `-` is stdin.
pub fn read_argument(path: &Path, limit: u64) -> Result<String> {
    if path == Path::new("-") {
        return take(io::stdin(), limit).context("cannot read stdin").map(normalize);
    }
    read_within(path, limit).map(normalize)
}

/// What to call such an argument in a message.
pub fn origin(path: &Path) -> String {
    if path == Path::new("-") { "stdin".into() } else { shown(path) }
}

fn read_within(path: &Path, limit: u64) -> Result<String> {
    let read = || {
        let file = File::open(path)?;
        check_size(file.metadata()?.len(), limit)?;
        take(file, limit)
    };
    read().with_context(|| format!("cannot read {}", shown(path)))
}

/// Decodes all of `reader`, unless it has more than `limit` bytes.
pub fn take(reader: impl Read, limit: u64) -> Result<String> {
    let mut bytes = Vec::new();
    reader.take(limit + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64, limit)?;
    decode(&bytes)
}

fn check_size(size: u64, limit: u64) -> Result<()> {
    ensure!(size <= limit, "it is larger than the limit of {} MiB", limit / MIB);
    Ok(())
}

/// UTF-8, or whatever a byte-order mark says.
fn decode(bytes: &[u8]) -> Result<String> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let line_of = |character| text.split(character).next().unwrap_or_default().split('\n').count();
    ensure!(
        !text.contains('\0'),
        "line {} has a zero byte, as UTF-16 with no byte-order mark does; save it as UTF-8",
        line_of('\0')
    );
    ensure!(
        !is_malformed,
        "line {} is not valid {}; save it as UTF-8",
        line_of(char::REPLACEMENT_CHARACTER),
        encoding.name()
    );
    // A tool that adds a mark may not notice that there is one already.
    Ok(text.trim_start_matches('\u{feff}').into())
}

pub fn normalize(mut text: String) -> String {
    if text.contains('\r') {
        // A file that was converted to CRLF twice has `\r\r\n`.
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    }
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text
}

/// The text with each Hangul syllable and accented letter as one character. macOS splits them in
/// file names, and in some copied text.
pub fn composed(text: &str) -> String {
    text.nfc().collect()
}

/// Only the letters and digits, in lower case, for comparing names loosely.
pub fn letters(text: &str) -> String {
    text.to_lowercase().replace(|character: char| !character.is_alphanumeric(), "")
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn only_a_byte_order_mark_chooses_another_encoding() {
        for marked in [&b"\xef\xbb\xbfa\n"[..], b"\xff\xfea\0\n\0", b"\xfe\xff\0a\0\n"] {
            assert_eq!(decode(marked).unwrap(), "a\n");
        }
        for (bytes, cause) in [
            (&b"a\0\n\0"[..], "line 1 has a zero byte, as UTF-16 with no byte-order mark"),
            (b"\0a\0\n", "line 1 has a zero byte"),
            (b"1\n\xb0\xa1", "line 2 is not valid UTF-8"),
            (b"\xff\xfea\0\n", "line 1 is not valid UTF-16LE"),
        ] {
            let error = decode(bytes).unwrap_err().to_string();
            assert!(error.starts_with(cause), "{error}");
        }
    }
}
