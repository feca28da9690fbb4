use dizhu_table::{Finished, Refusal};
use serde_json::{Value, json};
use sqlx::SqliteConnection;

use super::{Store, failed};

const PAGE: usize = 20;

/// Stores a game and counts it for its players, unless it is stored already.
pub(super) async fn add(database: &mut SqliteConnection, game: &Finished) -> Result<(), Refusal> {
    let insert = sqlx::query(
        "INSERT INTO games (id, finished, public, summary, record) VALUES ($1, $2, $3, $4, $5)
         ON CONFLICT DO NOTHING",
    )
    .bind(game.id())
    .bind(game.time() as i64)
    .bind(game.is_public())
    .bind(json!(game).to_string())
    .bind(json!(game.record()).to_string());
    if insert.execute(&mut *database).await.map_err(failed)?.rows_affected() == 0 {
        return Ok(());
    }
    for tally in game.tallies() {
        sqlx::query(
            "INSERT INTO appearances (player, finished, game, seat) VALUES ($1, $2, $3, $4)",
        )
        .bind(tally.player)
        .bind(game.time() as i64)
        .bind(game.id())
        .bind(tally.seat.index() as i64)
        .execute(&mut *database)
        .await
        .map_err(failed)?;
        sqlx::query(
            "UPDATE players SET
                games = games + 1, wins = wins + $2,
                landlord_games = landlord_games + $3, landlord_wins = landlord_wins + $2 * $3,
                score = score + $4, rating = rating + $5, bombs = bombs + $6, springs = springs + $7,
                streak = (streak + 1) * $2,
                best_streak = CASE WHEN streak = best_streak THEN streak + $2 ELSE best_streak END
             WHERE id = $1",
        )
        .bind(tally.player)
        .bind(i64::from(tally.won))
        .bind(i64::from(tally.landlord))
        .bind(tally.score)
        .bind(tally.rating_change)
        .bind(tally.bombs as i64)
        .bind(i64::from(tally.spring))
        .execute(&mut *database)
        .await
        .map_err(failed)?;
    }
    Ok(())
}

impl Store {
    /// A finished game with its record.
    pub(crate) async fn game(&self, id: &str) -> Result<Value, Refusal> {
        let select = sqlx::query_as("SELECT summary, record FROM games WHERE id = $1").bind(id);
        let found = select.fetch_optional(&self.readers).await.map_err(failed)?;
        let (summary, record): (String, String) = found.ok_or(Refusal::NotFound)?;
        with_field(&summary, "record", serde_json::from_str(&record).map_err(failed)?)
    }

    /// A page of a player's games, and the cursor of the next.
    pub(crate) async fn games_of(
        &self,
        player: &str,
        cursor: Option<&str>,
    ) -> Result<(Vec<Value>, Option<String>), Refusal> {
        let read = |cursor: &str| {
            let (time, game) = cursor.split_once('-')?;
            Some((time.parse().ok()?, game.to_owned()))
        };
        let (time, game) = cursor
            .map_or(Some((i64::MAX, String::new())), read)
            .ok_or_else(|| Refusal::BadMessage("before is not a cursor from this server".into()))?;
        let mut rows: Vec<(i64, String, i64, String)> = sqlx::query_as(
            "SELECT appearances.finished, game, seat, summary
             FROM appearances JOIN games ON games.id = game
             WHERE player = $1 AND (appearances.finished, game) < ($2, $3)
             ORDER BY appearances.finished DESC, game DESC LIMIT $4",
        )
        .bind(player)
        .bind(time)
        .bind(game)
        .bind(PAGE as i64 + 1)
        .fetch_all(&self.readers)
        .await
        .map_err(failed)?;
        let more = rows.len() > PAGE;
        rows.truncate(PAGE);
        let next = rows.last().filter(|_| more).map(|(time, game, ..)| format!("{time}-{game}"));
        let games =
            rows.iter().map(|(_, _, seat, summary)| with_field(summary, "seat", json!(seat)));
        Ok((games.collect::<Result<_, _>>()?, next))
    }
}

fn with_field(summary: &str, name: &str, value: Value) -> Result<Value, Refusal> {
    let mut game: serde_json::Map<_, _> = serde_json::from_str(summary).map_err(failed)?;
    game.insert(name.into(), value);
    Ok(game.into())
}
