use super::{Action, Board, Factor, Seat};
use crate::variant::{CardSet, Moves, Pile, PlayRules};
use crate::{Bid, Hand, Kind, Phase, Rank, Side};

/// All that one seat knows: its own hand and the [`Board`]. Bots, hints and clients get only this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View<'a> {
    pub(crate) board: &'a Board,
    pub(crate) seat: Seat,
    pub(crate) hand: Pile,
    pub(crate) cards: CardSet,
}

impl<'a> View<'a> {
    /// What everybody knows.
    #[inline]
    pub fn board(&self) -> &'a Board {
        self.board
    }

    /// Whose view this is.
    #[inline]
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The side that this seat plays for, once there is a landlord.
    #[inline]
    pub fn side(&self) -> Option<Side> {
        self.board.side(self.seat)
    }

    /// Whether this seat acts next.
    #[inline]
    pub fn is_my_turn(&self) -> bool {
        self.board.turn() == Some(self.seat)
    }

    /// What this seat holds now.
    #[inline]
    pub fn hand(&self) -> Pile {
        self.hand
    }

    /// The hand with its suits. Empty if the view has no game behind it to know them.
    #[inline]
    pub fn cards(&self) -> CardSet {
        self.cards
    }

    /// The card counter (记牌器): all that is neither in this hand nor played. That includes the kitty
    /// until it is taken and the cards set aside, so it says nothing of which cards those are.
    #[inline]
    pub fn unseen(&self) -> Pile {
        self.board.variant().deck() - self.hand - self.board.played()
    }

    /// The plays in this hand that beat the table, whoever's turn it is.
    #[inline]
    pub fn moves(&self) -> Moves<'a> {
        let mut moves = self.board.plays.moves(self.hand, self.board.to_beat);
        moves.has_bombs = self.board.bombs_allowed[self.seat] != Some(0);
        moves
    }

    /// What is a play for this seat: the [board's](Board::plays), with bombs and the rocket banned
    /// once `bomb_limits` allow it no more.
    #[inline]
    pub fn plays(&self) -> PlayRules {
        let mut plays = self.board.plays;
        if self.board.bombs_allowed[self.seat] == Some(0) {
            for kind in [Kind::Bomb, Kind::Rocket] {
                plays.rules.banned = plays.rules.banned.with(kind).unwrap_or(plays.rules.banned);
            }
        }
        plays
    }

    /// The bid that `forced_bid` demands of this hand now, if it demands one.
    pub fn forced_bid(&self) -> Option<Bid> {
        let board = self.board;
        let is_strong = self.hand.contains(Hand::JOKERS.into()) || self.hand.count(Rank::TWO) >= 4;
        let would_rob = !board.rules().auction.has_points() && board.stakes.bid != Bid::PASS;
        let is_forced = board.setup.house.forced_bid && is_strong && !would_rob;
        board.legal_bids().last().copied().filter(|_| is_forced)
    }

    /// Everything that this seat may do now, with the pass or the "no" first. Empty out of turn.
    pub fn actions(&self) -> Vec<Action> {
        match self.board.phase {
            _ if !self.is_my_turn() => Vec::new(),
            Phase::Auction => match self.forced_bid() {
                Some(bid) => vec![Action::Bid(bid)],
                None => self.board.legal_bids().iter().copied().map(Action::Bid).collect(),
            },
            Phase::Doubling if self.board.setup.house.secret_doubling => {
                Factor::ALL.iter().copied().map(Action::Factor).collect()
            }
            Phase::Doubling => vec![Action::Double(false), Action::Double(true)],
            Phase::Opening => vec![Action::Open(false), Action::Open(true)],
            Phase::Play | Phase::Over => {
                let mut actions = Vec::from_iter(self.board.refusal());
                self.moves().for_each(|play| actions.push(Action::Play(play)));
                actions
            }
        }
    }
}
