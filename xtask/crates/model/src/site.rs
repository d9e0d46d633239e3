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
    /// Whether it runs all of a submission's cases in one process.
    pub shares_process: bool,
    /// If not, what a slower language gets on top is our choice, and only adds to our default.
    pub publishes_limits: bool,
    pub takes_rust: bool,
    pub rust_extra: Extra,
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
    /// Whether its compiler is clang, which refuses some code that g++ takes.
    pub is_clang: bool,
    /// The folders of headers that it supplies.
    pub libraries: &'static [&'static str],
}

#[derive(Debug)]
pub struct Python {
    pub version: Option<(u32, u32)>,
    pub extra: Extra,
    /// What PyPy gets, where that differs.
    pub pypy_extra: Option<Extra>,
    /// The modules that it offers besides the standard ones.
    pub modules: &'static [&'static str],
    /// Whether it lifts the limit of 4,300 digits on printing an integer.
    pub unlimited_digits: bool,
}

#[derive(Debug)]
pub struct Java {
    pub version: Option<u32>,
    pub extra: Extra,
    pub stack_mb: u32,
    pub initial_heap_mb: u32,
    /// The system properties that it sets.
    pub properties: &'static [&'static str],
    /// The class that it runs, if it insists on one.
    pub main_class: Option<&'static str>,
}

/// Baekjoon's extra time, which we also grant where a site publishes no limit.
const PYTHON_TIME: Extra = Extra { time: (3, 2), ..Extra::NONE };
const JAVA_TIME: Extra = Extra { time: (2, 1), ..Extra::NONE };

pub const GENERIC: Site = Site {
    prefix: "",
    title: "the judge",
    hosts: &[],
    style: Style::Stdin,
    entry: None,
    has_prelude: false,
    shares_process: false,
    publishes_limits: true,
    takes_rust: true,
    rust_extra: Extra::NONE,
    rust: None,
    edition: "2021",
    opt_level: 3,
    cfgs: &[],
    crates: &[],
    cpp: Cpp {
        standard: "gnu++20",
        defines: &[],
        sanitizes: false,
        is_clang: false,
        libraries: &[],
    },
    python: Python {
        version: None,
        extra: Extra::NONE,
        pypy_extra: None,
        modules: &[],
        unlimited_digits: false,
    },
    java: Java {
        version: None,
        extra: Extra::NONE,
        stack_mb: 256,
        initial_heap_mb: 32,
        properties: &[],
        main_class: None,
    },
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
        shares_process: true,
        publishes_limits: false,
        cpp: Cpp { standard: "gnu++2b", sanitizes: true, is_clang: true, ..GENERIC.cpp },
        python: Python {
            version: Some((3, 11)),
            extra: PYTHON_TIME,
            modules: &["sortedcontainers"],
            ..GENERIC.python
        },
        java: Java { version: Some(21), extra: JAVA_TIME, ..GENERIC.java },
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
        rust_extra: Extra { memory: (1, 16), ..Extra::NONE },
        cpp: Cpp { standard: "gnu++17", defines: &["ONLINE_JUDGE", "BOJ"], ..GENERIC.cpp },
        python: Python {
            version: Some((3, 13)),
            extra: Extra { memory: (2, 32), ..PYTHON_TIME },
            pypy_extra: Some(Extra { memory: (2, 128), ..PYTHON_TIME }),
            ..GENERIC.python
        },
        java: Java {
            version: Some(11),
            extra: Extra { memory: (2, 16), ..JAVA_TIME },
            stack_mb: 512,
            initial_heap_mb: 1024,
            properties: &["ONLINE_JUDGE"],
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
        cpp: Cpp {
            standard: "gnu++2b",
            defines: &["ONLINE_JUDGE", "ATCODER"],
            libraries: &["atcoder"],
            ..GENERIC.cpp
        },
        python: Python {
            version: Some((3, 13)),
            modules: &["atcoder", "networkx", "numba", "numpy", "scipy", "sortedcontainers"],
            unlimited_digits: true,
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
        java: Java { stack_mb: 64, properties: &["ONLINE_JUDGE"], ..GENERIC.java },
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
        publishes_limits: false,
        cpp: Cpp { standard: "gnu++17", is_clang: true, ..GENERIC.cpp },
        python: Python { extra: PYTHON_TIME, ..GENERIC.python },
        java: Java { extra: JAVA_TIME, ..GENERIC.java },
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
