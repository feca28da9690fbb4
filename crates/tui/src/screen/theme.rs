//! Colours, and what stands in for colours and symbols where there are none.

use ratatui_core::style::{Color, Style};

/// What a piece of the screen is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ink {
    Felt,
    Bar,
    Panel,
    /// These six keep the background that they are written on.
    Plain,
    Strong,
    Faint,
    Gold,
    Good,
    Bad,
    Landlord,
    Farmer,
    Alarm,
    Button,
    Primary,
    Bubble,
    Back,
    /// A QR code, which a camera needs dark on light.
    Code,
    Card(Paper, Pigment),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Paper {
    White,
    Picked,
    /// Just taken from the kitty.
    New,
    /// A play that has been beaten.
    Old,
    Cursor,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pigment {
    Black,
    Red,
    Wild,
    Edge,
}

impl Ink {
    /// From the 256 colours that no terminal's theme changes, so that a red card is red.
    pub(super) fn in_colour(self) -> Style {
        let text = |colour| Style::new().fg(Color::Indexed(colour));
        let on = |colour, background| text(colour).bg(Color::Indexed(background));
        match self {
            Self::Felt => on(255, 23),
            Self::Bar => on(252, 234),
            Self::Panel => on(255, 236),
            Self::Plain => text(255),
            Self::Strong => text(231).bold(),
            Self::Faint => text(152),
            Self::Gold => text(221).bold(),
            Self::Good => text(157).bold(),
            Self::Bad => text(217).bold(),
            Self::Landlord => on(231, 160).bold(),
            Self::Farmer => on(231, 30),
            Self::Alarm => on(231, 160).bold(),
            Self::Button => on(231, 30),
            Self::Primary => on(16, 221).bold(),
            Self::Bubble => on(16, 230),
            Self::Back => on(231, 25).bold(),
            Self::Code => on(16, 231),
            Self::Card(paper, pigment) => {
                let paper = match paper {
                    Paper::White => 231,
                    Paper::Picked => 229,
                    Paper::New => 195,
                    Paper::Old => 249,
                    Paper::Cursor => 221,
                };
                match pigment {
                    Pigment::Black => on(16, paper).bold(),
                    Pigment::Red => on(160, paper).bold(),
                    Pigment::Wild => on(paper, 91).bold(),
                    Pigment::Edge => on(244, paper),
                }
            }
        }
    }

    pub(super) fn without_colour(self) -> Style {
        match self {
            Self::Landlord | Self::Alarm | Self::Primary | Self::Bubble => Style::new().reversed(),
            Self::Card(Paper::Cursor, Pigment::Black | Pigment::Red)
            | Self::Card(_, Pigment::Wild) => Style::new().reversed(),
            Self::Card(Paper::Old, _) | Self::Card(_, Pigment::Edge) => Style::new(),
            Self::Strong | Self::Gold | Self::Good | Self::Bad | Self::Card(..) => {
                Style::new().bold()
            }
            _ => Style::new(),
        }
    }
}

/// The symbol's stand-in, which is as wide. Letters of any script stay as they are.
pub(super) fn to_ascii(symbol: char) -> char {
    match symbol {
        '♠' => 's',
        '♥' => 'h',
        '♦' => 'd',
        '♣' => 'c',
        '│' | '▏' => '|',
        '─' | '·' | '–' | '—' => '-',
        '┌' | '┐' | '└' | '┘' => '+',
        '×' => 'x',
        '…' => '~',
        '★' => '*',
        '←' | '◀' => '<',
        '→' | '▶' => '>',
        '↑' | '▲' => '^',
        '↓' => 'v',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        _ => symbol,
    }
}
