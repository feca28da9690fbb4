//! Going through the actions that a query lists, with the hands known or without.

use dizhu_rules::{
    Action, ActionError, Board, BySeat, Deal, DealError, Game, Phase, Seat, Side, Stakes,
};
use serde::Serialize;

use crate::error::Result;
use crate::field::Field;
use crate::query::Query;
use crate::wire::{Optional, Wire};
use crate::{Code, Error};

/// A [`Game`], or a [`Board`] that follows one.
pub(crate) trait Referee {
    fn board(&self) -> &Board;
    fn apply(&mut self, action: Action) -> std::result::Result<(), ActionError>;

    /// Takes the action that `field` states.
    fn take(&mut self, field: Field, action: Action) -> Result<()> {
        self.apply(action).map_err(|error| match error {
            ActionError::TooFewCards { .. } | ActionError::CannotBeHeld { .. } => {
                field.error(Code::ImpossiblePosition, error)
            }
            _ => field.error(Code::IllegalPlay, error),
        })
    }

    /// Says no for everybody until the phase of that `no` is over.
    fn decline(&mut self, no: Action) {
        while self.board().phase() == no.phase() && self.apply(no).is_ok() {}
    }

    fn hear_bids(&mut self, query: &Query) -> Result<()> {
        for field in query.list("bids")? {
            let bid = Action::Bid(field.read()?);
            if self.board().phase() != Phase::Auction {
                return Err(field.error(Code::IllegalPlay, "the auction has already ended"));
            }
            self.take(field, bid)?;
        }
        Ok(())
    }

    fn hear_doubles(&mut self, query: &Query) -> Result<()> {
        for field in query.list("doubles")? {
            let doubles = field.read()?;
            let is_over =
                self.board().landlord().is_some() && self.board().phase() != Phase::Doubling;
            let cause = match (query.rules.doubling, is_over) {
                (true, false) => {
                    self.take(field, Action::Double(doubles))?;
                    continue;
                }
                // A no from somebody who was never asked changes nothing.
                _ if !doubles => continue,
                (true, true) => {
                    "the doubling has ended: the landlord speaks last, if a farmer doubled"
                }
                (false, _) => "these rules have no doubling",
            };
            return Err(field.error(Code::IllegalPlay, cause));
        }
        Ok(())
    }

    /// Ends the doubling and has the landlord open the hand or not, as `field` says.
    fn hear_open(&mut self, field: Field, opens: bool) -> Result<()> {
        self.decline(Action::Double(false));
        match self.board().phase() {
            _ if opens && !self.board().rules().open_hand => {
                Err(field.error(Code::IllegalPlay, "these rules have no open hand"))
            }
            phase if opens || phase == Phase::Opening => self.take(field, Action::Open(opens)),
            _ => Ok(()),
        }
    }

    /// Has nobody double or open who has not yet said so.
    fn start_play(&mut self) {
        self.decline(Action::Double(false));
        self.decline(Action::Open(false));
    }

    fn hear_history(&mut self, query: &Query) -> Result<()> {
        for field in query.list("history")? {
            self.start_play();
            let action = query.action(field, self.board().to_beat())?;
            self.take(field, action)?;
        }
        Ok(())
    }
}

impl Referee for Board {
    fn board(&self) -> &Board {
        self
    }

    fn apply(&mut self, action: Action) -> std::result::Result<(), ActionError> {
        Board::apply(self, action)
    }
}

impl Referee for Game {
    fn board(&self) -> &Board {
        Game::board(self)
    }

    fn apply(&mut self, action: Action) -> std::result::Result<(), ActionError> {
        Game::apply(self, action)
    }
}

/// The game that a query describes, in the fields of [`GAME`](crate::params::GAME).
pub(crate) fn game(query: &Query) -> Result<Game> {
    let mut game = Game::new(query.rules, deal(query)?);
    game.hear_bids(query)?;
    game.hear_doubles(query)?;
    if let Some(open) = query.optional("open") {
        game.hear_open(open, open.read()?)?;
    }
    game.hear_history(query)?;
    Ok(game)
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct ReplayAnswer {
    /// Also true if all passed.
    finished: bool,
    /// Null until the auction has made one.
    landlord: Wire<Option<Seat>>,
    /// Null once the game is over.
    turn: Wire<Option<Seat>>,
    phase: Wire<Phase>,
    stakes: Wire<Stakes>,
    /// By seat, once finished.
    #[serde(skip_serializing_if = "Optional::is_absent")]
    scores: Optional<Wire<BySeat<i64>>>,
    /// Once finished. Null if all passed.
    #[serde(skip_serializing_if = "Optional::is_absent")]
    winner: Optional<Wire<Option<Side>>>,
}

pub(crate) fn replay(query: &Query) -> Result<ReplayAnswer> {
    let game = game(query)?;
    let board = game.board();
    let settlement = board.settlement();
    Ok(ReplayAnswer {
        finished: board.phase() == Phase::Over,
        landlord: Wire(board.landlord()),
        turn: Wire(board.turn()),
        phase: Wire(board.phase()),
        stakes: Wire(*board.stakes()),
        scores: Optional(settlement.map(|settlement| Wire(settlement.scores))),
        winner: Optional(settlement.map(|settlement| Wire(settlement.winner))),
    })
}

fn deal(query: &Query) -> Result<Deal> {
    let field = query.required("hands")?;
    let hands = field.items()?.into_iter().map(|hand| query.cards(hand)).collect::<Result<_>>()?;
    let hands = BySeat::from_vec(hands)
        .ok_or_else(|| field.error(Code::BadField, "needs one hand for each seat"))?;
    let kitty = query.cards(query.required("kitty")?)?;
    // Without bids it changes nothing, but with them a guess would crown the wrong seat.
    if !query.list("bids")?.is_empty() {
        query.required("first_bidder")?;
    }
    Deal::from_cards(hands, kitty, query.read("first_bidder")?.unwrap_or_default()).map_err(
        |error| {
            let field =
                if matches!(error, DealError::KittySize { .. }) { "kitty" } else { "hands" };
            Error::at(Code::ImpossiblePosition, field, error)
        },
    )
}
