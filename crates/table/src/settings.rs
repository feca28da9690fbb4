//! What the host chooses.

use std::ops::RangeInclusive;

use dizhu_rules::Rules;
use serde::{Deserialize, Serialize};

use crate::{Millis, Refusal};

const CLOCK_SECONDS: RangeInclusive<u16> = 5..=600;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Pace {
    Normal,
    Fast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub rules: Rules,
    /// Seconds for a turn, or 0 for no clock.
    pub clock: u16,
    pub pace: Pace,
    pub counter: bool,
    pub hints: bool,
    pub public: bool,
}

impl Default for Settings {
    fn default() -> Self {
        let rules = Rules::standard();
        Self { rules, clock: 30, pace: Pace::Normal, counter: true, hints: true, public: false }
    }
}

/// The settings that a client wants changed.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Changes {
    rules: Option<Rules>,
    clock: Option<u16>,
    pace: Option<Pace>,
    counter: Option<bool>,
    hints: Option<bool>,
    public: Option<bool>,
}

impl Settings {
    pub(crate) fn with(self, changes: &Changes) -> Result<Self, Refusal> {
        let clock = changes.clock.unwrap_or(self.clock);
        if clock != 0 && !CLOCK_SECONDS.contains(&clock) {
            let (least, most) = CLOCK_SECONDS.into_inner();
            let detail = format!("clock must be {least} to {most} seconds, or 0 for none");
            return Err(Refusal::BadMessage(detail));
        }
        Ok(Self {
            rules: changes.rules.unwrap_or(self.rules),
            clock,
            pace: changes.pace.unwrap_or(self.pace),
            counter: changes.counter.unwrap_or(self.counter),
            hints: changes.hints.unwrap_or(self.hints),
            public: changes.public.unwrap_or(self.public),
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
