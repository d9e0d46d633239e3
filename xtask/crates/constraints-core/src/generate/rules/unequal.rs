//! `beginWord != endWord`. A word that equals the other gets another last character.

use crate::check::rules::equal_words;
use crate::generate::partial::PartialInput;
use crate::generate::solver::Stuck;
use crate::model::{OtherWord, Rule};
use crate::rows::Region;

pub fn finish(
    other: &OtherWord,
    rule: &Rule,
    input: &mut PartialInput,
    region: Region,
) -> Result<(), Stuck> {
    let alphabet = input.ranges.domain(other.letters);
    for word in &equal_words(other, rule, input.model, &input.columns, region) {
        if word.is_empty() {
            return Err(Stuck::on(rule));
        }
        let (letters, last) = (&mut input.columns[other.letters], word.end - 1);
        let is_lowest = letters.get(last) == alphabet.value(0);
        if is_lowest && alphabet.last == 0 {
            return Err(Stuck::on(rule));
        }
        letters.set(last, alphabet.value(if is_lowest { alphabet.last } else { 0 }));
    }
    Ok(())
}
