//! One deal, played from both sides.
//!
//! In each game one player has a seat alone and the other has the rest, and each game has a
//! twin with the players swapped. Without an auction the lone seat is the landlord's. With one it is
//! each seat in turn, since any of them may become landlord.

use std::time::{Duration, Instant};

use dizhu_rules::variant::{Action, BySeat, Deal, Game, Setup};
use dizhu_rules::{Auction, Phase};

use crate::entrant::Entrant;
use crate::report::Fault;

/// One game of a match.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Played {
    /// The game, which is unfinished if it was forfeited.
    pub game: Game,
    /// The name of the player in each seat.
    pub names: BySeat<String>,
    /// Which player, 0 or 1, had each seat.
    pub(crate) players: BySeat<usize>,
    pub(crate) forfeit: Option<(usize, Fault)>,
    /// By player: the decisions that it was asked for, and the time that they took.
    pub(crate) thinking: [(u64, Duration); 2],
}

impl Played {
    /// What the first player's seats won together. A forfeit costs what a landlord would lose at
    /// the stake so far, which is the most that a side can.
    pub fn score(&self) -> i64 {
        let board = self.game.board();
        if let Some((offender, _)) = self.forfeit {
            let stakes = board.stakes();
            let highest = board.farmers().map(|farmer| stakes.multiplier_for(farmer)).max();
            let multiplier = highest.unwrap_or(stakes.multiplier());
            let farmers = board.seats().len() as i64 - 1;
            let loss = farmers * i64::from(stakes.base().max(1)) * i64::from(multiplier);
            return if offender == 0 { -loss } else { loss };
        }
        let Some(settlement) = board.settlement() else { return 0 };
        let own_seats = board.seats().filter(|seat| self.players[*seat] == 0);
        own_seats.map(|seat| settlement.scores[seat]).sum()
    }
}

/// Plays every game of deal number `index`.
pub(crate) fn play_deal(
    setup: Setup,
    seed: u64,
    index: u64,
    entrants: &mut [Entrant; 2],
) -> Vec<Played> {
    let deal = Deal::from_series(setup, seed, index);
    let variant = setup.variant();
    // Of two seats both are alone, so one pair of twins covers every seating.
    let rotates = setup.rules().auction != Auction::None && variant.seats().len() > 2;
    let lone_seats = variant.seats().take(if rotates { usize::MAX } else { 1 });
    let mut games = Vec::new();
    for lone_seat in lone_seats {
        // Twins share their seeds, so that a bot against itself plays the same game twice.
        let seed = mix(mix(seed, index), lone_seat.index() as u64);
        for lone in 0..2 {
            let players =
                BySeat::from_fn(variant, |seat| if seat == lone_seat { lone } else { 1 - lone });
            games.push(play_game(Game::new(deal), players, seed, entrants));
        }
    }
    games
}

fn play_game(
    mut game: Game,
    players: BySeat<usize>,
    seed: u64,
    entrants: &mut [Entrant; 2],
) -> Played {
    let (mut forfeit, mut thinking) = (None, [(0, Duration::ZERO); 2]);
    while let (Some(seat), None) = (game.turn(), &forfeit) {
        let (view, player) = (game.view(seat), players[seat]);
        let must_pass = view.board().phase() == Phase::Play && view.moves().is_empty();
        let action = if must_pass && !entrants[player].needs_every_turn() {
            Ok(Action::Pass)
        } else {
            // 32 bits, which any language's JSON numbers can hold.
            let seed = mix(seed, view.board().history().len() as u64) as u32;
            let start = Instant::now();
            let action = entrants[player].decide(&view, game.kitty_seen_by(seat), seed);
            thinking[player] = (thinking[player].0 + 1, thinking[player].1 + start.elapsed());
            action
        };
        if let Err(fault) = action.and_then(|action| game.apply(action).map_err(Fault::illegal)) {
            entrants[player].reset();
            forfeit = Some((player, fault));
        }
    }
    entrants.iter_mut().for_each(Entrant::end_game);
    let names = players.map(|player| entrants[player].name().to_owned());
    Played { game, names, players, forfeit, thinking }
}

/// Number `index` of the SplitMix64 stream that starts at `seed`.
pub(crate) fn mix(seed: u64, index: u64) -> u64 {
    let z = seed.wrapping_add(index.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}
