//! Copies an argument or a word from earlier in the input. A lookup with a fresh key nearly always
//! misses, and many methods may only be given a key that is present.

use xtask_model::signature::same_name;

use super::builder::{InputBuilder, Row};
use super::plan::Plan;
use super::shape::Values;
use crate::columns::{Column, Span};
use crate::model::{Branch, Format, Kind, Model, Role, Scope, TOP, Table, Var};

/// The most letters that an extreme word has above its least.
const EXTREME_LETTERS: i128 = 24;

/// Where a variable's values may be copied from. A word is known by its length's variable.
#[derive(Clone)]
pub struct Sources {
    /// The variable of the letters, for a word.
    letters: Option<Var>,
    /// It is part of a call, or of a line under `one of:`.
    is_argument: bool,
    /// The likeliest source, as `foods[i]` is for `food`.
    origin: Option<Var>,
    /// A `?` line names it, so an input may be legal only if it is copied.
    is_promised: bool,
    /// Every variable of its kind, itself included.
    alike: Vec<Var>,
}

/// How one variable gets its values in one input.
#[derive(Clone, Copy)]
enum Habit {
    Fresh,
    Always(Var),
    Sometimes(Var),
    /// Half of the words are long, and repeat the first or the last letter of the alphabet.
    Extreme,
}

/// What is kept while one input is made.
pub struct Recalling {
    /// Whether this input's arguments are copied at all. It is drawn at the first of them.
    copies_arguments: Option<bool>,
    habits: Table<Var, Option<Habit>>,
    latest: Option<Copied>,
    /// For a word's length, where each word ends among the letters, as far as that was needed.
    pub word_ends: Table<Var, Vec<usize>>,
    /// For a scope of letters, the word that its next run spells.
    pub words: Table<Scope, Option<Column>>,
}

#[derive(Clone, Copy)]
struct Copied {
    call: usize,
    source: Var,
    row: usize,
}

impl Recalling {
    pub fn new(model: &Model) -> Self {
        Self {
            copies_arguments: None,
            habits: model.variables.filled(None),
            latest: None,
            word_ends: model.variables.filled(Vec::new()),
            words: model.scopes.filled(None),
        }
    }
}

impl Sources {
    /// `None` unless the variable is an argument, or a word in a list.
    pub fn find(model: &Model, plan: &Plan, var: Var) -> Option<Self> {
        let (letters, branch) = (model.letters_of(var), model.branch_around(var));
        let is_number = |var| model.role_of(var) == Role::Value && !model.is_selector(var);
        let kind = &model.variables[var].kind;
        let is_wanted = match letters {
            Some(_) => model.scope_of(var) != TOP,
            None => branch.is_some() && is_number(var) && !matches!(kind, Kind::Bool | Kind::Char),
        };
        if !is_wanted {
            return None;
        }
        let is_alike = |&other: &Var| {
            let is_of_its_kind = match letters {
                Some(_) => model.letters_of(other).is_some(),
                None => is_number(other) && model.variables[other].kind == *kind,
            };
            is_of_its_kind && !plan.ranges[other].meet(plan.ranges[var]).is_empty()
        };
        let alike: Vec<_> = model.variables.ids().filter(is_alike).collect();
        let origin = branch.and_then(|branch| origin(model, var, branch, &alike));
        let name = name_of(model, var);
        let names_it = |line: &String| {
            let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
            line.trim_start().starts_with('?') && words.any(|word| same_name(word, name))
        };
        let is_promised = model.lines.iter().any(names_it);
        Some(Self { letters, is_argument: branch.is_some(), origin, is_promised, alike })
    }
}

/// The branch that most likely adds items: one that returns nothing, with the most values.
pub fn filler(model: &Model, selector: Var) -> Option<usize> {
    let rank = |&(number, branch): &(usize, &Branch)| {
        let values = model.arguments_of(branch).len();
        (values == 0, branch.has_result, std::cmp::Reverse(values), number)
    };
    model.branches_of(selector).enumerate().min_by_key(rank).map(|(number, _)| number)
}

/// An argument most likely repeats what the constructor's lists or the filler were given.
fn origin(model: &Model, var: Var, branch: &Branch, alike: &[Var]) -> Option<Var> {
    let filler = model.branches_of(branch.selector).nth(filler(model, branch.selector)?)?;
    let is_filler = filler.is_taken == branch.is_taken;
    let mut earlier = alike.to_vec();
    earlier.retain(|&other| match model.branch_around(other) {
        Some(own) => own.is_taken == filler.is_taken && !is_filler,
        None => model.scope_of(other) != TOP,
    });
    if let Some(&namesake) = earlier.iter().find(|&&other| are_namesakes(model, var, other)) {
        return Some(namesake);
    }
    // Several numbers with new names, such as `left` and `right`, are seldom keys.
    let is_key = model.letters_of(var).is_some() || model.arguments_of(branch).len() == 1;
    if is_filler || !is_key {
        return None;
    }
    let of_filler = earlier.iter().find(|&&other| model.branch_around(other).is_some());
    match model.format {
        Format::Calls(_) => of_filler.or(earlier.first()).copied(),
        _ => of_filler.copied(),
    }
}

/// Without its indexes and its `.length`.
fn name_of(model: &Model, var: Var) -> &str {
    model.variables[var].name.split(['[', '.']).next().unwrap_or_default()
}

/// As `food` and `foods[i]` are, or `id` and `userId`.
fn are_namesakes(model: &Model, a: Var, b: Var) -> bool {
    let stem = |var| name_of(model, var).trim_end_matches('s').replace('_', "").to_lowercase();
    let (a, b) = (stem(a), stem(b));
    a == b || a.len().min(b.len()) > 1 && (a.ends_with(&b) || b.ends_with(&a))
}

impl InputBuilder<'_> {
    /// A number that came earlier, or the length of a word whose letters are now settled.
    pub(super) fn recalled(&mut self, var: Var, sources: &Sources, row: &Row) -> Option<i128> {
        if let Some(letters) = sources.letters {
            self.recalling.words[self.model.scope_of(letters)] = None;
        }
        let habit = match self.recalling.habits[var] {
            Some(habit) => habit,
            None => self.draw_habit(sources),
        };
        self.recalling.habits[var] = Some(habit);
        if row.attempt > 0 || self.redrawing.is_counting() {
            return None;
        }
        let source = match habit {
            Habit::Always(source) => source,
            Habit::Sometimes(source) if self.rng.chance(0.5) => source,
            Habit::Extreme if self.rng.chance(0.5) => {
                return self.extreme_word(var, sources.letters?, row);
            }
            _ => return None,
        };
        let at = self.row_to_copy(source, row.place.row)?;
        let Some(letters) = sources.letters else {
            let value = self.columns[source].get(at);
            return if self.domain(var).contains(value) { Some(value) } else { None };
        };
        let original = self.model.letters_of(source)?;
        let span = self.word_span(source, original, at)?;
        self.settle_word(var, letters, self.columns[original].values(span).collect(), row)
    }

    fn draw_habit(&mut self, sources: &Sources) -> Habit {
        let copies_origin = match self.request.shape {
            Some(shape) => shape.fills || sources.is_promised && shape.values == Values::Random,
            None => sources.is_promised && self.rng.chance(0.75),
        };
        if copies_origin && let Some(origin) = sources.origin {
            return Habit::Always(origin);
        }
        if self.request.shape.is_some() {
            return Habit::Fresh;
        }
        let copies = &mut self.recalling.copies_arguments;
        if sources.is_argument && *copies.get_or_insert_with(|| self.rng.chance(0.5)) {
            return match (self.rng.int(0..=7), sources.origin) {
                (3.., Some(origin)) => Habit::Always(origin),
                (1 | 3, _) => Habit::Sometimes(*self.rng.pick(&sources.alike)),
                (2, _) => Habit::Always(*self.rng.pick(&sources.alike)),
                _ => Habit::Fresh,
            };
        }
        if sources.letters.is_none() {
            return Habit::Fresh;
        }
        match self.rng.int(0..=5) {
            0..=3 => Habit::Fresh,
            4 => Habit::Sometimes(*self.rng.pick(&sources.alike)),
            _ => Habit::Extreme,
        }
    }

    /// The arguments of one call come from one row, so that a pair such as (shop, movie) exists.
    fn row_to_copy(&mut self, source: Var, call: usize) -> Option<usize> {
        let last = self.columns[source].len().checked_sub(1)?;
        let is_beside = |copied: &Copied| {
            let is_same_list = self.model.scope_of(copied.source) == self.model.scope_of(source);
            copied.call == call && copied.source != source && is_same_list && copied.row <= last
        };
        let row = match self.recalling.latest.filter(is_beside) {
            Some(copied) => copied.row,
            None => self.rng.int(0..=last),
        };
        self.recalling.latest = Some(Copied { call, source, row });
        Some(row)
    }

    /// Where a word's letters are. `None` if they are yet to be made.
    fn word_span(&mut self, length: Var, letters: Var, row: usize) -> Option<Span> {
        let ends = &mut self.recalling.word_ends[length];
        while ends.len() <= row {
            ends.push(ends.last().unwrap_or(&0) + self.columns[length].get(ends.len()) as usize);
        }
        let start = if row == 0 { 0 } else { ends[row - 1] };
        if ends[row] <= self.columns[letters].len() { Some(start..ends[row]) } else { None }
    }

    fn extreme_word(&mut self, length: Var, letters: Var, row: &Row) -> Option<i128> {
        let (range, alphabet) = (self.ranges[length], self.domain(letters));
        let count = range.hi.min(range.lo + self.rng.int(0..=EXTREME_LETTERS));
        let letter = alphabet.value(*self.rng.pick(&[0, alphabet.last]));
        self.settle_word(length, letters, (0..count).map(|_| letter).collect(), row)
    }

    /// Returns the word's length, if the word is allowed here.
    fn settle_word(&mut self, length: Var, letters: Var, word: Column, row: &Row) -> Option<i128> {
        let (count, alphabet) = (word.len(), self.domain(letters));
        let fits = self.ranges[length].contains(count as i128) && count as u128 <= row.room;
        if !fits || !word.values(0..count).all(|letter| alphabet.contains(letter)) {
            return None;
        }
        self.recalling.words[self.model.scope_of(letters)] = Some(word);
        Some(count as i128)
    }
}
