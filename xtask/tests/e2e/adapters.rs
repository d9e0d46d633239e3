//! Problems with types of their own, called through an `adapter.EXT` in C++, Python and Java.

use serde_json::Value;

use crate::support::{Root, lacks, message_of};

/// Solutions for the adapter that `new` starts, whose `solve` gets a list of `Node`s.
struct Language {
    extension: &'static str,
    starter: &'static str,
    /// A solution, with `BODY` on its third line.
    frame: &'static str,
    /// It gives the list without its first node, and crashes on an empty one.
    right: &'static str,
    /// It makes a cycle, which the adapter rejects.
    endless: &'static str,
    /// The user's own copy of `Node`.
    node: &'static str,
    /// A design adapter over `Solution`, with a null among its arguments and its results.
    design: &'static str,
}

const CPP: Language = Language {
    extension: "cpp",
    starter: "/* struct Node { int val; }; */\nclass Solution {\npublic:\n    Node* solve(Node* head) {\n    }\n};",
    frame: "int reject;\nclass Solution { public: Node* solve(Node* head) {\nBODY } };\n",
    right: "return head->next;",
    endless: "return head->next = head;",
    node: "struct Node { int val; Node* next; };\n",
    design: "struct Node { Node* next; };\nclass Adapter { vector<optional<int>> all; public:\n\
             Adapter(vector<optional<int>> all) : all(all) {}\n\
             vector<optional<int>> tail(int n) { Node node{}; Solution().solve(&node);\n\
             return {all.at(n)}; } };",
};

const PYTHON: Language = Language {
    extension: "py",
    starter: "\"\"\"\nclass Node: ...\n\"\"\"\nclass Solution:\n    def solve(self, head: Optional[Node]) -> 'Node':\n        ",
    frame: "class Solution:\n  def solve(self, head: Optional[Node]) -> Node:\n    BODY\n",
    right: "return head.next",
    endless: "head.next = head; return head",
    node: "class Node: pass\n",
    design: "class Node: next = None\nclass Adapter:\n  \
             def __init__(self, all: List[Optional[int]]): self.all = all\n  \
             def tail(self, n: int) -> List[Optional[int]]:\n    \
             Solution().solve(Node()); return [self.all[n]]\n",
};

const JAVA: Language = Language {
    extension: "java",
    starter: "/* class Node {} */\npublic class Solution {\n    public Node solve(Node head) {\n    }\n}",
    frame: "public class Solution {\npublic Node solve(Node head) {\nBODY } }\n",
    right: "return head.next;",
    endless: "return head.next = head;",
    node: "class Node { int val; Node next; }\n",
    design: "class Node { Node next; }\nclass Adapter { List<Integer> all;\n\
             public Adapter(List<Integer> all) { this.all = all; }\n\
             public List<Integer> tail(int n) { new Solution().solve(new Node());\n\
             return Arrays.asList(all.get(n)); } }",
};

fn case_verdicts(problem: &Value) -> Vec<&str> {
    problem["cases"]
        .as_array()
        .unwrap()
        .iter()
        .map(|case| case["verdict"].as_str().unwrap())
        .collect()
}

fn check(Language { extension, starter, frame, right, endless, node, design }: &Language) {
    let root = Root::new();
    let right = frame.replace("BODY", right);
    root.feed("new leetcode_9001 --starter -", starter).exits(0).says("needs an adapter");
    root.write("testdata/leetcode_9001/sample-1.in", "[1,2]");
    root.write("testdata/leetcode_9001/sample-1.out", "[2]");
    root.run("test 9001").exits(2).says("--helper adapter").never_says("`entry`");
    root.run("new 9001 --helper adapter").exits(0);
    let template = root.read(&format!("testdata/leetcode_9001/adapter.{extension}"));

    let add = |name: &str, adapter: &str, source: &str, cases: &[(&str, &str)]| {
        root.problem_in(extension, name, source, cases);
        root.write(&format!("testdata/{name}/adapter.{extension}"), adapter);
    };
    let cases = [("[1,2,3]", "[2,3]"), ("[1]", "[1]"), ("[]", "[]")];
    add("leetcode_9002", &template, &format!("{right}{node}"), &cases);
    add("leetcode_9003", &template, &frame.replace("BODY", endless), &cases[..1]);
    let calls = |index| format!("[\"Window\",\"tail\"] [[[4,null]],[{index}]]");
    add("leetcode_9004", design, &right, &[(&calls(1), "[null,[null]]"), (&calls(2), "[null,[]]")]);

    let problems = root.run("test --json").problems();
    let message =
        |name: &str, case: usize| problems[name]["cases"][case]["message"].as_str().unwrap();
    assert!(message_of(&problems["leetcode_9001"]).contains("not written yet"), "{problems}");
    assert_eq!(case_verdicts(&problems["leetcode_9002"]), ["AC", "WA", "RE"], "{problems}");
    assert!(message("leetcode_9002", 2).contains(&format!("9002.{extension}:3")), "{problems}");
    assert_eq!(case_verdicts(&problems["leetcode_9003"]), ["WA"], "{problems}");
    assert!(message("leetcode_9003", 0).contains("more nodes than the input"), "{problems}");
    assert_eq!(case_verdicts(&problems["leetcode_9004"]), ["AC", "ERROR"], "{problems}");
    assert!(message("leetcode_9004", 1).contains(&format!("adapter.{extension}:5")), "{problems}");

    root.run("log retry 9003").exits(0);
    let retried = root.read(&format!("solutions/leetcode_9003.{extension}"));
    assert!(retried.contains("solve(") && retried.contains("not written yet"), "{retried}");
}

#[test]
fn cpp_is_called_through_an_adapter() {
    if !lacks(&["g++"]) {
        check(&CPP);
    }
}

#[test]
fn python_is_called_through_an_adapter() {
    if !lacks(&["python3"]) {
        check(&PYTHON);
    }
}

#[test]
fn java_is_called_through_an_adapter() {
    if !lacks(&["javac"]) {
        check(&JAVA);
    }
}

#[test]
fn cpp_compile_errors_are_blamed_on_the_file_that_caused_them() {
    if lacks(&["g++"]) {
        return;
    }
    let root = Root::new();
    let adapter = "struct Node {};\nstruct Adapter { int f(int n) { return Solution().g(n); } };\n";
    let right = "struct Solution { int g(int n) { return n; } };\n";
    for (source, adapter, code, words) in [
        (right.replace("};", ""), adapter.into(), 1, "CE"),
        (right.into(), adapter.replace("(n)", "(m)"), 2, "adapter.cpp:2:"),
        (format!("struct Node {{}};\n{right}"), adapter.into(), 1, "declares `Node` itself"),
    ] {
        root.problem_in("cpp", "leetcode_9001", &source, &[("1", "1")]);
        root.write("testdata/leetcode_9001/adapter.cpp", adapter);
        root.run("copy 9001 --stdout").exits(code).says(words);
    }
}

#[test]
fn a_reference_goes_through_the_adapter_of_its_own_language_and_none_is_copied() {
    if lacks(&["python3"]) {
        return;
    }
    let root = Root::new();
    let solution =
        |limit| format!("class Codec:\n  def pack(self, n): return str(min(n, {limit}))\n");
    root.problem_in("py", "leetcode_9001", &solution(50), &[("7", "7")]);
    for (file, text) in [
        (
            "adapter.py",
            "class Adapter:\n  def f(self, n: int) -> int: return int(Codec().pack(n))\n",
        ),
        (
            "adapter.rs",
            "pub struct Adapter;\nimpl Adapter { pub fn f(n: i32) -> i32 { pack(n) } }\n",
        ),
        ("reference.rs", "fn pack(n: i32) -> i32 { n }\n"),
        ("constraints.txt", "1 <= n <= 99\n"),
    ] {
        root.write(&format!("testdata/leetcode_9001/{file}"), text);
    }
    assert_eq!(
        root.run("stress 9001 --seed 1 --json").exits(1).json()["counterexample"]["actual"],
        "50"
    );
    root.write("solutions/leetcode_9001.py", solution(99));
    assert_eq!(root.run("copy 9001 --stdout").exits(0).stdout, solution(99));
}
