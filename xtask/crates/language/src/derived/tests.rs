use xtask_model::signature::Clues;
use xtask_workspace::Root;

use super::*;

const SUM_CPP: &str = "#include <map>
using ll = long long;
class Solution {
public:
    map<int, int> secret;
    ll walk(int at) { return secret[at]; }
    ll topKXORSum2(const vector<vector<char>>& cellMap, TreeNode* root, int type) { return walk(1); }
};";

const BAG_JAVA: &str = "import java.util.TreeMap;
class Cell { Cell() {} public int get() { return 1; } }
class Bag extends TreeMap<Integer, Cell> {
    public void put(int key, int secret, int depth) {}
    public void put(int key) { put(key, 1, 2); tidy(); }
    public Bag(int[] start) { new Cell(); }
    public void tidy() {}
    public List<String> getAll() { return null; }
}";

fn derived(target: &str, solutions: &[(&str, &str)], names: &[&str]) -> Option<Derived> {
    let root = Root::open(None, None).unwrap();
    let read = |(file, text): &(&str, &str)| {
        Source::of_text(&root, file.as_ref(), (*text).into()).unwrap()
    };
    let names = Some(names.iter().map(|name| name.to_string()).collect());
    derive(
        crate::named(&root, target).unwrap(),
        &solutions.iter().map(read).collect::<Vec<_>>(),
        Site::with_prefix("leetcode"),
        &Wanted { clues: Clues::default(), names },
    )
}

#[track_caller]
fn check(target: &str, solution: (&str, &str), names: &[&str], expected: &str) {
    let code = derived(target, &[solution], names).unwrap().code;
    let lines = code.lines().filter(|line| !line.starts_with(['/', '#']));
    let words: Vec<_> = lines.flat_map(str::split_whitespace).collect();
    assert_eq!(words.join(" "), expected);
}

#[test]
fn a_function_is_written_in_each_language_without_its_helpers() {
    for (target, expected) in [
        (
            "rust",
            "impl Solution { pub fn top_kxor_sum2(cell_map: Vec<Vec<char>>, \
             root: Option<Rc<RefCell<TreeNode>>>, r#type: i32) -> i64 {} }",
        ),
        (
            "cpp",
            "class Solution { public: long long topKXORSum2(vector<vector<char>>& cellMap, \
             TreeNode* root, int type) {} };",
        ),
        (
            "java",
            "class Solution { public long topKXORSum2(char[][] cellMap, TreeNode root, \
             int type) {} }",
        ),
        (
            "python",
            "class Solution: def topKXORSum2(self, cellMap: List[List[str]], \
             root: Optional[TreeNode], type: int) -> int:",
        ),
    ] {
        check(target, ("a.cpp", SUM_CPP), &[], expected);
    }
}

#[test]
fn a_design_has_only_the_methods_that_the_problem_mentions() {
    for (target, expected) in [
        (
            "rust",
            "struct Bag {} impl Bag { fn new(start: Vec<i32>) -> Self {} \
             fn put(&self, key: i32) {} fn get_all(&self) -> Vec<String> {} }",
        ),
        (
            "cpp",
            "class Bag { public: Bag(vector<int>& start) {} void put(int key) {} \
             vector<string> getAll() {} };",
        ),
        (
            "java",
            "class Bag { public Bag(int[] start) {} public void put(int key) {} \
             public List<String> getAll() {} }",
        ),
        (
            "python",
            "class Bag: def __init__(self, start: List[int]): def put(self, key: int) -> None: \
             def getAll(self) -> List[str]:",
        ),
    ] {
        check(target, ("a.java", BAG_JAVA), &["put", "getAll", "get"], expected);
    }
}

#[test]
fn rust_borrows_the_lists_of_a_function_with_no_result() {
    let java = "class Solution { public void mix(int[] a, int n, int[] b) {} }";
    let expected = "impl Solution { pub fn mix(a: &mut Vec<i32>, n: i32, b: &mut Vec<i32>) {} }";
    check("rust", ("a.java", java), &[], expected);
}

#[test]
fn what_the_judge_supplies_stays_in_the_solutions_own_language() {
    let java = "public class Solution extends Oracle { public Node ask(Node n) { return n; } }";
    let expected = "class Solution extends Oracle { public Node ask(Node n) {} }";
    check("java", ("a.java", java), &[], expected);
    assert!(derived("rust", &[("a.java", java)], &[]).is_none());

    let rust = "impl Solution { pub unsafe fn askAll(&self, mut n: i32) -> i32 { n } }";
    let expected = "impl Solution { pub unsafe fn askAll(&self, n: i32) -> i32 {} }";
    check("rust", ("a.rs", rust), &["askAll"], expected);
}

#[test]
fn the_language_with_most_detail_is_used_and_an_unstated_type_is_a_guess() {
    let python = ("a.py", "class Solution:\n    def f(self, a: List[int]) -> int: return 1\n");
    let cpp = ("a.cpp", "class Solution { public: long long f(vector<int>& a) {} };");
    let sure = derived("rust", &[python, cpp], &[]).unwrap();
    assert!(sure.code.contains("-> i64") && sure.guessed_from.is_none());
    assert_eq!(derived("rust", &[python], &[]).unwrap().guessed_from, Some("python"));
    assert_eq!(derived("java", &[python, cpp], &[]).unwrap().guessed_from, Some("cpp"));

    let untyped = ("a.py", "class Solution:\n    def f(self, a): return 1\n");
    assert!(derived("python", &[untyped, cpp], &[]).unwrap().code.contains("a: List[int]"));
}
