//! A server to talk to, and HTTP to talk to it with.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::database::{Database, new_folder, postgres_url};

/// Only a hang takes this long, however busy the machine.
const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) struct Server {
    pub child: Child,
    pub address: SocketAddr,
    pub folder: TempDir,
    options: Vec<String>,
    metrics: Option<SocketAddr>,
}

pub(crate) struct Response {
    pub status: u16,
    head: String,
    pub body: Vec<u8>,
}

#[derive(Clone)]
pub(crate) struct Guest {
    pub token: String,
    pub id: String,
}

pub(crate) fn dizhu() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dizhu"));
    // Or a developer's own settings could point a test at a real database.
    let names = std::env::vars_os().map(|(name, _)| name);
    for name in names.filter(|name| name.to_string_lossy().starts_with("DIZHU_")) {
        command.env_remove(name);
    }
    command.args(["--lang", "en"]);
    command
}

fn on_database(arguments: &[&str], folder: &Path) -> Command {
    let mut command = dizhu();
    match postgres_url(folder) {
        Some(url) => command.args(arguments).args(["--database", &url]),
        None => command.args(arguments).arg("--data").arg(folder),
    };
    command
}

pub(crate) fn serve(folder: &Path) -> Command {
    on_database(&["serve"], folder)
}

pub(crate) fn admin(folder: &TempDir, arguments: &[&str]) -> Result<String, String> {
    outcome(&mut on_database(&[&["admin"], arguments].concat(), folder.path()))
}

/// What it printed, or what it complained of.
pub(crate) fn outcome(command: &mut Command) -> Result<String, String> {
    let output = command.output().unwrap();
    let [out, complaint] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    if output.status.success() { Ok(out) } else { Err(complaint) }
}

#[track_caller]
pub(crate) fn eventually(what: &str, mut has_happened: impl FnMut() -> bool) {
    let began = Instant::now();
    while !has_happened() {
        assert!(began.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

pub(crate) fn dial(address: SocketAddr) -> TcpStream {
    let stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.set_nodelay(true).unwrap();
    stream
}

/// Starts the command, and reads from its greeting the addresses of the tables and of the metrics.
fn launch(command: &mut Command) -> (Child, SocketAddr, Option<SocketAddr>) {
    let mut child = command.args(["--port", "0"]).stdout(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(child.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
    let greeting: Vec<_> = lines.take_while(|line| !line.contains("Ctrl+C")).collect();
    let address = |line: &str| line.split_once("http://").expect(line).1.parse().unwrap();
    let metrics = greeting.iter().find_map(|line| line.strip_suffix("/metrics")).map(address);
    (child, address(greeting.first().expect("the server did not start")), metrics)
}

impl Server {
    pub(crate) fn start(options: &str) -> Self {
        Self::start_in(new_folder(), options)
    }

    pub(crate) fn start_in(folder: TempDir, options: &str) -> Self {
        let options: Vec<_> =
            format!("--bot-pause 0 {options}").split_whitespace().map(String::from).collect();
        let mut server = Self::run(serve(folder.path()).args(&options), folder);
        server.options = options;
        server
    }

    pub(crate) fn run(command: &mut Command, folder: TempDir) -> Self {
        let (child, address, metrics) = launch(command);
        Self { child, address, folder, options: Vec::new(), metrics }
    }

    /// SIGKILL, on Unix.
    pub(crate) fn kill(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }

    #[cfg(unix)]
    pub(crate) fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// SIGTERM.
    #[cfg(unix)]
    pub(crate) fn stop(&mut self) {
        self.signal("TERM");
        assert!(self.child.wait().unwrap().success());
    }

    pub(crate) fn restart(&mut self) {
        self.kill();
        if postgres_url(self.folder.path()).is_some() {
            // Only the tests of a cluster need to wait for the lease to run out.
            Database::open(&self.folder).run("DELETE FROM servers", &[]);
        }
        (self.child, self.address, self.metrics) =
            launch(serve(self.folder.path()).args(&self.options));
    }

    pub(crate) fn status(&self, path: &str) -> u16 {
        self.http(&format!("GET {path}"), &[], "").status
    }

    pub(crate) fn metric(&self, name: &str) -> f64 {
        let (mut stream, mut page) = (dial(self.metrics.unwrap()), String::new());
        stream.write_all(b"GET /metrics HTTP/1.0\r\n\r\n").unwrap();
        stream.read_to_string(&mut page).unwrap();
        let value = page.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
        value.expect(&page).parse().unwrap()
    }

    /// Has a guest delete their data, and returns the status.
    pub(crate) fn delete(&self, guest: &Guest) -> u16 {
        let bearer = format!("Authorization: Bearer {}", guest.token);
        self.http("DELETE /tables/v1/me", &[&bearer], "").status
    }

    /// `line` is a method and a path. The headers go as they are, after a `Host` if they have none.
    pub(crate) fn http(&self, line: &str, headers: &[&str], body: &str) -> Response {
        let mut request = format!("{line} HTTP/1.1\r\nConnection: close\r\n");
        if !headers.iter().any(|header| header.starts_with("Host:")) {
            request += &format!("Host: {}\r\n", self.address);
        }
        headers.iter().for_each(|header| request += &format!("{header}\r\n"));
        request += &format!("Content-Length: {}\r\n\r\n{body}", body.len());
        let (mut stream, mut bytes) = (dial(self.address), Vec::new());
        stream.write_all(request.as_bytes()).unwrap();
        // A refusal may come with a reset, since the server did not read all of the request.
        let _ = stream.read_to_end(&mut bytes);
        let end = bytes.windows(4).position(|it| it == b"\r\n\r\n").expect("no response");
        let (body, head) = (bytes.split_off(end + 4), String::from_utf8(bytes).unwrap());
        Response { status: head[9..12].parse().unwrap(), head, body }
    }

    /// `route` is a method and a path within the protocol.
    pub(crate) fn call(&self, route: &str, token: &str, body: Value) -> Value {
        let (line, bearer) =
            (route.replacen(' ', " /tables/v1", 1), format!("Authorization: Bearer {token}"));
        let body = if body.is_null() { String::new() } else { body.to_string() };
        self.http(&line, &[&bearer], &body).json()
    }

    pub(crate) fn get(&self, path: &str, guest: &Guest) -> Value {
        self.call(&format!("GET {path}"), &guest.token, Value::Null)
    }

    pub(crate) fn guest(&self, name: &str) -> Guest {
        let answer = self.call("POST /players", "", json!({ "name": name }));
        Guest { token: text(&answer["token"]), id: text(&answer["player"]["id"]) }
    }

    pub(crate) fn room(&self, host: &Guest, request: Value) -> String {
        text(&self.call("POST /rooms", &host.token, request)["code"])
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

impl Response {
    pub(crate) fn json(&self) -> Value {
        serde_json::from_slice(&self.body).expect(&self.head)
    }

    pub(crate) fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    pub(crate) fn refusal(&self) -> (u16, String) {
        (self.status, text(&self.json()["error"]["code"]))
    }
}

#[track_caller]
pub(crate) fn text(value: &Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text")).into()
}
