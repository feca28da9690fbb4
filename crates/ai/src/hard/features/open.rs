//! The inputs of the critic: the card play with every hand known.

use dizhu_net::Sparse;
use dizhu_rules::variant::{Grade, Pile, Play, Seat};
use dizhu_rules::{Kind, Rank, RankSet};

use super::Deck;
use super::layout::{
    ACROSS, ALL_ROLES, BOMB, ByRole, CARDS, CardFields, Field, GAME, MORE_CARDS, PLAY, RANKS,
    ROLES, higher_bodies, layout, role, set_bomb, set_game, set_headroom, set_play,
};
use super::outline::{CONTROL, MORE_OUTLINE, OUTLINE, Outline, Outliner, Threat};
use crate::hard::OpenPosition;

layout!(ANSWER {
    // None, only a bomb, going out, or the change in the plays needed after the best answer.
    COST: 3 + 4,
    CHEAPEST_RANK: RANKS,
    // The player has an answer that the other side cannot beat in kind.
    CAN_TAKE_OVER: 1,
});

layout!(INPUTS {
    // Whose turn it is and who made the play to beat.
    SITUATION: ROLES * ROLES,
    HANDS: ROLES * CARDS,
    OUTLINES: ROLES * OUTLINE,
    CONTROLS: ROLES * CONTROL,
    // Who has the highest solo, pair, trio and bomb: either side, both or neither.
    TOP: 4 * 4,
    TO_BEAT: PLAY,
    ANSWERS: ROLES * ANSWER,
    SPRING: 3,
    // The second generation's inputs start here.
    THE_GAME: GAME,
    SITUATION_OF_FOUR: ALL_ROLES * ALL_ROLES,
    ACROSS_HAND: CARDS,
    ACROSS_OUTLINE: OUTLINE,
    ACROSS_CONTROL: CONTROL,
    ACROSS_ANSWER: ANSWER,
    MORE_HANDS: ALL_ROLES * MORE_CARDS,
    MORE_OUTLINES: ALL_ROLES * MORE_OUTLINE,
    BOMBS_ALLOWED: ALL_ROLES * 3,
    BOMB_TO_BEAT: BOMB,
    // The fewest wild cards with which each role can answer in kind, if it needs any.
    WILDS_TO_ANSWER: ALL_ROLES * 3,
    // Who could make the longest bomb, and by how many the landlord's bombs exceed the farmers'.
    LONGEST_BOMB: 3,
    BOMBS_AHEAD: 2 * MOST_AHEAD + 1,
});

const MOST_AHEAD: usize = 6;

/// One seat of a position.
#[derive(Clone, Copy)]
struct Holder {
    seat: Seat,
    role: usize,
    outline: Outline,
}

/// Encodes the positions that follow from one position by its mover's moves.
#[derive(Clone, Copy)]
pub(crate) struct OpenFeatures {
    deck: Deck,
    mover: Seat,
    /// By seat.
    holders: [Option<Holder>; ALL_ROLES],
}

impl OpenFeatures {
    /// How many inputs each generation has.
    pub(crate) const INPUTS: [usize; 2] = [SPRING.end(), INPUTS];
    /// How many heads: one for each role that can be to move.
    pub(crate) const HEADS: [usize; 2] = [ROLES, ALL_ROLES];

    /// The features of `position` and of those that follow from it.
    pub(crate) fn new(position: &OpenPosition, outliner: &mut Outliner) -> Self {
        let board = position.board;
        let deck = Deck::new(board.plays());
        let mut holders = [None; ALL_ROLES];
        for (seat, &hand) in position.hands.iter() {
            let outline = outliner.outline(deck, hand, board.may_keep(seat));
            holders[seat.index()] = Some(Holder { seat, role: role(board, seat), outline });
        }
        Self { deck, mover: position.turn, holders }
    }

    /// Which of the network's heads serves a position.
    pub(crate) fn head(position: &OpenPosition) -> usize {
        role(position.board, position.turn)
    }

    /// The inputs that no move changes, and the mover's cards before it.
    pub(crate) fn shared(&self, inputs: &mut Sparse, position: &OpenPosition) {
        set_game(THE_GAME, inputs, position.board);
        for holder in self.holders.iter().flatten() {
            holder.cards().set_cards(inputs, self.deck, holder.outline.hand);
            if holder.seat != self.mover {
                holder.set_outline(inputs);
            }
        }
    }

    /// The other inputs of `after`, which is the position itself or an outcome of it.
    pub(crate) fn of(&self, inputs: &mut Sparse, after: &OpenPosition, outliner: &mut Outliner) {
        let Self { deck, mover, mut holders } = *self;
        if let Some(holder) = &mut holders[mover.index()] {
            holder.cards().leave_cards(inputs, deck, holder.outline.hand, after.hands[mover]);
            holder.outline =
                outliner.outline(deck, after.hands[mover], after.board.may_keep(mover));
            holder.set_outline(inputs);
        }
        let threat = |hand| Threat::new(deck.naturals(hand), usize::MAX);
        let from_landlord = threat(after.hands[after.landlord]);
        let from_farmers = farmers(after).map(threat).reduce(Threat::or).unwrap_or(from_landlord);
        for holder in holders.iter().flatten() {
            let threat = if holder.seat == after.landlord { from_farmers } else { from_landlord };
            let group = ByRole(CONTROLS, ACROSS_CONTROL).of(holder.role);
            holder.outline.set_control(group, inputs, threat);
            if let Some(allowed) = after.bombs_allowed[holder.seat] {
                BOMBS_ALLOWED.part(3, holder.role).set(inputs, allowed.into());
            }
        }
        set_tops(inputs, deck, after);
        set_headroom(THE_GAME, inputs, after.headroom);
        if !after.farmers_have_played {
            SPRING.set(inputs, 2);
        }
        if after.landlord_plays <= 1 {
            SPRING.set(inputs, after.landlord_plays.into());
        }

        let owner = after.to_beat.map_or(after.turn, |(owner, _)| owner);
        match (Self::head(after), role(after.board, owner)) {
            (movers @ ACROSS, owners) | (movers, owners @ ACROSS) => {
                SITUATION_OF_FOUR.part(ALL_ROLES, movers).set(inputs, owners);
            }
            (movers, owners) => SITUATION.part(ROLES, movers).set(inputs, owners),
        }
        let Some(over) = after.over() else { return };
        set_play(TO_BEAT, inputs, over);
        set_bomb(BOMB_TO_BEAT, inputs, over);
        let in_turn = std::iter::once(after.turn).chain(after.board.others(after.turn));
        for seat in in_turn.take_while(|seat| *seat != owner) {
            if let Some(holder) = &holders[seat.index()] {
                holder.set_answer(inputs, deck, after, over, outliner);
            }
        }
    }
}

fn farmers(position: &OpenPosition) -> impl Iterator<Item = Pile> {
    position.board.others(position.landlord).map(|seat| position.hands[seat])
}

/// Which side has the highest cards and the more bombs.
fn set_tops(inputs: &mut Sparse, deck: Deck, position: &OpenPosition) {
    let landlords = position.hands[position.landlord];
    for copies in 1..=4 {
        let top = |hand: Pile| match copies {
            4 if deck.has_rocket(hand) => RankSet::JOKERS.highest(),
            _ => deck.naturals(hand).at_least(copies).highest(),
        };
        let (ours, theirs) = (top(landlords), farmers(position).filter_map(top).max());
        if ours.or(theirs).is_some() {
            TOP.part(4, copies - 1).set(inputs, (ours.cmp(&theirs) as isize + 1) as usize);
        }
    }
    let (ours, theirs) =
        (deck.bombs(landlords), farmers(position).map(|hand| deck.bombs(hand)).sum());
    if ours + theirs > 0usize {
        BOMBS_AHEAD.set(inputs, (MOST_AHEAD + ours).saturating_sub(theirs));
    }
    if deck.has_long_bombs() {
        let theirs = farmers(position).map(|hand| deck.longest_bomb(hand)).max();
        LONGEST_BOMB
            .set(inputs, (Some(deck.longest_bomb(landlords)).cmp(&theirs) as isize + 1) as usize);
    }
}

impl Holder {
    fn cards(&self) -> CardFields {
        CardFields(ByRole(HANDS, ACROSS_HAND).of(self.role), MORE_HANDS.part(MORE_CARDS, self.role))
    }

    fn set_outline(&self, inputs: &mut Sparse) {
        self.outline.set(ByRole(OUTLINES, ACROSS_OUTLINE).of(self.role), inputs);
        self.outline.set_more(MORE_OUTLINES.part(MORE_OUTLINE, self.role), inputs);
    }

    /// How well the hand can answer `over` in kind. Kickers are only counted, not chosen.
    fn set_answer(
        &self,
        inputs: &mut Sparse,
        deck: Deck,
        position: &OpenPosition,
        over: Play,
        outliner: &mut Outliner,
    ) {
        let group = ByRole(ANSWERS, ACROSS_ANSWER).of(self.role);
        let (hand, keep) = (self.outline.hand, position.board.may_keep(self.seat));
        let has_room = hand.len() >= over.cards().len();
        let starts =
            if has_room { higher_bodies(deck.naturals(hand), over) } else { RankSet::EMPTY };
        let plays_after =
            |start| (outliner.outline(deck, hand - body(start, over), keep).plays, start);
        let Some((plays, rank)) = starts.into_iter().map(plays_after).min() else {
            if has_room && let Some(wilds) = wilds_to_answer(deck, hand, over) {
                WILDS_TO_ANSWER.part(3, self.role).set_from(inputs, 1, wilds);
            }
            let has_bomb = !over.kind().is_bomb() && deck.bombs(hand) > 0;
            let can_bomb = has_bomb || (over.kind() != Kind::Rocket && deck.has_rocket(hand));
            return COST.within(group).set(inputs, can_bomb.into());
        };
        let goes_out = hand.len() <= over.cards().len() + keep;
        let cost = if goes_out { 2 } else { 3 + (plays + 1).saturating_sub(self.outline.plays) };
        COST.within(group).set(inputs, cost);
        CHEAPEST_RANK.within(group).set(inputs, rank.index());
        let is_enemy = |seat: Seat| (seat == position.landlord) != (self.seat == position.landlord);
        let mut enemies = position.hands.iter().filter(|(seat, _)| is_enemy(*seat));
        let is_lower =
            |hand: Pile| higher_bodies(deck.naturals(hand), over).highest() <= starts.highest();
        CAN_TAKE_OVER.within(group).flag(inputs, enemies.all(|(_, hand)| is_lower(*hand)));
    }
}

/// The natural body of `shape`'s kind and length that starts at a rank.
fn body(start: Rank, shape: Play) -> Pile {
    Pile::of_each(RankSet::run(start, shape.length()), shape.kind().copies())
}

/// About how few wild cards make a higher body, or a bomb that is higher or longer.
fn wilds_to_answer(deck: Deck, hand: Pile, over: Play) -> Option<usize> {
    let wilds = deck.wilds(hand);
    if wilds == 0 || over.kind() == Kind::Rocket {
        return None;
    }
    let naturals = deck.naturals(hand);
    if over.kind() == Kind::Bomb {
        let size = over.cards().len();
        if deck.longest_bomb(hand) > size {
            return Some((size + 1).saturating_sub(deck.longest_bomb(naturals)));
        } else if over.grade().is_some_and(|grade| grade > Grade::Soft) {
            return None;
        }
        let higher = naturals.only(RankSet::above(over.rank()));
        return Some(size.saturating_sub(deck.longest_bomb(higher)))
            .filter(|needed| *needed <= wilds);
    }
    let starts = match over.length() {
        1 => hand.ranks() - RankSet::JOKERS,
        length => RankSet::ALL.chain_starts(length),
    };
    let starts = starts & RankSet::above(over.rank());
    let needed = starts.into_iter().map(|start| (body(start, over) - naturals).len()).min();
    needed.filter(|needed| *needed <= wilds)
}
