//! What the host chooses.

use std::ops::RangeInclusive;

use dizhu_rules::Rules;
use serde::{Deserialize, Serialize};

use crate::{Millis, Refusal};

const CLOCK_SECONDS: RangeInclusive<u16> = 5..=600;
const MOST_HANDS: u8 = 99;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Pace {
    Normal,
    Fast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Settings {
    #[cfg_attr(test, ts(type = "Rules"))]
    pub rules: Rules,
    /// Seconds for a turn, or 0 for no clock.
    pub clock: u16,
    pub pace: Pace,
    pub counter: bool,
    pub hints: bool,
    pub public: bool,
    /// How many hands make a series, or 0 to play on without end.
    #[serde(default)]
    pub hands: u8,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            rules: Rules::standard(),
            clock: 30,
            pace: Pace::Normal,
            counter: true,
            hints: true,
            public: false,
            hands: 0,
        }
    }
}

/// The settings that a client wants changed.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, ts(optional_fields))]
pub(crate) struct Changes {
    #[cfg_attr(test, ts(type = "Rules", optional))]
    rules: Option<Rules>,
    clock: Option<u16>,
    pace: Option<Pace>,
    counter: Option<bool>,
    hints: Option<bool>,
    public: Option<bool>,
    hands: Option<u8>,
}

impl Settings {
    pub(crate) fn with(self, changes: &Changes) -> Result<Self, Refusal> {
        let clock = changes.clock.unwrap_or(self.clock);
        if clock != 0 && !CLOCK_SECONDS.contains(&clock) {
            let (least, most) = CLOCK_SECONDS.into_inner();
            let detail = format!("clock must be {least} to {most} seconds, or 0 for none");
            return Err(Refusal::BadMessage(detail));
        }
        let hands = changes.hands.unwrap_or(self.hands);
        if hands > MOST_HANDS {
            let detail = format!("hands must be 1 to {MOST_HANDS}, or 0 for no end");
            return Err(Refusal::BadMessage(detail));
        }
        Ok(Self {
            rules: changes.rules.unwrap_or(self.rules),
            clock,
            pace: changes.pace.unwrap_or(self.pace),
            counter: changes.counter.unwrap_or(self.counter),
            hints: changes.hints.unwrap_or(self.hints),
            public: changes.public.unwrap_or(self.public),
            hands,
        })
    }

    pub(crate) fn turn_time(self) -> Option<Millis> {
        (self.clock > 0).then(|| Millis::from(self.clock) * 1000)
    }
}

/// The preset that these rules are, if any.
pub(crate) fn preset_of(rules: &Rules) -> Option<&'static str> {
    Rules::presets().find(|(_, preset)| preset == rules).map(|(name, _)| name)
}
