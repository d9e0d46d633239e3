//! A practice toolkit for online judges. `docs/architecture.md` is the map.

mod clipboard;
mod commands;
mod report;

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use xtask_model::verdict::Status;

fn main() -> ExitCode {
    // This comes before the parser to keep a launcher small: every peak memory starts at its size.
    if let [_, flag, scratch] = &std::env::args_os().collect::<Vec<_>>()[..]
        && flag == xtask_process::LAUNCHER_FLAG
    {
        xtask_process::launcher_main(Path::new(scratch));
        return ExitCode::SUCCESS;
    }
    xtask_process::os::run_command(command)
}

fn command() -> ExitCode {
    let wants_json = std::env::args_os().any(|word| word == "--json");
    let cli = commands::Cli::try_parse().unwrap_or_else(|error| {
        if wants_json && error.use_stderr() {
            report::json::print_error(error.to_string().trim_start_matches("error: ").trim_end());
        }
        error.exit()
    });
    let status = cli.run().unwrap_or_else(|error| {
        if wants_json {
            report::json::print_error(&format!("{error:#}"));
        }
        report::terminal::error(format!("{error:#}"));
        Status::Fault
    });
    ExitCode::from(status as u8)
}
