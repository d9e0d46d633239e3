//! A promise shows in the draft however it is worded and wherever it stands, and a guess is marked.

use xtask_model::site::Style;

use crate::{Powers, page};

/// Each `{}` is a place for a sentence.
const FUNCTION: &str = "9001. Best Run\nYou are given an array nums and an integer k. {}\n\n{}\n
Return the best run. {}\n\nExample 1:\nInput: nums = [1,3,7], k = 3\nOutput: 7\n{}\n
Constraints:\n1 <= nums.length, k <= 50\n-50 <= nums[i] <= 50\nNote: {}\n\n\
Follow-up: Can you do it in one pass? {}\n{}\n";

const PICTURED: &str = "Problem Statement\nYou are given a sequence A of N integers. {}\n
Constraints\n1 <= N <= 50\n-50 <= A_i <= 50\nInput\nThe input is given in the following format:\n\
N\nA_1 ... A_N\n\n{}
Output\nPrint the answer. {}\nSample Input 1\n3\n1 3 7\nSample Output 1\n7\n\nNotes\n{}\n";

const KOREAN: &str = "문제\n수열에서 가장 좋은 구간을 찾자. {}\n입력\n\
첫째 줄에 N(1 ≤ N ≤ 50)이 주어진다.
둘째 줄에 N개의 정수 Ai가 주어진다. (-50 ≤ Ai ≤ 50) {}\n출력\n답을 출력한다. {}\n예제 입력 1\n3\n\
1 3 7\n예제 출력 1\n7\n노트\n{}\n힌트\n{}\n";

/// `LIST` and `SIZE` stand for the statement's names.
const ENGLISH_PROMISES: &str = "\
No two elements are equal.
Every value appears at most twice.
The array has at least one positive number.
There is at least one odd number in LIST.
LIST has an odd length.
Adjacent elements always differ.
You will never be given an array of zeros.
SIZE never exceeds the last element.
There are no duplicates.
Duplicates do not occur.
The first element is always 1.
None of the values is zero.
Zero never appears in LIST.
Keep in mind that SIZE is prime.
SIZE cannot be 2.
All numbers are coprime to each other.
Each element is one less than a power of two, never more.
The values can only grow from left to right.
The largest element occurs exactly once.
LIST is not a palindrome.
In every test, the median is positive and never repeated.
Negative numbers do not appear.
Assume all values are nonzero.
We only use odd values in the tests.
There won't be any zeros.
The input never has two equal neighbours.";

/// Under an example, these could as well be about that example.
const ENGLISH_PROMISES_IN_PROSE: &str = "\
LIST forms a staircase.
There is no index j such that LIST has 0 at j.
The maximum is at the end.
The length of LIST is not 2.
The scores are listed from lowest to highest.
Since LIST has no zeros, division is safe.
The sum of all elements is not divisible by 4.
SIZE is a Fibonacci number.
The elements grow from left to right.
No two runners have the same height.
The heights are distinct.
Nobody has a score of zero.
If SIZE is 1, then LIST is positive.
You are given an array without zeros.
Given an odd integer SIZE, return the best run.
Find the best run; note that LIST has no zeros.
Find the best run (here SIZE is not 2).
LIST holds no zero, so you can divide by any element.";

const KOREAN_PROMISES: &str = "\
수열에 0은 없다.
N은 항상 소수이다.
N은 피보나치 수이다.
인접한 두 수는 같지 않다.
모든 원소는 0이 아니다.
수열은 증가한다.
키가 같은 학생은 없다.
양수가 적어도 하나 존재한다.
단, 수열의 합은 4의 배수가 아니다.
가장 큰 수는 한 번만 나온다.
0은 입력으로 들어오지 않는다.
첫 번째 수는 항상 1이다.
수열은 계단 모양을 이룬다.
0이 아닌 정수만 주어진다.
중복은 없습니다.
중복되는 수는 없다.
마지막 수가 가장 크다.
N이 1이면 A는 양수이다.
참고로 음수는 등장하지 않음.
학생들의 키는 전부 다르다.";

const NO_PROMISES: &str = "\
In one operation, you can swap any two elements.
A run is good if no two of its elements are equal.
Return 0 if there is no such run.
Remove all the elements that are not in the run.
The elements are not necessarily distinct.
Could you do it without extra space?
철수는 어제 한숨도 자지 않았다.
구간이 없으면 0을 출력한다.
같은 수가 여러 번 나올 수도 있다.";

fn draft(statement: &str, style: Style, powers: Powers) -> String {
    page::read(statement, style, powers).unwrap().constraints.unwrap()
}

/// Tries each sentence at each place. Returns those that change nothing, and then the others.
fn tried(frame: &str, style: Style, sentences: &str) -> (Vec<String>, Vec<String>) {
    let (list, size) = if style == Style::Function { ("nums", "k") } else { ("A", "N") };
    let pieces: Vec<_> = frame.split("{}").collect();
    let base = draft(&pieces.concat(), style, Powers::Written);
    assert!(!base.contains(['?', '~']), "{base}");
    let mut all = Vec::new();
    for sentence in sentences.replace("LIST", list).replace("SIZE", size).lines() {
        for place in 1..pieces.len() {
            let statement = [&pieces[..place], &[sentence], &pieces[place..]].concat().concat();
            let is_same = draft(&statement, style, Powers::Written) == base;
            all.push((is_same, format!("place {place} of {list}: {sentence}")));
        }
    }
    let having = |wanted| all.iter().filter(move |(is_same, _)| *is_same == wanted);
    let [same, changed] =
        [true, false].map(|wanted| having(wanted).map(|(_, what)| what.clone()).collect());
    (same, changed)
}

#[test]
fn no_promise_is_dropped() {
    let without_explanation = FUNCTION.replace("Output: 7\n{}", "Output: 7");
    let dropped = [
        tried(FUNCTION, Style::Function, ENGLISH_PROMISES).0,
        tried(&without_explanation, Style::Function, ENGLISH_PROMISES_IN_PROSE).0,
        tried(PICTURED, Style::Stdin, ENGLISH_PROMISES).0,
        tried(PICTURED, Style::Stdin, ENGLISH_PROMISES_IN_PROSE).0,
        tried(KOREAN, Style::Stdin, KOREAN_PROMISES).0,
    ];
    assert!(dropped.iter().all(Vec::is_empty), "{dropped:#?}");
}

#[test]
fn a_rule_a_task_or_an_allowance_is_no_promise() {
    let (_, taken) = tried(FUNCTION, Style::Function, NO_PROMISES);
    assert!(taken.is_empty(), "{taken:#?}");
}

#[test]
fn prose_that_is_not_read_leaves_the_draft_open() {
    let with_story = |story: &str| {
        draft(
            &FUNCTION.replacen("{}", story, 1).replace("{}", ""),
            Style::Function,
            Powers::Written,
        )
    };
    assert!(with_story(&"Все числа различны. ".repeat(4)).contains("? Only English and Korean"));
    assert!(with_story(&"\nLa la la.".repeat(2100)).contains("? The statement is too long"));
}

#[test]
fn a_power_is_restored_only_where_one_may_have_been_lost() {
    let aged = |story: &str, bound: &str, powers| {
        let text = format!("{story}\nInput: age = 3\nOutput: 1\nConstraints:\n1 <= age <= {bound}");
        draft(&text, Style::Function, powers).lines().last().unwrap().to_owned()
    };
    for (plain, power) in [("105", "10^5"), ("104", "10^4"), ("1010", "10^10"), ("232", "2^32")] {
        assert_eq!(aged("", plain, Powers::Lost), format!("1 <= age <= {power}"));
        assert_eq!(aged("", plain, Powers::MaybeLost), format!("~ 1 <= age <= {power}"));
        assert_eq!(aged("", plain, Powers::Written), format!("1 <= age <= {plain}"));
        for story in ["Return it modulo 10^9 + 7.", "Return it modulo 10⁹ + 7."] {
            assert_eq!(aged(story, plain, Powers::Lost), format!("1 <= age <= {plain}"));
        }
    }
    assert_eq!(aged("Return age ^ 1 in O(n^2).", "105", Powers::Lost), "1 <= age <= 10^5");
    assert_eq!(aged("", "10⁵", Powers::MaybeLost), "1 <= age <= 10^5");
}

#[test]
fn a_line_whose_subject_was_guessed_is_a_guess() {
    let text = "문제 설명\n탑 tower가 주어집니다.\n제한사항\n탑의 층수는 1 이상 300 이하입니다.\n\
                입출력 예\ntower\tresult\n[[4], [2, 6]]\t10\n";
    let draft = draft(text, Style::Function, Powers::Written);
    let mut bounds = draft.lines().filter(|line| line.contains("300")).peekable();
    assert!(bounds.peek().is_some() && bounds.all(|line| line.starts_with(['~', '?'])), "{draft}");
}

#[test]
fn an_equality_through_the_rows_bounds_the_grid() {
    let text = "Input: grid = [[1]]\nOutput: 1\nConstraints:\ngrid.length == grid[i].length == n\n\
                1 <= n, grid[i][j] <= 9";
    assert!(
        draft(text, Style::Function, Powers::Written)
            .contains("\ngrid.length == n == grid[i].length\n")
    );
}

#[test]
fn a_length_that_only_its_rows_bound_gets_a_bound_of_its_own() {
    let text = "Input: grid = [[1]]\nOutput: 1\nConstraints:\ngrid.length == grid[i].length\n\
                1 <= grid[i].length, grid[i][j] <= 9";
    assert!(draft(text, Style::Function, Powers::Written).contains("\n~ grid.length <= 10\n"));
}

#[test]
fn guessed_bounds_reach_the_numbers_of_the_open_lines() {
    let guessed = |promise: &str| {
        let text = format!("Input: floor = 4, room = 310\nOutput: 1\nConstraints:\n{promise}");
        let draft = draft(&text, Style::Function, Powers::Written);
        let mut guesses: Vec<_> =
            draft.lines().filter_map(|line| line.strip_prefix("~ ")).collect();
        guesses.sort_by_key(|line| line.contains("room"));
        guesses.join("; ")
    };
    assert_eq!(
        guessed("Doors carry plates from 101 up to 950."),
        "1 <= floor <= 10; 101 <= room <= 950"
    );
    assert_eq!(
        guessed("Lifts serve floors up to 2 * 10^3."),
        "1 <= floor <= 2000; 1 <= room <= 310"
    );
    assert_eq!(guessed("The lift has a 64-bit brain."), "1 <= floor <= 10; 1 <= room <= 310");
}
