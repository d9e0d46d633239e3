//! The practice log, and the post that it ends in.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Root, Run, SUM, checkout, fixture, lacks};

const LOG: &str = "solutions/practice.jsonl";

/// One field of every attempt.
fn column(root: &Root, field: &str) -> Value {
    let list = root.run("log list --json").exits(0).json();
    list["attempts"].as_array().unwrap().iter().map(|attempt| attempt[field].clone()).collect()
}

#[test]
fn a_verdict_settles_the_source_as_it_was_copied() {
    let root = Root::with_sum();
    root.run("test").exits(0);
    assert!(!root.path(LOG).exists());
    root.run("copy 1 --stdout").exits(0).says("logged attempt 1");
    root.run("copy 1 --stdout").exits(0).says("attempt 1 has this source already");
    let edited = format!("{SUM}// 고침\r\n");
    root.write("solutions/baekjoon_1.rs", &edited);
    root.run("log add 1 --verdict 틀렸습니다 --minutes 12 --note '- 실수'").exits(0);
    root.run("log add 1 --verdict '맞았습니다!!'").exits(0);
    assert_eq!(column(&root, "verdict"), json!(["WA", "AC"]));
    assert_eq!(root.run("log show 1 1 --source").stdout, SUM);
    assert_eq!(root.run("log show 1 --source").stdout, edited);
    root.run("log show 1 --diff").says("\n+// 고침\n");

    let before = root.read(LOG);
    root.run("log add 1 --attempt 1 --verdict '시간 초과'").exits(0);
    root.run("log add 1 --attempt 3 --verdict AC").exits(2).says("has 2 attempts");
    assert!(root.read(LOG).starts_with(&before));
    assert_eq!(
        [column(&root, "verdict"), column(&root, "minutes")],
        [json!(["TLE", "AC"]), json!([12, null])]
    );

    std::fs::remove_file(root.path("solutions/baekjoon_1.rs")).unwrap();
    std::fs::remove_dir_all(root.path("testdata/baekjoon_1")).unwrap();
    root.run("log show 1 1").exits(0).says("- 실수");
}

#[test]
fn twenty_writers_leave_twenty_records() {
    let root = Root::with_sum();
    std::thread::scope(|scope| {
        (0..20).for_each(|_| drop(scope.spawn(|| root.run("log add 1 --verdict WA").exits(0))))
    });
    assert_eq!(column(&root, "number"), (1..=20).collect::<Value>());
}

/// The fixture is made up. It pins format 1: later versions must read it as this one does.
#[test]
fn a_damaged_merged_log_of_format_1_reads_and_takes_more() {
    let root = Root::with_sum();
    let log = std::fs::read_to_string(fixture("practice-v1.jsonl")).unwrap().replace('\n', "\r\n");
    let torn = b"{\"v\":1,\"kind\":\"attempt\",\"source\":\"\xed\x95";
    root.write(LOG, ["\u{feff}".as_bytes(), log.as_bytes(), torn].concat());
    let run = root
        .run("log list --json")
        .exits(0)
        .says("line 6 was passed over")
        .says("line 8 was passed over");
    assert_eq!(
        run.json(),
        json!({"attempts": [
            {"problem": "baekjoon_1", "number": 1, "date": "2020-01-01", "language": "rust", "set_aside": false,
             "verdict": "TLE", "minutes": 30, "note": "later wins"},
            {"problem": "baekjoon_1", "number": 2, "date": "2020-01-02", "language": "rust", "set_aside": false,
             "verdict": null, "minutes": null, "note": null},
        ]})
    );
    root.run("log add 1 --verdict AC").exits(0);
    assert_eq!(column(&root, "verdict"), json!(["TLE", "AC"]));
}

#[test]
fn logs_from_two_machines_merge_in_git() {
    if lacks(&["git"]) {
        return;
    }
    let root = Root::with_sum();
    root.write(".gitattributes", std::fs::read(checkout().join(".gitattributes")).unwrap());
    let git = |line: &str| {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.com"])
            .env("GIT_CONFIG_GLOBAL", "/dev/null");
        Run::of(git.args(line.split(' ')).current_dir(root.path("")), "").exits(0);
    };
    ["init -b main", "add .", "commit -m start", "branch laptop"].into_iter().for_each(git);
    for (branch, flags) in [("laptop", "WA --date 2020-01-01"), ("main", "AC --date 2020-01-02")] {
        git(&format!("checkout {branch}"));
        root.run(&format!("log add 1 --verdict {flags}")).exits(0);
        ["add .", "commit -m practice"].into_iter().for_each(git);
    }
    git("merge laptop -m merge");
    assert_eq!(column(&root, "verdict"), json!(["WA", "AC"]));
}

#[test]
fn dates_are_local_days() {
    let root = Root::with_sum();
    for zone in ["<-12>12", "<+14>-14"] {
        Run::of(root.command("log add 1 --verdict AC").env("TZ", zone), "").exits(0);
    }
    let dates = column(&root, "date");
    assert!(dates[0].as_str() < dates[1].as_str(), "{dates}");
    assert!(root.read(LOG).contains("+14:00\""));
}

#[test]
fn intervals_grow_with_each_accepted_day_and_a_rejection_starts_over() {
    let root = Root::with_sum();
    for (verdict, day, due) in [
        ("AC", "01-01", "01-02"),
        ("AC", "01-01", "01-02"),
        ("AC", "01-02", "01-05"),
        ("AC", "01-05", "01-12"),
        ("AC", "01-12", "01-26"),
        ("AC", "01-26", "02-25"),
        ("AC", "03-01", "04-30"),
        ("AC", "05-01", "06-30"),
        ("WA", "07-01", "07-02"),
        ("AC", "07-03", "07-04"),
    ] {
        root.run(&format!("log add 1 --verdict {verdict} --date 2020-{day}")).exits(0);
        let on = |day| root.run(&format!("log due --json --on 2020-{day}")).json();
        assert_eq!(on(day), json!({"due": []}));
        let listed = &on(due)["due"][0];
        assert_eq!([&listed["problem"], &listed["date"]], ["baekjoon_1", &format!("2020-{due}")]);
    }
}

#[test]
fn stats_count_problems_minutes_and_streaks() {
    let root = Root::with_sum();
    root.run("log stats").exits(0).says("0 of 0 problems");
    root.problem("baekjoon_2", SUM, &[]);
    for flags in [
        "1 --verdict WA --date 2020-02-28 --minutes 5",
        "1 --verdict AC --date 2020-02-29",
        "2 --verdict AC --minutes 7",
    ] {
        root.run(&format!("log add {flags}")).exits(0);
    }
    root.run("log stats")
        .says("2 of 2 problems")
        .says("50% (1 of 2)")
        .says("minutes    12")
        .says("1 day (longest 2)");
}

#[test]
fn a_post_keeps_notes_as_text_and_code_in_its_block() {
    let root = Root::with_snakes();
    let source = root.read("solutions/leetcode_909.rs").replace("\r\n", "\n") + "/*\n````\n*/\n";
    root.write("solutions/leetcode_909.rs", &source);
    root.run("log export 909")
        .exits(0)
        .says("# LeetCode 909, Snakes and Ladders")
        .says("No attempts")
        .says("impl Solution")
        .never_says("cfg(feature")
        .never_says("pub struct Solution");

    root.write(
        "solutions/leetcode_909.md",
        "# Mine\n\n## Idea\n\nSearch.\n\n## Pitfalls\n\n<!-- fill in -->\n",
    );
    root.run("log add 909 --verdict WA --date 2020-01-01 --note 'a|b `c` <i>\nd'").exits(0);
    let post = root
        .run("log export 909")
        .exits(0)
        .says("# Mine\n\n## Idea\n\nSearch.\n\n## Example: sample-1\n\n```text\n4 rolls");
    let source = source.replace("#[cfg(feature = \"local\")]\npub struct Solution;\n\n", "");
    post.says(&format!("`````rust\n{source}`````\n"))
        .says("## Local test\n\n**AC**: ")
        .says("| 1 | 2020-01-01 | WA |  | a\\|b \\`c\\` &lt;i&gt;<br>d |\n");
}

#[test]
fn a_later_verdict_from_another_machine_keeps_the_note_and_minutes() {
    let root = Root::with_sum();
    root.run("log add 1 --verdict CE").exits(0);
    // Without its verdict, the attempt is as `copy` leaves it.
    let copied = root.read(LOG).split_inclusive('\n').next().unwrap().to_owned();
    root.write(LOG, &copied);
    root.run("log add 1 --verdict WA --minutes 9 --note mine").exits(0);
    let first = root.read(LOG);
    root.write(LOG, copied);
    root.run("log add 1 --verdict AC").exits(0);
    root.write(LOG, first + &root.read(LOG));
    let columns = ["verdict", "minutes", "note"].map(|field| column(&root, field));
    assert_eq!(columns, [json!(["AC"]), json!([9]), json!(["mine"])]);
}

#[test]
fn a_post_keeps_all_that_is_inside_a_fence() {
    let root = Root::new();
    root.problem("baekjoon_1", SUM, &[]);
    let write_up = "# Mine\n\n```md\n## Kept\n<!-- too -->\n## End\n```\n";
    root.write("solutions/baekjoon_1.md", write_up);
    root.run("log export 1").exits(0).says(write_up);
}
