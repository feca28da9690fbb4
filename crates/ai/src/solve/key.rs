//! One number for all the positions that play alike.
//!
//! Ranks matter only by their order and by the chains that they can form. So a key lists just the
//! ranks that somebody holds, each with a mark if a chain or the rocket joins it to the next.

use dizhu_rules::{Hand, Kind, Rank, RankSet};

use super::position::Position;

/// The bits that a key takes: 7 for each rank and 16 for the trick.
pub(super) const KEY_BITS: u32 = 7 * Rank::COUNT as u32 + 16;

/// A number from 0 to 34 for each way to share a rank's cards, at `25a + 5b + c`.
const SHARES: [u8; 128] = {
    let (mut shares, mut index, mut next) = ([0; 128], 0, 0);
    while index < 125 {
        if index / 25 + index / 5 % 5 + index % 5 <= 4 {
            shares[index] = next;
            next += 1;
        }
        index += 1;
    }
    shares
};

/// The shortest chain of solos, of pairs and of trios.
const CHAINS: [(usize, usize); 3] = [(1, 5), (2, 3), (3, 2)];

/// Equal keys mean the same game for the mover's side, under the same rules. A key is never 0.
pub(super) fn key(position: &Position) -> u128 {
    let duel = position.is_duel();
    // The two sides of a duel are alike, so it is always told from the mover's.
    let [a, b, c] = match duel {
        true => [position.hand(), position.opponents()[0], Hand::EMPTY],
        false => position.hands,
    };
    let held = a.ranks() | b.ranks() | c.ranks();
    let joined = joined(a, 1) | joined(b, 1) | joined(c, 1);
    let mut key = 0;
    for rank in held {
        let share = SHARES[(25 * a.count(rank) + 5 * b.count(rank) + c.count(rank)) % 128];
        key = key << 7 | u128::from(share << 1 | u8::from(joined.contains(rank)));
    }
    let seats = if duel { 0 } else { 3 * position.turn + position.owner };
    let trick = position.over.map_or(0, |over| {
        // No chain is longer than 12.
        let shape = 12 * over.kind() as usize + over.length();
        shape << 4 | (held - RankSet::above(over.rank())).len()
    });
    key << 16 | (seats << 12 | trick) as u128
}

/// The ranks that are in a chain of the hand, or in its rocket.
pub(super) fn chained(hand: Hand) -> RankSet {
    joined(hand, 0)
}

/// The ranks of each shortest chain and of the rocket, less the `skipped` highest.
#[inline]
fn joined(hand: Hand, skipped: usize) -> RankSet {
    let mut ranks = RankSet::EMPTY;
    for (copies, length) in CHAINS {
        for start in hand.at_least(copies).chain_starts(length) {
            ranks = ranks | RankSet::run(start, length - skipped);
        }
    }
    match hand.contains(Hand::JOKERS) {
        true => ranks | RankSet::run(Rank::SMALL_JOKER, 2 - skipped),
        false => ranks,
    }
}

const _: () = assert!(12 * Kind::ALL.len() < 256);
