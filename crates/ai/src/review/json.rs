//! The parts of a review's JSON that serde cannot derive.

use dizhu_rules::{Language, Localize};
use serde::{Serialize, Serializer};
use serde_json::json;

use super::Grade;
use super::reason::Reason;
use crate::rounding::rounded;

pub(crate) fn accuracy<S: Serializer>(accuracy: &Option<f32>, to: S) -> Result<S::Ok, S::Error> {
    accuracy.map(|accuracy| (f64::from(accuracy) * 10.0).round() / 10.0).serialize(to)
}

pub(crate) fn curve<S: Serializer>(curve: &[Option<f32>], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(curve.iter().map(|chance| chance.map(rounded)))
}

impl Serialize for Grade {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(self.name())
    }
}

/// `{"kind": "beats_partner", "en": "…", "zh": "…"}`.
impl Serialize for Reason {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let [en, zh] = [Language::English, Language::Chinese].map(|each| self.localize(each));
        json!({ "kind": self.name(), "en": en, "zh": zh }).serialize(to)
    }
}
