use super::{Action, ActionError, Board, BySeat, Deal, Phase, Seat, View};
use crate::{CardSet, Hand, Play, Rules};

/// The referee: a [`Board`] and the cards that are hidden from it.
///
/// It cannot be serialised. Give a player a [`view`](Self::view), and a spectator the
/// [`board`](Self::board).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    board: Board,
    deal: Deal,
    hands: BySeat<Hand>,
    cards: BySeat<CardSet>,
}

impl Game {
    /// A game that has just been dealt.
    #[inline]
    pub fn new(rules: Rules, deal: Deal) -> Self {
        let cards = BySeat::from_fn(|seat| deal.hand(seat));
        let board = Board::new(rules, deal.first_bidder());
        let mut game = Self { board, deal, hands: cards.map(CardSet::hand), cards };
        game.hand_over_kitty();
        game
    }

    /// What everybody knows.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// How the cards were dealt.
    pub fn deal(&self) -> &Deal {
        &self.deal
    }

    /// What each seat holds now, which only a referee may know.
    #[inline]
    pub fn hands(&self) -> BySeat<Hand> {
        self.hands
    }

    /// Who acts next, unless the game is over.
    #[inline]
    pub fn turn(&self) -> Option<Seat> {
        self.board.turn()
    }

    /// What `seat` knows.
    #[inline]
    pub fn view(&self, seat: Seat) -> View<'_> {
        View { board: &self.board, seat, hand: self.hands[seat], cards: self.cards[seat] }
    }

    /// Takes the action of the seat whose turn it is, choosing the suits of a play for it.
    /// A refused action changes nothing.
    #[inline(always)]
    pub fn apply(&mut self, action: Action) -> Result<(), ActionError> {
        // Taking the action apart keeps it in registers, and gives a play and a pass each a copy
        // of `commit` that need not ask again what the action is.
        match action {
            Action::Play(play) => {
                self.check_held(play)?;
                self.commit(Action::Play(play), self.cards[self.board.turn].select(play.cards()))
            }
            Action::Pass => self.commit(Action::Pass, CardSet::EMPTY),
            Action::Bid(bid) => self.announce(Action::Bid(bid)),
            Action::Double(doubles) => self.announce(Action::Double(doubles)),
            Action::Open(opens) => self.announce(Action::Open(opens)),
        }
    }

    /// Takes an action that comes before the card play.
    #[inline(never)]
    fn announce(&mut self, action: Action) -> Result<(), ActionError> {
        self.commit(action, CardSet::EMPTY)
    }

    /// Makes a play with exactly these physical cards. A refused play changes nothing.
    pub fn play_cards(&mut self, play: Play, cards: CardSet) -> Result<(), ActionError> {
        self.check_held(play)?;
        if let Some(card) = (cards - self.cards[self.board.turn]).iter().next() {
            return Err(ActionError::CardNotHeld(card));
        }
        if cards.hand() != play.cards() {
            return Err(ActionError::CardsAreNotThePlay(play));
        }
        self.commit(Action::Play(play), cards)
    }

    #[inline]
    fn check_held(&self, play: Play) -> Result<(), ActionError> {
        let hand = self.hands[self.board.turn];
        if self.board.phase != Phase::Play {
            Err(ActionError::WrongPhase(self.board.phase))
        } else if hand.contains(play.cards()) {
            Ok(())
        } else {
            Err(ActionError::NotHeld { missing: play.cards() - hand })
        }
    }

    #[inline(always)]
    fn commit(&mut self, action: Action, cards: CardSet) -> Result<(), ActionError> {
        self.board.check(action)?;
        let seat = self.board.turn;
        self.board.advance(action, cards);
        match action {
            Action::Play(play) => {
                self.hands[seat].0 -= play.cards().0;
                self.cards[seat] = self.cards[seat] - cards;
            }
            Action::Bid(_) => self.hand_over_kitty(),
            Action::Open(true) => {
                self.board.open_hand = Some(self.hands[seat]);
                self.board.open_cards = self.cards[seat];
            }
            _ => {}
        }
        Ok(())
    }

    fn hand_over_kitty(&mut self) {
        if let Some(landlord) = self.board.landlord {
            let kitty = self.deal.kitty();
            (self.board.kitty, self.board.kitty_cards) = (kitty.hand(), kitty);
            self.cards[landlord] = self.cards[landlord] | kitty;
            self.hands[landlord] = self.cards[landlord].hand();
        }
    }
}
