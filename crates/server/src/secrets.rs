//! Codes and tokens that cannot be guessed.

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use sha2::{Digest, Sha256};

/// Crockford's base 32, which has no letters that can be misread. Each symbol is five bits.
const SYMBOLS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";

pub(crate) const ROOM_CODE: usize = 8;
pub(crate) const TRANSFER_CODE: usize = 12;
pub(crate) const ID: usize = 16;
pub(crate) const TOKEN: usize = 40;

fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the operating system has a source of randomness");
    bytes
}

pub(crate) fn random_number() -> u64 {
    u64::from_le_bytes(random_bytes())
}

pub(crate) fn random_code<const LENGTH: usize>() -> String {
    random_bytes::<LENGTH>().into_iter().map(symbol).collect()
}

/// An id that only somebody who knows all of `source` can work out.
pub(crate) fn derived_id(source: &str) -> String {
    Sha256::digest(source).into_iter().take(ID).map(symbol).collect()
}

fn symbol(byte: u8) -> char {
    char::from(SYMBOLS[usize::from(byte) % SYMBOLS.len()])
}

/// A code as it was issued, from the code as somebody typed or pasted it.
pub(crate) fn read_code(typed: &str) -> String {
    let half_width = |c: char| match c {
        '！'..='～' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        _ => c,
    };
    let symbol = |c: char| match c.to_ascii_uppercase() {
        'O' => '0',
        'I' | 'L' => '1',
        other => other,
    };
    typed.chars().map(half_width).filter(char::is_ascii_alphanumeric).map(symbol).collect()
}

/// What is stored in a secret's place. Secrets are long and random, so no salt is needed.
pub(crate) fn hash(secret: &str) -> String {
    BASE64_STANDARD_NO_PAD.encode(Sha256::digest(secret))
}
