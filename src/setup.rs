//! The options that choose the game: `--variant`, `--dealing`, `--rules` and `--wilds`.

use std::ffi::OsStr;
use std::fmt;

use anyhow::Result;
use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Command};
use dizhu_rules::variant::{Dealing, Setup, Variant};
use dizhu_rules::{Language, Localize, RulesError};
use serde_json::{Value, json};

#[derive(Clone, clap::Args)]
pub(crate) struct SetupArgs {
    /// The game. Its Chinese name will do too, such as 癞子 or 不洗牌
    #[arg(long, default_value = "classic", value_parser = Named::variants())]
    variant: Room,
    /// How the cards are shuffled. Clumped (不洗牌) deals are full of bombs [default: fair]
    #[arg(long, value_parser = Named::dealings())]
    dealing: Option<Dealing>,
    /// A preset and any changes to it, such as `casual` or `standard,both_jokers=true,cap=16`
    /// [default: the variant's own, which is `standard` for the classic game]
    ///
    /// The presets are standard, casual, competition, app, rlcard, douzero, openspiel, pagat, botzone
    /// and botzone2. The house options are secret_doubling, kitty_bonus, forced_bid,
    /// kitty_after_doubling, handicap (two players) and bomb_limits (four players).
    #[arg(long, value_parser = rules_of_some_variant)]
    rules: Option<String>,
}

impl SetupArgs {
    pub(crate) fn resolve(&self, language: Language) -> Result<Setup> {
        let Room { variant, dealing } = self.variant;
        if dealing.zip(self.dealing).is_some_and(|(implied, stated)| implied != stated) {
            let problem = language.pick(
                "--variant and --dealing name different ways of dealing",
                "--variant 和 --dealing 说的发牌方式不一样",
            );
            return Err(Misfit(problem.into()).into());
        }
        let setup = Setup::new(variant, dealing.or(self.dealing).unwrap_or_default());
        let Some(rules) = &self.rules else { return Ok(setup) };
        Ok(setup.with_rules(rules).map_err(|error| Misfit(error.localize(language)))?)
    }
}

/// Options that are each well formed, and do not go together.
#[derive(Debug)]
pub(crate) struct Misfit(String);

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Misfit {}

/// A game as the phone apps name their rooms, where 不洗牌 is a game like 癞子 and may go with it.
#[derive(Clone, Copy)]
struct Room {
    variant: Variant,
    dealing: Option<Dealing>,
}

fn room(text: &str) -> Result<Room, RulesError> {
    let unknown = match text.parse() {
        Ok(variant) => return Ok(Room { variant, dealing: None }),
        Err(unknown) => unknown,
    };
    let both = |variant: &str, dealing: &str| {
        let variant = variant.trim_matches([' ', ',', '，', '+']);
        let variant = if variant.is_empty() { Variant::Classic } else { variant.parse().ok()? };
        Some(Room { variant, dealing: Some(dealing.parse().ok()?) })
    };
    let mut halves = text.char_indices().take(LONGEST_NAME).map(|(cut, _)| text.split_at(cut));
    halves.find_map(|(left, right)| both(left, right).or_else(|| both(right, left))).ok_or(unknown)
}

/// More characters than any variant or dealing has in its name.
const LONGEST_NAME: usize = 32;

/// The variant is not known yet, so this refuses only text that no variant takes.
fn rules_of_some_variant(text: &str) -> Result<String, RulesError> {
    let refusal = |variant: &Variant| Setup::new(*variant, Dealing::Fair).with_rules(text).err();
    let refusals: Option<Vec<_>> = Variant::ALL.iter().map(refusal).collect();
    let is_of_variant = |error: &RulesError| matches!(error, RulesError::NoMeaning { .. });
    refusals.into_iter().flatten().min_by_key(is_of_variant).map_or_else(|| Ok(text.into()), Err)
}

/// Parses what people call a thing, and lists only the machine's names in help and completions.
#[derive(Clone)]
struct Named<T> {
    names: Vec<&'static str>,
    parse: fn(&str) -> Result<T, RulesError>,
}

impl Named<Room> {
    fn variants() -> Self {
        Self { names: Variant::ALL.iter().map(|variant| variant.name()).collect(), parse: room }
    }
}

impl Named<Dealing> {
    fn dealings() -> Self {
        Self { names: Dealing::ALL.iter().map(|it| it.name()).collect(), parse: str::parse }
    }
}

impl<T: Clone + Send + Sync + 'static> TypedValueParser for Named<T> {
    type Value = T;

    fn parse_ref(&self, of: &Command, arg: Option<&Arg>, text: &OsStr) -> Result<T, clap::Error> {
        self.parse.parse_ref(of, arg, text)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.names.iter().map(PossibleValue::new)))
    }
}

/// The rules as text, after the variant and the dealing unless those are the classic ones.
pub(crate) fn name(setup: &Setup, language: Language) -> String {
    let mut parts = Vec::new();
    if setup.variant() != Variant::Classic {
        parts.push(setup.variant().localize(language));
    }
    if setup.dealing() != Dealing::Fair {
        parts.push(setup.dealing().localize(language));
    }
    parts.push(setup.rules_text());
    parts.join(language.pick(", ", "，"))
}

/// Sets a report's `rules`, and for any game but the classic one its `variant` and `dealing`.
pub(crate) fn describe(setup: &Setup, report: &mut Value) {
    if let Some(rules) = setup.classic() {
        report["rules"] = json!(rules);
        return;
    }
    let fields = json!(setup);
    for field in ["variant", "dealing", "rules"] {
        report[field] = fields[field].clone();
    }
}
