//! Whether a sentence asserts one of its phrases. Every reader asks this before it makes a line.
//!
//! ```text
//! nums is distinct                    asserted: a line
//! nums is not necessarily distinct    waived: nothing
//! nums is not distinct                doubtful: a `?` line
//! nums is distinct if k is 0          doubtful
//! ```

use std::ops::Range;

use crate::pattern::patterns;

patterns! {
    CLAUSE_START, like ", but k": r"[;(]|, (?:and|but|where|which)\b| but |\. ";
    CLAUSE_END, like "; k": r"[;)]|,[^\d]|\.(?: |$)|[고며] |지만";
    /// Words that say that no promise is made.
    WAIVER, like "not necessarily":
        r"(?i)\b(?:not (?:necessarily|always|guaranteed(?: to)?|required to|have to|need to)
            |(?:doesn|don)'t (?:have|need) to|need not|may or may not|might not|no guarantee)\b
        |(?:아닐|않을) ?수도? 있\S*|보장[은이]? ?(?:없|되지 않|하지 않)\S*|필요[는가] 없\S*";
    KOREAN_MAY_ALSO, like " 수도 있다": r"^ *수도 있";
    MAY_ONLY, like "may only": r"\b(?:may|can) (?:only|(?:be|contain|consist of) only)";
    DOUBT_BEFORE, like "k is not":
        r"(?i)\b(?:not|no|never|neither|nor|cannot|without|non|may|might|can|could|possibly
            |perhaps|usually|almost|mostly|if|unless|whether|except)\b
        |n't\b";
    DOUBT_AFTER, like "unless k is 0":
        r"(?i)\b(?:if|unless|when|except|or not)\b
        |(?:does|do|need|may) not (?:always |necessarily )?hold|is (?:false|not guaranteed)";
    DOUBT_IN_KOREAN, like "가 아니다":
        r"아[니닌닐닙]|않|없[^이]|수도? 있|경우[^만]|때|[이라다으오되하지]면|제외";
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stance {
    Asserted,
    /// The sentence says that the phrase need not hold, which restricts nothing.
    Waived,
    /// The phrase is denied, only possible, or true under a condition.
    Doubtful,
}

/// `phrase` is a place in `text`. Other phrases should be blanked out, as "does not exceed 5" has
/// a "not" of its own.
pub fn of(text: &str, phrase: Range<usize>) -> Stance {
    // In English the "not" comes before the phrase, and in Korean it comes after.
    let before = CLAUSE_START.split(&text[..phrase.start]).last().unwrap_or_default();
    let after = CLAUSE_END.split(&text[phrase.end..]).next().unwrap_or_default();
    let korean_after = if after.is_ascii() { "" } else { after };
    if is_english_waiver(before) || WAIVER.is_match(korean_after) || KOREAN_MAY_ALSO.is_match(after)
    {
        return Stance::Waived;
    }
    // "May only contain" is as firm as "contains only".
    let before = MAY_ONLY.replace(before, "");
    if DOUBT_BEFORE.is_match(&before)
        || DOUBT_AFTER.is_match(after)
        || DOUBT_IN_KOREAN.is_match(korean_after)
    {
        Stance::Doubtful
    } else {
        Stance::Asserted
    }
}

fn is_english_waiver(text: &str) -> bool {
    WAIVER.find_iter(text).any(|found| found.as_str().is_ascii())
}

/// The text without words such as "not necessarily", which would look like a restriction.
pub fn without_waivers(text: &str) -> String {
    WAIVER.replace_all(text, " ").into()
}
