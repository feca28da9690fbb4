//! Deals the hidden cards as they are likely to lie, given all that a seat has seen.

use dizhu_rules::{BySeat, Hand, View};
use rand::Rng;

use crate::internals::{Evaluator, HiddenHands, Nets, SeatFeatures};

pub(super) struct Dealer<'a> {
    features: SeatFeatures<'a>,
    /// The start of every deal, unless a snapshot leaves it open which cards are gone.
    start: Option<HiddenHands>,
}

impl<'a> Dealer<'a> {
    pub(super) fn new(features: SeatFeatures<'a>) -> Self {
        let view = features.view();
        let start =
            (untold(&view) == 0).then(|| HiddenHands::new(&view, view.unseen(), landlords(&view)));
        Self { features, start }
    }

    /// Three hands that fit the view. `work` goes up by one for each evaluation.
    pub(super) fn deal(
        &self,
        evaluator: &mut Evaluator,
        nets: &Nets,
        rng: &mut impl Rng,
        work: &mut u64,
    ) -> BySeat<Hand> {
        let view = self.features.view();
        let mut hidden = self.start.unwrap_or_else(|| without_untold(&view, rng));
        let mut reader = evaluator.reader(nets, &self.features);
        *work += 1;
        while let Some(rank) = hidden.next_rank() {
            let chances = reader.shares(&hidden, rank);
            // Rounding can leave the sum short of the draw, which then takes the last possible share.
            let (mut draw, mut share) = (rng.random::<f32>(), 0);
            for (each, chance) in chances.into_iter().enumerate() {
                if chance > 0.0 && draw >= 0.0 {
                    (share, draw) = (each, draw - chance);
                }
            }
            hidden.give(rank, share);
            *work += 1;
        }
        hidden.hands(view.hand())
    }
}

/// How many of the unseen cards have been played without the view being told.
fn untold(view: &View) -> usize {
    let others = [view.seat().next(), view.seat().previous()];
    view.unseen().len() - others.map(|seat| view.board().cards_left(seat)).iter().sum::<usize>()
}

/// The unseen cards that are known to have been the landlord's, if that is somebody else.
fn landlords(view: &View) -> Hand {
    let board = view.board();
    let known = board.open_hand().unwrap_or(board.kitty_unplayed());
    if board.landlord() == Some(view.seat()) { Hand::EMPTY } else { known & view.unseen() }
}

/// The hidden hands after a random choice of the cards that a snapshot leaves untold.
fn without_untold(view: &View, rng: &mut impl Rng) -> HiddenHands {
    let board = view.board();
    let room = board.landlord().map_or(0, |landlord| board.cards_left(landlord));
    let mut known = landlords(view);
    let mut rest = view.unseen() - known;
    for _ in 0..untold(view) {
        // A card of the kitty may be among those that are gone, but not one of an open hand.
        let of_known = if board.open_hand().is_some() { 0 } else { known.len() };
        let of_rest = if known.len() > room { 0 } else { rest.len() };
        let drawn = rng.random_range(0..of_known + of_rest);
        let (pile, place) = match drawn.checked_sub(of_known) {
            Some(place) => (&mut rest, place),
            None => (&mut known, drawn),
        };
        *pile -= pile.iter().nth(place).map_or(Hand::EMPTY, |rank| Hand::of(rank, 1));
    }
    HiddenHands::new(view, known + rest, known)
}
