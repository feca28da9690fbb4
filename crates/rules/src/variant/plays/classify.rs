//! From cards to the plays that they can be read as.

use std::cmp::Reverse;

use super::{Play, PlayError, PlayRules, ReadingError};
use crate::variant::Pile;
use crate::{Kind, NoPlay, RankSet, Reading};

impl PlayRules {
    /// Every play that exactly these cards can be, the preferred first: the longest body, then the
    /// highest rank, then the order of [`Kind`].
    pub fn readings(&self, cards: Pile) -> Vec<Play> {
        if self.check_cards(cards).is_err() {
            return Vec::new();
        }
        let mut readings = self.shapes(cards);
        readings.retain(|play| self.check_reading(*play).is_ok());
        readings
    }

    /// The preferred reading of the cards, or why they have none.
    pub fn classify(&self, cards: Pile) -> Result<Play, NoPlay> {
        self.check_cards(cards)?;
        let mut refusal = None;
        for play in self.shapes(cards) {
            match self.check_reading(play) {
                Ok(()) => return Ok(play),
                // A kicker rule is more likely the point than a kind that the player never meant.
                Err(reason) if matches!(refusal, None | Some(NoPlay::Banned(_))) => {
                    refusal = Some(reason);
                }
                Err(_) => {}
            }
        }
        Err(refusal.unwrap_or_else(|| self.diagnose(cards)))
    }

    /// The preferred reading among those that beat `over`, or among all on a lead.
    pub fn classify_over(&self, cards: Pile, over: Option<Play>) -> Result<Play, PlayError> {
        let play = self.classify(cards)?;
        let Some(over) = over.filter(|over| !play.beats(*over)) else { return Ok(play) };
        let readings = self.readings(cards);
        let winner = readings.into_iter().find(|reading| reading.beats(over));
        winner.ok_or(PlayError::DoesNotBeat { play, over })
    }

    /// The preferred reading of `cards` that matches what was `stated` and beats `over`. If none
    /// beats it, the preferred matching one, for the referee to refuse.
    pub fn choose(
        &self,
        cards: Pile,
        stated: Reading,
        over: Option<Play>,
    ) -> Result<Play, ReadingError> {
        let readings = self.readings(cards);
        let matching = readings.iter().copied().filter(|play| stated.matches((*play).into()));
        match matching.min_by_key(|play| over.is_some_and(|over| !play.beats(over))) {
            Some(play) => Ok(play),
            None => Err(match self.classify(cards) {
                Ok(_) => ReadingError::NotThatReading(readings),
                Err(reason) => ReadingError::NoPlay(reason),
            }),
        }
    }

    /// Whether these rules allow a play, which may have been made under others.
    pub fn check(&self, play: Play) -> Result<(), NoPlay> {
        self.check_cards(play.cards)?;
        self.check_reading(play)
    }

    /// Whether one hand of this variant could hold the cards.
    fn check_cards(&self, cards: Pile) -> Result<(), NoPlay> {
        let most = self.variant.largest_hand();
        match (cards - self.variant.deck()).ranks().lowest() {
            Some(rank) => Err(NoPlay::NotInDeck(rank)),
            None if cards.len() > most => Err(NoPlay::longer_than(most)),
            None => Ok(()),
        }
    }

    /// [`check`](Self::check), for cards that a hand is known to hold.
    #[inline]
    pub(crate) fn check_reading(&self, play: Play) -> Result<(), NoPlay> {
        if !self.has_kind(play.kind) {
            return Err(NoPlay::Banned(play.kind));
        }
        if play.wilds != self.wilds || (play.kind.is_bomb() && self.bomb(play.cards) != Some(play))
        {
            return Err(NoPlay::OfAnotherGame);
        }
        // No switch has a say in a trio's one kicker.
        if play.kind.kicker_size() == 0 || play.kind <= Kind::TrioPair {
            return Ok(());
        }
        self.check_kickers(play)
    }

    /// Only the natural kickers can offend, since a wild one may be any rank.
    fn check_kickers(&self, play: Play) -> Result<(), NoPlay> {
        let rules = &self.rules;
        let kickers = play.kickers().without(self.wilds());
        let body = RankSet::run(play.rank, play.length());
        let solos = play.kind.kicker_size() == 1;
        let allows_body_kicker = rules.body_kicker && solos;
        let lengthens_body = |rank| {
            let joined = body | RankSet::of(rank);
            !joined.chain_starts(play.length() + 1).is_empty()
        };
        let refusal = if play.cards.len() != play.length() * play.kind.cards_per_rank(rules) {
            NoPlay::WrongKickers
        } else if !allows_body_kicker && !kickers.only(body).is_empty() {
            NoPlay::BodyKicker
        } else if !solos && !rules.twin_pairs && !kickers.at_least(3).is_empty() {
            NoPlay::TwinPairs
        } else if solos && !rules.both_jokers && kickers.contains(self.variant.rocket()) {
            NoPlay::BothJokers
        } else if solos && !kickers.at_least(rules.solo_copies as usize + 1).is_empty() {
            NoPlay::RepeatedKickers
        } else if solos
            && !rules.adjacent_trio
            && kickers.at_least(3).into_iter().any(lengthens_body)
        {
            NoPlay::AdjacentTrio
        } else {
            return Ok(());
        };
        Err(refusal)
    }

    /// The readings of the cards before bans and kicker switches are applied, the preferred first.
    fn shapes(&self, cards: Pile) -> Vec<Play> {
        let size = cards.len();
        if let Some(bomb) = self.bomb(cards) {
            return vec![bomb];
        }
        let has_naturals = !cards.without(self.wilds()).is_empty();
        let mut shapes = Vec::new();
        for &kind in Kind::ALL.iter().filter(|kind| !kind.is_bomb()) {
            let per_rank = kind.cards_per_rank(&self.rules);
            if !size.is_multiple_of(per_rank) {
                continue;
            }
            let length = size / per_rank;
            let starts = match (kind.shape().min_length, length) {
                // Wild cards with nothing else keep their own rank.
                (1, 1) if !has_naturals => cards.ranks(),
                (1, 1) if kind <= Kind::Pair => RankSet::ALL,
                (1, 1) => RankSet::ALL - RankSet::JOKERS,
                (min @ 2.., _) if length >= min.into() => RankSet::ALL.chain_starts(length),
                _ => continue,
            };
            let plays = starts.into_iter().map(|rank| Play::new(self, cards, kind, length, rank));
            shapes.extend(plays.filter(|play| self.fits(*play)));
        }
        shapes.sort_by_key(|play| (Reverse((play.length, play.rank)), play.kind));
        shapes
    }

    /// Whether cards of the right number can make the body and the kickers of their reading.
    fn fits(&self, play: Play) -> bool {
        let naturals = play.cards.without(self.wilds());
        let missing = play.natural_body() - naturals;
        let kickers = naturals - play.natural_body();
        let unpaired = match play.kind.kicker_size() {
            2 => Pile::of_each(kickers.odd_ranks(), 1),
            _ => Pile::EMPTY,
        };
        let has_wilds = missing.len() + unpaired.len() <= play.wild_cards().len();
        let needs_joker = !(missing + unpaired).only(RankSet::JOKERS).is_empty();
        let carries_itself = play.length == 1 && kickers.count(play.rank) > 0;
        has_wilds && !needs_joker && !carries_itself
    }

    /// Says what is wrong with cards that have no shape.
    fn diagnose(&self, cards: Pile) -> NoPlay {
        let naturals = cards.without(self.wilds());
        let only_jokers = naturals.without(RankSet::JOKERS).is_empty();
        if naturals != cards {
            if only_jokers { NoPlay::WildJoker } else { NoPlay::WildsDoNotFit }
        } else if only_jokers && !cards.is_empty() {
            NoPlay::ShortRocket
        } else {
            diagnose_naturals(cards)
        }
    }
}

/// Guesses what play was meant by cards that have no shape, to say what is wrong with it.
pub(crate) fn diagnose_naturals(cards: Pile) -> NoPlay {
    let ranks = cards.ranks();
    let Some(lowest) = ranks.lowest() else { return NoPlay::Empty };
    let trios = cards.at_least(3);
    let (kind, body) = match cards.count(lowest) {
        1 if cards.exactly(1) == ranks => (Kind::Straight, ranks),
        2 if cards.exactly(2) == ranks => (Kind::PairChain, ranks),
        _ if trios.len() > 1 && trios.chain_starts(2).is_empty() => (Kind::Plane, trios),
        _ if !trios.is_empty() => return NoPlay::WrongKickers,
        _ => return NoPlay::NoShape,
    };
    let in_a_row = body.lowest().is_some_and(|low| body == RankSet::run(low, body.len()));
    if body.len() < kind.shape().min_length.into() {
        if in_a_row && cards.len() > 2 { NoPlay::ChainTooShort(kind) } else { NoPlay::NoShape }
    } else if (body - RankSet::CHAINABLE).is_empty() {
        NoPlay::ChainGap
    } else {
        NoPlay::ChainPastAce
    }
}
