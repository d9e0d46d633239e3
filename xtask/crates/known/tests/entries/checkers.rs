//! Each checker accepts a right answer that is not the expected one, and says what is wrong with
//! a wrong one.

use std::cell::RefCell;
use std::rc::Rc;

use crate::{TreeNode, Value, problems_with};

macro_rules! checkers {
    ($($problem:ident)*) => {
        const TESTED: &[&str] = &[$(stringify!($problem)),*];
        $(mod $problem {
            include!(concat!("../../problems/", stringify!($problem), "/checker.rs"));
        })*
    };
}

checkers!(leetcode_5 leetcode_108 leetcode_133 leetcode_162 leetcode_210 leetcode_373 leetcode_380 leetcode_427 leetcode_443 leetcode_450);

#[test]
fn every_checker_is_tested() {
    for problem in problems_with("checker.rs") {
        assert!(TESTED.contains(&problem), "{problem}");
    }
}

#[track_caller]
fn assert_rejects(result: Result<(), String>, words: &str) {
    let reason = result.unwrap_err();
    assert!(reason.contains(words), "{reason}");
}

fn parse<T: serde::de::DeserializeOwned>(text: &str) -> T {
    serde_json::from_str(text).unwrap()
}

/// The items of a list of whole numbers, booleans, nulls and lists.
fn values(text: &str) -> Vec<Value> {
    fn convert(json: serde_json::Value) -> Value {
        match json {
            serde_json::Value::Null => Value::Null,
            serde_json::Value::Bool(truth) => Value::Bool(truth),
            serde_json::Value::Array(items) => {
                Value::List(items.into_iter().map(convert).collect())
            }
            number => Value::Int(number.as_i64().unwrap()),
        }
    }
    convert(parse(text)).list().to_vec()
}

#[test]
fn a_palindrome_must_be_a_longest_one() {
    let check = |answer: &str| leetcode_5::check("abab".into(), answer.into(), "aba".into());
    assert_eq!(check("bab"), Ok(()));
    assert_rejects(check("a"), "shorter");
    assert_rejects(check("abab"), "not a palindrome");
    assert_rejects(check("aaa"), "not a substring");
}

#[test]
fn a_search_tree_must_be_balanced() {
    let node = |left, val, right| Some(Rc::new(RefCell::new(TreeNode { val, left, right })));
    let leaf = |val| node(None, val, None);
    let check = |answer| leetcode_108::check(vec![1, 2, 3], answer, None);
    assert_eq!(check(node(leaf(1), 2, leaf(3))), Ok(()));
    assert_rejects(check(node(None, 1, node(None, 2, leaf(3)))), "heights 0 and 2");
    assert_rejects(check(node(leaf(3), 2, leaf(1))), "does not give nums");
    assert_rejects(check(None), "does not give nums");
}

#[test]
fn a_cloned_graph_may_reorder_neighbours() {
    let check = |answer| leetcode_133::check(parse("[[2,3],[1],[1]]"), parse(answer), Vec::new());
    assert_eq!(check("[[3,2],[1],[1]]"), Ok(()));
    assert_rejects(check("[[2,3],[1],[]]"), "node 3 has");
    assert_rejects(check("[[2,3],[1]]"), "2 nodes");
}

#[test]
fn any_peak_will_do() {
    let check = |answer| leetcode_162::check(vec![3, 2, 1, 4], answer, 3);
    assert_eq!((check(0), check(3)), (Ok(()), Ok(())));
    assert_rejects(check(1), "not above nums[0]");
    assert_rejects(check(-1), "not an index");
    assert_rejects(check(4), "not an index");
}

#[test]
fn courses_must_follow_their_prerequisites() {
    let check =
        |answer| leetcode_210::check(3, parse("[[1,0],[2,0]]"), parse(answer), vec![0, 1, 2]);
    assert_eq!(check("[0,2,1]"), Ok(()));
    assert_rejects(check("[2,1,0]"), "before its prerequisite");
    assert_rejects(check("[0,1,1]"), "exactly once");
    assert_rejects(check("[]"), "no order");

    let cyclic = |answer| leetcode_210::check(2, parse("[[1,0],[0,1]]"), parse(answer), Vec::new());
    assert_eq!(cyclic("[]"), Ok(()));
    assert_rejects(cyclic("[0,1]"), "before its prerequisite");
}

#[test]
fn pairs_with_equal_sums_are_interchangeable() {
    let check = |answer| {
        leetcode_373::check(vec![1, 2], vec![1, 2], 2, parse(answer), parse("[[1,1],[1,2]]"))
    };
    assert_eq!(check("[[2,1],[1,1]]"), Ok(()));
    assert_rejects(check("[[1,1],[2,2]]"), "smallest sums");
    assert_rejects(check("[[1,1],[1,1]]"), "more often");
    assert_rejects(check("[[1,1],[0,3]]"), "more often");
    assert_rejects(check("[[1,1],[3]]"), "not a pair");
    assert_rejects(check("[[1,1]]"), "not 2");
}

#[test]
fn a_random_member_must_be_a_member_and_must_vary() {
    let check = |second_insert: bool, draws: Vec<i64>| {
        let mut methods: Vec<String> = parse(r#"["RandomizedSet","insert","insert"]"#);
        methods.resize(3 + draws.len(), "getRandom".into());
        let mut answer = values(&format!("[null,true,{second_insert}]"));
        answer.extend(draws.into_iter().map(Value::Int));
        leetcode_380::check(methods, parse("[[],[1],[2]]"), answer, Vec::new())
    };
    assert_eq!(check(true, [1, 2].repeat(100)), Ok(()));
    assert_eq!(check(true, vec![1; 10]), Ok(()));
    assert_rejects(check(true, vec![1; 200]), "never gave 2");
    assert_rejects(check(true, vec![3]), "no member");
    assert_rejects(check(false, vec![1]), "insert(2)");
}

#[test]
fn an_inner_node_of_a_quad_tree_may_have_either_value() {
    let expected = "[[0,1],[1,0],[1,1],[1,1],[1,0]]";
    let check = |answer| leetcode_427::check(Value::Null, values(answer), values(expected));
    assert_eq!(check("[[0,0],[1,0],[1,1],[1,1],[1,0]]"), Ok(()));
    assert_rejects(check("[[0,1],[1,1],[1,1],[1,1],[1,0]]"), "at index 1");
    assert_rejects(check("[[0,1],null,[1,1],[1,1],[1,0]]"), "at index 1");
    assert_rejects(check("[[0,1]]"), "not 5");
}

#[test]
fn a_compression_must_be_written_into_the_array() {
    let check = |answer| leetcode_443::check(vec!['a', 'a', 'a', 'b'], answer, Value::Null);
    let text = |text: &str| Value::List(text.chars().map(|c| Value::Text(c.into())).collect());
    assert_eq!((check(text("a3b")), check(Value::Int(3))), (Ok(()), Ok(())));
    assert_rejects(check(text("aaa")), "not \"a3b\"");
}

#[test]
fn either_neighbour_may_replace_a_deleted_node() {
    let node = |left, val, right| Some(Rc::new(RefCell::new(TreeNode { val, left, right })));
    let leaf = |val| node(None, val, None);
    let check = |answer| leetcode_450::check(node(leaf(1), 2, leaf(3)), 2, answer, None);
    assert_eq!((check(node(leaf(1), 3, None)), check(node(None, 1, leaf(3)))), (Ok(()), Ok(())));
    assert_rejects(check(node(leaf(1), 2, leaf(3))), "still has 2");
    assert_rejects(check(node(leaf(3), 1, None)), "no search tree");
    assert_rejects(check(leaf(1)), "other values");
}
