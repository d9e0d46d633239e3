//! A site's starter code, in whichever language it is.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xtask_language::{BUILT_IN, FunctionStyle, Language, Source, Wanted, derive_starter};
use xtask_model::signature::Signature;
use xtask_model::site::{Site, Style};
use xtask_model::text::wording::is_zero_width;
use xtask_workspace::languages::RUST;
use xtask_workspace::{Problem, Root, files};

/// How a statement's examples are headed.
const EXAMPLE_HEADINGS: [&str; 4] = ["Example", "示例", "입출력 예", "예제 입력"];

/// Code that builds, and fails as unfinished.
pub struct Starter {
    language: &'static dyn Language,
    style: &'static dyn FunctionStyle,
    code: String,
    /// The language that the code was translated from, if that left a name or a type open.
    guessed_from: Option<&'static str>,
}

/// The language of a text that is starter code, and not a statement.
pub fn language_of(text: &str) -> Option<&'static dyn Language> {
    let heads_example =
        |line: &str| EXAMPLE_HEADINGS.iter().any(|heading| line.trim_start().starts_with(heading));
    if text.lines().any(heads_example) {
        return None;
    }
    BUILT_IN
        .into_iter()
        .find(|language| language.function_style().is_some_and(|style| style.recognizes(text)))
}

impl Starter {
    /// The language is recognised from the code, or else from the name of `file` or the settings.
    pub fn read(root: &Root, site: &Site, text: &str, file: Option<&Path>) -> Result<Self> {
        ensure!(
            site.style == Style::Function,
            "starter code is for LeetCode and Programmers problems only"
        );
        let languages = root.languages;
        let named = file
            .and_then(|file| languages.of(file))
            .or(languages.chosen.as_deref())
            .or(languages.preferred.as_deref())
            .unwrap_or(RUST);
        let language = language_of(text).or_else(|| xtask_language::named(root, named));
        let language = language.context("it is not Rust, C++, Python or Java")?;
        let name = language.facts().name;
        if let Some(chosen) = &languages.chosen {
            ensure!(
                chosen == name,
                "it is {name} code, and --lang is {chosen}; copy the other language's, or drop the flag"
            );
        }
        let text = text.replace('\u{a0}', " ").replace(is_zero_width, "");
        let style =
            language.function_style().context("starter code is Rust, C++, Python or Java")?;
        let code = style.complete(&format!("{}\n", text.trim_end()), site)?;
        Ok(Self { language, style, code, guessed_from: None })
    }

    /// The starter code that a solution was written from.
    pub fn behind(source: &Source, site: &Site, signature: &Signature) -> Result<Self> {
        let style = source.function_style()?;
        let code = style.complete(&style.starter_of(source, site, signature), site)?;
        Ok(Self { language: source.language, style, code, guessed_from: None })
    }

    /// Starter code in `language` with the signature of `solutions`, which may be in any.
    pub fn derived(
        problem: &Problem,
        language: &str,
        solutions: &[Source],
        wanted: &Wanted,
    ) -> Option<Self> {
        let language = xtask_language::named(&problem.root, language)?;
        let style = language.function_style()?;
        let derived = derive_starter(language, solutions, problem.site(), wanted)?;
        let code = style.complete(&derived.code, problem.site()).ok()?;
        Some(Self { language, style, code, guessed_from: derived.guessed_from })
    }

    pub fn language_name(&self) -> &'static str {
        self.language.facts().name
    }

    /// What the user should know before submitting a solution with this signature.
    pub fn caveat(&self, site: &Site) -> Option<String> {
        match self.guessed_from {
            Some(other) => Some(format!(
                "the signature was translated from {other}, which leaves some of it open; compare \
                 it with the site's starter code"
            )),
            None => self.style.caveat(&self.code, site),
        }
    }

    /// The code as it is written to a file in the problem's root.
    pub fn text_for(&self, problem: &Problem) -> Result<String> {
        self.style.for_root(&self.code, &problem.root)
    }
}

/// Where the starter code that was last written to `solution` is kept.
pub(crate) fn record_of(root: &Root, solution: &Path) -> PathBuf {
    root.target("templates").join(files::name(solution))
}

/// The starter code that `new` last wrote to a solution, if that code was blank.
pub(crate) fn last_blank(root: &Root, solution: &Path) -> Option<String> {
    let code = std::fs::read_to_string(record_of(root, solution)).ok()?;
    let style = Source::of_text(root, solution, String::new()).ok()?.function_style().ok()?;
    if style.is_blank(&code) { Some(code) } else { None }
}
