//! The randomness behind a shuffle, which is the same on every machine and in every release.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::RngCore;

/// The 256 bits that decide a deal.
pub(crate) type Key = [u8; 32];

#[cfg(feature = "os-random")]
pub(crate) fn random_key() -> std::io::Result<Key> {
    let mut key = [0; 32];
    getrandom::fill(&mut key).map_err(|error| std::io::Error::other(error.to_string()))?;
    Ok(key)
}

#[inline]
pub(crate) fn series_key(seed: u64, index: u64) -> Key {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    key[8..16].copy_from_slice(&index.to_le_bytes());
    key
}

/// A uniform number below `bound`, by Lemire's multiply and reject.
#[inline(always)]
pub(crate) fn below(rng: &mut ChaCha8Rng, bound: usize) -> usize {
    let bound = bound as u32;
    loop {
        let product = u64::from(rng.next_u32()) * u64::from(bound);
        let fraction = product as u32;
        if fraction >= bound || fraction >= bound.wrapping_neg() % bound {
            return (product >> 32) as usize;
        }
    }
}
