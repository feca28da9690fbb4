//! A lower bound on the plays that a hand needs, which is nearly always the exact number.
//!
//! It solves an easier game. Kickers are not tied to a body: each body offers places, and any solo or
//! pair may take any place. Wild cards that are left over cost nothing. There a natural card is never
//! better than a wild one, so a body takes all the natural cards that fit, and has few choices.

use dizhu_rules::variant::{Pile, PlayRules};
use dizhu_rules::{Kind, Rank, RankSet};
use rustc_hash::FxHashMap;

use crate::odds::{BOMB_SIZE, Body};

/// By the number of plays: the fewest kickers that are left with no place, less the places to spare.
type Excess = [i8; 32];

/// More kickers than a hand could ever find places for.
const IMPOSSIBLE: Excess = [100; 32];

/// Each shape of body: its least length, its kinds, and how many kickers each of its ranks can take.
const SHAPES: [(usize, &[Kind], i8); 9] = [
    (1, &[Kind::Solo], 0),
    (1, &[Kind::Pair], 0),
    (1, &[Kind::Trio, Kind::TrioSolo, Kind::TrioPair], 1),
    (1, &[Kind::FourSolos, Kind::FourPairs], 2),
    (5, &[Kind::Straight], 0),
    (3, &[Kind::PairChain], 0),
    (2, &[Kind::Plane, Kind::PlaneSolos, Kind::PlanePairs], 1),
    (2, &[Kind::ShuttleSolos, Kind::ShuttlePairs], 2),
    (2, &[Kind::Shuttle], 0),
];

/// A shape of body that the rules have.
#[derive(Clone, Copy)]
struct Shape {
    copies: usize,
    shortest: usize,
    places_per_rank: i8,
}

pub(super) struct Bound {
    rules: PlayRules,
    shapes: Vec<Shape>,
    /// Whether a solo can be a kicker, and whether a pair can.
    has_kickers: [bool; 2],
    /// By the natural cards and the number of wild ones.
    known: FxHashMap<(Pile, usize), Excess>,
}

impl Bound {
    pub(super) fn new(rules: &PlayRules) -> Self {
        let allowed = |kinds: &'static [Kind]| kinds.iter().filter(|kind| rules.has_kind(**kind));
        let shape = |(shortest, kinds, places): (usize, &'static [Kind], i8)| {
            let takes_kickers = allowed(kinds).any(|kind| kind.kicker_size() > 0);
            let copies = allowed(kinds).next()?.copies();
            Some(Shape {
                copies,
                shortest,
                places_per_rank: if takes_kickers { places } else { 0 },
            })
        };
        Self {
            rules: *rules,
            shapes: SHAPES.into_iter().filter_map(shape).collect(),
            has_kickers: [1, 2]
                .map(|size| allowed(Kind::ALL).any(|kind| kind.kicker_size() == size)),
            known: FxHashMap::default(),
        }
    }

    /// No split of the hand has fewer plays than this.
    pub(super) fn of(&mut self, hand: Pile) -> usize {
        let naturals = hand.without(self.rules.wilds());
        let excess = self.excess(naturals, hand.len() - naturals.len());
        excess.iter().take_while(|kickers| **kickers > 0).count()
    }

    /// Tries everything that a lowest natural card could be part of.
    fn excess(&mut self, naturals: Pile, wilds: usize) -> Excess {
        let Some(rank) = naturals.ranks().lowest() else {
            // Three wild cards or more are a body, with at most a place for every two.
            let mut excess = [if wilds >= 3 { -(wilds as i8 / 2) } else { 0 }; _];
            excess[0] = 0;
            return excess;
        };
        if let Some(known) = self.known.get(&(naturals, wilds)) {
            return *known;
        }
        let mut best = IMPOSSIBLE;
        let spare = if rank.is_joker() { 0 } else { wilds };
        // Takes out `size` cards like `cards`, if the hand has them.
        let mut take = |this: &mut Self, cards: Pile, size: usize, plays: usize, kickers: i8| {
            let taken = naturals & cards;
            let missing = size - taken.len();
            if missing <= spare {
                let rest = this.excess(naturals - taken, wilds - missing);
                for (best, rest) in best[plays..].iter_mut().zip(rest) {
                    *best = (*best).min(rest + kickers);
                }
            }
            missing <= spare
        };
        for size in [1, 2] {
            if self.has_kickers[size - 1] {
                take(self, Pile::of(rank, size), size, 0, 1);
            }
        }
        for index in 0..self.shapes.len() {
            let Shape { copies, shortest, places_per_rank } = self.shapes[index];
            for length in shortest.. {
                let Some(body) = lowest_body(copies, length, rank) else { break };
                let places = places_per_rank * length as i8;
                if !take(self, body.cards(), copies * length, 1, -places) || shortest == 1 {
                    break;
                }
            }
        }
        if self.rules.has_kind(Kind::Bomb) {
            for size in BOMB_SIZE..=naturals.count(rank).max(BOMB_SIZE) {
                take(self, Pile::of(rank, size), size, 1, 0);
            }
        }
        if self.rules.has_kind(Kind::Rocket) && rank.is_joker() {
            let rocket = self.rules.variant().rocket();
            take(self, rocket, rocket.len(), 1, 0);
        }
        self.known.insert((naturals, wilds), best);
        best
    }
}

/// The body that starts at `rank`, or as little below it as lets a chain end at the ace.
fn lowest_body(copies: usize, length: usize, rank: Rank) -> Option<Body> {
    if length == 1 {
        return Some(Body { copies, length, rank });
    }
    let highest_start = RankSet::ALL.chain_starts(length).highest()?;
    (rank <= Rank::ACE).then_some(Body { copies, length, rank: rank.min(highest_start) })
}
