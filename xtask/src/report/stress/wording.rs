//! A search's doubts, gaps and remarks, as sentences.

use xtask_constraints::Shortfall;
use xtask_model::text::wording::{listed, shown};
use xtask_stress::{Doubt, FAR_OVER, Gap, LEAST_CASES, Remark, Sketch, Summary};

use crate::report::cause::describe_fault;
use crate::report::units::{self, counted};

const MANY_ANSWERS: &str = "the problem allows many answers and has no checker, so this \
    difference may be no mistake; `new --helper checker` starts one";

/// A heading, and lines of `constraints.txt` under it.
fn with_lines(heading: &str, mark: &str, lines: &[String]) -> String {
    let list: String = lines.iter().map(|line| format!("\n  {mark}{line}")).collect();
    format!("{heading}:{list}")
}

/// The sizes and the shape of an input, as in `n = 100,000, ascending`.
pub fn describe_sketch(Sketch { sizes, shape, .. }: &Sketch) -> String {
    const SHOWN_SIZES: usize = 4;
    let mut parts = Vec::new();
    for (name, size) in sizes.iter().take(SHOWN_SIZES) {
        parts.push(format!("{name} = {}", units::grouped(*size)));
    }
    if let Some(shape) = shape {
        parts.push(shape.to_string());
    }
    parts.join(", ")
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
        Doubt::SharedOverflow => "the reference gives the same answer, but it overflows on this \
            input too, so both may be wrong; give the reference wider integers"
            .into(),
        Doubt::GuessedBound => "the input has as many tests, or as long a text, as the validator \
            allows; if the statement gives no such bound, the judge's inputs may be far lighter"
            .into(),
        Doubt::DefaultLimit { was_run_again: true } => {
            format!("{DEFAULT_LIMIT}, and the solution stays within {FAR_OVER} times that default")
        }
        Doubt::DefaultLimit { was_run_again: false } => format!(
            "{DEFAULT_LIMIT}; given the time, `stress` also tries {FAR_OVER} times that default"
        ),
    }
}

pub fn describe_gap(gap: &Gap) -> String {
    match gap {
        Gap::NoInputs => "there is nothing to make inputs from".into(),
        Gap::NoReference => "there is no reference to compare answers with".into(),
        Gap::ReferenceIsTheSolution(reference) => {
            format!("{reference} is still a copy of the solution, so the two cannot disagree")
        }
        Gap::FewCompared(inputs) => format!(
            "answers were compared on only {}; it takes {LEAST_CASES} to mean much",
            counted(*inputs, "different small input")
        ),
        Gap::Uncompared(inputs) => {
            format!("the reference was too slow or failed on {}", counted(*inputs, "input"))
        }
        Gap::Unanswered(inputs) => format!(
            "skipped {} on which the reference failed, and which may not be legal",
            counted(*inputs, "input")
        ),
        Gap::Disputed(inputs) => {
            format!("skipped {} on which two references disagree", counted(*inputs, "input"))
        }
        Gap::MethodsLeftOut(methods) => format!(
            "no input calls {}, since constraints.txt has no bounds for the arguments",
            listed(methods)
        ),
        Gap::NoLargest(Some(fault)) => {
            format!("the largest inputs cannot be made: {}", describe_fault(fault))
        }
        Gap::NoLargest(None) => "nothing here says how large an input may be".into(),
        Gap::NoneFromValidator(validator) => {
            format!("no largest input could be made from {validator}")
        }
        Gap::ValidatorAllowsMore => "some of the largest inputs were cut short, since the \
            validator allows more than this command has time for"
            .into(),
        Gap::SomeLargest { ran, of, were_stopped } => {
            let why =
                if *were_stopped { "; a run was still going when the time was up" } else { "" };
            match ran {
                0 => format!("none of the {of} largest inputs was checked{why}"),
                _ => format!("only {ran} of the {of} largest inputs were checked{why}"),
            }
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
        Gap::SomeFindings { tried, of } => {
            format!("only {tried} of the {of} earlier findings were tried again")
        }
        Gap::SomeFixed { tried, of } => {
            format!("only {tried} of the clone's {of} fixed inputs were tried")
        }
        Gap::NoCheckedBuild(reason) => format!("integer overflows were not looked for: {reason}"),
        Gap::FewChecked(inputs) => {
            format!("overflows were looked for on only {}", counted(*inputs, "small input"))
        }
        Gap::LargestUnchecked => "overflows were not looked for on all the largest inputs".into(),
        Gap::UnfinishedChecks(inputs) => format!(
            "an integer overflow may have been missed on {}, where the build that checks for one \
             ran out of time or memory",
            counted(*inputs, "input")
        ),
    }
}

pub fn describe_remark(remark: &Remark, summary: &Summary) -> String {
    let cases = summary.cases;
    match remark {
        Remark::KeptState(program) => format!(
            "{program} answered differently when kept alive, so each case got a fresh process"
        ),
        Remark::EmptyInputs(empty) => format!(
            "{empty} of {cases} inputs were empty; check that the generator gives its input"
        ),
        Remark::FewDistinctInputs => format!(
            "only {} of {cases} inputs were distinct; check that the generator uses its seed",
            summary.distinct_inputs
        ),
        Remark::Skipped(skipped) => format!(
            "skipped {skipped} of {cases} inputs, which could not be made or were not legal"
        ),
        Remark::ManyAnswers => MANY_ANSWERS.into(),
        Remark::LaxValidator(validator) => format!(
            "{validator} accepts anything, so it cannot show that an input is legal; make it check \
             the ? and ~ lines of constraints.txt"
        ),
        Remark::NotBuiltBackwards { validator, fault } => format!(
            "passed over {validator} as a source of inputs, since it does not build against our \
             stand-in for testlib.h: {}",
            describe_fault(fault).lines().next().unwrap_or_default()
        ),
        Remark::ChecksNotMet(validator) => format!(
            "passed over {validator} as a source of inputs, since no input was found that passes \
             its checks"
        ),
        Remark::PassedOver(fault) => {
            let why = describe_fault(fault);
            format!("passed over: {}", why.lines().next().unwrap_or_default().trim_end_matches(':'))
        }
        Remark::UnknownLanguage(path) => {
            format!("passed over {}: declare its language in .xtask.toml to use it", shown(path))
        }
    }
}
