//! From cards to the plays that they can be read as.

use std::cmp::Reverse;

use super::{Kind, MAX_CARDS, NoPlay, Play, PlayError};
use crate::variant::diagnose_naturals;
use crate::{Hand, RankSet, Rules, ShuttleKickers};

impl Rules {
    /// Every play that exactly these cards can be, the preferred first: the longest body, then the
    /// highest rank, then the order of [`Kind`].
    pub fn readings(&self, cards: Hand) -> Vec<Play> {
        let mut readings = self.shapes(cards);
        readings.retain(|play| self.check(*play).is_ok());
        readings
    }

    /// The preferred reading of the cards, or why they have none.
    pub fn classify(&self, cards: Hand) -> Result<Play, NoPlay> {
        let mut refusal = None;
        for play in self.shapes(cards) {
            match self.check(play) {
                Ok(()) => return Ok(play),
                // A kicker rule is more likely the point than a kind that the player never meant.
                Err(reason) if matches!(refusal, None | Some(NoPlay::Banned(_))) => {
                    refusal = Some(reason);
                }
                Err(_) => {}
            }
        }
        Err(refusal.unwrap_or_else(|| diagnose(cards)))
    }

    /// The preferred reading among those that beat `over`, or among all on a lead.
    pub fn classify_over(&self, cards: Hand, over: Option<Play>) -> Result<Play, PlayError> {
        let play = self.classify(cards)?;
        let Some(over) = over.filter(|over| !play.beats(*over)) else { return Ok(play) };
        let winner = self.readings(cards).into_iter().find(|reading| reading.beats(over));
        winner.ok_or(PlayError::DoesNotBeat { play, over })
    }

    /// Whether these rules allow a play, which may have been made under others.
    #[inline]
    pub fn check(&self, play: Play) -> Result<(), NoPlay> {
        if !self.has_kind(play.kind()) {
            Err(NoPlay::Banned(play.kind()))
        } else if play.kind().kicker_size() == 0 || play.kind() <= Kind::TrioPair {
            // No switch has a say in a trio's one kicker.
            Ok(())
        } else {
            self.check_kickers(play)
        }
    }

    #[inline]
    pub(crate) fn has_kind(&self, kind: Kind) -> bool {
        let shuttles = self.quad_chain_kickers != ShuttleKickers::NoShuttles;
        !self.banned.contains(kind) && (!kind.is_shuttle() || shuttles)
    }

    fn check_kickers(&self, play: Play) -> Result<(), NoPlay> {
        let kickers = play.kickers();
        let body = RankSet::run(play.rank(), play.length());
        let solos = play.kind().kicker_size() == 1;
        let lengthens_body = |rank| {
            let joined = body | RankSet::of(rank);
            !joined.chain_starts(play.length() + 1).is_empty()
        };
        let refusal = if play.cards.len() != play.length() * play.kind().cards_per_rank(self) {
            NoPlay::WrongKickers
        } else if !self.body_kicker && !kickers.only(body).is_empty() {
            NoPlay::BodyKicker
        } else if !solos && !self.twin_pairs && !kickers.at_least(4).is_empty() {
            NoPlay::TwinPairs
        } else if solos && !self.both_jokers && kickers.contains(Hand::JOKERS) {
            NoPlay::BothJokers
        } else if solos && !kickers.at_least(self.solo_copies as usize + 1).is_empty() {
            NoPlay::RepeatedKickers
        } else if solos
            && !self.adjacent_trio
            && kickers.at_least(3).into_iter().any(lengthens_body)
        {
            NoPlay::AdjacentTrio
        } else {
            return Ok(());
        };
        Err(refusal)
    }

    /// The readings of the cards before bans and kicker switches are applied, the preferred first.
    fn shapes(&self, cards: Hand) -> Vec<Play> {
        let size = cards.len();
        if cards == Hand::JOKERS {
            return vec![Play::ROCKET];
        }
        let mut shapes = Vec::new();
        for &kind in Kind::ALL.iter().filter(|kind| **kind != Kind::Rocket) {
            let (shape, per_rank) = (kind.shape(), kind.cards_per_rank(self));
            let length = size / per_rank;
            let bodies = cards.at_least(kind.copies());
            let starts = match (shape.min_length, length) {
                _ if size > MAX_CARDS || !size.is_multiple_of(per_rank) => continue,
                (1, 1) => bodies,
                (min @ 2.., _) if length >= min.into() => bodies.chain_starts(length),
                _ => continue,
            };
            for rank in starts {
                let play = Play::new(cards, kind, length, rank);
                let kickers = play.kickers();
                let fits = match kind {
                    Kind::TrioSolo => kickers.count(rank) == 0,
                    _ if shape.kicker_size == 2 => {
                        kickers.iter().all(|r| kickers.count(r).is_multiple_of(2))
                    }
                    _ => true,
                };
                shapes.extend(fits.then_some(play));
            }
        }
        shapes.sort_by_key(|play| (Reverse((play.length(), play.rank())), play.kind()));
        shapes
    }
}

fn diagnose(cards: Hand) -> NoPlay {
    if cards.len() > MAX_CARDS { NoPlay::TooManyCards } else { diagnose_naturals(cards.into()) }
}
