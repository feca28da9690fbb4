use std::io;
use std::path::{Path, PathBuf};

/// Why training could not start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TrainError {
    /// An option is out of range.
    #[error("{0}")]
    BadOption(String),
    /// An option differs from the run that the folder holds.
    #[error(
        "the run in this folder has the {option} {saved}, not {asked}: leave that option out, or use another folder"
    )]
    OtherRun {
        /// Which option.
        option: &'static str,
        /// What the run has.
        saved: String,
        /// What was asked for.
        asked: String,
    },
    /// Another process is training in the folder.
    #[error("another run is using {}", .0.display())]
    Busy(PathBuf),
    /// The checkpoint cannot be resumed. It has been left as it is.
    #[error("cannot resume from {}: {reason}", path.display())]
    BadCheckpoint {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// A file could not be read or written.
    #[error("cannot use {}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// The threads could not be started, or the match that measures progress failed.
    #[error(transparent)]
    Other(Box<dyn std::error::Error + Send + Sync>),
}

impl TrainError {
    pub(crate) fn file(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::File { path: path.into(), source }
    }

    pub(crate) fn other(error: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self::Other(error.into())
    }
}
