//! A pseudo-terminal, and an emulator that shows what a person would see in it.

use std::io::{Read, Write};
use std::process::{Child, ExitStatus};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use pty_process::Size;
use pty_process::blocking::{Command, Pty};
use rustix::process::{Pid, Signal, kill_process};
use rustix::termios::{LocalModes, tcgetattr};
use unicode_width::UnicodeWidthStr;
use vt100::{MouseProtocolMode, Parser, Screen};

/// Only a hang takes this long, however busy the machine.
const PATIENCE: Duration = Duration::from_secs(60);
const FRAME_END: &[u8] = b"\x1b[?2026l";
const WHERE_IS_THE_CURSOR: &[u8] = b"\x1b[6n";

struct Emulator {
    parser: Parser,
    /// The text, as it was at the end of a frame or is outside the full screen.
    text: String,
    output: Vec<u8>,
    is_closing: bool,
}

pub(super) struct Console {
    child: Child,
    pty: Option<Arc<Pty>>,
    emulator: Arc<Mutex<Emulator>>,
    reader: Option<JoinHandle<()>>,
}

pub(super) fn program(path: impl AsRef<std::ffi::OsStr>) -> Command {
    let command = Command::new(path).env_remove("NO_COLOR").env_remove("SSL_CERT_DIR");
    command.envs([("TERM", "xterm-256color"), ("LC_ALL", "C.UTF-8"), ("DIZHU_LANG", "en")])
}

pub(super) fn dizhu(arguments: &str) -> Command {
    program(env!("CARGO_BIN_EXE_dizhu")).args(arguments.split_whitespace())
}

impl Console {
    pub(super) fn start(command: Command) -> Self {
        Self::with_symbols(command, 1)
    }

    /// A terminal that says each symbol took this many columns.
    pub(super) fn with_symbols(command: Command, columns: u16) -> Self {
        let (pty, pts) = pty_process::blocking::open().unwrap();
        pty.resize(Size::new(24, 80)).unwrap();
        let (child, pty) = (command.spawn(pts).unwrap(), Arc::new(pty));
        let parser = Parser::new(24, 80, 0);
        let emulator = Arc::new(Mutex::new(Emulator {
            parser,
            text: String::new(),
            output: Vec::new(),
            is_closing: false,
        }));
        let (wire, shared) = (Arc::clone(&pty), Arc::clone(&emulator));
        let reader = thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = (&*wire).read(&mut bytes) {
                let Emulator { parser, text, output, is_closing } = &mut *shared.lock().unwrap();
                if *is_closing {
                    return;
                }
                for byte in &bytes[..length] {
                    parser.process(&[*byte]);
                    output.push(*byte);
                    if output.ends_with(WHERE_IS_THE_CURSOR) {
                        let (row, column) = parser.screen().cursor_position();
                        write!(&*wire, "\x1b[{};{}R", row + 1, column * columns + 1).unwrap();
                    } else if output.ends_with(FRAME_END) {
                        *text = text_of(parser.screen());
                    }
                }
                if !parser.screen().alternate_screen() {
                    *text = text_of(parser.screen());
                }
            }
        });
        Self { child, pty: Some(pty), emulator, reader: Some(reader) }
    }

    fn pty(&self) -> &Pty {
        self.pty.as_ref().unwrap()
    }

    pub(super) fn text(&self) -> String {
        self.emulator.lock().unwrap().text.clone()
    }

    pub(super) fn output(&self) -> String {
        String::from_utf8_lossy(&self.emulator.lock().unwrap().output).into()
    }

    #[track_caller]
    pub(super) fn until(&self, what: &str, reached: impl Fn(&str) -> bool) -> String {
        let start = Instant::now();
        loop {
            let text = self.text();
            if reached(&text) {
                return text;
            }
            assert!(start.elapsed() < PATIENCE, "never {what:?} in:\n{text}");
            thread::sleep(Duration::from_millis(10));
        }
    }

    #[track_caller]
    pub(super) fn shows(&self, part: &str) -> String {
        self.until(part, |text| text.contains(part))
    }

    #[track_caller]
    pub(super) fn hides(&self, part: &str) {
        self.until(&format!("without {part}"), |text| !text.contains(part));
    }

    pub(super) fn keys(&self, keys: &str) {
        self.pty().write_all(keys.as_bytes()).unwrap();
    }

    /// Clicks where the text last appears.
    #[track_caller]
    pub(super) fn click(&self, part: &str) {
        let text = self.shows(part);
        let before = text.rsplit_once(part).unwrap().0;
        let (column, row) =
            (before.rsplit('\n').next().unwrap().width() + 1, before.matches('\n').count() + 1);
        self.keys(&format!("\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m"));
    }

    pub(super) fn resize(&self, columns: u16, rows: u16) {
        self.emulator.lock().unwrap().parser.screen_mut().set_size(rows, columns);
        self.pty().resize(Size::new(rows, columns)).unwrap();
    }

    pub(super) fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// Closes the window.
    pub(super) fn hang_up(&mut self) -> ExitStatus {
        self.emulator.lock().unwrap().is_closing = true;
        // A repaint wakes the reader.
        self.keys("\x0c");
        self.reader.take().unwrap().join().unwrap();
        self.pty = None;
        self.exit()
    }

    fn exit(&mut self) -> ExitStatus {
        let start = Instant::now();
        loop {
            if let Some(status) = self.child.try_wait().unwrap() {
                return status;
            }
            assert!(start.elapsed() < PATIENCE, "still running:\n{}", self.text());
            thread::sleep(Duration::from_millis(10));
        }
    }

    /// Waits for the end, and checks that the terminal is as a shell needs it.
    #[track_caller]
    pub(super) fn finish(&mut self) -> ExitStatus {
        let status = self.exit();
        self.reader.take().unwrap().join().unwrap();
        let modes = tcgetattr(self.pty()).unwrap().local_modes;
        assert!(
            modes.contains(LocalModes::ECHO | LocalModes::ICANON | LocalModes::ISIG),
            "{modes:?}"
        );
        self.assert_screen_is_restored();
        status
    }

    #[track_caller]
    pub(super) fn assert_screen_is_restored(&self) {
        let output = self.output();
        assert!(output.rfind("\x1b[?7l") <= output.rfind("\x1b[?7h"), "lines no longer wrap");
        let screen = self.emulator.lock().unwrap().parser.screen().clone();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), MouseProtocolMode::None);
        assert_eq!((screen.fgcolor(), screen.bgcolor()), Default::default());
    }
}

fn text_of(screen: &Screen) -> String {
    match screen.alternate_screen() {
        true => screen.rows(0, screen.size().1).collect::<Vec<_>>().join("\n"),
        false => screen.contents(),
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}
