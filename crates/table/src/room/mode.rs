//! The games that players choose between, each with its own ratings and statistics.

use dizhu_rules::variant::{Dealing, Setup, Variant};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A variant. The classic one with a clumped deal counts as one more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mode(Variant, Dealing);

impl Mode {
    /// Every mode, the classic one first.
    pub fn all() -> impl Iterator<Item = Self> {
        let fair = Variant::ALL.iter().map(|variant| Self(*variant, Dealing::Fair));
        fair.chain([Self(Variant::Classic, Dealing::Clumped)])
    }

    /// The mode in which a game counts.
    pub fn of(setup: &Setup) -> Self {
        match setup.variant() {
            Variant::Classic => Self(Variant::Classic, setup.dealing()),
            variant => Self(variant, Dealing::Fair),
        }
    }

    /// The name on the wire and in storage.
    pub fn name(self) -> &'static str {
        if self.1 == Dealing::Fair { self.0.name() } else { self.1.name() }
    }

    /// Whether it is the classic variant, fairly dealt.
    pub fn is_classic(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn setup(self) -> Setup {
        Setup::new(self.0, self.1)
    }
}

impl Serialize for Mode {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Mode {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        Self::all().find(|mode| mode.name() == name).ok_or_else(|| {
            let known: Vec<_> = Self::all().map(Self::name).collect();
            de::Error::custom(format!("{name:?} is not a mode: use {}", known.join(", ")))
        })
    }
}
