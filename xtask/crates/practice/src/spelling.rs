//! Verdicts and dates as people type them.

use jiff::civil::Date;
use xtask_model::text::wording::suggestion;
use xtask_model::verdict::Verdict;

#[rustfmt::skip]
const SPELLINGS: &[(Verdict, &[&str])] = &[
    (Verdict::Ac, &["AC", "accepted", "ok", "correct", "맞았습니다", "정답", "通过"]),
    (Verdict::Wa, &["WA", "wrong answer", "wrong", "틀렸습니다", "오답", "解答错误"]),
    (Verdict::Wa, &["PE", "presentation error", "출력 형식이 잘못되었습니다", "출력 형식"]),
    (Verdict::Tle, &["TLE", "time limit exceeded", "time limit", "timeout", "시간 초과", "超出时间限制"]),
    (Verdict::Mle, &["MLE", "memory limit exceeded", "memory limit", "메모리 초과", "超出内存限制"]),
    (Verdict::Ole, &["OLE", "output limit exceeded", "output limit", "출력 초과", "超出输出限制"]),
    (Verdict::Re, &["RE", "RTE", "runtime error", "런타임 에러", "执行出错"]),
    (Verdict::Ce, &["CE", "compile error", "compilation error", "컴파일 에러", "编译出错"]),
    (Verdict::GaveUp, &["gave-up", "give up", "포기", "放弃"]),
];

/// Case, spaces, punctuation and a detail in brackets, as in `런타임 에러 (Panic)`, do not count.
pub fn verdict(given: &str) -> Result<Verdict, String> {
    let letters = |text: &str| {
        let before_detail = text.split('(').next().unwrap_or_default();
        before_detail.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
    };
    let found = SPELLINGS
        .iter()
        .find(|(_, names)| names.iter().any(|name| letters(name) == letters(given)));
    found.map(|(verdict, _)| *verdict).ok_or_else(|| {
        let names = SPELLINGS.iter().flat_map(|(_, names)| names.iter().copied());
        format!(
            "expected AC, WA, TLE, MLE, OLE, RE, CE, gave-up or the judge's words{}",
            suggestion(given, names)
        )
    })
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
