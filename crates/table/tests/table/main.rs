//! A table under a clock that the tests turn by hand.

mod chance;
mod clock;
mod games;
mod options;
mod seats;
mod sitting;
mod study;
