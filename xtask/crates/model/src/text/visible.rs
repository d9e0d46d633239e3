//! Users' text, made safe for a terminal.

use std::fmt::Write;

use super::wording::is_zero_width;

/// Escapes control codes, invisible characters and invalid UTF-8. Newlines and tabs stay.
pub fn safe(text: impl AsRef<[u8]>) -> String {
    let mut out = String::new();
    for chunk in text.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            let is_odd_space = character.is_whitespace() && character != ' ';
            let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
            match character {
                '\n' | '\t' => out.push(character),
                _ if character.is_control()
                    || is_odd_space
                    || reorders
                    || is_zero_width(character) =>
                {
                    out.extend(character.escape_default());
                }
                _ => out.push(character),
            }
        }
        for byte in chunk.invalid() {
            write!(out, "\\x{byte:02x}").ok();
        }
    }
    out
}

/// Like [`safe`], on one line, and with tabs escaped too.
pub fn one_line(text: impl AsRef<[u8]>) -> String {
    safe(text).replace('\t', "\\t").replace('\n', "\\n")
}

/// About `width` bytes of a line around the byte at `focus`, escaped as by [`one_line`].
pub fn window(line: &[u8], focus: usize, width: usize) -> String {
    let boundary = |mut index: usize| {
        let floor = index.saturating_sub(3);
        while index > floor && line.get(index).is_some_and(|byte| byte & 0xc0 == 0x80) {
            index -= 1;
        }
        index
    };
    let start = boundary(focus.saturating_sub(width / 2).min(line.len().saturating_sub(width)));
    let end = boundary(line.len().min(start + width + 3));
    let dots = |cut: bool| if cut { "..." } else { "" };
    format!("{}{}{}", dots(start > 0), one_line(&line[start..end]), dots(end < line.len()))
}

/// How many bytes two texts share at their start.
pub fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_terminal_would_obey_is_spelled_out() {
        assert_eq!(safe(b"\x1b[2J\xff\r\n"), "\\u{1b}[2J\\xff\\r\n");
        assert_eq!(one_line("한\u{a0}\u{9b}\t"), "한\\u{a0}\\u{9b}\\t");
    }

    #[test]
    fn a_window_keeps_its_focus_and_whole_characters() {
        let line = format!("{}X{}", "가".repeat(50), "나".repeat(50));
        assert_eq!(window(line.as_bytes(), 150, 10), "...가가X나나...");
        assert_eq!(window(b"short", 5, 10), "short");
    }
}
