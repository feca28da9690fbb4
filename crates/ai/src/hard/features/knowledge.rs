//! What a board's history says about each player.

use dizhu_net::Sparse;
use dizhu_rules::variant::{Action, Board, BySeat, Factor, Play, Seat};
use dizhu_rules::{Auction, Bid, Kind, Rank};

use super::Deck;
use super::layout::{
    CARDS, CardFields, Field, HAND_SIZES, LARGE_SIZES, MORE_CARDS, RANKS, family, layout,
};

/// The families for which passing tells something: solos, pairs, trios and straights.
const COMMON: usize = 4;
/// A common family with its rank, one of the other four families, or a pass.
const MOVES: usize = COMMON * RANKS + 5;
pub(super) const SPEECHES: usize = 7;

layout!(pub(super) PLAYER {
    CARDS_LEFT: HAND_SIZES,
    PLAYED: CARDS,
    LAST_MOVE: MOVES,
    LAST_LEAD: MOVES,
    LOWEST_PASSED_ON: COMMON * RANKS,
    LAST_SOLO: RANKS,
    LAST_PAIR: RANKS,
    LAST_KICKER: RANKS,
});

layout!(pub(super) MORE_PLAYER {
    MANY_LEFT: LARGE_SIZES,
    MORE_PLAYED: MORE_CARDS,
    BOMBS_PLAYED: 3,
    SUPER_DOUBLED: 1,
    // For a move of each common family: whether the player has let a lower one go, this or a higher.
    HAS_LET_GO: COMMON * 3,
});

/// The telling things that one player has done.
#[derive(Clone, Copy, Default)]
pub(super) struct Conduct {
    /// Below [`SPEECHES`]: silent, passed, bid 1 to 3, or said yes once or twice.
    pub speech: usize,
    last_move: Option<Option<Play>>,
    last_lead: Option<Play>,
    bombs_played: usize,
    /// The lowest of an opponent's plays in each common family that the player let go.
    lowest_passed_on: [Option<Rank>; COMMON],
    // Players shed their low cards first, so these bound what is left.
    last_solo: Option<Rank>,
    last_pair: Option<Rank>,
    last_kicker: Option<Rank>,
}

impl Conduct {
    pub(super) fn of_each(board: &Board, landlord: Seat) -> BySeat<Self> {
        let mut all = BySeat::<Self>::new(board.variant());
        let mut table: Option<(Seat, Play)> = None;
        for event in board.history() {
            let conduct = &mut all[event.seat];
            let over = table.filter(|(owner, _)| *owner != event.seat);
            match event.action {
                Action::Bid(bid) => conduct.hear(bid, board.rules().auction),
                Action::Play(play) => {
                    conduct.see(play, over.is_none());
                    table = Some((event.seat, play));
                }
                Action::Pass => {
                    let opposed =
                        |(owner, _): &(Seat, Play)| landlord == *owner || landlord == event.seat;
                    conduct.see_pass(over.filter(opposed).map(|(_, play)| play));
                }
                _ => {}
            }
        }
        all
    }

    fn hear(&mut self, bid: Bid, auction: Auction) {
        self.speech = match auction {
            _ if bid == Bid::PASS => self.speech.max(1),
            Auction::Rob | Auction::Call => (self.speech + 1).max(5),
            _ => 1 + usize::from(bid.value()),
        };
    }

    fn see(&mut self, play: Play, is_lead: bool) {
        self.last_move = Some(Some(play));
        self.bombs_played += usize::from(play.kind().is_bomb());
        if is_lead {
            self.last_lead = Some(play);
        }
        match play.kind() {
            Kind::Solo => self.last_solo = Some(play.rank()),
            Kind::Pair => self.last_pair = Some(play.rank()),
            _ => self.last_kicker = play.kickers().ranks().highest().or(self.last_kicker),
        }
    }

    fn see_pass(&mut self, opponents_play: Option<Play>) {
        self.last_move = Some(None);
        if let Some(play) = opponents_play
            && let Some(lowest) = self.lowest_passed_on.get_mut(family(play.kind()))
        {
            *lowest = Some(lowest.map_or(play.top_rank(), |rank| rank.min(play.top_rank())));
        }
    }

    /// What the player's passes say of a move. It goes in the group of [`MORE_PLAYER`] inputs.
    #[inline]
    pub(super) fn set_against(&self, more: Field, inputs: &mut Sparse, play: Play) {
        let family = family(play.kind());
        if let Some(Some(lowest)) = self.lowest_passed_on.get(family) {
            let order = lowest.cmp(&play.top_rank()) as isize + 1;
            HAS_LET_GO.within(more).part(3, family).set(inputs, order as usize);
        }
    }

    /// Takes [`PLAYER`] inputs, and [`MORE_PLAYER`] ones.
    pub(super) fn set(
        &self,
        [group, more]: [Field; 2],
        inputs: &mut Sparse,
        board: &Board,
        seat: Seat,
    ) {
        CARDS_LEFT.within(group).set(inputs, board.cards_to_go(seat));
        MANY_LEFT.within(more).set_from(inputs, HAND_SIZES, board.cards_to_go(seat));
        let played = CardFields(PLAYED.within(group), MORE_PLAYED.within(more));
        played.set_counts(inputs, Deck::new(board.plays()), board.played_by(seat));
        BOMBS_PLAYED.within(more).set_from(inputs, 1, self.bombs_played);
        SUPER_DOUBLED.within(more).flag(inputs, board.stakes().factors[seat] == Factor::Four);
        if let Some(last_move) = self.last_move {
            LAST_MOVE.within(group).set(inputs, last_move.map_or(MOVES - 1, move_index));
        }
        if let Some(lead) = self.last_lead {
            LAST_LEAD.within(group).set(inputs, move_index(lead));
        }
        for (family, rank) in self.lowest_passed_on.into_iter().enumerate() {
            LOWEST_PASSED_ON.within(group).part(RANKS, family).set_rank(inputs, rank);
        }
        LAST_SOLO.within(group).set_rank(inputs, self.last_solo);
        LAST_PAIR.within(group).set_rank(inputs, self.last_pair);
        LAST_KICKER.within(group).set_rank(inputs, self.last_kicker);
    }
}

fn move_index(play: Play) -> usize {
    match family(play.kind()) {
        common @ ..COMMON => common * RANKS + play.top_rank().index(),
        rare => COMMON * RANKS + rare - COMMON,
    }
}
