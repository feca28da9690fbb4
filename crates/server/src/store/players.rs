use dizhu_table::{Millis, Player, Refusal};
use serde_json::{Value, json};
use sqlx::SqliteConnection;

use super::{Store, failed};
use crate::clock::now;
use crate::secrets::{TOKEN, hash, random_code};

const LEADERBOARD: i64 = 100;

type PlayerRow = (String, String, i64);

fn player((id, name, rating): PlayerRow) -> Player {
    Player::stored(id, name, rating)
}

/// Returns the token, which is not kept.
async fn issue_token(database: &mut SqliteConnection, player: &str) -> Result<String, Refusal> {
    let token = random_code::<TOKEN>();
    let insert = sqlx::query("INSERT INTO tokens (hash, player, created) VALUES ($1, $2, $3)");
    let insert = insert.bind(hash(&token)).bind(player).bind(now() as i64);
    insert.execute(database).await.map(|_| token).map_err(failed)
}

impl Store {
    /// Returns the player's token.
    pub(crate) async fn add_player(&self, player: &Player) -> Result<String, Refusal> {
        let mut transaction = self.writer.begin().await.map_err(failed)?;
        sqlx::query("INSERT INTO players (id, name, rating, created) VALUES ($1, $2, $3, $4)")
            .bind(player.id())
            .bind(player.name())
            .bind(player.rating())
            .bind(now() as i64)
            .execute(&mut *transaction)
            .await
            .map_err(failed)?;
        let token = issue_token(&mut transaction, player.id()).await?;
        transaction.commit().await.map(|()| token).map_err(failed)
    }

    pub(crate) async fn authenticate(&self, token: &str) -> Result<Player, Refusal> {
        let select = sqlx::query_as(
            "SELECT id, name, rating FROM tokens JOIN players ON id = player WHERE hash = $1",
        );
        let row = select.bind(hash(token)).fetch_optional(&self.readers).await.map_err(failed)?;
        row.map(player).ok_or(Refusal::BadToken)
    }

    pub(crate) async fn player(&self, id: &str) -> Result<Player, Refusal> {
        let select = sqlx::query_as("SELECT id, name, rating FROM players WHERE id = $1");
        select.bind(id).fetch_one(&self.readers).await.map(player).map_err(failed)
    }

    pub(crate) async fn rename(&self, player: &Player) -> Result<(), Refusal> {
        let update = sqlx::query("UPDATE players SET name = $2 WHERE id = $1");
        let update = update.bind(player.id()).bind(player.name());
        update.execute(&self.writer).await.map(drop).map_err(failed)
    }

    /// A player has one transfer at most, so this cancels any before it.
    pub(crate) async fn offer_transfer(
        &self,
        player: &str,
        code: &str,
        expires: Millis,
    ) -> Result<(), Refusal> {
        let insert = sqlx::query(
            "INSERT INTO transfers (player, hash, expires) VALUES ($1, $2, $3)
             ON CONFLICT (player) DO UPDATE SET hash = $2, expires = $3",
        );
        let insert = insert.bind(player).bind(hash(code)).bind(expires as i64);
        insert.execute(&self.writer).await.map(drop).map_err(failed)
    }

    /// Uses up a transfer, and returns a new token for its player.
    pub(crate) async fn take_transfer(&self, code: &str) -> Result<String, Refusal> {
        let mut transaction = self.writer.begin().await.map_err(failed)?;
        let delete = "DELETE FROM transfers WHERE hash = $1 AND expires > $2 RETURNING player";
        let delete = sqlx::query_scalar(delete).bind(hash(code)).bind(now() as i64);
        let mut players: Vec<String> = delete.fetch_all(&mut *transaction).await.map_err(failed)?;
        let player = players.pop().ok_or(Refusal::BadTransfer)?;
        let token = issue_token(&mut transaction, &player).await?;
        transaction.commit().await.map(|()| token).map_err(failed)
    }

    /// The protocol's stats, and the place on the leaderboard.
    pub(crate) async fn standing(&self, player: &str) -> Result<(Value, Option<i64>), Refusal> {
        let row: (i64, i64, i64, i64, i64, i64, i64, i64, i64, i64) = sqlx::query_as(
            "SELECT games, wins, landlord_games, landlord_wins, score, bombs, springs, streak,
                    best_streak, (SELECT COUNT(*) FROM players WHERE games > 0 AND rating > me.rating)
             FROM players AS me WHERE id = $1",
        )
        .bind(player)
        .fetch_one(&self.readers)
        .await
        .map_err(failed)?;
        let (games, wins, led, led_wins, score, bombs, springs, streak, best_streak, ahead) = row;
        let stats = json!({
            "games": games, "wins": wins, "score": score, "bombs": bombs, "springs": springs,
            "streak": streak, "best_streak": best_streak,
            "landlord": {"games": led, "wins": led_wins},
            "farmer": {"games": games - led, "wins": wins - led_wins},
        });
        Ok((stats, (games > 0).then_some(ahead + 1)))
    }

    /// Players with equal ratings share a rank.
    pub(crate) async fn leaderboard(&self) -> Result<Value, Refusal> {
        let rows: Vec<(String, String, i64, i64, i64)> = sqlx::query_as(
            "SELECT id, name, rating, games, wins FROM players WHERE games > 0
             ORDER BY rating DESC, id LIMIT $1",
        )
        .bind(LEADERBOARD)
        .fetch_all(&self.readers)
        .await
        .map_err(failed)?;
        let entry = |(id, name, rating, games, wins)| {
            let rank = rows.partition_point(|row| row.2 > rating) + 1;
            json!({"rank": rank, "player": player((id, name, rating)), "games": games, "wins": wins})
        };
        Ok(rows.iter().cloned().map(entry).collect())
    }
}
