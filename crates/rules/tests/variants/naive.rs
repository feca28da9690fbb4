//! The plays of every variant once more, slowly and straight from the manual, sharing no logic with
//! the library. It lists every play that has no wild card, and asks which of those some cards can
//! be made into.

use std::collections::BTreeSet;

use dizhu_rules::variant::{Grade, Pile, Play, PlayRules, Variant};
use dizhu_rules::{Kind, Rank, Rules};

pub(crate) type Counts = [u8; 15];

const ACE: usize = 11;
const SMALL_JOKER: usize = 13;

/// A play, whose rank is the index of the lowest in its body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Plain {
    pub cards: Counts,
    pub kind: Kind,
    pub length: usize,
    pub rank: usize,
    pub grade: Option<Grade>,
}

impl From<Play> for Plain {
    fn from(play: Play) -> Self {
        Self {
            cards: counts(play.cards()),
            kind: play.kind(),
            length: play.length(),
            rank: play.rank().index(),
            grade: play.grade(),
        }
    }
}

impl Plain {
    pub(crate) fn beats(&self, over: &Self) -> bool {
        let grades = [Grade::Soft, Grade::Hard, Grade::Mixed, Grade::Wild];
        let power = |bomb: &Self| {
            (size(bomb.cards), grades.iter().position(|it| Some(*it) == bomb.grade), bomb.rank)
        };
        match (self.kind, over.kind) {
            (_, Kind::Rocket) => false,
            (Kind::Rocket, _) => true,
            (Kind::Bomb, Kind::Bomb) => power(self) > power(over),
            (Kind::Bomb, _) => true,
            _ => (self.kind, self.length) == (over.kind, over.length) && self.rank > over.rank,
        }
    }
}

pub(crate) fn counts(pile: Pile) -> Counts {
    std::array::from_fn(|index| pile.count(Rank::from_index(index).unwrap()) as u8)
}

pub(crate) fn pile(counts: Counts) -> Pile {
    Rank::all().fold(Pile::EMPTY, |pile, rank| pile + Pile::of(rank, counts[rank.index()].into()))
}

pub(crate) fn size(cards: Counts) -> usize {
    cards.into_iter().map(usize::from).sum()
}

pub(crate) fn holds(hand: Counts, cards: Counts) -> bool {
    (0..15).all(|rank| hand[rank] >= cards[rank])
}

/// Every way to take some of the cards.
pub(crate) fn subsets(cards: Counts) -> Vec<Counts> {
    let mut subsets = vec![[0; 15]];
    for rank in 0..15 {
        for mut subset in subsets.clone() {
            for count in 1..=cards[rank] {
                subset[rank] = count;
                subsets.push(subset);
            }
        }
    }
    subsets
}

#[derive(Clone)]
pub(crate) struct Naive {
    rules: Rules,
    variant: Variant,
    wilds: Vec<usize>,
    /// The plays that have no wild card, by their number of cards.
    table: Vec<Vec<Plain>>,
}

impl Naive {
    pub(crate) fn new(rules: &PlayRules) -> Self {
        let most = if rules.variant() == Variant::FourPlayer { 33 } else { 20 };
        let mut naive = Self {
            rules: *rules.rules(),
            variant: rules.variant(),
            wilds: rules.wilds().into_iter().map(Rank::index).collect(),
            table: vec![Vec::new(); most + 1],
        };
        naive.list_plays();
        naive
    }

    fn deck(&self) -> Counts {
        std::array::from_fn(|rank| match (self.variant, rank) {
            (Variant::FourPlayer, SMALL_JOKER..) => 2,
            (Variant::FourPlayer, _) => 8,
            (Variant::TwoPlayer, 0 | 1) => 0,
            (_, SMALL_JOKER..) => 1,
            _ => 4,
        })
    }

    fn list_plays(&mut self) {
        let shuttle = self.rules.quad_chain_kickers as usize;
        let shuttles = if shuttle > 0 { 5 } else { 0 };
        // The kind, cards of each body rank, body lengths, kickers for each rank, cards in a kicker.
        let mut kinds = vec![
            (Kind::Solo, 1, 1..=1, 0, 0),
            (Kind::Pair, 2, 1..=1, 0, 0),
            (Kind::Trio, 3, 1..=1, 0, 0),
            (Kind::TrioPair, 3, 1..=1, 1, 2),
            (Kind::Straight, 1, 5..=12, 0, 0),
            (Kind::PairChain, 2, 3..=12, 0, 0),
            (Kind::Plane, 3, 2..=12, 0, 0),
            (Kind::PlanePairs, 3, 2..=12, 1, 2),
        ];
        kinds.extend((4..=8).map(|copies| (Kind::Bomb, copies, 1..=1, 0, 0)));
        if self.variant != Variant::FourPlayer {
            kinds.extend([
                (Kind::TrioSolo, 3, 1..=1, 1, 1),
                (Kind::PlaneSolos, 3, 2..=5, 1, 1),
                (Kind::FourSolos, 4, 1..=1, 2, 1),
                (Kind::FourPairs, 4, 1..=1, 2, 2),
                (Kind::Shuttle, 4, 2..=shuttles, 0, 0),
                (Kind::ShuttleSolos, 4, 2..=shuttles, shuttle, 1),
                (Kind::ShuttlePairs, 4, 2..=shuttles, shuttle, 2),
            ]);
        }
        for (kind, copies, lengths, kickers, kicker_size) in kinds {
            for length in lengths {
                if length * (usize::from(copies) + kickers * kicker_size) >= self.table.len() {
                    continue;
                }
                for rank in 0..=if length == 1 { 14 } else { ACE + 1 - length } {
                    let mut cards = [0; 15];
                    cards[rank..rank + length].fill(copies);
                    let body = Plain { cards, kind, length, rank, grade: None };
                    self.add_kickers(body, 0, length * kickers, kicker_size);
                }
            }
        }
        let mut jokers = self.deck();
        jokers[..SMALL_JOKER].fill(0);
        let rocket = self.bomb(jokers).unwrap();
        self.table[size(jokers)].push(rocket);
    }

    /// Adds every way to give a play `wanted` more kickers, from `rank` up.
    fn add_kickers(&mut self, play: Plain, rank: usize, wanted: usize, kicker_size: usize) {
        if wanted == 0 {
            if holds(self.deck(), play.cards) {
                self.table[size(play.cards)].push(play);
            }
        } else if rank < 15 {
            for count in 0..=wanted.min(4) {
                if count == 0 || self.may_carry(&play, rank, count, kicker_size) {
                    let mut longer = play;
                    longer.cards[rank] += (count * kicker_size) as u8;
                    self.add_kickers(longer, rank + 1, wanted - count, kicker_size);
                }
            }
        }
    }

    fn may_carry(&self, play: &Plain, rank: usize, count: usize, kicker_size: usize) -> bool {
        let rules = &self.rules;
        let after_body = play.rank + play.length;
        let is_adjacent = rank <= ACE && (rank + 1 == play.rank || rank == after_body);
        if (play.rank..after_body).contains(&rank) {
            rules.body_kicker && kicker_size == 1 && play.length > 1
        } else if kicker_size == 2 {
            count == 1 || rules.twin_pairs
        } else if rank > SMALL_JOKER && play.cards[SMALL_JOKER] > 0 {
            rules.both_jokers
        } else {
            count <= rules.solo_copies as usize
                && (count < 3 || rules.adjacent_trio || !is_adjacent)
        }
    }

    fn naturals(&self, mut cards: Counts) -> Counts {
        for rank in &self.wilds {
            cards[*rank] = 0;
        }
        cards
    }

    fn bomb(&self, cards: Counts) -> Option<Plain> {
        let play = |kind, rank, grade| Some(Plain { cards, kind, length: 1, rank, grade });
        let ranks: Vec<usize> = (0..15).filter(|rank| cards[*rank] > 0).collect();
        let (wild, natural): (Vec<usize>, Vec<usize>) =
            ranks.iter().partition(|rank| self.wilds.contains(rank));
        let longest = match self.variant {
            Variant::DoubleWild => 12,
            Variant::FourPlayer => 8,
            _ => 4,
        };
        match (&natural[..], &wild[..]) {
            ([SMALL_JOKER, _], []) if cards[SMALL_JOKER..] == self.deck()[SMALL_JOKER..] => {
                play(Kind::Rocket, SMALL_JOKER, None)
            }
            _ if size(cards) < 4 || size(cards) > longest => None,
            ([rank], _) if *rank >= SMALL_JOKER => None,
            ([rank], []) if self.wilds.is_empty() => play(Kind::Bomb, *rank, None),
            ([rank], []) => play(Kind::Bomb, *rank, Some(Grade::Hard)),
            ([rank], _) => play(Kind::Bomb, *rank, Some(Grade::Soft)),
            ([], [rank]) => play(Kind::Bomb, *rank, Some(Grade::Wild)),
            ([], [_, higher]) => play(Kind::Bomb, *higher, Some(Grade::Mixed)),
            _ => None,
        }
    }

    /// Every play that exactly these cards are.
    pub(crate) fn readings(&self, cards: Counts) -> BTreeSet<Plain> {
        let naturals = self.naturals(cards);
        let can_become = |play: &&Plain| {
            let keeps_own_rank = size(naturals) > 0 || cards[play.rank] > 0;
            holds(play.cards, naturals)
                && play.cards[SMALL_JOKER..] == cards[SMALL_JOKER..]
                && keeps_own_rank
        };
        let same_size = self.table.get(size(cards)).into_iter().flatten();
        let mut readings: BTreeSet<Plain> = match self.bomb(cards) {
            Some(bomb) => [bomb].into(),
            None => same_size.filter(can_become).map(|play| Plain { cards, ..*play }).collect(),
        };
        readings.retain(|play| !self.rules.banned.contains(play.kind));
        readings
    }

    /// The same, knowing only the plays that this hand has enough cards for, which is quicker.
    pub(crate) fn for_hand(&self, hand: Counts) -> Self {
        let naturals = self.naturals(hand);
        let mut narrowed = self.clone();
        for plays in &mut narrowed.table {
            plays.retain(|play| {
                let lacking = (0..15).map(|rank| play.cards[rank].saturating_sub(naturals[rank]));
                usize::from(lacking.sum::<u8>()) <= size(hand) - size(naturals)
            });
        }
        narrowed
    }

    /// Every play in the hand.
    pub(crate) fn plays(&self, hand: Counts) -> BTreeSet<Plain> {
        let narrowed = self.for_hand(hand);
        let candidates = if self.wilds.is_empty() {
            narrowed.table.iter().flatten().map(|play| play.cards).collect()
        } else {
            subsets(hand)
        };
        candidates.into_iter().flat_map(|cards| narrowed.readings(cards)).collect()
    }
}
