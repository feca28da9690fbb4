//! How an action is checked, and what it does to the board.

use super::{Action, ActionError, Board, BySeat, Event, Factor, Seat};
use crate::variant::{CardSet, Pile, Play, PlayError};
use crate::{Auction, Bid, Phase, Side, Spring};

impl Board {
    /// Takes the action of the seat whose turn it is, checking all that can be checked without
    /// seeing a hand. A refused action changes nothing.
    ///
    /// In a secret doubling, give [`Action::Sealed`] for a choice that is not known yet.
    pub fn apply(&mut self, action: Action) -> Result<(), ActionError> {
        self.check(action)?;
        if let Action::Play(play) = action {
            let held = self.cards_left(self.turn);
            if play.cards().len() > held {
                return Err(ActionError::TooFewCards { held });
            }
            let missing = play.cards() - self.could_hold(self.turn);
            if !missing.is_empty() {
                return Err(ActionError::CannotBeHeld { cards: missing });
            }
        }
        self.advance(action, CardSet::EMPTY);
        Ok(())
    }

    /// Opens the choices of a secret doubling, of which the board was told only that they were made.
    pub fn show_factors(&mut self, factors: BySeat<Factor>) {
        for event in self.history.iter_mut().filter(|event| event.action == Action::Sealed) {
            event.action = Action::Factor(factors[event.seat]);
            self.stakes.factors[event.seat] = factors[event.seat];
        }
    }

    /// The cards that are neither gone nor known to be somebody else's.
    fn could_hold(&self, seat: Seat) -> Pile {
        let unplayed = self.variant().deck() - self.played();
        match self.open_hand {
            Some(open) if self.landlord() == Some(seat) => open,
            None if self.landlord() == Some(seat) => unplayed,
            open => unplayed - open.unwrap_or(self.kitty_unplayed()),
        }
    }

    /// Whether the action fits the phase, the rules and the play to beat.
    #[inline(always)]
    pub(super) fn check(&self, action: Action) -> Result<(), ActionError> {
        if action.phase() != self.phase {
            return Err(ActionError::WrongPhase(self.phase));
        }
        let is_secret = self.setup.house.secret_doubling;
        match action {
            Action::Play(play) => self.check_play(play),
            Action::Pass if self.to_beat.is_none() => Err(ActionError::MustLead),
            Action::Bid(bid) if !self.legal_bids().contains(&bid) => {
                Err(match self.rules().auction {
                    Auction::Rob | Auction::Call => ActionError::BidIsYesOrNo,
                    _ => ActionError::BidTooLow { highest: self.stakes.bid },
                })
            }
            Action::Double(_) if is_secret => Err(ActionError::DoublingIsSecret),
            Action::Factor(_) | Action::Sealed if !is_secret => Err(ActionError::DoublingIsYesOrNo),
            _ => Ok(()),
        }
    }

    #[inline(always)]
    fn check_play(&self, play: Play) -> Result<(), ActionError> {
        if let Some(over) = self.to_beat
            && !play.beats(over)
        {
            return Err(PlayError::DoesNotBeat { play, over }.into());
        }
        self.plays.check_reading(play).map_err(PlayError::from)?;
        if play.kind().is_bomb() && self.bombs_allowed[self.turn] == Some(0) {
            return Err(ActionError::NoBombsLeft);
        }
        Ok(())
    }

    /// Takes an action that has passed its checks.
    #[inline(always)]
    pub(super) fn advance(&mut self, action: Action, cards: CardSet) {
        let seat = self.turn;
        self.history.push(Event { seat, action, cards });
        match action {
            Action::Play(play) => self.lay_down(seat, play, cards),
            Action::Pass => {
                self.turn = self.after(seat);
                if self.turn == self.trick_owner {
                    self.to_beat = None;
                }
            }
            Action::Bid(bid) => self.hear_bid(seat, bid),
            Action::Double(doubles) => self.hear_double(seat, doubles),
            Action::Factor(factor) => self.hear_factor(seat, factor),
            Action::Sealed => self.hear_factor(seat, Factor::One),
            Action::Open(opens) => {
                self.stakes.open_hand = opens;
                self.phase = Phase::Play;
            }
        }
    }

    #[inline(always)]
    fn lay_down(&mut self, seat: Seat, play: Play, cards: CardSet) {
        let is_landlord = self.landlord() == Some(seat);
        self.played_by[seat].0 += play.cards().0;
        self.cards_left[seat] -= play.cards().len() as u8;
        self.landlord_plays += u8::from(is_landlord);
        self.to_beat = Some(play);
        self.trick_owner = seat;
        if play.kind().is_bomb() {
            self.count_bomb(seat, play);
        }
        if let Some(open) = &mut self.open_hand
            && is_landlord
        {
            *open -= play.cards();
            self.open_cards = self.open_cards - cards;
        }
        if self.cards_to_go(seat) > 0 {
            self.turn = self.after(seat);
            return;
        }
        self.phase = Phase::Over;
        let side = if is_landlord { Side::Landlord } else { Side::Farmers };
        if self.rules().springs && self.spring_possible(side) {
            self.stakes.spring = Some(if is_landlord { Spring::Landlord } else { Spring::Farmers });
        }
    }

    fn count_bomb(&mut self, seat: Seat, bomb: Play) {
        let factor = self.plays.factor(bomb);
        self.stakes.bombs += u8::from(factor > 1);
        self.stakes.bomb_factor = self.stakes.bomb_factor.saturating_mul(factor);
        if let Some(allowed) = &mut self.bombs_allowed[seat] {
            *allowed -= 1;
        }
    }

    fn hear_bid(&mut self, seat: Seat, bid: Bid) {
        let next = self.bidding.hear(self.rules().auction, self.seats().len(), seat.0, bid);
        self.stakes.bid = self.bidding.highest;
        self.stakes.robs = self.bidding.robs;
        if self.setup.house.bomb_limits {
            self.bombs_allowed[seat] = self.bombs_allowed[seat].max(Some(bid.value().max(1)));
        }
        match (next, self.bidding.leader) {
            (Some(next), _) => self.turn = Seat(next),
            (None, Some(landlord)) => self.crown(Seat(landlord), self.bidding.highest),
            (None, None) if self.rules().forced_landlord => self.crown(Seat::FIRST, Bid::ONE),
            (None, None) => self.phase = Phase::Over,
        }
    }

    pub(super) fn crown(&mut self, landlord: Seat, bid: Bid) {
        self.stakes.landlord = Some(landlord);
        self.stakes.bid = bid;
        self.bombs_allowed[landlord] = None;
        if !self.setup.house.kitty_after_doubling {
            self.take_kitty(landlord);
        }
        if self.setup.has_doubling() {
            self.phase = Phase::Doubling;
            self.turn = self.after(landlord);
        } else {
            self.end_doubling(landlord);
        }
    }

    pub(super) fn take_kitty(&mut self, landlord: Seat) {
        if !self.kitty_is_taken {
            self.kitty_is_taken = true;
            self.cards_left[landlord] += self.variant().kitty_size() as u8;
        }
    }

    fn hear_double(&mut self, seat: Seat, doubles: bool) {
        if self.landlord() == Some(seat) {
            self.stakes.redoubled = doubles;
            return self.end_doubling(seat);
        }
        self.stakes.doubled[seat] = doubles;
        self.turn = self.after(seat);
        if self.landlord() == Some(self.turn) && !self.stakes.doubled.values().any(|yes| *yes) {
            self.end_doubling(self.turn);
        }
    }

    fn hear_factor(&mut self, seat: Seat, factor: Factor) {
        self.stakes.factors[seat] = factor;
        if self.landlord() == Some(seat) {
            return self.end_doubling(seat);
        }
        self.turn = self.after(seat);
    }

    fn end_doubling(&mut self, landlord: Seat) {
        self.take_kitty(landlord);
        self.phase = if self.rules().open_hand { Phase::Opening } else { Phase::Play };
        self.turn = landlord;
    }
}
