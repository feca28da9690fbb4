use dizhu_table::Refusal;
use dizhu_table::study::Past;
use serde_json::{Value, json};

use super::pages::{Cursor, PAGE, Page, with_field};
use super::{Store, failed};
use crate::clock::now;

impl Store {
    /// Stores all of the games under their ids, or none. An id that is taken keeps what it has.
    pub(crate) async fn add_imports(
        &self,
        player: Option<&str>,
        games: &[(String, Past)],
    ) -> Result<(), Refusal> {
        let mut transaction = self.writer.begin().await.map_err(failed)?;
        // The list is newest first, and a file's games should stand there in the file's order.
        for (time, (id, game)) in (now() as i64..).zip(games.iter().rev()) {
            let mut summary = game.summary();
            summary["id"] = json!(id);
            sqlx::query(
                "INSERT INTO imports (id, player, created, summary, record)
                 VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING",
            )
            .bind(id)
            .bind(player)
            .bind(time)
            .bind(summary.to_string())
            .bind(game.record().to_json())
            .execute(&mut *transaction)
            .await
            .map_err(failed)?;
        }
        transaction.commit().await.map_err(failed)
    }

    /// A game that is over, whether it was played here or imported. No hand in play is in either table.
    pub(crate) async fn past(&self, id: &str) -> Result<Past, Refusal> {
        let select = sqlx::query_as(
            "SELECT record, summary FROM games WHERE id = $1
             UNION ALL SELECT record, NULL FROM imports WHERE id = $1",
        );
        let found = select.bind(id).fetch_optional(&self.readers).await.map_err(failed)?;
        let (record, finished): (String, Option<String>) = found.ok_or(Refusal::NotFound)?;
        Past::restore(&record, finished.as_deref()).map_err(failed)
    }

    pub(crate) async fn imports_of(&self, player: &str, before: Cursor) -> Result<Page, Refusal> {
        let rows: Vec<(i64, String, String)> = sqlx::query_as(
            "SELECT created, id, summary FROM imports WHERE player = $1 AND (created, id) < ($2, $3)
             ORDER BY created DESC, id DESC LIMIT $4",
        )
        .bind(player)
        .bind(before.time)
        .bind(before.game)
        .bind(PAGE as i64 + 1)
        .fetch_all(&self.readers)
        .await
        .map_err(failed)?;
        Page::of(rows.into_iter().map(|(time, game, summary)| {
            Ok((Cursor { time, game }, with_field(&summary, "imported", Value::from(time))?))
        }))
    }
}
