//! A position with every hand open.

use dizhu_rules::{
    Action, ActionError, BySeat, Deal, Game, Hand, Phase, Play, PlayError, Rules, Seat, Side,
};

use super::EndgameError;

/// Any point in the card play of two or three open hands, for a [`Solver`](crate::Solver).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Endgame {
    rules: Rules,
    players: usize,
    hands: BySeat<Hand>,
    landlord: Seat,
    /// Who moves next, or who went out.
    turn: Seat,
    to_beat: Option<(Seat, Play)>,
}

impl Endgame {
    /// One against one. Seat 0 counts as the landlord and is to move: it leads, or answers `over`.
    pub fn two_hands(
        rules: Rules,
        [first, second]: [Hand; 2],
        over: Option<Play>,
    ) -> Result<Self, EndgameError> {
        let hands = BySeat::from_fn(|seat| [first, second, Hand::EMPTY][seat.index()]);
        let (landlord, to_beat) = (Seat::FIRST, over.map(|play| (Seat::FIRST.next(), play)));
        Self { rules, players: 2, hands, landlord, turn: landlord, to_beat }.checked()
    }

    /// The landlord against both farmers. `to_beat` is the play on the table and who made it.
    pub fn three_hands(
        rules: Rules,
        hands: BySeat<Hand>,
        landlord: Seat,
        turn: Seat,
        to_beat: Option<(Seat, Play)>,
    ) -> Result<Self, EndgameError> {
        Self { rules, players: 3, hands, landlord, turn, to_beat }.checked()
    }

    /// A game with its hands turned face up, if it is in the card play.
    pub fn of_game(game: &Game) -> Option<Self> {
        let board = game.board();
        let (landlord, turn) = (board.landlord()?, board.turn()?);
        (board.phase() == Phase::Play).then(|| Self {
            rules: *board.rules(),
            players: 3,
            hands: game.hands(),
            landlord,
            turn,
            to_beat: board.trick_owner().zip(board.to_beat()),
        })
    }

    fn checked(self) -> Result<Self, EndgameError> {
        let mut deck = Hand::DECK;
        for seat in self.seats() {
            let found = self.hands[seat].len();
            if !(1..=Deal::LARGEST_HAND).contains(&found) {
                return Err(EndgameError::HandSize { found, most: Deal::LARGEST_HAND });
            }
        }
        let on_the_table = self.to_beat().map(Play::cards);
        for &cards in self.hands.values().chain(&on_the_table) {
            if !deck.contains(cards) {
                return Err(EndgameError::MoreThanTheDeck(cards - deck));
            }
            deck -= cards;
        }
        if let Some((owner, play)) = self.to_beat {
            self.rules.check(play).map_err(EndgameError::PlayToBeat)?;
            if owner == self.turn {
                return Err(EndgameError::OwnPlayToBeat);
            }
        }
        Ok(self)
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The two or three seats that play.
    pub fn seats(&self) -> impl ExactSizeIterator<Item = Seat> + Clone + use<> {
        Seat::all().take(self.players)
    }

    /// What a seat holds now.
    pub fn hand(&self, seat: Seat) -> Hand {
        self.hands[seat]
    }

    /// The seat that plays alone.
    pub fn landlord(&self) -> Seat {
        self.landlord
    }

    /// The side that a seat plays for.
    pub fn side(&self, seat: Seat) -> Side {
        seat.role(self.landlord).side()
    }

    /// Who moves next, unless somebody has gone out.
    pub fn turn(&self) -> Option<Seat> {
        (!self.hands[self.turn].is_empty()).then_some(self.turn)
    }

    /// The side that has gone out, if one has.
    pub fn winner(&self) -> Option<Side> {
        self.turn().is_none().then(|| self.side(self.turn))
    }

    /// The play to beat, or `None` on a lead.
    pub fn to_beat(&self) -> Option<Play> {
        self.to_beat.map(|(_, play)| play)
    }

    /// Who made the play to beat.
    pub fn trick_owner(&self) -> Option<Seat> {
        self.to_beat.map(|(owner, _)| owner)
    }

    /// Every legal move, with the pass last. None once somebody has gone out.
    pub fn moves(&self) -> Vec<Action> {
        let Some(seat) = self.turn() else { return Vec::new() };
        let plays = self.rules.moves(self.hands[seat], self.to_beat()).to_vec();
        plays.into_iter().map(Action::Play).chain(self.to_beat.map(|_| Action::Pass)).collect()
    }

    /// The position after a move of the seat whose turn it is.
    pub fn after(&self, action: Action) -> Result<Self, ActionError> {
        let seat = self.turn().ok_or(ActionError::WrongPhase(Phase::Over))?;
        match (action, self.to_beat()) {
            (Action::Pass, None) => return Err(ActionError::MustLead),
            (Action::Pass, Some(_)) => {}
            (Action::Play(play), _) if !self.hands[seat].contains(play.cards()) => {
                return Err(ActionError::NotHeld { missing: play.cards() - self.hands[seat] });
            }
            (Action::Play(play), Some(over)) if !play.beats(over) => {
                return Err(PlayError::DoesNotBeat { play, over }.into());
            }
            (Action::Play(play), _) => self.rules.check(play).map_err(PlayError::from)?,
            _ => return Err(ActionError::WrongPhase(Phase::Play)),
        }
        Ok(self.after_unchecked(action))
    }

    /// The position after one of its [`moves`](Self::moves).
    pub(super) fn after_unchecked(mut self, action: Action) -> Self {
        if let Action::Play(play) = action {
            self.hands[self.turn] -= play.cards();
            self.to_beat = Some((self.turn, play));
        }
        if self.turn().is_some() {
            self.turn = self.seats().nth(self.turn.index() + 1).unwrap_or(Seat::FIRST);
            self.to_beat = self.to_beat.filter(|(owner, _)| *owner != self.turn);
        }
        self
    }

    /// The side that is to move, or that went out.
    pub(super) fn mover(&self) -> Side {
        self.side(self.turn)
    }
}
