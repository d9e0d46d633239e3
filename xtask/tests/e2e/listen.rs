//! `listen`, on loopback ports that each test's own listener holds.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

use serde_json::{Value, json};

use crate::support::{Background, Root};

const EXTENSION: &str =
    "Host: localhost\r\nContent-Type: application/json\r\nOrigin: moz-extension://a";

fn start(root: &Root) -> (Background, u16) {
    let listener = Background::start(&mut root.command("listen --once --port 0"));
    let line = listener.wait_for("listening on localhost:");
    let port = line.split([':', ';']).nth(1).unwrap().parse().unwrap();
    (listener, port)
}

fn send(address: (&str, u16), request: &str) -> String {
    let mut stream = TcpStream::connect(address).unwrap();
    stream.write_all(request.as_bytes()).unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    response.split(' ').nth(1).unwrap().into()
}

fn post(headers: &str, body: &str) -> String {
    format!("POST / HTTP/1.1\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}", body.len())
}

fn problem(url: &str, batch_size: usize) -> Value {
    json!({"name": "../../\"A\"\n\u{1b}", "url": url, "timeLimit": 1500, "memoryLimit": 256, "interactive": false,
           "tests": [{"input": "7\r\n", "output": "7"}], "batch": {"id": "b", "size": batch_size}, "languages": {}})
}

#[test]
fn a_contest_arrives_whole_over_both_protocols() {
    let root = Root::new();
    let (mut listener, port) = start(&root);
    let second_host = if TcpListener::bind("[::1]:0").is_ok() { "::1" } else { "127.0.0.1" };
    let mut interactive = problem("https://codeforces.com/contest/1/problem/C", 3);
    interactive["interactive"] = true.into();
    for (host, body) in [
        ("127.0.0.1", problem("https://www.acmicpc.net/problem/1000", 3)),
        (second_host, problem("https://judge.example/../../../x", 3)),
        ("127.0.0.1", interactive),
    ] {
        assert_eq!(send((host, port), &post(EXTENSION, &body.to_string())), "200");
    }
    listener.wait_for("interactive = true");
    assert!(listener.child.wait().unwrap().success());
    root.run("test 1C").exits(2).says("has no interactor");
    assert!(!root.path("solutions/baekjoon_1000.md").exists());
    root.run("test 1000 x")
        .exits(0)
        .says("baekjoon_1000  AC")
        .says("judge_x        AC")
        .says("2 problems passed");
    assert!(root.read("testdata/baekjoon_1000/problem.toml").contains("time_limit_ms = 1500"));
}

#[test]
fn bad_requests_are_refused_and_hold_up_nothing() {
    let root = Root::new();
    let (mut listener, port) = start(&root);
    let address = ("127.0.0.1", port);
    let mut stalled = TcpStream::connect(address).unwrap();
    stalled.write_all(b"POST / HTTP/1.1\r\nHost: loc").unwrap();

    let body = problem("https://www.acmicpc.net/problem/1", 1).to_string();
    for (request, status) in [
        (post(&EXTENSION.replace("moz-extension://a", "https://page.example"), &body), "403"),
        (post(&EXTENSION.replace("moz-extension://a", "null"), &body), "403"),
        (post(&EXTENSION.replace("localhost", "localhost.page.example"), &body), "403"),
        (post(&EXTENSION.replace("application/json", "text/plain"), &body), "415"),
        (post(EXTENSION, "{not json"), "400"),
        (post(EXTENSION, "").replace("Length: 0", "Length: 99999999999"), "413"),
        ("\u{1}nonsense\r\n\r\n".into(), "400"),
    ] {
        assert_eq!(send(address, &request), status, "{request}");
    }
    assert!(!root.path("testdata/baekjoon_1").exists());
    assert_eq!(send(address, &post(EXTENSION, &body)), "200");
    assert!(listener.child.wait().unwrap().success());
    assert_eq!(root.read("testdata/baekjoon_1/sample-1.in"), "7\n");
}

#[test]
fn tasks_that_share_a_url_become_problems_of_their_own() {
    let root = Root::new();
    let (mut listener, port) = start(&root);
    for (url, title) in [
        ("https://codeforces.com/contest/9/problems", "A. One"),
        ("https://codeforces.com/contest/9/problems", "B. Two"),
        ("https://judge.example/x", "One"),
        ("https://judge.example/x#2", "Two"),
        ("https://judge.example/x", "One"),
    ] {
        let mut body = problem(url, 5);
        body["name"] = title.into();
        body["input"] = json!({"type": "file", "fileName": "x.in"});
        assert_eq!(send(("127.0.0.1", port), &post(EXTENSION, &body.to_string())), "200");
        listener.wait_for("sample-1");
    }
    assert!(listener.child.wait().unwrap().success());
    for (name, title) in [
        ("codeforces_9A", "One"),
        ("codeforces_9B", "Two"),
        ("judge_x", "One"),
        ("judge_x-2", "Two"),
    ] {
        let settings = root.read(&format!("testdata/{name}/problem.toml"));
        assert!(
            settings.contains(title) && settings.contains("input_file = \"x.in\""),
            "{settings}"
        );
    }
    assert_eq!(root.path("testdata").read_dir().unwrap().count(), 4);
}
