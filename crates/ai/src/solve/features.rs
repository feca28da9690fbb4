//! What the [guide](super::guide) is told of a position and of a move.
//!
//! No input names a rank. Each says how some cards stand among those of the other hands.

use dizhu_net::Sparse;
use dizhu_rules::{Hand, Kind, Play, Rank, RankSet};

use super::layouts::Layout;
use super::position::{bodies, bombs};
use super::run_out::Opposition;

/// Hands out the inputs one group after another. Each group has one input for each combination of
/// some counts, of which the last value stands for itself or more.
struct Inputs<'a> {
    sparse: &'a mut Sparse,
    start: usize,
}

impl Inputs<'_> {
    #[inline(always)]
    fn each<const N: usize>(
        &mut self,
        sizes: [usize; N],
        all: impl IntoIterator<Item = [usize; N]>,
    ) {
        for counts in all {
            let index =
                (0..N).fold(0, |index, at| index * sizes[at] + counts[at].min(sizes[at] - 1));
            self.sparse.push(self.start + index, 1.0);
        }
        self.start += sizes.iter().product::<usize>();
    }

    #[inline(always)]
    fn one<const N: usize>(&mut self, sizes: [usize; N], counts: [usize; N]) {
        self.each(sizes, [counts]);
    }
}

/// Whose hand is described.
#[derive(Clone, Copy)]
pub(super) enum Whose {
    /// What the mover has left after the move.
    Own,
    NextOpponent,
    LastOpponent,
    Partner,
}

const HAND_INPUTS: usize = 2 * 96 + 8 + 6 + 24 + 11 + 11 + 21 + 25 + 16;
const TRICK_INPUTS: usize = 2 * 2 * 8 * 5 * 3 + 8 * 4 + 2 * 7;
pub(super) const INPUTS: usize = 4 * HAND_INPUTS + TRICK_INPUTS;

/// A hand as it is best laid out.
#[derive(Clone, Copy)]
pub(super) struct Arranged {
    pub hand: Hand,
    pub layout: Layout,
    pub uncovered: i32,
}

pub(super) fn describe_hand(
    sparse: &mut Sparse,
    whose: Whose,
    &Arranged { hand, layout, uncovered }: &Arranged,
    opposition: &Opposition,
    partner: Hand,
) {
    let mut inputs = Inputs { sparse, start: whose as usize * HAND_INPUTS };
    let theirs = opposition.cards();
    for copies in [1, 2] {
        let (rivals, friends) = (theirs.at_least(copies), partner.exactly(copies));
        let standing = |rank: Rank| {
            let above = match copies {
                1 => theirs.only(RankSet::above(rank)).len(),
                _ => (rivals & RankSet::above(rank)).len(),
            };
            let boss = opposition.bosses[copies - 1].contains(rank);
            let below = RankSet::below(rank);
            [usize::from(!boss) + above, (rivals & below).len(), (friends & below).len()]
        };
        inputs.each([8, 4, 3], layout.rest.exactly(copies).into_iter().map(standing));
    }
    let trios = theirs.at_least(3);
    let around = |ranks: RankSet, rank| {
        [RankSet::above(rank), RankSet::below(rank)].map(|side| (ranks & side).len())
    };
    inputs.each([4, 2], layout.rest.exactly(3).into_iter().map(|rank| around(trios, rank)));
    inputs.each([3, 2], bombs(layout.rest).into_iter().map(|rank| around(bombs(theirs), rank)));
    let chains = layout.chains().map(|chain| {
        let (copies, length) = (usize::from(chain.copies), usize::from(chain.length));
        [copies - 1, (copies * length - 5) / 2, opposition.beats(copies, length, chain.rank).into()]
    });
    inputs.each([3, 4, 2], chains);
    inputs.one([11], [layout.plays.into()]);
    inputs.one([11], [(uncovered + 2).max(0) as usize]);
    inputs.one([21], [hand.len()]);
    // Who holds the top, whatever the layout has tied up in chains.
    let above_top = |hand: Hand, of: Hand, copies| {
        let above = of.at_least(copies).highest().map_or(RankSet::ALL, RankSet::above);
        if copies == 1 { hand.only(above).len() } else { (hand.at_least(copies) & above).len() }
    };
    inputs.one([5, 5], [above_top(hand, theirs, 1), above_top(theirs, hand, 1)]);
    inputs.one([4, 4], [above_top(hand, theirs, 2), above_top(theirs, hand, 2)]);
    debug_assert_eq!(inputs.start, (whose as usize + 1) * HAND_INPUTS);
}

/// The play that is on the table after a move, and how the next two seats could answer it.
/// `owner` counts seats from the mover, and `own` is what the mover has left.
pub(super) fn describe_trick(
    sparse: &mut Sparse,
    play: Play,
    owner: usize,
    own: Hand,
    others: &[Option<Arranged>; 2],
) {
    let mut inputs = Inputs { sparse, start: 4 * HAND_INPUTS };
    let (copies, length, above) =
        (play.kind().copies(), play.length(), RankSet::above(play.rank()));
    let shape = match play.kind() {
        Kind::Solo => 0,
        Kind::Pair => 1,
        Kind::Trio => 2,
        Kind::TrioSolo => 3,
        Kind::TrioPair => 4,
        Kind::Bomb | Kind::Rocket => 5,
        _ if length > 1 => 6,
        _ => 7,
    };
    let answers = |hand: Hand| (bodies(hand, copies, length) & above).len();
    for (seat, other) in others.iter().enumerate() {
        // After a pass, only the seats before the owner have a turn.
        let other = other.as_ref().filter(|_| owner == 0 || seat + 1 < owner);
        let counts = other.map(|Arranged { hand, layout, .. }| {
            let alike = layout.chains().filter(|chain| {
                (chain.copies.into(), chain.length.into()) == (copies, length)
                    && chain.rank > play.rank()
            });
            let whole = if length > 1 {
                alike.count()
            } else {
                (layout.rest.exactly(copies) & above).len()
            };
            [owner.min(1), shape, answers(*hand), whole]
        });
        inputs.each([2, 8, 5, 3], counts);
    }
    inputs.each([8, 4], (owner == 0).then(|| [shape, answers(own)]));
    inputs.each([2, 7], (owner > 0).then(|| [owner - 1, shape]));
    debug_assert_eq!(inputs.start, INPUTS);
}
