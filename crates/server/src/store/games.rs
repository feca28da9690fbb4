use dizhu_table::{Finished, Refusal};
use serde_json::{Value, json};
use sqlx::SqliteConnection;

use super::pages::{Cursor, PAGE, Page, with_field};
use super::{Store, failed};

/// How many of the latest games the statistics over time look at.
const RESULTS: usize = 500;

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
        if game.is_practice() {
            continue;
        }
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

    /// A page of a player's games: all of them for the player, and the public ones for others.
    pub(crate) async fn games_of(
        &self,
        player: &str,
        private_too: bool,
        before: Cursor,
    ) -> Result<Page, Refusal> {
        let rows = self.appearances(player, private_too, before, PAGE + 1).await?;
        Page::of(rows.into_iter().map(|(time, game, seat, summary)| {
            Ok((Cursor { time, game }, with_field(&summary, "seat", json!(seat))?))
        }))
    }

    /// The protocol's results, oldest first.
    pub(crate) async fn results_of(&self, player: &str) -> Result<Vec<Value>, Refusal> {
        let rows = self.appearances(player, true, Cursor::read("")?, RESULTS).await?;
        let mut results = Vec::new();
        for (finished, _, seat, summary) in rows.into_iter().rev() {
            let game: Value = serde_json::from_str(&summary).map_err(failed)?;
            let share = &game["seats"][seat as usize];
            results.extend(game["origin"].is_null().then(|| {
                json!({
                    "finished": finished, "landlord": game["landlord"] == seat,
                    "score": share["score"], "rating_change": share["rating_change"],
                })
            }));
        }
        Ok(results)
    }

    /// The time, the id, the player's seat and the summary of each game.
    async fn appearances(
        &self,
        player: &str,
        private_too: bool,
        before: Cursor,
        most: usize,
    ) -> Result<Vec<(i64, String, i64, String)>, Refusal> {
        sqlx::query_as(
            "SELECT appearances.finished, game, seat, summary
             FROM appearances JOIN games ON games.id = game
             WHERE player = $1 AND (appearances.finished, game) < ($2, $3) AND (public OR $4)
             ORDER BY appearances.finished DESC, game DESC LIMIT $5",
        )
        .bind(player)
        .bind(before.time)
        .bind(before.game)
        .bind(private_too)
        .bind(most as i64)
        .fetch_all(&self.readers)
        .await
        .map_err(failed)
    }
}
