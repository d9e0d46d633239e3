//! The lines that are not about which inputs are made: guesses, answers and parameters.

use super::*;

#[test]
fn a_case_may_break_a_guess_and_a_generated_input_may_not() {
    let text = "input:; n s;1 <= n;~ n <= 3;~ s in \"ab\";~ 1 <= s.length <= 2;? n is odd";
    let constraints = parse("", text).unwrap();
    assert!(constraints.check("7 xyz").is_ok() && constraints.check("0 a").is_err());
    assert_eq!(constraints.check_with_guesses("7 a").unwrap_err().line, Some(4));
    assert_eq!(constraints.respell(" 3  ab"), Some("3 ab\n".into()));
    assert_eq!(constraints.respell("7 a"), None);
    assert_eq!(constraints.guesses(), ["n <= 3", "s in \"ab\"", "1 <= s.length <= 2"]);
    assert_eq!(constraints.unmodelled(), ["n is odd"]);
    assert_eq!(largest(&generator("", text), 1).text, "3 bb\n");

    let maze = parse("", "input:; G[1][2];~ G in \"01\";G[0][0] == 1").unwrap();
    assert!(maze.check("12").is_ok() && maze.check("01").is_err());

    let guessed_layout = parse("", "~ input:; n;1 <= n").unwrap();
    assert!(guessed_layout.check("1 2 3").is_ok() && guessed_layout.check("0").is_err());
}

#[test]
fn a_case_is_checked_though_a_bound_is_missing() {
    let constraints = parse("n:i a:[[i?]]", "1 <= n;a[i][j] <= 5").unwrap();
    assert!(constraints.check("9\n[[1,null]]").is_ok() && constraints.check("0\n[]").is_err());
    assert_eq!(constraints.values_in("9\n[[1],[2,3]]", "a[i].length"), [1, 2]);
}

#[test]
fn each_number_of_an_answer_is_tested_against_the_lines_about_it() {
    let constraints =
        parse("n:i", "1 <= n <= 9;-2^31 <= answer <= n;answer != -1;answer.length <= 2").unwrap();
    assert_eq!(
        constraints.answer_lines(),
        ["-2^31 <= answer <= n", "answer != -1", "answer.length <= 2"]
    );
    let broken_line =
        |answer| constraints.check_answer("5", answer).err().and_then(|error| error.line);
    let answers = [
        "5",
        "[0,-2]",
        "YES",
        "-0.5",
        "\"-1\"",
        "6",
        "5.5",
        "-2147483649",
        "[[3,-1]]",
        "1\n-1\n",
        "[1,1,1]",
    ];
    let (kept, [a, b, c]) = (None, [2, 3, 4].map(Some));
    assert_eq!(answers.map(broken_line), [kept, kept, kept, kept, kept, a, a, a, b, b, c]);
    assert!(parse("answer:i", "answer != -1").unwrap().answer_lines().is_empty());
}

#[test]
fn a_renamed_parameter_is_found_by_its_position() {
    let highest = |parameters, text: &str| {
        let generator = generator(parameters, text);
        (largest(&generator, 1).text.replace('\n', " "), generator.constraints().guesses())
    };
    let lines = "n == nums.length;1 <= n <= 2;0 <= nums[i] <= 3;0 <= lo <= 4;0 <= hi <= 5";
    let named = format!("parameters: hi, nums, lo;{lines}");
    assert_eq!(highest("lo:i n:[i] x:i", &named), ("5 [3,3] 4 ".into(), vec![]));
    assert_eq!(highest("a:i b:[i] c:i", &format!("{named};c <= 1")).0, "5 [3,3] 1 ");

    // A file without that line implies the names, and says so where it has to guess.
    assert_eq!(highest("hi:i a:[i] b:i", lines), ("5 [3,3] 4 ".into(), vec![]));
    assert_eq!(
        highest("a:i b:[i] c:i", lines),
        ("4 [3,3] 5 ".into(), vec!["parameters: lo, nums, hi".into()])
    );

    let design = "parameters: cap;parameters of get: key;cap == 1;key == 2;v == 3;calls == 1";
    assert_eq!(highest("c:i|v:i|k:i", design).0, "[\"Cache\",\"get\"] [[1],[2]] ");
    assert_eq!(named_methods("parameters of a:\nbefore b: calls(c) > 0"), ["a", "b", "c"]);
}
