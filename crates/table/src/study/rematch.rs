//! The same cards with `master` in a player's place.

use dizhu_ai::{Bot, Level};
use dizhu_rules::{BySeat, Game, Language, Localize, Phase, Seat};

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
        let levels = BySeat::from_fn(|other| {
            let seats = self.seats.as_ref().filter(|_| other != seat);
            seats.and_then(|seats| seats[other].sitter.bot()).unwrap_or(BotLevel(Level::Master))
        });
        let mut bots = levels.map(|level| Bot::new(level.0, 0));
        let at_first = shortest_hand(&game);
        while let Some(mover) = game.turn() {
            let done = 1.0 - shortest_hand(&game) / at_first;
            let action = bots[mover].decide_until(&game.view(mover), &|| !watch(done));
            if !watch(done) {
                return Err(Refusal::Limit);
            }
            game.apply(action)?;
        }
        Ok(game.record().with_players(levels.map(|level| level.localize(language))).into())
    }
}

fn shortest_hand(game: &Game) -> f32 {
    Seat::all().map(|seat| game.board().cards_left(seat)).min().unwrap_or_default() as f32
}
