//! The full-screen client in a pseudo-terminal.

mod console;
mod joining;
mod relay;
mod restoring;
