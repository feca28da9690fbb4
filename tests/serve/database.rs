//! A server's database, behind its back.
//!
//! With `DIZHU_TEST_POSTGRES` set to a URL, each [`new_folder`] stands for a new schema there, so
//! the same tests run on both databases.

use std::path::{Path, PathBuf};
use std::{env, fs};

use sqlx::{AnyConnection, AssertSqlSafe, Connection};
use tempfile::TempDir;
use tokio::runtime::{Builder, Runtime};

const URL_FILE: &str = "postgres-url";

pub(crate) fn database_file(folder: &TempDir) -> PathBuf {
    folder.path().join("dizhu.sqlite")
}

/// For an empty database of whichever kind is being tested.
pub(crate) fn new_folder() -> TempDir {
    match env::var_os("DIZHU_TEST_POSTGRES") {
        Some(_) => folder_for(&new_postgres()),
        None => TempDir::new().unwrap(),
    }
}

/// A folder that stands for a PostgreSQL database.
pub(crate) fn folder_for(url: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join(URL_FILE), url).unwrap();
    folder
}

pub(crate) fn postgres_url(folder: &Path) -> Option<String> {
    fs::read_to_string(folder.join(URL_FILE)).ok()
}

/// The URL of an empty database.
pub(crate) fn new_postgres() -> String {
    let url = env::var("DIZHU_TEST_POSTGRES").expect(".ci/postgres sets DIZHU_TEST_POSTGRES");
    let schema = format!("test_{}", getrandom::u64().unwrap());
    Database::connect(&url).run(&format!("CREATE SCHEMA {schema}"), &[]);
    format!("{url}{}options[search_path]={schema}", if url.contains('?') { '&' } else { '?' })
}

pub(crate) struct Database(AnyConnection, Runtime);

impl Database {
    pub(crate) fn open(folder: &TempDir) -> Self {
        let sqlite = || {
            let path = database_file(folder).display().to_string();
            format!("sqlite:{}", path.bytes().map(|it| format!("%{it:02X}")).collect::<String>())
        };
        Self::connect(&postgres_url(folder.path()).unwrap_or_else(sqlite))
    }

    fn connect(url: &str) -> Self {
        sqlx::any::install_default_drivers();
        let runtime = Builder::new_current_thread().enable_all().build().unwrap();
        Self(runtime.block_on(AnyConnection::connect(url)).unwrap(), runtime)
    }

    pub(crate) fn run(&mut self, sql: &str, values: &[&str]) {
        self.texts(sql, values);
    }

    /// The first column of each row.
    pub(crate) fn texts(&mut self, sql: &str, values: &[&str]) -> Vec<String> {
        let query = sqlx::query_scalar(AssertSqlSafe(sql));
        let query = values.iter().fold(query, |query, value| query.bind(*value));
        self.1.block_on(query.fetch_all(&mut self.0)).unwrap()
    }

    pub(crate) fn count(&mut self, rows: &str) -> usize {
        let select = format!("SELECT CAST(COUNT(*) AS TEXT) FROM {rows}");
        self.texts(&select, &[])[0].parse().unwrap()
    }

    pub(crate) fn close(self) {
        self.1.block_on(self.0.close()).unwrap();
    }
}
