//! The numbers, words and letters in a validator's source. They usually include any bound,
//! sentinel or alphabet that only a check states.

use xtask_language::scan::Token;

use super::plan::Symbols;

const LONGEST_WORD: usize = 30;
const MOST_WORDS: usize = 24;

/// No length or count of an input is greater.
const GREATEST_COUNT: i64 = 2_000_000;

#[derive(Default)]
pub struct Literals {
    /// The numbers that may be a count, in rising order.
    pub counts: Vec<i64>,
    /// The strings that are compared, assigned or listed. We add `0` first and "" last.
    pub words: Vec<String>,
    pub letters: Symbols,
}

impl Literals {
    pub fn of(tokens: &[Token]) -> Self {
        let mut all = Self { words: vec!["0".into()], ..Self::default() };
        let mut is_listing = false;
        for (index, token) in tokens.iter().enumerate().skip(1) {
            let before = tokens[index - 1].text;
            if let Some(word) = quoted(token.text, '"') {
                is_listing = matches!(before, "=" | "{") || before == "," && is_listing;
                if is_listing {
                    all.add_word(word);
                }
            } else if let Some(&[letter @ b' '..=b'~']) =
                quoted(token.text, '\'').map(str::as_bytes)
            {
                all.letters |= 1 << letter;
            } else if token.text != "," {
                is_listing = false;
                all.counts.extend(count(&tokens[index..]));
            }
        }
        all.words.push(String::new());
        all.counts.sort();
        all.counts.dedup();
        all
    }

    fn add_word(&mut self, word: &str) {
        let is_plain = word.bytes().all(|letter| matches!(letter, b' '..=b'~') && letter != b'\\');
        let is_new = !self.words.iter().any(|known| known == word);
        let fits = (1..=LONGEST_WORD).contains(&word.len()) && self.words.len() < MOST_WORDS;
        if is_plain && is_new && fits {
            self.words.push(word.into());
        }
    }

    /// A count above any bound that a check may put on a length or a loop.
    pub fn above_any_bound(&self) -> i64 {
        self.counts.last().map_or(0, |greatest| greatest + 2).max(1002)
    }
}

fn quoted(token: &str, quote: char) -> Option<&str> {
    token.strip_prefix(quote)?.strip_suffix(quote)
}

/// The number that `tokens` start with, such as `500LL`, `1e5` or `100'000`.
fn count(tokens: &[Token]) -> Option<i64> {
    let mut digits = tokens[0].text.to_owned();
    if !digits.starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    for group in tokens[1..].chunks_exact(2).take_while(|group| group[0].text == "'") {
        digits += group[1].text;
    }
    let number = digits.trim_end_matches(['L', 'l', 'U', 'u']).parse::<f64>().ok()? as i64;
    Some(number).filter(|number| (1..=GREATEST_COUNT).contains(number))
}

#[cfg(test)]
mod tests {
    use xtask_language::scan::{Comments, tokens};

    use super::*;

    #[test]
    fn names_and_messages_are_no_words() {
        let source = r##"; s = read(1e5, 250'000LL, "name"); if (s == "#") check(c != 'x', "bad");
            set<string> known = {"push", "pop"}; int huge = 1000000000;"##;
        let literals = Literals::of(&tokens(source, Comments::Slashes));
        assert_eq!(literals.words, ["0", "#", "push", "pop", ""]);
        assert_eq!((&literals.counts[..], literals.letters), (&[100_000, 250_000][..], 1 << b'x'));
    }
}
