//! The log as something to practise from: what is due, retries, tags and the index.

use crate::support::{Root, SUM};

#[test]
fn retry_loses_nothing_and_its_record_is_no_attempt_at_the_judge() {
    let root = Root::with_sum();
    root.run("log retry 1")
        .exits(0)
        .says("log show baekjoon_1 --id ")
        .says(" --source > solutions/baekjoon_1.rs");
    assert_eq!(root.run("log show 1 1 --source").stdout, SUM);
    assert!(root.read("solutions/baekjoon_1.rs").contains("the input ended early"));
    root.run("log retry 1").exits(0).says("blank already");
    root.run("log due --on 2999-01-01").exits(0).says("nothing is due");

    root.write("solutions/baekjoon_1.rs", format!("{SUM}// again\n"));
    root.run("log add 1 --verdict AC").exits(0).says("#2");
    root.run("log stats").exits(0).says("100% (1 of 1)").never_says("awaiting");
    root.run("log retry 1").exits(0).says("attempt 2");
}

#[test]
fn retry_keeps_a_signature_and_drops_the_helpers() {
    let root = Root::new();
    let bag = "struct Bag(i32);\nimpl Bag { fn new(n: i32) -> Self { Bag(n) } fn twice(&self) -> i32 { 2 * self.0 } fn get(&mut self, more: Vec<i32>) -> i32 { self.twice() } }";
    root.problem("leetcode_1", bag, &[(r#"["Bag","get"] [[2],[[]]]"#, "[null,4]")]);
    root.run("log retry 1").exits(0);
    let blank = root.read("solutions/leetcode_1.rs");
    assert!(
        blank.contains("fn get(&mut self, more: Vec<i32>) -> i32 {\n        todo!()")
            && !blank.contains("twice"),
        "{blank}"
    );
    root.run("test").exits(1).says("not yet implemented");

    root.write("solutions/leetcode_1.rs", "half written {");
    root.run("log retry 1").exits(2).says("nothing was changed");
    assert_eq!(root.read("solutions/leetcode_1.rs"), "half written {");
}

#[test]
fn tags_and_difficulty_reach_the_due_list_the_stats_and_the_index() {
    let root = Root::with_snakes();
    root.write("testdata/leetcode_909/problem.toml", "title = \"a|b <i>\"\nurl = \"https://x.test/a)|b\"\ntags = [\"bfs\", \"grid\"]\ndifficulty = \"Medium\"\n");
    root.write("testdata/baekjoon_16928/problem.toml", "tags = [\"bfs\"]\n");
    root.run("log add 16928 --verdict AC --date 2024-01-05").exits(0);
    root.run("log add 909 --verdict gave-up --date 2024-01-01 --note 'rows turn'").exits(0);
    assert_eq!(root.run("log list --json").json()["attempts"][0]["verdict"], "GAVE-UP");

    let due = root.run("log due --on 2024-01-06").stdout;
    assert!(
        due.starts_with(
            "2024-01-02  leetcode_909    4 days late  a|b <i>  Medium  GAVE-UP  rows turn\n"
        ),
        "{due}"
    );
    let stats = root.run("log stats").stdout;
    assert!(
        stats.ends_with(
            "grid                0 of 1  0% (0 of 1)\nbfs                 1 of 2  50% (1 of 2)\n"
        ),
        "{stats}"
    );
    root.run("log export --index")
        .says("| [leetcode_909](https://x.test/a%29%7Cb) | a\\|b &lt;i&gt; | Medium | bfs, grid | 1 |  |")
        .says("| bfs | 1 | 2024-01-05 |");
}

#[test]
fn new_takes_tags_and_difficulty_from_the_page() {
    let root = Root::new();
    let statement = "합\n시간 제한\t메모리 제한\n1 초 (추가 시간 없음)\t128 MB\n문제\n더한다.\n예제 입력 1\n1 2\n예제 출력 1\n3\n알고리즘 분류\n수학\n사칙연산\n메모\n메모 작성하기\n";
    root.feed("new baekjoon_1 --statement -", statement)
        .exits(0)
        .says(r#"tags = ["수학", "사칙연산"]"#)
        .says("no_extra_time = true");
    assert_eq!(root.read("testdata/baekjoon_1/sample-1.out"), "3\n");
    let with_chips = crate::drafts::BEST_RUN.replace("Medium\n", "Medium\nTopics\nCompanies\n");
    root.feed("new leetcode_9001 --statement -", &with_chips)
        .exits(0)
        .says("difficulty = \"Medium\"")
        .never_says("tags");
}

#[test]
fn settings_that_cannot_be_read_are_an_error_that_hides_no_problem() {
    let root = Root::with_sum();
    root.run("log add 1 --verdict WA --date 2024-01-01").exits(0);
    root.write("testdata/baekjoon_1/problem.toml", "tags = 'bfs'");
    for line in ["log due --tag bfs", "log due --json", "log stats", "log export 1"] {
        root.run(line).exits(2).says("problem.toml, line 1: `tags` must be");
    }
    root.run("log export --index").exits(2).says("`tags` must be").says("| [baekjoon_1]");
}

#[test]
fn retry_in_another_language_translates_the_logged_signature() {
    let root = Root::new();
    let java = "class Solution { public long addUp(int[] nums) { return 0; } }";
    root.write("old/0001-add-up/0001-add-up.java", java);
    root.run("log import old").exits(0);
    root.run("log retry 1 --lang rust").exits(0).says("it has no cases");
    assert!(root.read("solutions/leetcode_1.rs").contains("add_up(nums: Vec<i32>) -> i64"));
}
