//! Scores the drafts of the statements in JSON Lines files.
//!
//! ```sh
//! cargo run -p xtask-statement --example score -- leetcode.jsonl atcoder.jsonl
//! ```

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Parser;
use xtask_constraints::{Constraints, Generator, LARGEST_SIZE};
use xtask_language::Source;
use xtask_model::signature::{Clues, Signature};
use xtask_model::site::{Site, Style};
use xtask_model::value::{as_calls, parse_values};
use xtask_runtime::Rng;
use xtask_statement::{Draft, Powers, drafter, page};
use xtask_workspace::Root;

/// The sizes of the small inputs that are made from each draft.
const SIZES: [usize; 6] = [1, 5, 15, 40, 70, 100];

/// One problem in this many is held out.
const HELD_OUT_EVERY: u32 = 5;

/// Report how often a draft works, and how often it is complete as well
#[derive(Parser)]
struct Args {
    /// Each line has `name` and `statement`, and may have `starters` with `rust` or `python3`
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Do not make a largest input, which takes most of the time
    #[arg(long)]
    quick: bool,
    /// Write each draft to DIR/NAME.txt, and the held-out ones to DIR/held-out/
    #[arg(long, value_name = "DIR")]
    drafts: Option<PathBuf>,
    /// Write the inputs of each complete draft to DIR/NAME/, for a validator
    #[arg(long, value_name = "DIR")]
    inputs: Option<PathBuf>,
}

#[derive(Default)]
struct Tally {
    statements: usize,
    working: usize,
    complete: usize,
}

impl Tally {
    fn add(&mut self, outcome: &Outcome) {
        self.statements += 1;
        self.working += usize::from(outcome.inputs.is_ok());
        self.complete += usize::from(outcome.is_complete());
    }

    fn print(&self, label: &str) {
        let share = |count: usize| 100.0 * count as f64 / self.statements.max(1) as f64;
        let (working, complete) = (share(self.working), share(self.complete));
        println!(
            "{label:<24} {:>4}  {working:>5.1}% work  {complete:>5.1}% complete",
            self.statements
        );
    }
}

struct Outcome {
    draft: String,
    inputs: Result<Vec<String>>,
}

impl Outcome {
    fn is_complete(&self) -> bool {
        self.inputs.is_ok() && !self.draft.lines().any(|line| line.starts_with(['?', '~']))
    }
}

fn main() -> Result<()> {
    let args = Args::parse();
    for file in &args.files {
        let text = fs::read_to_string(file).with_context(|| file.display().to_string())?;
        let (mut all, mut held_out) = (Tally::default(), Tally::default());
        for (number, line) in (1..).zip(text.lines()) {
            let place = || format!("{}:{number}", file.display());
            let problem: serde_json::Value = serde_json::from_str(line).with_context(place)?;
            let name = problem["name"].as_str().context("it has no name").with_context(place)?;
            let outcome = try_problem(name, &problem, args.quick);
            all.add(&outcome);
            if is_held_out(name) {
                held_out.add(&outcome);
            }
            save(name, &outcome, &args)?;
        }
        all.print(&file.file_name().unwrap_or_default().to_string_lossy());
        held_out.print("  its held-out fifth");
    }
    Ok(())
}

/// Whoever writes phrases leaves these unread, so that their shares predict other statements'.
fn is_held_out(name: &str) -> bool {
    name.bytes().map(u32::from).sum::<u32>() % HELD_OUT_EVERY == 0
}

fn try_problem(name: &str, problem: &serde_json::Value, is_quick: bool) -> Outcome {
    let site = Site::with_prefix(name.split('_').next().unwrap_or_default());
    match page::read(
        problem["statement"].as_str().unwrap_or_default(),
        site.style,
        Powers::copied_from(site),
    ) {
        Ok(draft) => Outcome {
            inputs: generator(&draft, site, &problem["starters"])
                .and_then(|generator| inputs(&generator, is_quick)),
            draft: draft.constraints.unwrap_or_default(),
        },
        Err(error) => Outcome { draft: String::new(), inputs: Err(error) },
    }
}

fn generator(draft: &Draft, site: &Site, starters: &serde_json::Value) -> Result<Generator> {
    let text = draft.constraints.as_deref().context("there is no draft")?;
    let load = |signature: Option<&Signature>| -> Result<Generator> {
        Ok(Generator::new(Constraints::parse(text, signature)?)?)
    };
    if site.style == Style::Stdin {
        return load(None);
    }
    let examples: Vec<_> =
        draft.samples.iter().filter_map(|sample| parse_values(&sample.input).ok()).collect();
    let calls = examples.first().and_then(|values| as_calls(values));
    let class = calls.and_then(|(names, _)| Some(names.first()?.to_string()));
    let clues = Clues { class, arguments: examples.first().map(Vec::len), ..Clues::default() };
    let mut signature = starter_signature(starters, site, &clues)
        .unwrap_or_else(|| drafter::untyped_signature(&draft.parameters));
    signature.fill_in(&examples, false);
    // As `generate` does, for a language that cannot tell a character from a string.
    load(Some(&signature)).or_else(|error| {
        signature.fill_in(&examples, true);
        load(Some(&signature)).or(Err(error))
    })
}

fn starter_signature(
    starters: &serde_json::Value,
    site: &Site,
    clues: &Clues,
) -> Option<Signature> {
    let root = Root::open(None, None).ok()?;
    [("rust", "starter.rs"), ("python3", "starter.py")].iter().find_map(|(language, file)| {
        let source = |text: String| Source::of_text(&root, Path::new(file), text).ok();
        let starter = starters[language].as_str()?;
        let code = source(starter.into())?.function_style().ok()?.complete(starter, site).ok()?;
        source(code)?.signature(site, clues).ok()
    })
}

fn inputs(generator: &Generator, is_quick: bool) -> Result<Vec<String>> {
    let largest: &[usize] = if is_quick { &[] } else { &[LARGEST_SIZE] };
    let mut inputs = Vec::new();
    for (seed, &size) in (1..).zip(SIZES.iter().chain(largest)) {
        inputs.push(generator.input(&mut Rng::from_seed(seed), size)?.text);
    }
    Ok(inputs)
}

fn save(name: &str, outcome: &Outcome, args: &Args) -> Result<()> {
    if let Some(folder) = &args.drafts {
        let folder = if is_held_out(name) { folder.join("held-out") } else { folder.clone() };
        let mut text = outcome.draft.clone();
        if let Err(error) = &outcome.inputs {
            text += &format!("# ERROR {error:#}\n");
        }
        fs::create_dir_all(&folder)?;
        fs::write(folder.join(format!("{name}.txt")), text)?;
    }
    if let (Some(folder), Ok(inputs)) = (&args.inputs, &outcome.inputs)
        && outcome.is_complete()
    {
        fs::create_dir_all(folder.join(name))?;
        for (number, input) in (1..).zip(inputs) {
            fs::write(folder.join(name).join(format!("{number}.in")), input)?;
        }
    }
    Ok(())
}
