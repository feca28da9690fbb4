//! Text that one person types and others read.

use unicode_width::UnicodeWidthChar;

/// The text on one line, with single spaces and nothing that is invisible or that could steer a
/// terminal or reorder a page. `None` if that leaves nothing, or more than `most` characters.
pub(crate) fn tidy(text: &str, most: usize) -> Option<String> {
    let kept: String = text.chars().filter(|c| c.is_whitespace() || !is_hidden(*c)).collect();
    let line = kept.split_whitespace().collect::<Vec<_>>().join(" ");
    // Emoji and some scripts need joiners and marks, which have no width and show nothing alone.
    let shows = line.chars().any(|c| c != ' ' && c.width() > Some(0));
    (shows && line.chars().count() <= most).then_some(line)
}

fn is_hidden(c: char) -> bool {
    let direction = matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}');
    let zero_width = matches!(c, '\u{ad}' | '\u{180e}' | '\u{200b}' | '\u{2060}'..='\u{206f}');
    let filler = matches!(c, '\u{115f}' | '\u{1160}' | '\u{2800}' | '\u{3164}' | '\u{ffa0}');
    let blank =
        matches!(c, '\u{feff}' | '\u{fff9}'..='\u{fffc}' | '\u{13430}'..='\u{13442}' | '\u{1d159}');
    c.is_control() || direction || zero_width || filler || blank
}

#[cfg(test)]
mod tests {
    use super::tidy;

    #[test]
    fn typed_text_becomes_one_clean_line() {
        assert_eq!(tidy("\u{feff} 小\u{3000}\u{3000}明\r\n", 16).unwrap(), "小 明");
        assert_eq!(tidy("a\u{1b}[2J\u{202e}b\u{9b}", 16).unwrap(), "a[2Jb");
        assert_eq!(tidy("👨‍👩‍👧 <b>", 16).unwrap(), "👨‍👩‍👧 <b>");
    }

    #[test]
    fn text_that_shows_nothing_or_is_too_long_is_refused() {
        for text in ["", " \t", "\u{3164}", "\u{200d} \u{fe0f}", "五个字太长"] {
            assert_eq!(tidy(text, 4), None, "{text:?}");
        }
        for c in "\u{34f}\u{17b4}\u{180b}\u{1d173}\u{1bca0}\u{e0020}\u{301}\u{fffc}".chars() {
            assert_eq!(tidy(&format!("{c} {c}"), 4), None, "{c:?}");
        }
        assert!(tidy("四个字行", 4).is_some());
    }
}
