//! What a server offers, with its words in the player's language.

use serde::Deserialize;
use serde_json::Value;

/// The answer to `GET /options`.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Options {
    pub levels: Vec<Named>,
    pub default_level: String,
    pub presets: Vec<Named>,
    /// Empty on a server that plays only the classic game.
    #[serde(default)]
    pub modes: Vec<Mode>,
    pub switches: Vec<Switch>,
    #[serde(default)]
    pub house: Vec<Switch>,
    pub kinds: Vec<Named>,
    pub phrases: Vec<Named>,
    pub limits: Limits,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Named {
    pub id: String,
    #[serde(alias = "text")]
    pub name: String,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Mode {
    pub id: String,
    pub name: String,
    pub variant: String,
    pub dealing: String,
    pub presets: Vec<Preset>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Preset {
    pub id: String,
    pub name: String,
    pub rules: Value,
}

impl Options {
    pub(crate) fn mode(&self, id: Option<&str>) -> Option<&Mode> {
        self.modes.iter().find(|mode| Some(mode.id.as_str()) == id)
    }
}

/// The name of `id` in the list, or else the id.
pub(crate) fn name_of<'a>(list: &'a [Named], id: &'a str) -> &'a str {
    list.iter().find(|named| named.id == id).map_or(id, |named| &named.name)
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Switch {
    pub id: String,
    pub name: String,
    #[serde(default)]
    pub choices: Vec<Choice>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Choice {
    pub value: Value,
    pub name: String,
}

/// In characters.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Limits {
    pub name: usize,
    pub chat: usize,
}
