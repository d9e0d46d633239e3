//! The variables and scopes of an input, from a signature or a layout.
//!
//! The statements have a say: they tell which lists have parts, and which strings are a choice.

use anyhow::{Result, bail, ensure};
use xtask_model::signature::{Function, Signature, Type};

use super::Compiler;
use crate::model::{
    Calls, Expr, Form, Kind, List, Method, Notation, Role, ScopeId, TOP, Test, Var, Whole,
};
use crate::range::Range;
use crate::syntax::{
    Chain, Comparison, Content, Entry, Item, Path, Property, Set, Statement, Step, Term,
};

/// How many decimals a function's float gets.
const DECIMALS: u32 = 5;

/// The paths that lead to one value. A named part has several, its own name first.
type Spellings = Vec<Path>;

fn spelled(name: &str) -> Path {
    Path { name: name.trim_start_matches("r#").into(), steps: Vec::new() }
}

fn extended(spellings: &[Path], step: &Step) -> Spellings {
    let extend = |path: &Path| Path {
        name: path.name.clone(),
        steps: path.steps.iter().chain([step]).cloned().collect(),
    };
    spellings.iter().map(extend).collect()
}

fn next_letter(spellings: &[Path]) -> Step {
    Step::Each(["i", "j", "k", "l"][spellings[0].steps.len().min(3)].into())
}

impl Compiler<'_> {
    pub(super) fn whole_of(&mut self, signature: &Signature) -> Whole {
        let design = match signature {
            Signature::Function(function) => {
                return Whole::Arguments(self.arguments(function, TOP));
            }
            Signature::Design(design) => design,
        };
        let constructor = self.arguments(&design.constructor, TOP);
        let (count, scope) = self.scope("calls".into(), TOP);
        self.declare("calls", Form::Scalar(count));
        let functions: Vec<_> = design.methods.iter().flat_map(|it| &it.function).collect();
        let method = self.variable("the method".into(), scope, Kind::Integer, Role::Value);
        self.model.variables[method].choices = Some(((0..functions.len() as i128).collect(), 0));
        let mut methods = Vec::new();
        for (index, function) in functions.into_iter().enumerate() {
            let (is_called, own) = self.scope(format!("calls({})", function.name), scope);
            self.relate(Expr::Var(is_called), Test::Equal, Expr::Is(method, index as i128));
            self.method = Some(index);
            let arguments = self.arguments(function, own);
            methods.push(Method { name: function.name.clone(), is_called, arguments });
        }
        self.method = None;
        Whole::Calls(Calls { class: design.class.clone(), constructor, count, method, methods })
    }

    fn arguments(&mut self, function: &Function, scope: ScopeId) -> Vec<Form> {
        let mut forms = Vec::new();
        for parameter in &function.parameters {
            let form = self.form(&parameter.ty, &[spelled(&parameter.name)], scope);
            self.declare(&parameter.name, form.clone());
            forms.push(form);
        }
        forms
    }

    /// A new scope, after the variable for its length.
    fn scope(&mut self, length_name: String, parent: ScopeId) -> (Var, ScopeId) {
        let length = self.variable(length_name, parent, Kind::Integer, Role::Length);
        self.model.scopes.push(Some((parent, length)));
        (length, self.model.scopes.len() - 1)
    }

    fn index(&mut self, scope: ScopeId) -> Var {
        self.variable("the index".into(), scope, Kind::Integer, Role::Index)
    }

    fn form(&mut self, ty: &Type, spellings: &[Path], scope: ScopeId) -> Form {
        let (kind, limits) = match ty {
            Type::Int { min, max, .. } => (Kind::Integer, Range::new(*min, *max)),
            Type::Float { .. } => (Kind::Real { decimals: DECIMALS }, Range::ALL),
            Type::Bool => (Kind::Bool, Range::ALL),
            Type::Char => (Kind::Char, Range::ALL),
            Type::String => match self.words_for(spellings) {
                Some(words) => (Kind::Word(words), Range::ALL),
                None => return self.list(&Type::Char, spellings, scope, Notation::Text),
            },
            Type::Vec(item) => {
                return match self.parts_of(spellings) {
                    Some(names) => self.tuple(item, &names, spellings, scope),
                    None => self.list(item, spellings, scope, Notation::Brackets),
                };
            }
            Type::List => return self.list(&Type::I32, spellings, scope, Notation::Brackets),
            Type::Tree => {
                let name = "the depth".into();
                // The list is about to take the next scope.
                let depth =
                    self.variable(name, self.model.scopes.len(), Kind::Integer, Role::Depth);
                return self.list(&Type::I32, spellings, scope, Notation::Tree { depth });
            }
            _ => (Kind::Integer, Range::ALL),
        };
        let var = self.variable(spellings[0].to_string(), scope, kind, Role::Value);
        self.model.variables[var].limits = limits;
        Form::Scalar(var)
    }

    fn list(
        &mut self,
        item: &Type,
        spellings: &[Path],
        scope: ScopeId,
        notation: Notation,
    ) -> Form {
        let (length, inner) = self.scope(format!("{}.length", spellings[0]), scope);
        let index = self.index(inner);
        let item = self.form(item, &extended(spellings, &next_letter(spellings)), inner);
        Form::List(Box::new(List { length, index, item, notation }))
    }

    fn tuple(&mut self, item: &Type, names: &[String], spellings: &[Path], scope: ScopeId) -> Form {
        let part = |(index, name): (usize, &String)| {
            let mut own = extended(spellings, &Step::At(index as isize));
            if name.is_empty() {
                return self.form(item, &own, scope);
            }
            own.insert(0, spelled(name));
            let form = self.form(item, &own, scope);
            self.declare(name, form.clone());
            form
        };
        Form::Tuple(names.iter().enumerate().map(part).collect())
    }

    fn statements(&self) -> impl Iterator<Item = &Statement> {
        self.file.statements.iter().map(|(_, statement)| statement)
    }

    /// Whether the two agree for as far as both go.
    fn overlaps(&self, a: &Path, b: &Path) -> bool {
        let agree = |pair: (&Step, &Step)| match pair {
            (Step::Each(_), Step::Each(_) | Step::At(_)) | (Step::At(_), Step::Each(_)) => true,
            (a, b) => a == b,
        };
        self.is_same_name(&a.name, &b.name) && a.steps.iter().zip(&b.steps).all(agree)
    }

    /// The steps that `path` takes beyond the value, if it goes through it.
    fn beyond<'p>(&self, path: &'p Path, spellings: &[Path]) -> Option<&'p [Step]> {
        let own = spellings.iter().find(|own| self.overlaps(path, own))?;
        path.steps.get(own.steps.len()..)
    }

    fn is_mentioned(&self, spellings: &[Path], wanted: impl Fn(&[Step]) -> bool) -> bool {
        let mut paths = self.statements().flat_map(|statement| statement.paths());
        paths.any(|path| self.beyond(path, spellings).is_some_and(&wanted))
    }

    /// The names of a list's parts. They are empty if it has a fixed length and numbered parts.
    fn parts_of(&self, spellings: &[Path]) -> Option<Vec<String>> {
        let named = self.statements().find_map(|statement| match statement {
            Statement::Parts(path, names) if self.beyond(path, spellings)?.is_empty() => {
                Some(names)
            }
            _ => None,
        });
        let is_length = |term: &&Term| matches!(term, Term::Path(path) if self.beyond(path, spellings) == Some(&[Step::Length]));
        let fixed_length = |statement: &Statement| match statement {
            Statement::Chain(Chain { groups, links })
                if links.iter().all(|it| *it == Comparison::Equal) =>
            {
                groups.iter().flatten().find(is_length)?;
                groups.iter().flatten().find_map(|term| match term.constant() {
                    Some(length @ 1..=16) => Some(vec![String::new(); length as usize]),
                    _ => None,
                })
            }
            _ => None,
        };
        let is_numbered = self.is_mentioned(spellings, |rest| matches!(rest, [Step::At(1..), ..]));
        named.cloned().or_else(|| self.statements().filter(|_| is_numbered).find_map(fixed_length))
    }

    /// The words that a string is one of. A choice of letters for one with a length is not that.
    fn words_for(&self, spellings: &[Path]) -> Option<Vec<String>> {
        let is_about = |path: &Path| spellings.iter().any(|own| self.overlaps(path, own));
        let (paths, words) = self.statements().find_map(|statement| match statement {
            Statement::In(paths, Set::Words(words)) if paths.iter().any(is_about) => {
                Some((paths, words))
            }
            _ => None,
        })?;
        let is_of_letters =
            paths.iter().any(|it| self.beyond(it, spellings).is_some_and(|it| !it.is_empty()))
                && self.is_mentioned(spellings, |rest| rest.last() == Some(&Step::Length));
        let mut words = words.clone();
        words.sort();
        words.dedup();
        (!is_of_letters).then_some(words)
    }

    pub(super) fn block(&mut self, entries: &[Entry], scope: ScopeId) -> Result<Vec<Form>> {
        let mut forms = Vec::new();
        for Entry { line, content } in entries {
            self.line = *line;
            forms.push(match content {
                Content::Items(items) => {
                    let items = items.iter().map(|item| self.item(item, scope));
                    Form::Tuple(items.collect::<Result<_>>()?)
                }
                Content::Until { .. } | Content::OneOf(_) => bail!("this layout is not supported"),
                Content::Repeat { count, body } => {
                    let count = self.count(count, scope)?;
                    let (length, inner) = self.scope("the number of repeats".into(), scope);
                    self.relate(Expr::Var(length), Test::Equal, count.clone());
                    let (index, item) = (self.index(inner), Form::Tuple(self.block(body, inner)?));
                    Form::List(
                        List { length, index, item, notation: Notation::Lines(count) }.into(),
                    )
                }
            });
        }
        Ok(forms)
    }

    /// A count can use only what has been read by then.
    fn count(&mut self, term: &Term, scope: ScopeId) -> Result<Expr> {
        let count = self.whole_number(term)?;
        for var in count.variables() {
            let variable = &self.model.variables[var];
            let is_in_view =
                self.model.is_inside(scope, variable.scope) && variable.role != Role::Total;
            ensure!(
                is_in_view,
                "`{}` repeats elsewhere, so it cannot be a count here",
                variable.name
            );
        }
        Ok(count)
    }

    fn item(&mut self, item: &Item, scope: ScopeId) -> Result<Form> {
        let (name, count) = match item {
            Item::Literal(word) => return Ok(Form::Fixed(word.parse()?)),
            Item::Grid(..) => bail!("this layout is not supported"),
            Item::One(name) => (name, None),
            Item::Many(name, count) => (name, Some(self.count(count, scope)?)),
        };
        ensure!(!self.is_known(name), "the layout has `{name}` twice; rename one");
        let spellings = vec![spelled(name)];
        let each = if count.is_some() {
            extended(&spellings, &next_letter(&spellings))
        } else {
            spellings.clone()
        };
        let decimals = self.decimals_of(name);
        let ty = match decimals {
            _ if self.is_word(&each) => Type::String,
            0 => Type::Any,
            _ => Type::Float { name: "f64" },
        };
        let form = match count {
            None => self.form(&ty, &spellings, scope),
            Some(count) => {
                let form = self.list(&ty, &spellings, scope, Notation::Spaced(count.clone()));
                self.relate(Expr::Var(form.variables()[0]), Test::Equal, count);
                form
            }
        };
        for var in form.variables() {
            if let Kind::Real { decimals: own } = &mut self.model.variables[var].kind {
                *own = decimals;
            }
        }
        self.declare(name, form.clone());
        Ok(form)
    }

    fn is_word(&self, spellings: &[Path]) -> bool {
        let has_letters = |statement: &Statement| {
            matches!(statement, Statement::In(paths, Set::Characters(_) | Set::Words(_))
                if paths.iter().any(|path| path.name == spellings[0].name))
        };
        self.declared(&spellings[0].name).any(|property| *property == Property::Word)
            || self.statements().any(has_letters)
            || self.is_mentioned(spellings, |rest| rest.last() == Some(&Step::Length))
    }

    /// The most decimals in a bound of this name.
    fn decimals_of(&self, name: &str) -> u32 {
        let is_it = |term: &Term| matches!(term, Term::Path(path) if path.name == name && !path.steps.contains(&Step::Length));
        let decimals = self.statements().filter_map(|statement| match statement {
            Statement::Chain(Chain { groups, .. }) if groups.iter().flatten().any(is_it) => {
                groups.iter().flatten().map(Term::decimals).max()
            }
            _ => None,
        });
        let declared = self.declared(name).filter_map(|property| match property {
            Property::Real { decimals } => Some(*decimals),
            _ => None,
        });
        decimals.chain(declared).max().unwrap_or(0)
    }

    fn declared(&self, name: &str) -> impl Iterator<Item = &Property> {
        self.statements().filter_map(move |statement| match statement {
            Statement::Is(subjects, property)
                if subjects.iter().flatten().any(|path| path.name == name) =>
            {
                Some(property)
            }
            _ => None,
        })
    }
}
