//! Hangul in whole syllables. macOS takes them apart in file names, and in some copied text.

const FIRST_SYLLABLE: u32 = 0xAC00;
const VOWELS: u32 = 21;
const TAILS: u32 = 28;

pub fn composed(text: &str) -> String {
    let mut whole = String::with_capacity(text.len());
    for letter in text.chars() {
        let joined = match (whole.chars().next_back().map_or(0, u32::from), u32::from(letter)) {
            (lead @ 0x1100..=0x1112, vowel @ 0x1161..=0x1175) => {
                Some(FIRST_SYLLABLE + ((lead - 0x1100) * VOWELS + vowel - 0x1161) * TAILS)
            }
            (open @ FIRST_SYLLABLE..=0xD7A3, tail @ 0x11A8..=0x11C2)
                if (open - FIRST_SYLLABLE).is_multiple_of(TAILS) =>
            {
                Some(open + tail - 0x11A7)
            }
            _ => None,
        };
        let joined = joined.and_then(char::from_u32);
        if joined.is_some() {
            whole.pop();
        }
        whole.push(joined.unwrap_or(letter));
    }
    whole
}
