//! A game with every hand known, and the op that referees it.

use dizhu_rules::variant::{BySeat, Deal, DealError, Game, PositionError, Seat, Stakes, Wilds};
use dizhu_rules::{Phase, Rank, Side};
use serde::Serialize;

use crate::error::Result;
use crate::query::Query;
use crate::referee::{Referee, Secrets};
use crate::wire::{Optional, Wire};
use crate::{Code, Error};

/// The game that a query describes, in the fields of [`GAME`](crate::params::GAME).
pub(crate) fn game(query: &Query) -> Result<Game> {
    let mut game = Game::new(deal(query)?);
    game.hear_bids(query)?;
    let (found, expected) = (query.wilds.len(), game.board().wilds_due());
    if found < expected {
        return Err(Error::at(Code::BadField, "wilds", PositionError::Wilds { found, expected }));
    }
    game.hear_doubles(query, Secrets::Told)?;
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
    stakes: Wire<ReplayStakes>,
    /// With two players: how many cards the farmer may keep and still win, unless that is none.
    #[serde(skip_serializing_if = "Optional::is_absent")]
    handicap: Optional<usize>,
    /// By seat, once finished.
    #[serde(skip_serializing_if = "Optional::is_absent")]
    scores: Optional<Wire<BySeat<i64>>>,
    /// Once finished. Null if all passed.
    #[serde(skip_serializing_if = "Optional::is_absent")]
    winner: Optional<Wire<Option<Side>>>,
}

/// A query of the classic game that names no `variant` gets the stakes as they were released.
#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum ReplayStakes {
    Classic(dizhu_rules::Stakes),
    Any(Stakes),
}

pub(crate) fn replay(query: &Query) -> Result<ReplayAnswer> {
    let game = game(query)?;
    let board = game.board();
    let settlement = board.settlement();
    let is_classic = query.optional("variant").is_none() && query.setup.classic().is_some();
    let stakes = match board.stakes().classic() {
        Some(stakes) if is_classic => ReplayStakes::Classic(stakes),
        _ => ReplayStakes::Any(*board.stakes()),
    };
    Ok(ReplayAnswer {
        finished: board.phase() == Phase::Over,
        landlord: Wire(board.landlord()),
        turn: Wire(board.turn()),
        phase: Wire(board.phase()),
        stakes: Wire(stakes),
        handicap: Optional(Some(board.handicap()).filter(|cards| *cards > 0)),
        scores: Optional(settlement.map(|settlement| Wire(settlement.scores))),
        winner: Optional(settlement.map(|settlement| Wire(settlement.winner))),
    })
}

fn deal(query: &Query) -> Result<Deal> {
    let field = query.required("hands")?;
    let hands = field.items()?.into_iter().map(|hand| query.cards_in_deck(hand));
    let hands = BySeat::from_vec(query.variant(), hands.collect::<Result<_>>()?)
        .ok_or_else(|| field.error(Code::BadField, "needs one hand for each seat"))?;
    let kitty = query.cards_in_deck(query.required("kitty")?)?;
    // Without bids it changes nothing, but with them a guess would crown the wrong seat.
    if !query.list("bids")?.is_empty() {
        query.required("first_bidder")?;
    }
    let first_bidder = query.seat("first_bidder")?.unwrap_or_default();
    Deal::new(query.setup, hands, kitty, all_wilds(query), first_bidder).map_err(|error| {
        let field = if matches!(error, DealError::KittySize { .. }) { "kitty" } else { "hands" };
        Error::impossible(field, error)
    })
}

/// A deal has every wild rank, so those not yet shown are made up. [`game`] fails if one comes due.
fn all_wilds(query: &Query) -> Wilds {
    let others = Rank::all().filter(|rank| !query.wilds.ranks().contains(*rank));
    let ranks = query.wilds.iter().chain(others).take(query.variant().wild_ranks());
    Wilds::new(&Vec::from_iter(ranks)).unwrap_or_default()
}
