//! Regular expressions, each with a name and an example that a test matches it against.
//!
//! A pattern may take several lines. The line breaks and the indents are not part of it, so a space
//! at either end of a line is written `[ ]`.

use regex_lite::Regex;

pub fn compile(pattern: &str) -> Regex {
    let mut lines = pattern.lines();
    let mut joined = lines.next().unwrap_or_default().to_owned();
    joined.extend(lines.map(str::trim_start));
    Regex::new(&joined).expect("the pattern is valid")
}

/// Declares a file's patterns, each as `NAME, like "example": r"pattern";`.
macro_rules! patterns {
    ($($(#[$doc:meta])* $visibility:vis $name:ident, like $example:literal: $pattern:expr;)+) => {
        $(
            $(#[$doc])*
            $visibility static $name: std::sync::LazyLock<regex_lite::Regex> =
                std::sync::LazyLock::new(|| $crate::pattern::compile(&$pattern));
        )+

        #[test]
        fn each_pattern_matches_its_example() {
            $(assert!($name.is_match($example));)+
        }
    };
}

/// Declares a table of patterns, each as `meaning, like "example": r"pattern";`.
macro_rules! phrases {
    (
        $(#[$doc:meta])* pub $table:ident: $type:ty, expanded by $expand:ident;
        $($meaning:expr, like $example:literal: $pattern:literal;)+
    ) => {
        $(#[$doc])*
        pub static $table: std::sync::LazyLock<Vec<(regex_lite::Regex, $type)>> =
            std::sync::LazyLock::new(|| {
                vec![$(($crate::pattern::compile(&$expand($pattern)), $meaning)),+]
            });

        #[cfg(test)]
        #[expect(non_snake_case, reason = "the tests are named after their table")]
        mod $table {
            #[test]
            fn each_phrase_matches_its_example() {
                for ((pattern, _), example) in super::$table.iter().zip([$($example),+]) {
                    assert!(pattern.is_match(example), "{example}");
                }
            }
        }
    };
}

pub(crate) use {patterns, phrases};

/// For other crates: a pattern that is compiled at its first use.
#[macro_export]
macro_rules! regex {
    ($pattern:expr) => {{
        static COMPILED: std::sync::OnceLock<regex_lite::Regex> = std::sync::OnceLock::new();
        COMPILED.get_or_init(|| regex_lite::Regex::new($pattern).expect("the pattern is valid"))
    }};
}
