use dizhu_table::Refusal;
use dizhu_table::study::Past;
use serde_json::Value;
use sqlx::query;

use super::connections::Query;
use super::pages::{Cursor, PAGE, Page, with_field};
use super::{Fault, Store, key};
use crate::clock::date;

/// In milliseconds. A game that the server played by itself is nobody's to delete.
const REMATCH_KEPT: i64 = 30 * 24 * 3600 * 1000;

/// An id that is taken keeps what it has.
fn insert(id: &str, player: Option<&str>, time: i64, game: &Past) -> Query {
    let insert = query(
        "INSERT INTO imports (id, player, created, summary, record)
         VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING",
    );
    let insert = insert.bind(id).bind(player).bind(time);
    insert.bind(game.summary(id).to_string()).bind(game.record().to_json())
}

impl Store {
    /// Stores all of the games under their ids, or none.
    pub(crate) async fn add_imports(
        &self,
        player: &str,
        games: &[(String, Past)],
    ) -> Result<(), Refusal> {
        let mut session = self.begin_for(player).await?;
        // The list is newest first, and a file's games should stand there in the file's order.
        for (time, (id, game)) in (date() as i64..).zip(games.iter().rev()) {
            session.run(insert(id, Some(player), time, game)).await?;
        }
        Ok(session.commit().await?)
    }

    pub(crate) async fn add_rematch(&self, id: &str, game: &Past) -> Result<(), Fault> {
        let (mut session, time) = (self.database.writer().await?, date() as i64);
        let expire = query("DELETE FROM imports WHERE player IS NULL AND created < $1");
        session.run(expire.bind(time - REMATCH_KEPT)).await?;
        session.run(insert(id, None, time, game)).await.map(drop)
    }

    /// A game that is over, whether it was played here or imported. No hand in play is in either table.
    pub(crate) async fn past(&self, id: &str) -> Result<Past, Refusal> {
        let select = query(
            "SELECT record, summary FROM games WHERE id = $1
             UNION ALL SELECT record, NULL FROM imports WHERE id = $1",
        );
        let found = self.database.reader().await?.row(select.bind(key(id))).await?;
        let (record, finished): (String, Option<String>) = found.ok_or(Refusal::NotFound)?;
        Ok(Past::restore(&record, finished.as_deref()).map_err(Fault::from)?)
    }

    pub(crate) async fn imports_of(&self, player: &str, before: Cursor) -> Result<Page, Fault> {
        let select = query(
            "SELECT created, id, summary FROM imports WHERE player = $1 AND (created, id) < ($2, $3)
             ORDER BY created DESC, id DESC LIMIT $4",
        );
        let select = select.bind(player).bind(before.time).bind(before.game).bind(PAGE as i64 + 1);
        let rows: Vec<(i64, String, String)> = self.database.reader().await?.rows(select).await?;
        Page::of(rows.into_iter().map(|(time, game, summary)| {
            Ok((Cursor { time, game }, with_field(&summary, "imported", Value::from(time))?))
        }))
    }
}
