//! A browser copies 10<sup>5</sup> as `105`. This puts such powers back.

use regex_lite::Captures;
use xtask_constraints::syntax::{Statement, Term};

use crate::Powers;
use crate::pattern::patterns;

patterns! {
    WRITTEN_POWER, like "10^9":
        r"\b(?:10|2)\}?(?:\^ ?[-\d{(]| \^ ?\{)|\b10 \^ \d|<sup>|\d[⁰¹²³⁴-⁹]";
    /// The groups are the text before, 10 and its exponent, 2 and its exponent, and what follows.
    LOST_POWER, like "n <= 231 - 1":
        r"(^|[^\w.,^'\x22]|, )(?:(10)([2-9]|1[0-8]|10+|[1-9]0\d\d+)
          |(2)(15|16|20|2[89]|3[0-2]|53|6[0-4]))\b([.,]\d| ?- ?1\b)?";
    POWER, like "10^5": r"\d+\^\d+";
}

/// Whether the text writes out a power of 2 or 10, which shows that no power was lost. `a ^ b` and
/// `O(n^2)` do not count: authors type those on pages that have superscripts too.
pub fn are_written_in(text: &str) -> bool {
    WRITTEN_POWER.is_match(text)
}

/// The line with `105` as 10^5, and `1000` as itself. The powers that could well be plain numbers
/// are added to `doubtful`.
pub fn restored(line: &str, powers: Powers, doubtful: &mut Vec<Term>) -> String {
    if powers == Powers::Written {
        return line.into();
    }
    let restore = |found: &Captures| {
        let mut parts = (2..=5).filter_map(|group| found.get(group)).map(|part| part.as_str());
        let after = found.get(6).map_or("", |after| after.as_str());
        let (Some(base), Some(exponent), false) =
            (parts.next(), parts.next(), after.starts_with(['.', ',']))
        else {
            return found[0].to_owned();
        };
        let power = format!("{base}^{exponent}");
        let is_usual = matches!((base, exponent), ("2", "31" | "32" | "63"))
            || base == "10" && exponent != "2"
            || !after.is_empty();
        if powers == Powers::MaybeLost || !is_usual {
            doubtful.extend(power.parse().ok());
        }
        format!("{}{power}{after}", &found[1])
    };
    LOST_POWER.replace_all(line, restore).into()
}

/// The line with the page's plain numbers in place of the `doubtful` powers, if it has any.
pub fn as_copied(line: &Statement, doubtful: &[Term]) -> Option<Statement> {
    let text = line.to_string();
    let flatten = |found: &Captures| {
        if doubtful.iter().any(|power| power.to_string() == found[0]) {
            found[0].replace('^', "")
        } else {
            found[0].to_owned()
        }
    };
    let plain = POWER.replace_all(&text, flatten);
    if plain == text { None } else { plain.parse().ok() }
}
