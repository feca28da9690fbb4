//! The inputs of the critic: the card play with all three hands known.

use dizhu_net::Sparse;
use dizhu_rules::{Board, BySeat, Hand, Kind, Play, RankSet, Rules, Seat, Side};

use super::layout::{CARDS, Field, PLAY, RANKS, ROLES, higher_bodies, layout, set_play};
use super::outline::{CONTROL, OUTLINE, Outline, Outliner, Threat};
use crate::hard::Value;

/// The card play with every hand known. Seats are counted from the landlord, who is seat 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpenPosition {
    hands: BySeat<Hand>,
    turn: Seat,
    to_beat: Option<(Seat, Play)>,
    farmers_have_played: bool,
    landlord_plays: u8,
}

/// Where a move leads once the passes that it forces are made.
#[derive(Clone, Copy, Debug)]
pub enum Outcome {
    /// The game is decided, and worth this to the landlord.
    Over(Value),
    /// Somebody has a choice.
    Choice(OpenPosition),
}

const LANDLORD: Seat = Seat::FIRST;

impl OpenPosition {
    /// The position before the landlord's first lead. The landlord's hand includes the kitty.
    pub fn start(hands: BySeat<Hand>, landlord: Seat) -> Self {
        let hands = BySeat::from_fn(|seat| hands[seat.role(LANDLORD).seat(landlord)]);
        Self { hands, turn: LANDLORD, to_beat: None, farmers_have_played: false, landlord_plays: 0 }
    }

    /// The position on a board in the card play, if the seats hold `hands`.
    pub fn new(board: &Board, hands: BySeat<Hand>) -> Self {
        let landlord = board.landlord().unwrap_or_default();
        let from_landlord = |seat: Seat| seat.role(landlord).seat(LANDLORD);
        let has_led = !board.played_by(landlord).is_empty();
        Self {
            turn: from_landlord(board.turn().unwrap_or(landlord)),
            to_beat: board.trick_owner().map(from_landlord).zip(board.to_beat()),
            farmers_have_played: !board.spring_possible(Side::Landlord),
            landlord_plays: if board.spring_possible(Side::Farmers) { has_led.into() } else { 2 },
            ..Self::start(hands, landlord)
        }
    }

    /// 1 if the landlord is to move and -1 if a farmer is: what turns the landlord's value into theirs.
    pub fn sign(&self) -> f32 {
        if self.turn == LANDLORD { 1.0 } else { -1.0 }
    }

    /// Makes a legal move, and then every pass that it forces.
    pub fn after(mut self, rules: &Rules, play: Option<Play>) -> Outcome {
        if let Some(play) = play {
            self.hands[self.turn] -= play.cards();
            self.to_beat = Some((self.turn, play));
            self.note_play();
            if self.hands[self.turn].is_empty() {
                return self.won_by_mover();
            }
        }
        loop {
            self.turn = self.turn.next();
            self.to_beat = self.to_beat.filter(|(owner, _)| *owner != self.turn);
            let hand = self.hands[self.turn];
            match self.to_beat {
                Some((_, over)) if rules.moves(hand, Some(over)).is_empty() => {}
                None if hand.len() == 1 => {
                    self.note_play();
                    return self.won_by_mover();
                }
                _ => return Outcome::Choice(self),
            }
        }
    }

    fn note_play(&mut self) {
        self.farmers_have_played |= self.turn != LANDLORD;
        self.landlord_plays += u8::from(self.turn == LANDLORD);
    }

    fn won_by_mover(&self) -> Outcome {
        let spring = if self.turn == LANDLORD {
            !self.farmers_have_played
        } else {
            self.landlord_plays <= 1
        };
        Outcome::Over(Value::won(spring) * self.sign())
    }
}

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
});

/// Encodes the positions that follow from one position by its mover's moves.
#[derive(Clone, Copy)]
pub(crate) struct OpenFeatures {
    mover: Seat,
    outlines: BySeat<Outline>,
}

impl OpenFeatures {
    /// How many inputs there are.
    pub(crate) const INPUTS: usize = INPUTS;
    /// One for each role that can be to move.
    pub(crate) const HEADS: usize = ROLES;

    /// The features of `position` and of those that follow from it.
    pub(crate) fn new(position: &OpenPosition, outliner: &mut Outliner) -> Self {
        Self { mover: position.turn, outlines: position.hands.map(|hand| outliner.outline(hand)) }
    }

    /// Which of the network's heads serves a position.
    pub(crate) fn head(position: &OpenPosition) -> usize {
        position.turn.index()
    }

    /// The inputs that no move changes, and the mover's cards before it.
    pub(crate) fn shared(&self, inputs: &mut Sparse) {
        for (seat, outline) in self.outlines.iter() {
            HANDS.part(CARDS, seat.index()).set_cards(inputs, outline.hand);
            if seat != self.mover {
                outline.set(OUTLINES.part(OUTLINE, seat.index()), inputs);
            }
        }
    }

    /// The other inputs of `after`, which is the position itself or an [`Outcome`] of it.
    pub(crate) fn of(&self, inputs: &mut Sparse, after: &OpenPosition, outliner: &mut Outliner) {
        let (mover, mut outlines) = (self.mover, self.outlines);
        let before = outlines[mover].hand;
        outlines[mover] = outliner.outline(after.hands[mover]);
        HANDS.part(CARDS, mover.index()).remove_cards(inputs, before, before - after.hands[mover]);
        outlines[mover].set(OUTLINES.part(OUTLINE, mover.index()), inputs);

        let [landlord, down, up] =
            [LANDLORD, LANDLORD.next(), LANDLORD.previous()].map(|seat| after.hands[seat]);
        let threat = |hand| Threat::new(hand, usize::MAX);
        let (from_landlord, from_farmers) = (threat(landlord), threat(down).or(threat(up)));
        for (seat, outline) in outlines.iter() {
            let threat = if seat == LANDLORD { from_farmers } else { from_landlord };
            outline.set_control(CONTROLS.part(CONTROL, seat.index()), inputs, threat);
        }
        for copies in 1..=4 {
            let top = |hand: Hand| match copies {
                4 if hand.contains(Hand::JOKERS) => RankSet::JOKERS.highest(),
                _ => hand.at_least(copies).highest(),
            };
            let (ours, theirs) = (top(landlord), top(down).max(top(up)));
            if ours.or(theirs).is_some() {
                TOP.part(4, copies - 1).set(inputs, (ours.cmp(&theirs) as isize + 1) as usize);
            }
        }
        if !after.farmers_have_played {
            SPRING.set(inputs, 2);
        }
        if after.landlord_plays <= 1 {
            SPRING.set(inputs, after.landlord_plays.into());
        }

        let owner = after.to_beat.map_or(after.turn, |(owner, _)| owner);
        SITUATION.part(ROLES, after.turn.index()).set(inputs, owner.index());
        let Some((_, over)) = after.to_beat else { return };
        set_play(TO_BEAT, inputs, over);
        for seat in [after.turn, after.turn.next()].into_iter().take_while(|seat| *seat != owner) {
            let enemies = if seat == LANDLORD { [down, up] } else { [landlord; 2] };
            set_answer(
                ANSWERS.part(ANSWER, seat.index()),
                inputs,
                &outlines[seat],
                over,
                enemies,
                outliner,
            );
        }
    }
}

/// How well a hand can answer `over` in kind. Kickers are only counted, not chosen.
fn set_answer(
    group: Field,
    inputs: &mut Sparse,
    outline: &Outline,
    over: Play,
    enemies: [Hand; 2],
    outliner: &mut Outliner,
) {
    let (hand, size) = (outline.hand, over.cards().len());
    let starts = if hand.len() >= size { higher_bodies(hand, over) } else { RankSet::EMPTY };
    let plays_after = |start| {
        let body = Hand::of_each(RankSet::run(start, over.length()), over.kind().copies());
        (outliner.outline(hand - body).plays, start)
    };
    let Some((plays, rank)) = starts.into_iter().map(plays_after).min() else {
        let has_bomb = !over.kind().is_bomb() && !hand.at_least(4).is_empty();
        let can_bomb = has_bomb || (over.kind() != Kind::Rocket && hand.contains(Hand::JOKERS));
        return COST.within(group).set(inputs, can_bomb.into());
    };
    let cost = if hand.len() == size { 2 } else { 3 + (plays + 1).saturating_sub(outline.plays) };
    COST.within(group).set(inputs, cost);
    CHEAPEST_RANK.within(group).set(inputs, rank.index());
    if enemies.iter().all(|enemy| higher_bodies(*enemy, over).highest() <= starts.highest()) {
        CAN_TAKE_OVER.within(group).set(inputs, 0);
    }
}
