//! Function style in C++, Python and Java: one table of cases, and a solution in each.

use crate::support::{Root, lacks};

struct Shape {
    cases: &'static [(&'static str, &'static str)],
    /// In C++, Python and Java. A method alone goes in a class `Solution`.
    sources: [&'static str; 3],
}

const SHAPES: &[Shape] = &[
    Shape {
        cases: &[(r#""é\"\n" "x" 1.5 true [[9000000000],[]]"#, r#"["é\"\nx","9000000001"]"#)],
        sources: [
            r#"vector<string> f(string s, char c, double d, bool b, const vector<vector<long long>>& v) { cout << R"(noise " })"; return {s + c, to_string(v[0][0] + (b && d > 1))}; }"#,
            "def f(self, s: str, c: str, d: float, b: bool, v: List[List[int]]) -> List[str]:\n        print('noise')\n        return [s + c, str(v[0][0] + Counter([b and d > 1])[True])]",
            r#"public List<String> f(String s, char c, double d, boolean b, List<List<Long>> v) { System.out.print("noise"); return Arrays.asList(s + c, "" + (v.get(0).get(0) + (b && d > 1 ? 1 : 0))); }"#,
        ],
    },
    Shape {
        cases: &[("[1,2]", "1.50000")],
        sources: [
            "double f(vector<int>& v, int n) { return accumulate(v.begin(), v.end(), 0.0) / n; }\n double f(vector<int>& v) { return f(v, v.size()); }",
            "def total(self, v):\n        return sum(v)\n    def f(self, v):\n        return self.total(v) / len(v)",
            "private double f(int[] v, int n) { return (double) IntStream.of(v).sum() / n; }\n public double f(int[] v) { return f(v, v.length); }",
        ],
    },
    Shape {
        cases: &[("[[1,2],[]]", "[2]"), ("[[1]]", "[]")],
        sources: [
            "ListNode* f(vector<ListNode*>& lists) { return lists[0]->next; }",
            "def f(self, lists: List[Optional[ListNode]]) -> Optional[ListNode]:\n        return lists[0].next",
            "public ListNode f(ListNode[] lists) { return lists[0].next; }",
        ],
    },
    Shape {
        cases: &[("[1,null,2,3] 2", "[1,null,2,3,4]")],
        sources: [
            "void f(TreeNode* root, TreeNode* p) { p->right = new TreeNode(4); }",
            "def f(self, root: 'TreeNode', p: 'TreeNode') -> None:\n        p.right = TreeNode(4)",
            "public void f(TreeNode root, TreeNode p) { p.right = new TreeNode(4); }",
        ],
    },
    Shape {
        cases: &[("[1,1,2]", "2, nums = [1,2,_]")],
        sources: [
            "int f(vector<int>& nums) { return unique(nums.begin(), nums.end()) - nums.begin(); }",
            "def f(self, nums: List[int]) -> int:\n        nums[:] = sorted(set(nums))\n        return len(nums)",
            "public int f(int[] nums) { nums[1] = nums[2]; return 2; }",
        ],
    },
    Shape {
        cases: &[(r#"["Bag","add","has","has"] [[[1]],[5],[5],[6]]"#, "[null,null,true,false]")],
        sources: [
            "class Bag { set<int> s; int unused(map<int, int> m) { return 0; }\npublic:\n Bag(vector<int>& v) : s{v[0]} {}\n void add(int n) { s.insert(n); }\n bool has(int n) { return s.count(n); } };",
            "class Bag:\n    def __init__(self, v: List[int]):\n        self.s = set(v)\n    def add(self, n: int) -> None:\n        self.s.add(n)\n    def has(self, n: int) -> bool:\n        return n in self.s",
            "class Bag { Set<Integer> s = new HashSet<>();\n public Bag(int[] v) { s.add(v[0]); }\n public void add(int n) { s.add(n); }\n boolean has(int n) { return s.contains(n); } }",
        ],
    },
];

fn check_shapes(column: usize, extension: &str, [open, close]: [&str; 2]) {
    let root = Root::new();
    for (index, Shape { cases, sources }) in SHAPES.iter().enumerate() {
        let own = sources[column];
        let source =
            if own.starts_with("class") { own.into() } else { format!("{open}{own}{close}") };
        let wrong = if cases[0].1.contains("nums =") { "2, nums = [1,1,_]" } else { "[77]" };
        root.problem_in(
            extension,
            &format!("leetcode_{index}"),
            &source,
            &[cases, &[(cases[0].0, wrong)][..]].concat(),
        );
    }
    let problems = root.run("test --json").problems();
    for (index, shape) in SHAPES.iter().enumerate() {
        let problem = &problems[format!("leetcode_{index}")];
        let verdicts: Vec<_> =
            problem["cases"].as_array().unwrap().iter().map(|it| &it["verdict"]).collect();
        assert_eq!(verdicts, [vec!["AC"; shape.cases.len()], vec!["WA"]].concat(), "{problem}");
    }
    // A retry leaves each signature, in a file that builds.
    for index in [1, 5] {
        root.run(&format!("log retry {index}")).exits(0);
        root.run(&format!("test {index}")).exits(1).says("RE").says("not written yet");
    }
}

#[test]
fn every_shape_works_in_cpp() {
    if !lacks(&["g++"]) {
        check_shapes(0, "cpp", ["class Solution {\npublic:\n", "\n};\n"]);
    }
}

#[test]
fn every_shape_works_in_python() {
    if !lacks(&["python3"]) {
        check_shapes(1, "py", ["class Solution:\n    ", "\n"]);
    }
}

#[test]
fn every_shape_works_in_java() {
    if !lacks(&["javac"]) {
        check_shapes(2, "java", ["class Solution {\n", "\n}\n"]);
    }
}

#[test]
fn a_starter_takes_the_placeholders_place_and_an_unsupported_one_is_told_at_once() {
    let root = Root::new();
    root.feed("new leetcode_9001 --statement -", crate::drafts::BEST_RUN).exits(0);
    let starter = "class Solution:\n    def bestRun(self, nums: List[int]) -> int:\n        ";
    root.feed("new 9001 --starter -", starter)
        .exits(0)
        .says("erased solutions/leetcode_9001.rs")
        .never_says("warning");
    assert_eq!(
        root.read("solutions/leetcode_9001.py"),
        format!("{starter}raise NotImplementedError(\"not written yet\")\n")
    );
    root.run("generate 9001 --seed 1").exits(0);
    root.feed(
        "new leetcode_2 --starter -",
        "class Solution {\npublic:\n    Node* copy(Node* node) {\n    }\n};",
    )
    .exits(0)
    .says("line 3: argument `node` of `copy`: the type `Node*` is not supported");
}

#[test]
fn programmers_calls_solution_in_each_language_and_a_fault_names_its_line() {
    if lacks(&["g++", "python3", "javac"]) {
        return;
    }
    let root = Root::new();
    root.write("testdata/programmers_1/constraints.txt", "1 <= a.length <= 5\n0 <= a[i] <= 9\n");
    let right = "def solution(a):\n    return a[0]\n";
    root.write("testdata/programmers_1/reference.py", right);
    for (extension, source) in [
        ("py", right),
        ("cpp", "#include <vector>\nint solution(std::vector<int> a) { return a.at(0); }\n"),
        ("java", "class Solution {\n public int solution(int[] a) { return a[0]; } }\n"),
    ] {
        root.problem_in(extension, "programmers_1", source, &[("[4]", "4")]);
        root.run(&format!("stress 1 --seed 1 --cases 200 --lang {extension}"))
            .exits(0)
            .never_says("kept alive");
        root.feed(&format!("run 1 --lang {extension}"), "[]")
            .exits(1)
            .says(&format!("programmers_1.{extension}:2"));
    }
    std::fs::remove_file(root.path("testdata/programmers_1/reference.py")).unwrap();
    root.run("stress 1 --seed 1 --cases 1 --lang java").exits(0).says("were not looked for");
}
