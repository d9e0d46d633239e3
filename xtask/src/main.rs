//! A practice toolkit for online judges. `docs/architecture.md` is the map.

mod clipboard;
mod commands;
mod import;
mod judge;
mod language;
mod practice;
mod process;
mod report;
mod stress;
mod submit;
mod workspace;

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use xtask_core::{check, model, text};

use crate::model::verdict::Status;

fn main() -> ExitCode {
    // Ahead of the argument parser, since a launcher's size is the floor of every measurement.
    if let [_, flag, scratch] = &std::env::args_os().collect::<Vec<_>>()[..]
        && flag == process::LAUNCHER_FLAG
    {
        process::launcher_main(Path::new(scratch));
        return ExitCode::SUCCESS;
    }
    let status = commands::Cli::parse().run().unwrap_or_else(|error| {
        report::terminal::error(format!("{error:#}"));
        Status::Fault
    });
    ExitCode::from(status as u8)
}
