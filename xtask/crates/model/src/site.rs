//! The last known facts about each judge. None was checked against the live site.

use super::limits::Extra;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// A function or a class, called by a driver.
    Function,
    /// A whole program, reading stdin.
    Stdin,
}

#[derive(Debug)]
pub struct Site {
    /// What its problems' names start with.
    pub prefix: &'static str,
    pub title: &'static str,
    pub hosts: &'static [&'static str],
    pub style: Style,
    /// The name of the function that it calls, where that is always the same.
    pub entry: Option<&'static str>,
    /// Whether it supplies imports and node types to a solution.
    pub has_prelude: bool,
    pub takes_rust: bool,
    pub rust: Option<&'static str>,
    pub edition: &'static str,
    pub opt_level: u8,
    pub cfgs: &'static [&'static str],
    /// The crates that it offers, and that solutions here do without.
    pub crates: &'static [&'static str],
    pub cpp: Cpp,
    pub python: Python,
    pub java: Java,
    pub on_windows: bool,
    pub source_limit_kib: Option<usize>,
    /// The nearest that a problem's id alone gives to its page.
    pub url_of: fn(&str) -> Option<String>,
}

#[derive(Debug)]
pub struct Cpp {
    pub standard: &'static str,
    pub defines: &'static [&'static str],
    /// Whether it builds with AddressSanitizer and UndefinedBehaviorSanitizer.
    pub sanitizes: bool,
}

#[derive(Debug)]
pub struct Python {
    pub extra: Extra,
    /// The modules that it offers besides the standard ones.
    pub modules: &'static [&'static str],
}

#[derive(Debug)]
pub struct Java {
    pub version: Option<u32>,
    pub extra: Extra,
    pub stack_mb: u32,
    /// The class that it runs, if it insists on one.
    pub main_class: Option<&'static str>,
}

pub const GENERIC: Site = Site {
    prefix: "",
    title: "the judge",
    hosts: &[],
    style: Style::Stdin,
    entry: None,
    has_prelude: false,
    takes_rust: true,
    rust: None,
    edition: "2021",
    opt_level: 3,
    cfgs: &[],
    crates: &[],
    cpp: Cpp { standard: "gnu++20", defines: &[], sanitizes: false },
    python: Python { extra: Extra::NONE, modules: &[] },
    java: Java { version: None, extra: Extra::NONE, stack_mb: 256, main_class: None },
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
        has_prelude: true,
        cpp: Cpp { standard: "gnu++2b", defines: &[], sanitizes: true },
        python: Python { modules: &["sortedcontainers"], ..GENERIC.python },
        java: Java { version: Some(21), ..GENERIC.java },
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
        cpp: Cpp { standard: "gnu++17", defines: &["ONLINE_JUDGE", "BOJ"], sanitizes: false },
        python: Python { extra: Extra { time: (3, 2), memory: (2, 32) }, modules: &[] },
        java: Java {
            version: Some(11),
            extra: Extra { time: (2, 1), memory: (2, 16) },
            stack_mb: 512,
            main_class: Some("Main"),
        },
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
        cpp: Cpp { standard: "gnu++2b", defines: &["ONLINE_JUDGE", "ATCODER"], sanitizes: false },
        python: Python {
            modules: &["atcoder", "networkx", "numba", "numpy", "scipy", "sortedcontainers"],
            ..GENERIC.python
        },
        java: Java { version: Some(24), main_class: Some("Main"), ..GENERIC.java },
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
        cpp: Cpp { defines: &["ONLINE_JUDGE"], ..GENERIC.cpp },
        java: Java { stack_mb: 64, ..GENERIC.java },
        source_limit_kib: Some(64),
        url_of: |id| {
            let (contest, index) = id.split_at(id.find(char::is_alphabetic)?);
            Some(format!("https://codeforces.com/contest/{contest}/problem/{index}"))
        },
        ..GENERIC
    },
    Site {
        prefix: "programmers",
        title: "Programmers",
        hosts: &["programmers.co.kr"],
        style: Style::Function,
        entry: Some("solution"),
        takes_rust: false,
        cpp: Cpp { standard: "gnu++17", ..GENERIC.cpp },
        url_of: |id| {
            Some(format!("https://school.programmers.co.kr/learn/courses/30/lessons/{id}"))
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
