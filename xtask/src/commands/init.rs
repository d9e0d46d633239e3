use std::path::{Path, PathBuf};

use anyhow::Result;
use xtask_import::new_root::{self, FileAction};
use xtask_model::text::wording::{INSTALLED_TOOL, shell_word, shown, tool};
use xtask_model::verdict::Status;

use crate::report::terminal;

/// Make a folder of your own to practise in; nothing in it is overwritten
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  xtask init practice
  xtask init                 this folder")]
pub struct Args {
    /// [default: this folder]
    dir: Option<PathBuf>,
}

impl Args {
    /// `root` is the folder that `--root` names.
    pub(super) fn run(self, root: Option<&Path>) -> Result<Status> {
        let folder = self.dir.as_deref().or(root);
        for (step, path) in new_root::init(folder.unwrap_or(Path::new(".")))? {
            terminal::say(match step {
                FileAction::Wrote => format!("  wrote  {}", shown(&path)),
                FileAction::AddedLine => format!("  added  a line to {}", shown(&path)),
                FileAction::Kept => format!("  kept   {}", shown(&path)),
            });
        }
        terminal::say(format!("next: {}", next_steps(folder)));
        Ok(Status::Fine)
    }
}

fn next_steps(folder: Option<&Path>) -> String {
    let start =
        |tool| format!("copy a problem's statement and run `{tool} new baekjoon_1000 --paste`");
    let Some(folder) = folder else { return start(tool()) };
    let enter =
        format!("`cd {}`, then {}", shell_word(&folder.to_string_lossy()), start(INSTALLED_TOOL));
    if tool() == INSTALLED_TOOL {
        return enter;
    }
    // `cargo xtask` works only in the checkout.
    format!("`cargo install --path xtask --locked`, {enter}")
}
