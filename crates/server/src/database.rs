//! Where players, rooms and games are kept.

use std::fmt;
use std::path::{Path, PathBuf};

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use sqlx::any::AnyConnectOptions;
use sqlx::postgres::PgConnectOptions;

use crate::StartError;

/// A folder with a SQLite file in it, or a PostgreSQL database. It never prints a password.
#[derive(Clone)]
pub struct Database(Place);

#[derive(Clone)]
enum Place {
    Folder(PathBuf),
    Postgres(Box<AnyConnectOptions>),
}

impl Database {
    /// SQLite, for one server.
    pub fn folder(path: impl Into<PathBuf>) -> Self {
        Self(Place::Folder(path.into()))
    }

    /// PostgreSQL, which several servers may share: `postgres://user:password@host:port/name`.
    pub fn postgres(url: &str) -> Result<Self, StartError> {
        let url = url.trim();
        let (scheme, rest) = url.split_once("://").ok_or(StartError::DatabaseUrl)?;
        // A password with a bare / ? or # in it would be read as a host and a name, and printed.
        let after_host = rest.find(['/', '?', '#']).map_or("", |start| &rest[start..]);
        let is_postgres = matches!(scheme, "postgres" | "postgresql");
        if !is_postgres || after_host.contains('@') || url.parse::<PgConnectOptions>().is_err() {
            return Err(StartError::DatabaseUrl);
        }
        let options = url.parse().map_err(|_| StartError::DatabaseUrl)?;
        Ok(Self(Place::Postgres(Box::new(options))))
    }

    /// Whether other servers may be using it.
    pub(crate) fn is_shared(&self) -> bool {
        self.path().is_none()
    }

    /// The folder, if this is one.
    pub(crate) fn path(&self) -> Option<&Path> {
        match &self.0 {
            Place::Folder(path) => Some(path),
            Place::Postgres(_) => None,
        }
    }

    pub(crate) fn file(&self) -> Option<PathBuf> {
        self.path().map(|folder| folder.join("dizhu.sqlite"))
    }

    pub(crate) fn options(&self, read_only: bool) -> Result<AnyConnectOptions, sqlx::Error> {
        if let Place::Postgres(options) = &self.0 {
            return Ok(*options.clone());
        }
        let file = std::path::absolute(self.file().unwrap_or_default())?;
        let file = percent_encode(file.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC);
        format!("sqlite:{file}?mode={}", if read_only { "ro" } else { "rw" }).parse()
    }
}

impl fmt::Display for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Place::Folder(path) => path.display().fmt(f),
            Place::Postgres(options) => {
                let url = &options.database_url;
                let port = url.port().map(|port| format!(":{port}")).unwrap_or_default();
                write!(f, "postgres://{}{port}{}", url.host_str().unwrap_or(""), url.path())
            }
        }
    }
}

impl fmt::Debug for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Database({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_is_never_printed() {
        for url in [
            "postgres://ann:hunter2@db.test:5433/cards",
            " postgresql://ann:hun@ter2@db.test:5433/cards\n",
            "postgres://db.test:5433/cards?password=hunter2",
        ] {
            let printed = format!("{:?}", Database::postgres(url).unwrap());
            assert_eq!(printed, "Database(postgres://db.test:5433/cards)");
        }
        for url in [
            "postgres://ann:12/hunter2@db.test/cards",
            "postgres://ann:#hunter2@db.test/cards",
            "postgres://ann:hunter2@db.test/cards?sslmode=perhaps",
            "mysql://ann:hunter2@db.test/cards",
            "",
        ] {
            assert!(matches!(Database::postgres(url), Err(StartError::DatabaseUrl)), "{url}");
        }
    }
}
