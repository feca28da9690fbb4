//! What the types of the answers are made of. With the feature `schema`, each also describes itself.

use serde::Serialize;

/// A value from another crate, in the JSON that it writes there. `schema::foreign` describes it.
#[derive(Serialize)]
#[serde(transparent)]
pub(crate) struct Wire<T>(pub T);

/// A field that may be left out, whereas an `Option` may be null.
#[derive(Serialize)]
#[serde(transparent)]
pub(crate) struct Optional<T>(pub Option<T>);

impl<T> Optional<T> {
    pub(crate) fn is_absent(&self) -> bool {
        self.0.is_none()
    }
}

impl<T> Default for Optional<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> From<T> for Optional<T> {
    fn from(value: T) -> Self {
        Self(Some(value))
    }
}

/// `down` is the farmer who plays after the landlord, and `up` the one before. With four players
/// `across` sits between them, and with two the only farmer is `down`.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(extend("enum" = crate::role::ROLES)))]
pub(crate) struct Role(pub &'static str);

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(inline, extend("minimum" = 0, "maximum" = 1)))]
pub(crate) struct Chance(f64);

impl Chance {
    pub(crate) fn new(chance: f32) -> Self {
        Self(dizhu_ai::internals::rounded(chance))
    }
}
