//! Function style: every shape of signature, and what is said of one that does not work.

use crate::support::{Root, directives, files_in, fixture, message_of};

#[test]
fn every_shape_passes_its_cases_and_fails_a_wrong_one() {
    let root = Root::new();
    let fixtures = files_in(&fixture("signatures"));
    for (name, source) in &fixtures {
        let mut cases: Vec<_> =
            directives(source, "in").into_iter().zip(directives(source, "out")).collect();
        cases.push((
            cases[0].0,
            if name.starts_with("prefix") { "2, nums = [1,1]" } else { "[77]" },
        ));
        root.problem(&format!("leetcode_{name}"), source, &cases);
        root.write(
            &format!("testdata/leetcode_{name}/problem.toml"),
            directives(source, "toml").join("\n"),
        );
    }
    let problems = root.run("test --json").problems();
    for (name, source) in &fixtures {
        let problem = &problems[format!("leetcode_{name}")];
        let verdicts: Vec<_> =
            problem["cases"].as_array().unwrap().iter().map(|case| &case["verdict"]).collect();
        assert_eq!(
            verdicts,
            [vec!["AC"; directives(source, "in").len()], vec!["WA"]].concat(),
            "{problem}"
        );
    }
}

#[test]
fn what_cannot_be_called_is_explained() {
    let sum =
        "impl Solution { pub fn sum(rows: Vec<Vec<i32>>) -> i32 { rows.concat().iter().sum() } }";
    let bag = "struct Bag; impl Bag { fn new() -> Self { Bag } fn get(&self, n: i32) -> i32 { n } } /** usage */";
    let tree = "impl Solution { fn f(a: Option<std::rc::Rc<std::cell::RefCell<TreeNode>>>) -> bool { a.is_some() } }";
    let rows = [
        (
            "impl Solution {\n fn f(m: (i32, i32)) {} }",
            "1",
            "1",
            "ERROR",
            "line 2: argument `m` of `f`: the type `(i32, i32)` is not supported",
        ),
        (
            "impl Solution { pub fn a() {} pub fn b() {} }",
            "1",
            "1",
            "ERROR",
            "among `a`, `b`; name it in problem.toml",
        ),
        ("impl Solution {}", "1", "1", "ERROR", "nothing to call"),
        (
            sum,
            "\n[[1],[2,\"x\"]]",
            "1",
            "ERROR",
            "sample-1.in: line 2, argument `rows[1][1]`: expected i32, found \"x\"",
        ),
        (sum, "[[2147483648]]", "1", "ERROR", "2147483648 does not fit in i32"),
        (sum, "[] 2", "1", "ERROR", "takes 1 argument (`rows`) but the case has 2"),
        (sum, "[[1]]", "one", "ERROR", "sample-4.out: line 1, column 1"),
        (tree, "[1,null,null,2]", "true", "ERROR", "`a[3]`: the node 2 has no parent"),
        (
            bag,
            r#"["Bag","got"] [[],[1]]"#,
            "[null,1]",
            "ERROR",
            "call 2 (`got`): `Bag` has no such method; did you mean `get`?",
        ),
        (
            bag,
            r#"["Bag","get","get"] [[],[1],[5]]"#,
            "[null,1,6]",
            "WA",
            "call 3, get(5): expected 6, got 5",
        ),
        ("impl Solution {\n fn f() -> i32 { 1 +; } }", "", "1", "CE", ".rs:2:21"),
        ("impl Solution {\n fn f() -> i32 { \"\" } }", "", "1", "CE", ".rs:2:18"),
        (
            "impl Solution { fn f() -> i32 { std::process::exit(0) } }",
            "",
            "1",
            "RE",
            "exited instead of returning",
        ),
        (
            "impl Solution {\n fn f() -> i32 { todo!() } }",
            "",
            "1",
            "RE",
            ".rs:2:18: not yet implemented",
        ),
    ];
    // Rows with one source are cases of one problem, and share its build.
    let root = Root::new();
    let groups: Vec<_> = rows.chunk_by(|a, b| a.0 == b.0).collect();
    for (index, group) in groups.iter().enumerate() {
        let cases: Vec<_> = group.iter().map(|row| (row.1, row.2)).collect();
        root.problem(&format!("leetcode_{index}"), group[0].0, &cases);
    }
    let problems = root.run("test --json").exits(2).problems();
    for (index, group) in groups.iter().enumerate() {
        let problem = &problems[format!("leetcode_{index}")];
        for (number, (.., verdict, cause)) in group.iter().enumerate() {
            let result = if group.len() == 1 { problem } else { &problem["cases"][number] };
            assert!(
                result["verdict"] == *verdict && message_of(result).contains(cause),
                "{problem}"
            );
        }
    }
}

#[test]
fn long_lists_skewed_trees_and_huge_arguments_work() {
    let root = Root::new();
    let same = |ty| {
        format!(
            "use std::{{cell::RefCell, rc::Rc}};\nimpl Solution {{ fn same(x: {ty}) -> {ty} {{ x }} }}"
        )
    };
    let list = format!("[{}1]", "1,".repeat(100_000));
    let tree = format!("[{}1]", "1,null,".repeat(100_000));
    root.problem("leetcode_1", &same("Option<Box<ListNode>>"), &[(&list, &list)]);
    root.problem("leetcode_2", &same("Option<Rc<RefCell<TreeNode>>>"), &[(&tree, &tree)]);
    let huge = format!("[{}1]", "123456789,".repeat(1 << 20));
    root.problem(
        "leetcode_3",
        "impl Solution { fn first(x: &[i32]) -> i32 { x[0] } }",
        &[(&huge, "123456789")],
    );
    root.run("test --memory-limit-mb 64").exits(0);

    root.write("testdata/leetcode_1/sample-1.out", list.replace("1]", "2]"));
    let run = root.run("test 1").exits(1).says("at [100000]: expected 2, got 1").says("1,1,2]");
    assert!(run.stdout.len() < 2000);
}

#[test]
fn a_method_that_no_case_calls_is_generated_and_a_helper_is_not() {
    let root = Root::new();
    let source = "struct Bag; impl Bag {
        fn new() -> Self { Bag }
        fn get(&self, n: i32) -> i32 { self.twice(n) }
        fn twice(&self, n: i32) -> i32 { 2 * n }
        fn is_empty(&self) -> bool { true }
        UNBOUNDED
    }";
    let cases = [(r#"["Bag","get"] [[],[1]]"#, "[null,2]")];
    root.problem("leetcode_1", &source.replace("UNBOUNDED", ""), &cases);
    root.write("testdata/leetcode_1/constraints.txt", "1 <= n <= 9\n30 <= calls <= 30\n");
    let generate = || root.run("generate 1 --seed 1 --max").exits(0);
    generate().says("\"isEmpty\"").never_says("twice");

    // A file that knows nothing of such a method keeps working.
    root.write("solutions/leetcode_1.rs", source.replace("UNBOUNDED", "fn f(&self, s: String) {}"));
    generate().says("\"get\"").never_says("\"f\"");
}

#[test]
fn a_rust_adapter_calls_the_solution_and_is_blamed_for_its_own_faults() {
    const ADAPTER: &str = "//! A box that must be copied.
    pub struct Node { pub val: i32 }
    impl Node { pub fn new(val: i32) -> Self { Self { val } } }
    struct Adapter;
    impl Adapter { fn copy(val: i32) -> i32 {
        assert!(val != 4);
        let node = Rc::new(Node::new(val));
        let copy = Solution::copy(node.clone());
        if Rc::ptr_eq(&node, &copy) { reject(format!(\"it returned the original of {val}\")) }
        copy.val
    } }";
    const SOLUTION: &str = "use std::rc::Rc;
    pub struct Node { pub val: i32 }
    impl Solution { pub fn copy(node: Rc<Node>) -> Rc<Node> {
        assert!(node.val != 3);
        if node.val == 2 { node } else { Rc::new(Node::new(node.val)) }
    } }";
    let root = Root::new();
    root.problem("leetcode_1", SOLUTION, &[("1", "1"), ("2", "2"), ("3", "3"), ("4", "4")]);
    root.run("test").exits(2).says("needs an adapter");
    root.write("testdata/leetcode_1/adapter.py", "");
    root.run("test").exits(2).says("has none for solutions/leetcode_1.rs").says("--lang rust");

    root.write("testdata/leetcode_1/adapter.rs", ADAPTER);
    let problems = root.run("test --json").exits(2).problems();
    let rows = [
        ("AC", ""),
        ("WA", "it returned the original of 2"),
        ("RE", "panicked at solutions/leetcode_1.rs:4:"),
        ("ERROR", "adapter.rs failed: panicked at testdata/leetcode_1/adapter.rs:6:"),
    ];
    for (case, (verdict, words)) in
        problems["leetcode_1"]["cases"].as_array().unwrap().iter().zip(rows)
    {
        let message = case["message"].as_str().unwrap_or_default();
        assert!(case["verdict"] == verdict && message.contains(words), "{case}");
    }
    let copied = root.run("copy 1 --stdout --force").says(".rs:2: LeetCode declares `Node` itself");
    assert_eq!(copied.stdout, SOLUTION);

    root.write("solutions/leetcode_1.rs", SOLUTION.replace("!= 3", "!= \"\""));
    root.run("test").exits(1).says("CE").says("solutions/leetcode_1.rs:4:");
    root.write("solutions/leetcode_1.rs", SOLUTION);
    root.write("testdata/leetcode_1/adapter.rs", ADAPTER.replace("!= 4", "!= \"\""));
    root.run("test").exits(2).says("adapter.rs does not compile").says("adapter.rs:6:");
}
