//! Ctrl-C, for commands that have something to finish or clean up.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};

use anyhow::Result;
use signal_hook::consts::{SIGINT, SIGTERM};

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on Ctrl-C, a plain `kill` or closing the terminal sets this flag instead of ending the
/// process.
pub(crate) fn flag() -> Result<&'static AtomicBool> {
    let catch = |signal| signal_hook::flag::register(signal, Arc::clone(&INTERRUPTED));
    catch(SIGINT)?;
    catch(SIGTERM)?;
    // Catching a hang-up would undo `nohup`, which always takes both outputs off the terminal.
    #[cfg(unix)]
    {
        use std::io::{self, IsTerminal};
        if io::stdout().is_terminal() || io::stderr().is_terminal() {
            catch(signal_hook::consts::SIGHUP)?;
        }
    }
    Ok(&INTERRUPTED)
}
