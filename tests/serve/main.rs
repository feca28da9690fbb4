//! `dizhu serve` as a process, over real sockets on loopback.

mod engine;
mod faults;
mod guards;
mod hidden;
mod limits;
mod people;
mod process;
mod socket;
mod starting;
mod study;
#[cfg(unix)]
mod terminal;
