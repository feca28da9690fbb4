//! Copying a whole database into another, of either kind.

use futures_util::TryStreamExt;
use sqlx::any::AnyRow;
use sqlx::{AssertSqlSafe, Column, Row, ValueRef, query};

use super::connections::Session;
use super::schema::TABLES;
use super::{Fault, Store, placeholders};

const ROWS_AT_ONCE: usize = 50;

impl Store {
    /// Copies all that there was at one moment, or nothing. `false` if `target` is in use already.
    pub(crate) async fn copy_to(&self, target: &Self) -> Result<bool, Fault> {
        let (mut from, mut to) = (self.database.reader().await?, target.database.writer().await?);
        from.begin().await?;
        if self.is_shared() {
            from.run(query("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")).await?;
        }
        to.begin().await?;
        for table in TABLES {
            let any = query(AssertSqlSafe(format!("SELECT 'row' FROM {table} LIMIT 1")));
            if !to.texts(any).await?.is_empty() {
                return to.commit().await.map(|()| false);
            }
        }
        for table in TABLES {
            copy_table(&mut from, &mut to, table).await?;
        }
        // The leases were on the original's rooms.
        to.run(query("DELETE FROM servers")).await?;
        if target.is_shared() {
            to.run(query(AssertSqlSafe(format!("ANALYZE {}", TABLES.join(", "))))).await?;
        }
        from.commit().await?;
        to.commit().await.map(|()| true)
    }

    /// How many players, finished games and open rooms there are.
    pub(crate) async fn census(&self) -> Result<(i64, i64, i64), Fault> {
        let select = query(
            "SELECT (SELECT COUNT(*) FROM players), (SELECT COUNT(*) FROM games),
                    (SELECT COUNT(*) FROM rooms)",
        );
        Ok(self.database.reader().await?.row(select).await?.unwrap_or_default())
    }
}

async fn copy_table(
    from: &mut Session<'_>,
    to: &mut Session<'_>,
    table: &str,
) -> Result<(), Fault> {
    // A deleted row can linger in a file, so the servers' secrets are never written.
    let columns = if table == "servers" { "id, '' AS address, '' AS secret, expires" } else { "*" };
    let select = query(AssertSqlSafe(format!("SELECT {columns} FROM {table}")));
    let rows = from.connection()?.rows(select);
    let mut batches = rows.try_chunks(ROWS_AT_ONCE).map_err(|error| error.1);
    while let Some(batch) = batches.try_next().await? {
        insert(to, table, batch).await?;
    }
    Ok(())
}

/// Every column is text or a whole number, and only text may be null.
async fn insert(to: &mut Session<'_>, table: &str, rows: Vec<AnyRow>) -> Result<(), Fault> {
    let quoted = |name: &str| format!("\"{}\"", name.replace('"', "\"\""));
    let columns: Vec<_> = rows[0].columns().iter().map(|column| quoted(column.name())).collect();
    let values = placeholders(rows.len(), columns.len());
    let sql = format!("INSERT INTO {table} ({}) VALUES {values}", columns.join(", "));
    let mut insert = query(AssertSqlSafe(sql));
    for row in &rows {
        for index in 0..columns.len() {
            insert = match row.try_get_raw(index)?.type_info().kind().is_integer() {
                true => insert.bind(row.try_get::<i64, _>(index)?),
                false => insert.bind(row.try_get::<Option<String>, _>(index)?),
            };
        }
    }
    to.run(insert).await.map(drop)
}
