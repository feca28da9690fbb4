//! Text as people type it, and as it is safe to show back to them.

/// The most characters of somebody's text that a message quotes.
const MAX_QUOTED: usize = 40;

/// The text in lower case and half width, trimmed, with plain spaces, commas and hyphens, and
/// without the characters that cannot be seen.
pub(crate) fn fold(text: &str) -> String {
    let plain = |symbol: char| match symbol {
        '！'..='～' => char::from((symbol as u32 - '！' as u32) as u8 + b'!'),
        '、' | '､' => ',',
        '‐'..='―' | '−' => '-',
        _ if symbol.is_whitespace() => ' ',
        _ => symbol,
    };
    let visible = text.trim_matches(is_blank).chars().filter(|symbol| !is_invisible(*symbol));
    visible.map(|symbol| plain(symbol).to_ascii_lowercase()).collect()
}

pub(crate) fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() || is_invisible(symbol)
}

/// The byte-order mark, the soft hyphen, zero-width and direction marks, and emoji selectors.
fn is_invisible(symbol: char) -> bool {
    matches!(
        symbol,
        '\u{feff}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}'
    ) || reorders(symbol)
}

fn reorders(symbol: char) -> bool {
    matches!(symbol, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with every character that could steer a terminal or break a line written as an escape.
///
/// ```
/// assert_eq!(dizhu_rules::printable("小明\x1b[2J"), "小明\\u{1b}[2J");
/// ```
#[doc(hidden)]
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for symbol in text.chars() {
        if symbol.is_control() || reorders(symbol) || matches!(symbol, '\u{2028}' | '\u{2029}') {
            safe.extend(symbol.escape_unicode());
        } else {
            safe.push(symbol);
        }
    }
    safe
}

/// The start of somebody's text, fit to go in a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}

/// A yes or a no in [folded](fold) text.
pub(crate) fn yes_or_no(word: &str) -> Option<bool> {
    match word {
        "yes" | "y" | "true" | "on" | "1" | "是" => Some(true),
        "no" | "n" | "false" | "off" | "0" | "否" | "不" => Some(false),
        _ => None,
    }
}
