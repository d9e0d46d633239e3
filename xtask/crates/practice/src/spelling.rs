//! Verdicts and dates as people type them.

use jiff::civil::Date;
use xtask_model::text::letters;
use xtask_model::text::wording::suggestion;
use xtask_model::verdict::Verdict;

#[rustfmt::skip]
const SPELLINGS: &[(Verdict, &[&str])] = &[
    (Verdict::Ac, &["AC", "accepted", "ok", "correct", "맞았습니다", "정답", "정답입니다", "통과", "성공", "通过"]),
    (Verdict::Wa, &["WA", "wrong answer", "wrong", "틀렸습니다", "오답", "실패", "解答错误"]),
    (Verdict::Wa, &["PE", "presentation error", "출력 형식이 잘못되었습니다", "출력 형식"]),
    (Verdict::Tle, &["TLE", "time limit exceeded", "time limit", "timeout", "idleness limit exceeded", "시간 초과", "超出时间限制"]),
    (Verdict::Mle, &["MLE", "memory limit exceeded", "memory limit", "메모리 초과", "超出内存限制"]),
    (Verdict::Ole, &["OLE", "output limit exceeded", "output limit", "출력 초과", "超出输出限制"]),
    (Verdict::Re, &["RE", "RTE", "runtime error", "런타임 에러", "signal", "执行出错"]),
    (Verdict::Ce, &["CE", "compile error", "compilation error", "컴파일 에러", "编译出错"]),
    (Verdict::GaveUp, &["gave-up", "give up", "포기", "放弃"]),
];

/// Case, spaces, punctuation and a detail, as in `런타임 에러 (Panic)` or `Wrong answer on test 3`,
/// do not count.
pub fn verdict(given: &str) -> Result<Verdict, String> {
    let (words, detail) = given.split_once('(').unwrap_or((given, ""));
    // Programmers has one word for every rejection, and gives the kind in brackets.
    if words.trim() == "실패"
        && let Some(kind) = look_up(detail)
    {
        return Ok(kind);
    }
    look_up(words).ok_or_else(|| {
        let names = SPELLINGS.iter().flat_map(|(_, names)| names.iter().copied());
        format!(
            "expected AC, WA, TLE, MLE, OLE, RE, CE, gave-up or the judge's words{}",
            suggestion(given, names)
        )
    })
}

fn look_up(words: &str) -> Option<Verdict> {
    let given = letters(words.split(':').next()?.split(" on ").next()?);
    let is_spelled_so = |names: &[&str]| names.iter().any(|name| letters(name) == given);
    SPELLINGS.iter().find(|(_, names)| is_spelled_so(names)).map(|(verdict, _)| *verdict)
}

pub fn date(given: &str) -> Result<Date, &'static str> {
    let date =
        given.parse().ok().filter(|date: &Date| date.to_string() == given && date.year() > 0);
    date.ok_or("expected a day of the calendar as YYYY-MM-DD")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn verdicts_are_taken_as_the_judges_show_them() {
        for (given, meant) in [
            ("ac", Verdict::Ac),
            ("맞았습니다!!", Verdict::Ac),
            ("Wrong-Answer", Verdict::Wa),
            ("출력 형식이 잘못되었습니다", Verdict::Wa),
            ("시간초과", Verdict::Tle),
            ("Memory Limit Exceeded", Verdict::Mle),
            ("출력 초과", Verdict::Ole),
            ("런타임 에러 (Segfault)", Verdict::Re),
            ("Compile Error", Verdict::Ce),
            ("실패", Verdict::Wa),
            ("실패 (0.02ms, 10.2MB)", Verdict::Wa),
            ("실패 (시간 초과)", Verdict::Tle),
            ("실패 (signal: aborted (core dumped))", Verdict::Re),
            ("통과 (0.01ms, 10.1MB)", Verdict::Ac),
            ("Wrong answer on test 3", Verdict::Wa),
        ] {
            assert_eq!(verdict(given), Ok(meant), "{given}");
        }
        assert!(verdict("acepted").unwrap_err().ends_with("did you mean `accepted`?"));
        assert!(verdict("ERROR").is_err() && verdict("").is_err());
    }

    #[test]
    fn only_real_days_in_one_spelling_are_dates() {
        assert_eq!(date("2024-02-29"), Ok(jiff::civil::date(2024, 2, 29)));
        for bad in ["2026-02-29", "20261225", "12/25/2026", "2026-12-25T10:00"] {
            assert!(date(bad).is_err(), "{bad}");
        }
    }
}
