//! What can end the client, or keep it from starting.

use std::path::PathBuf;
use std::{fmt, io};

use dizhu_rules::{Language, Localize};

/// Why the client stopped. Its words may quote a server, so make them printable before showing them.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The text is neither a link nor a host and a code.
    Address(String),
    /// The server does not answer.
    Unreachable {
        /// Its origin.
        server: String,
        /// What the network said.
        cause: String,
    },
    /// What answered does not speak this version of the protocol.
    Protocol(String),
    /// The server said no.
    Refused {
        /// The protocol's error code.
        code: String,
        /// The reason, in the player's language.
        message: String,
    },
    /// The file of guests could not be read or written.
    Guests(PathBuf, io::Error),
    /// The terminal or the operating system failed.
    System(io::Error),
    /// The thread behind the table panicked.
    Crashed,
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::System(error)
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Protocol(error.to_string())
    }
}

impl Localize for Error {
    fn localize(&self, language: Language) -> String {
        match self {
            Self::Address(text) => language.pick(
                format!("`{text}` is not a room's link, such as http://192.168.1.5:1991/r/K7M2QX9D, nor a host and a code"),
                format!("“{text}”不是房间链接（如 http://192.168.1.5:1991/r/K7M2QX9D），也不是服务器地址加房间号"),
            ),
            Self::Unreachable { server, cause } => language
                .pick(format!("cannot reach {server}: {cause}"), format!("连不上 {server}：{cause}")),
            Self::Protocol(detail) => language.pick(
                format!("this is not a dizhu server, or not a version that this one knows: {detail}"),
                format!("对方不是 dizhu 服务器，或者版本不兼容：{detail}"),
            ),
            Self::Refused { message, .. } => message.clone(),
            Self::Guests(path, error) => language.pick(
                format!("cannot keep who you are in {}: {error}. Give another folder with --data", path.display()),
                format!("无法把身份保存在 {}：{error}。请用 --data 换一个目录", path.display()),
            ),
            Self::System(error) => error.to_string(),
            Self::Crashed => language.pick("the table stopped by a fault in dizhu", "dizhu 内部出错，牌局中止").into(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.localize(Language::English))
    }
}

impl std::error::Error for Error {}
