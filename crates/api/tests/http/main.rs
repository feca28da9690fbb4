//! The service as its callers meet it, over real sockets on loopback.

mod access;
mod openapi;
mod queries;
mod searches;
mod showdown;

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use dizhu_api::{Config, Service};
use serde_json::Value;
use tokio::net::TcpListener;
use tokio::runtime::Runtime;
use tokio::sync::oneshot;

/// Only a hang takes this long, however busy the machine.
const PATIENCE: Duration = Duration::from_secs(60);

struct Server {
    address: SocketAddr,
    stop: Option<oneshot::Sender<()>>,
    _runtime: Runtime,
}

struct Response {
    status: u16,
    head: String,
    body: String,
}

impl Server {
    fn start(adjust: impl FnOnce(&mut Config)) -> Self {
        let (mut config, runtime) = (Config::default(), Runtime::new().unwrap());
        adjust(&mut config);
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let (address, (stop, stopped)) = (listener.local_addr().unwrap(), oneshot::channel());
        runtime
            .spawn(Service::new(&config).unwrap().serve(listener, async { drop(stopped.await) }));
        Self { address, stop: Some(stop), _runtime: runtime }
    }

    /// Sends a request whose `line` is a method and a path, and says that its body has `length`.
    fn open(&self, line: &str, headers: &[&str], length: usize, body: &str) -> TcpStream {
        let mut request = format!("{line} HTTP/1.1\r\nConnection: close\r\nHost: dizhu.test\r\n");
        headers.iter().for_each(|header| request += &format!("{header}\r\n"));
        request += &format!("Content-Length: {length}\r\n\r\n{body}");
        let mut stream = TcpStream::connect(self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        // A refusal may come before all of the request has been read.
        let _ = stream.write_all(request.as_bytes());
        stream
    }

    fn http(&self, line: &str, headers: &[&str], body: &str) -> Response {
        Response::read(self.open(line, headers, body.len(), body))
    }

    fn post(&self, op: &str, body: impl ToString) -> Response {
        self.http(&format!("POST /api/v1/{op}"), &[], &body.to_string())
    }
}

impl Response {
    fn read(mut stream: TcpStream) -> Self {
        let mut bytes = Vec::new();
        let _ = stream.read_to_end(&mut bytes);
        let text = String::from_utf8(bytes).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").expect("no response");
        Self { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.body).expect(&self.head)
    }

    fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    #[track_caller]
    fn assert_refused(&self, status: u16, code: &str) {
        assert_eq!((self.status, self.json()["error"]["code"].as_str()), (status, Some(code)));
    }
}
