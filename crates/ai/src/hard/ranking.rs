//! A seat's moves in order, from the actor and from what can be proved.

use dizhu_rules::{Action, BySeat, Side, View};

use super::certain::Prover;
use super::features::{OpenPosition, SeatFeatures, bombs};
use super::{Choice, Evaluator, Nets, Scoring, Value};

/// How much better, in stakes, a gamble for another bomb must look than a certain win.
const GAMBLE_MARGIN: f32 = 0.2;

/// A move, its value relative to the others', and whether it wins for certain.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ranked {
    pub action: Action,
    pub value: Value,
    /// If the move is certain to win: how many bombs the player gets to play on the way.
    pub certain_bombs: Option<usize>,
}

/// Every legal move, the one to make first.
pub(crate) fn rank(
    evaluator: &mut Evaluator,
    nets: &Nets,
    features: &SeatFeatures,
    scoring: Scoring,
) -> Vec<Ranked> {
    let (view, mut choices) = (features.view(), Vec::new());
    evaluator.compare_moves(nets, features, &mut choices);
    use_open_hand(evaluator, nets, &view, &mut choices);
    choices.sort_by(|a, b| scoring.score(b.value).total_cmp(&scoring.score(a.value)));

    let (hand, mut prover) = (view.hand(), Prover::new(&view));
    let prove = |Choice { action, value }| {
        let certain_bombs = action.play().and_then(|play| prover.bombs_in_win(hand, play));
        Ranked { action, value, certain_bombs }
    };
    let mut ranked: Vec<Ranked> = choices.into_iter().map(prove).collect();
    let favourite = ranked[0];
    let doublings = |bombs: usize| if scoring.bombs { bombs } else { 0 };
    // The sort is stable, so the actor's order holds among equals.
    ranked.sort_by_key(|ranked| {
        std::cmp::Reverse(ranked.certain_bombs.zip(ranked.action.play()).map(|(bombs, play)| {
            (doublings(bombs), play.cards() == hand, scoring.bombs && play.kind().is_bomb())
        }))
    });
    if let Some(certain) = ranked[0].certain_bombs {
        let within_reach = favourite.action.play().map_or(bombs(hand), |play| {
            bombs(hand - play.cards()) + usize::from(play.kind().is_bomb())
        });
        let gain = scoring.score(favourite.value - ranked[0].value);
        if doublings(within_reach) > certain && gain > GAMBLE_MARGIN {
            ranked.retain(|ranked| ranked.action != favourite.action);
            ranked.insert(0, favourite);
        }
    }
    ranked
}

/// A farmer who has been shown the landlord's hand knows the partner's too, and can ask the critic.
fn use_open_hand(evaluator: &mut Evaluator, nets: &Nets, view: &View, choices: &mut [Choice]) {
    let board = view.board();
    let is_farmer = view.role().is_some_and(|role| role.side() == Side::Farmers);
    let Some(open) = board.open_hand().filter(|_| is_farmer) else { return };
    let hands = BySeat::from_fn(|seat| match seat {
        _ if seat == view.seat() => view.hand(),
        _ if Some(seat) == board.landlord() => open,
        _ => view.unseen() - open,
    });
    let mut critic = evaluator.critic(nets, OpenPosition::new(board, hands));
    for choice in choices {
        let for_landlord = critic.of_move(board.rules(), choice.action.play()).value();
        choice.value = (choice.value - for_landlord) * 0.5;
    }
}
