//! The functions that go into derived starter code, and how each language spells their types.

use xtask_model::signature::{Clues, Type, same_name};

use crate::entry::{Access, CalledFrom, Candidate, Entry, Kind, Outline, SOLUTION};

/// What is known of the problem's functions, to tell them from a solution's other functions.
#[derive(Default)]
pub struct Wanted {
    pub clues: Clues,
    /// The functions that the problem mentions. With `None`, any public function may be the
    /// problem's.
    pub names: Option<Vec<String>>,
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
    pub(crate) fn of(outline: &'a Outline, wanted: &Wanted) -> Option<Self> {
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
