//! The statement and the starter code that `new` is given.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use xtask_import::borrowed::spare_samples;
use xtask_import::starter::{self, Starter};
use xtask_model::site::Site;
use xtask_model::text;
use xtask_statement::{Draft, Powers, page, without_copyright};
use xtask_workspace::{Problem, Root};

use super::Args;
use crate::clipboard;

/// A statement or starter code, and where it came from.
struct Text {
    origin: String,
    content: String,
}

impl Text {
    fn from_file(path: &Path) -> Result<Self> {
        let content = without_copyright(text::read_argument(path, page::MAX_SIZE)?);
        Ok(Self { origin: text::origin(path), content })
    }
}

/// What the statement says, and the completed starter code. `problem` is `None` where only the
/// statement can tell which it is.
pub fn read(
    args: &Args,
    root: &Root,
    site: &Site,
    problem: Option<&Problem>,
) -> Result<(Draft, Option<Starter>)> {
    let mut statement = args.statement.as_deref().map(Text::from_file).transpose()?;
    let mut code = args.starter.as_deref().map(Text::from_file).transpose()?;
    if args.paste {
        let content = without_copyright(clipboard::paste(page::MAX_SIZE)?);
        let is_code = starter::language_of(&content).is_some();
        let slot = if is_code { &mut code } else { &mut statement };
        ensure!(slot.is_none(), "the clipboard holds what a flag has given; drop one of the two");
        *slot = Some(Text { origin: "the clipboard".into(), content });
    }
    let draft = match statement {
        Some(text) => {
            let spares = || problem.map(spare_samples).unwrap_or_default();
            page::read_with_spares(&text.content, site.style, Powers::copied_from(site), spares)
                .context(text.origin)?
        }
        None => Draft::default(),
    };
    let Some(text) = code else { return Ok((draft, None)) };
    let starter = Starter::read(root, site, &text.content, args.starter.as_deref());
    Ok((draft, Some(starter.context(text.origin)?)))
}
