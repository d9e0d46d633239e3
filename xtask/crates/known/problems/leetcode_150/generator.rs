// A well-formed postfix expression that never divides by zero or leaves 32 bits.

use crate::Rng;

pub fn generate(rng: &mut Rng, size: usize) -> String {
    let operands = rng.int(1..=1 + size / 3);
    input(rng, operands)
}

pub fn largest(rng: &mut Rng) -> String {
    input(rng, 5000)
}

fn input(rng: &mut Rng, mut operands: usize) -> String {
    let limit = *rng.pick(&[9, 200]);
    // The chance that a number comes where an operator could. A high chance makes the stack deep.
    let delay = *rng.pick(&[0.5, 0.0, 1.0]);
    let mut tokens = Vec::new();
    let mut stack: Vec<i32> = Vec::new();
    while operands > 0 || stack.len() > 1 {
        if stack.len() < 2 || (operands > 0 && rng.chance(delay)) {
            let number = rng.int(-limit..=limit);
            operands -= 1;
            tokens.push(number.to_string());
            stack.push(number);
        } else {
            let pair = stack.split_off(stack.len() - 2);
            let (operator, result) = *rng.pick(&operations(pair[0], pair[1]));
            tokens.push(operator.to_owned());
            stack.push(result);
        }
    }
    format!("{tokens:?}")
}

/// The operators whose results fit in 32 bits, with those results. `+` or `-` always fits.
fn operations(left: i32, right: i32) -> Vec<(&'static str, i32)> {
    let all = [
        ("+", left.checked_add(right)),
        ("-", left.checked_sub(right)),
        ("*", left.checked_mul(right)),
        ("/", left.checked_div(right)),
    ];
    all.into_iter().filter_map(|(operator, result)| Some((operator, result?))).collect()
}
