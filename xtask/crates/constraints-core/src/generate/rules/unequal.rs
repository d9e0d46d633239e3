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
    for word in equal_words(other, rule, input.model, &input.columns, region) {
        let (letters, last) =
            (&mut input.columns[other.letters], word.last().ok_or(Stuck::on(rule))?);
        let mut others = [0, alphabet.last].into_iter().map(|number| alphabet.value(number));
        letters
            .set(last, others.find(|&letter| letter != letters.get(last)).ok_or(Stuck::on(rule))?);
    }
    Ok(())
}
