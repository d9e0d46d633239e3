//! Receives problems from the Competitive Companion browser extension.

use std::net::TcpStream;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use xtask_model::text;
use xtask_statement::{Draft, Sample, is_same_title, split_letter};
use xtask_workspace::url::ProblemUrl;
use xtask_workspace::{Name, Root};

use super::http::{self, Connection, Rejection};

/// The extension sends to each of these.
const PORTS: [u16; 7] = [1327, 4244, 6174, 10042, 10043, 10045, 27121];

/// How many tasks may share one URL.
const MOST_TASKS: u32 = 1000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Delivery {
    pub name: String,
    url: String,
    #[serde(default)]
    interactive: Option<bool>,
    memory_limit: Option<f64>,
    time_limit: Option<f64>,
    input: Option<Stream>,
    output: Option<Stream>,
    tests: Vec<Test>,
    pub batch: Option<Batch>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    file_name: Option<String>,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: String,
}

/// A contest comes as one request for each problem.
#[derive(Deserialize)]
pub struct Batch {
    pub id: String,
    pub size: usize,
}

impl Delivery {
    /// The name for this task. Tasks may share a URL, so the name gets a suffix if a task with
    /// another title has it already.
    fn free_name(&self, root: &Root) -> Option<Name> {
        let (letter, _) = split_letter(&self.name);
        let url = ProblemUrl::parse(&self.url)?;
        let base = match url.name() {
            Some(name) => name,
            None => url.name_with(&format!("{}{}", contest_in(&self.url)?, letter?))?,
        };
        // Baekjoon's tasks share no URL, and a clone may spell a title differently.
        if base.site().prefix == "baekjoon" {
            return Some(base);
        }
        let numbers = (2..MOST_TASKS).map(|number| number.to_string());
        let suffixes = letter.map(String::from).into_iter().chain(numbers);
        let suffixed = suffixes.filter_map(|suffix| Name::parse(&format!("{base}-{suffix}")));
        std::iter::once(base.clone()).chain(suffixed).find(|name| {
            let title = root.problem(name.clone()).config().ok().and_then(|config| config.title);
            title.is_none_or(|title| is_same_title(&title, &self.name))
        })
    }

    pub fn into_draft(self, root: &Root) -> Result<(Name, Draft)> {
        let name =
            self.free_name(root).context("its URL gives no name for it; start it with `new`")?;
        let sample = |test: Test| Sample {
            input: text::normalize(test.input),
            expected: text::normalize(test.output),
        };
        let mut draft = Draft {
            title: Some(self.name),
            url: Some(self.url),
            input_file: self.input.and_then(|stream| stream.file_name),
            output_file: self.output.and_then(|stream| stream.file_name),
            samples: self.tests.into_iter().map(sample).collect(),
            ..Draft::default()
        };
        draft.set_limits(self.time_limit, self.memory_limit);
        if self.interactive == Some(true) {
            draft.make_interactive();
        } else if draft.samples.is_empty() {
            draft.warnings.push(format!("{name} came with no samples; save one with `add`"));
        }
        Ok((name, draft))
    }
}

/// The number of a whole contest's page, which is the last in its URL.
fn contest_in(url: &str) -> Option<&str> {
    url.split(['/', '?', '#']).rfind(|step| step.contains(|c: char| c.is_ascii_digit()))
}

/// A delivery, or why a request was refused.
pub type Arrival = Result<Delivery, String>;

/// Starts listening on `port`, or on the first free one of the extension's.
pub fn listen(port: Option<u16>) -> Result<(u16, Receiver<Arrival>)> {
    let listeners = match port {
        Some(port) => http::bind(port)
            .with_context(|| format!("cannot listen on port {port}; try another"))?,
        None => PORTS.into_iter().find_map(|port| http::bind(port).ok()).unwrap_or_default(),
    };
    ensure!(
        !listeners.is_empty(),
        "all the extension's ports are taken; add one in its settings and pass --port"
    );
    let port = listeners[0].local_addr()?.port();
    let (sender, arrivals) = mpsc::channel();
    for listener in listeners {
        let sender = sender.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                // A thread each, so that a stalled request holds up no other.
                let sender = sender.clone();
                thread::Builder::new().spawn(move || receive(stream, &sender)).ok();
            }
        });
    }
    Ok((port, arrivals))
}

fn receive(stream: TcpStream, arrivals: &Sender<Arrival>) {
    let mut connection = Connection::new(stream);
    let delivery = connection.read_body().and_then(|body| {
        serde_json::from_slice(&body).or_else(|error| {
            http::refuse(400, format!("its body is not a problem in JSON: {error}"))
        })
    });
    // The answer goes first: the extension waits only half a second.
    match &delivery {
        Ok(_) => connection.respond(200, ""),
        Err(Rejection { status, reason }) => connection.respond(*status, reason),
    }
    arrivals.send(delivery.map_err(|rejection| rejection.reason)).ok();
    connection.close();
}
