//! Promises about the calls of a design problem.

use std::collections::HashSet;

use serde_json::Value;

/// The methods' names, and each call's arguments.
type Calls<T> = (Vec<String>, Vec<Vec<T>>);

pub fn leetcode_211((methods, arguments): Calls<String>) -> bool {
    methods.iter().zip(arguments).skip(1).all(|(method, arguments)| {
        arguments[0].matches('.').count() <= if method == "search" { 2 } else { 0 }
    })
}

pub fn leetcode_355((methods, arguments): Calls<i64>) -> bool {
    let mut tweets = HashSet::new();
    methods.iter().zip(arguments).all(|(method, arguments)| match method.as_str() {
        "postTweet" => tweets.insert(arguments[1]),
        "follow" | "unfollow" => arguments[0] != arguments[1],
        _ => true,
    })
}

pub fn leetcode_380((methods, arguments): Calls<i64>) -> bool {
    let mut members = HashSet::new();
    for (method, arguments) in methods.iter().zip(arguments) {
        match method.as_str() {
            "insert" => members.insert(arguments[0]),
            "remove" => members.remove(&arguments[0]),
            "getRandom" if members.is_empty() => return false,
            _ => continue,
        };
    }
    true
}

pub fn leetcode_981((methods, arguments): Calls<Value>) -> bool {
    let sets = methods.iter().zip(arguments).filter(|(method, _)| *method == "set");
    sets.map(|(_, arguments)| arguments[2].as_i64()).is_sorted_by(|earlier, later| earlier < later)
}

pub fn leetcode_208((_, arguments): Calls<String>) -> bool {
    arguments.iter().flatten().map(String::len).sum::<usize>() <= 300_000
}

pub fn leetcode_933((_, arguments): Calls<i64>) -> bool {
    arguments.iter().flatten().is_sorted_by(|earlier, later| earlier < later)
}
