use dizhu_table::{Finished, Refusal, Table};

use super::{Store, failed, games};

impl Store {
    pub(crate) async fn add_room(&self, code: &str, table: &Table) -> Result<(), Refusal> {
        let insert = sqlx::query("INSERT INTO rooms (code, state) VALUES ($1, $2)");
        insert.bind(code).bind(table.save()).execute(&self.writer).await.map(drop).map_err(failed)
    }

    /// The game that the table has just finished, if any, is stored with it or not at all.
    pub(crate) async fn save_room(
        &self,
        code: &str,
        table: &Table,
        finished: Option<&Finished>,
    ) -> Result<(), Refusal> {
        let update = sqlx::query("UPDATE rooms SET state = $2 WHERE code = $1");
        let update = update.bind(code).bind(table.save());
        let Some(game) = finished else {
            return update.execute(&self.writer).await.map(drop).map_err(failed);
        };
        let mut transaction = self.writer.begin().await.map_err(failed)?;
        update.execute(&mut *transaction).await.map_err(failed)?;
        games::add(&mut transaction, game).await?;
        transaction.commit().await.map_err(failed)
    }

    pub(crate) async fn remove_room(&self, code: &str) -> Result<(), Refusal> {
        let delete = sqlx::query("DELETE FROM rooms WHERE code = $1").bind(code);
        delete.execute(&self.writer).await.map(drop).map_err(failed)
    }
}
