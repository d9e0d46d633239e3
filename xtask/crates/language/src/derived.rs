//! Blank starter code from a finished solution, in the same language or in another.
//!
//! Only the names and types of the problem's own functions are taken, and the code is written
//! anew. So nothing shows how the solution works.

use xtask_model::signature::{Clues, Type, same_name};
use xtask_model::site::Site;

use crate::entry::{Access, CalledFrom, Candidate, Entry, Kind, Outline, SOLUTION};
use crate::{Language, Source};

/// The languages in order of how much their signatures say. Rust loses the capitals of a name.
/// Python has neither the width of an integer nor a type for characters.
const BY_DETAIL: [&str; 4] = ["cpp", "java", "rust", "python"];

/// What is known of the problem's functions, to tell them from a solution's other functions.
#[derive(Default)]
pub struct Wanted {
    pub clues: Clues,
    /// The functions that the problem mentions. With `None`, any public function may be the
    /// problem's.
    pub names: Option<Vec<String>>,
}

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

/// The functions that a solution offers to the judge.
pub struct Offer<'a> {
    pub class: &'a str,
    /// Whether the judge makes an object of the class, and calls its methods.
    pub is_design: bool,
    /// Any constructor comes first.
    pub members: Vec<&'a Candidate>,
}

impl<'a> Offer<'a> {
    fn of(outline: &'a Outline, wanted: &Wanted) -> Option<Self> {
        let is_wanted = |member: &Candidate| match &wanted.names {
            _ if member.access == Access::Private || member.name.starts_with('_') => false,
            Some(names) => names.iter().any(|name| same_name(name, &member.name)),
            None => member.called_from != CalledFrom::OwnClass,
        };
        let (class, is_design) = match outline.find(&wanted.clues, None) {
            Ok(Entry::Function(entry)) => {
                return Some(Self { class: SOLUTION, is_design: false, members: vec![entry] });
            }
            Ok(Entry::Design { members, .. }) => (members.first()?.class.as_deref()?, true),
            // No entry was found, so the judge calls these functions from code of its own.
            Err(_) => {
                let mut all = outline.candidates.iter();
                let first =
                    all.find(|each| is_wanted(each) && each.called_from != CalledFrom::OwnClass)?;
                let class = first.class.as_deref()?;
                (class, class != SOLUTION)
            }
        };
        let mut members = outline.members(class);
        members.retain(|member| match member.kind {
            Kind::Constructor => is_design,
            _ => is_wanted(member),
        });
        // The solution may overload the problem's function, with more parameters or less access.
        let mut kept = members.clone();
        kept.retain(|member| {
            let namesakes = members.iter().filter(|other| other.name == member.name);
            let best = namesakes.min_by_key(|other| (other.access, other.parameter_count));
            best.is_some_and(|best| std::ptr::eq(*best, *member))
        });
        kept.sort_by_key(|member| member.kind != Kind::Constructor);
        if kept.last()?.kind == Kind::Constructor {
            return None;
        }
        Some(Self { class, is_design, members: kept })
    }
}

/// How the site's starter code in one language writes each type.
pub struct Spelling {
    pub unit: &'static str,
    pub boolean: &'static str,
    pub character: &'static str,
    pub string: &'static str,
    pub int: &'static str,
    pub long: &'static str,
    pub float: &'static str,
    pub list: &'static str,
    pub tree: &'static str,
    /// What goes before and after the type of the items.
    pub vec: [&'static str; 2],
}

impl Spelling {
    /// `None` for a type that no starter code has.
    pub fn of(&self, ty: &Type) -> Option<String> {
        let name = match ty {
            Type::Unit => self.unit,
            Type::Bool => self.boolean,
            Type::Char => self.character,
            Type::String => self.string,
            Type::Int { max, .. } if *max == i64::MAX.into() => self.long,
            // An older solution may have an unsigned type, which the site no longer uses.
            Type::Int { .. } => self.int,
            Type::Float { .. } => self.float,
            Type::List => self.list,
            Type::Tree => self.tree,
            Type::Vec(item) => return Some(self.vec.join(&self.of(item)?)),
            Type::Optional(_) | Type::Any => return None,
        };
        Some(name.into())
    }
}

/// `getMin` for `get_min`, as LeetCode spells a Rust name in the other languages.
pub fn camel_case(name: &str) -> String {
    let mut words = name.trim_start_matches("r#").split('_');
    let mut joined = words.next().unwrap_or_default().to_owned();
    for word in words {
        let mut letters = word.chars();
        joined.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        joined.extend(letters);
    }
    joined
}

#[cfg(test)]
mod tests;
