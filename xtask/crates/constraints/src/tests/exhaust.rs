//! The list of every input of a file that allows only a few.

use super::*;

fn with_layout(lines: &str) -> Generator {
    generator("", &format!("input:;{lines}"))
}

#[test]
fn the_count_is_right_and_no_generated_input_is_missing() {
    for (lines, count) in [
        ("  N\n-3 <= N <= 97", 101),
        ("  A B\n1 <= A < B <= 40", 780),
        ("  A B\n1 <= A, B <= 1000\nA + B == 1001", 1000),
        ("  S\n1 <= S.length <= 3\nS in \"abc\"", 3 + 9 + 27),
        ("  N\n  P[N]\n1 <= N <= 5\nP is permutation of 1..N", 1 + 2 + 6 + 24 + 120),
        ("  N\n  A[N]\n0 <= N <= 2\n0 <= A[i] <= i", 1 + 1 + 2),
        ("  G[2][2]\nG in \".#\"\nG[0][0] == \".\"\ncount(G[i][j] == \"#\") <= 1", 4),
        ("  Q\n  Q times:\n    one of:\n      \"pop\"\n      \"push\" x\nQ == 2\n1 <= x <= 2", 9),
        ("  T times until end: x\n1 <= T <= 2\n1 <= x <= 3", 3 + 9),
    ] {
        let generator = with_layout(lines);
        let all = generator.all_inputs(2000).unwrap_or_else(|| panic!("{lines}"));
        assert_eq!(all.len(), count, "{lines}");
        for seed in 0..100 {
            let input = generator.input(&mut Rng::from_seed(seed), 1 + seed as usize).unwrap();
            assert!(all.contains(&input.text), "{lines}: {}", input.text);
        }
    }
}

#[test]
fn a_large_domain_and_a_float_are_not_listed() {
    for lines in
        ["  N\n1 <= N <= 2001", "  x\n0.0 <= x <= 0.001", "  N\n  A[N]\n1 <= N <= 10^5\nA[i] == 1"]
    {
        assert_eq!(with_layout(lines).all_inputs(2000), None, "{lines}");
    }
}
