//! A server to talk to, and HTTP to talk to it with.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use sqlx::{Connection, SqliteConnection};
use tempfile::TempDir;

/// Only a hang takes this long, however busy the machine.
const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) struct Server {
    pub child: Child,
    pub address: SocketAddr,
    pub folder: TempDir,
    options: Vec<String>,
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

pub(crate) fn serve(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dizhu"));
    command.args(["serve", "--lang", "en", "--data"]).arg(folder);
    command
}

pub(crate) fn dial(address: SocketAddr) -> TcpStream {
    let stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.set_nodelay(true).unwrap();
    stream
}

/// Starts the command, and reads the address from its first line.
fn launch(command: &mut Command) -> (Child, SocketAddr) {
    let mut child = command.args(["--port", "0"]).stdout(Stdio::piped()).spawn().unwrap();
    let mut line = String::new();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    (child, line.trim().split_once("http://").expect(&line).1.parse().unwrap())
}

impl Server {
    pub(crate) fn start(options: &str) -> Self {
        Self::start_in(TempDir::new().unwrap(), options)
    }

    pub(crate) fn start_in(folder: TempDir, options: &str) -> Self {
        let options: Vec<_> =
            format!("--bot-pause 0 {options}").split_whitespace().map(String::from).collect();
        let mut server = Self::run(serve(folder.path()).args(&options), folder);
        server.options = options;
        server
    }

    pub(crate) fn run(command: &mut Command, folder: TempDir) -> Self {
        let (child, address) = launch(command);
        Self { child, address, folder, options: Vec::new() }
    }

    /// SIGKILL, on Unix.
    pub(crate) fn kill(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }

    pub(crate) fn restart(&mut self) {
        self.kill();
        (self.child, self.address) = launch(serve(self.folder.path()).args(&self.options));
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

pub(crate) fn database_file(folder: &TempDir) -> PathBuf {
    folder.path().join("dizhu.sqlite")
}

/// A way into a server's database behind its back.
pub(crate) struct Database(SqliteConnection, tokio::runtime::Runtime);

impl Database {
    pub(crate) fn open(folder: &TempDir) -> Self {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let options = sqlx::sqlite::SqliteConnectOptions::new().filename(database_file(folder));
        Self(runtime.block_on(SqliteConnection::connect_with(&options)).unwrap(), runtime)
    }

    pub(crate) fn run(&mut self, sql: &'static str, values: &[&str]) {
        let query = values.iter().fold(sqlx::query(sql), |query, value| query.bind(*value));
        self.1.block_on(query.execute(&mut self.0)).unwrap();
    }

    pub(crate) fn close(self) {
        self.1.block_on(self.0.close()).unwrap();
    }
}
