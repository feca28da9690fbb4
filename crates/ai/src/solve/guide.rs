//! A small network that says which move to try first. It decides how long a proof takes, and never
//! what is proved.

use std::sync::LazyLock;

use dizhu_net::{Net, Output, Shape, Trace, values_from_bytes};
use dizhu_rules::{Action, Hand, Play, Rules};

use super::Endgame;
use super::dominance::Dominance;
use super::features::{Arranged, INPUTS, Whose, describe_hand, describe_trick};
use super::layouts::Layouts;
use super::position::{LANDLORD, Position};
use super::run_out::Opposition;

/// What an easy proof is worth, in log-odds.
const EASE_WEIGHT: f32 = 10.0;

/// Every layer in row-major order, as little-endian bfloat16.
pub(super) static NET: LazyLock<Net> = LazyLock::new(|| {
    let mut weights = values_from_bytes(include_bytes!("../../weights/solver.bf16")).into_iter();
    let mut net = Net::zeroed(Guide::SHAPE);
    for layer in net.layers_mut() {
        layer.fill(&weights.by_ref().take(layer.rows() * layer.columns()).collect::<Vec<_>>());
    }
    net
});

/// What the guide makes of a move, for the side that makes it.
#[derive(Clone, Copy, Debug)]
pub struct Rating {
    /// The log-odds that it wins.
    pub odds: f32,
    /// From 1 for a win that is proved at once, through 0 for one that takes a vast proof, to −1
    /// for a loss that is proved at once.
    pub ease: f32,
}

impl Rating {
    fn of([odds, ease, ..]: Output) -> Self {
        Self { odds, ease }
    }

    /// Moves are tried in falling order of this.
    pub fn promise(self) -> f32 {
        self.odds + EASE_WEIGHT * self.ease
    }
}

/// Rates moves with a network of [`SHAPE`](Self::SHAPE).
#[derive(Default)]
pub struct Guide {
    pub(super) layouts: Layouts,
}

impl Guide {
    /// It has a head for each role, and one for duels.
    pub const SHAPE: Shape = Shape { inputs: INPUTS, hidden: [128, 32, 32], heads: 4 };

    /// For training: each move that no other dominates, in the order of the trace's alternatives.
    /// `None` if a move is sure to win, or the game is over.
    pub fn rate_all(
        &mut self,
        net: &Net,
        trace: &mut Trace,
        endgame: &Endgame,
    ) -> Option<Vec<(Action, Rating)>> {
        let (position, rules) = (Position::of(endgame)?, endgame.rules());
        let moves = Dominance::moves(rules, &position);
        let mut rated = Vec::with_capacity(moves.len());
        let record = |play, rating| rated.push((Action::from(play), rating));
        self.rate(net, trace, rules, &position, &moves, record).is_none().then_some(rated)
    }

    /// Passes each move to `record` with its rating, unless it finds a play that is sure to win.
    pub(super) fn rate(
        &mut self,
        net: &Net,
        trace: &mut Trace,
        rules: &Rules,
        position: &Position,
        moves: &[Option<Play>],
        mut record: impl FnMut(Option<Play>, Rating),
    ) -> Option<Play> {
        let others = self.begin(net, trace, rules, position);
        let opposition = Opposition::new(rules, position.opponents());
        let head = if position.is_duel() { 3 } else { position.turn };
        for &play in moves {
            let hand = position.hand() - play.map_or(Hand::EMPTY, Play::cards);
            let loser = play.filter(|play| opposition.answers(*play));
            let (own, sure) = self.arrange(rules, hand, &opposition, loser);
            if play.is_some() && (sure || hand.is_empty()) {
                return play;
            }
            let owner = match play {
                Some(_) => 0,
                None if position.next(position.turn) == position.owner => 1,
                None => 2,
            };
            let output = net.evaluate(trace, head, |inputs| {
                describe_hand(inputs, Whose::Own, &own, &opposition, position.partner());
                if let Some(on_table) = play.or(position.over) {
                    describe_trick(inputs, on_table, owner, hand, &others);
                }
            });
            record(play, Rating::of(output));
        }
        None
    }

    /// Tells the network of the other hands, and gives them in the order of play.
    fn begin(
        &mut self,
        net: &Net,
        trace: &mut Trace,
        rules: &Rules,
        position: &Position,
    ) -> [Option<Arranged>; 2] {
        let mut others = [None; 2];
        net.begin(trace, |inputs| {
            let next = position.next(position.turn);
            let roles =
                [next, position.next(next)].into_iter().filter(|role| *role != position.turn);
            for (role, other) in roles.zip(&mut others) {
                let theirs = Position { turn: role, ..*position };
                let opposition = Opposition::new(rules, theirs.opponents());
                let whose = match role {
                    _ if role != LANDLORD && position.turn != LANDLORD => Whose::Partner,
                    _ if role == next => Whose::NextOpponent,
                    _ => Whose::LastOpponent,
                };
                let arranged =
                    other.insert(self.arrange(rules, theirs.hand(), &opposition, None).0);
                describe_hand(inputs, whose, arranged, &opposition, theirs.partner());
            }
        });
        others
    }

    /// The hand in its best layout, and whether any layout is sure to go out.
    #[inline]
    fn arrange(
        &mut self,
        rules: &Rules,
        hand: Hand,
        opposition: &Opposition,
        loser: Option<Play>,
    ) -> (Arranged, bool) {
        let layouts = self.layouts.of(rules, hand);
        let (mut best, mut least, mut sure) =
            (Arranged { hand, layout: layouts[0], uncovered: 0 }, i32::MAX, false);
        for &layout in layouts {
            let outlook = opposition.outlook(&layout, loser);
            let cost = 2 * outlook.uncovered + i32::from(layout.plays);
            if cost < least {
                (best, least) = (Arranged { hand, layout, uncovered: outlook.uncovered }, cost);
            }
            sure |= outlook.sure;
        }
        (best, sure)
    }
}
