//! What one play is worth to the hand that holds it.
//!
//! The unit is a lead: what it costs to be rid of a low solo. High plays win leads back.

use dizhu_rules::{Deal, Hand, Kind, Play, Rank, RankSet};

use crate::odds::{Body, Odds};

// A body is worth `FLOOR + RANGE * grip`, and its grip is 0.4 when opponents expect `SCALE` answers.
const SOLO_FLOOR: f32 = -1.0;
const SOLO_RANGE: f32 = 0.53;
const SOLO_SCALE: f32 = 1.2;
const PAIR_FLOOR: f32 = -0.82;
const PAIR_RANGE: f32 = 0.63;
const PAIR_SCALE: f32 = 1.06;
const TRIO_FLOOR: f32 = -0.47;
const TRIO_RANGE: f32 = 0.3;
const TRIO_SCALE: f32 = 0.35;
const CHAIN_FLOOR: f32 = -0.28;
/// Below zero, so that cutting a straight or a pair chain in two never gains.
const BEST_CHAIN: f32 = -0.01;
const PLANE_BONUS: f32 = 0.09;
const BOMB: f32 = 2.12;
/// What being unbeatable adds.
const SAFE: f32 = 0.41;
/// Height counts apart from grip, most for solos and pairs, which are shed by following.
const PER_SMALL_RANK: f32 = 0.043;
const PER_RANK: f32 = 0.04;

/// How a play stands against the opponents' cards.
#[derive(Clone, Copy, Default)]
pub(crate) struct Standing {
    /// What holding it is worth.
    pub leads: f32,
    /// From 0 to 1, how dear it is for the opponents to beat.
    pub grip: f32,
    /// The chance that no opponent can beat it at all.
    pub safe: f32,
}

/// The standing of every play against given opponents.
pub(crate) struct Worth {
    opponents: Vec<Odds>,
    no_bomb: f32,
    /// By copies less one and by rank, for the groups that the hand holds.
    groups: [[Standing; Rank::COUNT]; 4],
}

impl Worth {
    /// For the plays of `hand`.
    pub(crate) fn new(hand: Hand, opponents: Vec<Odds>) -> Self {
        let no_bomb = opponents.iter().map(|odds| 1.0 - odds.has_bomb(None)).product();
        let mut worth = Self { opponents, no_bomb, groups: Default::default() };
        for copies in 1..=4 {
            for rank in hand.at_least(copies) {
                worth.groups[copies - 1][rank.index()] = match copies {
                    4 => worth.of_bomb(rank),
                    _ => worth.of_body(Body { copies, length: 1, rank }),
                };
            }
        }
        worth
    }

    /// Against two full hands, with nothing played.
    pub(crate) fn at_the_deal(hand: Hand) -> Self {
        Self::new(hand, vec![Odds::new(Deal::HAND_SIZE, Hand::EMPTY, Hand::DECK - hand); 2])
    }

    /// Kickers count for nothing: they are simply gone.
    pub(crate) fn of_play(&self, play: Play) -> Standing {
        match play.kind() {
            Kind::Rocket => Self::of_rocket(),
            Kind::Bomb => self.of_bomb(play.rank()),
            _ => self.of_body(Body::of(play)),
        }
    }

    /// A solo, pair, trio or bomb that the hand holds.
    pub(crate) fn of_group(&self, copies: usize, rank: Rank) -> Standing {
        self.groups[copies - 1][rank.index()]
    }

    pub(crate) fn of_rocket() -> Standing {
        Standing { leads: BOMB + PER_RANK * Rank::SMALL_JOKER.index() as f32, grip: 1.0, safe: 1.0 }
    }

    fn of_bomb(&self, rank: Rank) -> Standing {
        let safe = self.opponents.iter().map(|odds| 1.0 - odds.has_bomb(Some(rank))).product();
        Standing { leads: BOMB + PER_RANK * rank.index() as f32, grip: safe, safe }
    }

    /// Anything but a bomb or the rocket.
    pub(crate) fn of_body(&self, body: Body) -> Standing {
        let (floor, range, scale) = match (body.copies, body.length) {
            (1, 1) => (SOLO_FLOOR, SOLO_RANGE, SOLO_SCALE),
            (2, 1) => (PAIR_FLOOR, PAIR_RANGE, PAIR_SCALE),
            (3, 1) => (TRIO_FLOOR, TRIO_RANGE, TRIO_SCALE),
            (3, _) => (CHAIN_FLOOR + PLANE_BONUS, 0.0, 1.0),
            _ => (CHAIN_FLOOR, 0.0, 1.0),
        };
        let (mut answers, mut safe) = (0.0, self.no_bomb);
        for odds in &self.opponents {
            answers += odds.answers(body) / scale;
            safe *= 1.0 - odds.has_answer(body);
        }
        // Close to exp(-answers), and the same on every platform.
        let grip = 1.0 / (1.0 + answers + answers * answers / 2.0);
        let per_rank = if body.copies * body.length <= 2 { PER_SMALL_RANK } else { PER_RANK };
        let leads = floor + range * grip + SAFE * safe + per_rank * body.rank.index() as f32;
        let is_plain_chain = body.length > 1 && body.copies < 3;
        Standing { leads: if is_plain_chain { leads.min(BEST_CHAIN) } else { leads }, grip, safe }
    }
}

/// Whether a play from `hand` spends a joker or a bomb's card as a kicker, or a bomb as a mere four.
pub(crate) fn wastes_cards(play: Play, hand: Hand) -> bool {
    let precious = hand.at_least(4) | RankSet::JOKERS;
    let spent_four = play.kind().copies() == 4 && play.kind() != Kind::Bomb;
    spent_four || !play.kickers().only(precious).is_empty()
}
