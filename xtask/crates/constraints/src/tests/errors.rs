//! The errors that a bad file gets.

use super::*;

#[test]
fn a_bad_file_is_an_error_with_its_line() {
    let brackets = format!("n <= {}1{}", "(".repeat(30_000), ")".repeat(30_000));
    let nested = format!("input:; {} x", "2 times: ".repeat(9));
    let files = [
        ("n:i", "1 <= n <= 9^9^9^9", "line 1: a number is over 10^30"),
        ("n:i", &brackets, "line 1: the line has over 200 terms"),
        ("n:i", ";1 <= n <= 100,000", "line 2: write numbers without commas"),
        ("n:i", "1 <= m <= n", "line 1: there is no `m`; the input has `n`"),
        ("n:i", "# a;1 <= n", "line 2: `n` has no upper bound"),
        ("n:i", "1 <= n <= 5;n > 7", "line 2, `n > 7`, with line 1, `1 <= n <= 5`"),
        ("a:i b:i", "0 <= a, b <= 10^9;a < b;b < a", "found no input that satisfies line"),
        (
            "",
            "input:; N M; M times: u v;2 <= N <= 10^9;M < N - 1;(u, v) is tree on 1..N",
            "line 6, `(u, v) is tree on 1..N`, with line 5, `M < N - 1`",
        ),
        ("a:[i]", "a.length == 5;1 <= a[i] <= 4;a is distinct", "line 3, `a is distinct`"),
        ("a:[i]", "a[i] < a[j]", "line 1: only elements at the same index"),
        ("s:s", "s.length == 3", "`s[i]` has no characters"),
        ("", "input:; N; A[N];N == 10^12;A[i] == 1", "over 256 MiB"),
        ("", "input:; N M; N times: x; M times: u;x != u", "write `x is disjoint from u`"),
        ("", "input:; T times until end: a; b", "line 2: nothing can come after `until end`"),
        ("", "input:; T times until end: a;1 <= a <= 9", "`T` has no upper bound"),
        ("", "input:; one of:;  1 x;  y", "line 4: a line under `one of:` starts with a literal"),
        (
            "",
            "input:; one of:;  1 x;  1 y",
            "line 4: another line of this `one of:` starts with `1`",
        ),
        ("", "input:; 3 times: one of:;  1 x;  2;before 3: x > 0", "the kinds of line are `1`"),
        ("", "input:; N A[N][N]", "line 2: a grid takes several lines"),
        ("", "input:; N; A[N];count(A[i] == 1) <= A[i]", "line 4: a count is over a whole test"),
        ("n:i", "count(n == 1) == 1", "a `count` is over a list, a string or a grid"),
        ("a:[i]", "a is symmetric", "`a` is no grid"),
        ("a:[i]", "a[0] == \"x\"", "\"x\" is compared with a number"),
        ("a:[i] s:s", "a is disjoint from s", "hold different kinds of values"),
        ("a:[i] s:s", "s in a", "`a` holds no values like `s`"),
        ("a:[i]", "answer <= a[i]", "compare the answer with values that come once"),
        ("s:s", "s in \"ab\";s is balanced", "line 2: the alphabet of `s` has no pair of brackets"),
        (
            "s:s",
            "s in \"()\";s.length == 3;s is balanced",
            "line 2, `s.length == 3`, with line 3, `s is balanced`",
        ),
        ("s:s", "s matches \"(a\"", "the pattern is no regular expression: unclosed group"),
        ("s:s", "s matches \"a{1,99999}\"", "the pattern is too large"),
        ("s:s", "s matches \"[ab]*a[ab]{20}\"", "the pattern is too large"),
        ("s:s", "s in \"a\";s matches \"b+\"", "line 2: no word in the alphabet of `s` matches"),
        ("", &nested, "line 2: a layout may be 8 levels deep"),
    ];
    for (parameters, text, wanted) in files {
        let error =
            parse(parameters, text).and_then(Generator::new).err().map(|error| error.to_string());
        assert!(error.as_ref().is_some_and(|error| error.contains(wanted)), "{wanted}: {error:?}");
    }
}

#[test]
fn an_error_has_its_kind_and_its_line() {
    let error_of = |parameters, text| {
        let error = parse(parameters, text).and_then(Generator::new).err().unwrap();
        (error.line, error.kind)
    };
    assert_eq!(error_of("n:i", ";1 <= n <="), (Some(2), ErrorKind::Syntax));
    assert_eq!(error_of("n:i", "n < m"), (Some(1), ErrorKind::UnknownName("m".into())));
    let missing = |name: &str, lack| MissingBound { name: name.into(), lack };
    let lacks = vec![missing("n", Lack::UpperBound), missing("s[i]", Lack::Alphabet)];
    assert_eq!(error_of("n:i s:s", "1 <= n;s.length == 1"), (Some(1), ErrorKind::Unbounded(lacks)));
    let conflict = error_of("s:s", "s.length == 4;s matches \"\\\\)[()]*\";s is balanced");
    assert_eq!(conflict, (Some(3), ErrorKind::Conflict { other_line: 2 }));

    let misfit = parse("", "input:; N; x").unwrap().check("1\nabc\n").unwrap_err().kind;
    let wrong_type = Misfit::WrongType { name: "x".into(), found: "\"abc\"".into() };
    assert_eq!(misfit, ErrorKind::Misfit { input_line: Some(2), misfit: wrong_type });
}
