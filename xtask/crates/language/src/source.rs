//! A source file, and what its language can do with it.
//!
//! A source has a language, and a language's methods take a source. So the two share this module.

use std::hash::Hash;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xtask_model::cause::Crash;
use xtask_model::failure::Fault;
use xtask_model::limits::Extra;
use xtask_model::signature::{Clues, Signature};
use xtask_model::site::Site;
use xtask_model::text::wording::shown;
use xtask_process::{End, Invocation, Launcher};
use xtask_workspace::Root;

use crate::cache::portable;
use crate::offer::Offer;
use crate::scan::{self, Token};
use crate::{BuildError, Builder, Facts, Objection, Role, Variant, adapter, entry};

/// What a compiler calls the source that it is given in place of the user's file.
pub const STAND_IN_NAME: &str = "<anon>";

/// A file that is read only once, so that a later save does not change what is judged.
#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    /// The path that the file had when its binary was built. The root may have moved since.
    built_path: Option<PathBuf>,
    pub text: String,
    pub language: &'static dyn Language,
    /// Whether the source may load the files beside it. A solution may not: the judge gets one
    /// file.
    pub(super) is_helper: bool,
    pub(super) adapter: Option<Box<Source>>,
    /// How many empty lines at the start of `text` replace the lines before `@lc code=start`.
    blanked_lines: usize,
}

impl Source {
    pub(super) fn new(path: &Path, text: String, language: &'static dyn Language) -> Result<Self> {
        let (path, built_path) = (std::path::absolute(path)?, None);
        Ok(Self {
            path,
            built_path,
            text,
            language,
            is_helper: false,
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

    /// The text that is pasted into the judge.
    pub fn pasted_text(&self) -> &str {
        &self.text[self.blanked_lines..]
    }

    pub(super) fn has_balanced_braces(&self) -> bool {
        let tokens = self.tokens();
        let count = |brace| tokens.iter().filter(|token| token.text == brace).count();
        count("{") == count("}")
    }

    pub fn adapter(&self) -> Option<&Self> {
        self.adapter.as_deref()
    }

    /// The paths of the source and of its adapter.
    pub(super) fn paths(&self) -> Vec<&Path> {
        [self].into_iter().chain(self.adapter()).map(|file| &*file.path).collect()
    }

    /// The class that a driver makes or calls.
    pub(super) fn called_class<'a>(&self, signature: &'a Signature) -> &'a str {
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

    /// The signature that the cases call: the adapter's, or else the source's own.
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
        if self.is_helper { self.path.parent() } else { None }
    }

    /// The part of a build's key that the source decides: its texts, and the folder it may load
    /// from.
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

    /// A compiler's message as an error. An adapter is blamed if it has the first error.
    pub(super) fn compile_error(&self, message: String) -> BuildError {
        let Some(adapter) = self.adapter() else { return BuildError::Compile(message) };
        let first_error =
            message.lines().find(|line| line.contains("error: ") || line.contains("error["));
        if first_error.is_some_and(|line| line.starts_with(&adapter.label())) {
            let advice = "If the solution's names or types differ from the site's starter code, that \
                      may be why.";
            let error = BuildError::Compile(format!("{message}\n{advice}"));
            return Fault::in_helper(adapter.label(), error).into();
        }
        BuildError::Compile(message)
    }

    /// Makes a compiler's or a program's message name this file as the user would type it.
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

/// All that decides a program, except the variant.
#[derive(Clone)]
pub struct Recipe {
    pub source: Source,
    pub site: &'static Site,
    pub role: Role,
}

pub trait Language: Sync {
    fn facts(&self) -> Facts<'_>;

    /// `None` for a language that works only in stdin style.
    fn function_style(&self) -> Option<&dyn FunctionStyle> {
        None
    }

    /// The time and memory that a site grants this language beyond a problem's limits.
    fn extra(&self, _site: &Site) -> Extra {
        Extra::NONE
    }

    /// The command that runs a build, or `None` if this source has no such variant.
    fn build(
        &self,
        builder: &Builder,
        launcher: &mut Launcher,
        recipe: &Recipe,
        variant: Variant,
    ) -> Result<Option<Invocation>, BuildError>;

    /// Why this machine cannot make or run the checked build that the language has.
    fn missing_checks(&self, _: &Builder, _: &mut Launcher, _: &Recipe) -> Option<String> {
        None
    }

    /// How the build falls short of the judge's, as sentences.
    fn notes(&self, _: &Builder, _: &mut Launcher, _: &Recipe) -> Vec<String> {
        Vec::new()
    }

    /// Reads the runtime's report of a crash, and gives the stderr that came before the report. A
    /// place in the file `label` is preferred to a place in a library.
    fn crash<'a>(&self, _end: End, _stderr: &'a str, _label: &str) -> Option<(Crash, &'a str)> {
        None
    }

    /// The code as a write-up shows it, without what is only there for an editor.
    fn for_publishing(&self, code: &str) -> String {
        code.into()
    }

    /// What works here and would fail on the judge. `builds` is false after a compile error.
    fn check_paste(
        &self,
        _: &Builder,
        _: &mut Launcher,
        _: &Recipe,
        _builds: bool,
    ) -> Vec<Objection> {
        let name = self.facts().name;
        vec![Objection::warning(format!("the paste check knows no rules for {name}"))]
    }
}

/// Reads solutions that are a function or a class, and writes their starter code.
pub trait FunctionStyle {
    /// What a source takes and returns. A possible syntax error gives [`BuildError::Compile`].
    fn signature(
        &self,
        source: &Source,
        site: &Site,
        clues: &Clues,
    ) -> Result<Signature, BuildError>;

    /// What a solution holds until there is starter code.
    fn placeholder(&self) -> String;

    /// Tells starter code in this language from a statement, and from other languages.
    fn recognizes(&self, text: &str) -> bool;

    /// A site's starter code with bodies that compile, and that fail when they are run.
    fn complete(&self, starter: &str, site: &Site) -> Result<String>;

    /// Completed starter code, with any path in it changed to suit this root.
    fn for_root(&self, code: &str, _root: &Root) -> Result<String> {
        Ok(code.into())
    }

    /// A warning that the code is written for another language than the one that it is judged in.
    fn caveat(&self, _code: &str, _site: &Site) -> Option<String> {
        None
    }

    /// What a new `adapter.EXT` holds.
    fn adapter_template(&self) -> &'static str;

    /// Whether the code is still only completed starter code.
    fn is_blank(&self, code: &str) -> bool;

    /// The starter code for a finished solution: its own headers, with empty bodies.
    fn starter_of(&self, source: &Source, site: &Site, signature: &Signature) -> String;

    /// Every function of a source, or `None` if it does not parse.
    fn functions(&self, source: &Source, site: &Site) -> Option<entry::Outline>;

    /// Starter code with only these functions, or `None` if one has a type that cannot be written.
    /// `own` is the source of the functions, if it is in this language.
    fn starter_with(&self, offer: &Offer, own: Option<&Source>, site: &Site) -> Option<String>;
}
