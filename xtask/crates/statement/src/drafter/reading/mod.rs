//! From one sentence to its meanings. Nothing here looks at the samples.
//!
//! | module | what it reads |
//! |---|---|
//! | `sentence` | an item of a list of constraints |
//! | `calls`, `counted`, `graph`, `occurrences` | four special kinds of such items |
//! | `prose` | a sentence of an input section, by its `clause`s |
//! | `formula`, `expression` | mathematics |
//! | `subject` | what a clause is about |
//! | `predicates`, `alphabet` | what a clause `says`, by the tables in `phrases` |
//! | `stance` | whether a phrase is asserted, waived or denied |
//! | `assertion`, `restated` | whether a sentence that fits no phrase promises something new |

mod alphabet;
pub mod assertion;
mod calls;
pub mod clause;
mod counted;
pub mod expression;
mod filler;
pub mod formula;
mod grammar;
mod graph;
pub mod occurrences;
mod operands;
pub mod phrases;
pub mod predicates;
pub mod prose;
pub mod restated;
mod says;
pub mod sentence;
pub mod stance;
pub mod subject;

use super::meaning::Meaning;
use super::vocabulary::Vocabulary;
use crate::text::is_korean;

/// The meanings of a plain sentence that is known to restrict the input.
pub fn constraint(plain: &str, input: &Vocabulary) -> Vec<Meaning> {
    let meanings = sentence::read(plain, input);
    // Korean lists of constraints are in whole sentences, as Baekjoon's input sections are.
    if meanings.contains(&Meaning::Unmodelled) && is_korean(plain) {
        return prose::read_korean_constraint(plain, input);
    }
    meanings
}
