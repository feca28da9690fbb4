//! A client of the socket protocol.

use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::{HandshakeError, Message, WebSocket};

use crate::process::{Guest, Server, dial};

/// How long a client that expects faults waits for a word, before it connects again.
const SHORT_PATIENCE: Duration = Duration::from_secs(5);

pub(crate) struct Socket {
    pub wire: WebSocket<TcpStream>,
    /// The latest.
    pub state: Value,
    /// Every frame that was read, as it came.
    pub frames: Vec<String>,
    last_id: u64,
}

impl Socket {
    /// The error is the HTTP status.
    pub(crate) fn open(address: SocketAddr, headers: &[(&'static str, &str)]) -> Result<Self, u16> {
        let mut request = format!("ws://{address}/tables/v1/socket").into_client_request().unwrap();
        for (name, value) in headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        match tungstenite::client(request, dial(address)) {
            Ok((wire, _)) => Ok(Self::over(wire)),
            Err(HandshakeError::Failure(tungstenite::Error::Http(it))) => Err(it.status().as_u16()),
            Err(error) => panic!("{error}"),
        }
    }

    fn over(wire: WebSocket<TcpStream>) -> Self {
        Self { wire, state: Value::Null, frames: Vec::new(), last_id: 0 }
    }

    pub(crate) fn hello(mut self, guest: &Guest, room: &str, sit: bool) -> Self {
        self.send(&hello(guest, room, sit));
        self
    }

    /// Takes a seat, unless the server is gone, silent or unwilling.
    pub(crate) fn try_join(address: SocketAddr, guest: &Guest, room: &str) -> Option<Self> {
        let stream = TcpStream::connect(address).ok()?;
        stream.set_read_timeout(Some(SHORT_PATIENCE)).and(stream.set_nodelay(true)).ok()?;
        let url = format!("ws://{address}/tables/v1/socket");
        let mut socket = Self::over(tungstenite::client(url, stream).ok()?.0);
        socket.wire.send(hello(guest, room, true).to_string().into()).ok()?;
        (socket.try_next().ok()?["type"] == "welcome").then_some(socket)
    }

    pub(crate) fn join(address: SocketAddr, guest: &Guest, room: &str, sit: bool) -> Self {
        let mut socket = Self::open(address, &[]).unwrap().hello(guest, room, sit);
        assert_eq!(socket.next()["type"], "welcome", "{:?}", socket.frames);
        assert_eq!(socket.next()["type"], "state");
        socket
    }

    /// As a client that can play every variant.
    pub(crate) fn join_any(address: SocketAddr, guest: &Guest, room: &str, sit: bool) -> Self {
        let mut hello = hello(guest, room, sit);
        hello["variants"] = json!(dizhu_rules::variant::Variant::ALL);
        let mut socket = Self::open(address, &[]).unwrap();
        socket.send(&hello);
        socket.next_of("state");
        socket
    }

    pub(crate) fn send(&mut self, message: &Value) {
        self.wire.send(message.to_string().into()).unwrap();
    }

    pub(crate) fn next(&mut self) -> Value {
        self.try_next().unwrap()
    }

    fn try_next(&mut self) -> Result<Value, tungstenite::Error> {
        loop {
            let Message::Text(frame) = self.wire.read()? else { continue };
            self.frames.push(frame.to_string());
            let message: Value = serde_json::from_str(&frame).unwrap();
            if message["type"] == "state" {
                assert_eq!(message["seq"], self.state["seq"].as_u64().unwrap_or(0) + 1);
                self.state = message.clone();
            }
            return Ok(message);
        }
    }

    pub(crate) fn next_of(&mut self, kind: &str) -> Value {
        std::iter::repeat_with(|| self.next()).find(|message| message["type"] == kind).unwrap()
    }

    pub(crate) fn until(&mut self, reached: impl Fn(&Value) -> bool) {
        while !reached(&self.state) {
            self.next();
        }
    }

    pub(crate) fn numbered(&mut self, mut message: Value) -> Value {
        self.last_id += 1;
        message["id"] = self.last_id.into();
        message
    }

    /// Sends a message, and reads up to its answer.
    #[track_caller]
    pub(crate) fn ask(&mut self, message: Value) -> Value {
        self.try_ask(message).unwrap_or_else(|| panic!("no answer after {:?}", self.frames.last()))
    }

    pub(crate) fn try_ask(&mut self, message: Value) -> Option<Value> {
        let message = self.numbered(message);
        self.wire.send(message.to_string().into()).ok()?;
        std::iter::from_fn(|| self.try_next().ok()).find(|it| it["id"] == message["id"])
    }

    #[track_caller]
    pub(crate) fn command(&mut self, message: Value) {
        let answer = self.ask(message);
        assert_eq!(answer["type"], "ok", "{answer}");
    }

    /// Reads all that the room has sent so far.
    pub(crate) fn catch_up(&mut self) {
        self.ask(json!({"type": "check", "cards": []}));
    }

    pub(crate) fn moves_made(&self) -> usize {
        self.state["game"]["history"].as_array().map_or(0, Vec::len)
    }

    /// The highest bid or the most cards, which makes for a short game.
    pub(crate) fn boldest_act(&self) -> Value {
        let actions = self.state["me"]["actions"].as_array().unwrap().iter();
        let action = actions.max_by_key(|it| it["cards"].as_array().map_or(0, Vec::len)).unwrap();
        json!({"type": "act", "turn": self.state["game"]["turn"]["number"], "action": action})
    }

    /// Gets ready, and plays a hand by the first of each turn's hints. Returns its `game`.
    pub(crate) fn play_a_hand(&mut self) -> Value {
        let hands = self.state["room"]["hands"].clone();
        self.command(json!({"type": "ready", "ready": true}));
        loop {
            self.until(|state| state["room"]["hands"] != hands || is_my_turn(state));
            if self.state["room"]["hands"] != hands {
                return self.state["game"].clone();
            }
            let hints = self.ask_patiently(&json!({"type": "hint"}));
            let act = json!({"type": "act", "turn": hints["turn"], "action": hints["actions"][0]});
            assert_eq!(self.ask_patiently(&act)["type"], "ok");
        }
    }

    fn ask_patiently(&mut self, message: &Value) -> Value {
        let mut answers = std::iter::repeat_with(|| self.ask(message.clone()));
        answers.find(|answer| answer["code"] != "rate_limited").unwrap()
    }

    /// Gets ready, and has autoplay play a hand. Returns its `game`.
    pub(crate) fn autoplay_a_hand(&mut self) -> Value {
        let hands = self.state["room"]["hands"].clone();
        self.command(json!({"type": "autoplay", "on": true}));
        self.command(json!({"type": "ready", "ready": true}));
        self.until(|state| state["room"]["hands"] != hands);
        self.state["game"].clone()
    }
}

fn hello(guest: &Guest, room: &str, sit: bool) -> Value {
    json!({"type": "hello", "token": guest.token, "room": room, "sit": sit, "history": true})
}

pub(crate) fn is_my_turn(state: &Value) -> bool {
    state["me"]["actions"][0].is_object()
}

pub(crate) fn is_won(state: &Value) -> bool {
    state["game"]["result"]["winner"].is_string()
}

/// Three people in a room with no clock.
pub(crate) struct Party {
    pub room: String,
    pub guests: [Guest; 3],
    pub sockets: [Socket; 3],
}

impl Party {
    /// They have been dealt in.
    pub(crate) fn playing(server: &Server, rules: &str) -> Self {
        let guests = ["Ann", "小明", "Cat"].map(|name| server.guest(name));
        let room = server.room(&guests[0], json!({"settings": {"rules": rules, "clock": 0}}));
        let mut party = Self::join(server, guests, room);
        party.sockets.iter_mut().for_each(|it| it.command(json!({"type": "ready", "ready": true})));
        party.catch_up();
        party
    }

    pub(crate) fn join(server: &Server, guests: [Guest; 3], room: String) -> Self {
        let sockets = guests.each_ref().map(|it| Socket::join(server.address, it, &room, true));
        let mut party = Self { room, guests, sockets };
        party.catch_up();
        party
    }

    pub(crate) fn catch_up(&mut self) {
        self.sockets.iter_mut().for_each(Socket::catch_up);
    }

    pub(crate) fn mover(&mut self) -> &mut Socket {
        self.sockets.iter_mut().find(|socket| is_my_turn(&socket.state)).expect("nobody's turn")
    }

    pub(crate) fn take_turn(&mut self) {
        let act = self.mover().boldest_act();
        self.mover().command(act);
        self.catch_up();
    }

    pub(crate) fn is_over(&self) -> bool {
        is_won(&self.sockets[0].state)
    }
}
