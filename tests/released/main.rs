//! Uses every public item of each release as that release declared it. The test is that this compiles.
//!
//! `generate.py` writes a release's module once, and it is never edited. If one fails to compile,
//! so would somebody's program: put the item back as it was, and add the new one beside it.

#![allow(
    dead_code,
    deprecated,
    irrefutable_let_patterns,
    unused_imports,
    unused_parens,
    clippy::all
)]

#[rustfmt::skip]
mod v0_1;
