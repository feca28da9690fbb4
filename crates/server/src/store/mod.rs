//! The database. Its SQL keeps to what SQLite and PostgreSQL share.

mod games;
mod imports;
mod pages;
mod players;
mod puzzles;
mod rooms;

use std::fs::{DirBuilder, File, TryLockError};
use std::io;
use std::path::Path;
use std::time::Duration;

use dizhu_table::Refusal;
use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{SqlSafeStr, SqlitePool};

pub(crate) use self::pages::Cursor;
use crate::StartError;

/// In order. One that has been released never changes.
const MIGRATIONS: [(&str, &str); 2] = [
    ("players, rooms and games", include_str!("../../migrations/0001_players_rooms_games.sql")),
    ("imports and puzzles", include_str!("../../migrations/0002_imports_puzzles.sql")),
];

const READERS: u32 = 3;

pub(crate) struct Store {
    /// One connection: SQLite has one writer at a time, and a queue is fairer than its retries.
    writer: SqlitePool,
    readers: SqlitePool,
    /// Two servers on one database would each think that it owned every room.
    _lock: File,
}

impl Store {
    /// Also returns the code and the saved state of each open room.
    pub(crate) async fn open(folder: &Path) -> Result<(Self, Vec<(String, String)>), StartError> {
        let _lock = claim(folder)?;
        let path = folder.join("dizhu.sqlite");
        touch(&path).map_err(|error| StartError::Database(path.clone(), error.to_string()))?;
        // A commit is with the operating system before it returns, so it survives the process.
        // To survive a power cut too, every move on the server would queue for the disk.
        let options = SqliteConnectOptions::new()
            .filename(&path)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Normal)
            .busy_timeout(Duration::from_secs(1));
        let pool = |size| {
            let pool = SqlitePoolOptions::new().max_connections(size).test_before_acquire(false);
            pool.acquire_timeout(Duration::from_secs(5)).connect_lazy_with(options.clone())
        };
        let store = Self { writer: pool(1), readers: pool(READERS), _lock };
        let rooms = async {
            migrator().run(&store.writer).await?;
            Ok(sqlx::query_as("SELECT code, state FROM rooms").fetch_all(&store.writer).await?)
        };
        match rooms.await {
            Ok(rooms) => Ok((store, rooms)),
            Err(MigrateError::VersionMissing(_)) => Err(StartError::NewerDatabase(path)),
            Err(MigrateError::Execute(error)) => Err(StartError::Database(path, error.to_string())),
            Err(error) => Err(StartError::Database(path, error.to_string())),
        }
    }

    pub(crate) async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }
}

/// Makes the folder, private because the database holds hidden cards, and locks it.
fn claim(folder: &Path) -> Result<File, StartError> {
    let unusable = |error| StartError::Folder(folder.into(), error);
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder).map_err(unusable)?;
    let lock = File::create(folder.join("dizhu.lock")).map_err(unusable)?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => Err(StartError::FolderInUse(folder.into())),
        Err(TryLockError::Error(error)) => Err(unusable(error)),
    }
}

/// Makes the file private too, since the folder may have been there already. This also finds one
/// that cannot be written, which SQLite would open for reading without a word.
fn touch(database: &Path) -> io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.append(true).create(true).open(database).map(drop)
}

fn migrator() -> Migrator {
    let migration = |(version, (about, sql)): (i64, (&'static str, &str))| {
        // A checkout on Windows may change the line ends, and the checksum must not follow.
        let sql = sqlx::AssertSqlSafe(sql.replace("\r\n", "\n")).into_sql_str();
        Migration::new(version, about.into(), MigrationType::Simple, sql, false)
    };
    Migrator::with_migrations((1..).zip(MIGRATIONS).map(migration).collect())
}

/// The operator is told the cause, and the player only that it failed.
fn failed(error: impl std::fmt::Display) -> Refusal {
    tracing::error!(%error, "the database failed");
    Refusal::Storage
}
