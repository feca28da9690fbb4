//! A table under a clock that the tests turn by hand.

mod clock;
mod formats;
mod games;
mod options;
mod order;
mod seats;
mod series;
mod simulation;
mod sitting;
mod study;
