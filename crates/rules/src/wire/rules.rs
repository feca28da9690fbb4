//! Rules as JSON and as one line of text.

use std::fmt;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::switches::{SWITCHES, Switch};
use crate::language::english_error;
use crate::notation::typed::{excerpt, fold, yes_or_no};
use crate::{Language, Localize, Rules};

const PRESET: &str = "preset";
const NONE: &str = "none";

impl Rules {
    /// Reads the text form, or an object of switches with an optional `preset` to start from.
    pub fn from_json(json: &Value) -> Result<Self, RulesError> {
        let switches = match json {
            Value::String(text) => return text.parse(),
            Value::Object(switches) => switches,
            _ => return Err(RulesError::NotRules),
        };
        let mut rules = match switches.get(PRESET) {
            None => Self::default(),
            Some(Value::String(name)) => preset(name)?,
            Some(other) => return Err(RulesError::UnknownPreset(excerpt(&other.to_string()))),
        };
        for (name, value) in switches.iter().filter(|(name, _)| *name != PRESET) {
            let switch = switch(name)?;
            (switch.set)(&mut rules, value).ok_or_else(|| bad_value(switch, &value.to_string()))?;
        }
        Ok(rules)
    }
}

fn preset(name: &str) -> Result<Rules, RulesError> {
    Rules::preset(name).ok_or_else(|| RulesError::UnknownPreset(excerpt(name)))
}

fn switch(name: &str) -> Result<&'static Switch, RulesError> {
    let switch = SWITCHES.iter().find(|switch| switch.name == name);
    switch.ok_or_else(|| RulesError::UnknownSwitch(excerpt(name)))
}

fn bad_value(switch: &Switch, value: &str) -> RulesError {
    RulesError::BadValue { switch: switch.name, value: excerpt(value) }
}

/// A preset and then changes to it: `casual`, or `standard,both_jokers=true,cap=16`.
/// The preset may be left out for `standard`, and `=true` may be too.
///
/// ```
/// use dizhu_rules::Rules;
///
/// let rules: Rules = "casual, cap=16, banned=four_solos+four_pairs".parse()?;
/// assert_eq!(rules.to_string(), "casual,banned=four_solos+four_pairs,cap=16");
/// # Ok::<(), dizhu_rules::RulesError>(())
/// ```
impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let text = fold(text).replace('-', "_").replace("=_", "=-");
        let mut rules = Self::default();
        for (index, item) in text.split(',').map(str::trim).enumerate() {
            match item.split_once('=') {
                Some((name, value)) => set_from_text(&mut rules, name.trim(), value.trim())?,
                None if index == 0 && switch(item).is_err() => rules = preset(item)?,
                None if item.is_empty() => {}
                None => set_from_text(&mut rules, item, "true")?,
            }
        }
        Ok(rules)
    }
}

fn set_from_text(rules: &mut Rules, name: &str, text: &str) -> Result<(), RulesError> {
    let switch = switch(name)?;
    let value = match (switch.get)(rules) {
        Value::Bool(_) => yes_or_no(text).map(Value::from),
        Value::String(_) => Some(text.into()),
        Value::Array(_) => {
            Some(text.split('+').map(str::trim).filter(|kind| *kind != NONE).collect())
        }
        _ if text == NONE => Some(Value::Null),
        _ => text.parse::<u64>().ok().map(Value::from),
    };
    value.and_then(|value| (switch.set)(rules, &value)).ok_or_else(|| bad_value(switch, text))
}

fn spell(value: &Value) -> String {
    match value {
        Value::String(name) => name.clone(),
        Value::Array(kinds) if !kinds.is_empty() => {
            kinds.iter().map(spell).collect::<Vec<_>>().join("+")
        }
        Value::Array(_) | Value::Null => NONE.into(),
        _ => value.to_string(),
    }
}

/// The text form: the nearest preset, and the switches that differ from it.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let from_preset = |(name, preset): (&str, Rules)| -> Vec<String> {
            let changes = SWITCHES.iter().filter_map(|switch| {
                let value = (switch.get)(self);
                (value != (switch.get)(&preset))
                    .then(|| format!("{}={}", switch.name, spell(&value)))
            });
            std::iter::once(name.to_owned()).chain(changes).collect()
        };
        f.pad(&Self::presets().map(from_preset).min_by_key(Vec::len).unwrap_or_default().join(","))
    }
}

/// An object of every switch.
impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(SWITCHES.iter().map(|switch| (switch.name, (switch.get)(self))))
    }
}

/// As [`Rules::from_json`].
impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_json(&Value::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

/// Why text or JSON is not a rule set.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RulesError {
    /// The JSON is neither a string nor an object.
    NotRules,
    /// No preset has this name.
    UnknownPreset(String),
    /// No switch has this name.
    UnknownSwitch(String),
    /// A switch was given a value that it does not take.
    BadValue {
        /// The switch.
        switch: &'static str,
        /// The value.
        value: String,
    },
}

impl Localize for RulesError {
    fn localize(&self, language: Language) -> String {
        let list = |names: Vec<&str>| names.join(language.pick(", ", "、"));
        match self {
            Self::NotRules => language
                .pick(
                    "rules are a preset's name or an object of switches",
                    "规则应是预设名或一组开关",
                )
                .into(),
            Self::UnknownPreset(name) => {
                let known = list(Rules::presets().map(|(name, _)| name).collect());
                language.pick(
                    format!("there is no preset `{name}`: the presets are {known}"),
                    format!("没有“{name}”这套规则：可选 {known}"),
                )
            }
            Self::UnknownSwitch(name) => {
                let known = list(SWITCHES.iter().map(|switch| switch.name).collect());
                language.pick(
                    format!("there is no switch `{name}`: the switches are {known}"),
                    format!("没有“{name}”这个开关：可选 {known}"),
                )
            }
            Self::BadValue { switch: name, value } => {
                let (english, chinese) =
                    switch(name).map(|switch| switch.takes).unwrap_or_default();
                language.pick(
                    format!("the switch `{name}` takes {english}, not `{value}`"),
                    format!("开关 {name} 应是 {chinese}，而不是“{value}”"),
                )
            }
        }
    }
}

english_error!(RulesError);
