//! The clipboard: the system's own, or whichever of the usual programs works here.

use std::fs::{File, OpenOptions};
use std::io::{Cursor, ErrorKind, Read, Seek, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use xtask_model::text;
use xtask_process::os;

const TIME_LIMIT: Duration = Duration::from_secs(5);

struct Tool {
    copy: &'static [&'static str],
    paste: &'static [&'static str],
    /// Whether the tool uses a display that SSH can forward. Over SSH, any other tool would reach
    /// the clipboard of the remote machine.
    forwards: bool,
    /// `clip.exe` reads any other encoding as text in the local code page.
    wants_utf16: bool,
}

const UNIX: Tool = Tool { copy: &[], paste: &[], forwards: true, wants_utf16: false };
const TOOLS: &[Tool] = &[
    Tool { copy: &["pbcopy"], paste: &["pbpaste"], forwards: false, ..UNIX },
    Tool {
        copy: &["wl-copy", "--type", "text/plain;charset=utf-8"],
        paste: &["wl-paste", "--no-newline"],
        ..UNIX
    },
    Tool {
        copy: &["xclip", "-selection", "clipboard"],
        paste: &["xclip", "-selection", "clipboard", "-o"],
        ..UNIX
    },
    Tool {
        copy: &["xsel", "--clipboard", "--input"],
        paste: &["xsel", "--clipboard", "--output"],
        ..UNIX
    },
    Tool {
        copy: &["clip.exe"],
        paste: &[
            "powershell.exe",
            "-NoProfile",
            "-Command",
            "[Console]::OutputEncoding = [Text.Encoding]::UTF8; Get-Clipboard -Raw",
        ],
        forwards: false,
        wants_utf16: true,
    },
];

pub enum Copied {
    Confirmed {
        tool: &'static str,
    },
    /// The text is in tmux's buffer. Whether tmux got it to the system's clipboard is not known.
    InTmux,
    /// The terminal was asked through OSC 52, which has no reply.
    Unconfirmed,
}

pub fn copy(content: &str) -> Result<Copied> {
    copy_directly(content).map(|tool| Copied::Confirmed { tool }).or_else(|why| {
        // By default tmux ignores OSC 52 from a program. Before version 3.2 it has no `-w`.
        let loads =
            |words: &[&str]| run(words, content.as_bytes()).is_ok_and(|output| output.is_some());
        if std::env::var_os("TMUX").is_some()
            && (loads(&["tmux", "load-buffer", "-w", "-"]) || loads(&["tmux", "load-buffer", "-"]))
        {
            return Ok(Copied::InTmux);
        }
        let escape = format!("\x1b]52;c;{}\x07", BASE64_STANDARD.encode(content));
        let terminal = OpenOptions::new().write(true).open(os::TERMINAL);
        let sent = terminal.and_then(|mut terminal| terminal.write_all(escape.as_bytes()));
        sent.map(|()| Copied::Unconfirmed)
            .map_err(|_| anyhow!("nothing was copied: {why}; or use --stdout"))
    })
}

/// Gives the name of the clipboard or the tool that took the text.
fn copy_directly(content: &str) -> Result<&'static str> {
    if let Some(own) = own_clipboard()? {
        (own.copy)(content)?;
        return Ok(own.name);
    }
    first_that_works(|tool| {
        let utf16 = || content.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let bytes: Vec<u8> = if tool.wants_utf16 { utf16() } else { content.into() };
        Ok(run(tool.copy, &bytes)?.map(|_| tool.copy[0]))
    })
}

pub fn paste(limit: u64) -> Result<String> {
    let output = pasted_bytes().map_err(|why| {
        anyhow!("cannot read the clipboard: {why}; or save the text and pass the file")
    })?;
    let content = text::take(output, limit).context("cannot read the clipboard")?;
    ensure!(!content.trim().is_empty(), "the clipboard is empty");
    Ok(text::normalize(content))
}

fn pasted_bytes() -> Result<Box<dyn Read>> {
    Ok(match own_clipboard()? {
        Some(own) => Box::new(Cursor::new((own.paste)()?)),
        None => Box::new(first_that_works(|tool| run(tool.paste, &[]))?),
    })
}

fn own_clipboard() -> Result<Option<os::Clipboard>> {
    if os::CLIPBOARD.is_some() && is_over_ssh() {
        bail!("over SSH, it would be the far machine's clipboard");
    }
    Ok(os::CLIPBOARD)
}

fn is_over_ssh() -> bool {
    ["SSH_CONNECTION", "SSH_TTY"].iter().any(|name| std::env::var_os(name).is_some())
}

/// `attempt` gives `None` for a tool that is not installed.
fn first_that_works<T>(mut attempt: impl FnMut(&'static Tool) -> Result<Option<T>>) -> Result<T> {
    let mut failures = Vec::new();
    for tool in TOOLS.iter().filter(|tool| tool.forwards || !is_over_ssh()) {
        match attempt(tool) {
            Ok(Some(result)) => return Ok(result),
            Ok(None) => {}
            Err(error) => failures.push(format!("{error:#}")),
        }
    }
    ensure!(failures.is_empty(), failures.join("; "));
    bail!("there is no clipboard program; install wl-clipboard, xclip or xsel")
}

/// Runs a tool and gives its stdout. Its streams are files and it has a group of its own,
/// because `xclip` keeps running. It must not hold a pipe open, or end with the terminal's job.
fn run(words: &[&str], input: &[u8]) -> Result<Option<File>> {
    let name = words[0];
    let (mut stdin, mut stdout, mut stderr) =
        (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
    stdin.write_all(input)?;
    stdin.rewind()?;
    let mut command = Command::new(name);
    command
        .args(&words[1..])
        .stdin(Stdio::from(stdin))
        .stdout(stdout.try_clone()?)
        .stderr(stderr.try_clone()?);
    if name.starts_with("pb") {
        // `pbcopy` and `pbpaste` take the text's encoding from the locale.
        command.env("LC_ALL", "en_US.UTF-8").env("LANG", "en_US.UTF-8");
    }
    let mut child = match os::in_own_group(&mut command).spawn() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        child => child.with_context(|| format!("cannot run {name}"))?,
    };
    let started = Instant::now();
    let status = loop {
        if let Some(status) = child.try_wait()? {
            break status;
        }
        if started.elapsed() > TIME_LIMIT {
            child.kill().and_then(|()| child.wait())?;
            bail!("{name} did not finish in {} s", TIME_LIMIT.as_secs());
        }
        std::thread::sleep(Duration::from_millis(2));
    };
    if !status.success() {
        let mut said = String::new();
        stderr.rewind().and_then(|()| stderr.take(300).read_to_string(&mut said)).ok();
        bail!("{name} failed ({})", said.lines().next().unwrap_or(&status.to_string()));
    }
    stdout.rewind()?;
    Ok(Some(stdout))
}
