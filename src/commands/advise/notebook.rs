//! What the user has told of one game, and what is to be asked next.

use dizhu_rules::narrate::Narrator;
use dizhu_rules::variant::{Action, ActionError, Board, Pile, Seat, Setup, View};
use dizhu_rules::{Auction, Bid, Deal, Hand, Language, Localize, Phase};

use super::words::turns_after_me;
use crate::line_mode::{Turn, numbered};

const DEALT: usize = Deal::HAND_SIZE;
const WITH_KITTY: usize = Deal::LARGEST_HAND;

/// What the next answer is.
#[derive(Clone, PartialEq)]
pub(super) enum Wanted {
    Hand,
    FirstBidder,
    Landlord,
    Kitty,
    OpenHand,
    Action,
    /// Which of these the cards just typed were.
    Reading(Vec<Action>),
}

/// Whoever starts, as first bidder or as landlord, is seat 0.
#[derive(Clone)]
pub(super) struct Notebook {
    pub wanted: Wanted,
    pub board: Board,
    me: Seat,
    /// What the user holds now.
    hand: Pile,
    language: Language,
}

impl Notebook {
    pub(super) fn new(setup: Setup, language: Language) -> Self {
        let board = Board::new(setup, Seat::FIRST);
        Self { wanted: Wanted::Hand, board, me: Seat::FIRST, hand: Pile::EMPTY, language }
    }

    /// What the user sees, unless cards or seats have yet to be told.
    pub(super) fn view(&self) -> Option<View<'_>> {
        let is_told = matches!(self.wanted, Wanted::Action | Wanted::Reading(_));
        is_told.then(|| self.board.view(self.me, self.hand).ok()).flatten()
    }

    /// What the user sees, if it is for them to act.
    pub(super) fn my_turn(&self) -> Option<View<'_>> {
        self.view().filter(|view| view.is_my_turn() && self.wanted == Wanted::Action)
    }

    pub(super) fn is_over(&self) -> bool {
        self.board.phase() == Phase::Over
    }

    /// Whether the kitty may be left untold.
    pub(super) fn kitty_is_optional(&self) -> bool {
        self.hand.len() == self.board.cards_left(self.me)
    }

    pub(super) fn turn(&self) -> Turn<'_> {
        Turn {
            board: &self.board,
            view: self.view().filter(View::is_my_turn),
            language: self.language,
        }
    }

    pub(super) fn narrator(&self) -> Narrator {
        Narrator::around(self.board.variant(), self.me, self.language)
    }

    /// The notebook after an answer, or what is wrong with it.
    pub(super) fn with_answer(&self, text: &str) -> Result<Self, String> {
        let mut next = Self { wanted: Wanted::Action, ..self.clone() };
        match &self.wanted {
            Wanted::Hand => next.deal(self.cards(text)?)?,
            Wanted::FirstBidder if text.is_empty() => next.wanted = Wanted::Landlord,
            Wanted::FirstBidder => next.me = self.my_seat_after(text)?,
            Wanted::Landlord => next.skip_auction(self.my_seat_after(text)?),
            Wanted::Kitty if text.is_empty() && self.kitty_is_optional() => {}
            Wanted::Kitty => next.turn_up_kitty(self.cards(text)?)?,
            Wanted::OpenHand => self.worded(next.board.show_hand(self.cards(text)?))?,
            Wanted::Action => match self.readings(text)?.as_slice() {
                &[action] => return self.with_action(action),
                readings => next.wanted = Wanted::Reading(readings.to_vec()),
            },
            Wanted::Reading(readings) => {
                let advice = || self.either("type one of the numbers", "请输入其中一个序号");
                return self.with_action(numbered(readings, text).ok_or_else(advice)?);
            }
        }
        next.checked()
    }

    /// The notebook after an action of the seat whose turn it is.
    pub(super) fn with_action(&self, action: Action) -> Result<Self, String> {
        let mut next = Self { wanted: Wanted::Action, ..self.clone() };
        let is_mine = self.board.turn() == Some(self.me);
        let cards = action.play().map_or(Pile::EMPTY, |play| play.cards());
        let impossible = cards - (self.board.variant().deck() - self.hand - self.board.played());
        if !is_mine && !impossible.is_empty() {
            return Err(ActionError::CannotBeHeld { cards: impossible }.localize(self.language));
        }
        self.worded(next.board.apply(action))?;
        match action {
            Action::Play(_) if is_mine => next.hand -= cards,
            Action::Bid(_) if next.board.landlord().is_some() => next.wanted = Wanted::Kitty,
            Action::Open(true) if is_mine => self.worded(next.board.show_hand(self.hand))?,
            Action::Open(true) => next.wanted = Wanted::OpenHand,
            _ => {}
        }
        next.checked()
    }

    /// What `text` can mean, all of which the seat to act could have done.
    fn readings(&self, text: &str) -> Result<Vec<Action>, String> {
        let readings = self.turn().interpret(text)?;
        readings.first().map(|reading| self.with_action(*reading)).transpose()?;
        Ok(readings)
    }

    fn deal(&mut self, hand: Pile) -> Result<(), String> {
        self.hand = hand;
        match hand.len() {
            DEALT if self.board.rules().auction == Auction::None => self.wanted = Wanted::Landlord,
            DEALT => self.wanted = Wanted::FirstBidder,
            WITH_KITTY => self.skip_auction(Seat::FIRST),
            found => {
                return Err(self.language.pick(
                    format!("a hand has {DEALT} cards, or {WITH_KITTY} with the kitty, and this has {found}"),
                    format!("手牌应为 {DEALT} 张，连底牌是 {WITH_KITTY} 张，这里有 {found} 张"),
                ));
            }
        }
        Ok(())
    }

    fn skip_auction(&mut self, me: Seat) {
        self.board = Board::after_auction(*self.board.setup(), Seat::FIRST, Bid::ONE);
        (self.me, self.wanted) = (me, Wanted::Kitty);
    }

    fn turn_up_kitty(&mut self, kitty: Pile) -> Result<(), String> {
        let shown = self.board.show_kitty(kitty);
        self.worded(shown)?;
        let is_in_hand = self.hand.len() == WITH_KITTY;
        let missing =
            kitty - if is_in_hand { self.hand } else { self.board.variant().deck() - self.hand };
        let cards = missing.localize(self.language);
        match (missing.is_empty(), is_in_hand) {
            (false, true) => return Err(ActionError::NotHeld { missing }.localize(self.language)),
            (false, false) => {
                return Err(self.language.pick(
                    format!("your hand leaves no {cards} for the kitty"),
                    format!("算上你的手牌，底牌里不可能有 {cards}"),
                ));
            }
            (true, false) if self.board.landlord() == Some(self.me) => self.hand += kitty,
            (true, _) => {}
        }
        Ok(())
    }

    /// Refuses what no deal can explain.
    fn checked(self) -> Result<Self, String> {
        if self.wanted == Wanted::Action {
            self.worded(self.board.view(self.me, self.hand))?;
        }
        Ok(self)
    }

    /// The user's seat, if the player whom `text` names is seat 0.
    fn my_seat_after(&self, text: &str) -> Result<Seat, String> {
        let seat = turns_after_me(text)
            .and_then(Seat::from_index)
            .and_then(|named| Seat::from_index(self.board.turns_between(named, Seat::FIRST)));
        seat.ok_or_else(|| self.either("type me, right or left", "请输入 我、下家 或 上家"))
    }

    fn cards(&self, text: &str) -> Result<Pile, String> {
        self.worded(text.parse::<Hand>().map(Pile::from))
    }

    fn worded<T>(&self, outcome: Result<T, impl Localize>) -> Result<T, String> {
        outcome.map_err(|error| error.localize(self.language))
    }

    fn either(&self, english: &str, chinese: &str) -> String {
        self.language.pick(english, chinese).to_owned()
    }
}
