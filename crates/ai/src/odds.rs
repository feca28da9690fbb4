//! Card counting: how likely another seat is to hold an answer to a play.

use dizhu_rules::{Hand, Kind, Play, Rank, RankSet, Seat, View};

/// Players shed loose cards first, so their last few are one play this much more often than by chance.
const KEPT_TOGETHER: f32 = 4.0;

/// The part of a play that decides what beats it.
#[derive(Clone, Copy)]
pub(crate) struct Body {
    pub copies: usize,
    pub length: usize,
    pub rank: Rank,
}

impl Body {
    pub(crate) fn of(play: Play) -> Self {
        Self { copies: play.kind().copies(), length: play.length(), rank: play.rank() }
    }

    pub(crate) fn cards(self) -> Hand {
        Hand::of_each(RankSet::run(self.rank, self.length), self.copies)
    }
}

/// What can be inferred about one hidden hand, taking every deal that fits as equally likely.
#[derive(Clone)]
pub(crate) struct Odds {
    cards: usize,
    /// By copies less one, then by rank: the chance of holding at least that many.
    holds: [[f32; Rank::COUNT]; 4],
}

impl Odds {
    /// A hand of `cards` cards: those `known`, and the rest drawn from `pool`.
    pub(crate) fn new(cards: usize, known: Hand, pool: Hand) -> Self {
        let tails = tails(pool.len(), cards.saturating_sub(known.len()).min(pool.len()));
        let mut holds = [[0.0; Rank::COUNT]; 4];
        for rank in Rank::all() {
            for (copies, row) in (1usize..).zip(&mut holds) {
                let wanted = copies.saturating_sub(known.count(rank));
                row[rank.index()] = tails[pool.count(rank)][wanted];
            }
        }
        Self { cards, holds }
    }

    /// The hand at `seat`, as the viewer of a game that has a landlord can infer it.
    pub(crate) fn of(seat: Seat, view: &View) -> Self {
        let board = view.board();
        // A snapshot may not say that the kitty has been played.
        let kitty = if board.is_snapshot() { Hand::EMPTY } else { board.kitty_unplayed() };
        let shown = match board.landlord() == Some(view.seat()) {
            true => Hand::EMPTY,
            false => board.open_hand().unwrap_or(kitty),
        };
        let known = if board.landlord() == Some(seat) { shown } else { Hand::EMPTY };
        Self::new(board.cards_left(seat), known, view.unseen() - shown)
    }

    pub(crate) fn cards(&self) -> usize {
        self.cards
    }

    /// How many higher bodies of the same shape the hand is expected to have.
    pub(crate) fn answers(&self, body: Body) -> f32 {
        if body.copies * body.length > self.cards {
            return 0.0;
        }
        let holds = &self.holds[body.copies - 1];
        let ranks = if body.length == 1 { &holds[..] } else { &holds[..=Rank::ACE.index()] };
        let higher = ranks.get(body.rank.index() + 1..).unwrap_or_default();
        higher.windows(body.length).map(|run| run.iter().product::<f32>()).sum()
    }

    /// The chance of a higher body of the same shape.
    pub(crate) fn has_answer(&self, body: Body) -> f32 {
        // Each body's worth of cards is taken as one draw, which is exact when there is just one.
        let draws = (self.cards / (body.copies * body.length)).max(1);
        let miss = (1.0 - self.answers(body) / draws as f32).max(0.0);
        let by_draws = (0..draws).fold(1.0, |none, _| none * miss);
        let higher = &self.holds[body.copies - 1][body.rank.index() + 1..];
        let by_ranks = match body.length {
            1 => higher.iter().map(|holds| 1.0 - holds).product(),
            _ => 1.0,
        };
        1.0 - f32::min(by_draws, by_ranks)
    }

    /// The chance of the rocket or of a bomb, which must be higher than `over` if that is given.
    pub(crate) fn has_bomb(&self, over: Option<Rank>) -> f32 {
        let [.., small, big] = self.holds[0];
        let rocket = if self.cards < 2 { 0.0 } else { small * big };
        let bombs = &self.holds[3][over.map_or(0, |rank| rank.index() + 1)..];
        1.0 - bombs.iter().fold(1.0 - rocket, |none, holds| none * (1.0 - holds))
    }

    /// The chance that the whole hand is a play of the same kind that beats this one.
    pub(crate) fn goes_out_over(&self, play: Play) -> f32 {
        if play.kind() == Kind::Rocket || play.cards().len() != self.cards {
            return 0.0;
        }
        let bias = if self.cards > 1 { KEPT_TOGETHER } else { 1.0 };
        (bias * self.has_answer(Body::of(play))).min(1.0)
    }
}

/// By copies in the pool, then by copies wanted: the chance of drawing at least that many.
fn tails(pool: usize, drawn: usize) -> [[f32; 5]; 5] {
    let mut tails = [[1.0, 0.0, 0.0, 0.0, 0.0]; 5];
    let mut exactly = tails[0];
    for (copies, row) in tails.iter_mut().enumerate().take(pool + 1).skip(1) {
        let mut next = [0.0; 5];
        for held in 0..copies {
            let hit = drawn.saturating_sub(held) as f32 / (pool + 1 - copies) as f32;
            next[held + 1] += exactly[held] * hit;
            next[held] += exactly[held] * (1.0 - hit);
        }
        exactly = next;
        for (wanted, tail) in row.iter_mut().enumerate().skip(1) {
            *tail = exactly[wanted..].iter().sum();
        }
    }
    tails
}
