//! A search's doubts, gaps and remarks, as sentences.

use xtask_constraints::Shortfall;
use xtask_model::text::wording::{count, listed, shown};
use xtask_stress::{Doubt, FAR_OVER, Findings, Gap, LEAST_CASES, Remark};

use crate::report::cause::describe;
use crate::report::units;

const MANY_ANSWERS: &str = "the problem allows many answers and has no checker, so this \
    difference may be no mistake; `new --helper checker` starts one";

/// A heading, and lines of `constraints.txt` under it.
fn with_lines(heading: &str, mark: &str, lines: &[String]) -> String {
    let list: String = lines.iter().map(|line| format!("\n  {mark}{line}")).collect();
    format!("{heading}:{list}")
}

pub fn describe_doubt(doubt: &Doubt) -> String {
    const DEFAULT_LIMIT: &str = "the limit is our default and not the site's";
    match doubt {
        Doubt::Unmodelled(lines) => with_lines(
            "the input may break a promise that constraints.txt does not model",
            "? ",
            lines,
        ),
        Doubt::Guessed(lines) => {
            with_lines("the input may not be legal, since constraints.txt guesses", "~ ", lines)
        }
        Doubt::AnswerUnknown(lines) => with_lines(
            "the input may break a promise about the answer, which only a reference can check",
            "",
            lines,
        ),
        Doubt::ManyAnswers => MANY_ANSWERS.into(),
        Doubt::UnsignedWrap => "an unsigned subtraction wrapped, which the judge's build allows \
            and which may be meant; if it is, write `wrapping_sub`"
            .into(),
        Doubt::DefaultLimit { was_run_again: true } => {
            format!("{DEFAULT_LIMIT}, and the solution stays within {FAR_OVER} times that default")
        }
        Doubt::DefaultLimit { was_run_again: false } => {
            format!("{DEFAULT_LIMIT}; `stress` also tries {FAR_OVER} times that default")
        }
        Doubt::StoppedEarly(limit) => format!(
            "the run was stopped before its real limit of {} ms; `stress` gives it all of that",
            limit.as_millis()
        ),
    }
}

pub fn describe_gap(gap: &Gap, findings: &Findings) -> String {
    match gap {
        Gap::NoReference => {
            "answers were not compared: that takes a reference, as in --reference FILE".into()
        }
        Gap::ReferenceIsTheSolution(reference) => format!(
            "answers were not really compared: {reference} is still a copy of the solution, so the two cannot disagree"
        ),
        Gap::Uncompared(inputs) => format!(
            "answers were not compared on {} of {} inputs, where the reference was too slow or failed",
            inputs.min(&findings.cases),
            findings.cases
        ),
        Gap::Unanswered(inputs) => format!(
            "skipped {} on which the reference failed, and which may not be legal",
            count(*inputs as usize, "input")
        ),
        Gap::Overflows { program, reason } => {
            let scope = if findings.compared { " where answers were not compared" } else { "" };
            format!("integer overflows in {program} were not looked for{scope}: {reason}")
        }
        Gap::PartlyChecked(inputs) => format!(
            "an integer overflow may have been missed on {}, where the build that checks for one ran out of time or memory",
            count(*inputs as usize, "input")
        ),
        Gap::NoLargest(Some(cause)) => {
            format!("the largest inputs were not tried: {}", describe(cause))
        }
        Gap::NoLargest(None) => "the largest inputs were not tried, unless a generator made them: \
            that takes constraints.txt, or `largest` in generator.rs"
            .into(),
        Gap::SomeLargest { passed: 0, .. } => "none of the largest inputs was checked".into(),
        Gap::SomeLargest { passed, of } => {
            format!("only {passed} of the {of} largest inputs were checked")
        }
        Gap::ScaledDown => "the largest inputs were scaled down, since the bounds allow more than \
            this command has time for; a `sum` line may be missing"
            .into(),
        Gap::BoundsNotReached(sizes) => {
            let shortfall = |Shortfall { name, reached, bound }: &Shortfall| {
                format!("{name} = {} of {}", units::grouped(*reached), units::grouped(*bound))
            };
            let sizes: Vec<_> = sizes.iter().map(shortfall).collect();
            format!("the largest inputs did not reach their bounds: {}", sizes.join(", "))
        }
        Gap::Guesses(lines) => {
            with_lines("inputs outside the guesses of constraints.txt were not tried", "~ ", lines)
        }
        Gap::MethodsLeftOut(methods) => format!(
            "no input calls {}, since constraints.txt has no bounds for the arguments",
            listed(methods)
        ),
        Gap::FewCases(cases) => format!(
            "the search was cut short at {}; it takes at least {LEAST_CASES} to mean much",
            count(*cases as usize, "small input")
        ),
        Gap::SomeGiven { tried, of } => {
            format!("only {tried} of testcase.ac's {of} fixed inputs were tried")
        }
    }
}

pub fn describe_remark(remark: &Remark, findings: &Findings) -> String {
    let cases = findings.cases;
    match remark {
        Remark::KeptState(program) => format!(
            "{program} answered differently when kept alive, so the search began again with a fresh process for each case"
        ),
        Remark::EmptyInputs(empty) => format!(
            "{empty} of {cases} inputs were empty; check that the generator gives its input"
        ),
        Remark::FewDistinctInputs => format!(
            "only {} of {cases} inputs were distinct; check that the generator uses its seed",
            findings.distinct_inputs
        ),
        Remark::Skipped(skipped) => format!(
            "skipped {} of {cases} inputs, which could not be made, or which the validator or the reference showed not to be legal",
            skipped.min(&cases)
        ),
        Remark::ManyAnswers => MANY_ANSWERS.into(),
        Remark::PassedOver(cause) => {
            let why = describe(cause);
            let why = why.lines().next().unwrap_or_default().trim_end_matches(':');
            format!("passed over a program of testcase.ac's: {why}")
        }
        Remark::UnknownLanguage(path) => {
            format!("passed over {}: declare its language in .xtask.toml to use it", shown(path))
        }
    }
}
