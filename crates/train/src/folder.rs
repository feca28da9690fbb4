//! The folder that holds a run.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::TrainError;

pub(crate) const WEIGHTS: &str = "weights.safetensors";
pub(crate) const CHECKPOINT: &str = "checkpoint.safetensors";
pub(crate) const LOG: &str = "log.csv";
pub(crate) const CURVE: &str = "curve.svg";
const LOCK: &str = ".lock";

/// Well above the checkpoint of the widest network.
const MAX_FILE_BYTES: u64 = 1 << 30;

pub(crate) struct Folder {
    path: PathBuf,
    /// The system lets go of the lock however the process ends.
    _lock: File,
}

impl Folder {
    pub(crate) fn open(path: &Path) -> Result<Self, TrainError> {
        fs::create_dir_all(path).map_err(TrainError::file(path))?;
        let lock = File::create(path.join(LOCK)).map_err(TrainError::file(path))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => Err(TrainError::Busy(path.into())),
            // Some network file systems have no locks, which is no reason not to train.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Self { path: path.into(), _lock: lock }),
        }
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    /// The file's bytes, if it exists.
    pub(crate) fn read(&self, name: &str) -> Result<Option<Vec<u8>>, TrainError> {
        let path = self.path(name);
        let read = match fs::metadata(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            Ok(metadata) if metadata.len() > MAX_FILE_BYTES => {
                Err(io::ErrorKind::FileTooLarge.into())
            }
            _ => fs::read(&path),
        };
        read.map(Some).map_err(TrainError::file(&path))
    }

    /// Replaces a file all at once, so that a kill or a power cut leaves the old one or the new.
    pub(crate) fn write(&self, name: &str, bytes: &[u8]) -> Result<(), TrainError> {
        let (path, draft) = (self.path(name), self.path(&format!(".{name}.draft")));
        let write = || {
            let mut file = File::create(&draft)?;
            file.write_all(bytes)?;
            file.sync_all()?;
            drop(file);
            fs::rename(&draft, &path)
        };
        write().map_err(TrainError::file(&path))
    }
}
