//! What a position or a move is worth.

use std::ops::{Add, Mul, Sub};

use dizhu_net::Output;
use dizhu_rules::variant::{Board, Dealing, View};
use dizhu_rules::{Rules, Side};

use crate::Objective;

/// The largest [`Value::size`] at which a network gives points in stakes. Past it, they are in a
/// unit that grows with the size, so that games full of bombs do not drown the others in training.
const ORDINARY_SIZE: f32 = 3.0;

/// Four expectations for one side, in units of the current stake. Where bombs are many, they count for less.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Value {
    /// Of 1 for a win and -1 for a loss.
    pub win: f32,
    /// Of the same, multiplied for each bomb still to come.
    pub points: f32,
    /// Of what a spring would add to the points.
    pub spring: f32,
    /// Of what those bombs multiply the stake by, whoever wins.
    pub size: f32,
}

impl Value {
    /// A game that has just been won, with a stake that may grow `headroom` times over.
    pub fn won(is_spring: bool, headroom: f32) -> Self {
        let spring = if is_spring { headroom.clamp(1.0, 2.0) - 1.0 } else { 0.0 };
        Self { win: 1.0, points: 1.0, spring, size: 1.0 }
    }

    /// Reads the outputs of the actor or the bidder, of which but for the size only differences mean
    /// anything. The points and the spring are in the [`unit`](Self::unit).
    pub fn from_scores([win, points, spring, log_size, ..]: Output) -> Self {
        Self { win, points, spring, size: log_size.clamp(-2.0, 16.0).exp() }
    }

    /// Reads the outputs of the critic or the judge: half the log-odds of a win, what bombs add to
    /// it, what a spring adds, and the logarithm of the size.
    pub fn from_forecast(output: Output) -> Self {
        let scores = Self::from_scores(output);
        let win = scores.win.tanh();
        Self { win, points: win + scores.points, ..scores }.in_units_of(scores.unit().recip())
    }

    /// How many stakes one of a network's points is.
    pub fn unit(self) -> f32 {
        1.0 + (self.size - ORDINARY_SIZE).max(0.0)
    }

    /// The same with the points and the spring counted in a unit `unit` times as large.
    pub fn in_units_of(self, unit: f32) -> Self {
        Self { points: self.points / unit, spring: self.spring / unit, ..self }
    }

    /// The landlord's value as that of `side`, or the other way round.
    pub fn for_side(self, side: Side) -> Self {
        if side == Side::Landlord { self } else { Self { size: self.size, ..self * -1.0 } }
    }

    /// One of so many equal parts.
    pub(crate) fn in_parts(self, parts: f32) -> Self {
        let Self { win, points, spring, size } = self;
        Self {
            win: win / parts,
            points: points / parts,
            spring: spring / parts,
            size: size / parts,
        }
    }

    /// An estimate of the points with each bomb counted in full, as the settlement will.
    pub(crate) fn in_full(self, board: &Board) -> Self {
        self.raised(self.size.max(1.0).powf(tempering(board).recip() - 1.0))
    }

    /// The same estimate kept short of certainty, which only a proof can give.
    pub(crate) fn unproven(self) -> Self {
        Self { win: self.win.clamp(-0.999, 0.999), ..self }
    }

    /// The same value in units `factor` times smaller, as before a bomb that doubled the stake.
    pub fn raised(self, factor: f32) -> Self {
        Self { win: self.win, ..self * factor }
    }
}

impl Add for Value {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            win: self.win + other.win,
            points: self.points + other.points,
            spring: self.spring + other.spring,
            size: self.size + other.size,
        }
    }
}

impl Sub for Value {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Value {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self {
            win: self.win * factor,
            points: self.points * factor,
            spring: self.spring * factor,
            size: self.size * factor,
        }
    }
}

/// Which parts of a [`Value`] count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scoring {
    /// Whether a bomb would raise the score.
    pub bombs: bool,
    /// Whether a spring would.
    pub springs: bool,
}

impl Scoring {
    /// What counts in the card play from here on.
    pub fn new(board: &Board, objective: Objective) -> Self {
        Self::before_play(board.rules(), if is_capped(board) { Objective::Win } else { objective })
    }

    /// What counts in a game that has yet to be played.
    pub fn before_play(rules: &Rules, objective: Objective) -> Self {
        let points = objective == Objective::Points;
        Self { bombs: points && rules.bombs_double, springs: points && rules.springs }
    }

    /// The size of a usual difference in score, in a game that is worth about `value`.
    pub fn unit(self, value: Value) -> f32 {
        if self.bombs { value.unit() } else { 1.0 }
    }

    /// The one number to make as large as possible.
    pub fn score(self, value: Value) -> f32 {
        let plain = if self.bombs { value.points } else { value.win };
        plain + if self.springs { value.spring } else { 0.0 }
    }
}

/// The power to which the networks raise what a bomb multiplies the stake by. Where bombs are many
/// and strong, a few games in a thousand would be most of the score, and nothing could be learned.
pub(crate) fn tempering(board: &Board) -> f32 {
    match (board.variant().wild_ranks(), board.setup().dealing()) {
        (0, Dealing::Fair) => 1.0,
        (0, _) => 0.5,
        (_, Dealing::Fair) => 0.35,
        _ => 0.25,
    }
}

/// How many times over the stake of the seat to move can grow before it meets the cap.
pub(crate) fn headroom(board: &Board) -> f32 {
    let seat = board.turn().or(board.landlord()).unwrap_or_default();
    board.stakes().headroom(seat).unwrap_or(f32::MAX)
}

pub(crate) fn is_capped(board: &Board) -> bool {
    headroom(board) <= 1.0
}

/// What the viewing seat would win or lose if nothing more doubled it.
pub fn stake(view: &View) -> f32 {
    view.board().stakes().stake_for(view.seat()) as f32
}
