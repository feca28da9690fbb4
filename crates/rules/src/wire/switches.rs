//! The one table of the switches' names and values, behind both JSON and the text form.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Auction, Banned, Kind, Rules, ShuttleKickers, SoloCopies};

pub(super) struct Switch {
    pub name: &'static str,
    /// The values that it takes, in English and in Chinese.
    pub takes: (&'static str, &'static str),
    pub get: fn(&Rules) -> Value,
    /// `None` if the value is not one that it takes.
    pub set: fn(&mut Rules, &Value) -> Option<()>,
}

macro_rules! switch {
    ($field:ident) => {
        switch!($field, ("true or false", "true 或 false"), |on| on, Value::as_bool)
    };
    ($field:ident, $takes:expr, $write:expr, $read:expr) => {
        Switch {
            name: stringify!($field),
            takes: $takes,
            get: |rules| json!(($write)(rules.$field)),
            set: |rules, value| ($read)(value).map(|value| rules.$field = value),
        }
    };
}

pub(super) const SWITCHES: &[Switch] = &[
    switch!(solo_copies, ("1 to 4", "1 到 4"), |copies| copies as u8, solo_copies),
    switch!(both_jokers),
    switch!(adjacent_trio),
    switch!(twin_pairs),
    switch!(body_kicker),
    switch!(
        banned,
        ("a list of kinds other than solo, such as trio_pair", "solo 以外的牌型，例如 trio_pair"),
        |banned: Banned| banned.iter().collect::<Vec<_>>(),
        banned
    ),
    switch!(quad_chain_kickers, ("0 to 2", "0 到 2"), |kickers| kickers as u8, shuttle_kickers),
    switch!(
        auction,
        ("points, open, rob, call or none", "points、open、rob、call 或 none"),
        Auction::name,
        |value| Auction::deserialize(value).ok()
    ),
    switch!(draw_first_bidder),
    switch!(forced_landlord),
    switch!(springs),
    switch!(bombs_double),
    switch!(doubling),
    switch!(open_hand),
    switch!(
        cap,
        ("a whole number from 1, or none (null in JSON)", "正整数，或 none（JSON 里写 null）"),
        |cap| cap,
        |value| Option::deserialize(value).ok()
    ),
];

fn solo_copies(value: &Value) -> Option<SoloCopies> {
    let all = [SoloCopies::One, SoloCopies::Two, SoloCopies::Three, SoloCopies::Four];
    all.into_iter().find(|copies| *value == *copies as u8)
}

fn shuttle_kickers(value: &Value) -> Option<ShuttleKickers> {
    let all = [ShuttleKickers::NoShuttles, ShuttleKickers::One, ShuttleKickers::Two];
    all.into_iter().find(|kickers| *value == *kickers as u8)
}

fn banned(value: &Value) -> Option<Banned> {
    Vec::<Kind>::deserialize(value).ok()?.into_iter().try_fold(Banned::NONE, Banned::with)
}
