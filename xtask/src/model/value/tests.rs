use xtask_runtime::{Decoder, Rng};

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
fn errors_name_the_place() {
    assert_eq!(error("[1,\n 2 3]"), "line 2, column 4: expected `,` or `]`, found `3]`");
    assert_eq!(error("s = \"abc\n"), "line 1, column 5: this string is not closed on its line");
    assert!(error("[0,0101]").starts_with("line 1, column 4: this number has leading zeros"));
    assert!(error("--1").contains("expected a number"));
    assert!(error(&"[".repeat(129)).contains("limit of 128"));
    assert!(parse_values(&("[".repeat(128) + &"]".repeat(128))).is_ok());
}

fn random_text(rng: &mut Rng) -> String {
    let alphabet: Vec<char> = "ab ,=[]\"'\\\n\t\r\u{1}\u{a0}\u{200b}，한😀&;".chars().collect();
    (0..rng.int(0..=8)).map(|_| *rng.pick(&alphabet)).collect()
}

fn random_value(rng: &mut Rng, depth: u32) -> Value {
    match rng.int(0..=if depth == 0 { 4 } else { 7 }) {
        0 => Value::Null,
        1 => Value::Bool(rng.chance(0.5)),
        2 => Value::Int(rng.int(i64::MIN.into()..=u64::MAX.into())),
        3 => Value::Float(f64::from(rng.int(-999..=999)) / 7.0 * 10f64.powi(rng.int(-30..=30))),
        4 => Value::Text(random_text(rng)),
        _ => Value::List((0..rng.int(0..=4)).map(|_| random_value(rng, depth - 1)).collect()),
    }
}

#[test]
fn what_is_printed_parses_back() {
    let mut rng = Rng::from_seed(1);
    for _ in 0..3000 {
        let values: Vec<_> = (0..rng.int(0..=3)).map(|_| random_value(&mut rng, 3)).collect();
        assert_eq!(parse_values(&to_lines(&values)).unwrap(), values);
    }
}

#[test]
fn a_driver_reads_the_strings_that_are_printed_for_it() {
    let mut rng = Rng::from_seed(2);
    for _ in 0..1000 {
        let texts: Vec<_> = (0..3).map(|_| random_text(&mut rng)).collect();
        let line = Value::List(texts.iter().cloned().map(Value::Text).collect()).to_line();
        assert_eq!(Decoder::new(line.into()).value::<Vec<String>>(), texts);
    }
}

#[test]
fn any_text_is_refused_with_a_place_or_read_stably() {
    let pieces: Vec<_> = "[ ] , \" ' \\ \\u d83d 00 - . e 1 x = _ null &quot; “ ” ， 한 \n \
                          \u{200b}"
        .split(' ')
        .collect();
    let mut rng = Rng::from_seed(3);
    for _ in 0..20_000 {
        let text: String = (0..rng.int(0..=10)).map(|_| *rng.pick(&pieces)).collect();
        match parse_values(&text) {
            Ok(values) => assert_eq!(canonical(&to_lines(&values)), to_lines(&values), "{text}"),
            Err(error) => assert!(error.to_string().starts_with("line "), "{text}"),
        }
    }
}
