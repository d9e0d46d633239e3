//! A problem's name, and the natural order of names.

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};
use xtask_model::site::Site;

/// `<judge>_<id>`. A name is safe in a path, a command and a manifest.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(String);

impl Name {
    pub const SHAPE: &str = "<judge>_<id>, such as baekjoon_1000";

    pub fn parse(text: &str) -> Option<Self> {
        let (judge, id) = text.split_once('_')?;
        let in_judge = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
        let in_id = |byte: u8| byte.is_ascii_alphanumeric() || b"_-".contains(&byte);
        let valid = judge.bytes().all(in_judge) && id.bytes().all(in_id);
        if valid && !judge.is_empty() && !id.is_empty() { Some(Self(text.into())) } else { None }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    fn parts(&self) -> (&str, &str) {
        self.0.split_once('_').unwrap_or_default()
    }

    pub fn id(&self) -> &str {
        self.parts().1
    }

    pub fn site(&self) -> &'static Site {
        Site::with_prefix(self.parts().0)
    }
}

impl TryFrom<String> for Name {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::parse(&text).ok_or("the problem's name is not <judge>_<id>")
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        natural_order(&self.0, &other.0)
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Compares runs of digits as numbers of any length, so that `2` comes before `10`.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    fn pieces(text: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        let runs = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        runs.map(|run| {
            let digits = &run[run.iter().take_while(|&&byte| byte == b'0').count()..];
            (if run[0].is_ascii_digit() { b'0' } else { run[0] }, digits.len(), digits)
        })
    }
    pieces(a).cmp(pieces(b)).then_with(|| a.cmp(b))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_sort_by_value() {
        let sorted = ["02", "2", "10", "99999999999999999999999", "a-2", "a-10", "a/1", "b"];
        let mut names = sorted;
        names.reverse();
        names.sort_by(|a, b| natural_order(a, b));
        assert_eq!(names, sorted);
    }

    #[test]
    fn a_name_cannot_be_a_path() {
        assert_eq!(Name::parse("atcoder_abc300_a").unwrap().id(), "abc300_a");
        for bad in ["common", "_1", "a_", "A_1", "a_../b", "a_b c", "a_b.rs"] {
            assert_eq!(Name::parse(bad), None, "{bad}");
        }
    }
}
