//! The last known facts about each judge. None was checked against the live site.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// `impl Solution`, called by a driver.
    Function,
    /// `fn main`, reading stdin.
    Stdin,
}

#[derive(Debug, PartialEq)]
pub struct Site {
    /// What its problems' names start with.
    pub prefix: &'static str,
    pub title: &'static str,
    pub hosts: &'static [&'static str],
    pub style: Style,
    pub rust: Option<&'static str>,
    pub edition: &'static str,
    pub opt_level: u8,
    pub cfgs: &'static [&'static str],
    pub source_limit_kib: Option<usize>,
    /// A problem's URL, less its id, where the id alone gives it.
    pub url_before_id: Option<&'static str>,
}

pub const GENERIC: Site = Site {
    prefix: "",
    title: "the judge",
    hosts: &[],
    style: Style::Stdin,
    rust: None,
    edition: "2021",
    opt_level: 3,
    cfgs: &[],
    source_limit_kib: None,
    url_before_id: None,
};

pub const SITES: &[Site] = &[
    Site {
        prefix: "leetcode",
        title: "LeetCode",
        hosts: &["leetcode.com", "leetcode.cn", "leetcode-cn.com"],
        style: Style::Function,
        rust: Some("1.88"),
        edition: "2024",
        opt_level: 2,
        ..GENERIC
    },
    Site {
        prefix: "baekjoon",
        title: "Baekjoon",
        hosts: &["acmicpc.net", "boj.kr"],
        rust: Some("1.73"),
        source_limit_kib: Some(512),
        url_before_id: Some("https://www.acmicpc.net/problem/"),
        ..GENERIC
    },
    Site {
        prefix: "atcoder",
        title: "AtCoder",
        hosts: &["atcoder.jp"],
        rust: Some("1.89"),
        edition: "2024",
        source_limit_kib: Some(512),
        ..GENERIC
    },
    Site {
        prefix: "codeforces",
        title: "Codeforces",
        hosts: &["codeforces.com"],
        rust: Some("1.89"),
        cfgs: &["ONLINE_JUDGE"],
        source_limit_kib: Some(64),
        ..GENERIC
    },
];

impl Site {
    pub fn with_prefix(prefix: &str) -> &'static Self {
        SITES.iter().find(|site| site.prefix == prefix).unwrap_or(&GENERIC)
    }
}
