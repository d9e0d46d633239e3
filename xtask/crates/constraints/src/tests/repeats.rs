//! Inputs that use a key, a word or an edge again.

use std::collections::BTreeSet;

use super::shapes::{all_largest, numbers};
use super::*;

/// The constructor's arguments, and each call's method and arguments, as they are written.
fn calls(input: &str) -> (&str, Vec<(&str, &str)>) {
    let (methods, arguments) = input.trim_end().split_once('\n').unwrap();
    let methods: Vec<_> = methods.trim_matches(['[', ']']).split(',').skip(1).collect();
    let mut arguments: Vec<_> =
        arguments.trim_end_matches(']').rsplitn(methods.len() + 1, "],[").collect();
    let constructor = arguments.pop().unwrap();
    let methods = methods.into_iter().map(|method| method.trim_matches('"'));
    (constructor, methods.zip(arguments.into_iter().rev()).collect())
}

#[test]
fn in_many_small_inputs_every_word_is_one_that_the_constructor_got() {
    let text = "1 <= names.length, calls <= 99;5 <= names[i].length, name.length <= 10;\
        names in \"a-z\";~ name in \"hot\"";
    let generator = generator("names:[s]|name:s|name:s", text);
    let inputs = small_inputs(&generator, 400);
    let is_all_known = |input: &&String| {
        let (constructor, calls) = calls(input);
        calls.len() > 2 && calls.iter().all(|(_, name)| constructor.contains(name))
    };
    let known: Vec<_> = inputs.iter().filter(is_all_known).collect();
    assert!(known.len() > 40, "{}", known.len());
    assert!(known.iter().any(|input| input.contains("],[\"zzzzzzzzzz\"]")));
}

#[test]
fn an_argument_that_a_promise_names_is_copied_in_the_largest_random_input_too() {
    let text = "1 <= ids.length, calls <= 99;1 <= ids[i], id <= 10^9;? id is one of ids.";
    let input = largest(&generator("ids:[i]|id:i|id:i", text), 0).text;
    let (constructor, calls) = calls(&input);
    assert!(calls.len() == 99 && calls.iter().all(|(_, id)| constructor.contains(id)));
}

#[test]
fn the_arguments_of_a_call_come_from_one_earlier_call() {
    let generator =
        generator("|shop:i movie:i|shop:i movie:i", "calls <= 99;1 <= shop, movie <= 10^9");
    let asks_for_a_pair = |input: &&String| {
        let calls = calls(input).1;
        let added: BTreeSet<_> =
            calls.iter().filter(|call| call.0 == "put").map(|call| call.1).collect();
        let is_rare =
            |pair: &str| numbers(pair).iter().any(|value| (1000..999_000_000).contains(value));
        added.len() > 2
            && calls
                .iter()
                .any(|&(method, pair)| method == "get" && is_rare(pair) && added.contains(pair))
    };
    assert!(small_inputs(&generator, 2000).iter().filter(asks_for_a_pair).count() > 10);
}

#[test]
fn one_largest_input_adds_different_items_and_then_asks_for_them() {
    for (parameters, text) in [
        ("cap:i|key:i|key:i", "1 <= cap <= 999;0 <= key <= 999"),
        ("|word:s|prefix:s", "1 <= word.length, prefix.length <= 9;word, prefix in \"a-z\""),
    ] {
        let generator = generator(parameters, &format!("{text};calls <= 1000"));
        let fills = |&shape: &u64| {
            let input = largest(&generator, shape).text;
            let calls = calls(&input).1;
            let (first, second) = calls.split_at(500);
            let items: BTreeSet<_> =
                first.iter().filter(|call| call.0 == "put").map(|call| call.1).collect();
            items.len() == 500
                && second.iter().all(|call| call.0 == "get" && items.contains(call.1))
        };
        assert!(generator.shape_numbers()[..4].iter().any(fills), "{text}");
    }
}

#[test]
fn edges_repeat_wherever_the_file_allows_it() {
    for edges in ["1 <= u, v <= N;u != v", "1 <= u < v <= N", "(u, v) is connected on 1..N"] {
        let text = format!("input:; N M; M times: u v;2 <= N <= 100;M <= 400;{edges}");
        let generator = generator("", &text);
        let different = |input: &[i128]| input[2..].chunks(2).collect::<BTreeSet<_>>().len();
        let has_some_twice = |input: &Vec<i128>| {
            let is_loop = |edge: &[i128]| edge[0] == edge[1];
            (3..input[1] as usize).contains(&different(input)) && !input[2..].chunks(2).any(is_loop)
        };
        let small = small_inputs(&generator, 400);
        assert!(
            small.iter().map(|input| numbers(input)).filter(has_some_twice).count() > 30,
            "{edges}"
        );
        let is_doubled_path = |input: &Vec<i128>| {
            let times =
                |from| input[2..].chunks(2).filter(|edge| *edge == [from, from + 1]).count();
            (1..100).all(|from| times(from) >= 2) && times(1) > 100
        };
        assert!(all_largest(&generator).iter().any(is_doubled_path), "{edges}");
    }
}
