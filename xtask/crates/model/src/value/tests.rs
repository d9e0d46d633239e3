use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use xtask_runtime::Decoder;

use super::*;

fn canonical(text: &str) -> String {
    to_lines(&parse_values(text).unwrap())
}

fn error(text: &str) -> String {
    parse_values(text).unwrap_err().to_string()
}

#[test]
fn every_spelling_gives_the_same_values() {
    for text in [
        "[2,-7]\n\"a\"",
        "nums = [2,-7], s = \"a\"",
        "nums =\n[2,\n -7,\n]\ns =\n'a'\n",
        "nums\u{a0}=\u{a0}[2,\u{200b}−7]，s＝&quot;a&quot;",
        "nums = ［2，-7］, s = “a”",
    ] {
        assert_eq!(canonical(text), "[2,-7]\n\"a\"\n", "{text}");
    }
}

#[test]
fn the_inside_of_a_string_is_left_alone() {
    let text = "\" a = [1,'2'], &quot;，\u{a0}한글 \"\n";
    assert_eq!(canonical(text), text);
    assert_eq!(canonical(r#""\ud83d\ude00\u0041\/""#), "\"😀A/\"\n");
}

#[test]
fn numbers_keep_their_digits() {
    assert_eq!(canonical("9007199254740993 2.5 1e-7"), "9007199254740993\n2.50000\n0.0000001\n");
}

#[test]
fn the_end_of_a_level_is_null_inside_a_list_alone() {
    assert_eq!(canonical("[1,#,2,3,#]"), "[1,null,2,3,null]\n");
    assert!(error("#").contains("expected a number"));
}

#[test]
fn errors_name_the_place() {
    assert_eq!(error("[1,\n 2 3]"), "line 2, column 4: expected `,` or `]`, found `3]`");
    assert_eq!(error("s = \"abc\n"), "line 1, column 5: this string is not closed on its line");
    assert!(error("[0,0101]").starts_with("line 1, column 4: this number has leading zeros"));
    assert!(error("--1").contains("expected a number"));
    assert!(error(&"[".repeat(129)).contains("limit of 128"));
    assert!(parse_values(&("[".repeat(128) + &"]".repeat(128))).is_ok());
}

const TEXT: &str = "[ab ,=\\[\\]\"'\\\\\n\t\r\u{1}\u{a0}\u{200b}，한😀&;]{0,8}";

pub fn any_value() -> impl Strategy<Value = Value> {
    let float = (-999..=999, -30..=30)
        .prop_map(|(digits, power)| Value::Float(f64::from(digits) / 7.0 * 10f64.powi(power)));
    let scalar = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::Bool),
        (i128::from(i64::MIN)..=i128::from(u64::MAX)).prop_map(Value::Int),
        float,
        TEXT.prop_map(Value::Text),
    ];
    scalar.prop_recursive(3, 20, 4, |item| vec(item, 0..=4).prop_map(Value::List))
}

fn scraps() -> impl Strategy<Value = String> {
    let pieces = "[ ] , \" ' \\ \\u d83d 00 - . e 1 x = _ null &quot; “ ” ， 한 \n \u{200b}";
    vec(select(Vec::from_iter(pieces.split(' '))), 0..=10).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(crate::seeded(1000))]

    #[test]
    fn what_is_printed_parses_back(values in vec(any_value(), 0..=3)) {
        prop_assert_eq!(parse_values(&to_lines(&values)).unwrap(), values);
    }

    #[test]
    fn a_driver_reads_the_strings_that_are_printed_for_it(texts in vec(TEXT, 3)) {
        let line = Value::List(texts.iter().cloned().map(Value::Text).collect()).to_line();
        prop_assert_eq!(Decoder::new(line.into()).value::<Vec<String>>(), texts);
    }

    #[test]
    fn any_text_is_refused_with_a_place_or_read_stably(text in scraps()) {
        match parse_values(&text) {
            Ok(values) => prop_assert_eq!(canonical(&to_lines(&values)), to_lines(&values)),
            Err(error) => prop_assert!(error.to_string().starts_with("line ")),
        }
    }
}
