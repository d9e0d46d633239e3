//! A site's starter code, in whichever language it is.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use xtask_language::{self as language, BUILT_IN, Language, Source};
use xtask_model::signature::Signature;
use xtask_model::site::{Site, Style};
use xtask_model::text::wording::is_zero_width;
use xtask_workspace::languages::RUST;
use xtask_workspace::{Problem, Root};

/// Code that builds, and fails as unfinished.
pub struct Starter {
    pub language: &'static dyn Language,
    pub code: String,
}

/// The language of a text that is starter code, and not a statement.
pub fn language_of(text: &str) -> Option<&'static dyn Language> {
    let has_examples = text.lines().any(|line| {
        ["Example", "示例", "입출력 예", "예제 입력"]
            .iter()
            .any(|it| line.trim_start().starts_with(it))
    });
    let recognizes =
        |language: &&dyn Language| language.function_style().is_some_and(|it| it.recognizes(text));
    BUILT_IN.into_iter().find(recognizes).filter(|_| !has_examples)
}

impl Starter {
    /// The code itself says best which language it is in, and then the name of its `file`.
    pub fn read(root: &Root, site: &Site, text: &str, file: Option<&Path>) -> Result<Self> {
        ensure!(
            site.style == Style::Function,
            "starter code is for LeetCode and Programmers problems only"
        );
        let languages = root.languages;
        let named = file
            .and_then(|it| languages.of(it))
            .or(languages.chosen.as_deref())
            .or(languages.preferred.as_deref());
        let language = language_of(text).or_else(|| language::named(root, named.unwrap_or(RUST)));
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
        Ok(Self { language, code: style.complete(&format!("{}\n", text.trim_end()), site)? })
    }

    /// The starter code that a solution grew from.
    pub fn behind(source: &Source, site: &Site, signature: &Signature) -> Result<Self> {
        let style = source.function_style()?;
        Ok(Self {
            language: source.language,
            code: style.complete(&style.starter_of(source, site, signature), site)?,
        })
    }

    /// The code as it is to lie in a problem's root.
    pub fn text_for(&self, problem: &Problem) -> Result<String> {
        language::rust::starter::with_node_types(&self.code, &problem.root)
    }
}
