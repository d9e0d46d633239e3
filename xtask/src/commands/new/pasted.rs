//! The statement and the starter code that `new` is given.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xtask_import::borrowed::spare_samples;
use xtask_import::starter::{self, Starter};
use xtask_model::site::Site;
use xtask_model::text;
use xtask_statement::{Draft, Powers, page, without_copyright};
use xtask_workspace::{Problem, Root};

use crate::clipboard;

#[derive(clap::Args)]
pub struct Texts {
    /// Take the title, limits and samples from a copied statement; - is stdin
    #[arg(long, value_name = "FILE")]
    statement: Option<PathBuf>,
    /// Take the solution's outline from the site's starter code; - is stdin
    #[arg(long, value_name = "FILE")]
    starter: Option<PathBuf>,
    /// Take whichever of the two is on the clipboard
    #[arg(long)]
    paste: bool,
}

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

impl Texts {
    /// What the statement says, and the completed starter code. `problem` is `None` where only the
    /// statement can tell which problem it is.
    pub fn read(
        &self,
        root: &Root,
        site: &Site,
        problem: Option<&Problem>,
    ) -> Result<(Draft, Option<Starter>)> {
        let mut statement = self.statement.as_deref().map(Text::from_file).transpose()?;
        let mut code = self.starter.as_deref().map(Text::from_file).transpose()?;
        if self.paste {
            let content = without_copyright(clipboard::paste(page::MAX_SIZE)?);
            let is_code = starter::language_of(&content).is_some();
            let slot = if is_code { &mut code } else { &mut statement };
            ensure!(
                slot.is_none(),
                "the clipboard holds what a flag has given; drop one of the two"
            );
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
        let starter = Starter::read(root, site, &text.content, self.starter.as_deref());
        Ok((draft, Some(starter.context(text.origin)?)))
    }
}
