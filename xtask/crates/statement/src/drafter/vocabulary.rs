//! The values of an input, under the names that a statement gives them.

use xtask_constraints::syntax::{Path, Step};

use crate::regex;

const LETTERS: [&str; 4] = ["i", "j", "k", "l"];

/// An argument, a named part of one, or a name in a layout.
#[derive(Clone, Default)]
pub struct Variable {
    pub name: String,
    /// How many indexes lead to one number or one string.
    pub dimensions: usize,
    pub is_text: bool,
    /// The most decimals that an example gives it.
    pub decimals: u32,
    /// Whether the name alone stands for many values: a named part, or a name in a repeat.
    pub repeats: bool,
    /// What the statement calls its first index.
    pub first_index: isize,
    /// Whether its rows are short records, such as points, and not rows of a grid.
    pub has_records: bool,
}

#[derive(Default)]
pub struct Vocabulary {
    pub variables: Vec<Variable>,
    pub is_stdin: bool,
    /// Spellings that stand for one or more paths, such as `Node.val`.
    pub synonyms: Vec<(String, Vec<String>)>,
    /// A design problem's.
    pub methods: Vec<String>,
    pub trees: Vec<String>,
    pub linked_lists: Vec<String>,
}

/// A value as one phrase names it.
#[derive(Clone)]
pub struct Mention<'a> {
    pub variable: &'a Variable,
    pub indexes: Vec<Index>,
    pub is_length: bool,
}

/// What a statement writes between brackets.
#[derive(Clone, PartialEq)]
pub enum Index {
    Letter(String),
    Number(isize),
    /// Such as `i+1`, which a path cannot have.
    Expression(String),
}

impl Index {
    fn of(text: &str) -> Self {
        let text = text.replace(' ', "");
        match text.parse() {
            Ok(number) => Self::Number(number),
            Err(_) if regex!(r"^[A-Za-z]\w*$").is_match(&text) => Self::Letter(text),
            Err(_) => Self::Expression(text),
        }
    }

    /// The letter for the index at this depth.
    pub fn usual(depth: usize) -> Self {
        Self::Letter(LETTERS[depth.min(LETTERS.len() - 1)].into())
    }

    /// Whether it stands for every position, as `i` does and `N` does not.
    pub fn is_running(&self) -> bool {
        matches!(self, Self::Letter(letter) if regex!("^[a-z]$").is_match(letter))
    }
}

impl Vocabulary {
    pub fn variable(&self, name: &str) -> Option<&Variable> {
        self.variables.iter().find(|variable| variable.name == name)
    }

    /// What `points[i][0]`, `A[i]`, `Ai` or `x[1]` refers to. Several, for the `x[i]` of `x1 x2`.
    pub fn mentions(&self, spelling: &str) -> Option<Vec<Mention<'_>>> {
        if let Some((_, paths)) = self.synonyms.iter().find(|(known, _)| known == spelling) {
            return paths.iter().map(|path| self.mention(path)).collect();
        }
        if let Some(mention) = self.mention(spelling) {
            return Some(vec![mention]);
        }
        if !self.is_stdin || !regex!(r"^\w+(?:\[[a-z]\])*(?:\.length)?$").is_match(spelling) {
            return None;
        }
        let (stem, _) = spelling.split_once('[').unwrap_or((spelling, ""));
        let is_numbered = |variable: &&Variable| {
            variable.name.strip_prefix(stem).is_some_and(|rest| rest.parse::<u32>().is_ok())
        };
        let is_length = spelling.ends_with(".length");
        let family = self.variables.iter().filter(is_numbered);
        let family: Vec<_> =
            family.map(|variable| Mention { is_length, ..Mention::whole(variable) }).collect();
        if family.is_empty() { None } else { Some(family) }
    }

    fn mention(&self, spelling: &str) -> Option<Mention<'_>> {
        let found = regex!(r"^(\w+'?)((?:\[[^\[\]]+\])*)(\.length)?$").captures(spelling)?;
        let (name, is_length) = (&found[1], found.get(3).is_some());
        if self.is_stdin
            && let Some(variable) =
                self.variable(&format!("{name}{}", found[2].replace(['[', ']', ' '], "")))
        {
            return Some(Mention { is_length, ..Mention::whole(variable) });
        }
        let mut indexes: Vec<_> =
            found[2].split(['[', ']']).filter(|index| !index.is_empty()).map(Index::of).collect();
        if let Some(variable) = self.variable(name) {
            return Some(Mention { variable, indexes, is_length });
        }
        // A subscript that was copied as plain text: `ui`, `A1`.
        let found = regex!(r"^(\w+?)_?([ijk1N]|ij)$").captures(name)?;
        let variable = self.variable(&found[1])?;
        if !variable.repeats && (variable.dimensions == 0 || !self.is_stdin) {
            return None;
        }
        if self.is_stdin {
            indexes.splice(..0, found[2].chars().map(|index| Index::of(&index.to_string())));
        }
        Some(Mention { variable, indexes, is_length })
    }
}

impl<'a> Mention<'a> {
    /// The value by its name alone.
    pub fn whole(variable: &'a Variable) -> Self {
        Self { variable, indexes: Vec::new(), is_length: false }
    }

    /// `None` if it has an index that a path cannot.
    fn down_to(&self, depth: usize) -> Option<Path> {
        let mut path = Path::named(&self.variable.name);
        for at in 0..depth {
            path.steps.push(match self.indexes.get(at).cloned().unwrap_or(Index::usual(at)) {
                Index::Letter(letter) => Step::Each(letter),
                Index::Number(number) => Step::At(number),
                Index::Expression(_) => return None,
            });
        }
        Some(path)
    }

    /// A layout's names need no index for the repeats around them.
    pub fn in_layout(mut self) -> Self {
        self.indexes = (0..self.variable.dimensions).map(Index::usual).collect();
        self
    }

    /// As it was written, in the file's spelling.
    pub fn path(&self) -> Option<Path> {
        let path = self.down_to(self.indexes.len())?;
        Some(if self.is_length { path.length() } else { path })
    }

    /// Each of its numbers or strings.
    pub fn each(&self) -> Option<Path> {
        if self.is_length {
            return self.path();
        }
        self.down_to(self.variable.dimensions.max(self.indexes.len()))
    }

    pub fn length(&self) -> Option<Path> {
        let Variable { is_text, dimensions, .. } = *self.variable;
        let depth =
            if is_text { dimensions } else { self.indexes.len().min(dimensions.saturating_sub(1)) };
        Some(self.down_to(depth)?.length())
    }

    /// The list that "distinct" or "sorted" is about. `names_items` is for "the elements of ...".
    pub fn list(&self, names_items: bool) -> Option<Path> {
        let Variable { is_text, dimensions, has_records, .. } = *self.variable;
        match self.indexes.len() {
            0 if dimensions > 1 && !has_records && !is_text && names_items => self.each(),
            0 => self.down_to(0),
            given if given < dimensions && names_items && !has_records => self.path(),
            1 => self.down_to(0),
            _ => self.path(),
        }
    }
}
