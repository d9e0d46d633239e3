use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use xtask_model::checker::Checker;
use xtask_model::value::parse_values;

use super::*;
use crate::Sample;

const LEETCODE: &str = include_str!("../../tests/pages/leetcode.txt");
const BAEKJOON: &str = include_str!("../../tests/pages/baekjoon.txt");

fn read(text: &str, style: Style) -> Result<Draft> {
    super::read(text, style, Powers::Lost)
}

#[track_caller]
fn check(text: &str, style: Style, samples: &[(&str, &str)]) -> Draft {
    let draft = read(text, style).unwrap();
    let found: Vec<_> =
        draft.samples.iter().map(|sample| (&*sample.input, &*sample.expected)).collect();
    assert_eq!(found, samples);
    draft
}

fn heading(draft: &Draft) -> (Option<&str>, Option<u64>, Option<u64>) {
    (draft.title.as_deref(), draft.time_limit_ms, draft.memory_limit_mb)
}

#[test]
fn leetcode_com() {
    let draft = check(
        LEETCODE,
        Style::Function,
        &[("[4,1,6]\n7\n", "[1,2]\n"), ("[5,5]\n10\n", "[0,1]\n")],
    );
    assert_eq!((draft.number.as_deref(), draft.title.as_deref()), (Some("9001"), Some("Pair Up")));
    assert_eq!((draft.checker, draft.warnings.len()), (Some(Checker::AnyOrder), 0));
}

#[test]
fn leetcode_cn() {
    let text = "7. 平均\n误差在 10-6 以内即可。\n示例 1：\n输入：s = 'a，b'，n = 2\n输出：2.50000\n\
                解释：略\n提示：\n";
    let draft = check(text, Style::Function, &[("\"a，b\"\n2\n", "2.50000\n")]);
    assert_eq!((draft.checker, draft.tolerance), (Some(Checker::Float), Some(1e-6)));
}

#[test]
fn leetcode_in_markdown() {
    let text = "# [26. Squeeze](https://leetcode.com/problems/squeeze/)\n\n**Example 1:**\n\n```\n\
                Input: nums = [1,1]\n\
                Output: 1, nums = [1,_]\n```\nSome prose.\n\n### Example 2\n\
                **Input:** `s = &quot;*&quot;`\n\n**Output:** `true`\n";
    let draft =
        check(text, Style::Function, &[("[1,1]\n", "1, nums = [1,_]\n"), ("\"*\"\n", "true\n")]);
    assert_eq!(draft.url.as_deref(), Some("https://leetcode.com/problems/squeeze/"));
}

#[test]
fn leetcode_design() {
    let text = "Example 1:\n\nInput\n[\"Bag\", \"put\"]\n[[], [1]]\nOutput\n[null,\n null]\n\n\
                Explanation\nBag b = new Bag();\n";
    check(text, Style::Function, &[("[\"Bag\",\"put\"]\n[[],[1]]\n", "[null,null]\n")]);
}

#[test]
fn outputs_are_strings_if_all_of_them_are_words() {
    let text = "Example 1:\nInput: ring = [4,5]\nOutput: Joined at '5'\nExplanation: It loops.\n\
                Example 2:\nInput: ring = [4]\nOutput: no loop\n";
    let samples = [("[4,5]\n", "\"Joined at '5'\"\n"), ("[4]\n", "\"no loop\"\n")];
    check(text, Style::Function, &samples);
}

#[test]
fn an_example_that_cannot_be_read_is_reported() {
    let text = "Example 1:\nInput: n = 1\nOutput: Any number will do\nExample 2:\nInput: n = 2\n\
                Output: 1 or 2\n\
                Example 3:\nInput: n = 3\nExample 4:\nInput: n = 4\nOutput: 4\nIt is four.\n";
    let draft = check(text, Style::Function, &[("4\n", "4\n")]);
    assert_eq!(
        draft.warnings,
        [
            "example 1 was not saved: line 1: its output is not one value: Any number will do",
            "example 2 was not saved: line 4: its output is not one value: 1 or 2",
            "example 3 was not saved: line 7: it has no output",
        ]
    );
    assert!(read("No examples here.", Style::Function).is_err());
}

#[test]
fn baekjoon() {
    let draft = check(BAEKJOON, Style::Stdin, &[("1 2\n", "3\n"), ("10 20\n", "30\n")]);
    assert_eq!(heading(&draft), (Some("두 수 더하기"), Some(500), Some(128)));
}

#[test]
fn baekjoon_keeps_indents_blank_lines_and_empty_inputs() {
    let text = "예제 입력 1\n예제 출력 1\n  *\n\n***\n출처\n누군가\n";
    let draft = check(text, Style::Stdin, &[("", "  *\n\n***\n")]);
    assert!(draft.warnings[0].starts_with("line 4: what follows this blank line"));
}

#[test]
fn baekjoon_in_markdown() {
    let text = "# 합\n\n## 제한\n\n| 시간 제한 | 메모리 제한 |\n|---|---|\n| 2 초 | 1024 MB |\n\n\
                **예제 입력 1**\n```\n힌트\n```\n**예제 출력 1**\n```\n1\n\n한글\n```\n";
    let draft = check(text, Style::Stdin, &[("힌트\n", "1\n\n한글\n")]);
    assert_eq!(heading(&draft), (Some("합"), Some(2000), Some(1024)));
}

#[test]
fn atcoder() {
    let text = "A - Halves  Editorial\nTime Limit: 2 sec / Memory Limit: 1024 MiB\nInput\nN\n\
                Output\n\
                An absolute or relative error of at most 10^{-9} is fine.\nSample Input 1\nCopy\n\
                3\n\
                Sample Output 1Copy\nCopy\n1.5\n\n3/2\nHalf of 3 is 1.5.\n\n入力例 2 Copy\n4\n\
                出力例 2 Copy\n2\n\n半分です。\n";
    let draft = check(text, Style::Stdin, &[("3\n", "1.5\n"), ("4\n", "2\n")]);
    assert_eq!(heading(&draft), (Some("A - Halves"), Some(2000), Some(1024)));
    assert_eq!((draft.checker, draft.tolerance), (Some(Checker::Float), Some(1e-9)));
}

#[test]
fn codeforces() {
    let text = "A. Echo\ntime limit per test1 second\nmemory limit per test\n256 megabytes\nInput\n\
                A word.\nOutput\n\
                You may apply the operations in any order.\nExamples\nInputCopy\nNote\nOutputCopy\n\
                note\n\
                Input\nCopy\na\n\nb\nOutput\nCopy\nab\nNote\nThat is all.\n";
    let draft = check(text, Style::Stdin, &[("Note\n", "note\n"), ("a\n\nb\n", "ab\n")]);
    assert_eq!((heading(&draft), draft.checker), ((Some("A. Echo"), Some(1000), Some(256)), None));
}

#[test]
fn a_sentence_straight_after_an_output_is_dropped_and_a_doubtful_line_is_kept_aloud() {
    for (body, output, warning) in [
        ("3\nAdding the two numbers gives three.\n", "3\n", "an explanation"),
        ("Yes\nThe sum of \nA \n1\n\u{200b}\n  and 2 is odd.\n", "Yes\n", "an explanation"),
        (
            "First player wins\nShe takes the last stone, and so wins.\n",
            "First player wins\n",
            "an explanation",
        ),
        ("3\n1+2=3 です。\n", "3\n", "an explanation"),
        ("3\nFirst player wins\n", "3\nFirst player wins\n", "check that"),
        ("Yes\nNo\n1 2\n", "Yes\nNo\n1 2\n", ""),
        (
            "Case 1: it is a tie.\nCase 2: the first one wins.\n",
            "Case 1: it is a tie.\nCase 2: the first one wins.\n",
            "",
        ),
        ("\n*\n", "\n*\n", "start with a blank line"),
    ] {
        let text = format!("Sample Input 1\nCopy\n1\nSample Output 1\nCopy\n{body}");
        let warnings = check(&text, Style::Stdin, &[("1\n", output)]).warnings.concat();
        assert!(
            warnings.contains(warning) && warnings.is_empty() == warning.is_empty(),
            "{body}{warnings}"
        );
    }
}

#[test]
fn other_headings_and_quotes() {
    for text in [
        "入力例 1\n1 2\n入力例 1 に対する出力例\n3\n",
        "Sample Input 1\n\n1 2\n\nOutput for the Sample Input 1\n\n3\n",
        "Примеры\nВходные данныеСкопировать\n1 2\nвыходные данные\nСкопировать\n3\nПримечание\nx\n",
        "### 예제 입력 1\n> 1 2\n\n### 예제 출력 1\n> 3\n",
        "> **예제 입력 1**\n> ```\n> 1 2\n> ```\n> **예제 출력 1**\n> 3\n",
    ] {
        check(text, Style::Stdin, &[("1 2\n", "3\n")]);
    }
    check("예제 입력 1\n> 2\n예제 출력 1\n>\n", Style::Stdin, &[("> 2\n", ">\n")]);
    let draft =
        check("LCR 001. 两数\n> 输入：\n> a = 1\n> 输出：2\n", Style::Function, &[("1\n", "2\n")]);
    assert_eq!(draft.number.as_deref(), Some("LCR-001"));
}

#[test]
fn the_wording_sets_only_what_it_plainly_says() {
    let said = |prose: &str| {
        read(&format!("{prose}\nSample Input 1\n1\nSample Output 1\n1\n"), Style::Stdin).unwrap()
    };
    for prose in
        ["The absolute error may be at most 10 \n−9\n .", "誤差が 10 \n−9\n  以下なら正解。"]
    {
        assert_eq!(said(prose).tolerance, Some(1e-9), "{prose}");
    }
    assert!(said("두 수 스페셜 저지").checker_advice[0].contains("several answers"));
    assert!(said("You can print each letter in any case.").ignore_case);
    assert!(said("This is an interactive problem.").samples.is_empty());
    let files = said("input\nsum.in\noutputsum.out");
    assert_eq!(
        (files.input_file.as_deref(), files.output_file.as_deref()),
        (Some("sum.in"), Some("sum.out"))
    );

    let swaps =
        said("Print the smallest string that you can get by applying the swaps in any order.");
    assert!(swaps.checker.is_none() && swaps.checker_advice[0].contains("any-order"));
    for prose in [
        "The numbers in each row can be printed in any order.",
        "Print the numbers in each row in any order.",
    ] {
        let rows = said(prose);
        assert!(rows.checker.is_none() && rows.checker_advice[0].contains("any-order-inner"));
    }
    for prose in ["Print the pairs in any order.", "The pairs can be printed in any order."] {
        assert_eq!(said(prose).checker, Some(Checker::AnyOrder));
    }
}

#[test]
fn a_tolerance_explains_the_special_judge_badge() {
    let with = |output: &str| {
        let text = BAEKJOON.replace("성공", "스페셜 저지").replace("합을 한 줄에 쓴다.", output);
        read(&text, Style::Stdin).unwrap().many_answers
    };
    assert!(with("합을 쓴다."));
    assert!(!with("절대 오차는 10-9까지 봐준다."));
    assert!(with("절대 오차는 10-9까지 봐준다. 답이 여럿이면 아무거나 쓴다."));
}

#[test]
fn the_top_of_a_page_names_its_problem_without_the_limits() {
    let named = |top: &str| {
        let draft =
            read(&format!("{top}\n글.\n예제 입력 1\n1\n예제 출력 1\n1\n"), Style::Stdin).unwrap();
        [draft.number, draft.title].map(Option::unwrap_or_default).join("|")
    };
    assert_eq!(named("문제\n문제집\n9002번\n제출\n문제"), "9002|");
    assert_eq!(named("두 수 성공\n문제"), "|두 수");
    assert_eq!(named("B - Halves\nProblem Statement"), "|B - Halves");
    assert_eq!(named("문제\n1000번\n"), "|");
    assert!(
        crate::is_same_title("A＋B － 2", r"\(A+B\) - 2") && !crate::is_same_title("A+B", "A-B")
    );
}

fn worded(prose: &str, output: &str) -> Draft {
    read(&format!("{prose}\nExample 1:\nInput: n = 1\nOutput: {output}\n"), Style::Function)
        .unwrap()
}

#[test]
fn another_valid_answer_means_many_unless_the_checker_or_a_length_explains_it() {
    assert!(worded("\"aba\" is also a valid answer.", "\"bab\"").many_answers);
    assert!(worded("5 is also a valid answer.", "1").many_answers);
    assert!(!worded("\"aba\" is also a valid answer.", "3").many_answers);
    assert!(!worded("Return them in any order. [2,1] is also accepted.", "[1,2]").many_answers);
    assert!(
        worded("Return them in any order. [3,0], etc. are also accepted.", "[1,2]").many_answers
    );
}

#[test]
fn a_method_that_draws_at_random_has_many_answers_and_a_random_story_does_not() {
    assert!(worded("int draw() Returns a random ticket.", "1").many_answers);
    assert!(worded("Multiple answers are allowed.", "1").many_answers);
    assert!(worded("- int draw() Picks a ticket randomly.", "1").many_answers);
    assert!(!worded("Each player picks a random ticket.", "1").many_answers);
}

#[test]
fn the_order_of_the_items_and_of_their_parts_is_the_nested_checker() {
    let prose = "The order of the output and the order of the pairs does not matter.\n\
                 You may return the answer in any order.";
    assert_eq!(worded(prose, "[[1,2]]").checker, Some(Checker::AnyOrderNested));
}

#[test]
fn order_matters_unless_the_wording_leaves_it_open() {
    for (prose, matters) in [
        ("Return the rooms as they are visited.", true),
        ("Return an order of all the jobs. If there are several, return any of them.", true),
        ("Return all the peaks, sorted by height.", true),
        ("Return all the words that fit.", false),
        ("Return the words in any order.", false),
    ] {
        assert_eq!(worded(prose, "[1,2]").order_matters, matters, "{prose}");
    }
}

fn block() -> impl Strategy<Value = String> {
    let line = select(&["1 2\n", "  *\n", "#.#\n", "~~~\n", "yes\n", "-1 \n"][..]);
    vec(line, 1..=4).prop_map(|lines| lines.concat())
}

/// Pieces of statements in any order.
fn scraps() -> impl Strategy<Value = String> {
    let extra =
        "```\n`\n**\nInput:\nOutput:\n[\n\"\nExamples\nCopy\n\n1e999 초 99999999999999999999 MB";
    let lines: Vec<_> = [LEETCODE, BAEKJOON, extra].into_iter().flat_map(str::lines).collect();
    let piece = (select(lines), select(&["\n", "\n", "\n", ""][..]));
    vec(piece.prop_map(|(line, end)| format!("{line}{end}")), 0..=25).prop_map(|all| all.concat())
}

const LAYOUTS: &[&str] = &[
    "예제 입력 N 복사\nIN예제 출력 N 복사\nOUT",
    "Sample Input N\nCopy\nINSample Output N\nCopy\nOUT\nThis is why.\n\n",
    "### 예제 입력 N\n\n```\nIN```\n\n### 예제 출력 N\n\n```text\nOUT```\nprose\n",
    "Examples\nInput\nCopy\nINOutput\nCopy\nOUT",
];

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn printed_samples_are_read_back(
        layout in select(LAYOUTS),
        blocks in vec((block(), block()), 1..=3),
    ) {
        let print = |(number, (input, expected)): (u8, &(String, String))| {
            layout.replace("IN", input).replace("OUT", expected).replace('N', &number.to_string())
        };
        let text: String = (1..).zip(&blocks).map(print).collect();
        let samples = read(&text, Style::Stdin).unwrap().samples;
        let pairs = samples.into_iter().map(|sample| (sample.input, sample.expected));
        prop_assert_eq!(Vec::from_iter(pairs), blocks);
    }

    #[test]
    fn whatever_comes_before_an_example_it_is_read_and_no_sample_is_malformed(before in scraps()) {
        let text = format!("{before}\nExample 9:\nInput: n = 41\nOutput: 42\n");
        let samples = read(&text, Style::Function).unwrap().samples;
        let last = Sample { input: "41\n".into(), expected: "42\n".into() };
        prop_assert_eq!(samples.last(), Some(&last));
        for Sample { input, expected } in &samples {
            prop_assert!(parse_values(input).is_ok() && parse_values(expected).is_ok());
        }
    }

    #[test]
    fn a_stdin_sample_has_only_lines_of_the_statement(text in scraps()) {
        let visible = text.replace('\u{a0}', " ").replace('\u{200b}', "");
        for Sample { input, expected } in read(&text, Style::Stdin).unwrap_or_default().samples {
            prop_assert!(input.lines().chain(expected.lines()).all(|line| visible.contains(line)));
        }
    }
}
