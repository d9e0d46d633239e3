use Checker::*;
use Style::*;
use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::checker::Checker;
use crate::site::Style;
use crate::value::Value;
use crate::value::tests::any_value;

fn comparison(style: Style, checker: Checker) -> Comparison {
    Comparison::new(style, checker, 1e-5)
}

fn accepts(style: Style, checker: Checker, expected: &str, actual: &str) -> bool {
    comparison(style, checker).compare("", expected, actual.as_bytes()).is_ok()
}

/// A list, and the same items in another order.
fn with_shuffle<T: Clone + std::fmt::Debug>(
    item: impl Strategy<Value = T>,
) -> impl Strategy<Value = (Vec<T>, Vec<T>)> {
    vec(item, 0..6).prop_flat_map(|items| (Just(items.clone()), Just(items).prop_shuffle()))
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn every_checker_accepts_the_expected_text(text in "[ab1.e \t\n-]{0,20}") {
        for checker in [Lines, JoinedLines, Tokens, Float, AnyOrder, AnyOrderInner, AnyOrderNested] {
            prop_assert!(accepts(Stdin, checker, &text, &text), "{checker}");
        }
    }

    #[test]
    fn every_checker_accepts_the_expected_value_and_refuses_it_in_a_list(value in any_value()) {
        let (line, wrapped) = (value.to_line(), Value::List(vec![value]).to_line());
        for &(_, checker) in Checker::NAMES {
            prop_assert!(accepts(Function, checker, &line, &line), "{checker}");
            prop_assert!(!accepts(Function, checker, &line, &wrapped), "{checker}");
        }
    }

    #[test]
    fn any_order_takes_a_permutation_and_no_extra_item((items, mut other) in with_shuffle(any_value())) {
        let expected = Value::List(items).to_line();
        prop_assert!(accepts(Function, AnyOrder, &expected, &Value::List(other.clone()).to_line()));
        other.push(other.first().cloned().unwrap_or(Value::Int(0)));
        prop_assert!(!accepts(Function, AnyOrder, &expected, &Value::List(other).to_line()));
    }

    #[test]
    fn only_any_order_takes_lines_in_another_order((lines, other) in with_shuffle("[ab]{1,2}")) {
        let (expected, actual) = (lines.join("\n"), other.join("\n"));
        prop_assert!(accepts(Stdin, AnyOrder, &expected, &actual));
        prop_assert_eq!(accepts(Stdin, Lines, &expected, &actual), lines == other);
    }
}

#[test]
fn the_strictest_checker_that_would_pass_is_suggested() {
    let hint = |style, checker, expected, actual: &str| {
        comparison(style, checker).looser_match("", expected, actual.as_bytes(), |_| true)
    };
    assert_eq!(hint(Stdin, Lines, "1\n2", "1 2"), Some(Looser::Checker(JoinedLines)));
    assert_eq!(hint(Stdin, Lines, "1\n2", "1  2"), Some(Looser::Checker(Tokens)));
    let inner = Some(Looser::Checker(AnyOrderInner));
    assert_eq!(hint(Function, Values, "[[1,3],[4,6]]", "[[3,1],[6,4]]"), inner);
    assert_eq!(hint(Function, AnyOrderInner, "[[1,3],[4,6]]", "[[4,6],[1,3]]"), None);
    assert_eq!(hint(Function, AnyOrder, "[[1,2],[2,1]]", "[[1,2],[1,2]]"), None);
    assert_eq!(hint(Stdin, Lines, "0.5", "0.500001"), Some(Looser::Checker(Float)));
    assert_eq!(
        hint(Function, Values, "[[1,2],[3]]", "[[3],[2,1]]"),
        Some(Looser::Checker(AnyOrderNested))
    );
    assert_eq!(hint(Stdin, Lines, "YES", "Yes"), Some(Looser::IgnoreCase));
    assert_eq!(hint(Stdin, Lines, "1", "2"), None);
}

#[test]
fn an_expected_integer_is_exact_unless_the_answer_is_a_float() {
    for checker in [Values, AnyOrder] {
        assert!(!accepts(Function, checker, "[500000500000]", "[499999500000.0]"));
        assert!(accepts(Function, checker, "[2]", "[2.0]"));
    }
    let floats = Comparison { has_floats: true, ..comparison(Function, Values) };
    assert_eq!(floats.compare("", "2", b"2.000001"), Ok(()));
}

#[test]
fn crlf_ends_a_line_under_every_checker() {
    for checker in [Lines, JoinedLines, Tokens, Float, AnyOrder, AnyOrderInner, AnyOrderNested] {
        assert!(accepts(Stdin, checker, "1 2\n3\n", "1 2 \r\n3\r\n\r\n"));
    }
    assert!(!accepts(Stdin, Lines, "1 2\n", "1\r 2\n"));
}

#[test]
fn any_order_inner_keeps_the_outer_order() {
    assert!(accepts(Function, AnyOrderInner, "[[1,3],[4,6]]", "[[3,1],[6,4]]"));
    assert!(!accepts(Function, AnyOrderInner, "[[1,3],[4,6]]", "[[4,6],[1,3]]"));
    assert!(!accepts(Function, AnyOrderInner, "[1,3]", "[3,1]"));
    assert!(accepts(Stdin, AnyOrderInner, "1 3\n4 6", "3 1\n6 4"));
    for wrong in ["4 6\n1 3", "1 3", "1 3 4\n6", "1 3 3\n4 6"] {
        assert!(!accepts(Stdin, AnyOrderInner, "1 3\n4 6", wrong), "{wrong}");
    }

    let design = |actual: &str| {
        let calls = r#"["A","f"] [[],[]]"#;
        comparison(Function, AnyOrderInner).compare(calls, "[null,[[1,2],[3]]]", actual.as_bytes())
    };
    assert!(design("[null,[[2,1],[3]]]").is_ok() && design("[null,[[3],[1,2]]]").is_err());
}

#[test]
fn joined_lines_takes_a_line_break_for_one_space() {
    for right in ["1 2 3", "1\n2\n3\n\n", "1 \r\n2 3 "] {
        assert!(accepts(Stdin, JoinedLines, "1 2\n3\n", right), "{right}");
    }
    for wrong in ["\n1 2 3", "1  2 3", "1 2\n\n3", "1 2", "1 23", "1\t2 3", "1 2 3 4"] {
        assert!(!accepts(Stdin, JoinedLines, "1 2\n3\n", wrong), "{wrong}");
    }
    let place = |actual| comparison(Stdin, JoinedLines).compare("", "1\n2\n3", actual);
    assert_eq!(place(b"1\n2\n4").unwrap_err().places, [crate::cause::Place::Line(3)]);
    let third_token = crate::cause::Place::Token { line: 1, token: 3 };
    assert_eq!(place(b"1 2 4").unwrap_err().places, [third_token]);
}
