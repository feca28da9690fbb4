//! Bots as a table presents them.

use dizhu_ai::Level;
use dizhu_rules::{Language, Localize};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// The id, the English and the Chinese name, and the fixed rating that anchors people's.
type Facts = (&'static str, &'static str, &'static str, Option<i64>);

/// Anybody beats `random` nearly every time, so a rating for it would be points for nothing.
const KNOWN: [Facts; 5] = [
    ("random", "Random", "随机", None),
    ("easy", "Easy", "简单", Some(1300)),
    ("normal", "Normal", "普通", Some(1500)),
    ("hard", "Hard", "困难", Some(1650)),
    ("master", "Master", "大师", Some(1750)),
];

/// A bot's level, which goes by its name on the wire and in storage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(type = "string"))]
pub(crate) struct BotLevel(pub Level);

impl BotLevel {
    pub(crate) fn rating(self) -> Option<i64> {
        self.facts().3
    }

    /// A level that is not listed is stronger than those that are.
    fn facts(self) -> Facts {
        let id = self.0.name();
        let [.., (_, _, _, highest)] = KNOWN;
        KNOWN.into_iter().find(|known| known.0 == id).unwrap_or((id, id, id, highest))
    }
}

impl Localize for BotLevel {
    fn localize(&self, language: Language) -> String {
        let (_, english, chinese, _) = self.facts();
        language.pick(english, chinese).into()
    }
}

impl Serialize for BotLevel {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.name())
    }
}

impl<'de> Deserialize<'de> for BotLevel {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        Level::from_name(&name).map(Self).ok_or_else(|| {
            let known: Vec<_> = Level::ALL.iter().map(|level| level.name()).collect();
            de::Error::custom(format!("{name:?} is not a level: use {}", known.join(", ")))
        })
    }
}
