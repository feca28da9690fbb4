//! The one way for text to reach the screen, so that all of it is cleaned and clipped.

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{Position, Rect};
use ratatui_core::style::Style;

use super::theme::{Ink, to_ascii};
use crate::app::Target;
use crate::text::{clean, shorten, width};

pub(super) type Span = (String, Ink);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Align {
    Left,
    Centre,
    Right,
}

impl Align {
    /// Where something this wide starts in the area.
    pub(super) fn start(self, area: Rect, width: u16) -> u16 {
        let spare = area.width.saturating_sub(width);
        match self {
            Self::Left => area.x,
            Self::Centre => area.x + spare / 2,
            Self::Right => area.x + spare,
        }
    }
}

/// A frame.
pub(crate) struct Canvas {
    pub buffer: Buffer,
    pub targets: Vec<(Rect, Target)>,
    /// Where the terminal's cursor shows, which is also where an input method composes.
    pub caret: Option<Position>,
    pub(super) colour: bool,
    pub(super) ascii: bool,
    /// The ranks whose cards are drawn as wild.
    pub(super) wilds: Vec<dizhu_rules::Rank>,
}

impl Canvas {
    fn style(&self, ink: Ink) -> Style {
        if self.colour { ink.in_colour() } else { ink.without_colour() }
    }

    /// Returns the column after the text.
    pub(super) fn put(&mut self, x: u16, y: u16, text: &str, ink: Ink) -> u16 {
        let Some(under) = self.buffer.cell((x, y)) else { return x };
        let style = Style::reset().bg(under.bg).patch(self.style(ink));
        let text: String =
            clean(text).chars().map(|it| if self.ascii { to_ascii(it) } else { it }).collect();
        // A wide character that is half covered would hide what covers it.
        let left = x.checked_sub(1).and_then(|left| self.buffer.cell_mut((left, y)));
        if let Some(cell) = left.filter(|cell| !text.is_empty() && width(cell.symbol()) > 1) {
            cell.set_symbol(" ");
        }
        let (end, _) = self.buffer.set_stringn(x, y, text, usize::MAX, style);
        self.buffer.set_style(Rect::new(x, y, end - x, 1), style);
        end
    }

    pub(super) fn fill(&mut self, area: Rect, ink: Ink) {
        let blank = " ".repeat(area.width.into());
        for row in area.rows() {
            self.put(row.x, row.y, &blank, ink);
        }
    }

    /// Writes on the area's first row as much as fits, and returns where it went.
    pub(super) fn line(&mut self, area: Rect, align: Align, spans: &[Span]) -> Rect {
        let start = align.start(area, total_width(spans));
        let mut x = start;
        for (text, ink) in spans {
            if x < area.right() {
                x = self.put(x, area.y, &shorten(text, area.right() - x), *ink);
            }
        }
        Rect::new(start, area.y, x - start, 1)
    }

    pub(super) fn text(&mut self, area: Rect, align: Align, text: &str, ink: Ink) -> Rect {
        self.line(area, align, &[(text.into(), ink)])
    }

    /// Text on a patch of its own, or in brackets where no colour would mark the patch.
    pub(super) fn chip(&self, text: &str, ink: Ink) -> Span {
        (if self.colour { format!(" {text} ") } else { format!("[{text}]") }, ink)
    }

    pub(super) fn target(&mut self, area: Rect, target: Target) {
        self.targets.push((area, target));
    }
}

pub(super) fn total_width(spans: &[Span]) -> u16 {
    spans.iter().map(|(text, _)| width(text)).fold(0, u16::saturating_add)
}

/// The spans with a gap between each two.
pub(super) fn spaced(spans: impl IntoIterator<Item = Span>, gap: &str) -> Vec<Span> {
    let gap = || (gap.to_owned(), Ink::Faint);
    spans.into_iter().flat_map(|span| [gap(), span]).skip(1).collect()
}

/// The area's row with this index, which may lie below it.
pub(super) fn row(area: Rect, index: u16) -> Rect {
    Rect::new(area.x, area.y + index, area.width, 1)
}

/// The area without this many columns on each side.
pub(super) fn inset(area: Rect, columns: u16) -> Rect {
    Rect { x: area.x + columns, width: area.width.saturating_sub(2 * columns), ..area }
}
