//! What the inputs are like.

use std::collections::BTreeSet;

use super::*;

#[test]
fn small_inputs_have_bounds_ties_and_the_least_length() {
    let generator = generator("nums:[i]", "0 <= nums.length <= 10^5;-2^31 <= nums[i] <= 2^31 - 1");
    let input =
        |seed| generator.input(&mut Rng::from_seed(seed), 1 + seed as usize % 40).unwrap().text;
    let inputs: BTreeSet<_> = (0..200).map(input).collect();
    for wanted in ["[]", "2147483647", "-2147483648", "1,1", "-1"] {
        assert!(inputs.iter().any(|input| input.contains(wanted)), "{wanted}");
    }
    assert!(inputs.iter().all(|input| input.len() < 200));
}

#[test]
fn the_largest_inputs_come_in_the_shapes_that_break_solutions() {
    let all = |parameters, text| {
        let generator = generator(parameters, text);
        let shapes = generator.shape_numbers().into_iter();
        shapes.map(|shape| largest(&generator, shape).text.replace('\n', ";")).collect::<Vec<_>>()
    };
    let expect = |inputs: Vec<String>, wanted: &[&str]| {
        for one in wanted {
            assert!(inputs.iter().any(|input| input == one), "{one} in {inputs:?}");
        }
    };
    expect(
        all("a:[i]", "a.length <= 4;1 <= a[i] <= 4"),
        &["[1,1,1,1];", "[4,4,4,4];", "[1,2,3,4];", "[4,3,2,1];", "[1,4,1,4];"],
    );
    expect(
        all("a:[i] k:i", "a.length <= 4;0 <= a[i], k <= 99"),
        &[
            "[0,1,2,3];99;",
            "[0,33,66,99];0;",
            "[0,33,66,99];99;",
            "[99,66,33,0];0;",
            "[99,66,33,0];49;",
        ],
    );
    expect(
        all("a:[i] k:i t:i", "a.length <= 3;1 <= a[i], k, t <= 3"),
        &["[1,2,3];1;3;", "[1,2,3];3;1;", "[3,2,1];1;3;", "[3,2,1];3;1;"],
    );
    expect(
        all("a:[i]", "a.length <= 6;1 <= a[i] <= 6"),
        &["[2,3,4,5,6,1];", "[5,4,3,2,1,6];", "[1,1,1,1,1,6];", "[6,6,6,6,1,6];"],
    );
    expect(all("p:[i]", "p.length == 4;p is permutation of 1..4"), &["[2,3,4,1];"]);
    expect(all("root:t", "root.length <= 3;1 <= root[i] <= 3"), &["[2,null,3,null,1];"]);
    expect(all("g:[[i]]", "g.length, g[i].length <= 2;0 <= g[i][j] <= 1"), &["[[0,0],[0,1]];"]);
    expect(all("s:s t:s", "s.length, t.length <= 6;s, t in \"ab\""), &["\"aaaaab\";\"aab\";"]);
    expect(
        all("", "input:; N; N-1 times: u v;N <= 4;(u, v) is tree on 1..N"),
        &["4;1 2;2 3;3 4;", "4;1 2;1 3;1 4;"],
    );
    expect(
        all("root:t", "root.length <= 3;root[i] == 0"),
        &["[0,0,0];", "[0,null,0,null,0];", "[0,0,null,0];"],
    );
    let tests = "input:; T; T times:;  N;  A[N];1 <= T, N <= 3;sum(N) <= 3;A[i] == 0";
    expect(all("", tests), &["1;3;0 0 0;", "3;1;0;1;0;1;0;"]);
    let grid = "input:; H W; H times: A[W];1 <= H, W;H * W <= 4;A[i] == 0";
    expect(all("", grid), &["1 4;0 0 0 0;", "2 2;0 0;0 0;", "4 1;0;0;0;0;"]);
}

#[test]
fn an_input_that_would_be_too_large_is_scaled_down() {
    let input = largest(&generator("", "input:; N; A[N];1 <= N <= 10^12;1 <= A[i] <= 10^18"), 1);
    assert!(input.is_scaled_down && (1 << 20..32 << 20).contains(&input.text.len()));
    let grid = "m == g.length;n == g[i].length;1 <= m, n <= 10^5;m * n <= 10^5;0 <= g[i][j] <= 1";
    assert!(!largest(&generator("g:[[i]]", grid), 0).is_scaled_down);
}

pub fn numbers(text: &str) -> Vec<i128> {
    text.split(|c: char| c != '-' && !c.is_ascii_digit())
        .filter_map(|word| word.parse().ok())
        .collect()
}

pub fn all_largest(generator: &Generator) -> Vec<Vec<i128>> {
    generator
        .shape_numbers()
        .into_iter()
        .map(|shape| numbers(&largest(generator, shape).text))
        .collect()
}

#[test]
fn small_inputs_repeat_their_own_values_and_the_constants_of_the_file() {
    let generator =
        generator("x:i a:[i]", "1 <= a.length <= 5;10^6 <= x, a[i] <= 10^9;x != 7_654_321");
    let input = |seed| numbers(&generator.input(&mut Rng::from_seed(seed), 20).unwrap().text);
    let inputs: Vec<_> = (0..1000).map(input).collect();
    let is_ordinary = |value: i128| (10_000_000..900_000_000).contains(&value);
    assert!(inputs.iter().any(|input| is_ordinary(input[0]) && input[1..].contains(&input[0])));
    assert!(inputs.iter().any(|input| input[0] == 7_654_320));
}

#[test]
fn some_small_inputs_have_slopes_that_differ_by_less_than_a_float_shows() {
    let bounds = "1 <= x, y <= 10^9";
    for (parameters, text) in [
        ("p:[[i]]", format!("p[i] = [x, y];p.length <= 99;{bounds};x is distinct")),
        ("p:[[i]]", "p[i].length == 2;p.length <= 99;-10^9 <= p[i][j] <= 10^9".into()),
        ("", format!("input:; a b c d x y;1 <= a, b, c, d <= 10^9;{bounds}")),
    ] {
        let misleads = |input: &&String| {
            let [a, b, c, d, x, y, ..] = numbers(input)[..] else { return false };
            let are_equal = (d - b) as f64 / (c - a) as f64 == (y - d) as f64 / (x - c) as f64;
            a < c && c < x && are_equal && (d - b) * (x - c) != (y - d) * (c - a)
        };
        let inputs = small_inputs(&generator(parameters, &text), 3000);
        assert!(inputs.iter().filter(misleads).count() >= 5, "{text}");
    }
}

#[test]
fn middle_inputs_are_short_and_have_values_at_or_near_their_bounds() {
    let generator = generator("a:[i]", "1 <= a.length <= 10^5;-10^9 <= a[i] <= 10^9");
    let input =
        |(seed, size)| numbers(&generator.input(&mut Rng::from_seed(seed), size).unwrap().text);
    let inputs: Vec<_> = (0..60).map(Generator::middle).map(input).collect();
    assert!(inputs.iter().all(|input| (3..=2048).contains(&input.len())));
    assert!(inputs.iter().flatten().all(|value| value.abs() > 999_999_900));
    assert!(
        inputs.iter().any(|input| input.len() < 10) && inputs.iter().any(|input| input.len() > 300)
    );
    assert!(inputs.iter().any(|input| input.iter().collect::<BTreeSet<_>>().len() > 2));
}

#[test]
fn in_the_largest_inputs_each_scalar_is_high_while_each_other_is_low() {
    let inputs = all_largest(&generator("a:i b:i c:i d:i", "0 <= a, b, c, d <= 10^9"));
    for (high, low) in (0..4).flat_map(|high| (0..4).map(move |low| (high, low))) {
        let is_apart = |input: &Vec<i128>| input[high] == 1_000_000_000 && input[low] == 0;
        assert_eq!(inputs.iter().any(is_apart), high != low);
    }
}

#[test]
fn a_file_gets_only_the_shapes_that_give_it_something_new_and_the_most_different_first() {
    let names = |parameters, text| -> Vec<_> {
        let shapes = generator(parameters, text).shape_numbers().into_iter();
        shapes.map(|number| Generator::seed_for_shape(number).1.to_string()).collect()
    };
    assert_eq!(names("a:[i]", "a.length <= 9;0 <= a[i] <= 9").len(), 11);
    assert_eq!(names("n:i", "0 <= n <= 10^9").len(), 8);
    let graph = names("", "input:; N M; M times: u v;1 <= N, M <= 9;(u, v) is graph on 1..N");
    let first =
        ["random values", "all values highest", "ascending values", "edges in one long path"];
    assert_eq!(graph[..4], first);
    assert!(!graph.contains(&"edges that repeat".into()));
}

/// How many paths start at each node, capped at `u64::MAX`. `None` if there is a cycle.
fn paths_from(nodes: usize, edges: &[i128]) -> Option<Vec<u64>> {
    let mut paths = vec![1u64; nodes];
    let mut waiting: Vec<_> =
        edges.chunks(2).map(|edge| (edge[0] as usize, edge[1] as usize)).collect();
    while !waiting.is_empty() {
        let unfinished: BTreeSet<_> = waiting.iter().map(|&(from, _)| from).collect();
        let before = waiting.len();
        for (from, to) in waiting.extract_if(.., |(_, to)| !unfinished.contains(to)) {
            paths[from] = paths[from].saturating_add(paths[to]);
        }
        if waiting.len() == before {
            return None;
        }
    }
    Some(paths)
}

#[test]
fn a_list_of_edges_becomes_a_long_path_and_dags_with_a_great_many_paths() {
    for edges in ["e[i] = [a, b];0 <= a, b < n;a != b", "e[i].length == 2;0 <= e[i][j] < n"] {
        let text = format!("2 <= n <= 200;e.length <= 900;0 <= from, to < n;{edges};e is distinct");
        let inputs = all_largest(&generator("n:i from:i to:i e:[[i]]", &text));
        let from_start = |input: &Vec<i128>| {
            Some(paths_from(input[0] as usize, &input[3..])?[input[1] as usize])
        };
        let paths: Vec<_> = inputs.iter().filter_map(from_start).collect();
        assert!(paths.contains(&200), "{paths:?}");
        assert_eq!(paths.iter().filter(|&&paths| paths > 1 << 40).count(), 2, "{paths:?}");
        assert!(inputs.iter().filter(|input| input[1] == input[2]).count() <= 2);
    }
}

#[test]
fn a_large_random_dag_reaches_its_bounds_and_spreads_its_edges() {
    for edges in 2000..2020 {
        let text = format!("input:; {edges} times: u v;(u, v) is dag on 1..1000");
        let ends = numbers(&largest(&generator("", &text), 0).text);
        let targets: BTreeSet<_> = ends.chunks(2).map(|edge| edge[1]).collect();
        assert!(targets.len() > 500, "{edges} edges lead to {} nodes", targets.len());
    }
}

#[test]
fn rows_that_grow_with_their_index_are_scaled_down_too() {
    for rows in ["N times: A[i + 1]", "N times: A[N - i]", "N times: A[i * i + 1]"] {
        let mut generator =
            generator("", &format!("input:; N; {rows};1 <= N <= 10^5;0 <= A[i] <= 9"));
        generator.set_max_bytes(100_000);
        let input = largest(&generator, 0);
        assert!(input.is_scaled_down && (30_000..110_000).contains(&input.text.len()), "{rows}");
    }
}

#[test]
fn a_sum_with_no_upper_bound_is_scaled_down_and_one_with_a_bound_is_not() {
    for (sum, is_scaled_down) in [("sum(N) >= 2000", true), ("sum(N) <= 20000", false)] {
        let text = format!("input:; T; T times:;  N;  A[N];1 <= T, N <= 2000;{sum};0 <= A[i] <= 9");
        let mut generator = generator("", &text);
        generator.set_max_bytes(100_000);
        for shape in generator.shape_numbers() {
            assert_eq!(largest(&generator, shape).is_scaled_down, is_scaled_down, "{sum}: {shape}");
        }
    }
}

#[test]
fn a_cap_on_the_bytes_scales_an_input_down_and_names_the_bound_that_it_misses() {
    let mut generator =
        generator("w:[s]", "1 <= w.length <= 1000;1 <= w[i].length <= 10^5;w in \"a-z\"");
    generator.set_max_bytes(100_000);
    let input = largest(&generator, 0);
    assert!(input.is_scaled_down && (50_000..110_000).contains(&input.text.len()));
    let missed: Vec<_> =
        input.unreached.iter().map(|missed| (missed.name.as_str(), missed.bound)).collect();
    assert_eq!(missed, [("w[i].length", 100_000)]);
}

#[test]
fn a_bound_on_a_product_of_differences_is_kept_in_every_shape() {
    for (order, area) in [
        ("1 <= P <= Q <= N;1 <= R <= S <= N", "(Q - P + 1) * (S - R + 1)"),
        ("1 <= P <= Q <= N;1 <= R <= S <= N", "(Q + 1 - P) * (S - (R - 1))"),
        ("0 <= P < Q <= N;N >= S > R >= 0", "(Q - P) * (S - R)"),
    ] {
        let text = format!("input:; N; P Q R S;1 <= N <= 10^18;{order};{area} <= 3 * 10^5");
        let inputs = all_largest(&generator("", &text));
        let is_wide_and_far = |input: &Vec<i128>| input[1] > 1 << 50 && input[2] - input[1] > 1000;
        assert!(inputs.iter().any(is_wide_and_far), "{area}: {inputs:?}");
    }
}

#[test]
fn an_input_names_the_shape_that_it_has_and_not_one_that_it_gave_up() {
    let lowest = Shape::ALL.iter().position(|shape| shape.values == Values::Lowest).unwrap();
    let values = |text| largest(&generator("s:s", text), lowest as u64).shape.unwrap().values;
    assert_eq!(values("s.length == 2;s matches \"[ab]+\""), Values::Lowest);
    assert_eq!(values("s.length == 2;s matches \"[ab]+\";s[0] != s[1]"), Values::Random);
}
