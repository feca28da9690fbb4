//! Deleting a player or a room, and leaving word of it for the servers.

use dizhu_table::Player;
use sqlx::query;

use super::connections::Session;
use super::{Fault, Store, games, key};

/// In each transaction, for which the moves on SQLite wait.
const GAMES_AT_ONCE: i64 = 20;

impl Store {
    /// `false` if there is no such player. Their tokens go last, so if this fails they can ask again.
    pub(crate) async fn remove_player(&self, id: &str) -> Result<bool, Fault> {
        loop {
            let mut session = self.database.writer().await?;
            session.begin().await?;
            // This also locks the row, so that no game is added to theirs meanwhile.
            let rename = query("UPDATE players SET name = $2 WHERE id = $1");
            if session.run(rename.bind(key(id)).bind(Player::NO_NAME)).await? == 0 {
                return session.commit().await.map(|()| false);
            }
            let select = query("SELECT game FROM appearances WHERE player = $1 LIMIT $2");
            let games = session.texts(select.bind(id).bind(GAMES_AT_ONCE)).await?;
            for game in &games {
                games::erase_player(&mut session, game, id).await?;
            }
            if games.is_empty() {
                session.run(query("DELETE FROM players WHERE id = $1").bind(id)).await?;
                return announce(session, id).await.map(|()| true);
            }
            session.commit().await?;
            self.make_way().await;
        }
    }

    /// A server in another process can only keep trying for SQLite's lock, so it needs a gap.
    async fn make_way(&self) {
        if !self.is_shared() && self.folder_lock.is_none() {
            tokio::time::sleep(std::time::Duration::from_millis(20)).await;
        }
    }

    /// `false` if there is no such room.
    pub(crate) async fn remove_room(&self, code: &str) -> Result<bool, Fault> {
        let mut session = self.database.writer().await?;
        session.begin().await?;
        match session.run(query("DELETE FROM rooms WHERE code = $1").bind(code)).await? {
            0 => session.commit().await.map(|()| false),
            _ => announce(session, code).await.map(|()| true),
        }
    }

    pub(crate) async fn removals(&self) -> Result<Vec<String>, Fault> {
        self.database.reader().await?.texts(query("SELECT id FROM removals")).await
    }

    pub(crate) async fn forget_removal(&self, id: &str) -> Result<(), Fault> {
        let delete = query("DELETE FROM removals WHERE id = $1").bind(id);
        self.database.writer().await?.run(delete).await.map(drop)
    }
}

async fn announce(mut session: Session<'_>, id: &str) -> Result<(), Fault> {
    let insert = query("INSERT INTO removals (id) VALUES ($1) ON CONFLICT DO NOTHING");
    session.run(insert.bind(id)).await?;
    session.commit().await
}
