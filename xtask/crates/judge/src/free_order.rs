//! Order that a statement leaves unsaid.
//!
//! A borrowed solution was accepted by the judge. So if it gives a sample's answer in another
//! order, the judge takes that order, and so must we.

use xtask_language::{Program, Source};
use xtask_model::check::{Comparison, Looser};
use xtask_model::checker::Checker;
use xtask_model::site::Style;
use xtask_process::Launcher;

use crate::{Judge, Submission};

/// A checker that frees an order, and the accepted solution that needs it.
#[derive(Clone, Debug, PartialEq)]
pub struct FreeOrder {
    pub checker: Checker,
    pub witness: String,
}

/// The checker that would accept an answer, if the answer differs only in its order.
fn order_freed_by(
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

impl Judge<'_> {
    /// The order that has been found to be free. It is looked for only when a verdict depends on it.
    pub fn free_order(&self) -> Option<&FreeOrder> {
        self.free_order.get()?.as_ref()
    }

    /// Whether an answer that the problem's own checker refuses is in an order that is free.
    pub(crate) fn is_in_a_free_order(
        &self,
        program: &Program,
        input: &str,
        expected: &str,
        answer: &[u8],
    ) -> bool {
        let comparison = self.comparison(program);
        if self.config.names_checker
            || self.config.many_answers
            || comparison.style != Style::Function
            || order_freed_by(comparison, input, expected, answer).is_none()
        {
            return false;
        }
        let Some(free) = self.free_order.get_or_init(|| self.find_free_order()) else {
            return false;
        };
        Comparison { checker: free.checker, ..comparison }.compare(input, expected, answer).is_ok()
    }

    fn find_free_order(&self) -> Option<FreeOrder> {
        let references = self.problem.borrowed_references();
        let found = self.engine.pool.map(&references, |launcher, path| {
            let source = Source::helper(&self.problem.root, path).ok()?;
            let program = self.build(launcher, &Submission::Source(source)).ok()?;
            Some(FreeOrder {
                checker: self.checker_needed_by(launcher, &program)?,
                witness: program.label(),
            })
        });
        found.into_iter().flatten().next()
    }

    /// `None` if the program passes the samples as they are, or fails one in any order.
    fn checker_needed_by(&self, launcher: &mut Launcher, program: &Program) -> Option<Checker> {
        let (comparison, mut needed) = (self.comparison(program), None);
        for case in self.cases.iter().filter(|case| case.name.starts_with("sample-")) {
            let case = self.read_case(program, case).ok()?;
            let (input, expected) = (&case.input, case.expected.as_ref()?);
            let request = program.interface.request(input).ok()?;
            let answer = self.consult(launcher, program, request.as_bytes()).ok()?;
            let so_far = Comparison { checker: needed.unwrap_or(comparison.checker), ..comparison };
            if so_far.compare(input, expected, &answer).is_err() {
                let checker = order_freed_by(comparison, input, expected, &answer)?;
                // One sample may show the outer order to be free, and another the inner.
                needed = Some(if needed.is_some() { Checker::AnyOrderNested } else { checker });
            }
        }
        needed
    }
}
