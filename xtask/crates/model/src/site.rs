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
    /// What the names of the site's problems start with.
    pub prefix: &'static str,
    pub title: &'static str,
    pub hosts: &'static [&'static str],
    pub style: Style,
    /// The name of the function that the judge calls, where that is always the same.
    pub entry: Option<&'static str>,
    /// Whether the judge supplies imports and node types to a solution.
    pub has_prelude: bool,
    /// Whether the judge runs all of a submission's cases in one process.
    pub shares_process: bool,
    /// Whether problems state their limits. If not, the extra for a slower language is this tool's
    /// choice, and is added only to the default limits.
    pub publishes_limits: bool,
    /// Whether the judge's usual checker takes a line break for a space.
    pub joins_lines: bool,
    /// Whether the judge takes only the expected answer, unless the problem is marked as having many.
    pub compares_exactly: bool,
    pub takes_rust: bool,
    pub rust_extra: Extra,
    /// The version of the judge's compiler.
    pub rust: Option<&'static str>,
    /// The editions of Rust on offer. A source is built in the first one in which it compiles.
    pub editions: &'static [&'static str],
    pub opt_level: u8,
    pub cfgs: &'static [&'static str],
    /// The crates on offer, separated by spaces. This tool cannot build with them.
    pub crates: &'static str,
    pub cpp: CppSetup,
    pub python: PythonSetup,
    pub java: JavaSetup,
    pub on_windows: bool,
    pub source_limit_kib: Option<usize>,
    /// A problem's page, or a search for it, from the id alone.
    pub url_of: fn(&str) -> Option<String>,
}

#[derive(Debug)]
pub struct CppSetup {
    pub standard: &'static str,
    pub defines: &'static [&'static str],
    /// Whether the judge builds with AddressSanitizer and UndefinedBehaviorSanitizer.
    pub sanitizes: bool,
    /// Whether the compiler is clang, which refuses some code that g++ takes.
    pub is_clang: bool,
    /// Whether a local variable with no initialiser starts as zero.
    pub zeroes_locals: bool,
    /// The folders of headers that the judge supplies.
    pub libraries: &'static [&'static str],
}

#[derive(Debug)]
pub struct PythonSetup {
    pub version: Option<(u32, u32)>,
    pub extra: Extra,
    /// What PyPy gets, where that differs.
    pub pypy_extra: Option<Extra>,
    /// The modules on offer besides the standard ones, separated by spaces.
    pub modules: &'static str,
    /// Whether the judge lifts the limit of 4,300 digits on printing an integer.
    pub unlimited_digits: bool,
}

#[derive(Debug)]
pub struct JavaSetup {
    pub version: Option<u32>,
    pub extra: Extra,
    pub stack_mb: u32,
    pub initial_heap_mb: u32,
    /// The system properties that the judge sets.
    pub properties: &'static [&'static str],
    /// The name that the main class must have, if any.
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
    joins_lines: false,
    compares_exactly: false,
    takes_rust: true,
    rust_extra: Extra::NONE,
    rust: None,
    editions: &["2021", "2024"],
    opt_level: 3,
    cfgs: &[],
    crates: "",
    cpp: CppSetup {
        standard: "gnu++20",
        defines: &[],
        sanitizes: false,
        is_clang: false,
        zeroes_locals: false,
        libraries: &[],
    },
    python: PythonSetup {
        version: None,
        extra: Extra::NONE,
        pypy_extra: None,
        modules: "",
        unlimited_digits: false,
    },
    java: JavaSetup {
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
        editions: &["2024"],
        opt_level: 2,
        crates: "rand regex itertools",
        has_prelude: true,
        shares_process: true,
        publishes_limits: false,
        cpp: CppSetup { standard: "gnu++2b", sanitizes: true, is_clang: true, ..GENERIC.cpp },
        python: PythonSetup {
            version: Some((3, 11)),
            extra: PYTHON_TIME,
            modules: "sortedcontainers",
            ..GENERIC.python
        },
        java: JavaSetup { version: Some(21), extra: JAVA_TIME, ..GENERIC.java },
        url_of: |id| Some(format!("https://leetcode.com/problemset/?search={id}")),
        ..GENERIC
    },
    Site {
        prefix: "baekjoon",
        title: "Baekjoon",
        hosts: &["acmicpc.net", "boj.kr"],
        joins_lines: true,
        compares_exactly: true,
        // The first release with the 2024 edition. The site may have a later one.
        rust: Some("1.85"),
        // What `-O` meant before Rust 1.86.
        opt_level: 2,
        rust_extra: Extra { memory: (1, 16), ..Extra::NONE },
        cpp: CppSetup { standard: "gnu++17", defines: &["ONLINE_JUDGE", "BOJ"], ..GENERIC.cpp },
        python: PythonSetup {
            version: Some((3, 13)),
            extra: Extra { memory: (2, 32), ..PYTHON_TIME },
            pypy_extra: Some(Extra { memory: (2, 128), ..PYTHON_TIME }),
            ..GENERIC.python
        },
        java: JavaSetup {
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
        joins_lines: true,
        rust: Some("1.89"),
        editions: &["2024"],
        cfgs: &["atcoder"],
        cpp: CppSetup {
            standard: "gnu++2b",
            defines: &["ONLINE_JUDGE", "ATCODER"],
            zeroes_locals: true,
            libraries: &["atcoder"],
            ..GENERIC.cpp
        },
        python: PythonSetup {
            version: Some((3, 13)),
            modules: "acl_cpp atcoder bitarray gmpy2 more_itertools mpmath networkx numba numpy \
                      ortools pandas pulp scipy shapely sklearn sortedcontainers sympy z3",
            unlimited_digits: true,
            ..GENERIC.python
        },
        java: JavaSetup { version: Some(24), main_class: Some("Main"), ..GENERIC.java },
        crates: "ac_library alga amplify amplify_derive amplify_num argio ascii az bitset_fixed \
                 bitvec bstr btreemultimap counter easy_ext either fixedbitset getrandom glidesort \
                 hashbag im_rc indexing indexmap itertools itertools_num lazy_static libm maplit \
                 memoise multimap multiversion nalgebra ndarray num num_bigint num_complex \
                 num_derive num_integer num_iter num_rational num_traits omniswap once_cell \
                 ordered_float pathfinding permutohedron petgraph proconio rand rand_chacha \
                 rand_core rand_distr rand_hc rand_pcg recur_fn regex rustc_hash smallvec \
                 static_assertions superslice tap text_io varisat",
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
        cpp: CppSetup { defines: &["ONLINE_JUDGE"], ..GENERIC.cpp },
        java: JavaSetup { stack_mb: 64, properties: &["ONLINE_JUDGE"], ..GENERIC.java },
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
        compares_exactly: true,
        takes_rust: false,
        publishes_limits: false,
        cpp: CppSetup { standard: "gnu++17", is_clang: true, ..GENERIC.cpp },
        python: PythonSetup { extra: PYTHON_TIME, ..GENERIC.python },
        java: JavaSetup { extra: JAVA_TIME, ..GENERIC.java },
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

    pub fn offers_crate(&self, name: &str) -> bool {
        self.crates.split_whitespace().any(|offered| offered == name)
    }
}
