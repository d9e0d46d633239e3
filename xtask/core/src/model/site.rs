//! The last known facts about each judge. None was checked against the live site.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// `impl Solution`, called by a driver.
    Function,
    /// `fn main`, reading stdin.
    Stdin,
}

#[derive(Debug)]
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
    /// The crates that it offers, and that solutions here do without.
    pub crates: &'static [&'static str],
    pub on_windows: bool,
    pub source_limit_kib: Option<usize>,
    /// The nearest that a problem's id alone gives to its page.
    pub url_of: fn(&str) -> Option<String>,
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
    crates: &[],
    on_windows: false,
    source_limit_kib: None,
    url_of: |_| None,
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
        crates: &["rand", "regex", "itertools"],
        url_of: |id| Some(format!("https://leetcode.com/problemset/?search={id}")),
        ..GENERIC
    },
    Site {
        prefix: "baekjoon",
        title: "Baekjoon",
        hosts: &["acmicpc.net", "boj.kr"],
        rust: Some("1.73"),
        // What `-O` meant before Rust 1.86.
        opt_level: 2,
        source_limit_kib: Some(512),
        url_of: |id| Some(format!("https://www.acmicpc.net/problem/{id}")),
        ..GENERIC
    },
    Site {
        prefix: "atcoder",
        title: "AtCoder",
        hosts: &["atcoder.jp"],
        rust: Some("1.89"),
        edition: "2024",
        cfgs: &["atcoder"],
        crates: &[
            "proconio",
            "ac_library",
            "itertools",
            "num",
            "rand",
            "regex",
            "petgraph",
            "superslice",
        ],
        source_limit_kib: Some(512),
        url_of: |id| {
            Some(format!("https://atcoder.jp/contests/{}/tasks/{id}", id.rsplit_once('_')?.0))
        },
        ..GENERIC
    },
    Site {
        prefix: "codeforces",
        title: "Codeforces",
        hosts: &["codeforces.com", "codeforces.net", "codeforces.ml", "codeforc.es"],
        on_windows: true,
        rust: Some("1.89"),
        cfgs: &["ONLINE_JUDGE"],
        source_limit_kib: Some(64),
        url_of: |id| {
            let (contest, index) = id.split_at(id.find(char::is_alphabetic)?);
            Some(format!("https://codeforces.com/contest/{contest}/problem/{index}"))
        },
        ..GENERIC
    },
];

impl PartialEq for Site {
    fn eq(&self, other: &Self) -> bool {
        self.prefix == other.prefix
    }
}

impl Site {
    pub fn with_prefix(prefix: &str) -> &'static Self {
        SITES.iter().find(|site| site.prefix == prefix).unwrap_or(&GENERIC)
    }
}
