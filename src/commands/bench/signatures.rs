//! One number for all that the referee says, and one for what the rule bots do.

use std::fmt;

use anyhow::Result;
use dizhu_ai::Level;
use dizhu_rules::{Action, Bid, BySeat, Deal, Game, Rules, Seat};
use serde::Serialize;

use crate::series::Series;

/// The bots that decide alike on every processor. A network's rounding depends on its SIMD path.
const EXACT_LEVELS: [Level; 3] = [Level::Random, Level::Easy, Level::Normal];
const SIGNED_GAMES: u64 = 25;

/// FNV-1a, written out because the hashers of the standard library may change between releases.
pub(super) struct Signature(u64);

impl Signature {
    fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    fn add(&mut self, value: impl Serialize) -> Result<()> {
        for byte in serde_json::to_vec(&value)? {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
        Ok(())
    }

    /// One of the actions, which must not be none, by the hash so far.
    fn pick(&self, actions: &[Action]) -> Action {
        // The low bits of this hash are its weakest.
        actions[(self.0 >> 32) as usize % actions.len()]
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

pub(super) fn of_bots() -> Result<Signature> {
    let mut signature = Signature::new();
    for (seed, (_, rules)) in (0..).zip(Rules::presets()) {
        for level in EXACT_LEVELS {
            let mut series = Series::new(rules, BySeat::from_fn(|_| level), seed, None);
            for index in 0..SIGNED_GAMES {
                let game = series.play(index)?;
                signature.add((game.board().history(), game.board().settlement()))?;
            }
        }
    }
    Ok(signature)
}

/// The hash itself picks each action, from a sorted list, so no bot and no order of moves counts.
pub(super) fn of_referee() -> Result<Signature> {
    let mut signature = Signature::new();
    for (seed, (_, rules)) in (0..).zip(Rules::presets()) {
        for index in 0..SIGNED_GAMES {
            let mut game = Game::new(rules, Deal::from_series(seed, index).for_rules(&rules));
            while let Some(seat) = game.turn() {
                let legal = sorted(game.view(seat).actions());
                signature.add(&legal)?;
                for action in attempts(&game, seat, &signature) {
                    // By its name and fields, since the wording of a refusal may change.
                    signature.add(format!("{:?}", game.clone().apply(action)))?;
                }
                game.apply(signature.pick(&legal))?;
            }
            signature.add((game.board().history(), game.board().settlement()))?;
        }
    }
    Ok(signature)
}

/// Actions that may well be refused: one of each sort, a lead of the seat's and one of another's.
fn attempts(game: &Game, seat: Seat, signature: &Signature) -> Vec<Action> {
    let mut attempts =
        vec![Action::Bid(Bid::TWO), Action::Double(true), Action::Open(true), Action::Pass];
    for holder in [seat, seat.next()] {
        let leads = Rules::casual().moves(game.hands()[holder], None).to_vec();
        attempts.push(signature.pick(&sorted(leads.into_iter().map(Action::Play).collect())));
    }
    attempts
}

fn sorted(mut actions: Vec<Action>) -> Vec<Action> {
    actions.sort_by_cached_key(|action| match *action {
        Action::Play(play) => (play.to_string(), play.kind().name(), play.rank().symbol()),
        _ => (format!("{action:?}"), "", ' '),
    });
    actions
}
