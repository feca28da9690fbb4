//! A position as the search keeps it.

use dizhu_rules::{Hand, Play, Role, Rules, Side};

use super::Endgame;

pub(super) const LANDLORD: usize = 0;
pub(super) const DOWN: usize = 1;
pub(super) const UP: usize = 2;

/// A point in a game that nobody has won yet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Position {
    /// By role. A farmer with no cards sits out, which leaves a duel.
    pub hands: [Hand; 3],
    pub turn: usize,
    /// Who made the play to beat, or who leads.
    pub owner: usize,
    pub over: Option<Play>,
}

impl Position {
    /// The position of an endgame that is not over.
    pub(super) fn of(endgame: &Endgame) -> Option<Self> {
        let (landlord, turn) = (endgame.landlord(), endgame.turn()?);
        let role = |seat: dizhu_rules::Seat| (seat.index() + 3 - landlord.index()) % 3;
        Some(Self {
            hands: [Role::Landlord, Role::Down, Role::Up]
                .map(|role| endgame.hand(role.seat(landlord))),
            turn: role(turn),
            owner: role(endgame.trick_owner().unwrap_or(turn)),
            over: endgame.to_beat(),
        })
    }

    pub(super) fn hand(&self) -> Hand {
        self.hands[self.turn]
    }

    pub(super) fn mover(&self) -> Side {
        if self.turn == LANDLORD { Side::Landlord } else { Side::Farmers }
    }

    pub(super) fn is_duel(&self) -> bool {
        self.hands[DOWN].is_empty() || self.hands[UP].is_empty()
    }

    /// The hands that play against the mover. The second may be empty.
    pub(super) fn opponents(&self) -> [Hand; 2] {
        match self.turn {
            LANDLORD if self.hands[DOWN].is_empty() => [self.hands[UP], Hand::EMPTY],
            LANDLORD => [self.hands[DOWN], self.hands[UP]],
            _ => [self.hands[LANDLORD], Hand::EMPTY],
        }
    }

    /// The hand that plays with the mover, or no cards.
    pub(super) fn partner(&self) -> Hand {
        if self.turn == LANDLORD { Hand::EMPTY } else { self.hands[DOWN + UP - self.turn] }
    }

    /// The position after a move that does not go out. `None` is the pass.
    pub(super) fn after(mut self, play: Option<Play>) -> Self {
        if let Some(play) = play {
            self.hands[self.turn] -= play.cards();
            (self.owner, self.over) = (self.turn, Some(play));
        }
        self.turn = self.next(self.turn);
        if self.turn == self.owner {
            self.over = None;
        }
        self
    }

    pub(super) fn next(&self, role: usize) -> usize {
        match role {
            LANDLORD if !self.hands[DOWN].is_empty() => DOWN,
            LANDLORD | DOWN if !self.hands[UP].is_empty() => UP,
            _ => LANDLORD,
        }
    }

    /// The first position from here in which the mover can play.
    pub(super) fn after_forced_passes(mut self, rules: &Rules) -> Self {
        while self.over.is_some() && rules.moves(self.hand(), self.over).is_empty() {
            self = self.after(None);
        }
        self
    }

    /// The duel that is left if `farmer` passes from now on, unless that could give it a lead.
    pub(super) fn without(mut self, farmer: usize) -> Option<Self> {
        if self.owner == farmer {
            return None;
        }
        if self.turn == farmer {
            self = self.after(None);
        }
        self.hands[farmer] = Hand::EMPTY;
        Some(self)
    }
}

pub(super) fn other(side: Side) -> Side {
    if side == Side::Landlord { Side::Farmers } else { Side::Landlord }
}
