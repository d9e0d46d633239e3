//! Escapes a user's text, so that Markdown shows it as it is.

/// Text for one line of a paragraph, a heading or a table.
pub fn text(text: &str) -> String {
    let mut out = String::new();
    for character in text.replace("\r\n", "\n").chars() {
        match character {
            '\n' | '\r' => out.push_str("<br>"),
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' => {
                out.extend(['\\', character])
            }
            _ if character.is_control() && character != '\t' => {
                out.extend(character.escape_default())
            }
            _ => out.push(character),
        }
    }
    out
}

/// A link if `url` is a plain web address, and otherwise text.
pub fn link(url: &str) -> String {
    let is_plain = !url.contains(|c: char| c.is_whitespace() || c.is_control() || "<>".contains(c));
    if is_plain && is_web(url) { format!("<{url}>") } else { text(url) }
}

/// A link that is safe in a table. `label` must be plain. Only a web address becomes one.
pub fn labelled_link(label: &str, url: Option<&str>) -> String {
    let Some(url) = url.filter(|url| is_web(url)) else { return label.into() };
    let encoded = |byte: u8| match byte {
        b'!'..=b'~' if !b"()<>|\\\"`[]".contains(&byte) => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    format!("[{label}]({})", url.bytes().map(encoded).collect::<String>())
}

fn is_web(url: &str) -> bool {
    url.starts_with("https://") || url.starts_with("http://")
}

/// A block whose fence is longer than any run of backticks in it.
pub fn code_block(language: &str, code: &str) -> String {
    let longest_run = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}\n", code.trim_end_matches('\n'))
}
