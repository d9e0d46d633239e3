//! Tells an unsigned subtraction that wrapped from a signed one that overflowed.
//!
//! Both panic with the same words, and types are mostly inferred, so the source cannot say which
//! it was. The compiler's unoptimised LLVM IR can: only a signed subtraction calls `llvm.ssub`.

use std::collections::HashMap;
use std::fs;

use anyhow::Context;
use xtask_model::cause::{Crash, CrashKind};
use xtask_process::{Launcher, os};
use xtask_workspace::files;

use super::input;
use super::rustc::{self, CompilerInput};
use crate::cache::Slot;
use crate::{BuildError, Builder, Profile, Recipe};

const PANIC_MESSAGE: &str = "attempt to subtract with overflow";

/// The file that has the `line:column` of each signed subtraction, one to a line.
const LISTING: &str = "signed-subtractions";

/// Makes a crash in a subtraction [`CrashKind::UnsignedWrap`], unless its type is known to be
/// signed.
pub fn classify(builder: &Builder, launcher: &mut Launcher, recipe: &Recipe, crash: &mut Crash) {
    if crash.kind != CrashKind::IntegerOverflow || crash.message != PANIC_MESSAGE {
        return;
    }
    let label = recipe.source.label();
    let signed = listing(builder, launcher, recipe).unwrap_or_default();
    let crashed_at = format!("{}:", crash.place.as_deref().unwrap_or_default());
    if !signed.lines().any(|place| crashed_at.starts_with(&format!("{label}:{place}:"))) {
        crash.kind = CrashKind::UnsignedWrap;
    }
}

fn listing(
    builder: &Builder,
    launcher: &mut Launcher,
    recipe: &Recipe,
) -> Result<String, BuildError> {
    let mut input = input::of(builder, launcher, recipe, Profile::Checked.fresh())?;
    // A panic counts a tab as four columns, and names the call of a macro and not its body.
    input.text = input.text.replace('\t', "    ");
    let more = ["-", "--emit=llvm-ir", "-Copt-level=0", "-Ccollapse-macro-debuginfo=yes"];
    input.flags.extend(more.map(Into::into));
    let (root, Recipe { source, site, .. }) = (&builder.root, recipe);
    let slot = Slot::new(root, (builder.version(&rustc::RUSTC)?, input.cache_key(root, recipe)));
    let folder = slot.get_or_build(|| {
        let CompilerInput { text, flags } = &input;
        let built =
            rustc::build_in_any_edition(root, launcher, site, text, flags, source.folder())?;
        let program = built.folder.join(os::executable(rustc::PROGRAM));
        let ir = fs::read_to_string(program.with_extension("ll")).context("rustc wrote no IR")?;
        files::replace(&built.folder.join(LISTING), &signed_places(&ir).join("\n"))?;
        fs::remove_file(program.with_extension("ll")).and(fs::remove_file(program)).ok();
        Ok(built)
    })?;
    Ok(fs::read_to_string(folder.join(LISTING)).context("cannot read the cache")?)
}

/// The subtractions that start at one place. `(a - 1) as usize - 1` has two.
#[derive(Clone, Copy, Default)]
struct Count {
    all: usize,
    signed: usize,
}

impl Count {
    /// A subtraction of values shows as a call that panics, after an `llvm.ssub` if it is signed.
    /// One of references shows as a call of `Sub`. A comment before a call has its plain name.
    fn of(line: &str) -> Option<Self> {
        if line.contains("@llvm.ssub.with.overflow") && line.contains(" call ") {
            return Some(Self { all: 0, signed: 1 });
        }
        let callee = line.strip_prefix("; call ").or(line.strip_prefix("; invoke "))?;
        if callee.ends_with("panic_const_sub_overflow") {
            return Some(Self { all: 1, signed: 0 });
        }
        let (operand, _) = callee.split_once(" as core::ops::arith::Sub")?;
        let is_signed = operand.trim_start_matches(['<', '&']).starts_with('i');
        Some(Self { all: 1, signed: usize::from(is_signed) })
    }
}

/// The places at which every subtraction is signed.
fn signed_places(ir: &str) -> Vec<String> {
    let places: HashMap<&str, String> = ir.lines().filter_map(location).collect();
    let mut counts: HashMap<&String, Count> = HashMap::new();
    let mut pending = None;
    for line in ir.lines() {
        pending = Count::of(line).or(pending);
        let Some((_, rest)) = line.split_once(", !dbg ") else { continue };
        let id = rest.split(',').next().unwrap_or(rest);
        if let (Some(found), Some(place)) = (pending.take(), places.get(id)) {
            let count = counts.entry(place).or_default();
            count.all += found.all;
            count.signed += found.signed;
        }
    }
    counts.retain(|_, count| count.signed >= count.all);
    counts.into_keys().cloned().collect()
}

/// `!7` and `3:9`, from `!7 = !DILocation(line: 3, column: 9, scope: !5)`. For Microsoft's
/// debuggers rustc writes no column, and the place is then the whole line.
fn location(line: &str) -> Option<(&str, String)> {
    let (id, fields) = line.split_once(" = !DILocation(line: ")?;
    let (place, _) = fields.split_once(", scope: ")?;
    Some((id, place.replace(", column: ", ":")))
}
