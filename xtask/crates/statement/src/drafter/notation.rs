//! Brings TeX, Markdown and what a browser copies into one plain notation, as in
//! `1 <= A[i] <= 2 * 10^5`.

use regex_lite::Captures;

use crate::{html, regex};

const SYMBOLS: [(&str, &str); 27] = [
    ("≤", " <= "),
    ("≦", " <= "),
    ("⩽", " <= "),
    ("≥", " >= "),
    ("≧", " >= "),
    ("≠", " != "),
    ("＜", " < "),
    ("．", ". "),
    ("，", ", "),
    ("×", " * "),
    ("⋅", " * "),
    ("·", " * "),
    ("∗", " * "),
    ("−", "-"),
    ("–", "-"),
    ("…", " ... "),
    ("⋯", " ... "),
    ("⋮", " ... "),
    ("︙", " ... "),
    ("∈", " in "),
    ("∣", "|"),
    ("∑", " sum "),
    ("‘", "'"),
    ("’", "'"),
    ("“", "\""),
    ("”", "\""),
    ("\u{338} =", " != "),
];

/// TeX's commands, by what they become. Any other is dropped.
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

/// A statement's line as a person would read it, for a `?` line.
pub fn readable(line: &str) -> String {
    let line =
        regex!(r"<!--.*?-->|</?(?:span|code|strong|em|b|i|var|li|p|br|font|sub)\b[^<>]*>|</sup>")
            .replace_all(line, "");
    let line = html::unescaped(&line.replace("<sup>", "^")).replace('\u{a0}', " ");
    let line = regex!("⁻?[⁰¹²³⁴-⁹]+").replace_all(&line, |found: &Captures| exponent(&found[0]));
    let line = line.replace(|character: char| character.is_control() && character != '\t', "");
    let line = regex!(r"^\s*(?:[-*•>] +|>$)").replace(&line, "").replace("**", "");
    let line = if line.contains('\\') || line.contains('$') { without_tex(&line) } else { line };
    let line = SYMBOLS.iter().fold(line, |line, (from, to)| line.replace(from, to));
    let line = regex!(r"(\w) ?_ ?(?:\{([^{}]*)\})").replace_all(&line, |found: &Captures| {
        let subscript = found[2].replace(' ', "");
        if subscript.len() == 1 {
            format!("{}_{subscript}", &found[1])
        } else {
            format!("{}_{{{subscript}}}", &found[1])
        }
    });
    let line = regex!(r" ?\^ ?(?:\{ ?(-?\w+) ?\}|\{([^{}]*)\})?").replace_all(
        &line,
        |found: &Captures| match (found.get(1), found.get(2)) {
            (Some(simple), _) => format!("^{}", simple.as_str()),
            (_, Some(compound)) => format!("^({})", compound.as_str()),
            _ => "^".into(),
        },
    );
    // A quoted space has to stay, and it is never doubled.
    line.split_whitespace().collect::<Vec<_>>().join(" ").replace(" _ ", "_")
}

/// `^15` for `¹⁵`.
fn exponent(raised: &str) -> String {
    let pairs = || "⁻⁰¹²³⁴⁵⁶⁷⁸⁹".chars().zip("-0123456789".chars());
    let lowered = raised.chars().filter_map(|own| pairs().find(|(high, _)| *high == own));
    format!("^{}", lowered.map(|(_, low)| low).collect::<String>())
}

fn without_tex(line: &str) -> String {
    // Twice, because a match uses up the digit that the next separator follows.
    let separator = regex!(r"(\d)(?:\\[, ]|\{,\})\s*(\d\d\d)");
    let line = separator.replace_all(line, "$1,$2");
    let line = separator.replace_all(&line, "$1,$2");
    let line = regex!(r"\\(?:texttt|mathtt)\s*\{([^{}]*)\}").replace_all(&line, "`$1`");
    let line =
        regex!(r"\\(?:text\w*|math\w+|operatorname)\s*\{([^{}]*)\}|\\[hv]space\*?\{[^{}]*\}")
            .replace_all(&line, "$1");
    let line = regex!(r"\\[dt]?frac\s*\{((?:[^{}]|\{[^{}]*\})*)\}\s*(?:\{([^{}]*)\}|(\d))")
        .replace_all(&line, "(($1) / ($2$3))");
    let line = regex!(r"(\\[lcv]?dots)([A-Z])").replace_all(&line, "$1 $2");
    let line = regex!(r"\\([A-Za-z]+)|\\[ ,;:!\\]").replace_all(&line, |found: &Captures| {
        let Some(name) = found.get(1).map(|name| name.as_str()) else { return " ".into() };
        let known = COMMANDS.iter().find(|(names, _)| names.contains(&name));
        known.map_or(format!(" {name} "), |(_, plain)| (*plain).into())
    });
    // A dollar in quotes is a character of the input.
    let line = regex!(r#"([`'"]\$[`'"])|\$"#).replace_all(&line, "$1");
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

/// `nums의 원소의 길이` is `nums[i].length`.
fn with_korean_paths(text: &str) -> String {
    let mut text = regex!(r"(\d) ?입니다\.?$").replace(text, "$1").into_owned();
    // A list of names shares what follows it.
    let names = r"((?:\w+(?:\[\w\])*(?:, ?|[와과] ))*\w+(?:\[\w\])*)";
    let of_names = regex!(&format!(
        r"{names}(?: ?의)? ?(?:(?:모든 |각 )?(원소|문자열)들?|(?:길이|크기)(?:\([^()]*\))?)([^인가-힣]|[은는의가도와과]|$)"
    ));
    let suffixed = |found: &Captures| {
        if !found[1].starts_with(char::is_alphabetic) {
            return found[0].to_owned();
        }
        let suffix = if found.get(2).is_some() { "[i]" } else { ".length" };
        let each = |name: &Captures| {
            let index = if name[0].ends_with("[i]") && suffix == "[i]" { "[j]" } else { suffix };
            format!("{}{}", &name[0], if &name[0] == "length" { "" } else { index })
        };
        format!("{}{}", regex!(r"\w+(?:\[\w\])*").replace_all(&found[1], each), &found[3])
    };
    // Once for each level of a grid, and once for its length.
    for _ in 0..3 {
        text = of_names.replace_all(&text, suffixed).into();
    }
    text
}

/// What the patterns read: no separators in numbers, and with `has_subscripts`, `A[i]` for `A_i`.
pub fn plain(readable: &str, has_subscripts: bool) -> String {
    let grouped = regex!(r"\b\d{1,3}(?:[, ]\d\d\d)+\b");
    let mut text = grouped
        .replace_all(readable, |found: &Captures| found[0].replace([',', ' '], ""))
        .into_owned();
    if !has_subscripts {
        if !text.is_ascii() {
            text = with_korean_paths(&text);
        }
    } else {
        text = regex!(r"sum ?(?:_\{[^{}]*\}(?:\^(?:\w+|\([^()]*\)))? ?(?:sum ?)?)+")
            .replace_all(&text, "sum ")
            .into();
        let subscript = regex!(r"([A-Za-z]'?)_ ?(?:\{((?:[^{}]|\{[^{}]*\})*)\}|(\d+|[A-Za-z]))");
        let bracket = |found: &Captures| {
            let indexes = found.get(2).or(found.get(3)).map_or("", |indexes| indexes.as_str());
            let indexes = regex!(r"_\{[^{}]*\}|_\w| ").replace_all(indexes, "");
            format!("{}[{}]", &found[1], indexes.replace(',', "]["))
        };
        text = subscript.replace_all(&text, bracket).into();
    }
    let text = regex!(r"\.{2,}(?: ?\.+)*").replace_all(&text, " ... ");
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace(" ,", ",")
}

/// A browser copies an exponent on a line of its own, and starts a line at each formula.
pub fn rejoined(text: &str) -> String {
    let text = regex!(r"([\w)]) \n([\w+−-]{1,6})\n(?: |$)").replace_all(text, "$1^{$2}");
    let text = regex!(r"(\b[a-z]{2,},? |\(|, )\n(\S)").replace_all(&text, "$1$2");
    // Codeforces ends the line after a formula, and the sentence goes on below.
    regex!(r"([\w|)])\n([),.;:]| [(a-z—]|-th)").replace_all(&text, "$1$2").into()
}

pub fn sentences(line: &str) -> Vec<String> {
    // A bracket that follows a sentence belongs to it.
    let marked = regex!(
        r"([^.\s]{2}|[^.\s]*[\w)\]다])\. +([A-Z'`]|[^\x00-\x7f]|[a-z]\w*[^\x00-\x7f]|\d+[^\x00-\x7f])"
    )
    .replace_all(line, "$1.\n$2");
    regex!(r"([a-z]{4}\.) ([a-z]\w* (?:is|are) )|(다\. ?\([^()]*\)) +([^\s(])")
        .replace_all(&marked, "$1$3\n$2$4")
        .replace("i.e.\n", "i.e. ")
        .replace("e.g.\n", "e.g. ")
        .lines()
        .map(|sentence| sentence.trim().to_owned())
        .filter(|sentence| !sentence.is_empty())
        .collect()
}
