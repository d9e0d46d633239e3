//! `new` and `add`.

use std::fs;

use crate::support::{Root, SUM, checkout, fixture};

pub const STARTER: &str = "impl Solution {\n    pub fn pair_up(nums: Vec<i32>, goal: i32) -> Vec<i32> {\n        \n    }\n}";
const BODY: &str = "let n = nums.len(); let at = (0..n * n).find(|k| k / n > k % n && nums[k / n] + nums[k % n] == goal);
    at.map_or(vec![], |k| vec![(k / n) as i32, (k % n) as i32])";

pub fn statement(site: &str) -> String {
    fs::read_to_string(fixture(&format!("statements/{site}.txt"))).unwrap()
}

#[test]
fn leetcode_goes_from_a_statement_to_a_pass_with_no_edit_but_the_solution() {
    let root = Root::new();
    let url = "https://leetcode.com/problems/pair-up/description/";
    root.run(&format!("new {url}")).exits(2).says("holds no number");
    let crlf = statement("leetcode").replace('\n', "\r\n");
    root.feed(&format!("new {url} --statement -"), &crlf)
        .exits(0)
        .says("checker = \"any-order\", from the statement");
    root.feed(&format!("new {url} --starter -"), STARTER).exits(0);
    root.run("test").exits(1).says("not yet implemented");

    let solved = root.read("solutions/leetcode_9001.rs").replace("todo!()", BODY);
    root.write("solutions/leetcode_9001.rs", &solved);
    root.run("test").exits(0).says("leetcode_9001  AC  2 cases");
    root.feed("new 9001 --starter -", STARTER).exits(0).says("left as it is");
    assert_eq!(root.read("solutions/leetcode_9001.rs"), solved);
    assert!(root.read("solutions/leetcode_9001.md").starts_with("# LeetCode 9001, Pair Up\n"));
}

#[test]
fn a_design_starter_compiles_as_it_is_copied() {
    let root = Root::new();
    let starter = "struct Walker {\n\n}\n\n/** \n * About `&self`.\n */\nimpl Walker {\n    fn new(head: Option<Box<ListNode>>) -> Self {\n\n    }\n\
                   fn has_next(&self) -> bool {}\n}\n\n/**\n * let obj = Walker::new(head);\n */";
    root.feed("new leetcode_9001 --starter -", STARTER).exits(0);
    root.feed("new leetcode_9001 --starter -", starter)
        .exits(0)
        .says("wrote  solutions/leetcode_9001.rs");
    root.feed("run 9001", r#"["Walker","hasNext"] [[[1]],[]]"#)
        .exits(1)
        .says("not yet implemented");
}

#[test]
fn a_second_import_adds_only_what_is_new() {
    let root = Root::new();
    root.run("new https://www.acmicpc.net/problem/9002").exits(0);
    assert_eq!(root.feed("run 9002", "7").exits(0).stdout, "7\n");
    root.problem("baekjoon_9002", SUM, &[("10 20  \r\n", "30")]);
    root.write("testdata/baekjoon_9002/problem.toml", "time_limit_ms = 3000 # mine\n");

    root.feed("new 9002 --statement -", &statement("baekjoon")).exits(0).says("added  sample-2");
    root.feed("new 9002 --statement -", &statement("baekjoon").replace("\n30\n", "\n31\n"))
        .says("another expected output");
    root.run("test").exits(0).says("AC  2 cases");
    let settings = root.read("testdata/baekjoon_9002/problem.toml");
    assert!(
        settings.starts_with("time_limit_ms = 3000 # mine\ntitle = \"두 수 더하기\"\n"),
        "{settings}"
    );
    assert!(settings.ends_with("memory_limit_mb = 128\nno_extra_time = true\n"), "{settings}");
}

#[test]
fn a_refused_import_leaves_nothing_behind() {
    let root = Root::new();
    root.feed("new baekjoon_1 --statement -", "문제\n예제가 없다.").exits(2).says("no example");
    root.feed("new baekjoon_1 --statement -", &"x".repeat(5 << 20)).exits(2).says("limit of 4 MiB");
    root.feed("new leetcode_9001 --starter -", "class Solution {};")
        .exits(2)
        .says("copy all of LeetCode's Rust code");
    root.run("new 1000").exits(2).says("`baekjoon_1000`");
    root.run("new ../baekjoon_1").exits(2);
    root.run("new https://codeforces.com/contest/4").exits(2).says("URL of a contest");
    for folder in ["solutions", "testdata"] {
        assert_eq!(root.path(folder).read_dir().unwrap().count(), 0);
    }
}

#[test]
fn every_helper_template_works_as_written_in_both_styles() {
    let root = Root::with_sum();
    root.run("new 1 --helper adapter").exits(2).says("baekjoon_1 reads stdin");
    let all_types = "impl Solution { pub fn f(a: Vec<Vec<char>>, s: String, x: f64, b: bool, l: Option<Box<ListNode>>) -> usize { a.len() + s.len() } }";
    root.problem("leetcode_9002", all_types, &[]);
    for id in ["1", "9002"] {
        let helpers = ["generator", "reference", "validator", "checker", "explain"]
            .map(|name| format!("--helper {name}"));
        root.run(&format!("new {id} {}", helpers.join(" "))).exits(0);
        root.run(&format!("stress {id} --seed 1 --cases 30"))
            .exits(0)
            .says("still a copy of the solution");
    }
    root.run("test 1 --verify").exits(0);
    root.feed("explain 1 - --svg", "a<b\n\u{1}").exits(0).says("a&lt;b</text>").says("| ?</text>");
    root.write("testdata/baekjoon_1/checker.rs", "mine");
    root.run("new 1 --helper checker").says("left as it is");
    assert_eq!(root.read("testdata/baekjoon_1/checker.rs"), "mine");
}

#[test]
fn add_saves_a_case_and_overwrites_none() {
    let root = Root::with_sum();
    root.write("out", "9\r\n");
    root.feed("add 1 --input - --expected out", "4 5").exits(0).says("added  case-1");
    root.feed("add 1 --input - --expected out --name sample-1", "8 1")
        .exits(2)
        .says("already has a case");
    root.feed("add 1 --input - --expected out --name ../escape", "8 1")
        .exits(2)
        .says("cannot name a case");
    root.feed("add 1 --input - --expected out", "1 2").exits(2).says("another expected output");
    root.feed("add 1 --input -", "5 5").exits(2).says("no testdata/baekjoon_1/reference.rs");
    root.write("testdata/baekjoon_1/reference.rs", SUM);
    root.feed("add 1 --input - --name 'edge/다섯 둘'", "5 5").exits(0);
    assert_eq!(root.read("testdata/baekjoon_1/edge/다섯 둘.out"), "10\n");
    root.run("test").exits(0).says("AC  3 cases");
}

#[test]
fn half_written_code_is_never_replaced() {
    let root = Root::new();
    let begun = STARTER.replace("        \n", "        let mine = 1;\n        todo!()\n");
    root.feed("new leetcode_9001 --starter -", &begun).exits(0);
    root.feed("new leetcode_9001 --starter -", STARTER).exits(0).says("left as it is");
    assert!(root.read("solutions/leetcode_9001.rs").contains("let mine"));
}

#[test]
fn a_tree_starter_compiles_for_the_judge_and_for_an_editor_in_any_root() {
    let root = Root::new();
    let starter =
        "impl Solution { pub fn f(root: Option<Rc<RefCell<TreeNode>>>) -> i32 {} }©leetcode";
    root.feed("new leetcode_9001 --starter -", starter).exits(0);
    root.feed("run 9001", "[1]").exits(1).says("not yet implemented");
    let mut rustc = std::process::Command::new("rustc");
    rustc.args([
        "--crate-type=lib",
        "--emit=metadata",
        "--cfg=feature=\"local\"",
        "solutions/leetcode_9001.rs",
    ]);
    crate::support::Run::of(rustc.current_dir(root.path("")), "").exits(0);
}

#[test]
fn an_add_that_fails_leaves_no_half_and_a_half_can_be_completed() {
    let root = Root::with_sum();
    root.write("out", "9\n");
    fs::create_dir(root.path("testdata/baekjoon_1/a.out")).unwrap();
    root.feed("add 1 --input - --expected out --name a", "4 5").exits(2);
    assert!(!root.path("testdata/baekjoon_1/a.in").exists());
    root.write("testdata/baekjoon_1/b.in", "4 5\n");
    root.feed("add 1 --input - --expected out --name b", "4 5").exits(0);
    root.run("test").exits(0).says("AC  2 cases");
}

#[test]
fn a_new_setting_keeps_the_files_line_ends_and_mode() {
    #[cfg(unix)]
    use std::os::unix::fs::PermissionsExt;
    let (root, file) = (Root::new(), "testdata/baekjoon_9002/problem.toml");
    root.write(file, "\u{feff}# mine\r\ntitle = '두 수 더하기'");
    #[cfg(unix)]
    fs::set_permissions(root.path(file), PermissionsExt::from_mode(0o600)).unwrap();
    root.feed("new 9002 --statement -", &statement("baekjoon")).exits(0);
    let added = "time_limit_ms = 500\r\nmemory_limit_mb = 128\r\nno_extra_time = true\r\n";
    assert_eq!(root.read(file), format!("\u{feff}# mine\r\ntitle = '두 수 더하기'\r\n{added}"));
    #[cfg(unix)]
    assert_eq!(fs::metadata(root.path(file)).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_known_problems_files_never_replace_the_users_own() {
    let (root, folder) = (Root::new(), "testdata/leetcode_1");
    let known = |name: &str| {
        let entry = checkout().join("xtask/crates/known/problems/leetcode_1");
        fs::read_to_string(entry.join(name)).unwrap()
    };
    root.write(&format!("{folder}/generator.py"), "# mine\n");
    let page = statement("leetcode").replace("9001", "1");
    root.feed("new leetcode_1 --statement -", &page)
        .exits(0)
        .says("constraints.txt, from the known problems")
        .says("kept   testdata/leetcode_1/generator.py, which is yours");
    assert_eq!(root.read(&format!("{folder}/constraints.txt")), known("constraints.txt"));
    assert!(!root.path(&format!("{folder}/generator.rs")).exists());

    root.write(&format!("{folder}/constraints.txt"), "# mine\n");
    root.feed("new 1 --statement -", &page).exits(0).says("constraints.txt, which is yours");
    assert_eq!(root.read(&format!("{folder}/constraints.txt")), "# mine\n");
}

#[test]
fn a_known_setting_outranks_the_statements_and_not_the_users() {
    let (root, file) = (Root::new(), "testdata/leetcode_49/problem.toml");
    root.feed("new leetcode_49 --statement -", &statement("leetcode").replace("9001", "49"))
        .says("checker = \"any-order-nested\", from the known problems")
        .says("title = \"Pair Up\"")
        .never_says("\"any-order\"");
    root.write(file, "checker = 'values' # mine\n");
    root.run("new 49").exits(0).says("kept   checker = 'values', which is yours");
    assert_eq!(root.read(file), "checker = 'values' # mine\n");
}

#[test]
fn an_adapter_is_started_in_the_solutions_language_and_python_2_is_said() {
    let root = Root::new();
    let starter = "class Solution(object):\n    def twice(self, n):\n        \"\"\"\n        :type n: int\n        \"\"\"\n";
    root.feed("new leetcode_9001 --starter - --helper adapter", starter)
        .exits(0)
        .says("Python 2")
        .says("wrote  testdata/leetcode_9001/adapter.py");
    root.run("new 9001 --helper adapter").exits(0).says("adapter.py is yours");
    root.run("new 9001 --helper adapter --lang cpp").exits(0).says("leetcode_9001/adapter.cpp");
}
