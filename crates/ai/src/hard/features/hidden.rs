//! The inputs of the reader, which shares the hidden cards between the two other players, a rank at
//! a time from the top.

use dizhu_net::{Output, Sparse};
use dizhu_rules::{BySeat, Hand, Rank, RankSet, Seat, View};

use super::SeatFeatures;
use super::layout::{CARDS, Field, HAND_SIZES, RANKS, layout};
use super::tells::{TELLS, Tells};

/// How many of a rank each of the two holds.
const SHARES: usize = 5 * 5;
/// Small cards, big ones, and the twos and jokers. A tell means something else in each.
const ZONES: usize = 3;

layout!(HOLDER {
    ROOM: HAND_SIZES,
    KNOWN_AND_PLAYED: 4 * 5,
    KNOWN_BELOW: 4,
    // How many ranks in a row, just above this one, the holder has at least one, two and three of.
    RUNS: 3 * 6,
    SOLOS_AND_PAIRS: 6 * 5,
    TOLD: ZONES * TELLS,
});

layout!(INPUTS {
    _SEAT: SeatFeatures::INPUTS,
    RANK: CARDS,
    HIGHER: RANKS * SHARES,
    JUST_ABOVE: SHARES,
    JUST_BELOW: 2 * 5,
    // How many ranks have been shared out, and how many are still to be.
    STANDING: RANKS,
    RANKS_LEFT: RANKS,
    HOLDERS: 2 * HOLDER,
});

/// The chance that the next player gets none to four of a rank's free cards.
pub type Shares = [f32; 5];

/// The cards of the two other players, part of them shared out. The next player comes first.
#[derive(Clone, Copy)]
pub struct HiddenHands {
    seats: [Seat; 2],
    /// What each is known to hold, or has been given.
    held: [Hand; 2],
    room: [usize; 2],
    played: [Hand; 2],
    free: Hand,
    tells: [Tells; 2],
}

impl HiddenHands {
    /// How many inputs there are, the seat's own included.
    pub(crate) const INPUTS: usize = INPUTS;

    /// The two hold exactly `pool` between them, and of that the landlord holds `landlords`.
    pub(crate) fn new(view: &View, pool: Hand, landlords: Hand) -> Self {
        let (board, seats) = (view.board(), [view.seat().next(), view.seat().previous()]);
        let landlord = board.landlord().unwrap_or_default();
        let held = seats.map(|seat| if seat == landlord { landlords } else { Hand::EMPTY });
        let tells = Tells::of_each(board, landlord);
        Self {
            seats,
            held,
            room: [0, 1].map(|holder| board.cards_left(seats[holder]) - held[holder].len()),
            played: seats.map(|seat| board.played_by(seat)),
            free: pool - held[0] - held[1],
            tells: seats.map(|seat| tells[seat]),
        }
    }

    /// What is hidden from `view` in a game whose hands are `hands`.
    pub fn of_game(view: &View, hands: &BySeat<Hand>) -> Self {
        let (board, me) = (view.board(), view.seat());
        let landlords = hands[board.landlord().unwrap_or_default()] & board.kitty_unplayed();
        Self::new(view, hands[me.next()] + hands[me.previous()], landlords)
    }

    /// The highest rank that either could still get, or `None` if the rest follows.
    pub fn next_rank(&self) -> Option<Rank> {
        self.free.ranks().highest().filter(|_| !self.room.contains(&0))
    }

    /// How many more of `rank` the next player needs in order to hold `hand`.
    pub fn share_in(&self, hand: Hand, rank: Rank) -> usize {
        (hand - self.held[0]).count(rank)
    }

    /// Gives the next player `share` of the free cards of `rank`, and the previous one the others.
    pub fn give(&mut self, rank: Rank, share: usize) {
        for (holder, cards) in [share, self.free.count(rank) - share].into_iter().enumerate() {
            self.held[holder] += Hand::of(rank, cards);
            self.room[holder] -= cards;
        }
        self.free -= Hand::of(rank, 4);
    }

    /// All three hands, once there is no next rank.
    pub(crate) fn hands(&self, mine: Hand) -> BySeat<Hand> {
        let mut hands = BySeat::from_fn(|_| mine);
        for holder in 0..2 {
            let rest = if self.room[holder] > 0 { self.free } else { Hand::EMPTY };
            hands[self.seats[holder]] = self.held[holder] + rest;
        }
        hands
    }

    /// What the reader's three outputs add to the log-odds of each share of `rank`: a slope, and
    /// something for keeping the cards together with either player.
    pub fn effects(&self, rank: Rank) -> [Output; 5] {
        let copies = self.free.count(rank);
        std::array::from_fn(|share| {
            [share as f32 - copies as f32 / 2.0, (share == 0).into(), (share == copies).into()]
        })
    }

    /// The chances of a fair shuffle, tilted by the reader's outputs. A share that is possible
    /// always keeps some chance.
    pub fn shares(&self, rank: Rank, output: Output) -> Shares {
        const MOST_TILT: f32 = 12.0;
        let (copies, effects) = (self.free.count(rank), self.effects(rank));
        let weights: Shares = std::array::from_fn(|share| {
            let Some(rest) = copies.checked_sub(share) else { return 0.0 };
            let tilt: f32 = effects[share].iter().zip(output).map(|(a, b)| a * b).sum();
            let tilt = if tilt.is_nan() { 0.0 } else { tilt.clamp(-MOST_TILT, MOST_TILT) };
            choose(self.room[0], share) * choose(self.room[1], rest) * tilt.exp()
        });
        let total: f32 = weights.iter().sum();
        weights.map(|weight| weight / total)
    }

    /// The inputs for sharing out `rank`, besides the seat's own.
    pub(crate) fn set(&self, inputs: &mut Sparse, rank: Rank) {
        let pool = self.free + self.held[0] + self.held[1];
        let (higher, lower) = (pool.ranks() & RankSet::above(rank), RankSet::below(rank));
        let shares = |rank: Rank| 5 * self.held[0].count(rank) + self.held[1].count(rank);
        RANK.set_counts(inputs, Hand::of(rank, self.free.count(rank)));
        for above in higher {
            HIGHER.part(SHARES, above.index()).set(inputs, shares(above));
        }
        if let Some(above) = higher.lowest() {
            JUST_ABOVE.set(inputs, shares(above));
        }
        for (step, below) in lower.into_iter().rev().take(2).enumerate() {
            JUST_BELOW.part(5, step).set(inputs, pool.count(below));
        }
        STANDING.set(inputs, higher.len());
        RANKS_LEFT.set(inputs, (self.free.ranks() & lower).len());
        for holder in 0..2 {
            self.set_holder(HOLDERS.part(HOLDER, holder), inputs, holder, rank);
        }
    }

    fn set_holder(&self, group: Field, inputs: &mut Sparse, holder: usize, rank: Rank) {
        let held = self.held[holder];
        let higher = held.only(RankSet::above(rank));
        ROOM.within(group).set(inputs, self.room[holder]);
        let known = KNOWN_AND_PLAYED.within(group).part(5, held.count(rank).min(3));
        known.set(inputs, self.played[holder].count(rank));
        KNOWN_BELOW.within(group).set(inputs, held.only(RankSet::below(rank)).len());
        for copies in 1..=3 {
            let is_held = |above: &Rank| *above < Rank::TWO && held.count(*above) >= copies;
            let run = RankSet::above(rank).into_iter().take_while(is_held).count();
            if run > 0 {
                RUNS.within(group).part(6, copies - 1).set(inputs, run - 1);
            }
        }
        let solos = SOLOS_AND_PAIRS.within(group).part(5, higher.exactly(1).len().min(5));
        solos.set(inputs, higher.exactly(2).len());
        let zone = usize::from(rank >= Rank::JACK) + usize::from(rank >= Rank::TWO);
        self.tells[holder].set(TOLD.within(group).part(TELLS, zone), inputs, rank);
    }
}

/// The binomial coefficient, which is 0 if there are too few to choose from.
fn choose(from: usize, count: usize) -> f32 {
    (0..count).map(|taken| from.saturating_sub(taken) as f32 / (taken + 1) as f32).product()
}
