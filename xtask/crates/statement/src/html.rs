//! HTML as the text that a browser would copy, except that powers are kept: `10^5`.

use html5gum::{DefaultEmitter, Token, Tokenizer};

use crate::pattern::patterns;

/// MathJax gives each formula three times, and only its TeX is wanted.
const HIDDEN: [&str; 5] = ["head", "script", "style", "mjx-math", "mjx-assistive-mml"];

const ITEM_MARK: &str = "- ";

patterns! {
    OPENING_BLOCK, like "<p>text":
        r"(?is)^(?:\s|<!--.*?-->)*<
        (?:p|div|pre|[uo]l|table|h[1-6]|blockquote|section|img|html|!doctype)[\s/>]";
}

/// Whether a text opens with one of HTML's blocks, and not merely with a `<`.
pub fn opens(text: &str) -> bool {
    OPENING_BLOCK.is_match(text)
}

pub fn to_text(html: &str) -> String {
    let mut page = Page::default();
    for token in tokens(html) {
        match token {
            Token::StartTag(tag) => page.open(&String::from_utf8_lossy(&tag.name)),
            Token::EndTag(tag) => page.close(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) => page.write(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    page.end_paragraph();
    page.text
}

/// A text with `<` for `&lt;`, and so on. Nothing in it is taken as a tag.
pub fn unescaped(text: &str) -> String {
    if !text.contains('&') {
        return text.into();
    }
    let mut plain = String::new();
    for token in tokens(&text.replace('<', "&lt;")) {
        if let Token::String(piece) = token {
            plain += &String::from_utf8_lossy(&piece);
        }
    }
    plain
}

fn tokens(html: &str) -> impl Iterator<Item = Token> {
    let mut emitter = DefaultEmitter::default();
    // A script or a style sheet has no tags in it.
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).flatten()
}

#[derive(Default)]
struct Page {
    text: String,
    /// The element whose content is being left out.
    hidden_by: Option<String>,
    in_pre: bool,
    /// HTML drops a line break that comes straight after `<pre>`.
    is_at_start_of_pre: bool,
    /// How many cells the open row of a table has had.
    cells: Option<usize>,
    /// Where in the text each open `<sup>` starts.
    exponents: Vec<usize>,
}

impl Page {
    fn open(&mut self, tag: &str) {
        self.is_at_start_of_pre = tag == "pre";
        match tag {
            _ if self.hidden_by.is_some() => {}
            _ if HIDDEN.contains(&tag) => self.hidden_by = Some(tag.into()),
            "sup" => self.exponents.push(self.text.len()),
            "q" => self.text.push('"'),
            "tr" => {
                self.end_line();
                self.cells = Some(0);
            }
            "td" | "th" => {
                let before = self.cells.unwrap_or(0);
                if before > 0 {
                    self.text.push('\t');
                }
                self.cells = Some(before + 1);
            }
            "br" | "li" if self.cells.is_some() => self.text.push(' '),
            "br" => self.text.push('\n'),
            "li" => {
                self.end_line();
                self.text += ITEM_MARK;
            }
            // A list starts no paragraph, because it belongs to the sentence before it.
            "ul" | "ol" => {}
            _ if is_block(tag) => self.end_paragraph(),
            _ => {}
        }
        self.in_pre |= tag == "pre";
    }

    fn close(&mut self, tag: &str) {
        if self.hidden_by.is_some() {
            self.hidden_by.take_if(|hidden| hidden == tag);
            return;
        }
        match tag {
            "sup" => self.close_exponent(),
            "q" => self.text.push('"'),
            "tr" | "table" => self.cells = None,
            "pre" => self.in_pre = false,
            _ => {}
        }
        if is_block(tag) {
            self.end_paragraph();
        }
    }

    fn close_exponent(&mut self) {
        let Some(start) = self.exponents.pop() else { return };
        let raised = self.text.split_off(start);
        let exponent = raised.trim();
        if ["", "st", "nd", "rd", "th"].contains(&exponent) {
            self.text += &raised;
            return;
        }
        if exponent.trim_start_matches(['-', '−']).chars().all(char::is_alphanumeric) {
            self.text += &format!("^{exponent}");
        } else {
            self.text += &format!("^({exponent})");
        }
        self.text += &raised[raised.trim_end().len()..];
    }

    /// Spaces inside a line are kept as they are, since an example's string may have several.
    fn write(&mut self, mut text: &str) {
        if self.hidden_by.is_some() {
            return;
        }
        if std::mem::take(&mut self.is_at_start_of_pre) {
            text = text.strip_prefix('\n').unwrap_or(text);
        }
        if self.in_pre && self.cells.is_none() {
            self.text += text;
            return;
        }
        if self.is_at_start_of_line() {
            text = text.trim_ascii_start();
        }
        self.text += &text.replace(['\n', '\t'], " ");
    }

    fn is_at_start_of_line(&self) -> bool {
        let before = self.text.strip_suffix(ITEM_MARK).unwrap_or(&self.text);
        before.is_empty() || before.ends_with('\n')
    }

    fn end_line(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
    }

    /// A paragraph in a table's cell, or at the start of a list's item, stays on that line.
    fn end_paragraph(&mut self) {
        if self.cells.is_some() || self.is_at_start_of_line() && self.text.ends_with(ITEM_MARK) {
            return;
        }
        self.end_line();
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }
}

fn is_block(tag: &str) -> bool {
    let is_heading = matches!(tag, "h1" | "h2" | "h3" | "h4" | "h5" | "h6");
    is_heading || matches!(tag, "p" | "div" | "pre" | "ul" | "ol" | "table" | "blockquote" | "hr")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn html_becomes_the_lines_of_its_page() {
        for (html, text) in [
            ("<p>a &lt;= b\n&amp; c < d</p>\n\n<p>e<br>\nf</p>", "a <= b & c < d\n\ne\nf"),
            ("<p>10<sup>5 </sup>2<sup>n - 1</sup> 10<sup>-6</sup></p>", "10^5 2^(n - 1) 10^-6"),
            ("<p>the i<sup>th</sup> u<sub>i</sub><sup></sup></p>", "the ith ui"),
            ("<p>So:</p><ul><li><p>a</p></li><li>b<li>c</ul>d", "So:\n\n- a\n\n- b\n- c\n\nd"),
            ("<pre>\n  *\n<b>x</b>  \"a  b\"\n</pre>", "  *\nx  \"a  b\""),
            ("<table><tr><th>s<th>n<tr><td><p><q>a</q></p></td><td>1</table>", "s\tn\n\"a\"\t1"),
            ("<style>a > b { }</style><!-- c --><p>d</p>", "d"),
            ("<p><mjx-assistive-mml><mi>N</mi></mjx-assistive-mml><span>$N$</span></p>", "$N$"),
            ("</sup></table><sup>é<sup><p></sup>", "é"),
        ] {
            assert_eq!(to_text(html).trim_end(), text, "{html}");
        }
    }

    #[test]
    fn only_entities_are_unescaped() {
        assert_eq!(unescaped("a<b &amp;&amp; c &le; d && <p>"), "a<b && c ≤ d && <p>");
    }
}
