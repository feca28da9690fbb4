//! The general stakes and settlement. Their JSON has all the fields of the classic ones, and more.

use std::num::NonZeroU32;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::variant::{
    BySeat, Cause, CauseKind, DealError, Factor, Seat, Settlement, Stakes, Variant,
};
use crate::{Bid, Side, Spring};

/// What a classic one lacks is optional, and what follows from the rest is only written.
#[derive(Serialize, Deserialize)]
struct StakesFields {
    bid: Bid,
    robs: u8,
    doubled: BySeat<bool>,
    redoubled: bool,
    open_hand: bool,
    bombs: u8,
    spring: Option<Spring>,
    cap: Option<NonZeroU32>,
    #[serde(default)]
    variant: Variant,
    landlord: Option<Seat>,
    factors: Option<BySeat<Factor>>,
    kitty_bonus: Option<u32>,
    bomb_factor: Option<u32>,
    #[serde(skip_deserializing)]
    base: u32,
    #[serde(skip_deserializing)]
    multiplier: u32,
    #[serde(skip_deserializing)]
    causes: Vec<Cause>,
}

impl Serialize for Stakes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = StakesFields {
            bid: self.bid,
            robs: self.robs,
            doubled: self.doubled,
            redoubled: self.redoubled,
            open_hand: self.open_hand,
            bombs: self.bombs,
            spring: self.spring,
            cap: self.cap,
            variant: self.variant,
            landlord: self.landlord,
            factors: Some(self.factors),
            kitty_bonus: Some(self.kitty_bonus),
            bomb_factor: Some(self.bomb_factor),
            base: self.base(),
            multiplier: self.multiplier(),
            causes: self.causes(),
        };
        fields.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Stakes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let fields = StakesFields::deserialize(deserializer)?;
        let seats = fields.variant.seats().len();
        let factors = fields.factors.unwrap_or(BySeat::new(fields.variant));
        if fields.doubled.values().len() != seats || factors.values().len() != seats {
            return Err(D::Error::custom("`doubled` and `factors` have an entry for each seat"));
        }
        if let Some(landlord) = fields.landlord.filter(|seat| seat.index() >= seats) {
            return Err(D::Error::custom(DealError::NoSuchSeat(landlord)));
        }
        Ok(Self {
            variant: fields.variant,
            landlord: fields.landlord,
            bid: fields.bid,
            robs: fields.robs,
            doubled: fields.doubled,
            redoubled: fields.redoubled,
            factors,
            kitty_bonus: fields.kitty_bonus.unwrap_or(1),
            open_hand: fields.open_hand,
            bombs: fields.bombs,
            bomb_factor: fields.bomb_factor.unwrap_or(2u32.saturating_pow(fields.bombs.into())),
            spring: fields.spring,
            cap: fields.cap,
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Cause")]
pub(super) struct CauseTwin {
    kind: CauseKind,
    count: u8,
    factor: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Settlement")]
pub(super) struct SettlementTwin {
    winner: Option<Side>,
    stakes: Stakes,
    scores: BySeat<i64>,
}
