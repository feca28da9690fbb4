//! The parts of a review's JSON that serde cannot derive.

use dizhu_rules::{Language, Localize};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{Grade, Reason};
use crate::Candidate;

/// More digits than these would be noise, and would differ between SIMD paths.
fn rounded(number: f32) -> f64 {
    (f64::from(number) * 1e4).round() / 1e4
}

fn described(candidate: &Candidate) -> Value {
    json!({ "move": candidate.action, "win": rounded(candidate.win), "points": rounded(candidate.points) })
}

pub(super) fn number<S: Serializer>(number: &f32, to: S) -> Result<S::Ok, S::Error> {
    rounded(*number).serialize(to)
}

pub(super) fn accuracy<S: Serializer>(accuracy: &Option<f32>, to: S) -> Result<S::Ok, S::Error> {
    accuracy.map(|accuracy| (f64::from(accuracy) * 10.0).round() / 10.0).serialize(to)
}

pub(super) fn curve<S: Serializer>(curve: &[Option<f32>], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(curve.iter().map(|chance| chance.map(rounded)))
}

pub(super) fn candidate<S: Serializer>(candidate: &Candidate, to: S) -> Result<S::Ok, S::Error> {
    described(candidate).serialize(to)
}

pub(super) fn candidates<S: Serializer>(all: &[Candidate], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(all.iter().map(described))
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
