//! The plays once more, slowly and straight from the manual, sharing no logic with the library.

use dizhu_rules::{Hand, Kind, Play, Rank, Rules, ShuttleKickers};

pub(crate) type Counts = [usize; 15];
/// A kind, the body's length and the index of its lowest rank.
pub(crate) type Reading = (Kind, usize, usize);

const ACE: usize = 11;
const SMALL_JOKER: usize = 13;

pub(crate) fn counts(hand: Hand) -> Counts {
    std::array::from_fn(|index| hand.count(Rank::from_index(index).unwrap()))
}

pub(crate) fn hand(counts: Counts) -> Hand {
    Rank::all().fold(Hand::EMPTY, |hand, rank| hand + Hand::of(rank, counts[rank.index()]))
}

pub(crate) fn reading(play: Play) -> Reading {
    (play.kind(), play.length(), play.rank().index())
}

pub(crate) fn readings(rules: &Rules, cards: Counts) -> Vec<Reading> {
    let shuttle = match rules.quad_chain_kickers {
        ShuttleKickers::One => 1,
        ShuttleKickers::Two => 2,
        _ => 0,
    };
    let shuttles = if shuttle > 0 { 5 } else { 0 };
    // The kind, cards of each body rank, body lengths, kickers for each rank and cards in a kicker.
    let table = [
        (Kind::Solo, 1, 1..=1, 0, 0),
        (Kind::Pair, 2, 1..=1, 0, 0),
        (Kind::Trio, 3, 1..=1, 0, 0),
        (Kind::TrioSolo, 3, 1..=1, 1, 1),
        (Kind::TrioPair, 3, 1..=1, 1, 2),
        (Kind::Straight, 1, 5..=12, 0, 0),
        (Kind::PairChain, 2, 3..=10, 0, 0),
        (Kind::Plane, 3, 2..=6, 0, 0),
        (Kind::PlaneSolos, 3, 2..=5, 1, 1),
        (Kind::PlanePairs, 3, 2..=4, 1, 2),
        (Kind::FourSolos, 4, 1..=1, 2, 1),
        (Kind::FourPairs, 4, 1..=1, 2, 2),
        (Kind::Shuttle, 4, 2..=shuttles, 0, 0),
        (Kind::ShuttleSolos, 4, 2..=shuttles, shuttle, 1),
        (Kind::ShuttlePairs, 4, 2..=shuttles, shuttle, 2),
        (Kind::Bomb, 4, 1..=1, 0, 0),
    ];
    let total: usize = cards.iter().sum();
    let mut found = Vec::new();
    if total == 2 && cards[SMALL_JOKER..] == [1, 1] {
        found.push((Kind::Rocket, 1, SMALL_JOKER));
    }
    for (kind, copies, lengths, kickers, size) in table {
        for length in lengths.filter(|length| length * (copies + kickers * size) == total) {
            let highest_start = if length == 1 { 14 } else { ACE + 1 - length };
            for low in 0..=highest_start {
                let body = low..low + length;
                if body.clone().all(|rank| cards[rank] >= copies) {
                    let mut rest = cards;
                    body.clone().for_each(|rank| rest[rank] -= copies);
                    if kickers_fit(rules, rest, size, low, length) {
                        found.push((kind, length, low));
                    }
                }
            }
        }
    }
    found.retain(|(kind, ..)| total <= 20 && !rules.banned.contains(*kind));
    found
}

fn kickers_fit(rules: &Rules, kickers: Counts, size: usize, low: usize, length: usize) -> bool {
    let jokers_fit = rules.both_jokers || kickers[SMALL_JOKER..] != [1, 1];
    jokers_fit
        && kickers.into_iter().enumerate().all(|(rank, count)| match count {
            0 => true,
            _ if size == 2 => count == 2 || (count == 4 && rules.twin_pairs),
            _ if (low..low + length).contains(&rank) => rules.body_kicker && length > 1,
            _ if count > rules.solo_copies as usize => false,
            1 | 2 => true,
            _ => rules.adjacent_trio || rank > ACE || (rank + 1 != low && rank != low + length),
        })
}

pub(crate) fn beats((kind, length, rank): Reading, over: Reading) -> bool {
    match (kind, over.0) {
        (_, Kind::Rocket) => false,
        (Kind::Rocket, _) => true,
        (Kind::Bomb, other) if other != Kind::Bomb => true,
        _ => (kind, length) == (over.0, over.1) && rank > over.2,
    }
}

/// Every way to take some of the cards.
pub(crate) fn subsets(cards: Counts) -> Vec<Counts> {
    (0..15).fold(vec![[0; 15]], |subsets, rank| {
        let with_rank = |subset: Counts| {
            (0..=cards[rank]).map(move |count| {
                let mut subset = subset;
                subset[rank] = count;
                subset
            })
        };
        subsets.into_iter().flat_map(with_rank).collect()
    })
}

/// Every play in the hand, in sorted order.
pub(crate) fn plays(rules: &Rules, held: Hand) -> Vec<(Hand, Reading)> {
    let plays_of = |cards| readings(rules, cards).into_iter().map(move |way| (hand(cards), way));
    let mut plays: Vec<_> = subsets(counts(held)).into_iter().flat_map(plays_of).collect();
    plays.sort();
    plays
}
