//! Finds out that the order within an answer is free, where the statement does not say so.
//!
//! A borrowed solution was accepted by the judge. So if it gives a sample's answer in another
//! order, the judge takes that order, and so must we.

use xtask_language::{Program, Source};
use xtask_model::check::{Comparison, Looser};
use xtask_model::checker::Checker;
use xtask_process::Launcher;

use crate::task::Task;
use crate::{build, helpers};

/// A checker that ignores an order, and the accepted solution that passes only with it.
#[derive(Clone, Debug, PartialEq)]
pub struct FreeOrder {
    pub checker: Checker,
    pub witness: String,
}

/// The checker that would accept an answer, if the answer differs only in its order.
pub fn order_freed_by(
    comparison: Comparison,
    input: &str,
    expected: &str,
    answer: &[u8],
) -> Option<Checker> {
    match comparison.looser_match(input, expected, answer, Checker::frees_order)? {
        Looser::Checker(checker) => Some(checker),
        Looser::IgnoreCase => None,
    }
}

/// Tries the borrowed solutions on the samples.
pub fn find(task: &Task) -> Option<FreeOrder> {
    let references = task.problem.borrowed_references();
    let found = task.engine.pool.map(&references, |launcher, path| {
        let source = Source::helper(&task.problem.root, path).ok()?;
        let program = build::source(task, launcher, source).ok()?;
        let checker = checker_needed_by(task, launcher, &program)?;
        Some(FreeOrder { checker, witness: program.label() })
    });
    found.into_iter().flatten().next()
}

/// `None` if the program passes the samples as they are, or fails one in any order.
fn checker_needed_by(task: &Task, launcher: &mut Launcher, program: &Program) -> Option<Checker> {
    let (comparison, mut needed) = (task.comparison(program), None);
    for case in task.cases.iter().filter(|case| case.is_sample()) {
        let case = task.read_case(program, case).ok()?;
        let (input, expected) = (&case.input, case.expected.as_ref()?);
        let request = program.interface.request(input).ok()?;
        let answer = helpers::consult(task, launcher, program, request.as_bytes()).ok()?;
        let so_far = Comparison { checker: needed.unwrap_or(comparison.checker), ..comparison };
        if so_far.compare(input, expected, &answer).is_err() {
            let checker = order_freed_by(comparison, input, expected, &answer)?;
            // One sample may show the outer order to be free, and another the inner.
            needed = Some(if needed.is_some() { Checker::AnyOrderNested } else { checker });
        }
    }
    needed
}
