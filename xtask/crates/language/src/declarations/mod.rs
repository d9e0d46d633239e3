//! Function style for C++, Python and Java, from a light reading of a source's declarations.
//!
//! The reader finds only the entry's name and types. Each language's own driver passes the values,
//! and its compiler reports syntax errors.

pub mod braces;
pub mod declaration;
mod derived;
pub mod outline;
pub mod syntax;

use anyhow::{Context, Result, ensure};
use xtask_model::signature::{Clues, Signature};
use xtask_model::site::{GENERIC, Site};

use self::declaration::Declaration;
use self::syntax::Syntax;
use crate::entry::Outline;
use crate::offer::Offer;
use crate::{BuildError, FunctionStyle, Source};

impl<S: Syntax> FunctionStyle for S {
    fn signature(
        &self,
        source: &Source,
        site: &Site,
        clues: &Clues,
    ) -> Result<Signature, BuildError> {
        let outline = outline::of::<S>(&S::declarations(&source.text, site));
        let label = source.label();
        let entry = outline
            .find(clues, site.entry)
            .map_err(|error| BuildError::Compile(format!("{label}: {error}")))?;
        let mut signature = entry.signature().context(label)?;
        if let Signature::Function(function) = &mut signature {
            outline::mark_changed_parameter(function);
        }
        Ok(signature)
    }

    fn caveat(&self, code: &str, site: &Site) -> Option<String> {
        S::caveat(code, site)
    }

    fn adapter_template(&self) -> &'static str {
        S::ADAPTER
    }

    fn placeholder(&self) -> String {
        format!("{} Paste the site's starter code here, or give it to `new --paste`.\n", S::COMMENT)
    }

    fn recognizes(&self, text: &str) -> bool {
        S::recognizes(text)
    }

    fn complete(&self, starter: &str, site: &Site) -> Result<String> {
        let declarations = S::declarations(starter, site);
        ensure!(!declarations.is_empty(), "it declares no function; copy all of the starter code");
        let mut code = starter.to_owned();
        // The last function comes first, so that no edit moves a position that is still needed.
        for (space, filling) in
            declarations.into_iter().rev().filter_map(|declaration| declaration.blank)
        {
            code.replace_range(space, &filling.replace("{}", S::UNFINISHED));
        }
        Ok(code)
    }

    fn is_blank(&self, code: &str) -> bool {
        let is_unfinished = |Declaration { body, .. }: &Declaration| {
            let mut statements = body.iter().skip_while(|token| token.text.starts_with('"'));
            let first = statements.next().map_or(0, |token| token.offset);
            body.last().is_some_and(|last| code[first..last.end()] == *S::UNFINISHED)
        };
        S::declarations(code, &GENERIC).iter().all(is_unfinished)
    }

    fn starter_of(&self, source: &Source, site: &Site, signature: &Signature) -> String {
        let declarations = S::declarations(&source.text, site);
        let own = outline::called(&declarations, source, signature);
        let headers: Vec<_> = own.iter().map(|each| &source.text[each.header.clone()]).collect();
        S::starter(&source.text, own.first().and_then(|first| first.class), &headers)
    }

    fn functions(&self, source: &Source, site: &Site) -> Option<Outline> {
        Some(outline::of::<S>(&S::declarations(&source.text, site)))
    }

    fn starter_with(&self, offer: &Offer, own: Option<&Source>, site: &Site) -> Option<String> {
        derived::starter::<S>(offer, own, site)
    }
}
