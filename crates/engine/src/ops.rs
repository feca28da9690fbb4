//! The table of ops and their fields.

use serde_json::{Map, Value};

use crate::budget::SEARCH;
use crate::error::Result;
use crate::field::excerpt;
use crate::position::{AUCTION, BEFORE_PLAY, POSITION};
use crate::query::Query;
use crate::{Code, Error, Host, cards, decisions, replay, review, solve};

struct Op {
    name: &'static str,
    /// The fields that it takes besides [`COMMON`], in groups.
    fields: &'static [&'static [&'static str]],
    /// Gives an object.
    run: fn(&Query) -> Result<Value>,
}

impl Op {
    fn known_fields(&self) -> impl Iterator<Item = &'static str> + Clone + use<> {
        self.fields.iter().copied().flatten().chain(COMMON).copied()
    }
}

const COMMON: &[&str] = &["op", "id", "rules", "notation"];
const BOT: &[&str] = &["bot", "objective", "seed"];

const OPS: &[Op] = &[
    Op { name: "classify", fields: &[&["cards"]], run: cards::classify },
    Op { name: "beats", fields: &[&["play", "over"]], run: cards::beats },
    Op { name: "moves", fields: &[&["hand", "over"]], run: cards::moves },
    Op { name: "split", fields: &[&["hand", "goal"]], run: cards::split },
    Op { name: "replay", fields: &[replay::FIELDS], run: replay::replay },
    Op { name: "bid", fields: &[&["hand"], AUCTION, BOT, SEARCH], run: decisions::bid },
    Op { name: "double", fields: &[BEFORE_PLAY, AUCTION, BOT, SEARCH], run: decisions::double },
    Op { name: "open", fields: &[BEFORE_PLAY, AUCTION, BOT, SEARCH], run: decisions::open },
    Op {
        name: "play",
        fields: &[BEFORE_PLAY, POSITION, AUCTION, BOT, SEARCH],
        run: decisions::play,
    },
    Op {
        name: "hints",
        fields: &[BEFORE_PLAY, POSITION, AUCTION, BOT, SEARCH],
        run: decisions::hints,
    },
    Op {
        name: "analyze",
        fields: &[BEFORE_PLAY, POSITION, AUCTION, BOT, SEARCH],
        run: decisions::analyze,
    },
    Op { name: "review", fields: &[review::FIELDS, replay::FIELDS, SEARCH], run: review::review },
    Op { name: "solve", fields: &[solve::FIELDS, SEARCH], run: solve::solve },
];

/// The name of each op, with every field that it takes.
pub fn ops() -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
    OPS.iter().map(|op| (op.name, op.known_fields().collect()))
}

/// Runs the op that was `given`, or else the one that the query names.
pub(crate) fn run(host: &Host, given: Option<&str>, fields: &Map<String, Value>) -> Result<Value> {
    let bad_op = |cause: &str| Err(Error::at(Code::BadField, "op", cause));
    let name = match (given, fields.get("op")) {
        (Some(given), Some(stated)) if stated != given => {
            return bad_op(&format!("must be `{}` here, or left out", excerpt(given)));
        }
        (Some(given), _) => given,
        (None, Some(Value::String(stated))) => stated,
        (None, Some(_)) => return bad_op("must be a string"),
        (None, None) => return bad_op("this field is missing"),
    };
    let op = OPS.iter().find(|op| op.name == name).ok_or_else(|| {
        let known = OPS.iter().map(|op| op.name).collect::<Vec<_>>().join(", ");
        Error::at(
            Code::UnknownOp,
            "op",
            format!("there is no op `{}`: the ops are {known}", excerpt(name)),
        )
    })?;
    let known = op.known_fields();
    if let Some(unknown) = fields.keys().find(|name| !known.clone().any(|known| known == *name)) {
        let known = known.collect::<Vec<_>>().join(", ");
        let cause = format!("`{name}` has no such field: it takes {known}");
        return Err(Error::at(Code::BadField, &excerpt(unknown), cause));
    }
    (op.run)(&Query::new(host, fields)?)
}
