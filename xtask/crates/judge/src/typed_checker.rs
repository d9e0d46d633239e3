//! Calls a `checker.rs` that is a function over typed values.
//!
//! The checker stays running between cases, since `stress` may ask it about every input.

use std::sync::Mutex;

use anyhow::{Context, Result, bail, ensure};
use xtask_language::{Profile, Program};
use xtask_model::cause::{Cause, Crash, CrashKind};
use xtask_model::failure::{Failure, Fault};
use xtask_model::signature::Type;
use xtask_model::text::wording::{clip, count};
use xtask_model::value::{Value, as_prefix, parse_values};
use xtask_process::{Launcher, Worker};

use crate::helpers::{self, MAX_REASON_CHARS, output_of};
use crate::run::start_worker;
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
        let label = checker.label();
        let check = checker.interface.function().context("the checker is not a function")?;
        let refusal = |reason| Failure::from(Cause::Refused { checker: label.clone(), reason });
        let mut arguments = parse_values(input)?;
        let (has, needs) = (check.parameters.len(), arguments.len() + 2);
        if has != needs {
            let why = format!(
                "{label}: `check` has {}, and needs {needs}: the case's values, the answer and the \
                 expected answer",
                count(has, "parameter"),
            );
            return Err(Fault::Setup(why).into());
        }
        let types = &check.parameters[arguments.len()..];
        let expected = typed(expected.as_bytes(), &types[1].ty)
            .with_context(|| format!("the expected answer does not fit {label}"))?;
        let answer = typed(answer, &types[0].ty)
            .map_err(|why| refusal(Some(format!("the answer has the wrong shape: {why:#}"))))?;
        arguments.extend([answer, expected]);
        let request =
            check.request(&arguments).with_context(|| format!("the case does not fit {label}"))?;

        let reply = match self.ask_worker(task, launcher, checker, &request) {
            Some(reply) => reply,
            None => {
                let run = helpers::run(task, launcher, checker, request.as_bytes())?;
                // A short checker uses the answer as an index, and panics if it is out of range.
                if let Some(Cause::Crash(crash @ Crash { kind: CrashKind::Panic, .. })) =
                    run.cause()
                {
                    let place = crash.place.as_ref().unwrap_or(&label);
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

    /// `None` if the worker gave no reply. A fresh process can then say why.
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

/// The one value that an answer holds. For `2, nums = [1,2,_]` that is `[1,2]`.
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
