//! Each `constraints.txt` is complete, and makes inputs that it accepts.

use xtask_constraints::{Constraints, Generator, LARGEST_SIZE};
use xtask_runtime::Rng;

use crate::{problems_with, signatures};

fn text_of(problem: &str) -> &'static str {
    let file = xtask_known::files(problem).find(|file| file.name == "constraints.txt");
    file.unwrap_or_else(|| panic!("{problem} has no constraints.txt")).text
}

pub fn of(problem: &str) -> Constraints {
    Constraints::parse(text_of(problem), Some(&signatures::of(problem)))
        .unwrap_or_else(|error| panic!("{problem}: {error}"))
}

#[test]
fn no_line_is_a_guess_or_an_open_promise() {
    for problem in problems_with("constraints.txt") {
        for line in text_of(problem).lines() {
            let is_open = line.starts_with(['?', '~']);
            let is_about_answer = !line.starts_with('#') && line.contains("answer");
            assert!(!is_open && !is_about_answer, "{problem}: {line}");
        }
    }
}

#[test]
fn a_file_with_no_generator_makes_inputs_that_it_accepts() {
    let with_generator = problems_with("generator.rs");
    for problem in problems_with("constraints.txt") {
        if with_generator.contains(&problem) {
            continue;
        }
        let generator = Generator::new(of(problem)).unwrap_or_else(|e| panic!("{problem}: {e}"));
        for size in [1, 2, 5, 20, 100, LARGEST_SIZE] {
            let input = generator.input(&mut Rng::from_seed(size as u64), size);
            let input = input.unwrap_or_else(|error| panic!("{problem}, size {size}: {error}"));
            assert!(!input.is_scaled_down, "{problem}");
            generator
                .constraints()
                .check_with_guesses(&input.text)
                .unwrap_or_else(|error| panic!("{problem}: {error}"));
        }
    }
}
