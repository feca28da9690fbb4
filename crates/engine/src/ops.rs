//! The table of ops and their fields.

use serde_json::{Map, Value, json};

use crate::error::Result;
use crate::field::excerpt;
use crate::params::*;
use crate::query::Query;
use crate::{Code, Error, Host, cards, decisions, replay, review, solve};

pub(crate) struct Op {
    pub name: &'static str,
    /// The fields that it takes besides [`COMMON`], in groups.
    groups: &'static [&'static [Param]],
    /// Gives an object.
    run: fn(&Query) -> Result<Value>,
    #[cfg(feature = "schema")]
    pub answer: crate::schema::Describe,
}

impl Op {
    pub(crate) fn params(&self) -> impl Iterator<Item = &'static Param> + Clone + use<> {
        self.groups.iter().copied().flatten().chain(COMMON)
    }

    fn known_fields(&self) -> impl Iterator<Item = &'static str> + Clone + use<> {
        self.params().map(|param| param.name)
    }
}

/// An op is named for its function, and its answer is described by the type that this returns.
macro_rules! op {
    ($module:ident::$name:ident, $($group:expr),+) => {
        Op {
            name: stringify!($name),
            groups: &[$($group),+],
            run: |query| Ok(json!($module::$name(query)?)),
            #[cfg(feature = "schema")]
            answer: |generator| crate::schema::answer_of($module::$name, generator),
        }
    };
}

pub(crate) const OPS: &[Op] = &[
    op!(cards::classify, &[CARDS]),
    op!(cards::beats, &[PLAY, RIVAL]),
    op!(cards::moves, &[ANY_HAND, OVER]),
    op!(cards::split, &[ANY_HAND, GOAL]),
    op!(replay::replay, GAME),
    op!(decisions::bid, &[HAND], AUCTION, BOT),
    op!(decisions::double, BEFORE_PLAY, AUCTION, BOT),
    op!(decisions::open, BEFORE_PLAY, AUCTION, BOT),
    op!(decisions::play, BEFORE_PLAY, POSITION, AUCTION, BOT),
    op!(decisions::hints, BEFORE_PLAY, POSITION, AUCTION, BOT),
    op!(decisions::analyze, BEFORE_PLAY, POSITION, AUCTION, BOT),
    op!(review::review, &[RECORD, SEAT, OBJECTIVE, SEED], GAME, &[REVIEW_BUDGET, TIME_LIMIT]),
    op!(
        solve::solve,
        &[OPEN_HANDS, LANDLORD, TURN, OVER, OVER_BY_SEAT, DETAIL, SOLVE_BUDGET, TIME_LIMIT]
    ),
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
