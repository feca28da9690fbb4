//! The precision of the networks' numbers in JSON.

use serde::{Serialize, Serializer};

/// More digits than these would be noise, and would differ between SIMD paths.
pub fn rounded(number: f32) -> f64 {
    (f64::from(number) * 1e4).round() / 1e4
}

pub(crate) fn serialize<S: Serializer>(number: &f32, to: S) -> Result<S::Ok, S::Error> {
    rounded(*number).serialize(to)
}
