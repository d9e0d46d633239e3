//! Promises about trees, graphs and pointers.

use std::collections::{HashMap, HashSet, VecDeque};

use super::{Numbers, fits};

type Names = Vec<[String; 2]>;

/// A stack that is fed the preorder can give out exactly the inorders of its trees.
pub fn leetcode_105((preorder, inorder): (Numbers, Numbers)) -> bool {
    let (mut stack, mut wanted) = (Vec::new(), inorder.iter().peekable());
    for value in preorder {
        stack.push(value);
        while wanted.next_if(|&next| Some(next) == stack.last()).is_some() {
            stack.pop();
        }
    }
    stack.is_empty()
}

/// Backwards, these are the preorder and the inorder of the tree's mirror image.
pub fn leetcode_106((mut inorder, mut postorder): (Numbers, Numbers)) -> bool {
    inorder.reverse();
    postorder.reverse();
    leetcode_105((postorder, inorder))
}

pub fn leetcode_129((root,): (Vec<Option<i64>>,)) -> bool {
    let mut queue = VecDeque::from([(1, root[0].unwrap())]);
    let (mut children, mut sum) = (root[1..].chunks(2), 0);
    while let Some((depth, number)) = queue.pop_front() {
        if depth > 10 {
            return false;
        }
        let digits: Vec<&i64> = children.next().unwrap_or_default().iter().flatten().collect();
        if digits.is_empty() {
            sum += number;
        }
        queue.extend(digits.into_iter().map(|digit| (depth + 1, 10 * number + digit)));
    }
    fits(sum)
}

pub fn leetcode_222((root,): (Vec<Option<i64>>,)) -> bool {
    !root.contains(&None)
}

pub fn leetcode_133((lists,): (Vec<Vec<usize>>,)) -> bool {
    if lists.is_empty() {
        return true;
    }
    let (mut seen, mut waiting) = (HashSet::from([1]), vec![1]);
    while let Some(node) = waiting.pop() {
        for &other in &lists[node - 1] {
            if other == node || !lists[other - 1].contains(&node) {
                return false;
            }
            if seen.insert(other) {
                waiting.push(other);
            }
        }
    }
    seen.len() == lists.len()
}

pub fn leetcode_138((head,): (Vec<(i64, Option<usize>)>,)) -> bool {
    head.iter().all(|(_, target)| target.is_none_or(|index| index < head.len()))
}

pub fn leetcode_332((tickets,): (Names,)) -> bool {
    // Each airport's arrivals minus its departures, with one extra arrival at JFK. Only the
    // journey's last airport may have an arrival to spare.
    let mut spare = HashMap::from([("JFK", 1)]);
    let mut reached = HashSet::from(["JFK"]);
    for [from, to] in &tickets {
        *spare.entry(from).or_insert(0) -= 1;
        *spare.entry(to).or_insert(0) += 1;
    }
    for _ in 0..spare.len() {
        for [from, to] in &tickets {
            if reached.contains(from.as_str()) {
                reached.insert(to);
            }
        }
    }
    let has_loop = tickets.iter().any(|[from, to]| from == to);
    !has_loop && reached.len() == spare.len() && spare.values().all(|&count| count >= 0)
}

pub fn leetcode_399((equations, values, _): (Names, Vec<f64>, Names)) -> bool {
    // Each variable's group, named by one member, and its value in units of that member.
    let mut known: HashMap<&String, (&String, f64)> =
        equations.iter().flatten().map(|name| (name, (name, 1.0))).collect();
    for ([top, bottom], value) in equations.iter().zip(values) {
        let ((top_group, top_value), (bottom_group, bottom_value)) = (known[top], known[bottom]);
        let correction = value * bottom_value / top_value;
        if top_group == bottom_group && (correction - 1.0).abs() > 1e-12 {
            return false;
        }
        for (group, value) in known.values_mut().filter(|(group, _)| *group == top_group) {
            *group = bottom_group;
            *value *= correction;
        }
    }
    true
}

/// This promise is the generator's own. It avoids the cases that the statement does not define.
pub fn leetcode_433((start, end, bank): (String, String, Vec<String>)) -> bool {
    start != end && bank.iter().collect::<HashSet<_>>().len() == bank.len()
}

pub fn leetcode_160((value, a, b, skip_a, skip_b): (i64, Numbers, Numbers, usize, usize)) -> bool {
    value == 0 || a.get(skip_a) == Some(&value) && a[skip_a..] == b[skip_b..]
}

pub fn leetcode_721((accounts,): (Vec<Vec<String>>,)) -> bool {
    let mut owners = HashMap::new();
    accounts.iter().all(|account| {
        let (name, addresses) = (&account[0], &account[1..]);
        let is_its_own = |address| *owners.entry(address).or_insert(name) == name;
        name.chars().all(char::is_alphabetic)
            && addresses.iter().all(|address| address.contains('@'))
            && addresses.iter().all(is_its_own)
    })
}

pub fn leetcode_1926((maze, [row, column]): (Vec<Vec<char>>, [usize; 2])) -> bool {
    maze[row][column] == '.'
}
