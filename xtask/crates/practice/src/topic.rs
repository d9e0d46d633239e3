//! Tags and difficulties: one spelling for each, and choosing problems by them.

use xtask_model::text::composed;

use crate::About;

/// `* 구현` and `구현(implementation)` are both `구현`.
pub fn plain_tag(tag: &str) -> String {
    let tag = tag.trim();
    let tag = tag.strip_prefix("* ").or(tag.strip_prefix("- ")).unwrap_or(tag);
    let is_key =
        |key: &str| key.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'));
    match tag.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')) {
        Some((name, key)) if is_key(key) && !name.is_empty() => name.trim().into(),
        _ => tag.trim().into(),
    }
}

/// `Silver Ⅲ` is `Silver III`.
pub fn plain_difficulty(difficulty: &str) -> String {
    let mut plain = difficulty.trim().to_owned();
    for (numeral, letters) in [('Ⅰ', "I"), ('Ⅱ', "II"), ('Ⅲ', "III"), ('Ⅳ', "IV"), ('Ⅴ', "V")]
    {
        plain = plain.replace(numeral, letters);
    }
    plain
}

/// Which problems are wanted. Both fields ignore case.
#[derive(Default)]
pub struct Filter {
    /// One of a problem's tags, whole.
    pub tag: Option<String>,
    /// The start of a problem's difficulty.
    pub difficulty: Option<String>,
}

impl Filter {
    pub fn admits(&self, about: &About) -> bool {
        self.admits_tags(&about.tags) && self.admits_difficulty(about.difficulty.as_deref())
    }

    fn admits_tags(&self, tags: &[String]) -> bool {
        let Some(wanted) = &self.tag else { return true };
        let wanted = folded(&plain_tag(wanted));
        tags.iter().any(|tag| folded(&plain_tag(tag)) == wanted)
    }

    fn admits_difficulty(&self, difficulty: Option<&str>) -> bool {
        let Some(wanted) = &self.difficulty else { return true };
        let wanted = folded(&plain_difficulty(wanted));
        difficulty.is_some_and(|own| folded(&plain_difficulty(own)).starts_with(&wanted))
    }
}

fn folded(text: &str) -> String {
    composed(text).to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_loses_only_its_bullet_and_its_key() {
        for (given, plain) in [
            ("* 그리디 알고리즘", "그리디 알고리즘"),
            (" 소수 판정(primality_test)", "소수 판정"),
            ("0-1 너비 우선 탐색(0_1_bfs)", "0-1 너비 우선 탐색"),
            ("가장 긴 증가하는 부분 수열: O(n log n)", "가장 긴 증가하는 부분 수열: O(n log n)"),
            (
                "가장 긴 증가하는 부분 수열: O(n log n)(lis)",
                "가장 긴 증가하는 부분 수열: O(n log n)",
            ),
        ] {
            assert_eq!(plain_tag(given), plain);
        }
    }

    #[test]
    fn a_tag_matches_whole_and_a_difficulty_by_its_start() {
        let about = About {
            tags: vec!["Binary Search".into(), "구현".into()],
            difficulty: Some("Gold Ⅲ".into()),
            ..About::default()
        };
        let admits = |tag: Option<&str>, difficulty: Option<&str>| {
            Filter { tag: tag.map(Into::into), difficulty: difficulty.map(Into::into) }
                .admits(&about)
        };
        assert!(admits(None, None) && admits(Some("binary search"), Some("gold")));
        assert!(admits(Some("구현(implementation)"), Some("Gold III")));
        assert!(!admits(Some("binary"), None) && !admits(Some("구현"), Some("old")));
    }
}
