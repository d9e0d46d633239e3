//! Blank starter code from a finished solution, in the same language or in another.
//!
//! Only the names and types of the problem's own functions are taken, and the code is written
//! anew. So nothing shows how the solution works.

use xtask_model::site::Site;

use crate::offer::{Offer, Wanted};
use crate::{Language, Source};

/// The languages in order of how much their signatures say. Rust loses the capitals of a name.
/// Python has neither the width of an integer nor a type for characters.
const BY_DETAIL: [&str; 4] = ["cpp", "java", "rust", "python"];

pub struct Derived {
    /// Starter code with empty bodies.
    pub code: String,
    /// The language that the code was derived from, if a name or a type had to be guessed.
    pub guessed_from: Option<&'static str>,
}

/// Starter code in `language`, or `None` if no solution has a signature that it can spell.
pub fn derive(
    language: &dyn Language,
    solutions: &[Source],
    site: &Site,
    wanted: &Wanted,
) -> Option<Derived> {
    // A site that names the entry has no one form of starter code for all languages.
    if site.entry.is_some() {
        return None;
    }
    let (style, target) = (language.function_style()?, language.facts().name);
    let rank = |name| (name != target, BY_DETAIL.iter().position(|own| *own == name));
    let mut solutions: Vec<_> = solutions.iter().collect();
    solutions.sort_by_key(|solution| rank(solution.language_name()));
    for solution in solutions {
        let Ok(reader) = solution.function_style() else { continue };
        let Some(outline) = reader.functions(solution, site) else { continue };
        let Some(offer) = Offer::of(&outline, wanted) else { continue };
        let from = solution.language_name();
        let own = if from == target { Some(solution) } else { None };
        let Some(code) = style.starter_with(&offer, own, site) else { continue };
        // The site's Java has both arrays and lists, where the other languages have one type.
        let is_guess = matches!(from, "rust" | "python") || target == "java" && code.contains("[]");
        let guessed_from = if own.is_none() && is_guess { Some(from) } else { None };
        return Some(Derived { code, guessed_from });
    }
    None
}

#[cfg(test)]
mod tests;
