//! A position of which only one hand is known.

use dizhu_ai::{Bot, Candidate, Level};
use dizhu_rules::variant::CardSet;
use dizhu_rules::{Action, Board, BySeat, Hand, Play, PositionError, Rules, Seat, Snapshot, View};
use serde_json::{Value, json};

use super::layout::Stock;
use super::position::impossible;
use super::{SUITS, Watch};
use crate::Refusal;
use crate::protocol::action::{WireAction, highest_first};
use crate::room::question::with_suits;

/// One position is worth more thought than each move of a game.
const BUDGET: u64 = 20 * Bot::DEFAULT_BUDGET;

pub(super) struct Hidden {
    board: Box<Board>,
    hand: Hand,
    cards: CardSet,
    on_the_table: CardSet,
}

impl Hidden {
    /// Seat 0 holds `hand`, and is to move.
    pub(super) fn new(
        rules: Rules,
        hand: Hand,
        [next, previous]: [usize; 2],
        landlord: Seat,
        to_beat: Option<(Seat, Play)>,
        seen: Hand,
        kitty: Hand,
    ) -> Result<Self, Refusal> {
        let counts = BySeat::from_fn(|seat| [hand.len(), next, previous][seat.index()]);
        let over = to_beat.map(|(_, play)| play.cards()).unwrap_or_default();
        let mut snapshot = Snapshot::new(landlord, Seat::FIRST, counts);
        snapshot.kitty = (!kitty.is_empty()).then_some(kitty);
        // A snapshot's `seen` may include the play to beat. Here it never does.
        let too_many = || impossible(PositionError::MoreThanTheDeck(over - (Hand::DECK - seen)));
        (snapshot.to_beat, snapshot.seen) = (to_beat, seen.checked_add(over).ok_or_else(too_many)?);
        let board = Box::new(Board::from_snapshot(rules, &snapshot).map_err(impossible)?);
        board.view(Seat::FIRST, hand).map_err(impossible)?;
        let mut stock = Stock::new();
        Ok(Self { board, hand, cards: stock.take(hand), on_the_table: stock.take(over) })
    }

    fn view(&self) -> Result<View<'_>, Refusal> {
        self.board.view(Seat::FIRST, self.hand).map_err(impossible)
    }

    fn wire(&self, action: Action) -> WireAction {
        with_suits(action.into(), self.cards, SUITS)
    }

    /// The protocol's layout.
    pub(super) fn describe(&self) -> Result<Value, Refusal> {
        let board = &self.board;
        let seat = |seat| {
            let last = board.to_beat().filter(|_| board.trick_owner() == Some(seat));
            json!({
                "cards": (seat == Seat::FIRST).then(|| highest_first(self.cards)),
                "count": board.cards_left(seat),
                "last": last.map(|play| WireAction::new(Action::Play(play).into(), self.on_the_table)),
            })
        };
        let actions = self.view()?.actions().into_iter().map(|action| self.wire(action));
        Ok(json!({
            "seats": Seat::all().map(seat).collect::<Value>(),
            "turn": Seat::FIRST,
            "trick_owner": board.trick_owner(),
            "winner": null,
            "actions": actions.collect::<Vec<_>>(),
            "history": [],
        }))
    }

    /// Every move, best first.
    pub(super) fn rank(&self, watch: &Watch) -> Result<Value, Refusal> {
        let mut bot = Bot::new(Level::Master, 0).with_budget(BUDGET);
        let candidates = bot.analyze_until(&self.view()?, &|| !watch(0.0));
        let describe = |&Candidate { action, win, points, .. }| {
            let action = self.wire(action);
            json!({"action": action, "win": win, "points": points})
        };
        Ok(json!({"moves": candidates.iter().map(describe).collect::<Value>()}))
    }
}
