//! What a server prints when it is ready: where to play, and a QR code for phones.

use std::io::{self, IsTerminal, Write};
use std::{env, thread};

use dizhu_rules::{Language, printable};
use dizhu_server::{Config, Server};
use qrcode::render::unicode::Dense1x2;
use qrcode::{Color, EcLevel, QrCode};

/// The light border of a code in [`Pen::Backgrounds`], in squares. With the usual four, the code
/// would not fit in the 30 rows of a console.
const NARROW_BORDER: usize = 2;

/// How a QR code is drawn. A camera needs dark on light.
#[derive(Clone, Copy)]
enum Pen {
    /// Half blocks with no colours, on the guess that the terminal is dark.
    Blocks,
    /// The same in white on black.
    ColouredBlocks,
    /// Spaces on white or black. It takes twice the room, but a space is never drawn two columns
    /// wide, as a block is in the classic console of Chinese Windows.
    Backgrounds,
}

impl Pen {
    fn for_this_terminal() -> Self {
        let is_classic_console = cfg!(windows) && env::var_os("WT_SESSION").is_none();
        // Asking also has the console obey escape codes.
        if is_classic_console && dizhu_tui::is_capable() {
            Self::Backgrounds
        } else if cfg!(unix) && io::stdout().is_terminal() && env::var_os("NO_COLOR").is_none() {
            Self::ColouredBlocks
        } else {
            Self::Blocks
        }
    }

    fn draw(self, code: &QrCode) -> Vec<String> {
        let blocks =
            || code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
        match self {
            Self::Blocks => blocks().lines().map(String::from).collect(),
            Self::ColouredBlocks => {
                blocks().lines().map(|line| format!("\x1b[97;40m{line}\x1b[0m")).collect()
            }
            Self::Backgrounds => backgrounds(code),
        }
    }
}

fn backgrounds(code: &QrCode) -> Vec<String> {
    let inside = NARROW_BORDER..NARROW_BORDER + code.width();
    let side = code.width() + 2 * NARROW_BORDER;
    let mut lines = Vec::new();
    for y in 0..side {
        let mut line = String::new();
        for x in 0..side {
            let is_dark = inside.contains(&x)
                && inside.contains(&y)
                && code[(x - NARROW_BORDER, y - NARROW_BORDER)] == Color::Dark;
            line += if is_dark { "\x1b[40m  " } else { "\x1b[107m  " };
        }
        lines.push(line + "\x1b[0m");
    }
    lines
}

pub(super) fn for_tables(server: &Server, config: &Config, language: Language) -> Vec<String> {
    let say = |english, chinese| language.pick(english, chinese);
    let mut lines =
        vec![format!("{}{}", say("Play at ", "打开这个地址开始玩："), server.local_url())];
    let database = config.database.to_string();
    lines.push(format!("{}{}", say("Games are kept in ", "牌局保存在 "), printable(&database)));
    if let Some(url) = server.metrics_url() {
        lines.push(format!("{}{url}", say("Metrics are at ", "监控指标：")));
    }
    let urls = server.shared_urls();
    for url in &urls {
        lines.push(format!("{}{url}", say("On other devices: ", "其他设备请打开：")));
    }
    if urls.len() > 1 {
        let advice = say(
            "The QR code has the first. To choose another, add --lan-address IP.",
            "二维码里是第一个地址。想换一个，请加上 --lan-address IP。",
        );
        lines.push(advice.into());
    }
    // A screen has no stains to correct, and the least correction makes the smallest code.
    let encode = |url| QrCode::with_error_correction_level(url, EcLevel::L).ok();
    if let Some(code) = urls.first().and_then(encode) {
        lines.extend(Pen::for_this_terminal().draw(&code));
    } else if config.address.ip().is_loopback() {
        let advice = say(
            "For phones on this network, add --lan.",
            "想让同一网络里的手机加入，请加上 --lan。",
        );
        lines.push(advice.into());
    } else {
        lines.push(say("This machine is on no network yet.", "这台电脑还没有连上网络。").into());
    }
    lines
}

pub(super) fn for_api(url: &str, language: Language) -> Vec<String> {
    vec![
        format!("{}{url}", language.pick("The API is at ", "API 地址：")),
        format!("{}{url}/api/docs", language.pick("Try it at ", "文档和试用：")),
    ]
}

/// On a thread, since a server goes on whether or not anybody reads what it prints.
pub(super) fn print(mut lines: Vec<String>, language: Language) {
    lines.push(language.pick("Press Ctrl+C to stop.", "按 Ctrl+C 停止。").into());
    thread::spawn(move || writeln!(io::stdout(), "{}", lines.join("\n")));
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_code_for_the_classic_console_is_all_ascii_and_fits_its_window() {
        let url = "http://192.168.100.100:1991";
        let code = QrCode::with_error_correction_level(url, EcLevel::L).unwrap();
        let text = Pen::Backgrounds.draw(&code).join("\r\n");
        assert!(text.is_ascii());
        let mut console = vt100::Parser::new(30, 80, 0);
        console.process(text.as_bytes());
        let mut seen = Vec::new();
        for row in NARROW_BORDER..NARROW_BORDER + code.width() {
            for square in NARROW_BORDER..NARROW_BORDER + code.width() {
                let cell = console.screen().cell(row as u16, 2 * square as u16).unwrap();
                let is_black = cell.bgcolor() == vt100::Color::Idx(0);
                seen.push(if is_black { Color::Dark } else { Color::Light });
            }
        }
        assert_eq!(seen, code.to_colors());
    }
}
