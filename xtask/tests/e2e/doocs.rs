//! A clone of doocs/leetcode. The folders here only have its shapes.

use crate::support::Root;

const TOTAL: &str = r#"<p>Return the total of <code>nums</code>. The answer is within <code>10<sup>-5</sup></code> of the actual one.</p>

<p><strong class="example">Example 1:</strong></p>

<pre>
<strong>Input:</strong> nums = [<u>1</u>,2]
<strong>Output:</strong> 3
</pre>

<p><strong class="example">Example 2:</strong></p>

<div class="example-block">
<p><strong>Input:</strong> <span class="example-io">nums = [5]</span></p>

<p><strong>Output:</strong> <span class="example-io">5</span></p>
</div>

<p><strong>Constraints:</strong></p>

<ul>
	<li><code>1 &lt;= nums.length &lt;= 105</code></li>
	<li><code>0 &lt;= nums[i] &lt;= 10<sup>9</sup></code></li>
</ul>"#;

const TOTAL_CPP: &str = "#include <numeric>
class Solution {
public:
    long long grandTotal(vector<int>& nums) { return spoiler(nums); }
    long long spoiler(vector<int>& all) { return accumulate(all.begin(), all.end(), 0LL); }
};";

const BAG: &str = r#"<ul><li><code>int size()</code> Counts the items.</li></ul>
<pre>
<strong>Input</strong>
[&quot;Bag&quot;, &quot;putIn&quot;]
[[], [1]]
<strong>Output</strong>
[null, null]
</pre>"#;

const BAG_JAVA: &str = "class Bag {
    private int spoiler;
    public Bag() {}
    public void putIn(int item) { spoil(); }
    public void spoil() { spoiler++; }
    public int size() { return spoiler; }
}";

const PASTED: &str = "9001. Total\nReturn the total.\nExample 1:\nInput: nums = [1,2]\nOutput: 4\n\
                      Example 2:\nInput: nums = [6]\nOutput: 6\n\
                      Constraints:\n1 <= nums.length <= 7\n0 <= nums[i] <= 9\n";

fn write_problem(root: &Root, number: u32, title: &str, description: &str, solution: (&str, &str)) {
    let folder = format!("clone/solution/9000-9099/{number}.{title}");
    let slug = title.to_lowercase().replace(' ', "-");
    let readme = format!(
        "---\ndifficulty: Easy\ntags:\n    - Array\n    - Prefix Sum\n---\n\n\
         # [{number}. {title} 🔒](https://leetcode.com/problems/{slug})\n\n## Description\n\n\
         <!-- description:start -->\n\n{description}\n\n<!-- description:end -->\n\n\
         ## Solutions\n\nIt is guaranteed that spoil() gives the spoiler.\n"
    );
    root.write(&format!("{folder}/README_EN.md"), readme);
    root.write(&format!("{folder}/Solution.{}", solution.0), solution.1);
}

fn root_with_clone() -> Root {
    let root = Root::new();
    write_problem(&root, 9001, "Grand Total", TOTAL, ("cpp", TOTAL_CPP));
    write_problem(&root, 9002, "Bag", BAG, ("java", BAG_JAVA));
    write_problem(&root, 9003, "Unsolved", TOTAL, ("go", "package main"));
    root.write(".xtask.toml", "doocs_leetcode = 'clone'\n");
    root
}

fn file(root: &Root, name: &str) -> String {
    root.read(&format!("testdata/leetcode_9001/{name}"))
}

#[test]
fn a_url_alone_gives_the_whole_problem_and_nothing_of_its_solution() {
    let url = "https://leetcode.com/problems/grand-total/description/";
    Root::new().run(&format!("new {url}")).exits(2).says("holds no number").says("doocs_leetcode");
    let root = root_with_clone();
    root.run("new https://leetcode.com/problems/other").exits(2).says("no problem with this URL");
    root.run(&format!("new {url}"))
        .exits(0)
        .says("title = \"Grand Total\", from doocs/leetcode")
        .says("difficulty = \"Easy\"")
        .says(r#"tags = ["Array", "Prefix Sum"]"#)
        .says("uses   1 reference in clone/")
        .says("stress leetcode_9001")
        .never_says("spoil");
    assert_eq!([file(&root, "sample-1.in"), file(&root, "sample-2.out")], ["[1,2]\n", "5\n"]);
    assert_eq!(
        file(&root, "constraints.txt"),
        "parameters: nums\n1 <= nums.length <= 105\n0 <= nums[i] <= 10^9\n"
    );
    let blank = root.read("solutions/leetcode_9001.rs");
    assert!(blank.contains("grand_total(nums: Vec<i32>) -> i64") && !blank.contains("spoil"));
    root.run("new 9001").exits(0).says("nothing was added");

    let solved = blank.replace("todo!()", "nums.into_iter().map(i64::from).sum()");
    root.write("solutions/leetcode_9001.rs", &solved);
    root.run("new 9001").exits(0).says("nothing was added");
    root.run("test").exits(0).says("AC  2 cases");
}

#[test]
fn a_design_has_the_methods_of_its_statement_in_each_language() {
    let root = root_with_clone();
    for (language, extension) in
        [("rust", "rs"), ("cpp", "cpp"), ("java", "java"), ("python", "py")]
    {
        root.run(&format!("new leetcode_9002 --lang {language}")).exits(0).never_says("warning");
        let blank = root.read(&format!("solutions/leetcode_9002.{extension}"));
        assert!(blank.contains("item") && blank.contains("size("), "{blank}");
        assert!(!blank.contains("spoil"), "{blank}");
    }
    root.run("test --lang rust").exits(1).says("not yet implemented");
}

#[test]
fn a_folder_that_falls_short_gives_what_it_has() {
    let root = root_with_clone();
    root.run("new leetcode_9003").exits(0).says("added  sample-2").says("copy the starter code");
    root.run("new leetcode_9001 --lang java").exits(0).says("translated from cpp");
    root.write("clone/solution/9000-9099/9002.Bag/README_EN.md", "Soon.");
    root.run("new leetcode_9002").exits(0).says("passed over").says("copy the statement");
}

#[test]
fn what_is_pasted_later_outranks_the_clone() {
    let root = root_with_clone();
    root.run("new leetcode_9001").exits(0).says("checker = \"float\"");
    std::fs::remove_dir_all(root.path("target/judge/templates")).unwrap();
    root.feed("new 9001 --statement -", PASTED).exits(0).says("unset  checker");
    let starter = "class Solution:\n    def total(self, nums: List[int]) -> int:\n";
    root.feed("new 9001 --starter -", starter).exits(0).says("erased solutions/leetcode_9001.rs");
    root.run("new 9001").exits(0).says("nothing was added");

    let settings = file(&root, "problem.toml");
    assert!(settings.contains("title = \"Total\"") && settings.contains("Prefix Sum"));
    assert!(file(&root, "constraints.txt").contains("nums.length <= 7"));
    assert_eq!([file(&root, "sample-1.out"), file(&root, "sample-2.in")], ["4\n", "[6]\n"]);
}

#[test]
fn the_clone_displaces_nothing_and_brings_back_no_guess() {
    let root = root_with_clone();
    root.feed("new leetcode_9001 --statement -", PASTED).exits(0).says("with the signature from");
    root.run("new 9001").exits(0).says("nothing was added");
    assert!(!file(&root, "problem.toml").contains("checker"));

    root.run("new leetcode_9003").exits(0);
    let path = "testdata/leetcode_9003/problem.toml";
    root.write(path, root.read(path).replace("checker = \"float\"\n", ""));
    root.run("new 9003").exits(0).says("nothing was added");
}

fn write_old_solution(root: &Root) {
    let source = "class Solution:\n    def grandTotal(self, nums): return sum(nums)\n";
    root.write("old/9003-grand-total/9003-grand-total.py", source);
}

#[test]
fn an_import_takes_the_real_number_and_a_retry_the_problem() {
    let root = root_with_clone();
    write_old_solution(&root);
    root.run("log import old").exits(0).never_says("doubtful");
    root.run("log list").says("leetcode_9001");
    root.run("log retry 9001 --lang rust").exits(0).says("sample-2").never_says("no cases");
    assert!(root.read("solutions/leetcode_9001.rs").contains("-> i64"));
}

#[test]
fn a_retry_corrects_the_number_of_an_import_that_had_no_clone() {
    let root = root_with_clone();
    write_old_solution(&root);
    root.write(".xtask.toml", "");
    root.run("log import old").exits(0).says("doubtful");
    root.write(".xtask.toml", "doocs_leetcode = 'clone'\n");
    root.run("log retry 9003").exits(0).says("which is leetcode_9001");
    assert!(root.read("solutions/leetcode_9001.py").contains("nums: List[int]"));
    root.run("log list").says("leetcode_9001").never_says("9003");
}
