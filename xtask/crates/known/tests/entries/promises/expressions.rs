//! Promises that an expression is well formed, and stays within 32 bits.

use super::fits;

pub fn leetcode_150((tokens,): (Vec<String>,)) -> bool {
    let mut stack: Vec<i64> = Vec::new();
    for token in tokens {
        if let Ok(number @ -200..=200) = token.parse() {
            stack.push(number);
            continue;
        }
        let (Some(right), Some(left)) = (stack.pop(), stack.pop()) else { return false };
        let result = match token.as_str() {
            "+" => left + right,
            "-" => left - right,
            "*" => left * right,
            "/" if right != 0 => left / right,
            _ => return false,
        };
        if !fits(result) {
            return false;
        }
        stack.push(result);
    }
    stack.len() == 1
}

pub fn leetcode_224((s,): (String,)) -> bool {
    let numbers = s.split(|symbol: char| !symbol.is_ascii_digit()).filter(|part| !part.is_empty());
    let total = numbers.map(|number| number.parse::<i64>().unwrap()).sum();

    // The whole is read as if it stood in brackets.
    let (mut previous, mut is_after_space, mut depth) = ('(', false, 0);
    for symbol in s.chars() {
        let ends_operand = matches!(previous, '0'..='9' | ')');
        let is_legal = match symbol {
            ' ' => true,
            '(' => !ends_operand,
            ')' => ends_operand && depth > 0,
            '+' => ends_operand,
            '-' => ends_operand || previous == '(',
            _ => !ends_operand || (previous != ')' && !is_after_space),
        };
        if !is_legal {
            return false;
        }
        depth += i32::from(symbol == '(') - i32::from(symbol == ')');
        is_after_space = symbol == ' ';
        if !is_after_space {
            previous = symbol;
        }
    }
    depth == 0 && matches!(previous, '0'..='9' | ')') && fits(total)
}

pub fn leetcode_394((text,): (String,)) -> bool {
    // How often a letter is repeated, at each open bracket.
    let (mut copies, mut number, mut decoded) = (vec![1u64], String::new(), 0);
    for character in text.chars() {
        match (character, number.parse::<u64>()) {
            ('0'..='9', _) => number.push(character),
            ('[', Ok(repeats @ 1..=300)) => {
                copies.push(copies[copies.len() - 1] * repeats);
                number.clear();
            }
            (']', Err(_)) if copies.len() > 1 => drop(copies.pop()),
            ('a'..='z', Err(_)) => decoded += copies[copies.len() - 1],
            _ => return false,
        }
    }
    number.is_empty() && copies.len() == 1 && decoded <= 100_000 && !text.contains("[]")
}

pub fn leetcode_2390((text,): (String,)) -> bool {
    let mut stars = text.match_indices('*').enumerate();
    stars.all(|(earlier, (index, _))| index > 2 * earlier)
}
