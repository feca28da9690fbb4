//! What a position or a move is worth.

use std::ops::{Add, Mul, Sub};

use dizhu_net::Output;
use dizhu_rules::{Board, Role, Rules, Seat, View};

use crate::Objective;

/// Three expectations for one side, in units of the current stake.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Value {
    /// Of 1 for a win and -1 for a loss.
    pub win: f32,
    /// Of the same, doubled for each bomb still to come.
    pub points: f32,
    /// Of what a spring would add to the points.
    pub spring: f32,
}

impl Value {
    /// A game that has just been won.
    pub fn won(spring: bool) -> Self {
        Self { win: 1.0, points: 1.0, spring: spring.into() }
    }

    /// Reads the outputs of the actor or the bidder, of which only differences mean anything.
    pub fn from_scores([win, points, spring]: Output) -> Self {
        Self { win, points, spring }
    }

    /// Reads the outputs of the critic or the judge: half the log-odds of a win, what bombs add to
    /// it, and what a spring adds.
    pub fn from_forecast([odds, bombs, spring]: Output) -> Self {
        let win = odds.tanh();
        Self { win, points: win + bombs, spring }
    }

    /// The same estimate kept short of certainty, which only a proof can give.
    pub(crate) fn unproven(self) -> Self {
        Self { win: self.win.clamp(-1.0, 0.999), ..self }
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
        Self { win: self.win * factor, points: self.points * factor, spring: self.spring * factor }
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

    /// The one number to make as large as possible.
    pub fn score(self, value: Value) -> f32 {
        let plain = if self.bombs { value.points } else { value.win };
        plain + if self.springs { value.spring } else { 0.0 }
    }
}

/// How many times over the stake of the seat to move can grow before it meets the cap.
pub(crate) fn headroom(board: &Board) -> f32 {
    let stakes = board.stakes();
    let (Some(cap), Some(seat)) = (stakes.cap, board.turn()) else { return f32::MAX };
    let farmers =
        if board.landlord() == Some(seat) { [seat.next(), seat.previous()] } else { [seat; 2] };
    2.0 * cap.get() as f32
        / farmers.iter().map(|farmer| stakes.multiplier_for(*farmer) as f32).sum::<f32>()
}

pub(crate) fn is_capped(board: &Board) -> bool {
    headroom(board) <= 1.0
}

/// What the viewing seat would win or lose if nothing more doubled it.
pub fn stake(view: &View) -> f32 {
    let against = |farmer: Seat| view.board().stakes().stake_for(farmer) as f32;
    match view.role() {
        Some(Role::Landlord) => against(view.seat().next()) + against(view.seat().previous()),
        _ => against(view.seat()),
    }
}
