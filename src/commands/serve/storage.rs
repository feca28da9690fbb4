//! The options that say where the database is.

use std::path::PathBuf;

use anyhow::{Result, bail};
use dizhu_rules::Language;
use dizhu_server::Database;

use crate::options::{InLanguage, data_folder};

#[derive(Default, PartialEq, clap::Args)]
pub(crate) struct Storage {
    /// The folder for players and games [default: the system's data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// A PostgreSQL database to use instead, as postgres://USER:PASSWORD@HOST/NAME
    // Checked after parsing, since clap would quote a wrong one, password and all.
    #[arg(long, value_name = "URL", conflicts_with = "data", hide_short_help = true)]
    database: Option<String>,
}

impl Storage {
    pub(crate) fn folder(data: Option<PathBuf>) -> Self {
        Self { data, database: None }
    }

    pub(crate) fn database(self, language: Language) -> Result<Database> {
        // The two options are easily confused, and a folder's name is printed, password and all.
        let is_url = self.data.as_ref().is_some_and(|it| it.to_string_lossy().contains("://"));
        match self.database {
            None if is_url => bail!(language.pick(
                "--data takes a folder: give a URL to --database",
                "--data 后面应是目录，数据库地址请用 --database",
            )),
            Some(url) => Database::postgres(&url).in_language(language),
            None => data_folder(self.data, language).map(Database::folder),
        }
    }
}
