//! What everybody knows, and the questions that can be asked of it.

use super::{Action, BySeat, Event, Factor, Seat, Settlement, Stakes};
use crate::game::Bidding;
use crate::variant::{CardSet, Pile, Play, PlayRules, Setup, Variant, Wilds};
use crate::{Auction, Bid, Phase, Rules, Side};

/// Room for the events of most games, so that the history is allocated once.
const USUAL_EVENTS: usize = 96;

/// Everything about a game that everybody at the table knows, and nothing else.
///
/// A [`Game`](super::Game) keeps one, which is what a spectator sees. A board can also follow a game
/// whose hands are unknown: [`apply`](Self::apply) the actions, [`show_wilds`](Self::show_wilds) and
/// [`show_kitty`](Self::show_kitty), and then [`view`](Self::view) it with one hand to ask a bot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(crate) setup: Setup,
    pub(crate) wilds: Wilds,
    pub(crate) plays: PlayRules,
    pub(crate) phase: Phase,
    /// Who acts next, or who acted last once the game is over.
    pub(crate) turn: Seat,
    pub(crate) bidding: Bidding,
    pub(crate) stakes: Stakes,
    pub(crate) kitty_is_taken: bool,
    pub(crate) kitty: Pile,
    pub(crate) kitty_cards: CardSet,
    /// What the landlord still holds of a hand that was shown.
    pub(crate) open_hand: Option<Pile>,
    pub(crate) open_cards: CardSet,
    pub(crate) cards_left: BySeat<u8>,
    pub(crate) bombs_allowed: BySeat<Option<u8>>,
    pub(crate) played_by: BySeat<Pile>,
    /// Cards that a snapshot says are gone, without saying who played them.
    pub(crate) played_earlier: Pile,
    pub(crate) landlord_plays: u8,
    pub(crate) to_beat: Option<Play>,
    /// Who made the play to beat.
    pub(crate) trick_owner: Seat,
    pub(crate) from_snapshot: bool,
    pub(crate) history: Vec<Event>,
}

impl Board {
    /// The board before anything has happened. A seat that the variant lacks counts as seat 0.
    #[inline]
    pub fn new(setup: Setup, first_bidder: Seat) -> Self {
        let mut board = Self::blank(setup, first_bidder);
        if setup.rules.auction == Auction::None {
            board.crown(Seat::FIRST, Bid::ONE);
        }
        board
    }

    /// The board just after an auction of which only the result is known.
    /// A `bid` of 0 counts as 1, and a seat that the variant lacks as seat 0.
    pub fn after_auction(setup: Setup, landlord: Seat, bid: Bid) -> Self {
        let mut board = Self::blank(setup, landlord);
        board.crown(board.turn, bid.max(Bid::ONE));
        board
    }

    #[inline]
    fn blank(setup: Setup, turn: Seat) -> Self {
        let variant = setup.variant;
        let turn = if turn.index() < variant.seats().len() { turn } else { Seat::FIRST };
        Self {
            setup,
            wilds: Wilds::NONE,
            plays: setup.plays(Wilds::NONE),
            phase: Phase::Auction,
            turn,
            bidding: Bidding::default(),
            stakes: Stakes::new(&setup),
            kitty_is_taken: false,
            kitty: Pile::EMPTY,
            kitty_cards: CardSet::EMPTY,
            open_hand: None,
            open_cards: CardSet::EMPTY,
            cards_left: BySeat::from_fn(variant, |_| variant.hand_size() as u8),
            bombs_allowed: BySeat::new(variant),
            played_by: BySeat::new(variant),
            played_earlier: Pile::EMPTY,
            landlord_plays: 0,
            to_beat: None,
            trick_owner: turn,
            from_snapshot: false,
            history: Vec::with_capacity(USUAL_EVENTS),
        }
    }

    /// The variant, the dealing and the rules.
    #[inline]
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The variant.
    #[inline]
    pub fn variant(&self) -> Variant {
        self.setup.variant
    }

    /// The switches that the classic game has too.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.setup.rules
    }

    /// The wild ranks that have been shown.
    #[inline]
    pub fn wilds(&self) -> Wilds {
        self.wilds
    }

    /// How many wild ranks should have been shown by now.
    #[inline]
    pub fn wilds_due(&self) -> usize {
        self.variant().wild_ranks().saturating_sub(self.landlord().is_none().into())
    }

    /// What is a play, with the wild ranks that have been shown.
    #[inline]
    pub fn plays(&self) -> &PlayRules {
        &self.plays
    }

    /// What the game is waiting for.
    #[inline]
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Who acts next, unless the game is over.
    #[inline]
    pub fn turn(&self) -> Option<Seat> {
        (self.phase != Phase::Over).then_some(self.turn)
    }

    /// The seats, in the order of play.
    #[inline]
    pub fn seats(
        &self,
    ) -> impl DoubleEndedIterator<Item = Seat> + ExactSizeIterator + Clone + use<> {
        self.variant().seats()
    }

    /// The seat that plays after this one.
    #[inline]
    pub fn after(&self, seat: Seat) -> Seat {
        if seat.index() + 1 < self.seats().len() { Seat(seat.0 + 1) } else { Seat::FIRST }
    }

    /// The seat that plays before this one.
    #[inline]
    pub fn before(&self, seat: Seat) -> Seat {
        Seat(seat.0.checked_sub(1).unwrap_or(self.seats().len() as u8 - 1))
    }

    /// The other seats, in the order in which they play after this one.
    #[inline]
    pub fn others(&self, seat: Seat) -> impl DoubleEndedIterator<Item = Seat> + Clone + use<> {
        let seats = self.seats().len() as u8;
        (seat.0 + 1..seats).chain(0..seat.0.min(seats)).map(Seat)
    }

    /// How many turns after `from` the seat `to` plays: 0 for the same seat.
    #[inline]
    pub fn turns_between(&self, from: Seat, to: Seat) -> usize {
        self.variant().turns_between(from, to)
    }

    /// The landlord, once the auction has made one.
    #[inline]
    pub fn landlord(&self) -> Option<Seat> {
        self.stakes.landlord
    }

    /// The farmers in the order in which they play after the landlord, once there is one.
    #[inline]
    pub fn farmers(&self) -> impl Iterator<Item = Seat> + Clone {
        self.landlord().into_iter().flat_map(|landlord| self.others(landlord))
    }

    /// The side that a seat plays for, once there is a landlord.
    #[inline]
    pub fn side(&self, seat: Seat) -> Option<Side> {
        let side = |landlord| if seat == landlord { Side::Landlord } else { Side::Farmers };
        self.landlord().map(side)
    }

    /// The bids that the auction allows now, lowest first. Under `forced_bid` a hand may allow
    /// fewer: see [`View::actions`](super::View::actions).
    #[inline]
    pub fn legal_bids(&self) -> &'static [Bid] {
        if self.phase == Phase::Auction { self.bidding.choices(self.rules().auction) } else { &[] }
    }

    /// The action by which the seat to act says no or passes, unless it must lead. Under
    /// `forced_bid` the hand may forbid it, so take a seat's default from its view's
    /// [`actions`](super::View::actions).
    pub fn refusal(&self) -> Option<Action> {
        match self.phase {
            Phase::Auction => Some(Action::Bid(Bid::PASS)),
            Phase::Doubling if self.setup.house.secret_doubling => {
                Some(Action::Factor(Factor::One))
            }
            Phase::Doubling => Some(Action::Double(false)),
            Phase::Opening => Some(Action::Open(false)),
            Phase::Play => self.to_beat.map(|_| Action::Pass),
            Phase::Over => None,
        }
    }

    /// The bid and what has raised it so far.
    #[inline]
    pub fn stakes(&self) -> &Stakes {
        &self.stakes
    }

    /// Whether the landlord has picked up the kitty.
    #[inline]
    pub fn kitty_is_taken(&self) -> bool {
        self.kitty_is_taken
    }

    /// The kitty. Empty until it has been shown, and with four players it never is.
    #[inline]
    pub fn kitty(&self) -> Pile {
        self.kitty
    }

    /// [`kitty`](Self::kitty) with its suits, as far as they are known.
    pub fn kitty_cards(&self) -> CardSet {
        self.kitty_cards
    }

    /// The cards of the kitty that the landlord is certain still to hold.
    #[inline]
    pub fn kitty_unplayed(&self) -> Pile {
        let unplayed = |seat| self.kitty - self.played_by[seat] - self.played_earlier;
        self.landlord().map_or(Pile::EMPTY, unplayed)
    }

    /// What the landlord holds now, if the hand was shown.
    #[inline]
    pub fn open_hand(&self) -> Option<Pile> {
        self.open_hand
    }

    /// [`open_hand`](Self::open_hand) with its suits. Empty if it was not shown or they are unknown.
    pub fn open_cards(&self) -> CardSet {
        self.open_cards
    }

    /// How many cards a seat holds.
    #[inline]
    pub fn cards_left(&self, seat: Seat) -> usize {
        self.cards_left[seat].into()
    }

    /// 让牌: how many cards a farmer may still hold and win. It grows with each rob.
    #[inline]
    pub fn handicap(&self) -> usize {
        let robs = if self.variant().spec().has_handicap { self.stakes.robs } else { 0 };
        usize::from(self.setup.house.handicap) + usize::from(robs)
    }

    /// How many cards a seat may still hold and win: a farmer's handicap, and none for anybody else.
    #[inline]
    pub fn may_keep(&self, seat: Seat) -> usize {
        if self.side(seat) == Some(Side::Farmers) { self.handicap() } else { 0 }
    }

    /// How many more cards a seat must play to win.
    #[inline]
    pub fn cards_to_go(&self, seat: Seat) -> usize {
        self.cards_left(seat).saturating_sub(self.may_keep(seat))
    }

    /// How many more bombs a seat may play, if `bomb_limits` limit it.
    #[inline]
    pub fn bombs_allowed(&self, seat: Seat) -> Option<usize> {
        self.bombs_allowed[seat].map(usize::from)
    }

    /// The cards that a seat has played. After a snapshot, only those known to be that seat's.
    #[inline]
    pub fn played_by(&self, seat: Seat) -> Pile {
        self.played_by[seat]
    }

    /// All the cards known to have been played.
    #[inline]
    pub fn played(&self) -> Pile {
        self.played_by.values().fold(self.played_earlier, |all, cards| Pile(all.0 + cards.0))
    }

    /// The play to beat, or `None` on a lead.
    #[inline]
    pub fn to_beat(&self) -> Option<Play> {
        self.to_beat
    }

    /// Who made the play to beat.
    #[inline]
    pub fn trick_owner(&self) -> Option<Seat> {
        self.to_beat.map(|_| self.trick_owner)
    }

    /// Whether a win by `side` could still be a spring, whether or not the rules score it.
    #[inline]
    pub fn spring_possible(&self, side: Side) -> bool {
        let untouched = |seat| self.cards_left(seat) == self.variant().hand_size();
        self.landlord().is_some_and(|landlord| match side {
            Side::Landlord => self.others(landlord).all(untouched),
            Side::Farmers => self.landlord_plays <= 1,
        })
    }

    /// Every action so far, the auction's included. After a snapshot, only those since.
    #[inline]
    pub fn history(&self) -> &[Event] {
        &self.history
    }

    /// The moves of the card play, cut after each pass that gives somebody the lead. The last trick
    /// may be unfinished.
    pub fn tricks(&self) -> Vec<&[Event]> {
        let first_move = self.history.partition_point(|event| event.action.phase() != Phase::Play);
        let mut passes = 0;
        let ends_trick = |event: &Event| {
            passes = if event.action == Action::Pass { passes + 1 } else { 0 };
            passes == self.seats().len() - 1
        };
        self.history[first_move..].split_inclusive(ends_trick).collect()
    }

    /// Whether the board started from a [`Snapshot`](super::Snapshot), and so lacks earlier moves.
    #[inline]
    pub fn is_snapshot(&self) -> bool {
        self.from_snapshot
    }

    /// How the game ended, once it has.
    #[inline]
    pub fn settlement(&self) -> Option<Settlement> {
        if self.phase != Phase::Over {
            return None;
        }
        let winner = self.side(self.turn);
        let score = |seat| match winner {
            None => 0,
            Some(_) if winner == self.side(seat) => self.stakes.stake_for(seat),
            Some(_) => -self.stakes.stake_for(seat),
        };
        Some(Settlement {
            winner,
            stakes: self.stakes,
            scores: BySeat::from_fn(self.variant(), score),
        })
    }
}
