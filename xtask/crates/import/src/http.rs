//! Just enough of an HTTP server to take a POST of JSON from a browser extension.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::time::{Duration, Instant};

use xtask_model::limits::MIB;

const MAX_HEAD: usize = 64 * 1024;
const MAX_BODY: u64 = 64 * MIB;
const TIME_LIMIT: Duration = Duration::from_secs(10);

/// Why a request is refused. The reason never quotes a header, which may hold a cookie.
pub struct Rejection {
    pub status: u16,
    pub reason: String,
}

pub fn refuse<T>(status: u16, reason: impl Into<String>) -> Result<T, Rejection> {
    Err(Rejection { status, reason: reason.into() })
}

impl From<io::Error> for Rejection {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut => {
                Self { status: 408, reason: "it took longer than the limit of 10 s".into() }
            }
            _ => Self { status: 400, reason: "it broke off".into() },
        }
    }
}

/// Listens on loopback in IPv4, and in IPv6 where the machine has it: `localhost` may be either.
pub fn bind(port: u16) -> io::Result<Vec<TcpListener>> {
    let v4 = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    match TcpListener::bind((Ipv6Addr::LOCALHOST, v4.local_addr()?.port())) {
        Err(error) if error.kind() == io::ErrorKind::AddrInUse => Err(error),
        v6 => Ok([v4].into_iter().chain(v6).collect()),
    }
}

/// A connection with one deadline for all its reads, so that a slow sender cannot keep it open.
pub struct Connection {
    stream: TcpStream,
    deadline: Instant,
}

impl Read for Connection {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left =
            self.deadline.checked_duration_since(Instant::now()).ok_or(io::ErrorKind::TimedOut)?;
        self.stream.set_read_timeout(Some(left.max(Duration::from_millis(1))))?;
        self.stream.read(buffer)
    }
}

impl Connection {
    pub fn new(stream: TcpStream) -> Self {
        Self { stream, deadline: Instant::now() + TIME_LIMIT }
    }

    pub fn read_body(&mut self) -> Result<Vec<u8>, Rejection> {
        let mut received = Vec::new();
        let (head_length, body_length) = loop {
            let mut chunk = [0; 8192];
            match self.read(&mut chunk)? {
                0 => return refuse(400, "it broke off"),
                length => received.extend_from_slice(&chunk[..length]),
            }
            let mut headers = [httparse::EMPTY_HEADER; 100];
            let mut request = httparse::Request::new(&mut headers);
            match request.parse(&received) {
                Ok(httparse::Status::Complete(length)) => break (length, self.admit(&request)?),
                Ok(httparse::Status::Partial) if received.len() <= MAX_HEAD => {}
                Ok(httparse::Status::Partial) => return refuse(431, "its headers are too large"),
                Err(_) => return refuse(400, "it is not HTTP"),
            }
        };
        let mut body = Vec::new();
        received[head_length..].chain(self).take(body_length).read_to_end(&mut body)?;
        if body.len() as u64 == body_length { Ok(body) } else { refuse(400, "it broke off") }
    }

    /// The length of the body, if the request may send one.
    fn admit(&mut self, request: &httparse::Request) -> Result<u64, Rejection> {
        let values = |name: &str| -> Vec<String> {
            let matching =
                request.headers.iter().filter(|header| header.name.eq_ignore_ascii_case(name));
            matching
                .map(|header| String::from_utf8_lossy(header.value).trim().to_lowercase())
                .collect()
        };
        let from_extension = |origin: &String| {
            ["chrome-extension://", "moz-extension://", "safari-web-extension://"]
                .iter()
                .any(|scheme| origin.starts_with(scheme))
        };
        if !values("origin").iter().all(from_extension) {
            return refuse(403, "it comes from a web page, not from the extension");
        }
        // A page can point its own host name at loopback.
        if !matches!(&values("host")[..], [host] if is_local(host)) {
            return refuse(403, "its Host is not this machine");
        }
        if request.method != Some("POST") {
            return refuse(405, "it is not a POST");
        }
        if !matches!(&values("content-type")[..], [kind] if is_json(kind)) {
            return refuse(415, "its body is not declared as JSON");
        }
        let length = match values("content-length").first().map(|length| length.parse()) {
            Some(Ok(length @ ..=MAX_BODY)) => length,
            Some(Ok(_)) => return refuse(413, "it is larger than the limit of 64 MiB"),
            _ => return refuse(411, "it has no Content-Length"),
        };
        if values("expect") == ["100-continue"] {
            self.stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?;
        }
        Ok(length)
    }

    pub fn respond(&mut self, status: u16, text: &str) {
        let phrase = if status == 200 { "OK" } else { "Refused" };
        let response = format!(
            "HTTP/1.1 {status} {phrase}\r\nContent-Type: text/plain\r\nContent-Length: {}\r\n\
             Connection: close\r\n\r\n{text}",
            text.len()
        );
        // A sender that has gone has no need of an answer.
        self.stream
            .write_all(response.as_bytes())
            .and_then(|()| self.stream.shutdown(Shutdown::Write))
            .ok();
    }

    /// Closing with bytes unread would reset the connection, and lose the response.
    pub fn close(mut self) {
        io::copy(&mut self, &mut io::sink()).ok();
    }
}

fn is_json(content_type: &str) -> bool {
    content_type.split(';').next().map(str::trim) == Some("application/json")
}

fn is_local(host: &str) -> bool {
    let port = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
    ["localhost", "127.0.0.1", "[::1]"].contains(&port.map_or(host, |(name, _)| name))
}
