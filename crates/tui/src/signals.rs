//! Signals, which wait until the terminal has been put back.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The number of the signal that asked the process to end, or 0.
pub(crate) struct Signals(Arc<AtomicUsize>);

impl Signals {
    pub(crate) fn catch() -> io::Result<Self> {
        let caught = Arc::default();
        #[cfg(unix)]
        {
            use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
            for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
                signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
            }
        }
        Ok(Self(caught))
    }

    pub(crate) fn caught(&self) -> Option<i32> {
        Some(self.0.load(Ordering::SeqCst) as i32).filter(|signal| *signal != 0)
    }

    /// Ends the process as the signal would have, if one came.
    pub(crate) fn obey(self) -> io::Result<()> {
        #[cfg(unix)]
        self.caught().map_or(Ok(()), signal_hook::low_level::emulate_default_handler)?;
        Ok(())
    }
}

/// Does what Ctrl+Z does outside raw mode, and returns when the shell resumes the job.
pub(crate) fn stop_job() -> io::Result<()> {
    #[cfg(unix)]
    rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
    Ok(())
}
