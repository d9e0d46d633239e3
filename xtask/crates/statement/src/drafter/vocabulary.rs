//! The values of an input, under the names that a statement gives them.

use xtask_constraints::syntax::{Path, Step, Term};

use super::lines;
use super::samples::Samples;
use crate::pattern::patterns;

/// `Claims::values_of` gives a float in billionths.
const FLOAT_UNIT: i128 = 1_000_000_000;

const LETTERS: [&str; 4] = ["i", "j", "k", "l"];

patterns! {
    ONE_NAME, like "i": r"^[A-Za-z]\w*$";
    LAST_INDEX, like "n-1": r"^(?:[mn]|[\w\[\]]+\.length)-1$";
    LOWERCASE_LETTER, like "j": "^[a-z]$";
    ONLY_NUMBERS, like "[1, 2]": r"^[-\d\s,\[\]]*\d[\s\]]*$";
    MINUS_ONE, like "-1": r"-1\b";
    DESCRIBED_NAME, like "점수가 담긴 정수 배열 scores":
        r"((?:[가-힣]+ ){1,7}?)(?:\d차원 )?(?:(?:정수|자연수|문자열|배열|리스트) )*([A-Za-z]\w*)";
    DESCRIBING_VERB, like "점수가 담긴 ":
        r"(?:[을를이가] (?:나타내는|의미하는|담은|담긴|담고 있는)|인) $";
    PATH_WITH_LETTERS, like "x[i]": r"^\w+(?:\[[a-z]\])*(?:\.length)?$";
    NAME_INDEXES_AND_LENGTH, like "a[i][0].length": r"^(\w+'?)((?:\[[^\[\]]+\])*)(\.length)?$";
    NAME_WITH_FLAT_SUBSCRIPT, like "ui": r"^(\w+?)_?([ijk1NnMm]|ij)$";
}

/// An argument, a named part of one, or a name in a layout.
#[derive(Clone, Default)]
pub struct Variable {
    pub name: String,
    /// How many indexes lead to one number or one string.
    pub dimensions: usize,
    pub is_text: bool,
    /// The most decimals that a sample gives the value.
    pub decimals: u32,
    /// Whether the name alone stands for many values: a named part, or a name in a repeat.
    pub repeats: bool,
    /// In a layout, an axis for each subscript that a statement gives the name, outermost first.
    pub axes: Vec<Axis>,
    /// In a layout, the value is a string that takes the rest of its line.
    pub has_spaces: bool,
    /// In a layout, the number of lines before a sentinel or the end of the file. The input does
    /// not hold this number.
    pub is_unwritten: bool,
    /// For a named part such as `u` in `edges[i] = [u, v]`, the name of the list.
    pub part_of: Option<String>,
    /// Whether the rows are short records, such as points, and not rows of a grid.
    pub has_records: bool,
}

impl Variable {
    /// Whether the value comes once in a test, outside any list or repeat.
    pub fn is_single(&self) -> bool {
        self.dimensions == 0 && self.axes.is_empty() && self.part_of.is_none()
    }

    /// Whether the value is a list or a string.
    pub fn has_length(&self) -> bool {
        self.dimensions > 0 || self.is_text
    }
}

/// What a subscript runs along: a repeat, a list, or the letters of a word.
#[derive(Clone)]
pub struct Axis {
    /// The subscript that the statement gives the first position, usually 1.
    pub first: isize,
    pub count: Option<Term>,
}

#[derive(Default)]
pub struct Vocabulary {
    pub variables: Vec<Variable>,
    pub is_stdin: bool,
    /// Spellings that stand for one or more paths, such as `Node.val`.
    pub synonyms: Vec<(String, Vec<String>)>,
    /// The methods of a design problem, or the kinds of line in a layout.
    pub methods: Vec<String>,
    pub trees: Vec<String>,
    pub linked_lists: Vec<String>,
    /// The input holds several tests, so a `sum` is over more than one.
    pub has_tests: bool,
    /// Every sample's answer is numbers, and none of them is -1.
    pub answers_avoid_minus_one: bool,
    /// The Korean words before a name, as in `학생의 수 n`, each with that name.
    pub descriptions: Vec<(String, String)>,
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
            Err(_) if ONE_NAME.is_match(&text) => Self::Letter(text),
            Err(_) if LAST_INDEX.is_match(&text) => Self::Number(-1),
            Err(_) => Self::Expression(text),
        }
    }

    /// The index as the file writes it: a statement's `1` and `N` become `0` and `-1`.
    fn along(self, axis: &Axis) -> Self {
        let last = axis.count.clone().map(|count| lines::plus(count, axis.first as i128 - 1));
        match self {
            Self::Number(number) if number >= axis.first => Self::Number(number - axis.first),
            Self::Number(number) => Self::Expression(number.to_string()),
            Self::Letter(text) | Self::Expression(text)
                if last.is_some() && text.parse().ok() == last =>
            {
                Self::Number(-1)
            }
            _ => self,
        }
    }

    /// The letter for the index at this depth.
    pub fn usual(depth: usize) -> Self {
        Self::Letter(LETTERS[depth.min(LETTERS.len() - 1)].into())
    }

    /// Whether the index stands for every position, as `i` does and `N` does not.
    pub fn is_running(&self) -> bool {
        matches!(self, Self::Letter(letter) if LOWERCASE_LETTER.is_match(letter))
    }
}

/// A Korean phrase without its spaces and plurals, so that two wordings of it compare equal.
fn comparable(phrase: &str) -> String {
    phrase.replace([' ', '들'], "")
}

impl Vocabulary {
    /// Takes what the statement's plain `text` and its samples tell about the names.
    pub fn learn_from(&mut self, text: &str, samples: &Samples) {
        let avoids = |output: &String| ONLY_NUMBERS.is_match(output) && !MINUS_ONE.is_match(output);
        self.answers_avoid_minus_one =
            !samples.outputs.is_empty() && samples.outputs.iter().all(avoids);
        for found in DESCRIBED_NAME.captures_iter(text) {
            if self.variable(&found[2]).is_some() {
                let words = comparable(&DESCRIBING_VERB.replace(&found[1], ""));
                self.descriptions.push((words, found[2].into()));
            }
        }
    }

    /// The term `answer`, or `None` if a value of the input has that name.
    pub fn answer(&self) -> Option<Term> {
        if self.variable("answer").is_some() { None } else { Some(lines::named("answer")) }
    }

    /// The one name that the statement describes with this Korean phrase.
    pub fn described_as(&self, phrase: &str) -> Option<&Variable> {
        let phrase = comparable(phrase);
        let mut fitting = self.descriptions.iter().filter(|(words, _)| words.ends_with(&phrase));
        let (_, name) = fitting.next()?;
        if fitting.all(|(_, other)| other == name) { self.variable(name) } else { None }
    }

    /// The scale of `Claims::values_of` at `path`: the number that stands for 1 there.
    pub fn unit(&self, path: &Path) -> i128 {
        let is_float = self.variable(&path.name).is_some_and(|variable| variable.decimals > 0);
        if is_float && !lines::is_length(path) { FLOAT_UNIT } else { 1 }
    }

    pub fn variable(&self, name: &str) -> Option<&Variable> {
        self.variables.iter().find(|variable| variable.name == name)
    }

    /// The values that are strings, or lists of strings.
    pub fn texts(&self) -> Vec<&Variable> {
        self.variables.iter().filter(|variable| variable.is_text).collect()
    }

    /// The terms that count a layout's repeats, lists and letters.
    pub fn counts(&self) -> impl Iterator<Item = &Term> {
        self.variables.iter().flat_map(|variable| &variable.axes).flat_map(|axis| &axis.count)
    }

    /// The one list whose description has the word `things`. For "pupils", that may be the list
    /// that is described as "the pupils' numbers".
    pub fn list_about(&self, things: &str) -> Option<&Variable> {
        let things = comparable(things);
        let about = self.descriptions.iter().filter(|(words, _)| words.contains(&things));
        let mut lists =
            about.filter_map(|(_, name)| self.variable(name)).filter(|list| list.dimensions > 0);
        let list = lists.next()?;
        if lists.all(|other| other.name == list.name) { Some(list) } else { None }
    }

    /// What `points[i][0]`, `A[i]`, `Ai` or `x[1]` refers to. Several, for the `x[i]` of `x1 x2`.
    pub fn mentions(&self, spelling: &str) -> Option<Vec<Mention<'_>>> {
        if let Some((_, paths)) = self.synonyms.iter().find(|(known, _)| known == spelling) {
            return paths.iter().map(|path| self.mention(path)).collect();
        }
        if let Some(mention) = self.mention(spelling) {
            return Some(vec![mention]);
        }
        if !self.is_stdin || !PATH_WITH_LETTERS.is_match(spelling) {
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
        let found = NAME_INDEXES_AND_LENGTH.captures(spelling)?;
        let (name, is_length) = (&found[1], found.get(3).is_some());
        let written: Vec<_> =
            found[2].split(['[', ']']).filter(|index| !index.is_empty()).collect();
        let mut indexes: Vec<_> = written.iter().map(|index| Index::of(index)).collect();
        if self.is_stdin && !written.is_empty() {
            // A layout has `x[1]` as `x1`, and also `x[i][1]` if that is on a repeated line.
            let without_repeat =
                &written[usize::from(indexes[0].is_running() && written.len() > 1)..];
            let mut spellings = [&written[..], without_repeat]
                .into_iter()
                .map(|indexes| format!("{name}{}", indexes.concat().replace(' ', "")));
            if let Some(variable) = spellings.find_map(|spelling| self.variable(&spelling)) {
                return Some(Mention { is_length, ..Mention::whole(variable) });
            }
        }
        let variable = match self.variable(name) {
            Some(variable) => variable,
            None => {
                // A subscript that was copied as plain text: `ui`, `A1`.
                let found = NAME_WITH_FLAT_SUBSCRIPT.captures(name)?;
                if self.is_stdin {
                    indexes
                        .splice(..0, found[2].chars().map(|index| Index::of(&index.to_string())));
                }
                self.variable(&found[1]).filter(|variable| {
                    variable.repeats || variable.dimensions > 0 && self.is_stdin
                })?
            }
        };
        for (index, axis) in indexes.iter_mut().zip(&variable.axes) {
            *index = index.clone().along(axis);
        }
        Some(Mention { variable, indexes, is_length })
    }
}

impl<'a> Mention<'a> {
    /// The value by its name alone.
    pub fn whole(variable: &'a Variable) -> Self {
        Self { variable, indexes: Vec::new(), is_length: false }
    }

    /// The path with `depth` indexes. `None` if one is an expression, which a path cannot hold.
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

    /// The mention with an index for each dimension, and none for the repeats around it.
    pub fn with_usual_indexes(mut self) -> Self {
        self.indexes = (0..self.variable.dimensions).map(Index::usual).collect();
        self
    }

    /// Whether the mention covers only some positions, as `a[0]` and `a[i][i]` do.
    pub fn is_partial(&self) -> bool {
        !self.indexes.iter().all(Index::is_running)
            || self.indexes.windows(2).any(|pair| pair[0] == pair[1])
    }

    /// The mention as the lines under a layout spell it. `None` if the mention covers only some
    /// positions, and does not give a letter or a number for every axis.
    pub fn for_layout(&self) -> Option<Self> {
        let has_all_indexes = self.indexes.len() == self.variable.axes.len();
        if self.is_partial() {
            let is_position =
                |index: &Index| index.is_running() || matches!(index, Index::Number(_));
            let is_clear = has_all_indexes && self.indexes.iter().all(is_position);
            return if is_clear { Some(self.clone()) } else { None };
        }
        let mut each = self.clone().with_usual_indexes();
        if self.variable.is_text
            && !self.is_length
            && self.indexes.len() >= self.variable.axes.len()
        {
            each.indexes.push(Index::usual(1));
        }
        Some(each)
    }

    /// The path with just the indexes that the statement wrote.
    pub fn path(&self) -> Option<Path> {
        let path = self.down_to(self.indexes.len())?;
        Some(if self.is_length { path.length() } else { path })
    }

    /// The path to each of the mention's numbers or strings.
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

    /// The list that "distinct" or "sorted" is about. `names_items` says that the sentence has
    /// words such as "the elements of".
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
