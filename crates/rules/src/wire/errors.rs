use super::rules::switch;
use super::switches::{CONDITIONS, switches};
use crate::language::english_error;
use crate::variant::{Dealing, Setup, Variant};
use crate::{Language, Localize};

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
    /// No variant has this name.
    UnknownVariant(String),
    /// No way of dealing has this name.
    UnknownDealing(String),
    /// A switch has no meaning in a variant.
    NoMeaning {
        /// The switch.
        switch: &'static str,
        /// The variant.
        variant: Variant,
    },
    /// This switch does not go with the others.
    Conflict(&'static str),
    /// The classic [`Rules`](crate::Rules) were wanted, and this is a house option.
    NotClassic(&'static str),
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
                let known = list(Setup::preset_names().collect());
                language.pick(
                    format!("there is no preset `{name}`: the presets are {known}"),
                    format!("没有“{name}”这套规则：可选 {known}"),
                )
            }
            Self::UnknownSwitch(name) => {
                let known = list(switches().map(|switch| switch.name).collect());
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
            Self::UnknownVariant(name) => {
                let known = list(Variant::ALL.iter().map(|variant| variant.name()).collect());
                language.pick(
                    format!("there is no variant `{name}`: the variants are {known}"),
                    format!("没有“{name}”这种玩法：可选 {known}"),
                )
            }
            Self::UnknownDealing(name) => {
                let known = list(Dealing::ALL.iter().map(|dealing| dealing.name()).collect());
                language.pick(
                    format!("there is no dealing `{name}`: the dealings are {known}"),
                    format!("没有“{name}”这种发牌方式：可选 {known}"),
                )
            }
            Self::NoMeaning { switch, variant } => language.pick(
                format!("the switch `{switch}` has no meaning in the variant {variant}"),
                format!("开关 {switch} 在{}玩法里没有意义", variant.localize(language)),
            ),
            Self::Conflict(switch) => {
                let condition = CONDITIONS.iter().find(|condition| condition.switch == *switch);
                let (english, chinese) = condition.map(|it| it.needs).unwrap_or_default();
                language.pick(
                    format!("the switch `{switch}` {english}"),
                    format!("开关 {switch} {chinese}"),
                )
            }
            Self::NotClassic(switch) => language.pick(
                format!("`{switch}` is a house option, and only the classic rules serve here"),
                format!("{switch} 是附加规则，这里只支持经典规则"),
            ),
        }
    }
}

english_error!(RulesError);
