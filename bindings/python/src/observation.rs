//! A view as a row of zeros and ones. Trained policies depend on the layout: never change it.
//!
//! Whatever goes by seat starts with the viewer's, and goes on in the order of play.

use dizhu_rules::{Action, Hand, Phase, Play, Rank, Seat, View};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::view::PyView;

/// Four places for each rank and one for each joker, as in RLCard and DouZero.
pub(crate) const CARDS: usize = 54;
const SEATS: usize = 3;
const MOVES: usize = 15;
const MOST_CARDS: usize = 20;
const BIDS: usize = 4;
const MOST_DOUBLINGS: usize = 20;
const PHASES: [Phase; 5] =
    [Phase::Auction, Phase::Doubling, Phase::Opening, Phase::Play, Phase::Over];

/// The part that comes last: the cards of the latest moves, the very latest last. A pass is no
/// cards, as is the time before the first lead. A batch keeps one for each game and adds to it,
/// since making it anew would be most of the work of a step.
#[derive(Clone)]
pub(crate) struct History {
    ring: [[u8; CARDS]; MOVES],
    oldest: usize,
}

impl History {
    pub(crate) const EMPTY: Self = Self { ring: [[0; CARDS]; MOVES], oldest: 0 };
    const WIDTH: usize = MOVES * CARDS;

    #[inline]
    pub(crate) fn add(&mut self, action: Action) {
        write_cards(action.play().map_or(Hand::EMPTY, Play::cards), &mut self.ring[self.oldest]);
        self.oldest = (self.oldest + 1) % MOVES;
    }

    /// Keeps its place, so that the rings of a batch stay in step and are copied alike.
    pub(crate) fn clear(&mut self) {
        self.ring = Self::EMPTY.ring;
    }

    fn write(&self, row: &mut [u8]) {
        let (newer, older) = self.ring.split_at(self.oldest);
        let (start, end) = row.split_at_mut(older.len() * CARDS);
        start.copy_from_slice(older.as_flattened());
        end.copy_from_slice(newer.as_flattened());
    }
}

/// A name, a width, and a function that fills that many zeros in.
type Part = (&'static str, usize, fn(&View, &mut [u8]));

const PARTS: &[Part] = &[
    ("hand", CARDS, |view, row| write_hands([view.hand()], row)),
    ("unseen", CARDS, |view, row| write_hands([view.unseen()], row)),
    ("to_beat", CARDS, |view, row| write_hands(view.board().to_beat().map(Play::cards), row)),
    ("played", SEATS * CARDS, |view, row| {
        write_hands(seats(view).map(|seat| view.board().played_by(seat)), row);
    }),
    ("kitty", CARDS, |view, row| write_hands([view.board().kitty_unplayed()], row)),
    ("open_hand", CARDS, |view, row| write_hands(view.board().open_hand(), row)),
    ("cards_left", SEATS * MOST_CARDS, |view, row| {
        for (seat, row) in seats(view).into_iter().zip(row.chunks_exact_mut(MOST_CARDS)) {
            mark(view.board().cards_left(seat).checked_sub(1), row);
        }
    }),
    ("landlord", SEATS, |view, row| mark(place(view, view.board().landlord()), row)),
    ("to_beat_by", SEATS, |view, row| mark(place(view, view.board().trick_owner()), row)),
    ("phase", PHASES.len(), |view, row| {
        mark(PHASES.iter().position(|phase| *phase == view.board().phase()), row);
    }),
    ("bids", SEATS * BIDS, write_bids),
    ("doubled", SEATS, |view, row| {
        let (stakes, landlord) = (view.board().stakes(), view.board().landlord());
        let doubled = |seat| stakes.doubled[seat] || stakes.redoubled && landlord == Some(seat);
        row.copy_from_slice(&seats(view).map(|seat| u8::from(doubled(seat))));
    }),
    ("doublings", MOST_DOUBLINGS + 1, |view, row| {
        mark(Some(MOST_DOUBLINGS.min(view.board().stakes().multiplier().ilog2() as usize)), row);
    }),
];

pub(crate) const WIDTH: usize = {
    let (mut width, mut part) = (History::WIDTH, 0);
    while part < PARTS.len() {
        (width, part) = (width + PARTS[part].1, part + 1);
    }
    width
};

/// Fills in a row of zeros.
pub(crate) fn write(view: &View, history: &History, row: &mut [u8; WIDTH]) {
    let mut start = 0;
    for (_, width, write_part) in PARTS {
        write_part(view, &mut row[start..start + width]);
        start += width;
    }
    history.write(&mut row[start..]);
}

/// The places of two ranks, by the count of the first plus 16 times that of the second.
static TWO_RANKS: [u64; 256] = {
    const COPIES: [u64; 5] = [0, 0x1, 0x0101, 0x01_0101, 0x0101_0101];
    let (mut table, mut counts) = ([0; 256], 0);
    while counts < COPIES.len() * COPIES.len() {
        let (first, second) = (counts % COPIES.len(), counts / COPIES.len());
        table[first + 16 * second] = COPIES[first] | COPIES[second] << 32;
        counts += 1;
    }
    table
};

#[inline(always)]
pub(crate) fn write_cards(cards: Hand, row: &mut [u8; CARDS]) {
    let count = |index| Rank::from_index(index).map_or(0, |rank| cards.count(rank));
    let (pairs, rest) = row.as_chunks_mut();
    for (pair, places) in pairs.iter_mut().enumerate() {
        *places = TWO_RANKS[count(2 * pair) | count(2 * pair + 1) << 4].to_le_bytes();
    }
    let jokers = cards.count(Rank::SMALL_JOKER) | cards.count(Rank::BIG_JOKER) << 8;
    let last = TWO_RANKS[cards.count(Rank::TWO)] | (jokers as u64) << 32;
    rest.copy_from_slice(&last.to_le_bytes()[..rest.len()]);
}

#[inline(always)]
fn write_hands(hands: impl IntoIterator<Item = Hand>, row: &mut [u8]) {
    for (hand, row) in hands.into_iter().zip(row.as_chunks_mut().0) {
        write_cards(hand, row);
    }
}

/// Each bid that each seat has made.
fn write_bids(view: &View, row: &mut [u8]) {
    for event in view.board().history() {
        let Action::Bid(bid) = event.action else { break };
        mark(place(view, Some(event.seat)).map(|seat| seat * BIDS + usize::from(bid.value())), row);
    }
}

fn mark(place: Option<usize>, row: &mut [u8]) {
    if let Some(place) = place {
        row[place] = 1;
    }
}

fn seats(view: &View) -> [Seat; SEATS] {
    [view.seat(), view.seat().next(), view.seat().previous()]
}

fn place(view: &View, seat: Option<Seat>) -> Option<usize> {
    seat.map(|seat| (seat.index() + SEATS - view.seat().index()) % SEATS)
}

/// The row for one view.
#[pyfunction]
pub(crate) fn observation<'py>(
    py: Python<'py>,
    view: &PyView,
) -> PyResult<Bound<'py, PyByteArray>> {
    let (view, mut history, mut row) = (view.view()?, History::EMPTY, [0; WIDTH]);
    view.board().history().iter().for_each(|event| history.add(event.action));
    write(&view, &history, &mut row);
    Ok(PyByteArray::new(py, &row))
}

/// The name and width of each part of a row, in order.
#[pyfunction]
pub(crate) fn observation_layout() -> Vec<(&'static str, usize)> {
    PARTS
        .iter()
        .map(|(name, width, _)| (*name, *width))
        .chain([("history", History::WIDTH)])
        .collect()
}
