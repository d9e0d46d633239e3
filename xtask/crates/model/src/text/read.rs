//! Files as people save them, read as UTF-8. Every user's file comes in through here.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use unicode_normalization::UnicodeNormalization;

use crate::text::wording::shown;

const MIB: u64 = 1 << 20;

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
    decode(bytes)
}

fn check_size(size: u64, limit: u64) -> Result<()> {
    ensure!(size <= limit, "it is larger than the limit of {} MiB", limit / MIB);
    Ok(())
}

/// How to read the code units of `bytes`, if they are UTF-16.
pub fn utf16_order(bytes: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    // Without a byte-order mark, ASCII shows as a zero in every other byte.
    match bytes {
        [0xff, 0xfe, ..] | [1..=0xff, 0] | [1..=0xff, 0, 1..=0xff, 0, ..] => {
            Some(u16::from_le_bytes)
        }
        [0xfe, 0xff, ..] | [0, 1..=0xff] | [0, 1..=0xff, 0, 1..=0xff, ..] => {
            Some(u16::from_be_bytes)
        }
        _ => None,
    }
}

fn decode(bytes: Vec<u8>) -> Result<String> {
    let mut text = match utf16_order(&bytes) {
        Some(unit) => {
            let (pairs, odd_byte) = bytes.as_chunks();
            let text: Result<_, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
            match text {
                Ok(text) if odd_byte.is_empty() && !pairs.contains(&[0, 0]) => text,
                _ => bail!("it is not valid UTF-16; save it as UTF-8"),
            }
        }
        None => String::from_utf8(bytes).map_err(|error| {
            let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            let line = valid.split(|&byte| byte == b'\n').count();
            anyhow!("line {line} is neither UTF-8 nor UTF-16; save it as UTF-8")
        })?,
    };
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    Ok(text)
}

pub fn normalize(mut text: String) -> String {
    if text.contains('\r') {
        // The first is what comes of converting a file to CRLF twice.
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    }
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text
}

/// Hangul and accented letters in one piece. macOS takes them apart in file names, and in some
/// copied text.
pub fn composed(text: &str) -> String {
    text.nfc().collect()
}
