//! The same cards with `master` in a player's place.

use dizhu_ai::Level;
use dizhu_ai::variant::Bot;
use dizhu_rules::variant::{BySeat, Game, Seat};
use dizhu_rules::{Language, Localize, Phase};

use super::{Past, Watch, moments};
use crate::Refusal;
use crate::room::levels::BotLevel;

impl Past {
    /// The game with `master` in `seat`, from where a practice began or else from the first lead.
    /// The other bots keep their levels, and `master` also stands in for other people.
    pub fn rematch(&self, seat: Seat, language: Language, watch: &Watch) -> Result<Self, Refusal> {
        let mut moments = moments(self.record.game());
        let start = match &self.origin {
            Some(origin) => moments.nth(origin.step),
            None => moments.find(|game| game.board().phase() == Phase::Play),
        };
        let mut game = start.ok_or(Refusal::NoGame)?;
        let variant = game.board().variant();
        if !variant.seats().any(|known| known == seat) {
            return Err(Refusal::BadMessage(format!("that game has no seat {seat}")));
        }
        let levels = BySeat::from_fn(variant, |other| {
            let seats = self.seats.as_ref().filter(|_| other != seat);
            seats.and_then(|seats| seats[other].sitter.bot()).unwrap_or(BotLevel(Level::Master))
        });
        let mut bots: Vec<_> = levels.values().map(|level| Bot::new(level.0, 0)).collect();
        let at_first = shortest_hand(&game);
        while let Some(mover) = game.turn() {
            let done = 1.0 - shortest_hand(&game) / at_first;
            let action = bots[mover.index()].decide_until(&game.view(mover), &|| !watch(done));
            if !watch(done) {
                return Err(Refusal::Limit);
            }
            game.apply(action)?;
        }
        Ok(game.record().with_players(levels.map(|level| level.localize(language))).into())
    }
}

fn shortest_hand(game: &Game) -> f32 {
    game.board().seats().map(|seat| game.board().cards_left(seat)).min().unwrap_or_default() as f32
}
