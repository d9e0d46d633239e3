//! Finds the entry, which is the function or class that the cases call, in any language.
//!
//! Each language lists a source's functions as an [`Outline`]. In this one, `solve` is the entry,
//! because it calls `visit`:
//!
//! ```python
//! class Solution:
//!     def visit(self, node): ...
//!     def solve(self, root): return self.visit(root)
//! ```

use anyhow::{Result, anyhow, bail};
use xtask_model::signature::{Clues, Design, Function, Method, Signature, Type, same_name};
use xtask_model::text::wording::{listed, suggestion};

use crate::adapter::{self, NEEDS_ADAPTER};

/// The class whose function a site calls.
pub const SOLUTION: &str = "Solution";

pub struct Outline {
    pub candidates: Vec<Candidate>,
    /// The classes that another class uses, as a trie does its node.
    pub inner_classes: Vec<String>,
    /// What to write in this language so that there is something to call.
    pub advice: &'static str,
}

/// A function at the top of a file, or a member of a class.
pub struct Candidate {
    pub class: Option<String>,
    pub name: String,
    pub kind: Kind,
    pub line: usize,
    pub access: Access,
    pub called_from: CalledFrom,
    pub parameter_count: usize,
    /// The function with its types, or why no driver can call it.
    pub function: Result<Function, String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Constructor,
    /// A Rust function that takes no `self`. Only this kind can be an entry in Rust.
    Function,
    /// A Rust function that takes `self`. A design problem's cases can call it.
    Method,
    /// Any function of the other languages, where an entry is a method too.
    FunctionOrMethod,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    #[default]
    Public,
    /// Not public, though a driver can call it: Java's default access, or a Python name with a
    /// leading underscore.
    Internal,
    Private,
}

/// Where a function is called from. Recursion and calls from the user's `main` do not count.
#[derive(Clone, Copy, PartialEq)]
pub enum CalledFrom {
    Nowhere,
    Outside,
    OwnClass,
}

pub enum Entry<'a> {
    Function(&'a Candidate),
    /// `name` is what the cases call the class, which differs for an adapter.
    Design {
        name: String,
        members: Vec<&'a Candidate>,
    },
}

impl Candidate {
    fn can_be_entry(&self) -> bool {
        matches!(self.kind, Kind::Function | Kind::FunctionOrMethod) && self.name != "main"
    }

    fn can_be_method(&self) -> bool {
        matches!(self.kind, Kind::Method | Kind::FunctionOrMethod)
    }

    fn as_method(&self) -> Method {
        let function = match self.access {
            Access::Private => Err(format!("line {}: `{}` is not public", self.line, self.name)),
            _ => self.function.clone(),
        };
        Method { name: self.name.clone(), function }
    }

    fn read(&self) -> Result<Function> {
        self.function.clone().map_err(|why| anyhow!(why))
    }
}

impl Outline {
    /// `site_entry` is the function that the site always calls, if there is one.
    pub fn find(&self, clues: &Clues, site_entry: Option<&str>) -> Result<Entry<'_>> {
        if clues.entry.as_deref() == Some(adapter::CLASS) {
            return self.adapter(clues);
        }
        if let Some(wanted) = &clues.entry {
            return self.named(wanted, clues).ok_or_else(|| {
                let nearest = self.nearest(wanted);
                anyhow!("`entry` in problem.toml is `{wanted}`, which is not here{nearest}")
            });
        }
        if let Some(design) = clues.class.as_deref().and_then(|class| self.design(class)) {
            return Ok(design);
        }
        if let Some(wanted) = site_entry {
            let missing = || anyhow!("the entry `{wanted}` is not here{}", self.nearest(wanted));
            return self.named(wanted, clues).ok_or_else(missing);
        }
        let mut members = self.members(SOLUTION);
        let is_design = takes_arguments_to_construct(&members);
        members.retain(|member| member.can_be_entry());
        if is_design || members.is_empty() {
            return self.outermost_design();
        }
        match likeliest(members, clues)[..] {
            [entry] => Ok(Entry::Function(entry)),
            ref several => bail!(ambiguous(several.iter().map(|each| &*each.name).collect())),
        }
    }

    pub fn members(&self, class: &str) -> Vec<&Candidate> {
        self.candidates.iter().filter(|each| each.class.as_deref() == Some(class)).collect()
    }

    fn named(&self, wanted: &str, clues: &Clues) -> Option<Entry<'_>> {
        let is_wanted = |each: &&Candidate| {
            each.can_be_entry()
                && same_name(&each.name, wanted)
                && each.class.as_deref().is_none_or(|class| class == SOLUTION)
        };
        match likeliest(self.candidates.iter().filter(is_wanted).collect(), clues).first() {
            Some(entry) => Some(Entry::Function(entry)),
            None => self.design(wanted),
        }
    }

    fn nearest(&self, wanted: &str) -> String {
        let functions = self.candidates.iter().map(|each| &*each.name);
        let classes = self.candidates.iter().filter_map(|each| each.class.as_deref());
        suggestion(wanted, functions.chain(classes))
    }

    fn design(&self, wanted: &str) -> Option<Entry<'_>> {
        let is_method = |each: &&Candidate| each.can_be_method();
        let mut classes = self.candidates.iter().filter(is_method).flat_map(|each| &each.class);
        let class = classes.find(|class| same_name(class, wanted))?;
        Some(Entry::Design { name: class.clone(), members: self.members(class) })
    }

    fn outermost_design(&self) -> Result<Entry<'_>> {
        let constructors = self.candidates.iter().filter(|each| each.kind == Kind::Constructor);
        let mut classes: Vec<_> = constructors.filter_map(|each| each.class.as_deref()).collect();
        classes.dedup();
        classes.retain(|class| self.design(class).is_some());
        prefer(&mut classes, |class| *class == SOLUTION);
        prefer(&mut classes, |class| self.inner_classes.iter().all(|inner| inner != class));
        match classes[..] {
            [class] => Ok(Entry::Design { name: class.into(), members: self.members(class) }),
            [] => bail!(
                "there is nothing to call: write {} (`new --starter` takes the site's code); \
                 {NEEDS_ADAPTER}",
                self.advice
            ),
            _ => bail!(ambiguous(classes)),
        }
    }

    fn adapter(&self, clues: &Clues) -> Result<Entry<'_>> {
        let members = self.members(adapter::CLASS);
        let mut public = members.clone();
        public.retain(|member| member.kind != Kind::Constructor);
        prefer(&mut public, |member| member.access == Access::Public);
        let has_cases = clues.arguments.is_some();
        match (&public[..], &clues.class) {
            ([], _) => bail!("it needs a class `Adapter` with a public method"),
            (_, Some(class)) => Ok(Entry::Design { name: class.clone(), members }),
            ([entry], None) if entry.can_be_entry() && !takes_arguments_to_construct(&members) => {
                Ok(Entry::Function(entry))
            }
            ([_, _, ..], None) if has_cases => bail!(
                "`Adapter` must have one public method for the cases to call, and it has {}",
                listed(public.iter().map(|member| &member.name))
            ),
            _ => Ok(Entry::Design { name: adapter::CLASS.into(), members }),
        }
    }
}

impl Entry<'_> {
    pub fn signature(&self) -> Result<Signature> {
        let (class, members) = match self {
            Self::Function(entry) => return Ok(Signature::Function(entry.read()?)),
            Self::Design { name, members } => (name.clone(), members),
        };
        // Of two members with one name, a case calls the first.
        let mut members = members.clone();
        members.sort_by_key(|member| member.access);
        let constructor = match members.iter().find(|member| member.kind == Kind::Constructor) {
            Some(constructor) => constructor.read()?,
            None => Function { name: class.clone(), parameters: Vec::new(), returns: Type::Unit },
        };
        let methods = members
            .iter()
            .filter(|member| member.can_be_method())
            .map(|member| member.as_method())
            .collect();
        Ok(Signature::Design(Design { class, constructor, methods }))
    }
}

fn takes_arguments_to_construct(members: &[&Candidate]) -> bool {
    let constructors = members.iter().filter(|member| member.kind == Kind::Constructor);
    constructors.map(|constructor| constructor.parameter_count).min().is_some_and(|count| count > 0)
}

/// The candidates that look most like an entry. The strongest sign is tested first.
fn likeliest<'a>(mut candidates: Vec<&'a Candidate>, clues: &Clues) -> Vec<&'a Candidate> {
    prefer(&mut candidates, |each| each.called_from != CalledFrom::OwnClass);
    prefer(&mut candidates, |each| each.access == Access::Public);
    prefer(&mut candidates, |each| Some(each.parameter_count) == clues.arguments);
    prefer(&mut candidates, |each| each.called_from == CalledFrom::Nowhere);
    prefer(&mut candidates, |each| each.function.is_ok());
    candidates
}

/// Keeps the candidates that pass `test`, unless none does.
fn prefer<T>(candidates: &mut Vec<T>, test: impl Fn(&T) -> bool) {
    if candidates.iter().any(&test) {
        candidates.retain(test);
    }
}

fn ambiguous(names: Vec<&str>) -> String {
    format!(
        "the entry is ambiguous among {}; name it in problem.toml, as in `entry = \"{}\"`",
        listed(&names),
        names[0]
    )
}
