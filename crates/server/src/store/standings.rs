//! Ratings and statistics, of which a player has one set for each mode.

use dizhu_table::{Mode, Player, Refusal, Tally};
use serde_json::{Value, json};
use sqlx::{AssertSqlSafe, query};

use super::connections::Session;
use super::{Fault, Store, key};

const LEADERBOARD: i64 = 100;

/// The table that has a mode's standings, and the condition that picks them out.
fn place(mode: Mode) -> (&'static str, String) {
    match mode.is_classic() {
        true => ("players", "1 = 1".into()),
        false => ("standings", format!("variant = '{}'", mode.name())),
    }
}

/// Adds a game to the standing of a player who exists, and whose row is locked.
pub(super) async fn count(
    session: &mut Session<'_>,
    mode: Mode,
    tally: &Tally<'_>,
) -> Result<(), Fault> {
    if !mode.is_classic() {
        let insert = query(
            "INSERT INTO standings (id, variant, rating) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
        );
        session.run(insert.bind(tally.player).bind(mode.name()).bind(Player::FIRST_RATING)).await?;
    }
    let (table, of_mode) = place(mode);
    let update = query(AssertSqlSafe(format!(
        "UPDATE {table} SET
            games = games + 1, wins = wins + $2,
            landlord_games = landlord_games + $3, landlord_wins = landlord_wins + $2 * $3,
            score = score + $4, rating = rating + $5, bombs = bombs + $6, springs = springs + $7,
            streak = (streak + 1) * $2,
            best_streak = CASE WHEN streak = best_streak THEN streak + $2 ELSE best_streak END
         WHERE id = $1 AND {of_mode}"
    )))
    .bind(tally.player)
    .bind(i64::from(tally.won))
    .bind(i64::from(tally.landlord))
    .bind(tally.score)
    .bind(tally.rating_change)
    .bind(tally.bombs as i64)
    .bind(i64::from(tally.spring));
    session.run(update).await.map(drop)
}

impl Store {
    /// A player as they were read from `players`, with their rating in `mode` instead.
    pub(crate) async fn rated(&self, player: Player, mode: Mode) -> Result<Player, Fault> {
        if mode.is_classic() {
            return Ok(player);
        }
        let select = query("SELECT rating, games FROM standings WHERE id = $1 AND variant = $2");
        let select = select.bind(key(player.id())).bind(mode.name());
        let row: Option<(i64, i64)> = self.database.reader().await?.row(select).await?;
        let rating = row.map_or(Player::FIRST_RATING, |(rating, _)| rating);
        Ok(Player::stored(player.id().into(), player.name().into(), rating))
    }

    /// The protocol's stats, and the place on the leaderboard.
    pub(crate) async fn standing(
        &self,
        player: &str,
        mode: Mode,
    ) -> Result<(Value, Option<i64>), Refusal> {
        let (table, of_mode) = place(mode);
        let select = query(AssertSqlSafe(format!(
            "SELECT games, wins, landlord_games, landlord_wins, score, bombs, springs, streak,
                    best_streak, CASE WHEN games > 0 THEN (
                        SELECT COUNT(*) FROM {table}
                        WHERE {of_mode} AND games > 0 AND rating > me.rating
                    ) END
             FROM {table} AS me WHERE id = $1 AND {of_mode}"
        )));
        let row = self.database.reader().await?.row(select.bind(player)).await?;
        let row: (i64, i64, i64, i64, i64, i64, i64, i64, i64, Option<i64>) =
            row.or_else(|| (!mode.is_classic()).then(Default::default)).ok_or(Refusal::BadToken)?;
        let (games, wins, led, led_wins, score, bombs, springs, streak, best_streak, ahead) = row;
        let stats = json!({
            "games": games, "wins": wins, "score": score, "bombs": bombs, "springs": springs,
            "streak": streak, "best_streak": best_streak,
            "landlord": {"games": led, "wins": led_wins},
            "farmer": {"games": games - led, "wins": wins - led_wins},
        });
        Ok((stats, ahead.map(|ahead| ahead + 1)))
    }

    /// Players with equal ratings share a rank.
    pub(crate) async fn leaderboard(&self, mode: Mode) -> Result<Value, Fault> {
        let (table, of_mode) = place(mode);
        let select = query(AssertSqlSafe(format!(
            "SELECT id, (SELECT name FROM players WHERE players.id = ranked.id), rating, games, wins
             FROM {table} AS ranked WHERE {of_mode} AND games > 0 ORDER BY rating DESC, id LIMIT $1"
        )));
        let rows: Vec<(String, String, i64, i64, i64)> =
            self.database.reader().await?.rows(select.bind(LEADERBOARD)).await?;
        let entry = |(id, name, rating, games, wins)| {
            let rank = rows.partition_point(|row| row.2 > rating) + 1;
            let player = Player::stored(id, name, rating);
            json!({"rank": rank, "player": player, "games": games, "wins": wins})
        };
        Ok(rows.iter().cloned().map(entry).collect())
    }
}
