//! Brings TeX, Markdown and what a browser copies into one plain notation, as in
//! `1 <= A[i] <= 2 * 10^5`.

use regex_lite::Captures;

use crate::html;
use crate::pattern::patterns;

/// A name with one-letter indexes, such as `a[i]`.
const INDEXED: &str = r"\w+(?:\[\w\])*";

/// Signs, by what they become.
const SYMBOLS: [(&[char], &str); 14] = [
    (&['≤', '≦', '⩽'], " <= "),
    (&['≥', '≧'], " >= "),
    (&['≠'], " != "),
    (&['＜'], " < "),
    (&['．'], ". "),
    (&['，'], ", "),
    (&['×', '⋅', '·', '∗'], " * "),
    (&['−', '–'], "-"),
    (&['…', '⋯', '⋮', '︙'], " ... "),
    (&['∈'], " in "),
    (&['∣'], "|"),
    (&['∑'], " sum "),
    (&['‘', '’'], "'"),
    (&['“', '”'], "\""),
];

/// TeX's commands, by what they become. Any other command becomes its name, as `\min` does.
const COMMANDS: [(&[&str], &str); 14] = [
    (&["le", "leq", "leqq", "leqslant"], " <= "),
    (&["ge", "geq", "geqq", "geqslant"], " >= "),
    (&["lt"], " < "),
    (&["gt"], " > "),
    (&["ne", "neq"], " != "),
    (&["times", "cdot"], " * "),
    (&["ldots", "cdots", "dots", "vdots", "dotsc", "dotsb", "ddots"], " ... "),
    (&["lvert", "rvert", "vert"], "|"),
    (&["sum"], " sum"),
    (&["lbrace"], "\\{"),
    (&["rbrace"], "\\}"),
    (&["implies", "Rightarrow", "rightarrow", "Longrightarrow"], " then "),
    (&["quad", "qquad", "space"], " "),
    (&["left", "right", "displaystyle", "big", "bigl", "bigr", "rm", "limits"], ""),
];

patterns! {
    HTML_TAG, like "<code>":
        r"<!--.*?-->|</?(?:span|code|strong|em|b|i|var|li|p|br|font|sub)\b[^<>]*>|</sup>";
    RAISED_DIGITS, like "10⁵": "⁻?[⁰¹²³⁴-⁹]+";
    BULLET, like "- an item": r"^\s*(?:[-*•>] +|>$)";
    BRACED_SUBSCRIPT, like "A_{i + 1}": r"(\w) ?_ ?(?:\{([^{}]*)\})";
    EXPONENT, like "10^{5}": r" ?\^ ?(?:\{ ?(-?\w+) ?\}|\{([^{}]*)\})?";
    TEX_THOUSANDS, like r"1\,000": r"(\d)(?:\\[, ]|\{,\})\s*(\d\d\d)";
    TEX_TYPEWRITER, like r"\texttt{a}": r"\\(?:texttt|mathtt)\s*\{([^{}]*)\}";
    TEX_FONT_OR_SPACE, like r"\mathrm{query}":
        r"\\(?:text\w*|math\w+|operatorname)\s*\{([^{}]*)\}|\\[hv]space\*?\{[^{}]*\}";
    TEX_FRACTION, like r"\frac{N}{2}":
        r"\\[dt]?frac\s*\{((?:[^{}]|\{[^{}]*\})*)\}\s*(?:\{([^{}]*)\}|(\d))";
    TEX_COMMAND, like r"\leq": r"\\([A-Za-z]+)|\\[ ,;:!\\]";
    TEX_DOLLAR, like "$N$": r#"([`'"]\$[`'"])|\$"#;
    NUMBER_WITH_KOREAN_ENDING, like "100입니다.": r"(\d) ?입니다\.?$";
    INDEXED_NAME, like "a[i]": INDEXED;
    /// The groups are the names, a word for their items, and the text that follows.
    ITEMS_OR_LENGTH_OF_NAMES, like "a와 b의 길이":
        format!(r"((?:{INDEXED}(?:, ?|[와과] ))*{INDEXED})(?: ?의)? ?
        (?:(?:모든 |각 )?(원소|문자열)들?|(?:길이|크기)(?:\([^()]*\))?)
        ([^인가-힣]|[은는의가도와과]|$)");
    GROUPED_DIGITS, like "100,000": r"\b\d{1,3}(?:[, ]\d\d\d)+\b";
    SUM_WITH_LIMITS, like "sum_{i=1}^N":
        r"sum ?(?:_\{[^{}]*\}(?:\^(?:\w+|\([^()]*\)))? ?(?:sum ?)?)+";
    INNER_SUBSCRIPT_OR_SPACE, like "K_i": r"_\{[^{}]*\}|_\w| ";
    SUBSCRIPTED_NAME, like "A_{i,j}":
        r"([A-Za-z]'?)_ ?(?:\{((?:[^{}]|\{[^{}]*\})*)\}|(\d+|[A-Za-z]))";
    DOTS, like "....": r"\.{2,}(?: ?\.+)*";
    EXPONENT_ON_ITS_OWN_LINE, like "10 \n5\n ": r"([\w)]) \n([\w+−-]{1,6})\n(?: |$)";
    BREAK_BEFORE_FORMULA, like "integer \nN": r"(\b[a-z]{2,},? |\(|, )\n(\S)";
    BREAK_AFTER_FORMULA, like "N\n lines": r"([\w|)])\n([),.;:]| [(a-z—]|-th)";
    STOP_BEFORE_SENTENCE, like "It ends. Then":
        r"([^.\s]{2}|[^.\s]*[\w)\]다])\. +
        ([A-Z'`]|[^\x00-\x7f]|[a-z]\w*[^\x00-\x7f]|\d+[^\x00-\x7f])";
    STOP_BEFORE_NAME_OR_AFTER_BRACKET, like "It is short. nums is sorted":
        r"([a-z]{4}\.) ([a-z]\w* (?:is|are) )|(다\. ?\([^()]*\)) +([^\s(])";
}

/// The *readable* form of a line, which has no markup. A `?` line quotes this form.
pub fn readable(line: &str) -> String {
    let line = HTML_TAG.replace_all(line, "");
    let line = html::unescaped(&line.replace("<sup>", "^")).replace('\u{a0}', " ");
    let line = RAISED_DIGITS.replace_all(&line, |found: &Captures| exponent(&found[0]));
    let line = line.replace(|character: char| character.is_control() && character != '\t', "");
    let line = BULLET.replace(&line, "").replace("**", "");
    let line = if line.contains('\\') || line.contains('$') { without_tex(&line) } else { line };
    let line = SYMBOLS.iter().fold(line, |line, (from, to)| line.replace(*from, to));
    // A browser may copy `≠` as a stroke and a `=`.
    let line = line.replace("\u{338} =", " != ");
    let line = BRACED_SUBSCRIPT.replace_all(&line, |found: &Captures| {
        let subscript = found[2].replace(' ', "");
        if subscript.len() == 1 {
            format!("{}_{subscript}", &found[1])
        } else {
            format!("{}_{{{subscript}}}", &found[1])
        }
    });
    let line = EXPONENT.replace_all(&line, |found: &Captures| match (found.get(1), found.get(2)) {
        (Some(simple), _) => format!("^{}", simple.as_str()),
        (_, Some(compound)) => format!("^({})", compound.as_str()),
        _ => "^".into(),
    });
    // A run of spaces becomes one space. No space is dropped, because `' '` is a character.
    line.split_whitespace().collect::<Vec<_>>().join(" ").replace(" _ ", "_")
}

/// `^15` for `¹⁵`.
fn exponent(raised: &str) -> String {
    let pairs = || "⁻⁰¹²³⁴⁵⁶⁷⁸⁹".chars().zip("-0123456789".chars());
    let lowered = raised.chars().filter_map(|own| pairs().find(|(high, _)| *high == own));
    format!("^{}", lowered.map(|(_, low)| low).collect::<String>())
}

fn without_tex(line: &str) -> String {
    // The separators are replaced twice, because a match uses up the digit that the next one follows.
    let line = TEX_THOUSANDS.replace_all(line, "$1,$2");
    let line = TEX_THOUSANDS.replace_all(&line, "$1,$2");
    let line = TEX_TYPEWRITER.replace_all(&line, "`$1`");
    let line = TEX_FONT_OR_SPACE.replace_all(&line, "$1");
    let line = TEX_FRACTION.replace_all(&line, "(($1) / ($2$3))");
    let line = TEX_COMMAND.replace_all(&line, |found: &Captures| {
        let Some(name) = found.get(1).map(|name| name.as_str()) else { return " ".into() };
        let known = COMMANDS.iter().find(|(names, _)| names.contains(&name));
        known.map_or(format!(" {name} "), |(_, plain)| (*plain).into())
    });
    // A dollar in quotes is a character of the input.
    let line = TEX_DOLLAR.replace_all(&line, "$1");
    line.replace("\\{", "{").replace("\\}", "}").replace("\\_", "_")
}

/// Codeforces may copy a formula's letters as mathematical italics.
pub fn upright(text: &str) -> String {
    let upright = |letter: char| match letter {
        'ℎ' => 'h',
        '𝐴'..='𝑍' => char::from(b'A' + (letter as u32 - '𝐴' as u32) as u8),
        '𝑎'..='𝑧' => char::from(b'a' + (letter as u32 - '𝑎' as u32) as u8),
        _ => letter,
    };
    text.chars().map(upright).collect()
}

/// Rewrites Korean for "the length of the elements of `nums`" as `nums[i].length`, and the like.
fn with_korean_paths(text: &str) -> String {
    let mut text = NUMBER_WITH_KOREAN_ENDING.replace(text, "$1").into_owned();
    let suffixed = |found: &Captures| {
        if !found[1].starts_with(char::is_alphabetic) {
            return found[0].to_owned();
        }
        let suffix = if found.get(2).is_some() { "[i]" } else { ".length" };
        let each = |name: &Captures| {
            let index = if name[0].ends_with("[i]") && suffix == "[i]" { "[j]" } else { suffix };
            format!("{}{}", &name[0], if &name[0] == "length" { "" } else { index })
        };
        format!("{}{}", INDEXED_NAME.replace_all(&found[1], each), &found[3])
    };
    // Once for each level of a grid, and once for its length.
    for _ in 0..3 {
        text = ITEMS_OR_LENGTH_OF_NAMES.replace_all(&text, suffixed).into();
    }
    text
}

/// The *plain* form, which the patterns read. Numbers lose their separators, and with
/// `has_subscripts`, `A_i` becomes `A[i]`.
pub fn plain(readable: &str, has_subscripts: bool) -> String {
    let ungrouped = |found: &Captures| found[0].replace([',', ' '], "");
    let mut text = GROUPED_DIGITS.replace_all(readable, ungrouped).into_owned();
    if has_subscripts {
        text = SUM_WITH_LIMITS.replace_all(&text, "sum ").into();
        let bracket = |found: &Captures| {
            let indexes = found.get(2).or(found.get(3)).map_or("", |indexes| indexes.as_str());
            let indexes = INNER_SUBSCRIPT_OR_SPACE.replace_all(indexes, "");
            format!("{}[{}]", &found[1], indexes.replace(',', "]["))
        };
        text = SUBSCRIPTED_NAME.replace_all(&text, bracket).into();
    } else if !text.is_ascii() {
        text = with_korean_paths(&text);
    }
    let text = DOTS.replace_all(&text, " ... ");
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace(" ,", ",")
}

/// Joins the lines that a browser breaks at each exponent and each formula.
pub fn rejoined(text: &str) -> String {
    let text = EXPONENT_ON_ITS_OWN_LINE.replace_all(text, "$1^{$2}");
    let text = BREAK_BEFORE_FORMULA.replace_all(&text, "$1$2");
    // Codeforces ends the line after a formula, and the sentence goes on below.
    BREAK_AFTER_FORMULA.replace_all(&text, "$1$2").into()
}

pub fn sentences(line: &str) -> Vec<String> {
    // A bracket after a full stop stays with the sentence before it.
    let marked = STOP_BEFORE_SENTENCE.replace_all(line, "$1.\n$2");
    let marked = STOP_BEFORE_NAME_OR_AFTER_BRACKET.replace_all(&marked, "$1$3\n$2$4");
    let marked = marked.replace("i.e.\n", "i.e. ").replace("e.g.\n", "e.g. ");
    marked.lines().map(str::trim).filter(|sentence| !sentence.is_empty()).map(Into::into).collect()
}
