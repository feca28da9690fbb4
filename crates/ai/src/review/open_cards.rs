//! The two parts of a review that look at every hand. No grade depends on them.

use dizhu_rules::{BySeat, Game, Phase, Side};

use super::Hindsight;
use crate::Network;
use crate::internals::{Evaluator, OpenPosition};

/// The landlord's chance in each position of a game, by the critic.
pub(super) fn curve(network: &Network, positions: &[Game]) -> Vec<Option<f32>> {
    let mut evaluator = Evaluator::default();
    let open = |game: &Game| {
        OpenPosition::new(game.board(), BySeat::from_fn(|seat| game.view(seat).hand()))
    };
    let chance = |(index, game): (usize, &Game)| {
        let board = game.board();
        board.landlord()?;
        let value = match board.history().last().filter(|last| last.action.phase() == Phase::Play) {
            // Going by the move skips the passes that it forces, on which the critic is not trained.
            Some(last) => {
                let mut critic = evaluator.critic(&network.nets, open(&positions[index - 1]));
                critic.of_move(board.rules(), last.action.play()).after
            }
            None => evaluator.critic(&network.nets, open(game)).of_position(),
        };
        Some((value.win + 1.0) / 2.0)
    };
    positions.iter().enumerate().map(chance).collect()
}

pub(super) fn hindsight(
    positions: &[Game],
    _budget: u64,
    may_go_on: &mut dyn FnMut() -> bool,
) -> Option<Hindsight> {
    let winner = |game: &Game| -> Option<Side> { game.board().settlement()?.winner };
    may_go_on()
        .then(|| Hindsight { winners: positions.iter().map(winner).collect(), slips: vec![] })
}
