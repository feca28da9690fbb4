//! A review, with the cards that the players held.

use dizhu_ai::variant::review::{Decision, Reviewer};
use dizhu_rules::variant::{Action, Game};
use dizhu_rules::{Language, Localize};
use serde_json::{Value, json};

use super::{Past, SUITS, Watch, moments};
use crate::Refusal;
use crate::protocol::action::{WireAction, choose_suits};

impl Past {
    /// The protocol's review. Of a practice, it judges only what was played in it.
    pub fn review(&self, language: Language, watch: &Watch) -> Result<Value, Refusal> {
        let game = self.record.game();
        let start = self.origin.as_ref().map_or(0, |origin| origin.step);
        let review = Reviewer::new()
            .with_start(start)
            .review_while(game, |progress| watch(progress.done as f32 / progress.total as f32))
            .ok_or(Refusal::Limit)?;
        let moments: Vec<_> = moments(game).collect();
        let describe = |decision: &Decision| {
            let instead = |action| instead(game, &moments[decision.index], action);
            json!({
                "step": decision.index,
                "grade": decision.grade,
                "made": {"win": decision.made.win, "points": decision.made.points},
                "best": {
                    "action": instead(decision.best.action),
                    "win": decision.best.win,
                    "points": decision.best.points,
                },
                "reason": decision.reason.as_ref().map(|reason| reason.localize(language)),
            })
        };
        let slips = review.hindsight.slips.iter().map(|slip| {
            let winning = slip.winning.iter().map(|it| instead(game, &moments[slip.index], *it));
            json!({"step": slip.index, "winning": winning.collect::<Vec<_>>()})
        });
        Ok(json!({
            "curve": review.curve,
            "players": review.players,
            "decisions": review.decisions.iter().map(describe).collect::<Value>(),
            "slips": slips.collect::<Value>(),
        }))
    }
}

/// An action that could have been taken at a moment of the game. As far as it can, it uses the
/// very cards that were played then, so that the two differ only where their ranks do.
fn instead(game: &Game, moment: &Game, action: Action) -> WireAction {
    let made = game.board().history()[moment.board().history().len()];
    let wanted = action.play().map(|play| play.cards()).unwrap_or_default();
    let same = choose_suits(made.cards, wanted, SUITS);
    let others = moment.view(made.seat).cards() - made.cards;
    WireAction::new(action, same + choose_suits(others, wanted - same.pile(), SUITS))
}
