//! Causes, faults, notes and findings, put into words.

use std::time::Duration;

use xtask_judge::stand_ins::StandIns;
use xtask_judge::{DataFinding, FreeOrder, Note, Outcome, ProblemResult, TestRemark};
use xtask_model::cause::{Cause, Crash, CrashKind, Earlier};
use xtask_model::check::Looser;
use xtask_model::failure::{Failure, Fault};
use xtask_model::limits::MIB;
use xtask_model::text::wording::{clip, count, shown, tool};
use xtask_model::verdict::Verdict;
use xtask_workspace::strays::{Resemblance, Stray};

use super::{mismatch, terminal};

pub fn describe(failure: &Failure) -> String {
    match failure {
        Failure::Rejected(cause) => describe_cause(cause),
        Failure::Fault(fault) => describe_fault(fault),
    }
}

pub fn describe_fault(fault: &Fault) -> String {
    match fault {
        Fault::Setup(message) => message.clone(),
        Fault::CommandNotRun(said) => format!("the command could not be run: {said}"),
        Fault::Helper { program, failure, .. } if failure.verdict() == Verdict::Ce => {
            format!("{program} does not compile:\n{}", describe(failure))
        }
        Fault::Helper { program, failure, .. }
            if matches!(**failure, Failure::Fault(Fault::CompileLimit { .. })) =>
        {
            format!("{program}: {}", describe(failure))
        }
        Fault::Helper { program, failure, said } => {
            let said = said.as_ref().map(|line| format!(": {line}")).unwrap_or_default();
            format!("{program} failed: {}{said}", describe(failure))
        }
        Fault::WrongReference { program, case, cause } => format!(
            "{program} cannot be the reference: it gets {} on the case {case}\n{}",
            cause.verdict(),
            describe_cause(cause)
        ),
        Fault::NoReferenceAnswer(first) => format!(
            "the reference answered none of the generated inputs, so nothing was compared. Its \
             first failure:\n{}",
            describe_fault(first)
        ),
        Fault::AllSkipped(first) => format!(
            "no input was tried, since every one was skipped as not legal; tighten the lines of \
             constraints.txt, or write a generator{}",
            first.as_ref().map_or(String::new(), |fault| format!("\n{}", describe_fault(fault)))
        ),
        Fault::IllegalInput { validator, reason } => {
            let reason = reason.as_deref().unwrap_or("it gave no reason");
            format!("{validator} rejects the input: {reason}")
        }
        Fault::OnInput { input, fault } => format!("{}\nthe input: {input}", describe_fault(fault)),
        Fault::InSearch { case, seed, fault } => {
            format!("case {case} of seed {seed}: {}", describe_fault(fault))
        }
        Fault::CompileLimit { time, memory } => {
            format!(
                "the compiler was stopped at our limit of {} s or {} GiB, so it is not known \
                 whether the source compiles; try again if the machine was busy",
                time.as_secs(),
                memory >> 30
            )
        }
        Fault::ExpectedRefused { checker, cause } => format!(
            "{checker} rejects the expected answer itself, so one of the two is wrong: {}",
            describe_cause(cause)
        ),
    }
}

fn describe_cause(cause: &Cause) -> String {
    let ms = Duration::as_millis;
    match cause {
        Cause::Compile(message) => message.clone(),
        Cause::OutputLimit { limit } => {
            format!("it printed more than the limit of {} MiB", limit / MIB)
        }
        Cause::EndlessOutput { printed } => {
            format!("it was still printing when its time ran out, after {} KiB", printed / 1024)
        }
        Cause::MemoryLimit { used, limit } => {
            format!("it reached {} MB; the limit is {} MB", used.div_ceil(MIB), limit / MIB)
        }
        Cause::OutOfMemory { message, limit } => {
            format!("{message}; the limit is {} MB", limit / MIB)
        }
        Cause::TimeLimit { limit } => {
            format!("it used more than the limit of {} ms of CPU time", ms(limit))
        }
        Cause::Waiting { wall, cpu } => {
            format!(
                "it was still waiting after {} ms, with {} ms of CPU time used",
                ms(wall),
                ms(cpu)
            )
        }
        Cause::Stalled { wall } => format!(
            "the solution and the interactor were both still waiting after {} ms; flush the output after each line",
            ms(wall)
        ),
        Cause::StackOverflow => "stack overflow".into(),
        Cause::Crash(crash) => describe_crash(crash),
        Cause::ExitCode(code) => format!("exit code {code}"),
        Cause::Signal(signal) => format!("killed by {signal}"),
        Cause::NoAnswer => "it exited instead of returning an answer".into(),
        Cause::Mismatch(mismatch) => mismatch::describe(mismatch),
        Cause::Refused { checker, reason } => {
            reason.clone().unwrap_or_else(|| format!("{checker} gave no reason"))
        }
        Cause::KeptState { after, cause } => {
            let failure = cause.as_deref().map_or("it gave no answer".into(), describe_cause);
            format!(
                "state was kept: this passes alone, and fails after {}\n{failure}\n\
                 The judge runs all cases in one process. Reset globals, statics and class \
                 attributes in each call.",
                describe_earlier(after)
            )
        }
    }
}

fn describe_earlier(earlier: &Earlier) -> String {
    const INPUT_CHARS: usize = 200;
    let on_one_line = |input: &str| input.trim_end().replace('\n', ", ");
    match earlier {
        Earlier::Cases(names) => match &names[..] {
            [first, .., last] => format!("the {} cases from {first} to {last}", names.len()),
            one => one.concat(),
        },
        Earlier::Inputs(inputs) => match &inputs[..] {
            [input] => format!("the input {}", clip(&on_one_line(input), INPUT_CHARS)),
            several => format!("{} other inputs", several.len()),
        },
    }
}

/// The error for a fault that ends a command.
pub fn error(fault: Fault) -> anyhow::Error {
    anyhow::Error::msg(describe_fault(&fault))
}

pub fn describe_crash(Crash { kind, place, message }: &Crash) -> String {
    let event = match kind {
        CrashKind::Panic => "panicked",
        CrashKind::Exception => "uncaught exception",
        CrashKind::Assertion => "failed assertion",
        CrashKind::Undefined => "undefined behaviour",
        CrashKind::IntegerOverflow | CrashKind::UnsignedWrap => "integer overflow",
        CrashKind::StackOverflow => "stack overflow",
        CrashKind::OutOfMemory => "out of memory",
    };
    let place = place.as_ref().map(|place| format!(" at {place}")).unwrap_or_default();
    match kind {
        CrashKind::UnsignedWrap => format!("{event}{place}: {message} (below zero, it wraps)"),
        _ => format!("{event}{place}: {message}"),
    }
}

pub fn describe_note(note: &Note) -> String {
    match note {
        Note::Overflow(crash) => describe_crash(crash),
        Note::WouldPass { setting, file } => {
            let line = match setting {
                Looser::Checker(checker) => format!("checker = \"{checker}\""),
                Looser::IgnoreCase => "ignore_case = true".into(),
            };
            format!("it would pass with `{line}` in {}, if the statement allows that", shown(file))
        }
        Note::MayBeRight { problem } => format!(
            "this answer may be right: the problem has many, and no checker to tell; \
             `{} new {problem} --helper checker` starts one",
            tool()
        ),
        Note::ComparedWhatInteractorWrote => {
            "the file that the interactor wrote was compared with the case's .out; if they need \
             not match, delete the .out or add a checker"
                .into()
        }
    }
}

pub fn describe_remark(remark: &TestRemark) -> String {
    match remark {
        TestRemark::OnBuild(note) => note.clone(),
        TestRemark::ExpectedNotCompared => {
            "nothing was compared with the .out files: the interactor gets each as its third \
             argument, but it wrote no answer, and there is no checker"
                .into()
        }
        TestRemark::StandIns(StandIns { reference }) => {
            let answers =
                reference.as_ref().map(|program| format!(", with the answers of {program}"));
            format!(
                "these are not the site's samples, but inputs from the clone{}",
                answers.unwrap_or_default()
            )
        }
        TestRemark::FreeOrder(FreeOrder { checker, witness }) => format!(
            "answers were compared as by `{checker}`, since the accepted {witness} gives a sample's \
             answer in another order"
        ),
        TestRemark::NotInOneProcess(failure) => {
            format!("state that is kept between cases was not looked for: {}", describe(failure))
        }
    }
}

pub fn describe_stray(Stray { path, resembles }: &Stray) -> String {
    let way_out = match resembles {
        Resemblance::Case => "if it is a case, name it NAME.in, with NAME.out beside it".into(),
        Resemblance::Outranked(name) => format!("{name} is used in its place"),
        Resemblance::File(name) => format!("to be read it must be named {name}"),
    };
    format!("passed over {}: {way_out}", shown(path))
}

/// Prints a note for each of the first few stray files.
pub fn print_strays(strays: &[Stray]) {
    const SHOWN: usize = 5;
    strays.iter().take(SHOWN).map(describe_stray).for_each(terminal::note);
    if strays.len() > SHOWN {
        terminal::note(format!("and passed over {} more", strays.len() - SHOWN));
    }
}

pub fn describe_finding(finding: &DataFinding) -> String {
    let line = |(case, failure): &(String, Failure)| match failure.verdict() {
        Verdict::Error => format!("{case}: {}", describe(failure)),
        verdict => format!("{case}: {verdict}, {}", describe(failure)),
    };
    match finding {
        DataFinding::Accepts(cases) => format!("accepts {}", count(*cases, "case")),
        DataFinding::Passes(cases) => format!("passes {}", count(*cases, "case")),
        DataFinding::Caught { verdict, case } => format!("{verdict} on {case}"),
        DataFinding::Unfinished(fault) => {
            format!("not checked, since it is unfinished: {}", describe_fault(fault))
        }
        DataFinding::NeverCaught => {
            "no case rejects it; find one with `stress --file` and `--save`".into()
        }
        DataFinding::Fails(failures) => failures.iter().map(line).collect::<Vec<_>>().join("\n"),
        DataFinding::Unusable(failure) if failure.verdict() == Verdict::Ce => {
            format!("does not compile, so it proves nothing:\n{}", describe(failure))
        }
        DataFinding::Unusable(failure) => describe(failure),
    }
}

/// The cause and the notes, a line each.
pub fn of_outcome(outcome: &Outcome) -> Option<String> {
    let mut lines = vec![describe(outcome.failure.as_ref()?)];
    lines.extend(outcome.notes.iter().map(describe_note));
    Some(lines.join("\n"))
}

/// The failures that belong to the whole problem, and not to one case.
pub fn of_problem(result: &ProblemResult) -> Option<String> {
    let mut lines = Vec::from_iter(result.failure.as_ref().map(describe));
    for check in result.checks.iter().filter(|check| !check.passed()) {
        lines.push(format!("{}: {}", check.subject, describe_finding(&check.finding)));
    }
    if lines.is_empty() { None } else { Some(lines.join("\n")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_compiler_that_was_stopped_accuses_no_source() {
        let stopped = Fault::CompileLimit { time: Duration::from_secs(60), memory: 8 << 30 };
        assert_eq!(Failure::from(stopped.clone()).verdict(), Verdict::Error);
        let words = describe_fault(&Fault::in_helper("checker.cpp".into(), stopped));
        assert!(words.starts_with("checker.cpp: the compiler was stopped"), "{words}");
        assert!(!words.contains("does not compile"), "{words}");
    }
}
