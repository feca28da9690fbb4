use super::{Action, Board, Phase, Role, Seat};
use crate::{CardSet, Hand, Moves};

/// All that one seat knows: its own hand and the [`Board`]. Bots, hints and clients get only this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View<'a> {
    pub(crate) board: &'a Board,
    pub(crate) seat: Seat,
    pub(crate) hand: Hand,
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

    /// This seat's role, once there is a landlord.
    #[inline]
    pub fn role(&self) -> Option<Role> {
        self.board.role(self.seat)
    }

    /// Whether this seat acts next.
    #[inline]
    pub fn is_my_turn(&self) -> bool {
        self.board.turn() == Some(self.seat)
    }

    /// What this seat holds now.
    #[inline]
    pub fn hand(&self) -> Hand {
        self.hand
    }

    /// The hand with its suits. Empty if the view has no game behind it to know them.
    #[inline]
    pub fn cards(&self) -> CardSet {
        self.cards
    }

    /// The card counter (记牌器): all that is neither in this hand nor played. During the auction
    /// that includes the kitty, so it says nothing of which cards those are.
    #[inline]
    pub fn unseen(&self) -> Hand {
        Hand::DECK - self.hand - self.board.played()
    }

    /// The plays in this hand that beat the table, whoever's turn it is.
    #[inline]
    pub fn moves(&self) -> Moves<'a> {
        self.board.rules.moves(self.hand, self.board.to_beat)
    }

    /// Everything that this seat may do now, with the pass or the "no" first. Empty out of turn.
    pub fn actions(&self) -> Vec<Action> {
        match self.board.phase {
            _ if !self.is_my_turn() => Vec::new(),
            Phase::Auction => self.board.legal_bids().iter().copied().map(Action::Bid).collect(),
            Phase::Doubling => vec![Action::Double(false), Action::Double(true)],
            Phase::Opening => vec![Action::Open(false), Action::Open(true)],
            Phase::Play | Phase::Over => {
                let mut actions = Vec::from_iter(self.board.to_beat.map(|_| Action::Pass));
                self.moves().for_each(|play| actions.push(Action::Play(play)));
                actions
            }
        }
    }
}
