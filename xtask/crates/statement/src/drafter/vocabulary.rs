//! The values of an input, under the names that a statement gives them.

use crate::regex;

const LETTERS: [&str; 4] = ["i", "j", "k", "l"];

#[derive(Clone, Default)]
pub struct Entry {
    pub name: String,
    /// How many indexes lead to one number or one string.
    pub dimensions: usize,
    pub is_text: bool,
    /// The most decimals that an example gives it.
    pub decimals: usize,
    /// Whether the name alone stands for many values: a named part, or a name in a repeat.
    pub repeats: bool,
    /// What the statement calls its first index.
    pub first_index: i64,
    /// Whether its rows are short records, such as points, and not rows of a grid.
    pub has_records: bool,
}

#[derive(Default)]
pub struct Vocabulary {
    pub entries: Vec<Entry>,
    pub is_stdin: bool,
    /// Spellings that stand for one or more paths, such as `Node.val`.
    pub synonyms: Vec<(String, Vec<String>)>,
}

/// A value as one phrase names it.
#[derive(Clone)]
pub struct Mention<'a> {
    pub entry: &'a Entry,
    pub indexes: Vec<String>,
    pub is_length: bool,
}

impl Vocabulary {
    pub fn entry(&self, name: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.name == name)
    }

    /// What `points[i][0]`, `A[i]`, `Ai` or `x[1]` refers to. Several, for the `x[i]` of `x1 x2`.
    pub fn mentions(&self, path: &str) -> Option<Vec<Mention<'_>>> {
        if let Some((_, paths)) = self.synonyms.iter().find(|(spelling, _)| spelling == path) {
            return paths.iter().map(|path| self.mention(path)).collect();
        }
        if let Some(mention) = self.mention(path) {
            return Some(vec![mention]);
        }
        let (name, _) = path.split_once('[').unwrap_or((path, ""));
        let is_numbered = |entry: &&Entry| {
            entry.name.strip_prefix(name).is_some_and(|rest| rest.parse::<u32>().is_ok())
        };
        let family = self.entries.iter().filter(is_numbered);
        let is_length = path.ends_with(".length");
        let family: Vec<_> =
            family.map(|entry| Mention { entry, indexes: Vec::new(), is_length }).collect();
        (self.is_stdin
            && !family.is_empty()
            && regex!(r"^\w+(?:\[[a-z]\])*(?:\.length)?$").is_match(path))
        .then_some(family)
    }

    fn mention(&self, path: &str) -> Option<Mention<'_>> {
        let found = regex!(r"^(\w+'?)((?:\[[^\[\]]+\])*)(\.length)?$").captures(path)?;
        let (name, is_length) = (&found[1], found.get(3).is_some());
        let mut indexes: Vec<String> = found[2]
            .split(['[', ']'])
            .filter(|it| !it.is_empty())
            .map(|it| it.replace(' ', ""))
            .collect();
        if let Some(entry) =
            self.entry(&format!("{name}{}", indexes.concat())).filter(|_| self.is_stdin)
        {
            return Some(Mention { entry, indexes: Vec::new(), is_length });
        }
        let entry = self.entry(name).or_else(|| {
            // A subscript that was copied as plain text: `ui`, `A1`.
            let found = regex!(r"^(\w+?)_?([ijk1N]|ij)$").captures(name)?;
            let entry = self
                .entry(&found[1])
                .filter(|it| it.repeats || it.dimensions > 0 && self.is_stdin)?;
            if self.is_stdin {
                indexes.splice(..0, found[2].chars().map(String::from));
            }
            Some(entry)
        })?;
        Some(Mention { entry, indexes, is_length })
    }
}

impl<'a> Mention<'a> {
    /// The value by its name alone.
    pub fn whole(entry: &'a Entry) -> Self {
        Self { entry, indexes: Vec::new(), is_length: false }
    }

    fn with_letters(&self, count: usize) -> String {
        let index = |at: usize| self.indexes.get(at).map_or(LETTERS[at.min(3)], String::as_str);
        (0..count).fold(self.entry.name.clone(), |path, at| format!("{path}[{}]", index(at)))
    }

    /// A layout's names need no index for the repeats around them.
    pub fn in_layout(mut self) -> Self {
        self.indexes = LETTERS[..self.entry.dimensions].iter().map(|&it| it.into()).collect();
        self
    }

    /// As it was written, in the file's spelling.
    pub fn path(&self) -> String {
        self.with_letters(self.indexes.len()) + if self.is_length { ".length" } else { "" }
    }

    /// Each of its numbers or strings.
    pub fn each(&self) -> String {
        if self.is_length {
            self.path()
        } else {
            self.with_letters(self.entry.dimensions.max(self.indexes.len()))
        }
    }

    pub fn length(&self) -> String {
        let depth = if self.entry.is_text {
            self.entry.dimensions
        } else {
            self.indexes.len().min(self.entry.dimensions.saturating_sub(1))
        };
        self.with_letters(depth) + ".length"
    }

    /// The list that "distinct" or "sorted" is about. `names_items` is for "the elements of ...".
    pub fn list(&self, names_items: bool) -> String {
        let (given, dimensions) = (self.indexes.len(), self.entry.dimensions);
        let is_grid = dimensions > 1 && !self.entry.has_records && !self.entry.is_text;
        match given {
            0 if is_grid && names_items => self.each(),
            0 => self.entry.name.clone(),
            _ if given < dimensions && names_items && !self.entry.has_records => self.path(),
            1 => self.entry.name.clone(),
            _ => self.path(),
        }
    }
}
