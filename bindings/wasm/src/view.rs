//! All that one seat knows, as plain data.

use dizhu_rules::variant::{BySeat, Game, Seat, View};
use serde_json::{Value, json};

/// The classic `View`.
pub(crate) fn classic(game: &Game, seat: Seat) -> Value {
    let view = game.view(seat);
    let board = view.board();
    let mut fields = shared(&view);
    fields["rules"] = json!(board.rules());
    fields["role"] = json!(view.as_classic(|view| view.role()));
    fields["kitty"] = json!(board.kitty());
    fields["stakes"] = json!(board.stakes().classic());
    fields
}

/// `variant.View`.
pub(crate) fn general(game: &Game, seat: Seat) -> Value {
    let view = game.view(seat);
    let board = view.board();
    let kitty = game.kitty_seen_by(seat);
    let mut fields = shared(&view);
    fields["setup"] = json!(board.setup());
    fields["wilds"] = json!(board.wilds());
    fields["side"] = json!(view.side());
    fields["kitty"] = json!(kitty.pile());
    fields["kitty_cards"] = json!(Vec::from_iter(kitty.iter()));
    fields["handicap"] = json!(board.handicap());
    fields["bombs_allowed"] =
        json!(BySeat::from_fn(board.variant(), |seat| board.bombs_allowed(seat)));
    fields["stakes"] = json!(board.stakes());
    fields
}

fn shared(view: &View) -> Value {
    let board = view.board();
    json!({
        "seat": view.seat(),
        "hand": view.hand(),
        "cards": Vec::from_iter(view.cards().iter()),
        "unseen": view.unseen(),
        "phase": board.phase(),
        "turn": board.turn(),
        "landlord": board.landlord(),
        "open_hand": board.open_hand(),
        "cards_left": BySeat::from_fn(board.variant(), |seat| board.cards_left(seat)),
        "to_beat": board.to_beat(),
        "to_beat_by": board.trick_owner(),
        "history": board.history(),
        "actions": view.actions(),
    })
}
