//! What each player's moves suggest about the ranks in their hand.

use dizhu_net::Sparse;
use dizhu_rules::variant::{Action, Board, BySeat, Play, Seat};
use dizhu_rules::{Kind, Rank, RankSet};

use super::layout::{Field, family};

/// Something that a player did which concerns some ranks. The first seven exist for each of solos,
/// pairs and trios.
#[derive(Clone, Copy)]
enum Tell {
    /// Passed on an opponent's lower play.
    LetGo,
    /// The same with a play at most three ranks lower, which is cheap to answer.
    LetGoNear,
    /// The same a second time.
    LetGoTwice,
    /// Passed on the partner's lower play.
    LeftToPartner,
    /// Followed with a higher rank when this one would have done.
    Skipped,
    /// Led a higher rank, or carried it as a kicker.
    ShedHigher,
    /// Played this rank.
    Played,
}

const GROUPS: usize = 3;
const OF_GROUPS: usize = 7 * GROUPS;
/// The rank was in a chain, next to its end, or in a chain that would have beaten one let go.
const IN_CHAIN: usize = OF_GROUPS;
const BESIDE_CHAIN: usize = OF_GROUPS + 2;
const ABOVE_CHAIN: usize = OF_GROUPS + 4;
/// The rank would have beaten the opponent's play that the player has just passed on.
const JUST_LET_GO: usize = OF_GROUPS + 6;
pub(super) const TELLS: usize = JUST_LET_GO + GROUPS;

/// For each tell, the ranks that it concerns.
#[derive(Clone, Copy, Default)]
pub(super) struct Tells([RankSet; TELLS]);

impl Tells {
    pub(super) fn of_each(board: &Board, landlord: Seat) -> BySeat<Self> {
        let mut all = BySeat::<Self>::new(board.variant());
        let mut table: Option<(Seat, Play)> = None;
        for event in board.history() {
            let tells = &mut all[event.seat];
            tells.0[JUST_LET_GO..].fill(RankSet::EMPTY);
            match (event.action, table.filter(|(owner, _)| *owner != event.seat)) {
                (Action::Play(play), over) => {
                    tells.see(play, over.map(|(_, play)| play));
                    table = Some((event.seat, play));
                }
                (Action::Pass, Some((owner, play))) => {
                    tells.see_pass(play, landlord == owner || landlord == event.seat);
                }
                _ => {}
            }
        }
        all
    }

    fn see(&mut self, play: Play, over: Option<Play>) {
        let (body, kickers) = (play.body().ranks(), play.kickers().ranks());
        if let Some(highest) = kickers.highest() {
            let group = play.kind().kicker_size() - 1;
            self.mark(Tell::Played, group, kickers);
            self.mark(Tell::ShedHigher, group, RankSet::below(highest));
        }
        match (family(play.kind()), over) {
            (group @ ..GROUPS, over) => {
                let lower = RankSet::below(play.rank());
                match over {
                    Some(over) => self.mark(Tell::Skipped, group, lower & beating(over)),
                    None => self.mark(Tell::ShedHigher, group, lower),
                }
                self.mark(Tell::Played, group, body);
            }
            _ => {
                let Some(chain) = chain(play) else { return };
                let below = RankSet::below(play.rank()).highest();
                let above = RankSet::above(play.top_rank()).lowest();
                self.add(IN_CHAIN + chain, body);
                for rank in below.into_iter().chain(above).filter(|_| over.is_none()) {
                    self.add(BESIDE_CHAIN + chain, RankSet::of(rank));
                }
            }
        }
    }

    fn see_pass(&mut self, play: Play, is_opponents: bool) {
        let (group, higher) = (family(play.kind()), beating(play));
        if let Some(chain) = chain(play).filter(|_| is_opponents) {
            self.add(ABOVE_CHAIN + chain, higher);
        } else if group < GROUPS && is_opponents {
            let far = higher.get(2).map_or(RankSet::EMPTY, RankSet::above);
            self.mark(Tell::LetGoTwice, group, higher & self.0[index(Tell::LetGo, group)]);
            self.mark(Tell::LetGo, group, higher);
            self.mark(Tell::LetGoNear, group, higher - far);
            self.add(JUST_LET_GO + group, higher);
        } else if group < GROUPS {
            self.mark(Tell::LeftToPartner, group, higher);
        }
    }

    fn mark(&mut self, tell: Tell, group: usize, ranks: RankSet) {
        self.add(index(tell, group), ranks);
    }

    fn add(&mut self, index: usize, ranks: RankSet) {
        self.0[index] = self.0[index] | ranks;
    }

    /// Turns on the tells that concern `rank`. Takes [`TELLS`] inputs.
    #[inline]
    pub(super) fn set(&self, group: Field, inputs: &mut Sparse, rank: Rank) {
        for (tell, ranks) in self.0.iter().enumerate() {
            if ranks.contains(rank) {
                group.set(inputs, tell);
            }
        }
    }
}

fn index(tell: Tell, group: usize) -> usize {
    tell as usize * GROUPS + group
}

fn beating(play: Play) -> RankSet {
    RankSet::above(play.rank())
}

/// 0 for a straight and 1 for a pair chain.
fn chain(play: Play) -> Option<usize> {
    [Kind::Straight, Kind::PairChain].iter().position(|kind| *kind == play.kind())
}
