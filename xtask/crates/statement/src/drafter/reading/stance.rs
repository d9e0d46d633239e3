//! Whether a sentence stands by a phrase in it. Every reader asks here before it makes a line.
//!
//! ```text
//! nums is distinct                    asserted: a line
//! nums is not necessarily distinct    waived: nothing
//! nums is not distinct                doubtful: a `?` line
//! nums is distinct if k is 0          doubtful
//! ```

use std::ops::Range;

use crate::regex;

/// Words that say that no promise is made.
const WAIVER: &str = r"(?ix)
      \b(?: not\ (?:necessarily|always|guaranteed(?:\ to)?|required\ to|have\ to|need\ to) | (?:doesn|don)'t\ (?:have|need)\ to
          | need\ not | may\ or\ may\ not | might\ not | no\ guarantee )\b
    | (?:아닐|않을)\ ?수도?\ 있\S* | 보장[은이]?\ ?(?:없|되지\ 않|하지\ 않)\S* | 필요[는가]\ 없\S*";

#[derive(Clone, Copy, PartialEq)]
pub enum Stance {
    Asserted,
    /// The sentence says that it need not hold, which restricts nothing.
    Waived,
    /// It is denied, only possible, or true under a condition.
    Doubtful,
}

/// `phrase` is a place in `text`. Other phrases should be blanked out, as "does not exceed 5" has
/// a "not" of its own.
pub fn of(text: &str, phrase: Range<usize>) -> Stance {
    // English denies what follows, and Korean what came before.
    let clause_start = regex!(r"[;(]|, (?:and|but|where|which)\b| but |\. ");
    let clause_end = regex!(r"[;)]|,[^\d]|\.(?: |$)|[고며] |지만");
    let before = clause_start.split(&text[..phrase.start]).last().unwrap_or_default();
    let after = clause_end.split(&text[phrase.end..]).next().unwrap_or_default();
    let korean_after = if after.is_ascii() { "" } else { after };
    if is_english_waiver(before)
        || regex!(WAIVER).is_match(korean_after)
        || regex!(r"^ *수도 있").is_match(after)
    {
        return Stance::Waived;
    }
    let doubt_before = regex!(
        r"(?i)\b(?:not|no|never|neither|nor|cannot|without|non|may|might|can|could|possibly|perhaps|usually|almost|mostly|if|unless|whether|except)\b|n't\b"
    );
    let doubt_after = regex!(
        r"(?i)\b(?:if|unless|when|except|or not)\b|(?:does|do|need|may) not (?:always |necessarily )?hold|is (?:false|not guaranteed)"
    );
    let doubt_in_korean =
        regex!(r"아[니닌닐닙]|않|없[^이]|수도? 있|경우[^만]|때|[이라다으오되하지]면|제외");
    // "May only contain" is as firm as "contains only".
    let before =
        regex!(r"\b(?:may|can) (?:only|(?:be|contain|consist of) only)").replace(before, "");
    if doubt_before.is_match(&before)
        || doubt_after.is_match(after)
        || doubt_in_korean.is_match(korean_after)
    {
        Stance::Doubtful
    } else {
        Stance::Asserted
    }
}

fn is_english_waiver(text: &str) -> bool {
    regex!(WAIVER).find_iter(text).any(|found| found.as_str().is_ascii())
}

/// For a text whose phrases were waived, so that those words are not taken for a restriction.
pub fn without_waivers(text: &str) -> String {
    regex!(WAIVER).replace_all(text, " ").into()
}

/// Overwrites a phrase with spaces, so that the places of the others stay as they are.
pub fn blank(text: &mut String, phrase: Range<usize>) {
    text.replace_range(phrase.clone(), &" ".repeat(phrase.len()));
}
