use Checker::*;
use Style::*;
use xtask_model::check::Comparison;
use xtask_model::checker::Checker;
use xtask_model::site::Style;

use super::*;

fn comparison(style: Style, checker: Checker) -> Comparison {
    Comparison::new(style, checker, 1e-5)
}

/// Each row is the expected text, the answer, and the message, which is empty for a match.
#[track_caller]
fn check(style: Style, checker: Checker, rows: &[(&str, &str, &str)]) {
    for (expected, actual, message) in rows {
        let result = comparison(style, checker).compare("", expected, actual.as_bytes());
        assert_eq!(
            result.err().as_ref().map(describe).unwrap_or_default(),
            *message,
            "{expected:?} and {actual:?}"
        );
    }
}

#[test]
fn lines_ignores_trailing_spaces_and_blank_lines_only() {
    check(
        Stdin,
        Lines,
        &[
            ("1 2\n3\n", "1 2  \n3\n \n\n", ""),
            ("", "\n", ""),
            ("3\n", "4\n", "line 1: expected 3, got 4"),
            ("3\n", "\n3\n", "line 1: expected 3, got a blank line"),
            ("3\n", " 3\n", "line 1: expected 3, got \" 3\""),
            ("3\n", "3\t\n", "line 1: expected 3, got 3\\t"),
            ("3\n4\n", "3\n", "line 2: expected 4, got the end of the output"),
            ("3\n", "3\n4", "line 2: expected the end of the output, got 4"),
        ],
    );
}

#[test]
fn tokens_ignores_all_white_space() {
    check(
        Stdin,
        Tokens,
        &[
            ("1 2\n3\n", "\n1\t2 3", ""),
            ("1 2", "1 2.0", "line 1, token 2: expected 2, got 2.0"),
            ("1 2", "1", "line 1, token 2: expected 2, got the end of the output"),
        ],
    );
}

#[test]
fn float_allows_an_absolute_or_relative_error() {
    check(
        Stdin,
        Float,
        &[
            ("0.5 x", "0.50001 x", ""),
            ("1000000.0", "1000009", ""),
            ("0.5", "0.50002", "line 1, token 1: expected 0.5, got 0.50002"),
            ("1.0", "nan", "line 1, token 1: expected 1.0, got nan"),
            ("inf", "1e308", "line 1, token 1: expected inf, got 1e308"),
            ("1000000", "1000001", "line 1, token 1: expected 1000000, got 1000001"),
        ],
    );
}

#[test]
fn values_points_at_the_first_difference() {
    check(
        Function,
        Values,
        &[
            ("[1, 2.0]", "[1,2.000001]", ""),
            ("[[1],[2,3]]", "[[1],[2,4]]", "at [1][1]: expected 3, got 4"),
            ("[1,2]", "[1]", "at [1]: expected 2, got the end (1 element, not 2)"),
            (
                "9007199254740993",
                "9007199254740992",
                "expected 9007199254740993, got 9007199254740992",
            ),
            ("1.0", "NaN", "expected 1.00000, got NaN"),
            ("inf", "1.0", "expected inf, got 1.00000"),
            ("\"1\"", "1", "expected \"1\", got 1"),
            ("1", "", "expected one value, got 0"),
            ("2, nums = [1,2,_]", "2, [1,2,9]", ""),
            ("2, nums = [1,2,_]", "3, [1,2,9]", "expected the length 2, got 3"),
            ("2, nums = [1,2,_]", "2, [1]", "at [1]: expected 2, got the end (1 element, not 2)"),
        ],
    );
}

#[test]
fn any_order_compares_multisets() {
    check(
        Function,
        AnyOrder,
        &[
            ("[[1,2],[3]]", "[[3],[1,2]]", ""),
            ("[[1.0,5],[1.000001,2]]", "[[1.000002,5],[1.0,2]]", ""),
            ("2, nums = [1,2,_]", "2, [2,1,0]", ""),
            ("[1,1,2]", "[1,2,2]", "in any order: 1 is missing, and 2 is one too many"),
            ("[[1,2]]", "[[2,1]]", "in any order: [1,2] is missing, and [2,1] is one too many"),
        ],
    );
    check(
        Function,
        AnyOrderNested,
        &[
            ("[[1,2],[3]]", "[[3],[2,1]]", ""),
            (
                "[[1,2],[3]]",
                "[[1],[2,3]]",
                "in any order: [1,2] is missing, and [1] is one too many",
            ),
        ],
    );
    check(
        Stdin,
        AnyOrder,
        &[("a b\nc\n", "c \na b", ""), ("a\na\n", "a\n", "in any order: a is missing")],
    );
    check(Stdin, AnyOrderNested, &[("a b\nc\n", "c\nb a", "")]);
}

#[test]
fn design_calls_keep_their_order_and_are_named() {
    let input = r#"["Bag","all","count"] [[],[],[7]]"#;
    let compare = |actual: &str| {
        comparison(Function, AnyOrder).compare(input, "[null,[1,2],3]", actual.as_bytes())
    };
    assert_eq!(compare("[null,[2,1],3]"), Ok(()));
    assert_eq!(
        describe(&compare("[null,[1,2],4]").unwrap_err()),
        "call 3, count(7): expected 3, got 4"
    );
    assert!(compare("[null,3,[1,2]]").is_err());
}
