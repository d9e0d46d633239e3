//! From a statement to a problem's files. The statements are the project's own, in the sites' shapes.

use crate::import::statement;
use crate::support::Root;

pub const BEST_RUN: &str = "9001. Best Run
Medium
Given an integer array nums, return the greatest sum of a run of neighbours.

Example 1:
Input: nums = [2,-5,3,4]
Output: 7

Constraints:
1 <= nums.length <= 105
-105 <= nums[i] <= 105
";

fn drafted(name: &str, statement: &str) -> String {
    let root = Root::new();
    root.feed(&format!("new {name} --statement -"), statement).exits(0).says("modelled");
    root.read(&format!("testdata/{name}/constraints.txt"))
}

#[test]
fn lost_powers_are_restored_and_the_order_of_pastes_does_not_matter() {
    let lines = "parameters: nums\n1 <= nums.length <= 10^5\n-10^5 <= nums[i] <= 10^5\n";
    assert_eq!(drafted("leetcode_9001", BEST_RUN), lines);
    assert_eq!(drafted("leetcode_9001", &BEST_RUN.replace("105", "10^5")), lines);

    let root = Root::new();
    root.feed(
        "new leetcode_9001 --starter -",
        "impl Solution { pub fn f(nums: Vec<i32>) -> i32 {} }",
    )
    .exits(0);
    root.feed("new 9001 --statement -", BEST_RUN).exits(0);
    assert_eq!(root.read("testdata/leetcode_9001/constraints.txt"), lines);
    root.write("testdata/leetcode_9001/constraints.txt", "# mine\n");
    root.feed("new 9001 --statement -", BEST_RUN).exits(0).says("constraints.txt is yours");
}

#[test]
fn what_is_not_modelled_or_is_broken_by_an_example_never_vanishes() {
    let statement = BEST_RUN.replace("Given", "It is guaranteed that one run is best. Given")
        + "nums[i] != 3\nThe values of nums spell a word.\n";
    let draft = drafted("leetcode_9001", &statement);
    let open: Vec<_> = draft.lines().filter_map(|line| line.strip_prefix("? ")).collect();
    assert_eq!(
        open,
        [
            "nums[i] != 3",
            "The values of nums spell a word.",
            "It is guaranteed that one run is best."
        ]
    );
}

#[test]
fn the_prose_names_an_elements_parts() {
    let statement = "9002. Roads
There are n towns, and roads[i] = [ai, bi] joins two of them. Return the number of ends.
Example 1:
Input: n = 3, roads = [[0,1],[1,2]]
Output: 2
Constraints:
2 <= n <= 1000
roads.length == n - 1
0 <= ai, bi < n
The input is generated such that edges represents a valid tree.
";
    let draft = drafted("leetcode_9002", statement);
    assert!(
        draft.starts_with("parameters: n, roads\nroads[i] = [a, b]\n")
            && draft.ends_with("(a, b) is tree on 0..n - 1\n"),
        "{draft}"
    );
}

#[test]
fn atcoder_reads_the_same_as_tex_and_as_a_browser_copies_it() {
    let samples = "Output\nPrint the answer.\nSample Input 1\n2\n1 2\nSample Output 1\n3\n";
    let tex = "Constraints\n- $1 \\leq N \\leq 10^6$\n- $1 \\leq A_i \\leq N$\nInput\nThe input is given from Standard Input in the following format:\n```\n$N$\n$A_1$ $\\ldots$ $A_N$\n```\n";
    let copied = "Constraints\n1≤N≤10 \n6\n \n1≤A \ni\n\u{200b}\n ≤N\nInput\nThe input is given from Standard Input in the following format:\n\nN\nA \n1\n\u{200b}\n  … A \nN\n\u{200b}\n \n";
    for form in [tex, copied] {
        let draft = drafted("atcoder_abc1_a", &format!("{form}{samples}"));
        assert_eq!(draft, "input:\n  N\n  A[N]\n1 <= N <= 10^6\n1 <= A[i] <= N\n");
    }
}

#[test]
fn prose_gives_bounds_and_the_samples_give_the_layout() {
    let korean = "문제\n줄을 자른다.\n입력\n첫째 줄에 줄의 수 K와 조각의 수 N이 주어진다. K는 1 이상 10,000 이하의 정수이다. (N ≤ 1,000,000) 그리고 항상 K ≦ N 이다. 그 후 K줄에 걸쳐 길이가 주어진다. 끈의 길이는 231-1보다 작거나 같은 자연수이다.\n출력\n답을 출력한다.\n예제 입력 1\n3 7\n80\n74\n45\n예제 출력 1\n22\n";
    assert_eq!(
        drafted("baekjoon_9003", korean),
        "input:\n  K N\n  K times: a\nN <= 1000000\n1 <= K <= 10000\nK <= N\n1 <= a\n# The page's copy has no superscripts, so these powers may be plain numbers:\n~ a <= 2^31 - 1\n"
    );
    let english = "A. Sums\nInput\nThe first line contains an integer t (1≤t≤104) — the number of test cases.\nThe first line of each test case contains an integer n (1≤n≤2⋅105).\nThe second line contains n integers a1,a2,…,an (1≤ai≤109).\nIt is guaranteed that the sum of n over all test cases does not exceed 2⋅105.\nOutput\nPrint each sum.\nExample\nInput\n2\n3\n1 2 3\n2\n5 5\nOutput\n6\n10\n";
    assert_eq!(
        drafted("codeforces_9004A", &english.replace("≤10", "≤10^").replace("⋅10", "⋅10^")),
        "input:\n  t\n  t times:\n    n\n    a[n]\n1 <= t <= 10^4\n1 <= n <= 2 * 10^5\n1 <= a[i] <= 10^9\nsum(n) <= 2 * 10^5\n"
    );
}

#[test]
fn a_guess_says_that_it_is_one() {
    let maze = "입력\n첫째 줄에 N, M(2 ≤ N, M ≤ 50)이 주어진다. 다음 N개의 줄에 미로가 주어진다.\n출력\n답\n예제 입력 1\n2 3\n.#.\n...\n예제 출력 1\n3\n";
    assert!(drafted("baekjoon_1", maze).contains("are guesses:\n~ S.length == M\n"));
    let tests = "입력\n첫째 줄에 테스트 케이스의 개수 T가 주어진다. 각 줄에 N이 주어진다. (1 ≤ N ≤ 90)\n출력\n답\n예제 입력 1\n2\n6\n12\n예제 출력 1\n3\n";
    assert!(drafted("baekjoon_2", tests).ends_with("are guesses:\n~ 1 <= T <= 10\n"));
}

#[test]
fn with_no_statement_the_bounds_are_guessed_from_the_cases() {
    let root = Root::new();
    root.problem("baekjoon_1", "fn main() {}", &[("3\n5 6 7\n", "\n"), ("2\n-9 900\n", "\n")]);
    root.run("new 1 --helper constraints").exits(0).says("2 guessed");
    let draft = root.read("testdata/baekjoon_1/constraints.txt");
    assert!(draft.starts_with("input:\n  N\n  A[N]\n"), "{draft}");
    assert!(draft.ends_with("~ 1 <= N <= 10\n~ -9 <= A[i] <= 900\n"), "{draft}");
    root.run("generate 1 --seed 1").exits(0);
}

#[test]
fn a_parameter_may_be_renamed_after_the_draft() {
    let root = Root::new();
    root.feed("new leetcode_9001 --statement -", BEST_RUN).exits(0);
    root.write(
        "solutions/leetcode_9001.rs",
        "impl Solution { pub fn f(a: Vec<i32>) -> i32 { 0 } }",
    );
    root.run("generate 9001 --seed 1").exits(0).says("[");
}

#[test]
fn programmers_examples_come_from_the_table() {
    let root = Root::new();
    let statement = "이름 자르기\n문제 설명\n앞에서부터 자릅니다.\n\n제한사항\n\n1 ≤ names의 길이 ≤ 20\nk는 1 이상 5 이하인 자연수입니다.\n\n입출력 예\nnames\tk\tresult\n[\"ab\", \"cd\"]\t1\tac\n[\"12\"]\t2\t12\n\n입출력 예 설명\n";
    let url = "https://school.programmers.co.kr/learn/courses/30/lessons/9005";
    root.feed(&format!("new {url} --statement - --lang rust"), statement)
        .exits(2)
        .says("takes no Rust");
    root.feed(&format!("new {url} --statement -"), statement)
        .exits(0)
        .says("이름 자르기")
        .says("copy the starter code");
    let read = |file| root.read(&format!("testdata/programmers_9005/{file}"));
    assert_eq!(
        ["sample-1.in", "sample-1.out", "sample-2.out"].map(read),
        ["[\"ab\",\"cd\"]\n1\n", "\"ac\"\n", "\"12\"\n"]
    );
    assert!(
        read("constraints.txt")
            .starts_with("parameters: names, k\n1 <= names.length <= 20\n1 <= k <= 5\n")
    );
}

#[test]
fn another_problems_statement_is_refused_on_every_site() {
    let root = Root::new();
    let lettered = |title: &str| {
        format!("{title}\nTime Limit: 2 sec\nSample Input 1\n1\nSample Output 1\n2\n")
    };
    let titled = |title: &str| format!("{title}\n문제 설명\n입출력 예\nn\tresult\n1\t2\n");
    for (problem, page, why) in [
        ("leetcode_912", statement("leetcode"), "problem 9001, not of leetcode_912"),
        ("https://leetcode.com/problems/sort-it/", statement("leetcode"), "URL is of `sort-it`"),
        ("baekjoon_1000", statement("baekjoon"), "problem 9002, not of baekjoon_1000"),
        ("atcoder_abc300_b", lettered("A - Twice"), "is task B"),
        ("codeforces_4A", lettered("C. Twice"), "is task A"),
    ] {
        root.feed(&format!("new {problem} --statement -"), &page).exits(2).says(why);
    }
    for folder in ["solutions", "testdata"] {
        assert_eq!(root.path(folder).read_dir().unwrap().count(), 0);
    }
    root.feed("new programmers_1 --statement -", &titled("두 배")).exits(0);
    root.feed("new programmers_2 --statement -", &titled("두 배"))
        .exits(2)
        .says("statement of programmers_1");
    root.feed("new programmers_1 --statement - --replace-samples", &titled("세 배"))
        .exits(2)
        .says("programmers_1 is `두 배`");
    assert!(!root.path("testdata/programmers_2").exists());
}

#[test]
fn a_new_statement_takes_back_the_old_ones_settings_and_not_the_users() {
    let (root, file) = (Root::new(), "testdata/leetcode_9001/problem.toml");
    let in_any_order = statement("leetcode");
    let in_order = in_any_order.replace("in any order", "as a list").replace("Easy", "Hard");
    root.feed("new leetcode_9001 --statement -", &in_any_order).exits(0);
    root.write(file, root.read(file).replace("Easy", "Trivial"));
    root.feed("new 9001 --statement -", &in_order).exits(0).says("unset  checker = \"any-order\"");
    assert_eq!(
        root.read(file),
        "title = \"Pair Up\"\ndifficulty = \"Trivial\"\norder_matters = true\n"
    );

    // The user's own line stays, even if a statement would have given the same.
    root.write(file, root.read(file) + "checker = \"any-order\"\n");
    root.feed("new 9001 --statement -", &in_any_order).exits(0).says("unset  order_matters");
    root.feed("new 9001 --statement -", &in_order).exits(0).never_says("unset");
    assert!(root.read(file).contains("any-order"));
}

#[test]
fn only_a_sample_with_a_readable_successor_is_replaced_and_the_old_one_is_kept() {
    let (root, page) = (Root::new(), statement("baekjoon"));
    let read = |file: &str| root.read(&format!("testdata/baekjoon_9002/{file}"));
    let replace = |page: &str| root.feed("new 9002 --statement - --replace-samples", page).exits(0);
    root.feed("new baekjoon_9002 --statement -", &page.replace("\n30\n", "\n31\n")).exits(0);
    root.write("testdata/baekjoon_9002/sample-3.in", "5 5\n");
    root.write("testdata/baekjoon_9002/sample-3.out", "10\n");
    root.feed("new 9002 --statement -", &page).says("--replace-samples");

    replace(&page.replace("예제 출력 2", "")).says("kept   sample-2").never_says("moved");
    replace(&page).says("moved  sample-2").says("kept   sample-3");
    replace(&page.replace("10 20", "11 19")).says("moved  sample-2");
    assert_eq!(
        [".replaced-1/sample-2.out", ".replaced-2/sample-2.in", "sample-2.in", "sample-3.in"]
            .map(read),
        ["31\n", "10 20\n", "11 19\n", "5 5\n"]
    );
}
