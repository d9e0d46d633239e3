use std::collections::BTreeSet;

use proptest::prelude::*;
use xtask_model::signature::{Design, Function, Method, Parameter, Passing, Type};
use xtask_runtime::Rng;

use super::*;

/// `nums:[i] s:s root:t`: integers, strings, chars, floats, bools, trees, linked lists and lists.
fn function(name: &str, parameters: &str) -> Function {
    fn ty(spelling: &str) -> Type {
        match spelling {
            "i" => Type::I32,
            "s" => Type::String,
            "c" => Type::Char,
            "f" => Type::Float { name: "f64" },
            "b" => Type::Bool,
            "t" => Type::Tree,
            "l" => Type::List,
            list => Type::Vec(ty(&list[1..list.len() - 1]).into()),
        }
    }
    let parameter = |word: &str| {
        let (name, spelling) = word.split_once(':').unwrap();
        Parameter { name: name.into(), ty: ty(spelling), passing: Passing::Owned }
    };
    let parameters = parameters.split_whitespace().map(parameter).collect();
    Function { name: name.into(), parameters, returns: Type::I32 }
}

/// No parameters mean stdin style, and `|` a design problem. `;` ends a line.
fn parse(parameters: &str, text: &str) -> Result<Constraints> {
    let signature = match parameters.split_once('|') {
        None => Signature::Function(function("f", parameters)),
        Some((constructor, methods)) => {
            let method = |(name, parameters): (&str, _)| Method {
                name: name.into(),
                function: Ok(function(name, parameters)),
            };
            let methods = ["put", "get"].into_iter().zip(methods.split('|')).map(method).collect();
            Signature::Design(Design {
                class: "Cache".into(),
                constructor: function("new", constructor),
                methods,
            })
        }
    };
    Constraints::parse(&text.replace(';', "\n"), (!parameters.is_empty()).then_some(&signature))
}

fn generator(parameters: &str, text: &str) -> Generator {
    Generator::new(parse(parameters, text).unwrap()).unwrap()
}

fn largest(generator: &Generator, shape: u64) -> Input {
    generator.input(&mut Rng::from_seed(Generator::seed_for_shape(shape).0), LARGEST_SIZE).unwrap()
}

/// Each with a legal input, an illegal one, and the greatest size that the largest must reach.
const FILES: &[(&str, &str, &str, &str, i128)] = &[
    ("nums:[i] k:i", "1 <= k <= nums.length <= 500;-9 <= nums[i] <= 9", "[1,2];2", "[1,2];3", 500),
    ("nums:[i]", "nums.length == 1000;1 <= nums[i] <= 1000;nums is distinct", "", "", 1000),
    (
        "nums:[i] n:i",
        "1 <= n <= 300;nums.length == 2 * n;0 <= nums[i] < 2 * n;nums is increasing",
        "[0,1];1",
        "[1,0];1",
        600,
    ),
    (
        "grid:[[i]]",
        "m == grid.length;n == grid[i].length;1 <= m, n <= 400;m * n <= 400;grid[i][j] in {0, 5}",
        "[[0],[5]]",
        "[[0],[5,0]]",
        400,
    ),
    (
        "grid:[[i]]",
        "n == grid.length == grid[i].length;1 <= n <= 12;1 <= grid[i][j] <= n^2;grid[i][j] is distinct",
        "[[1,2],[4,3]]",
        "[[1,2],[2,3]]",
        12,
    ),
    (
        "grid:[[c]]",
        "1 <= grid.length <= 30;grid[i].length == 3;grid in \"01\";grid is distinct",
        "[[\"0\",\"1\",\"0\"]]",
        "[[\"0\",\"2\",\"0\"]]",
        8,
    ),
    (
        "words:[s]",
        "1 <= words.length <= 900;1 <= words[i].length <= 2;words[i] in \"a-z\";words is increasing",
        "[\"a\",\"ab\",\"b\"]",
        "[\"b\",\"ab\"]",
        702,
    ),
    (
        "words:[s]",
        "0 <= words.length <= 99;1 <= words[i].length <= 99;sum(words[i].length) <= 150;words in \"\\\"\\\\ -\"",
        "[]",
        "[\"\"]",
        99,
    ),
    (
        "s:s t:s",
        "1 <= s.length <= 50;s in \"a-c\";t is permutation of s",
        "\"abb\";\"bab\"",
        "\"abb\";\"aab\"",
        50,
    ),
    ("p:[i]", "n == p.length;1 <= n <= 99;p is permutation of 1..n", "[2,1]", "[2,3]", 99),
    (
        "parent:[i]",
        "2 <= parent.length <= 99;-1 <= parent[i] < i;parent[1] == 0",
        "[-1,0,1]",
        "[-1,0,2]",
        99,
    ),
    (
        "start:[i] end:[i]",
        "1 <= start.length == end.length <= 99;1 <= start[i] < end[i] <= 9;start is sorted",
        "[1,1];[3,2]",
        "[1,2];[3,2]",
        99,
    ),
    (
        "points:[[i]]",
        "1 <= points.length <= 99;points[i].length == 2;0 <= points[i][0] <= points[i][1] <= 3;points is distinct",
        "[[0,1],[1,1]]",
        "[[0,1],[0,1]]",
        10,
    ),
    (
        "times:[[i]] n:i k:i",
        "1 <= k <= n <= 20;1 <= times.length <= 600;times[i] = [u, v, w];1 <= u, v <= n;u != v;0 <= w <= 100;(u, v) is distinct",
        "[[1,2,0],[2,1,0]];2;1",
        "[[1,2,0],[1,2,5]];2;1",
        380,
    ),
    (
        "num_nodes:i edges:[[i]]",
        "1 <= numNodes <= 300;edges[i] = [u, v];u < v;(u, v) is tree on 0..numNodes-1",
        "3;[[0,2],[1,2]]",
        "4;[[0,1],[1,2],[0,2]]",
        300,
    ),
    (
        "n:i edges:[[i]]",
        "1 <= n <= 25;edges.length <= 999;edges[i] = [u, v];edges is dag on 1..n",
        "3;[[3,1],[1,2]]",
        "3;[[3,1],[1,2],[2,3]]",
        300,
    ),
    (
        "root:t",
        "0 <= root.length <= 300;-150 <= root[i] <= 149;root is bst",
        "[2,1,4,null,null,3]",
        "[2,1,4,null,null,0]",
        300,
    ),
    (
        "head:l x:f on:b",
        "0 <= head.length <= 9;head[i] in {7};head is sorted downward;-1 < x < 0.5",
        "[7];0.25;true",
        "[7];0.5;true",
        9,
    ),
    (
        "n:i ops:[s]",
        "2 <= n <= 1000;n % 7 == 3;ops.length <= 5;ops[i] in {\"push\", \"pop\"};ops[i].length <= 4",
        "10;[\"pop\"]",
        "10;[\"top\"]",
        997,
    ),
    (
        "cap:i|key:i at:i|key:i",
        "1 <= cap <= 9;0 <= key < cap;1 <= at <= 500;at is increasing;1 <= calls <= 200;1 <= calls(get) <= 20",
        "[\"Cache\",\"get\"];[[2],[1]]",
        "[\"Cache\",\"get\"];[[2],[2]]",
        200,
    ),
    (
        "",
        "input:;  T;  T times:;    N M;    A[N];    M times: u v;1 <= T <= 50;2 <= N <= 400;sum(N) <= 400;M == N - 1;-10^9 <= A[i] <= 10^9;(u, v) is tree on 1..N",
        "1;2 1;5 -5;2 1",
        "1;2 1;5 -5;2 2",
        400,
    ),
    (
        "",
        "input:;  N M;  M times: a b c;2 <= N <= 30;M <= 1000;(a, b) is connected graph on 1..N;0.5 <= c <= 2.0",
        "3 2;1 2 0.5;3 2 2",
        "4 3;1 2 1;2 3 1;1 3 1",
        435,
    ),
    (
        "",
        "input:;  H W;  H times: row;  0 0;1 <= H, W <= 40;row.length == W;row in \".#\";row is distinct",
        "2 1;.;#;0 0",
        "2 1;.;.;0 0",
        40,
    ),
    (
        "",
        "input:;  T;  T times:;    N M;    N times: K B[K];1 <= T, N, M <= 60;sum(N * M) <= 90;0 <= K <= M;sum(K) <= 70;1 <= B[i] <= M;B is distinct",
        "1;2 2;0;2 2 1",
        "1;2 2;0;2 1 1",
        60,
    ),
    ("", "input:;  N;  A[2^N];0 <= N <= 8;1 <= A[i] <= 9;sum(A) == 3 * 2^N", "1;1 5", "1;1 4", 8),
];

#[test]
fn the_validator_tells_legal_from_illegal() {
    for (parameters, text, legal, illegal, _) in FILES.iter().filter(|file| !file.2.is_empty()) {
        let constraints = parse(parameters, text).unwrap();
        let verdicts = [legal, illegal].map(|input| constraints.check(&input.replace(';', "\n")));
        assert!(verdicts[0].is_ok() && verdicts[1].is_err(), "{text}: {verdicts:?}");
    }
}

#[test]
fn the_largest_inputs_are_legal_and_reach_the_bounds() {
    for &(parameters, text, _, _, bound) in FILES {
        let (generator, constraints) =
            (generator(parameters, text), parse(parameters, text).unwrap());
        let mut reached = 0;
        for shape in 0..Shape::ALL.len() as u64 {
            let input = largest(&generator, shape).text;
            constraints.check(&input).unwrap_or_else(|why| panic!("{text}: {why}\n{input}"));
            reached =
                generator.sizes_in(&input).iter().fold(reached, |most, size| most.max(size.1));
        }
        assert_eq!(reached, bound, "{text}");
    }
}

proptest! {
    #![proptest_config(crate::seeded(2000))]

    #[test]
    fn every_input_satisfies_every_line(file in 0..FILES.len(), seed: u64, size in 1..130usize) {
        let (parameters, text, ..) = FILES[file];
        let (generator, mut rng) = (generator(parameters, text), Rng::from_seed(seed));
        let input = generator.input(&mut rng, size).unwrap_or_else(|why| panic!("{text}: {why}")).text;
        parse(parameters, text).unwrap().check(&input).unwrap_or_else(|why| panic!("{text}: {why}\n{input}"));

        // The shrinker cuts and zeroes draws, and must get a legal input or none.
        let mut draws = rng.into_draws();
        prop_assert_eq!(&generator.input(&mut Rng::replay(draws.clone()), size).unwrap().text, &input);
        draws.truncate(seed as usize % (draws.len() + 1));
        if let Ok(edited) = generator.input(&mut Rng::replay(draws).trusting(), size) {
            prop_assert!(parse(parameters, text).unwrap().check(&edited.text).is_ok());
        }
    }
}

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
        (0..10).map(|shape| largest(&generator, shape).text.replace('\n', ";")).collect::<Vec<_>>()
    };
    let expect = |inputs: Vec<String>, wanted: &[&str]| {
        wanted
            .iter()
            .for_each(|it| assert!(inputs.iter().any(|input| input == it), "{it} in {inputs:?}"));
    };
    expect(
        all("a:[i]", "a.length <= 4;1 <= a[i] <= 4"),
        &["[1,1,1,1];", "[4,4,4,4];", "[1,2,3,4];", "[4,3,2,1];", "[1,4,1,4];"],
    );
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
fn a_bad_file_is_an_error_with_its_line() {
    let brackets = format!("n <= {}1{}", "(".repeat(30_000), ")".repeat(30_000));
    let nested = format!("input:; {} x", "2 times: ".repeat(9));
    let files = [
        ("n:i", "1 <= n <= 9^9^9^9", "line 1: a number is over 10^30"),
        ("n:i", &brackets, "line 1: the line has over 200 terms"),
        ("n:i", ";1 <= n <= 100,000", "line 2: write numbers without commas"),
        ("n:i", "1 <= m <= 5", "line 1: there is no `m`; the input has `n`"),
        ("n:i", "# a;1 <= n", "line 2: `n` has no upper bound"),
        ("n:i", "1 <= n <= 5;n > 7", "line 2, `n > 7`"),
        ("a:i b:i", "0 <= a, b <= 10^9;a < b;b < a", "found no input that satisfies line"),
        ("a:[i]", "a.length == 5;1 <= a[i] <= 4;a is distinct", "line 3, `a is distinct`"),
        ("a:[i]", "a[i] < a[j]", "line 1: only elements at the same index"),
        ("s:s", "s.length == 3", "`s[i]` has no characters"),
        ("", "input:; N; A[N];N == 10^12;A[i] == 1", "over 256 MiB"),
        ("", &nested, "line 2: a layout may be 8 levels deep"),
    ];
    for (parameters, text, wanted) in files {
        let error =
            parse(parameters, text).and_then(Generator::new).err().map(|it| format!("{it:#}"));
        assert!(error.as_ref().is_some_and(|error| error.contains(wanted)), "{wanted}: {error:?}");
    }
}

#[test]
fn an_input_that_would_be_too_large_is_scaled_down() {
    let input = largest(&generator("", "input:; N; A[N];1 <= N <= 10^12;1 <= A[i] <= 10^18"), 1);
    assert!(input.is_scaled_down && (1 << 20..32 << 20).contains(&input.text.len()));
    let grid = "m == g.length;n == g[i].length;1 <= m, n <= 10^5;m * n <= 10^5;0 <= g[i][j] <= 1";
    assert!(!largest(&generator("g:[[i]]", grid), 0).is_scaled_down);
}
