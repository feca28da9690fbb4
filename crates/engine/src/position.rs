//! From a query to what the seat that must act can see.

use dizhu_rules::{
    Action, Bid, Board, BySeat, Hand, Phase, PositionError, Role, Seat, Snapshot, View,
};

use crate::error::Result;
use crate::query::Query;
use crate::replay::Referee;
use crate::{Code, Error};

const SNAPSHOT_ONLY: &[&str] = &["role", "cards_left", "over", "over_by", "seen"];
const HISTORY_ONLY: &[&str] = &["bids", "first_bidder", "doubles", "open", "landlord_hand"];

/// A board that waits for a decision, and the hand of the seat that must make it.
pub(crate) struct Position {
    board: Board,
    hand: Hand,
}

impl Position {
    /// The card play, from a history or from a snapshot.
    pub(crate) fn in_play(query: &Query) -> Result<Self> {
        let hand = query.hand("hand")?;
        let is_snapshot = query.optional("history").is_none() && query.optional("role").is_some();
        let (misplaced, cause) = match is_snapshot {
            true => (HISTORY_ONLY, "goes with `history`, not with a snapshot"),
            false => (SNAPSHOT_ONLY, "belongs to a snapshot, which has `role` and no `history`"),
        };
        if let Some(field) = misplaced.iter().find_map(|name| query.optional(name)) {
            return Err(field.error(Code::BadField, cause));
        }
        let board = if is_snapshot { snapshot(query, hand)? } else { history(query, hand)? };
        Ok(Self { board, hand })
    }

    /// The auction.
    pub(crate) fn in_auction(query: &Query) -> Result<Self> {
        let (hand, board) = (query.hand("hand")?, auction(query)?);
        match board.phase() {
            Phase::Auction => Ok(Self { board, hand }),
            _ if board.history().is_empty() => Err(refused("rules", "these rules have no auction")),
            _ => Err(refused("bids", "the auction has already ended")),
        }
    }

    /// The doubling.
    pub(crate) fn in_doubling(query: &Query) -> Result<Self> {
        let (hand, board) = (query.hand("hand")?, before_play(query)?);
        match board.phase() {
            Phase::Doubling => Ok(Self { board, hand }),
            _ if query.rules.doubling => Err(refused("doubles", "the doubling has already ended")),
            _ => Err(refused("rules", "these rules have no doubling")),
        }
    }

    /// The landlord's choice whether to open the hand.
    pub(crate) fn in_opening(query: &Query) -> Result<Self> {
        let (hand, mut board) = (query.hand("hand")?, before_play(query)?);
        board.decline(Action::Double(false));
        match board.phase() {
            Phase::Opening => Ok(Self { board, hand }),
            _ => Err(refused("rules", "these rules have no open hand")),
        }
    }

    /// What the seat to act sees, provided that one deal can explain it all.
    pub(crate) fn view(&self) -> Result<View<'_>> {
        let seat =
            self.board.turn().ok_or_else(|| impossible("history", "the game is already over"))?;
        self.board.view(seat, self.hand).map_err(|error| impossible("hand", error))
    }
}

fn refused(field: &str, cause: &str) -> Error {
    Error::at(Code::IllegalPlay, field, cause)
}

fn impossible(field: &str, cause: impl ToString) -> Error {
    Error::at(Code::ImpossiblePosition, field, cause)
}

fn auction(query: &Query) -> Result<Board> {
    let mut board = Board::new(query.rules, query.read("first_bidder")?.unwrap_or_default());
    board.hear_bids(query)?;
    Ok(board)
}

/// The board after the auction, the kitty and the doubles that the query lists.
fn before_play(query: &Query) -> Result<Board> {
    let mut board = auction(query)?;
    if board.history().is_empty() {
        board = Board::after_auction(query.rules, Seat::FIRST, Bid::ONE);
    }
    if board.landlord().is_none() {
        return Err(refused("bids", "the auction has not ended with a landlord"));
    }
    board.show_kitty(query.hand("kitty")?).map_err(|error| impossible("kitty", error))?;
    board.hear_doubles(query)?;
    Ok(board)
}

fn history(query: &Query, hand: Hand) -> Result<Board> {
    query.required("history")?;
    let mut board = before_play(query)?;
    let shown = query.optional_hand("landlord_hand")?;
    match (query.optional("open"), query.optional("landlord_hand")) {
        (Some(open), _) => board.hear_open(open, open.read()?)?,
        (None, Some(implied)) => board.hear_open(implied, true)?,
        (None, None) => {}
    }
    board.start_play();
    board.hear_history(query)?;
    if let Some(shown) = shown {
        board.show_hand(shown).map_err(|error| impossible("landlord_hand", error))?;
    } else if board.stakes().open_hand && board.turn() == board.landlord() {
        board.show_hand(hand).map_err(|error| impossible("hand", error))?;
    }
    Ok(board)
}

fn snapshot(query: &Query, hand: Hand) -> Result<Board> {
    let seat = |name| Ok(query.required(name)?.read::<Role>()?.seat(Seat::FIRST));
    let turn = seat("role")?;
    let counts = query.required("cards_left")?;
    counts.only_members(&Role::ALL.iter().map(|role| role.name()).collect::<Vec<_>>())?;
    let mut cards_left = BySeat::default();
    for role in Role::ALL {
        let holder = role.seat(Seat::FIRST);
        cards_left[holder] = match counts.member(role.name()) {
            None if holder == turn => hand.len(),
            _ => counts.required_member(role.name())?.count()?,
        };
    }

    let mut snapshot = Snapshot::new(Seat::FIRST, turn, cards_left);
    snapshot.to_beat = query.over()?.map(|play| Ok((seat("over_by")?, play))).transpose()?;
    // A caller who gives the last move, a pass, for the play to beat must not be told to lead.
    if snapshot.to_beat.is_none()
        && query.read("over_by")?.is_some_and(|by: Role| by.seat(Seat::FIRST) != turn)
    {
        return Err(Error::owner_without_play());
    }
    snapshot.seen = query.optional_hand("seen")?.unwrap_or_default();
    snapshot.kitty = query.optional_hand("kitty")?;
    Board::from_snapshot(query.rules, &snapshot).map_err(|error| {
        let field = match error {
            PositionError::KittySize { .. } => "kitty",
            PositionError::PlayToBeat(_) | PositionError::LeaderHasNotPlayed => "over",
            PositionError::TooManySeen { .. } => "seen",
            _ => "cards_left",
        };
        impossible(field, error)
    })
}
