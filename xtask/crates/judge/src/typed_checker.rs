//! Calls a `checker.rs` that is a function over typed values.
//!
//! It stays running between cases, since `stress` may ask it about every one.

use std::sync::Mutex;

use anyhow::{Context, Result, bail, ensure};
use xtask_language::{Profile, Program};
use xtask_model::cause::{Cause, Crash, CrashKind};
use xtask_model::failure::{Failure, Fault};
use xtask_model::signature::Type;
use xtask_model::text::wording::{clip, count};
use xtask_model::value::{Value, as_prefix, parse_values};
use xtask_process::{Launcher, Worker};

use crate::helpers::{MAX_REASON_CHARS, output_of};
use crate::run::{execute_alone, start_worker};
use crate::task::Task;

/// The processes of a typed checker that are running, and that no thread is using now.
#[derive(Default)]
pub struct TypedChecker {
    idle: Mutex<Vec<Worker>>,
}

impl TypedChecker {
    /// An answer that does not fit `check`, or that makes it panic, is refused.
    pub fn call(
        &self,
        task: &Task,
        launcher: &mut Launcher,
        checker: &Program,
        input: &str,
        answer: &[u8],
        expected: &str,
    ) -> Result<(), Failure> {
        let check = checker.interface.function().context("the checker is not a function")?;
        let refusal = |reason| Failure::from(Cause::Refused { checker: checker.label(), reason });
        let mut arguments = parse_values(input)?;
        if check.parameters.len() != arguments.len() + 2 {
            return Err(Fault::Setup(format!(
                "{}: `check` has {}, and needs {}: the case's values, the answer and the expected \
                 answer",
                checker.label(),
                count(check.parameters.len(), "parameter"),
                arguments.len() + 2,
            ))
            .into());
        }
        let types = &check.parameters[arguments.len()..];
        let expected = typed(expected.as_bytes(), &types[1].ty)
            .with_context(|| format!("the expected answer does not fit {}", checker.label()))?;
        let answer = typed(answer, &types[0].ty)
            .map_err(|why| refusal(Some(format!("the answer has the wrong shape: {why:#}"))))?;
        arguments.extend([answer, expected]);
        let request = check.request(&arguments);
        let request =
            request.with_context(|| format!("the case does not fit {}", checker.label()))?;

        let reply = match self.ask_worker(task, launcher, checker, &request) {
            Some(reply) => reply,
            None => {
                let limits = task.limits.for_helpers();
                let run = execute_alone(launcher, checker, limits, request.as_bytes(), None)?;
                // A short checker indexes with the answer, and so panics on a senseless one.
                if let Some(Cause::Crash(crash @ Crash { kind: CrashKind::Panic, .. })) =
                    run.cause()
                {
                    let place = crash.place.clone().unwrap_or_else(|| checker.label());
                    let reason = format!("it made the checker panic at {place}: {}", crash.message);
                    return Err(refusal(Some(reason)));
                }
                output_of(checker, run)?
            }
        };
        let reply = parse_values(&String::from_utf8_lossy(&reply))?;
        let reasons =
            reply.first().and_then(Value::as_list).context("the checker gave no reply")?;
        match reasons.first().and_then(Value::as_text) {
            None => Ok(()),
            Some("") => Err(refusal(None)),
            Some(reason) => Err(refusal(Some(clip(reason, MAX_REASON_CHARS).into()))),
        }
    }

    /// `None` if it gave no reply. A fresh process can then say why.
    fn ask_worker(
        &self,
        task: &Task,
        launcher: &mut Launcher,
        checker: &Program,
        request: &str,
    ) -> Option<Vec<u8>> {
        let idle = self.idle.lock().ok()?.pop();
        let mut worker = match idle {
            Some(worker) => worker,
            None => {
                let served =
                    task.engine.builder.variant(launcher, checker, Profile::Judge.served())?;
                let limits = task.limits.for_helpers();
                start_worker(launcher, &served, limits, limits.time).ok()?
            }
        };
        let reply = worker.ask(&[request])?.pop()?;
        self.idle.lock().ok()?.push(worker);
        Some(reply.answer)
    }
}

/// The one value that an answer holds. Of `2, nums = [1,2,_]` that is `[1,2]`.
fn typed(answer: &[u8], ty: &Type) -> Result<Value> {
    let mut values = parse_values(str::from_utf8(answer).context("it is not UTF-8")?)?;
    let value = if let Some((length, items)) = as_prefix(&values) {
        let prefix = usize::try_from(length).ok().and_then(|length| items.get(..length));
        let prefix = prefix.with_context(|| format!("the array has no first {length} elements"))?;
        Value::List(prefix.to_vec())
    } else if values.len() == 1 {
        values.remove(0)
    } else {
        bail!("it holds {}", count(values.len(), "value"));
    };
    // Every comparison with `nan` is false, so a checker would let it through.
    ensure!(is_finite(&value), "it holds `nan` or `inf`");
    ty.admit(&value)?;
    Ok(value)
}

fn is_finite(value: &Value) -> bool {
    match value {
        Value::Float(float) => float.is_finite(),
        Value::List(items) => items.iter().all(is_finite),
        _ => true,
    }
}
