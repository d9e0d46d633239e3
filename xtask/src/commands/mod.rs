//! The command line. Each command has a file, which only wires other modules together.

mod add;
mod context;
mod copy;
mod explain;
mod flags;
mod generate;
mod init;
mod listen;
mod log;
mod new;
mod run;
mod stress;
mod test;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, Subcommand};
use xtask_model::text::wording::tool;
use xtask_model::verdict::Status;

use self::context::Context;
use crate::report::CommandLine;

/// Test, stress, paste and log solutions for LeetCode, Baekjoon and other judges, offline.
#[derive(Parser)]
#[command(version, bin_name = tool(), after_help = "\
Examples:
  cargo xtask test                         judge every solution
  cargo xtask new baekjoon_1000 --paste    start a problem from a copied statement
  cargo xtask stress 909                   look for an input that breaks a solution
  cargo xtask copy 909                     test it and put it on the clipboard

A PROBLEM is a name (leetcode_909), an id (909), a path or a URL.
Exit codes: 0 all is well, 1 a solution was rejected, 2 a fault in the command, data or set-up.")]
pub struct Cli {
    /// The folder with solutions/ and testdata/ [default: the nearest at or above this one]
    #[arg(long, global = true, value_name = "DIR", display_order = 100)]
    root: Option<PathBuf>,
    /// rust, cpp, python, java, or a language of .xtask.toml [default: the solution's own]
    #[arg(long, global = true, value_name = "LANGUAGE", display_order = 100)]
    lang: Option<String>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Test(test::Args),
    Run(run::Args),
    Init(init::Args),
    New(new::Args),
    Add(add::Args),
    Listen(listen::Args),
    Stress(stress::Args),
    Generate(generate::Args),
    Explain(explain::Args),
    Copy(copy::Args),
    Log(log::Args),
}

/// A command that is ready to run once the root is open.
type InRoot = Box<dyn FnOnce(&Context) -> Result<Status>>;

impl Cli {
    pub fn run(self) -> Result<Status> {
        let command_line = CommandLine { root: self.root, language: self.lang };
        let run: InRoot = match self.command {
            // This is the one command that needs no root.
            Command::Init(args) => return args.run(command_line.root.as_deref()),
            Command::Test(args) => Box::new(|context| args.run(context)),
            Command::Run(args) => Box::new(|context| args.run(context)),
            Command::New(args) => Box::new(|context| args.run(context)),
            Command::Add(args) => Box::new(|context| args.run(context)),
            Command::Listen(args) => Box::new(|context| args.run(context)),
            Command::Stress(args) => Box::new(|context| args.run(context)),
            Command::Generate(args) => Box::new(|context| args.run(context)),
            Command::Explain(args) => Box::new(|context| args.run(context)),
            Command::Copy(args) => Box::new(|context| args.run(context)),
            Command::Log(args) => Box::new(|context| args.run(context)),
        };
        run(&Context::open(command_line)?)
    }
}
