//! Tells the entry from the helpers beside it, and reads its types.

use anyhow::{Context, Result, bail};
use xtask_model::signature::{
    Clues, Design, Function, Method, Parameter, Passing, Signature, Type, same_name,
};
use xtask_model::site::Site;
use xtask_model::text::wording::{listed, suggestion};

use super::{Declaration, Dialect};

pub enum Entry<'a> {
    Function(&'a Declaration<'a>),
    Class(&'a str, Vec<&'a Declaration<'a>>),
}

pub fn find<'a, D: Dialect>(
    all: &'a [Declaration<'a>],
    site: &Site,
    clues: &Clues,
) -> Result<Entry<'a>> {
    let class_named = |wanted: &str| {
        let name = all.iter().filter_map(|it| it.class).find(|name| same_name(name, wanted))?;
        Some(Entry::Class(name, all.iter().filter(|it| it.class == Some(name)).collect()))
    };
    if let Some(class) = clues.class.as_deref().and_then(class_named) {
        return Ok(class);
    }
    let wanted = clues.entry.as_deref().or(site.entry);
    let is_callable = |it: &&Declaration| {
        !it.is_constructor
            && it.name != "main"
            && it.class.map_or(wanted.is_some(), |class| class == "Solution")
    };
    let mut candidates: Vec<_> = all.iter().filter(is_callable).collect();
    if let Some(wanted) = wanted {
        let nearest = suggestion(wanted, candidates.iter().map(|it| it.name));
        candidates.retain(|it| same_name(it.name, wanted));
        if candidates.is_empty() {
            return class_named(wanted)
                .with_context(|| format!("the entry `{wanted}` is not here{nearest}"));
        }
    }
    narrow(&mut candidates, |it| it.is_public);
    narrow(&mut candidates, |it| Some(it.parameters.len()) == clues.arguments);
    narrow(&mut candidates, |it| !all.iter().any(|caller| calls(caller, it)));
    narrow(&mut candidates, |it| read::<D>(it).is_ok());
    match candidates[..] {
        [entry] => Ok(Entry::Function(entry)),
        [] => {
            let classes = all.iter().filter(|it| it.is_constructor).filter_map(|it| it.class);
            let outermost = classes
                .rev()
                .find(|class| !all.iter().any(|it| it.class != Some(class) && mentions(it, class)));
            outermost.and_then(class_named).context(
                "there is nothing to call: write a class `Solution` with a method, or a class with a constructor (`new --starter` takes the site's code)",
            )
        }
        [first, ..] => bail!(
            "the entry is ambiguous among {}; name it in problem.toml, as in `entry = \"{}\"`",
            listed(candidates.iter().map(|it| it.name)),
            first.name
        ),
    }
}

/// Keeps the candidates that pass `test`, unless none does.
pub fn narrow<T>(candidates: &mut Vec<T>, test: impl Fn(&T) -> bool) {
    if candidates.iter().any(&test) {
        candidates.retain(test);
    }
}

fn mentions(declaration: &Declaration, name: &str) -> bool {
    declaration.body.iter().any(|token| token.text == name)
}

/// A user's own `main` calls the entry, so it is no sign of a helper.
fn calls(caller: &Declaration, callee: &Declaration) -> bool {
    ![callee.name, "main"].contains(&caller.name) && mentions(caller, callee.name)
}

/// Those that a signature was read from.
pub fn declarations_of<'a>(
    all: &'a [Declaration<'a>],
    signature: &Signature,
) -> Vec<&'a Declaration<'a>> {
    let (class, functions) = match signature {
        Signature::Function(function) => ("Solution", vec![function]),
        Signature::Design(design) => {
            let methods = design.methods.iter().flat_map(|it| &it.function);
            (&*design.class, [&design.constructor].into_iter().chain(methods).collect())
        }
    };
    let declaration = |function: &Function| {
        let is_it = |it: &&Declaration| {
            same_name(it.name, &function.name) && it.parameters.len() == function.parameters.len()
        };
        all.iter().filter(is_it).min_by_key(|it| (it.class != Some(class), !it.is_public))
    };
    functions.into_iter().filter_map(declaration).collect()
}

impl Entry<'_> {
    pub fn signature<D: Dialect>(&self) -> Result<Signature> {
        let (class, members) = match self {
            Self::Function(entry) => {
                return Ok(Signature::Function(with_changed_parameter(read::<D>(entry)?)));
            }
            Self::Class(class, members) => (class, members),
        };
        let (mut constructors, mut methods): (Vec<_>, Vec<_>) =
            members.iter().copied().partition(|it| it.is_constructor);
        narrow(&mut constructors, |it| it.is_public);
        // Of two methods with one name, a case calls the first.
        methods.sort_by_key(|it| !it.is_public);
        let implicit = Declaration { name: class, is_constructor: true, ..Declaration::default() };
        let method = |it: &Declaration| Method {
            name: it.name.into(),
            function: if it.is_public || D::HAS_REFLECTION {
                read::<D>(it).map_err(|error| format!("{error:#}"))
            } else {
                Err(format!("line {}: `{}` is not public", it.line, it.name))
            },
        };
        Ok(Signature::Design(Design {
            class: (*class).into(),
            constructor: read::<D>(constructors.first().unwrap_or(&&implicit))?,
            methods: methods.iter().copied().map(method).collect(),
        }))
    }
}

fn read<D: Dialect>(declaration: &Declaration) -> Result<Function> {
    let Declaration { name, line, .. } = declaration;
    let read_type = |spelled: &str, what: String| {
        D::read_type(spelled).with_context(|| {
            format!(
                "line {line}: {what} of `{name}`: the type `{spelled}` is not supported; use {}",
                D::SUPPORTED
            )
        })
    };
    let parameter = |(name, spelled): &(&str, String)| {
        let ty = read_type(spelled, format!("argument `{name}`"))?;
        Ok(Parameter { name: (*name).into(), ty, passing: Passing::Owned })
    };
    Ok(Function {
        name: (*name).into(),
        parameters: declaration.parameters.iter().map(parameter).collect::<Result<_>>()?,
        returns: if declaration.is_constructor {
            Type::Unit
        } else {
            read_type(&declaration.returns, "the result".into())?
        },
    })
}

/// These languages do not say which argument holds the answer. If any does, it is the first list.
fn with_changed_parameter(mut function: Function) -> Function {
    let can_change =
        |it: &&mut Parameter| matches!(it.ty, Type::Vec(_) | Type::List | Type::Tree | Type::Any);
    if let Some(first) = function.parameters.iter_mut().find(can_change) {
        first.passing = Passing::Open;
    }
    function
}
