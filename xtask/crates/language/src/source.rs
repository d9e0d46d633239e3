//! A source file, read once so that what is judged is what was read.

use std::hash::Hash;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xtask_model::failure::Fault;
use xtask_model::signature::{Clues, Signature};
use xtask_model::site::{Site, Style};
use xtask_model::text;
use xtask_model::text::wording::shown;
use xtask_workspace::archive::Dialect;
use xtask_workspace::languages::{RUST, SETTINGS_FILE};
use xtask_workspace::{Problem, Root};

use super::cache::portable;
use super::cpp::plain_c::PlainC;
use super::scan::{self, Token};
use super::{BuildError, FunctionStyle, Language, adapter, entry};

/// What a compiler calls the source that it is given in place of the user's file.
pub const STAND_IN_NAME: &str = "<anon>";

#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    /// The path that the file had when its binary was built. The root may have moved since.
    built_path: Option<PathBuf>,
    pub text: String,
    pub language: &'static dyn Language,
    /// Whether it may load the files beside it. A solution may not: the judge gets one file.
    in_place: bool,
    adapter: Option<Box<Source>>,
    /// How many empty lines at the start of `text` stand for what came before the marked part.
    blanked_lines: usize,
}

impl Source {
    pub fn solution(root: &Root, path: &Path) -> Result<Self> {
        Ok(Self::of_text(root, path, text::read_exact(path)?)?.marked_part())
    }

    pub fn helper(root: &Root, path: &Path) -> Result<Self> {
        let text = text::read_exact(path)?;
        if root.dialect_of(path) == Some(Dialect::C) {
            let path = std::path::absolute(path)?;
            return Ok(Self {
                path,
                built_path: None,
                text,
                language: &PlainC,
                in_place: true,
                adapter: None,
                blanked_lines: 0,
            });
        }
        Ok(Self { in_place: true, ..Self::of_text(root, path, text)?.marked_part() })
    }

    /// A solution that is not, or no longer, at `path`.
    pub fn of_text(root: &Root, path: &Path, text: String) -> Result<Self> {
        // A file with no extension, such as a pipe, is in the language that was chosen.
        let is_unmarked = path.extension().is_none_or(|extension| extension == "txt")
            || text.contains("fn main()")
            || text.contains("impl Solution");
        let in_lower_case = PathBuf::from(path.as_os_str().to_ascii_lowercase());
        let name = match root.languages.of(path).or(root.languages.of(&in_lower_case)) {
            None if is_unmarked => Some(root.languages.chosen.as_deref().unwrap_or(RUST)),
            name => name,
        };
        let language = name.and_then(|name| super::named(root, name)).with_context(|| {
            format!(
                "{} is in no language that is known here; three lines of {SETTINGS_FILE} add one",
                shown(path)
            )
        })?;
        let (path, text) = (std::path::absolute(path)?, without_bare_returns(&text));
        Ok(Self {
            path,
            built_path: None,
            text,
            language,
            in_place: false,
            adapter: None,
            blanked_lines: 0,
        })
    }

    /// Only what lies between `@lc code=start` and `@lc code=end`, if the source has those
    /// comments, as other LeetCode tools write it. Every line keeps its number.
    pub fn marked_part(self) -> Self {
        let lines: Vec<_> = self.text.split_inclusive('\n').collect();
        let is_mark = |line: &str, names: &[&str]| {
            let comment = line.trim().trim_start_matches(['/', '#']).trim_start();
            comment.strip_prefix("@lc code=").is_some_and(|name| names.contains(&name))
        };
        let start = lines.iter().position(|line| is_mark(line, &["start", "begin"]));
        let end = lines.iter().rposition(|line| is_mark(line, &["end"]));
        let Some((start, end)) = start.zip(end).filter(|(start, end)| start < end) else {
            return self;
        };
        let blanked_lines = start + 1;
        let text = "\n".repeat(blanked_lines) + &lines[blanked_lines..end].concat();
        Self { text, blanked_lines, ..self }
    }

    /// What goes to the judge.
    pub fn pasted_text(&self) -> &str {
        &self.text[self.blanked_lines..]
    }

    /// The same source, to be called through the problem's adapter if it has one in this language.
    pub fn with_adapter_of(mut self, problem: &Problem) -> Result<Self> {
        if problem.site().style == Style::Function
            && let Some(path) = problem.adapter(self.language_name())
        {
            self.adapter = Some(Self::solution(&problem.root, &path)?.into());
        }
        Ok(self)
    }

    pub(super) fn has_balanced_braces(&self) -> bool {
        let tokens = self.tokens();
        let count = |brace| tokens.iter().filter(|token| token.text == brace).count();
        count("{") == count("}")
    }

    pub(super) fn without_adapter(self) -> Self {
        Self { adapter: None, ..self }
    }

    pub fn adapter(&self) -> Option<&Self> {
        self.adapter.as_deref()
    }

    /// The paths of the source and of its adapter.
    pub(super) fn paths(&self) -> Vec<&Path> {
        [self].into_iter().chain(self.adapter()).map(|file| &*file.path).collect()
    }

    /// The class that a driver makes or calls.
    pub fn called_class<'a>(&self, signature: &'a Signature) -> &'a str {
        match signature {
            _ if self.adapter.is_some() => adapter::CLASS,
            Signature::Function(_) => entry::SOLUTION,
            Signature::Design(design) => &design.class,
        }
    }

    pub fn language_name(&self) -> &'static str {
        self.language.facts().name
    }

    pub fn function_style(&self) -> Result<&'static dyn FunctionStyle> {
        self.language.function_style().with_context(|| {
            format!(
                "{}: this problem calls a function, which works in Rust, C++, Python and Java",
                self.label()
            )
        })
    }

    /// What the cases call: the adapter, or else the source itself.
    pub fn signature(&self, site: &Site, clues: &Clues) -> Result<Signature, BuildError> {
        let style = self.function_style()?;
        let Some(adapter) = self.adapter() else { return style.signature(self, site, clues) };
        let entry = Some(adapter::CLASS.into());
        let clues = Clues { entry, class: clues.class.clone(), arguments: clues.arguments };
        style.signature(adapter, site, &clues).map_err(|error| match error {
            BuildError::Compile(why) => Fault::Setup(why).into(),
            other => other,
        })
    }

    pub fn awaits_starter(&self) -> bool {
        self.function_style().is_ok_and(|style| self.text == style.placeholder())
    }

    pub fn label(&self) -> String {
        shown(&self.path)
    }

    pub fn tokens(&self) -> Vec<Token<'_>> {
        scan::tokens(&self.text, self.language.facts().comments)
    }

    /// Whether the two differ only in comments and spacing.
    pub fn is_same_code(&self, other: &Self) -> bool {
        let [own, other] = [self, other].map(Self::tokens);
        own.iter().map(|token| token.text).eq(other.iter().map(|token| token.text))
    }

    pub(super) fn folder(&self) -> Option<&Path> {
        if self.in_place { self.path.parent() } else { None }
    }

    /// What every build of this source is keyed by: the texts, and the folder that it may load from.
    pub(super) fn cache_key(&self, root: &Root) -> impl Hash {
        let folder = self.folder().map(|folder| portable(root, folder));
        (&self.text, self.adapter().map(|adapter| &adapter.text), folder)
    }

    /// Notes that this source's binary was built when the root was at `origin`.
    pub(super) fn note_origin(&mut self, root: &Root, origin: &Path) {
        self.built_path = Some(origin.join(portable(root, &self.path)));
        if let Some(adapter) = &mut self.adapter {
            adapter.note_origin(root, origin);
        }
    }

    /// Puts this file's name into what the compiler or the program said of it.
    pub fn relabel(&self, message: &str) -> String {
        if message.is_empty() {
            return String::new();
        }
        let label = self.label();
        let mut message = message.to_owned();
        for path in self.built_path.iter().chain([&self.path]) {
            message = message.replace(&*path.to_string_lossy(), STAND_IN_NAME);
        }
        let message = message.replace(STAND_IN_NAME, &label);
        match self.adapter() {
            Some(adapter) => adapter.relabel(&message),
            None => message,
        }
    }
}

/// A carriage return alone ends a line for compilers and for a judge's editor.
fn without_bare_returns(text: &str) -> String {
    let pieces: Vec<_> = text.split("\r\n").map(|piece| piece.replace('\r', "\n")).collect();
    pieces.join("\r\n")
}
