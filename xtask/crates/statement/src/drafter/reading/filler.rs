//! Words that add nothing to a subject or to what is said of it.

const FILLER: &str = "a an the all each every both of in and or only just is are be will it that \
    either one also with consist consists consisting contain contains containing composed made \
    formed has have following string strings character characters letter letters english latin \
    alphabet alphabets alphabetic integer integers number numbers value values element elements \
    array arrays list sequence pair pairs point points word words symbol symbols given input \
    inclusive guaranteed to such 0-indexed 1-indexed exclusively entirely solely they which does \
    do must always";

pub fn is_filler(text: &str) -> bool {
    let is_separator = |character: char| character.is_whitespace() || ",.:()".contains(character);
    let mut words = text.split(is_separator).filter(|word| !word.is_empty());
    words.all(|word| FILLER.split_whitespace().any(|filler| word.eq_ignore_ascii_case(filler)))
}
